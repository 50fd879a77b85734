/* Each routine is written once for entries of `width` doubles, and inlined for 1 and for 2. The
 * diagonal holds the reciprocals of the pivots. Zeros are skipped, as most models have many. */
#include "solve/small-lu.h"

#include <math.h>

#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED double magnitude(int width, const double *a) {
  return width == 1 ? fabs(a[0]) : fabs(a[0]) + fabs(a[1]);
}

SPECIALISED void exchange(int width, double *a, double *b) {
  for (int part = 0; part < width; part++) {
    double kept = a[part];
    a[part] = b[part];
    b[part] = kept;
  }
}

SPECIALISED void invert(int width, double *a) {
  if (width == 1) {
    a[0] = 1 / a[0];
    return;
  }
  double size = magnitude(width, a), real = a[0] / size, imaginary = a[1] / size;
  double divisor = real * a[0] + imaginary * a[1];
  a[0] = real / divisor;
  a[1] = -imaginary / divisor;
}

SPECIALISED void multiply(int width, double *a, const double *factor) {
  double real = a[0];
  a[0] *= factor[0];
  if (width == 2) {
    a[0] -= a[1] * factor[1];
    a[1] = a[1] * factor[0] + real * factor[1];
  }
}

/* to[i] -= column[i] · factor, for first ≤ i < end. */
SPECIALISED void eliminate(int width, double *restrict to, const double *restrict column,
                           const double *factor, int first, int end) {
  double real = factor[0], imaginary = width == 2 ? factor[1] : 0;
  if (real == 0 && imaginary == 0)
    return;
  for (int i = first * width; i < end * width; i += width) {
    if (width == 1) {
      to[i] -= column[i] * real;
    } else {
      to[i] -= column[i] * real - column[i + 1] * imaginary;
      to[i + 1] -= column[i] * imaginary + column[i + 1] * real;
    }
  }
}

SPECIALISED bool factor(int width, int n, double *matrix, int *pivots) {
  for (int k = 0; k < n; k++) {
    double *column = matrix + k * n * width;
    int best = k;
    for (int i = k + 1; i < n; i++)
      if (magnitude(width, column + i * width) > magnitude(width, column + best * width))
        best = i;
    pivots[k] = best;
    exchange(width, column + k * width, column + best * width);
    invert(width, column + k * width);
    if (!isfinite(magnitude(width, column + k * width)))
      return false;
    for (int i = k + 1; i < n; i++)
      multiply(width, column + i * width, column + k * width);
    for (int j = k + 1; j < n; j++) {
      double *other = matrix + j * n * width;
      exchange(width, other + k * width, other + best * width);
      eliminate(width, other, column, other + k * width, k + 1, n);
    }
  }
  return true;
}

SPECIALISED void solve(int width, int n, const double *matrix, const int *pivots, double *x) {
  for (int k = 0; k < n; k++) {
    exchange(width, x + k * width, x + pivots[k] * width);
    eliminate(width, x, matrix + k * n * width, x + k * width, k + 1, n);
  }
  for (int k = n - 1; k >= 0; k--) {
    const double *column = matrix + k * n * width;
    multiply(width, x + k * width, column + k * width);
    eliminate(width, x, column, x + k * width, 0, k);
  }
}

bool ha_small_factor(int size, bool is_complex, double *matrix, int *pivots) {
  return is_complex ? factor(2, size, matrix, pivots) : factor(1, size, matrix, pivots);
}

void ha_small_solve(int size, bool is_complex, const double *matrix, const int *pivots,
                    double *vector) {
  if (is_complex)
    solve(2, size, matrix, pivots, vector);
  else
    solve(1, size, matrix, pivots, vector);
}
