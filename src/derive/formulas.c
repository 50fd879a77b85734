/* The equations for people: each state's rate with the chain of junction and element laws put in.
 * The user's own signals keep their names, as does whatever would be too long to put in, and a
 * nonlinear law that would have to be put in twice. */
#include "derive/formulas.h"

#include "derive/system-private.h"
#include "expr/notation.h"
#include "expr/walk.h"

enum { LONGEST_INLINED = 400, LONGEST_REPEATED = 12, LONGEST_IN_LOOP = 6 };

typedef struct {
  HaSystem *system;
  HaPool *pool;
  guint most;
  GArray *formulas;
  GHashTable *values; /* by symbol: with everything put in that may be */
  GHashTable *uses;   /* by symbol: how many steps use it */
  GHashTable *shown;  /* symbols and steps that have their formulas */
  GHashTable *given;  /* by symbol: what it is written as, whatever defines it */
} Writer;

static Writer new_writer(HaSystem *system, guint most) {
  return (Writer){system,
                  system->dae->pool,
                  most,
                  g_array_new(FALSE, FALSE, sizeof(HaFormula)),
                  g_hash_table_new(NULL, NULL),
                  g_hash_table_new(NULL, NULL),
                  g_hash_table_new(NULL, NULL),
                  g_hash_table_new(NULL, NULL)};
}

static GArray *finish_writing(Writer *it) {
  g_hash_table_unref(it->values);
  g_hash_table_unref(it->uses);
  g_hash_table_unref(it->shown);
  g_hash_table_unref(it->given);
  return it->formulas;
}

static bool is_longer(const HaExpr *expr, guint size) {
  return ha_expr_size(expr, size + 1) > size;
}

static bool is_arithmetic(const HaExpr *expr) {
  if (expr->constant || expr->op == HA_OP_SYMBOL)
    return true;
  bool arithmetic = expr->op == HA_OP_SUM || expr->op == HA_OP_PRODUCT;
  for (guint i = 0; arithmetic && i < expr->n_args; i++)
    arithmetic = is_arithmetic(expr->args[i]);
  return arithmetic;
}

static guint uses_of(const Writer *it, const HaExpr *symbol) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(it->uses, symbol));
}

static bool keeps_name(const Writer *it, const HaExpr *symbol, const HaExpr *value) {
  const HaUnknown *unknown = ha_dae_unknown_of(it->system->dae, symbol);
  if (is_longer(value, LONGEST_INLINED) ||
      (unknown && unknown->symbol == symbol &&
       (unknown->kind == HA_UNKNOWN_SIGNAL || unknown->kind == HA_UNKNOWN_VAR)))
    return true;
  const HaStep *step = ha_plan_step_of(it->system->plan, symbol);
  if (step->n_unknowns)
    return is_longer(value, LONGEST_IN_LOOP);
  return uses_of(it, symbol) > 1 && step->equations[0]->kind == HA_LAW_RESISTOR &&
         is_longer(value, LONGEST_REPEATED) && !is_arithmetic(value);
}

static void count_uses(Writer *it, const HaExpr *expr) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(expr, false, symbols);
  for (guint i = 0; i < symbols->len; i++)
    g_hash_table_insert(it->uses, symbols->pdata[i],
                        GUINT_TO_POINTER(uses_of(it, symbols->pdata[i]) + 1));
}

static const HaExpr *put_in(const HaExpr *node, gpointer data) {
  const Writer *it = data;
  if (g_hash_table_contains(it->given, node))
    return g_hash_table_lookup(it->given, node);
  const HaExpr *value = g_hash_table_lookup(it->values, node);
  return node->constant ? node : value && !keeps_name(it, node, value) ? value : NULL;
}

static const HaExpr *inlined(Writer *it, const HaExpr *expr) {
  return ha_expr_rewrite(it->pool, expr, put_in, it);
}

static void find_values(Writer *it, const GPtrArray *wanted) {
  const HaPlan *plan = it->system->plan;
  g_autofree bool *needed = ha_plan_needs(plan, wanted);
  for (guint index = 0; index < plan->steps->len; index++)
    for (guint i = 0; needed[index] && i < ha_plan_step(plan, index)->n_assignments; i++)
      count_uses(it, ha_plan_step(plan, index)->assignments[i].value);
  for (guint index = 0; index < plan->steps->len; index++) {
    const HaStep *step = ha_plan_step(plan, index);
    for (guint i = 0; needed[index] && i < step->n_assignments; i++)
      g_hash_table_insert(it->values, (gpointer)step->assignments[i].symbol,
                          (gpointer)inlined(it, step->assignments[i].value));
  }
}

