/* The axes, titles and legends of a run's charts. */
#include "draw/chart-private.h"

#include "base/i18n.h"

/* In lines of text. */
static const double LEAST_CHART_HEIGHT = 3.5;
static const double LEAST_PATH_HEIGHT = 7;
static const double VALUE_MARGIN = 0.07;
static const double KEPT_FADE = 0.45;
static const double MEASURED_FADE = 0.2;

HaRange ha_chart_measure(const HaChart *chart, gsize n_rows) {
  HaRange range = ha_range_of(NULL, 0);
  for (guint i = 0; i < chart->n_curves; i++)
    range = ha_range_join(range, ha_range_of(chart->curves[i].values, n_rows));
  return range;
}

HaSeries ha_chart_series(const HaFigure *figure, const HaChart *chart, guint entry) {
  HaSeries series = {.n_rows = figure->n_rows, .times = figure->times};
  if (entry < chart->n_curves) {
    series.xs = chart->against ? chart->against->values : figure->times;
    series.values = chart->curves[entry].values;
  } else {
    const HaOverlay *rows = &chart->overlays[entry - chart->n_curves];
    series = (HaSeries){rows->n_rows, chart->against ? rows->times : rows->xs, rows->xs,
                        rows->values, rows->extremes};
  }
  return series.times ? ha_series_cut(series, series.times, figure->span) : series;
}

/* Neighbours against time share the labels of the lowest. */
static HaSheet begin_sheet(const HaFigure *figure, PangoContext *context) {
  HaSheet sheet = ha_sheet_begin(figure->n_charts, context);
  for (guint i = 0; i < figure->n_charts; i++) {
    const HaChart *chart = &figure->charts[i];
    sheet.panels[i].least_lines =
        fmax(chart->against ? LEAST_PATH_HEIGHT : LEAST_CHART_HEIGHT,
             MIN(chart->n_curves + chart->n_overlays, HA_CHART_MOST_LEGEND_LINES));
    sheet.panels[i].has_foot = i + 1 == figure->n_charts || chart->against || chart[1].against;
  }
  return sheet;
}

int ha_figure_least_height(const HaFigure *figure, PangoContext *context) {
  HaSheet sheet = begin_sheet(figure, context);
  int height = ha_sheet_least_height(&sheet);
  ha_sheet_clear(&sheet);
  return height;
}

/* Covers the values in view, or with `along` what they are plotted against. */
static HaAxis fit_axis(const HaFigure *figure, const HaChart *chart, bool along, int ticks,
                       const char *unit) {
  bool log = along ? chart->log_x : chart->log_y;
  HaRange zoom = along ? chart->zoom_x : chart->zoom_y;
  if (zoom.low < zoom.high)
    return ha_axis_span(zoom, log, ticks, unit);
  bool given = !along && !log;
  HaRange range = given ? chart->range : ha_range_of(NULL, 0);
  for (guint i = given ? chart->n_curves : 0; i < chart->n_curves + chart->n_overlays; i++) {
    HaSeries series = ha_chart_series(figure, chart, i);
    const double *values = along ? series.xs : series.values;
    range = ha_range_join(
        range, log ? ha_range_of_positive(values, series.n_rows)
                   : ha_extremes_range(along ? NULL : series.extremes, values, series.n_rows));
  }
  return log ? ha_axis_fit_log(range, ticks) : ha_axis_fit(range, VALUE_MARGIN, ticks, unit);
}

static bool has_mixed_units(const HaChart *chart) {
  for (guint i = 1; i < chart->n_curves; i++)
    if (g_strcmp0(chart->curves[i].unit, chart->curves[0].unit) != 0)
      return true;
  return false;
}

static void fit_value_axis(HaFigureLayout *layout, HaPanel *panel, const HaChart *chart) {
  const char *unit = chart->n_curves && !has_mixed_units(chart) ? chart->curves[0].unit : NULL;
  const char *quantity = chart->n_curves ? chart->curves[0].quantity : NULL;
  for (guint i = 1; i < chart->n_curves; i++)
    if (g_strcmp0(chart->curves[i].quantity, quantity) != 0)
      quantity = NULL;
  panel->axis =
      fit_axis(&layout->figure, chart, false, ha_sheet_y_ticks(&layout->sheet, panel), unit);
  ha_panel_set_title(panel, quantity, unit, true);
}

