/* Where the frames, titles and legends of a figure go. */
#include "draw/chart-envelope.h"
#include "draw/chart-private.h"

#include "base/i18n.h"

#include <math.h>

enum { EDGE = 10, BETWEEN_CHARTS = 14, MOST_LEGEND_LINES = 12 };
/* In lines of text. */
static const double LEAST_CHART_HEIGHT = 3.5;
static const double LEAST_PATH_HEIGHT = 7;
static const double LEAST_LABEL_WIDTH = 2.2; /* so that the frame stands still as labels change */
static const double VALUE_TICK_SPACING = 1.5;
static const double TIME_TICK_SPACING = 4.5;
enum { MOST_VALUE_TICKS = 8, MOST_TIME_TICKS = 13 };
static const double VALUE_MARGIN = 0.07;
static const double MOST_LEGEND_SHARE = 0.25;

HaRange ha_chart_measure(const HaChart *chart, gsize n_rows) {
  HaRange range = ha_range_of(NULL, 0);
  for (guint i = 0; i < chart->n_curves; i++)
    range = ha_range_join(range, ha_range_of(chart->curves[i].values, n_rows));
  return range;
}

double ha_chart_set_text(const HaFigureLayout *layout, const char *text, double most_width) {
  int width = 0;
  pango_layout_set_width(layout->text, most_width > 0 ? pango_units_from_double(most_width) : -1);
  pango_layout_set_text(layout->text, text, -1);
  pango_layout_get_pixel_size(layout->text, &width, NULL);
  return width;
}

char *ha_chart_legend_text(const HaPanel *panel, const HaChart *chart, guint entry) {
  if (entry >= chart->n_curves) {
    const HaOverlay *overlay = &chart->overlays[entry - chart->n_curves];
    return g_strdup_printf(overlay->measured ? _("%s (data)") : _("%s (kept)"), overlay->name);
  }
  const HaCurve *curve = &chart->curves[entry];
  if (panel->mixed_units && curve->unit && *curve->unit)
    return g_strdup_printf("%s (%s)", curve->name, curve->unit);
  return g_strdup(curve->name);
}

static double measure_line(PangoContext *context) {
  g_autoptr(PangoLayout) text = pango_layout_new(context);
  int height = 0;
  pango_layout_set_text(text, "0", -1);
  pango_layout_get_pixel_size(text, NULL, &height);
  return height;
}

/* Room for the time's labels and its title. */
static double foot_height(double line_height) {
  return 2 * line_height + 2 * HA_CHART_GAP;
}

static double least_chart_height(const HaChart *chart, double line_height) {
  return line_height * fmax(chart->against ? LEAST_PATH_HEIGHT : LEAST_CHART_HEIGHT,
                            MIN(chart->n_curves + chart->n_overlays, MOST_LEGEND_LINES));
}

/* Neighbours against time share the labels of the lowest. */
static bool has_foot(const HaFigure *figure, guint chart) {
  return chart + 1 == figure->n_charts || figure->charts[chart].against ||
         figure->charts[chart + 1].against;
}

static double room_below(const HaFigure *figure, guint chart, double line_height) {
  return has_foot(figure, chart) ? foot_height(line_height) : BETWEEN_CHARTS;
}

int ha_figure_least_height(const HaFigure *figure, PangoContext *context) {
  double line_height = measure_line(context);
  double height = EDGE;
  for (guint i = 0; i < figure->n_charts; i++)
    height +=
        least_chart_height(&figure->charts[i], line_height) + room_below(figure, i, line_height);
  return (int)ceil(height);
}

static void stack_frames(HaFigureLayout *layout, double height) {
  const HaFigure *figure = &layout->figure;
  int least = ha_figure_least_height(figure, pango_layout_get_context(layout->text));
  double spare = MAX(height - least, 0) / figure->n_charts;
  double y = EDGE;
  for (guint i = 0; i < figure->n_charts; i++) {
    cairo_rectangle_t *frame = &layout->panels[i].frame;
    frame->y = y;
    frame->height = floor(least_chart_height(&figure->charts[i], layout->line_height) + spare);
    y += frame->height + room_below(figure, i, layout->line_height);
  }
}

