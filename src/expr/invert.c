#include "expr/invert.h"

#include "expr/walk.h"

#include <math.h>

/* side = target, where only `side` holds the unknown. */
typedef struct {
  HaPool *pool;
  const HaExpr *x;
  const HaExpr *side;
  const HaExpr *target;
} Inversion;

const HaExpr *ha_expr_solve_linear(HaPool *pool, const HaExpr *residual, const HaPartial *x) {
  if (x->decides || ha_expr_is(x->slope, 0) || ha_expr_contains(x->slope, x->symbol))
    return NULL;
  const HaExpr *offset = ha_expr_replace(pool, residual, x->symbol, ha_number(pool, 0));
  const HaExpr *slope = NULL;
  /* The sign goes above the line, where it can cancel. */
  double factor = ha_expr_coefficient(pool, x->slope, &slope);
  return ha_div(pool, ha_scale(pool, -1 / factor, offset), slope);
}

static const HaExpr *solve_linear(const Inversion *it) {
  g_autoptr(GArray) partials = g_array_new(FALSE, FALSE, sizeof(HaPartial));
  ha_expr_gradient(it->pool, it->side, partials);
  for (guint i = 0; i < partials->len; i++)
    if (g_array_index(partials, HaPartial, i).symbol == it->x)
      return ha_expr_solve_linear(it->pool, ha_sub(it->pool, it->side, it->target),
                                  &g_array_index(partials, HaPartial, i));
  return NULL;
}

/* Moves the terms or factors that are free of x across. False if there are none. */
static bool move_free_parts(Inversion *it) {
  g_autoptr(GPtrArray) with_x = g_ptr_array_new();
  g_autoptr(GPtrArray) others = g_ptr_array_new();
  for (guint i = 0; i < it->side->n_args; i++) {
    const HaExpr *part = it->side->args[i];
    g_ptr_array_add(ha_expr_contains(part, it->x) ? with_x : others, (gpointer)part);
  }
  if (it->side->op == HA_OP_SUM) {
    it->target = ha_sub(it->pool, it->target, ha_sum(it->pool, others));
    it->side = ha_sum(it->pool, with_x);
  } else {
    it->target = ha_div(it->pool, it->target, ha_product(it->pool, others));
    it->side = ha_product(it->pool, with_x);
  }
  return others->len > 0;
}

static const HaExpr *signed_root(HaPool *pool, const HaExpr *y, double power) {
  return ha_mul(pool, ha_unary(pool, HA_OP_SIGN, y),
                ha_raise(pool, ha_unary(pool, HA_OP_ABS, y), 1 / power));
}

/* Any product of u, sign u and |u| that comes to sign u·|u|^p. */
static bool undo_signed_power(Inversion *it) {
  const HaExpr *u = NULL;
  double power = 0;
  double signs = 0;
  for (guint i = 0; i < ha_expr_n_factors(it->side); i++) {
    const HaExpr *base = NULL;
    double exponent = ha_expr_exponent(ha_expr_factor(it->side, i), &base);
    const HaExpr *inner = base->op == HA_OP_ABS || base->op == HA_OP_SIGN ? base->args[0] : base;
    if ((u && inner != u) || (base->op != HA_OP_ABS && exponent != floor(exponent)))
      return false;
    u = inner;
    power += base->op == HA_OP_SIGN ? 0 : exponent;
    signs += base->op == HA_OP_ABS ? 0 : exponent;
  }
  if (power == 0 || fmod(signs, 2) == 0)
    return false;
  it->target = fabs(power) == 1 ? ha_raise(it->pool, it->target, power)
                                : signed_root(it->pool, it->target, power);
  it->side = u;
  return true;
}

/* A root is never negative, so there its inverse must have no value either. */
static const HaExpr *unless_negative(HaPool *pool, const HaExpr *y, double exponent) {
  const HaExpr *power = ha_raise(pool, y, exponent);
  if (exponent != floor(exponent))
    return power;
  return ha_if(pool, ha_binary(pool, HA_OP_GREATER_EQUAL, y, ha_number(pool, 0)), power,
               ha_number(pool, NAN));
}

static bool undo_power(Inversion *it) {
  const HaExpr *base = it->side->args[0];
  const HaExpr *exponent = it->side->args[1];
  if (!ha_expr_contains(base, it->x)) {
    it->target = ha_div(it->pool, ha_unary(it->pool, HA_OP_LOG, it->target),
                        ha_unary(it->pool, HA_OP_LOG, base));
    it->side = exponent;
    return true;
  }
  if (exponent->op != HA_OP_NUMBER)
    return false;
  if (exponent->number == floor(exponent->number))
    return undo_signed_power(it);
  it->target = unless_negative(it->pool, it->target, 1 / exponent->number);
  it->side = base;
  return true;
}

static bool undo_function(Inversion *it) {
  static const HaOp inverses[][2] = {
      {HA_OP_EXP, HA_OP_LOG},    {HA_OP_LOG, HA_OP_EXP},    {HA_OP_SINH, HA_OP_ASINH},
      {HA_OP_ASINH, HA_OP_SINH}, {HA_OP_TANH, HA_OP_ATANH}, {HA_OP_ATANH, HA_OP_TANH},
  };
  const HaExpr *target = NULL;
  if (it->side->op == HA_OP_LOG10)
    target = ha_binary(it->pool, HA_OP_POWER, ha_number(it->pool, 10), it->target);
  for (guint i = 0; i < G_N_ELEMENTS(inverses); i++)
    if (inverses[i][0] == it->side->op)
      target = ha_unary(it->pool, inverses[i][1], it->target);
  if (!target)
    return false;
  it->target = target;
  it->side = it->side->args[0];
  return true;
}

static bool undo_outermost(Inversion *it) {
  switch (it->side->op) {
  case HA_OP_SUM:
    return move_free_parts(it);
  case HA_OP_PRODUCT:
    return move_free_parts(it) || undo_signed_power(it);
  case HA_OP_POWER:
    return undo_power(it);
  default:
    return undo_function(it);
  }
}

const HaExpr *ha_expr_solve(HaPool *pool, const HaExpr *residual, const HaExpr *x) {
  Inversion it = {pool, x, residual, ha_number(pool, 0)};
  do {
    const HaExpr *solution = it.side == x ? it.target : solve_linear(&it);
    if (solution)
      return solution;
  } while (undo_outermost(&it));
  return NULL;
}
