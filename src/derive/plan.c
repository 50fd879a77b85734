#include "derive/block.h"
#include "derive/matching.h"
#include "expr/invert.h"
#include "expr/walk.h"

/* A resistor's law, a transformer and another law: what a diode's loop usually holds. */
enum { DEEPEST_CHAIN = 3 };

typedef struct {
  HaDae *dae;
  HaPlan *plan;
  const GPtrArray *equations;
  const GPtrArray *unknowns;
  guint *column_of; /* by symbol, counted from 1 */
  HaMatching *matching;
  HaBlocks blocks;
  guint *place; /* by row: where it stands in its block */
} Planner;

static void add_step(Planner *it, HaStep step) {
  g_array_append_val(it->plan->steps, step);
  guint number = it->plan->steps->len;
  for (guint i = 0; i < step.n_assignments; i++)
    it->plan->step_of[step.assignments[i].symbol->symbol->index] = number;
  for (guint i = 0; i < step.n_unknowns; i++)
    it->plan->step_of[step.unknowns[i]->symbol->index] = number;
}

static void add_assignment(Planner *it, HaAssignment assignment, const HaEquation *const *equations,
                           guint count) {
  add_step(it,
           (HaStep){.n_assignments = 1,
                    .assignments = ha_arena_copy(it->dae->arena, &assignment, sizeof assignment),
                    .n_equations = count,
                    .equations = equations});
}

static bool is_in_block(const Planner *it, const HaExpr *symbol, guint block) {
  guint column = it->column_of[symbol->symbol->index];
  return column && it->blocks.block_of[it->matching->row_of[column - 1]] == block;
}

static HaTerm read_term(const Planner *it, const HaEdge *edge, guint block) {
  const HaExpr *slope = edge->partial->slope;
  HaTerm term = {it->place[it->matching->row_of[edge->column]], slope, !edge->partial->decides,
                 false};
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(slope, false, symbols);
  for (guint i = 0; i < symbols->len; i++)
    term.linear &= !is_in_block(it, symbols->pdata[i], block);
  term.solvable = term.linear && slope->constant && !ha_prints_is_zero(it->dae->prints, slope);
  return term;
}

static bool is_piecewise(const HaExpr *slope) {
  bool piecewise = slope->op == HA_OP_IF || slope->op == HA_OP_TABLE_SLOPE;
  for (guint i = 0; (slope->op == HA_OP_SUM || slope->op == HA_OP_PRODUCT) && i < slope->n_args;
       i++)
    piecewise |= is_piecewise(slope->args[i]);
  return piecewise;
}

static HaEquationBlock read_block(const Planner *it, guint index) {
  HaArena *arena = it->dae->arena;
  const HaMatching *matching = it->matching;
  const guint *rows = it->blocks.rows + it->blocks.starts[index];
  guint size = it->blocks.starts[index + 1] - it->blocks.starts[index];
  HaEquationBlock block = {size,
                           ha_arena_array(arena, const HaEquation *, size),
                           ha_arena_array(arena, const HaExpr *, size),
                           ha_arena_array(arena, guint, size + 1),
                           NULL,
                           true,
                           false};
  for (guint i = 0; i < size; i++)
    it->place[rows[i]] = i;
  g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(HaTerm));
  for (guint i = 0; i < size; i++) {
    block.equations[i] = it->equations->pdata[rows[i]];
    block.unknowns[i] = it->unknowns->pdata[matching->column_of[rows[i]]];
    for (guint k = matching->starts[rows[i]]; k < matching->starts[rows[i] + 1]; k++) {
      const HaEdge *edge = ha_matching_edge(matching, k);
      if (!is_in_block(it, edge->partial->symbol, index))
        continue;
      HaTerm term = read_term(it, edge, index);
      block.linear &= term.linear;
      block.switched |= !term.linear && is_piecewise(term.slope);
      g_array_append_val(terms, term);
    }
    block.starts[i + 1] = terms->len;
  }
  block.terms = ha_arena_copy(arena, terms->data, terms->len * sizeof(HaTerm));
  return block;
}

static void add_iteration(Planner *it, const HaEquationBlock *block) {
  HaArena *arena = it->dae->arena;
  g_auto(HaTearing) tearing = ha_block_tear(block, DEEPEST_CHAIN);
  /* A chain through a diode's on and off resistances loses the very digits that decide the next
   * diode's condition. Elimination with pivoting keeps them. */
  if (block->switched && tearing.tears->len > 1) {
    ha_tearing_clear(&tearing);
    tearing = ha_block_leave_whole(block);
  }
  guint n_tears = tearing.tears->len;
  HaStep step = {tearing.rows->len,
                 ha_arena_array(arena, HaAssignment, tearing.rows->len),
                 n_tears,
                 ha_arena_array(arena, const HaExpr *, n_tears),
                 ha_arena_array(arena, const HaEquation *, n_tears),
                 false,
                 block->size,
                 block->equations};
  for (guint i = 0; i < step.n_assignments; i++) {
    const HaExpr *symbol = block->unknowns[g_array_index(tearing.columns, guint, i)];
    const HaEquation *equation = block->equations[g_array_index(tearing.rows, guint, i)];
    step.assignments[i] =
        (HaAssignment){symbol, ha_expr_solve_linear(it->dae->pool, equation->residual,
                                                    ha_equation_partial(equation, symbol))};
  }
  for (guint i = 0; i < n_tears; i++) {
    step.unknowns[i] = block->unknowns[g_array_index(tearing.tears, guint, i)];
    step.residuals[i] = block->equations[g_array_index(tearing.residuals, guint, i)];
  }
  add_step(it, step);
}

