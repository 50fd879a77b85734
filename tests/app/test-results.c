/* Plots, sliders, run settings and export, in the real window. */
#include "harness.h"

#include "app/canvas.h"
#include "app/plots-pane.h"
#include "app/slider-range.h"
#include "app/sliders.h"
#include "base/number.h"
#include "model/edit.h"

#include <math.h>

/* The charge is C·U·(1 - exp(-t / RC)), with RC = 1 ms. */
static const char CIRCUIT[] = "param U = 2 [kV]\n"
                              "Se supply(U) at (0, 0)\n"
                              "1 loop(domain = electrical) at (100, 0)\n"
                              "R load(1 * 1000) at (200, 0)\n"
                              "C cap(1 * 1e-6) at (100, 100)\n"
                              "supply -> loop -> load, cap\n"
                              "simulate(stop = 0.005, points = 6)\n";
static const char ENDLESS[] = "param height = 1\n"
                              "state x(der = y, x0 = height)\n"
                              "state y(der = -x)\n"
                              "simulate(stop = 1e8)\n";

static HaWindow *window;

static HaSimulation *simulation(void) {
  return ha_window_get_simulation(window);
}

static HaDocument *document(void) {
  return ha_session_get_document(ha_window_get_session(window));
}

static bool document_holds(const char *part) {
  g_autofree char *text = ha_document_write(document());
  return strstr(text, part) != NULL;
}

static const HaJob *finished_job(void) {
  ha_harness_study(window);
  HA_WAIT_UNTIL(!ha_simulation_is_running(simulation()));
  ha_harness_settle();
  g_assert_false(ha_simulation_is_stale(simulation()));
  return ha_simulation_get_job(simulation());
}

static double final_value(guint curve) {
  const HaJob *job = finished_job();
  return ha_results_values(job->results, curve)[ha_results_n_rows(job->results) - 1];
}

static void click(gpointer (*find)(gpointer, const char *), const char *text) {
  g_test_message("Clicking “%s”", text);
  HA_WAIT_UNTIL(find(window, text));
  ha_harness_settle();
  ha_harness_click(find(window, text));
}

static bool canvas_has_focus(void) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
  return focus && gtk_widget_get_ancestor(focus, HA_TYPE_CANVAS);
}

static GtkWidget *find_scale(void) {
  return ha_harness_find_type(ha_harness_find_type(window, HA_TYPE_SLIDERS), GTK_TYPE_SCALE);
}

static void test_slider_values_are_round_and_rise(void) {
  const double centres[] = {1, 9.81, 4.7e-12, 2.1e11};
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(centres); i++) {
    double centre = centres[i / 2];
    HaSliderRange range = ha_slider_range_about(centre, i % 2);
    g_assert_cmpfloat(ha_slider_range_value(range, 0), ==, centre);
    for (int k = -39; k <= 40; k++) {
      char text[HA_NUMBER_SIZE];
      double value = ha_slider_range_value(range, k * HA_SLIDER_STEP);
      g_assert_cmpfloat(value, >, ha_slider_range_value(range, (k - 1) * HA_SLIDER_STEP));
      g_assert_cmpfloat_with_epsilon(g_ascii_strtod(ha_number_round(text, value, 3), NULL), value,
                                     1e-12 * centre);
      g_assert_cmpfloat_with_epsilon(ha_slider_range_position(range, value), k * HA_SLIDER_STEP,
                                     HA_SLIDER_STEP);
    }
  }
}

static void test_a_drag_moves_the_curve_and_is_one_edit(void) {
  window = ha_harness_open("drag.bgraph", CIRCUIT);
  double settled = 1 - exp(-5);
  g_assert_cmpfloat_with_epsilon(final_value(0), 2e-3 * settled, 1e-7);
  GtkWidget *scale = find_scale();
  double width = gtk_widget_get_width(scale), middle = gtk_widget_get_height(scale) / 2.0;
  ha_harness_point(scale, width / 2, middle);
  ha_harness_xdotool("click 5");
  g_assert_false(ha_edit_is_modified(document()));

  ha_harness_drag(scale, width / 2, middle, width + 20, middle);
  g_assert_true(document_holds("U = 20 [kV]"));
  g_assert_nonnull(ha_harness_find_label(window, "20 kV"));
  g_assert_cmpfloat_with_epsilon(final_value(0), 2e-2 * settled, 1e-6);
  g_assert_cmpfloat(gtk_range_get_value(GTK_RANGE(scale)), ==, 0);
  ha_harness_keys(window, "ctrl+z");
  g_assert_false(ha_edit_is_modified(document()));
  g_assert_cmpfloat_with_epsilon(final_value(0), 2e-3 * settled, 1e-7);
  ha_harness_close_all();
}

static void test_chosen_variables_are_plotted_and_exported(void) {
  window = ha_harness_open("choice.bgraph", CIRCUIT);
  finished_job();
  click(ha_harness_find_label, "Add Chart…");
  ha_harness_xdotool("type load.f");
  ha_harness_xdotool("key Return Escape");
  g_assert_true(document_holds("plot load.f\n"));
  g_assert_false(document_holds("cap.q"));
  g_assert_cmpuint(finished_job()->charts->len, ==, 1);
  click(ha_harness_find_tooltip, "Choose Variables");
  click(ha_harness_find_label, "Remove Chart");
  g_assert_false(document_holds("plot "));
  ha_harness_keys(window, "ctrl+z");
  ha_harness_study(window);
  g_assert_cmpfloat_with_epsilon(final_value(0), 2 * exp(-5), 1e-5);

  click(ha_harness_find_label, "Export CSV…");
  ha_harness_choose_file(window, "current.csv");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Exported 6 rows"));
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents("current.csv", &text, NULL, NULL));
  g_assert_true(g_str_has_prefix(text, "time,load.f\n"));
  char *rest = strchr(text, '\n');
  for (int i = 0; i < 6; i++) {
    g_assert_cmpfloat(g_ascii_strtod(rest, &rest), ==, i / 1000.0);
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(rest + 1, &rest), 2 * exp(-i), 1e-5);
  }
  g_assert_cmpstr(rest, ==, "\n");
  ha_harness_close_all();
}

