#include "fmus.h"

#include "base/scratch-folder.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <math.h>

static HaScratchFolder *home;

void fmus_init(int *argc, char ***argv) {
  home = ha_scratch_folder_new(NULL);
  g_assert_cmpint(g_chdir(ha_scratch_folder_path(home)), ==, 0);
  g_setenv("XDG_DATA_HOME", ha_scratch_folder_path(home), TRUE);
  g_test_init(argc, argv, NULL);
}

int fmus_run_tests(void) {
  int status = g_test_run();
  ha_scratch_folder_free(home);
  return status;
}

char *fmus_example(const char *name) {
  g_autofree char *path = g_strdup_printf("%s/data/examples/%s", g_getenv("HA_SOURCE_ROOT"), name);
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return g_strdelimit(text, ";", ',');
}

static HaDocument *read_model(const char *model) {
  g_autofree char *text = g_strdelimit(g_strdup(model), ";", '\n');
  return ha_document_read(text, strlen(text), "model.bgraph");
}

static char *join_messages(const HaDiagnostics *diagnostics) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < diagnostics->len; i++)
    g_string_append_printf(text, "%s\n", ((const HaDiagnostic *)diagnostics->pdata[i])->message);
  return g_string_free(text, FALSE);
}

char *fmus_export_noting(const char *name, const char *text, const char *version) {
  g_autoptr(HaDocument) document = read_model(text);
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_assert_nonnull(study->system);
  g_autofree char *path = g_strconcat(name, ".fmu", NULL);
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  HaExportRequest request = {.document = document, .study = study, .variant = version};
  g_autoptr(GBytes) bytes = ha_export_model(ha_export_format_of(path), request, path, notes);
  g_assert_true((bytes == NULL) == ha_diagnostics_block(notes));
  g_unlink(path);
  if (bytes)
    g_assert_true(g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                           (gssize)g_bytes_get_size(bytes),
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return join_messages(notes);
}

void fmus_export(const char *name, const char *text, const char *version) {
  g_free(fmus_export_noting(name, text, version));
}

static void put_entry(struct archive *zip, const FmusEntry *it, gsize size) {
  struct archive_entry *entry = archive_entry_new();
  archive_entry_set_pathname(entry, it->path);
  archive_entry_set_mode(entry, (it->link ? AE_IFLNK : AE_IFREG) | 0644);
  archive_entry_set_symlink(entry, it->link);
  archive_entry_set_size(entry, (la_int64_t)size);
  g_assert_cmpint(archive_write_header(zip, entry), ==, ARCHIVE_OK);
  archive_write_data(zip, it->contents, size);
  archive_entry_free(entry);
}

void fmus_alter(const char *from, const char *to, const char *old, const char *replacement,
                const FmusEntry *extra) {
  g_autofree char *source = g_strconcat(from, ".fmu", NULL);
  g_autofree char *target = g_strconcat(to, ".fmu", NULL);
  struct archive *in = archive_read_new(), *out = archive_write_new();
  archive_read_support_format_zip(in);
  archive_write_set_format_zip(out);
  archive_write_zip_set_compression_store(out);
  g_assert_cmpint(archive_read_open_filename(in, source, 1 << 16), ==, ARCHIVE_OK);
  g_assert_cmpint(archive_write_open_filename(out, target), ==, ARCHIVE_OK);
  for (struct archive_entry *entry; archive_read_next_header(in, &entry) == ARCHIVE_OK;) {
    const char *path = archive_entry_pathname(entry);
    if (g_str_has_prefix(path, "sources/"))
      continue;
    g_autoptr(GString) data = g_string_set_size(g_string_new(NULL), archive_entry_size(entry));
    g_assert_cmpint(archive_read_data(in, data->str, data->len), ==, data->len);
    if (old && g_str_equal(path, "modelDescription.xml"))
      g_assert_cmpuint(g_string_replace(data, old, replacement, 0), >, 0);
    put_entry(out, &(FmusEntry){path, data->str, NULL}, data->len);
  }
  if (extra)
    put_entry(out, extra, extra->contents ? strlen(extra->contents) : 0);
  archive_read_free(in);
  archive_write_free(out);
}

static bool take_row(const double *row, gpointer data) {
  FmusRun *run = data;
  g_array_append_vals(run->values, row, run->width);
  return true;
}

FmusRun *fmus_run(const char *text, const char *names) {
  g_autoptr(HaDocument) document = read_model(text);
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_auto(GStrv) list = g_strsplit(names, ",", -1);
  FmusRun *run = g_new(FmusRun, 1);
  *run = (FmusRun){HA_RUN_BAD_MODEL, NULL, g_strv_length(list) + 1,
                   g_array_new(FALSE, FALSE, sizeof(double))};
  HaRunRequest request = {.study = study,
                          .settings = study->graph->settings,
                          .names = (const char *const *)list,
                          .take_row = take_row,
                          .data = run};
  if (study->system)
    run->outcome = ha_run(&request, NULL, NULL, study->diagnostics);
  run->messages = join_messages(study->diagnostics);
  return run;
}

void fmus_run_free(FmusRun *run) {
  g_array_unref(run->values);
  g_free(run->messages);
  g_free(run);
}

static void assert_done(const FmusRun *run) {
  if (run->outcome != HA_RUN_DONE)
    g_error("the run failed: %s", run->messages);
}

double fmus_last(const FmusRun *run, guint variable) {
  assert_done(run);
  return g_array_index(run->values, double, run->values->len - run->width + 1 + variable);
}

double fmus_difference(const FmusRun *run, const FmusRun *reference) {
  assert_done(run);
  assert_done(reference);
  g_assert_cmpuint(run->values->len, ==, reference->values->len);
  double worst = 0;
  for (guint column = 1; column < run->width; column++) {
    double peak = G_MINDOUBLE, gap = 0;
    for (guint i = column; i < run->values->len; i += run->width) {
      const double expected = g_array_index(reference->values, double, i);
      peak = fmax(peak, fabs(expected));
      gap = fmax(gap, fabs(g_array_index(run->values, double, i) - expected));
    }
    worst = fmax(worst, gap / peak);
  }
  return worst;
}

void fmus_assert_says(const char *messages, const char *words) {
  if (!strstr(messages, words))
    g_error("“%s” is not in: %s", words, messages);
}

void fmus_assert_refused(const char *text, const char *words) {
  g_autoptr(FmusRun) run = fmus_run(text, "");
  fmus_assert_says(run->messages, words);
  g_assert_cmpint(run->outcome, !=, HA_RUN_DONE);
}
