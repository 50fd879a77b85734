/* Builds an integrator and answers questions about it. The stepping is in step.c. */
#include "solve/driver.h"
#include "solve/interpolate.h"
#include "solve/matrix.h"
#include "solve/vector.h"

#include <assert.h>
#include <stdlib.h>

static const double STEPS_IN_SPAN = 100;

static int find_entry(const HaPattern *pattern, int row, int column) {
  int low = pattern->column_start[column], high = pattern->column_start[column + 1];
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (pattern->rows[middle] == row)
      return middle;
    if (pattern->rows[middle] < row)
      low = middle + 1;
    else
      high = middle;
  }
  return -1;
}

static void find_mirrors(HaCore *core, int entries) {
  const HaPattern *pattern = &core->problem->pattern;
  core->mirror = ha_block_take(&core->block, entries, sizeof(int));
  for (int j = 0; j < core->n && core->mirror; j++)
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      core->mirror[k] = find_entry(pattern, j, pattern->rows[k]);
}

static void init_core(HaCore *core, const HaProblem *problem, const HaIntegratorOptions *options) {
  const int n = problem->n_states, entries = n ? problem->pattern.column_start[n] : 0;
  core->problem = problem;
  core->options = *options;
  core->n = n;
  core->t = options->start;
  core->fixed = options->step > 0;
  core->culprit = -1;
  core->jacobian_age = -1;
  if (core->fixed)
    core->options.max_step = options->step;
  else if (!(options->max_step > 0))
    core->options.max_step =
        ha_max((options->stop - options->start) / STEPS_IN_SPAN, options->min_step);

  double **vectors[] = {&core->x,     &core->rates,      &core->x_new,      &core->rates_new,
                        &core->point, &core->scratch[0], &core->scratch[1], &core->ratios};
  for (size_t k = 0; k < sizeof vectors / sizeof *vectors; k++)
    *vectors[k] = ha_block_doubles(&core->block, n);
  core->jacobian = ha_block_doubles(&core->block, entries);
  core->spare_jacobian = ha_block_doubles(&core->block, entries);
  find_mirrors(core, entries);
  ha_dense_init(&core->last, &core->block, n);
  ha_dense_init(&core->dense, &core->block, n);
}

static HaStepper create_stepper(HaCore *core, const HaMethod *method) {
  return (HaStepper){method->family, method->family->create(core, method->tableau)};
}

static void init_steppers(HaIntegrator *self) {
  HaCore *core = &self->core;
  const HaMethod *method = ha_method_of(core->options.method);
  const HaMethod *stiff =
      method->when_stiff ? ha_method_of(ha_method_named(method->when_stiff)) : NULL;
  /* A fixed step gives no sign of stiffness until it is too late. */
  if (stiff && core->fixed) {
    method = stiff;
    stiff = NULL;
  }
  self->steppers[0] = create_stepper(core, method);
  self->stepper = &self->steppers[0];
  self->spectrum = ha_spectrum_new(core, !method->info.implicit);
  if (stiff) {
    self->steppers[1] = create_stepper(core, stiff);
    ha_stiffness_init(&self->stiffness, core, self->spectrum);
  }
  if (!method->info.implicit)
    ha_stability_init(&self->stability, core, self->spectrum, method->tableau);
}

HaIntegrator *ha_integrator_new(const HaProblem *problem, const HaIntegratorOptions *options,
                                const double *start_state) {
  assert(options->method->adaptive || options->step > 0);
  HaIntegrator *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  HaCore *core = &self->core;
  init_core(core, problem, options);
  self->scales = ha_scales_new(core);
  self->noise = ha_noise_new(core);
  self->crossings = ha_crossings_new(core);
  init_steppers(self);
  if (core->block.failed) {
    ha_integrator_free(self);
    return NULL;
  }
  ha_copy(core->n, core->x, start_state);
  self->needs_restart = true;
  self->last_start = self->last_end = self->refusals_since = core->t;
  return self;
}

void ha_integrator_free(HaIntegrator *integrator) {
  if (!integrator)
    return;
  ha_matrix_free(integrator->core.matrix);
  ha_block_release(&integrator->core.block);
  free(integrator);
}

bool ha_integrator_cross_event(HaIntegrator *integrator) {
  HaCore *core = &integrator->core;
  const HaProblem *problem = core->problem;
  core->stats.events++;
  integrator->needs_restart = true;
  return !problem->event || problem->event(problem->context, core->t, core->x);
}

double ha_integrator_time(const HaIntegrator *integrator) {
  return integrator->core.t;
}

const double *ha_integrator_state(const HaIntegrator *integrator) {
  return integrator->core.x;
}

void ha_integrator_interpolate(HaIntegrator *integrator, double t, double *x) {
  HaCore *core = &integrator->core;
  if (t >= core->t || core->t == integrator->last_start) {
    ha_copy(core->n, x, core->x);
    return;
  }
  double theta = (t - integrator->last_start) / (integrator->last_end - integrator->last_start);
  if (core->has_last) {
    ha_interpolate(core, &core->last, t, theta, x);
    return;
  }
  integrator->stepper->family->interpolate(integrator->stepper->state, theta, x);
  ha_core_lift_to_zero(core, x, core->x_new);
}

HaStats ha_integrator_stats(const HaIntegrator *integrator) {
  return integrator->core.stats;
}

HaStability ha_integrator_stability(const HaIntegrator *integrator) {
  return integrator->stability.report;
}

int ha_integrator_culprit(const HaIntegrator *integrator) {
  return ha_core_culprit(&integrator->core);
}
