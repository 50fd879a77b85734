/* Finds the point of a diagram that is under the pointer, and reads it out. */
#include "draw/chart-paint.h"
#include "draw/diagram-private.h"

enum { REACH = 24, MOST_ROWS_SEARCHED = 20000 };

/* Where rows are dense, those in the pointer's own column of pixels are enough. */
static HaSeries rows_near(const HaPanel *panel, const HaCurveTrace *trace, guint stretch,
                          double x) {
  double share = (x - panel->frame.x) / panel->frame.width, pixel = 1 / panel->frame.width;
  HaSeries series = ha_trace_stretch(
      trace, stretch, ha_axis_part(&panel->x_axis, share - REACH * pixel, share + REACH * pixel));
  if (series.n_rows <= MOST_ROWS_SEARCHED)
    return series;
  return ha_trace_stretch(trace, stretch,
                          ha_axis_part(&panel->x_axis, share - pixel, share + pixel));
}

static void pick_point(const HaPanel *panel, const HaDiagramPanel *source, double x, double y,
                       HaDiagramPick *pick) {
  double distance = REACH;
  for (guint i = 0; i < source->traces->len; i++) {
    const HaCurveTrace *trace = &g_array_index(source->traces, HaCurveTrace, i);
    for (guint k = 0; k < trace->stretches->len; k++) {
      HaSeries series = rows_near(panel, trace, k, x);
      gsize first = series.xs - trace->xs, row = 0;
      for (int edge = 0; edge < (trace->upper_ys ? 2 : 1); edge++) {
        series.values = (edge ? trace->upper_ys : trace->ys) + first;
        if (ha_series_find_nearest(panel, series, x, y, &distance, &row))
          *pick =
              (HaDiagramPick){pick->panel, (int)i, first + row, series.xs[row], series.values[row]};
      }
    }
  }
}

bool ha_diagram_pick(const HaDiagramLayout *layout, double x, double y, HaDiagramPick *pick) {
  int index = ha_sheet_panel_at(&layout->sheet, x, y);
  if (index < 0)
    return false;
  const HaPanel *panel = &layout->sheet.panels[index];
  const HaDiagramPanel *source = ha_diagram_panel(layout->diagram, index);
  double down = (y - panel->frame.y) / panel->frame.height;
  if (down < 0 || down >= 1)
    return false;
  *pick = (HaDiagramPick){
      .panel = index,
      .series = -1,
      .x = ha_axis_value(&panel->x_axis, (x - panel->frame.x) / panel->frame.width),
      .y = ha_axis_value(&panel->axis, 1 - down),
  };
  pick_point(panel, source, x, y, pick);
  return true;
}

static void append_reading(GString *lines, const HaScale *scale, const char *untitled,
                           const HaAxis *axis, double value) {
  g_autofree char *text = ha_axis_read(axis, value, scale->unit);
  g_string_append_printf(lines, "%s%s = %s", lines->len ? "\n" : "",
                         scale->title && *scale->title ? scale->title : untitled, text);
}

void ha_diagram_draw_pick(const HaDiagramLayout *layout, cairo_t *cr, bool dark,
                          const HaDiagramPick *pick) {
  HaPainter painter = {&layout->sheet, cr, dark};
  const HaPanel *panel = &layout->sheet.panels[pick->panel];
  const HaDiagramPanel *source = ha_diagram_panel(layout->diagram, pick->panel);
  double x = ha_chart_x(panel, pick->x);
  x = fmin(fmax(x, panel->frame.x), panel->frame.x + panel->frame.width);
  g_autoptr(GString) lines = g_string_new(NULL);
  HaColour colour = {0};
  cairo_save(cr);
  if (pick->series >= 0) {
    const HaCurveTrace *trace = &g_array_index(source->traces, HaCurveTrace, pick->series);
    g_string_append(lines, trace->name ? trace->name : "");
    colour = trace->pen.colour;
    ha_paint_set_ink(&painter, HA_ZERO_INK);
    for (const HaPanel *each = layout->sheet.panels;
         each < layout->sheet.panels + layout->sheet.n_panels; each++)
      ha_paint_line(&painter, ha_crisp(x), each->frame.y, 0, each->frame.height);
    ha_paint_dot(&painter, colour, x, ha_chart_y(panel, pick->y));
  }
  bool named = lines->len > 0;
  append_reading(lines, &layout->diagram->x, "x", &panel->x_axis, pick->x);
  append_reading(lines, &source->y, "y", &panel->axis, pick->y);
  ha_paint_card(&painter, panel, x, lines->str, &colour, named);
  cairo_restore(cr);
}
