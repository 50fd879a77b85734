/* The format's promise: these version 1 files open, save and run as they always have. They are
 * never edited. Their results come from theory.py. */
#include "base/scratch-folder.h"
#include "exchange/formats.h"
#include "model/fmu-block.h"
#include "run/run.h"
#include "run/trust.h"

#include <glib/gstdio.h>
#include <math.h>

static const char RESULTS[] = ".expected.csv";
static const double SHARE = 1e-6, NOUGHT = 1e-9;

static GPtrArray *models; /* the names of those that have results, without an ending */

static char *read_text(const char *path) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static void write_file(const char *path, const char *bytes, gssize size) {
  g_assert_true(g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static HaDocument *load(const char *model) {
  g_autofree char *path = g_strconcat(model, ".bgraph", NULL);
  HaDocument *document = ha_document_load(path, NULL);
  g_assert_nonnull(document);
  return document;
}

static void assert_no_complaint(const HaDiagnostics *diagnostics) {
  for (guint i = 0; i < diagnostics->len; i++) {
    const HaDiagnostic *diagnostic = diagnostics->pdata[i];
    if (diagnostic->severity > HA_SEVERITY_NOTE)
      g_error("line %d: %s", diagnostic->position.line, diagnostic->message);
  }
}

/* An FMU holds a program, so it cannot be frozen with the rest. */
static void export_lag(void) {
  g_autoptr(HaDocument) document = load("lag");
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  g_autoptr(GBytes) bytes =
      ha_export_model(ha_export_format_of("lag.fmu"),
                      (HaExportRequest){.document = document, .study = study}, "lag.fmu", notes);
  g_assert_nonnull(bytes);
  write_file("lag.fmu", g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
  ha_trust_all();
}

typedef struct {
  GStrv heads;
  char **line;
} Expected;

static bool compare_row(const double *row, gpointer data) {
  Expected *expected = data;
  g_assert_nonnull(*expected->line);
  g_auto(GStrv) cells = g_strsplit(*expected->line++, ",", -1);
  for (guint i = 0; cells[i]; i++) {
    double value = g_ascii_strtod(cells[i], NULL);
    if (!(fabs(row[i] - value) <= (value == 0 ? NOUGHT : SHARE * fabs(value))))
      g_test_fail_printf("%s at t = %g is %.12g, not %s", expected->heads[i], row[0], row[i],
                         cells[i]);
  }
  return !g_test_failed();
}

static void assert_saved_unchanged(HaDocument *document) {
  g_autofree char *original = read_text(ha_document_path(document));
  g_assert_true(ha_document_save(document, "saved.bgraph", NULL));
  g_autofree char *saved = read_text("saved.bgraph");
  g_assert_cmpstr(saved, ==, original);
}

static void test_model(gconstpointer model) {
  if (g_str_equal(model, "fmu"))
    export_lag();
  g_autoptr(HaDocument) document = load(model);
  g_autoptr(HaStudy) study = ha_study_new(document);
  assert_no_complaint(study->diagnostics);
  assert_saved_unchanged(document);

  g_autofree char *path = g_strconcat(model, RESULTS, NULL);
  g_autofree char *text = read_text(path);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  g_auto(GStrv) heads = g_strsplit(lines[0], ",", -1);
  Expected expected = {heads, lines + 1};
  HaRunRequest request = {.study = study,
                          .settings = study->graph->settings,
                          .names = (const char *const *)heads + 1,
                          .take_row = compare_row,
                          .data = &expected};
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  HaRunOutcome outcome = ha_run(&request, NULL, NULL, diagnostics);
  assert_no_complaint(diagnostics);
  g_assert_true(g_test_failed() || (outcome == HA_RUN_DONE && !*expected.line));
}

/* What has no effect on a result must still mean what it did. */
static void test_drawing_and_plots_keep_their_meaning(void) {
  g_autoptr(HaDocument) document = load("drawing");
  const HaStatement *element = ha_document_find(document, HA_NO_ID, "load");
  g_assert_true(element->x == 240 && element->y == -20.5);
  g_assert_true(element->label_x == 0 && element->label_y == -40);
  g_assert_cmpstr(ha_document_find(document, HA_NO_ID, "supply")->description, ==, "Described");
  const HaBondLine *bonds = ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_BONDS)->bonds;
  g_assert_true(bonds[0].pin == HA_PIN_HEAD && !bonds[1].pin && bonds[2].pin == HA_PIN_TAIL);
  g_assert_true(bonds[1].bend_y == 60 && bonds[2].bend_x == -20);
  const HaStatement *note = ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_NOTE);
  g_assert_cmpstr(note->description, ==, "The load takes the rest");

  g_autoptr(HaStudy) study = ha_study_new(document);
  g_assert_cmpstr(study->graph->title, ==, "The drawing and the plots, with \"quotes\" and a \\");
  g_assert_cmpuint(study->graph->n_plots, ==, 4);
  const HaPlot *plots = study->graph->plots;
  g_assert_cmpuint(plots[0].n_names, ==, 2);
  g_assert_cmpstr(plots[1].against, ==, "store.q");
  g_assert_true(plots[1].log_x && plots[1].log_y && !plots[2].log_x && !plots[3].log_y);
  for (guint i = 2; i < 4; i++)
    g_assert_true(plots[i].n_measured == 1 && plots[i].measured->values[1] == 4);
}

static void test_methods_keep_their_names(void) {
  g_auto(GStrv) methods = g_strsplit("auto euler midpoint rk4 bs3 dopri5 tsit5 implicit-euler "
                                     "trapezoidal esdirk gauss4 radau5 rosenbrock bdf2 bdf",
                                     " ", -1);
  static const char *const CONTROLLERS[] = {"i", "pi", "pid", "gustafsson"};
  for (guint i = 0; methods[i]; i++) {
    g_autofree char *text = g_strdup_printf("simulate(method = %s, controller = %s)", methods[i],
                                            CONTROLLERS[i % G_N_ELEMENTS(CONTROLLERS)]);
    g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
    g_autoptr(HaStudy) study = ha_study_new(document);
    ha_run_options(&study->graph->settings, &(HaIntegratorOptions){0}, study->diagnostics);
    assert_no_complaint(study->diagnostics);
  }
}

/* It has no default, so that the compiler refuses a new kind until it is listed here. */
static bool is_statement_kind(HaStatementKind kind) {
  switch (kind) {
  case HA_STATEMENT_BLANK:
  case HA_STATEMENT_UNREADABLE:
  case HA_STATEMENT_VERSION:
  case HA_STATEMENT_TITLE:
  case HA_STATEMENT_USE:
  case HA_STATEMENT_PARAM:
  case HA_STATEMENT_INPUT:
  case HA_STATEMENT_SIGNAL:
  case HA_STATEMENT_OUTPUT:
  case HA_STATEMENT_STATE:
  case HA_STATEMENT_VAR:
  case HA_STATEMENT_EQUATION:
  case HA_STATEMENT_WHEN:
  case HA_STATEMENT_ELEMENT:
  case HA_STATEMENT_INSTANCE:
  case HA_STATEMENT_COMPONENT:
  case HA_STATEMENT_PORT:
  case HA_STATEMENT_END:
  case HA_STATEMENT_BONDS:
  case HA_STATEMENT_NOTE:
  case HA_STATEMENT_SIMULATE:
  case HA_STATEMENT_PLOT:
    return true;
  }
  return false;
}

static void note_calls(GHashTable *used, const HaSyntax *syntax) {
  if (syntax->kind == HA_SYNTAX_CALL)
    g_hash_table_add(used, g_strdup_printf("function %s", syntax->text));
  for (guint i = 0; i < syntax->n_args; i++)
    note_calls(used, syntax->args[i]);
}

static void note_statement(GHashTable *used, const HaStatement *statement) {
  g_hash_table_add(used, g_strdup_printf("statement %d", statement->kind));
  if (statement->kind == HA_STATEMENT_ELEMENT)
    g_hash_table_add(used, g_strdup_printf("kind %s", ha_kind_info(statement->element)->keyword));
  if (ha_statement_fmu(statement))
    g_hash_table_add(used, g_strdup("block fmu"));
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    if (argument->key &&
        (statement->kind == HA_STATEMENT_SIMULATE || statement->kind == HA_STATEMENT_PLOT))
      g_hash_table_add(used, g_strdup_printf("setting %s", argument->key));
    if (argument->value)
      note_calls(used, argument->value);
  }
}

