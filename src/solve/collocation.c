/* Fully implicit collocation methods. In the eigenvectors of the tableau's matrix the stages
 * separate, into one real system and one complex.
 *
 * The collocation polynomial misses the rate at the start of the step. That miss, damped for stiff
 * states, estimates the error, and adding it back raises the order of the dense output by one. */
#include "solve/implicit.h"
#include "solve/stepper.h"
#include "solve/vector.h"

static const double LEAST_ALLOWANCE = 1, ALLOWANCE = 0.1, DENSE_ALLOWANCE = 4;

typedef struct {
  HaCore *core;
  const HaTableau *tableau;
  HaIteration iteration;
  double *increments[HA_MAX_NODES], *rates[HA_MAX_NODES];
  double *point, *miss, *pairs;
  double basis[HA_MAX_NODES + 1][HA_MAX_NODES]; /* by power of θ, then by stage */
  double end[HA_MAX_NODES];                     /* the basis at θ = 1 */
  double bump[HA_MAX_NODES + 2];                /* has slope 1 at 0, and 0 at each node */
  double allowance;                             /* for the estimate, whose order is lower */
} Collocation;

static void find_polynomials(Collocation *self) {
  const int stages = self->tableau->stages;
  const double *c = self->tableau->c;
  double slope[HA_MAX_NODES + 1] = {1};
  for (int s = 0; s < stages; s++) {
    ha_polynomial_add_root(slope, s, c[s], -1 / c[s]);
    double lagrange[HA_MAX_NODES + 1] = {0, 1 / c[s]};
    self->end[s] = 1 / c[s];
    for (int other = 0, degree = 1; other < stages; other++) {
      if (other == s)
        continue;
      ha_polynomial_add_root(lagrange, degree++, c[other], 1 / (c[s] - c[other]));
      self->end[s] *= (1 - c[other]) / (c[s] - c[other]);
    }
    for (int k = 0; k <= stages; k++)
      self->basis[k][s] = lagrange[k];
  }
  for (int k = 0; k <= stages; k++)
    self->bump[k + 1] = slope[k] / (k + 1);
}

/* Overwrites a real vector with its image under the inverse matrix of the first mode, or the real
 * part of that. */
static void damp(Collocation *self, double *vector) {
  HaCore *core = self->core;
  if (self->tableau->modes[0].value[1] == 0) {
    ha_matrix_solve(core->matrix, vector);
    return;
  }
  for (int i = 0; i < core->n; i++) {
    self->pairs[2 * i] = vector[i];
    self->pairs[2 * i + 1] = 0;
  }
  ha_matrix_solve_complex(core->matrix, self->pairs);
  for (int i = 0; i < core->n; i++)
    vector[i] = self->pairs[2 * i];
}

/* Adds to the correction its part along one mode. The residuals are in `rates`. */
static void correct_mode(Collocation *self, const HaMode *mode) {
  const int n = self->core->n, stages = self->tableau->stages, width = mode->value[1] ? 2 : 1;
  double *part = self->pairs;
  ha_clear(width * n, part);
  for (int s = 0; s < stages; s++)
    for (int p = 0; p < width; p++)
      for (int i = 0; i < n; i++)
        part[width * i + p] += mode->left[s][p] * self->rates[s][i];
  (width == 2 ? ha_matrix_solve_complex : ha_matrix_solve)(self->core->matrix, part);
  for (int s = 0; s < stages; s++) {
    double *correction = self->iteration.correction + s * n;
    for (int p = 0; p < width; p++) {
      double factor = (p ? -width : width) * mode->right[s][p];
      for (int i = 0; i < n; i++)
        correction[i] += factor * part[width * i + p];
    }
  }
}

