/* Finds a state at which every rate is zero, with the clock stopped. It gets there by integrating,
 * so what the equations conserve is kept, and switches and rules act as in a run. */
#pragma once

#include "solve/problem.h"

typedef struct {
  const HaProblem *problem; /* needs `noise`; its `event` must allow any number at one instant */
  double time;
  double span; /* of a run, as a hint at the time scale */
  /* Puts the problem and `x` back as they were at first. Takes the problem's context. */
  bool (*restart)(void *context, double *x);
  /* By state, or NULL: one that only counts, as an odometer does, and so need not come to rest if
   * nothing depends on it. */
  const bool *may_drift;
  bool (*cancelled)(void *context); /* may be NULL */
  void *cancel_context;
} HaSteadySearch;

typedef enum {
  HA_STEADY_FOUND,
  HA_STEADY_NONE,
  HA_STEADY_CANCELLED,
  HA_STEADY_NO_MEMORY,
} HaSteadyOutcome;

/* From the start state in `x`. `restless` receives a state that does not come to rest, or -1: the
 * one most to blame if there is no steady state, else one that may drift and does. Such a state
 * keeps its start value. */
HaSteadyOutcome ha_steady_find(const HaSteadySearch *search, double *x, int *restless);
