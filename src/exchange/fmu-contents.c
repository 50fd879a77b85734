/* From a document to what an FMU holds: its programs, and its variables in order. */
#include "base/i18n.h"
#include "base/number.h"
#include "derive/dependence.h"
#include "derive/drive.h"
#include "derive/start.h"
#include "exchange/fmu-private.h"
#include "exchange/stirring.h"
#include "expr/unit.h"
#include "model/parameter-unit.h"
#include "run/report.h"
#include "run/run.h"
#include "tape/live.h"

#include <math.h>

/* The trial run that measures the states ends after this many steps times states. */
enum { TRIAL_WORK = 2000000, MOST_TRIAL_STEPS = 50000 };

typedef struct {
  HaFmuExport *export;
  const HaGraph *graph;
  GArray *variables, *facts;
  GHashTable *places;       /* by name, counted from 1 */
  GArray *outputs, *locals; /* of HaVariable: the results of those programs */
  GArray *inputs;
} Gatherer;

static HaFmuFacts *facts_at(const Gatherer *it, guint place) {
  return &g_array_index(it->facts, HaFmuFacts, place);
}

static guint place_of(const Gatherer *it, const char *name) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(it->places, name)) - 1;
}

static HaFmuFacts *add(Gatherer *it, HaFmuRole role, guint index, const char *name,
                       const char *unit) {
  name = ha_arena_strdup(it->export->arena, name);
  g_array_append_val(it->variables, ((HaFmuVariable){role, (int)index, name}));
  g_array_append_val(it->facts, ((HaFmuFacts){.unit = unit, .result = -1}));
  g_hash_table_insert(it->places, (gpointer)name, GUINT_TO_POINTER(it->facts->len));
  return facts_at(it, it->facts->len - 1);
}

/* For a variable that the model has no name for. */
static HaFmuFacts *add_unnamed(Gatherer *it, HaFmuRole role, guint index, const char *wish) {
  g_autoptr(GString) name = g_string_new(wish);
  while (place_of(it, name->str) != HA_NONE ||
         ha_graph_find_variable(it->graph, name->str, &(HaVariable){0}) ||
         ha_graph_find_parameter(it->graph, name->str) != HA_NONE)
    g_string_append_c(name, '\'');
  return add(it, role, index, name->str, NULL);
}

/* NULL unless it has a statement of its own in the document. */
static const HaStatement *declaration_of(const Gatherer *it, const HaOrigin *origin) {
  const HaStatement *statement = ha_document_get(it->export->request->document, origin->id);
  const char *dot = strrchr(origin->path, '.');
  return statement && !g_strcmp0(statement->name, dot ? dot + 1 : origin->path) ? statement : NULL;
}

static const char *described(const Gatherer *it, const HaOrigin *origin) {
  const HaStatement *statement = declaration_of(it, origin);
  return statement ? statement->description : NULL;
}

/* As it was written, if that is SI: the dimension alone cannot tell a torque from an energy. */
static const char *parameter_unit(const Gatherer *it, guint index) {
  const HaStatement *statement = declaration_of(it, &it->graph->parameters[index].origin);
  const HaArgument *value = statement ? ha_statement_argument(statement, NULL) : NULL;
  const char *written = value && value->value->kind == HA_SYNTAX_NUMBER ? value->value->text : NULL;
  HaUnit unit;
  return written && ha_unit_parse(written, &unit, NULL) && ha_unit_is_si(&unit)
             ? written
             : ha_graph_parameter_unit(it->graph, index);
}

static HaFmuFacts *add_named(Gatherer *it, HaFmuRole role, guint index, const char *name,
                             const HaVariable *variable) {
  HaFmuFacts *facts = add(it, role, index, name, variable->unit);
  HaMeaning meaning = it->graph->meanings[variable->symbol->symbol->index];
  facts->description = meaning.role == HA_ROLE_SIGNAL
                           ? described(it, &it->graph->signals[meaning.owner].origin)
                           : variable->quantity;
  return facts;
}

