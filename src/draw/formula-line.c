#include "draw/formula-line.h"

#include "base/i18n.h"
#include "draw/formula-names.h"

#include <math.h>

/* In ems. */
static const double FACTOR_GAP = 0.09, FUNCTION_GAP = 0.17, SIGN_GAP = 0.22, RELATION_GAP = 0.28;
static const double WIDEST_NUMERATOR = 22;

typedef struct {
  HaMathStyle style;
  GArray *pieces;
  guint depth;      /* brackets open */
  int *shapes_left; /* shared by a whole formula */
  const HaGraph *graph;
  HaMathTerm *term; /* the one being set */
} Line;

static void put_shape(Line *line, const HaShape *shape);

static void put(Line *line, const HaMathBox *box) {
  g_array_append_val(line->pieces, ((HaLinePiece){box, 0, line->term}));
}

static void put_text(Line *line, const char *text) {
  put(line, ha_set_upright(line->style, text));
}

static void put_gap(Line *line, double ems) {
  put(line, ha_math_box_space(line->style.press, ems * line->style.em));
}

/* The line may break before it. Indices are set tight. */
static void put_operator(Line *line, const char *text, double gap) {
  gap = line->style.level ? gap / 4 : gap;
  put_gap(line, gap);
  g_array_index(line->pieces, HaLinePiece, line->pieces->len - 1).break_cost = line->depth + 1;
  put_text(line, text);
  put_gap(line, gap);
}

const HaMathBox *ha_join_pieces(HaMathStyle style, const GArray *pieces, guint first, guint end) {
  HaMathBox *group = ha_math_box_space(style.press, 0);
  for (guint i = first; i < end; i++) {
    ha_math_box_place(style.press, group, g_array_index(pieces, HaLinePiece, i).box, group->width,
                      0);
    group->last->term = g_array_index(pieces, HaLinePiece, i).term;
  }
  return group;
}

/* Takes the pieces from `first` on out of the line, as one box. */
static const HaMathBox *take(Line *line, guint first) {
  const HaMathBox *box = line->pieces->len == first + 1
                             ? g_array_index(line->pieces, HaLinePiece, first).box
                             : ha_join_pieces(line->style, line->pieces, first, line->pieces->len);
  g_array_set_size(line->pieces, first);
  return box;
}

static const HaMathBox *set_apart(const Line *line, HaMathStyle style, const HaShape *shape) {
  Line part = *line;
  guint first = line->pieces->len;
  part.style = style;
  put_shape(&part, shape);
  return take(&part, first);
}

/* Fences the pieces from `first` on. */
static void fence(Line *line, guint first, HaMathInk opening, HaMathInk closing) {
  double ascent = 0;
  double descent = 0;
  for (guint i = first; i < line->pieces->len; i++) {
    ascent = fmax(ascent, g_array_index(line->pieces, HaLinePiece, i).box->ascent);
    descent = fmax(descent, g_array_index(line->pieces, HaLinePiece, i).box->descent);
  }
  HaLinePiece piece = {ha_set_fence(line->style, opening, ascent, descent), 0, line->term};
  g_array_insert_val(line->pieces, first, piece);
  put(line, ha_set_fence(line->style, closing, ascent, descent));
}

static void put_fenced(Line *line, const HaShape *const *parts, guint count, HaMathInk opening,
                       HaMathInk closing) {
  guint first = line->pieces->len;
  line->depth++;
  for (guint i = 0; i < count; i++) {
    if (i > 0)
      put_text(line, ", ");
    put_shape(line, parts[i]);
  }
  line->depth--;
  fence(line, first, opening, closing);
}

static void put_bracketed(Line *line, const HaShape *shape) {
  put_fenced(line, &shape, 1, HA_INK_OPENING, HA_INK_CLOSING);
}

static void put_part(Line *line, const HaShape *part, HaBinding least) {
  if (ha_shape_binding(part) >= least) {
    put_shape(line, part);
  } else if (part->kind == HA_SHAPE_CASES) {
    put_shape(line, part);
    const HaMathBox *cases = g_array_index(line->pieces, HaLinePiece, line->pieces->len - 1).box;
    put_gap(line, FUNCTION_GAP);
    put(line, ha_math_box_new(line->style.press, HA_INK_BRACE_CLOSING, line->style.em,
                              HA_BRACE_WIDTH * line->style.em, cases->ascent, cases->descent));
  } else {
    put_bracketed(line, part);
  }
}

/* Symbols and derivatives */