static void assert_used(GHashTable *used, const char *sort, const char *name) {
  g_autofree char *key = g_strjoin(" ", sort, name, NULL);
  if (!g_hash_table_contains(used, key))
    g_test_fail_printf("No frozen model uses the %s. Add one that does.", key);
}

/* The first column of the tables in the manual's section. */
static void assert_settings_used(GHashTable *used) {
  g_autofree char *path = g_build_filename(g_getenv("HA_SOURCE_ROOT"), "docs/language.md", NULL);
  g_autofree char *manual = read_text(path);
  const char *section = strstr(manual, "\n## The run\n");
  g_assert_nonnull(section);
  const char *end = strstr(section + 1, "\n## ");
  guint count = 0;
  for (const char *row = section; (row = strstr(row + 1, "\n| `")) && row < end; count++) {
    const char *word = row + strlen("\n| `");
    g_autofree char *name = g_strndup(word, strcspn(word, "` "));
    assert_used(used, "setting", name);
  }
  g_assert_cmpuint(count, >, 10);
}

static void test_the_whole_language_is_used(void) {
  g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < models->len; i++) {
    g_autoptr(HaDocument) document = load(models->pdata[i]);
    for (guint k = 0; k < ha_document_n_statements(document); k++)
      note_statement(used, ha_document_statement(document, k));
  }
  for (HaStatementKind kind = 0; is_statement_kind(kind); kind++) {
    g_autofree char *number = g_strdup_printf("%d", kind);
    if (kind != HA_STATEMENT_UNREADABLE)
      assert_used(used, "statement", number);
  }
  for (HaKind kind = 0; kind < HA_N_KINDS; kind++)
    assert_used(used, "kind", ha_kind_info(kind)->keyword);
  for (HaOp op = 0; op < HA_N_OPS; op++)
    if (ha_op_name(op) && ha_op_named(ha_op_name(op)) == op)
      assert_used(used, "function", ha_op_name(op));
  assert_used(used, "function", "sqrt");
  assert_used(used, "function", "data");
  assert_used(used, "block", "fmu");
  assert_settings_used(used);
}

