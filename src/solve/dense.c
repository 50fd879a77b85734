#include "solve/dense.h"

#include "solve/vector.h"

void ha_dense_init(HaDense *dense, HaBlock *block, int n) {
  dense->n = n;
  for (int k = 0; k <= HA_MAX_DEGREE; k++)
    dense->terms[k] = ha_block_doubles(block, n);
}

void ha_dense_begin(HaDense *dense, int degree, double h, const double *x) {
  dense->degree = degree;
  dense->h = h;
  ha_copy(dense->n, dense->terms[0], x);
  for (int k = 1; k <= degree; k++)
    ha_clear(dense->n, dense->terms[k]);
}

void ha_dense_from_stages(HaDense *dense, const HaTableau *tableau, double h, const double *x,
                          double *const *rates) {
  dense->degree = tableau->dense_degree;
  dense->h = h;
  ha_copy(dense->n, dense->terms[0], x);
  for (int k = 0; k < dense->degree; k++)
    ha_combine(dense->n, dense->terms[k + 1], NULL, h, tableau->stages, tableau->dense[k], rates);
}

void ha_dense_value(const HaDense *dense, double theta, double *x) {
  double powers[HA_MAX_DEGREE] = {1};
  for (int k = 1; k < dense->degree; k++)
    powers[k] = powers[k - 1] * theta;
  ha_combine(dense->n, x, dense->terms[0], theta, dense->degree, powers, dense->terms + 1);
}

void ha_dense_slope(const HaDense *dense, double theta, double *slope) {
  double weights[HA_MAX_DEGREE] = {1};
  for (int k = 1; k < dense->degree; k++)
    weights[k] = weights[k - 1] * theta * (k + 1) / k;
  ha_combine(dense->n, slope, NULL, 1, dense->degree, weights, dense->terms + 1);
}

void ha_polynomial_add_root(double *coefficients, int degree, double root, double factor) {
  coefficients[degree + 1] = 0;
  for (int k = degree + 1; k >= 0; k--)
    coefficients[k] = ((k ? coefficients[k - 1] : 0) - root * coefficients[k]) * factor;
}
