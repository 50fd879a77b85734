/* Instructions for jumps and kinks. Each reads a switch that is held between events, so that the
 * integrator sees smooth equations. */
#include "derive/emitter.h"

/* Within a loop abs(f) follows its argument, since a held f² for f·|f| may have no root just past
 * the kink. Everything else is held there too. */
typedef enum { HOLD_JUMP, HOLD_KINK, HOLD_KINK_OUTSIDE_LOOPS } Hold;

typedef struct {
  HaSwitchKind kind;
  const HaExpr *key; /* what tells it from other switches */
  const HaExpr *value;
  const HaExpr *node;
  Hold hold;
} Request;

/* Returns the switch, and through `reg` its value's register. */
static int find_switch(HaEmitter *self, Request request, int *reg) {
  HaSwitchTable *table = self->job->table;
  *reg = ha_emit(self, request.value);
  HaRegister kind = *ha_emitter_register(self, *reg);
  if (kind.depth == HA_DEPTH_PROLOGUE ||
      (self->integral_depth && kind.depth >= self->integral_depth))
    return HA_NO_SWITCH;
  int index = GPOINTER_TO_INT(g_hash_table_lookup(table->by_key, request.key)) - 1;
  if (index == HA_NO_SWITCH && self->job->finds_switches) {
    index = (int)table->switches->len;
    HaSwitch found = {.kind = request.kind, .timed = kind.shape != HA_SHAPE_ANY};
    g_array_append_val(table->switches, found);
    g_array_append_val(table->sources,
                       ((HaSwitchSource){request.value, request.node, self->computing}));
    g_hash_table_insert(table->by_key, (gpointer)request.key, GINT_TO_POINTER(index + 1));
  }
  if (self->job->finds_switches && request.hold == HOLD_JUMP)
    g_array_index(table->switches, HaSwitch, index).jumps = true;
  return request.hold == HOLD_KINK_OUTSIDE_LOOPS && kind.depth > HA_DEPTH_MAIN ? HA_NO_SWITCH
                                                                               : index;
}

static int emit_reading(HaEmitter *self, HaOpcode op, Request request, int table) {
  int value = 0;
  int index = find_switch(self, request, &value);
  HaRegister kind = *ha_emitter_register(self, value);
  if (kind.shape == HA_SHAPE_STRAIGHT && op != HA_DO_TABLE)
    kind.shape = HA_SHAPE_LEVEL;
  return ha_emit_instruction(self, (HaInstruction){op, 0, value, index, table}, kind);
}

/* x = scale·value, so that x < 1, 1 - x > 0 and sign((x - 1) / k) all share one switch. */
static const HaExpr *normalise(HaPool *pool, const HaExpr *x, const HaExpr **scale) {
  const HaExpr *value = x;
  *scale = ha_number(pool, 1);
  if (x->op == HA_OP_PRODUCT && !x->constant) {
    const HaExpr *parts[2];
    ha_expr_split_constant(pool, x, parts);
    *scale = parts[0];
    value = parts[1];
  }
  for (guint i = 0; value->op == HA_OP_SUM && i < value->n_args; i++) {
    const HaExpr *rest = NULL;
    if (value->args[i]->constant)
      continue;
    if (ha_expr_coefficient(pool, value->args[i], &rest) > 0)
      break;
    *scale = ha_neg(pool, *scale);
    return ha_neg(pool, value);
  }
  return value;
}

static Request sign_request(HaPool *pool, const HaExpr *value, const HaExpr *node, Hold hold) {
  return (Request){HA_SWITCH_SIGN, ha_unary(pool, HA_OP_SIGN, value), value, node, hold};
}

/* What x is worth below zero, at zero and above it. */
typedef struct {
  double below, at, above;
} Levels;