static void add(Writer *it, HaFormulaKind kind, const HaExpr *left, const HaExpr *right) {
  if (it->formulas->len < it->most && left != right)
    g_array_append_val(it->formulas, ((HaFormula){kind, ha_expr_tidy(it->pool, left),
                                                  ha_expr_tidy(it->pool, right)}));
}

/* With each term on the side where it is positive. */
static void add_implicit(Writer *it, const HaExpr *residual) {
  const HaExpr *sides[2] = {ha_number(it->pool, 0), ha_number(it->pool, 0)};
  for (guint i = 0; i < ha_expr_n_terms(residual); i++) {
    const HaExpr *term = ha_expr_term(residual, i);
    const HaExpr *rest = NULL;
    bool negative = ha_expr_coefficient(it->pool, term, &rest) < 0;
    sides[negative] = ha_add(it->pool, sides[negative], negative ? ha_neg(it->pool, term) : term);
  }
  bool swapped = sides[0]->constant;
  add(it, HA_FORMULA_IMPLICIT, sides[swapped], sides[!swapped]);
}

static void define(Writer *it, const HaExpr *symbol) {
  if (g_hash_table_contains(it->given, symbol))
    return;
  const HaStep *step = ha_plan_step_of(it->system->plan, symbol);
  const HaExpr *value = g_hash_table_lookup(it->values, symbol);
  if (value && g_hash_table_add(it->shown, (gpointer)symbol))
    add(it, HA_FORMULA_DEFINITION, symbol, value);
  if (!value && step && g_hash_table_add(it->shown, (gpointer)step))
    for (guint i = 0; i < step->n_unknowns && it->formulas->len < it->most; i++)
      add_implicit(it, inlined(it, step->residuals[i]->residual));
}

static void define_what_is_used(Writer *it) {
  for (guint i = 0; i < it->formulas->len; i++) {
    HaFormula formula = g_array_index(it->formulas, HaFormula, i);
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    ha_expr_symbols(formula.right, false, symbols);
    if (formula.kind == HA_FORMULA_IMPLICIT)
      ha_expr_symbols(formula.left, false, symbols);
    for (guint k = 0; k < symbols->len; k++)
      define(it, symbols->pdata[k]);
  }
}

static void write_rates(Writer *it) {
  g_autoptr(GPtrArray) rates = g_ptr_array_new();
  for (guint i = 0; i < MIN(it->system->shown_states->len, it->most); i++)
    g_ptr_array_add(
        rates, (gpointer)ha_dae_derivative(it->system->dae, it->system->shown_states->pdata[i], 1));
  find_values(it, rates);
  for (guint i = 0; i < rates->len; i++) {
    const HaExpr *value = g_hash_table_lookup(it->values, rates->pdata[i]);
    if (value && g_hash_table_add(it->shown, rates->pdata[i]))
      add(it, HA_FORMULA_STATE, rates->pdata[i], value);
  }
  for (guint i = 0; i < rates->len; i++)
    define(it, rates->pdata[i]);
}

/* What is plotted, else the user's signals and what each resistor carries. */
static void list_results(const HaGraph *graph, GPtrArray *symbols) {
  for (guint i = 0; i < graph->n_plots; i++)
    for (guint k = 0; k < graph->plots[i].n_names; k++) {
      HaVariable variable = {0};
      if (ha_graph_find_variable(graph, graph->plots[i].names[k], &variable) && !variable.times)
        g_ptr_array_add(symbols, (gpointer)variable.symbol);
    }
  if (symbols->len)
    return;
  for (guint i = 0; i < graph->n_signals; i++)
    g_ptr_array_add(symbols, (gpointer)graph->signals[i].symbol);
  for (guint i = 0; i < graph->n_bonds; i++)
    if (graph->elements[graph->bonds[i].to].kind == HA_KIND_R) {
      g_ptr_array_add(symbols, (gpointer)graph->bonds[i].effort);
      g_ptr_array_add(symbols, (gpointer)graph->bonds[i].flow);
    }
}

