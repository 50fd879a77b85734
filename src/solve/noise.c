/* The rates are smooth between events, so a jump that survives bisection is rounding. It is
 * believed only when a second is found close behind the first. */
#include "solve/noise.h"

#include "solve/vector.h"

#include <float.h>

/* In short steps. */
enum { SHORTEST_WAIT = 32, LONGEST_WAIT = 1024, REJECTION = 4, STEPS_AHEAD = 8 };
enum { COARSE_HALVINGS = 24, FINE_HALVINGS = 8, PROBES = 2 };

static const double MARGIN = 300; /* Newton’s method works to a hundredth of the tolerance */
static const double FADING = 0.995;
static const double REACH = 1e3; /* of a probe, in tolerances and in ticks of the clock */
static const double CLOSE_BEHIND = 0.1, SHORT_STEP = 0.01; /* of the longest step */

struct HaNoise {
  HaCore *core;
  double *last_jump, *last_time; /* by state */
  double *direction, *point, *rates;
  int suspicion, wait;
  long probes;
};

typedef struct {
  double shares[2], rates[2]; /* at the two ends */
  double duration;
} Bracket;

HaNoise *ha_noise_new(HaCore *core) {
  HaNoise *self = ha_block_take(&core->block, 1, sizeof *self);
  if (!self)
    return NULL;
  *self = (HaNoise){.core = core, .wait = SHORTEST_WAIT};
  double **vectors[] = {&self->last_jump, &self->last_time, &self->direction, &self->point,
                        &self->rates};
  for (size_t k = 0; k < sizeof vectors / sizeof *vectors; k++)
    *vectors[k] = ha_block_doubles(&core->block, core->n);
  return self;
}

static double rate_along(HaNoise *self, int state, double duration, double share) {
  HaCore *core = self->core;
  for (int i = 0; i < core->n; i++)
    self->point[i] = core->x[i] + share * self->direction[i];
  return ha_core_evaluate(core, core->t + share * duration, self->point, self->rates)
             ? self->rates[state]
             : NAN;
}

/* Keeps the half in which the rate changes more. Returns the change that is left. */
static double narrow(HaNoise *self, int state, Bracket *bracket, int halvings) {
  for (int k = 0; k < halvings && bracket->rates[0] != bracket->rates[1]; k++) {
    double share = (bracket->shares[0] + bracket->shares[1]) / 2;
    double rate = rate_along(self, state, bracket->duration, share);
    int end = fabs(rate - bracket->rates[0]) > fabs(rate - bracket->rates[1]);
    bracket->shares[end] = share;
    bracket->rates[end] = rate;
  }
  return fabs(bracket->rates[1] - bracket->rates[0]);
}

/* A jump in the rate just ahead, or 0, and when it comes. */
static double find_jump(HaNoise *self, int state, double *time) {
  HaCore *core = self->core;
  Bracket bracket = {.shares = {0, 1}};
  /* Steps can lock on to a period in the noise, so the probes must not. */
  double ahead = STEPS_AHEAD * ha_uneven(self->probes++) * core->h;
  bracket.duration = ha_min(ahead, (ha_core_next_stop(core) - core->t) / 2);
  for (int i = 0; i < core->n; i++) {
    double reach = REACH * ha_core_weight(core, i, 0);
    self->direction[i] = ha_max(-reach, ha_min(bracket.duration * core->rates[i], reach));
  }
  bracket.rates[0] = core->rates[state];
  bracket.rates[1] = rate_along(self, state, bracket.duration, 1);
  double coarse = narrow(self, state, &bracket, COARSE_HALVINGS);
  double fine = narrow(self, state, &bracket, FINE_HALVINGS);
  *time = core->t + bracket.shares[1] * bracket.duration;
  return fine > coarse / 2 ? fine : 0;
}

static void measure(HaNoise *self, int state) {
  HaCore *core = self->core;
  double time = 0, jump = 0;
  for (int k = 0; k < PROBES && jump == 0; k++)
    jump = find_jump(self, state, &time);
  double since = core->t - self->last_time[state];
  double noise = since >= 0 && since < CLOSE_BEHIND * core->options.max_step
                     ? MARGIN * ha_min(jump, self->last_jump[state])
                     : 0;
  core->culprit = state;
  if (jump > 0) {
    self->last_jump[state] = jump;
    self->last_time[state] = time;
  }
  if (noise > core->tolerance.noise[state]) {
    core->tolerance.noise[state] = noise;
    core->tolerance.noisy = core->tolerance.has_new_noise = true;
  }
  bool matters = MARGIN * jump * core->h > ha_core_weight(core, state, 0) / 2;
  self->wait = matters ? SHORTEST_WAIT : (int)ha_min(2 * self->wait, LONGEST_WAIT);
}

static void suspect(HaNoise *self, int amount) {
  HaCore *core = self->core;
  /* Near a pole in time, the ticks of the clock would pass for noise. */
  if (core->culprit < 0 || core->h < REACH * ha_core_resolution(core, core->t))
    return;
  self->suspicion += amount;
  if (self->suspicion < self->wait)
    return;
  self->suspicion = 0;
  measure(self, core->culprit);
}

void ha_noise_rejected(HaNoise *self) {
  suspect(self, REJECTION);
}

void ha_noise_advance(HaNoise *self) {
  HaCore *core = self->core;
  HaTolerance *tolerance = &core->tolerance;
  for (int i = 0; i < core->n && tolerance->noisy; i++)
    tolerance->noise[i] = tolerance->noise[i] > DBL_MIN ? FADING * tolerance->noise[i] : 0;
  if (!core->fixed && core->h < SHORT_STEP * core->options.max_step)
    suspect(self, 1);
}
