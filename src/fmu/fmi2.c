/* The entry points of FMI 2.0. */
#include "fmu/instance.h"

#include <math.h>

const char *fmi2GetTypesPlatform(void) {
  return "default";
}

const char *fmi2GetVersion(void) {
  return "2.0";
}

/* Only errors are logged, and those always. */
HaFmiStatus fmi2SetDebugLogging(void *c, int on, size_t count, const char *const *categories) {
  return HA_FMI_OK;
}

void *fmi2Instantiate(const char *name, int type, const char *guid, const char *resources,
                      const HaFmi2Callbacks *callbacks, int visible, int logging) {
  HaFmuLog log = {0};
  if (callbacks)
    log = (HaFmuLog){.logger2 = callbacks->logger, .environment = callbacks->environment};
  return ha_fmu_new(name, guid, type == HA_FMI2_CO_SIMULATION, log);
}

void fmi2FreeInstance(void *c) {
  ha_fmu_free(c);
}

HaFmiStatus fmi2SetupExperiment(void *c, int has_tolerance, double tolerance, double start,
                                int has_stop, double stop) {
  return ha_fmu_set_experiment(c, has_tolerance ? tolerance : NAN, start, has_stop ? stop : NAN);
}

HaFmiStatus fmi2EnterInitializationMode(void *c) {
  return ha_fmu_enter(c, HA_PHASE_INSTANTIATED, HA_PHASE_INITIALISING);
}

HaFmiStatus fmi2ExitInitializationMode(void *c) {
  return ha_fmu_finish_initialising(c);
}

HaFmiStatus fmi2Terminate(void *c) {
  return ha_fmu_enter(c, HA_PHASES_RUNNING, HA_PHASE_TERMINATED);
}

HaFmiStatus fmi2Reset(void *c) {
  return ha_fmu_reset(c);
}

HaFmiStatus fmi2GetReal(void *c, const unsigned *refs, size_t count, double *values) {
  return ha_fmu_get(c, refs, count, values);
}

HaFmiStatus fmi2SetReal(void *c, const unsigned *refs, size_t count, const double *values) {
  return ha_fmu_set(c, refs, count, values);
}

HaFmiStatus fmi2GetFMUstate(void *c, void **state) {
  return ha_fmu_save(c, state);
}

HaFmiStatus fmi2SetFMUstate(void *c, void *state) {
  return ha_fmu_restore(c, state);
}

HaFmiStatus fmi2FreeFMUstate(void *c, void **state) {
  return ha_fmu_discard_saved(state);
}

HaFmiStatus fmi2EnterEventMode(void *c) {
  return ha_fmu_enter_event(c);
}

HaFmiStatus fmi2NewDiscreteStates(void *c, HaFmi2EventInfo *info) {
  *info = (HaFmi2EventInfo){.states_changed = true, .next_time = INFINITY};
  HaFmiStatus status = ha_fmu_update(c, &info->next_time);
  info->has_next_time = info->next_time < INFINITY;
  return status;
}

HaFmiStatus fmi2EnterContinuousTimeMode(void *c) {
  return ha_fmu_enter(c, HA_PHASE_EVENT, HA_PHASE_CONTINUOUS);
}

HaFmiStatus fmi2CompletedIntegratorStep(void *c, int no_rollback, int *event, int *terminate) {
  bool has_event = false;
  HaFmiStatus status = ha_fmu_complete_step(c, &has_event);
  *event = has_event;
  *terminate = false;
  return status;
}

HaFmiStatus fmi2SetTime(void *c, double t) {
  return ha_fmu_set_time(c, t);
}

HaFmiStatus fmi2SetContinuousStates(void *c, const double *x, size_t count) {
  return ha_fmu_set_states(c, x, count);
}

HaFmiStatus fmi2GetDerivatives(void *c, double *rates, size_t count) {
  return ha_fmu_get_rates(c, rates, count);
}

HaFmiStatus fmi2GetEventIndicators(void *c, double *indicators, size_t count) {
  return ha_fmu_get_indicators(c, indicators, count);
}

HaFmiStatus fmi2GetContinuousStates(void *c, double *x, size_t count) {
  return ha_fmu_get_states(c, x, count);
}

HaFmiStatus fmi2GetNominalsOfContinuousStates(void *c, double *nominals, size_t count) {
  return ha_fmu_get_nominals(c, nominals, count);
}

HaFmiStatus fmi2DoStep(void *c, double t, double step, int no_rollback) {
  return ha_fmu_step(c, t, step);
}

HaFmiStatus fmi2GetRealStatus(void *c, int kind, double *value) {
  *value = ha_fmu_time(c);
  return kind == HA_FMI2_LAST_SUCCESSFUL_TIME ? HA_FMI_OK : HA_FMI_DISCARD;
}

HaFmiStatus fmi2GetBooleanStatus(void *c, int kind, int *value) {
  *value = false;
  return kind == HA_FMI2_TERMINATED ? HA_FMI_OK : HA_FMI_DISCARD;
}
