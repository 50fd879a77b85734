/* What the Newton iteration shares with the searches that rescue it. */
#pragma once

#include "solve/block.h"
#include "solve/newton.h"

struct HaNewton {
  HaBlock block;
  HaNewtonProblem problem;
  int n;
  HaLinear *linear;
  int iterations_left;
  double *x; /* borrowed: the caller's unknowns, and the point last evaluated */
  double *residuals, *noise, *jacobian;
  double *trusted; /* the noise at the last root */
  double *guess, *base, *step, *correction, *scale;
  double *probe, *probe_residuals, *probe_noise;
};

bool ha_newton_evaluate(HaNewton *self);
/* Both of these judge the point last evaluated. The second needs the first's noise. */
bool ha_newton_at_root(HaNewton *self);
bool ha_newton_satisfies(const HaNewton *self, int equation);

/* Each leaves the point evaluated if it returns true. */
/* Moves from a point where the residuals have no value to one where they do. */
bool ha_newton_find_footing(HaNewton *self);
/* Moves one unknown to a change of sign in one residual; upwards, if both ways are as near. */
bool ha_newton_bracket(HaNewton *self, int unknown, int equation);
/* Moves to a new starting point, further with each attempt. */
bool ha_newton_move_on(HaNewton *self, int attempt);
