/* The goal is a time event to the integrator. Unless something else happens there, that event is
 * not crossed, so the method keeps its history. */
#include "tape/live.h"

#include "solve/postpone.h"
#include "solve/relay.h"
#include "tape/machine-private.h"

#include <math.h>
#include <stdlib.h>

struct HaLive {
  HaRelay relay; /* first, as it is the context of the events */
  HaMachine *machine;
  HaChanges *changes;
  HaIntegrator *integrator;
  double *start_state;
  double span;
  bool changing; /* the event being crossed is a change of values */
  HaStepResult failure;
};

static bool cross_event(void *context, double t, double *x) {
  HaLive *self = context;
  return self->changing ? ha_changes_cross(self->changes, t, x)
                        : ha_relay_cross(&self->relay, t, x);
}

HaLive *ha_live_new(HaMachine *machine, HaChanges *changes) {
  const HaProblem *inner = ha_machine_problem(machine);
  HaLive *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  self->machine = machine;
  self->changes = changes;
  self->start_state = calloc(inner->n_states + 1, sizeof(double));
  if (ha_relay_init(&self->relay, inner, cross_event) && self->start_state)
    return self;
  ha_live_free(self);
  return NULL;
}

void ha_live_free(HaLive *live) {
  if (!live)
    return;
  ha_integrator_free(live->integrator);
  ha_relay_clear(&live->relay);
  free(live->start_state);
  free(live);
}

HaLiveResult ha_live_start(HaLive *live, const HaIntegratorOptions *options) {
  live->relay.start = live->relay.goal = options->start;
  live->span = options->stop - options->start;
  ha_changes_write(live->changes);
  if (!ha_machine_start(live->machine, options->start, options->stop, live->start_state))
    return HA_LIVE_FAULT;
  live->integrator = ha_integrator_new(&live->relay.problem, options, live->start_state);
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
  return t != self->relay.goal ||
         ha_relay_has_event(&self->relay, t, ha_integrator_state(self->integrator));
}

/* An event that falls a rounding error past the goal is still to be crossed. */
static bool has_arrived(HaLive *self) {
  const double t = ha_integrator_time(self->integrator), goal = self->relay.goal;
  const double slack = ha_relay_slack(&self->relay, goal);
  return t >= goal - slack && (t > goal || self->machine->next_time > goal + slack);
}

HaLiveResult ha_live_advance(HaLive *live, double t, long most_steps) {
  HaLiveResult settled = ha_live_settle(live);
  if (settled != HA_LIVE_DONE)
    return settled;
  live->relay.goal = t;
  const double slack = ha_relay_slack(&live->relay, t);
  if (t + 2 * slack >= live->machine->stop_time) {
    live->machine->stop_time = t + fmax(live->span, 4 * slack);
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
