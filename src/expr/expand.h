/* Multiplying out. */
#pragma once

#include "expr/expr.h"

/* A sum of products: products and small whole powers of sums are multiplied out, and
 * sin² + cos² is 1. Functions' arguments and denominators stay as they are. NULL if that takes
 * more than `most_terms` terms. */
const HaExpr *ha_expr_expand(HaPool *pool, const HaExpr *expr, guint most_terms);
