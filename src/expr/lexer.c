#include "expr/lexer.h"

#include <string.h>

enum { ZERO_WIDTH_SPACE = 0x200B, WORD_JOINER = 0x2060, BYTE_ORDER_MARK = 0xFEFF };

/* A spelling comes before any that it begins with. */
static const struct {
  const char *spelling;
  HaTokenKind kind;
} signs[] = {
    {"(", HA_TOKEN_OPEN},           {")", HA_TOKEN_CLOSE},      {",", HA_TOKEN_COMMA},
    {"->", HA_TOKEN_ARROW},         {"==", HA_TOKEN_EQUAL},     {"=", HA_TOKEN_ASSIGN},
    {"+", HA_TOKEN_PLUS},           {"-", HA_TOKEN_MINUS},      {"**", HA_TOKEN_POWER},
    {"*", HA_TOKEN_TIMES},          {"/", HA_TOKEN_DIVIDE},     {"^", HA_TOKEN_POWER},
    {"<=", HA_TOKEN_LESS_EQUAL},    {"<>", HA_TOKEN_NOT_EQUAL}, {"<", HA_TOKEN_LESS},
    {">=", HA_TOKEN_GREATER_EQUAL}, {">", HA_TOKEN_GREATER},    {"!=", HA_TOKEN_NOT_EQUAL},
    {"\r\n", HA_TOKEN_NEWLINE},     {"\n", HA_TOKEN_NEWLINE},   {"\r", HA_TOKEN_NEWLINE},
    {"→", HA_TOKEN_ARROW},          {"⟶", HA_TOKEN_ARROW},      {"⇀", HA_TOKEN_ARROW},
    {"−>", HA_TOKEN_ARROW},         {"–>", HA_TOKEN_ARROW},     {"−", HA_TOKEN_MINUS},
    {"–", HA_TOKEN_MINUS},          {"·", HA_TOKEN_TIMES},      {"⋅", HA_TOKEN_TIMES},
    {"×", HA_TOKEN_TIMES},          {"≤", HA_TOKEN_LESS_EQUAL}, {"≠", HA_TOKEN_NOT_EQUAL},
    {"≥", HA_TOKEN_GREATER_EQUAL},
};

static bool is_ascii(char c) {
  return (guchar)c < 0x80;
}

static bool ends_line(char c) {
  return !c || c == '\n' || c == '\r';
}

/* The length of `prefix` if the text begins with it, else 0. */
static guint match(const char *at, const char *prefix) {
  guint length = 0;
  for (; prefix[length]; length++)
    if (at[length] != prefix[length])
      return 0;
  return length;
}

static bool is_space(const char *at) {
  if (is_ascii(*at))
    return *at == ' ' || *at == '\t' || *at == '\f' || *at == '\v';
  gunichar c = g_utf8_get_char(at);
  return g_unichar_isspace(c) || c == ZERO_WIDTH_SPACE || c == WORD_JOINER || c == BYTE_ORDER_MARK;
}

static bool starts_name(const char *at) {
  return is_ascii(*at) ? g_ascii_isalpha(*at) || *at == '_'
                       : g_unichar_isalpha(g_utf8_get_char(at));
}

bool ha_char_continues_name(gunichar c) {
  if (c < 0x80)
    return g_ascii_isalnum(c) || c == '_';
  return g_unichar_isalpha(c) || g_unichar_isdigit(c) || g_unichar_ismark(c) ||
         (c >= L'₀' && c <= L'₉');
}

static const char *skip_word(const char *at) {
  while (ha_char_continues_name(is_ascii(*at) ? (gunichar)*at : g_utf8_get_char(at)))
    at = g_utf8_next_char(at);
  return at;
}

static const char *skip_path(const char *at) {
  at = skip_word(at);
  while (*at == '.' && starts_name(at + 1))
    at = skip_word(at + 1);
  return at;
}

static const char *skip_digits(const char *at) {
  while (g_ascii_isdigit(*at))
    at++;
  return at;
}

static const char *skip_number(const char *at) {
  at = skip_digits(at);
  if (*at == '.')
    at = skip_digits(at + 1);
  if (*at != 'e' && *at != 'E')
    return at;
  const char *digits = at + 1;
  digits += match(digits, "+") + match(digits, "-") + match(digits, "−") + match(digits, "–");
  return g_ascii_isdigit(*digits) ? skip_digits(digits) : at;
}

static bool is_quote(const char *at) {
  return *at == '"' || match(at, "“") || match(at, "”") || match(at, "„");
}

static bool is_escape(const char *at) {
  return at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
}

