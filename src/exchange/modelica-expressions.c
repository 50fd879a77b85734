#include "exchange/modelica-reader.h"

#include "base/i18n.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

enum { DEEPEST = 100, MOST_PIECES = 10000000, MOST_ARGUMENTS = 3 };

static const char KEYWORDS[] =
    "algorithm and annotation block class connect connector constant discrete else elseif elsewhen "
    "end equation extends final flow for function if import in input loop model not or output "
    "package parameter protected public record then type when while within";

static const struct {
  const char *name, *form;
  guint count;
  bool jumps;
} FUNCTIONS[] = {
    {"sin cos tan asin acos atan sinh cosh tanh asinh atanh exp log log10 sqrt abs der", "($1)", 1,
     false},
    {"sign floor ceil", "($1)", 1, true},
    {"atan2 min max", "($1, $2)", 2, false},
    {"mod", "($1, $2)", 2, true},
    {"integer", "floor($1)", 1, true},
    {"div", "(sign(($1) / ($2)) * floor(abs(($1) / ($2))))", 2, true},
    {"rem", "(sign($1) * mod(abs($1), abs($2)))", 2, true},
    {"semiLinear", "(($1) * (if ($1) >= 0 then ($2) else ($3)))", 3, false},
    {"noEvent", " ($1)", 1, false},
    {"smooth", " ($2)", 2, false},
    {"homotopy", " ($1)", 2, false},
};

static HaMoExpr *new_expression(HaMoReader *self) {
  HaMoExpr *expr = g_array_new(FALSE, FALSE, sizeof(HaMoPiece));
  g_ptr_array_add(self->expressions, expr);
  return expr;
}

static void add_pieces(HaMoReader *self, HaMoExpr *expr, const HaMoPiece *pieces, guint count) {
  self->n_pieces += count;
  if (self->n_pieces > MOST_PIECES)
    ha_mo_fail(self, ha_mo_peek(self, 0)->position, _("The model is too large to be read."));
  else
    g_array_append_vals(expr, pieces, count);
}

static void add_text(HaMoReader *self, HaMoExpr *expr, const char *text) {
  add_pieces(self, expr, &(HaMoPiece){.text = text}, 1);
}

static void add_jump(HaMoReader *self, HaMoExpr *expr, const char *text) {
  add_pieces(self, expr, &(HaMoPiece){.text = text, .jumps = true}, 1);
}

static void fill_form(HaMoReader *self, HaMoExpr *expr, const char *form, HaMoExpr *const *parts) {
  while (*form) {
    gsize length = strcspn(form, "$");
    if (length) {
      add_text(self, expr, ha_arena_strndup(self->arena, form, length));
    } else {
      const HaMoExpr *part = parts[form[1] - '1'];
      g_assert(part);
      add_pieces(self, expr, (const HaMoPiece *)part->data, part->len);
    }
    form += length ? length : 2;
  }
}

HaMoExpr *ha_mo_compose(HaMoReader *self, const char *form, HaMoExpr *const *parts) {
  HaMoExpr *expr = new_expression(self);
  fill_form(self, expr, form, parts);
  return expr;
}

const HaMoPiece *ha_mo_lone_name(const HaMoExpr *expr) {
  const HaMoPiece *first = (const HaMoPiece *)expr->data;
  return expr->len == 1 && first->kind != HA_MO_TEXT ? first : NULL;
}

static void refuse_token(HaMoReader *self) {
  const HaMoToken *token = ha_mo_peek(self, 0);
  if (ha_mo_at(self, "[ { :"))
    ha_mo_fail(self, token->position,
               _("Arrays cannot be imported. Write one variable for each element."));
  else if (token->kind == HA_MO_END)
    ha_mo_fail(self, token->position, _("The file ends in the middle of the model."));
  else
    ha_mo_fail(self, token->position, _("A name or a number should stand where “%s” does."),
               token->text);
}

const char *ha_mo_read_name(HaMoReader *self) {
  g_autoptr(GString) name = g_string_new(NULL);
  ha_mo_accept(self, ".");
  do {
    if (self->failed || ha_mo_peek(self, 0)->kind != HA_MO_WORD || ha_mo_at(self, KEYWORDS)) {
      refuse_token(self);
      return NULL;
    }
    const char *word = ha_mo_advance(self)->text;
    const char *imported = name->len ? NULL : g_hash_table_lookup(self->imports, word);
    g_string_append_printf(name, "%s%s", name->len ? "." : "", imported ? imported : word);
  } while (ha_mo_peek(self, 1)->kind == HA_MO_WORD && ha_mo_accept(self, "."));
  return ha_arena_strdup(self->arena, name->str);
}

