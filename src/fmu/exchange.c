/* Model Exchange: the importer integrates, and the machine answers. */
#include "fmu/instance.h"

#include <math.h>
#include <string.h>

static const double MARGIN_GROWTH = 4;

static const HaFmuPhase READABLE =
    HA_PHASE_INITIALISING | HA_PHASE_EVENT | HA_PHASE_CONTINUOUS | HA_PHASE_TERMINATED;

bool ha_fmu_begin_exchange(HaFmu *fmu) {
  HaFmuState *state = fmu->state;
  state->t = state->options.start;
  state->x = ha_ledger_take(ha_fmu_model.tape.n_states, sizeof(double));
  state->settled = ha_ledger_take(ha_fmu_model.n_inputs, sizeof *state->settled);
  state->before = ha_ledger_take(ha_fmu_model.tape.n_states, sizeof(double));
  if (!ha_relay_init(&state->relay, ha_machine_problem(state->machine), NULL))
    return false;
  state->relay.start = state->t;
  return state->x && state->settled && state->before;
}

/* Puts an input's two slots in `values`, and what was there in the slots. */
static void exchange_input(HaChanges *changes, HaInputSlots slots, double values[2]) {
  const int places[2] = {slots.value, slots.share};
  for (int k = 0; k < 2; k++) {
    double kept = ha_changes_get(changes, places[k]);
    ha_changes_set(changes, places[k], values[k]);
    values[k] = kept;
  }
}

static bool has_moved(const HaFmuState *state, int index) {
  const HaFmuInput *input = &ha_fmu_model.inputs[index];
  return input->moves_states &&
         (ha_changes_get(state->changes, input->slots.value) != state->settled[index][0] ||
          ha_changes_get(state->changes, input->slots.share) != state->settled[index][1]);
}

static bool any_has_moved(const HaFmuState *state) {
  for (int i = 0; i < ha_fmu_model.n_inputs; i++)
    if (has_moved(state, i))
      return true;
  return false;
}

static void exchange_tied_inputs(HaFmuState *state) {
  for (int i = 0; i < ha_fmu_model.n_inputs; i++)
    if (ha_fmu_model.inputs[i].moves_states)
      exchange_input(state->changes, ha_fmu_model.inputs[i].slots, state->settled[i]);
}

/* The rates know nothing of how fast an input moves. So the stores that it ties make up for its
 * drift since the last event with a jump. */
static void take_drift_as_change(HaFmuState *state) {
  ha_changes_write(state->changes);
  exchange_tied_inputs(state);
  ha_changes_write(state->changes);
  exchange_tied_inputs(state);
}

/* A crossing after which nothing has changed but the boundary, which gave way, came from the
 * importer's error, as at the bottom of an emptied tank. It would come again at once, so that
 * indicator gets a margin, which grows until it covers the error. */
static bool cross_own_event(HaFmuState *state) {
  const HaProblem *problem = &state->relay.problem;
  const size_t size = problem->n_states * sizeof(double);
  double *before = state->indicators, *after = state->relay.indicators;
  if (problem->n_indicators == 0)
    return ha_relay_cross(&state->relay, state->t, state->x);
  memcpy(state->before, state->x, size);
  problem->indicators(problem->context, state->t, state->x, before);
  if (!ha_relay_cross(&state->relay, state->t, state->x))
    return false;
  problem->indicators(problem->context, state->t, state->x, after);
  const bool moved = memcmp(state->before, state->x, size) != 0;
  for (int i = 0; i < problem->n_indicators; i++)
    if (before[i] < 0)
      state->margins[i] =
          after[i] == 0 && !moved ? fmax(state->margins[i], -MARGIN_GROWTH * before[i]) : 0;
  return true;
}

bool ha_fmu_cross_instant(HaFmu *fmu) {
  HaFmuState *state = fmu->state;
  if (ha_changes_pending(state->changes) && !ha_changes_cross(state->changes, state->t, state->x))
    return false;
  for (int i = 0; i < ha_fmu_model.n_inputs; i++) {
    state->settled[i][0] = ha_changes_get(state->changes, ha_fmu_model.inputs[i].slots.value);
    state->settled[i][1] = ha_changes_get(state->changes, ha_fmu_model.inputs[i].slots.share);
  }
  return !ha_relay_has_event(&state->relay, state->t, state->x) || cross_own_event(state);
}

