#pragma once

#include "expr/expr.h"

/* The one node with these arguments, which must already be in canonical form. */
const HaExpr *ha_pool_intern(HaPool *pool, HaOp op, const HaExpr *const *args, guint n_args);
