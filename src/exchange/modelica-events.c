/* Start values, rules and jumps. Modelica has no equations that hold for an instant, so each
 * restart must be written out as one expression for each state. */
#include "exchange/modelica-writer.h"

#include "base/i18n.h"
#include "expr/notation.h"
#include "expr/walk.h"

/* In nodes. */
enum { LONGEST_START = 200, LONGEST_RESET = 20000 };

typedef struct {
  HaModelicaWriter *writer;
  GHashTable *values;  /* by symbol: what takes its place */
  GHashTable *done;    /* by node */
  GPtrArray *memories; /* in pairs: what jumps, and the variable that holds its last value */
  bool to_the_states;  /* the run's variables, too, are replaced by their definitions */
  bool failed;         /* it met a loop */
  guint depth;
} Inliner;

static void clear_inliner(Inliner *it) {
  g_hash_table_unref(it->values);
  g_hash_table_unref(it->done);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inliner, clear_inliner)

static Inliner new_inliner(HaModelicaWriter *self, GHashTable *states) {
  Inliner it = {
      .writer = self, .values = g_hash_table_new(NULL, NULL), .done = g_hash_table_new(NULL, NULL)};
  for (guint i = 0; states && i < self->listing->states->len; i++) {
    gpointer state = (gpointer)ha_listed_at(self->listing->states, i)->symbol;
    g_hash_table_insert(it.values, state, g_hash_table_lookup(states, state));
  }
  return it;
}

static const HaExpr *expand(Inliner *it, const HaExpr *expr);

static bool is_continuous(const HaListing *listing, const HaExpr *node) {
  const HaExpr *table =
      listing->tables->pdata[ha_listing_item(listing, node->args[1]->symbol).index];
  for (guint i = 3; i < table->n_args; i += 2)
    if (table->args[i] == table->args[i - 2])
      return false;
  return node->op == HA_OP_TABLE;
}

static const HaExpr *recall(Inliner *it, const HaExpr *node) {
  const HaExpr *memory = ha_listing_variable(it->writer->listing, "last_level");
  g_ptr_array_add(it->memories, (gpointer)node);
  g_ptr_array_add(it->memories, (gpointer)memory);
  return ha_modelica_past(it->writer, memory);
}

static const HaExpr *expand_symbol(Inliner *it, const HaExpr *symbol) {
  const HaExpr *value = g_hash_table_lookup(it->values, symbol);
  HaItem item = ha_listing_item(it->writer->listing, symbol->symbol);
  if (value || symbol->constant)
    return value ? value : symbol;
  if (item.kind == HA_ITEM_READING)
    return it->memories ? recall(it, symbol) : it->to_the_states ? expand(it, item.plain) : symbol;
  if (item.kind != HA_ITEM_VARIABLE || !it->to_the_states)
    return symbol;
  value = g_hash_table_lookup(it->writer->definitions, symbol);
  it->failed |= !value;
  return value ? expand(it, value) : symbol;
}

static const HaExpr *expand_anew(Inliner *it, const HaExpr *node) {
  HaListing *listing = it->writer->listing;
  bool is_table = node->op == HA_OP_TABLE || node->op == HA_OP_TABLE_SLOPE;
  if (node->op == HA_OP_SYMBOL)
    return expand_symbol(it, node);
  if (it->memories && is_table && !is_continuous(listing, node))
    return expand(it, ha_listing_unfold_table(listing, node));
  if (it->memories && !node->constant && node->op == HA_OP_LESS)
    return recall(it, node);
  g_autofree const HaExpr **args = g_new(const HaExpr *, node->n_args + 1);
  for (guint i = 0; i < node->n_args; i++) /* A table's cell is not written. */
    args[i] = is_table && i ? node->args[i] : expand(it, node->args[i]);
  return node->n_args ? ha_apply(listing->pool, node->op, args, node->n_args) : node;
}

