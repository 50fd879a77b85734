#include "draw/picture.h"

enum { WIDTH = 640, HEIGHT = 360, SEED = 7 };

typedef struct {
  cairo_surface_t *surface;
  HaDiagramLayout *layout;
} Drawing;

static Drawing draw(HaDiagram *diagram, const HaRange *zoom) {
  Drawing drawing = {.surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT)};
  cairo_t *cr = cairo_create(drawing.surface);
  PangoContext *context = pango_cairo_create_context(cr);
  drawing.layout = ha_diagram_layout_new(diagram, zoom, context, WIDTH, HEIGHT);
  ha_diagram_draw(drawing.layout, cr, false);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  g_object_unref(context);
  cairo_destroy(cr);
  cairo_surface_flush(drawing.surface);
  return drawing;
}

static void clear_drawing(Drawing *drawing) {
  ha_diagram_layout_free(drawing->layout);
  cairo_surface_destroy(drawing->surface);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drawing, clear_drawing)

static HaPoint place(const Drawing *drawing, guint panel, double x, double y) {
  cairo_rectangle_t frame = ha_diagram_frame(drawing->layout, panel);
  double up = ha_axis_share(ha_diagram_y_axis(drawing->layout, panel), y);
  return (HaPoint){frame.x + frame.width * ha_axis_share(ha_diagram_x_axis(drawing->layout), x),
                   frame.y + frame.height * (1 - up)};
}

/* Frames, grids and text are grey. */
static bool is_coloured(const Drawing *drawing, guint panel, double x, double y) {
  HaPoint at = place(drawing, panel, x, y);
  const guchar *pixel = cairo_image_surface_get_data(drawing->surface) +
                        (gsize)at.y * cairo_image_surface_get_stride(drawing->surface) +
                        (gsize)at.x * 4;
  return ABS(pixel[0] - pixel[2]) > 20;
}

static void test_styles_and_gaps(void) {
  const double xs[] = {0, 1, 2, 3, 4}, gapped[] = {1, 1, NAN, 1, 1}, rising[] = {2, 3, 4, 5, 6};
  const double lower[] = {7, 7, 7, INFINITY, 7}, upper[] = {9, 9, 9, 9, 9};
  g_autoptr(HaDiagram) diagram = ha_diagram_new((HaDiagramAxis){.title = "a<b&c"});
  ha_diagram_add_series(diagram, (HaDiagramSeries){.count = 5, .xs = xs, .ys = gapped});
  ha_diagram_add_series(
      diagram, (HaDiagramSeries){.style = HA_SERIES_STEPS, .count = 5, .xs = xs, .ys = rising});
  ha_diagram_add_series(diagram, (HaDiagramSeries){.name = "band",
                                                   .style = HA_SERIES_BAND,
                                                   .colour = ha_colour_chosen(0),
                                                   .count = 5,
                                                   .xs = xs,
                                                   .ys = lower,
                                                   .upper_ys = upper});
  ha_diagram_add_series(diagram, (HaDiagramSeries){.name = "empty"});
  g_auto(Drawing) drawing = draw(diagram, NULL);
  g_assert_true(is_coloured(&drawing, 0, 0.5, 1));
  g_assert_false(is_coloured(&drawing, 0, 1.5, 1));
  g_assert_true(is_coloured(&drawing, 0, 3.5, 1));
  g_assert_true(is_coloured(&drawing, 0, 1.5, 3));
  g_assert_false(is_coloured(&drawing, 0, 1.5, 3.5));
  g_assert_true(is_coloured(&drawing, 0, 1.5, 8.3));
  g_assert_false(is_coloured(&drawing, 0, 2.5, 8.3));
}

