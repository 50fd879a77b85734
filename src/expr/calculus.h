/* Derivatives. Between its jumps, whatever is stepwise has the derivative zero. */
#pragma once

#include "expr/expr.h"

/* Whether the operation only jumps between levels, as comparisons, sign and floor do. */
bool ha_op_is_stepwise(HaOp op);

/* step, ramp, pulse, square, limit, min, max, mod and ceil in terms of comparisons, `if` and
 * floor. Any other node comes back as it is. */
const HaExpr *ha_expr_unfold(HaPool *pool, const HaExpr *node);

/* Gives the derivative of a symbol that is not constant; NULL stands for zero. */
typedef const HaExpr *(*HaSymbolRate)(const HaExpr *symbol, gpointer data);

const HaExpr *ha_expr_derive(HaPool *pool, const HaExpr *expr, HaSymbolRate rate, gpointer data);
const HaExpr *ha_expr_partial(HaPool *pool, const HaExpr *expr, const HaExpr *symbol);

typedef struct {
  const HaExpr *symbol;
  const HaExpr *slope; /* zero if the symbol only decides jumps */
  bool decides;        /* it stands in a condition, or in something else that is stepwise */
} HaPartial;

/* Appends an HaPartial for each symbol of `expr` that is not constant, in time that grows only
 * linearly with the length of a sum. */
void ha_expr_gradient(HaPool *pool, const HaExpr *expr, GArray *partials);
