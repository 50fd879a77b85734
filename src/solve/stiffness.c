/* A model is stiff while the steps are far longer than following its fastest mode would allow. */
#include "solve/stiffness.h"

#include "solve/vector.h"

enum { SHORTEST_INTERVAL = 10, LONGEST_INTERVAL = 50, STRIKES = 2, MOST_PATIENCE = 256 };
enum { SHORT_STAY = 50 };

/* The explicit pair follows a mode with |hλ| near 4·rtol^(1/5), and is stable up to 3.5. */
static const double STABLE_REACH = 3.5;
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

static double reach(HaStiffness *self, double h) {
  HaCore *core = self->core;
  if (core->jacobian_age < 0 || (core->jacobian_age > 0 && !self->stiff))
    ha_core_linearise(core, core->t, core->x);
  return h * ha_spectrum_radius(self->spectrum);
}

/* An unstable step stirs up the fast modes as far as the tolerance, which shows in their rates. So
 * unless changes have failed to pay, the first such step is not even tried. */
static bool is_about_to_be_unstable(HaStiffness *self, double next_step) {
  HaCore *core = self->core;
  const bool after_event = core->stats.events > self->events;
  self->events = core->stats.events;
  if (self->stiff || (self->patience > STRIKES && !after_event))
    return false;
  double h = ha_min(next_step, ha_core_next_stop(core) - core->t);
  return (after_event || h * ha_spectrum_radius(self->spectrum) > STABLE_REACH) &&
         reach(self, h) > STABLE_REACH;
}

static bool checks_agree(HaStiffness *self) {
  const long steps = self->core->stats.steps;
  self->longest_step = ha_max(self->longest_step, self->core->h);
  bool settled = self->strikes == 0 && steps - self->last_switch > 10 * LONGEST_INTERVAL;
  if (steps - self->last_check < (settled ? LONGEST_INTERVAL : SHORTEST_INTERVAL))
    return false;
  bool looks_stiff = reach(self, self->longest_step) > self->threshold;
  self->strikes += looks_stiff != self->stiff ? 1 : -(self->strikes > 0);
  self->last_check = steps;
  self->longest_step = 0;
  return self->strikes >= (self->stiff ? STRIKES + 1 : self->patience);
}

bool ha_stiffness_advance(HaStiffness *self, double next_step) {
  HaCore *core = self->core;
  if (!is_about_to_be_unstable(self, next_step) && !checks_agree(self))
    return false;
  /* Each visit that did not pay makes the next less likely. */
  const long stay = core->stats.steps - self->last_switch;
  if (self->stiff)
    self->patience = stay < SHORT_STAY ? (int)ha_min(2 * self->patience, MOST_PATIENCE) : STRIKES;
  self->stiff = !self->stiff;
  self->strikes = 0;
  self->last_switch = self->last_check = core->stats.steps;
  core->stats.switches++;
  return true;
}
