/* Where the frames, titles and legends of a figure go. */
#include "draw/chart-envelope.h"
#include "draw/chart-private.h"

#include <math.h>

enum { EDGE = 10, BETWEEN_CHARTS = 14, MOST_LEGEND_LINES = 12 };
/* In lines of text. */
static const double LEAST_CHART_HEIGHT = 3.5;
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

char *ha_chart_legend_text(const HaPanel *panel, const HaCurve *curve) {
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
  return line_height * MAX(LEAST_CHART_HEIGHT, MIN(chart->n_curves, MOST_LEGEND_LINES));
}

int ha_figure_least_height(const HaFigure *figure, PangoContext *context) {
  double line_height = measure_line(context);
  double height = EDGE + foot_height(line_height) - BETWEEN_CHARTS;
  for (guint i = 0; i < figure->n_charts; i++)
    height += least_chart_height(&figure->charts[i], line_height) + BETWEEN_CHARTS;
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
    y += frame->height + BETWEEN_CHARTS;
  }
}

static void fit_value_axis(HaPanel *panel, const HaChart *chart, double line_height) {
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
  panel->axis = ha_axis_fit(chart->range, VALUE_MARGIN, MIN(ticks, MOST_VALUE_TICKS), unit);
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
    for (guint k = 0; k < chart->n_curves; k++) {
      g_autofree char *text = ha_chart_legend_text(&layout->panels[i], &chart->curves[k]);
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
    fit_value_axis(&layout->panels[i], &figure->charts[i], layout->line_height);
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
  return layout;
}

void ha_figure_layout_free(HaFigureLayout *layout) {
  for (guint i = 0; i < layout->figure.n_charts; i++)
    g_free(layout->panels[i].title);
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
