#pragma once

#include <glib.h>
#include <stdbool.h>

/* A square matrix of numbers, given by rows with no column twice in one. */
typedef struct {
  int size;
  const int *row_start, *columns;
  const double *values;
} HaNumericRows;

/* True only of a regular matrix, and of nearly every one. Exact elimination has to decide the rest,
 * but it fills in too fast to be used on every large mesh. */
bool ha_is_plainly_regular(const HaNumericRows *matrix);
