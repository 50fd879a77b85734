/* Writes a presented expression in the model language. */
#include "expr/notation.h"

#include "base/number.h"
#include "expr/presentation.h"

static void write_shape(GString *text, const HaShape *shape);

static void write_part(GString *text, const HaShape *part, HaBinding least) {
  bool bracketed = ha_shape_binding(part) < least;
  if (bracketed)
    g_string_append_c(text, '(');
  write_shape(text, part);
  if (bracketed)
    g_string_append_c(text, ')');
}

static void write_joined(GString *text, const HaShape *shape, const char *joint, HaBinding first,
                         HaBinding rest) {
  for (guint i = 0; i < shape->n_parts; i++) {
    if (i > 0)
      g_string_append(text, joint);
    write_part(text, shape->parts[i], i > 0 ? rest : first);
  }
}

static void write_sum(GString *text, const HaShape *sum) {
  write_part(text, sum->parts[0], HA_BINDS_SUM);
  for (guint i = 1; i < sum->n_parts; i++) {
    const HaShape *term = sum->parts[i];
    bool subtracted = term->kind == HA_SHAPE_NEGATION;
    g_string_append(text, subtracted ? " - " : " + ");
    write_part(text, subtracted ? term->parts[0] : term, HA_BINDS_PRODUCT);
  }
}

static void write_cases(GString *text, const HaShape *cases) {
  for (guint i = 0; i + 1 < cases->n_parts; i += 2) {
    g_string_append(text, "if ");
    write_part(text, cases->parts[i], HA_BINDS_OR);
    g_string_append(text, " then ");
    write_part(text, cases->parts[i + 1], HA_BINDS_OR);
    g_string_append(text, " else ");
  }
  write_shape(text, cases->parts[cases->n_parts - 1]);
}

static void write_call(GString *text, const char *name, const HaShape *call) {
  g_string_append_printf(text, "%s(", name);
  write_joined(text, call, ", ", HA_BINDS_CASES, HA_BINDS_CASES);
  g_string_append_c(text, ')');
}

static void write_infix(GString *text, const HaShape *shape) {
  static const char *const joints[HA_N_OPS] = {
      [HA_OP_LESS] = " < ",           [HA_OP_LESS_EQUAL] = " <= ", [HA_OP_GREATER] = " > ",
      [HA_OP_GREATER_EQUAL] = " >= ", [HA_OP_EQUAL] = " == ",      [HA_OP_NOT_EQUAL] = " != ",
      [HA_OP_AND] = " and ",          [HA_OP_OR] = " or ",
  };
  HaBinding least = ha_shape_operand_binding(shape);
  write_joined(text, shape, joints[shape->op], least, least);
}

static void write_shape(GString *text, const HaShape *shape) {
  char number[HA_NUMBER_SIZE];
  switch (shape->kind) {
  case HA_SHAPE_NUMBER:
    g_string_append_len(text, number, (gssize)ha_number_format(number, shape->number));
    break;
  case HA_SHAPE_PI:
    g_string_append(text, "pi");
    break;
  case HA_SHAPE_SYMBOL:
    g_string_append(text, shape->symbol->name);
    break;
  case HA_SHAPE_NEGATION:
    g_string_append_c(text, '-');
    write_part(text, shape->parts[0], HA_BINDS_PRODUCT);
    break;
  case HA_SHAPE_SUM:
    write_sum(text, shape);
    break;
  case HA_SHAPE_PRODUCT:
    write_joined(text, shape, " * ", HA_BINDS_PRODUCT, HA_BINDS_PRODUCT);
    break;
  case HA_SHAPE_FRACTION:
    write_joined(text, shape, " / ", HA_BINDS_PRODUCT, HA_BINDS_POWER);
    break;
  case HA_SHAPE_POWER:
    write_joined(text, shape, "^", HA_BINDS_ATOM, HA_BINDS_ATOM);
    break;
  case HA_SHAPE_ROOT:
    write_call(text, "sqrt", shape);
    break;
  case HA_SHAPE_INFIX:
    write_infix(text, shape);
    break;
  case HA_SHAPE_NOT:
    g_string_append(text, "not ");
    write_part(text, shape->parts[0], HA_BINDS_SUM);
    break;
  case HA_SHAPE_CASES:
    write_cases(text, shape);
    break;
  case HA_SHAPE_CALL:
    write_call(text, ha_op_name(shape->op), shape);
    break;
  }
}

char *ha_expr_to_text(const HaExpr *expr) {
  g_autoptr(HaArena) arena = ha_arena_new();
  GString *text = g_string_new(NULL);
  write_shape(text, ha_expr_present(arena, expr));
  return g_string_free(text, FALSE);
}