static const HaMathBox *set_d_by_dt(const Line *line, guint order, const HaMathBox *what) {
  HaMathStyle style = line->style;
  const HaMathBox *d = ha_set_upright(style, "d");
  const HaMathBox *dt = ha_set_beside(style, d, ha_set_name(style, "t", NULL, 0));
  if (order > 1) {
    bool has_exponent = false;
    const HaMathBox *power = ha_set_number(ha_style_for_index(style), order, &has_exponent);
    d = ha_set_exponent(style, d, power);
    dt = ha_set_exponent(style, dt, power);
  }
  if (what)
    d = ha_set_beside(
        style, ha_set_beside(style, d, ha_math_box_space(style.press, FUNCTION_GAP * style.em)),
        what);
  return ha_set_fraction(style, d, dt);
}

static void put_symbol(Line *line, const HaSymbol *symbol, guint dots) {
  line->term->uses = ha_arena_copy(
      line->style.press->arena, &(HaMathUse){symbol->index, line->term->uses}, sizeof(HaMathUse));
  const char *letter = ha_letter_of_value(line->graph, symbol);
  if (letter) {
    put(line, ha_set_name(line->style, letter, symbol->name, 0));
    return;
  }
  bool dotted = ha_takes_dots(symbol, dots);
  const HaMathBox *name =
      ha_set_name(line->style, symbol->letter, symbol->subscript, dotted ? dots : 0);
  put(line, dotted ? name : set_d_by_dt(line, dots, name));
}

static void put_derivative(Line *line, const HaShape *shape) {
  guint order = 0;
  for (; shape->kind == HA_SHAPE_CALL && shape->op == HA_OP_DER; shape = shape->parts[0])
    order++;
  if (shape->kind == HA_SHAPE_SYMBOL) {
    put_symbol(line, shape->symbol, shape->symbol->dots + order);
    return;
  }
  put(line, set_d_by_dt(line, order, NULL));
  put_bracketed(line, shape);
}

/* Functions */

static const HaMathBox *set_function_name(HaMathStyle style, HaOp op) {
  if (op == HA_OP_LOG10)
    return ha_set_name(style, "log10", NULL, 0);
  return ha_set_upright(style, ha_function_name(op));
}

/* `is_last` allows sin θ, where nothing follows that could be taken for part of the angle. */
static void put_function(Line *line, const HaShape *call, const HaMathBox *exponent, bool is_last) {
  const HaMathBox *name = set_function_name(line->style, call->op);
  put(line, exponent ? ha_set_exponent(line->style, name, exponent) : name);
  const HaShape *first = call->parts[0];
  if (is_last && ha_call_needs_no_brackets(call)) {
    put_gap(line, FUNCTION_GAP);
    put_shape(line, first);
  } else if (call->op == HA_OP_TABLE || call->op == HA_OP_TABLE_SLOPE) {
    guint start = line->pieces->len;
    put_shape(line, first);
    put_text(line, ", …");
    fence(line, start, HA_INK_OPENING, HA_INK_CLOSING);
  } else {
    put_fenced(line, call->parts, call->n_parts, HA_INK_OPENING, HA_INK_CLOSING);
  }
}

static void put_integral(Line *line, const HaShape *integral) {
  HaMathStyle style = line->style;
  HaMathStyle small = ha_style_for_index(style);
  const HaMathBox *sign = ha_math_box_text(style.press, "∫", 1.3 * style.em, HA_TYPE_UPRIGHT);
  put(line, ha_set_exponent(style, ha_set_subscript(style, sign, ha_set_upright(small, "0")),
                            ha_set_upright(small, "1")));
  put_gap(line, FUNCTION_GAP);
  put_part(line, integral->parts[0], HA_BINDS_PRODUCT);
  put_gap(line, FUNCTION_GAP);
  put_text(line, "d");
  put_shape(line, integral->parts[1]);
}

static void put_call(Line *line, const HaShape *call, bool is_last) {
  switch (call->op) {
  case HA_OP_ABS:
    put_fenced(line, call->parts, 1, HA_INK_BAR, HA_INK_BAR);
    break;
  case HA_OP_FLOOR:
    put_fenced(line, call->parts, 1, HA_INK_FLOOR_OPENING, HA_INK_FLOOR_CLOSING);
    break;
  case HA_OP_CEIL:
    put_fenced(line, call->parts, 1, HA_INK_CEILING_OPENING, HA_INK_CEILING_CLOSING);
    break;
  case HA_OP_DER:
    put_derivative(line, call);
    break;
  case HA_OP_INTEGRAL:
    put_integral(line, call);
    break;
  default:
    put_function(line, call, NULL, is_last);
  }
}

