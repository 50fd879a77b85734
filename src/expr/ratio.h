/* Reduced fractions of polynomials, for ha_expr_tidy(). */
#pragma once

#include "expr/polynomial.h"

/* A polynomial, times a power of each of the ring's factors. Denominators stay factored, so
 * cancelling is a matter of exact division. */
typedef struct {
  const HaPolynomial *polynomial;
  gint8 powers[HA_MOST_FACTORS];
} HaRatio;

static inline HaRatio ha_ratio_of(const HaPolynomial *polynomial) {
  return (HaRatio){.polynomial = polynomial};
}

static inline bool ha_ratio_is_zero(HaRatio a) {
  return a.polynomial->n_terms == 0;
}

HaRatio ha_ratio_add(HaRing *ring, HaRatio a, HaRatio b);
HaRatio ha_ratio_multiply(HaRing *ring, HaRatio a, HaRatio b);
HaRatio ha_ratio_raise(HaRing *ring, HaRatio a, int exponent);
/* The same value, with at most one term in its polynomial. */
HaRatio ha_ratio_factorise(HaRing *ring, HaRatio a);
/* The same value, with the factors above the line multiplied out. */
HaRatio ha_ratio_expand(HaRing *ring, HaRatio a);
/* A product without fractions inside fractions. */
const HaExpr *ha_ratio_to_expr(HaRing *ring, HaRatio a);
