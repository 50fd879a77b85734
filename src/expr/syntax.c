#include "expr/syntax.h"

#include "base/i18n.h"
#include "expr/parser.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_NESTING = 200 };

typedef const HaSyntax *(*Rule)(HaParser *parser);

static const HaSyntax *parse_signed(HaParser *parser);

/* It ends with the last token taken. */
static HaSyntax *make(HaParser *parser, HaSyntaxKind kind, guint start, const void *args,
                      guint n_args) {
  HaSyntax *node = ha_arena_array(parser->arena, HaSyntax, 1);
  *node =
      (HaSyntax){.kind = kind, .start = start, .end = ha_parser_taken(parser), .n_args = n_args};
  if (n_args)
    node->args = ha_arena_copy(parser->arena, args, n_args * sizeof *node->args);
  return node;
}

static HaSyntax *make_operator(HaParser *parser, HaOp op, guint start, const void *args,
                               guint n_args) {
  HaSyntax *node = make(parser, HA_SYNTAX_OPERATOR, start, args, n_args);
  node->op = op;
  return node;
}

static const HaSyntax *nest(HaParser *parser, Rule rule) {
  if (parser->depth >= DEEPEST_NESTING) {
    ha_parser_fail(parser, ha_parser_peek(parser),
                   _("This expression is nested more than %d deep. Give its inner parts names, as "
                     "parameters or signals."),
                   DEEPEST_NESTING);
    return NULL;
  }
  parser->depth++;
  const HaSyntax *node = rule(parser);
  parser->depth--;
  return node;
}

static bool take_close(HaParser *parser, HaToken open, const char *advice) {
  if (ha_parser_take(parser, HA_TOKEN_CLOSE))
    return true;
  if (ha_parser_peek(parser).kind == HA_TOKEN_END)
    ha_parser_fail(parser, open, _("This “(” is never closed. Add a “)”."));
  else
    ha_parser_refuse_after_value(parser, advice);
  return false;
}

static const HaSyntax *parse_number(HaParser *parser, HaToken token) {
  double value = ha_parser_number(parser, token);
  if (!isfinite(value)) {
    ha_parser_fail(parser, token, _("This number is too large. The largest is about 1.8e308."));
    return NULL;
  }
  HaToken unit = ha_parser_peek(parser);
  bool has_unit = ha_parser_take(parser, HA_TOKEN_UNIT);
  HaSyntax *node = make(parser, HA_SYNTAX_NUMBER, token.start, NULL, 0);
  node->number = value;
  if (has_unit)
    node->text = g_strstrip(
        ha_arena_strndup(parser->arena, parser->text + unit.start + 1, unit.end - unit.start - 2));
  return node;
}

/* The commas between a call's arguments. */
typedef struct {
  guint tight; /* the index of one that may be a decimal comma, or 0 */
  bool spaced; /* another is followed by a space */
} Commas;

/* Where there is one argument too many, as in sin(0,5 * t). */
static bool refuse_comma_in_call(HaParser *parser, const char *name, guint count, Commas commas) {
  HaOp op = ha_op_named(name);
  guint arity = op != HA_N_OPS ? ha_op_arity(op) : g_str_equal(name, "sqrt");
  /* These two take any number, so only the spacing tells. */
  bool plausible = (op == HA_OP_MIN || op == HA_OP_MAX) && !commas.spaced;
  return arity && count > arity && !plausible &&
         ha_parser_refuse_decimal_comma(parser, commas.tight);
}

static bool take_comma(HaParser *parser, Commas *commas) {
  if (ha_parser_at_decimal_comma(parser, parser->at))
    commas->tight = parser->at;
  if (!ha_parser_take(parser, HA_TOKEN_COMMA))
    return false;
  commas->spaced |= ha_parser_peek(parser).start > ha_parser_taken(parser);
  return true;
}

static const HaSyntax *parse_call(HaParser *parser, HaToken name) {
  HaToken open = parser->tokens[parser->at++];
  g_autoptr(GPtrArray) args = g_ptr_array_new();
  Commas commas = {0};
  if (ha_parser_peek(parser).kind != HA_TOKEN_CLOSE)
    do {
      const HaSyntax *arg = ha_parser_expression(parser);
      if (!arg)
        return NULL;
      g_ptr_array_add(args, (gpointer)arg);
    } while (take_comma(parser, &commas));
  if (!take_close(parser, open, _("A function’s arguments are values, with commas between them.")))
    return NULL;
  HaSyntax *node = make(parser, HA_SYNTAX_CALL, name.start, args->pdata, args->len);
  node->text = ha_parser_spelling(parser, name);
  return commas.tight && refuse_comma_in_call(parser, node->text, args->len, commas) ? NULL : node;
}