/* Returns how many there were. */
static guint read_arguments(HaMoReader *self, HaMoExpr *arguments[MOST_ARGUMENTS]) {
  guint count = 0;
  ha_mo_expect(self, "(");
  do {
    HaMoExpr *argument = ha_mo_read_expression(self);
    if (count < MOST_ARGUMENTS)
      arguments[count] = argument;
    count++;
  } while (ha_mo_accept(self, ","));
  ha_mo_expect(self, ")");
  return count;
}

static bool read_counted(HaMoReader *self, const char *name, HaPosition position, guint count,
                         HaMoExpr *arguments[MOST_ARGUMENTS]) {
  if (read_arguments(self, arguments) != count)
    ha_mo_fail(
        self, position,
        g_dngettext(GETTEXT_PACKAGE, "“%s” takes %u argument.", "“%s” takes %u arguments.", count),
        name, count);
  return !self->failed;
}

static void read_pre(HaMoReader *self, HaMoExpr *expr, HaPosition position) {
  HaMoExpr *arguments[MOST_ARGUMENTS] = {0};
  if (!read_counted(self, "pre", position, 1, arguments))
    return;
  const HaMoPiece *name = ha_mo_lone_name(arguments[0]);
  if (name)
    add_pieces(self, expr,
               &(HaMoPiece){.kind = HA_MO_PRE, .text = name->text, .position = position}, 1);
  else
    ha_mo_fail(self, position, _("pre() takes the name of a variable."));
}

static void read_call(HaMoReader *self, HaMoExpr *expr, const char *name, HaPosition position) {
  static const char library[] = "Modelica.Math.";
  const char *plain = g_str_has_prefix(name, library) ? name + strlen(library) : name;
  guint k = 0;
  while (k < G_N_ELEMENTS(FUNCTIONS) && !ha_mo_is_among(plain, FUNCTIONS[k].name))
    k++;
  if (k == G_N_ELEMENTS(FUNCTIONS)) {
    ha_mo_fail(self, position,
               _("“%s()” cannot be imported here. Of functions, only der(), pre() and those of "
                 "arithmetic can."),
               name);
    return;
  }
  HaMoExpr *arguments[MOST_ARGUMENTS] = {0};
  if (!read_counted(self, name, position, FUNCTIONS[k].count, arguments))
    return;
  for (guint i = 0; g_str_equal(plain, "der") && i < arguments[0]->len; i++)
    g_array_index(arguments[0], HaMoPiece, i).differentiated = true;
  const char *form = FUNCTIONS[k].form;
  /* A form of only its arguments follows the function's own name, unless a space says not. */
  bool keeps_name = g_str_has_prefix(form, "($1");
  (FUNCTIONS[k].jumps ? add_jump : add_text)(self, expr, keeps_name ? plain : "");
  fill_form(self, expr, form + (*form == ' '), arguments);
}

static void read_number(HaMoReader *self, HaMoExpr *expr) {
  const HaMoToken *token = ha_mo_advance(self);
  double value = g_ascii_strtod(token->text, NULL);
  char text[HA_NUMBER_SIZE];
  if (!isfinite(value))
    ha_mo_fail(self, token->position, _("The number “%s” is too large."), token->text);
  ha_number_format(text, value);
  add_text(self, expr, ha_arena_strdup(self->arena, text));
}

