#include "run/bands.h"

#include "run/grid.h"

#include <math.h>

static const guint64 MOST_VALUES = (G_GUINT64_CONSTANT(1) << 30) / sizeof(double);

struct HaBands {
  guint64 room; /* for cases */
  guint n_variables;
  gsize n_times;
  double *times;
  guint64 *counts; /* by time */
  double *values;  /* by time, then variable, then case */
};

guint64 ha_bands_most_times(guint64 n_cases, guint n_variables) {
  return MOST_VALUES / MAX(n_cases, 1) / MAX(n_variables, 1);
}

HaBands *ha_bands_new(guint64 n_cases, guint n_variables, double start, double stop,
                      gsize n_times) {
  g_assert(n_times <= ha_bands_most_times(n_cases, n_variables));
  double *values = g_try_new(double, n_cases *n_variables *n_times + 1);
  if (!values)
    return NULL;
  HaBands *bands = g_new(HaBands, 1);
  *bands = (HaBands){
      n_cases, n_variables, n_times, g_new(double, n_times), g_new0(guint64, n_times), values};
  HaGrid grid = ha_grid_make(start, stop, (gint64)n_times);
  for (gsize i = 0; i < n_times; i++)
    bands->times[i] = ha_grid_time(&grid, (gint64)i);
  return bands;
}

void ha_bands_free(HaBands *bands) {
  g_free(bands->times);
  g_free(bands->counts);
  g_free(bands->values);
  g_free(bands);
}

const double *ha_bands_times(const HaBands *bands, gsize *count) {
  *count = bands->n_times;
  return bands->times;
}

static double *values_at(const HaBands *bands, guint variable, gsize time) {
  return bands->values + (time * bands->n_variables + variable) * bands->room;
}

void ha_bands_add(HaBands *bands, const HaCase *added) {
  guint width = bands->n_variables + 1;
  gsize time = 0;
  for (gsize at = 0; !added->failed && at < added->rows->len; at += width, time++) {
    const double *row = &g_array_index(added->rows, double, at);
    while (bands->times[time] < row[0])
      time++;
    g_assert(bands->counts[time] < bands->room);
    for (guint i = 0; i < bands->n_variables; i++)
      values_at(bands, i, time)[bands->counts[time]] = row[i + 1];
    bands->counts[time]++;
  }
}

guint64 ha_bands_n_cases(const HaBands *bands, gsize time) {
  return bands->counts[time];
}

/* Hoare's selection: leaves none larger before the rank, and none smaller after it. */
static void select_rank(double *values, gssize count, gssize rank) {
  gssize low = 0, high = count - 1;
  while (low < high) {
    double pivot = values[low + (high - low) / 2];
    gssize left = low, right = high;
    while (left <= right) {
      while (values[left] < pivot)
        left++;
      while (values[right] > pivot)
        right--;
      if (left > right)
        break;
      double swapped = values[left];
      values[left++] = values[right];
      values[right--] = swapped;
    }
    if (right < rank)
      low = left;
    if (rank < left)
      high = right;
  }
}

double ha_bands_percentile(HaBands *bands, guint variable, gsize time, double percent) {
  gssize count = (gssize)bands->counts[time];
  if (count == 0)
    return NAN;
  double *values = values_at(bands, variable, time);
  double place = percent * (double)(count - 1) / 100;
  gssize rank = (gssize)place;
  select_rank(values, count, rank);
  if (place == (double)rank)
    return values[rank];
  double next = INFINITY;
  for (gssize i = rank + 1; i < count; i++)
    next = MIN(next, values[i]);
  return values[rank] + (place - (double)rank) * (next - values[rank]);
}
