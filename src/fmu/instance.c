/* An instance's life: its start, its steps, and its saved states. */
#include "fmu/instance.h"

#include "tape/rest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An importer that adds up its steps drifts from the time here by at most this share of it. */
static const double TIME_AGREEMENT = 1e-9;

HaFmu *ha_fmu_new(const char *name, const char *token, bool steps_itself, HaFmuLog log) {
  size_t size = strlen(name ? name : "") + 1;
  HaFmu *fmu = calloc(1, sizeof *fmu + size);
  if (!fmu)
    return NULL;
  memcpy(fmu->name, name ? name : "", size);
  fmu->log = log;
  fmu->steps_itself = steps_itself;
  if (!token || strcmp(token, ha_fmu_model.token) != 0)
    ha_fmu_refuse(fmu, "The model description belongs to another FMU.");
  else if (ha_fmu_reset(fmu) == HA_FMI_OK)
    return fmu;
  ha_fmu_free(fmu);
  return NULL;
}

void ha_fmu_free(HaFmu *fmu) {
  if (!fmu)
    return;
  ha_ledger_release(&fmu->ledger);
  free(fmu);
}

HaFmiStatus ha_fmu_reset(HaFmu *fmu) {
  ha_ledger_open(&fmu->ledger);
  fmu->ledger.last = NULL;
  HaFmuState *state = fmu->state = ha_ledger_take(1, sizeof *state);
  double *given = ha_ledger_take(ha_fmu_model.n_variables, sizeof *given);
  ha_ledger_close();
  if (!state || !given)
    return ha_fmu_refuse(fmu, "There is not enough memory.");
  for (int i = 0; i < ha_fmu_model.n_variables; i++)
    given[i] = NAN;
  *state = (HaFmuState){.phase = HA_PHASE_INSTANTIATED,
                        .options = ha_fmu_model.options,
                        .given = given,
                        .end = fmu->ledger.last};
  state->options.method = ha_method_named(ha_fmu_model.method);
  return HA_FMI_OK;
}

HaFmiStatus ha_fmu_set_experiment(HaFmu *fmu, double tolerance, double start, double stop) {
  if (!ha_fmu_is_in(fmu, HA_PHASE_INSTANTIATED))
    return HA_FMI_ERROR;
  if (!isfinite(start))
    return ha_fmu_refuse(fmu, "The start time is not a number.");
  HaIntegratorOptions *options = &fmu->state->options;
  double span = ha_fmu_model.options.stop - ha_fmu_model.options.start;
  options->start = start;
  /* The span sets the scale of the steps, which a stop in the far future would spoil. */
  options->stop = stop > start && stop < start + span ? stop : start + span;
  if (tolerance > 0 && tolerance < 1)
    options->rtol = tolerance;
  fmu->state->started = false;
  return HA_FMI_OK;
}

HaFmiStatus ha_fmu_enter(HaFmu *fmu, HaFmuPhase phases, HaFmuPhase next) {
  if (!ha_fmu_is_in(fmu, phases))
    return HA_FMI_ERROR;
  fmu->state->phase = next;
  return HA_FMI_OK;
}

static bool take_parts(HaFmu *fmu) {
  const HaFmuModel *model = &ha_fmu_model;
  HaFmuState *state = fmu->state;
  state->machine = ha_machine_new(&model->tape, &model->outputs, model->values, model->n_values);
  state->changes = state->machine ? ha_changes_new(state->machine, &model->derived) : NULL;
  if (!state->changes)
    return false;
  *ha_machine_rest(state->machine) = (HaRest){
      .wanted = model->steady, .may_drift = model->may_drift, .searching = ha_ledger_detour};
  state->locals = ha_changes_new_frame(state->changes, &model->locals);
  state->outputs = ha_ledger_take(model->outputs.n_results, sizeof(double));
  state->rates = ha_ledger_take(model->tape.n_states, sizeof(double));
  state->indicators = ha_ledger_take(model->n_indicators, sizeof(double));
  state->margins = ha_ledger_take(model->n_indicators, sizeof(double));
  if (!state->locals || !state->margins || !state->outputs || !state->rates || !state->indicators)
    return false;
  if (fmu->steps_itself)
    state->live = ha_live_new(state->machine, state->changes);
  return fmu->steps_itself ? state->live != NULL : ha_fmu_begin_exchange(fmu);
}

