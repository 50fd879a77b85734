#pragma once

#include "analysis/fit.h"

/* The weighted problem at its solution. */
typedef struct {
  int n_points, n_knobs;
  const double *residuals;
  double *jacobian;  /* a column a knob; all zero for one that has no effect */
  double resolution; /* a change in the residuals' norm that the runs' own errors could make */
} HaFitSolution;

/* fit-errors.c: finds the errors and correlations, and warns of what the data leave open. It uses
 * up the Jacobian. False if a further step would still make a difference. */
bool ha_fit_assess(HaFit *fit, const HaFitSolution *solution);
