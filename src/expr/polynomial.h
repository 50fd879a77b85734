/* Small polynomials in the constants of one expression, for ha_expr_tidy(). Exponents may be
 * negative. Values never change, and live in their ring's arena. */
#pragma once

#include "base/arena.h"
#include "expr/expr.h"

enum { HA_MOST_ATOMS = 56, HA_MOST_FACTORS = 56 };

typedef struct {
  double coefficient;
  gint8 exponents[HA_MOST_ATOMS];
} HaMonomial;

typedef struct {
  guint n_terms;
  HaMonomial terms[]; /* in falling lexicographic order, none zero */
} HaPolynomial;

/* Once `failed` is set, by size or effort, every result is meaningless but safe to use. */
typedef struct {
  HaPool *pool;
  HaArena *arena;
  gint64 work_left;
  bool failed;
  guint n_atoms, n_factors;
  const HaExpr *atoms[HA_MOST_ATOMS];
  const HaPolynomial *factors[HA_MOST_FACTORS]; /* those that ratios have met so far */
} HaRing;

/* Takes from the ring's allowance of work. False once the ring has failed. */
bool ha_ring_spend(HaRing *ring, gint64 work);
/* An exponent as it is stored; one that does not fit fails the ring. */
gint8 ha_ring_exponent(HaRing *ring, int exponent);

/* Sorts the terms, and gathers like ones. */
const HaPolynomial *ha_polynomial_new(HaRing *ring, const HaMonomial *terms, guint n_terms);
const HaPolynomial *ha_polynomial_number(HaRing *ring, double value);
const HaPolynomial *ha_polynomial_atom(HaRing *ring, const HaExpr *atom);
const HaPolynomial *ha_polynomial_add(HaRing *ring, const HaPolynomial *a, const HaPolynomial *b);
const HaPolynomial *ha_polynomial_multiply(HaRing *ring, const HaPolynomial *a,
                                           const HaPolynomial *b);
const HaPolynomial *ha_polynomial_scale(HaRing *ring, const HaPolynomial *a, HaMonomial factor);
/* NULL unless it goes exactly. */
const HaPolynomial *ha_polynomial_divide(HaRing *ring, const HaPolynomial *a,
                                         const HaPolynomial *divisor);
/* What the terms of a non-zero polynomial have in common. Without it they have whole coefficients
 * where that is easy, mostly positive, and no negative exponent. */
HaMonomial ha_polynomial_content(const HaPolynomial *a);
const HaExpr *ha_polynomial_to_expr(HaRing *ring, const HaPolynomial *a);

HaMonomial ha_monomial_raise(HaRing *ring, HaMonomial a, int exponent);
