/* Matching sees which unknowns an equation holds, but not that they cancel when equations are
 * added up. Elimination finds such sums, and one equation of each gives way to the sum. */
#include "derive/eliminate.h"
#include "derive/index.h"
#include "derive/regularity.h"
#include "expr/memo.h"
#include "expr/walk.h"

typedef struct {
  HaPool *pool;
  HaMemo *stand_ins;
} Dropping;

/* A condition keeps its variables: they choose a branch, even where they have no slope. */
static const HaExpr *drop_node(const HaExpr *node, gpointer data) {
  const Dropping *pass = data;
  if (node->constant || ha_op_is_stepwise(node->op))
    return node;
  if (node->op != HA_OP_IF)
    return ha_memo_get(pass->stand_ins, node);
  return ha_if(pass->pool, node->args[0],
               ha_expr_rewrite(pass->pool, node->args[1], drop_node, data),
               ha_expr_rewrite(pass->pool, node->args[2], drop_node, data));
}

/* A variable that has no effect may take any value; 1 is safer than 0 in a law such as k / f. */
static const HaExpr *drop_cancelled(HaDae *dae, const HaExpr *residual) {
  g_autoptr(GArray) partials = g_array_new(FALSE, FALSE, sizeof(HaPartial));
  g_auto(HaMemo) stand_ins = {0};
  ha_expr_gradient(dae->pool, residual, partials);
  for (guint i = 0; i < partials->len; i++) {
    const HaPartial *partial = &g_array_index(partials, HaPartial, i);
    if (ha_dae_unknown_of(dae, partial->symbol) && ha_prints_is_zero(dae->prints, partial->slope))
      ha_memo_put(&stand_ins, partial->symbol, ha_number(dae->pool, !partial->slope->constant));
  }
  return ha_expr_rewrite(dae->pool, residual, drop_node, &(Dropping){dae->pool, &stand_ins});
}

/* The recipe's rows are equations. Each is differentiated to the level of the one replaced. */
static void replace_by_sum(HaDae *dae, guint replaced, const GArray *recipe) {
  const HaEquation *old = dae->equations->pdata[replaced];
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  HaLawKind kind = HA_LAW_WIRING;
  for (guint i = 0; i < recipe->len; i++) {
    const HaEntry *entry = &g_array_index(recipe, HaEntry, i);
    HaEquation *equation = dae->equations->pdata[entry->index];
    const HaExpr *part =
        ha_dae_differentiate(dae, equation, equation->times - old->times)->residual;
    for (guint k = 0; k < ha_expr_n_terms(part); k++)
      g_ptr_array_add(terms, (gpointer)ha_mul(dae->pool, entry->value, ha_expr_term(part, k)));
    if (equation->kind != HA_LAW_WIRING)
      kind = HA_LAW_OTHER;
  }
  HaEquation *sum =
      ha_equation_new(dae, drop_cancelled(dae, ha_sum(dae->pool, terms)), old->origin);
  sum->kind = kind;
  sum->times = old->times;
  dae->equations->pdata[replaced] = sum;
}

void ha_combine_wiring(HaDae *dae) {
  guint n_rows = dae->equations->len;
  g_autoptr(HaElimination) rows =
      ha_elimination_new(dae->pool, dae->prints, n_rows, dae->unknowns->len, true);
  for (guint row = 0; row < n_rows; row++) {
    const HaEquation *equation = dae->equations->pdata[row];
    for (guint k = 0; equation->kind == HA_LAW_WIRING && k < equation->n_partials; k++) {
      guint column = ha_dae_info(dae, equation->partials[k].symbol)->unknown;
      if (!ha_dae_unknown(dae, column)->imposed)
        ha_elimination_add(rows, row, column, equation->partials[k].slope);
    }
  }
  ha_elimination_run(rows, NULL, 0);
  for (guint row = 0; row < n_rows; row++) {
    const HaEquation *equation = dae->equations->pdata[row];
    if (equation->kind != HA_LAW_WIRING || ha_elimination_used_row(rows, row))
      continue;
    g_autoptr(GArray) recipe = ha_elimination_recipe(rows, row);
    replace_by_sum(dae, row, recipe);
  }
}

typedef struct {
  HaDae *dae;
  const HaMatching *matching;
  const HaBlocks *blocks;
  guint *place; /* by row: where it stands in its block */
} Checking;

/* The leading slopes of a block's equations, by rows. */
typedef struct {
  guint size;
  int *row_start;
  GArray *columns;
  GPtrArray *slopes;
} Slopes;

