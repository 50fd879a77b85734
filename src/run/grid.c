#include "run/grid.h"

#include <math.h>

enum { LARGEST_EXACT_POWER_OF_TEN = 22 };
static const double LARGEST_EXACT_WHOLE = 0x1p53;

/* The ends are taken as the decimals that were written, not as the doubles nearest them. Each time
 * is then one division of whole numbers, correctly rounded: 0.3 and never 0.30000000000000004. */
HaGrid ha_grid_make(double start, double stop, gint64 points) {
  HaGrid grid = {.start = start, .stop = stop, .intervals = points - 1};
  double intervals = (double)grid.intervals;
  double scale = 1;
  for (int decimals = 0; decimals <= LARGEST_EXACT_POWER_OF_TEN; decimals++) {
    double first = round(start * scale);
    double last = round(stop * scale);
    double divisor = intervals * scale;
    if (fmax(fabs(first), fabs(last)) * intervals >= LARGEST_EXACT_WHOLE ||
        fma(intervals, scale, -divisor) != 0)
      break;
    if (first / scale == start && last / scale == stop) {
      grid.whole_start = first;
      grid.whole_stop = last;
      grid.divisor = divisor;
      break;
    }
    scale *= 10;
  }
  return grid;
}

double ha_grid_time(const HaGrid *grid, gint64 index) {
  if (index >= grid->intervals)
    return grid->stop;
  if (grid->divisor != 0) {
    double remaining = (double)(grid->intervals - index);
    return (grid->whole_start * remaining + grid->whole_stop * (double)index) / grid->divisor;
  }
  long double span = (long double)grid->stop - grid->start;
  return (double)(grid->start + span * index / grid->intervals);
}
