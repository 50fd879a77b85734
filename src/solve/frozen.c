#include "solve/frozen.h"

#include <stddef.h>

static bool derivatives(void *context, double t, const double *x, double *rates) {
  HaFrozen *self = context;
  self->evaluations++;
  return self->running->derivatives(self->running->context, self->time, x, rates);
}

static bool jacobian(void *context, double t, const double *x, double *values, double *time_slope) {
  const HaFrozen *self = context;
  for (int i = 0; time_slope && i < self->problem.n_states; i++)
    time_slope[i] = 0;
  return self->running->jacobian(self->running->context, self->time, x, values, NULL);
}

static bool indicators(void *context, double t, const double *x, double *values) {
  const HaFrozen *self = context;
  return self->running->indicators(self->running->context, self->time, x, values);
}

static bool noise(void *context, double t, const double *x, double *bounds) {
  const HaFrozen *self = context;
  return self->running->noise(self->running->context, self->time, x, bounds);
}

static bool step_accepted(void *context, double t, const double *x) {
  const HaFrozen *self = context;
  return self->running->step_accepted &&
         self->running->step_accepted(self->running->context, self->time, x);
}

static bool event(void *context, double t, double *x) {
  const HaFrozen *self = context;
  return !self->running->event || self->running->event(self->running->context, self->time, x);
}

void ha_frozen_init(HaFrozen *frozen, const HaProblem *running, double time) {
  *frozen = (HaFrozen){
      .problem = {.context = frozen,
                  .n_states = running->n_states,
                  .n_indicators = running->n_indicators,
                  .pattern = running->pattern,
                  .derivatives = derivatives,
                  .jacobian = jacobian,
                  .indicators = indicators,
                  .noise = running->noise ? noise : NULL,
                  .step_accepted = step_accepted,
                  .event = event},
      .running = running,
      .time = time,
  };
}
