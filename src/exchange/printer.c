#include "exchange/printer.h"

#include "base/number.h"
#include "expr/presentation.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 96, HANGING = 4, INTEGER_DIGITS = 9 };

typedef struct {
  HaPrinter *printer;
  const HaNotation *notation;
  GString *text;
} Pen;

static void write_value(const Pen *pen, const HaShape *shape, HaBinding least);

void ha_print_number(const HaNotation *notation, GString *text, double value) {
  char digits[HA_NUMBER_SIZE];
  if (!isfinite(value)) {
    g_string_append_printf(text, "%s%s", value < 0 ? "-" : "",
                           isnan(value) ? notation->not_a_number : notation->infinity);
    return;
  }
  gsize length = ha_number_format(digits, value);
  g_string_append_len(text, digits, (gssize)length);
  if (!memchr(digits, '.', length) && !memchr(digits, 'e', length) &&
      (notation->marks_reals || length > INTEGER_DIGITS))
    g_string_append(text, ".0");
}

static void put(const Pen *pen, const char *text) {
  g_string_append(pen->text, text);
}

static void note_call(const Pen *pen, const char *form) {
  if (pen->printer->called)
    g_hash_table_add(pen->printer->called, g_strndup(form, strcspn(form, "(")));
}

static void write_form(const Pen *pen, const char *form, const HaShape *const *parts) {
  note_call(pen, form);
  for (const char *at = form; *at; at++) {
    if (*at != '$') {
      g_string_append_c(pen->text, *at);
      continue;
    }
    bool stands_alone = (at[-1] == '(' || at[-2] == ',') && (at[2] == ')' || at[2] == ',');
    write_value(pen, parts[*++at - '1'], stands_alone ? HA_BINDS_CASES : HA_BINDS_ATOM);
  }
}

static void write_joined(const Pen *pen, const HaShape *shape, const char *joint, HaBinding first,
                         HaBinding rest) {
  for (guint i = 0; i < shape->n_parts; i++) {
    put(pen, i ? joint : "");
    write_value(pen, shape->parts[i], i ? rest : first);
  }
}

static void write_sum(const Pen *pen, const HaShape *sum) {
  write_value(pen, sum->parts[0], HA_BINDS_SUM);
  for (guint i = 1; i < sum->n_parts; i++) {
    const HaShape *term = sum->parts[i];
    bool subtracted = term->kind == HA_SHAPE_NEGATION;
    put(pen, subtracted ? " - " : " + ");
    write_value(pen, subtracted ? term->parts[0] : term, HA_BINDS_PRODUCT);
  }
}

static void write_comparison(const Pen *pen, const HaShape *shape, HaOp op) {
  static const char *const joints[HA_N_OPS] = {
      [HA_OP_LESS] = " < ",           [HA_OP_LESS_EQUAL] = " <= ", [HA_OP_GREATER] = " > ",
      [HA_OP_GREATER_EQUAL] = " >= ", [HA_OP_EQUAL] = " == ",
  };
  write_joined(pen, shape, joints[op] ? joints[op] : pen->notation->not_equal, HA_BINDS_SUM,
               HA_BINDS_SUM);
}

static bool is_logic(const HaShape *shape) {
  return shape->kind == HA_SHAPE_INFIX || shape->kind == HA_SHAPE_NOT;
}

static void write_condition(const Pen *pen, const HaShape *shape, HaBinding least) {
  bool bracketed = is_logic(shape) && ha_shape_binding(shape) < least;
  put(pen, bracketed ? "(" : "");
  if (shape->kind == HA_SHAPE_NUMBER) {
    put(pen, shape->number != 0 ? "true" : "false");
  } else if (!is_logic(shape)) {
    write_value(pen, shape, HA_BINDS_SUM);
    put(pen, " > 0.5");
  } else if (shape->kind == HA_SHAPE_NOT) {
    put(pen, "not ");
    write_condition(pen, shape->parts[0], HA_BINDS_ATOM);
  } else if (shape->op == HA_OP_AND || shape->op == HA_OP_OR) {
    write_condition(pen, shape->parts[0], ha_shape_binding(shape));
    put(pen, shape->op == HA_OP_AND ? " and " : " or ");
    write_condition(pen, shape->parts[1], ha_shape_binding(shape));
  } else {
    write_comparison(pen, shape, shape->op);
  }
  put(pen, bracketed ? ")" : "");
}

static void write_logic(const Pen *pen, const HaShape *shape) {
  const HaNotation *notation = pen->notation;
  if (notation->forms[shape->op]) {
    write_form(pen, notation->forms[shape->op], shape->parts);
    return;
  }
  const char *slot = strchr(notation->truth, '$');
  note_call(pen, notation->truth);
  g_string_append_len(pen->text, notation->truth, slot - notation->truth);
  write_condition(pen, shape, HA_BINDS_OR);
  put(pen, slot + 2);
}

static void write_cases(const Pen *pen, const HaShape *cases) {
  bool native = pen->notation->has_booleans;
  for (guint i = 0; i + 1 < cases->n_parts; i += 2) {
    if (native) {
      put(pen, i ? " elseif " : "if ");
      write_condition(pen, cases->parts[i], HA_BINDS_OR);
    } else {
      note_call(pen, "pick");
      put(pen, i ? ", pick(" : "pick(");
      write_value(pen, cases->parts[i], HA_BINDS_CASES);
    }
    put(pen, native ? " then " : ", ");
    write_value(pen, cases->parts[i + 1], HA_BINDS_OR);
  }
  put(pen, native ? " else " : ", ");
  write_value(pen, cases->parts[cases->n_parts - 1], HA_BINDS_OR);
  for (guint i = 0; !native && i < cases->n_parts / 2; i++)
    put(pen, ")");
}

