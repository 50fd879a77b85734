#include "run/agreement.h"

#include "solve/block.h"
#include "solve/small-lu.h"

#include <math.h>
#include <string.h>

enum { MOST_ROUNDS = 40, MOST_HALVINGS = 8 };

/* Slopes that shrink the gap by less than this in a round are found anew. */
static const double GOOD_PROGRESS = 0.1;
/* Of the largest value: what is smaller is rounding, though its own peak may be too. */
static const double LEAST_SIZE = 1e-9;

struct HaAgreement {
  HaBlock block;
  int n;
  double tolerance;
  double *peaks, *sizes;
  double *gaps, *trial, *trial_gaps, *move;
  double *slopes; /* of the gaps; factorised */
  int *pivots;
  bool has_slopes;
  HaAnswer answer;
  gpointer data;
};

HaAgreement *ha_agreement_new(guint count, double tolerance) {
  HaAgreement *self = g_new0(HaAgreement, 1);
  self->n = (int)count;
  self->tolerance = tolerance;
  double **vectors[] = {&self->peaks, &self->sizes,      &self->gaps,
                        &self->trial, &self->trial_gaps, &self->move};
  for (guint k = 0; k < G_N_ELEMENTS(vectors); k++)
    *vectors[k] = ha_block_doubles(&self->block, count);
  self->slopes = ha_block_doubles(&self->block, (gsize)count * count);
  self->pivots = ha_block_take(&self->block, count, sizeof(int));
  if (self->block.failed)
    g_error("out of memory");
  return self;
}

void ha_agreement_free(HaAgreement *agreement) {
  if (!agreement)
    return;
  ha_block_release(&agreement->block);
  g_free(agreement);
}

static bool find_gaps(const HaAgreement *self, const double *values, double *gaps) {
  if (!self->answer(values, gaps, self->data))
    return false;
  for (int i = 0; i < self->n; i++)
    gaps[i] -= values[i];
  return true;
}

static void find_sizes(HaAgreement *self, const double *values) {
  double largest = 0;
  for (int i = 0; i < self->n; i++) {
    self->sizes[i] = fmax(self->peaks[i], fmax(fabs(values[i]), fabs(values[i] + self->gaps[i])));
    largest = fmax(largest, self->sizes[i]);
  }
  for (int i = 0; i < self->n; i++)
    self->sizes[i] = fmax(self->sizes[i], largest > 0 ? LEAST_SIZE * largest : 1);
}

static double measure(const HaAgreement *self, const double *gaps) {
  double worst = 0;
  for (int i = 0; i < self->n; i++)
    worst = fmax(worst, fabs(gaps[i]) / self->sizes[i]);
  return worst;
}

/* If they are singular, has_slopes stays false. */
static bool find_slopes(HaAgreement *self, const double *values) {
  for (int j = 0; j < self->n; j++) {
    double *column = self->slopes + (gsize)j * self->n;
    memcpy(self->trial, values, self->n * sizeof *values);
    self->trial[j] += sqrt(self->tolerance) * self->sizes[j];
    if (!find_gaps(self, self->trial, column))
      return false;
    for (int i = 0; i < self->n; i++)
      column[i] = (column[i] - self->gaps[i]) / (self->trial[j] - values[j]);
  }
  self->has_slopes = ha_small_factor(self->n, false, self->slopes, self->pivots);
  return true;
}

/* Leaves a trial that is better than the values, if a few halvings find one. */
static bool try_move(HaAgreement *self, const double *values, int halvings) {
  memcpy(self->move, self->gaps, self->n * sizeof *values);
  ha_small_solve(self->n, false, self->slopes, self->pivots, self->move);
  for (int k = 0; k <= halvings; k++) {
    for (int i = 0; i < self->n; i++)
      self->trial[i] = values[i] - ldexp(self->move[i], -k);
    if (!find_gaps(self, self->trial, self->trial_gaps))
      return false;
    if (measure(self, self->trial_gaps) < measure(self, self->gaps))
      break;
  }
  return true;
}

HaAgreementResult ha_agreement_find(HaAgreement *agreement, double *values, HaAnswer answer,
                                    gpointer data) {
  HaAgreement *self = agreement;
  self->answer = answer;
  self->data = data;
  if (!find_gaps(self, values, self->gaps))
    return HA_NO_ANSWER;
  for (int round = 0; round < MOST_ROUNDS; round++) {
    find_sizes(self, values);
    const double gap = measure(self, self->gaps);
    if (gap <= self->tolerance) {
      for (int i = 0; i < self->n; i++)
        self->peaks[i] = fmax(self->peaks[i], fabs(values[i]));
      return HA_AGREED;
    }
    const bool fresh = !self->has_slopes;
    if (fresh && !find_slopes(self, values))
      return HA_NO_ANSWER;
    if (!self->has_slopes)
      return HA_DISAGREED;
    if (!try_move(self, values, fresh ? MOST_HALVINGS : 0))
      return HA_NO_ANSWER;
    const double new_gap = measure(self, self->trial_gaps);
    self->has_slopes = new_gap <= GOOD_PROGRESS * gap;
    if (new_gap >= gap && fresh)
      return HA_DISAGREED;
    if (new_gap < gap) {
      memcpy(values, self->trial, self->n * sizeof *values);
      memcpy(self->gaps, self->trial_gaps, self->n * sizeof *values);
    }
  }
  return HA_DISAGREED;
}