/* Always from a new machine, so that nothing remains of a start with other values. */
static HaLiveResult start(HaFmu *fmu) {
  HaFmuState *state = fmu->state;
  fmu->ledger.last = state->end;
  if (!take_parts(fmu))
    return HA_LIVE_NO_MEMORY;
  for (int i = 0; i < ha_fmu_model.n_variables; i++)
    if (!isnan(state->given[i]))
      ha_fmu_change(fmu, &ha_fmu_model.variables[i], state->given[i]);
  if (fmu->steps_itself)
    return ha_live_start(state->live, &state->options);
  ha_changes_write(state->changes);
  return ha_machine_start(state->machine, state->t, state->options.stop, state->x) &&
                 ha_fmu_cross_instant(fmu)
             ? HA_LIVE_DONE
             : HA_LIVE_FAULT;
}

void ha_fmu_forget_results(HaFmu *fmu) {
  fmu->state->has_outputs = fmu->state->has_locals = fmu->state->has_rates = false;
}

static HaLiveResult apply_changes(HaFmu *fmu) {
  HaFmuState *state = fmu->state;
  if (fmu->steps_itself)
    return ha_live_settle(state->live);
  if (state->phase == HA_PHASE_EVENT)
    return ha_fmu_cross_instant(fmu) ? HA_LIVE_DONE : HA_LIVE_FAULT;
  ha_changes_write(state->changes);
  return HA_LIVE_DONE;
}

HaFmiStatus ha_fmu_catch_up(HaFmu *fmu) {
  HaFmuState *state = fmu->state;
  if (state->started && !ha_changes_pending(state->changes))
    return HA_FMI_OK;
  ha_fmu_forget_results(fmu);
  HaLiveResult result = HA_LIVE_DONE;
  if (state->started) {
    result = apply_changes(fmu);
  } else {
    ha_ledger_open(&fmu->ledger);
    result = start(fmu);
    ha_ledger_close();
    state->started = result == HA_LIVE_DONE;
  }
  return result == HA_LIVE_DONE ? HA_FMI_OK : ha_fmu_fail(fmu, result);
}

HaFmiStatus ha_fmu_finish_initialising(HaFmu *fmu) {
  if (!ha_fmu_is_in(fmu, HA_PHASE_INITIALISING) || ha_fmu_catch_up(fmu) != HA_FMI_OK)
    return HA_FMI_ERROR;
  fmu->state->phase = fmu->steps_itself ? HA_PHASE_STEPPING : HA_PHASE_EVENT;
  return HA_FMI_OK;
}

double ha_fmu_time(const HaFmu *fmu) {
  const HaFmuState *state = fmu->state;
  if (!state->started)
    return state->options.start;
  return state->live ? ha_integrator_time(ha_live_integrator(state->live)) : state->t;
}

const double *ha_fmu_states(const HaFmu *fmu) {
  const HaFmuState *state = fmu->state;
  return state->live ? ha_integrator_state(ha_live_integrator(state->live)) : state->x;
}

HaFmiStatus ha_fmu_step(HaFmu *fmu, double t, double step) {
  if (!ha_fmu_is_in(fmu, HA_PHASE_STEPPING))
    return HA_FMI_ERROR;
  double now = ha_fmu_time(fmu);
  if (!(step >= 0) || !isfinite(t + step))
    return ha_fmu_refuse(fmu, "A step of %g cannot be taken.", step);
  if (fabs(t - now) > TIME_AGREEMENT * (fabs(now) + fabs(fmu->state->options.start) + step))
    return ha_fmu_refuse(fmu, "A step from t = %.17g was asked for, but the model is at t = %.17g.",
                         t, now);
  ha_fmu_forget_results(fmu);
  HaLiveResult result = ha_live_advance(fmu->state->live, t + step, 0);
  return result == HA_LIVE_DONE ? HA_FMI_OK : ha_fmu_fail(fmu, result);
}

HaFmiStatus ha_fmu_save(HaFmu *fmu, void **saved) {
  *saved = ha_ledger_save(&fmu->ledger, *saved);
  return *saved ? HA_FMI_OK : ha_fmu_refuse(fmu, "There is not enough memory.");
}

HaFmiStatus ha_fmu_restore(HaFmu *fmu, const void *saved) {
  if (saved && ha_ledger_restore(&fmu->ledger, saved))
    return HA_FMI_OK;
  return ha_fmu_refuse(fmu, "That state was not got from this instance.");
}

HaFmiStatus ha_fmu_discard_saved(void **saved) {
  if (saved) {
    free(*saved);
    *saved = NULL;
  }
  return HA_FMI_OK;
}
