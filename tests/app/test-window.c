/* The main job from end to end, and the commands that are the window's own. */
#include "harness.h"

#include "app/palette.h"
#include "app/problems-pane.h"
#include "base/number.h"
#include "model/edit.h"

static const char DRIVEN_MASS[] = "Se push(1) at (0, 0)\n"
                                  "I mass(2) at (160, 0)\n"
                                  "push -> mass\n";

static HaDocument *document_of(HaWindow *window) {
  return ha_session_get_document(ha_window_get_session(window));
}

static bool model_holds(HaWindow *window, const char *part) {
  g_autofree char *text = ha_document_write(document_of(window));
  return strstr(text, part);
}

static HaCanvas *canvas_of(HaWindow *window) {
  return ha_harness_find_type(window, HA_TYPE_CANVAS);
}

static HaPoint place_in_window(HaCanvas *canvas, const char *name) {
  const HaNode *node = ha_scene_node_named(ha_canvas_get_scene(canvas), name);
  g_assert_nonnull(node);
  return ha_canvas_to_widget(canvas, node->at);
}

static void click_element(HaWindow *window, const char *name) {
  HaPoint at = place_in_window(canvas_of(window), name);
  ha_harness_click_at(canvas_of(window), at.x, at.y);
}

/* 1 V switched onto 1 H, 1 F and 1.2 Ω in series: q'' + 1.2 q' + q = 1, whose roots are
 * -0.6 ± 0.8i. */
static void assert_series_response(const char *file) {
  enum { ROWS = 1001 };
  const double tolerance = 1e-5;
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(file, &text, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  g_assert_cmpstr(lines[0], ==, "time,I1.p,C1.q");
  g_assert_cmpuint(g_strv_length(lines), ==, 1 + ROWS);
  for (int row = 0; row < ROWS; row++) {
    g_auto(GStrv) cells = g_strsplit(lines[1 + row], ",", -1);
    double t = row / 100.0, decay = exp(-0.6 * t);
    double expected[] = {t, decay * sin(0.8 * t) / 0.8,
                         1 - decay * (cos(0.8 * t) + 0.75 * sin(0.8 * t))};
    g_assert_cmpuint(g_strv_length(cells), ==, G_N_ELEMENTS(expected));
    for (gsize column = 0; column < G_N_ELEMENTS(expected); column++) {
      double value;
      g_assert_true(ha_number_parse(cells[column], &value));
      g_assert_cmpfloat_with_epsilon(value, expected[column], tolerance);
    }
  }
}

static void test_drawn_circuit_exports_its_closed_form(void) {
  HaWindow *window = ha_harness_start();
  ha_harness_click(ha_harness_find_label(window, "New Model"));
  ha_harness_keys(window, "1 e r i");

  HaCanvas *canvas = canvas_of(window);
  HaPoint junction = place_in_window(canvas, "j1"), source = place_in_window(canvas, "Se1");
  ha_harness_keys(window, "Escape");
  ha_harness_click(ha_harness_find_tooltip(ha_harness_find_type(window, HA_TYPE_PALETTE),
                                           ha_kind_info(HA_KIND_C)->summary));
  ha_harness_click_at(canvas, 2 * junction.x - source.x, junction.y);
  ha_harness_keys(window, "Escape");
  HaPoint from = place_in_window(canvas, "j1"), to = place_in_window(canvas, "C1");
  ha_harness_drag(canvas, from.x, from.y, to.x, to.y);

  click_element(window, "R1");
  ha_harness_keys(window, "Return");
  ha_harness_type(window, "1.2\n");
  g_assert_cmpuint(ha_system_order(ha_harness_study(window)->system), ==, 2);

  ha_harness_keys(window, "ctrl+e");
  ha_harness_choose_file(window, "circuit.csv");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "circuit.csv"));
  ha_harness_screenshot("circuit");
  assert_series_response("circuit.csv");

  ha_harness_keys(window, "ctrl+w");
  ha_harness_answer(window, "Save");
  ha_harness_choose_file(window, "circuit.bgraph");
  g_assert_null(gtk_application_get_windows(ha_harness_application()));

  window = ha_harness_open("circuit.bgraph", NULL);
  ha_harness_keys(window, "ctrl+e");
  ha_harness_choose_file(window, "again.csv");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "again.csv"));
  assert_series_response("again.csv");
  ha_harness_close_all();
}

