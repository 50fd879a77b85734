/* Looking closely at results, and setting up charts, in the real window. */
#include "harness.h"

#include "app/chart-view-private.h"
#include "model/edit.h"

#include <math.h>

/* mass.f is sin(t), spring.q is -cos(t), and the ripple is too fast for the stored rows. */
static const char MODEL[] =
    "param height = 2\n"
    "1 v at (100, 0)\n"
    "I mass(1 * 1) at (0, 0)\n"
    "C spring(1 * 1, q0 = -1) at (200, 0)\n"
    "v -> mass, spring\n"
    "signal ripple = if t < 0.1 then height * sin(2 * pi * 500 * t) else 0\n"
    "simulate(stop = 8, rtol = 1e-10)\n"
    "plot mass.f # speed\n"
    "plot ripple\n";

static HaWindow *window;

static void click(gpointer (*find)(gpointer, const char *), const char *text) {
  g_test_message("Clicking “%s”", text);
  HA_WAIT_UNTIL(find(window, text));
  ha_harness_settle();
  ha_harness_click(find(window, text));
}

static HaChartView *open_charts(const char *file) {
  window = ha_harness_open(file, MODEL);
  HaChartView *view = ha_harness_find_type(window, HA_TYPE_CHART_VIEW);
  HA_WAIT_UNTIL(view->job && view->whole);
  ha_harness_settle();
  return view;
}

static void drag_between(HaChartView *view, double from, double to) {
  cairo_rectangle_t frame = ha_figure_frame(ha_chart_view_get_layout(view), 0);
  HaRange span = view->figure.span;
  double scale = frame.width / (span.high - span.low), y = frame.y + frame.height / 2;
  ha_harness_drag(view, frame.x + (from - span.low) * scale, y, frame.x + (to - span.low) * scale,
                  y);
}

static void assert_ripple_is_true(HaChartView *view) {
  const double *times = view->figure.times, *values = view->figure.charts[1].curves[0].values;
  g_assert_true(times[0] == view->figure.span.low);
  g_assert_true(times[view->figure.n_rows - 1] == view->figure.span.high);
  for (gsize i = 1; i < view->figure.n_rows; i++)
    g_assert_cmpfloat_with_epsilon((values[i - 1] + values[i]) / 2,
                                   2 * sin(G_PI * 500 * (times[i - 1] + times[i])), 0.01);
}

static void test_a_closer_look_is_true(void) {
  HaChartView *view = open_charts("look.bgraph");
  drag_between(view, 2, 4);
  g_assert_cmpfloat_with_epsilon(view->figure.span.low, 2, 0.05);
  g_assert_cmpfloat_with_epsilon(view->figure.span.high, 4, 0.05);
  ha_harness_keys(window, "0 plus Right");
  g_assert_true(view->figure.span.low == 2.4 && view->figure.span.high == 6.4);
  ha_viewing_set_span(view->viewing, (HaRange){0.03, 0.04});
  g_assert_true(view->coarse);
  HA_WAIT_UNTIL(!view->coarse);
  assert_ripple_is_true(view);
  ha_harness_screenshot("charts-zoom");
  click(ha_harness_find_label, "Reset Zoom");

  /* The mean of sin(t) is (cos a - cos b) / (b - a). */
  click(ha_harness_find_label, "Measure");
  HA_WAIT_UNTIL(ha_harness_find_label(window, "0.14319"));
  click(ha_harness_find_label, "Cursors");
  ha_harness_keys(window, "ctrl+Right");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Δt = 4.08 "));
  g_assert_nonnull(ha_harness_find_label(window, "−1.1111")); /* sin 6.08 - sin 2 */
  drag_between(view, 2, 1);
  HaRange cursors;
  ha_viewing_get_cursors(view->viewing, &cursors);
  g_assert_cmpfloat_with_epsilon(cursors.low, 1, 0.05);

  click(ha_harness_find_label, "Keep");
  HaSession *session = ha_window_get_session(window);
  ha_edit_set_value(ha_session_get_document(session), "spring.q0", "-2", NULL);
  ha_session_edited(session);
  HA_WAIT_UNTIL(view->job != view->kept && ha_harness_find_text(window, "Δt"));
  const HaChart *chart = &view->figure.charts[0];
  g_assert_cmpfloat_with_epsilon(chart->curves[0].values[view->figure.n_rows - 1], 2 * sin(8),
                                 1e-7);
  g_assert_cmpfloat_with_epsilon(chart->overlays[0].values[chart->overlays[0].n_rows - 1], sin(8),
                                 1e-7);
  GtkAdjustment *scrolled =
      gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(gtk_widget_get_parent(GTK_WIDGET(view))));
  HA_WAIT_UNTIL(gtk_adjustment_get_upper(scrolled) == gtk_adjustment_get_page_size(scrolled));
  ha_harness_screenshot("charts-measure");

  click(ha_harness_find_label, "Table");
  HA_WAIT_UNTIL(ha_harness_find_label(window, "0.01599983")); /* 2 sin 0.008 */
  ha_harness_screenshot("charts-table");
  ha_harness_close_all();
}

