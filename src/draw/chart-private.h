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
char *ha_chart_legend_text(const HaPanel *panel, const HaCurve *curve);

static inline double ha_chart_x(const HaFigureLayout *layout, double t) {
  const cairo_rectangle_t *frame = &layout->panels[0].frame;
  return frame->x + frame->width * ha_axis_share(&layout->time, t);
}

static inline double ha_chart_y(const HaPanel *panel, double value) {
  return panel->frame.y + panel->frame.height * (1 - ha_axis_share(&panel->axis, value));
}

/* Sets the colour, width and dashes of a curve. */
void ha_chart_set_pen(cairo_t *cr, bool dark, const HaPanel *panel, guint curve);
void ha_chart_draw_curves(const HaFigureLayout *layout, cairo_t *cr, bool dark, guint chart);