static HaRange widen(HaRange range, const double *values, gsize count, bool log) {
  for (gsize i = 0; i < count; i++)
    if (!log || values[i] > 0)
      range = ha_range_join(range, (HaRange){values[i], values[i]});
  return range;
}

/* Covers the values in view, or with `along` what they are plotted against. */
static HaAxis fit_axis(const HaFigure *figure, const HaChart *chart, bool along, int ticks,
                       const char *unit) {
  bool log = along ? chart->log_x : chart->log_y;
  bool given = !along && !log;
  HaRange range = given ? chart->range : ha_range_of(NULL, 0);
  for (guint i = given ? chart->n_curves : 0; i < chart->n_curves + chart->n_overlays; i++) {
    HaSeries series = i < chart->n_curves
                          ? ha_chart_curve_series(figure, chart, i)
                          : ha_chart_overlay_series(figure, chart, i - chart->n_curves);
    range = widen(range, along ? series.xs : series.values, series.n_rows, log);
  }
  return log ? ha_axis_fit_log(range, ticks) : ha_axis_fit(range, VALUE_MARGIN, ticks, unit);
}

static void fit_x_axis(HaFigureLayout *layout, guint index, int ticks) {
  const HaFigure *figure = &layout->figure;
  const HaChart *chart = &figure->charts[index];
  HaPanel *panel = &layout->panels[index];
  const char *unit = chart->against ? chart->against->unit : figure->time_unit;
  const char *name = chart->against ? chart->against->name : _("time");
  panel->x_axis = chart->against ? fit_axis(figure, chart, true, ticks, unit) : layout->time;
  g_autofree char *counted_in = ha_axis_unit_label(&panel->x_axis, unit);
  if (has_foot(figure, index))
    panel->x_title = *counted_in ? g_strdup_printf("%s (%s)", name, counted_in) : g_strdup(name);
}

static void fit_value_axis(HaPanel *panel, const HaFigure *figure, const HaChart *chart,
                           double line_height) {
  const char *unit = chart->n_curves ? chart->curves[0].unit : NULL;
  const char *quantity = chart->n_curves ? chart->curves[0].quantity : NULL;
  for (guint i = 1; i < chart->n_curves; i++) {
    panel->mixed_units |= g_strcmp0(chart->curves[i].unit, unit) != 0;
    if (g_strcmp0(chart->curves[i].quantity, quantity) != 0)
      quantity = NULL;
  }
  if (panel->mixed_units)
    unit = NULL;
  int ticks = (int)(panel->frame.height / (VALUE_TICK_SPACING * line_height)) + 1;
  panel->axis = fit_axis(figure, chart, false, MIN(ticks, MOST_VALUE_TICKS), unit);
  g_autofree char *counted_in = ha_axis_unit_label(&panel->axis, unit);
  if (quantity && *quantity && *counted_in)
    panel->title = g_strdup_printf("%s\n(%s)", quantity, counted_in);
  else
    panel->title = g_strdup(quantity && *quantity ? quantity : counted_in);
}

/* Returns the width that the titles and the ticks' labels take. */
static double measure_left(HaFigureLayout *layout) {
  double labels = LEAST_LABEL_WIDTH * layout->line_height;
  double longest = 0;
  int most_lines = 0;
  for (guint i = 0; i < layout->figure.n_charts; i++) {
    const HaPanel *panel = &layout->panels[i];
    for (int tick = 0; tick < panel->axis.n_ticks; tick++) {
      g_autofree char *label = ha_axis_tick_label(&panel->axis, tick);
      labels = fmax(labels, ha_chart_set_text(layout, label, 0));
    }
    double length = ha_chart_set_text(layout, panel->title, 0);
    layout->upright_titles |= length > panel->frame.height + HA_CHART_GAP;
    longest = MAX(longest, length);
    if (length > 0)
      most_lines = MAX(most_lines, pango_layout_get_line_count(layout->text));
  }
  layout->title_width =
      EDGE + (layout->upright_titles ? longest : most_lines * layout->line_height);
  return layout->title_width + labels + 2 * HA_CHART_GAP;
}

