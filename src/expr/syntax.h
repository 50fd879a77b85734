/* An expression as it was written: names unresolved, with places and units. */
#pragma once

#include "base/arena.h"
#include "expr/expr.h"

typedef enum {
  HA_SYNTAX_NUMBER, /* number as written; text is its [unit] without brackets, or NULL */
  HA_SYNTAX_NAME,   /* text is a name or a dotted path */
  HA_SYNTAX_STRING, /* text, unquoted */
  HA_SYNTAX_CALL,   /* text is the function's name, not yet checked */
  HA_SYNTAX_NEGATE,
  HA_SYNTAX_INVERT,   /* a divisor: a / b is the product of a and inverted b */
  HA_SYNTAX_OPERATOR, /* op: a sum or product of any length, power, comparison, logic, if */
} HaSyntaxKind;

typedef struct HaSyntax HaSyntax;
struct HaSyntax {
  HaSyntaxKind kind;
  HaOp op;
  double number;
  const char *text;
  guint start, end; /* bytes in the text that was parsed */
  guint n_args;
  const HaSyntax **args;
};

typedef struct {
  const char *message; /* in the arena */
  guint start, end;
  const char *replacement; /* for those bytes, which would mend the fault; or NULL */
} HaSyntaxError;

/* All of `text` as one expression. Nesting is limited, so passes may recurse over the result. */
const HaSyntax *ha_syntax_parse(HaArena *arena, const char *text, HaSyntaxError *error);
/* What stands after a leading minus, or else all of it. NULL gives NULL. */
const HaSyntax *ha_syntax_without_minus(const HaSyntax *syntax);
/* Whether it holds a name other than pi. */
bool ha_syntax_names_anything(const HaSyntax *syntax);
