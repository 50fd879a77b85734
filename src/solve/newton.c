/* Steps are judged by Deuflhard's natural monotonicity test: the correction that the same Jacobian
 * would make next must be smaller. That does not depend on the scale of any equation. */
#include "solve/newton-private.h"
#include "solve/vector.h"

#include <float.h>
#include <stdlib.h>

enum { MOST_ITERATIONS = 1000, ITERATIONS_A_START = 250, SCALAR_ITERATIONS = 40 };
enum { MOST_STARTS = 16, MOST_DAMPINGS = 40, MOST_EXTENSIONS = 40 };

static const double NOISE_MARGIN = 4;
static const double SUSPECT_NOISE = 1e3; /* times that at the last root */
static const double PROBE_DISTANCE = 1e-10;
static const double PROBE_MARGIN = 1e6;
static const double SLOPE_DISTANCE = 1e-14;
static const double PLAIN_PROGRESS = 0.1;
static const double ROUNDING = 8 * DBL_EPSILON, ROUGHLY = 1e-6, JUST_SHORT = 0.99;
static const double STRAYING = 0.01;
static const double CREEPING = 0.2; /* a double root contracts by 1/4, an exponential by 1/e */

HaNewton *ha_newton_new(const HaNewtonProblem *problem) {
  HaNewton *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  self->problem = *problem;
  int n = self->n = problem->pattern.size;
  double **vectors[] = {&self->residuals,   &self->noise,     &self->trusted,
                        &self->guess,       &self->base,      &self->step,
                        &self->scale,       &self->probe,     &self->probe_residuals,
                        &self->probe_noise, &self->correction};
  for (size_t k = 0; k < sizeof vectors / sizeof *vectors; k++)
    *vectors[k] = ha_block_doubles(&self->block, n);
  self->jacobian = ha_block_doubles(&self->block, n ? problem->pattern.column_start[n] : 0);
  self->linear = ha_linear_new(&problem->pattern);
  if (self->linear && !self->block.failed)
    return self;
  ha_newton_free(self);
  return NULL;
}

void ha_newton_free(HaNewton *newton) {
  if (!newton)
    return;
  ha_linear_free(newton->linear);
  ha_block_release(&newton->block);
  free(newton);
}

bool ha_newton_evaluate(HaNewton *self) {
  return ha_all_finite(self->n, self->x) &&
         self->problem.residual(self->problem.context, self->x, self->residuals);
}

static bool within(double residual, double bound) {
  return fabs(residual) < DBL_MIN || (fabs(residual) <= bound && isfinite(bound));
}

bool ha_newton_satisfies(const HaNewton *self, int equation) {
  return within(self->residuals[equation], NOISE_MARGIN * self->noise[equation]);
}

/* At a pole or an infinite slope the bound on the noise excuses any residual. Close by it does
 * not. */
static bool noise_holds_nearby(HaNewton *self) {
  const HaNewtonProblem *problem = &self->problem;
  bool probed = false, holds = true;
  for (int side = 1; side >= -1 && !probed; side -= 2) {
    for (int j = 0; j < self->n; j++)
      self->probe[j] = self->x[j] * (1 + side * PROBE_DISTANCE * (1 + ha_uneven(j)));
    probed = problem->residual(problem->context, self->probe, self->probe_residuals);
  }
  if (probed)
    problem->noise(problem->context, self->probe_noise);
  for (int i = 0; i < self->n && probed && holds; i++)
    holds = within(self->residuals[i], PROBE_MARGIN * self->probe_noise[i]);
  return ha_newton_evaluate(self) && probed && holds;
}

bool ha_newton_at_root(HaNewton *self) {
  self->problem.noise(self->problem.context, self->noise);
  bool suspect = false;
  for (int i = 0; i < self->n; i++) {
    if (!ha_newton_satisfies(self, i))
      return false;
    suspect |= !within(self->residuals[i], SUSPECT_NOISE * self->trusted[i]);
  }
  if (suspect && !noise_holds_nearby(self))
    return false;
  for (int i = 0; i < self->n; i++)
    self->trusted[i] = suspect ? self->probe_noise[i] : ha_min(self->noise[i], self->trusted[i]);
  return true;
}