static double measure_right(HaFigureLayout *layout, double width) {
  double longest = 3 * layout->line_height;
  for (guint i = 0; i < layout->figure.n_charts; i++) {
    const HaChart *chart = &layout->figure.charts[i];
    for (guint k = 0; k < chart->n_curves + chart->n_overlays; k++) {
      g_autofree char *text = ha_chart_legend_text(&layout->panels[i], chart, k);
      longest = fmax(longest, ha_chart_set_text(layout, text, 0));
    }
  }
  layout->legend_width = MIN(longest + 1, MOST_LEGEND_SHARE * width);
  return HA_CHART_LEGEND_INDENT + HA_CHART_SWATCH + HA_CHART_GAP + layout->legend_width +
         HA_CHART_GAP;
}

HaFigureLayout *ha_figure_layout_new(const HaFigure *figure, PangoContext *context, double width,
                                     double height) {
  g_assert(figure->n_charts > 0);
  HaFigureLayout *layout = g_new(HaFigureLayout, 1);
  *layout = (HaFigureLayout){
      .figure = *figure,
      .text = pango_layout_new(context),
      .line_height = measure_line(context),
      .panels = g_new0(HaPanel, figure->n_charts),
  };
  pango_layout_set_ellipsize(layout->text, PANGO_ELLIPSIZE_MIDDLE);
  stack_frames(layout, height);
  guint n_curves = 0;
  for (guint i = 0; i < figure->n_charts; i++) {
    fit_value_axis(&layout->panels[i], figure, &figure->charts[i], layout->line_height);
    layout->panels[i].first_colour = n_curves;
    n_curves += figure->charts[i].n_curves;
  }

  double left = ceil(measure_left(layout));
  double frame_width = fmax(floor(width - left - measure_right(layout, width)), 1);
  for (guint i = 0; i < figure->n_charts; i++) {
    layout->panels[i].frame.x = left;
    layout->panels[i].frame.width = frame_width;
  }
  int ticks = (int)(frame_width / (TIME_TICK_SPACING * layout->line_height)) + 1;
  layout->time = ha_axis_fit(figure->span, 0, MIN(ticks, MOST_TIME_TICKS), figure->time_unit);
  for (guint i = 0; i < figure->n_charts; i++)
    fit_x_axis(layout, i, MIN(ticks, MOST_TIME_TICKS));
  return layout;
}

void ha_figure_layout_free(HaFigureLayout *layout) {
  for (guint i = 0; i < layout->figure.n_charts; i++) {
    g_free(layout->panels[i].title);
    g_free(layout->panels[i].x_title);
  }
  g_free(layout->panels);
  g_object_unref(layout->text);
  g_free(layout);
}

cairo_rectangle_t ha_figure_frame(const HaFigureLayout *layout, guint chart) {
  g_assert(chart < layout->figure.n_charts);
  return layout->panels[chart].frame;
}

double ha_figure_time_at(const HaFigureLayout *layout, double x) {
  const cairo_rectangle_t *frame = &layout->panels[0].frame;
  const HaAxis *time = &layout->time;
  return (time->low + (time->high - time->low) * (x - frame->x) / frame->width) * time->scale;
}

bool ha_figure_has_time_at(const HaFigureLayout *layout, double x, double y) {
  for (guint i = 0; i < layout->figure.n_charts; i++) {
    const cairo_rectangle_t *frame = &layout->panels[i].frame;
    if (y < frame->y + frame->height + room_below(&layout->figure, i, layout->line_height))
      return !layout->figure.charts[i].against && x >= frame->x - HA_CHART_GAP &&
             x <= frame->x + frame->width + HA_CHART_GAP;
  }
  return false;
}
