/* Errors are relative to each state's present value, down to a floor: a small share of its peak, or
 * of the size that its sources and neighbours could plausibly give it. Too large an estimate would
 * cost accuracy unseen, and too small a one only time, so every choice here leans low. */
#include "solve/scales.h"

#include "solve/vector.h"

#include <float.h>

enum { LONGEST_INTERVAL = 128, DRIVE_LIFETIME = 16, DRIVE_SAMPLES = 8 };

static const double FLOOR_SHARE = 1e-6;
static const double LEAST_FLOOR_SHARE = 100 * DBL_EPSILON; /* below this is rounding */
static const double UNDERFLOW = 1e-290;
static const double LEAST_RTOL = 20 * DBL_EPSILON;
static const double FIXED_STEP_RTOL = 1e-9; /* only the unit in which Newton's method measures */
static const double DRIVE_STRIDE = 4, UNEVEN = 0.89;
static const double FIRST_HORIZON = 1e-2; /* of the longest step */
static const double STEPS_IN_HORIZON = 1e3;
static const double RESONANCE = 4; /* the gain allowed between two states that drive each other */

/* The rate that a state at rest was about to get, and how long that would take to rise. */
typedef struct {
  double rate, since, rise;
} Drive;

struct HaScales {
  HaCore *core;
  double *peak, *sample;
  double *plausible, *duration; /* a size, and the time in which it would be reached */
  Drive *drives;

  /* Sizes spread only from states that began to move earlier, so that no cycle can inflate them. */
  int *order, *rank;
  int n_ranked;
  long age, next_refresh; /* in steps since a state was last woken */
};

HaScales *ha_scales_new(HaCore *core) {
  HaTolerance *tolerance = &core->tolerance;
  HaBlock *block = &core->block;
  const int n = core->n;
  HaScales *self = ha_block_take(block, 1, sizeof *self);
  if (!self)
    return NULL;
  self->core = core;
  double **vectors[] = {&self->peak,       &self->plausible,      &self->duration,
                        &self->sample,     &tolerance->floor,     &tolerance->size,
                        &tolerance->noise, &tolerance->time_scale};
  for (size_t k = 0; k < sizeof vectors / sizeof *vectors; k++)
    *vectors[k] = ha_block_doubles(block, n);

  self->drives = ha_block_take(block, n, sizeof(Drive));
  self->order = ha_block_take(block, n, sizeof(int));
  self->rank = ha_block_take(block, n, sizeof(int));
  if (block->failed)
    return NULL;

  tolerance->rtol = core->fixed ? FIXED_STEP_RTOL : ha_max(core->options.rtol, LEAST_RTOL);
  for (int j = 0; j < n; j++)
    self->rank[j] = n;
  return self;
}

static double floor_share(const HaTolerance *tolerance) {
  return ha_max(tolerance->rtol * FLOOR_SHARE, LEAST_FLOOR_SHARE);
}

HA_VECTORISED static void update_floors(HaScales *self) {
  HaCore *core = self->core;
  HaTolerance *tolerance = &core->tolerance;
  const double atol = core->fixed ? 0 : core->options.atol;
  const double share = atol > 0 ? 0 : floor_share(tolerance);
  const double least = ha_max(atol, UNDERFLOW);
  const double *x = core->x, *plausible = self->plausible;
  double *peak = self->peak, *size = tolerance->size, *floors = tolerance->floor;
  const int n = core->n;
  HA_IN_LANES
  for (int i = 0; i < n; i++) {
    peak[i] = ha_max(peak[i], fabs(x[i]));
    size[i] = ha_max(peak[i], plausible[i]);
    floors[i] = ha_max(share * size[i], least);
  }
}

static bool has_unmoved_state(const HaScales *self) {
  for (int i = 0; i < self->core->n; i++)
    if (self->peak[i] == 0)
      return true;
  return false;
}

static bool drives_unmoved_state(const HaScales *self, const double *rates) {
  for (int i = 0; i < self->core->n; i++)
    if (self->peak[i] == 0 && rates[i] != 0)
      return true;
  return false;
}

static bool is_driven_at(HaScales *self, double delay) {
  HaCore *core = self->core;
  return ha_core_evaluate(core, core->t + delay, core->x, self->sample) &&
         drives_unmoved_state(self, self->sample);
}

/* The rates that states at rest would soon have if nothing else moved. Each is followed for as long
 * as it rises steeply, so that a source that starts gently shows its strength. True if any is. */
static bool sample_drive(HaScales *self) {
  HaCore *core = self->core;
  const double horizon = UNEVEN * ha_min(core->options.max_step, ha_core_next_stop(core) - core->t);
  if (!drives_unmoved_state(self, core->rates) && !is_driven_at(self, horizon) &&
      !is_driven_at(self, horizon / DRIVE_STRIDE))
    return false;
  double delay = horizon / pow(DRIVE_STRIDE, DRIVE_SAMPLES), before = delay;
  for (int i = 0; i < core->n; i++)
    if (self->peak[i] == 0)
      self->drives[i] = (Drive){fabs(core->rates[i]), core->t, delay};
  for (int k = 0; k < DRIVE_SAMPLES; k++) {
    delay *= DRIVE_STRIDE;
    const bool has_value = ha_core_evaluate(core, core->t + delay, core->x, self->sample);
    for (int i = 0; i < core->n && has_value; i++) {
      Drive *drive = &self->drives[i];
      if (self->peak[i] == 0 && drive->rise == before && fabs(self->sample[i]) >= 2 * drive->rate)
        *drive = (Drive){fabs(self->sample[i]), core->t, delay};
    }
    before = delay;
  }
  return true;
}

