/* Getting and setting variables. */
#include "fmu/instance.h"

#include <math.h>

/* To the machine an indicator of zero is still inside its mode. To an importer it is not, and it
 * would miss the next crossing. The square of this does not underflow. */
static const double INDICATOR_GAP = 1e-150;

static const HaFmuVariable *find_variable(const HaFmu *fmu, uint32_t ref) {
  if (ref < (uint32_t)ha_fmu_model.n_variables)
    return &ha_fmu_model.variables[ref];
  ha_fmu_refuse(fmu, "No variable has the value reference %u.", (unsigned)ref);
  return NULL;
}

bool ha_fmu_find_rates(HaFmu *fmu) {
  HaFmuState *state = fmu->state;
  const HaProblem *problem = ha_machine_problem(state->machine);
  if (!state->has_rates)
    state->has_rates =
        problem->derivatives(problem->context, ha_fmu_time(fmu), ha_fmu_states(fmu), state->rates);
  return state->has_rates;
}

const double *ha_fmu_find_indicators(HaFmu *fmu) {
  const HaProblem *problem = ha_machine_problem(fmu->state->machine);
  double *values = fmu->state->indicators;
  if (problem->n_indicators > 0)
    problem->indicators(problem->context, ha_fmu_time(fmu), ha_fmu_states(fmu), values);
  for (int i = 0; i < problem->n_indicators; i++) {
    values[i] += fmu->state->margins[i];
    values[i] += values[i] < 0 ? -INDICATOR_GAP : INDICATOR_GAP;
  }
  return values;
}

/* One variable without a value does not keep the others from being read. */
static double compute(HaFmu *fmu, const HaFmuVariable *variable) {
  HaFmuState *state = fmu->state;
  switch (variable->role) {
  case HA_FMU_TIME:
    return ha_fmu_time(fmu);
  case HA_FMU_PARAMETER:
  case HA_FMU_DERIVED:
    return ha_changes_get(state->changes, variable->index);
  case HA_FMU_STATE:
    return ha_fmu_states(fmu)[variable->index];
  case HA_FMU_RATE:
    ha_fmu_find_rates(fmu);
    return state->rates[variable->index];
  case HA_FMU_INDICATOR:
    return ha_fmu_find_indicators(fmu)[variable->index];
  case HA_FMU_LOCAL:
    if (!state->has_locals)
      ha_changes_preview(state->changes, state->locals, ha_fmu_time(fmu), ha_fmu_states(fmu));
    state->has_locals = true;
    return ha_frame_result(state->locals, variable->index);
  default:
    if (!state->has_outputs)
      ha_machine_outputs(state->machine, ha_fmu_time(fmu), ha_fmu_states(fmu), state->outputs);
    state->has_outputs = true;
    return state->outputs[variable->index];
  }
}

/* What is only read back needs no start, which may yet lack other values. */
static bool read_back(const HaFmu *fmu, uint32_t ref, double *value) {
  const HaFmuVariable *variable = &ha_fmu_model.variables[ref];
  if (!(fmu->state->phase & HA_PHASES_BEFORE_START))
    return false;
  *value = fmu->state->given[ref];
  if (isnan(*value) && variable->role == HA_FMU_PARAMETER)
    *value = ha_fmu_model.values[variable->index];
  return !isnan(*value);
}

HaFmiStatus ha_fmu_get(HaFmu *fmu, const uint32_t *refs, size_t count, double *values) {
  for (size_t i = 0; i < count; i++) {
    const HaFmuVariable *variable = find_variable(fmu, refs[i]);
    if (!variable)
      return HA_FMI_ERROR;
    if (read_back(fmu, refs[i], &values[i]))
      continue;
    if (ha_fmu_catch_up(fmu) != HA_FMI_OK)
      return HA_FMI_ERROR;
    values[i] = compute(fmu, variable);
    if (!isfinite(values[i]) && variable->role > HA_FMU_DERIVED)
      return ha_fmu_refuse(fmu, "\"%s\" has no finite value at t = %.9g.", variable->name,
                           ha_fmu_time(fmu));
  }
  return HA_FMI_OK;
}

void ha_fmu_change(HaFmu *fmu, const HaFmuVariable *variable, double value) {
  if (variable->role == HA_FMU_INPUT)
    ha_changes_drive(fmu->state->changes, ha_fmu_model.inputs[variable->index].slots, value);
  else
    ha_changes_set(fmu->state->changes, variable->index, value);
}

static HaFmiStatus set_one(HaFmu *fmu, uint32_t ref, double value) {
  HaFmuState *state = fmu->state;
  const HaFmuVariable *variable = find_variable(fmu, ref);
  if (!variable)
    return HA_FMI_ERROR;
  if (isnan(value))
    return ha_fmu_refuse(fmu, "The value for \"%s\" is not a number.", variable->name);
  if (variable->role == HA_FMU_STATE && state->phase & (HA_PHASE_EVENT | HA_PHASE_CONTINUOUS)) {
    state->x[variable->index] = value;
    ha_fmu_forget_results(fmu);
  } else if (variable->role != HA_FMU_INPUT && variable->role != HA_FMU_PARAMETER) {
    return ha_fmu_refuse(fmu, "\"%s\" cannot be set: it is neither an input nor a parameter.",
                         variable->name);
  } else if (state->phase & HA_PHASES_BEFORE_START) {
    state->started &= state->given[ref] == value;
    state->given[ref] = value;
  } else if (variable->role == HA_FMU_PARAMETER && state->phase == HA_PHASE_CONTINUOUS) {
    return ha_fmu_refuse(fmu, "The parameter \"%s\" can be changed only in Event Mode.",
                         variable->name);
  } else {
    ha_fmu_change(fmu, variable, value);
  }
  return HA_FMI_OK;
}

HaFmiStatus ha_fmu_set(HaFmu *fmu, const uint32_t *refs, size_t count, const double *values) {
  if (!ha_fmu_is_in(fmu, HA_PHASES_BEFORE_START | HA_PHASES_RUNNING))
    return HA_FMI_ERROR;
  for (size_t i = 0; i < count; i++)
    if (set_one(fmu, refs[i], values[i]) != HA_FMI_OK)
      return HA_FMI_ERROR;
  return HA_FMI_OK;
}
