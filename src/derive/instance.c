#include "derive/instance.h"

#include "base/i18n.h"
#include "base/number.h"
#include "derive/drive.h"
#include "derive/start.h"
#include "derive/system-private.h"
#include "expr/notation.h"
#include "expr/walk.h"
#include "model/fmu-block.h"
#include "tape/machine.h"

enum { TIME_DIGITS = 9 };

struct HaInstance {
  HaSystem *system;
  HaArena *arena;
  HaProgram outputs;
  HaMachine *machine;
  bool *integrators; /* by state */
  HaProgram derived;
  HaChanges *changes; /* NULL until asked for */
  bool coupled;       /* something gives it the outputs of its FMUs */
};

static HaInstance *add_machine(HaInstance *instance, const double *values) {
  HaSystem *system = instance->system;
  g_autoptr(GArray) memory = ha_system_memory(system, values);
  instance->machine = ha_machine_new(&system->tape, &instance->outputs,
                                     &g_array_index(memory, double, 0), (int)memory->len);
  if (!instance->machine)
    g_error("out of memory");
  instance->integrators = ha_system_list_integrators(system);
  *ha_machine_rest(instance->machine) =
      (HaRest){.wanted = system->dae->graph->settings.steady, .may_drift = instance->integrators};
  return instance;
}

HaInstance *ha_instance_new(HaSystem *system, const double *values, const HaVariable *outputs,
                            guint n_outputs) {
  HaInstance *instance = g_new(HaInstance, 1);
  *instance = (HaInstance){.system = system, .arena = ha_arena_new()};
  instance->outputs = ha_system_compile(system, instance->arena, outputs, n_outputs);
  return add_machine(instance, values);
}

HaInstance *ha_instance_new_like(const HaInstance *prototype, const double *values) {
  HaInstance *instance = g_new(HaInstance, 1);
  *instance = (HaInstance){
      .system = prototype->system, .arena = ha_arena_new(), .outputs = prototype->outputs};
  return add_machine(instance, values);
}

void ha_instance_free(HaInstance *instance) {
  if (!instance)
    return;
  ha_changes_free(instance->changes);
  ha_machine_free(instance->machine);
  g_free(instance->integrators);
  ha_arena_free(instance->arena);
  g_free(instance);
}

HaMachine *ha_instance_machine(const HaInstance *instance) {
  return instance->machine;
}

HaChanges *ha_instance_changes(HaInstance *instance) {
  if (!instance->changes) {
    instance->derived = ha_system_compile_derived(instance->system, instance->arena);
    instance->changes = ha_changes_new(instance->machine, &instance->derived);
  }
  if (!instance->changes)
    g_error("out of memory");
  return instance->changes;
}

HaChanges *ha_instance_couple(HaInstance *instance) {
  instance->coupled = true;
  ha_machine_rest(instance->machine)->wanted = false;
  return ha_instance_changes(instance);
}

const HaProgram *ha_instance_program(const HaInstance *instance) {
  return &instance->outputs;
}

const HaProblem *ha_instance_problem(const HaInstance *instance) {
  return ha_machine_problem(instance->machine);
}

bool ha_instance_start(HaInstance *instance, double start, double stop, double *x,
                       HaDiagnostics *diagnostics) {
  if (!instance->coupled && ha_graph_refuse_fmus(instance->system->dae->graph, diagnostics))
    return false;
  bool started = ha_machine_start(instance->machine, start, stop, x);
  ha_instance_report_rest(instance, start, diagnostics);
  if (!started)
    ha_instance_explain(instance, diagnostics);
  return started;
}

bool ha_instance_outputs(HaInstance *instance, double t, const double *x, double *values) {
  return ha_machine_outputs(instance->machine, t, x, values);
}

