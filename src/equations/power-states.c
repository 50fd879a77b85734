#include "equations/power-states.h"

#include "base/i18n.h"
#include "derive/dae.h"
#include "expr/notation.h"
#include "expr/walk.h"

enum { MOST_PORTS = 6 };

typedef struct {
  const HaExpr *successor; /* the effort or flow */
  const HaExpr *value;     /* of the old state, in terms of the new ones */
  const HaExpr *rate;      /* of the successor, in terms of the old states and their rates */
} Change;

struct HaPowerStates {
  HaWriting *writing;
  GHashTable *changes;    /* by old state */
  GHashTable *successors; /* a set */
  GHashTable *shortcuts;  /* by the nonlinear part of a law: what it is in the new states */
  GHashTable *tried;      /* the stores */
  GHashTable *rates;      /* by an old state's rate: its formula, while that is being changed */
  GPtrArray *kept;        /* names */
};

HaPowerStates *ha_power_states_new(HaWriting *writing) {
  HaPowerStates *change = g_new(HaPowerStates, 1);
  *change = (HaPowerStates){writing,
                            g_hash_table_new_full(NULL, NULL, NULL, g_free),
                            g_hash_table_new(NULL, NULL),
                            g_hash_table_new(NULL, NULL),
                            g_hash_table_new(NULL, NULL),
                            g_hash_table_new(NULL, NULL),
                            g_ptr_array_new()};
  return change;
}

void ha_power_states_free(HaPowerStates *change) {
  g_hash_table_unref(change->changes);
  g_hash_table_unref(change->successors);
  g_hash_table_unref(change->shortcuts);
  g_hash_table_unref(change->tried);
  g_hash_table_unref(change->rates);
  g_ptr_array_unref(change->kept);
  g_free(change);
}

/* By elimination. The residuals are used up. */
static bool solve_together(HaWriting *it, const HaExpr **residuals, const HaExpr *const *unknowns,
                           const HaExpr **solutions, guint count) {
  for (guint row = 0; row < count; row++) {
    guint found = count;
    for (guint k = 0; k < count && found == count; k++)
      if (!solutions[k] &&
          (solutions[k] = ha_vocabulary_solve(it->words, residuals[row], unknowns[k])))
        found = k;
    if (found == count)
      return false;
    for (guint k = 0; k < count; k++) {
      const HaExpr **uses[] = {&residuals[k], &solutions[k]};
      for (guint i = 0; i < G_N_ELEMENTS(uses); i++)
        if (*uses[i])
          *uses[i] = ha_expr_tidy(
              it->pool, ha_expr_replace(it->pool, *uses[i], unknowns[found], solutions[found]));
    }
  }
  return true;
}

static bool uses_only(const HaWriting *it, const HaExpr *expr, const HaExpr *const *olds,
                      const HaExpr *const *news, guint count) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(expr, false, symbols);
  for (guint i = 0; i < symbols->len; i++) {
    bool own = ha_vocabulary_is_time(it->words, symbols->pdata[i]);
    for (guint k = 0; k < count; k++)
      own |= symbols->pdata[i] == olds[k] || symbols->pdata[i] == news[k];
    if (!own)
      return false;
  }
  return true;
}

/* Where e = k exp(q), exp(q) is to become e / k, and not exp(log(e / k)). */
static void add_shortcut(HaPowerStates *change, const HaCausalLaw *law) {
  HaPool *pool = change->writing->pool;
  const HaExpr *parts[2] = {0};
  if (law->value)
    ha_expr_split_constant(pool, law->value, parts);
  if (law->value && parts[1]->op > HA_OP_PRODUCT)
    g_hash_table_insert(change->shortcuts, (gpointer)parts[1],
                        (gpointer)ha_div(pool, law->output, parts[0]));
}

static bool change_store(HaPowerStates *change, const HaElement *store) {
  HaWriting *it = change->writing;
  guint count = store->n_ports;
  const HaExpr *olds[MOST_PORTS] = {0}, *news[MOST_PORTS] = {0}, *new_rates[MOST_PORTS] = {0};
  const HaExpr *laws[MOST_PORTS] = {0}, *rate_laws[MOST_PORTS] = {0};
  const HaExpr *values[MOST_PORTS] = {0}, *rates[MOST_PORTS] = {0};
  if (count > MOST_PORTS)
    return false;
  for (guint k = 0; k < count; k++) {
    olds[k] = ha_vocabulary_import(it->words, store->ports[k].stored);
    const HaExpr *output = ha_store_output(it->graph, &store->ports[k]);
    ha_vocabulary_prefer(it->words, store, k, output);
    news[k] = ha_vocabulary_import(it->words, output);
    new_rates[k] = ha_vocabulary_rate(it->words, news[k]);
  }
  for (guint k = 0; k < count; k++) {
    const HaCausalLaw *law = ha_law_book_find(it->book, news[k]);
    if (!law || law->origin != &store->origin)
      return false;
    laws[k] = ha_sub(it->pool, law->sides.left, law->sides.right);
    if (!uses_only(it, laws[k], olds, news, count))
      return false;
    rate_laws[k] = ha_vocabulary_rate(it->words, ha_vocabulary_work_out(it->words, laws[k]));
  }
  if (!solve_together(it, laws, olds, values, count) ||
      !solve_together(it, rate_laws, new_rates, rates, count))
    return false;
  for (guint k = 0; k < count; k++) {
    g_hash_table_insert(change->changes, (gpointer)olds[k],
                        g_memdup2(&(Change){news[k], values[k], rates[k]}, sizeof(Change)));
    g_hash_table_add(change->successors, (gpointer)news[k]);
    add_shortcut(change, ha_law_book_find(it->book, news[k]));
  }
  return true;
}

