/* Reads the flat subset of Modelica. Its operators bind as ours do, so an expression is kept as a
 * row of pieces of our own text, with the names still to be looked up. */
#pragma once

#include "base/arena.h"
#include "base/diagnostic.h"

typedef enum { HA_MO_END, HA_MO_WORD, HA_MO_NUMBER, HA_MO_STRING, HA_MO_SIGN } HaMoTokenKind;

typedef struct {
  HaMoTokenKind kind;
  const char *text; /* a quoted name keeps its quotes, and a string loses them */
  HaPosition position;
} HaMoToken;

typedef enum { HA_MO_TEXT, HA_MO_NAME, HA_MO_PRE } HaMoPieceKind;

typedef struct {
  HaMoPieceKind kind;
  const char *text;
  HaPosition position;
  bool differentiated; /* a name within der() */
  bool jumps;          /* text that compares or rounds */
} HaMoPiece;

typedef GArray HaMoExpr; /* of HaMoPiece */

typedef struct {
  const char *name, *description, *unit;
  HaPosition position;
  bool is_parameter, is_input, is_output, fixed;
  HaMoExpr *binding, *start;
  bool is_temperature; /* its type has a start value */

  /* Found by the translation. */
  const char *identifier;
  bool differentiated, discrete;
  guint group; /* of variables that equations tie together */
} HaMoVariable;

typedef struct {
  HaMoExpr *left, *right; /* in a `when`, the left is a name */
  HaPosition position;
  const char *description;
  bool is_reinit;
} HaMoEquation;

/* One branch of a `when`. */
typedef struct {
  GPtrArray *conditions;
  GPtrArray *body; /* of HaMoEquation */
  HaPosition position;
} HaMoWhen;

typedef struct {
  HaArena *arena;
  GPtrArray *expressions, *lists; /* owners */
  HaDiagnostics *notes;
  GArray *tokens;
  guint next, depth, n_faults;
  gsize n_pieces;
  bool failed;         /* within the present statement */
  GPtrArray *types;    /* names that stand for Real */
  GHashTable *imports; /* by short name */

  const char *name, *description;
  GPtrArray *variables, *equations, *initial_equations, *whens;
  double start, stop, interval, tolerance; /* NAN if not given */
} HaMoReader;

/* modelica-lexer.c */
void ha_mo_tokenize(HaMoReader *self, const char *text);
const HaMoToken *ha_mo_peek(const HaMoReader *self, guint ahead);
const HaMoToken *ha_mo_advance(HaMoReader *self);
/* Whether the next token is one of the words or signs, which stand between spaces. */
bool ha_mo_at(const HaMoReader *self, const char *words);
bool ha_mo_is_among(const char *word, const char *words);
bool ha_mo_accept(HaMoReader *self, const char *words);
bool ha_mo_expect(HaMoReader *self, const char *word);
/* Reports the first fault of a statement, and fails it. */
void ha_mo_fail(HaMoReader *self, HaPosition position, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Up to the next of `stops` that is outside any brackets. */
void ha_mo_skip_to(HaMoReader *self, const char *stops);

/* modelica-expressions.c */
HaMoExpr *ha_mo_read_expression(HaMoReader *self);
/* The same, but it may be sample(…). */
HaMoExpr *ha_mo_read_condition(HaMoReader *self);
/* With its dots, and what an import stands for. NULL if it fails. */
const char *ha_mo_read_name(HaMoReader *self);
/* `form` with $1, $2, … filled in. */
HaMoExpr *ha_mo_compose(HaMoReader *self, const char *form, HaMoExpr *const *parts);
/* NULL unless the expression is one name, or pre() of one. */
const HaMoPiece *ha_mo_lone_name(const HaMoExpr *expr);

/* modelica-equations.c: one equation, with its semicolon. */
void ha_mo_read_equation(HaMoReader *self, bool initial);

/* modelica-reader.c */
void ha_mo_read(HaMoReader *self, const char *text, HaDiagnostics *notes);
void ha_mo_clear(HaMoReader *self);
GPtrArray *ha_mo_new_list(HaMoReader *self);
/* A description and an annotation, either of which may be missing. */
const char *ha_mo_read_comment(HaMoReader *self);
void ha_mo_end_statement(HaMoReader *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaMoReader, ha_mo_clear)