static const HaExpr *expand(Inliner *it, const HaExpr *expr) {
  enum { DEEPEST = 1000 };
  const HaExpr *result = g_hash_table_lookup(it->done, expr);
  it->failed |= it->depth >= DEEPEST;
  if (!result && !it->failed) {
    it->depth++;
    result = expand_anew(it, expr);
    it->depth--;
    g_hash_table_insert(it->done, (gpointer)expr, (gpointer)result);
  }
  return result ? result : expr;
}

/* The restart's results for the states, as an array of HaAssignment; NULL if they cannot be
 * written out. `outside` expands the values that it reads. */
static GArray *write_out(const HaListedRestart *restart, Inliner *outside, guint longest) {
  HaListing *listing = outside->writer->listing;
  g_auto(Inliner) it = new_inliner(outside->writer, NULL);
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  for (guint i = 0; i < restart->steps->len; i++) {
    const HaListedStep *step = &g_array_index(restart->steps, HaListedStep, i);
    if (!step->n_unknowns)
      g_hash_table_insert(it.values, (gpointer)step->assignments[0].symbol,
                          (gpointer)expand(&it, step->assignments[0].value));
  }
  g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(HaAssignment));
  for (guint i = 0; i < restart->results->len; i++) {
    HaAssignment result = g_array_index(restart->results, HaAssignment, i);
    if (ha_listing_item(listing, result.symbol->symbol).kind == HA_ITEM_KEPT)
      continue;
    result.value = expand(&it, result.value);
    if (it.failed || ha_expr_size(result.value, longest) >= longest)
      return NULL;
    g_ptr_array_set_size(symbols, 0);
    ha_expr_symbols(result.value, false, symbols);
    g_auto(Inliner) filler = new_inliner(outside->writer, NULL);
    for (guint k = 0; k < symbols->len; k++) {
      HaItem item = ha_listing_item(listing, ((const HaExpr *)symbols->pdata[k])->symbol);
      const GPtrArray *sources = item.kind == HA_ITEM_KEPT ? listing->kept : listing->resets;
      if (item.kind == HA_ITEM_VARIABLE) /* what is left is found in a loop */
        return NULL;
      if (item.kind == HA_ITEM_KEPT || item.kind == HA_ITEM_RESET || item.kind == HA_ITEM_TIME)
        g_hash_table_insert(filler.values, symbols->pdata[k],
                            (gpointer)expand(outside, item.kind == HA_ITEM_TIME
                                                          ? symbols->pdata[k]
                                                          : sources->pdata[item.index]));
    }
    result.value = expand(&filler, result.value);
    if (outside->failed || ha_expr_size(result.value, longest) >= longest)
      return NULL;
    g_array_append_val(results, result);
  }
  return g_steal_pointer(&results);
}

static Inliner new_start_inliner(HaModelicaWriter *self, GHashTable *starts) {
  Inliner it = new_inliner(self, starts);
  it.to_the_states = true;
  g_hash_table_insert(it.values, (gpointer)self->listing->study->graph->time,
                      (gpointer)ha_number(self->pool, self->rehearsal->start));
  return it;
}

void ha_modelica_find_starts(HaModelicaWriter *self) {
  const HaListing *listing = self->listing;
  g_auto(Inliner) outside = new_start_inliner(self, NULL);
  g_autoptr(GArray) starts =
      listing->n_chosen ? NULL : write_out(&listing->start, &outside, LONGEST_START);
  for (guint i = 0; i < listing->states->len; i++)
    g_hash_table_insert(self->starts, (gpointer)ha_listed_at(listing->states, i)->symbol,
                        (gpointer)(starts
                                       ? g_array_index(starts, HaAssignment, i).value
                                       : ha_number(self->pool, self->rehearsal->start_states[i])));
  if (!starts)
    ha_diagnostics_add(self->notes, HA_SEVERITY_NOTE, (HaPosition){0},
                       _("The start values are written as numbers, and will not follow the "
                         "parameters. To change those that they depend on, export again."));
}

