/* Exact derivatives of a program, by the chain rule: each instruction's slopes are found once, and
 * then carry any number of directions, or of rounding errors, forward. */
#include "tape/frame-private.h"

#include <float.h>
#include <math.h>

static double function_slope(HaFunction function, double x, double value) {
  switch (function) {
  case HA_FUNCTION_SIN:
    return cos(x);
  case HA_FUNCTION_COS:
    return -sin(x);
  case HA_FUNCTION_TAN:
    return 1 + value * value;
  case HA_FUNCTION_ASIN:
    return 1 / sqrt(1 - x * x);
  case HA_FUNCTION_ACOS:
    return -1 / sqrt(1 - x * x);
  case HA_FUNCTION_ATAN:
    return 1 / (1 + x * x);
  case HA_FUNCTION_SINH:
    return cosh(x);
  case HA_FUNCTION_COSH:
    return sinh(x);
  case HA_FUNCTION_TANH:
    return 1 / (cosh(x) * cosh(x));
  case HA_FUNCTION_ASINH:
    return 1 / hypot(1, x);
  case HA_FUNCTION_ATANH:
    return 1 / (1 - x * x);
  case HA_FUNCTION_EXP:
    return value;
  case HA_FUNCTION_LOG:
    return 1 / x;
  case HA_FUNCTION_LOG10:
    return 1 / (x * M_LN10);
  case HA_FUNCTION_ABS:
    return (x > 0) - (x < 0);
  case HA_FUNCTION_SQRT:
    return 0.5 / value;
  }
  return 0;
}

/* An infinite slope counts as none. A huge one in its place would make an implicit method's
 * corrections vanish, and it would take that for convergence. */
static void set_slopes(double slopes[2], double by_a, double by_b) {
  slopes[0] = isfinite(by_a) ? by_a : 0;
  slopes[1] = isfinite(by_b) ? by_b : 0;
}

static void find_slopes(const HaFrame *frame, const HaInstruction *it, double slopes[2]) {
  const double *r = frame->registers;
  switch (it->op) {
  case HA_DO_MULTIPLY:
    set_slopes(slopes, r[it->b], r[it->a]);
    break;
  case HA_DO_DIVIDE:
    set_slopes(slopes, 1 / r[it->b], -r[it->to] / r[it->b]);
    break;
  case HA_DO_POWER:
    set_slopes(slopes, r[it->b] * pow(r[it->a], r[it->b] - 1), r[it->to] * log(r[it->a]));
    break;
  case HA_DO_ATAN2: {
    double square = r[it->a] * r[it->a] + r[it->b] * r[it->b];
    set_slopes(slopes, r[it->b] / square, -r[it->a] / square);
    break;
  }
  case HA_DO_FUNCTION:
    set_slopes(slopes, function_slope(it->c, r[it->a], r[it->to]), 0);
    break;
  case HA_DO_SELECT:
    set_slopes(slopes, r[it->c], 1 - r[it->c]);
    break;
  case HA_DO_TABLE:
    set_slopes(slopes, ha_table_value(frame, it, true), 0);
    break;
  default:
    break;
  }
}

void ha_range_linearise(HaFrame *frame, HaIndexRange range) {
  for (int i = range.begin; i < range.end; i++) {
    const HaInstruction *it = &frame->program->instructions[i];
    if (it->op == HA_DO_SOLVE) {
      ha_loop_linearise(&frame->loops[it->a]);
      i += it->b;
    } else {
      find_slopes(frame, it, frame->slopes[i]);
    }
  }
}

/* Skipping zeros keeps a branch that is not taken from spoiling the sum. */
static inline double carry(double slope, double change) {
  return slope != 0 && change != 0 ? slope * change : 0;
}

void ha_range_tangent(HaFrame *frame, HaIndexRange range, double *tangents) {
  const double *r = frame->registers;
  double *d = tangents;
  for (int i = range.begin; i < range.end; i++) {
    const HaInstruction *it = &frame->program->instructions[i];
    const double *slopes = frame->slopes[i];
    double change = 0;
    switch (it->op) {
    case HA_DO_LINEAR: {
      const int *pair = frame->program->operands + it->a;
      for (int k = 0; k < it->b; k++, pair += 2)
        change += carry(r[pair[0]], d[pair[1]]);
      break;
    }
    case HA_DO_ABOVE:
    case HA_DO_BELOW: {
      const HaMode *mode = ha_held_mode(frame, it);
      change = !mode ? 0 : it->op == HA_DO_ABOVE ? mode->seed : -mode->seed;
      break;
    }
    case HA_DO_SOLVE:
      ha_loop_tangent(&frame->loops[it->a], d);
      i += it->b;
      continue;
    case HA_DO_INTEGRATE:
      change = ha_integrate(frame, i, d);
      i += it->b;
      break;
    default:
      change = carry(slopes[0], d[it->a]);
      if (ha_opcode_reads_b(it->op))
        change += carry(slopes[1], d[it->b]);
      if (it->op == HA_DO_SELECT)
        change += carry(r[it->a] - r[it->b], d[it->c]);
    }
    d[it->to] = change;
  }
}

void ha_range_noise(const HaFrame *frame, HaIndexRange range, double *bounds) {
  const double *r = frame->registers;
  for (int i = range.begin; i < range.end; i++) {
    const HaInstruction *it = &frame->program->instructions[i];
    if (it->op == HA_DO_SOLVE) {
      ha_loop_noise(&frame->loops[it->a], bounds);
      continue;
    }
    double bound = DBL_EPSILON * fabs(r[it->to]);
    if (it->op == HA_DO_LINEAR) {
      const int *pair = frame->program->operands + it->a;
      for (int k = 0; k < it->b; k++, pair += 2)
        bound += fabs(r[pair[0]]) * (bounds[pair[1]] + DBL_EPSILON * fabs(r[pair[1]]));
    } else {
      bound += carry(fabs(frame->slopes[i][0]), bounds[it->a]);
      if (ha_opcode_reads_b(it->op))
        bound += carry(fabs(frame->slopes[i][1]), bounds[it->b]);
    }
    bounds[it->to] = bound;
  }
}