static void wait_for_lines(const char *lines) {
  HaDocument *document = ha_session_get_document(ha_window_get_session(window));
  HaSimulation *simulation = ha_window_get_simulation(window);
  g_autofree char *text = ha_document_write(document);
  g_assert_cmpstr(strstr(text, "plot "), ==, lines);
  ha_harness_study(window);
  HA_WAIT_UNTIL(!ha_simulation_is_running(simulation));
}

static void test_a_chart_s_set_up_is_saved(void) {
  g_assert_true(g_file_set_contents("run.csv", "time,spring.q,mass.f\n0,-1,0\n1,,0.8\n2,0.4,0.9\n",
                                    -1, NULL));
  HaChartView *view = open_charts("set-up.bgraph");
  HaSession *session = ha_window_get_session(window);
  ha_session_select(session,
                    &ha_document_find(ha_session_get_document(session), HA_NO_ID, "mass")->id, 1);
  click(ha_harness_find_tooltip, "Plot “mass.energy”");
  wait_for_lines("plot mass.f # speed\nplot ripple\nplot mass.energy\n");

  click(ha_harness_find_tooltip, "Choose Variables");
  click(ha_harness_find_label, "Logarithmic");
  click(ha_harness_find_label, "Horizontal Axis");
  ha_harness_xdotool("type spring.q");
  ha_harness_xdotool("key Return");
  ha_harness_screenshot("charts-axes");
  click(ha_harness_find_label, "Overlay Data…");
  ha_harness_choose_file(window, "run.csv");
  HA_WAIT_UNTIL(view->figure.charts[0].n_overlays == 1);
  wait_for_lines("plot mass.f, log = y, against = spring.q, data = \"run.csv\" # speed\n"
                 "plot ripple\nplot mass.energy\n");
  const HaChart *chart = &view->figure.charts[0];
  g_assert_true(chart->log_y && !chart->log_x);
  g_assert_cmpfloat_with_epsilon(chart->against->values[view->figure.n_rows - 1], -cos(8), 1e-7);
  g_assert_cmpuint(chart->overlays->n_rows, ==, 2);
  g_assert_true(chart->overlays->xs[1] == 0.4 && chart->overlays->values[1] == 0.9);
  ha_harness_screenshot("charts-phase");

  /* A box over the middle of the x-y chart, whose horizontal axis runs from -1.14 to 1.14. */
  cairo_rectangle_t frame = ha_figure_frame(ha_chart_view_get_layout(view), 0);
  ha_harness_keys(window, "Escape");
  ha_harness_drag(view, frame.x + frame.width / 4, frame.y + 5, frame.x + frame.width * 3 / 4,
                  frame.y + frame.height / 2);
  const HaAxis *axis = ha_figure_x_axis(ha_chart_view_get_layout(view), 0);
  g_assert_cmpfloat_with_epsilon(ha_axis_value(axis, 0), -0.57, 0.01);
  g_assert_cmpfloat_with_epsilon(ha_axis_value(axis, 1), 0.57, 0.01);
  g_assert_true(view->figure.span.high == 8 && view->figure.charts[0].zoom_y.low > 0);
  click(ha_harness_find_label, "Reset Zoom");
  g_assert_true(view->figure.charts[0].zoom_y.low == 0);
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/charts/a-closer-look-is-true", test_a_closer_look_is_true);
  g_test_add_func("/charts/a-chart-s-set-up-is-saved", test_a_chart_s_set_up_is_saved);
  return ha_harness_run();
}
