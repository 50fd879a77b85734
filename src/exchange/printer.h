/* Writes expressions in another language. */
#pragma once

#include "expr/expr.h"

/* In a form, $1, $2 and $3 stand for the arguments. Every form binds as tightly as a call. */
typedef struct {
  const char *forms[HA_N_OPS]; /* NULL for the name that the model language has */
  const char *root, *table_place;
  const char *power;     /* an operator; NULL if there is only the form */
  const char *not_equal; /* an operator */
  const char *truth;     /* the form that makes a number of a comparison */
  const char *pi, *infinity, *not_a_number;
  bool marks_reals;  /* writes 2.0 for 2 */
  bool has_booleans; /* else conditions are numbers, and `if`, `and`, `or` and `not` are forms */
} HaNotation;

typedef struct HaPrinter HaPrinter;
struct HaPrinter {
  const HaNotation *notation;
  void (*write_symbol)(HaPrinter *printer, GString *text, const HaSymbol *symbol);
  gpointer data;
  GHashTable *called; /* may be NULL; gathers the names of the functions in the forms used */
};

void ha_print_value(HaPrinter *printer, GString *text, const HaExpr *expr);
/* Only where there are booleans. */
void ha_print_condition(HaPrinter *printer, GString *text, const HaExpr *expr);
void ha_print_number(const HaNotation *notation, GString *text, double value);

/* Appends `line` and a line break. If it is long it is broken at spaces, with `joint` at each
 * break. */
void ha_print_wrapped(GString *text, guint indent, const char *line, const char *joint);
