/* The interpreter. */
#include "tape/frame-private.h"

#include <math.h>

static double (*const functions[])(double) = {
    [HA_FUNCTION_SIN] = sin,     [HA_FUNCTION_COS] = cos,     [HA_FUNCTION_TAN] = tan,
    [HA_FUNCTION_ASIN] = asin,   [HA_FUNCTION_ACOS] = acos,   [HA_FUNCTION_ATAN] = atan,
    [HA_FUNCTION_SINH] = sinh,   [HA_FUNCTION_COSH] = cosh,   [HA_FUNCTION_TANH] = tanh,
    [HA_FUNCTION_ASINH] = asinh, [HA_FUNCTION_ATANH] = atanh, [HA_FUNCTION_EXP] = exp,
    [HA_FUNCTION_LOG] = log,     [HA_FUNCTION_LOG10] = log10, [HA_FUNCTION_ABS] = fabs,
    [HA_FUNCTION_SQRT] = sqrt,
};

const HaMode *ha_held_mode(const HaFrame *frame, const HaInstruction *instruction) {
  if (instruction->b == HA_NO_SWITCH)
    return NULL;
  const HaMode *mode = &frame->shared->modes[instruction->b];
  return mode->loose || (frame->shared->released && !mode->pinned) ? NULL : mode;
}

double ha_frame_table_point(const HaFrame *frame, int table, int k) {
  const int *points = frame->program->operands + table;
  return k < 0 ? -INFINITY : k >= points[0] ? INFINITY : frame->registers[points[1 + 2 * k]];
}

int ha_frame_table_cell(const HaFrame *frame, int table, double x) {
  int low = 0;
  int high = frame->program->operands[table];
  while (low < high) {
    int middle = (low + high) / 2;
    if (ha_frame_table_point(frame, table, middle) <= x)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

double ha_table_value(const HaFrame *frame, const HaInstruction *instruction, bool want_slope) {
  const double *r = frame->registers;
  double x = r[instruction->a];
  if (isnan(x))
    return x;
  const HaMode *mode = ha_held_mode(frame, instruction);
  int cell = mode ? (int)mode->cell : ha_frame_table_cell(frame, instruction->c, x);
  int count = frame->program->operands[instruction->c];
  const int *points = frame->program->operands + instruction->c + 1;
  if (cell == 0 || cell == count)
    return want_slope ? 0 : r[points[cell ? 2 * count - 1 : 1]];
  const int *from = points + 2 * (cell - 1);
  double slope = (r[from[3]] - r[from[1]]) / (r[from[2]] - r[from[0]]);
  return want_slope ? slope : r[from[1]] + slope * (x - r[from[0]]);
}

static double switched_value(const HaFrame *frame, const HaInstruction *instruction) {
  double x = frame->registers[instruction->a];
  if (isnan(x))
    return x;
  const HaMode *mode = ha_held_mode(frame, instruction);
  if (instruction->op == HA_DO_ABOVE)
    return mode ? mode->above : x > 0;
  if (instruction->op == HA_DO_BELOW)
    return mode ? mode->below : x < 0;
  return mode ? mode->cell : floor(x);
}

/* Both branches have been computed, and the one not taken may well be NaN. */
static double select_branch(double weight, double then, double otherwise) {
  return weight == 1 ? then : weight == 0 ? otherwise : weight * then + (1 - weight) * otherwise;
}

void ha_range_evaluate(HaFrame *frame, HaIndexRange range) {
  double *r = frame->registers;
  const HaInstruction *code = frame->program->instructions;
  const int *operands = frame->program->operands;
  for (int i = range.begin; i < range.end; i++) {
    const HaInstruction *it = &code[i];
    switch (it->op) {
    case HA_DO_LINEAR: {
      const int *pair = operands + it->a;
      double sum = 0;
      for (int k = 0; k < it->b; k++, pair += 2)
        sum += r[pair[0]] * r[pair[1]];
      r[it->to] = sum + r[it->c];
      break;
    }
    case HA_DO_MULTIPLY:
      r[it->to] = r[it->a] * r[it->b];
      break;
    case HA_DO_DIVIDE:
      r[it->to] = r[it->a] / r[it->b];
      break;
    case HA_DO_POWER:
      r[it->to] = pow(r[it->a], r[it->b]);
      break;
    case HA_DO_ATAN2:
      r[it->to] = atan2(r[it->a], r[it->b]);
      break;
    case HA_DO_FUNCTION:
      r[it->to] = functions[it->c](r[it->a]);
      break;
    case HA_DO_SELECT:
      r[it->to] = select_branch(r[it->c], r[it->a], r[it->b]);
      break;
    case HA_DO_ABOVE:
    case HA_DO_BELOW:
    case HA_DO_FLOOR:
      r[it->to] = switched_value(frame, it);
      break;
    case HA_DO_TABLE:
    case HA_DO_TABLE_SLOPE:
      r[it->to] = ha_table_value(frame, it, it->op == HA_DO_TABLE_SLOPE);
      break;
    case HA_DO_SOLVE:
      ha_loop_solve(&frame->loops[it->a]);
      i += it->b;
      break;
    case HA_DO_INTEGRATE:
      r[it->to] = ha_integrate(frame, i, NULL);
      i += it->b;
      break;
    }
  }
}
