/* Solving one equation for one symbol. */
#pragma once

#include "expr/calculus.h"

/* The x that makes `residual` zero, or NULL. Only functions that are one-to-one are undone, so the
 * answer is the only one: x² and sin x are left to an iteration, which starts from a guess. */
const HaExpr *ha_expr_solve(HaPool *pool, const HaExpr *residual, const HaExpr *x);
/* The same for a symbol whose partial derivative is at hand; NULL unless it enters linearly. */
const HaExpr *ha_expr_solve_linear(HaPool *pool, const HaExpr *residual, const HaPartial *x);
