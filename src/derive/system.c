#include "derive/system-private.h"

#include "derive/drive.h"
#include "derive/index.h"
#include "derive/runaway.h"
#include "expr/walk.h"
#include "model/spelling.h"

static void require_derivatives(HaDae *dae, const HaExpr *expr) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(expr, false, symbols);
  for (guint i = 0; i < symbols->len; i++) {
    HaUnknown *unknown = ha_dae_unknown_of(dae, symbols->pdata[i]);
    if (unknown)
      unknown->least_order = MAX(unknown->least_order, ha_dae_info(dae, symbols->pdata[i])->order);
  }
}

static HaResolvedRule resolve_rule(HaDae *dae, const HaWhen *when) {
  HaResolvedRule rule = {ha_dae_resolve(dae, when->condition),
                         g_array_new(FALSE, FALSE, sizeof(HaGiven)), g_ptr_array_new(),
                         g_array_new(FALSE, FALSE, sizeof(HaCheck))};
  require_derivatives(dae, rule.condition);
  for (guint k = 0; k < when->n_resets; k++) {
    HaGiven given = ha_dae_given(dae, when->resets[k], &when->origin);
    require_derivatives(dae, given.value);
    g_ptr_array_add(rule.values, (gpointer)given.value);
    given.value = ha_symbol_new(dae->pool, *given.symbol->symbol);
    g_array_append_val(rule.givens, given);
  }
  return rule;
}

static void resolve_givens(HaSystem *system) {
  HaDae *dae = system->dae;
  const HaGraph *graph = dae->graph;
  for (guint i = 0; i < graph->n_whens; i++)
    system->rules[i] = resolve_rule(dae, &graph->whens[i]);
  for (guint i = 0; i < graph->n_elements; i++)
    for (guint k = 0; k < graph->elements[i].n_starts; k++) {
      HaGiven given = ha_dae_given(dae, graph->elements[i].starts[k], &graph->elements[i].origin);
      g_array_append_val(system->starts, given);
    }
  for (guint i = 0; i < graph->n_signals; i++) {
    const HaSignal *signal = &graph->signals[i];
    HaGiven given = {signal->symbol, signal->start, signal->symbol, &signal->origin};
    if (signal->start)
      g_array_append_val(system->starts, given);
  }
}

static HaPlan *sort_equations(HaSystem *system) {
  const HaStates *states = &system->states;
  g_autoptr(GPtrArray) equations = ha_dae_all_equations(system->dae);
  g_ptr_array_extend(equations, states->equations, NULL, NULL);
  g_autoptr(GPtrArray) symbols = ha_dae_all_symbols(system->dae);
  g_autofree bool *known = g_new0(bool, ha_pool_n_symbols(system->dae->pool));
  g_autoptr(GPtrArray) unknowns = g_ptr_array_sized_new(equations->len);
  for (guint i = 0; i < states->symbols->len; i++) {
    const HaExpr *state = states->symbols->pdata[i];
    known[state->symbol->index] = true;
    if (!ha_dae_unknown_of(system->dae, state))
      g_ptr_array_add(unknowns, states->rates->pdata[i]);
  }
  for (guint i = 0; i < symbols->len; i++)
    if (!known[((const HaExpr *)symbols->pdata[i])->symbol->index])
      g_ptr_array_add(unknowns, symbols->pdata[i]);
  return ha_plan_new(system->dae, equations, unknowns);
}

static int compare_declarations(gconstpointer first, gconstpointer second, gpointer dae) {
  const HaPosition *a = &ha_dae_unknown_of(dae, *(const HaExpr *const *)first)->origin->position;
  const HaPosition *b = &ha_dae_unknown_of(dae, *(const HaExpr *const *)second)->origin->position;
  return a->file != b->file ? g_strcmp0(a->file, b->file) : a->line - b->line;
}

static void mark_dependent(HaSystem *system, const HaExpr *symbol, bool dependent) {
  const HaUnknown *unknown = ha_dae_unknown_of(system->dae, symbol);
  if (unknown->symbol == symbol && unknown->bond != HA_NONE)
    system->dependent_bonds[unknown->bond] = dependent;
}

static void describe_states(HaSystem *system) {
  HaDae *dae = system->dae;
  const HaStates *states = &system->states;
  for (guint i = 0; i < dae->unknowns->len; i++)
    mark_dependent(system, ha_dae_unknown(dae, i)->symbol, true);
  for (guint i = 0; i < states->symbols->len; i++)
    if (ha_dae_unknown_of(dae, states->symbols->pdata[i])) {
      g_ptr_array_add(system->shown_states, states->symbols->pdata[i]);
      mark_dependent(system, states->symbols->pdata[i], false);
    }
  for (guint i = 0; i < states->choices->len; i++) {
    const HaStateChoice *choice = &g_array_index(states->choices, HaStateChoice, i);
    for (guint j = 0; j < choice->n_candidates; j++) {
      g_ptr_array_add(system->shown_states, (gpointer)choice->candidates[j]);
      mark_dependent(system, choice->candidates[j],
                     j >= choice->n_candidates - choice->n_constraints);
    }
  }
  g_ptr_array_sort_with_data(system->shown_states, compare_declarations, dae);
  for (guint i = 0; i < system->shown_states->len; i++) {
    const char *name = ((const HaExpr *)system->shown_states->pdata[i])->symbol->name;
    /* A derivative may be a state, but it has no name that could be plotted. */
    if (ha_graph_find_variable(dae->graph, name, &(HaVariable){0}))
      g_ptr_array_add(system->state_names, (gpointer)name);
  }
  g_ptr_array_add(system->state_names, NULL);
}