static void write_call(const Pen *pen, const HaShape *call) {
  const char *form = call->op == HA_OP_TABLE && call->n_parts == 2 ? pen->notation->table_place
                                                                   : pen->notation->forms[call->op];
  if (form) {
    write_form(pen, form, call->parts);
    return;
  }
  note_call(pen, ha_op_name(call->op));
  g_string_append_printf(pen->text, "%s(", ha_op_name(call->op));
  write_joined(pen, call, ", ", HA_BINDS_CASES, HA_BINDS_CASES);
  put(pen, ")");
}

/* A whole power is real in every language; any other goes through the form, if there is one. */
static bool uses_power_form(const HaNotation *notation, const HaShape *power) {
  const HaShape *exponent = power->parts[1];
  bool whole = exponent->kind == HA_SHAPE_NUMBER && exponent->number == floor(exponent->number);
  return !notation->power || (!whole && notation->forms[HA_OP_POWER]);
}

static HaBinding binding_of(const HaNotation *notation, const HaShape *shape) {
  bool is_form = is_logic(shape) || (shape->kind == HA_SHAPE_CASES && !notation->has_booleans) ||
                 (shape->kind == HA_SHAPE_POWER && uses_power_form(notation, shape));
  return is_form ? HA_BINDS_ATOM : ha_shape_binding(shape);
}

static void write_fraction(const Pen *pen, const HaShape *shape) {
  const HaShape *const *parts = shape->parts;
  /* This is how a presentation spells what is not finite. */
  if (parts[0]->kind == HA_SHAPE_NUMBER && parts[1]->kind == HA_SHAPE_NUMBER &&
      parts[1]->number == 0)
    ha_print_number(pen->notation, pen->text, parts[0]->number != 0 ? INFINITY : NAN);
  else
    write_joined(pen, shape, " / ", HA_BINDS_PRODUCT, HA_BINDS_POWER);
}

static void write_value(const Pen *pen, const HaShape *shape, HaBinding least) {
  const HaNotation *notation = pen->notation;
  bool bracketed = binding_of(notation, shape) < least;
  put(pen, bracketed ? "(" : "");
  switch (shape->kind) {
  case HA_SHAPE_NUMBER:
    ha_print_number(notation, pen->text, shape->number);
    break;
  case HA_SHAPE_PI:
    put(pen, notation->pi);
    break;
  case HA_SHAPE_SYMBOL:
    pen->printer->write_symbol(pen->printer, pen->text, shape->symbol);
    break;
  case HA_SHAPE_NEGATION:
    put(pen, "-");
    write_value(pen, shape->parts[0], HA_BINDS_PRODUCT);
    break;
  case HA_SHAPE_SUM:
    write_sum(pen, shape);
    break;
  case HA_SHAPE_PRODUCT:
    write_joined(pen, shape, " * ", HA_BINDS_PRODUCT, HA_BINDS_PRODUCT);
    break;
  case HA_SHAPE_FRACTION:
    write_fraction(pen, shape);
    break;
  case HA_SHAPE_POWER:
    if (uses_power_form(notation, shape))
      write_form(pen, notation->forms[HA_OP_POWER], shape->parts);
    else
      write_joined(pen, shape, notation->power, HA_BINDS_ATOM, HA_BINDS_ATOM);
    break;
  case HA_SHAPE_ROOT:
    write_form(pen, notation->root, shape->parts);
    break;
  case HA_SHAPE_INFIX:
  case HA_SHAPE_NOT:
    write_logic(pen, shape);
    break;
  case HA_SHAPE_CASES:
    write_cases(pen, shape);
    break;
  case HA_SHAPE_CALL:
    write_call(pen, shape);
    break;
  }
  put(pen, bracketed ? ")" : "");
}

void ha_print_value(HaPrinter *printer, GString *text, const HaExpr *expr) {
  g_autoptr(HaArena) arena = ha_arena_new();
  write_value(&(Pen){printer, printer->notation, text}, ha_expr_present(arena, expr),
              HA_BINDS_CASES);
}

void ha_print_condition(HaPrinter *printer, GString *text, const HaExpr *expr) {
  g_autoptr(HaArena) arena = ha_arena_new();
  write_condition(&(Pen){printer, printer->notation, text}, ha_expr_present(arena, expr),
                  HA_BINDS_CASES);
}

void ha_print_wrapped(GString *text, guint indent, const char *line, const char *joint) {
  const char *end = line + strlen(line);
  for (guint margin = indent;; margin = indent + HANGING) {
    g_string_append_printf(text, "%*s", (int)margin, "");
    const char *gap = NULL;
    for (const char *at = line; at < end && end - line + margin > WIDTH; at++) {
      if (gap && at - line + margin > WIDTH)
        break;
      gap = *at == ' ' ? at : gap;
    }
    g_string_append_len(text, line, (gap ? gap : end) - line);
    g_string_append_printf(text, "%s\n", gap ? joint : "");
    if (!gap)
      return;
    line = gap + 1;
  }
}
