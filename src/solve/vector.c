#include "solve/vector.h"

#include "solve/tableau.h"

HA_SPECIALISED void combine(int count, int n, double *to, const double *base, double factor,
                            const double *given_weights, double *const *given_vectors) {
  double weights[HA_MAX_STAGES];
  const double *vectors[HA_MAX_STAGES];
  HA_UNROLLED
  for (int k = 0; k < count; k++) {
    weights[k] = given_weights[k];
    vectors[k] = given_vectors[k];
  }
  HA_IN_LANES
  for (int i = 0; i < n; i++) {
    double sum = weights[0] * vectors[0][i];
    HA_UNROLLED
    for (int k = 1; k < count; k++)
      sum += weights[k] * vectors[k][i];
    to[i] = base ? base[i] + factor * sum : factor * sum;
  }
}

HA_SPECIALISED void combine_any(int n, double *to, const double *base, double factor, int count,
                                const double *weights, double *const *vectors) {
  switch (count) {
  case 1:
    combine(1, n, to, base, factor, weights, vectors);
    break;
  case 2:
    combine(2, n, to, base, factor, weights, vectors);
    break;
  case 3:
    combine(3, n, to, base, factor, weights, vectors);
    break;
  case 4:
    combine(4, n, to, base, factor, weights, vectors);
    break;
  case 5:
    combine(5, n, to, base, factor, weights, vectors);
    break;
  case 6:
    combine(6, n, to, base, factor, weights, vectors);
    break;
  default:
    combine(HA_MAX_STAGES, n, to, base, factor, weights, vectors);
  }
}

/* Written twice over, so that neither loop has to ask whether there is a base. */
HA_VECTORISED static void combine_long(int n, double *to, const double *base, double factor,
                                       int count, const double *weights, double *const *vectors) {
  if (base)
    combine_any(n, to, base, factor, count, weights, vectors);
  else
    combine_any(n, to, NULL, factor, count, weights, vectors);
}

void ha_combine_long(int n, double *to, const double *base, double factor, int count,
                     const double *weights, double *const *vectors) {
  combine_long(n, to, base, factor, count, weights, vectors);
}

HA_VECTORISED static void add_scaled(int n, double *to, double factor, const double *from) {
  HA_IN_LANES
  for (int i = 0; i < n; i++)
    to[i] += factor * from[i];
}

void ha_add_scaled_long(int n, double *to, double factor, const double *from) {
  add_scaled(n, to, factor, from);
}

/* Adding the margin to a magnitude's bits carries into the sign just where it is too large. */
HA_VECTORISED static bool all_within(int n, const double *vector, double bound) {
  const uint64_t margin = INT64_MAX - (HaBits){bound}.bits;
  uint64_t carries = 0;
  for (int i = 0; i < n; i++)
    carries |= (HaBits){fabs(vector[i])}.bits + margin;
  return carries <= INT64_MAX;
}

bool ha_all_within_long(int n, const double *vector, double bound) {
  return all_within(n, vector, bound);
}
