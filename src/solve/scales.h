/* Keeps the tolerance in step with the size of each state, whatever its unit. */
#pragma once

#include "solve/core.h"

typedef struct HaScales HaScales;

/* Fills in core->tolerance. The memory is the core's, here and in all its helpers. */
HaScales *ha_scales_new(HaCore *core);
/* At the start and after an event, once the rates are known. True if a state is about to move for
 * the first time. */
bool ha_scales_restart(HaScales *self);
/* After each step. */
void ha_scales_advance(HaScales *self);
