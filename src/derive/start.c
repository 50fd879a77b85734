#include "derive/start.h"

#include "base/i18n.h"
#include "base/number.h"
#include "derive/drive.h"
#include "derive/system-private.h"

static bool is_cancelled(void *cancellable) {
  return g_cancellable_is_cancelled(cancellable);
}

void ha_instance_choose_start(HaInstance *instance, bool steady, GCancellable *cancellable) {
  HaRest *rest = ha_machine_rest(ha_instance_machine(instance));
  rest->wanted = steady;
  rest->cancelled = is_cancelled;
  rest->cancel_context = cancellable;
}

bool *ha_system_list_integrators(HaSystem *system) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&system->lock);
  const GPtrArray *states = system->states.symbols;
  bool *integrators = g_new0(bool, states->len + 1);
  for (guint i = 0; i < states->len; i++) {
    const HaUnknown *unknown = ha_dae_unknown_of(system->dae, states->pdata[i]);
    integrators[i] = unknown && unknown->kind == HA_UNKNOWN_INTEGRATOR;
  }
  return integrators;
}

static char *describe_rest(HaSteadyOutcome outcome, const char *restless, double time) {
  char text[HA_NUMBER_SIZE];
  ha_number_format(text, time);
  if (outcome == HA_STEADY_FOUND)
    return g_strdup_printf(_("“%s” goes on changing in the steady state. Nothing depends on it, so "
                             "it keeps its start value."),
                           restless);
  if (outcome == HA_STEADY_NO_MEMORY)
    return g_strdup(_("There is not enough memory to find the steady state."));
  if (!restless)
    return g_strdup_printf(_("No steady state was found with the sources as they are at t = %s. "
                             "Give start values that are nearer to one, or do without it."),
                           text);
  return g_strdup_printf(
      _("No steady state was found: with the sources as they are at t = %s, “%s” does not come to "
        "rest. Look for a source that nothing balances, or a switch that keeps cycling. If there "
        "is a steady state, give start values that are nearer to it."),
      text, restless);
}

void ha_instance_report_rest(HaInstance *instance, double time, HaDiagnostics *diagnostics) {
  const HaRest *rest = ha_machine_rest(ha_instance_machine(instance));
  const bool found = rest->outcome == HA_STEADY_FOUND;
  if (!rest->wanted || rest->outcome == HA_STEADY_CANCELLED || (found && rest->restless < 0))
    return;
  const HaOrigin *origin = NULL;
  const char *name =
      rest->restless < 0 ? NULL : ha_instance_state_name(instance, rest->restless, &origin);
  g_autofree char *message = describe_rest(rest->outcome, name, time);
  HaDiagnostic *report = ha_diagnostics_add(
      diagnostics, found ? HA_SEVERITY_NOTE : HA_SEVERITY_ERROR, (HaPosition){0}, "%s", message);
  if (origin)
    ha_concern_origins(report, &origin, 1);
}

void ha_system_give_steady_start(HaSystem *system) {
  HaDae *dae = system->dae;
  const HaSettings *settings = &dae->graph->settings;
  const GPtrArray *states = system->shown_states;
  if (!settings->steady)
    return;
  g_autofree HaVariable *variables = g_new0(HaVariable, states->len + 1);
  for (guint i = 0; i < states->len; i++)
    variables[i].symbol = states->pdata[i];
  g_autoptr(HaInstance) instance = ha_instance_new(system, NULL, variables, states->len);
  g_autoptr(HaDiagnostics) unheard = ha_diagnostics_new();
  g_autofree double *x = g_new0(double, states->len + 1), *values = g_new0(double, states->len + 1);
  if (!ha_instance_start(instance, settings->start, settings->stop, x, unheard) ||
      !ha_instance_outputs(instance, settings->start, x, values))
    return;
  g_array_set_size(system->starts, 0);
  for (guint i = 0; i < states->len; i++) {
    const HaExpr *state = states->pdata[i];
    HaGiven given = {state, ha_number(dae->pool, values[i]), state,
                     ha_dae_unknown_of(dae, state)->origin};
    g_array_append_val(system->starts, given);
  }
}
