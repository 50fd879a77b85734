#include "derive/listing-private.h"

#include "derive/drive.h"
#include "derive/start.h"

#include <math.h>

/* Each trial of one parameter costs a pass over the model. */
enum { MOST_PARAMETERS_TRIED = 500 };

static void set_item(HaListing *listing, const HaExpr *symbol, HaItem item) {
  g_hash_table_insert(listing->items, (gpointer)symbol->symbol,
                      ha_arena_copy(listing->arena, &item, sizeof item));
}

HaItem ha_listing_item(const HaListing *listing, const HaSymbol *symbol) {
  const HaItem *item = g_hash_table_lookup(listing->items, symbol);
  return item ? *item : (HaItem){.kind = HA_ITEM_VARIABLE};
}

const HaExpr *ha_listing_variable(HaListing *listing, const char *name) {
  return ha_symbol_new(listing->pool, (HaSymbol){.name = name});
}

const HaExpr *ha_lister_item(HaLister *self, const char *name, HaItem item) {
  const HaExpr *symbol = ha_symbol_new(
      self->listing->pool, (HaSymbol){.name = name, .constant = item.kind == HA_ITEM_TABLE});
  set_item(self->listing, symbol, item);
  return symbol;
}

void ha_lister_begin(HaLister *self, HaListingPart part, const HaPlan *plan) {
  self->part = part;
  self->plan = plan;
  g_hash_table_remove_all(self->lowered);
}

static HaListed describe(const HaListing *listing, const char *name, const HaExpr *symbol,
                         const HaExpr *value) {
  HaVariable variable = {0};
  bool known = ha_graph_find_variable(listing->study->graph, name, &variable);
  return (HaListed){name, symbol, value, known ? variable.unit : NULL,
                    g_hash_table_lookup(listing->descriptions, name)};
}

HaListed ha_listing_describe(const HaListing *listing, const HaExpr *symbol) {
  return describe(listing, symbol->symbol->name, symbol, NULL);
}

static void keep_description(HaListing *listing, const HaDocument *document, const char *name,
                             const HaOrigin *origin) {
  const HaStatement *statement = origin->id ? ha_document_get(document, origin->id) : NULL;
  if (statement && statement->description && statement->kind != HA_STATEMENT_INSTANCE &&
      statement->kind != HA_STATEMENT_COMPONENT)
    g_hash_table_insert(listing->descriptions, (gpointer)name,
                        ha_arena_strdup(listing->arena, statement->description));
}

static void keep_descriptions(HaListing *listing, const HaDocument *document) {
  const HaGraph *graph = listing->study->graph;
  const HaDae *dae = listing->study->system->dae;
  for (guint i = 0; i < graph->n_parameters; i++)
    keep_description(listing, document, graph->parameters[i].symbol->symbol->name,
                     &graph->parameters[i].origin);
  for (guint i = 0; i < dae->unknowns->len; i++) {
    const HaUnknown *unknown = ha_dae_unknown(dae, i);
    if (unknown->kind != HA_UNKNOWN_BOND && unknown->kind != HA_UNKNOWN_AUXILIARY)
      keep_description(listing, document, unknown->symbol->symbol->name, unknown->origin);
  }
}

/* Whether the equations would be others if the parameter were, as when a resistance is zero. */
static bool shapes_equations(const HaSystem *system, const HaParameter *parameter) {
  const HaGraph *graph = system->dae->graph;
  double value = parameter->definition->number;
  if (value != 0 && graph->n_parameters > MOST_PARAMETERS_TRIED)
    return false;
  g_autofree double *values = g_memdup2(graph->values, graph->n_symbols * sizeof(double));
  values[parameter->symbol->symbol->index] = value != 0 && isfinite(value) ? value * G_E / 2 : G_E;
  ha_graph_update_values(graph, values);
  return !ha_prints_answers_hold(system->dae->prints, values);
}

static void list_parameters(HaLister *self) {
  HaListing *listing = self->listing;
  const HaGraph *graph = listing->study->graph;
  for (guint i = 0; i < graph->n_parameters; i++) {
    const HaParameter *it = &graph->parameters[i];
    HaListed listed = ha_listing_describe(listing, it->symbol);
    listed.value = ha_lower(self, it->definition);
    bool is_free = it->definition->op == HA_OP_NUMBER;
    if (is_free && shapes_equations(self->system, it)) {
      g_ptr_array_add(listing->frozen, (gpointer)listed.name);
      is_free = false;
    }
    if (is_free)
      set_item(listing, it->symbol,
               (HaItem){.kind = HA_ITEM_PARAMETER, .index = listing->parameters->len});
    g_array_append_val(is_free ? listing->parameters : listing->constants, listed);
  }
}