const char *ha_instance_state_name(const HaInstance *instance, int state, const HaOrigin **origin) {
  const HaDae *dae = instance->system->dae;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&instance->system->lock);
  const HaExpr *symbol = ha_pool_symbol(dae->pool, ha_machine_state_slot(instance->machine, state));
  const HaUnknown *unknown = ha_dae_unknown_of(dae, symbol);
  if (origin)
    *origin = unknown ? unknown->origin : NULL;
  return symbol->symbol->name;
}

/* What a fault is said to be about. */
typedef struct {
  HaSystem *system;
  HaMachineFault fault;
  char time[HA_NUMBER_SIZE];
  GPtrArray *origins;
} Explanation;

static void blame(Explanation *it, const HaOrigin *origin) {
  if (origin)
    g_ptr_array_add(it->origins, (gpointer)origin);
}

static char *quote_blamed(const Explanation *it) {
  return ha_quote_origins((const HaOrigin *const *)it->origins->pdata, it->origins->len);
}

/* Blames the laws that a symbol is found from. */
static const HaStep *blame_laws_of(Explanation *it, const HaExpr *symbol) {
  const HaStep *step = symbol ? ha_plan_step_of(it->system->plan, symbol) : NULL;
  const HaUnknown *unknown = symbol ? ha_dae_unknown_of(it->system->dae, symbol) : NULL;
  for (guint i = 0; step && i < step->n_equations; i++)
    if (step->equations[i]->kind != HA_LAW_WIRING)
      blame(it, step->equations[i]->origin);
  if (!it->origins->len && unknown)
    blame(it, unknown->origin);
  return step;
}

static const HaOrigin *rule_origin(const Explanation *it) {
  return it->fault.rule < 0 ? NULL : &it->system->dae->graph->whens[it->fault.rule].origin;
}

static char *explain_no_value(Explanation *it) {
  if (it->fault.index < 0) {
    blame(it, rule_origin(it));
    return g_strdup_printf(_("A condition has no value at t = %s. Look for a division by zero, or "
                             "the root or logarithm of a negative number."),
                           it->time);
  }
  const HaExpr *symbol = ha_pool_symbol(it->system->dae->pool, it->fault.index);
  const char *name = symbol->symbol->name;
  const HaStep *step = blame_laws_of(it, symbol);
  if (!it->origins->len)
    blame(it, rule_origin(it));
  g_autofree char *laws = it->origins->len ? quote_blamed(it) : ha_quote_names(&name, 1);
  if (step && step->n_equations == 1 && step->equations[0]->kind == HA_LAW_RESISTOR)
    return g_strdup_printf(
        _("“%s” has no finite value at t = %s: the law of %s cannot give what is asked of it. Look "
          "for a resistance that is zero or a root of a negative number. A diode, valve or switch "
          "in series with an I needs a small leak, such as “+ e / 1e9”."),
        name, it->time, laws);
  if (step && step->n_unknowns)
    return g_strdup_printf(
        _("No value of “%s” was found that satisfies %s at t = %s. Check that "
          "those laws can reach what is asked of them; a “var” may need a better "
          "“guess”."),
        name, laws, it->time);
  if (it->fault.infinite)
    return g_strdup_printf(
        _("“%s” is infinite at t = %s. Look in %s for a division by zero, such "
          "as by a resistance or modulus that is zero, or for a value that grows "
          "without bound."),
        name, it->time, laws);
  return g_strdup_printf(
      _("“%s” is not a number at t = %s. Look in %s for the root or logarithm of "
        "a negative number, for zero divided by zero, or for a law that cannot "
        "give what is asked of it."),
      name, it->time, laws);
}