/* Colours run on from chart to chart. */
static void fill_legend(HaPanel *panel, const HaChart *chart, guint first_colour) {
  bool mixed = has_mixed_units(chart);
  for (guint i = 0; i < chart->n_curves; i++) {
    const HaCurve *curve = &chart->curves[i];
    HaPen pen = {.colour = curve->colour, .stroke = ha_line_style_in_turn(i)};
    if (pen.colour.kind == HA_COLOUR_NEXT)
      pen.colour = ha_colour_chosen(first_colour + i);
    ha_panel_add_to_legend(panel,
                           mixed && curve->unit && *curve->unit
                               ? g_strdup_printf("%s (%s)", curve->name, curve->unit)
                               : g_strdup(curve->name),
                           pen);
  }
  for (guint i = 0; i < chart->n_overlays; i++) {
    const HaOverlay *overlay = &chart->overlays[i];
    HaColour colour = g_array_index(panel->legend, HaLegendEntry, overlay->curve).pen.colour;
    if (overlay->measured)
      ha_panel_add_to_legend(panel, g_strdup_printf(_("%s (data)"), overlay->name),
                             (HaPen){colour, HA_PEN_NONE, HA_MARKER_DOT, MEASURED_FADE});
    else
      ha_panel_add_to_legend(panel, g_strdup_printf(_("%s (kept)"), overlay->name),
                             (HaPen){colour, HA_PEN_SHORT_DASHES, HA_MARKER_NONE, KEPT_FADE});
  }
}

static void fit_x_axis(HaFigureLayout *layout, HaPanel *panel, const HaChart *chart) {
  const HaFigure *figure = &layout->figure;
  const char *unit = chart->against ? chart->against->unit : figure->time_unit;
  panel->x_axis = chart->against
                      ? fit_axis(figure, chart, true, ha_sheet_x_ticks(&layout->sheet), unit)
                      : layout->time;
  ha_panel_set_x_title(panel, chart->against ? chart->against->name : _("time"), unit);
}

HaFigureLayout *ha_figure_layout_new(const HaFigure *figure, PangoContext *context, double width,
                                     double height) {
  g_assert(figure->n_charts > 0);
  HaFigureLayout *layout = g_new(HaFigureLayout, 1);
  *layout = (HaFigureLayout){.figure = *figure, .sheet = begin_sheet(figure, context)};
  HaSheet *sheet = &layout->sheet;
  ha_sheet_stack(sheet, height);
  guint n_curves = 0;
  for (guint i = 0; i < figure->n_charts; i++) {
    fit_value_axis(layout, &sheet->panels[i], &figure->charts[i]);
    fill_legend(&sheet->panels[i], &figure->charts[i], n_curves);
    n_curves += figure->charts[i].n_curves;
  }
  ha_sheet_spread(sheet, width);
  layout->time = ha_axis_span(figure->span, figure->log_time && figure->span.low > 0,
                              ha_sheet_x_ticks(sheet), figure->time_unit);
  for (guint i = 0; i < figure->n_charts; i++)
    fit_x_axis(layout, &sheet->panels[i], &figure->charts[i]);
  return layout;
}

void ha_figure_layout_free(HaFigureLayout *layout) {
  ha_sheet_clear(&layout->sheet);
  g_free(layout);
}

cairo_rectangle_t ha_figure_frame(const HaFigureLayout *layout, guint chart) {
  g_assert(chart < layout->figure.n_charts);
  return layout->sheet.panels[chart].frame;
}

const HaAxis *ha_figure_x_axis(const HaFigureLayout *layout, guint chart) {
  return &layout->sheet.panels[chart].x_axis;
}

const HaAxis *ha_figure_y_axis(const HaFigureLayout *layout, guint chart) {
  return &layout->sheet.panels[chart].axis;
}

double ha_figure_time_at(const HaFigureLayout *layout, double x) {
  const cairo_rectangle_t *frame = &layout->sheet.panels[0].frame;
  return ha_axis_value(&layout->time, (x - frame->x) / frame->width);
}

int ha_figure_chart_at(const HaFigureLayout *layout, double x, double y) {
  return ha_sheet_panel_at(&layout->sheet, x, y);
}
