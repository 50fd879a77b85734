/* The substitutions that lead to one derivative, as they are done by hand: follow the causal
 * strokes and put in one law at a time, until only states, signals and time are left. A variable
 * that comes back to itself keeps its name, and the solved system then says what it comes to. */
#include "base/i18n.h"
#include "equations/writing.h"
#include "expr/notation.h"
#include "expr/walk.h"
#include "model/spelling.h"

/* The first also bounds the depth of the search. */
enum { MOST_VISITS = 1000, MOST_DOTS = 3, LONGEST_LINE = 600 };
/* A line of more nodes than this counts as several. */
enum { USUAL_LINE = 60 };

typedef struct {
  const HaExpr *symbol;
  const HaCausalLaw *law; /* NULL if none gives it */
  const HaExpr *value;    /* NULL too if the law has no closed form */
  bool differentiated;
  bool open;      /* the search is within it */
  bool loops;     /* it depends on itself */
  bool has_chain; /* it keeps its name, and gets lines of its own */
  guint rank;     /* above that of all that it depends on, loops aside */
} Rule;

typedef struct {
  HaWriting *writing;
  GHashTable *states;
  GHashTable *rules;  /* by symbol */
  GPtrArray *visited; /* the same rules, as first met */
  guint n_ranked;
  guint lines_left;
  bool skipped; /* some substitutions are left out */
} Tracer;

static bool is_known(const Tracer *it, const HaExpr *symbol) {
  return g_hash_table_contains(it->states, symbol) ||
         ha_vocabulary_is_time(it->writing->words, symbol);
}

/* A derivative that no law gives follows from the law of what it is the derivative of. */
static Rule find_rule(const Tracer *it, const HaExpr *symbol) {
  HaVocabulary *words = it->writing->words;
  const HaCausalLaw *law = ha_law_book_find(it->writing->book, symbol);
  if (law)
    return (Rule){.symbol = symbol, .law = law, .value = law->value};
  const HaExpr *undotted = ha_vocabulary_undot(words, symbol);
  Rule rule = {.symbol = symbol};
  if (!undotted || is_known(it, undotted) || symbol->symbol->dots > MOST_DOTS)
    return rule;
  Rule parent = find_rule(it, undotted);
  if (parent.value) {
    rule.law = parent.law;
    rule.value = ha_vocabulary_rate(words, parent.value);
    rule.differentiated = true;
  }
  return rule;
}

static bool is_signal(const Tracer *it, const HaExpr *symbol) {
  const HaExpr *source = ha_vocabulary_sense(it->writing->words, symbol).variable.symbol;
  return source && it->writing->graph->meanings[source->symbol->index].role == HA_ROLE_SIGNAL;
}

/* What is visited last is put in first, so this makes a line change from left to right. */
static int compare_backwards(gconstpointer first, gconstpointer second) {
  return ha_natural_compare((*(const HaExpr *const *)second)->symbol->name,
                            (*(const HaExpr *const *)first)->symbol->name);
}

static GPtrArray *inputs_of(const Tracer *it, const Rule *rule) {
  HaWriting *writing = it->writing;
  GPtrArray *symbols = g_ptr_array_new();
  if (rule->value) {
    ha_expr_symbols(rule->value, false, symbols);
  } else if (rule->law) {
    const HaExpr *residual = ha_sub(writing->pool, rule->law->sides.left, rule->law->sides.right);
    ha_expr_symbols(ha_vocabulary_work_out(writing->words, residual), false, symbols);
    g_ptr_array_remove(symbols, (gpointer)rule->symbol);
  }
  g_ptr_array_sort(symbols, compare_backwards);
  return symbols;
}

static Rule *visit(Tracer *it, const HaExpr *symbol) {
  Rule *rule = g_hash_table_lookup(it->rules, symbol);
  if (rule) {
    rule->loops |= rule->open;
    rule->has_chain |= rule->open;
    return rule;
  }
  if (is_known(it, symbol))
    return NULL;
  if (it->visited->len >= MOST_VISITS) {
    it->skipped = true;
    return NULL;
  }
  Rule found = find_rule(it, symbol);
  rule = g_memdup2(&found, sizeof found);
  rule->has_chain = rule->law && (!rule->value || is_signal(it, symbol));
  g_hash_table_insert(it->rules, (gpointer)symbol, rule);
  g_ptr_array_add(it->visited, rule);
  rule->open = true;
  g_autoptr(GPtrArray) inputs = inputs_of(it, rule);
  for (guint i = 0; i < inputs->len; i++) {
    Rule *input = visit(it, inputs->pdata[i]);
    if (input && input->law && !rule->value)
      input->has_chain = true;
  }
  rule->open = false;
  rule->rank = ++it->n_ranked;
  return rule;
}

