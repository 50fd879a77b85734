/* The signs that an expression can take. */
#include "derive/states.h"

#include "expr/walk.h"

#include <math.h>

enum { NEGATIVE = 1, ZERO = 2, POSITIVE = 4, ANY = 7, LARGEST_STUDIED = 500 };

static guint negated(guint signs) {
  return (signs & ZERO) | (signs & NEGATIVE ? POSITIVE : 0) | (signs & POSITIVE ? NEGATIVE : 0);
}

static guint of_product(guint a, guint b) {
  return (a & ZERO) | (a & POSITIVE ? b : 0) | (a & NEGATIVE ? negated(b) : 0);
}

static guint of_sum(guint a, guint b) {
  guint strict = (a | b) & ~ZERO;
  return strict == (NEGATIVE | POSITIVE) ? ANY : strict | (a & b & ZERO);
}

static guint signs_of(const HaExpr *expr, const double *values) {
  if (expr->constant) {
    double value = ha_expr_evaluate(expr, values);
    return value > 0 ? POSITIVE : value < 0 ? NEGATIVE : ANY;
  }
  guint signs = expr->n_args ? signs_of(expr->args[0], values) : ANY;
  switch (expr->op) {
  case HA_OP_SUM:
  case HA_OP_PRODUCT:
    for (guint i = 1; i < expr->n_args; i++)
      signs = (expr->op == HA_OP_SUM ? of_sum : of_product)(signs, signs_of(expr->args[i], values));
    return signs;
  case HA_OP_POWER:
    if (expr->args[1]->op != HA_OP_NUMBER)
      return signs == POSITIVE ? POSITIVE : ANY;
    return fabs(fmod(expr->args[1]->number, 2)) == 1 ? signs : POSITIVE | (signs & ZERO);
  case HA_OP_ABS:
    return POSITIVE | (signs & ZERO);
  case HA_OP_EXP:
  case HA_OP_COSH:
    return POSITIVE;
  case HA_OP_IF:
    return signs_of(expr->args[1], values) | signs_of(expr->args[2], values);
  default:
    return ANY;
  }
}

bool ha_is_never_zero(const HaExpr *expr, const double *values) {
  if (ha_expr_size(expr, LARGEST_STUDIED) == LARGEST_STUDIED)
    return false;
  guint signs = signs_of(expr, values);
  return signs == POSITIVE || signs == NEGATIVE;
}
