/* Times the parts of a run in processor seconds, the least of as many tries as fit the time given.
 *
 *   stopwatch derive MODEL SECONDS
 *     prints the time, the order and the elements
 *   stopwatch solve MODEL SECONDS POINTS METHOD RTOL NAME…
 *     prints the time, then the rows */
#include "run/run.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

static double processor_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int time_derivation(const char *path, double end) {
  double least = INFINITY;
  guint order = 0, n_elements = 0;
  do {
    const double began = processor_seconds();
    g_autoptr(HaDocument) document = ha_document_load(path, NULL);
    g_autoptr(HaStudy) study = document ? ha_study_new(document) : NULL;
    least = fmin(least, processor_seconds() - began);
    if (!study || !study->system)
      return 1;
    order = ha_system_order(study->system);
    n_elements = study->graph->n_elements;
  } while (processor_seconds() < end);
  printf("%g %u %u\n", least, order, n_elements);
  return 0;
}

typedef struct {
  guint width;
  GArray *values;
} Rows;

static bool keep_row(const double *row, gpointer data) {
  Rows *rows = data;
  g_array_append_vals(rows->values, row + 1, rows->width);
  return true;
}

static int time_solve(const char *path, double seconds, char **words) {
  g_autoptr(HaDocument) document = ha_document_load(path, NULL);
  g_autoptr(HaStudy) study = document ? ha_study_new(document) : NULL;
  if (!study || !study->system)
    return 1;
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  Rows rows = {g_strv_length(words + 3), values};
  HaRunRequest request = {.study = study,
                          .settings = study->graph->settings,
                          .names = (const char *const *)words + 3,
                          .take_row = keep_row,
                          .data = &rows};
  request.settings.points = g_ascii_strtoll(words[0], NULL, 10);
  request.settings.method = g_intern_string(words[1]);
  request.settings.rtol = g_ascii_strtod(words[2], NULL);
  const double end = processor_seconds() + seconds;
  double least = INFINITY;
  HaStats stats;
  do {
    g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
    g_array_set_size(values, 0);
    const double began = processor_seconds();
    if (ha_run(&request, NULL, &stats, diagnostics) != HA_RUN_DONE)
      return 3;
    least = fmin(least, processor_seconds() - began);
  } while (processor_seconds() < end);
  g_autofree char *work = ha_run_describe_stats(&stats, false);
  g_printerr("%s\n", work);
  printf("%g\n", least);
  for (guint i = 0; i < values->len; i++)
    printf("%.17g%c", g_array_index(values, double, i), (i + 1) % rows.width ? ',' : '\n');
  return 0;
}

int main(int argc, char **argv) {
  if (argc == 4 && g_str_equal(argv[1], "derive"))
    return time_derivation(argv[2], processor_seconds() + g_ascii_strtod(argv[3], NULL));
  if (argc >= 8 && g_str_equal(argv[1], "solve"))
    return time_solve(argv[2], g_ascii_strtod(argv[3], NULL), argv + 4);
  return 2;
}