static void find_dampings(HaScales *self, double *dampings) {
  const HaCore *core = self->core;
  const HaPattern *pattern = &core->problem->pattern;
  ha_clear(core->n, dampings);
  for (int j = 0; j < core->n; j++)
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      if (pattern->rows[k] == j)
        dampings[j] = fabs(core->jacobian[k]);
}

/* Each state's decay time, or its period with a partner; infinite if it has neither. A partner too
 * damped to swing acts as a resistance. */
static void find_time_scales(HaScales *self) {
  HaCore *core = self->core;
  const HaPattern *pattern = &core->problem->pattern;
  double *dampings = self->sample;
  find_dampings(self, dampings);
  for (int j = 0; j < core->n; j++) {
    double rate = 0;
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++) {
      double swing = sqrt(fabs(core->jacobian[k] * ha_core_mirrored(core, k)));
      double damping = dampings[pattern->rows[k]];
      rate = ha_max(rate, swing < damping ? swing * (swing / damping) : swing);
    }
    core->tolerance.time_scale[j] = rate > 0 ? 1 / rate : INFINITY;
  }
}

/* How large an entry of the Jacobian could make the state of its row in a given time, for each unit
 * of the state of its column. Between two stores that exchange energy, at most an equal share. */
static double gain(const HaCore *core, int entry, double duration) {
  double forth = fabs(core->jacobian[entry]), back = fabs(ha_core_mirrored(core, entry));
  double driven =
      forth * ha_min(duration, core->tolerance.time_scale[core->problem->pattern.rows[entry]]);
  return back > 0 ? ha_min(RESONANCE * driven, sqrt(forth / back)) : driven;
}

static void offer(HaScales *self, int state, double size, double duration) {
  if (!(size > self->plausible[state] && isfinite(size)))
    return;
  self->plausible[state] = size;
  self->duration[state] = duration;
  if (self->rank[state] == self->core->n) {
    self->rank[state] = self->n_ranked;
    self->order[self->n_ranked++] = state;
  }
}

/* From each state's value, its drive, and the terms that the noise in its rate betrays. */
static void seed_sizes(HaScales *self, double horizon) {
  HaCore *core = self->core;
  HaTolerance *tolerance = &core->tolerance;
  ha_clear(core->n, self->plausible);
  for (int i = 0; i < core->n; i++) {
    const Drive *drive = &self->drives[i];
    const double time_scale = tolerance->time_scale[i];
    offer(self, i, fabs(core->x[i]), horizon);
    if (self->age < DRIVE_LIFETIME || core->t < drive->since + drive->rise)
      offer(self, i, drive->rate * ha_min(drive->rise, time_scale), ha_max(drive->rise, horizon));
    offer(self, i, tolerance->noise[i] * ha_min(core->h, time_scale) / floor_share(tolerance),
          horizon);
  }
  tolerance->has_new_noise = false;
}

static void refresh(HaScales *self, double horizon) {
  HaCore *core = self->core;
  const HaPattern *pattern = &core->problem->pattern;
  if (core->jacobian_age != 0)
    ha_core_linearise(core, core->t, core->x);
  find_time_scales(self);
  seed_sizes(self, horizon);
  for (int place = 0; place < self->n_ranked; place++) {
    const int j = self->order[place];
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++) {
      const int i = pattern->rows[k];
      if (self->rank[i] > place)
        offer(self, i, gain(core, k, self->duration[j]) * self->plausible[j], self->duration[j]);
      else
        offer(self, i, gain(core, k, horizon) * fabs(core->x[j]), horizon);
    }
  }
  update_floors(self);
}

bool ha_scales_restart(HaScales *self) {
  HaCore *core = self->core;
  update_floors(self);
  bool woken = has_unmoved_state(self) && sample_drive(self);
  if (!woken && self->next_refresh > 0)
    return false;
  self->age = 0;
  self->next_refresh = 1;
  /* A first guess, which the Jacobian needs to know how far off a singular point to stand. */
  for (int i = 0; i < core->n; i++)
    if (self->peak[i] == 0)
      self->plausible[i] = self->drives[i].rate * self->drives[i].rise;
  update_floors(self);
  refresh(self, FIRST_HORIZON * core->options.max_step);
  return true;
}

void ha_scales_advance(HaScales *self) {
  HaCore *core = self->core;
  update_floors(self);
  if (++self->age >= self->next_refresh)
    self->next_refresh += self->age < LONGEST_INTERVAL ? self->age : LONGEST_INTERVAL;
  else if (!core->tolerance.has_new_noise)
    return;
  refresh(self, ha_min(STEPS_IN_HORIZON * core->h, core->options.max_step));
}
