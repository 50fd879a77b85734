/* The exact derivatives of a machine's rates and outputs together, for a linear model. */
#pragma once

#include "tape/machine.h"

/* `values` receives the rates and then the outputs, and `slopes` their derivatives, a column for
 * each state. If `released`, switches follow their arguments, sliding ones too, so `x` may lie
 * beyond their present modes. False where there is no value. */
bool ha_machine_slopes(HaMachine *machine, double t, const double *x, bool released, double *values,
                       double *slopes);
/* Whether some switch is held on its boundary, as by friction that sticks. */
bool ha_machine_is_sliding(const HaMachine *machine);