/* Arithmetic */

static void put_base(Line *line, const HaShape *base) {
  guint first = line->pieces->len;
  bool is_compound = base->kind == HA_SHAPE_ROOT || ha_shape_binding(base) < HA_BINDS_ATOM;
  if (base->kind == HA_SHAPE_NUMBER) {
    put(line, ha_set_number(line->style, base->number, &is_compound));
  } else {
    line->depth++;
    put_shape(line, base);
    line->depth--;
  }
  if (base->kind == HA_SHAPE_SYMBOL)
    is_compound = !ha_takes_dots(base->symbol, base->symbol->dots);
  if (is_compound ||
      (base->kind == HA_SHAPE_CALL && (base->op == HA_OP_DER || ha_shape_is_trigonometric(base))))
    fence(line, first, HA_INK_OPENING, HA_INK_CLOSING);
}

static void put_power(Line *line, const HaShape *power, bool is_last) {
  const HaMathBox *exponent = set_apart(line, ha_style_for_index(line->style), power->parts[1]);
  if (ha_shape_is_trigonometric(power->parts[0]) && power->parts[1]->kind == HA_SHAPE_NUMBER) {
    put_function(line, power->parts[0], exponent, is_last);
    return;
  }
  put_base(line, power->parts[0]);
  put(line, ha_set_exponent(line->style, take(line, line->pieces->len - 1), exponent));
}

static void put_times(Line *line, const HaShape *left, const HaShape *right) {
  HaJoint joint = ha_joint_between(line->graph, left, right);
  if (joint == HA_JOINT_DOT) {
    put_gap(line, FUNCTION_GAP);
    put_text(line, "·");
  }
  if (joint != HA_JOINT_NONE)
    put_gap(line, joint == HA_JOINT_HAIR ? FACTOR_GAP : FUNCTION_GAP);
}

static void put_product(Line *line, const HaShape *product) {
  for (guint i = 0; i < product->n_parts && *line->shapes_left >= 0; i++) {
    const HaShape *factor = product->parts[i];
    bool is_last = i + 1 == product->n_parts || ha_shape_is_named_function(product->parts[i + 1]);
    if (i > 0)
      put_times(line, product->parts[i - 1], factor);
    if (factor->kind == HA_SHAPE_CALL)
      put_call(line, factor, is_last);
    else if (factor->kind == HA_SHAPE_POWER)
      put_power(line, factor, is_last);
    else
      put_part(line, factor, HA_BINDS_PRODUCT);
  }
}

static void put_fraction(Line *line, const HaShape *fraction) {
  const HaShape *numerator = fraction->parts[0];
  if (line->style.level > 0) {
    put_part(line, numerator, HA_BINDS_PRODUCT);
    put_text(line, "/");
    put_part(line, fraction->parts[1], HA_BINDS_POWER);
    return;
  }
  const HaMathBox *above = set_apart(line, line->style, numerator);
  const HaMathBox *below = set_apart(line, line->style, fraction->parts[1]);
  /* A long numerator goes on the line, where it can be wrapped. */
  bool is_long = above->width > fmax(WIDEST_NUMERATOR * line->style.em, 1.5 * below->width);
  put(line,
      ha_set_fraction(line->style, is_long ? ha_set_upright(line->style, "1") : above, below));
  if (is_long)
    put_part(line, numerator, HA_BINDS_PRODUCT);
}

static void put_term(Line *line, const HaShape *shape, HaBinding least) {
  HaMathTerm *outer = line->term;
  line->term = ha_arena_array(line->style.press->arena, HaMathTerm, 1);
  line->term->outer = outer;
  put_part(line, shape, least);
  line->term = outer;
}

static void put_sum(Line *line, const HaShape *sum) {
  put_term(line, sum->parts[0], HA_BINDS_SUM);
  for (guint i = 1; i < sum->n_parts && *line->shapes_left >= 0; i++) {
    const HaShape *term = sum->parts[i];
    bool subtracted = term->kind == HA_SHAPE_NEGATION;
    put_operator(line, subtracted ? "−" : "+", SIGN_GAP);
    put_term(line, subtracted ? term->parts[0] : term, HA_BINDS_PRODUCT);
  }
}

/* Conditions */

