#include "exchange/modelica-reader.h"

#include "base/i18n.h"

#include <string.h>

enum { MOST_FAULTS = 50 };

typedef struct {
  HaMoReader *reader;
  const char *at;
  HaPosition position;
} Lexer;

static void move_to(Lexer *lexer, const char *end) {
  for (; lexer->at < end; lexer->at = g_utf8_next_char(lexer->at)) {
    bool breaks = *lexer->at == '\n' || (*lexer->at == '\r' && lexer->at[1] != '\n');
    lexer->position.line += breaks;
    lexer->position.column = breaks ? 1 : lexer->position.column + 1;
  }
}

static void skip_space(Lexer *lexer) {
  for (const char *at = lexer->at;; at = lexer->at) {
    if (g_unichar_isspace(g_utf8_get_char(at))) {
      move_to(lexer, g_utf8_next_char(at));
    } else if (at[0] == '/' && at[1] == '/') {
      move_to(lexer, at + strcspn(at, "\r\n"));
    } else if (at[0] == '/' && at[1] == '*') {
      const char *end = strstr(at + 2, "*/");
      if (!end)
        ha_mo_fail(lexer->reader, lexer->position, _("This comment is never closed."));
      move_to(lexer, end ? end + 2 : at + strlen(at));
    } else {
      return;
    }
  }
}

static const char *read_quoted(Lexer *lexer, GString *content) {
  const char *at = lexer->at + 1;
  for (; *at && *at != *lexer->at; at++) {
    bool escaped = *at == '\\' && at[1];
    at += escaped;
    g_string_append_c(content, escaped && strchr("abfnrtv", *at) ? ' ' : *at);
  }
  if (!*at)
    ha_mo_fail(lexer->reader, lexer->position, _("This quotation mark is never closed."));
  return at + (*at != '\0');
}

static const char *end_of_number(const char *at) {
  at += strspn(at, G_CSET_DIGITS);
  if (*at == '.')
    at += 1 + strspn(at + 1, G_CSET_DIGITS);
  if (*at != 'e' && *at != 'E')
    return at;
  const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
  return g_ascii_isdigit(*digits) ? digits + strspn(digits, G_CSET_DIGITS) : at;
}

static bool is_letter(const char *at) {
  return *at == '_' || g_unichar_isalnum(g_utf8_get_char(at));
}

static HaMoToken read_token(Lexer *lexer) {
  HaMoToken token = {.kind = HA_MO_SIGN, .position = lexer->position};
  g_autoptr(GString) content = g_string_new(NULL);
  const char *at = lexer->at;
  const char *end = g_utf8_next_char(at);
  if (*at == '"' || *at == '\'') {
    token.kind = *at == '"' ? HA_MO_STRING : HA_MO_WORD;
    end = read_quoted(lexer, content);
  } else if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1]))) {
    token.kind = HA_MO_NUMBER;
    end = end_of_number(at);
  } else if (is_letter(at)) {
    token.kind = HA_MO_WORD;
    while (is_letter(end))
      end = g_utf8_next_char(end);
  } else if ((strchr("<>=:", *at) && at[1] == '=') || (*at == '<' && at[1] == '>')) {
    end++;
  } else if (*at == '.' && at[1] && strchr("+-/^", at[1])) { /* on scalars, the plain operator */
    at = end++;
  }
  HaArena *arena = lexer->reader->arena;
  token.text = token.kind == HA_MO_STRING ? ha_arena_strdup(arena, content->str)
                                          : ha_arena_strndup(arena, at, end - at);
  move_to(lexer, end);
  return token;
}

void ha_mo_tokenize(HaMoReader *self, const char *text) {
  Lexer lexer = {self, text, {.line = 1, .column = 1}};
  for (skip_space(&lexer); *lexer.at; skip_space(&lexer)) {
    HaMoToken token = read_token(&lexer);
    g_array_append_val(self->tokens, token);
  }
  g_array_append_val(self->tokens, ((HaMoToken){HA_MO_END, "", lexer.position}));
}

const HaMoToken *ha_mo_peek(const HaMoReader *self, guint ahead) {
  return &g_array_index(self->tokens, HaMoToken, MIN(self->next + ahead, self->tokens->len - 1));
}

const HaMoToken *ha_mo_advance(HaMoReader *self) {
  const HaMoToken *token = ha_mo_peek(self, 0);
  self->next += token->kind != HA_MO_END;
  return token;
}

bool ha_mo_is_among(const char *word, const char *words) {
  gsize length = strlen(word);
  for (const char *at = words; length && (at = strstr(at, word)); at++)
    if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
      return true;
  return false;
}

bool ha_mo_at(const HaMoReader *self, const char *words) {
  const HaMoToken *token = ha_mo_peek(self, 0);
  return token->kind != HA_MO_STRING && ha_mo_is_among(token->text, words);
}

bool ha_mo_accept(HaMoReader *self, const char *words) {
  bool found = !self->failed && ha_mo_at(self, words);
  self->next += found;
  return found;
}

bool ha_mo_expect(HaMoReader *self, const char *word) {
  const HaMoToken *token = ha_mo_peek(self, 0);
  if (ha_mo_accept(self, word))
    return true;
  if (token->kind == HA_MO_END)
    ha_mo_fail(self, token->position, _("The file ends where “%s” should be."), word);
  else
    ha_mo_fail(self, token->position, _("“%s” should come before “%s”."), word, token->text);
  return false;
}

void ha_mo_fail(HaMoReader *self, HaPosition position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (!self->failed && self->n_faults++ < MOST_FAULTS)
    ha_diagnostics_add(self->notes, HA_SEVERITY_ERROR, position, "%s", message);
  self->failed = true;
}

void ha_mo_skip_to(HaMoReader *self, const char *stops) {
  for (int depth = 0; ha_mo_peek(self, 0)->kind != HA_MO_END; self->next++) {
    if (depth <= 0 && ha_mo_at(self, stops))
      return;
    depth += ha_mo_at(self, "( [ {") - ha_mo_at(self, ") ] }");
  }
}