static void add_parameters(Gatherer *it, HaDiagnostics *notes) {
  const bool *constant = ha_fmu_find_constants(it->export);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < it->graph->n_parameters; i++) {
    const HaParameter *parameter = &it->graph->parameters[i];
    guint slot = parameter->symbol->symbol->index;
    bool open = parameter->definition->op == HA_OP_NUMBER && !constant[i];
    HaFmuFacts *facts = add(it, open ? HA_FMU_PARAMETER : HA_FMU_DERIVED, slot,
                            parameter->origin.path, parameter_unit(it, i));
    facts->description = described(it, &parameter->origin);
    facts->start = it->graph->values[slot];
    facts->constant = constant[i];
    if (constant[i])
      g_ptr_array_add(names, (gpointer)parameter->origin.path);
  }
  if (names->len == 0)
    return;
  g_autofree char *quoted = ha_quote_names((const char *const *)names->pdata, names->len);
  ha_diagnostics_add(notes, HA_SEVERITY_NOTE, (HaPosition){0},
                     g_dngettext(GETTEXT_PACKAGE,
                                 "The form of the equations depends on %s, so in the FMU it is a "
                                 "constant. To change it, export again with another value.",
                                 "The form of the equations depends on %s, so in the FMU they are "
                                 "constants. To change them, export again with other values.",
                                 names->len),
                     quoted);
}

static void add_inputs(Gatherer *it, HaDiagnostics *notes) {
  const HaTape *tape = &it->export->model.tape;
  for (guint i = 0; i < it->graph->n_signals; i++) {
    const HaSignal *signal = &it->graph->signals[i];
    HaFmuInput input;
    HaVariable variable;
    if (!ha_system_input(it->export->study->system, i, &input.slots) ||
        !ha_graph_find_variable(it->graph, signal->origin.path, &variable))
      continue;
    input.moves_states = ha_program_loads(&tape->jump.program, input.slots.value);
    add_named(it, HA_FMU_INPUT, it->inputs->len, signal->origin.path, &variable);
    g_array_append_val(it->inputs, input);
    g_array_append_val(it->outputs, variable);
    if (!signal->definition->constant)
      ha_diagnostics_add(notes, HA_SEVERITY_NOTE, signal->origin.position,
                         _("In the FMU, the input “%s” follows its formula only until the importer "
                           "first sets it. Make it a signal if it is not to be driven."),
                         signal->origin.path);
  }
}

static const char *rate_unit(const Gatherer *it, guint slot, const char *unit) {
  const HaGraph *graph = it->graph;
  if (slot < graph->n_symbols && graph->meanings[slot].role == HA_ROLE_STORED) {
    g_autofree char *name = g_strdup(ha_pool_symbol(graph->pool, slot)->symbol->name);
    char *letter = strrchr(name, '.') + 1;
    *letter = *letter == 'p' ? 'e' : 'f';
    HaVariable rate;
    if (ha_graph_find_variable(graph, name, &rate))
      return rate.unit;
  }
  HaUnit parsed;
  if (!unit || !ha_unit_parse(unit, &parsed, NULL))
    return NULL;
  g_autofree char *text =
      ha_dimension_to_text(ha_dimension_times(parsed.dimension, ha_dimension_of("s"), -1));
  return ha_arena_strdup(it->export->arena, g_str_equal(unit, "rad") ? "rad/s" : text);
}

static void add_states(Gatherer *it) {
  const HaTape *tape = &it->export->model.tape;
  guint first = it->facts->len;
  for (int i = 0; i < tape->n_states; i++) {
    const HaExpr *symbol = ha_pool_symbol(it->graph->pool, tape->state_slots[i]);
    HaVariable variable;
    g_autofree char *unnamed = g_strdup_printf("state(%d)", i + 1);
    if (ha_graph_find_variable(it->graph, symbol->symbol->name, &variable) &&
        variable.symbol == symbol && place_of(it, symbol->symbol->name) == HA_NONE)
      add_named(it, HA_FMU_STATE, i, symbol->symbol->name, &variable);
    else
      add_unnamed(it, HA_FMU_STATE, i, unnamed);
  }
  for (int i = 0; i < tape->n_states; i++) {
    g_autofree char *name =
        g_strdup_printf("der(%s)", g_array_index(it->variables, HaFmuVariable, first + i).name);
    const char *unit = rate_unit(it, tape->state_slots[i], facts_at(it, first + i)->unit);
    HaFmuFacts *facts = add_unnamed(it, HA_FMU_RATE, i, name);
    facts->state = first + i;
    facts->unit = unit;
  }
}

