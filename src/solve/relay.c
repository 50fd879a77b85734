#include "solve/relay.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const double SAME_INSTANT = 8 * DBL_EPSILON;

static bool find_rates(void *context, double t, const double *x, double *rates) {
  const HaProblem *inner = ((HaRelay *)context)->inner;
  return inner->derivatives(inner->context, t, x, rates);
}

static bool find_jacobian(void *context, double t, const double *x, double *values,
                          double *time_slope) {
  const HaProblem *inner = ((HaRelay *)context)->inner;
  return inner->jacobian(inner->context, t, x, values, time_slope);
}

static bool find_indicators(void *context, double t, const double *x, double *values) {
  const HaProblem *inner = ((HaRelay *)context)->inner;
  return inner->indicators(inner->context, t, x, values);
}

static bool find_noise(void *context, double t, const double *x, double *bounds) {
  const HaProblem *inner = ((HaRelay *)context)->inner;
  return inner->noise(inner->context, t, x, bounds);
}

double ha_relay_slack(const HaRelay *relay, double t) {
  return SAME_INSTANT * fmax(fabs(t), fabs(relay->start));
}

static double inner_event_time(const HaRelay *relay) {
  return relay->inner->next_event_time(relay->inner->context);
}

static double next_event_time(void *context) {
  const HaRelay *self = context;
  double due = inner_event_time(self);
  return due <= self->goal + ha_relay_slack(self, self->goal) ? due : self->goal;
}

static bool accept_step(void *context, double t, const double *x) {
  HaRelay *self = context;
  self->asked = self->inner->step_accepted(self->inner->context, t, x);
  return self->asked;
}

bool ha_relay_init(HaRelay *relay, const HaProblem *inner,
                   bool (*event)(void *relay, double t, double *x)) {
  *relay = (HaRelay){.problem = *inner, .inner = inner, .goal = INFINITY};
  HaProblem *problem = &relay->problem;
  problem->context = relay;
  problem->derivatives = find_rates;
  problem->jacobian = find_jacobian;
  problem->indicators = find_indicators;
  problem->noise = find_noise;
  problem->next_event_time = next_event_time;
  problem->step_accepted = accept_step;
  problem->event = event;
  relay->indicators = calloc(inner->n_indicators + 1, sizeof(double));
  return relay->indicators != NULL;
}

void ha_relay_clear(HaRelay *relay) {
  free(relay->indicators);
}

bool ha_relay_has_event(HaRelay *relay, double t, const double *x) {
  if (relay->asked || inner_event_time(relay) <= t + ha_relay_slack(relay, t))
    return true;
  if (relay->problem.n_indicators > 0)
    find_indicators(relay, t, x, relay->indicators);
  for (int i = 0; i < relay->problem.n_indicators; i++)
    if (relay->indicators[i] < 0)
      return true;
  return false;
}

bool ha_relay_cross(HaRelay *relay, double t, double *x) {
  relay->asked = false;
  return relay->inner->event(relay->inner->context, t, x);
}
