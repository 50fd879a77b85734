/* A step is cut into pieces on which a quartic through Lobatto's five points follows each variable.
 * Their rule gives the integrals, and the quartic shows where to look for extremes. */
#include "run/gauge.h"

#include "base/i18n.h"

#include <math.h>
#include <string.h>

enum {
  N_NODES = 5,
  MOST_DEPTH = 16,
  MOST_PIECES = 32768, /* that cutting may make of a whole run */
  TURN_HALVINGS = 20,
  CROSSING_HALVINGS = 50,
};
static const double INNER = 0.6546536707079771; /* √(3/7) */
static const double NODES[N_NODES] = {-1, -INNER, 0, INNER, 1};
static const double WEIGHTS[N_NODES] = {0.1, 49.0 / 90, 32.0 / 45, 49.0 / 90, 0.1};
/* How large the last two terms may be, as shares of the variable's range so far. Both are looked
 * at, since symmetry alone can make one of them vanish. */
static const double CUBIC_SHARE = 1e-2, QUARTIC_SHARE = 1e-3;
static const double NOISE = 1e-12;
static const double TOLERATED_DOUBT = 1e-4;
static const double SETTLING_BAND = 0.02, LATEST_SETTLING = 0.8;

static const struct {
  const char *name, *title;
} METRICS[HA_N_METRICS] = {
    [HA_METRIC_FINAL] = {"final", N_("final value")},
    [HA_METRIC_PEAK] = {"peak", N_("peak")},
    [HA_METRIC_MIN] = {"min", N_("minimum")},
    [HA_METRIC_MAX] = {"max", N_("maximum")},
    [HA_METRIC_MEAN] = {"mean", N_("mean")},
    [HA_METRIC_RMS] = {"rms", N_("RMS")},
    [HA_METRIC_SETTLING] = {"settling", N_("settling time")},
};

const HaMetric ha_all_metrics[HA_N_METRICS] = {HA_METRIC_FINAL,   HA_METRIC_PEAK, HA_METRIC_MIN,
                                               HA_METRIC_MAX,     HA_METRIC_MEAN, HA_METRIC_RMS,
                                               HA_METRIC_SETTLING};

const char *ha_metric_name(HaMetric metric) {
  return METRICS[metric].name;
}

const char *ha_metric_title(HaMetric metric) {
  return _(METRICS[metric].title);
}

/* By ascending powers of a place that runs from -1 to 1. */
typedef struct {
  double terms[N_NODES];
} Quartic;

typedef enum { ABOVE, BELOW, N_SIDES } Side;
static const double SIGNS[N_SIDES] = {1, -1};

typedef struct {
  double from, to;
  Quartic shape;
  double reach, place; /* its furthest to one side, times that side's sign; and where that is */
} Piece;

typedef struct {
  Piece *pieces;
  gsize count, room;
} Records;

typedef struct {
  double reach[N_SIDES];
  long double plain, squared; /* a square may overflow a double */
  double doubt;
  Quartic shape; /* on the present piece */
  /* The pieces that reach further than any later one: only these can be the last outside a band. */
  Records records[N_SIDES];
} Track;

struct HaGauge {
  guint width; /* of a row */
  bool follows, settles;
  double start, stop;
  Track *tracks;
  double *last, *probe;
  double *rows; /* for each depth of cutting, the inner nodes and the end */
};

HaGauge *ha_gauge_new(guint n_variables, const HaMetric *metrics, guint n_metrics) {
  gsize width = n_variables + 1;
  HaGauge *gauge = g_new(HaGauge, 1);
  *gauge = (HaGauge){
      .width = width,
      .tracks = g_new0(Track, n_variables),
      .last = g_new0(double, width),
      .probe = g_new0(double, width),
      .rows = g_malloc0_n(width * MOST_DEPTH * (N_NODES - 1), sizeof(double)),
  };
  for (guint i = 0; i < n_metrics; i++) {
    gauge->follows |= metrics[i] != HA_METRIC_FINAL;
    gauge->settles |= metrics[i] == HA_METRIC_SETTLING;
  }
  return gauge;
}

void ha_gauge_free(HaGauge *gauge) {
  for (guint i = 0; i + 1 < gauge->width; i++)
    for (Side side = 0; side < N_SIDES; side++)
      g_free(gauge->tracks[i].records[side].pieces);
  g_free(gauge->tracks);
  g_free(gauge->last);
  g_free(gauge->probe);
  g_free(gauge->rows);
  g_free(gauge);
}

void ha_gauge_reset(HaGauge *gauge, double start, double stop) {
  gauge->start = start;
  gauge->stop = stop;
  for (Track *track = gauge->tracks; track < gauge->tracks + gauge->width - 1; track++) {
    track->plain = track->squared = track->doubt = 0;
    for (Side side = 0; side < N_SIDES; side++) {
      track->reach[side] = -INFINITY;
      track->records[side].count = 0;
    }
  }
}