static void add_output(Gatherer *it, const char *name) {
  HaVariable variable;
  guint place = place_of(it, name);
  if (!ha_graph_find_variable(it->graph, name, &variable))
    return;
  if (place == HA_NONE)
    add_named(it, HA_FMU_OUTPUT, it->outputs->len, name, &variable)->result = (int)it->outputs->len;
  else if (g_array_index(it->variables, HaFmuVariable, place).role == HA_FMU_STATE)
    facts_at(it, place)->result = (int)it->outputs->len;
  else
    return;
  g_array_append_val(it->outputs, variable);
}

/* A model that declares none offers what a run would write. */
static void add_outputs(Gatherer *it) {
  for (guint i = 0; i < it->graph->n_signals; i++)
    if (it->graph->signals[i].kind == HA_STATEMENT_OUTPUT)
      add_output(it, it->graph->signals[i].origin.path);
  if (it->outputs->len > it->inputs->len)
    return;
  g_auto(GStrv) names = ha_run_default_names(it->export->study);
  for (guint i = 0; names[i]; i++)
    add_output(it, names[i]);
}

static void add_locals(Gatherer *it) {
  g_auto(GStrv) names = ha_graph_list_variables(it->graph);
  for (guint i = 0; names[i]; i++) {
    HaVariable variable;
    if (place_of(it, names[i]) != HA_NONE ||
        !ha_graph_find_variable(it->graph, names[i], &variable))
      continue;
    add_named(it, HA_FMU_LOCAL, it->locals->len, names[i], &variable);
    g_array_append_val(it->locals, variable);
  }
  for (int i = 0; it->export->version >= 3 && i < it->export->model.n_indicators; i++) {
    g_autofree char *name = g_strdup_printf("indicator(%d)", i + 1);
    add_unnamed(it, HA_FMU_INDICATOR, i, name);
  }
}

static void measure_states(HaLive *live, const HaFmuExport *export, double *peaks) {
  const int n = export->model.tape.n_states;
  const long most = MIN(TRIAL_WORK / (n + 1), MOST_TRIAL_STEPS);
  HaLiveResult result = HA_LIVE_UNFINISHED;
  for (long step = 0; result == HA_LIVE_UNFINISHED && step < most &&
                      !g_cancellable_is_cancelled(export->request->cancellable);
       step++) {
    const double *x = ha_integrator_state(ha_live_integrator(live));
    for (int i = 0; i < n; i++)
      peaks[i] = fmax(peaks[i], fabs(x[i]));
    result = ha_live_advance(live, export->model.options.stop, 1);
  }
}

static void make_nominals(const HaFmuExport *export, double *peaks, HaDiagnostics *notes) {
  const guint n = export->model.tape.n_states;
  bool lacks_size = false;
  for (guint i = 0; i < n; i++)
    lacks_size |= !isnormal(peaks[i]);
  g_autoptr(HaListing) listing =
      lacks_size ? ha_listing_new(export->request->document, true) : NULL;
  g_autoptr(HaDiagnostics) ignored = ha_diagnostics_new();
  g_autoptr(HaRehearsal) rehearsal =
      listing && listing->states->len == n
          ? ha_rehearse(listing, NULL, export->request->cancellable, ignored)
          : NULL;
  g_autoptr(HaListing) stirred =
      rehearsal ? ha_stir(listing, rehearsal, export->request, notes) : NULL;
  for (guint i = 0; i < n; i++)
    peaks[i] = isnormal(peaks[i]) ? ha_number_round_down(peaks[i])
               : stirred          ? rehearsal->scales[i]
                                  : 1;
}

