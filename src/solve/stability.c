#include "solve/stability.h"

#include "solve/vector.h"

#include <complex.h>

enum { CHECK_INTERVAL = 32, LONGEST_INTERVAL = 2048, STRIKES = 3, BISECTIONS = 60 };

static const double NOTICEABLE = 0.1; /* false growth over a run, as a logarithm */
static const double REAL_GROWTH_MARGIN =
    10; /* a mode that does grow may be overdone by this much */
static const double NEAR_THE_LIMIT = 0.7;
static const double SEEN_BY_CONTROL = 0.01; /* growth in a step that error control would let pass */
static const double LEAST_LIMIT = 1; /* of |hλ|, at which any adaptive method is held back */
static const double ROUNDING = 1e-14, LOSSLESS = 1e-7, VANISHING_STEP = 0.01;

void ha_stability_init(HaStabilityWatch *watch, HaCore *core, HaSpectrum *spectrum,
                       const HaTableau *tableau) {
  *watch = (HaStabilityWatch){.core = core,
                              .spectrum = spectrum,
                              .degree = tableau->stages,
                              .polynomial = {1},
                              .next_check = core->fixed ? 1 : CHECK_INTERVAL};
  double powers[HA_MAX_STAGES];
  for (int s = 0; s < tableau->stages; s++)
    powers[s] = 1;
  for (int k = 1; k <= tableau->stages; k++) {
    for (int s = tableau->stages - 1; s >= 0; s--) {
      watch->polynomial[k] += tableau->b[s] * powers[s];
      powers[s] = 0;
      for (int j = 0; j < s; j++)
        powers[s] += tableau->a[s][j] * powers[j];
    }
  }
}

/* The logarithm of the growth in one step that the mode does not really have. */
static double false_growth(const HaStabilityWatch *self, double complex z) {
  double complex value = 0;
  for (int k = self->degree; k >= 0; k--)
    value = value * z + self->polynomial[k];
  return log(cabs(value)) - REAL_GROWTH_MARGIN * ha_max(creal(z), 0);
}

/* The limit for one mode, given a step that is beyond it. */
static double stable_step(const HaStabilityWatch *self, double complex mode, double beyond,
                          double allowed) {
  double within = 0;
  for (int k = 0; k < BISECTIONS; k++) {
    double h = (within + beyond) / 2;
    *(false_growth(self, h * mode) <= allowed ? &within : &beyond) = h;
  }
  return creal(mode) >= 0 && within * cabs(mode) < VANISHING_STEP ? 0 : within;
}

/* The limit over the modes that gain more than `offence` in a step h, or INFINITY if none does. */
static double find_limit(HaStabilityWatch *self, double h, double offence, double allowed,
                         double *worst) {
  const double *real = NULL, *imaginary = NULL;
  int count = ha_spectrum_eigenvalues(self->spectrum, &real, &imaginary);
  double limit = INFINITY;
  *worst = 0;
  for (int k = 0; k < count; k++) {
    double decay = fabs(real[k]) < LOSSLESS * fabs(imaginary[k]) ? 0 : real[k];
    double complex mode = decay + I * imaginary[k];
    double growth = false_growth(self, h * mode);
    if (growth > offence) {
      limit = ha_min(limit, stable_step(self, mode, h, allowed));
      *worst = ha_max(*worst, growth);
    }
  }
  return limit;
}

static void check_fixed(HaStabilityWatch *self, long steps) {
  const HaIntegratorOptions *options = &self->core->options;
  const double h = ha_min(options->step, options->stop - options->start);
  double worst = 0, offence = NOTICEABLE * h / (options->stop - options->start);
  double limit = find_limit(self, h, offence, ROUNDING, &worst);
  if (self->false_growth == 0)
    self->first_seen = self->core->t;
  self->false_growth = worst > 0 ? self->false_growth + worst * steps : 0;
  if (self->false_growth > NOTICEABLE)
    self->report =
        (HaStability){.unstable = true, .largest_stable_step = limit, .time = self->first_seen};
}

static void check_adaptive(HaStabilityWatch *self) {
  const HaCore *core = self->core;
  double h = core->h / NEAR_THE_LIMIT, limit = INFINITY, worst = 0;
  if (h * ha_spectrum_radius(self->spectrum) > LEAST_LIMIT)
    limit = find_limit(self, h, SEEN_BY_CONTROL, SEEN_BY_CONTROL, &worst);
  if (self->strikes == 0)
    self->first_seen = core->t;
  /* One short step, as before an event, does not clear the record. */
  self->strikes += limit < NEAR_THE_LIMIT * core->options.max_step ? 1 : -(self->strikes > 0);
  if (self->strikes == STRIKES)
    self->report =
        (HaStability){.held_back = true, .largest_stable_step = limit, .time = self->first_seen};
}

/* A nonlinear model can overflow within a few steps of turning unstable. */
static bool is_leaping(const HaCore *core) {
  for (int i = 0; i < core->n; i++)
    if (core->x[i] != 0 && core->h * fabs(core->rates[i]) > 2 * core->tolerance.size[i])
      return true;
  return false;
}

void ha_stability_advance(HaStabilityWatch *self, bool is_last) {
  HaCore *core = self->core;
  const long steps = core->stats.steps;
  if (self->report.unstable || self->report.held_back || core->n == 0 ||
      (steps < self->next_check && !(core->fixed && (is_last || is_leaping(core)))))
    return;
  const long version = core->jacobian_version;
  if (core->jacobian_age != 0)
    ha_core_linearise(core, core->t, core->x);
  if (core->fixed)
    check_fixed(self, steps - self->last_check);
  else
    check_adaptive(self);

  /* New eigenvalues cost about as much as n² steps. */
  bool costly = core->fixed && version != core->jacobian_version;
  double interval =
      CHECK_INTERVAL + (costly ? ha_min(4.0 * core->n * core->n, LONGEST_INTERVAL) : 0);
  /* A method that is held back takes so many steps that a late check is soon enough. */
  if (!core->fixed && self->strikes == 0)
    interval = ha_max(interval, ha_min(0.5 * (double)steps, LONGEST_INTERVAL));
  self->last_check = steps;
  self->next_check = steps + (long)ha_min(interval, ha_max(steps, 1));
}
