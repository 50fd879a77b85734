/* A cursor over tokens, for grammars that hold expressions. */
#pragma once

#include "expr/lexer.h"
#include "expr/syntax.h"

typedef struct {
  HaArena *arena;
  const char *text;
  const HaToken *tokens; /* the last is an END */
  guint at;
  guint depth;
  HaSyntaxError error; /* the first since it was cleared */
} HaParser;

static inline HaToken ha_parser_peek(const HaParser *parser) {
  return parser->tokens[parser->at];
}

/* Where the last token taken ends. */
static inline guint ha_parser_taken(const HaParser *parser) {
  return parser->at ? parser->tokens[parser->at - 1].end : 0;
}

bool ha_parser_take(HaParser *parser, HaTokenKind kind);
bool ha_parser_take_word(HaParser *parser, const char *word);
/* These two are in the arena. */
const char *ha_parser_spelling(const HaParser *parser, HaToken token);
const char *ha_parser_string(const HaParser *parser, HaToken token);
double ha_parser_number(const HaParser *parser, HaToken token);

/* Stops before the first token that cannot continue it. NULL on a fault. */
const HaSyntax *ha_parser_expression(HaParser *parser);

/* These set the error, unless there is one already. */
void ha_parser_fail(HaParser *parser, HaToken token, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The next token is out of place: names a usual slip if it is one, and else gives `advice`. */
void ha_parser_refuse(HaParser *parser, const char *advice);
/* The same, where the token follows a whole expression. */
void ha_parser_refuse_after_value(HaParser *parser, const char *advice);
/* True if the token `index` is a comma with digits tight on both sides; the second then fails. */
bool ha_parser_at_decimal_comma(const HaParser *parser, guint index);
bool ha_parser_refuse_decimal_comma(HaParser *parser, guint index);