/* For the inputs' start values, and for the states' sizes, which an importer's tolerances need. */
static bool try_run(Gatherer *it, HaDiagnostics *notes) {
  HaFmuModel *model = &it->export->model;
  const HaSettings *settings = &it->graph->settings;
  if (!ha_run_options(settings, &model->options, notes))
    return false;
  model->method = model->options.method->name;
  g_autoptr(HaInstance) instance = ha_instance_new(
      it->export->study->system, NULL, (const HaVariable *)it->outputs->data, it->inputs->len);
  HaLive *live = ha_live_new(ha_instance_machine(instance), ha_instance_changes(instance));
  g_autofree double *starts = g_new0(double, it->inputs->len + 1);
  double *nominals = ha_arena_array(it->export->arena, double, model->tape.n_states);
  HaLiveResult result = live ? ha_live_start(live, &model->options) : HA_LIVE_NO_MEMORY;
  const HaRest *rest = ha_machine_rest(ha_instance_machine(instance));
  model->steady = rest->wanted;
  if (model->steady)
    model->may_drift = ha_arena_copy(it->export->arena, rest->may_drift,
                                     (model->tape.n_states + 1) * sizeof(bool));
  ha_instance_report_rest(instance, settings->start, notes);
  bool started = result == HA_LIVE_DONE && ha_live_outputs(live, starts);
  if (started) {
    measure_states(live, it->export, nominals);
    make_nominals(it->export, nominals, notes);
    ha_report_stability(ha_integrator_stability(ha_live_integrator(live)), &model->options,
                        settings->position, notes);
  } else if (result == HA_LIVE_NO_MEMORY) {
    ha_diagnostics_add(notes, HA_SEVERITY_ERROR, settings->position,
                       _("There is not enough memory to run this model."));
  } else {
    ha_instance_explain(instance, notes);
  }
  ha_live_free(live);
  model->nominals = nominals;
  for (guint i = 0; i < it->variables->len; i++) {
    const HaFmuVariable *variable = &g_array_index(it->variables, HaFmuVariable, i);
    if (variable->role == HA_FMU_INPUT)
      facts_at(it, i)->start = starts[variable->index];
  }
  return started;
}

static const void *keep(const Gatherer *it, GArray *array) {
  return ha_arena_copy(it->export->arena, array->data,
                       (gsize)array->len * g_array_get_element_size(array));
}

static void compile_programs(Gatherer *it) {
  HaFmuExport *export = it->export;
  HaFmuModel *model = &export->model;
  HaSystem *system = export->study->system;
  model->outputs = ha_system_compile(system, export->arena, (const HaVariable *)it->outputs->data,
                                     it->outputs->len);
  model->locals = ha_system_compile(system, export->arena, (const HaVariable *)it->locals->data,
                                    it->locals->len);
  model->derived = ha_system_compile_derived(system, export->arena);
  g_autofree int *slots = g_new0(int, it->inputs->len + 1);
  for (guint i = 0; i < it->inputs->len; i++)
    slots[i] = g_array_index(it->inputs, HaFmuInput, i).slots.value;
  export->dependence =
      ha_program_dependence(export->arena, &model->outputs, slots, (int)it->inputs->len);

  g_autoptr(GArray) memory = ha_system_memory(system, NULL);
  model->n_values = (int)memory->len;
  model->values = keep(it, memory);
  const char **names = ha_arena_array(export->arena, const char *, model->tape.n_slots);
  for (int i = 0; i < model->tape.n_slots; i++)
    names[i] = ha_pool_symbol(it->graph->pool, i)->symbol->name;
  model->slot_names = names;
}

bool ha_fmu_gather(HaFmuExport *export, HaDiagnostics *notes) {
  HaFmuModel *model = &export->model;
  g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(HaFmuVariable));
  g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(HaFmuFacts));
  g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GArray) outputs = g_array_new(FALSE, FALSE, sizeof(HaVariable));
  g_autoptr(GArray) locals = g_array_new(FALSE, FALSE, sizeof(HaVariable));
  g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(HaFmuInput));
  Gatherer it = {export, export->study->graph, variables, facts, places, outputs, locals, inputs};
  model->tape = *ha_system_tape(export->study->system);
  model->n_indicators = 2 * model->tape.programs[HA_PROGRAM_WATCH].n_results;
  add_unnamed(&it, HA_FMU_TIME, 0, "time")->unit = "s";
  add_parameters(&it, notes);
  add_inputs(&it, notes);
  add_states(&it);
  add_outputs(&it);
  add_locals(&it);
  if (!try_run(&it, notes))
    return false;
  compile_programs(&it);
  model->n_variables = (int)variables->len;
  model->variables = keep(&it, variables);
  model->n_inputs = (int)inputs->len;
  model->inputs = keep(&it, inputs);
  export->facts = keep(&it, facts);
  return true;
}
