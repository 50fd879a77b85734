/* Small operations on numbers and arrays, for use within the solvers. */
#pragma once

#include "solve/lanes.h"

#include <float.h>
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

/* From this length on, a call to a vectorised loop pays. */
enum { HA_LONG_VECTOR = 6 };

void ha_add_scaled_long(int n, double *to, double factor, const double *from);
void ha_combine_long(int n, double *to, const double *base, double factor, int count,
                     const double *weights, double *const *vectors);
bool ha_all_within_long(int n, const double *vector, double bound);

static inline void ha_add_scaled(int n, double *to, double factor, const double *from) {
  if (n >= HA_LONG_VECTOR) {
    ha_add_scaled_long(n, to, factor, from);
    return;
  }
  for (int i = 0; i < n; i++)
    to[i] += factor * from[i];
}

/* to = base + factor · Σ weights[k] · vectors[k], of HA_MAX_STAGES terms at most. The base may be
 * NULL, and `to` may be any of the others. */
static inline void ha_combine(int n, double *to, const double *base, double factor, int count,
                              const double *weights, double *const *vectors) {
  if (n >= HA_LONG_VECTOR && count > 0) {
    ha_combine_long(n, to, base, factor, count, weights, vectors);
    return;
  }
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

/* Whether no magnitude is above the bound, or NaN. */
static inline bool ha_all_within(int n, const double *vector, double bound) {
  if (n >= HA_LONG_VECTOR)
    return ha_all_within_long(n, vector, bound);
  bool within = true;
  for (int i = 0; i < n; i++)
    within &= fabs(vector[i]) <= bound;
  return within;
}

static inline bool ha_all_finite(int n, const double *vector) {
  return ha_all_within(n, vector, DBL_MAX);
}

typedef union {
  double value;
  uint64_t bits;
} HaBits;

/* Of values that are neither negative nor NaN. */
HA_SPECIALISED double ha_largest(int n, const double *values) {
  double lanes[8] = {0};
  int i = 0;
  for (; i + 8 <= n; i += 8) {
    HA_IN_LANES
    for (int k = 0; k < 8; k++)
      lanes[k] = ha_max(lanes[k], values[i + k]);
  }
  double largest = 0;
  for (int k = 0; k < 8 && i > 0; k++)
    largest = ha_max(largest, lanes[k]);
  for (; i < n; i++)
    largest = ha_max(largest, values[i]);
  return largest;
}

/* The largest power of two not above a positive normal number. Scaling by it does not round. */
static inline double ha_power_of_two(double x) {
  return (HaBits){.bits = (HaBits){x}.bits & UINT64_C(0x7ff0000000000000)}.value;
}

/* A sequence in [0, 1) that no symmetry or period of a model is likely to share. */
static inline double ha_uneven(long index) {
  double golden = 0.6180339887498949 * (double)(index + 1);
  return golden - floor(golden);
}