static void test_an_unstable_method_is_mended_in_one_click(void) {
  window = ha_harness_open("unstable.bgraph", CIRCUIT);
  gtk_widget_grab_focus(find_scale());
  click(ha_harness_find_tooltip, "Run Settings");
  click(ha_harness_find_tooltip, "In seconds"); /* the start time's label */
  ha_harness_xdotool("key Tab type 2.01");
  ha_harness_xdotool("key Escape");
  g_assert_true(document_holds("stop = 2.01"));
  g_assert_true(canvas_has_focus());
  click(ha_harness_find_tooltip, "Integration Method");
  click(ha_harness_find_label, "euler");
  g_assert_true(canvas_has_focus());
  /* A thousand steps of 2.01 RC: each multiplies the error by -1.01. */
  g_assert_cmpfloat_with_epsilon(final_value(0), 2e-3 * (1 - pow(1.01, 1000)), 1e-8);
  click(ha_harness_find_text, "Use Step");
  g_assert_cmpfloat_with_epsilon(final_value(0), 2e-3, 1e-7);
  g_assert_null(ha_harness_find_text(window, "unstable for"));
  ha_harness_close_all();
}

static void test_a_long_run_grows_and_can_be_stopped(void) {
  window = ha_harness_open("long.bgraph", ENDLESS);
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Running, at t"));
  const HaJob *job = ha_simulation_get_job(simulation());
  gsize rows = ha_results_n_rows(job->results);
  HA_WAIT_UNTIL(ha_results_n_rows(job->results) > rows);

  /* A slider does not wait for it. */
  GtkWidget *scale = find_scale();
  double middle = gtk_widget_get_height(scale) / 2.0;
  ha_harness_point(scale, gtk_widget_get_width(scale) / 2.0, middle);
  ha_harness_xdotool("mousedown 1");
  ha_harness_point(scale, gtk_widget_get_width(scale) + 20, middle);
  HA_WAIT_UNTIL(ha_results_values(ha_simulation_get_job(simulation())->results, 0)[0] == 10);
  ha_harness_xdotool("mouseup 1");

  job = ha_simulation_get_job(simulation());
  ha_harness_keys(window, "shift+F5");
  g_assert_true(finished_job() == job);
  g_assert_cmpint(job->outcome, ==, HA_RUN_CANCELLED);
  g_assert_nonnull(ha_harness_find_text(window, "Stopped at t"));

  /* Closing the window ends the run. */
  ha_harness_keys(window, "F5");
  g_assert_true(ha_simulation_is_running(simulation()));
  static HaSimulation *closed;
  g_set_weak_pointer(&closed, simulation());
  ha_harness_close_all();
  HA_WAIT_UNTIL(!closed);
}

static void test_failed_and_stale_results_do_not_pass_for_whole(void) {
  window = ha_harness_open("pole.bgraph", "state wild(der = wild^2, x0 = 1)\n");
  g_assert_cmpint(finished_job()->outcome, ==, HA_RUN_GAVE_UP);
  g_assert_nonnull(
      ha_harness_find_text(ha_harness_find_type(window, HA_TYPE_PLOTS_PANE), "“wild”"));
  click(ha_harness_find_label, "Export CSV…");
  ha_harness_choose_file(window, "pole.csv");
  HA_WAIT_UNTIL(ha_harness_find_dialog(window) &&
                ha_harness_find_text(ha_harness_find_dialog(window), "Unfinished Run"));
  ha_harness_answer(window, "Cancel");
  g_assert_false(g_file_test("pole.csv", G_FILE_TEST_EXISTS));

  ha_edit_add_element(document(), HA_NO_ID, HA_KIND_R, 0, 0);
  ha_session_edited(ha_window_get_session(window));
  HA_WAIT_UNTIL(ha_harness_find_label(window, "Out of Date"));
  g_assert_false(gtk_widget_is_sensitive(ha_harness_find_label(window, "Export CSV…")));
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/results/slider-values-are-round-and-rise",
                  test_slider_values_are_round_and_rise);
  g_test_add_func("/results/a-drag-moves-the-curve-and-is-one-edit",
                  test_a_drag_moves_the_curve_and_is_one_edit);
  g_test_add_func("/results/chosen-variables-are-plotted-and-exported",
                  test_chosen_variables_are_plotted_and_exported);
  g_test_add_func("/results/an-unstable-method-is-mended-in-one-click",
                  test_an_unstable_method_is_mended_in_one_click);
  g_test_add_func("/results/a-long-run-grows-and-can-be-stopped",
                  test_a_long_run_grows_and_can_be_stopped);
  g_test_add_func("/results/failed-and-stale-results-do-not-pass-for-whole",
                  test_failed_and_stale_results_do_not_pass_for_whole);
  return ha_harness_run();
}
