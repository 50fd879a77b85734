/* The times of evenly spaced rows. */
#pragma once

#include <glib.h>

typedef struct {
  double start, stop;
  gint64 intervals;
  /* The ends as whole numbers of a decimal unit, if `divisor` is not 0. */
  double whole_start, whole_stop, divisor;
} HaGrid;

HaGrid ha_grid_make(double start, double stop, gint64 points);
/* Both ends are exact, and a single point is at the stop time. */
double ha_grid_time(const HaGrid *grid, gint64 index);
