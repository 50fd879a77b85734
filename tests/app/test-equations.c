/* The depths of the Equations pane, its ties to the canvas, and the report, in the real window. */
#include "harness.h"

#include "app/canvas.h"
#include "app/formula-view.h"

static const char CART[] = "param m = 2\nparam c = 1\nparam k = 5\n"
                           "Se F(1) at (0, 0)\n1 v at (120, 0)\nI mass(m) at (240, 0)\n"
                           "C spring(1 / k) at (120, -100)\nR damper(c) at (120, 100)\n"
                           "F -> v -> mass, spring, damper\n";

static bool shows(HaWindow *window, const char *part) {
  HaFormulaView *view = ha_harness_find_type(window, HA_TYPE_FORMULA_VIEW);
  g_autofree char *text = view ? ha_worksheet_to_text(ha_formula_view_get_worksheet(view)) : NULL;
  return text && strstr(text, part);
}

static void choose(HaWindow *window, const char *label, const char *part) {
  ha_harness_click(ha_harness_find_label(window, label));
  HA_WAIT_UNTIL(shows(window, part));
  ha_harness_settle();
}

static bool has_numbers(HaCanvas *canvas) {
  return ha_canvas_get_scene(canvas)->links[0].tags[HA_TAG_NUMBER].text != NULL;
}

static HaId id_of(HaSession *session, const char *name) {
  return ha_document_find(ha_session_get_document(session), HA_NO_ID, name)->id;
}

static void take_text(GObject *clipboard, GAsyncResult *result, gpointer text) {
  *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static void check_depths(HaWindow *window, HaCanvas *canvas) {
  choose(window, "Laws", "e2 = e1 - e3 - e4");
  g_assert_true(has_numbers(canvas));
  choose(window, "Steps", "der(mass.p) = e2");
  GtkWidget *pane =
      gtk_widget_get_ancestor(ha_harness_find_type(window, HA_TYPE_FORMULA_VIEW), ADW_TYPE_BIN);
  gtk_drop_down_set_selected(ha_harness_find_type(pane, GTK_TYPE_DROP_DOWN), 1);
  HA_WAIT_UNTIL(shows(window, "der(spring.q) = f3"));
  ha_harness_click(ha_harness_find_label(window, "Plots"));
  g_assert_false(has_numbers(canvas));
  choose(window, "Equations", "der(spring.q) = f3");
  g_assert_true(has_numbers(canvas));
  choose(window, "Matrices", "A = [-c / m, -k;");
  g_assert_false(has_numbers(canvas));
  choose(window, "e, f", "A = [-c / m, -1 / m;");

  ha_harness_click(ha_harness_find_action(window, "equations.copy-latex"));
  g_autofree char *tex = NULL;
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(window)), NULL, take_text,
                                &tex);
  HA_WAIT_UNTIL(g_atomic_pointer_get(&tex));
  g_assert_nonnull(strstr(tex, "-\\frac{1}{m}"));
  choose(window, "p, q", "A = [-c / m, -k;");
  choose(window, "States", "der(mass.p) = F");
}

/* The damper stands in one term alone, c / m · p, which is the mass's too. */
static void check_pointing(HaWindow *window, HaCanvas *canvas) {
  HaSession *session = ha_window_get_session(window);
  HaFormulaView *view = ha_harness_find_type(window, HA_TYPE_FORMULA_VIEW);
  HaPoint damper =
      ha_canvas_to_widget(canvas, ha_scene_node_named(ha_canvas_get_scene(canvas), "damper")->at);
  ha_harness_point(canvas, damper.x, damper.y);
  g_autoptr(GArray) lit = ha_formula_view_list_lit(view);
  g_assert_cmpuint(lit->len, ==, 1);

  graphene_point_t middle;
  graphene_rect_get_center(&g_array_index(lit, graphene_rect_t, 0), &middle);
  ha_harness_point(view, middle.x, middle.y);
  g_assert_true(ha_session_is_pointed(session, id_of(session, "damper")));
  g_assert_true(ha_session_is_pointed(session, id_of(session, "mass")));
  g_assert_false(ha_session_is_pointed(session, id_of(session, "spring")));
  ha_harness_screenshot("equations-pointing");

  ha_harness_click_at(view, middle.x, middle.y);
  guint count = 0;
  ha_session_get_selection(session, &count);
  g_assert_cmpuint(count, ==, 2);
  ha_harness_keys(view, "Right Return");
  g_assert_false(ha_session_is_pointed(session, id_of(session, "damper")));
  g_assert_cmpuint(*ha_session_get_selection(session, &count), ==, id_of(session, "spring"));
  g_assert_cmpuint(count, ==, 1);
}

static void check_report(HaWindow *window) {
  gtk_widget_activate_action(GTK_WIDGET(window), "win.export-report", NULL);
  ha_harness_choose_file(window, "work.pdf");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Exported “work.pdf”"));
  g_autofree char *text = NULL;
  g_assert_true(g_spawn_command_line_sync("pdftotext work.pdf -", &text, NULL, NULL, NULL));
  g_assert_true(g_str_has_prefix(text, "cart\n"));
  g_assert_nonnull(strstr(text, "State equations"));
}

static void test_depths_pointing_and_the_report(void) {
  HaWindow *window = ha_harness_open("cart.bgraph", CART);
  HaCanvas *canvas = ha_harness_find_type(window, HA_TYPE_CANVAS);
  choose(window, "Equations", "der(mass.p) = F");
  g_assert_false(has_numbers(canvas));
  check_depths(window, canvas);
  check_pointing(window, canvas);
  check_report(window);
  ha_harness_close_all();
}

static void test_a_report_that_takes_long_can_be_given_up(void) {
  HaWindow *window = ha_harness_open(
      "slow.bgraph",
      "state x(der = -x, x0 = 1)\nsimulate(stop = 1e9, method = rk4, step = 1e-3)\n");
  gtk_widget_activate_action(GTK_WIDGET(window), "win.export-report", NULL);
  ha_harness_choose_file(window, "slow.pdf");
  HA_WAIT_UNTIL(ADW_IS_MESSAGE_DIALOG(ha_harness_find_dialog(window)));
  ha_harness_answer(window, "Cancel");
  HA_WAIT_UNTIL(!ha_harness_find_dialog(window));
  ha_harness_close_all();
  g_assert_false(g_file_test("slow.pdf", G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/equations/depths-pointing-and-the-report", test_depths_pointing_and_the_report);
  g_test_add_func("/equations/a-report-that-takes-long-can-be-given-up",
                  test_a_report_that_takes_long_can_be_given_up);
  return ha_harness_run();
}
