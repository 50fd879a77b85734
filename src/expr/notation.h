/* Mathematics arranged as a textbook prints it, ready to be typeset or written as text. */
#pragma once

#include "expr/expr.h"

/* The same value in the form that reads best: one term for each variable, its coefficient a
 * single reduced fraction. Work is bounded; what is too large comes back as it is. */
const HaExpr *ha_expr_tidy(HaPool *pool, const HaExpr *expr);

/* In the model language, as in: F - c / m * mass.p. Reads nodes only: any thread may call it. */
char *ha_expr_to_text(const HaExpr *expr);
