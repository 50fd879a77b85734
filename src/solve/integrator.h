/* Integrates a problem one step at a time, by any method. All memory is taken at the start. */
#pragma once

#include "solve/problem.h"

typedef struct {
  const char *name;
  const char *title;   /* title and summary are marked for translation, not translated */
  const char *summary; /* what it is good for, in a line */
  int order;
  bool adaptive;
  bool implicit;
} HaMethodInfo;

int ha_method_count(void);
const HaMethodInfo *ha_method_at(int index);
const HaMethodInfo *ha_method_named(const char *name);

typedef enum {
  HA_CONTROLLER_DEFAULT, /* the method's own choice */
  HA_CONTROLLER_I,
  HA_CONTROLLER_PI,
  HA_CONTROLLER_PID,
  HA_CONTROLLER_GUSTAFSSON,
  HA_N_CONTROLLERS,
} HaController;

/* NULL for the default. */
const char *ha_controller_name(HaController controller);

typedef struct {
  const HaMethodInfo *method;
  HaController controller;
  double start, stop;
  double rtol;
  double atol;               /* 0 scales itself to each state */
  double step;               /* fixes the step; a method that is not adaptive needs it */
  double min_step, max_step; /* 0 is automatic */
  /* Polled within long steps; may be NULL. */
  bool (*cancelled)(void *context);
  void *cancel_context;
} HaIntegratorOptions;

typedef struct {
  long steps, rejections, evaluations, jacobians, factorisations, newton_iterations, events,
      switches;
} HaStats;

typedef enum {
  HA_STEP_TAKEN,
  HA_STEP_AT_EVENT, /* taken, and ends at an event: call ha_integrator_cross_event() next */
  HA_STEP_CANCELLED,
  HA_STEP_TOO_SMALL,
  HA_STEP_NO_VALUE, /* the problem has none, however short the step */
  HA_STEP_NO_CONVERGENCE,
  HA_STEP_OVERFLOW,
} HaStepResult;

/* What stability does to an explicit method on this problem. */
typedef struct {
  bool held_back;             /* adaptive: stability, not accuracy, sets the step */
  bool unstable;              /* fixed: the step makes a mode grow that should not */
  double largest_stable_step; /* 0 if no step is stable, as for Euler on a lossless oscillator */
  double time;                /* when this was first seen */
} HaStability;

typedef struct HaIntegrator HaIntegrator;

/* The problem is borrowed. NULL if memory runs out. */
HaIntegrator *ha_integrator_new(const HaProblem *problem, const HaIntegratorOptions *options,
                                const double *start_state);
void ha_integrator_free(HaIntegrator *integrator);

/* One accepted step. The last ends at the stop time exactly; nothing is evaluated past it. A time
 * event within a few ulps of the stop time is reported there. */
HaStepResult ha_integrator_step(HaIntegrator *integrator);
/* False if the problem ends the run. */
bool ha_integrator_cross_event(HaIntegrator *integrator);

double ha_integrator_time(const HaIntegrator *integrator);
const double *ha_integrator_state(const HaIntegrator *integrator);
/* Dense output within the last step, until its event is crossed. */
void ha_integrator_interpolate(HaIntegrator *integrator, double t, double *x);

HaStats ha_integrator_stats(const HaIntegrator *integrator);
HaStability ha_integrator_stability(const HaIntegrator *integrator);
/* After a failure: the state most to blame, or -1. */
int ha_integrator_culprit(const HaIntegrator *integrator);