static void test_undo_and_redo_retrace_a_drawing(void) {
  HaWindow *window = ha_harness_start();
  ha_harness_keys(window, "1 e r i c");
  g_autofree char *drawn = ha_document_write(document_of(window));
  g_assert_cmpuint(ha_harness_study(window)->graph->n_bonds, ==, 4);

  ha_harness_click(ha_harness_find_action(window, "win.undo"));
  g_assert_cmpuint(ha_harness_study(window)->graph->n_bonds, ==, 3);
  ha_harness_keys(window, "ctrl+z ctrl+z ctrl+z ctrl+z");
  g_assert_cmpuint(ha_harness_study(window)->graph->n_elements, ==, 0);
  g_assert_false(gtk_widget_is_sensitive(ha_harness_find_action(window, "win.undo")));
  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "export-csv"));
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "Untitled");

  ha_harness_keys(window, "ctrl+shift+z ctrl+shift+z ctrl+y ctrl+y ctrl+y");
  g_autofree char *redrawn = ha_document_write(document_of(window));
  g_assert_cmpstr(redrawn, ==, drawn);
  ha_harness_close_all();
}

static void test_undo_in_an_entry_takes_back_the_latest_change(void) {
  HaWindow *window = ha_harness_open("typing.bgraph", DRIVEN_MASS);
  click_element(window, "mass");
  ha_harness_keys(window, "Return");
  ha_harness_type(window, "35");
  g_assert_true(model_holds(window, "mass(35)"));

  /* This is no expression, so it stays in the entry. */
  ha_harness_type(window, ")");
  GtkEditable *entry = GTK_EDITABLE(gtk_window_get_focus(GTK_WINDOW(window)));
  ha_harness_keys(window, "ctrl+z");
  g_assert_cmpstr(gtk_editable_get_text(entry), ==, "35");
  g_assert_true(model_holds(window, "mass(35)"));

  ha_harness_keys(window, "ctrl+z");
  g_assert_cmpstr(gtk_editable_get_text(entry), ==, "2");
  g_assert_false(ha_edit_is_modified(document_of(window)));
  ha_harness_keys(window, "ctrl+shift+z");
  g_assert_true(model_holds(window, "mass(35)"));
  ha_harness_close_all();
}

static void test_saving_takes_in_what_is_being_typed(void) {
  HaWindow *window = ha_harness_open("renamed.bgraph", DRIVEN_MASS);
  click_element(window, "mass");
  ha_harness_keys(window, "F2");
  /* Every letter of it is also the key of an element. */
  ha_harness_type(window, "crete");
  ha_harness_keys(window, "ctrl+s");
  g_autoptr(HaDocument) saved = ha_document_load("renamed.bgraph", NULL);
  g_assert_nonnull(ha_document_find(saved, HA_NO_ID, "crete"));
  g_assert_cmpuint(ha_harness_study(window)->graph->n_elements, ==, 2);
  ha_harness_close_all();
}

static void test_problem_leads_to_its_element_and_its_fix(void) {
  HaWindow *window = ha_harness_open("faulty.bgraph", "param stiffness = 4\n"
                                                      "Sf pull(1)\n"
                                                      "C spring(1 / stifness)\n"
                                                      "pull -> spring\n");
  ha_harness_click(ha_harness_find_label(window, "Problems"));
  GtkWidget *pane = ha_harness_find_type(window, HA_TYPE_PROBLEMS_PANE);
  g_assert_nonnull(
      ha_harness_find_label(ha_harness_find_type(window, ADW_TYPE_VIEW_SWITCHER), "1"));
  ha_harness_click(ha_harness_find_label(pane, "Line 3"));
  guint count;
  const HaId *selection = ha_session_get_selection(ha_window_get_session(window), &count);
  g_assert_cmpuint(count, ==, 1);
  g_assert_cmpstr(ha_document_get(document_of(window), selection[0])->name, ==, "spring");
  ha_harness_screenshot("problem");

  ha_harness_click(ha_harness_find_type(pane, GTK_TYPE_BUTTON));
  g_assert_nonnull(ha_harness_study(window)->system);
  g_assert_nonnull(ha_harness_find_label(pane, "No Problems"));
  ha_harness_close_all();
}

static void test_keys_stay_with_the_canvas_as_panes_come_and_go(void) {
  HaWindow *window = ha_harness_start();
  ha_harness_keys(window, "1 F9 e");
  ha_harness_click(ha_harness_find_label(window, "Equations"));
  ha_harness_keys(window, "r");
  click_element(window, "R1");
  ha_harness_keys(window, "Return");
  g_assert_true(GTK_IS_TEXT(gtk_window_get_focus(GTK_WINDOW(window))));
  ha_harness_keys(window, "F9 ctrl+F9");
  g_assert_null(ha_harness_find_label(window, "Equations"));
  ha_harness_keys(window, "c");
  g_assert_cmpuint(ha_harness_study(window)->graph->n_elements, ==, 4);
  ha_harness_close_all();
}

