#include "draw/chart-envelope.h"
#include "draw/chart.h"
#include "draw/polyline.h"

#include <math.h>

enum { SEED = 20, WIDTH = 600, HEIGHT = 240 };

static void check_axis(HaRange range, const char *unit, const char *labels, const char *counted) {
  HaAxis axis = ha_axis_fit(range, 0, 6, unit);
  g_autoptr(GString) text = g_string_new(NULL);
  for (int tick = 0; tick < axis.n_ticks; tick++) {
    g_autofree char *label = ha_axis_tick_label(&axis, tick);
    g_string_append_printf(text, "%s%s", tick ? " " : "", label);
  }
  g_autofree char *unit_label = ha_axis_unit_label(&axis, unit);
  g_assert_cmpstr(text->str, ==, labels);
  g_assert_cmpstr(unit_label, ==, counted);
}

static void test_ticks_are_round(void) {
  check_axis((HaRange){0, 10}, "s", "0 2 4 6 8 10", "s");
  check_axis((HaRange){-0.3, 0.7}, NULL, "−0.2 0 0.2 0.4 0.6", "");
  check_axis((HaRange){-275, 5}, "°", "−270 −180 −90 0", "°");
  check_axis((HaRange){0, 0}, "V", "−1.0 −0.5 0 0.5 1.0", "V");
  check_axis((HaRange){INFINITY, -INFINITY}, NULL, "−1.0 −0.5 0 0.5 1.0", "");
  check_axis((HaRange){100, 100 + 1e-13}, "V", "90 95 100 105 110", "V");
  check_axis((HaRange){300, 300.0002}, "K", "0 0.00005 0.00010 0.00015 0.00020", "+300 K");
}

static void test_prefixes_go_only_where_they_are_true(void) {
  check_axis((HaRange){0, 0.01}, "s", "0 2 4 6 8 10", "ms");
  check_axis((HaRange){0, 5e-15}, "C", "0 1 2 3 4 5", "fC");
  check_axis((HaRange){0, 2e7}, "Pa", "0 5 10 15 20", "MPa");
  check_axis((HaRange){0, 0.02}, "m/s", "0 5 10 15 20", "mm/s");
  check_axis((HaRange){0, 0.002}, "m³/s", "0 0.5 1.0 1.5 2.0", "×10⁻³ m³/s");
  check_axis((HaRange){0, 5e-3}, "m^3", "0 1 2 3 4 5", "×10⁻³ m^3");
  check_axis((HaRange){0, 5e6}, "kg·m/s", "0 1 2 3 4 5", "×10⁶ kg·m/s");
  check_axis((HaRange){0, 5e-21}, "C", "0 1 2 3 4 5", "×10⁻²¹ C");
  g_autofree char *value = ha_axis_format_value(-0.00471239, 4, "A");
  g_assert_cmpstr(value, ==, "−4.712 mA");
}

static void test_a_log_axis_counts_decades(void) {
  HaAxis axis = ha_axis_fit_log((HaRange){2e-7, 30}, 4);
  g_autofree char *label = ha_axis_tick_label(&axis, 1);
  g_assert_cmpstr(label, ==, "10⁻⁴");
  g_assert_cmpfloat_with_epsilon(ha_axis_share(&axis, 1e-4), ha_axis_tick_share(&axis, 1), 1e-12);
  g_assert_cmpfloat_with_epsilon(ha_axis_share(&axis, 0.1), 6.0 / 9, 1e-12);
  g_assert_cmpfloat(ha_axis_share(&axis, 0), <, 0);
  g_assert_cmpfloat(ha_axis_share(&axis, -1), <, 0);
}

static void check_labels_tell_the_truth(HaRange range, int most_ticks) {
  HaAxis axis = ha_axis_fit(range, 0.05, most_ticks, NULL);
  g_assert_cmpint(axis.n_ticks, >=, 2);
  g_assert_cmpint(axis.n_ticks, <=, MAX(most_ticks, 5));
  g_assert_cmpfloat(ha_axis_share(&axis, range.low), >, 0);
  g_assert_cmpfloat(ha_axis_share(&axis, range.high), <, 1);
  for (int tick = 0; tick < axis.n_ticks; tick++) {
    g_autofree char *label = ha_axis_tick_label(&axis, tick);
    g_assert_cmpint(g_utf8_strlen(label, -1), <=, 15);
    g_autoptr(GString) plain = g_string_new(label);
    g_string_replace(plain, "−", "-", 0);
    double read = g_ascii_strtod(plain->str, NULL) + axis.offset;
    g_assert_cmpfloat_with_epsilon((read - axis.low) / (axis.high - axis.low),
                                   ha_axis_tick_share(&axis, tick), 1e-3);
  }
}

static void test_any_range_gets_true_labels(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  for (int i = 0; i < 3000; i++) {
    double size = pow(10, g_rand_double_range(random, -320, 307));
    double low = size * g_rand_double_range(random, -1, 1);
    double high = low + size * pow(10, g_rand_double_range(random, -17, 0.5));
    check_labels_tell_the_truth((HaRange){low, high}, g_rand_int_range(random, 2, 12));
  }
  check_labels_tell_the_truth((HaRange){-G_MAXDOUBLE, G_MAXDOUBLE}, 6);
}