static const HaSyntax *parse_if(HaParser *parser, guint start) {
  static const char *const words[] = {"then", "else"};
  const HaSyntax *args[3];
  for (guint i = 0; i < G_N_ELEMENTS(args); i++) {
    args[i] = ha_parser_expression(parser);
    if (!args[i])
      return NULL;
    if (i < G_N_ELEMENTS(words) && !ha_parser_take_word(parser, words[i])) {
      ha_parser_refuse(parser, ha_parser_peek(parser).kind == HA_TOKEN_ASSIGN
                                   ? _("Compare with “==”.")
                                   : _("Write it as in: if x > 0 then 1 else 0"));
      return NULL;
    }
  }
  return make_operator(parser, HA_OP_IF, start, args, G_N_ELEMENTS(args));
}

static const HaSyntax *parse_primary(HaParser *parser) {
  HaToken token = ha_parser_peek(parser);
  if (ha_parser_take(parser, HA_TOKEN_NUMBER))
    return parse_number(parser, token);
  if (ha_parser_take(parser, HA_TOKEN_OPEN)) {
    const HaSyntax *inner = ha_parser_expression(parser);
    return inner && take_close(parser, token, _("Close the “(” before it.")) ? inner : NULL;
  }
  if (ha_parser_take_word(parser, "if"))
    return parse_if(parser, token.start);
  if (ha_parser_take(parser, HA_TOKEN_STRING)) {
    HaSyntax *node = make(parser, HA_SYNTAX_STRING, token.start, NULL, 0);
    node->text = ha_parser_string(parser, token);
    return node;
  }
  if (ha_token_is_operator_word(parser->text, token) || !ha_parser_take(parser, HA_TOKEN_NAME)) {
    ha_parser_refuse(parser, _("A number, a name or a “(” belongs here."));
    return NULL;
  }
  if (ha_parser_peek(parser).kind == HA_TOKEN_OPEN)
    return parse_call(parser, token);
  HaSyntax *node = make(parser, HA_SYNTAX_NAME, token.start, NULL, 0);
  node->text = ha_parser_spelling(parser, token);
  return node;
}

static const HaSyntax *parse_power(HaParser *parser) {
  guint start = ha_parser_peek(parser).start;
  const HaSyntax *args[2] = {parse_primary(parser)};
  if (!args[0] || !ha_parser_take(parser, HA_TOKEN_POWER))
    return args[0];
  args[1] = nest(parser, parse_signed);
  return args[1] ? make_operator(parser, HA_OP_POWER, start, args, 2) : NULL;
}

static const HaSyntax *parse_signed(HaParser *parser) {
  guint start = ha_parser_peek(parser).start;
  if (ha_parser_take(parser, HA_TOKEN_PLUS))
    return nest(parser, parse_signed);
  if (!ha_parser_take(parser, HA_TOKEN_MINUS))
    return parse_power(parser);
  const HaSyntax *operand = nest(parser, parse_signed);
  return operand ? make(parser, HA_SYNTAX_NEGATE, start, &operand, 1) : NULL;
}

typedef struct {
  HaOp op;
  Rule operand;
  HaTokenKind direct, inverse;
  HaSyntaxKind inverted;
} Series;

/* A sum or product stays flat, however long it is. */
static const HaSyntax *parse_series(HaParser *parser, const Series *series) {
  guint start = ha_parser_peek(parser).start;
  const HaSyntax *first = series->operand(parser);
  HaToken sign = ha_parser_peek(parser);
  if (!first || (sign.kind != series->direct && sign.kind != series->inverse))
    return first;
  g_autoptr(GPtrArray) args = g_ptr_array_new();
  g_ptr_array_add(args, (gpointer)first);
  while (ha_parser_take(parser, series->direct) || ha_parser_take(parser, series->inverse)) {
    const HaSyntax *arg = series->operand(parser);
    if (!arg)
      return NULL;
    if (sign.kind == series->inverse)
      arg = make(parser, series->inverted, sign.start, &arg, 1);
    g_ptr_array_add(args, (gpointer)arg);
    sign = ha_parser_peek(parser);
  }
  return make_operator(parser, series->op, start, args->pdata, args->len);
}

static const HaSyntax *parse_product(HaParser *parser) {
  static const Series product = {HA_OP_PRODUCT, parse_signed, HA_TOKEN_TIMES, HA_TOKEN_DIVIDE,
                                 HA_SYNTAX_INVERT};
  return parse_series(parser, &product);
}

static const HaSyntax *parse_sum(HaParser *parser) {
  static const Series sum = {HA_OP_SUM, parse_product, HA_TOKEN_PLUS, HA_TOKEN_MINUS,
                             HA_SYNTAX_NEGATE};
  return parse_series(parser, &sum);
}