static HaTrial correct(void *context) {
  Collocation *self = context;
  HaCore *core = self->core;
  const HaTableau *tableau = self->tableau;
  const int n = core->n, stages = tableau->stages;
  double *evaluated[HA_MAX_NODES];
  for (int s = 0; s < stages; s++) {
    evaluated[s] = self->iteration.correction + s * n;
    for (int i = 0; i < n; i++)
      self->point[i] = core->x[i] + self->increments[s][i];
    if (!ha_core_evaluate(core, ha_core_time(core, tableau->c[s]), self->point, evaluated[s]))
      return HA_TRIAL_NO_VALUE;
  }
  for (int s = 0; s < stages; s++) {
    ha_combine(n, self->rates[s], NULL, core->h, stages, tableau->a[s], evaluated);
    ha_add_scaled(n, self->rates[s], -1, self->increments[s]);
  }
  ha_clear(stages * n, self->iteration.correction);
  for (int m = 0; m < tableau->n_modes; m++) {
    const HaMode *mode = &tableau->modes[m];
    if (!ha_matrix_prepare(core->matrix, core->h * mode->value[0], core->h * mode->value[1],
                           HA_SAME_SHIFT))
      return HA_TRIAL_DIVERGED;
    correct_mode(self, mode);
  }
  return HA_TRIAL_DONE;
}

static void *create(HaCore *core, const HaTableau *tableau) {
  HaBlock *block = &core->block;
  Collocation *self = ha_block_take(block, 1, sizeof *self);
  if (!self)
    return NULL;
  const int stages = tableau->stages;
  self->core = core;
  self->tableau = tableau;
  ha_iteration_init(&self->iteration, core, stages);
  self->iteration.context = self;
  self->iteration.correct = correct;
  self->iteration.share = tableau->c[stages - 1];
  for (int s = 0; s < stages && !block->failed; s++) {
    self->increments[s] = self->iteration.increments + s * core->n;
    self->rates[s] = ha_block_doubles(block, core->n);
  }
  self->point = ha_block_doubles(block, core->n);
  self->miss = ha_block_doubles(block, core->n);
  self->pairs = ha_block_doubles(block, 2 * (size_t)core->n);
  core->matrix = ha_matrix_new(core, tableau->modes[0].value[1] == 0, true);
  find_polynomials(self);
  /* The estimate goes as h^(stages + 1), and the error itself as h^(2·stages) or better. */
  const double exponent = (stages + 1) / (2.0 * stages) - 1;
  self->allowance = ha_max(LEAST_ALLOWANCE, ALLOWANCE * pow(core->tolerance.rtol, exponent));
  return self;
}

static void fill_dense(Collocation *self) {
  HaCore *core = self->core;
  const int n = core->n, stages = self->tableau->stages;
  double **terms = core->dense.terms;
  ha_dense_begin(&core->dense, stages + 1, core->h, core->x);
  for (int k = 1; k <= stages; k++)
    ha_combine(n, terms[k], NULL, 1, stages, self->basis[k], self->increments);
  for (int i = 0; i < n; i++)
    self->miss[i] = core->h * core->rates[i] - terms[1][i];
  damp(self, self->miss);
  for (int k = 1; k <= stages + 1; k++)
    ha_add_scaled(n, terms[k], self->bump[k], self->miss);
}

static HaTrial attempt(void *stepper) {
  Collocation *self = stepper;
  HaCore *core = self->core;
  const HaTableau *tableau = self->tableau;
  const double *shift = tableau->modes[0].value;
  ha_implicit_begin(core, core->h * shift[0], core->h * shift[1], HA_SAME_SHIFT);
  for (int s = 0; s < tableau->stages; s++)
    ha_implicit_predict(core, tableau->c[s], self->increments[s]);
  HaTrial trial = ha_iteration_run(&self->iteration, core);
  if (trial != HA_TRIAL_DONE)
    return trial;
  ha_combine(core->n, core->x_new, core->x, 1, tableau->stages, self->end, self->increments);
  fill_dense(self);
  if (core->fixed)
    return HA_TRIAL_DONE;

  core->error = shift[0] * ha_core_norm(core, self->miss) / self->allowance;
  core->error_power = tableau->stages + 1;
  if (core->error > 1)
    return HA_TRIAL_DONE;
  if (!ha_implicit_defect(core, self->miss, self->point))
    return HA_TRIAL_NO_VALUE;
  damp(self, self->miss);
  core->error = ha_max(core->error, shift[0] * ha_core_norm(core, self->miss) / DENSE_ALLOWANCE);
  return HA_TRIAL_DONE;
}

const HaFamily ha_family_collocation = {
    .create = create,
    .attempt = attempt,
    .controller = HA_CONTROLLER_GUSTAFSSON,
    .largest_growth = 5,
    .largest_held = 1.2,
};
