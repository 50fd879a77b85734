/* What in a model is not linear, and what follows time alone. Private to src/equations. */
#pragma once

#include "equations/writing.h"

/* Whether an expression holds nothing but constants, time, and signals of which the same is true
 * and that are not among `inputs`, a set of symbols. */
bool ha_follows_time_alone(HaWriting *it, const HaExpr *expr, GHashTable *inputs);
/* Names the laws on the way to `symbol` that are not linear, as “a” and “b”. NULL if there are
 * none. */
char *ha_quote_nonlinear_laws(HaWriting *it, const HaExpr *symbol, GHashTable *inputs,
                              guint *count);
