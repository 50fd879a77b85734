/* The entry points of FMI 3.0. */
#include "fmu/instance.h"

#include <math.h>

const char *fmi3GetVersion(void) {
  return "3.0";
}

/* Only errors are logged, and those always. */
HaFmiStatus fmi3SetDebugLogging(void *c, bool on, size_t count, const char *const *categories) {
  return HA_FMI_OK;
}

void *fmi3InstantiateModelExchange(const char *name, const char *token, const char *resources,
                                   bool visible, bool logging, void *environment,
                                   HaFmi3Logger *logger) {
  return ha_fmu_new(name, token, false, (HaFmuLog){.logger3 = logger, .environment = environment});
}

void *fmi3InstantiateCoSimulation(const char *name, const char *token, const char *resources,
                                  bool visible, bool logging, bool event_mode, bool early_return,
                                  const uint32_t *intermediates, size_t n_intermediates,
                                  void *environment, HaFmi3Logger *logger, HaFmi3Callback *update) {
  HaFmu *fmu =
      ha_fmu_new(name, token, true, (HaFmuLog){.logger3 = logger, .environment = environment});
  if (!fmu || !event_mode)
    return fmu;
  ha_fmu_refuse(fmu, "This FMU handles its own events, and has no Event Mode in Co-Simulation.");
  ha_fmu_free(fmu);
  return NULL;
}

void *fmi3InstantiateScheduledExecution(const char *name, const char *token, const char *resources,
                                        bool visible, bool logging, void *environment,
                                        HaFmi3Logger *logger, HaFmi3Callback *update,
                                        HaFmi3Callback *lock, HaFmi3Callback *unlock) {
  if (logger)
    logger(environment, HA_FMI_ERROR, "logStatusError", "This FMU has no Scheduled Execution.");
  return NULL;
}

void fmi3FreeInstance(void *c) {
  ha_fmu_free(c);
}

HaFmiStatus fmi3EnterInitializationMode(void *c, bool has_tolerance, double tolerance, double start,
                                        bool has_stop, double stop) {
  if (ha_fmu_set_experiment(c, has_tolerance ? tolerance : NAN, start, has_stop ? stop : NAN))
    return HA_FMI_ERROR;
  return ha_fmu_enter(c, HA_PHASE_INSTANTIATED, HA_PHASE_INITIALISING);
}

HaFmiStatus fmi3ExitInitializationMode(void *c) {
  return ha_fmu_finish_initialising(c);
}

HaFmiStatus fmi3Terminate(void *c) {
  return ha_fmu_enter(c, HA_PHASES_RUNNING, HA_PHASE_TERMINATED);
}

HaFmiStatus fmi3Reset(void *c) {
  return ha_fmu_reset(c);
}

static HaFmiStatus refuse_arrays(const HaFmu *fmu) {
  return ha_fmu_refuse(fmu, "Each variable of this FMU has exactly one value.");
}

HaFmiStatus fmi3GetFloat64(void *c, const uint32_t *refs, size_t count, void *values,
                           size_t n_values) {
  return count == n_values ? ha_fmu_get(c, refs, count, values) : refuse_arrays(c);
}

HaFmiStatus fmi3SetFloat64(void *c, const uint32_t *refs, size_t count, const void *values,
                           size_t n_values) {
  return count == n_values ? ha_fmu_set(c, refs, count, values) : refuse_arrays(c);
}

HaFmiStatus fmi3GetFMUState(void *c, void **state) {
  return ha_fmu_save(c, state);
}

HaFmiStatus fmi3SetFMUState(void *c, void *state) {
  return ha_fmu_restore(c, state);
}

HaFmiStatus fmi3FreeFMUState(void *c, void **state) {
  return ha_fmu_discard_saved(state);
}

HaFmiStatus fmi3EnterEventMode(void *c) {
  return ha_fmu_enter_event(c);
}

HaFmiStatus fmi3UpdateDiscreteStates(void *c, bool *needs_another_update, bool *terminate,
                                     bool *nominals_changed, bool *states_changed,
                                     bool *has_next_time, double *next_time) {
  *needs_another_update = *terminate = *nominals_changed = false;
  *states_changed = true;
  *next_time = INFINITY;
  HaFmiStatus status = ha_fmu_update(c, next_time);
  *has_next_time = *next_time < INFINITY;
  return status;
}

HaFmiStatus fmi3EnterContinuousTimeMode(void *c) {
  return ha_fmu_enter(c, HA_PHASE_EVENT, HA_PHASE_CONTINUOUS);
}

HaFmiStatus fmi3CompletedIntegratorStep(void *c, bool no_rollback, bool *event, bool *terminate) {
  *event = *terminate = false;
  return ha_fmu_complete_step(c, event);
}

HaFmiStatus fmi3SetTime(void *c, double t) {
  return ha_fmu_set_time(c, t);
}

HaFmiStatus fmi3SetContinuousStates(void *c, const double *x, size_t count) {
  return ha_fmu_set_states(c, x, count);
}

HaFmiStatus fmi3GetContinuousStateDerivatives(void *c, double *rates, size_t count) {
  return ha_fmu_get_rates(c, rates, count);
}

HaFmiStatus fmi3GetEventIndicators(void *c, double *indicators, size_t count) {
  return ha_fmu_get_indicators(c, indicators, count);
}

HaFmiStatus fmi3GetContinuousStates(void *c, double *x, size_t count) {
  return ha_fmu_get_states(c, x, count);
}

HaFmiStatus fmi3GetNominalsOfContinuousStates(void *c, double *nominals, size_t count) {
  return ha_fmu_get_nominals(c, nominals, count);
}

HaFmiStatus fmi3GetNumberOfEventIndicators(void *c, size_t *count) {
  *count = ha_fmu_model.n_indicators;
  return HA_FMI_OK;
}

HaFmiStatus fmi3GetNumberOfContinuousStates(void *c, size_t *count) {
  *count = ha_fmu_model.tape.n_states;
  return HA_FMI_OK;
}

HaFmiStatus fmi3DoStep(void *c, double t, double step, bool no_rollback, bool *event,
                       bool *terminate, bool *early_return, double *reached) {
  HaFmiStatus status = ha_fmu_step(c, t, step);
  *event = *terminate = *early_return = false;
  *reached = status == HA_FMI_OK ? t + step : ha_fmu_time(c);
  return status;
}
