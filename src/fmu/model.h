/* An exported model, as constant data. The export writes the one definition. */
#pragma once

#include "solve/integrator.h"
#include "tape/changes.h"

typedef enum {
  HA_FMU_TIME,
  HA_FMU_PARAMETER, /* index is its slot */
  HA_FMU_DERIVED,   /* the same; it follows from other parameters, or is constant */
  HA_FMU_INPUT,     /* index is among the inputs, which are the first results of `outputs` */
  HA_FMU_OUTPUT,    /* a result of `outputs` */
  HA_FMU_LOCAL,     /* a result of `locals` */
  HA_FMU_STATE,
  HA_FMU_RATE,
  HA_FMU_INDICATOR,
} HaFmuRole;

/* Its place in the list is its value reference. */
typedef struct {
  HaFmuRole role;
  int index;
  const char *name;
} HaFmuVariable;

typedef struct {
  HaInputSlots slots;
  bool moves_states; /* it stands in a constraint between stores */
} HaFmuInput;

typedef struct {
  const char *token;
  HaTape tape;
  HaProgram outputs, locals, derived;
  int n_values; /* that the memory starts with */
  const double *values;
  const char *const *slot_names; /* for messages; NULL where no fault can name one */
  const double *nominals;        /* by state */
  int n_variables, n_inputs, n_indicators;
  const HaFmuVariable *variables;
  const HaFmuInput *inputs;
  bool steady;           /* it starts from the steady state */
  const bool *may_drift; /* as in HaRest */
  const char *method;
  HaIntegratorOptions options; /* without the method */
} HaFmuModel;

extern const HaFmuModel ha_fmu_model;
