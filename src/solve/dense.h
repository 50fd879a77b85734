/* The solution within one step, as a polynomial in the share θ of the step. */
#pragma once

#include "solve/block.h"
#include "solve/tableau.h"

typedef struct {
  int n, degree;
  double h;
  bool is_stiff; /* the step outlasted some mode, and its real matrix is still factorised */
  double *terms[HA_MAX_DEGREE + 1]; /* by power of θ */
} HaDense;

void ha_dense_init(HaDense *dense, HaBlock *block, int n);
/* Starts a polynomial that stays at `x`. */
void ha_dense_begin(HaDense *dense, int degree, double h, const double *x);
/* The tableau's interpolant over the rates of its stages. */
void ha_dense_from_stages(HaDense *dense, const HaTableau *tableau, double h, const double *x,
                          double *const *rates);

void ha_dense_value(const HaDense *dense, double theta, double *x);
/* The derivative by θ. */
void ha_dense_slope(const HaDense *dense, double theta, double *slope);

/* Multiplies a scalar polynomial, by ascending powers, by (θ − root)·factor. */
void ha_polynomial_add_root(double *coefficients, int degree, double root, double factor);
