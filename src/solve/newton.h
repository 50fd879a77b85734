/* A damped Newton iteration for a model's algebraic loops, run to the limit of rounding. It needs
 * no tolerances and no scales. */
#pragma once

#include "solve/linear.h"

typedef struct {
  void *context;
  HaPattern pattern;
  /* False if some residual is not finite. */
  bool (*residual)(void *context, const double *unknowns, double *residuals);
  /* Both of these hold at the point last given to `residual`. An infinite slope arrives as a very
   * large one, or (as for sign(x)·sqrt|x| at exactly 0) as zero. */
  void (*jacobian)(void *context, double *values);
  /* A bound on each residual's rounding error, that of the unknowns included. It costs about as
   * much as one column of the Jacobian. */
  void (*noise)(void *context, double *bounds);
} HaNewtonProblem;

typedef struct HaNewton HaNewton;

/* The problem is copied, its pattern borrowed. NULL if memory runs out. */
HaNewton *ha_newton_new(const HaNewtonProblem *problem);
void ha_newton_free(HaNewton *newton);

/* From the guess in `unknowns`, to the nearby root. A guess that already is a root is accepted
 * even where the Jacobian is singular. On success `residual` was last called at the root; on
 * failure the guess is put back. */
bool ha_newton_solve(HaNewton *newton, double *unknowns);
