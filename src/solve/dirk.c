/* Diagonally implicit Runge–Kutta methods that have one value on the diagonal, perhaps after an
 * explicit first stage, and end on their last stage. */
#include "solve/implicit.h"
#include "solve/stepper.h"
#include "solve/vector.h"

typedef struct {
  HaCore *core;
  const HaTableau *tableau;
  HaStage stage;
  double *rates[HA_MAX_STAGES];
} Dirk;

static void *create(HaCore *core, const HaTableau *tableau) {
  Dirk *self = ha_block_take(&core->block, 1, sizeof *self);
  if (!self)
    return NULL;
  self->core = core;
  self->tableau = tableau;
  ha_stage_init(&self->stage, core, HA_SAME_SHIFT);
  for (int s = 0; s < tableau->stages; s++)
    self->rates[s] = ha_block_doubles(&core->block, core->n);
  return self;
}

static HaTrial solve_stage(Dirk *self, int s) {
  HaCore *core = self->core;
  HaStage *stage = &self->stage;
  if (self->tableau->a[s][s] == 0) {
    ha_copy(core->n, self->rates[s], core->rates);
    return HA_TRIAL_DONE;
  }
  ha_combine(core->n, stage->known, NULL, core->h, s, self->tableau->a[s], self->rates);
  stage->iteration.share = self->tableau->c[s];
  ha_implicit_predict(core, self->tableau->c[s], stage->iteration.increments);
  HaTrial trial = ha_iteration_run(&stage->iteration, core);
  /* Evaluating f instead would multiply what is left of the iteration's error by the stiffness. */
  for (int i = 0; i < core->n; i++)
    self->rates[s][i] = (stage->iteration.increments[i] - stage->known[i]) / stage->shift;
  return trial;
}

static HaTrial attempt(void *stepper) {
  Dirk *self = stepper;
  HaCore *core = self->core;
  HaStage *stage = &self->stage;
  const HaTableau *tableau = self->tableau;
  const double diagonal = tableau->a[tableau->stages - 1][tableau->stages - 1];
  stage->shift = core->h * diagonal;
  ha_implicit_begin(core, stage->shift, 0, stage->iteration.slack);
  for (int s = 0; s < tableau->stages; s++) {
    HaTrial trial = solve_stage(self, s);
    if (trial != HA_TRIAL_DONE)
      return trial;
  }
  for (int i = 0; i < core->n; i++)
    core->x_new[i] = core->x[i] + stage->iteration.increments[i];
  ha_dense_from_stages(&core->dense, tableau, core->h, core->x, self->rates);
  if (core->fixed)
    return HA_TRIAL_DONE;
  ha_combine(core->n, stage->known, NULL, core->h, tableau->stages, tableau->error, self->rates);
  core->error = ha_core_norm(core, stage->known);
  core->error_power = tableau->embedded_order + 1;
  return ha_implicit_check_dense(core, diagonal, stage->known, stage->point);
}

const HaFamily ha_family_dirk = {
    .create = create,
    .attempt = attempt,
    .controller = HA_CONTROLLER_GUSTAFSSON,
    .largest_growth = 5,
    .largest_held = 1.2,
};
