/* FMUs in the real window: one is exported, imported into a controller, allowed, wired and run. */
#include "harness.h"

#include "app/inspector.h"
#include "base/draft-file.h"
#include "exchange/formats.h"
#include "model/edit.h"

#include <math.h>

static const char LAG[] = "title \"Lag of <1> & more\"\n"
                          "param gain = 2 \"Steady gain\"\n"
                          "input u = 0 [V] \"Drive\"\n"
                          "state x(der = gain * u - x)\n"
                          "output y = x \"Response\"\n";

static const char CONTROLLER[] = "param target = 3\n"
                                 "signal drive = target at (0, 0)\n"
                                 "simulate(stop = 15)\n";

/* Of the FMU's output; NaN until a run of the present model has ended. */
static double final_value(HaWindow *window) {
  HaSimulation *simulation = ha_window_get_simulation(window);
  const HaJob *job = ha_simulation_get_job(simulation);
  if (!job || ha_simulation_is_running(simulation) || ha_simulation_is_stale(simulation))
    return NAN;
  for (guint i = 0; i < job->curves->len; i++)
    if (g_str_equal(g_array_index(job->curves, HaCurve, i).name, "lag.y"))
      return ha_results_values(job->results, i)[ha_results_n_rows(job->results) - 1];
  return NAN;
}

/* As another program might, while the window is open. */
static void replace_lag(const char *gain) {
  g_autoptr(HaDocument) document = ha_document_read(LAG, strlen(LAG), NULL);
  g_assert_true(ha_edit_set_value(document, "gain", gain, NULL));
  g_autoptr(HaStudy) study = ha_study_new(document);
  HaExportRequest request = {.document = document, .study = study};
  g_autoptr(GBytes) bytes =
      ha_export_model(ha_export_format_of("lag.fmu"), request, "lag.fmu", study->diagnostics);
  g_assert_true(ha_draft_file_write_whole("lag.fmu", bytes, NULL));
}

static void ask_and_answer(HaWindow *window, const char *answer) {
  HA_WAIT_UNTIL(ha_harness_find_label(window, "Allow…"));
  ha_harness_settle();
  ha_harness_click(ha_harness_find_label(window, "Allow…"));
  g_assert_nonnull(ha_harness_find_text(ha_harness_dialog(window), "lag.fmu"));
  ha_harness_screenshot("fmu-question");
  ha_harness_answer(window, answer);
}

static void test_an_fmu_runs_only_once_allowed(void) {
  HaWindow *window = ha_harness_open("lag.bgraph", LAG);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.export-model", "s", ".fmu:3");
  ha_harness_choose_file(window, "lag.fmu");
  HA_WAIT_UNTIL(g_file_test("lag.fmu", G_FILE_TEST_EXISTS));
  ha_harness_close_all();

  window = ha_harness_open("controller.bgraph", CONTROLLER);
  g_action_group_activate_action(G_ACTION_GROUP(window), "import-fmu", NULL);
  ha_harness_choose_file(window, "lag.fmu");
  HaDocument *document = ha_session_get_document(ha_window_get_session(window));
  HA_WAIT_UNTIL(ha_document_find(document, HA_NO_ID, "lag"));
  ask_and_answer(window, "Cancel");
  ha_harness_screenshot("fmu-not-allowed");
  g_assert_true(isnan(final_value(window)));
  ask_and_answer(window, "Allow and Run");
  HA_WAIT_UNTIL(final_value(window) == 0);

  gpointer inspector = ha_harness_find_type(window, HA_TYPE_INSPECTOR);
  ha_session_request_edit(ha_window_get_session(window));
  ha_harness_settle();
  ha_harness_type(inspector, "drive");
  ha_harness_keys(inspector, "Return");
  HA_WAIT_UNTIL(fabs(final_value(window) - 2 * 3) < 1e-4);
  g_autofree char *text = ha_document_write(document);
  g_assert_nonnull(strstr(text, "fmu lag(\"lag.fmu\", u = drive) at ("));
  ha_harness_screenshot("fmu-running");

  /* Each of these must cope with signals that have no equation. */
  const char *const panes[] = {"equations", "causality", "power", "analysis", "solvers", "plots"};
  for (guint i = 0; i < G_N_ELEMENTS(panes); i++) {
    g_action_group_activate_action(G_ACTION_GROUP(window), "show-pane",
                                   g_variant_new_string(panes[i]));
    ha_harness_settle();
    if (g_str_equal(panes[i], "analysis"))
      HA_WAIT_UNTIL(ha_harness_find_text(window, "“lag” is an FMU"));
    ha_harness_screenshot(panes[i]);
  }

  replace_lag("5");
  ask_and_answer(window, "Allow and Run");
  HA_WAIT_UNTIL(fabs(final_value(window) - 5 * 3) < 1e-4);
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/fmu/allowed", test_an_fmu_runs_only_once_allowed);
  return ha_harness_run();
}