/* Straight quotes may hold curly ones. NULL if the line ends first. */
static const char *skip_string(const char *open) {
  const char *after_curly = NULL;
  for (const char *at = g_utf8_next_char(open); !ends_line(*at); at = g_utf8_next_char(at)) {
    if (is_escape(at))
      at++;
    else if (is_quote(at) && (*at == '"' || *open != '"'))
      return g_utf8_next_char(at);
    else if (is_quote(at))
      after_curly = g_utf8_next_char(at);
  }
  return after_curly;
}

static const char *scan(const char *at, HaTokenKind *kind) {
  if (starts_name(at)) {
    *kind = HA_TOKEN_NAME;
    return skip_path(at);
  }
  if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1]))) {
    *kind = HA_TOKEN_NUMBER;
    return skip_number(at);
  }
  if (!*at || *at == '#') {
    *kind = *at ? HA_TOKEN_COMMENT : HA_TOKEN_END;
    return at + strcspn(at, "\r\n");
  }
  for (guint i = 0; i < G_N_ELEMENTS(signs); i++)
    if (*at == *signs[i].spelling && match(at, signs[i].spelling)) {
      *kind = signs[i].kind;
      return at + strlen(signs[i].spelling);
    }
  if (is_quote(at)) {
    const char *end = skip_string(at);
    *kind = end ? HA_TOKEN_STRING : HA_TOKEN_UNCLOSED_STRING;
    return end ? end : at + strcspn(at, "\r\n");
  }
  const char *close = *at == '[' ? at + 1 + strcspn(at + 1, "[]#\r\n") : at;
  *kind = *at == '[' && *close == ']' ? HA_TOKEN_UNIT : HA_TOKEN_STRAY;
  return *kind == HA_TOKEN_UNIT ? close + 1 : g_utf8_next_char(at);
}

HaToken ha_token_next(const char *text, guint offset) {
  const char *at = text + offset;
  while (is_space(at))
    at = g_utf8_next_char(at);
  HaToken token = {.start = at - text};
  token.end = scan(at, &token.kind) - text;
  return token;
}

void ha_tokenize(const char *text, GArray *tokens) {
  g_array_set_size(tokens, 0);
  HaToken token = {0};
  do {
    token = ha_token_next(text, token.end);
    if (token.kind != HA_TOKEN_COMMENT && token.kind != HA_TOKEN_NEWLINE)
      g_array_append_val(tokens, token);
  } while (token.kind != HA_TOKEN_END);
}

bool ha_token_is_word(const char *text, HaToken token, const char *word) {
  return token.kind == HA_TOKEN_NAME && match(text + token.start, word) == token.end - token.start;
}

bool ha_token_is_operator_word(const char *text, HaToken token) {
  static const char *const words[] = {"and", "or", "not", "if", "then", "else"};
  for (guint i = 0; i < G_N_ELEMENTS(words); i++)
    if (ha_token_is_word(text, token, words[i]))
      return true;
  return false;
}

void ha_token_unquote(const char *text, HaToken token, char *content) {
  const char *close = g_utf8_prev_char(text + token.end);
  for (const char *at = g_utf8_next_char(text + token.start); at < close; at++) {
    at += is_escape(at);
    *content++ = *at;
  }
  *content = '\0';
}

char *ha_text_quote(const char *content) {
  g_autofree char *valid = g_utf8_make_valid(content, -1);
  GString *quoted = g_string_new("\"");
  for (const char *at = valid; *at; at++) {
    if (*at == '"' || (*at == '\\' && (!at[1] || is_escape(at))))
      g_string_append_c(quoted, '\\');
    g_string_append_c(quoted, ends_line(*at) ? ' ' : *at);
  }
  g_string_append_c(quoted, '"');
  return g_string_free(quoted, FALSE);
}

char *ha_text_on_one_line(const char *text) {
  GString *line = g_string_new(NULL);
  guint copied = 0;
  bool broken = false;
  for (HaToken token = ha_token_next(text, 0); token.kind != HA_TOKEN_END;
       token = ha_token_next(text, token.end)) {
    if (token.kind == HA_TOKEN_COMMENT || token.kind == HA_TOKEN_NEWLINE) {
      broken = true;
      continue;
    }
    if (broken && line->len)
      g_string_append_c(line, ' ');
    guint start = broken || !line->len ? token.start : copied;
    g_string_append_len(line, text + start, token.end - start);
    copied = token.end;
    broken = false;
  }
  return g_string_free(line, FALSE);
}

bool ha_text_is_name(const char *text) {
  return g_utf8_validate(text, -1, NULL) && starts_name(text) && !*skip_word(text);
}
