/* A machine and an integrator, moved on to one time after another while parameters and inputs
 * change in between. Nothing is allocated after ha_live_start(). */
#pragma once

#include "solve/integrator.h"
#include "tape/changes.h"

typedef enum {
  HA_LIVE_DONE,
  HA_LIVE_UNFINISHED, /* the steps allowed are spent; another call goes on from there */
  HA_LIVE_FAULT,      /* see ha_machine_fault() */
  HA_LIVE_GAVE_UP,    /* see ha_live_failure() */
  HA_LIVE_NO_MEMORY,
} HaLiveResult;

typedef struct HaLive HaLive;

/* Both are borrowed. NULL if memory runs out. */
HaLive *ha_live_new(HaMachine *machine, HaChanges *changes);
void ha_live_free(HaLive *live);

/* Once, with the values set so far. The stop time only sets the scale of the steps: the run may go
 * on past it. */
HaLiveResult ha_live_start(HaLive *live, const HaIntegratorOptions *options);
/* Applies the values set since the last call, as an event at the present time. */
HaLiveResult ha_live_settle(HaLive *live);
/* Settles, then integrates up to `t` and through any event there, in at most `most_steps` steps,
 * or in any number if that is 0. */
HaLiveResult ha_live_advance(HaLive *live, double t, long most_steps);

/* The machine's outputs at the present time. False if one has no finite value. */
bool ha_live_outputs(HaLive *live, double *values);
HaIntegrator *ha_live_integrator(const HaLive *live);
HaStepResult ha_live_failure(const HaLive *live);
