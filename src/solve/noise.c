#include "solve/noise.h"

#include "solve/vector.h"

#include <float.h>

/* In short steps. */
enum { SHORTEST_WAIT = 16, LONGEST_WAIT = 1024, REJECTION = 4 };

static const double MARGIN = 100; /* Newton’s method works to a hundredth of the tolerance */
static const double FADING = 0.995;
static const double FEW_TICKS = 1e3;
static const double SHORT_STEP = 0.01; /* of the longest step */

struct HaNoise {
  HaCore *core;
  double *bounds;
  int suspicion, wait;
};

HaNoise *ha_noise_new(HaCore *core) {
  HaNoise *self = ha_block_take(&core->block, 1, sizeof *self);
  if (self)
    *self = (HaNoise){core, ha_block_doubles(&core->block, core->n), 0, SHORTEST_WAIT};
  return self;
}

/* At the far end of the step in time, but at the accepted state: a trial one may be wild. */
static void measure(HaNoise *self) {
  HaCore *core = self->core;
  HaTolerance *tolerance = &core->tolerance;
  if (!core->problem->noise(core->problem->context, core->t_new, core->x, self->bounds))
    return;
  bool matters = false;
  for (int i = 0; i < core->n; i++) {
    const double noise = MARGIN * self->bounds[i];
    if (!(noise > tolerance->noise[i] && isfinite(noise)) ||
        noise * ha_min(core->h, tolerance->time_scale[i]) < ha_core_weight(core, i, 0) / 2)
      continue;
    tolerance->noise[i] = noise;
    matters = tolerance->noisy = tolerance->has_new_noise = true;
  }
  self->wait = matters ? SHORTEST_WAIT : (int)ha_min(2 * self->wait, LONGEST_WAIT);
}

static void suspect(HaNoise *self, int amount) {
  HaCore *core = self->core;
  /* Near a pole in time, the ticks of the clock would pass for noise. */
  if (!core->problem->noise || core->h < FEW_TICKS * ha_core_resolution(core, core->t))
    return;
  self->suspicion += amount;
  if (self->suspicion < self->wait)
    return;
  self->suspicion = 0;
  measure(self);
}

void ha_noise_rejected(HaNoise *self) {
  self->wait = SHORTEST_WAIT;
  suspect(self, REJECTION);
}

void ha_noise_advance(HaNoise *self) {
  HaCore *core = self->core;
  HaTolerance *tolerance = &core->tolerance;
  for (int i = 0; i < core->n && tolerance->noisy; i++)
    tolerance->noise[i] = tolerance->noise[i] > DBL_MIN ? FADING * tolerance->noise[i] : 0;
  if (!core->fixed && core->h < SHORT_STEP * core->options.max_step)
    suspect(self, 1);
  else if (!core->fixed && self->suspicion > 0)
    self->suspicion--; /* an odd rejection among long steps is no sign of noise */
}
