/* Rosenbrock methods. Each stage is one linear solve:
 *   (I − hγJ)·kᵢ = f(t + cᵢh, x + hΣaᵢⱼkⱼ) + hJ·Σγᵢⱼkⱼ + hγᵢ·∂f/∂t.
 * Solving for Σγᵢⱼkⱼ, the diagonal included, avoids the product with J. */
#include "solve/implicit.h"
#include "solve/stepper.h"
#include "solve/vector.h"

typedef struct {
  HaCore *core;
  const HaTableau *tableau;
  double *rates[HA_MAX_STAGES], *earlier, *point;
} Rosenbrock;

static void *create(HaCore *core, const HaTableau *tableau) {
  Rosenbrock *self = ha_block_take(&core->block, 1, sizeof *self);
  if (!self)
    return NULL;
  self->core = core;
  self->tableau = tableau;
  for (int s = 0; s < tableau->stages; s++)
    self->rates[s] = ha_block_doubles(&core->block, core->n);
  self->earlier = ha_block_doubles(&core->block, core->n);
  self->point = ha_block_doubles(&core->block, core->n);
  core->time_slope = ha_block_doubles(&core->block, core->n);
  core->matrix = ha_matrix_new(core, true, false);
  return self;
}

static bool solve_stage(Rosenbrock *self, int s) {
  HaCore *core = self->core;
  const HaTableau *tableau = self->tableau;
  const int n = core->n;
  double *k = self->rates[s];
  if (s == 0) {
    ha_copy(n, k, core->rates);
  } else {
    ha_combine(n, self->point, core->x, core->h, s, tableau->a[s], self->rates);
    if (!ha_core_evaluate(core, ha_core_time(core, tableau->c[s]), self->point, k))
      return false;
  }
  double row_sum = 0;
  for (int j = 0; j <= s; j++)
    row_sum += tableau->gamma[s][j];
  ha_combine(n, self->earlier, NULL, 1 / tableau->gamma[s][s], s, tableau->gamma[s], self->rates);
  for (int i = 0; i < n; i++)
    k[i] += self->earlier[i] + core->h * row_sum * core->time_slope[i];
  ha_matrix_solve(core->matrix, k);
  ha_add_scaled(n, k, -1, self->earlier);
  return true;
}

/* No iteration is there to fail when one linearisation will not do for a whole fixed step. An
 * error that exceeds all that the state has been, and leaves it no digit, shows the same. */
static bool has_run_away(HaCore *core, const double *errors) {
  for (int i = 0; i < core->n; i++)
    if (core->tolerance.size[i] > 0 &&
        fabs(errors[i]) > ha_max(core->tolerance.size[i], fabs(core->x_new[i]) / 10)) {
      core->culprit = i;
      return true;
    }
  return false;
}

static HaTrial attempt(void *stepper) {
  Rosenbrock *self = stepper;
  HaCore *core = self->core;
  const HaTableau *tableau = self->tableau;
  const double diagonal = tableau->gamma[0][0];
  /* The order does not need a fresh Jacobian, but the accuracy of stiff states does. */
  if (core->jacobian_age != 0)
    ha_core_linearise(core, core->t, core->x);
  if (!ha_matrix_prepare(core->matrix, core->h * diagonal, 0, HA_SAME_SHIFT))
    return HA_TRIAL_DIVERGED;
  for (int s = 0; s < tableau->stages; s++)
    if (!solve_stage(self, s))
      return HA_TRIAL_NO_VALUE;
  ha_combine(core->n, core->x_new, core->x, core->h, tableau->stages, tableau->b, self->rates);
  ha_dense_from_stages(&core->dense, tableau, core->h, core->x, self->rates);
  ha_combine(core->n, self->earlier, NULL, core->h, tableau->stages, tableau->error, self->rates);
  if (core->fixed)
    return has_run_away(core, self->earlier) ? HA_TRIAL_DIVERGED : HA_TRIAL_DONE;
  core->error = ha_core_norm(core, self->earlier);
  core->error_power = tableau->embedded_order + 1;
  return ha_implicit_check_dense(core, diagonal, self->earlier, self->point);
}

const HaFamily ha_family_rosenbrock = {
    .create = create,
    .attempt = attempt,
    .controller = HA_CONTROLLER_GUSTAFSSON,
    .largest_growth = 5,
    .largest_held = 1.2,
};