/* An equation that holds and has no slope, as f·|f| = 0 has at rest, should not stop the others.
 * Any slope will keep its unknowns in place. */
static bool fill_flat_rows(HaNewton *self) {
  const HaPattern *pattern = &self->problem.pattern;
  const int entries = pattern->column_start[self->n];
  double *slope = self->correction;
  bool filled = false;
  ha_clear(self->n, slope);
  for (int k = 0; k < entries; k++)
    slope[pattern->rows[k]] += fabs(self->jacobian[k]);
  for (int k = 0; k < entries; k++) {
    if (slope[pattern->rows[k]] == 0 && ha_newton_satisfies(self, pattern->rows[k])) {
      self->jacobian[k] = 1 + ha_uneven(k);
      filled = true;
    }
  }
  return filled;
}

static bool linearise(HaNewton *self) {
  self->problem.jacobian(self->problem.context, self->jacobian);
  return self->n == 1 || ha_linear_factor(self->linear, self->jacobian);
}

/* Where a flow or a pressure drop is exactly 0, its law may show no slope. Just beside, it does. */
static bool linearise_beside(HaNewton *self) {
  double largest = 0;
  for (int j = 0; j < self->n; j++)
    largest = ha_max(largest, fabs(self->x[j]));
  for (int j = 0; j < self->n; j++) {
    double size = self->x[j] != 0 ? fabs(self->x[j]) : largest;
    self->probe[j] = self->x[j] + SLOPE_DISTANCE * size * (1 + ha_uneven(j));
  }
  bool has_value =
      self->problem.residual(self->problem.context, self->probe, self->probe_residuals);
  bool regular = has_value && linearise(self);
  return ha_newton_evaluate(self) && has_value &&
         (regular || (fill_flat_rows(self) && ha_linear_factor(self->linear, self->jacobian)));
}

static bool find_correction(HaNewton *self, double *correction) {
  for (int i = 0; i < self->n; i++)
    correction[i] = -self->residuals[i];
  if (self->n == 1)
    correction[0] /= self->jacobian[0];
  else
    ha_linear_solve(self->linear, correction);
  return ha_all_finite(self->n, correction);
}

/* An unknown's size, its step, or the size at which it would begin to matter in an equation. */
static void choose_scales(HaNewton *self) {
  const HaPattern *pattern = &self->problem.pattern;
  for (int j = 0; j < self->n; j++) {
    double matters = INFINITY;
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      matters =
          ha_min(self->noise[pattern->rows[k]] / DBL_EPSILON / fabs(self->jacobian[k]), matters);
    double size = fabs(self->base[j]) + fabs(self->step[j]);
    self->scale[j] = isfinite(matters) && self->n > 1 ? ha_max(size, matters) : size;
  }
}

static double scaled_dot(const HaNewton *self, const double *a, const double *b) {
  double sum = 0;
  for (int j = 0; j < self->n; j++)
    if (self->scale[j] > 0)
      sum += a[j] / self->scale[j] * (b[j] / self->scale[j]);
  return sum;
}

static double scaled_norm(const HaNewton *self, const double *a) {
  return sqrt(scaled_dot(self, a, a));
}

static double residual_over_noise(const HaNewton *self) {
  double worst = 0;
  for (int i = 0; i < self->n; i++)
    worst = ha_max(worst, fabs(self->residuals[i]) / (self->noise[i] + DBL_MIN));
  return worst;
}

/* What cancels to rounding becomes 0, as a root there has no scale to converge to. */
static bool move(HaNewton *self, double length, double rounding) {
  for (int j = 0; j < self->n; j++) {
    double x = self->base[j] + length * self->step[j];
    self->x[j] = fabs(x) <= rounding * fabs(self->base[j]) ? 0 : x;
  }
  return ha_newton_evaluate(self);
}

/* Whether some unknown is now further out than it was, which a norm can hide. */
static bool some_unknown_strays(const HaNewton *self) {
  for (int j = 0; j < self->n; j++)
    if (fabs(self->correction[j]) > 2 * fabs(self->step[j]) + STRAYING * self->scale[j])
      return true;
  return false;
}

