/* Sweeps and fits, in the real window. */
#include "harness.h"

#include "app/diagram-view.h"
#include "app/studies-pane.h"
#include "model/edit.h"

#include <math.h>

/* The charge is 2 exp(-t / r) C, with r in kohm. */
static const char DECAY[] = "param r = 1 [kohm]\n"
                            "0 node(domain = electrical) at (0, 0)\n"
                            "C cap(1 [mF], q0 = 2) at (0, 100)\n"
                            "R load(r) at (100, 0)\n"
                            "node -> cap, load\n"
                            "simulate(stop = 4, points = 5, rtol = 1e-9)\n"
                            "plot cap.q\n";

static HaWindow *window;
static GtkWidget *pane;

static void retype(const char *field, const char *text) {
  ha_harness_click(ha_harness_find_tooltip(pane, field));
  ha_harness_keys(window, "ctrl+a");
  ha_harness_type(window, text);
}

static void pick(const char *picker, guint index) {
  gtk_drop_down_set_selected(ha_harness_find_tooltip(pane, picker), index);
  ha_harness_settle();
}

static void sweep_and_export(void) {
  enum { UNIFORM = 3, FINAL_VALUE = 2 };
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "4 cases"));
  g_assert_nonnull(ha_diagram_view_get_diagram(ha_harness_find_type(pane, HA_TYPE_DIAGRAM_VIEW)));
  retype("Last Value", "<b>");
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "Cannot Sweep"));
  retype("Last Value", "4");
  retype("Number of Values", "8");
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "8 cases"));

  pick("What to Show", FINAL_VALUE);
  ha_harness_click(ha_harness_find_tooltip(pane, "Export These Numbers"));
  ha_harness_choose_file(window, "measures.csv");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Exported the sweep"));
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents("measures.csv", &text, NULL, NULL));
  const char *last = strstr(text, "\n8,4000,");
  g_assert_nonnull(last);
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(last + strlen("\n8,4000,"), NULL), 2 / G_E, 1e-8);

  pick("How to Vary It", UNIFORM);
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "100 cases"));
  gtk_spin_button_set_value(ha_harness_find_tooltip(pane, "Random Cases"), 100000);
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "100000 Cases"));
  /* It would take hours. */
  HaSession *session = ha_window_get_session(window);
  g_assert_true(ha_edit_set_setting(ha_session_get_document(session), "max_step", "1e-6", NULL));
  ha_session_edited(session);
  ha_harness_study(window);
  ha_harness_click(ha_harness_find_label(pane, "Run Sweep"));
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "Stop"));
  ha_harness_click(ha_harness_find_label(pane, "Stop"));
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "Stopped"));
  g_assert_true(ha_edit_undo(ha_session_get_document(session)));
  ha_session_edited(session);
}

static void fit_apply_and_undo(void) {
  g_autoptr(GString) csv = g_string_new("Time [ms];charge\n");
  for (int i = 0; i <= 8; i++)
    g_string_append_printf(csv, "%d;%.12e\n", 500 * i, 2 * exp(-0.5 * i / 2.5));
  g_assert_true(g_file_set_contents("run.csv", csv->str, -1, NULL));
  ha_harness_study(window);
  ha_harness_click(ha_harness_find_label(pane, "Fit"));
  ha_harness_click(ha_harness_find_label(pane, "Measurements…"));
  ha_harness_choose_file(window, "run.csv");
  HA_WAIT_UNTIL(ha_harness_find_label(pane, "charge"));
  ha_harness_click(ha_harness_find_label(pane, "Run Fit"));
  HA_WAIT_UNTIL(ha_harness_find_text(pane, "2.5 ± "));
  ha_harness_click(ha_harness_find_label(pane, "Apply Values"));
  const HaDocument *document = ha_session_get_document(ha_window_get_session(window));
  g_assert_cmpstr(ha_document_find(document, HA_NO_ID, "r")->arguments[0].text, ==, "2.5 [kohm]");
  gtk_widget_activate_action(GTK_WIDGET(window), "win.undo", NULL);
  g_assert_cmpstr(ha_document_find(document, HA_NO_ID, "r")->arguments[0].text, ==, "1 [kohm]");
}

static void test_studies(void) {
  window = ha_harness_open("decay.bgraph", DECAY);
  adw_view_stack_set_visible_child_name(ha_harness_find_type(window, ADW_TYPE_VIEW_STACK),
                                        "studies");
  ha_harness_settle();
  pane = ha_harness_find_type(window, HA_TYPE_STUDIES_PANE);
  sweep_and_export();
  fit_apply_and_undo();
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/studies/a-sweep-and-a-fit", test_studies);
  return ha_harness_run();
}
