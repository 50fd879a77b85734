/* Finds A, B, C and D in symbols, or why there are none. */
#include "analysis/linear.h"
#include "base/i18n.h"
#include "derive/nudged.h"
#include "equations/linearity.h"
#include "equations/power-states.h"
#include "equations/state-space.h"
#include "expr/calculus.h"
#include "expr/notation.h"
#include "expr/walk.h"

enum { MOST_ROWS = 1000, MOST_DEFINITIONS = 2000, LONGEST_ENTRY = 1500 };

typedef enum { ROW_LINEAR, ROW_NONLINEAR, ROW_IMPLICIT, ROW_TOO_LONG } Verdict;

typedef struct {
  HaWriting *writing;
  HaStateSpace space;
  GArray *wanted;     /* of HaWanted: the rates, then the outputs */
  GPtrArray *names;   /* what the worksheet calls each of those */
  GPtrArray *given;   /* the graph's symbols of the inputs */
  GHashTable *inputs; /* the worksheet's, as a set */
  GHashTable *states;
  GHashTable *definitions; /* by symbol */
  GHashTable *expanded;    /* the same with all others put in */
  GPtrArray *followers;    /* the names of inputs that are left out */
  GPtrArray *left_out;     /* and of outputs */
  bool varies, has_input_rates;
} Finder;

static void clear_finder(Finder *it) {
  GPtrArray *arrays[] = {it->space.states, it->space.inputs, it->space.outputs, it->space.rows,
                         it->names,        it->given,        it->followers,     it->left_out};
  GHashTable *tables[] = {it->inputs, it->states, it->definitions, it->expanded};
  for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_ptr_array_unref(arrays[i]);
  for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
    g_hash_table_unref(tables[i]);
  g_array_unref(it->wanted);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finder, clear_finder)

