/* What an instant conserves. When a constraint between stores jumps, the highest derivatives are
 * impulses. The equations that index reduction left undifferentiated, integrated across the
 * instant, say how those impulses are shared out: that is the conservation of charge and momentum,
 * whichever stores happen to be the states. */
#pragma once

#include "derive/dae.h"
#include "derive/matching.h"

typedef enum {
  HA_RESTART_START,
  HA_RESTART_JUMP,
  HA_RESTART_RESET,
} HaRestartKind;

/* Appends as many equations as there are states and impulses together, and the impulses' symbols.
 * They relate each variable to its value before the instant, ha_dae_before(). */
void ha_impulses_write(HaDae *dae, const HaMatching *matching, HaRestartKind kind,
                       GPtrArray *equations, GPtrArray *impulses);
