/* The rows that a chart shows, and how they are drawn as points or against a variable. */
#include "draw/chart-curves.h"
#include "draw/polyline.h"

/* In pixels. */
static const double LEAST_MOVE = 0.5;
static const double MOST_UNSEEN = 3;
/* Cairo takes seconds over a long path that crosses itself often. */
enum { MOST_SEGMENTS = 128 };

HaSeries ha_series_cut(HaSeries series, const double *keys, HaRange span) {
  HaRows rows = ha_rows_across(keys, series.n_rows, span);
  return (HaSeries){rows.count, series.times ? series.times + rows.first : NULL,
                    series.xs + rows.first, series.values + rows.first, series.extremes};
}

typedef struct {
  double x, y;
} Place;

static Place place_of(const HaPanel *panel, HaSeries series, gsize row) {
  return (Place){ha_chart_x(panel, series.xs[row]), ha_chart_y(panel, series.values[row])};
}

static double distance(Place a, Place b) {
  return fmax(fabs(a.x - b.x), fabs(a.y - b.y));
}

/* One a pixel at most, however many rows there are. */
void ha_chart_draw_points(const HaPanel *panel, cairo_t *cr, HaSeries series, HaMarker marker) {
  const cairo_rectangle_t *frame = &panel->frame;
  gsize width = (gsize)frame->width + 1;
  g_autofree bool *taken = g_new0(bool, width *((gsize)frame->height + 1));
  for (gsize i = 0; i < series.n_rows; i++) {
    Place place = place_of(panel, series, i);
    double x = round(place.x - frame->x), y = round(place.y - frame->y);
    if (!(x >= 0 && y >= 0 && x <= frame->width && y <= frame->height))
      continue;
    bool *pixel = &taken[(gsize)y * width + (gsize)x];
    if (!*pixel)
      ha_marker_draw(cr, marker, place.x, place.y);
    *pixel = true;
  }
}

/* Where rows were thinned, three share a time, and the first two hold each variable's extremes.
 * Those are no points of the path. */
static bool begins_extremes(HaSeries series, gsize row) {
  return series.times && row + 2 < series.n_rows && series.times[row] == series.times[row + 2];
}

/* If the path went far in the rows that were dropped, no line may stand for them: it shows as the
 * dots that are known to be on it. */
void ha_chart_draw_path(const HaPanel *panel, cairo_t *cr, HaSeries series) {
  HaPolyline line = {.cr = cr};
  Place last = {0};
  guint segments = 0;
  for (gsize i = 0; i < series.n_rows; i++) {
    bool lifts = i == 0;
    if (begins_extremes(series, i)) {
      lifts |= distance(place_of(panel, series, i), place_of(panel, series, i + 1)) > MOST_UNSEEN;
      i += 2;
    }
    Place place = place_of(panel, series, i);
    if (lifts)
      ha_polyline_move_to(&line, place.x, place.y);
    else if (distance(place, last) < LEAST_MOVE && i + 1 < series.n_rows)
      continue;
    ha_polyline_line_to(&line, place.x, place.y);
    last = place;
    if (++segments % MOST_SEGMENTS == 0) {
      ha_polyline_stroke(&line);
      ha_polyline_move_to(&line, place.x, place.y);
    }
  }
  ha_polyline_stroke(&line);
}

bool ha_series_find_nearest(const HaPanel *panel, HaSeries series, double x, double y,
                            double *distance, gsize *row) {
  bool found = false;
  for (gsize i = 0; i < series.n_rows; i++) {
    i += begins_extremes(series, i) ? 2 : 0;
    Place place = place_of(panel, series, i);
    double squared = (place.x - x) * (place.x - x) + (place.y - y) * (place.y - y);
    if (squared < *distance * *distance) {
      *distance = sqrt(squared);
      *row = i;
      found = true;
    }
  }
  return found;
}
