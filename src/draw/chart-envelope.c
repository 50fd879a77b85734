#include "draw/chart-envelope.h"

#include <math.h>

enum { BLOCK = 128 };

struct HaExtremes {
  const double *values;
  HaRange blocks[];
};

HaExtremes *ha_extremes_new(const double *values, gsize count) {
  HaExtremes *extremes = g_malloc(sizeof(HaExtremes) + count / BLOCK * sizeof(HaRange));
  extremes->values = values;
  for (gsize i = 0; i < count / BLOCK; i++)
    extremes->blocks[i] = ha_range_of(values + i * BLOCK, BLOCK);
  return extremes;
}

void ha_extremes_free(HaExtremes *extremes) {
  g_free(extremes);
}

HaRange ha_extremes_range(const HaExtremes *extremes, const double *values, gsize count) {
  if (!extremes || count / BLOCK < 2)
    return ha_range_of(values, count);
  gsize first = values - extremes->values;
  gsize first_block = (first + BLOCK - 1) / BLOCK, end_block = (first + count) / BLOCK;
  HaRange range =
      ha_range_join(ha_range_of(values, first_block * BLOCK - first),
                    ha_range_of(extremes->values + end_block * BLOCK, (first + count) % BLOCK));
  for (gsize i = first_block; i < end_block; i++)
    range = ha_range_join(range, extremes->blocks[i]);
  return range;
}

HaRange ha_range_of_positive(const double *values, gsize count) {
  HaRange range = ha_range_of(NULL, 0);
  for (gsize i = 0; i < count; i++)
    if (values[i] > 0)
      range = ha_range_join(range, (HaRange){values[i], values[i]});
  return range;
}

HaRange ha_range_of(const double *values, gsize count) {
  HaRange range = {INFINITY, -INFINITY};
  for (gsize i = 0; i < count; i++) {
    range.low = MIN(range.low, values[i]);
    range.high = MAX(range.high, values[i]);
  }
  return range;
}

HaRange ha_range_join(HaRange a, HaRange b) {
  return (HaRange){MIN(a.low, b.low), MAX(a.high, b.high)};
}

gsize ha_first_row_from(const double *times, gsize n_rows, double t) {
  gsize low = 0;
  gsize high = n_rows;
  while (low < high) {
    gsize middle = low + (high - low) / 2;
    if (times[middle] < t)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

HaRows ha_rows_across(const double *times, gsize n_rows, HaRange span) {
  gsize first = ha_first_row_from(times, n_rows, span.low);
  gsize end = ha_first_row_from(times, n_rows, nextafter(span.high, INFINITY));
  if (first == n_rows || end == 0)
    return (HaRows){0};
  first -= first > 0 && times[first] > span.low;
  end += end < n_rows && times[end - 1] < span.high;
  return (HaRows){first, end - first};
}

GArray *ha_envelope(const double *times, const double *values, gsize n_rows, const HaAxis *time,
                    int n_columns, const HaExtremes *extremes) {
  GArray *columns = g_array_sized_new(FALSE, FALSE, sizeof(HaColumn), n_columns);
  gsize first = 0;
  for (int i = 1; i <= n_columns; i++) {
    double edge = ha_axis_value(time, (double)i / n_columns);
    gsize count = n_rows - first;
    if (count > 0 && i < n_columns)
      count = ha_first_row_from(times + first, count, edge);
    if (count == 0)
      continue;
    HaColumn column = {first, first + count - 1,
                       ha_extremes_range(extremes, values + first, count)};
    g_array_append_val(columns, column);
    first += count;
  }
  return columns;
}
