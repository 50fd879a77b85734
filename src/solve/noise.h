/* Widens the tolerance of a state whose rate is mostly rounding error, as in a balanced bridge. */
#pragma once

#include "solve/core.h"

typedef struct HaNoise HaNoise;

HaNoise *ha_noise_new(HaCore *core);
/* While steps are short or rejected, these now and then ask the problem how noisy its rates
 * are. What was learnt fades with each step. */
void ha_noise_rejected(HaNoise *self);
void ha_noise_advance(HaNoise *self);