static void put_infix(Line *line, const HaShape *infix) {
  static const char *const signs[HA_N_OPS] = {
      [HA_OP_LESS] = "<",          [HA_OP_LESS_EQUAL] = "≤", [HA_OP_GREATER] = ">",
      [HA_OP_GREATER_EQUAL] = "≥", [HA_OP_EQUAL] = "=",      [HA_OP_NOT_EQUAL] = "≠",
  };
  const char *word = infix->op == HA_OP_AND ? C_("formula", "and") : C_("formula", "or");
  for (guint i = 0; i < infix->n_parts; i++) {
    if (i > 0)
      put_operator(line, signs[infix->op] ? signs[infix->op] : word,
                   signs[infix->op] ? RELATION_GAP : 2 * SIGN_GAP);
    put_part(line, infix->parts[i], ha_shape_operand_binding(infix));
  }
}

/* `condition` NULL is the last case. */
static const HaMathBox *set_condition(Line *line, const HaShape *condition) {
  guint first = line->pieces->len;
  put_text(line, condition ? C_("formula", "if") : C_("formula", "otherwise"));
  if (condition) {
    put_gap(line, RELATION_GAP);
    put_part(line, condition, HA_BINDS_OR);
  }
  return take(line, first);
}

static void put_cases(Line *line, const HaShape *cases) {
  HaMathStyle style = line->style;
  HaMathBox *values = ha_math_box_space(style.press, 0);
  HaMathBox *conditions = ha_math_box_space(style.press, 0);
  double y = 0;
  for (guint i = 0; i < cases->n_parts && *line->shapes_left >= 0; i += 2) {
    bool is_last = i + 1 == cases->n_parts;
    const HaMathBox *value = set_apart(line, style, cases->parts[is_last ? i : i + 1]);
    const HaMathBox *condition = set_condition(line, is_last ? NULL : cases->parts[i]);
    y += fmax(fmax(value->ascent, condition->ascent), 0.75 * style.em);
    ha_math_box_place(style.press, values, value, 0, y);
    ha_math_box_place(style.press, conditions, condition, 0, y);
    y += fmax(fmax(value->descent, condition->descent), 0.25 * style.em) +
         (is_last ? 0 : 0.35 * style.em);
  }
  double rise = y / 2 + HA_MATH_AXIS * style.em;
  HaMathBox *table = ha_math_box_space(style.press, 0);
  ha_math_box_place(style.press, table, values, 0, -rise);
  ha_math_box_place(style.press, table, conditions, values->width + style.em, -rise);
  put(line, ha_set_beside(style, ha_set_fence(style, HA_INK_BRACE_OPENING, rise, y - rise), table));
}

static void put_shape(Line *line, const HaShape *shape) {
  bool has_exponent = false;
  if (--*line->shapes_left < 0) {
    put_text(line, "…");
    return;
  }
  switch (shape->kind) {
  case HA_SHAPE_NUMBER:
    put(line, ha_set_number(line->style, shape->number, &has_exponent));
    break;
  case HA_SHAPE_PI:
    put(line, ha_set_name(line->style, "π", NULL, 0));
    break;
  case HA_SHAPE_SYMBOL:
    put_symbol(line, shape->symbol, shape->symbol->dots);
    break;
  case HA_SHAPE_NEGATION:
    put_text(line, "−");
    put_part(line, shape->parts[0], HA_BINDS_PRODUCT);
    break;
  case HA_SHAPE_SUM:
    put_sum(line, shape);
    break;
  case HA_SHAPE_PRODUCT:
    put_product(line, shape);
    break;
  case HA_SHAPE_FRACTION:
    put_fraction(line, shape);
    break;
  case HA_SHAPE_POWER:
    put_power(line, shape, true);
    break;
  case HA_SHAPE_ROOT:
    put(line, ha_set_root(line->style, set_apart(line, line->style, shape->parts[0])));
    break;
  case HA_SHAPE_INFIX:
    put_infix(line, shape);
    break;
  case HA_SHAPE_NOT:
    put_text(line, C_("formula", "not"));
    put_gap(line, RELATION_GAP);
    put_part(line, shape->parts[0], HA_BINDS_SUM);
    break;
  case HA_SHAPE_CASES:
    put_cases(line, shape);
    break;
  case HA_SHAPE_CALL:
    put_call(line, shape, true);
    break;
  }
}

GArray *ha_set_line(HaMathStyle style, const HaGraph *graph, const HaExpr *expr) {
  g_autoptr(HaArena) shapes = ha_arena_new();
  int shapes_left = HA_MOST_SHAPES;
  Line line = {style, g_array_new(FALSE, FALSE, sizeof(HaLinePiece)), 0, &shapes_left, graph, NULL};
  put_term(&line, ha_expr_present(shapes, expr), HA_BINDS_CASES);
  return line.pieces;
}