static int compare_origins(gconstpointer first, gconstpointer second) {
  return ha_natural_compare((*(const HaOrigin *const *)first)->path,
                            (*(const HaOrigin *const *)second)->path);
}

/* A loop is known by its resistors and signals, or if it has none by its junctions. The equations
 * that a dependent store couples are no algebraic loop. */
static void describe_loop(HaSystem *system, const HaPlanLoop *loop) {
  g_autoptr(GPtrArray) laws = g_ptr_array_new();
  g_autoptr(GPtrArray) wiring = g_ptr_array_new();
  bool has_resistor = false;
  bool has_constraint = false;
  for (guint i = 0; i < loop->size; i++) {
    const HaEquation *equation = loop->equations[i];
    has_resistor |= equation->kind == HA_LAW_RESISTOR;
    has_constraint |= equation->times > 0;
    g_ptr_array_add(equation->kind == HA_LAW_WIRING ? wiring : laws, (gpointer)equation->origin);
  }
  if (loop->size == 1 || (has_constraint && !has_resistor))
    return;
  GPtrArray *origins = laws->len ? laws : wiring;
  g_ptr_array_sort(origins, compare_origins);
  const HaOrigin **distinct = ha_arena_array(system->dae->arena, const HaOrigin *, origins->len);
  guint count = 0;
  for (guint i = 0; i < origins->len; i++)
    if (!count || distinct[count - 1] != origins->pdata[i])
      distinct[count++] = origins->pdata[i];
  g_array_append_val(system->loops, ((HaLoop){loop->method, count, distinct}));
}

static HaSystem *new_system(HaGraph *graph) {
  HaSystem *system = g_new0(HaSystem, 1);
  g_mutex_init(&system->lock);
  system->dae = ha_dae_new(graph);
  system->starts = g_array_new(FALSE, FALSE, sizeof(HaGiven));
  system->start_checks = g_array_new(FALSE, FALSE, sizeof(HaCheck));
  system->rules = ha_arena_array(system->dae->arena, HaResolvedRule, graph->n_whens);
  system->table = (HaSwitchTable){g_array_new(FALSE, FALSE, sizeof(HaSwitch)),
                                  g_array_new(FALSE, FALSE, sizeof(HaSwitchSource)),
                                  g_hash_table_new(NULL, NULL)};
  system->shown_states = g_ptr_array_new();
  system->state_names = g_ptr_array_new();
  system->dependent_bonds = ha_arena_array(system->dae->arena, bool, graph->n_bonds);
  system->loops = g_array_new(FALSE, FALSE, sizeof(HaLoop));
  return system;
}

static HaSystem *derive(HaGraph *graph, const HaCausality *causality, bool opens_inputs,
                        HaDiagnostics *diagnostics) {
  g_autoptr(HaSystem) system = new_system(graph);
  HaDae *dae = system->dae;
  dae->opens_inputs = opens_inputs;
  ha_dae_write_laws(dae);
  resolve_givens(system);
  g_autoptr(GPtrArray) laws = g_ptr_array_copy(dae->equations, NULL, NULL);
  system->matching = ha_index_reduce(dae);
  if (system->matching) {
    if (ha_report_runaway_derivatives(dae, diagnostics))
      return NULL;
    system->states = ha_states_choose(dae, system->matching, causality);
    system->plan = sort_equations(system);
  }
  if (system->states.constrained &&
      ha_report_jumping_constraints(dae, system->matching, diagnostics))
    return NULL;
  if (!system->plan || !ha_system_assemble(system)) {
    ha_report_ill_posed(dae, laws, causality, diagnostics);
    return NULL;
  }
  describe_states(system);
  for (guint i = 0; i < system->plan->loops->len; i++)
    describe_loop(system, &g_array_index(system->plan->loops, HaPlanLoop, i));
  return g_steal_pointer(&system);
}

HaSystem *ha_system_derive(HaGraph *graph, const HaCausality *causality,
                           HaDiagnostics *diagnostics) {
  return derive(graph, causality, false, diagnostics);
}

HaSystem *ha_system_derive_driven(HaGraph *graph, const HaCausality *causality,
                                  HaDiagnostics *diagnostics) {
  return derive(graph, causality, true, diagnostics);
}

void ha_system_free(HaSystem *system) {
  if (!system)
    return;
  for (guint i = 0; i < system->dae->graph->n_whens; i++) {
    g_array_unref(system->rules[i].givens);
    g_ptr_array_unref(system->rules[i].values);
    g_array_unref(system->rules[i].checks);
  }
  g_array_unref(system->loops);
  g_ptr_array_unref(system->state_names);
  g_ptr_array_unref(system->shown_states);
  g_hash_table_unref(system->table.by_key);
  g_array_unref(system->table.sources);
  g_array_unref(system->table.switches);
  g_array_unref(system->start_checks);
  g_array_unref(system->starts);
  ha_plan_free(system->plan);
  ha_states_clear(&system->states);
  ha_matching_free(system->matching);
  ha_dae_free(system->dae);
  g_mutex_clear(&system->lock);
  g_free(system);
}

guint ha_system_order(const HaSystem *system) {
  return system->states.symbols->len;
}

const char *const *ha_system_state_names(const HaSystem *system) {
  return (const char *const *)system->state_names->pdata;
}

const bool *ha_system_dependent_bonds(const HaSystem *system) {
  return system->dependent_bonds;
}

const HaLoop *ha_system_loops(const HaSystem *system, guint *count) {
  *count = system->loops->len;
  return (const HaLoop *)system->loops->data;
}

/* No lock: what the derivation relied on does not change after it. */
bool ha_system_accepts(HaSystem *system, const double *values) {
  return ha_prints_hold(system->dae->prints, values);
}
