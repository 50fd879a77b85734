#include "run/results.h"

#include <math.h>
#include <stdbool.h>

enum { SLOT_ROWS = HA_RESULTS_MOST_ROWS / HA_RESULTS_SLOTS };
/* A row on the boundary of two slots opens the later one, whichever way its time was rounded. */
static const double BOUNDARY_SLACK = 1e-6;

typedef struct {
  double low, high;
  bool high_came_last;
} Extremes;

struct HaResults {
  guint n_columns; /* the time's included */
  double start, span;
  bool by_decades; /* those two are then logarithms */
  double *cells;   /* column by column */
  int n_rows;      /* atomic; the open slot's rows lie beyond it */
  int slot;
  gint64 rows_in_slot;
  Extremes *extremes; /* by column, within the open slot */
};

static double *column(const HaResults *results, guint index) {
  return results->cells + (gsize)index * HA_RESULTS_MOST_ROWS;
}

HaResults *ha_results_new(guint n_variables, double start, double stop) {
  HaResults *results = g_new(HaResults, 1);
  *results = (HaResults){
      .n_columns = n_variables + 1,
      .start = start,
      .span = stop - start,
      .cells = g_malloc_n(n_variables + 1, HA_RESULTS_MOST_ROWS * sizeof(double)),
      .extremes = g_new(Extremes, n_variables + 1),
  };
  return results;
}

void ha_results_slot_by_decades(HaResults *results, double first) {
  results->span = log((results->start + results->span) / first);
  results->start = log(first);
  results->by_decades = true;
}

void ha_results_free(HaResults *results) {
  g_free(results->cells);
  g_free(results->extremes);
  g_free(results);
}

static void close_slot(HaResults *results) {
  if (results->rows_in_slot > SLOT_ROWS) {
    double *times = column(results, 0) + results->n_rows;
    times[1] = times[2] = times[3];
    for (guint i = 1; i < results->n_columns; i++) {
      const Extremes *seen = &results->extremes[i];
      double *values = column(results, i) + results->n_rows;
      values[1] = seen->high_came_last ? seen->low : seen->high;
      values[2] = seen->high_came_last ? seen->high : seen->low;
    }
  }
  g_atomic_int_add(&results->n_rows, (int)MIN(results->rows_in_slot, SLOT_ROWS));
  results->rows_in_slot = 0;
}

void ha_results_append(HaResults *results, const double *row) {
  double t = results->by_decades ? log(row[0]) : row[0];
  double place = (t - results->start) / results->span * HA_RESULTS_SLOTS + BOUNDARY_SLACK;
  int slot = (int)CLAMP(place, 0, HA_RESULTS_SLOTS - 1);
  if (slot > results->slot) {
    close_slot(results);
    results->slot = slot;
  }
  gsize index = results->n_rows + MIN(results->rows_in_slot, SLOT_ROWS - 1);
  for (guint i = 0; i < results->n_columns; i++) {
    Extremes *seen = &results->extremes[i];
    column(results, i)[index] = row[i];
    if (results->rows_in_slot == 0)
      *seen = (Extremes){row[i], row[i], false};
    else if (row[i] > seen->high)
      *seen = (Extremes){seen->low, row[i], true};
    else if (row[i] < seen->low)
      *seen = (Extremes){row[i], seen->high, false};
  }
  results->rows_in_slot++;
}

void ha_results_finish(HaResults *results) {
  close_slot(results);
}

gsize ha_results_n_rows(const HaResults *results) {
  return g_atomic_int_get(&results->n_rows);
}

const double *ha_results_times(const HaResults *results) {
  return column(results, 0);
}

const double *ha_results_values(const HaResults *results, guint variable) {
  g_assert(variable + 1 < results->n_columns);
  return column(results, variable + 1);
}
