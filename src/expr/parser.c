#include "expr/parser.h"

#include "base/i18n.h"

#include <string.h>

enum { LONGEST_QUOTATION = 40 };

bool ha_parser_take(HaParser *parser, HaTokenKind kind) {
  bool found = ha_parser_peek(parser).kind == kind;
  parser->at += found;
  return found;
}

bool ha_parser_take_word(HaParser *parser, const char *word) {
  bool found = ha_token_is_word(parser->text, ha_parser_peek(parser), word);
  parser->at += found;
  return found;
}

const char *ha_parser_spelling(const HaParser *parser, HaToken token) {
  return ha_arena_strndup(parser->arena, parser->text + token.start, token.end - token.start);
}

const char *ha_parser_string(const HaParser *parser, HaToken token) {
  char *content = ha_arena_alloc(parser->arena, token.end - token.start);
  ha_token_unquote(parser->text, token, content);
  return content;
}

double ha_parser_number(const HaParser *parser, HaToken token) {
  char *end = NULL;
  double value = g_ascii_strtod(parser->text + token.start, &end);
  if (end == parser->text + token.end)
    return value;
  /* The exponent has a typographic minus, or the C library read on into a hexadecimal number. */
  g_autoptr(GString) plain = g_string_new_len(parser->text + token.start, token.end - token.start);
  g_string_replace(plain, "−", "-", 1);
  g_string_replace(plain, "–", "-", 1);
  return g_ascii_strtod(plain->str, NULL);
}

void ha_parser_fail(HaParser *parser, HaToken token, const char *format, ...) {
  if (parser->error.message)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  parser->error =
      (HaSyntaxError){ha_arena_strdup(parser->arena, message), token.start, token.end, NULL};
}

static const char *quotation(const HaParser *parser, HaToken token) {
  const char *spelling = ha_parser_spelling(parser, token);
  if (g_unichar_iscntrl(g_utf8_get_char(spelling)))
    return ha_arena_printf(parser->arena, "U+%04X", g_utf8_get_char(spelling));
  if (g_utf8_strlen(spelling, -1) <= LONGEST_QUOTATION)
    return spelling;
  int length = g_utf8_offset_to_pointer(spelling, LONGEST_QUOTATION) - spelling;
  return ha_arena_printf(parser->arena, "%.*s…", length, spelling);
}

bool ha_parser_at_decimal_comma(const HaParser *parser, guint index) {
  const HaToken *comma = &parser->tokens[index];
  return index && comma->kind == HA_TOKEN_COMMA && comma[-1].kind == HA_TOKEN_NUMBER &&
         comma[1].kind == HA_TOKEN_NUMBER && comma[-1].end == comma->start &&
         comma[1].start == comma->end;
}

bool ha_parser_refuse_decimal_comma(HaParser *parser, guint index) {
  const HaToken *comma = &parser->tokens[index];
  if (!ha_parser_at_decimal_comma(parser, index))
    return false;
  if (parser->error.message)
    return true;
  HaToken whole = {HA_TOKEN_NUMBER, comma[-1].start, comma[1].end};
  const char *written = ha_parser_spelling(parser, whole);
  const char *mended =
      ha_arena_printf(parser->arena, "%s.%s", ha_parser_spelling(parser, comma[-1]),
                      ha_parser_spelling(parser, comma[1]));
  bool one_number = !mended[ha_token_next(mended, 0).end];
  /* 1,000 may be one or a thousand, and a wrong guess would be a wrong result. */
  bool may_be_thousands = comma[1].end - comma[1].start == 3 && written[0] != '0' &&
                          strspn(parser->text + comma[1].start, "0123456789") == 3;
  if (one_number && !may_be_thousands) {
    ha_parser_fail(parser, whole, _("“%s” has a decimal comma. Write it with a point: %s"), written,
                   mended);
    parser->error.replacement = mended;
  } else {
    ha_parser_fail(parser, whole,
                   _("“%s” has a decimal comma or a comma between thousands. Write a point for the "
                     "one, and nothing for the other."),
                   written);
  }
  return true;
}

static const char *advice_on_stray(gunichar c) {
  switch (c) {
  case '[':
  case ']':
    return _("A unit stands between “[” and “]”, as in 4.7 [uF].");
  case '{':
  case '}':
    return _("Group with round brackets.");
  case ';':
    return _("Write one statement a line, and commas between arguments.");
  case '&':
  case '|':
  case '!':
    return _("Conditions are joined with the words “and”, “or” and “not”.");
  case '%':
    return _("A comment starts with “#”, and a remainder is mod(x, y).");
  case '\'':
    return _("Text stands in double quotes, and a derivative is der(x).");
  case L'²':
  case L'³':
    return _("Write a power as in x^2.");
  default:
    return NULL;
  }
}

static const char *advice_on_slip(const HaParser *parser, HaToken token) {
  if (token.kind == HA_TOKEN_STRAY)
    return advice_on_stray(g_utf8_get_char(parser->text + token.start));
  if (token.kind == HA_TOKEN_UNIT)
    return _("A unit follows a number, as in 4.7 [uF].");
  if (ha_token_is_word(parser->text, token, "at"))
    return _("A position is two plain numbers at the end of a declaration, as in: at (120, -40)");
  return NULL;
}

void ha_parser_refuse(HaParser *parser, const char *advice) {
  HaToken token = ha_parser_peek(parser);
  if (parser->error.message || ha_parser_refuse_decimal_comma(parser, parser->at))
    return;
  if (token.kind == HA_TOKEN_UNCLOSED_STRING) {
    ha_parser_fail(parser, token, _("This text has no closing quote. End it with \" on its line."));
  } else if (token.kind != HA_TOKEN_END) {
    const char *slip = advice_on_slip(parser, token);
    /* Translators: the second %s is a sentence of advice. */
    ha_parser_fail(parser, token, _("“%s” is out of place. %s"), quotation(parser, token),
                   slip ? slip : advice);
  } else if (parser->at) {
    HaToken last = parser->tokens[parser->at - 1];
    /* Translators: the second %s is a sentence of advice. */
    ha_parser_fail(parser, (HaToken){HA_TOKEN_END, last.end, last.end},
                   _("Something is missing after “%s”. %s"), quotation(parser, last), advice);
  } else {
    ha_parser_fail(parser, token, "%s", advice);
  }
}

void ha_parser_refuse_after_value(HaParser *parser, const char *advice) {
  HaToken token = ha_parser_peek(parser);
  bool is_name = token.kind == HA_TOKEN_NAME && !ha_token_is_operator_word(parser->text, token);
  if (is_name && parser->tokens[parser->at - 1].kind == HA_TOKEN_NUMBER)
    advice = _("Write a product with “*”, and a unit in square brackets, as in 2 [kg].");
  else if (is_name || token.kind == HA_TOKEN_NUMBER || token.kind == HA_TOKEN_OPEN)
    advice = _("Put an operator such as “*” before it.");
  else if (token.kind == HA_TOKEN_CLOSE)
    advice = _("It closes no “(”: remove it, or add the “(”.");
  ha_parser_refuse(parser, advice);
}
