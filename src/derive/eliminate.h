/* Exact sparse Gaussian elimination, on fingerprints and (if asked) on the expressions too. It
 * tells which rows are combinations of others, and which columns the rows determine. */
#pragma once

#include "derive/fingerprint.h"

typedef struct HaElimination HaElimination;

/* A row's multiplier, or a column's entry. The value is NULL unless the elimination is symbolic. */
typedef struct {
  guint index;
  const HaExpr *value;
} HaEntry;

/* Beyond this many rows, expressions are not worth carrying unless they are needed. */
enum { HA_FEW_ROWS = 200 };

HaElimination *ha_elimination_new(HaPool *pool, HaPrints *prints, guint n_rows, guint n_columns,
                                  bool symbolic);
void ha_elimination_free(HaElimination *self);

void ha_elimination_add(HaElimination *self, guint row, guint column, const HaExpr *value);

/* Pivots on every column that it can, sparsest first. With `ranks`, only on those of this rank. */
void ha_elimination_run(HaElimination *self, const guint8 *ranks, guint8 rank);
/* Pivots on this column, if it has an entry that is acceptable. */
bool ha_elimination_pivot(HaElimination *self, guint column,
                          bool (*acceptable)(const HaExpr *entry, gpointer data), gpointer data);

bool ha_elimination_used_row(const HaElimination *self, guint row);
bool ha_elimination_used_column(const HaElimination *self, guint column);

/* Arrays of HaEntry: what is left in an unused row, and the original rows that make it up. */
GArray *ha_elimination_row(const HaElimination *self, guint row);
GArray *ha_elimination_recipe(const HaElimination *self, guint row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaElimination, ha_elimination_free)
