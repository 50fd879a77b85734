#include "analysis/region.h"

#include "solve/stepper.h"

#include <complex.h>
#include <math.h>
#include <string.h>

enum { HIGHEST_BDF = 5, BISECTIONS = 50 };
static const double ROUNDING = 1e-12;
/* Of |z|: every region's boundary is crossed between these, in strides of this ratio. */
static const double NEAREST = 0.01, FARTHEST = 100, STRIDE = 1.05;

typedef double Square[HA_MAX_STAGES][HA_MAX_STAGES];

const HaMethodInfo *ha_method_in_effect(const HaMethodInfo *method, bool fixed_step) {
  const HaMethod *it = ha_method_of(method);
  if (!fixed_step || (it->tableau && !it->when_stiff))
    return method;
  return ha_method_named(it->when_stiff ? it->when_stiff : "bdf2");
}

const HaTableau *ha_method_tableau(const HaMethodInfo *method) {
  return ha_method_of(method)->tableau;
}

/* det(I − z·M), by the Faddeev–LeVerrier recurrence. */
static void expand_determinant(int n, Square m, double *coefficients) {
  Square power = {{0}}, next;
  coefficients[0] = 1;
  for (int k = 1; k <= n; k++) {
    double trace = 0;
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        next[i][j] = coefficients[k - 1] * m[i][j];
        for (int l = 0; l < n; l++)
          next[i][j] += m[i][l] * power[l][j];
      }
      trace += next[i][i];
    }
    for (int i = 0; i < n; i++)
      memcpy(power[i], next[i], n * sizeof(double));
    coefficients[k] = fabs(trace) < ROUNDING ? 0 : -trace / k;
  }
}

/* R(z) = det(I − z·(A − 1·bᵀ)) / det(I − z·A). On this equation a Rosenbrock method is the
 * Runge–Kutta method with A + Γ. */
HaStabilityRegion ha_stability_region(const HaMethodInfo *method) {
  const HaTableau *tableau = ha_method_tableau(method);
  if (!tableau)
    return (HaStabilityRegion){.bdf_order = method->order};
  HaStabilityRegion region = {0};
  Square a, less_weights;
  for (int i = 0; i < tableau->stages; i++)
    for (int j = 0; j < tableau->stages; j++) {
      a[i][j] = tableau->a[i][j] + tableau->gamma[i][j];
      less_weights[i][j] = a[i][j] - tableau->b[j];
    }
  expand_determinant(tableau->stages, less_weights, region.above);
  expand_determinant(tableau->stages, a, region.below);
  return region;
}

static double squared(HaComplex z) {
  return creal(z) * creal(z) + cimag(z) * cimag(z);
}

static HaComplex evaluate(const double *coefficients, HaComplex z) {
  HaComplex value = 0;
  for (int k = HA_MAX_STAGES; k >= 0; k--)
    value = value * z + coefficients[k];
  return value;
}

/* Σ (1 − w)ʲ / j = z, where 1/w is the growth in a step, must have no root within the unit circle:
 * the Schur–Cohn test. */
static bool bdf_holds(int order, HaComplex z) {
  HaComplex c[HIGHEST_BDF + 1] = {-z};
  for (int j = 1; j <= order; j++) {
    double term = 1.0 / j;
    for (int k = 0; k <= j; k++) {
      c[k] += term;
      term *= -(1 - ROUNDING) * (j - k) / (k + 1);
    }
  }
  for (int degree = order; degree > 0; degree--) {
    if (!(squared(c[0]) > squared(c[degree])))
      return false;
    HaComplex next[HIGHEST_BDF], ratio = c[degree] * c[0] / squared(c[0]);
    for (int k = 0; k < degree; k++)
      next[k] = c[k] - ratio * conj(c[degree - k]);
    memcpy(c, next, degree * sizeof *c);
  }
  return true;
}

bool ha_stability_region_holds(const HaStabilityRegion *region, HaComplex z) {
  if (region->bdf_order)
    return bdf_holds(region->bdf_order, z);
  return squared(evaluate(region->above, z)) <=
         (1 + ROUNDING) * squared(evaluate(region->below, z));
}

static double reach_along(const HaStabilityRegion *region, HaComplex direction) {
  double within = 0, beyond = NEAREST;
  while (ha_stability_region_holds(region, beyond * direction)) {
    if (beyond > FARTHEST)
      return INFINITY;
    within = beyond;
    beyond *= STRIDE;
  }
  if (within == 0 && creal(direction) == 0)
    return 0;
  for (int k = 0; k < BISECTIONS; k++) {
    double middle = (within + beyond) / 2;
    *(ha_stability_region_holds(region, middle * direction) ? &within : &beyond) = middle;
  }
  return within;
}

double ha_stability_region_limit(const HaStabilityRegion *region, const HaComplex *eigenvalues,
                                 guint count) {
  double limit = INFINITY;
  for (guint k = 0; k < count; k++) {
    double size = cabs(eigenvalues[k]);
    if (size > 0 && creal(eigenvalues[k]) <= 0 && cimag(eigenvalues[k]) >= 0)
      limit = fmin(limit, reach_along(region, eigenvalues[k] / size) / size);
  }
  return limit;
}
