/* The step is walked in pieces. On each, an indicator is sampled at five uneven points, and the
 * quartic through them is written in the Bernstein basis, whose coefficients enclose it. Its
 * highest term measures how far it can be trusted. A piece is halved until every indicator is clear
 * of zero or falls steadily through it, and the length that was resolved carries over to the next
 * step. */
#include "solve/crossing.h"

#include "solve/interpolate.h"
#include "solve/vector.h"

#include <float.h>

enum { SAMPLES = 5, LAST = SAMPLES - 1 };

static const double NODES[SAMPLES] = {0, 0.19, 0.47, 0.78, 1};
static const double DISTRUST = 0.1;      /* times the highest coefficient, in powers of the share */
static const double FIRST_PIECE = 1e-4;  /* of the longest step */
static const double FINEST_PIECE = 1e-9; /* of the step */
static const double FINEST_IN_TICKS = 16;
static const double ROUNDING = 64 * DBL_EPSILON;
static const double NOISE_FADING = 0.95;
static const double EASILY_RESOLVED = 16; /* a piece twice as long would still do */

struct HaCrossings {
  HaCore *core;
  int m;
  double to_bernstein[SAMPLES][SAMPLES], to_highest[SAMPLES];
  double *start;            /* the indicators where the solution stands */
  double *samples[SAMPLES]; /* of the piece */
  double *noise;            /* roughness that no shorter piece removes */
  double *x;
  double reach; /* the length of the next piece */
  double last_restart;
};

static void find_weights(HaCrossings *self) {
  /* Row k holds C(k, j) / C(4, j), which takes powers to Bernstein coefficients. */
  static const double FROM_POWERS[SAMPLES][SAMPLES] = {
      {1}, {1, 0.25}, {1, 0.5, 1.0 / 6}, {1, 0.75, 0.5, 0.25}, {1, 1, 1, 1, 1}};
  for (int s = 0; s < SAMPLES; s++) {
    double lagrange[SAMPLES] = {1};
    for (int other = 0, degree = 0; other < SAMPLES; other++)
      if (other != s)
        ha_polynomial_add_root(lagrange, degree++, NODES[other], 1 / (NODES[s] - NODES[other]));
    self->to_highest[s] = lagrange[LAST];
    for (int k = 0; k < SAMPLES; k++)
      for (int j = 0; j <= k; j++)
        self->to_bernstein[k][s] += FROM_POWERS[k][j] * lagrange[j];
  }
}

HaCrossings *ha_crossings_new(HaCore *core) {
  HaCrossings *self = ha_block_take(&core->block, 1, sizeof *self);
  if (!self)
    return NULL;
  self->core = core;
  self->m = core->problem->n_indicators;
  self->start = ha_block_doubles(&core->block, self->m);
  self->noise = ha_block_doubles(&core->block, self->m);
  for (int s = 0; s < SAMPLES; s++)
    self->samples[s] = ha_block_doubles(&core->block, self->m);
  self->x = ha_block_doubles(&core->block, core->n);
  find_weights(self);
  return self;
}

bool ha_crossings_restart(HaCrossings *self) {
  HaCore *core = self->core;
  if (self->m == 0)
    return true;
  if (!core->problem->indicators(core->problem->context, core->t, core->x, self->start))
    return false;
  for (int i = 0; i < self->m; i++)
    self->start[i] = ha_max(self->start[i], 0);
  /* An event may bring a faster indicator into play, which long pieces would alias. */
  self->reach = FIRST_PIECE * core->options.max_step;
  if (core->stats.events > 0)
    self->reach = ha_min(self->reach, (core->t - self->last_restart) / SAMPLES);
  self->last_restart = core->t;
  return true;
}

static void state_at(HaCore *core, double t, double *x) {
  if (t == core->t_new)
    ha_copy(core->n, x, core->x_new);
  else
    ha_interpolate(core, &core->dense, t, (t - core->t) / (core->t_new - core->t), x);
}

static bool sample(HaCrossings *self, double t, double *values) {
  const HaProblem *problem = self->core->problem;
  state_at(self->core, t, self->x);
  return problem->indicators(problem->context, t, self->x, values);
}

static bool any_negative(const HaCrossings *self, const double *values) {
  for (int i = 0; i < self->m; i++)
    if (values[i] < 0)
      return true;
  return false;
}

/* How many times over an indicator is resolved on the piece; below 1 it is not. */
static double resolution(HaCrossings *self, int indicator, bool is_finest) {
  double bernstein[SAMPLES] = {0}, highest = 0, largest = 0;
  const double first = self->samples[0][indicator];
  bool crosses = false;
  for (int s = 1; s < SAMPLES; s++) {
    double value = self->samples[s][indicator];
    crosses |= value < 0;
    largest = ha_max(largest, fabs(value));
    highest += self->to_highest[s] * (value - first);
    for (int k = 1; k < SAMPLES; k++)
      bernstein[k] += self->to_bernstein[k][s] * (value - first);
  }
  double margin = INFINITY;
  for (int k = 1; k < (crosses ? SAMPLES : LAST); k++)
    margin = ha_min(margin, crosses ? bernstein[k - 1] - bernstein[k] : first + bernstein[k]);
  double doubt = DISTRUST * fabs(highest);
  if (is_finest && margin < doubt && !crosses)
    self->noise[indicator] = ha_max(self->noise[indicator], 4 * (doubt - margin));
  margin += self->noise[indicator] + ROUNDING * largest;
  if (!isfinite(doubt) || (doubt == 0 && margin >= 0))
    return INFINITY;
  return margin / doubt;
}

