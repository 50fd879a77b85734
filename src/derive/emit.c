/* Instructions for arithmetic and smooth functions. */
#include "derive/emitter.h"

int ha_emit_register(HaEmitter *self, guint depth, HaTimeShape shape) {
  g_array_append_val(self->registers, ((HaRegister){depth, shape}));
  g_array_set_size(self->numbers, self->registers->len);
  return (int)self->registers->len - 1;
}

void ha_emitter_know(HaEmitter *self, const HaExpr *expr, int reg) {
  if (expr->id >= self->n_known) {
    const guint before = self->n_known;
    self->n_known = expr->id + expr->id / 4 + 1;
    self->known = g_renew(int, self->known, self->n_known);
    memset(self->known + before, 0, (self->n_known - before) * sizeof(int));
  }
  self->known[expr->id] = reg + 1;
  if (self->integral_depth && ha_emitter_register(self, reg)->depth >= self->integral_depth)
    g_ptr_array_add(self->transient, (gpointer)expr);
}

int ha_emit_number(HaEmitter *self, double value) {
  return ha_emit(self, ha_number(self->pool, value));
}

int ha_emit_instruction(HaEmitter *self, HaInstruction instruction, HaRegister kind) {
  instruction.to = ha_emit_register(self, kind.depth, kind.shape);
  g_array_append_val(self->code->pdata[kind.depth], instruction);
  return instruction.to;
}

int ha_emit_function(HaEmitter *self, HaFunction function, int x) {
  HaRegister kind = *ha_emitter_register(self, x);
  kind.shape = kind.shape == HA_SHAPE_LEVEL ? HA_SHAPE_LEVEL : HA_SHAPE_ANY;
  return ha_emit_instruction(self, (HaInstruction){HA_DO_FUNCTION, 0, x, 0, function}, kind);
}

int ha_emit_binary(HaEmitter *self, HaOpcode op, int a, int b) {
  HaRegister first = *ha_emitter_register(self, a);
  HaRegister second = *ha_emitter_register(self, b);
  bool scales = op == HA_DO_MULTIPLY || (op == HA_DO_DIVIDE && second.shape == HA_SHAPE_LEVEL);
  guint degree = (first.shape + second.shape) * (scales ? 1 : HA_SHAPE_ANY);
  return ha_emit_instruction(
      self, (HaInstruction){op, 0, a, b, 0},
      (HaRegister){MAX(first.depth, second.depth), MIN(degree, HA_SHAPE_ANY)});
}

int ha_emit_linear(HaEmitter *self, const int *pairs, int count, int constant) {
  HaRegister kind = {HA_DEPTH_PROLOGUE, HA_SHAPE_LEVEL};
  for (int k = 0; k < count; k++) {
    const HaRegister *term = ha_emitter_register(self, pairs[2 * k + 1]);
    kind = (HaRegister){MAX(kind.depth, term->depth), MAX(kind.shape, term->shape)};
  }
  HaInstruction instruction = {HA_DO_LINEAR, 0, (int)self->operands->len, count, constant};
  g_array_append_vals(self->operands, pairs, 2 * count);
  return ha_emit_instruction(self, instruction, kind);
}

guint ha_emitter_open_body(HaEmitter *self) {
  g_ptr_array_add(self->code, g_array_new(FALSE, FALSE, sizeof(HaInstruction)));
  return self->code->len - 1;
}

void ha_emitter_close_body(HaEmitter *self, HaInstruction owner) {
  guint depth = self->code->len - 1;
  g_autoptr(GArray) body = g_ptr_array_steal_index(self->code, depth);
  owner.b = (int)body->len;
  g_array_append_val(self->code->pdata[depth - 1], owner);
  g_array_append_vals(self->code->pdata[depth - 1], body->data, body->len);
  for (guint i = 0; i < body->len; i++)
    ha_emitter_register(self, g_array_index(body, HaInstruction, i).to)->depth = depth - 1;
}

static int emit_sum(HaEmitter *self, const HaExpr *sum) {
  g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GPtrArray) constants = g_ptr_array_new();
  for (guint i = 0; i < sum->n_args; i++) {
    const HaExpr *term = sum->args[i];
    const HaExpr *parts[2] = {ha_number(self->pool, 1), term};
    if (term->constant && !sum->constant) {
      g_ptr_array_add(constants, (gpointer)term);
      continue;
    }
    if (!term->constant && term->op == HA_OP_PRODUCT)
      ha_expr_split_constant(self->pool, term, parts);
    int pair[2] = {ha_emit(self, parts[0]), 0};
    pair[1] = ha_emit(self, parts[1]);
    g_array_append_vals(pairs, pair, 2);
  }
  return ha_emit_linear(self, &g_array_index(pairs, int, 0), (int)pairs->len / 2,
                        ha_emit(self, ha_sum(self->pool, constants)));
}

bool ha_product_vanishes_with(const HaExpr *product, const HaExpr *x) {
  for (guint i = 0; i < product->n_args; i++) {
    const HaExpr *base = NULL;
    if (ha_expr_exponent(product->args[i], &base) > 0 &&
        (base == x || (base->op == HA_OP_ABS && base->args[0] == x)))
      return true;
  }
  return false;
}

