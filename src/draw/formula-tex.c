/* One expression as LaTeX. It follows formula-line.c, shape for shape. */
#include "draw/formula-tex.h"

#include "base/i18n.h"
#include "base/number.h"
#include "draw/formula-names.h"
#include "draw/tex-text.h"

#include <string.h>

enum { DEEPEST_INDEX = 2 };

typedef struct {
  GString *tex;
  const HaGraph *graph;
  int shapes_left;
  guint level; /* exponents open */
} Writer;

static void write_shape(Writer *it, const HaShape *shape);

static void put(Writer *it, const char *tex) {
  g_string_append(it->tex, tex);
}

static void write_words(Writer *it, const char *before, const char *words, const char *after) {
  put(it, "\\text{");
  put(it, before);
  ha_tex_append_text(it->tex, words);
  put(it, after);
  put(it, "}");
}

static bool is_all(const char *text, const char *characters) {
  return text[strspn(text, characters)] == '\0';
}

/* A letter is italic, Greek or Latin; a word is upright. */
static void write_stem(Writer *it, const char *stem) {
  g_autoptr(GString) text = g_string_new(NULL);
  ha_tex_append_text(text, stem);
  bool is_one = g_utf8_strlen(stem, -1) == 1;
  if (is_all(stem, "0123456789[]") || (is_one && g_ascii_isalpha(*stem)))
    put(it, stem);
  else if (is_one && text->str[0] == '$')
    g_string_append_printf(it->tex, "%.*s ", (int)text->len - 2, text->str + 1);
  else if (is_all(text->str, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".\\_") &&
           strlen(stem) == (gsize)g_utf8_strlen(stem, -1))
    g_string_append_printf(it->tex, "\\mathrm{%s}", text->str);
  else
    write_words(it, "", stem, "");
}

static void write_name(Writer *it, const char *name, const char *owner, guint dots, guint level) {
  static const char *const accents[] = {"", "\\dot{", "\\ddot{", "\\dddot{"};
  const char *dot = strrchr(name, '.');
  if (dot && !owner && level == 0) {
    g_autofree char *component = g_strndup(name, dot - name);
    write_name(it, dot + 1, component, dots, level);
    return;
  }
  const char *rest = "";
  g_autofree char *stem =
      level < DEEPEST_INDEX ? g_strndup(name, ha_name_split(name, &rest)) : g_strdup(name);
  put(it, accents[dots]);
  write_stem(it, stem);
  put(it, dots ? "}" : "");
  g_autofree char *list = g_strconcat(rest, *rest && owner ? "," : "", owner, NULL);
  g_auto(GStrv) indices = g_strsplit(list, ",", -1);
  for (guint i = 0; indices[i]; i++) {
    put(it, i ? "," : "_{");
    write_name(it, indices[i], NULL, 0, level + 1);
  }
  put(it, indices[0] ? "}" : "");
}

static void open_d_by_dt(Writer *it, guint order) {
  put(it, "\\frac{\\mathrm{d}");
  if (order > 1)
    g_string_append_printf(it->tex, "^{%u}", order);
}

static void close_d_by_dt(Writer *it, guint order) {
  put(it, "}{\\mathrm{d}t");
  if (order > 1)
    g_string_append_printf(it->tex, "^{%u}", order);
  put(it, "}");
}

static void write_symbol(Writer *it, const HaSymbol *symbol, guint dots) {
  const char *letter = ha_letter_of_value(it->graph, symbol);
  if (letter) {
    write_name(it, letter, symbol->name, 0, 0);
  } else if (ha_takes_dots(symbol, dots)) {
    write_name(it, symbol->letter, symbol->subscript, dots, 0);
  } else {
    open_d_by_dt(it, dots);
    put(it, "\\,");
    write_name(it, symbol->letter, symbol->subscript, 0, 0);
    close_d_by_dt(it, dots);
  }
}

/* Returns whether it has a power of ten. */
static bool write_number(Writer *it, double value) {
  char text[HA_NUMBER_SIZE];
  ha_number_round(text, value, HA_DIGITS_SHOWN);
  char *exponent = strchr(text, 'e');
  if (!exponent) {
    put(it, text);
    return false;
  }
  *exponent = '\0';
  if (!g_str_equal(text, "1"))
    g_string_append_printf(it->tex, "%s \\times ", text);
  g_string_append_printf(it->tex, "10^{%s}", exponent + 1);
  return true;
}

static void write_fenced(Writer *it, const HaShape *const *parts, guint count, const char *opening,
                         const char *closing) {
  bool tall = *opening == '|';
  for (guint i = 0; i < count; i++)
    tall |= parts[i]->tall;
  g_string_append_printf(it->tex, "%s%s", tall ? "\\left" : "", opening);
  for (guint i = 0; i < count; i++) {
    put(it, i ? ", " : "");
    write_shape(it, parts[i]);
  }
  g_string_append_printf(it->tex, "%s%s", tall ? "\\right" : "", closing);
}

