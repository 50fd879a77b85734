/* Charts stacked on one time axis, drawn with Cairo. */
#pragma once

#include "draw/chart-colour.h"
#include "draw/chart-envelope.h"

#include <pango/pangocairo.h>

typedef struct {
  const char *name;
  const char *quantity; /* this and the unit may be NULL */
  const char *unit;
  const double *values; /* finite, one a row */
  HaColour colour;
} HaCurve;

/* Rows of its own, drawn beneath the curve that they are to be compared with. */
typedef struct {
  const char *name;
  guint curve;
  bool measured; /* points; else the dashed line of an earlier run */
  gsize n_rows;
  const double *xs; /* times in order, unless the chart is against a variable */
  const double *values;
  const double *times;        /* of a run; else NULL */
  const HaExtremes *extremes; /* of the values; may be NULL */
} HaOverlay;

typedef struct {
  guint n_curves;
  const HaCurve *curves;
  HaRange range;          /* what its axis must cover */
  const HaCurve *against; /* what runs along it, on an axis of its own; NULL for time */
  bool log_x, log_y;      /* for time, see the figure */
  guint n_overlays;
  const HaOverlay *overlays;
  HaRange zoom_x, zoom_y; /* where low < high, what an axis other than time shows */
} HaChart;

typedef struct {
  guint n_charts;
  const HaChart *charts;
  gsize n_rows;
  const double *times; /* in order; two rows at one time are a jump */
  HaRange span;
  const char *time_unit; /* may be NULL */
  bool log_time;         /* if the span is positive */
} HaFigure;

/* The range of the chart's values. */
HaRange ha_chart_measure(const HaChart *chart, gsize n_rows);

/* A figure fitted to a size. It borrows what the figure points at. */
typedef struct HaFigureLayout HaFigureLayout;

/* Text is set in the context's font. */
HaFigureLayout *ha_figure_layout_new(const HaFigure *figure, PangoContext *context, double width,
                                     double height);
void ha_figure_layout_free(HaFigureLayout *layout);

/* The height below which the charts and their legends would be cramped. */
int ha_figure_least_height(const HaFigure *figure, PangoContext *context);
/* The box that holds a chart's curves. */
cairo_rectangle_t ha_figure_frame(const HaFigureLayout *layout, guint chart);
double ha_figure_time_at(const HaFigureLayout *layout, double x);
const HaAxis *ha_figure_x_axis(const HaFigureLayout *layout, guint chart);
const HaAxis *ha_figure_y_axis(const HaFigureLayout *layout, guint chart);
/* -1 if that place is on none. */
int ha_figure_chart_at(const HaFigureLayout *layout, double x, double y);
/* The row at which a chart's paths come nearest to that place, if they come near. */
bool ha_figure_find_row(const HaFigureLayout *layout, guint chart, double x, double y, gsize *row);

/* Paints no background. */
void ha_figure_draw(const HaFigureLayout *layout, cairo_t *cr, bool dark);
/* The same with faint curves, for rows that are too few for the span. */
void ha_figure_draw_draft(const HaFigureLayout *layout, cairo_t *cr, bool dark);
/* Shades the times between two lines, which are marked A and B if they are `cursors`. */
void ha_figure_draw_band(const HaFigureLayout *layout, cairo_t *cr, bool dark, HaRange times,
                         bool cursors);
/* A line through all the charts at one row, with its time and values. */
void ha_figure_draw_crosshair(const HaFigureLayout *layout, cairo_t *cr, bool dark, gsize row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaFigureLayout, ha_figure_layout_free)
