/* Runs small problems that are written once, in complex arithmetic, so that a step along the
 * imaginary axis gives their exact Jacobian. */
#pragma once

#include "solve/integrator.h"

#include <complex.h>
#include <float.h>
#include <glib.h>
#include <math.h>

enum { MOST_STATES = 100, MOST_EVENTS = 512 };

/* The C library defines this for GCC only. */
#ifndef CMPLX
#define CMPLX(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))
#endif

typedef double complex Number;
typedef struct Run Run;

typedef struct {
  int n;
  void (*rates)(const Run *run, Number t, const Number *x, Number *rates);
  double x0[MOST_STATES];
  double start, stop;
  double k; /* a parameter */

  /* The rest is optional. */
  double (*exact)(const Run *run, double t); /* of the first state */
  /* The run sees it with the sign that makes it positive, which changes at each event if it
   * `alternates`. */
  double (*indicator)(const Run *run, double t, const double *x);
  bool alternates;
  bool chained;                         /* each state depends only on its neighbours */
  double (*event_time)(const Run *run); /* of the next, from run->n_events */
  bool (*event)(Run *run, double t, double *x);
  double (*cancelling)(const Run *run, double t); /* the size of what cancels in the first rate */
  double units[MOST_STATES]; /* in which the integrator sees the states; 0 for 1 */
} Ode;

struct Run {
  const Ode *ode;
  HaStepResult result; /* HA_STEP_TAKEN if it reached the stop time, or an event ended it */
  double t, x[MOST_STATES];
  int n_events;
  double event_times[MOST_EVENTS];
  double error, relative_error; /* the largest, at the ends of steps and within them */
  double longest_step, last_step;
  HaStats stats;
  HaStability stability;
  int culprit;
};

/* The times of the options are ignored. An rtol of 0 is 1e-6. */
Run run_ode(const Ode *ode, const char *method, HaIntegratorOptions options);
/* The same, and it must reach the end. */
Run solve_ode(const Ode *ode, const char *method, HaIntegratorOptions options);

#define DEFAULTS ((HaIntegratorOptions){0})
#define RTOL(value) ((HaIntegratorOptions){.rtol = (value)})
#define STEP(value) ((HaIntegratorOptions){.step = (value)})

/* NULL-terminated. */
extern const char *const ALL_METHODS[], *const ADAPTIVE_METHODS[], *const STIFF_METHODS[];
/* The defaults, with this step for a method that needs one. */
HaIntegratorOptions step_if_needed(const char *method, double step);

typedef void (*MethodTest)(const char *method);
/* Adds a test for each method. */
void add_for_each(const char *path, const char *const *methods, MethodTest test);