static void list_inputs(HaLister *self) {
  HaListing *listing = self->listing;
  const HaGraph *graph = listing->study->graph;
  for (guint i = 0; i < graph->n_signals; i++) {
    HaInputSlots slots;
    if (!ha_system_input(self->system, i, &slots))
      continue;
    const HaExpr *value = ha_pool_symbol(listing->pool, slots.value);
    const HaExpr *share = ha_pool_symbol(listing->pool, slots.share);
    HaListed listed = ha_listing_describe(listing, value);
    guint index = listing->inputs->len;
    if (graph->signals[i].definition->op == HA_OP_NUMBER) {
      listed.value = graph->signals[i].definition;
      g_hash_table_add(self->shares, (gpointer)share);
    }
    set_item(
        listing, value,
        (HaItem){.kind = listed.value ? HA_ITEM_INPUT : HA_ITEM_INPUT_OR_ZERO, .index = index});
    set_item(listing, share, (HaItem){.kind = HA_ITEM_INPUT_IS_UNSET, .index = index});
    g_array_append_val(listing->inputs, listed);
  }
}

static const HaStateChoice *choice_at(const HaLister *self, guint index) {
  return &g_array_index(self->system->states.choices, HaStateChoice, index);
}

static void add_state(HaLister *self, guint index) {
  const HaStates *states = &self->system->states;
  HaListed listed = ha_listing_describe(self->listing, states->symbols->pdata[index]);
  listed.value = states->rates->pdata[index];
  g_array_append_val(self->listing->states, listed);
}

static void list_states(HaLister *self) {
  HaListing *listing = self->listing;
  const HaStates *states = &self->system->states;
  for (guint i = 0; i < states->symbols->len; i++)
    if (ha_dae_unknown_of(self->system->dae, states->symbols->pdata[i]))
      add_state(self, i);
  for (guint i = 0; i < states->choices->len; i++)
    listing->n_candidates += choice_at(self, i)->n_candidates;
  for (guint i = 0, first = 0; i < states->choices->len; i++) {
    const HaStateChoice *choice = choice_at(self, i);
    guint n = choice->n_candidates;
    for (guint k = 0; k < n - choice->n_constraints; k++, listing->n_chosen++) {
      add_state(self, choice->first_state + k);
      for (guint j = 0; j < n; j++)
        set_item(listing, choice->weights[k * n + j],
                 (HaItem){.kind = HA_ITEM_WEIGHT,
                          .index = listing->n_chosen * listing->n_candidates + first + j});
    }
    first += n;
  }
}

void ha_lister_choices(HaLister *self, const HaExpr ***candidates, const HaExpr ***slopes) {
  HaListing *listing = self->listing;
  guint width = listing->n_candidates;
  *candidates = ha_arena_array(listing->arena, const HaExpr *, width);
  *slopes = ha_arena_array(listing->arena, const HaExpr *, (gsize)width *width);
  for (guint i = 0; i < width * width; i++)
    (*slopes)[i] = ha_number(listing->pool, 0);
  for (guint i = 0, row = 0, column = 0; i < self->system->states.choices->len; i++) {
    const HaStateChoice *choice = choice_at(self, i);
    for (guint j = 0; j < choice->n_candidates; j++, column++) {
      (*candidates)[column] = ha_lower(self, choice->candidates[j]);
      for (guint k = 0; k < choice->n_constraints; k++)
        (*slopes)[(row + k) * width + column] =
            ha_lower(self, choice->slopes[k * choice->n_candidates + j]);
    }
    row += choice->n_constraints;
  }
}

static void add_output(HaLister *self, const char *name, GHashTable *seen) {
  HaListing *listing = self->listing;
  HaVariable variable;
  if (g_hash_table_contains(seen, name) ||
      !ha_graph_find_variable(listing->study->graph, name, &variable))
    return;
  const HaExpr *value =
      variable.times ? ha_mul(listing->pool, variable.symbol, variable.times) : variable.symbol;
  HaListed listed = describe(listing, ha_arena_strdup(listing->arena, name), NULL,
                             ha_lower(self, ha_dae_resolve(self->system->dae, value)));
  g_hash_table_add(seen, (gpointer)listed.name);
  g_array_append_val(listing->outputs, listed);
}

static void list_outputs(HaLister *self) {
  HaListing *listing = self->listing;
  const HaGraph *graph = listing->study->graph;
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < graph->n_plots; i++) {
    for (guint k = 0; k < graph->plots[i].n_names; k++)
      add_output(self, graph->plots[i].names[k], seen);
    if (graph->plots[i].against)
      add_output(self, graph->plots[i].against, seen);
  }
  for (guint i = 0; i < graph->n_signals; i++)
    if (graph->signals[i].kind == HA_STATEMENT_OUTPUT)
      add_output(self, graph->signals[i].origin.path, seen);
  listing->n_shown = listing->outputs->len;
  for (const char *const *name = ha_system_state_names(self->system); *name; name++)
    add_output(self, *name, seen);
  g_auto(GStrv) all = listing->outputs->len ? NULL : ha_graph_list_variables(graph);
  for (char **name = all; name && *name; name++)
    if (ha_graph_find_parameter(graph, *name) == HA_NONE)
      add_output(self, *name, seen);
}

