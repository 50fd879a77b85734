/* A problem that is another one with one more time event, the goal: where the caller has something
 * to do. Nothing is allocated after ha_relay_init(). */
#pragma once

#include "solve/problem.h"

typedef struct HaRelay HaRelay;
struct HaRelay {
  HaProblem problem; /* for the integrator; its context is the relay */
  const HaProblem *inner;
  double start, goal;
  bool asked; /* the last step ended with the inner problem asking for an event */
  double *indicators;
};

/* `event` gets the relay as its context. False if memory runs out. */
bool ha_relay_init(HaRelay *relay, const HaProblem *inner,
                   bool (*event)(void *relay, double t, double *x));
void ha_relay_clear(HaRelay *relay);

/* Instants this close to `t` were meant to coincide with it. */
double ha_relay_slack(const HaRelay *relay, double t);
/* Whether the inner problem has an event at this point. */
bool ha_relay_has_event(HaRelay *relay, double t, const double *x);
/* Crosses it. False ends the run. */
bool ha_relay_cross(HaRelay *relay, double t, double *x);