static char *explain_contradiction(Explanation *it) {
  const GArray *checks =
      it->fault.rule < 0 ? it->system->start_checks : it->system->rules[it->fault.rule].checks;
  const HaCheck *check = &g_array_index(checks, HaCheck, it->fault.index);
  for (guint i = 0; i < check->n_given; i++)
    blame(it, check->given[i]);
  g_autofree char *given = quote_blamed(it);
  for (guint i = 0; i < check->n_sources; i++)
    blame(it, check->sources[i]);
  g_autofree char *sources = ha_quote_origins(check->sources, check->n_sources);
  if (it->fault.rule >= 0)
    return g_strdup_printf(_("The reset %s cannot hold at t = %s: what it sets is tied to a source "
                             "or to another value that it sets. Reset only what is free to move."),
                           given, it->time);
  if (!check->n_given)
    return g_strdup_printf(
        _("The model’s equations have no solution at its start, t = %s, where a "
          "modulus or a slope is zero. Give its integrators other start values."),
        it->time);
  if (check->n_sources)
    return g_strdup_printf(_("The start value of %s contradicts what is imposed by %s. Remove the "
                             "start value, or put a resistance between them."),
                           given, sources);
  return g_strdup_printf(
      _("The start values of %s contradict each other or the model’s equations, "
        "which tie them. Keep one and let the others follow, or make them agree."),
      given);
}

static char *explain_rivals(Explanation *it) {
  blame(it, rule_origin(it));
  blame(it, &it->system->dae->graph->whens[it->fault.index].origin);
  g_autofree char *rules = quote_blamed(it);
  return g_strdup_printf(
      _("Two rules fire together at t = %s and give one variable different values: %s. Make them "
        "one rule, or let their conditions exclude each other."),
      it->time, rules);
}

static const HaOrigin *rule_of_switch(const Explanation *it) {
  if (it->fault.rule >= 0)
    return rule_origin(it);
  const HaGraph *graph = it->system->dae->graph;
  const HaExpr *node =
      g_array_index(it->system->table.sources, HaSwitchSource, it->fault.index).node;
  for (guint i = 0; i < graph->n_whens; i++)
    if (ha_expr_contains(it->system->rules[i].condition, node))
      return &graph->whens[i].origin;
  return NULL;
}

static char *explain_switch(Explanation *it) {
  const HaOrigin *rule = rule_of_switch(it);
  if (rule) {
    blame(it, rule);
    return g_strdup_printf(
        _("The rule “%s” fires without end at t = %s, like the last bounces of a "
          "ball. Stop the run before then, or model the contact with a spring "
          "and a damper, so that it can come to rest."),
        rule->path, it->time);
  }
  const HaSwitchSource *source =
      &g_array_index(it->system->table.sources, HaSwitchSource, it->fault.index);
  blame_laws_of(it, source->owner);
  g_autofree char *condition = ha_expr_to_text(source->node);
  if (it->system->tape.switches[it->fault.index].timed)
    return g_strdup_printf(
        _("“%s” switches so often, at t = %s, that the run would not end. Shorten "
          "the run, or use the average of what it switches."),
        condition, it->time);
  return g_strdup_printf(_("“%s” switches back and forth without end at t = %s. Give it some "
                           "hysteresis, or round the jump off, as tanh(x / w) does for sign(x)."),
                         condition, it->time);
}

void ha_instance_explain(HaInstance *instance, HaDiagnostics *diagnostics) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&instance->system->lock);
  g_autoptr(GPtrArray) origins = g_ptr_array_new();
  Explanation it = {instance->system, ha_machine_fault(instance->machine), "", origins};
  if (it.fault.kind == HA_FAULT_NONE)
    return;
  ha_number_round(it.time, it.fault.time, TIME_DIGITS);
  static char *(*const explain[])(Explanation *) = {
      [HA_FAULT_NO_VALUE] = explain_no_value,  [HA_FAULT_CONTRADICTION] = explain_contradiction,
      [HA_FAULT_RIVAL_RULES] = explain_rivals, [HA_FAULT_UNDECIDED] = explain_switch,
      [HA_FAULT_CHATTER] = explain_switch,
  };
  g_autofree char *message = explain[it.fault.kind](&it);
  ha_concern_origins(
      ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, (HaPosition){0}, "%s", message),
      (const HaOrigin *const *)origins->pdata, origins->len);
}
