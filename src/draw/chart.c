/* Draws a run's charts, with their crosshair and cursors. */
#include "draw/chart-paint.h"
#include "draw/chart-private.h"

enum { PATH_REACH = 40 }; /* pixels */
static const double DRAFT_OPACITY = 0.3;

static HaPen pen_of(const HaPanel *panel, guint entry) {
  return g_array_index(panel->legend, HaLegendEntry, entry).pen;
}

static void draw_curves(const HaPainter *painter, const HaFigure *figure, guint index) {
  const HaChart *chart = &figure->charts[index];
  const HaPanel *panel = &painter->sheet->panels[index];
  cairo_t *cr = painter->cr;
  /* As a group, so that an overlay does not darken where it crosses itself. */
  for (guint i = chart->n_curves; i < panel->legend->len; i++) {
    HaSeries series = ha_chart_series(figure, chart, i);
    HaPen pen = pen_of(panel, i);
    cairo_push_group(cr);
    ha_pen_apply(cr, (HaPen){.colour = pen.colour, .stroke = pen.stroke}, painter->dark);
    if (pen.marker)
      ha_chart_draw_points(panel, cr, series, pen.marker);
    else
      (chart->against ? ha_chart_draw_path : ha_chart_draw_line)(panel, cr, series);
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, 1 - pen.fade);
  }
  g_autofree HaSeries *series = g_new(HaSeries, chart->n_curves);
  g_autofree HaPen *pens = g_new(HaPen, chart->n_curves);
  for (guint i = 0; i < chart->n_curves; i++) {
    series[i] = ha_chart_series(figure, chart, i);
    pens[i] = pen_of(panel, i);
    if (chart->against) {
      ha_pen_apply(cr, pens[i], painter->dark);
      ha_chart_draw_path(panel, cr, series[i]);
    }
  }
  if (!chart->against)
    ha_chart_draw_lines(panel, cr, painter->dark, series, pens, chart->n_curves);
}

static void draw_figure(const HaFigureLayout *layout, cairo_t *cr, bool dark, bool draft) {
  HaPainter painter = {&layout->sheet, cr, dark};
  cairo_save(cr);
  for (guint i = 0; i < layout->figure.n_charts; i++) {
    const HaPanel *panel = &layout->sheet.panels[i];
    ha_paint_x_axis(&painter, panel);
    if (layout->figure.charts[i].n_curves == 0)
      continue;
    ha_paint_y_axis(&painter, panel);
    cairo_save(cr);
    ha_paint_clip(&painter, panel);
    if (draft)
      cairo_push_group(cr);
    draw_curves(&painter, &layout->figure, i);
    if (draft) {
      cairo_pop_group_to_source(cr);
      cairo_paint_with_alpha(cr, DRAFT_OPACITY);
    }
    cairo_restore(cr);
  }
  cairo_restore(cr);
}

void ha_figure_draw(const HaFigureLayout *layout, cairo_t *cr, bool dark) {
  draw_figure(layout, cr, dark, false);
}

void ha_figure_draw_draft(const HaFigureLayout *layout, cairo_t *cr, bool dark) {
  draw_figure(layout, cr, dark, true);
}

bool ha_figure_find_row(const HaFigureLayout *layout, guint chart, double x, double y, gsize *row) {
  const HaFigure *figure = &layout->figure;
  double distance = PATH_REACH;
  bool found = false;
  for (guint i = 0; i < figure->charts[chart].n_curves; i++) {
    HaSeries series = ha_chart_series(figure, &figure->charts[chart], i);
    if (ha_series_find_nearest(&layout->sheet.panels[chart], series, x, y, &distance, row)) {
      *row += series.times - figure->times;
      found = true;
    }
  }
  return found;
}

static void append_reading(GString *lines, const char *name, double value, const HaAxis *axis,
                           const char *unit) {
  g_autofree char *text = ha_axis_read(axis, value, unit);
  g_string_append_printf(lines, "%s%s = %s", lines->len ? "\n" : "", name, text);
}

