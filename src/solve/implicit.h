/* What the implicit steppers share: the simplified Newton iteration, and checks on its results. */
#pragma once

#include "solve/matrix.h"

/* Steps that differ by the rounding of the clock share their factors. */
#define HA_SAME_SHIFT 1e-6

/* Equations for the increments of some stages over the present state, one stage after another. */
typedef struct {
  int stages;
  double *increments; /* in: a guess; out: the solution */
  double *correction, *previous;
  double *measures; /* working space */
  double slack;     /* by which the matrix's shift may be off */
  double share;     /* of the step, at the last stage */
  void *context;
  /* Fills in the correction to the increments. */
  HaTrial (*correct)(void *context);
} HaIteration;

void ha_iteration_init(HaIteration *iteration, HaCore *core, int stages);
HaTrial ha_iteration_run(HaIteration *self, HaCore *core);

/* Before a step's iterations: renews the Jacobian if it is old or was slow, or if this shift needs
 * new factors anyway. */
void ha_implicit_begin(HaCore *core, double real, double imaginary, double slack);
/* A guess at the increment to a share of the step, from the step before. */
void ha_implicit_predict(const HaCore *core, double share, double *increment);

/* One stage: increment = known + shift·f(x + increment). */
typedef struct {
  HaIteration iteration;
  HaCore *core;
  double *known, *point;
  double shift;
} HaStage;

void ha_stage_init(HaStage *stage, HaCore *core, double slack);

/* A stiff state is right at the end of any step, but between the ends only if the step is short
 * enough. This is by how much the dense output misses the equations there, times h. */
bool ha_implicit_defect(HaCore *core, double *defect, double *scratch);
/* Raises the error of the step to that of its dense output, if greater, with the real matrix of the
 * shift h·diagonal. */
HaTrial ha_implicit_check_dense(HaCore *core, double diagonal, double *defect, double *scratch);