static void write_when(HaModelicaWriter *self, const GPtrArray *conditions) {
  g_autoptr(GString) line = g_string_new(conditions->len > 1 ? "when {" : "when ");
  for (guint i = 0; i < conditions->len; i++)
    ha_modelica_write_condition(self, g_string_append(line, i ? ", " : ""), conditions->pdata[i]);
  g_string_append(line, conditions->len > 1 ? "} then" : " then");
  ha_print_wrapped(self->equations, 2, line->str, "");
}

static void write_reinits(HaModelicaWriter *self, const GArray *results) {
  for (guint i = 0; i < results->len; i++) {
    const HaAssignment *result = &g_array_index(results, HaAssignment, i);
    if (result->value == g_hash_table_lookup(self->pasts, result->symbol))
      continue;
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "reinit(%s, ", ha_modelica_name(self, result->symbol));
    ha_modelica_write_value(self, line, ha_modelica_native(self, result->value));
    ha_print_wrapped(self->equations, 4, g_string_append(line, ");")->str, "");
  }
  g_string_append(self->equations, "  end when;\n");
}

/* Where the choice of states changes, only what stands still between events can be reset. */
static GArray *reset_counters(HaModelicaWriter *self, const HaListedRule *rule, Inliner *past) {
  const HaListing *listing = self->listing;
  g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(HaAssignment));
  for (guint k = rule->first_reset; k < rule->first_reset + rule->n_resets; k++)
    for (guint i = 0; i < listing->states->len - listing->n_chosen; i++) {
      const HaListed *state = ha_listed_at(listing->states, i);
      const HaExpr *rate = g_hash_table_lookup(self->definitions, state->value);
      HaAssignment result = {state->symbol, expand(past, listing->resets->pdata[k])};
      if (state->symbol == listing->reset_targets->pdata[k] && rate && ha_expr_is(rate, 0))
        g_array_append_val(results, result);
    }
  return results->len == rule->n_resets ? g_steal_pointer(&results) : NULL;
}

static bool holds_equality(const HaListing *listing, const HaExpr *condition) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(condition, false, symbols);
  for (guint i = 0; i < symbols->len; i++) {
    HaOp test = ha_listing_item(listing, ((const HaExpr *)symbols->pdata[i])->symbol).test;
    if (test == HA_OP_EQUAL || test == HA_OP_NOT_EQUAL)
      return true;
  }
  return false;
}

static void add_conditions(HaModelicaWriter *self, const HaListedRule *rule,
                           GPtrArray *conditions) {
  HaPool *pool = self->pool;
  const HaExpr *condition = ha_modelica_native(self, rule->condition);
  bool is_equality = rule->condition->op == HA_OP_SYMBOL && condition->op == HA_OP_AND &&
                     holds_equality(self->listing, rule->condition);
  if (holds_equality(self->listing, rule->condition))
    ha_diagnostics_add(
        self->notes, HA_SEVERITY_WARNING, rule->origin->position,
        _("Modelica cannot test whether numbers are equal, so “%s” may fire at other "
          "times there. Write it with < or >."),
        rule->origin->path);
  if (ha_modelica_is_blended(self, condition))
    condition = ha_binary(pool, HA_OP_GREATER, condition, ha_number(pool, 0.999));
  /* A value that crosses is equal on the way. */
  for (guint i = 0; i < 1U + is_equality; i++)
    g_ptr_array_add(conditions, (gpointer)(is_equality ? condition->args[i] : condition));
}

