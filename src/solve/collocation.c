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
  double *increments[HA_MAX_NODES], *residuals;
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

/* Solves one mode's system for its share of the residuals, and adds that to the correction. */
HA_SPECIALISED void correct_mode(int stages, int width, bool is_first, const Collocation *self,
                                 const HaEigenmode *given) {
  const int n = self->core->n;
  const HaEigenmode mode = *given;
  const double *residuals = self->residuals;
  double *part = self->pairs, *correction = self->iteration.correction;
  HA_IN_LANES
  for (int i = 0; i < n; i++) {
    double re = 0, im = 0;
    HA_UNROLLED
    for (int s = 0; s < stages; s++) {
      re += mode.left[s][0] * residuals[s * n + i];
      im += mode.left[s][1] * residuals[s * n + i];
    }
    part[width * i] = re;
    if (width == 2)
      part[2 * i + 1] = im;
  }
  (width == 2 ? ha_matrix_solve_complex : ha_matrix_solve)(self->core->matrix, part);
  HA_IN_LANES
  for (int i = 0; i < n; i++) {
    const double re = part[width * i], im = part[width * i + width - 1];
    HA_UNROLLED
    for (int s = 0; s < stages; s++) {
      const double share =
          width == 2 ? 2 * (mode.right[s][0] * re - mode.right[s][1] * im) : mode.right[s][0] * re;
      correction[s * n + i] = is_first ? share : correction[s * n + i] + share;
    }
  }
}

/* From the rates, which the correction holds. Two stages have a complex mode; three, a real one
 * before it. */
HA_SPECIALISED void correct_stages(int stages, const Collocation *self) {
  const int n = self->core->n;
  const double *rates = self->iteration.correction, *increments = self->iteration.increments;
  const double h = self->core->h;
  double a[HA_MAX_NODES][HA_MAX_NODES], *residuals = self->residuals;
  for (int s = 0; s < stages; s++)
    memcpy(a[s], self->tableau->a[s], sizeof a[s]);
  HA_IN_LANES
  for (int i = 0; i < n; i++) {
    HA_UNROLLED
    for (int s = 0; s < stages; s++) {
      double sum = a[s][0] * rates[i] + a[s][1] * rates[n + i];
      if (stages == 3)
        sum += a[s][2] * rates[2 * n + i];
      residuals[s * n + i] = h * sum - increments[s * n + i];
    }
  }
  if (stages == 3)
    correct_mode(stages, 1, true, self, &self->tableau->modes[0]);
  correct_mode(stages, 2, stages == 2, self, &self->tableau->modes[stages - 2]);
}

HA_VECTORISED static void find_correction(const Collocation *self) {
  if (self->tableau->stages == 2)
    correct_stages(2, self);
  else
    correct_stages(3, self);
}

static HaTrial correct(void *context) {
  Collocation *self = context;
  HaCore *core = self->core;
  const HaTableau *tableau = self->tableau;
  for (int s = 0; s < tableau->stages; s++) {
    ha_combine(core->n, self->point, core->x, 1, 1, (const double[]){1}, &self->increments[s]);
    if (!ha_core_evaluate(core, ha_core_time(core, tableau->c[s]), self->point,
                          self->iteration.correction + s * core->n))
      return HA_TRIAL_NO_VALUE;
  }
  for (const HaEigenmode *mode = tableau->modes; mode < tableau->modes + tableau->n_modes; mode++)
    if (!ha_matrix_prepare(core->matrix, core->h * mode->value[0], core->h * mode->value[1],
                           HA_SAME_SHIFT))
      return HA_TRIAL_DIVERGED;
  find_correction(self);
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
  for (int s = 0; s < stages && !block->failed; s++)
    self->increments[s] = self->iteration.increments + s * core->n;
  self->residuals = ha_block_doubles(block, (size_t)stages * core->n);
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
  ha_combine(n, self->miss, NULL, 1, 2, (const double[]){core->h, -1},
             (double *const[]){core->rates, terms[1]});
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