static Quartic interpolate(const double *const nodes[N_NODES], guint column) {
  double middle = nodes[2][column];
  double even = (nodes[4][column] + nodes[0][column]) / 2 - middle;
  double odd = (nodes[4][column] - nodes[0][column]) / 2;
  double inner_even = ((nodes[3][column] + nodes[1][column]) / 2 - middle) * (7.0 / 3);
  double inner_odd = (nodes[3][column] - nodes[1][column]) * (0.5 / INNER);
  double cubic = (odd - inner_odd) * (7.0 / 4), quartic = (even - inner_even) * (7.0 / 4);
  return (Quartic){{middle, odd - cubic, even - quartic, cubic, quartic}};
}

static double value_at(const Quartic *shape, double x) {
  const double *c = shape->terms;
  return c[0] + x * (c[1] + x * (c[2] + x * (c[3] + x * c[4])));
}

static double slope_at(const Quartic *shape, double x) {
  const double *c = shape->terms;
  return c[1] + x * (2 * c[2] + x * (3 * c[3] + x * 4 * c[4]));
}

static double time_at(const Piece *piece, double place) {
  return piece->from + (place + 1) / 2 * (piece->to - piece->from);
}

static void note_value(Track *track, double value) {
  track->reach[ABOVE] = MAX(track->reach[ABOVE], value);
  track->reach[BELOW] = MAX(track->reach[BELOW], -value);
}

static double size_of(const Track *track) {
  return MAX(track->reach[ABOVE], track->reach[BELOW]);
}

static bool is_followed(const Track *track) {
  double range = track->reach[ABOVE] + track->reach[BELOW], noise = NOISE * size_of(track);
  return fabs(track->shape.terms[3]) <= CUBIC_SHARE * range + noise &&
         fabs(track->shape.terms[4]) <= QUARTIC_SHARE * range + noise;
}

static bool is_monotonic(const Quartic *shape) {
  const double *c = shape->terms;
  return fabs(c[1]) >= 2 * fabs(c[2]) + 3 * fabs(c[3]) + 4 * fabs(c[4]);
}

/* Moves the piece's reach to the furthest turn of its quartic, if there is one beyond it. */
static void find_turn(Piece *piece, double sign) {
  for (int k = 0; k + 1 < N_NODES; k++) {
    double low = NODES[k], high = NODES[k + 1];
    if (sign * slope_at(&piece->shape, low) < 0 || sign * slope_at(&piece->shape, high) >= 0)
      continue;
    for (int i = 0; i < TURN_HALVINGS; i++) {
      double middle = (low + high) / 2;
      *(sign * slope_at(&piece->shape, middle) > 0 ? &low : &high) = middle;
    }
    double reach = sign * value_at(&piece->shape, low);
    if (reach > piece->reach) {
      piece->reach = reach;
      piece->place = low;
    }
  }
}

static void record(Records *records, const Piece *piece) {
  while (records->count && records->pieces[records->count - 1].reach <= piece->reach)
    records->count--;
  if (records->count == records->room) {
    records->room = 2 * records->room + 64;
    records->pieces = g_renew(Piece, records->pieces, records->room);
  }
  records->pieces[records->count++] = *piece;
}

static bool add_piece(HaGauge *gauge, guint column, const double *const nodes[N_NODES],
                      const HaTraceSource *source) {
  Track *track = &gauge->tracks[column - 1];
  Piece piece = {.from = nodes[0][0], .to = nodes[N_NODES - 1][0], .shape = track->shape};
  long double plain = 0, squared = 0;
  for (int k = 0; k < N_NODES; k++) {
    long double part = WEIGHTS[k] * nodes[k][column];
    plain += part;
    squared += part * nodes[k][column];
  }
  double half = (piece.to - piece.from) / 2;
  track->plain += half * plain;
  track->squared += half * squared;
  if (!is_followed(track))
    track->doubt += half * (fabs(piece.shape.terms[3]) + fabs(piece.shape.terms[4]));

  bool monotonic = is_monotonic(&piece.shape);
  for (Side side = 0; side < N_SIDES; side++) {
    double first = SIGNS[side] * nodes[0][column], last = SIGNS[side] * nodes[N_NODES - 1][column];
    piece.reach = MAX(first, last);
    piece.place = first > last ? -1 : 1;
    if (!monotonic)
      find_turn(&piece, SIGNS[side]);
    if (fabs(piece.place) < 1 && piece.reach > track->reach[side]) {
      if (!source->evaluate(time_at(&piece, piece.place), gauge->probe, source->data))
        return false;
      note_value(track, gauge->probe[column]);
    }
    if (gauge->settles)
      record(&track->records[side], &piece);
  }
  return true;
}