static const Rule *next_to_put_in(const Tracer *it, const HaExpr *expr) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(expr, false, symbols);
  const Rule *next = NULL;
  for (guint i = 0; i < symbols->len; i++) {
    const Rule *rule = g_hash_table_lookup(it->rules, symbols->pdata[i]);
    if (rule && rule->value && !rule->has_chain && (!next || rule->rank > next->rank))
      next = rule;
  }
  return next;
}

static bool write_step(Tracer *it, HaEquality sides, const Rule *used, bool continues) {
  guint size = ha_expr_size(sides.right, LONGEST_LINE);
  if (it->lines_left == 0 || size >= LONGEST_LINE) {
    it->writing->sheet->cut_short |= it->lines_left == 0;
    it->skipped = true;
    return false;
  }
  it->lines_left -= MIN(1 + size / USUAL_LINE, it->lines_left);
  HaWorkLine line = {.kind = HA_WORK_EQUATION,
                     .sides = sides,
                     .continues = continues,
                     .origin = used->law->origin,
                     .reason = used->law->label};
  if (used->differentiated)
    /* Translators: the law of an element, such as “I mass”. */
    line.reason =
        ha_arena_printf(it->writing->sheet->arena, _("%s, differentiated"), used->law->label);
  if (continues)
    line.law = (HaEquality){used->symbol, used->value};
  ha_write_line(it->writing, line);
  return true;
}

static void write_chain(Tracer *it, const Rule *head) {
  HaPool *pool = it->writing->pool;
  HaEquality sides = head->value ? (HaEquality){head->symbol, head->value} : head->law->sides;
  if (!write_step(it, sides, head, false) || !head->value)
    return;
  for (const Rule *next; (next = next_to_put_in(it, sides.right));) {
    sides.right = ha_expr_replace(pool, sides.right, next->symbol, next->value);
    if (!write_step(it, sides, next, true))
      return;
  }
  const HaExpr *tidied = ha_expr_tidy(pool, sides.right);
  if (tidied != sides.right && sides.right != head->value)
    ha_write_line(it->writing, (HaWorkLine){.kind = HA_WORK_EQUATION,
                                            .sides = {sides.left, tidied},
                                            .continues = true,
                                            .reason = _("terms collected")});
}

static void write_chains(Tracer *it) {
  const char *lead_in = _("where");
  for (guint i = 0; i < it->visited->len && !it->skipped; i++) {
    const Rule *rule = it->visited->pdata[i];
    if (!rule->has_chain)
      continue;
    if (i > 0 && lead_in)
      ha_write_remark(it->writing, "%s", g_steal_pointer(&lead_in));
    write_chain(it, rule);
  }
}

static const char *announce_result(const Tracer *it, guint n_loops) {
  if (it->skipped)
    return _("The further substitutions are left out. They lead to");
  if (n_loops)
    return g_dngettext(GETTEXT_PACKAGE, "A variable stands on both sides. Solving for it gives",
                       "Some variables stand on both sides. Solving for them together gives",
                       n_loops);
  return _("With all that put in,");
}

/* The system knows a derivative only where it needs it: that of a state, or of a store. */
static bool system_knows(const Tracer *it, const HaExpr *symbol) {
  HaSense sense = ha_vocabulary_sense(it->writing->words, symbol);
  return sense.variable.symbol &&
         (!sense.dots || is_known(it, ha_vocabulary_undot(it->writing->words, symbol)));
}

static void want(const Tracer *it, GArray *wanted, const Rule *rule) {
  HaSense sense = ha_vocabulary_sense(it->writing->words, rule->symbol);
  if (system_knows(it, rule->symbol))
    g_array_append_val(wanted, ((HaWanted){sense.variable.symbol, NULL, sense.dots}));
}

static void end_numerically(const Tracer *it) {
  ha_write_remark(it->writing,
                  _("What is still unknown here is found numerically, during the run."));
}

