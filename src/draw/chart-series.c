/* The rows that a chart shows, and how they are drawn as points or against a variable. */
#include "draw/chart-envelope.h"
#include "draw/chart-private.h"

static const double POINT_RADIUS = 2.5;
/* In pixels. */
static const double LEAST_MOVE = 0.5;
static const double MOST_UNSEEN = 3;
/* Cairo takes seconds over a long path that crosses itself often. */
enum { MOST_SEGMENTS = 128 };

static HaSeries cut_to_span(HaSeries series, HaRange span) {
  if (!series.times)
    return series;
  HaRows rows = ha_rows_across(series.times, series.n_rows, span);
  return (HaSeries){rows.count, series.times + rows.first, series.xs + rows.first,
                    series.values + rows.first};
}

HaSeries ha_chart_curve_series(const HaFigure *figure, const HaChart *chart, guint curve) {
  const double *xs = chart->against ? chart->against->values : figure->times;
  return cut_to_span((HaSeries){figure->n_rows, figure->times, xs, chart->curves[curve].values},
                     figure->span);
}

HaSeries ha_chart_overlay_series(const HaFigure *figure, const HaChart *chart, guint overlay) {
  const HaOverlay *rows = &chart->overlays[overlay];
  const double *times = chart->against ? rows->times : rows->xs;
  return cut_to_span((HaSeries){rows->n_rows, times, rows->xs, rows->values}, figure->span);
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

void ha_chart_draw_point(cairo_t *cr, double x, double y) {
  cairo_new_path(cr);
  cairo_arc(cr, x, y, POINT_RADIUS, 0, 2 * G_PI);
  cairo_fill(cr);
}

/* One a pixel at most, however many rows there are. */
void ha_chart_draw_points(const HaPanel *panel, cairo_t *cr, HaSeries series) {
  const cairo_rectangle_t *frame = &panel->frame;
  gsize width = (gsize)frame->width + 1;
  g_autofree bool *taken = g_new0(bool, width *((gsize)frame->height + 1));
  for (gsize i = 0; i < series.n_rows; i++) {
    Place place = place_of(panel, series, i);
    double x = round(place.x - frame->x), y = round(place.y - frame->y);
    if (x < 0 || y < 0 || x > frame->width || y > frame->height)
      continue;
    bool *pixel = &taken[(gsize)y * width + (gsize)x];
    if (!*pixel)
      ha_chart_draw_point(cr, place.x, place.y);
    *pixel = true;
  }
}

/* Where rows were thinned, three share a time, and the first two hold each variable's extremes.
 * Those are no points of the path. */
static bool begins_extremes(HaSeries series, gsize row) {
  return row + 2 < series.n_rows && series.times[row] == series.times[row + 2];
}

/* If the path went far in the rows that were dropped, no line may stand for them: it shows as the
 * dots that are known to be on it. */
void ha_chart_draw_path(const HaPanel *panel, cairo_t *cr, HaSeries series) {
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
      cairo_move_to(cr, place.x, place.y);
    else if (distance(place, last) < LEAST_MOVE && i + 1 < series.n_rows)
      continue;
    cairo_line_to(cr, place.x, place.y);
    last = place;
    if (++segments % MOST_SEGMENTS == 0) {
      cairo_stroke(cr);
      cairo_move_to(cr, place.x, place.y);
    }
  }
  cairo_stroke(cr);
}