static int emit_quotient(HaEmitter *self, const HaExpr *product) {
  int parts[2] = {-1, -1};
  for (guint i = 0; i < ha_expr_n_factors(product); i++) {
    const HaExpr *factor = ha_expr_factor(product, i);
    const HaExpr *base = NULL;
    double exponent = ha_expr_exponent(factor, &base);
    bool below = exponent < 0;
    int reg = factor->op == HA_OP_SIGN && ha_product_vanishes_with(product, factor->args[0])
                  ? ha_emit_sign_in_kink(self, factor)
                  : ha_emit(self, below ? ha_raise(self->pool, base, -exponent) : factor);
    parts[below] = parts[below] < 0 ? reg : ha_emit_binary(self, HA_DO_MULTIPLY, parts[below], reg);
  }
  if (parts[1] < 0)
    return parts[0];
  return ha_emit_binary(self, HA_DO_DIVIDE, parts[0] < 0 ? ha_emit_number(self, 1) : parts[0],
                        parts[1]);
}

static int emit_product(HaEmitter *self, const HaExpr *product) {
  const HaExpr *parts[2];
  ha_expr_split_constant(self->pool, product, parts);
  if (product->constant || parts[1] == product)
    return emit_quotient(self, product);
  int constant = ha_emit(self, parts[0]);
  return ha_emit_binary(self, HA_DO_MULTIPLY, constant, ha_emit(self, parts[1]));
}

static int emit_power(HaEmitter *self, const HaExpr *power) {
  const HaExpr *exponent = power->args[1];
  if (exponent->op == HA_OP_NUMBER && exponent->number < 0)
    return emit_quotient(self, power);
  const HaExpr *base = power->args[0];
  int x = base->op == HA_OP_ABS ? ha_emit_magnitude(self, base) : ha_emit(self, base);
  if (ha_expr_is(exponent, 0.5))
    return ha_emit_function(self, HA_FUNCTION_SQRT, x);
  if (ha_expr_is(exponent, 2))
    return ha_emit_binary(self, HA_DO_MULTIPLY, x, x);
  if (ha_expr_is(exponent, 3))
    return ha_emit_binary(self, HA_DO_MULTIPLY, x, ha_emit(self, ha_raise(self->pool, base, 2)));
  return ha_emit_binary(self, HA_DO_POWER, x, ha_emit(self, exponent));
}

static int emit_integral(HaEmitter *self, const HaExpr *integral) {
  guint outer_depth = self->integral_depth;
  guint first_transient = self->transient->len;
  guint depth = self->integral_depth = ha_emitter_open_body(self);
  int variable = ha_emit_register(self, depth, HA_SHAPE_ANY);
  ha_emitter_know(self, integral->args[1], variable);
  int integrand = ha_emit(self, integral->args[0]);
  int result = ha_emit_register(self, depth - 1, HA_SHAPE_ANY);
  ha_emitter_close_body(self, (HaInstruction){HA_DO_INTEGRATE, result, integrand, 0, variable});
  for (guint i = first_transient; i < self->transient->len; i++)
    self->known[((const HaExpr *)self->transient->pdata[i])->id] = 0;
  g_ptr_array_set_size(self->transient, (int)first_transient);
  self->integral_depth = outer_depth;
  return result;
}

static int emit_leaf(HaEmitter *self, const HaExpr *leaf) {
  int reg = leaf->constant ? ha_emit_register(self, HA_DEPTH_PROLOGUE, HA_SHAPE_LEVEL)
                           : ha_emit_register(self, HA_DEPTH_MAIN, HA_SHAPE_ANY);
  if (leaf->op == HA_OP_NUMBER)
    g_array_index(self->numbers, double, reg) = leaf->number;
  else
    g_array_append_val(self->loads, ((HaSlotLink){reg, (int)leaf->symbol->index}));
  return reg;
}

static int emit_node(HaEmitter *self, const HaExpr *expr) {
  static const struct {
    HaOp op;
    HaFunction function;
  } smooth[] = {
      {HA_OP_SIN, HA_FUNCTION_SIN},     {HA_OP_COS, HA_FUNCTION_COS},
      {HA_OP_TAN, HA_FUNCTION_TAN},     {HA_OP_ASIN, HA_FUNCTION_ASIN},
      {HA_OP_ACOS, HA_FUNCTION_ACOS},   {HA_OP_ATAN, HA_FUNCTION_ATAN},
      {HA_OP_SINH, HA_FUNCTION_SINH},   {HA_OP_COSH, HA_FUNCTION_COSH},
      {HA_OP_TANH, HA_FUNCTION_TANH},   {HA_OP_ASINH, HA_FUNCTION_ASINH},
      {HA_OP_ATANH, HA_FUNCTION_ATANH}, {HA_OP_EXP, HA_FUNCTION_EXP},
      {HA_OP_LOG, HA_FUNCTION_LOG},     {HA_OP_LOG10, HA_FUNCTION_LOG10},
  };
  switch (expr->op) {
  case HA_OP_NUMBER:
  case HA_OP_SYMBOL:
    return emit_leaf(self, expr);
  case HA_OP_SUM:
    return emit_sum(self, expr);
  case HA_OP_PRODUCT:
    return emit_product(self, expr);
  case HA_OP_POWER:
    return emit_power(self, expr);
  case HA_OP_INTEGRAL:
    return emit_integral(self, expr);
  default:
    break;
  }
  for (guint i = 0; i < G_N_ELEMENTS(smooth); i++)
    if (smooth[i].op == expr->op)
      return ha_emit_function(self, smooth[i].function, ha_emit(self, expr->args[0]));
  return ha_emit_switching(self, expr);
}

int ha_emit(HaEmitter *self, const HaExpr *expr) {
  int reg = expr->id < self->n_known ? self->known[expr->id] - 1 : -1;
  if (reg < 0) {
    reg = emit_node(self, expr);
    ha_emitter_know(self, expr, reg);
  }
  return reg;
}
