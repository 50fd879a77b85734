#include "solve/linear.h"

#include "solve/backend.h"
#include "solve/block.h"
#include "solve/small-lu.h"
#include "solve/vector.h"

#include <float.h>
#include <stdlib.h>

enum { LARGEST_SMALL = 24, MOST_REFINEMENTS = 3 };
static const double DENSEST_SPARSE = 0.2;
static const double ACCEPTED_BACKWARD_ERROR = 4 * DBL_EPSILON;

struct HaLinear {
  HaBlock block;
  HaPattern pattern;
  int width;      /* doubles in an entry */
  double *values; /* equilibrated */
  double *row_scale, *column_scale;
  double *right, *residual, *terms; /* for refinement */
  void *sparse;                     /* or else: */
  double *dense;
  int *pivots;
};

static HaLinear *create(const HaPattern *pattern, int width) {
  HaLinear *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  HaBlock *block = &self->block;
  size_t n = pattern->size, entries = n ? pattern->column_start[n] : 0;
  self->pattern = *pattern;
  self->width = width;
  self->values = ha_block_doubles(block, entries * width);
  self->row_scale = ha_block_doubles(block, n);
  self->column_scale = ha_block_doubles(block, n);
  self->right = ha_block_doubles(block, n);
  self->residual = ha_block_doubles(block, n);
  self->terms = ha_block_doubles(block, n);
  if (n > LARGEST_SMALL && entries <= DENSEST_SPARSE * n * n) {
    self->sparse = ha_backend.sparse_new(pattern, width == 2);
  } else {
    self->dense = ha_block_doubles(block, n * n * width);
    self->pivots = ha_block_take(block, n, sizeof(int));
  }
  if (!block->failed && (self->sparse || self->dense))
    return self;
  ha_linear_free(self);
  return NULL;
}

HaLinear *ha_linear_new(const HaPattern *pattern) {
  return create(pattern, 1);
}

HaLinear *ha_linear_new_complex(const HaPattern *pattern) {
  return create(pattern, 2);
}

void ha_linear_free(HaLinear *linear) {
  if (!linear)
    return;
  if (linear->sparse)
    ha_backend.sparse_free(linear->sparse);
  ha_block_release(&linear->block);
  free(linear);
}

static double magnitude(const HaLinear *self, const double *values, int entry) {
  return self->width == 1 ? fabs(values[entry])
                          : fabs(values[2 * entry]) + fabs(values[2 * entry + 1]);
}

/* Brings the largest entry of each row, then of each column, near 1. */
static bool equilibrate(HaLinear *self, const double *values) {
  const int n = self->pattern.size, width = self->width;
  const int *start = self->pattern.column_start, *rows = self->pattern.rows;
  double *row_scale = self->row_scale;
  ha_clear(n, row_scale);
  for (int k = 0; k < start[n]; k++) {
    double size = magnitude(self, values, k);
    if (!isfinite(size))
      return false;
    row_scale[rows[k]] = ha_max(row_scale[rows[k]], size);
  }
  for (int i = 0; i < n; i++) {
    if (row_scale[i] < DBL_MIN)
      return false;
    row_scale[i] = 1 / ha_power_of_two(row_scale[i]);
  }
  for (int j = 0; j < n; j++) {
    double largest = 0;
    for (int k = start[j]; k < start[j + 1]; k++)
      largest = ha_max(largest, magnitude(self, values, k) * row_scale[rows[k]]);
    if (largest < DBL_MIN)
      return false;
    double scale = self->column_scale[j] = 1 / ha_power_of_two(largest);
    for (int k = start[j]; k < start[j + 1]; k++)
      for (int part = 0; part < width; part++)
        self->values[k * width + part] = values[k * width + part] * row_scale[rows[k]] * scale;
  }
  return true;
}

bool ha_linear_factor(HaLinear *linear, const double *values) {
  const int n = linear->pattern.size, width = linear->width;
  if (n == 0)
    return true;
  if (!equilibrate(linear, values))
    return false;
  if (linear->sparse)
    return ha_backend.sparse_factor(linear->sparse, linear->values);

  const int *start = linear->pattern.column_start, *rows = linear->pattern.rows;
  for (int j = 0; j < n; j++) {
    double *column = linear->dense + (size_t)j * n * width;
    ha_clear(n * width, column);
    for (int k = start[j]; k < start[j + 1]; k++)
      for (int part = 0; part < width; part++)
        column[rows[k] * width + part] = linear->values[k * width + part];
  }
  return (n <= LARGEST_SMALL ? ha_small_factor : ha_backend.dense_factor)(
      n, width == 2, linear->dense, linear->pivots);
}

static void rescale(const HaLinear *self, double *vector, const double *scale) {
  const int n = self->pattern.size, shift = self->width - 1;
  for (int i = 0; i < n << shift; i++)
    vector[i] *= scale[i >> shift];
}

static void substitute(HaLinear *self, double *vector) {
  const int n = self->pattern.size;
  if (self->sparse)
    ha_backend.sparse_solve(self->sparse, vector);
  else
    (n <= LARGEST_SMALL ? ha_small_solve : ha_backend.dense_solve)(n, self->width == 2, self->dense,
                                                                   self->pivots, vector);
}

void ha_linear_solve_unrefined(HaLinear *linear, double *vector) {
  rescale(linear, vector, linear->row_scale);
  substitute(linear, vector);
  rescale(linear, vector, linear->column_scale);
}

/* The largest share of its own terms by which an equation is missed. Leaves the residual. */
static double backward_error(HaLinear *self, const double *x) {
  const int n = self->pattern.size, *start = self->pattern.column_start;
  for (int i = 0; i < n; i++) {
    self->residual[i] = self->right[i];
    self->terms[i] = fabs(self->right[i]) + DBL_MIN;
  }
  for (int j = 0; j < n; j++) {
    for (int k = start[j]; k < start[j + 1]; k++) {
      double term = self->values[k] * x[j];
      self->residual[self->pattern.rows[k]] -= term;
      self->terms[self->pattern.rows[k]] += fabs(term);
    }
  }
  double worst = 0;
  for (int i = 0; i < n; i++)
    worst = ha_max(fabs(self->residual[i]) / self->terms[i], worst);
  return worst;
}

/* No equilibration suits every right-hand side. Refinement mends what a poor pivot has lost. */
void ha_linear_solve(HaLinear *linear, double *vector) {
  const int n = linear->pattern.size;
  if (n <= 1 || linear->width == 2) {
    ha_linear_solve_unrefined(linear, vector);
    return;
  }
  rescale(linear, vector, linear->row_scale);
  ha_copy(n, linear->right, vector);
  substitute(linear, vector);
  double previous = INFINITY;
  for (int round = 0; round < MOST_REFINEMENTS; round++) {
    double error = backward_error(linear, vector);
    if (error <= ACCEPTED_BACKWARD_ERROR || error > previous / 2)
      break;
    previous = error;
    substitute(linear, linear->residual);
    ha_add_scaled(n, vector, 1, linear->residual);
  }
  rescale(linear, vector, linear->column_scale);
}
