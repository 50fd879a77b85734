/* What the tests of exported and imported models share. */
#pragma once

#include "exchange/formats.h"
#include "run/run.h"

#include <math.h>

/* Those of tests/exchange/models, which between them have all that an export must cope with. */
static const char *const MODELS[] = {"bouncing", "changing-states", "functions", "loops",
                                     "names",    "sticking",        "stiff",     "tied-stores"};

static inline HaDocument *load_model(const char *name) {
  g_autofree char *path =
      g_strdup_printf("%s/tests/exchange/models/%s.bgraph", g_getenv("HA_SOURCE_ROOT"), name);
  HaDocument *document = ha_document_load(path, NULL);
  g_assert_nonnull(document);
  return document;
}

static inline HaDocument *read_model(const char *text) {
  return ha_document_read(text, strlen(text), NULL);
}

/* NULL if it is refused. `notes` may be NULL. */
static inline char *export_as(const HaDocument *document, const char *file, HaDiagnostics *notes) {
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_assert_nonnull(study->system);
  g_autoptr(HaDiagnostics) ignored = ha_diagnostics_new();
  g_autoptr(GBytes) bytes = ha_export_model(ha_export_format_of(file),
                                            (HaExportRequest){.document = document, .study = study},
                                            file, notes ? notes : ignored);
  return bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
}

typedef struct {
  guint width; /* with the time */
  GArray *cells;
} Rows;

static inline void clear_rows(Rows *rows) {
  g_clear_pointer(&rows->cells, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, clear_rows)

static inline double cell(const Rows *rows, guint row, guint column) {
  g_assert_cmpuint(row * rows->width + column, <, rows->cells->len);
  return g_array_index(rows->cells, double, row * rows->width + column);
}

static inline bool keep_row(const double *row, gpointer data) {
  Rows *rows = data;
  g_array_append_vals(rows->cells, row, rows->width);
  return true;
}

static inline Rows run_model(const HaDocument *document, const char *const *names) {
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_assert_nonnull(study->system);
  Rows rows = {g_strv_length((char **)names) + 1, g_array_new(FALSE, FALSE, sizeof(double))};
  HaRunRequest request = {.study = study,
                          .settings = study->graph->settings,
                          .names = names,
                          .take_row = keep_row,
                          .data = &rows};
  request.settings.rtol = 1e-9;
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  g_assert_cmpint(ha_run(&request, NULL, NULL, diagnostics), ==, HA_RUN_DONE);
  return rows;
}

/* To four digits of each column's peak. */
static inline void assert_agree(const char *what, const Rows *got, const Rows *wanted) {
  g_assert_cmpuint(got->cells->len, ==, wanted->cells->len);
  guint n_rows = wanted->cells->len / wanted->width;
  for (guint column = 0; column < wanted->width; column++) {
    double peak = 0;
    for (guint row = 0; row < n_rows; row++)
      peak = fmax(peak, fabs(cell(wanted, row, column)));
    for (guint row = 0; row < n_rows; row++)
      if (!(fabs(cell(got, row, column) - cell(wanted, row, column)) <= 1e-4 * peak))
        g_error("%s: column %u is %.9g at t = %g, not %.9g", what, column, cell(got, row, column),
                cell(wanted, row, 0), cell(wanted, row, column));
  }
}

static inline void assert_noted(const HaDiagnostics *notes, HaSeverity severity, int line,
                                const char *part) {
  for (guint i = 0; i < notes->len; i++) {
    const HaDiagnostic *note = notes->pdata[i];
    if (note->severity == severity && note->position.line == line && strstr(note->message, part))
      return;
  }
  g_error("nothing at line %d says “%s”", line, part);
}
