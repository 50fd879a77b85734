/* Explicit Runge–Kutta methods. */
#include "solve/stepper.h"
#include "solve/vector.h"

typedef struct {
  HaCore *core;
  const HaTableau *tableau;
  bool ends_on_last_stage;
  /* The start and the outer rates are the core's own arrays, which last until the next attempt. */
  double h, *start, *rates[HA_MAX_STAGES], *errors;
} Explicit;

static void *create(HaCore *core, const HaTableau *tableau) {
  Explicit *self = ha_block_take(&core->block, 1, sizeof *self);
  if (!self)
    return NULL;
  *self = (Explicit){.core = core, .tableau = tableau, .ends_on_last_stage = true};
  for (int s = 0; s < tableau->stages; s++)
    self->ends_on_last_stage &= tableau->a[tableau->stages - 1][s] == tableau->b[s];
  for (int s = 1; s < tableau->stages - self->ends_on_last_stage; s++)
    self->rates[s] = ha_block_doubles(&core->block, core->n);
  self->errors = ha_block_doubles(&core->block, core->n);
  return self;
}

static HaTrial attempt(void *stepper) {
  Explicit *self = stepper;
  HaCore *core = self->core;
  const HaTableau *tableau = self->tableau;
  const int n = core->n, stages = tableau->stages;
  self->h = core->h;
  self->start = core->x;
  self->rates[0] = core->rates;
  if (self->ends_on_last_stage)
    self->rates[stages - 1] = core->rates_new;
  double *inner = core->problem->inbox ? core->problem->inbox : core->x_new;
  for (int s = 1; s < stages; s++) {
    double *point = s + 1 < stages ? inner : core->x_new;
    ha_combine(n, point, core->x, core->h, s, tableau->a[s], self->rates);
    if (!(s + 1 < stages ? ha_core_evaluate_stage : ha_core_evaluate)(
            core, ha_core_time(core, tableau->c[s]), point, self->rates[s]))
      return HA_TRIAL_NO_VALUE;
  }
  core->has_new_rates = self->ends_on_last_stage;
  if (!self->ends_on_last_stage)
    ha_combine(n, core->x_new, core->x, core->h, stages, tableau->b, self->rates);
  if (!core->fixed) {
    ha_combine(n, self->errors, NULL, core->h, stages, tableau->error, self->rates);
    core->error = ha_core_norm(core, self->errors);
    core->error_power = tableau->embedded_order + 1;
  }
  return HA_TRIAL_DONE;
}

static void densify(void *stepper, HaDense *dense) {
  Explicit *self = stepper;
  ha_dense_from_stages(dense, self->tableau, self->h, self->start, self->rates);
}

static void interpolate(void *stepper, double theta, double *x) {
  const Explicit *self = stepper;
  const HaTableau *tableau = self->tableau;
  double weights[HA_MAX_STAGES] = {0};
  for (int k = tableau->dense_degree - 1; k >= 0; k--)
    for (int s = 0; s < HA_MAX_STAGES; s++)
      weights[s] = (weights[s] + tableau->dense[k][s]) * theta;
  ha_combine(self->core->n, x, self->start, self->h, tableau->stages, weights, self->rates);
}

const HaFamily ha_family_explicit = {
    .create = create,
    .attempt = attempt,
    .densify = densify,
    .interpolate = interpolate,
    .controller = HA_CONTROLLER_PI,
    .largest_growth = 5,
};