static int emit_levels(HaEmitter *self, const HaExpr *x, Levels levels, const HaExpr *node,
                       Hold hold) {
  HaPool *pool = self->pool;
  const HaExpr *scale = NULL;
  const HaExpr *value = normalise(pool, x, &scale);
  const HaExpr *zero = ha_number(pool, 0);
  const HaExpr *rises = ha_binary(pool, HA_OP_GREATER, scale, zero);
  const HaExpr *falls = ha_binary(pool, HA_OP_LESS, scale, zero);
  const double gains[2] = {levels.below - levels.at, levels.above - levels.at};
  int pairs[4];
  int count = 0;
  for (int above = 0; above < 2; above++) {
    const HaExpr *weight =
        ha_add(pool, ha_scale(pool, gains[above], rises), ha_scale(pool, gains[!above], falls));
    if (ha_expr_is(weight, 0))
      continue;
    pairs[2 * count] = ha_emit(self, weight);
    pairs[2 * count++ + 1] = emit_reading(self, above ? HA_DO_ABOVE : HA_DO_BELOW,
                                          sign_request(pool, value, node, hold), 0);
  }
  return ha_emit_linear(self, pairs, count, ha_emit_number(self, levels.at));
}

static int emit_comparison(HaEmitter *self, const HaExpr *comparison, Hold hold) {
  Levels levels = {ha_op_evaluate(comparison->op, (double[]){-1, 0}, 2),
                   ha_op_evaluate(comparison->op, (double[]){0, 0}, 2),
                   ha_op_evaluate(comparison->op, (double[]){1, 0}, 2)};
  return emit_levels(self, ha_sub(self->pool, comparison->args[0], comparison->args[1]), levels,
                     comparison, hold);
}

static int emit_select(HaEmitter *self, int condition, int then, int otherwise) {
  HaRegister kind = *ha_emitter_register(self, condition);
  const int branches[] = {then, otherwise};
  for (guint i = 0; i < G_N_ELEMENTS(branches); i++) {
    const HaRegister *branch = ha_emitter_register(self, branches[i]);
    kind = (HaRegister){MAX(kind.depth, branch->depth), MAX(kind.shape, branch->shape)};
  }
  return ha_emit_instruction(self, (HaInstruction){HA_DO_SELECT, 0, then, otherwise, condition},
                             kind);
}

/* A signal that holds a condition needs no second switch, which could not slide with the first. */
static bool is_truth(const HaPlan *plan, const HaExpr *expr) {
  while (expr->op == HA_OP_SYMBOL) {
    const HaStep *step = ha_plan_step_of(plan, expr);
    if (!step || step->n_unknowns)
      return false;
    expr = step->assignments[0].value;
  }
  if (expr->op == HA_OP_IF)
    return ha_expr_is(expr->args[1], 1) && ha_expr_is(expr->args[2], 0);
  return (expr->op >= HA_OP_LESS && expr->op <= HA_OP_NOT) || expr->op == HA_OP_STEP ||
         expr->op == HA_OP_PULSE || expr->op == HA_OP_SQUARE;
}

const HaExpr *ha_plan_truth(const HaPlan *plan, HaPool *pool, const HaExpr *expr) {
  return is_truth(plan, expr) ? expr : ha_binary(pool, HA_OP_NOT_EQUAL, expr, ha_number(pool, 0));
}

static int emit_truth(HaEmitter *self, const HaExpr *expr) {
  return ha_emit(self, ha_plan_truth(self->job->plan, self->pool, expr));
}

static int emit_if(HaEmitter *self, const HaExpr *node, int condition) {
  int then = ha_emit(self, node->args[1]);
  return emit_select(self, condition, then, ha_emit(self, node->args[2]));
}

/* The `if` that min, max, ramp or limit unfolds to has the same value on both sides. */
static bool unfolds_to_kink(const HaExpr *expr, const HaExpr *unfolded) {
  return (expr->op == HA_OP_MIN || expr->op == HA_OP_MAX || expr->op == HA_OP_RAMP ||
          expr->op == HA_OP_LIMIT) &&
         unfolded->op == HA_OP_IF && unfolded->args[0]->op >= HA_OP_LESS &&
         unfolded->args[0]->op <= HA_OP_GREATER_EQUAL;
}

static int emit_logic(HaEmitter *self, const HaExpr *node) {
  int yes = ha_emit_number(self, 1);
  int no = ha_emit_number(self, 0);
  int first = emit_truth(self, node->args[0]);
  if (node->op == HA_OP_NOT)
    return emit_select(self, first, no, yes);
  int second = emit_truth(self, node->args[1]);
  return node->op == HA_OP_AND ? emit_select(self, first, second, no)
                               : emit_select(self, first, yes, second);
}

static const Levels SIGN_LEVELS = {-1, 0, 1};