static const char *constant_named(const char *name) {
  static const char *const constants[][2] = {
      {"true", "1"},
      {"false", "0"},
      {"Modelica.Constants.pi", "pi"},
      {"Modelica.Constants.e", "exp(1)"},
      {"Modelica.Constants.g_n", "9.80665"},
      {"Modelica.Constants.D2R", "(pi / 180)"},
      {"Modelica.Constants.R2D", "(180 / pi)"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(constants); i++)
    if (g_str_equal(name, constants[i][0]))
      return constants[i][1];
  return NULL;
}

static void read_into(HaMoReader *self, HaMoExpr *expr);

static void read_primary(HaMoReader *self, HaMoExpr *expr) {
  HaPosition position = ha_mo_peek(self, 0)->position;
  if (!self->failed && ha_mo_peek(self, 0)->kind == HA_MO_NUMBER) {
    read_number(self, expr);
    return;
  }
  if (ha_mo_accept(self, "(")) {
    add_text(self, expr, "(");
    read_into(self, expr);
    ha_mo_expect(self, ")");
    add_text(self, expr, ")");
    return;
  }
  const char *name = ha_mo_read_name(self);
  if (!name || ha_mo_at(self, "["))
    refuse_token(self);
  else if (ha_mo_at(self, "(") && g_str_equal(name, "pre"))
    read_pre(self, expr, position);
  else if (ha_mo_at(self, "("))
    read_call(self, expr, name, position);
  else if (constant_named(name))
    add_text(self, expr, constant_named(name));
  else
    add_pieces(self, expr, &(HaMoPiece){.kind = HA_MO_NAME, .text = name, .position = position}, 1);
}

static void read_signed_primary(HaMoReader *self, HaMoExpr *expr) {
  if (ha_mo_accept(self, "-"))
    add_text(self, expr, "-");
  else
    ha_mo_accept(self, "+");
  read_primary(self, expr);
}

static void read_factor(HaMoReader *self, HaMoExpr *expr) {
  read_signed_primary(self, expr);
  if (!ha_mo_accept(self, "^"))
    return;
  add_text(self, expr, "^");
  read_signed_primary(self, expr);
  if (ha_mo_at(self, "^"))
    ha_mo_fail(self, ha_mo_peek(self, 0)->position,
               _("A power of a power needs brackets in Modelica."));
}

static const char *spaced(HaMoReader *self, const char *word) {
  return ha_arena_printf(self->arena, " %s ", g_str_equal(word, "<>") ? "!=" : word);
}

static void read_arithmetic(HaMoReader *self, HaMoExpr *expr) {
  read_factor(self, expr);
  while (!self->failed) {
    self->next += ha_mo_at(self, ".") && g_str_equal(ha_mo_peek(self, 1)->text, "*");
    if (!ha_mo_at(self, "+ - * /"))
      return;
    add_text(self, expr, spaced(self, ha_mo_advance(self)->text));
    read_factor(self, expr);
  }
}

static void read_logic(HaMoReader *self, HaMoExpr *expr) {
  while (!self->failed) {
    if (ha_mo_accept(self, "not"))
      add_text(self, expr, "not ");
    read_arithmetic(self, expr);
    if (!self->failed && ha_mo_at(self, "< <= > >= == <>")) {
      add_jump(self, expr, spaced(self, ha_mo_advance(self)->text));
      read_arithmetic(self, expr);
    }
    if (self->failed || !ha_mo_at(self, "and or"))
      return;
    add_text(self, expr, spaced(self, ha_mo_advance(self)->text));
  }
}

static void read_into(HaMoReader *self, HaMoExpr *expr) {
  if (++self->depth > DEEPEST)
    ha_mo_fail(self, ha_mo_peek(self, 0)->position,
               _("This is nested more than %d deep. Give its parts names."), DEEPEST);
  if (ha_mo_accept(self, "if")) {
    do {
      add_jump(self, expr, "if ");
      read_into(self, expr);
      ha_mo_expect(self, "then");
      add_text(self, expr, " then ");
      read_into(self, expr);
      add_text(self, expr, " else ");
    } while (ha_mo_accept(self, "elseif"));
    if (ha_mo_expect(self, "else"))
      read_into(self, expr);
  } else {
    read_logic(self, expr);
  }
  self->depth--;
}

HaMoExpr *ha_mo_read_expression(HaMoReader *self) {
  HaMoExpr *expr = new_expression(self);
  read_into(self, expr);
  if (ha_mo_at(self, ":"))
    refuse_token(self);
  return expr;
}

HaMoExpr *ha_mo_read_condition(HaMoReader *self) {
  HaPosition position = ha_mo_peek(self, 0)->position;
  HaMoExpr *arguments[MOST_ARGUMENTS] = {0};
  if (!g_str_equal(ha_mo_peek(self, 1)->text, "(") || !ha_mo_accept(self, "sample"))
    return ha_mo_read_expression(self);
  /* With >, a sample at the very start also turns true. */
  return read_counted(self, "sample", position, 2, arguments)
             ? ha_mo_compose(self, "t > ($1) and mod(t - ($1), $2) < ($2) / 2", arguments)
             : new_expression(self);
}
