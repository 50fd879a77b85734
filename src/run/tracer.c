#include "run/tracer.h"

#include "run/grid.h"

#include <math.h>

enum {
  MOST_PIECES = 32768, /* that refining may make of a whole run */
  MOST_DEPTH = 10,     /* enough to get there from the even rows */
};
/* Off centre, so that no periodic signal can hide by passing through every probe. */
static const double PROBE = 0.4472135954999579;
/* How far a curve may leave its chord, as a share of its range so far. */
static const double FLATNESS = 2e-3;
/* Rounding noise is not worth following. */
static const double NOISE = 1e-12;
static const double DECADE_RATIO = 1.0232929922807541; /* a hundred to a decade */

struct HaTracer {
  HaTraceSource source;
  guint width; /* of a row */
  double span;
  HaGrid grid;
  int next_even_row;
  double next_in_decade; /* infinite if there are no such rows */
  double *last;
  double *pending; /* a stack of rows still to be taken, the earliest on top */
  double *low, *high;
};

HaTracer *ha_tracer_new(guint n_variables, double start, double stop, HaTraceSource source) {
  guint width = n_variables + 1;
  HaTracer *tracer = g_new(HaTracer, 1);
  *tracer = (HaTracer){
      .source = source,
      .width = width,
      .span = stop - start,
      .grid = ha_grid_make(start, stop, HA_TRACE_EVEN_ROWS),
      .next_in_decade = INFINITY,
      .last = g_new0(double, width),
      .pending = g_new0(double, (gsize)width *MOST_DEPTH),
      .low = g_new(double, width),
      .high = g_new(double, width),
  };
  for (guint i = 0; i < width; i++) {
    tracer->low[i] = INFINITY;
    tracer->high[i] = -INFINITY;
  }
  return tracer;
}

void ha_tracer_add_decades(HaTracer *tracer, double first) {
  tracer->next_in_decade = first;
}

void ha_tracer_free(HaTracer *tracer) {
  g_free(tracer->last);
  g_free(tracer->pending);
  g_free(tracer->low);
  g_free(tracer->high);
  g_free(tracer);
}

bool ha_tracer_restart(HaTracer *tracer, const double *row) {
  for (guint i = 0; i < tracer->width; i++) {
    tracer->last[i] = row[i];
    tracer->low[i] = MIN(tracer->low[i], row[i]);
    tracer->high[i] = MAX(tracer->high[i], row[i]);
  }
  return tracer->source.take(row, tracer->source.data);
}

static bool is_straight(const HaTracer *tracer, const double *probe, const double *end) {
  for (guint i = 1; i < tracer->width; i++) {
    double chord = tracer->last[i] + PROBE * (end[i] - tracer->last[i]);
    double range = MAX(tracer->high[i], end[i]) - MIN(tracer->low[i], end[i]);
    if (fabs(probe[i] - chord) > FLATNESS * range + NOISE * fabs(chord))
      return false;
  }
  return true;
}

static bool follow_piece(HaTracer *tracer, double t) {
  const HaTraceSource *source = &tracer->source;
  if (!source->evaluate(t, tracer->pending, source->data))
    return false;
  int top = 0;
  while (top >= 0) {
    double *end = tracer->pending + (gsize)top * tracer->width;
    double length = end[0] - tracer->last[0];
    if (length * MOST_PIECES > tracer->span && top + 1 < MOST_DEPTH) {
      double *probe = end + tracer->width;
      if (!source->evaluate(tracer->last[0] + PROBE * length, probe, source->data))
        return false;
      bool can_split = probe[0] > tracer->last[0] && probe[0] < end[0];
      if (can_split && !is_straight(tracer, probe, end)) {
        top++;
        continue;
      }
      if (!ha_tracer_restart(tracer, probe))
        return false;
    }
    if (!ha_tracer_restart(tracer, end))
      return false;
    top--;
  }
  return true;
}

bool ha_tracer_advance(HaTracer *tracer, double t) {
  for (;;) {
    double even = ha_grid_time(&tracer->grid, tracer->next_even_row);
    double next = fmin(even, tracer->next_in_decade);
    if (next >= t)
      return follow_piece(tracer, t);
    if (next > tracer->last[0] && !follow_piece(tracer, next))
      return false;
    if (next == even)
      tracer->next_even_row++;
    else
      tracer->next_in_decade *= DECADE_RATIO;
  }
}
