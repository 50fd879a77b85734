/* Finds the first instant within a step at which an indicator is negative. */
#pragma once

#include "solve/core.h"

typedef struct HaCrossings HaCrossings;

HaCrossings *ha_crossings_new(HaCore *core);
/* At the start and after an event. False if the indicators have no value. */
bool ha_crossings_restart(HaCrossings *self);
/* Searches the step being tried, whose dense output is filled in. If it finds a crossing, it cuts
 * t_new and x_new back to the far side of it. Unless it fails, the step must then be accepted. */
HaTrial ha_crossings_search(HaCrossings *self, bool *found);
