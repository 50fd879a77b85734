/* The integrator sees the machine's problem with one more time event, the goal. Unless something
 * else happens there, that event is not crossed, so the method keeps its history. */
#include "tape/live.h"

#include "solve/postpone.h"
#include "tape/machine-private.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* A goal and an event this close, relative to the time, were meant to coincide. */
static const double SAME_INSTANT = 8 * DBL_EPSILON;

struct HaLive {
  HaMachine *machine;
  HaChanges *changes;
  const HaProblem *inner;
  HaProblem problem;
  HaIntegrator *integrator;
  double *scratch; /* by state, or by indicator */
  double start, span, goal;
  bool changing; /* the event being crossed is a change of values */
  bool asked;    /* the last step ended with the machine asking for an event */
  HaStepResult failure;
};

static bool find_rates(void *context, double t, const double *x, double *rates) {
  const HaProblem *inner = ((HaLive *)context)->inner;
  return inner->derivatives(inner->context, t, x, rates);
}

static bool find_jacobian(void *context, double t, const double *x, double *values,
                          double *time_slope) {
  const HaProblem *inner = ((HaLive *)context)->inner;
  return inner->jacobian(inner->context, t, x, values, time_slope);
}

static bool find_indicators(void *context, double t, const double *x, double *values) {
  const HaProblem *inner = ((HaLive *)context)->inner;
  return inner->indicators(inner->context, t, x, values);
}

static bool find_noise(void *context, double t, const double *x, double *bounds) {
  const HaProblem *inner = ((HaLive *)context)->inner;
  return inner->noise(inner->context, t, x, bounds);
}

static double slack_at(const HaLive *self, double t) {
  return SAME_INSTANT * fmax(fabs(t), fabs(self->start));
}

static double next_event_time(void *context) {
  const HaLive *self = context;
  double due = self->inner->next_event_time(self->inner->context);
  return due <= self->goal + slack_at(self, self->goal) ? due : self->goal;
}

static bool accept_step(void *context, double t, const double *x) {
  HaLive *self = context;
  self->asked = self->inner->step_accepted(self->inner->context, t, x);
  return self->asked;
}

static bool cross_event(void *context, double t, double *x) {
  HaLive *self = context;
  self->asked = false;
  return self->changing ? ha_changes_cross(self->changes, t, x)
                        : self->inner->event(self->inner->context, t, x);
}

HaLive *ha_live_new(HaMachine *machine, HaChanges *changes) {
  const HaProblem *inner = ha_machine_problem(machine);
  HaLive *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  *self = (HaLive){.machine = machine, .changes = changes, .inner = inner};
  self->problem = (HaProblem){
      .context = self,
      .n_states = inner->n_states,
      .n_indicators = inner->n_indicators,
      .pattern = inner->pattern,
      .derivatives = find_rates,
      .jacobian = find_jacobian,
      .indicators = find_indicators,
      .noise = find_noise,
      .next_event_time = next_event_time,
      .step_accepted = accept_step,
      .event = cross_event,
  };
  self->scratch = calloc((size_t)inner->n_states + inner->n_indicators + 1, sizeof(double));
  if (self->scratch)
    return self;
  free(self);
  return NULL;
}

void ha_live_free(HaLive *live) {
  if (!live)
    return;
  ha_integrator_free(live->integrator);
  free(live->scratch);
  free(live);
}

HaLiveResult ha_live_start(HaLive *live, const HaIntegratorOptions *options) {
  live->start = live->goal = options->start;
  live->span = options->stop - options->start;
  ha_changes_write(live->changes);
  if (!ha_machine_start(live->machine, options->start, options->stop, live->scratch))
    return HA_LIVE_FAULT;
  live->integrator = ha_integrator_new(&live->problem, options, live->scratch);
  return live->integrator ? HA_LIVE_DONE : HA_LIVE_NO_MEMORY;
}

HaLiveResult ha_live_settle(HaLive *live) {
  if (!ha_changes_pending(live->changes))
    return HA_LIVE_DONE;
  live->changing = true;
  bool crossed = ha_integrator_cross_event(live->integrator);
  live->changing = false;
  return crossed ? HA_LIVE_DONE : HA_LIVE_FAULT;
}

/* Whether a step that ends at an event ends at one of the machine's, and not just at the goal. */
static bool machine_has_event(HaLive *self) {
  double t = ha_integrator_time(self->integrator);
  if (t != self->goal || self->asked ||
      self->inner->next_event_time(self->inner->context) <= t + slack_at(self, t))
    return true;
  if (self->problem.n_indicators > 0)
    find_indicators(self, t, ha_integrator_state(self->integrator), self->scratch);
  for (int i = 0; i < self->problem.n_indicators; i++)
    if (self->scratch[i] < 0)
      return true;
  return false;
}

/* An event that falls a rounding error past the goal is still to be crossed. */
static bool has_arrived(HaLive *self) {
  double t = ha_integrator_time(self->integrator);
  double due = self->inner->next_event_time(self->inner->context);
  double slack = slack_at(self, self->goal);
  return t >= self->goal - slack && (t > self->goal || due > self->goal + slack);
}

HaLiveResult ha_live_advance(HaLive *live, double t, long most_steps) {
  HaLiveResult settled = ha_live_settle(live);
  if (settled != HA_LIVE_DONE)
    return settled;
  live->goal = t;
  if (t + 2 * slack_at(live, t) >= live->machine->stop_time) {
    live->machine->stop_time = t + fmax(live->span, 4 * slack_at(live, t));
    ha_integrator_postpone(live->integrator, live->machine->stop_time);
  }
  for (long steps = 0; !has_arrived(live); steps++) {
    if (most_steps > 0 && steps == most_steps)
      return HA_LIVE_UNFINISHED;
    HaStepResult result = ha_integrator_step(live->integrator);
    if (result != HA_STEP_TAKEN && result != HA_STEP_AT_EVENT) {
      live->failure = result;
      return HA_LIVE_GAVE_UP;
    }
    if (result == HA_STEP_AT_EVENT && machine_has_event(live) &&
        !ha_integrator_cross_event(live->integrator))
      return HA_LIVE_FAULT;
  }
  return HA_LIVE_DONE;
}

bool ha_live_outputs(HaLive *live, double *values) {
  return ha_machine_outputs(live->machine, ha_integrator_time(live->integrator),
                            ha_integrator_state(live->integrator), values);
}

HaIntegrator *ha_live_integrator(const HaLive *live) {
  return live->integrator;
}

HaStepResult ha_live_failure(const HaLive *live) {
  return live->failure;
}