static void draw_readings(const HaPainter *painter, const HaFigureLayout *layout, guint index,
                          gsize row, double x) {
  const HaChart *chart = &layout->figure.charts[index];
  const HaPanel *panel = &layout->sheet.panels[index];
  guint count = ha_paint_count_listed(painter, panel, chart->n_curves);
  if (count == 0)
    return;
  g_autoptr(GString) lines = g_string_new(NULL);
  g_autofree HaColour *colours = g_new(HaColour, count);
  for (guint i = 0; i < count; i++) {
    const HaCurve *curve = &chart->curves[i];
    append_reading(lines, curve->name, curve->values[row], &panel->axis, curve->unit);
    colours[i] = pen_of(panel, i).colour;
  }
  if (chart->against) {
    const HaCurve *against = chart->against;
    append_reading(lines, against->name, against->values[row], &panel->x_axis, against->unit);
    append_reading(lines, "t", layout->figure.times[row], &layout->time, layout->figure.time_unit);
  }
  ha_paint_card(painter, panel, x, lines->str, colours, count);
}

static void mark_row(const HaPainter *painter, const HaFigureLayout *layout, guint index,
                     gsize row) {
  const HaChart *chart = &layout->figure.charts[index];
  const HaPanel *panel = &layout->sheet.panels[index];
  const cairo_rectangle_t *frame = &panel->frame;
  double t = layout->figure.times[row];
  double x = ha_crisp(ha_chart_x(panel, chart->against ? chart->against->values[row] : t));
  if (x < frame->x || x > frame->x + frame->width + 1)
    return;
  ha_paint_set_ink(painter, HA_FRAME_INK);
  if (!chart->against)
    ha_paint_line(painter, x, frame->y, 0, frame->height + HA_CHART_GAP);
  for (guint k = 0; k < chart->n_curves; k++) {
    double y = ha_chart_y(panel, chart->curves[k].values[row]);
    if (y >= frame->y && y <= frame->y + frame->height)
      ha_paint_dot(painter, pen_of(panel, k).colour, x, y);
  }
  draw_readings(painter, layout, index, row, x);
  if (chart->against || !panel->has_foot)
    return;
  g_autoptr(GString) time = g_string_new(NULL);
  append_reading(time, "t", t, &layout->time, layout->figure.time_unit);
  ha_paint_tag(painter, time->str, x, ha_paint_x_labels_y(painter, panel));
}

void ha_figure_draw_crosshair(const HaFigureLayout *layout, cairo_t *cr, bool dark, gsize row) {
  g_assert(row < layout->figure.n_rows);
  HaPainter painter = {&layout->sheet, cr, dark};
  cairo_save(cr);
  for (guint i = 0; i < layout->figure.n_charts; i++)
    mark_row(&painter, layout, i, row);
  cairo_restore(cr);
}

static void draw_edge(const HaPainter *painter, const HaPanel *panel, HaRange span, double t,
                      const char *tag) {
  if (t < span.low || t > span.high)
    return;
  double x = ha_crisp(ha_chart_x(panel, t));
  ha_paint_set_ink(painter, HA_LABEL_INK);
  ha_paint_line(painter, x, panel->frame.y, 0, panel->frame.height);
  if (tag)
    ha_paint_tag(painter, tag, x, panel->frame.y + 1);
}

void ha_figure_draw_band(const HaFigureLayout *layout, cairo_t *cr, bool dark, HaRange times,
                         bool cursors) {
  HaPainter painter = {&layout->sheet, cr, dark};
  HaRange span = layout->figure.span;
  cairo_save(cr);
  for (guint i = 0; i < layout->figure.n_charts; i++) {
    const HaPanel *panel = &layout->sheet.panels[i];
    if (layout->figure.charts[i].against)
      continue;
    double left = ha_chart_x(panel, fmax(times.low, span.low));
    double right = ha_chart_x(panel, fmin(times.high, span.high));
    ha_paint_set_ink(&painter, cursors ? HA_GRID_INK / 2 : HA_GRID_INK);
    cairo_rectangle(cr, left, panel->frame.y, fmax(right - left, 0), panel->frame.height);
    cairo_fill(cr);
    draw_edge(&painter, panel, span, times.low, cursors ? "A" : NULL);
    draw_edge(&painter, panel, span, times.high, cursors ? "B" : NULL);
  }
  cairo_restore(cr);
}
