/* The words and signs of the model language, in all the spellings that editors give them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
  HA_TOKEN_END,
  HA_TOKEN_NEWLINE,
  HA_TOKEN_COMMENT,
  HA_TOKEN_NUMBER,
  HA_TOKEN_NAME, /* a word, or a dotted path */
  HA_TOKEN_STRING,
  HA_TOKEN_UNIT, /* with its brackets */
  HA_TOKEN_OPEN,
  HA_TOKEN_CLOSE,
  HA_TOKEN_COMMA,
  HA_TOKEN_ASSIGN,
  HA_TOKEN_ARROW,
  HA_TOKEN_PLUS,
  HA_TOKEN_MINUS,
  HA_TOKEN_TIMES,
  HA_TOKEN_DIVIDE,
  HA_TOKEN_POWER,
  HA_TOKEN_LESS,
  HA_TOKEN_LESS_EQUAL,
  HA_TOKEN_GREATER,
  HA_TOKEN_GREATER_EQUAL,
  HA_TOKEN_EQUAL,
  HA_TOKEN_NOT_EQUAL,
  HA_TOKEN_UNCLOSED_STRING, /* to the end of its line */
  HA_TOKEN_STRAY,           /* a character that the language has no use for */
} HaTokenKind;

typedef struct {
  HaTokenKind kind;
  guint start, end;
} HaToken;

/* The first token at or after `offset`. `text` is valid UTF-8. */
HaToken ha_token_next(const char *text, guint offset);
/* Replaces the content of `tokens` with all but the comments and line breaks, and a final END. */
void ha_tokenize(const char *text, GArray *tokens);

bool ha_token_is_word(const char *text, HaToken token, const char *word);
/* One of: and, or, not, if, then, else. */
bool ha_token_is_operator_word(const char *text, HaToken token);
/* Writes a string's content to `content`, which has room for the token. */
void ha_token_unquote(const char *text, HaToken token, char *content);

/* The string token for `content`, on one line. */
char *ha_text_quote(const char *content);
/* Without comments and outer space, and with one space for each line break. */
char *ha_text_on_one_line(const char *text);
/* One word without dots. */
bool ha_text_is_name(const char *text);
bool ha_char_continues_name(gunichar c);