static void test_message_is_shown_as_text(void) {
  HaWindow *window = ha_harness_open("message.bgraph", DRIVEN_MASS);
  ha_session_say(ha_window_get_session(window), "Old news");
  ha_session_say(ha_window_get_session(window), "<b>a & b");
  HA_WAIT_UNTIL(ha_harness_find_label(window, "<b>a & b"));
  ha_harness_close_all();
}

static void test_window_fits_a_small_screen(void) {
  enum { WIDTH = 1024, HEIGHT = 560 }; /* 600, less a panel */
  HaWindow *window = ha_harness_start();
  ha_harness_click(ha_harness_find_label(window, "Geared flywheel"));
  ha_harness_study(window);
  for (int pane = 1; pane <= 4; pane++) {
    ha_harness_xdotool("key alt+%d", pane);
    GtkRequisition least;
    gtk_widget_get_preferred_size(gtk_window_get_child(GTK_WINDOW(window)), &least, NULL);
    g_assert_cmpint(least.width, <=, WIDTH);
    g_assert_cmpint(least.height, <=, HEIGHT);
  }
  g_assert_nonnull(ha_harness_find_type(window, HA_TYPE_PROBLEMS_PANE));
  ha_harness_close_all();
}

static void test_shortcuts_and_about_open(void) {
  HaWindow *window = ha_harness_start();
  ha_harness_keys(window, "ctrl+question");
  g_assert_true(GTK_IS_SHORTCUTS_WINDOW(ha_harness_dialog(window)));
  ha_harness_keys(ha_harness_dialog(window), "Escape");
  ha_harness_click(ha_harness_find_tooltip(window, "Main Menu"));
  ha_harness_click(ha_harness_find_label(window, "Help"));
  ha_harness_click(ha_harness_find_label(window, "About Halfarrow"));
  g_assert_true(ADW_IS_ABOUT_WINDOW(ha_harness_dialog(window)));
  ha_harness_keys(ha_harness_dialog(window), "Escape");
  ha_harness_close_all();
}

/* The installed program itself, in a process of its own and with no session bus. */
static void test_program_draws_saves_and_quits(void) {
  g_autoptr(GSubprocess) program = g_subprocess_new(
      G_SUBPROCESS_FLAGS_NONE, NULL, g_getenv("HA_PROGRAM"), "by-itself.bgraph", NULL);
  g_assert_nonnull(program);
  ha_harness_xdotool("search --sync --onlyvisible --name ^by-itself$ windowfocus --sync");
  ha_harness_xdotool("key 1 e r i c ctrl+s ctrl+q");
  HA_WAIT_UNTIL(!g_subprocess_get_identifier(program));
  g_assert_true(g_subprocess_wait_check(program, NULL, NULL));

  g_autoptr(HaDocument) saved = ha_document_load("by-itself.bgraph", NULL);
  g_autoptr(HaStudy) study = ha_study_new(saved);
  g_assert_cmpuint(ha_system_order(study->system), ==, 2);
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/window/drawn-circuit-exports-its-closed-form",
                  test_drawn_circuit_exports_its_closed_form);
  g_test_add_func("/window/undo-and-redo-retrace-a-drawing", test_undo_and_redo_retrace_a_drawing);
  g_test_add_func("/window/undo-in-an-entry-takes-back-the-latest-change",
                  test_undo_in_an_entry_takes_back_the_latest_change);
  g_test_add_func("/window/saving-takes-in-what-is-being-typed",
                  test_saving_takes_in_what_is_being_typed);
  g_test_add_func("/window/problem-leads-to-its-element-and-its-fix",
                  test_problem_leads_to_its_element_and_its_fix);
  g_test_add_func("/window/keys-stay-with-the-canvas-as-panes-come-and-go",
                  test_keys_stay_with_the_canvas_as_panes_come_and_go);
  g_test_add_func("/window/message-is-shown-as-text", test_message_is_shown_as_text);
  g_test_add_func("/window/window-fits-a-small-screen", test_window_fits_a_small_screen);
  g_test_add_func("/window/shortcuts-and-about-open", test_shortcuts_and_about_open);
  g_test_add_func("/window/program-draws-saves-and-quits", test_program_draws_saves_and_quits);
  return ha_harness_run();
}
