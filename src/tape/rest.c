#include "tape/machine-private.h"

#include <stdlib.h>
#include <string.h>

HaRest *ha_machine_rest(HaMachine *machine) {
  return &machine->rest;
}

/* With the clock stopped, all events come at one instant, which is no sign of chatter. */
static bool cross_event(void *context, double t, double *x) {
  HaMachine *machine = context;
  machine->pace = (HaPace){.last_time = t, .window_start = t};
  return ha_events_cross(machine, t, x);
}

static bool restart(void *context, double *x) {
  HaMachine *machine = context;
  const HaTape *tape = machine->tape;
  memcpy(machine->shared.memory, machine->first_memory, tape->n_slots * sizeof(double));
  memset(machine->shared.modes, 0, tape->n_switches * sizeof(HaMode));
  memset(machine->switches, 0, tape->n_switches * sizeof(HaSwitchState));
  memset(machine->conditions, 0, tape->n_rules * sizeof(bool));
  machine->sliding.count = 0;
  ha_machine_load(machine);
  return ha_events_begin(machine, machine->start_time, x);
}

static bool search(HaMachine *machine, double *x) {
  HaRest *rest = &machine->rest;
  HaProblem problem = machine->problem;
  problem.event = cross_event;
  rest->outcome = ha_steady_find(&(HaSteadySearch){.problem = &problem,
                                                   .time = machine->start_time,
                                                   .span = machine->stop_time - machine->start_time,
                                                   .restart = restart,
                                                   .may_drift = rest->may_drift,
                                                   .cancelled = rest->cancelled,
                                                   .cancel_context = rest->cancel_context},
                                 x, &rest->restless);
  machine->fault = (HaMachineFault){.rule = -1};
  return rest->outcome == HA_STEADY_FOUND;
}

static bool start_and_search(HaMachine *machine, double *x) {
  const size_t size = machine->tape->n_slots * sizeof(double);
  machine->first_memory = malloc(size + 1);
  machine->rest.outcome = machine->first_memory ? HA_STEADY_FOUND : HA_STEADY_NO_MEMORY;
  machine->rest.restless = -1;
  if (!machine->first_memory)
    return false;
  memcpy(machine->first_memory, machine->shared.memory, size);
  bool found = restart(machine, x) && search(machine, x);
  free(machine->first_memory);
  machine->first_memory = NULL;
  return found;
}

bool ha_rest_start(HaMachine *machine, double *x) {
  if (machine->rest.searching)
    machine->rest.searching(true);
  bool found = start_and_search(machine, x);
  if (machine->rest.searching)
    machine->rest.searching(false);
  return found;
}