static void test_envelope_holds_every_row_once(void) {
  enum { ROWS = 5000, COLUMNS = 128 };
  static double times[ROWS], values[ROWS];
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  for (int i = 0; i < ROWS; i++) {
    times[i] = pow(i / (ROWS - 1.0), 40);
    values[i] = g_rand_double(random);
  }
  HaAxis axis = ha_axis_fit((HaRange){0, 1}, 0, 6, NULL);
  g_autoptr(GArray) columns = ha_envelope(times, values, ROWS, &axis, COLUMNS, NULL);
  gsize next = 0;
  for (guint i = 0; i < columns->len; i++) {
    const HaColumn *column = &g_array_index(columns, HaColumn, i);
    g_assert_cmpuint(column->first, ==, next);
    g_assert_cmpfloat(times[column->last] - times[column->first], <=, 1.0 / COLUMNS);
    double low = 1, high = 0;
    for (; next <= column->last; next++) {
      low = fmin(low, values[next]);
      high = fmax(high, values[next]);
    }
    g_assert_true(column->range.low == low && column->range.high == high);
  }
  g_assert_cmpuint(next, ==, ROWS);
}

/* Frames, grids and text are grey. */
static bool is_coloured(cairo_surface_t *surface, double x, double y) {
  const guchar *pixel = cairo_image_surface_get_data(surface) +
                        (int)y * cairo_image_surface_get_stride(surface) + (int)x * 4;
  return ABS(pixel[0] - pixel[2]) > 40;
}

static void test_a_spike_of_one_row_is_drawn(void) {
  enum { ROWS = 200001, SPIKE = 73100 };
  g_autofree double *times = g_new(double, ROWS);
  g_autofree double *values = g_new0(double, ROWS);
  for (int i = 0; i < ROWS; i++)
    times[i] = i * 1e-4;
  values[SPIKE] = 1e5;
  HaChart chart = {
      .n_curves = 1,
      .curves = &(HaCurve){.name = "a<b>&c", .quantity = "force", .unit = "N", .values = values}};
  chart.range = ha_chart_measure(&chart, ROWS);
  HaFigure figure = {1, &chart, ROWS, times, {0, 20}, "s", false};

  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create(surface);
  PangoContext *context = pango_cairo_create_context(cr);
  g_autoptr(HaFigureLayout) layout = ha_figure_layout_new(&figure, context, WIDTH, HEIGHT);
  ha_figure_draw(layout, cr, false);
  cairo_surface_flush(surface);
  cairo_rectangle_t frame = ha_figure_frame(layout, 0);
  double x = frame.x + frame.width * 7.31 / 20;
  g_assert_cmpfloat_with_epsilon(ha_figure_time_at(layout, x), 7.31, 1e-9);
  g_assert_true(is_coloured(surface, x, frame.y + 0.1 * frame.height));
  g_assert_false(is_coloured(surface, x - 4, frame.y + 0.5 * frame.height));
  g_assert_false(is_coloured(surface, x + 4, frame.y + 0.5 * frame.height));
  ha_figure_draw_crosshair(layout, cr, false, SPIKE);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  g_object_unref(context);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
}

static double distance_from_path(const cairo_path_t *path, double x, double y) {
  double least = INFINITY;
  for (int i = 3; i < path->num_data; i += 2) {
    const cairo_path_data_t *from = &path->data[i - 2], *to = &path->data[i];
    double dx = to->point.x - from->point.x, dy = to->point.y - from->point.y;
    double px = x - from->point.x, py = y - from->point.y;
    double share = dx != 0 || dy != 0 ? (px * dx + py * dy) / (dx * dx + dy * dy) : 0;
    share = CLAMP(share, 0, 1);
    least = fmin(least, hypot(px - share * dx, py - share * dy));
  }
  return least;
}

/* A wandering line, with sharp turns and steps straight back. */
static void test_a_thinned_line_passes_every_point(void) {
  enum { N_POINTS = 2000 };
  static double xs[N_POINTS], ys[N_POINTS];
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
  HaPolyline line = {.cr = cairo_create(surface)};
  double heading = 0;
  for (int i = 1; i < N_POINTS; i++) {
    heading += i % 97 == 0 ? G_PI : i % 61 == 0 ? 1 : g_rand_double_range(random, -0.02, 0.04);
    xs[i] = xs[i - 1] + cos(heading);
    ys[i] = ys[i - 1] + sin(heading);
  }
  for (int i = 0; i < N_POINTS; i++)
    ha_polyline_line_to(&line, xs[i], ys[i]);
  ha_polyline_move_to(&line, xs[N_POINTS - 1], ys[N_POINTS - 1]);
  cairo_path_t *path = cairo_copy_path(line.cr);
  g_assert_cmpint(path->num_data / 2, <, N_POINTS / 3);
  double rounding = 1.0 / 256; /* Cairo's own */
  for (int i = 0; i < N_POINTS; i++)
    g_assert_cmpfloat(distance_from_path(path, xs[i], ys[i]), <=, HA_POLYLINE_TOLERANCE + rounding);
  cairo_path_destroy(path);
  cairo_destroy(line.cr);
  cairo_surface_destroy(surface);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/ticks-are-round", test_ticks_are_round);
  g_test_add_func("/chart/prefixes-go-only-where-they-are-true",
                  test_prefixes_go_only_where_they_are_true);
  g_test_add_func("/chart/any-range-gets-true-labels", test_any_range_gets_true_labels);
  g_test_add_func("/chart/envelope-holds-every-row-once", test_envelope_holds_every_row_once);
  g_test_add_func("/chart/a-spike-of-one-row-is-drawn", test_a_spike_of_one_row_is_drawn);
  g_test_add_func("/chart/a-thinned-line-passes-every-point",
                  test_a_thinned_line_passes_every_point);
  g_test_add_func("/chart/a-log-axis-counts-decades", test_a_log_axis_counts_decades);
  return g_test_run();
}