/* `is_whole` says that the chains hold all the equations that there are to solve. */
static void write_solution(Tracer *it, const GArray *wanted, const char *announcement,
                           bool is_whole) {
  HaWriting *writing = it->writing;
  HaFormulaWish wish = {
      .n_wanted = wanted->len, .wanted = (const HaWanted *)wanted->data, .most = writing->most};
  g_autoptr(GArray) formulas =
      ha_import_formulas(writing, ha_system_formulas_for(writing->system, &wish));
  guint before = writing->sheet->lines->len;
  for (guint i = 0; i < formulas->len; i++) {
    HaFormula *formula = &g_array_index(formulas, HaFormula, i);
    if (is_whole && formula->kind == HA_FORMULA_IMPLICIT) {
      end_numerically(it);
      return;
    }
    const Rule *rule = g_hash_table_lookup(it->rules, formula->left);
    bool is_shown = !it->skipped && rule && rule->has_chain && rule->value;
    /* These are to come first, in their order, and a signal is not to be defined twice. */
    if (i < wanted->len)
      formula->kind = HA_FORMULA_STATE;
    else if (is_shown && formula->kind == HA_FORMULA_DEFINITION && is_signal(it, formula->left))
      formula->right = formula->left;
  }
  writing->sheet->cut_short |= formulas->len >= wanted->len + writing->most;
  if (before > 0)
    ha_write_remark(writing, "%s", announcement);
  ha_write_formulas(writing, formulas, 0, false);
  if (before > 0 && writing->sheet->lines->len == before + 1)
    g_array_set_size(writing->sheet->lines, before);
}

/* Needed only where the chains do not come to an end by themselves. */
static void write_result(Tracer *it) {
  g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(HaWanted));
  guint n_loops = 0;
  bool is_needed = it->skipped;
  bool is_whole = !it->skipped;
  for (guint i = it->visited->len; i--;) {
    const Rule *rule = it->visited->pdata[i];
    n_loops += rule->loops;
    is_whole &= rule->law != NULL;
    is_needed |= rule->loops || !rule->value;
    if (i == 0 || (!it->skipped && (rule->loops || !rule->law)))
      want(it, wanted, rule);
  }
  if (is_needed && ha_system_keeps_states(it->writing->system))
    write_solution(it, wanted, announce_result(it, n_loops), is_whole);
  else if (is_needed)
    end_numerically(it);
}

static const HaExpr *find_target(Tracer *it, const char *name, GError **error) {
  HaVariable variable;
  if (!ha_look_up_variable(it->writing, name, &variable, error))
    return NULL;
  if (variable.times) {
    g_set_error(error, HA_WORKSHEET_ERROR, 0,
                _("“%s” is an effort times a flow. Ask for the steps to each of those."), name);
    return NULL;
  }
  const HaExpr *symbol = ha_vocabulary_import(it->writing->words, variable.symbol);
  return is_known(it, symbol) ? ha_vocabulary_rate(it->writing->words, symbol) : symbol;
}

bool ha_write_steps(HaWriting *writing, GError **error) {
  guint n_states = 0;
  g_auto(GStrv) targets =
      writing->wish->target ? NULL : ha_worksheet_targets(writing->sheet->study, &n_states);
  const char *name = targets ? targets[0] : writing->wish->target;
  if (!name) {
    writing->sheet->refused = true;
    ha_write_remark(writing, _("Nothing here has a state: add a C or an I, or plot a variable to "
                               "see the steps that lead to it."));
    return true;
  }
  g_autoptr(GHashTable) states = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) rules = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) visited = g_ptr_array_new_with_free_func(g_free);
  Tracer tracer = {writing, states, rules, visited, .lines_left = writing->most};
  const GPtrArray *symbols = ha_system_state_symbols(writing->system);
  for (guint i = 0; i < symbols->len; i++)
    g_hash_table_add(states, (gpointer)ha_vocabulary_import(writing->words, symbols->pdata[i]));
  const HaExpr *target = find_target(&tracer, name, error);
  if (!target)
    return false;
  /* Where the derivative of a state is itself a state, there is nothing to put in but its rate. */
  while (is_known(&tracer, target))
    target = ha_vocabulary_rate(writing->words, target);
  Rule *rule = visit(&tracer, target);
  rule->has_chain = rule->law != NULL;
  bool too_far = tracer.skipped;
  tracer.skipped = false;
  write_chains(&tracer);
  tracer.skipped |= too_far;
  write_result(&tracer);
  return true;
}