HaFmiStatus ha_fmu_enter_event(HaFmu *fmu) {
  if (ha_fmu_enter(fmu, HA_PHASE_EVENT | HA_PHASE_CONTINUOUS, HA_PHASE_EVENT) != HA_FMI_OK)
    return HA_FMI_ERROR;
  if (any_has_moved(fmu->state))
    take_drift_as_change(fmu->state);
  return HA_FMI_OK;
}

HaFmiStatus ha_fmu_update(HaFmu *fmu, double *next_time) {
  if (!ha_fmu_is_in(fmu, HA_PHASE_EVENT))
    return HA_FMI_ERROR;
  ha_fmu_forget_results(fmu);
  if (!ha_fmu_cross_instant(fmu))
    return ha_fmu_fail(fmu, HA_LIVE_FAULT);
  const HaProblem *problem = ha_machine_problem(fmu->state->machine);
  *next_time = problem->next_event_time(problem->context);
  return HA_FMI_OK;
}

HaFmiStatus ha_fmu_complete_step(HaFmu *fmu, bool *has_event) {
  if (!ha_fmu_is_in(fmu, HA_PHASE_CONTINUOUS) || ha_fmu_catch_up(fmu) != HA_FMI_OK)
    return HA_FMI_ERROR;
  HaFmuState *state = fmu->state;
  state->relay.problem.step_accepted(&state->relay, state->t, state->x);
  *has_event = any_has_moved(state) || ha_relay_has_event(&state->relay, state->t, state->x);
  return HA_FMI_OK;
}

HaFmiStatus ha_fmu_set_time(HaFmu *fmu, double t) {
  HaFmuState *state = fmu->state;
  /* Some importers repeat the start time, which they gave with the experiment. */
  if (state->phase & HA_PHASES_BEFORE_START && t == state->options.start)
    return HA_FMI_OK;
  if (!ha_fmu_is_in(fmu, HA_PHASE_EVENT | HA_PHASE_CONTINUOUS))
    return HA_FMI_ERROR;
  state->t = t;
  ha_fmu_forget_results(fmu);
  return HA_FMI_OK;
}

static bool is_count(const HaFmu *fmu, size_t count, size_t expected) {
  if (count != expected)
    ha_fmu_refuse(fmu, "There are %zu such values, not %zu.", expected, count);
  return count == expected;
}

static bool can_read(HaFmu *fmu, size_t count, size_t expected) {
  return ha_fmu_is_in(fmu, READABLE) && is_count(fmu, count, expected) &&
         ha_fmu_catch_up(fmu) == HA_FMI_OK;
}

static HaFmiStatus copy(double *to, const double *from, size_t count) {
  if (count > 0)
    memcpy(to, from, count * sizeof *to);
  return HA_FMI_OK;
}

HaFmiStatus ha_fmu_set_states(HaFmu *fmu, const double *x, size_t count) {
  if (!ha_fmu_is_in(fmu, HA_PHASE_EVENT | HA_PHASE_CONTINUOUS) ||
      !is_count(fmu, count, ha_fmu_model.tape.n_states))
    return HA_FMI_ERROR;
  ha_fmu_forget_results(fmu);
  return copy(fmu->state->x, x, count);
}

HaFmiStatus ha_fmu_get_states(HaFmu *fmu, double *x, size_t count) {
  if (!can_read(fmu, count, ha_fmu_model.tape.n_states))
    return HA_FMI_ERROR;
  return copy(x, ha_fmu_states(fmu), count);
}

/* A point without a value is discarded, so that the importer can try a shorter step. */
HaFmiStatus ha_fmu_get_rates(HaFmu *fmu, double *rates, size_t count) {
  if (!can_read(fmu, count, ha_fmu_model.tape.n_states))
    return HA_FMI_ERROR;
  return ha_fmu_find_rates(fmu) ? copy(rates, fmu->state->rates, count) : HA_FMI_DISCARD;
}

HaFmiStatus ha_fmu_get_indicators(HaFmu *fmu, double *indicators, size_t count) {
  if (!can_read(fmu, count, ha_fmu_model.n_indicators))
    return HA_FMI_ERROR;
  return copy(indicators, ha_fmu_find_indicators(fmu), count);
}

HaFmiStatus ha_fmu_get_nominals(HaFmu *fmu, double *nominals, size_t count) {
  if (!is_count(fmu, count, ha_fmu_model.tape.n_states))
    return HA_FMI_ERROR;
  return copy(nominals, ha_fmu_model.nominals, count);
}
