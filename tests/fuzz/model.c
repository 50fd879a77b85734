/* Any text is kept as it is, and is either refused with a reason or runs to finite numbers. */
#include "fuzz.h"

#include "run/run.h"

#include <math.h>

enum { MOST_ROWS = 12, MOST_SYMBOLS_RUN = 400 };

typedef struct {
  guint n_names, n_rows;
} Rows;

static bool take_row(const double *row, gpointer data) {
  Rows *rows = data;
  for (guint i = 0; i <= rows->n_names; i++)
    g_assert_true(isfinite(row[i]));
  return ++rows->n_rows < MOST_ROWS;
}

/* With a row for each step, to count rows is to bound the work, and no clock is needed. */
static void run_briefly(HaStudy *study) {
  g_auto(GStrv) names = ha_run_default_names(study);
  Rows rows = {.n_names = g_strv_length(names)};
  HaRunRequest request = {.study = study,
                          .settings = study->graph->settings,
                          .names = (const char *const *)names,
                          .take_row = take_row,
                          .data = &rows};
  request.settings.points = 0;
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  HaRunOutcome outcome = ha_run(&request, NULL, NULL, diagnostics);
  check_diagnostics(diagnostics);
  if (outcome == HA_RUN_BAD_MODEL || outcome == HA_RUN_GAVE_UP)
    g_assert_true(ha_diagnostics_block(diagnostics));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  const char *text = (const char *)bytes;
  g_autoptr(HaDocument) document = ha_document_read(text, length, NULL);
  g_autofree char *written = ha_document_write(document);
  if (g_utf8_validate_len(text, length, NULL))
    g_assert_cmpmem(written, strlen(written), text, length);

  g_autoptr(HaStudy) study = ha_study_new(document);
  const HaGraph *graph = study->graph;
  check_diagnostics(study->diagnostics);
  if (!study->system && (graph->n_elements || graph->n_signals || graph->n_equations))
    g_assert_true(ha_diagnostics_block(study->diagnostics));
  if (study->system && graph->n_symbols <= MOST_SYMBOLS_RUN)
    run_briefly(study);
  return 0;
}