static HaOp comparison_ahead(const HaParser *parser) {
  switch (ha_parser_peek(parser).kind) {
  case HA_TOKEN_LESS:
    return HA_OP_LESS;
  case HA_TOKEN_LESS_EQUAL:
    return HA_OP_LESS_EQUAL;
  case HA_TOKEN_GREATER:
    return HA_OP_GREATER;
  case HA_TOKEN_GREATER_EQUAL:
    return HA_OP_GREATER_EQUAL;
  case HA_TOKEN_EQUAL:
    return HA_OP_EQUAL;
  case HA_TOKEN_NOT_EQUAL:
    return HA_OP_NOT_EQUAL;
  default:
    return HA_N_OPS;
  }
}

static const HaSyntax *parse_comparison(HaParser *parser) {
  guint start = ha_parser_peek(parser).start;
  const HaSyntax *args[2] = {parse_sum(parser)};
  HaOp op = comparison_ahead(parser);
  if (!args[0] || op == HA_N_OPS)
    return args[0];
  parser->at++;
  args[1] = parse_sum(parser);
  if (!args[1])
    return NULL;
  if (comparison_ahead(parser) != HA_N_OPS) {
    ha_parser_refuse(parser, _("Comparisons do not chain: write a < b and b < c."));
    return NULL;
  }
  return make_operator(parser, op, start, args, 2);
}

static const HaSyntax *parse_not(HaParser *parser) {
  guint start = ha_parser_peek(parser).start;
  if (!ha_parser_take_word(parser, "not"))
    return parse_comparison(parser);
  const HaSyntax *operand = nest(parser, parse_not);
  return operand ? make_operator(parser, HA_OP_NOT, start, &operand, 1) : NULL;
}

/* Logic takes two arguments; halving keeps a long chain shallow. */
static const HaSyntax *pair_up(HaParser *parser, HaOp op, gpointer *terms, guint count) {
  if (count == 1)
    return terms[0];
  guint half = (count + 1) / 2;
  const HaSyntax *args[] = {pair_up(parser, op, terms, half),
                            pair_up(parser, op, terms + half, count - half)};
  HaSyntax *node = make_operator(parser, op, args[0]->start, args, 2);
  node->end = args[1]->end;
  return node;
}

static const HaSyntax *parse_logic(HaParser *parser, HaOp op, const char *word, Rule operand) {
  const HaSyntax *term = operand(parser);
  if (!term || !ha_token_is_word(parser->text, ha_parser_peek(parser), word))
    return term;
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  g_ptr_array_add(terms, (gpointer)term);
  while (ha_parser_take_word(parser, word)) {
    term = operand(parser);
    if (!term)
      return NULL;
    g_ptr_array_add(terms, (gpointer)term);
  }
  return pair_up(parser, op, terms->pdata, terms->len);
}

static const HaSyntax *parse_and(HaParser *parser) {
  return parse_logic(parser, HA_OP_AND, "and", parse_not);
}

static const HaSyntax *parse_or(HaParser *parser) {
  return parse_logic(parser, HA_OP_OR, "or", parse_and);
}

const HaSyntax *ha_parser_expression(HaParser *parser) {
  return nest(parser, parse_or);
}

static void refuse_comment(HaParser *parser) {
  for (HaToken token = ha_token_next(parser->text, 0); token.kind != HA_TOKEN_END;
       token = ha_token_next(parser->text, token.end))
    if (token.kind == HA_TOKEN_COMMENT)
      ha_parser_fail(parser, token, _("“#” starts a comment, which has no place in a value."));
}

const HaSyntax *ha_syntax_parse(HaArena *arena, const char *text, HaSyntaxError *error) {
  g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(HaToken));
  HaParser parser = {.arena = arena, .text = text};
  const HaSyntax *syntax = NULL;
  if (g_utf8_validate(text, -1, NULL)) {
    ha_tokenize(text, tokens);
    parser.tokens = (const HaToken *)tokens->data;
    refuse_comment(&parser);
    syntax = ha_parser_expression(&parser);
    if (syntax && ha_parser_peek(&parser).kind != HA_TOKEN_END)
      ha_parser_refuse_after_value(&parser, _("Give one number or expression."));
  } else {
    ha_parser_fail(&parser, (HaToken){0}, _("This text is not UTF-8."));
  }
  if (error)
    *error = parser.error;
  return parser.error.message ? NULL : syntax;
}

const HaSyntax *ha_syntax_without_minus(const HaSyntax *syntax) {
  return syntax && syntax->kind == HA_SYNTAX_NEGATE ? syntax->args[0] : syntax;
}

bool ha_syntax_names_anything(const HaSyntax *syntax) {
  bool found = syntax->kind == HA_SYNTAX_NAME && !g_str_equal(syntax->text, "pi");
  for (guint i = 0; i < syntax->n_args && !found; i++)
    found = ha_syntax_names_anything(syntax->args[i]);
  return found;
}