static void write_part(Writer *it, const HaShape *part, HaBinding least) {
  if (ha_shape_binding(part) >= least)
    write_shape(it, part);
  else
    write_fenced(it, &part, 1, "(", ")");
}

static void write_exponent(Writer *it, const HaShape *exponent) {
  put(it, "^{");
  it->level++;
  write_shape(it, exponent);
  it->level--;
  put(it, "}");
}

static void write_function(Writer *it, const HaShape *call, const HaShape *exponent, bool is_last) {
  static const char *const known[] = {"sin",  "cos",  "tan", "arcsin", "arccos", "arctan", "sinh",
                                      "cosh", "tanh", "exp", "ln",     "min",    "max",    NULL};
  const char *name = ha_function_name(call->op);
  if (call->op == HA_OP_LOG10 || call->op == HA_OP_TABLE_SLOPE)
    put(it, call->op == HA_OP_LOG10 ? "\\log_{10}" : "\\operatorname{table}'");
  else
    g_string_append_printf(it->tex, g_strv_contains(known, name) ? "\\%s" : "\\operatorname{%s}",
                           name);
  if (exponent)
    write_exponent(it, exponent);
  if (is_last && ha_call_needs_no_brackets(call)) {
    put(it, " ");
    write_shape(it, call->parts[0]);
  } else if (call->op == HA_OP_TABLE || call->op == HA_OP_TABLE_SLOPE) {
    put(it, "\\left(");
    write_shape(it, call->parts[0]);
    put(it, ", \\dots\\right)");
  } else {
    write_fenced(it, call->parts, call->n_parts, "(", ")");
  }
}

static void write_derivative(Writer *it, const HaShape *shape) {
  guint order = 0;
  for (; shape->kind == HA_SHAPE_CALL && shape->op == HA_OP_DER; shape = shape->parts[0])
    order++;
  if (shape->kind == HA_SHAPE_SYMBOL) {
    write_symbol(it, shape->symbol, shape->symbol->dots + order);
    return;
  }
  open_d_by_dt(it, order);
  close_d_by_dt(it, order);
  write_fenced(it, &shape, 1, "(", ")");
}

static void write_call(Writer *it, const HaShape *call, bool is_last) {
  switch (call->op) {
  case HA_OP_ABS:
    write_fenced(it, call->parts, 1, "|", "|");
    break;
  case HA_OP_FLOOR:
    write_fenced(it, call->parts, 1, "\\lfloor ", "\\rfloor ");
    break;
  case HA_OP_CEIL:
    write_fenced(it, call->parts, 1, "\\lceil ", "\\rceil ");
    break;
  case HA_OP_DER:
    write_derivative(it, call);
    break;
  case HA_OP_INTEGRAL:
    put(it, "\\int_0^1 ");
    write_part(it, call->parts[0], HA_BINDS_PRODUCT);
    put(it, "\\,\\mathrm{d}");
    write_shape(it, call->parts[1]);
    break;
  default:
    write_function(it, call, NULL, is_last);
  }
}

static void write_power(Writer *it, const HaShape *power, bool is_last) {
  const HaShape *base = power->parts[0];
  if (ha_shape_is_trigonometric(base) && power->parts[1]->kind == HA_SHAPE_NUMBER) {
    write_function(it, base, power->parts[1], is_last);
    return;
  }
  gsize start = it->tex->len;
  bool is_compound =
      base->kind == HA_SHAPE_ROOT || ha_shape_binding(base) < HA_BINDS_ATOM ||
      ha_shape_is_trigonometric(base) || (base->kind == HA_SHAPE_CALL && base->op == HA_OP_DER) ||
      (base->kind == HA_SHAPE_SYMBOL && !ha_takes_dots(base->symbol, base->symbol->dots));
  if (base->kind == HA_SHAPE_NUMBER)
    is_compound = write_number(it, base->number);
  else
    write_shape(it, base);
  if (is_compound)
    g_string_append(g_string_insert(it->tex, (gssize)start, "\\left("), "\\right)");
  write_exponent(it, power->parts[1]);
}

static void write_product(Writer *it, const HaShape *product) {
  for (guint i = 0; i < product->n_parts && it->shapes_left >= 0; i++) {
    const HaShape *factor = product->parts[i];
    bool is_last = i + 1 == product->n_parts || ha_shape_is_named_function(product->parts[i + 1]);
    HaJoint joint = i ? ha_joint_between(it->graph, product->parts[i - 1], factor) : HA_JOINT_NONE;
    put(it, joint == HA_JOINT_DOT ? " \\cdot " : joint == HA_JOINT_NONE ? "" : "\\,");
    if (factor->kind == HA_SHAPE_CALL)
      write_call(it, factor, is_last);
    else if (factor->kind == HA_SHAPE_POWER)
      write_power(it, factor, is_last);
    else
      write_part(it, factor, HA_BINDS_PRODUCT);
  }
}