static void list_conditions(HaLister *self) {
  HaListing *listing = self->listing;
  const HaGraph *graph = listing->study->graph;
  for (guint i = 0; i < graph->n_whens; i++) {
    const HaResolvedRule *rule = &self->system->rules[i];
    HaListedRule listed = {.origin = &graph->whens[i].origin,
                           .condition = ha_lower_condition(self, rule->condition),
                           .first_reset = listing->resets->len,
                           .n_resets = rule->values->len};
    g_array_append_val(listing->rules, listed);
    for (guint k = 0; k < rule->values->len; k++) {
      const HaExpr *symbol = g_array_index(rule->givens, HaGiven, k).value;
      HaItem item = {.kind = HA_ITEM_RESET, .index = listing->resets->len};
      g_hash_table_insert(self->symbol_of, (gpointer)symbol,
                          (gpointer)ha_lister_item(self, symbol->symbol->name, item));
      g_ptr_array_add(listing->reset_targets,
                      (gpointer)g_array_index(rule->givens, HaGiven, k).symbol);
      g_ptr_array_add(listing->resets, (gpointer)ha_lower(self, rule->values->pdata[k]));
    }
  }
}

static void fill(HaListing *listing) {
  g_autoptr(GHashTable) lowered = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) switch_of = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) symbol_of = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) kept_of = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) shares = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) guessed = g_ptr_array_new();
  HaLister lister = {.listing = listing,
                     .system = listing->study->system,
                     .lowered = lowered,
                     .switch_of = switch_of,
                     .symbol_of = symbol_of,
                     .kept_of = kept_of,
                     .shares = shares,
                     .guessed = guessed};
  set_item(listing, listing->study->graph->time, (HaItem){.kind = HA_ITEM_TIME});
  ha_lister_begin(&lister, HA_LISTING_RUN, lister.system->plan);
  list_parameters(&lister);
  list_inputs(&lister);
  list_states(&lister);
  listing->steps = ha_lister_steps(&lister, NULL);
  ha_lister_choices(&lister, &listing->candidates, &listing->slopes);
  list_outputs(&lister);
  list_conditions(&lister);
  if (listing->n_chosen)
    ha_lister_laws(&lister);
  ha_lister_restarts(&lister);
  ha_listing_mark_sliders(listing);
}

static GArray *new_list(void) {
  return g_array_new(FALSE, FALSE, sizeof(HaListed));
}

HaListing *ha_listing_new(const HaDocument *document, bool driven) {
  g_autoptr(HaStudy) study = (driven ? ha_study_new_driven : ha_study_new)(document);
  if (!study->system)
    return NULL;
  ha_system_give_steady_start(study->system);
  HaListing *listing = g_new(HaListing, 1);
  *listing = (HaListing){.study = ha_study_ref(study),
                         .pool = study->graph->pool,
                         .arena = ha_arena_new(),
                         .parameters = new_list(),
                         .constants = new_list(),
                         .inputs = new_list(),
                         .states = new_list(),
                         .outputs = new_list(),
                         .switches = g_array_new(FALSE, FALSE, sizeof(HaListedSwitch)),
                         .rules = g_array_new(FALSE, FALSE, sizeof(HaListedRule)),
                         .tables = g_ptr_array_new(),
                         .kept = g_ptr_array_new(),
                         .resets = g_ptr_array_new(),
                         .reset_targets = g_ptr_array_new(),
                         .laws = g_ptr_array_new(),
                         .law_variables = g_ptr_array_new(),
                         .law_rates = g_ptr_array_new(),
                         .frozen = g_ptr_array_new(),
                         .items = g_hash_table_new(NULL, NULL),
                         .descriptions = g_hash_table_new(g_str_hash, g_str_equal)};
  keep_descriptions(listing, document);
  fill(listing);
  return listing;
}

static void clear_restart(HaListedRestart *restart) {
  g_clear_pointer(&restart->steps, g_array_unref);
  g_clear_pointer(&restart->results, g_array_unref);
}

void ha_listing_free(HaListing *listing) {
  clear_restart(&listing->start);
  clear_restart(&listing->jump);
  for (guint i = 0; i < listing->rules->len; i++)
    clear_restart(&g_array_index(listing->rules, HaListedRule, i).restart);
  GArray *lists[] = {listing->parameters, listing->constants, listing->inputs,   listing->states,
                     listing->outputs,    listing->steps,     listing->switches, listing->rules};
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
    g_array_unref(lists[i]);
  GPtrArray *others[] = {listing->tables, listing->kept,          listing->resets,
                         listing->laws,   listing->law_variables, listing->law_rates,
                         listing->frozen, listing->reset_targets};
  for (guint i = 0; i < G_N_ELEMENTS(others); i++)
    g_ptr_array_unref(others[i]);
  g_hash_table_unref(listing->items);
  g_hash_table_unref(listing->descriptions);
  ha_arena_free(listing->arena);
  ha_study_unref(listing->study);
  g_free(listing);
}

HaVariable ha_listing_probe(HaListing *listing, const HaExpr *source) {
  const HaExpr *symbol = ha_listing_variable(listing, "probe");
  ha_dae_info(listing->study->system->dae, symbol)->meaning = source;
  return (HaVariable){.symbol = symbol};
}