/* NULL unless the symbol is a q or p that gives way. */
static const Change *change_of(HaPowerStates *change, const HaExpr *symbol) {
  HaWriting *it = change->writing;
  HaSense sense = ha_vocabulary_sense(it->words, symbol);
  if (!it->wish->efforts_and_flows || !sense.variable.symbol || sense.dots)
    return NULL;
  HaMeaning meaning = it->graph->meanings[sense.variable.symbol->symbol->index];
  if (meaning.role != HA_ROLE_STORED)
    return NULL;
  const HaElement *store = &it->graph->elements[meaning.owner];
  if (g_hash_table_add(change->tried, (gpointer)store) && !change_store(change, store))
    for (guint k = 0; k < store->n_ports; k++)
      if (!ha_system_dependent_bonds(it->system)[store->ports[k].bond])
        g_ptr_array_add(change->kept, (gpointer)store->ports[k].stored->symbol->name);
  return g_hash_table_lookup(change->changes, symbol);
}

const HaExpr *ha_power_states_successor(HaPowerStates *change, const HaExpr *state) {
  const Change *found = change_of(change, state);
  return found ? found->successor : state;
}

static const HaExpr *in_new_states(const HaExpr *node, gpointer data) {
  HaPowerStates *change = data;
  if (node->op != HA_OP_SYMBOL)
    return g_hash_table_lookup(change->shortcuts, node);
  const HaExpr *undotted = ha_vocabulary_undot(change->writing->words, node);
  if (!undotted) {
    const Change *found = change_of(change, node);
    return found ? found->value : NULL;
  }
  const HaExpr *value = in_new_states(undotted, change);
  return value ? ha_vocabulary_rate(change->writing->words, value) : NULL;
}

static const HaExpr *rewritten(HaPowerStates *change, const HaExpr *expr) {
  HaPool *pool = change->writing->pool;
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(expr, false, symbols);
  for (guint i = 0; i < symbols->len; i++)
    change_of(change, symbols->pdata[i]);
  const HaExpr *result = ha_expr_rewrite(pool, expr, in_new_states, change);
  return result == expr ? expr : ha_expr_tidy(pool, result);
}

static const HaExpr *look_up(const HaExpr *node, gpointer table) {
  return g_hash_table_lookup(table, node);
}

static void apply_to_formula(HaPowerStates *change, HaFormula *formula) {
  HaWriting *it = change->writing;
  const HaExpr *state =
      formula->kind == HA_FORMULA_STATE ? ha_vocabulary_undot(it->words, formula->left) : NULL;
  const Change *found = state ? change_of(change, state) : NULL;
  if (found) {
    formula->left = ha_vocabulary_rate(it->words, found->successor);
    formula->right =
        ha_expr_tidy(it->pool, ha_expr_rewrite(it->pool, found->rate, look_up, change->rates));
  } else if (formula->kind == HA_FORMULA_IMPLICIT) {
    formula->left = rewritten(change, formula->left);
  }
  formula->right = rewritten(change, formula->right);
  if (g_hash_table_contains(change->successors, formula->left) &&
      formula->kind == HA_FORMULA_DEFINITION)
    formula->right = formula->left;
}

void ha_power_states_apply(HaPowerStates *change, GArray *formulas) {
  if (!change->writing->wish->efforts_and_flows)
    return;
  for (guint i = 0; i < formulas->len; i++) {
    const HaFormula *formula = &g_array_index(formulas, HaFormula, i);
    if (formula->kind == HA_FORMULA_STATE)
      g_hash_table_insert(change->rates, (gpointer)formula->left, (gpointer)formula->right);
  }
  for (guint i = 0; i < formulas->len; i++)
    apply_to_formula(change, &g_array_index(formulas, HaFormula, i));
}

void ha_power_states_remark(HaPowerStates *change) {
  if (change->kept->len == 0)
    return;
  g_autofree char *names =
      ha_quote_names((const char *const *)change->kept->pdata, change->kept->len);
  ha_write_remark(
      change->writing,
      g_dngettext(
          GETTEXT_PACKAGE,
          "%s stays a state: no formula gives it from its store’s effort or flow alone.",
          "%s stay states: no formula gives them from their stores’ efforts or flows alone.",
          change->kept->len),
      names);
}
