#pragma once

#include "analysis/linear.h"
#include "tape/machine.h"

/* A machine's rates and outputs at one point, as ha_machine_slopes() gives them. */
typedef struct {
  HaMachine *machine;
  double time;
  guint n_columns, n_rows; /* the states; those and the outputs */
  double *x, *values, *slopes;
} HaSlopes;

/* linear-kinks.c: a row that has no single finite slope there, or HA_NONE. `sizes` says by state
 * what a small change is small against; 0 if nothing does. */
guint ha_find_kink(const HaSlopes *point, const double *sizes);

/* linear-shift.c: fills in b, d and shifts, given a and c. `b` and `d` hold a matrix for the inputs
 * and for each of their derivatives, `depth` in all; both are taken. */
void ha_linear_model_absorb(HaLinearModel *model, double *b, double *d, guint depth);

/* In the order in which two things are written in the file. */
int ha_compare_origins(const HaOrigin *a, const HaOrigin *b);
