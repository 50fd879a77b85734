/* Small operations on numbers and arrays, for use within the solvers. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Unlike fmax() and fmin(), these compile to one instruction. If either is NaN they give `b`. */
static inline double ha_max(double a, double b) {
  return a > b ? a : b;
}

static inline double ha_min(double a, double b) {
  return a < b ? a : b;
}

static inline void ha_copy(int n, double *to, const double *from) {
  if (n > 0)
    memcpy(to, from, sizeof *to * n);
}

static inline void ha_clear(int n, double *vector) {
  memset(vector, 0, sizeof *vector * n);
}

static inline void ha_add_scaled(int n, double *to, double factor, const double *from) {
  for (int i = 0; i < n; i++)
    to[i] += factor * from[i];
}

/* to = base + factor · Σ weights[k] · vectors[k]. The base may be NULL, or `to` itself. */
static inline void ha_combine(int n, double *to, const double *base, double factor, int count,
                              const double *weights, double *const *vectors) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int k = 0; k < count; k++)
      sum += weights[k] * vectors[k][i];
    to[i] = base ? base[i] + factor * sum : factor * sum;
  }
}

static inline void ha_swap(double **a, double **b) {
  double *kept = *a;
  *a = *b;
  *b = kept;
}

static inline bool ha_all_finite(int n, const double *vector) {
  for (int i = 0; i < n; i++)
    if (!isfinite(vector[i]))
      return false;
  return true;
}

typedef union {
  double value;
  uint64_t bits;
} HaBits;

/* The largest power of two not above a positive normal number. Scaling by it does not round. */
static inline double ha_power_of_two(double x) {
  return (HaBits){.bits = (HaBits){x}.bits & UINT64_C(0x7ff0000000000000)}.value;
}

/* A sequence in [0, 1) that no symmetry or period of a model is likely to share. */
static inline double ha_uneven(long index) {
  double golden = 0.6180339887498949 * (double)(index + 1);
  return golden - floor(golden);
}
