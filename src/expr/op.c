/* What each operation is called, and what it does to plain numbers. */
#include "expr/expr.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* So that cos(pi / 2) is zero, though pi is rounded. */
static double unless_rounding(double value, double angle) {
  return fabs(value) <= 2 * DBL_EPSILON * fabs(angle) ? 0 : value;
}

static double sine(double x) {
  return unless_rounding(sin(x), x);
}

static double cosine(double x) {
  return unless_rounding(cos(x), x);
}

static double sign(double x) {
  return isnan(x) ? x : (x > 0) - (x < 0);
}

static double step(double x) {
  return isnan(x) ? x : x >= 0;
}

static double ramp(double x) {
  return x < 0 ? 0 : x;
}

static double modulo(double x, double period) {
  return x - period * floor(x / period);
}

static const struct {
  const char *name;
  guint arity;
  double (*unary)(double);
} ops[HA_N_OPS] = {
    [HA_OP_POWER] = {NULL, 2, NULL},      [HA_OP_SIN] = {"sin", 1, sine},
    [HA_OP_COS] = {"cos", 1, cosine},     [HA_OP_TAN] = {"tan", 1, tan},
    [HA_OP_ASIN] = {"asin", 1, asin},     [HA_OP_ACOS] = {"acos", 1, acos},
    [HA_OP_ATAN] = {"atan", 1, atan},     [HA_OP_ATAN2] = {"atan2", 2, NULL},
    [HA_OP_SINH] = {"sinh", 1, sinh},     [HA_OP_COSH] = {"cosh", 1, cosh},
    [HA_OP_TANH] = {"tanh", 1, tanh},     [HA_OP_ASINH] = {"asinh", 1, asinh},
    [HA_OP_ATANH] = {"atanh", 1, atanh},  [HA_OP_EXP] = {"exp", 1, exp},
    [HA_OP_LOG] = {"log", 1, log},        [HA_OP_LOG10] = {"log10", 1, log10},
    [HA_OP_ABS] = {"abs", 1, fabs},       [HA_OP_SIGN] = {"sign", 1, sign},
    [HA_OP_MIN] = {"min", 2, NULL},       [HA_OP_MAX] = {"max", 2, NULL},
    [HA_OP_FLOOR] = {"floor", 1, floor},  [HA_OP_CEIL] = {"ceil", 1, ceil},
    [HA_OP_MOD] = {"mod", 2, NULL},       [HA_OP_STEP] = {"step", 1, step},
    [HA_OP_RAMP] = {"ramp", 1, ramp},     [HA_OP_PULSE] = {"pulse", 2, NULL},
    [HA_OP_SQUARE] = {"square", 3, NULL}, [HA_OP_LIMIT] = {"limit", 3, NULL},
    [HA_OP_LESS] = {NULL, 2, NULL},       [HA_OP_LESS_EQUAL] = {NULL, 2, NULL},
    [HA_OP_GREATER] = {NULL, 2, NULL},    [HA_OP_GREATER_EQUAL] = {NULL, 2, NULL},
    [HA_OP_EQUAL] = {NULL, 2, NULL},      [HA_OP_NOT_EQUAL] = {NULL, 2, NULL},
    [HA_OP_AND] = {NULL, 2, NULL},        [HA_OP_OR] = {NULL, 2, NULL},
    [HA_OP_NOT] = {NULL, 1, NULL},        [HA_OP_IF] = {NULL, 3, NULL},
    [HA_OP_TABLE] = {"table", 0, NULL},   [HA_OP_DER] = {"der", 1, NULL},
    [HA_OP_INTEGRAL] = {NULL, 2, NULL},
};

const char *ha_op_name(HaOp op) {
  return ops[op].name;
}

HaOp ha_op_named(const char *name) {
  for (HaOp op = 0; op < HA_N_OPS; op++)
    if (ops[op].name && strcmp(ops[op].name, name) == 0)
      return op;
  return HA_N_OPS;
}

guint ha_op_arity(HaOp op) {
  return ops[op].arity;
}

static double look_up(const double *args, guint n_args, bool want_slope) {
  double x = args[0];
  guint next = 1;
  while (next < n_args && args[next] <= x)
    next += 2;
  if (next == 1 || next >= n_args)
    return want_slope ? 0 : args[next == 1 ? 2 : n_args - 1];
  double slope = (args[next + 1] - args[next - 1]) / (args[next] - args[next - 2]);
  return want_slope ? slope : args[next - 1] + slope * (x - args[next - 2]);
}

static double evaluate_binary(HaOp op, double a, double b) {
  switch (op) {
  case HA_OP_POWER:
    return b == 0.5 ? sqrt(a) : b == -1 ? 1 / a : pow(a, b);
  case HA_OP_ATAN2:
    return atan2(a, b);
  case HA_OP_MIN:
    return MIN(a, b);
  case HA_OP_MAX:
    return MAX(a, b);
  case HA_OP_MOD:
    return modulo(a, b);
  case HA_OP_PULSE:
    return a >= 0 && a < b;
  case HA_OP_LESS:
    return a < b;
  case HA_OP_LESS_EQUAL:
    return a <= b;
  case HA_OP_GREATER:
    return a > b;
  case HA_OP_GREATER_EQUAL:
    return a >= b;
  case HA_OP_EQUAL:
    return a == b;
  case HA_OP_NOT_EQUAL:
    return a != b;
  default:
    return NAN;
  }
}

/* As in `x > 0 and sqrt(x) < 1`, one operand may settle it while the other has no value. */
static double evaluate_logic(double a, double b, bool decisive) {
  if ((!isnan(a) && (a != 0) == decisive) || (!isnan(b) && (b != 0) == decisive))
    return decisive;
  return isnan(a) || isnan(b) ? NAN : !decisive;
}

double ha_op_evaluate(HaOp op, const double *args, guint n_args) {
  if (op == HA_OP_IF)
    return isnan(args[0]) ? NAN : args[args[0] != 0 ? 1 : 2];
  if (op == HA_OP_AND || op == HA_OP_OR)
    return evaluate_logic(args[0], args[1], op == HA_OP_OR);
  for (guint i = 0; i < n_args; i++)
    if (isnan(args[i]))
      return NAN;
  if (ops[op].unary)
    return ops[op].unary(args[0]);
  double total = op == HA_OP_PRODUCT;
  switch (op) {
  case HA_OP_SUM:
  case HA_OP_PRODUCT:
    for (guint i = 0; i < n_args; i++)
      total = op == HA_OP_SUM ? total + args[i] : total * args[i];
    return total;
  case HA_OP_NOT:
    return args[0] == 0;
  case HA_OP_SQUARE:
    return modulo(args[0], args[1]) < args[2] * args[1];
  case HA_OP_LIMIT:
    return args[0] < args[1] ? args[1] : MIN(args[0], args[2]);
  case HA_OP_TABLE:
  case HA_OP_TABLE_SLOPE:
    return look_up(args, n_args, op == HA_OP_TABLE_SLOPE);
  case HA_OP_DER:
    return 0;
  default:
    return n_args == 2 ? evaluate_binary(op, args[0], args[1]) : NAN;
  }
}
