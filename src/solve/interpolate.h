/* The state within a step. */
#pragma once

#include "solve/core.h"

/* From the dense output of the step being tried or of the last one, at the time t, which is a share
 * θ of that step. */
void ha_interpolate(HaCore *core, const HaDense *dense, double t, double theta, double *x);
