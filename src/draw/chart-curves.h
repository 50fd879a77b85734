/* Draws rows of numbers in a panel, in whatever pen is set. */
#pragma once

#include "draw/chart-envelope.h"
#include "draw/chart-sheet.h"

typedef struct {
  gsize n_rows;
  const double *times; /* of a run; else NULL */
  const double *xs, *values;
  const HaExtremes *extremes; /* of an array that `values` is in; may be NULL */
} HaSeries;

/* For xs in order. It costs no more for many rows than for few, and loses no spike. */
void ha_chart_draw_line(const HaPanel *panel, cairo_t *cr, HaSeries series);
/* Several such lines, so that none hides another. It sets the pens. */
void ha_chart_draw_lines(const HaPanel *panel, cairo_t *cr, bool dark, const HaSeries *series,
                         const HaPen *pens, guint count);
/* For xs in any order. */
void ha_chart_draw_path(const HaPanel *panel, cairo_t *cr, HaSeries series);
void ha_chart_draw_points(const HaPanel *panel, cairo_t *cr, HaSeries series, HaMarker marker);

/* The rows that a span of `keys`, which are in order, takes in. */
HaSeries ha_series_cut(HaSeries series, const double *keys, HaRange span);
/* The row nearest to a place of the drawing, if it is nearer than `*distance`, which it lowers. */
bool ha_series_find_nearest(const HaPanel *panel, HaSeries series, double x, double y,
                            double *distance, gsize *row);
