/* Shared by the files that lay out and draw charts. */
#pragma once

#include "draw/chart.h"

enum {
  HA_CHART_GAP = 6, /* between a label and what it labels */
  HA_CHART_SWATCH = 20,
  HA_CHART_LEGEND_INDENT = 14,
};

typedef struct {
  cairo_rectangle_t frame;
  HaAxis axis;
  char *title;
  HaAxis x_axis;
  char *x_title;      /* NULL if the chart below shows the same axis */
  guint first_colour; /* they run on from chart to chart */
  bool mixed_units;   /* the legend then gives each curve's */
} HaPanel;

struct HaFigureLayout {
  HaFigure figure;
  PangoLayout *text; /* for any label in turn */
  double line_height;
  HaAxis time;
  HaPanel *panels;     /* by chart */
  bool upright_titles; /* they are too long to run up the axis */
  double title_width, legend_width;
};

/* Sets the layout's text, ellipsized to `most_width` unless that is 0, and returns its width. */
double ha_chart_set_text(const HaFigureLayout *layout, const char *text, double most_width);
/* The legend lists the curves, then the overlays. */
char *ha_chart_legend_text(const HaPanel *panel, const HaChart *chart, guint entry);

static inline double ha_chart_x(const HaPanel *panel, double value) {
  return panel->frame.x + panel->frame.width * ha_axis_share(&panel->x_axis, value);
}

static inline double ha_chart_y(const HaPanel *panel, double value) {
  return panel->frame.y + panel->frame.height * (1 - ha_axis_share(&panel->axis, value));
}

/* Sets the colour, width and dashes of a curve. */
void ha_chart_set_pen(cairo_t *cr, bool dark, const HaPanel *panel, guint curve);
/* Shows how an overlay is drawn, from (x, y) to the right. */
void ha_chart_draw_overlay_swatch(cairo_t *cr, bool dark, const HaPanel *panel,
                                  const HaOverlay *overlay, double x, double y);
/* The curves and overlays, within the frame. */
void ha_chart_draw_curves(const HaFigureLayout *layout, cairo_t *cr, bool dark, guint chart);

/* What chart-curves.c draws, in whatever pen is set. */
typedef struct {
  gsize n_rows;
  const double *times; /* may be NULL for points */
  const double *xs, *values;
} HaSeries;

/* For a chart against a variable. */
void ha_chart_draw_path(const HaPanel *panel, cairo_t *cr, HaSeries series);
void ha_chart_draw_points(const HaPanel *panel, cairo_t *cr, HaSeries series);
void ha_chart_draw_point(cairo_t *cr, double x, double y);
/* The part of a curve or an overlay that the figure's span takes in. */
HaSeries ha_chart_curve_series(const HaFigure *figure, const HaChart *chart, guint curve);
HaSeries ha_chart_overlay_series(const HaFigure *figure, const HaChart *chart, guint overlay);