static void write_rule(HaModelicaWriter *self, const HaListedRule *rule) {
  g_auto(Inliner) past = new_inliner(self, self->listing->n_chosen ? NULL : self->pasts);
  for (guint i = 0; self->listing->n_chosen && i < rule->n_resets; i++) {
    const HaExpr *target = self->listing->reset_targets->pdata[rule->first_reset + i];
    g_hash_table_insert(past.values, (gpointer)target, (gpointer)ha_modelica_past(self, target));
  }
  g_autoptr(GArray) results = self->listing->n_chosen
                                  ? reset_counters(self, rule, &past)
                                  : write_out(&rule->restart, &past, LONGEST_RESET);
  if (!results) {
    ha_diagnostics_add(
        self->notes, HA_SEVERITY_ERROR, rule->origin->position,
        _("“%s” moves variables that are tied by equations with no closed form, which "
          "Modelica’s reinit() cannot do. Export an FMU or code instead."),
        rule->origin->path);
    return;
  }
  g_autoptr(GPtrArray) conditions = g_ptr_array_new();
  add_conditions(self, rule, conditions);
  write_when(self, conditions);
  write_reinits(self, results);
}

/* Each thing that jumps gets a level and a memory of it, from which the past is worked out. */
static void write_levels(HaModelicaWriter *self, const GPtrArray *memories, Inliner *at_start,
                         GPtrArray *conditions) {
  HaPool *pool = self->pool;
  for (guint i = 0; i < memories->len; i += 2) {
    const HaExpr *level = ha_listing_variable(self->listing, "level");
    const HaExpr *change = ha_sub(pool, level, ha_modelica_past(self, memories->pdata[i + 1]));
    ha_modelica_declare(self, "", level, NULL, NULL);
    ha_modelica_declare(self, "discrete ", memories->pdata[i + 1],
                        expand(at_start, memories->pdata[i]), "fixed = true");
    ha_modelica_equate(self, 2, level, memories->pdata[i]);
    memories->pdata[i] = (gpointer)level;
    g_ptr_array_add(conditions,
                    (gpointer)ha_binary(pool, HA_OP_GREATER, change, ha_number(pool, 0.5)));
    g_ptr_array_add(conditions,
                    (gpointer)ha_binary(pool, HA_OP_LESS, change, ha_number(pool, -0.5)));
  }
}

static bool write_jump(HaModelicaWriter *self) {
  g_autoptr(GPtrArray) memories = g_ptr_array_new();
  g_auto(Inliner) past = new_inliner(self, self->pasts);
  past.to_the_states = true;
  past.memories = memories;
  g_autoptr(GArray) results =
      self->listing->n_chosen ? NULL : write_out(&self->listing->jump, &past, LONGEST_RESET);
  if (!results || !memories->len)
    return results != NULL;
  g_autoptr(GPtrArray) conditions = g_ptr_array_new();
  g_auto(Inliner) at_start = new_start_inliner(self, self->starts);
  g_string_append(self->equations, "  // A jump conserves charge and momentum.\n");
  write_levels(self, memories, &at_start, conditions);
  write_when(self, conditions);
  for (guint i = 0; i < memories->len; i += 2)
    ha_modelica_equate(self, 4, memories->pdata[i + 1], memories->pdata[i]);
  write_reinits(self, results);
  return !at_start.failed;
}

static void refuse_jump(HaModelicaWriter *self) {
  guint i = 0;
  while (!ha_listing_switch(self->listing, i)->moves_states)
    i++;
  g_autofree char *jump = ha_expr_to_text(ha_listing_switch(self->listing, i)->node);
  ha_diagnostics_add(self->notes, HA_SEVERITY_ERROR, (HaPosition){0},
                     _("“%s” makes tied stores jump by amounts that have no closed form, which "
                       "Modelica’s reinit() cannot do. Put a resistance between them, or export an "
                       "FMU or code instead."),
                     jump);
}

void ha_modelica_write_events(HaModelicaWriter *self) {
  for (guint i = 0; i < self->listing->states->len; i++) {
    const HaExpr *state = ha_listed_at(self->listing->states, i)->symbol;
    if (!self->listing->n_chosen)
      g_hash_table_insert(self->pasts, (gpointer)state, (gpointer)ha_modelica_past(self, state));
  }
  if (self->listing->jump.steps && !write_jump(self))
    refuse_jump(self);
  for (guint i = 0; i < self->listing->rules->len; i++)
    write_rule(self, ha_listing_rule(self->listing, i));
}
