/* Starting a run from the steady state. */
#pragma once

#include "solve/steady.h"
#include "tape/machine.h"

typedef struct {
  bool wanted;
  const bool *may_drift;            /* borrowed; as in HaSteadySearch */
  bool (*cancelled)(void *context); /* may be NULL */
  void *cancel_context;
  /* Hears when the search begins and ends. What it allocates, it has freed by then. May be NULL. */
  void (*searching)(bool begins);
  /* What ha_machine_start() found, as ha_steady_find() gives it. */
  HaSteadyOutcome outcome;
  int restless;
} HaRest;

/* It belongs to the machine. Change it before the start. */
HaRest *ha_machine_rest(HaMachine *machine);