static double *rows_at(const HaGauge *gauge, int depth) {
  return gauge->rows + (gsize)depth * (N_NODES - 1) * gauge->width;
}

static bool follow(HaGauge *gauge, const double *first, const double *last, int depth,
                   const HaTraceSource *source) {
  const double *nodes[N_NODES] = {first, [N_NODES - 1] = last};
  double half = (last[0] - first[0]) / 2;
  for (int k = 1; k + 1 < N_NODES; k++) {
    double *row = rows_at(gauge, depth) + (gsize)k * gauge->width;
    if (!source->evaluate(first[0] + (1 + NODES[k]) * half, row, source->data))
      return false;
    nodes[k] = row;
  }
  bool followed = true;
  for (guint column = 1; column < gauge->width; column++) {
    Track *track = &gauge->tracks[column - 1];
    for (int k = 1; k < N_NODES; k++)
      note_value(track, nodes[k][column]);
    track->shape = interpolate(nodes, column);
    followed &= is_followed(track);
  }
  if (!followed && depth + 1 < MOST_DEPTH && half * MOST_PIECES > gauge->stop - gauge->start)
    return follow(gauge, first, nodes[2], depth + 1, source) &&
           follow(gauge, nodes[2], last, depth + 1, source);
  for (guint column = 1; column < gauge->width; column++)
    if (!add_piece(gauge, column, nodes, source))
      return false;
  return true;
}

bool ha_gauge_restart(HaGauge *gauge, double t, const HaTraceSource *source) {
  if (!source->evaluate(t, gauge->last, source->data))
    return false;
  for (guint column = 1; column < gauge->width; column++)
    note_value(&gauge->tracks[column - 1], gauge->last[column]);
  return true;
}

bool ha_gauge_advance(HaGauge *gauge, double t, const HaTraceSource *source) {
  if (!gauge->follows)
    return t < gauge->stop || ha_gauge_restart(gauge, t, source);
  if (t <= gauge->last[0])
    return true;
  double *end = rows_at(gauge, 0);
  if (!source->evaluate(t, end, source->data) || !follow(gauge, gauge->last, end, 0, source))
    return false;
  memcpy(gauge->last, end, gauge->width * sizeof(double));
  return true;
}

/* When it last comes back from beyond `limit` on one side, or -INFINITY if it is never there. */
static double last_return(const Records *records, double sign, double limit) {
  gsize count = records->count;
  while (count && records->pieces[count - 1].reach <= limit)
    count--;
  if (!count)
    return -INFINITY;
  const Piece *piece = &records->pieces[count - 1];
  double outside = piece->place, inside = 1;
  for (int k = 0; k < N_NODES; k++)
    if (NODES[k] > outside && sign * value_at(&piece->shape, NODES[k]) > limit)
      outside = NODES[k];
  for (int i = 0; i < CROSSING_HALVINGS; i++) {
    double middle = (outside + inside) / 2;
    *(sign * value_at(&piece->shape, middle) > limit ? &outside : &inside) = middle;
  }
  return inside == 1 ? piece->to : time_at(piece, inside);
}

static double find_settling(const HaGauge *gauge, const Track *track, double final) {
  double furthest = MAX(track->reach[ABOVE] - final, track->reach[BELOW] + final);
  double band = MAX(SETTLING_BAND * furthest, NOISE * size_of(track));
  double time = gauge->start;
  for (Side side = 0; side < N_SIDES; side++)
    time = fmax(time, last_return(&track->records[side], SIGNS[side], SIGNS[side] * final + band));
  return time - gauge->start <= LATEST_SETTLING * (gauge->stop - gauge->start) ? time : NAN;
}

double ha_gauge_read(const HaGauge *gauge, guint variable, HaMetric metric) {
  const Track *track = &gauge->tracks[variable];
  double final = gauge->last[variable + 1], span = gauge->stop - gauge->start;
  g_assert(metric == HA_METRIC_FINAL || gauge->follows);
  switch (metric) {
  case HA_METRIC_PEAK:
    return fabs(size_of(track));
  case HA_METRIC_MIN:
    return -track->reach[BELOW];
  case HA_METRIC_MAX:
    return track->reach[ABOVE];
  case HA_METRIC_MEAN:
    return (double)(track->plain / span);
  case HA_METRIC_RMS:
    return (double)sqrtl(track->squared / span);
  case HA_METRIC_SETTLING:
    g_assert(gauge->settles);
    return find_settling(gauge, track, final);
  default:
    return final;
  }
}

bool ha_gauge_is_rough(const HaGauge *gauge, guint variable) {
  const Track *track = &gauge->tracks[variable];
  return track->doubt > TOLERATED_DOUBT * size_of(track) * (gauge->stop - gauge->start);
}
