#include "realtime/trail.h"

#include <math.h>

enum { SLICES_IN_SPAN = 500, N_SLICES = SLICES_IN_SPAN + 2 };

typedef struct {
  double time, value;
} Point;

typedef struct {
  Point least, greatest;
} Slice;

/* One column's slices, in a circle. */
typedef struct {
  Slice slices[N_SLICES];
  guint64 count;
  double number; /* of the last slice, on the grid of time */
} Track;

struct HaTrail {
  guint n_columns;
  double span;
  Track *tracks;
};

HaTrail *ha_trail_new(guint n_columns, double span) {
  HaTrail *trail = g_new(HaTrail, 1);
  *trail = (HaTrail){n_columns, span, g_new0(Track, n_columns)};
  return trail;
}

void ha_trail_free(HaTrail *trail) {
  g_free(trail->tracks);
  g_free(trail);
}

static void add_point(Track *track, double span, Point point) {
  const double number = floor(point.time / span * SLICES_IN_SPAN);
  if (track->count == 0 || number != track->number)
    track->slices[track->count++ % N_SLICES] = (Slice){point, point};
  track->number = number;
  Slice *slice = &track->slices[(track->count - 1) % N_SLICES];
  if (point.value < slice->least.value)
    slice->least = point;
  if (point.value >= slice->greatest.value)
    slice->greatest = point;
}

void ha_trail_add(HaTrail *trail, const double *row) {
  for (guint i = 0; i < trail->n_columns; i++)
    add_point(&trail->tracks[i], trail->span, (Point){row[0], row[i + 1]});
}

static void append(GArray *times, GArray *values, Point point) {
  g_array_append_val(times, point.time);
  g_array_append_val(values, point.value);
}

static double end_of(const Slice *slice) {
  return fmax(slice->least.time, slice->greatest.time);
}

void ha_trail_read(const HaTrail *trail, guint column, GArray *times, GArray *values) {
  const Track *track = &trail->tracks[column];
  g_array_set_size(times, 0);
  g_array_set_size(values, 0);
  if (track->count == 0)
    return;
  const double from = end_of(&track->slices[(track->count - 1) % N_SLICES]) - trail->span;
  for (guint64 i = track->count - MIN(track->count, N_SLICES); i < track->count; i++) {
    /* One slice from before the span lets the curve reach the chart's edge. */
    if (i + 1 < track->count && end_of(&track->slices[(i + 1) % N_SLICES]) < from)
      continue;
    const Slice *slice = &track->slices[i % N_SLICES];
    const gboolean rises = slice->least.time < slice->greatest.time;
    append(times, values, rises ? slice->least : slice->greatest);
    if (slice->least.time != slice->greatest.time)
      append(times, values, rises ? slice->greatest : slice->least);
  }
}

void ha_trail_set_span(HaTrail *trail, double span) {
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint i = 0; i < trail->n_columns; i++) {
    ha_trail_read(trail, i, times, values);
    trail->tracks[i].count = 0;
    for (guint k = 0; k < times->len; k++)
      add_point(&trail->tracks[i], span,
                (Point){g_array_index(times, double, k), g_array_index(values, double, k)});
  }
  trail->span = span;
}
