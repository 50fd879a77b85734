/* What an integrator sees of a model: dx/dt = f(t, x), smooth between events. */
#pragma once

#include "solve/linear.h"

typedef struct {
  void *context;
  int n_states; /* may be 0 */
  int n_indicators;
  HaPattern pattern; /* of ∂f/∂x; the diagonal need not be in it */
  bool is_linear;    /* ∂f/∂x changes only at events */

  /* These three return false where the model has no value; a shorter step may then succeed. */
  bool (*derivatives)(void *context, double t, const double *x, double *rates);
  /* `time_slope` receives ∂f/∂t, unless NULL. */
  bool (*jacobian)(void *context, double t, const double *x, double *values, double *time_slope);
  /* All are ≥ 0 after an event, perhaps exactly 0. The next event is the first instant at which
   * one is < 0. */
  bool (*indicators)(void *context, double t, const double *x, double *values);

  /* The rest may be NULL. */
  /* Room for a state that `derivatives` reads without a copy. Any call with another overwrites it.
   */
  double *inbox;
  /* A bound on each rate's rounding error, below which no tolerance is held. */
  bool (*noise)(void *context, double t, const double *x, double *bounds);
  /* The next event known in advance, or INFINITY. Changes only in `event`. */
  double (*next_event_time)(void *context);
  /* Called at the end of each accepted step, once it is cut back to any event within it. True asks
   * for an event there. */
  bool (*step_accepted)(void *context, double t, const double *x);
  /* Called at a time event exactly, or a few ulps past a crossing, where the indicator is < 0. May
   * change x. False ends the run. */
  bool (*event)(void *context, double t, double *x);
} HaProblem;
