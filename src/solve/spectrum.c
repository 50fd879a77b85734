/* The iterations work on the matrix of sqrt|Jᵢⱼ·Jⱼᵢ|, which does not depend on the units of the
 * states. With the signs of J it has the eigenvalues of J wherever states act on each other
 * reciprocally, as stores of energy do, or in one direction only. */
#include "solve/spectrum.h"

#include "solve/backend.h"
#include "solve/vector.h"

enum { LARGEST_DENSE = 40, KRYLOV_SIZE = 24, POWERS = 8 };

static const double EXHAUSTED = 1e-10; /* a Krylov vector that adds no new direction */
static const double CONVERGED = 0.02;  /* a Ritz value this close to the radius may be believed */

struct HaSpectrum {
  HaCore *core;
  double *values, *vector, *product;
  double *basis, *matrix, *real, *imaginary, *work;
  double radius;
  int count;
  long radius_version, eigenvalue_version; /* of the Jacobian; both start at that of a zero one */
};

HaSpectrum *ha_spectrum_new(HaCore *core, bool with_eigenvalues) {
  HaBlock *block = &core->block;
  HaSpectrum *self = ha_block_take(block, 1, sizeof *self);
  if (!self)
    return NULL;
  const size_t n = core->n, size = n <= LARGEST_DENSE ? n : KRYLOV_SIZE;
  self->core = core;
  self->values = ha_block_doubles(block, n ? core->problem->pattern.column_start[n] : 0);
  self->vector = ha_block_doubles(block, n);
  self->product = ha_block_doubles(block, n);
  if (with_eigenvalues) {
    self->basis = ha_block_doubles(block, size < n ? size * n : 0);
    self->matrix = ha_block_doubles(block, size * size);
    self->real = ha_block_doubles(block, size);
    self->imaginary = ha_block_doubles(block, size);
    self->work = ha_block_doubles(block, HA_EIGENVALUE_WORK * size);
  }
  return self;
}

/* Four sums, so that no addition waits for the one before. */
static double dot(int n, const double *a, const double *b) {
  double sums[4] = {0};
  int i = 0;
  for (; i + 4 <= n; i += 4)
    for (int k = 0; k < 4; k++)
      sums[k] += a[i + k] * b[i + k];
  for (; i < n; i++)
    sums[0] += a[i] * b[i];
  return sums[0] + sums[1] + sums[2] + sums[3];
}

static void symmetrise(HaSpectrum *self, bool keep_signs) {
  const HaCore *core = self->core;
  for (int k = 0; k < core->problem->pattern.column_start[core->n]; k++) {
    double size = sqrt(fabs(core->jacobian[k] * ha_core_mirrored(core, k)));
    self->values[k] = keep_signs ? copysign(size, core->jacobian[k]) : size;
  }
}

static void multiply(HaSpectrum *self) {
  const HaPattern *pattern = &self->core->problem->pattern;
  ha_clear(pattern->size, self->product);
  for (int j = 0; j < pattern->size; j++)
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      self->product[pattern->rows[k]] += self->values[k] * self->vector[j];
}

/* Makes the product the next vector, of unit length. Returns its length before. */
static double normalise(HaSpectrum *self) {
  const int n = self->core->n;
  double length = sqrt(dot(n, self->product, self->product));
  if (!(isfinite(length) && length > 0)) {
    ha_clear(n, self->vector);
    return 0;
  }
  ha_combine(n, self->vector, NULL, 1 / length, 1, (const double[]){1}, &self->product);
  return length;
}

/* Without signs the matrix is symmetric and positive, so the growth rises steadily to its radius.
 */
static double iterate_powers(HaSpectrum *self, bool keep_signs) {
  const int n = self->core->n;
  if (n == 0)
    return 0;
  symmetrise(self, keep_signs);
  for (int i = 0; i < n; i++)
    self->vector[i] = keep_signs ? ha_uneven((long)i * i) - 0.5 : 1;
  double growth = 0;
  for (int k = 0; k < POWERS; k++) {
    multiply(self);
    growth = normalise(self);
  }
  return growth;
}

double ha_spectrum_radius(HaSpectrum *self) {
  if (self->radius_version != self->core->jacobian_version)
    self->radius = iterate_powers(self, false);
  self->radius_version = self->core->jacobian_version;
  return self->radius;
}

static int find_all(HaSpectrum *self) {
  const HaCore *core = self->core;
  const HaPattern *pattern = &core->problem->pattern;
  const int n = core->n;
  ha_clear(n * n, self->matrix);
  for (int j = 0; j < n; j++)
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      self->matrix[j * n + pattern->rows[k]] = core->jacobian[k];
  return ha_backend.eigenvalues(n, self->matrix, self->real, self->imaginary, self->work) ? n : 0;
}

/* Arnoldi's iteration, from where the powers left off. */
static int find_outermost(HaSpectrum *self) {
  const size_t n = self->core->n;
  const double radius = iterate_powers(self, true);
  ha_clear(KRYLOV_SIZE * KRYLOV_SIZE, self->matrix);
  for (int j = 0; j < KRYLOV_SIZE; j++) {
    double *column = self->matrix + j * KRYLOV_SIZE;
    ha_copy(n, self->basis + j * n, self->vector);
    multiply(self);
    for (int i = 0; i <= j; i++) {
      column[i] = dot(n, self->basis + i * n, self->product);
      ha_add_scaled(n, self->product, -column[i], self->basis + i * n);
    }
    double length = normalise(self);
    if (j + 1 == KRYLOV_SIZE || length <= EXHAUSTED * radius)
      break;
    column[j + 1] = length;
  }
  if (!ha_all_finite(KRYLOV_SIZE * KRYLOV_SIZE, self->matrix) ||
      !ha_backend.eigenvalues(KRYLOV_SIZE, self->matrix, self->real, self->imaginary, self->work))
    return 0;

  double outermost = 0;
  int count = 0;
  for (int k = 0; k < KRYLOV_SIZE; k++)
    outermost = ha_max(outermost, hypot(self->real[k], self->imaginary[k]));
  for (int k = 0; k < KRYLOV_SIZE; k++) {
    if (hypot(self->real[k], self->imaginary[k]) >= (1 - CONVERGED) * outermost) {
      self->real[count] = self->real[k];
      self->imaginary[count++] = self->imaginary[k];
    }
  }
  return count;
}

int ha_spectrum_eigenvalues(HaSpectrum *self, const double **real, const double **imaginary) {
  if (self->eigenvalue_version != self->core->jacobian_version)
    self->count = self->core->n <= LARGEST_DENSE ? find_all(self) : find_outermost(self);
  self->eigenvalue_version = self->core->jacobian_version;
  *real = self->real;
  *imaginary = self->imaginary;
  return self->count;
}