static void test_a_zoomed_log_axis_reads_true(void) {
  const double xs[] = {-1, 0, 1, 10, 20, 1000}, ys[] = {5, 5, 1, 2, 3, 4};
  g_autoptr(HaDiagram) diagram = ha_diagram_new((HaDiagramAxis){.unit = "Hz", .log = true});
  ha_diagram_add_panel(diagram, (HaDiagramAxis){.log = true});
  ha_diagram_add_panel(diagram, (HaDiagramAxis){0});
  ha_diagram_add_series(diagram, (HaDiagramSeries){.count = 6, .xs = xs, .ys = ys});
  g_auto(Drawing) whole = draw(diagram, NULL);
  g_assert_cmpfloat_with_epsilon(ha_axis_share(ha_diagram_x_axis(whole.layout), 10), 1 / 3.0, 1e-9);

  g_auto(Drawing) close = draw(diagram, (HaRange[3]){{12, 48}});
  const HaAxis *axis = ha_diagram_x_axis(close.layout);
  g_assert_cmpint(axis->n_ticks, >=, 2);
  for (int tick = 0; tick < axis->n_ticks; tick++) {
    g_autofree char *label = ha_axis_tick_label(axis, tick);
    g_assert_cmpfloat_with_epsilon(ha_axis_tick_share(axis, tick),
                                   log(g_ascii_strtod(label, NULL) / 12) / log(4), 1e-9);
  }
  HaPoint at = place(&close, 1, 20, 3);
  HaDiagramPick pick;
  g_assert_true(ha_diagram_pick(close.layout, at.x + 3, at.y - 3, &pick));
  g_assert_true(pick.panel == 1 && pick.series == 0 && pick.index == 4 && pick.y == 3);
}

static void paint_disc(cairo_t *cr, HaRange x, HaRange y, bool dark, gpointer data) {
  ha_diagram_set_colour(cr, ha_colour_chosen(0), dark, 0.5);
  cairo_arc(cr, -1, 1, 1, 0, 2 * G_PI);
  cairo_fill_preserve(cr);
  ha_diagram_stroke(cr, 1);
}

static void test_a_backdrop_is_round_at_equal_aspect(void) {
  g_autoptr(HaDiagram) diagram = ha_diagram_new((HaDiagramAxis){.range = {-30, 1}});
  ha_diagram_add_panel(diagram, (HaDiagramAxis){.range = {-2, 2}});
  ha_diagram_set_backdrop(diagram, paint_disc, g_strdup("owned"), g_free);
  ha_diagram_set_equal_aspect(diagram);
  g_auto(Drawing) drawing = draw(diagram, NULL);
  HaPoint unit = ha_point_minus(place(&drawing, 0, 1, 0), place(&drawing, 0, 0, 1));
  g_assert_cmpfloat_with_epsilon(unit.x, unit.y, 1e-9);
  g_assert_true(is_coloured(&drawing, 0, -1.5, 1.5));
  g_assert_false(is_coloured(&drawing, 0, -1.5, -0.5));
}

static void test_blocks_give_the_extremes_of_any_part(void) {
  enum { COUNT = 3000 };
  static double values[COUNT];
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  for (int i = 0; i < COUNT; i++)
    values[i] = g_rand_double(random);
  HaExtremes *extremes = ha_extremes_new(values, COUNT);
  for (int i = 0; i < 500; i++) {
    int first = g_rand_int_range(random, 0, COUNT);
    int count = g_rand_int_range(random, 0, COUNT - first + 1);
    HaRange quick = ha_extremes_range(extremes, values + first, count);
    HaRange plain = ha_range_of(values + first, count);
    g_assert_true(quick.low == plain.low && quick.high == plain.high);
  }
  ha_extremes_free(extremes);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/diagram/styles-and-gaps", test_styles_and_gaps);
  g_test_add_func("/diagram/a-zoomed-log-axis-reads-true", test_a_zoomed_log_axis_reads_true);
  g_test_add_func("/diagram/a-backdrop-is-round-at-equal-aspect",
                  test_a_backdrop_is_round_at_equal_aspect);
  g_test_add_func("/diagram/blocks-give-the-extremes-of-any-part",
                  test_blocks_give_the_extremes_of_any_part);
  return g_test_run();
}