static void refuse(Finder *it, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void refuse(Finder *it, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *why = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  ha_write_remark(it->writing, "%s", why);
  ha_write_remark(it->writing, _("Linear analysis gives the matrices in numbers, at any operating "
                                 "point: see the Analysis tab, or “halfarrow-cli linearize”."));
  it->writing->sheet->refused = true;
}

static const HaExpr *import_input(HaWriting *writing, const HaExpr *symbol) {
  const HaGraph *graph = writing->graph;
  HaMeaning meaning = graph->meanings[symbol->symbol->index];
  if (meaning.role != HA_ROLE_SIGNAL) {
    const HaElement *from = &graph->elements[graph->bonds[meaning.owner].from];
    bool imposes = from->kind == (meaning.role == HA_ROLE_EFFORT ? HA_KIND_SE : HA_KIND_SF);
    ha_vocabulary_prefer(writing->words,
                         imposes ? from : &graph->elements[graph->bonds[meaning.owner].to], 0,
                         symbol);
  }
  return ha_vocabulary_import(writing->words, symbol);
}

/* An input that follows other variables is feedback, which belongs in A. */
static bool choose_inputs(Finder *it, const char *const *names, GError **error) {
  HaWriting *writing = it->writing;
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  for (guint i = 0; names[i]; i++) {
    const HaExpr *symbol = ha_input_symbol(writing->graph, names[i]);
    if (!symbol || !g_hash_table_add(it->inputs, (gpointer)import_input(writing, symbol))) {
      g_set_error(error, HA_WORKSHEET_ERROR, 0,
                  symbol ? _("“%s” is among the inputs twice.")
                         : _("“%s” is neither an “input” nor a source."),
                  names[i]);
      return false;
    }
    g_ptr_array_add(symbols, (gpointer)symbol);
  }
  for (guint i = 0; i < symbols->len; i++) {
    const HaExpr *word = ha_vocabulary_import(writing->words, symbols->pdata[i]);
    const HaCausalLaw *law = ha_law_book_find(writing->book, word);
    if (law && law->value && ha_follows_time_alone(writing, law->value, it->inputs)) {
      g_ptr_array_add(it->given, symbols->pdata[i]);
      g_ptr_array_add(it->space.inputs, (gpointer)word);
    } else {
      g_ptr_array_add(it->followers, (gpointer)names[i]);
    }
  }
  g_hash_table_remove_all(it->inputs);
  for (guint i = 0; i < it->space.inputs->len; i++)
    g_hash_table_add(it->inputs, it->space.inputs->pdata[i]);
  return true;
}

static void choose_states(Finder *it, HaPowerStates *change) {
  HaVocabulary *words = it->writing->words;
  const GPtrArray *symbols = ha_system_state_symbols(it->writing->system);
  for (guint i = 0; i < symbols->len; i++) {
    const HaExpr *old = ha_vocabulary_import(words, symbols->pdata[i]);
    const HaExpr *state = ha_power_states_successor(change, old);
    g_array_append_val(it->wanted, ((HaWanted){symbols->pdata[i], NULL, 1}));
    g_ptr_array_add(it->names, (gpointer)ha_vocabulary_rate(words, old));
    g_ptr_array_add(it->space.states, (gpointer)state);
    g_hash_table_add(it->states, (gpointer)state);
  }
}

static bool choose_outputs(Finder *it, const char *const *names, GError **error) {
  for (guint i = 0; names[i]; i++) {
    HaVariable variable;
    if (!ha_look_up_variable(it->writing, names[i], &variable, error))
      return false;
    g_array_append_val(it->wanted, ((HaWanted){variable.symbol, variable.times, 0}));
    g_ptr_array_add(it->names,
                    (gpointer)ha_vocabulary_variable(it->writing->words, names[i], variable));
  }
  return true;
}

static const HaExpr *expand_node(const HaExpr *node, gpointer data) {
  Finder *it = data;
  const HaExpr *definition = g_hash_table_lookup(it->definitions, node);
  if (definition) {
    g_hash_table_remove(it->definitions, node);
    g_hash_table_insert(it->expanded, (gpointer)node,
                        (gpointer)ha_expr_rewrite(it->writing->pool, definition, expand_node, it));
  }
  return node->constant ? node : g_hash_table_lookup(it->expanded, node);
}

static bool is_input(const Finder *it, const HaExpr *symbol) {
  for (; symbol; symbol = ha_vocabulary_undot(it->writing->words, symbol))
    if (g_hash_table_contains(it->inputs, symbol))
      return true;
  return false;
}

static const HaExpr *zero_unless_time(const HaExpr *node, gpointer data) {
  const HaWriting *writing = data;
  return node->op == HA_OP_SYMBOL && !node->constant && !ha_vocabulary_is_time(writing->words, node)
             ? ha_number(writing->pool, 0)
             : NULL;
}

static Verdict add_entry(Finder *it, GHashTable *row, const HaExpr *column, const HaExpr *value) {
  HaWriting *writing = it->writing;
  value = ha_expr_tidy(writing->pool, value);
  if (ha_expr_rewrite(writing->pool, value, zero_unless_time, writing) != value)
    return ROW_NONLINEAR;
  if (ha_expr_size(value, LONGEST_ENTRY) >= LONGEST_ENTRY)
    return ROW_TOO_LONG;
  if (!ha_expr_is(value, 0))
    g_hash_table_insert(row, (gpointer)column, (gpointer)value);
  return ROW_LINEAR;
}

static Verdict read_row(Finder *it, const HaExpr *expr, GHashTable *row) {
  HaWriting *writing = it->writing;
  expr = ha_expr_rewrite(writing->pool, expr, expand_node, it);
  g_autoptr(GArray) partials = g_array_new(FALSE, FALSE, sizeof(HaPartial));
  ha_expr_gradient(writing->pool, expr, partials);
  Verdict worst = ROW_LINEAR;
  for (guint i = 0; i < partials->len; i++) {
    const HaPartial *partial = &g_array_index(partials, HaPartial, i);
    if (ha_vocabulary_is_time(writing->words, partial->symbol))
      continue;
    Verdict verdict =
        partial->decides ? ROW_NONLINEAR : add_entry(it, row, partial->symbol, partial->slope);
    if (verdict == ROW_NONLINEAR)
      return verdict;
    if (!g_hash_table_contains(it->states, partial->symbol) && !is_input(it, partial->symbol))
      verdict = ROW_IMPLICIT;
    worst = MAX(worst, verdict);
  }
  return worst ? worst
               : add_entry(it, row, NULL,
                           ha_expr_rewrite(writing->pool, expr, zero_unless_time, writing));
}

static void refuse_row(Finder *it, const HaExpr *rate, Verdict verdict) {
  guint count = 0;
  g_autofree char *laws = ha_quote_nonlinear_laws(it->writing, rate, it->inputs, &count);
  const char *name = rate->symbol->name;
  if (laws && verdict != ROW_TOO_LONG)
    refuse(it,
           g_dngettext(GETTEXT_PACKAGE,
                       "This model is not linear, so it has no matrices in symbols: “%s” depends "
                       "on the law of %s, which is not linear.",
                       "This model is not linear, so it has no matrices in symbols: “%s” depends "
                       "on the laws of %s, which are not linear.",
                       count),
           name, laws);
  else if (verdict == ROW_NONLINEAR)
    refuse(it,
           _("This model is not linear, so it has no matrices in symbols: “%s” is not a sum of "
             "multiples of the states and inputs."),
           name);
  else if (verdict == ROW_IMPLICIT)
    refuse(it,
           _("There are no matrices in symbols: “%s” depends on something that is only found "
             "numerically, during the run."),
           name);
  else
    refuse(it, _("There are no matrices in symbols: the entries for “%s” are too long to write."),
           name);
}

static void keep_row(Finder *it, GHashTable *row) {
  GHashTableIter iterator;
  gpointer column = NULL, value = NULL;
  for (g_hash_table_iter_init(&iterator, row); g_hash_table_iter_next(&iterator, &column, &value);)
    it->varies |= column && !((const HaExpr *)value)->constant;
  g_ptr_array_add(it->space.rows, g_hash_table_ref(row));
}

static bool is_used(const Finder *it, const HaExpr *symbol) {
  for (guint i = 0; i < it->space.rows->len; i++)
    if (g_hash_table_contains(it->space.rows->pdata[i], symbol))
      return true;
  return false;
}

static void add_input_rates(Finder *it) {
  g_autoptr(GPtrArray) rates = g_ptr_array_new();
  for (guint i = 0; i < ha_pool_n_symbols(it->writing->pool); i++) {
    const HaExpr *symbol = ha_pool_symbol(it->writing->pool, i);
    if (symbol->symbol->dots && is_input(it, symbol) && is_used(it, symbol))
      g_ptr_array_add(rates, (gpointer)symbol);
  }
  it->has_input_rates = rates->len > 0;
  g_ptr_array_extend(it->space.inputs, rates, NULL, NULL);
}

static bool read_rows(Finder *it, const GArray *formulas) {
  for (guint i = 0; i < formulas->len; i++) {
    const HaFormula *formula = &g_array_index(formulas, HaFormula, i);
    if (formula->kind != HA_FORMULA_IMPLICIT && formula->left->op == HA_OP_SYMBOL &&
        !g_hash_table_contains(it->states, formula->left) && !is_input(it, formula->left) &&
        !ha_expr_contains(formula->right, formula->left))
      g_hash_table_insert(it->definitions, (gpointer)formula->left, (gpointer)formula->right);
  }
  for (guint i = 0; i < it->wanted->len; i++) {
    const HaExpr *name = it->names->pdata[i];
    g_autoptr(GHashTable) row = g_hash_table_new(NULL, NULL);
    Verdict verdict = read_row(it, g_array_index(formulas, HaFormula, i).right, row);
    bool is_output = i >= it->space.states->len;
    if (verdict == ROW_LINEAR)
      keep_row(it, row);
    if (verdict == ROW_LINEAR && is_output)
      g_ptr_array_add(it->space.outputs, (gpointer)name);
    else if (verdict != ROW_LINEAR && is_output && it->space.states->len)
      g_ptr_array_add(it->left_out, (gpointer)name->symbol->name);
    else if (verdict != ROW_LINEAR) {
      refuse_row(it, name, verdict);
      return false;
    }
  }
  add_input_rates(it);
  return true;
}

static char *quote(const GPtrArray *names) {
  return ha_quote_names((const char *const *)names->pdata, names->len);
}

static void write_remarks(Finder *it) {
  if (it->has_input_rates)
    ha_write_remark(it->writing, _("The derivative of an input acts too, so it is listed as one "
                                   "more input."));
  if (it->varies)
    ha_write_remark(it->writing, _("The model is linear, but its matrices change with time."));
  if (it->writing->graph->n_whens)
    ha_write_remark(it->writing, _("This holds only between the resets that “when” rules make."));
  g_autofree char *followers = quote(it->followers);
  g_autofree char *left_out = quote(it->left_out);
  if (it->followers->len)
    ha_write_remark(
        it->writing,
        g_dngettext(GETTEXT_PACKAGE, "%s follows other variables, so it is no input here.",
                    "%s follow other variables, so they are no inputs here.", it->followers->len),
        followers);
  if (it->left_out->len)
    ha_write_remark(
        it->writing,
        g_dngettext(GETTEXT_PACKAGE,
                    "%s is left out of the outputs, since it has no linear formula.",
                    "%s are left out of the outputs, since they have no linear formulas.",
                    it->left_out->len),
        left_out);
}

static void solve(Finder *it, HaPowerStates *change) {
  HaWriting *writing = it->writing;
  HaFormulaWish wish = {it->wanted->len, (const HaWanted *)it->wanted->data, it->given->len,
                        (const HaExpr *const *)it->given->pdata, MOST_DEFINITIONS};
  g_autoptr(GArray) formulas =
      ha_import_formulas(writing, ha_system_formulas_for(writing->system, &wish));
  ha_power_states_apply(change, formulas);
  if (!read_rows(it, formulas))
    return;
  ha_write_state_space(writing, &it->space);
  ha_power_states_remark(change);
  write_remarks(it);
}

bool ha_write_matrices(HaWriting *writing, GError **error) {
  const HaWorksheetWish *wish = writing->wish;
  g_auto(Finder) it = {
      .writing = writing,
      .space = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(),
                g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref)},
      .wanted = g_array_new(FALSE, FALSE, sizeof(HaWanted)),
      .names = g_ptr_array_new(),
      .given = g_ptr_array_new(),
      .inputs = g_hash_table_new(NULL, NULL),
      .states = g_hash_table_new(NULL, NULL),
      .definitions = g_hash_table_new(NULL, NULL),
      .expanded = g_hash_table_new(NULL, NULL),
      .followers = g_ptr_array_new(),
      .left_out = g_ptr_array_new(),
  };
  if (ha_system_order(writing->system) > MOST_ROWS) {
    refuse(&it, _("Matrices in symbols are written for at most %d states."), MOST_ROWS);
    return true;
  }
  g_auto(GStrv) inputs = ha_linear_default_inputs(writing->graph);
  g_auto(GStrv) outputs = ha_linear_default_outputs(writing->sheet->study);
  g_autoptr(HaPowerStates) change = ha_power_states_new(writing);
  choose_states(&it, change);
  if (!choose_inputs(&it, wish->inputs ? wish->inputs : (const char *const *)inputs, error) ||
      !choose_outputs(&it, wish->outputs ? wish->outputs : (const char *const *)outputs, error))
    return false;
  if (!ha_system_keeps_states(writing->system))
    refuse(&it, _("This model is not linear, so it has no matrices in symbols: its constraints "
                  "make it choose its states anew during a run."));
  else if (it.wanted->len == 0)
    refuse(&it, _("There are no matrices: nothing here has a state, and nothing is plotted."));
  else
    solve(&it, change);
  return true;
}