static bool gets_nearer(HaNewton *self, double length, double *remaining) {
  if (!move(self, length, ROUGHLY) || !find_correction(self, self->correction))
    return false;
  double size = scaled_norm(self, self->correction);
  if (size > *remaining || scaled_dot(self, self->correction, self->step) < 0 ||
      some_unknown_strays(self))
    return false;
  *remaining = size;
  return true;
}

/* Goes on along the part of the step that remains, in doubling strides, short of passing a root.
 * The first stride is the one that lands on a double root. */
static bool extend(HaNewton *self, double contraction) {
  ha_copy(self->n, self->base, self->x);
  ha_copy(self->n, self->step, self->correction);
  double remaining = scaled_norm(self, self->step), length = 1 / contraction;
  if (!gets_nearer(self, length, &remaining))
    return gets_nearer(self, JUST_SHORT * length, &remaining) || move(self, 0, 0);
  for (int k = 0; k < MOST_EXTENSIONS && remaining > 0 && gets_nearer(self, 2 * length, &remaining);
       k++)
    length *= 2;
  return move(self, length, ROUGHLY);
}

static bool take_step(HaNewton *self) {
  if (!find_correction(self, self->step))
    return false;
  double before = residual_over_noise(self);
  ha_copy(self->n, self->base, self->x);
  bool has_value = move(self, 1, ROUNDING);
  if (has_value && residual_over_noise(self) < PLAIN_PROGRESS * before && isfinite(before))
    return true;

  choose_scales(self);
  double size = scaled_norm(self, self->step), length = 1;
  for (int k = 0; k < MOST_DAMPINGS && size > 0; k++) {
    double contraction = INFINITY;
    if (has_value && find_correction(self, self->correction))
      contraction = scaled_norm(self, self->correction) / size;
    /* Slight progress is welcome only onwards. Round a square root's zero it would be a swing. */
    bool onwards = contraction < 1 && scaled_dot(self, self->correction, self->step) > 0;
    if (onwards && k == 0 && contraction > CREEPING)
      return extend(self, contraction);
    if (onwards || contraction < 1 - length / 2)
      return true;
    length *= contraction < 4 ? 0.5 : 0.125;
    has_value = move(self, length, ROUNDING);
  }
  move(self, 0, 0);
  return false;
}

static bool iterate(HaNewton *self, int limit) {
  for (int k = 0; !ha_newton_at_root(self); k++)
    if (k == limit || self->iterations_left-- <= 0 ||
        !((linearise(self) && take_step(self)) ||
          (self->n > 1 && linearise_beside(self) && take_step(self))))
      return false;
  return true;
}

static bool start_from_guess(HaNewton *self) {
  ha_copy(self->n, self->x, self->guess);
  return ha_newton_evaluate(self) || ha_newton_find_footing(self);
}

static bool search(HaNewton *self) {
  if (!start_from_guess(self))
    return false;
  if (iterate(self, self->n == 1 ? SCALAR_ITERATIONS : ITERATIONS_A_START))
    return true;
  if (self->n == 1) {
    /* A root of even order has no change of sign, so the iteration may have been on its way. */
    double reached = self->x[0];
    if (start_from_guess(self) && ha_newton_bracket(self, 0, 0) && ha_newton_at_root(self))
      return true;
    self->x[0] = reached;
    return ha_newton_evaluate(self) && iterate(self, MOST_ITERATIONS);
  }
  for (int attempt = 0; attempt < MOST_STARTS && self->iterations_left > 0; attempt++)
    if (ha_newton_move_on(self, attempt) && iterate(self, ITERATIONS_A_START))
      return true;
  return false;
}

bool ha_newton_solve(HaNewton *newton, double *unknowns) {
  newton->x = unknowns;
  newton->iterations_left = MOST_ITERATIONS;
  for (int j = 0; j < newton->n; j++)
    newton->guess[j] = isfinite(unknowns[j]) ? unknowns[j] : 0;
  if (search(newton))
    return true;
  ha_copy(newton->n, unknowns, newton->guess);
  return false;
}
