/* A curve as a screen can show it: what it does within each column of pixels. */
#pragma once

#include "draw/chart-axis.h"

/* The extremes of each block of a long array, so that those of any part are found at once. */
typedef struct HaExtremes HaExtremes;

/* It borrows the values. */
HaExtremes *ha_extremes_new(const double *values, gsize count);
void ha_extremes_free(HaExtremes *extremes);
/* As ha_range_of(). Unless `extremes` is NULL, the values lie within its array. */
HaRange ha_extremes_range(const HaExtremes *extremes, const double *values, gsize count);

typedef struct {
  gsize first, last; /* rows */
  HaRange range;     /* of all the rows from the one to the other */
} HaColumn;

/* An array of HaColumn: one for each of the axis's `n_columns` equal parts that holds a row. The
 * times are in order. */
GArray *ha_envelope(const double *times, const double *values, gsize n_rows, const HaAxis *time,
                    int n_columns, const HaExtremes *extremes);

/* Empty (low > high) for no values. */
HaRange ha_range_of(const double *values, gsize count);
HaRange ha_range_of_positive(const double *values, gsize count);
HaRange ha_range_join(HaRange a, HaRange b);

static inline bool ha_range_equal(HaRange a, HaRange b) {
  return a.low == b.low && a.high == b.high;
}

/* The first row at or after `t`, or `n_rows`. */
gsize ha_first_row_from(const double *times, gsize n_rows, double t);

typedef struct {
  gsize first, count;
} HaRows;

/* The rows within a span, and where none lies on one of its ends, the next beyond that end. */
HaRows ha_rows_across(const double *times, gsize n_rows, HaRange span);