static void write_fraction(Writer *it, const HaShape *fraction) {
  if (it->level > 0) {
    write_part(it, fraction->parts[0], HA_BINDS_PRODUCT);
    put(it, "/");
    write_part(it, fraction->parts[1], HA_BINDS_POWER);
    return;
  }
  put(it, "\\frac{");
  write_shape(it, fraction->parts[0]);
  put(it, "}{");
  write_shape(it, fraction->parts[1]);
  put(it, "}");
}

/* A long sum that stands within nothing is broken, since LaTeX will not do so. */
static void write_sum(Writer *it, const HaShape *sum, bool may_break) {
  enum { SHAPES_IN_LINE = 34 };
  int line_start = it->shapes_left;
  write_part(it, sum->parts[0], HA_BINDS_SUM);
  for (guint i = 1; i < sum->n_parts && it->shapes_left >= 0; i++) {
    const HaShape *term = sum->parts[i];
    bool subtracted = term->kind == HA_SHAPE_NEGATION;
    gsize start = it->tex->len;
    int before = it->shapes_left;
    put(it, subtracted ? " - " : " + ");
    write_part(it, subtracted ? term->parts[0] : term, HA_BINDS_PRODUCT);
    if (may_break && line_start - it->shapes_left > SHAPES_IN_LINE) {
      g_string_insert(it->tex, (gssize)start, " \\\\\n    &\\qquad {}");
      line_start = before;
    }
  }
}

static void write_infix(Writer *it, const HaShape *infix) {
  static const char *const signs[HA_N_OPS] = {
      [HA_OP_LESS] = " < ",    [HA_OP_LESS_EQUAL] = " \\le ",
      [HA_OP_GREATER] = " > ", [HA_OP_GREATER_EQUAL] = " \\ge ",
      [HA_OP_EQUAL] = " = ",   [HA_OP_NOT_EQUAL] = " \\ne ",
  };
  const char *word = infix->op == HA_OP_AND ? C_("formula", "and") : C_("formula", "or");
  for (guint i = 0; i < infix->n_parts; i++) {
    if (i > 0 && signs[infix->op])
      put(it, signs[infix->op]);
    else if (i > 0)
      write_words(it, " ", word, " ");
    write_part(it, infix->parts[i], ha_shape_operand_binding(infix));
  }
}

static void write_cases(Writer *it, const HaShape *cases) {
  put(it, "\\begin{cases} ");
  for (guint i = 0; i + 1 < cases->n_parts && it->shapes_left >= 0; i += 2) {
    write_shape(it, cases->parts[i + 1]);
    put(it, " & ");
    write_words(it, "", C_("formula", "if"), " ");
    write_part(it, cases->parts[i], HA_BINDS_OR);
    put(it, " \\\\ ");
  }
  write_shape(it, cases->parts[cases->n_parts - 1]);
  put(it, " & ");
  write_words(it, "", C_("formula", "otherwise"), "");
  put(it, " \\end{cases}");
}

static void write_shape(Writer *it, const HaShape *shape) {
  if (--it->shapes_left < 0) {
    put(it, "\\dots ");
    return;
  }
  switch (shape->kind) {
  case HA_SHAPE_NUMBER:
    write_number(it, shape->number);
    break;
  case HA_SHAPE_PI:
    put(it, "\\pi ");
    break;
  case HA_SHAPE_SYMBOL:
    write_symbol(it, shape->symbol, shape->symbol->dots);
    break;
  case HA_SHAPE_NEGATION:
    put(it, "-");
    write_part(it, shape->parts[0], HA_BINDS_PRODUCT);
    break;
  case HA_SHAPE_SUM:
    write_sum(it, shape, false);
    break;
  case HA_SHAPE_PRODUCT:
    write_product(it, shape);
    break;
  case HA_SHAPE_FRACTION:
    write_fraction(it, shape);
    break;
  case HA_SHAPE_POWER:
    write_power(it, shape, true);
    break;
  case HA_SHAPE_ROOT:
    put(it, "\\sqrt{");
    write_shape(it, shape->parts[0]);
    put(it, "}");
    break;
  case HA_SHAPE_INFIX:
    write_infix(it, shape);
    break;
  case HA_SHAPE_NOT:
    write_words(it, "", C_("formula", "not"), " ");
    write_part(it, shape->parts[0], HA_BINDS_SUM);
    break;
  case HA_SHAPE_CASES:
    write_cases(it, shape);
    break;
  case HA_SHAPE_CALL:
    write_call(it, shape, true);
    break;
  }
}

void ha_tex_append_expression(GString *tex, const HaGraph *graph, const HaExpr *expr,
                              bool may_break) {
  g_autoptr(HaArena) arena = ha_arena_new();
  Writer writer = {tex, graph, HA_MOST_SHAPES, 0};
  const HaShape *shape = ha_expr_present(arena, expr);
  if (shape->kind == HA_SHAPE_SUM)
    write_sum(&writer, shape, may_break);
  else
    write_shape(&writer, shape);
}