static void clear_slopes(Slopes *block) {
  g_free(block->row_start);
  g_array_unref(block->columns);
  g_ptr_array_unref(block->slopes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Slopes, clear_slopes)

static Slopes read_slopes(const Checking *it, guint block) {
  const HaMatching *matching = it->matching;
  const guint *rows = it->blocks->rows + it->blocks->starts[block];
  guint size = it->blocks->starts[block + 1] - it->blocks->starts[block];
  Slopes found = {size, g_new0(int, size + 1), g_array_new(FALSE, FALSE, sizeof(int)),
                  g_ptr_array_new()};
  for (guint i = 0; i < size; i++)
    it->place[rows[i]] = i;
  for (guint i = 0; i < size; i++) {
    for (guint k = matching->starts[rows[i]]; k < matching->starts[rows[i] + 1]; k++) {
      const HaEdge *edge = ha_matching_edge(matching, k);
      guint owner = matching->row_of[edge->column];
      if (it->blocks->block_of[owner] != block || !ha_index_is_leading(rows[i], edge, it->dae))
        continue;
      g_array_append_val(found.columns, it->place[owner]);
      g_ptr_array_add(found.slopes, (gpointer)edge->partial->slope);
    }
    found.row_start[i + 1] = (int)found.slopes->len;
  }
  return found;
}

static HaElimination *eliminate_block(HaDae *dae, const Slopes *block, bool symbolic) {
  HaElimination *elimination =
      ha_elimination_new(dae->pool, dae->prints, block->size, block->size, symbolic);
  for (guint i = 0; i < block->size; i++)
    for (int k = block->row_start[i]; k < block->row_start[i + 1]; k++)
      ha_elimination_add(elimination, i, g_array_index(block->columns, int, k),
                         block->slopes->pdata[k]);
  ha_elimination_run(elimination, NULL, 0);
  return elimination;
}

static bool is_plainly_regular(HaDae *dae, const Slopes *block) {
  g_autofree double *values = g_new(double, block->slopes->len + 1);
  for (guint k = 0; k < block->slopes->len; k++) {
    const HaExpr *slope = block->slopes->pdata[k];
    if (!slope->constant)
      return false;
    if (slope->op != HA_OP_NUMBER)
      ha_prints_rely_on_all(dae->prints);
    values[k] = ha_expr_evaluate(slope, dae->graph->values);
  }
  return ha_is_plainly_regular(&(HaNumericRows){(int)block->size, block->row_start,
                                                (const int *)block->columns->data, values});
}

static bool holds_highest(const HaDae *dae, const HaExpr *expr) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(expr, false, symbols);
  for (guint i = 0; i < symbols->len; i++)
    if (ha_dae_is_highest(dae, symbols->pdata[i]))
      return true;
  return false;
}

/* Turns places in the block into equations, and returns the one that is differentiated least. A
 * multiplier that holds a highest derivative (the slope of a nonlinear resistor) would bring it
 * back in, so its equation is left out; the next pass sees what remains. */
static guint prepare_recipe(const HaDae *dae, const guint *rows, GArray *recipe) {
  guint kept = 0;
  guint least = rows[g_array_index(recipe, HaEntry, 0).index];
  for (guint i = 0; i < recipe->len; i++) {
    HaEntry entry = g_array_index(recipe, HaEntry, i);
    if (holds_highest(dae, entry.value))
      continue;
    entry.index = rows[entry.index];
    if (((HaEquation *)dae->equations->pdata[entry.index])->times <
        ((HaEquation *)dae->equations->pdata[least])->times)
      least = entry.index;
    g_array_index(recipe, HaEntry, kept++) = entry;
  }
  g_array_set_size(recipe, kept);
  return least;
}

static bool is_regular(const HaElimination *elimination, guint size) {
  for (guint i = 0; i < size; i++)
    if (!ha_elimination_used_row(elimination, i))
      return false;
  return true;
}

static bool has_usable_slope(const Checking *it, guint row) {
  const HaMatching *matching = it->matching;
  for (guint k = matching->starts[row]; k < matching->starts[row + 1]; k++) {
    const HaEdge *edge = ha_matching_edge(matching, k);
    if (edge->column == matching->column_of[row] && ha_index_is_leading(row, edge, it->dae))
      return !ha_prints_is_zero(it->dae->prints, edge->partial->slope);
  }
  return false;
}

static bool mend_block(const Checking *it, guint block) {
  const guint *rows = it->blocks->rows + it->blocks->starts[block];
  guint size = it->blocks->starts[block + 1] - it->blocks->starts[block];
  if (size == 1 && has_usable_slope(it, rows[0]))
    return false;
  g_auto(Slopes) slopes = read_slopes(it, block);
  if (size > HA_FEW_ROWS && is_plainly_regular(it->dae, &slopes))
    return false;
  g_autoptr(HaElimination) elimination = eliminate_block(it->dae, &slopes, size <= HA_FEW_ROWS);
  if (is_regular(elimination, size))
    return false;
  if (size > HA_FEW_ROWS) {
    ha_elimination_free(elimination);
    elimination = eliminate_block(it->dae, &slopes, true);
  }
  for (guint i = 0; i < size; i++) {
    if (ha_elimination_used_row(elimination, i))
      continue;
    g_autoptr(GArray) recipe = ha_elimination_recipe(elimination, i);
    guint replaced = prepare_recipe(it->dae, rows, recipe);
    replace_by_sum(it->dae, replaced, recipe);
    /* The other recipes may need the equation that has just gone. */
    if (replaced != rows[i])
      break;
  }
  return true;
}

guint ha_combine_singular(HaDae *dae, const HaMatching *matching) {
  g_auto(HaBlocks) blocks = ha_matching_sort(matching, ha_index_is_leading, dae);
  g_autofree guint *place = g_new(guint, matching->n_rows);
  Checking checking = {dae, matching, &blocks, place};
  guint mended = 0;
  for (guint block = 0; block < blocks.count; block++)
    mended += mend_block(&checking, block);
  return mended;
}
