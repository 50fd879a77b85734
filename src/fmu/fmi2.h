/* The functions of FMI 2.0, written from the standard in plain C types: a real is a double, an
 * integer or a Boolean an int, and a value reference an unsigned. */
#pragma once

#include "fmu/fmi.h"

enum { HA_FMI2_MODEL_EXCHANGE, HA_FMI2_CO_SIMULATION };
/* What a co-simulation can be asked after a step that it discarded. */
enum { HA_FMI2_LAST_SUCCESSFUL_TIME = 2, HA_FMI2_TERMINATED = 3 };

/* The message is a printf format. */
typedef void HaFmi2Logger(void *environment, const char *instance, HaFmiStatus status,
                          const char *category, const char *message, ...);

typedef struct {
  HaFmi2Logger *logger;
  void *(*allocate)(size_t count, size_t size);
  void (*release)(void *memory);
  void (*step_finished)(void *environment, HaFmiStatus status);
  void *environment;
} HaFmi2Callbacks;

typedef struct {
  int needs_another_update, terminate, nominals_changed, states_changed, has_next_time;
  double next_time;
} HaFmi2EventInfo;

HA_FMI_EXPORT const char *fmi2GetTypesPlatform(void);
HA_FMI_EXPORT const char *fmi2GetVersion(void);
HA_FMI_CALL fmi2SetDebugLogging(void *c, int on, size_t count, const char *const *categories);
HA_FMI_EXPORT void *fmi2Instantiate(const char *name, int type, const char *guid,
                                    const char *resources, const HaFmi2Callbacks *callbacks,
                                    int visible, int logging);
HA_FMI_EXPORT void fmi2FreeInstance(void *c);
HA_FMI_CALL fmi2SetupExperiment(void *c, int has_tolerance, double tolerance, double start,
                                int has_stop, double stop);
HA_FMI_CALL fmi2EnterInitializationMode(void *c);
HA_FMI_CALL fmi2ExitInitializationMode(void *c);
HA_FMI_CALL fmi2Terminate(void *c);
HA_FMI_CALL fmi2Reset(void *c);

HA_FMI_CALL fmi2GetReal(void *c, const unsigned *refs, size_t count, double *values);
HA_FMI_CALL fmi2SetReal(void *c, const unsigned *refs, size_t count, const double *values);

HA_FMI_CALL fmi2GetFMUstate(void *c, void **state);
HA_FMI_CALL fmi2SetFMUstate(void *c, void *state);
HA_FMI_CALL fmi2FreeFMUstate(void *c, void **state);

HA_FMI_CALL fmi2EnterEventMode(void *c);
HA_FMI_CALL fmi2NewDiscreteStates(void *c, HaFmi2EventInfo *info);
HA_FMI_CALL fmi2EnterContinuousTimeMode(void *c);
HA_FMI_CALL fmi2CompletedIntegratorStep(void *c, int no_rollback, int *event, int *terminate);
HA_FMI_CALL fmi2SetTime(void *c, double t);
HA_FMI_CALL fmi2SetContinuousStates(void *c, const double *x, size_t count);
HA_FMI_CALL fmi2GetDerivatives(void *c, double *rates, size_t count);
HA_FMI_CALL fmi2GetEventIndicators(void *c, double *indicators, size_t count);
HA_FMI_CALL fmi2GetContinuousStates(void *c, double *x, size_t count);
HA_FMI_CALL fmi2GetNominalsOfContinuousStates(void *c, double *nominals, size_t count);

HA_FMI_CALL fmi2DoStep(void *c, double t, double step, int no_rollback);
HA_FMI_CALL fmi2GetRealStatus(void *c, int kind, double *value);
HA_FMI_CALL fmi2GetBooleanStatus(void *c, int kind, int *value);
