#include "run/tally.h"

#include <math.h>

/* Gauss's rule of three points, on the stretch from -1 to 1. */
enum { N_NODES = 3 };
static const double OUTER_NODE = 0.7745966692414834;
static const double WEIGHTS[N_NODES] = {5.0 / 9, 8.0 / 9, 5.0 / 9};
/* A stretch is cut ever finer until its integrals agree to this share of the variable's size. */
enum { MOST_PIECES = 32 };
static const double AGREEMENT = 1e-5;

typedef struct {
  long double plain, squared; /* a square may overflow a double */
} Integrals;

typedef struct {
  HaSummary seen;
  Integrals total;
  Integrals coarse, fine; /* of the present stretch */
  long double doubt;      /* what the total may be out by */
} Sums;

struct HaTally {
  guint n_variables;
  double start, time; /* NAN before the first row */
  Sums *sums;
  double *nodes[N_NODES], *peak; /* rows */
};

HaTally *ha_tally_new(guint n_variables) {
  HaTally *tally = g_new(HaTally, 1);
  *tally = (HaTally){
      .n_variables = n_variables,
      .start = NAN,
      .time = NAN,
      .sums = g_new0(Sums, n_variables),
      .peak = g_new(double, n_variables + 1),
  };
  for (int k = 0; k < N_NODES; k++)
    tally->nodes[k] = g_new(double, n_variables + 1);
  return tally;
}

void ha_tally_free(HaTally *tally) {
  for (int k = 0; k < N_NODES; k++)
    g_free(tally->nodes[k]);
  g_free(tally->peak);
  g_free(tally->sums);
  g_free(tally);
}

static void note_extremes(HaTally *tally, const double *row) {
  for (guint i = 0; i < tally->n_variables; i++) {
    HaSummary *seen = &tally->sums[i].seen;
    seen->low = MIN(seen->low, row[i + 1]);
    seen->high = MAX(seen->high, row[i + 1]);
  }
}

/* Where the parabola through the nodes turns beyond the extremes so far; else NAN. */
static double find_peak(const HaTally *tally, guint variable) {
  const HaSummary *seen = &tally->sums[variable].seen;
  double before = tally->nodes[0][variable + 1], middle = tally->nodes[1][variable + 1],
         after = tally->nodes[2][variable + 1];
  double slope = (after - before) / 2;
  double place = slope / (2 * middle - before - after);
  double height = middle + slope * place / 2;
  return height < seen->low || height > seen->high ? place * OUTER_NODE : NAN;
}

static bool add_piece(HaTally *tally, double middle, double half, const HaTraceSource *source) {
  for (int k = 0; k < N_NODES; k++) {
    double *node = tally->nodes[k];
    if (!source->evaluate(middle + (k - 1) * OUTER_NODE * half, node, source->data))
      return false;
    note_extremes(tally, node);
    for (guint i = 0; i < tally->n_variables; i++) {
      long double part = (long double)WEIGHTS[k] * half * node[i + 1];
      tally->sums[i].fine.plain += part;
      tally->sums[i].fine.squared += part * node[i + 1];
    }
  }
  for (guint i = 0; i < tally->n_variables; i++) {
    double place = find_peak(tally, i);
    if (!(fabs(place) < 1))
      continue;
    if (!source->evaluate(middle + place * half, tally->peak, source->data))
      return false;
    note_extremes(tally, tally->peak);
  }
  return true;
}

static double size_of(const Sums *sums) {
  return fmax(fabs(sums->seen.low), fabs(sums->seen.high));
}

static long double disagreement(const Sums *sums) {
  double size = size_of(sums);
  return size > 0 ? fmaxl(fabsl(sums->fine.plain - sums->coarse.plain),
                          fabsl(sums->fine.squared - sums->coarse.squared) / size)
                  : 0;
}

static bool agrees(const HaTally *tally, double length) {
  for (const Sums *sums = tally->sums; sums < tally->sums + tally->n_variables; sums++)
    if (disagreement(sums) > AGREEMENT * size_of(sums) * length)
      return false;
  return true;
}

static bool add_stretch(HaTally *tally, double end, const HaTraceSource *source) {
  double length = end - tally->time;
  Sums *first = tally->sums, *last = first + tally->n_variables;
  for (int pieces = 1; pieces <= MOST_PIECES; pieces *= 2) {
    for (Sums *sums = first; sums < last; sums++) {
      sums->coarse = sums->fine;
      sums->fine = (Integrals){0};
    }
    double half = length / (2 * pieces);
    for (int k = 0; k < pieces; k++)
      if (!add_piece(tally, tally->time + (2 * k + 1) * half, half, source))
        return false;
    if (pieces > 1 && agrees(tally, length))
      break;
  }
  for (Sums *sums = first; sums < last; sums++) {
    sums->total.plain += sums->fine.plain;
    sums->total.squared += sums->fine.squared;
    sums->doubt += disagreement(sums);
  }
  return true;
}

bool ha_tally_add(HaTally *tally, const double *row, const HaTraceSource *source) {
  if (isnan(tally->start)) {
    tally->start = tally->time = row[0];
    for (guint i = 0; i < tally->n_variables; i++)
      tally->sums[i].seen = (HaSummary){.first = row[i + 1], .low = INFINITY, .high = -INFINITY};
  }
  note_extremes(tally, row);
  if (row[0] > tally->time && !add_stretch(tally, row[0], source))
    return false;
  tally->time = row[0];
  for (guint i = 0; i < tally->n_variables; i++)
    tally->sums[i].seen.last = row[i + 1];
  return true;
}

HaSummary ha_tally_summary(const HaTally *tally, guint variable) {
  g_assert(variable < tally->n_variables && tally->time > tally->start);
  const Sums *sums = &tally->sums[variable];
  double length = tally->time - tally->start;
  HaSummary summary = sums->seen;
  summary.mean = (double)(sums->total.plain / length);
  summary.rms = (double)sqrtl(sums->total.squared / length);
  summary.rough = sums->doubt > AGREEMENT * size_of(sums) * length;
  return summary;
}
