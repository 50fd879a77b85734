/* The parts of a run that need no model: row times, tracing and the store. */
#include "run/grid.h"
#include "run/results.h"
#include "run/tracer.h"

#include <math.h>

static void test_times_are_the_decimals_they_stand_for(void) {
  HaGrid grid = ha_grid_make(-0.003, 0.007, 1001);
  for (int i = 0; i <= 1000; i++) {
    g_autofree char *decimal = g_strdup_printf("%de-5", i - 300);
    g_assert_cmpfloat(ha_grid_time(&grid, i), ==, g_ascii_strtod(decimal, NULL));
  }
}

static void test_times_rise_between_exact_ends(void) {
  const double ends[][2] = {{0, 2 * G_PI}, {-1e300, 1e300}, {1e9, 1e9 + 0.1}, {0, 3e-30}};
  for (gsize k = 0; k < G_N_ELEMENTS(ends); k++) {
    HaGrid grid = ha_grid_make(ends[k][0], ends[k][1], 778);
    g_assert_cmpfloat(ha_grid_time(&grid, 0), ==, ends[k][0]);
    g_assert_cmpfloat(ha_grid_time(&grid, 777), ==, ends[k][1]);
    for (int i = 1; i <= 777; i++)
      g_assert_cmpfloat(ha_grid_time(&grid, i), >, ha_grid_time(&grid, i - 1));
  }
}

static void test_the_store_is_bounded_and_keeps_spikes(void) {
  enum { ROWS = 500000, UP = 123457, DOWN = 123459 };
  g_autoptr(HaResults) results = ha_results_new(1, 0, ROWS);
  for (int i = 0; i <= ROWS; i++)
    ha_results_append(results, (double[]){i, (i == UP) - (i == DOWN)});
  ha_results_finish(results);
  gsize count = ha_results_n_rows(results);
  const double *times = ha_results_times(results);
  const double *values = ha_results_values(results, 0);
  g_assert_cmpuint(count, <=, HA_RESULTS_MOST_ROWS);
  g_assert_true(times[0] == 0 && times[count - 1] == ROWS);
  int spikes = 0;
  for (gsize i = 1; i < count; i++) {
    g_assert_cmpfloat(times[i], >=, times[i - 1]);
    if (values[i] != 0) {
      g_assert_cmpfloat(values[i], ==, spikes++ ? -1 : 1);
      g_assert_cmpfloat_with_epsilon(times[i], UP, (double)ROWS / HA_RESULTS_SLOTS);
    }
  }
  g_assert_cmpint(spikes, ==, 2);
}

typedef struct {
  double frequency;
  double last[2];
  double worst_miss;
  int rows;
} Wave;

static bool evaluate_wave(double t, double *row, gpointer data) {
  row[0] = t;
  row[1] = sin(2 * G_PI * ((Wave *)data)->frequency * t);
  return true;
}

static bool take_wave(const double *row, gpointer data) {
  Wave *wave = data;
  double middle[2];
  g_assert_cmpfloat(row[0], >=, wave->last[0]);
  evaluate_wave((wave->last[0] + row[0]) / 2, middle, wave);
  wave->worst_miss = fmax(wave->worst_miss, fabs(middle[1] - (wave->last[1] + row[1]) / 2));
  wave->last[0] = row[0];
  wave->last[1] = row[1];
  wave->rows++;
  return true;
}

static Wave trace_wave(double frequency) {
  Wave wave = {.frequency = frequency};
  HaTracer *tracer = ha_tracer_new(1, 0, 1, (HaTraceSource){evaluate_wave, take_wave, &wave});
  g_assert_true(ha_tracer_restart(tracer, (double[]){0, 0}) && ha_tracer_advance(tracer, 1));
  ha_tracer_free(tracer);
  g_assert_cmpfloat(wave.last[0], ==, 1);
  return wave;
}

static void test_a_wave_cannot_hide_between_even_rows(void) {
  /* Each even row falls on a zero of this one. */
  g_assert_cmpfloat(trace_wave(HA_TRACE_EVEN_ROWS - 1).worst_miss, <, 0.03);
  g_assert_cmpint(trace_wave(3).rows, <, 2 * HA_TRACE_EVEN_ROWS);
  g_assert_cmpint(trace_wave(1e7).rows, <, 100000);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/rows/times-are-the-decimals-they-stand-for",
                  test_times_are_the_decimals_they_stand_for);
  g_test_add_func("/rows/times-rise-between-exact-ends", test_times_rise_between_exact_ends);
  g_test_add_func("/rows/the-store-is-bounded-and-keeps-spikes",
                  test_the_store_is_bounded_and_keeps_spikes);
  g_test_add_func("/rows/a-wave-cannot-hide-between-even-rows",
                  test_a_wave_cannot_hide_between_even_rows);
  return g_test_run();
}
