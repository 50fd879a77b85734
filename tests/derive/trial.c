#include "trial.h"

#include <math.h>
#include <string.h>

HaStudy *trial_study(const char *text) {
  g_autofree char *lines = g_strdelimit(g_strdup(text), ";", '\n');
  g_autoptr(HaDocument) document = ha_document_read(lines, strlen(lines), NULL);
  return ha_study_new(document);
}

static bool keep_row(const double *row, gpointer data) {
  Trial *trial = data;
  g_array_append_vals(trial->values, row, trial->width);
  return true;
}

Trial *trial_run(const char *text, const char *names, const char *method) {
  Trial *trial = g_new0(Trial, 1);
  g_auto(GStrv) list = g_strsplit(names, ",", -1);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  trial->study = trial_study(text);
  trial->width = g_strv_length(list) + 1;
  trial->values = g_array_new(FALSE, FALSE, sizeof(double));
  trial->outcome = HA_RUN_BAD_MODEL;
  ha_diagnostics_add_copies(diagnostics, trial->study->diagnostics);
  HaRunRequest request = {.study = trial->study,
                          .settings = trial->study->graph->settings,
                          .names = (const char *const *)list,
                          .take_row = keep_row,
                          .data = trial};
  request.settings.points = MIN(request.settings.points, 21);
  if (method)
    request.settings.method = method;
  if (trial->study->system)
    trial->outcome = ha_run(&request, NULL, &trial->stats, diagnostics);
  GString *messages = g_string_new("");
  for (guint i = 0; i < diagnostics->len; i++)
    g_string_append_printf(messages, "%s\n", ((HaDiagnostic *)diagnostics->pdata[i])->message);
  trial->messages = g_string_free(messages, FALSE);
  return trial;
}

void trial_free(Trial *trial) {
  ha_study_unref(trial->study);
  g_array_unref(trial->values);
  g_free(trial->messages);
  g_free(trial);
}

guint trial_n_rows(const Trial *trial) {
  return trial->values->len / trial->width;
}

const double *trial_row(const Trial *trial, guint row) {
  g_assert_cmpuint(row, <, trial_n_rows(trial));
  return &g_array_index(trial->values, double, (gsize)row * trial->width);
}

void trial_expect_end(const char *text, const char *names, const double *expected,
                      double tolerance) {
  g_autoptr(Trial) trial = trial_run(text, names, NULL);
  if (trial->outcome != HA_RUN_DONE) {
    g_test_message("%s: %s", text, trial->messages);
    g_test_fail();
    return;
  }
  const double *last = trial_row(trial, trial_n_rows(trial) - 1) + 1;
  for (guint i = 0; i + 1 < trial->width; i++)
    if (!(fabs(last[i] - expected[i]) <= tolerance * (expected[i] != 0 ? fabs(expected[i]) : 1))) {
      g_test_message("%s: item %u of %s is %.12g, not %.12g", text, i + 1, names, last[i],
                     expected[i]);
      g_test_fail();
    }
}

void trial_expect_fault(const char *text, HaRunOutcome outcome, const char *words) {
  g_autoptr(Trial) trial = trial_run(text, "", NULL);
  g_auto(GStrv) list = g_strsplit(words, "|", -1);
  bool as_expected = trial->outcome == outcome;
  for (guint i = 0; list[i]; i++)
    as_expected &= strstr(trial->messages, list[i]) != NULL;
  if (!as_expected) {
    g_test_message("%s: outcome %d: %s", text, trial->outcome, trial->messages);
    g_test_fail();
  }
}