static void write_results(Writer *it) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  g_autoptr(GPtrArray) meanings = g_ptr_array_new();
  list_results(it->system->dae->graph, symbols);
  for (guint i = 0; i < MIN(symbols->len, it->most); i++)
    g_ptr_array_add(meanings, (gpointer)ha_dae_resolve(it->system->dae, symbols->pdata[i]));
  find_values(it, meanings);
  for (guint i = 0; i < meanings->len; i++)
    if (symbols->pdata[i] == meanings->pdata[i])
      define(it, symbols->pdata[i]);
    else
      add(it, HA_FORMULA_DEFINITION, symbols->pdata[i], inlined(it, meanings->pdata[i]));
}

/* Where the states change during the run, no one set of state equations holds throughout. */
static void write_laws(Writer *it) {
  const GPtrArray *equations = it->system->dae->equations;
  for (guint i = 0; i < equations->len && it->formulas->len < it->most; i++)
    add_implicit(it, ((const HaEquation *)equations->pdata[i])->residual);
}

GArray *ha_system_formulas(HaSystem *system, guint most) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&system->lock);
  Writer writer = new_writer(system, most);
  if (ha_system_keeps_states(system)) {
    (ha_system_order(system) ? write_rates : write_results)(&writer);
    define_what_is_used(&writer);
  } else {
    write_laws(&writer);
  }
  return finish_writing(&writer);
}

static void take_as_given(Writer *it, const HaExpr *symbol) {
  HaDae *dae = it->system->dae;
  for (const HaExpr *unknown = ha_dae_resolve(dae, symbol); unknown;
       unknown = ha_dae_info(dae, unknown)->derivative) {
    g_hash_table_insert(it->given, (gpointer)unknown, (gpointer)symbol);
    symbol = ha_unary(it->pool, HA_OP_DER, symbol);
  }
}

static const HaExpr *as_written(Writer *it, HaWanted wanted) {
  const HaExpr *expr = wanted.times ? ha_mul(it->pool, wanted.symbol, wanted.times) : wanted.symbol;
  for (guint i = 0; i < wanted.dots; i++)
    expr = ha_unary(it->pool, HA_OP_DER, expr);
  return expr;
}

static void write_wanted(Writer *it, HaWanted wanted, const HaExpr *meaning) {
  const HaExpr *value =
      g_hash_table_contains(it->given, meaning) ? NULL : g_hash_table_lookup(it->values, meaning);
  if (value && (wanted.dots || meaning == wanted.symbol))
    g_hash_table_add(it->shown, (gpointer)meaning);
  HaFormula formula = {wanted.dots ? HA_FORMULA_STATE : HA_FORMULA_DEFINITION,
                       as_written(it, wanted),
                       ha_expr_tidy(it->pool, value ? value : inlined(it, meaning))};
  g_array_append_val(it->formulas, formula);
}

GArray *ha_system_formulas_for(HaSystem *system, const HaFormulaWish *wish) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&system->lock);
  Writer writer = new_writer(system, wish->n_wanted + wish->most);
  g_autoptr(GPtrArray) meanings = g_ptr_array_new();
  for (guint i = 0; i < wish->n_wanted; i++) {
    HaWanted plain = {wish->wanted[i].symbol, wish->wanted[i].times, 0};
    const HaExpr *meaning = ha_dae_resolve(system->dae, as_written(&writer, plain));
    g_ptr_array_add(meanings,
                    (gpointer)ha_dae_derivative(system->dae, meaning, wish->wanted[i].dots));
  }
  for (guint i = 0; i < wish->n_given; i++)
    take_as_given(&writer, wish->given[i]);
  find_values(&writer, meanings);
  for (guint i = 0; i < wish->n_wanted; i++)
    write_wanted(&writer, wish->wanted[i], meanings->pdata[i]);
  define_what_is_used(&writer);
  return finish_writing(&writer);
}

bool ha_system_keeps_states(const HaSystem *system) {
  return system->states.choices->len == 0;
}

const GPtrArray *ha_system_state_symbols(const HaSystem *system) {
  return system->shown_states;
}

GHashTable *ha_system_equation_outputs(const HaSystem *system) {
  GHashTable *outputs = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < system->plan->steps->len; i++) {
    const HaStep *step = ha_plan_step(system->plan, i);
    if (step->n_equations != 1 || step->equations[0]->kind != HA_LAW_EQUATION ||
        step->equations[0]->times)
      continue;
    g_hash_table_insert(
        outputs, (gpointer)step->equations[0]->origin,
        (gpointer)(step->n_unknowns ? step->unknowns[0] : step->assignments[0].symbol));
  }
  return outputs;
}
