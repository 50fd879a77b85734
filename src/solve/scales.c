/* Errors are relative to each state's present value, down to a floor: a small share of its peak, or
 * of the size that its sources and neighbours could plausibly give it. Too large an estimate would
 * cost accuracy unseen, and too small a one only time, so every choice here leans low. */
#include "solve/scales.h"

#include "solve/vector.h"

#include <float.h>

enum { LONGEST_INTERVAL = 128, DRIVE_LIFETIME = 16, DRIVE_SAMPLES = 3 };

static const double FLOOR_SHARE = 1e-6;
static const double LEAST_FLOOR_SHARE = 100 * DBL_EPSILON; /* below this is rounding */
static const double UNDERFLOW = 1e-290;
static const double LEAST_RTOL = 20 * DBL_EPSILON;
static const double FIXED_STEP_RTOL = 1e-9; /* only the unit in which Newton's method measures */
static const double DRIVE_HORIZON = 1e-2;   /* of the longest step */
static const double STEPS_IN_HORIZON = 1e3;
static const double RESONANCE = 4; /* the gain allowed between two states that drive each other */

struct HaScales {
  HaCore *core;
  double *peak, *plausible, *drive, *sample;

  /* Sizes spread only from states that began to move earlier, so that no cycle can inflate them. */
  int *order, *rank;
  int n_ranked, n_unmoved;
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
  double **vectors[] = {&self->peak,       &self->plausible,      &self->drive,
                        &self->sample,     &tolerance->floor,     &tolerance->size,
                        &tolerance->noise, &tolerance->time_scale};
  for (size_t k = 0; k < sizeof vectors / sizeof *vectors; k++)
    *vectors[k] = ha_block_doubles(block, n);

  self->order = ha_block_take(block, n, sizeof(int));
  self->rank = ha_block_take(block, n, sizeof(int));
  if (block->failed)
    return NULL;

  tolerance->rtol = core->fixed ? FIXED_STEP_RTOL : ha_max(core->options.rtol, LEAST_RTOL);
  for (int j = 0; j < n; j++)
    self->rank[j] = n;
  return self;
}

static void update_floors(HaScales *self) {
  HaCore *core = self->core;
  HaTolerance *tolerance = &core->tolerance;
  const double atol = core->fixed ? 0 : core->options.atol;
  const double share = atol > 0 ? 0 : ha_max(tolerance->rtol * FLOOR_SHARE, LEAST_FLOOR_SHARE);
  const double least = ha_max(atol, UNDERFLOW);
  int n_unmoved = 0;
  for (int i = 0; i < core->n; i++) {
    self->peak[i] = ha_max(self->peak[i], fabs(core->x[i]));
    n_unmoved += self->peak[i] == 0;
    tolerance->size[i] = ha_max(self->peak[i], self->plausible[i]);
    tolerance->floor[i] = ha_max(share * tolerance->size[i], least);
  }
  self->n_unmoved = n_unmoved;
}

/* The rates that states at rest will soon have, if nothing else moves. True if any will. */
static bool sample_drive(HaScales *self, double horizon) {
  HaCore *core = self->core;
  bool driven = false;
  ha_clear(core->n, self->drive);
  for (int k = 0; k < DRIVE_SAMPLES; k++) {
    double t = core->t + horizon * ha_uneven(k);
    if (k > 0 && !ha_core_evaluate(core, t, core->x, self->sample))
      continue;
    const double *rates = k > 0 ? self->sample : core->rates;
    for (int i = 0; i < core->n; i++) {
      if (self->peak[i] == 0 && fabs(rates[i]) > self->drive[i]) {
        self->drive[i] = fabs(rates[i]);
        driven = true;
      }
    }
  }
  return driven;
}

/* Each state's decay time or its period with a partner, if that is less than the horizon. */
static void find_time_scales(HaScales *self, double horizon) {
  HaCore *core = self->core;
  const HaPattern *pattern = &core->problem->pattern;
  for (int j = 0; j < core->n; j++) {
    double squared_rate = 0;
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      squared_rate = ha_max(squared_rate, fabs(core->jacobian[k] * ha_core_mirrored(core, k)));
    core->tolerance.time_scale[j] = ha_min(1 / sqrt(squared_rate), horizon);
  }
}

/* How large an entry of the Jacobian could make the state of its row, for each unit of the state of
 * its column. Between two stores that exchange energy, it is at most an equal share of that. */
static double gain(const HaScales *self, int entry) {
  const HaCore *core = self->core;
  double forth = fabs(core->jacobian[entry]);
  double back = fabs(ha_core_mirrored(core, entry));
  double driven = forth * core->tolerance.time_scale[core->problem->pattern.rows[entry]];
  return back > 0 ? ha_min(RESONANCE * driven, sqrt(forth / back)) : driven;
}

static void rank_state(HaScales *self, int state) {
  if (self->rank[state] < self->core->n)
    return;
  self->rank[state] = self->n_ranked;
  self->order[self->n_ranked++] = state;
}

static void spread_sizes(HaScales *self) {
  HaCore *core = self->core;
  const HaPattern *pattern = &core->problem->pattern;
  for (int i = 0; i < core->n; i++) {
    self->plausible[i] = ha_max(fabs(core->x[i]), self->drive[i] * core->tolerance.time_scale[i]);
    if (self->plausible[i] > 0)
      rank_state(self, i);
  }
  for (int place = 0; place < self->n_ranked; place++) {
    int j = self->order[place];
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++) {
      int i = pattern->rows[k];
      double size = gain(self, k) * (self->rank[i] > place ? self->plausible[j] : fabs(core->x[j]));
      if (size > self->plausible[i] && isfinite(size)) {
        self->plausible[i] = size;
        rank_state(self, i);
      }
    }
  }
}

static void refresh(HaScales *self, double horizon) {
  if (self->core->jacobian_age != 0)
    ha_core_linearise(self->core, self->core->t, self->core->x);
  find_time_scales(self, horizon);
  spread_sizes(self);
  update_floors(self);
}

bool ha_scales_restart(HaScales *self) {
  HaCore *core = self->core;
  update_floors(self);
  double horizon =
      ha_min(DRIVE_HORIZON * core->options.max_step, ha_core_next_stop(core) - core->t);
  bool woken = self->n_unmoved > 0 && sample_drive(self, horizon);
  if (!woken && self->next_refresh > 0)
    return false;
  /* A first guess, which the Jacobian needs to know how far off a singular point to stand. */
  for (int i = 0; i < core->n; i++)
    self->plausible[i] = ha_max(self->plausible[i], self->drive[i] * horizon);
  update_floors(self);
  refresh(self, horizon);
  self->age = 0;
  self->next_refresh = 1;
  return true;
}

void ha_scales_advance(HaScales *self) {
  HaCore *core = self->core;
  update_floors(self);
  if (++self->age < self->next_refresh)
    return;
  self->next_refresh += self->age < LONGEST_INTERVAL ? self->age : LONGEST_INTERVAL;
  if (self->age >= DRIVE_LIFETIME)
    ha_clear(core->n, self->drive);
  refresh(self, ha_min(STEPS_IN_HORIZON * core->h, core->options.max_step));
}

double ha_scales_peak(const HaScales *scales, int state) {
  return scales->peak[state];
}