static HaLoopMethod add_loop(Planner *it, const HaEquationBlock *block) {
  if (!block->linear) {
    add_iteration(it, block);
    return HA_LOOP_ITERATED;
  }
  const HaAssignment *solution = ha_block_solve(it->dae, block);
  for (guint i = 0; solution && i < block->size; i++)
    add_assignment(it, solution[i], block->equations, block->size);
  if (solution)
    return HA_LOOP_SYMBOLIC;
  add_step(it, (HaStep){0, NULL, block->size, block->unknowns, block->equations, true, block->size,
                        block->equations});
  return HA_LOOP_FACTORISED;
}

static bool solve_alone(Planner *it, guint row) {
  const HaEquation *equation = it->equations->pdata[row];
  const HaExpr *symbol = it->unknowns->pdata[it->matching->column_of[row]];
  const HaExpr *value = ha_expr_solve_linear(it->dae->pool, equation->residual,
                                             ha_equation_partial(equation, symbol));
  if (!value)
    value = ha_expr_solve(it->dae->pool, equation->residual, symbol);
  if (value)
    add_assignment(it, (HaAssignment){symbol, value},
                   ha_arena_copy(it->dae->arena, &equation, sizeof(gpointer)), 1);
  return value != NULL;
}

static void add_block(Planner *it, guint index) {
  const guint *starts = it->blocks.starts + index;
  if (starts[1] - starts[0] == 1 && solve_alone(it, it->blocks.rows[starts[0]]))
    return;
  HaEquationBlock block = read_block(it, index);
  HaPlanLoop loop = {add_loop(it, &block), block.size, block.equations};
  g_array_append_val(it->plan->loops, loop);
}

HaPlan *ha_plan_new(HaDae *dae, const GPtrArray *equations, const GPtrArray *unknowns) {
  g_autofree guint *column_of = g_new0(guint, ha_pool_n_symbols(dae->pool));
  g_autofree guint *place = g_new(guint, equations->len);
  g_autoptr(HaMatching) matching = ha_matching_new(equations->len, unknowns->len);
  for (guint i = 0; i < unknowns->len; i++)
    column_of[((const HaExpr *)unknowns->pdata[i])->symbol->index] = i + 1;
  for (guint row = 0; row < equations->len; row++) {
    const HaEquation *equation = equations->pdata[row];
    for (guint k = 0; k < equation->n_partials; k++) {
      guint column = column_of[equation->partials[k].symbol->symbol->index];
      if (column)
        ha_matching_add_edge(matching, column - 1, &equation->partials[k]);
    }
    ha_matching_end_row(matching, row);
  }
  if (!ha_matching_complete(matching, ha_edge_has_slope, NULL))
    return NULL;

  HaPlan *plan = g_new0(HaPlan, 1);
  plan->steps = g_array_sized_new(FALSE, FALSE, sizeof(HaStep), equations->len);
  plan->loops = g_array_new(FALSE, FALSE, sizeof(HaPlanLoop));
  plan->n_symbols = ha_pool_n_symbols(dae->pool);
  plan->step_of = g_new0(guint, plan->n_symbols);
  g_auto(HaBlocks) blocks = ha_matching_sort(matching, NULL, NULL);
  Planner planner = {dae, plan, equations, unknowns, column_of, matching, blocks, place};
  for (guint index = 0; index < blocks.count; index++)
    add_block(&planner, index);
  return plan;
}

void ha_plan_free(HaPlan *plan) {
  if (!plan)
    return;
  g_array_unref(plan->steps);
  g_array_unref(plan->loops);
  g_free(plan->step_of);
  g_free(plan);
}

static guint step_number(const HaPlan *plan, const HaExpr *symbol) {
  bool known = symbol->op == HA_OP_SYMBOL && symbol->symbol->index < plan->n_symbols;
  return known ? plan->step_of[symbol->symbol->index] : 0;
}

const HaStep *ha_plan_step_of(const HaPlan *plan, const HaExpr *symbol) {
  guint number = step_number(plan, symbol);
  return number ? ha_plan_step(plan, number - 1) : NULL;
}

static void mark_needs(const HaPlan *plan, const HaExpr *expr, GPtrArray *symbols, bool *needed) {
  g_ptr_array_set_size(symbols, 0);
  ha_expr_symbols(expr, false, symbols);
  for (guint i = 0; i < symbols->len; i++) {
    guint number = step_number(plan, symbols->pdata[i]);
    if (number)
      needed[number - 1] = true;
  }
}

bool *ha_plan_needs(const HaPlan *plan, const GPtrArray *exprs) {
  bool *needed = g_new0(bool, plan->steps->len + 1);
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  for (guint i = 0; i < exprs->len; i++)
    mark_needs(plan, exprs->pdata[i], symbols, needed);
  for (guint index = plan->steps->len; index--;) {
    const HaStep *step = ha_plan_step(plan, index);
    for (guint i = 0; needed[index] && i < step->n_assignments; i++)
      mark_needs(plan, step->assignments[i].value, symbols, needed);
    for (guint i = 0; needed[index] && i < step->n_unknowns; i++)
      mark_needs(plan, step->residuals[i]->residual, symbols, needed);
  }
  return needed;
}