static void copy_frozen_files(void) {
  g_autofree char *folder = g_build_filename(g_getenv("HA_SOURCE_ROOT"), "tests/frozen", NULL);
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name(files));) {
    if (!g_str_has_suffix(name, ".bgraph") && !g_str_has_suffix(name, ".csv"))
      continue;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = read_text(path);
    write_file(name, text, -1);
    if (g_str_has_suffix(name, RESULTS))
      g_ptr_array_add(models, g_strndup(name, strlen(name) - strlen(RESULTS)));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autoptr(HaScratchFolder) folder = ha_scratch_folder_new(NULL);
  g_assert_no_errno(g_chdir(ha_scratch_folder_path(folder)));
  g_autoptr(GPtrArray) names = models = g_ptr_array_new_with_free_func(g_free);
  copy_frozen_files();
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_strconcat("/frozen/model/", names->pdata[i], NULL);
    g_test_add_data_func(path, names->pdata[i], test_model);
  }
  g_test_add_func("/frozen/drawing-and-plots-keep-their-meaning",
                  test_drawing_and_plots_keep_their_meaning);
  g_test_add_func("/frozen/methods-keep-their-names", test_methods_keep_their_names);
  g_test_add_func("/frozen/the-whole-language-is-used", test_the_whole_language_is_used);
  return g_test_run();
}