int ha_emit_sign_in_kink(HaEmitter *self, const HaExpr *sign) {
  return emit_levels(self, sign->args[0], SIGN_LEVELS, sign, HOLD_KINK_OUTSIDE_LOOPS);
}

int ha_emit_magnitude(HaEmitter *self, const HaExpr *abs) {
  const HaExpr *scale = NULL;
  const HaExpr *value = normalise(self->pool, abs->args[0], &scale);
  int reg = 0;
  find_switch(self, sign_request(self->pool, value, abs, HOLD_KINK), &reg);
  return ha_emit_function(self, HA_FUNCTION_ABS, ha_emit(self, abs->args[0]));
}

static int emit_abs(HaEmitter *self, const HaExpr *abs) {
  int sign = ha_emit_sign_in_kink(self, abs);
  return ha_emit_binary(self, HA_DO_MULTIPLY, sign, ha_emit(self, abs->args[0]));
}

static int emit_table(HaEmitter *self, const HaExpr *node) {
  g_autofree int *points = g_new(int, node->n_args);
  points[0] = (int)node->n_args / 2;
  for (guint i = 1; i < node->n_args; i++)
    points[i] = ha_emit(self, node->args[i]);
  int table = (int)self->operands->len;
  g_array_append_vals(self->operands, points, node->n_args);
  const HaExpr *key = ha_apply(self->pool, HA_OP_TABLE, node->args, node->n_args);
  return emit_reading(self, node->op == HA_OP_TABLE ? HA_DO_TABLE : HA_DO_TABLE_SLOPE,
                      (Request){HA_SWITCH_TABLE, key, node->args[0], key, HOLD_JUMP}, table);
}

/* While the sign of y is held, the angle goes on past ±π rather than jumping. */
static int emit_angle(HaEmitter *self, const HaExpr *node) {
  int y = ha_emit(self, node->args[0]);
  int angle = ha_emit_binary(self, HA_DO_ATAN2, y, ha_emit(self, node->args[1]));
  int held = emit_levels(self, node->args[0], (Levels){0, 1, 1}, node, HOLD_JUMP);
  int one = ha_emit_number(self, 1);
  int turns[4];
  for (int above = 0; above < 2; above++) {
    int margin = ha_emit_number(self, above ? G_PI_2 : -G_PI_2);
    int beyond = ha_emit_linear(self, (int[]){one, angle}, 1, margin);
    turns[2 * above] = ha_emit_number(self, above ? 2 * G_PI : -2 * G_PI);
    int crossed = ha_emit_instruction(
        self, (HaInstruction){above ? HA_DO_BELOW : HA_DO_ABOVE, 0, beyond, HA_NO_SWITCH, 0},
        *ha_emitter_register(self, beyond));
    int zero = ha_emit_number(self, 0);
    turns[2 * above + 1] = emit_select(self, held, above ? crossed : zero, above ? zero : crossed);
  }
  return ha_emit_linear(self, (int[]){one, angle, turns[0], turns[1], turns[2], turns[3]}, 3,
                        ha_emit_number(self, 0));
}

int ha_emit_switching(HaEmitter *self, const HaExpr *expr) {
  const HaExpr *unfolded = ha_expr_unfold(self->pool, expr);
  if (unfolds_to_kink(expr, unfolded))
    return emit_if(self, unfolded, emit_comparison(self, unfolded->args[0], HOLD_KINK));
  if (unfolded != expr)
    return ha_emit(self, unfolded);
  switch (expr->op) {
  case HA_OP_IF:
    return emit_if(self, expr, emit_truth(self, expr->args[0]));
  case HA_OP_AND:
  case HA_OP_OR:
  case HA_OP_NOT:
    return emit_logic(self, expr);
  case HA_OP_SIGN:
    return emit_levels(self, expr->args[0], SIGN_LEVELS, expr, HOLD_JUMP);
  case HA_OP_ABS:
    return emit_abs(self, expr);
  case HA_OP_FLOOR:
    return emit_reading(self, HA_DO_FLOOR,
                        (Request){HA_SWITCH_FLOOR, expr, expr->args[0], expr, HOLD_JUMP}, 0);
  case HA_OP_TABLE:
  case HA_OP_TABLE_SLOPE:
    return emit_table(self, expr);
  case HA_OP_ATAN2:
    return emit_angle(self, expr);
  default:
    return emit_comparison(self, expr, HOLD_JUMP);
  }
}
