/* Draws what is within a diagram's frames. */
#include "draw/chart-paint.h"
#include "draw/diagram-private.h"

void ha_diagram_set_colour(cairo_t *cr, HaColour colour, bool dark, double opacity) {
  ha_colour_apply(cr, colour, dark, opacity);
}

/* The drawing's own matrix, while a backdrop paints. */
static const cairo_user_data_key_t PIXELS;

void ha_diagram_stroke(cairo_t *cr, double width) {
  cairo_save(cr);
  cairo_set_matrix(cr, cairo_get_user_data(cr, &PIXELS));
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
  cairo_restore(cr);
}

static HaRange places_of(const HaAxis *axis) {
  double scale = axis->log ? 1 : axis->scale;
  return (HaRange){axis->low * scale, axis->high * scale};
}

static void draw_backdrop(const HaPainter *painter, const HaPanel *panel,
                          const HaDiagramPanel *source) {
  cairo_t *cr = painter->cr;
  HaRange x = places_of(&panel->x_axis), y = places_of(&panel->axis);
  double across = panel->frame.width / (x.high - x.low),
         up = panel->frame.height / (y.high - y.low);
  if (!isnormal(across * up))
    return;
  cairo_matrix_t pixels;
  cairo_get_matrix(cr, &pixels);
  cairo_set_user_data(cr, &PIXELS, &pixels, NULL);
  cairo_save(cr);
  cairo_translate(cr, panel->frame.x, panel->frame.y);
  cairo_scale(cr, across, -up);
  cairo_translate(cr, -x.low, -y.high);
  source->paint(cr, x, y, painter->dark, source->paint_data);
  cairo_restore(cr);
  cairo_new_path(cr);
  cairo_set_user_data(cr, &PIXELS, NULL, NULL);
}

static void draw_guide(const HaPainter *painter, const HaPanel *panel, const HaGuide *guide) {
  static const double dashes[] = {4, 3};
  const cairo_rectangle_t *frame = &panel->frame;
  double half_line = painter->sheet->line_height / 2;
  double x = ha_crisp(ha_chart_x(panel, guide->value));
  double y = ha_crisp(ha_chart_y(panel, guide->value));
  ha_paint_set_ink(painter, guide->label ? HA_LABEL_INK : HA_FRAME_INK);
  cairo_set_dash(painter->cr, dashes, guide->label ? G_N_ELEMENTS(dashes) : 0, 0);
  if (guide->upright)
    ha_paint_line(painter, x, frame->y, 0, frame->height);
  else
    ha_paint_line(painter, frame->x, y, frame->width, 0);
  if (guide->label && guide->upright) {
    bool on_left = x > frame->x + frame->width * 3 / 4;
    ha_paint_text(painter, guide->label, x + (on_left ? -HA_CHART_GAP : HA_CHART_GAP),
                  frame->y + half_line + 1, on_left);
  } else if (guide->label) {
    ha_paint_text(painter, guide->label, frame->x + frame->width - HA_CHART_GAP,
                  y - 2 * half_line < frame->y ? y + half_line : y - half_line, 1);
  }
}

static void fill_band(const HaPanel *panel, cairo_t *cr, HaSeries series, const double *uppers) {
  for (gsize i = 0; i < series.n_rows; i++)
    cairo_line_to(cr, ha_chart_x(panel, series.xs[i]), ha_chart_y(panel, series.values[i]));
  for (gsize i = series.n_rows; i-- > 0;)
    cairo_line_to(cr, ha_chart_x(panel, series.xs[i]), ha_chart_y(panel, uppers[i]));
  cairo_fill(cr);
}

static void draw_line(const HaPanel *panel, cairo_t *cr, const HaCurveTrace *trace,
                      HaSeries series) {
  gsize count = trace->steps ? 2 * series.n_rows - 1 : 0;
  g_autofree double *xs = g_new(double, count);
  g_autofree double *ys = g_new(double, count);
  for (gsize i = 0; i < count; i++) {
    xs[i] = series.xs[(i + 1) / 2];
    ys[i] = series.values[i / 2];
  }
  if (trace->steps)
    series = (HaSeries){.n_rows = count, .xs = xs, .values = ys};
  if (trace->ordered && (double)series.n_rows > panel->frame.width / 2)
    ha_chart_draw_line(panel, cr, series);
  else
    ha_chart_draw_path(panel, cr, series);
}

static void draw_trace(const HaPainter *painter, const HaPanel *panel, const HaCurveTrace *trace) {
  HaRange span = ha_axis_part(&panel->x_axis, 0, 1);
  for (guint i = 0; i < trace->stretches->len; i++) {
    HaSeries series = ha_trace_stretch(trace, i, span);
    if (series.n_rows == 0)
      continue;
    ha_pen_apply(painter->cr, trace->pen, painter->dark);
    if (trace->upper_ys)
      fill_band(panel, painter->cr, series, trace->upper_ys + (series.values - trace->ys));
    else if (trace->pen.stroke != HA_PEN_NONE)
      draw_line(panel, painter->cr, trace, series);
    if (trace->pen.marker)
      ha_chart_draw_points(panel, painter->cr, series, trace->pen.marker);
  }
}

static void draw_contents(const HaPainter *painter, const HaDiagram *diagram, guint index) {
  const HaDiagramPanel *source = ha_diagram_panel(diagram, index);
  const HaPanel *panel = &painter->sheet->panels[index];
  const HaCurveTrace *traces = (const HaCurveTrace *)source->traces->data;
  if (source->paint)
    draw_backdrop(painter, panel, source);
  for (guint i = 0; i < source->traces->len; i++)
    if (traces[i].upper_ys)
      draw_trace(painter, panel, &traces[i]);
  for (guint i = 0; i < source->guides->len; i++)
    draw_guide(painter, panel, &g_array_index(source->guides, HaGuide, i));
  for (guint i = 0; i < source->traces->len; i++)
    if (!traces[i].upper_ys)
      draw_trace(painter, panel, &traces[i]);
}

void ha_diagram_draw(const HaDiagramLayout *layout, cairo_t *cr, bool dark) {
  HaPainter painter = {&layout->sheet, cr, dark};
  for (guint i = 0; i < layout->sheet.n_panels; i++) {
    const HaPanel *panel = &layout->sheet.panels[i];
    cairo_save(cr);
    ha_paint_x_axis(&painter, panel);
    ha_paint_y_axis(&painter, panel);
    ha_paint_clip(&painter, panel);
    draw_contents(&painter, layout->diagram, i);
    cairo_restore(cr);
  }
}
