/* The functions of FMI 3.0, written from the standard in plain C types. */
#pragma once

#include "fmu/fmi.h"

typedef void HaFmi3Logger(void *environment, HaFmiStatus status, const char *category,
                          const char *message);
/* Stands for the callbacks of intermediate updates and clocks, which are never called here. */
typedef void HaFmi3Callback(void);

HA_FMI_EXPORT const char *fmi3GetVersion(void);
HA_FMI_CALL fmi3SetDebugLogging(void *c, bool on, size_t count, const char *const *categories);
HA_FMI_EXPORT void *fmi3InstantiateModelExchange(const char *name, const char *token,
                                                 const char *resources, bool visible, bool logging,
                                                 void *environment, HaFmi3Logger *logger);
HA_FMI_EXPORT void *fmi3InstantiateCoSimulation(const char *name, const char *token,
                                                const char *resources, bool visible, bool logging,
                                                bool event_mode, bool early_return,
                                                const uint32_t *intermediates,
                                                size_t n_intermediates, void *environment,
                                                HaFmi3Logger *logger, HaFmi3Callback *update);
HA_FMI_EXPORT void *fmi3InstantiateScheduledExecution(const char *name, const char *token,
                                                      const char *resources, bool visible,
                                                      bool logging, void *environment,
                                                      HaFmi3Logger *logger, HaFmi3Callback *update,
                                                      HaFmi3Callback *lock, HaFmi3Callback *unlock);
HA_FMI_EXPORT void fmi3FreeInstance(void *c);
HA_FMI_CALL fmi3EnterInitializationMode(void *c, bool has_tolerance, double tolerance, double start,
                                        bool has_stop, double stop);
HA_FMI_CALL fmi3ExitInitializationMode(void *c);
HA_FMI_CALL fmi3Terminate(void *c);
HA_FMI_CALL fmi3Reset(void *c);

/* Each type has such a pair of functions, which differ only in what `values` points at. */
typedef HaFmiStatus HaFmi3Get(void *c, const uint32_t *refs, size_t count, void *values,
                              size_t n_values);
typedef HaFmiStatus HaFmi3Set(void *c, const uint32_t *refs, size_t count, const void *values,
                              size_t n_values);
HA_FMI_EXPORT HaFmi3Get fmi3GetFloat64;
HA_FMI_EXPORT HaFmi3Set fmi3SetFloat64;

HA_FMI_CALL fmi3GetFMUState(void *c, void **state);
HA_FMI_CALL fmi3SetFMUState(void *c, void *state);
HA_FMI_CALL fmi3FreeFMUState(void *c, void **state);

HA_FMI_CALL fmi3EnterEventMode(void *c);
HA_FMI_CALL fmi3UpdateDiscreteStates(void *c, bool *needs_another_update, bool *terminate,
                                     bool *nominals_changed, bool *states_changed,
                                     bool *has_next_time, double *next_time);
HA_FMI_CALL fmi3EnterContinuousTimeMode(void *c);
HA_FMI_CALL fmi3CompletedIntegratorStep(void *c, bool no_rollback, bool *event, bool *terminate);
HA_FMI_CALL fmi3SetTime(void *c, double t);
HA_FMI_CALL fmi3SetContinuousStates(void *c, const double *x, size_t count);
HA_FMI_CALL fmi3GetContinuousStateDerivatives(void *c, double *rates, size_t count);
HA_FMI_CALL fmi3GetEventIndicators(void *c, double *indicators, size_t count);
HA_FMI_CALL fmi3GetContinuousStates(void *c, double *x, size_t count);
HA_FMI_CALL fmi3GetNominalsOfContinuousStates(void *c, double *nominals, size_t count);
HA_FMI_CALL fmi3GetNumberOfEventIndicators(void *c, size_t *count);
HA_FMI_CALL fmi3GetNumberOfContinuousStates(void *c, size_t *count);

HA_FMI_CALL fmi3DoStep(void *c, double t, double step, bool no_rollback, bool *event,
                       bool *terminate, bool *early_return, double *reached);