/* The secant's estimate of the first crossing, as a share of the bracket. */
static double first_crossing(const HaCrossings *self, const double *inside, const double *outside,
                             double inside_weight) {
  double share = 1;
  for (int i = 0; i < self->m; i++)
    if (outside[i] < 0)
      share = ha_min(inside_weight * inside[i] / (inside_weight * inside[i] - outside[i]), share);
  return share;
}

/* The Illinois method, with a bisection whenever three rounds have not halved the bracket. */
static bool locate(HaCrossings *self, double near, double *far, int outside_sample) {
  double *inside = self->samples[outside_sample - 1], *outside = self->samples[outside_sample];
  double *trial = self->samples[(outside_sample + 1) % SAMPLES];
  double weight = 1, checkpoint = *far - near;
  int last_side = 0;
  for (int round = 1;; round++) {
    double tick = ha_core_resolution(self->core, ha_max(fabs(*far), 1e-3 * self->core->h)) / 4;
    double width = *far - near;
    if (width <= 2 * tick)
      return true;
    double share = first_crossing(self, inside, outside, weight);
    if (round % 4 == 0) {
      share = width > checkpoint / 2 ? 0.5 : share;
      checkpoint = width;
    }
    double t = ha_max(near + tick, ha_min(near + share * width, *far - tick));
    if (!sample(self, t, trial))
      return false;
    int side = any_negative(self, trial) ? 1 : -1;
    weight = side != last_side ? 1 : side > 0 ? weight / 2 : weight * 2;
    last_side = side;
    *(side > 0 ? far : &near) = t;
    ha_swap(side > 0 ? &outside : &inside, &trial);
  }
}

typedef struct {
  double times[SAMPLES];
  int first_negative; /* among the samples, or 0 */
  double resolution;
} Piece;

static bool examine(HaCrossings *self, double from, double to, bool is_finest, Piece *piece) {
  *piece = (Piece){.times = {from}, .resolution = INFINITY};
  for (int s = 1; s < SAMPLES; s++) {
    piece->times[s] = s == LAST ? to : from + NODES[s] * (to - from);
    if (!sample(self, piece->times[s], self->samples[s]))
      return false;
    if (!piece->first_negative && any_negative(self, self->samples[s]))
      piece->first_negative = s;
  }
  for (int i = 0; i < self->m; i++)
    piece->resolution = ha_min(resolution(self, i, is_finest), piece->resolution);
  return true;
}

static HaTrial cut_step(HaCrossings *self, const Piece *piece) {
  HaCore *core = self->core;
  double far = piece->times[piece->first_negative];
  if (!locate(self, piece->times[piece->first_negative - 1], &far, piece->first_negative))
    return HA_TRIAL_NO_VALUE;
  state_at(core, far, self->x);
  ha_copy(core->n, core->x_new, self->x);
  core->t_new = far;
  return HA_TRIAL_DONE;
}

HaTrial ha_crossings_search(HaCrossings *self, bool *found) {
  HaCore *core = self->core;
  const double finest =
      ha_max(FINEST_PIECE * core->h, FINEST_IN_TICKS * ha_core_resolution(core, core->t_new));
  double from = core->t, end = core->t_new;
  ha_copy(self->m, self->samples[0], self->start);
  while (from < core->t_new) {
    double length = ha_max(self->reach, finest);
    double to = from + 1.25 * length < end ? from + length : end;
    Piece piece;
    if (!examine(self, from, to, length == finest || to - from <= finest, &piece))
      return HA_TRIAL_NO_VALUE;
    if (piece.resolution < 1 && length > finest && to - from > finest) {
      self->reach = (to - from) / 2;
      /* A negative sample must not be lost between the samples of shorter pieces. */
      end = piece.first_negative ? piece.times[piece.first_negative] : end;
    } else if (piece.first_negative) {
      *found = true;
      return cut_step(self, &piece);
    } else {
      double growth = piece.resolution > EASILY_RESOLVED * EASILY_RESOLVED ? 4
                      : piece.resolution > EASILY_RESOLVED                 ? 2
                                                                           : 1.1;
      self->reach = ha_max(self->reach, growth * (to - from));
      ha_swap(&self->samples[0], &self->samples[LAST]);
      from = to;
      end = from < end ? end : core->t_new;
    }
    if (from < core->t_new && ha_core_cancelled(core))
      return HA_TRIAL_CANCELLED;
  }
  ha_copy(self->m, self->start, self->samples[0]);
  for (int i = 0; i < self->m; i++)
    self->noise[i] = self->noise[i] > DBL_MIN ? NOISE_FADING * self->noise[i] : 0;
  return HA_TRIAL_DONE;
}
