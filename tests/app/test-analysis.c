/* The Analysis and Solvers panes, in the real window. */
#include "harness.h"

#include "app/analysis-pane.h"
#include "app/diagram-view.h"
#include "app/solvers-pane.h"
#include "model/edit.h"

/* Its eigenvalues are −c/4 ± j·√(25 − c²/16). */
static const char CART[] = "param c = 12\nSe push(10)\n1 v\nI mass(2)\nC spring(1 / 50)\n"
                           "R damper(c)\npush -> v -> mass, spring, damper\n"
                           "signal clock = t\nplot clock, spring.q\n";

static void click_label(gpointer root, const char *text) {
  HA_WAIT_UNTIL(ha_harness_find_label(root, text));
  ha_harness_settle();
  ha_harness_click(ha_harness_find_label(root, text));
}

static bool is_lit(HaSession *session, const char *name) {
  return ha_session_is_pointed(
      session, ha_document_find(ha_session_get_document(session), HA_NO_ID, name)->id);
}

static guint count_panels(gpointer pane) {
  HaDiagramView *view = ha_harness_find_type(pane, HA_TYPE_DIAGRAM_VIEW);
  HaDiagram *diagram = view ? ha_diagram_view_get_diagram(view) : NULL;
  return diagram ? ha_diagram_n_panels(diagram) : 0;
}

static void check_modes(HaWindow *window, GtkWidget *pane) {
  HaSession *session = ha_window_get_session(window);
  click_label(pane, "−3 ± 4j");
  HA_WAIT_UNTIL(is_lit(session, "mass") && is_lit(session, "spring"));
  g_assert_false(is_lit(session, "push"));
  ha_session_slide(session, "c", "16", 16, ha_session_new_gesture(session));
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "−4 ± 3j"));

  click_label(pane, "Run from steady state");
  g_assert_true(ha_harness_study(window)->graph->settings.steady);
  click_label(pane, "Values");
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "0.2"));
  g_assert_false(is_lit(session, "mass"));
}

static void check_response(HaWindow *window, GtkWidget *pane) {
  click_label(pane, "Transfer");
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "s² +\u00a08\u202fs +\u00a025"));
  g_assert_nonnull(ha_harness_find_label(pane, "0.02"));
  click_label(pane, "Bode");
  HA_WAIT_UNTIL(count_panels(pane) == 2);
  click_label(pane, "Export Response…");
  ha_harness_choose_file(window, "response.csv");
  HA_WAIT_UNTIL(g_file_test("response.csv", G_FILE_TEST_EXISTS));
  g_autofree char *csv = NULL;
  g_assert_true(g_file_get_contents("response.csv", &csv, NULL, NULL));
  g_assert_true(g_str_has_prefix(csv, "omega [rad/s],frequency [Hz],spring.q/push magnitude,"));
}

/* Euler is stable while h ≤ 2·4 / 25. */
static void check_solvers(HaWindow *window) {
  click_label(window, "Solvers");
  HA_WAIT_UNTIL(ha_harness_find_type(window, HA_TYPE_SOLVERS_PANE));
  GtkWidget *pane = ha_harness_find_type(window, HA_TYPE_SOLVERS_PANE);
  HA_WAIT_UNTIL(ha_harness_find_text(pane, "500 steps, error") && count_panels(pane) == 2);
  click_label(pane, "Stability");
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "stable up to h = 0.32\u00a0s"));
  gtk_widget_grab_focus(ha_harness_find_type(pane, GTK_TYPE_SCALE));
  ha_harness_keys(pane, "End");
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "unstable beyond h = 0.32\u00a0s"));
  click_label(pane, "Tableaus");
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "−25360/2187"));

  HaSession *session = ha_window_get_session(window);
  ha_edit_add_element(ha_session_get_document(session), HA_NO_ID, HA_KIND_R, 0, 300);
  ha_session_edited(session);
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "No Equations Yet"));
}

static void test_both_panes_follow_the_model(void) {
  HaWindow *window = ha_harness_open("cart.bgraph", CART);
  click_label(window, "Analysis");
  HA_WAIT_UNTIL(ha_harness_find_type(window, HA_TYPE_ANALYSIS_PANE));
  GtkWidget *pane = ha_harness_find_type(window, HA_TYPE_ANALYSIS_PANE);
  check_modes(window, pane);
  check_response(window, pane);
  check_solvers(window);
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/analysis/both-panes-follow-the-model", test_both_panes_follow_the_model);
  return ha_harness_run();
}
