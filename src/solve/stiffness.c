/* A model is stiff while the steps are far longer than following its fastest mode would allow. */
#include "solve/stiffness.h"

#include "solve/vector.h"

enum { SHORTEST_INTERVAL = 10, LONGEST_INTERVAL = 50, STRIKES = 2, MOST_PATIENCE = 256 };
enum { SHORT_STAY = 50 };

/* The explicit pair follows a mode with |hλ| near 4·rtol^(1/5), and is stable up to 3.5. */
static const double BEYOND_FOLLOWING = 16, LEAST_THRESHOLD = 0.8, LARGEST_THRESHOLD = 2.2;

void ha_stiffness_init(HaStiffness *stiffness, HaCore *core, HaSpectrum *spectrum) {
  double threshold = BEYOND_FOLLOWING * pow(core->tolerance.rtol, 0.2);
  *stiffness = (HaStiffness){
      .core = core,
      .spectrum = spectrum,
      .threshold = ha_max(LEAST_THRESHOLD, ha_min(threshold, LARGEST_THRESHOLD)),
      .patience = STRIKES,
  };
}

static bool change_would_pay(HaStiffness *self, double h) {
  HaCore *core = self->core;
  if (core->jacobian_age < 0 || (core->jacobian_age > 0 && !self->stiff))
    ha_core_linearise(core, core->t, core->x);
  double reach = h * ha_spectrum_radius(self->spectrum);
  return self->stiff ? reach < self->threshold : reach > self->threshold;
}

bool ha_stiffness_advance(HaStiffness *self) {
  HaCore *core = self->core;
  const long steps = core->stats.steps, stay = steps - self->last_switch;
  self->longest_step = ha_max(self->longest_step, core->h);
  bool settled = self->strikes == 0 && stay > 10 * LONGEST_INTERVAL;
  if (steps - self->last_check < (settled ? LONGEST_INTERVAL : SHORTEST_INTERVAL))
    return false;
  self->strikes += change_would_pay(self, self->longest_step) ? 1 : -(self->strikes > 0);
  self->last_check = steps;
  self->longest_step = 0;
  if (self->strikes < (self->stiff ? STRIKES + 1 : self->patience))
    return false;

  /* Each visit that did not pay makes the next less likely. */
  if (self->stiff)
    self->patience = stay < SHORT_STAY ? (int)ha_min(2 * self->patience, MOST_PATIENCE) : STRIKES;
  self->stiff = !self->stiff;
  self->strikes = 0;
  self->last_switch = steps;
  core->stats.switches++;
  return true;
}
