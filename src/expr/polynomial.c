#include "expr/polynomial.h"

#include "expr/numeral.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TERMS = 400, LARGEST_EXPONENT = 60, LARGEST_SCALE = 12 };
/* A sum this much smaller than its terms is rounding error. */
static const double CANCELLED = 1e-13;

bool ha_ring_spend(HaRing *ring, gint64 work) {
  ring->work_left -= work;
  ring->failed |= ring->work_left < 0;
  return !ring->failed;
}

gint8 ha_ring_exponent(HaRing *ring, int exponent) {
  ring->failed |= abs(exponent) > LARGEST_EXPONENT;
  return (gint8)CLAMP(exponent, -LARGEST_EXPONENT, LARGEST_EXPONENT);
}

static HaMonomial times(HaRing *ring, HaMonomial a, const HaMonomial *b) {
  a.coefficient *= b->coefficient;
  for (guint k = 0; k < ring->n_atoms; k++)
    a.exponents[k] = ha_ring_exponent(ring, a.exponents[k] + b->exponents[k]);
  return a;
}

HaMonomial ha_monomial_raise(HaRing *ring, HaMonomial a, int exponent) {
  a.coefficient = pow(a.coefficient, exponent);
  for (guint k = 0; k < ring->n_atoms; k++)
    a.exponents[k] = ha_ring_exponent(ring, a.exponents[k] * exponent);
  return a;
}

static int compare_terms(const void *first, const void *second) {
  const HaMonomial *a = first;
  const HaMonomial *b = second;
  for (guint k = 0; k < HA_MOST_ATOMS; k++)
    if (a->exponents[k] != b->exponents[k])
      return b->exponents[k] - a->exponents[k];
  return 0;
}

/* Room for the terms; or for none, if the ring has failed. */
static HaPolynomial *allocate(HaRing *ring, guint n_terms) {
  if (!ha_ring_spend(ring, n_terms + 1))
    n_terms = 0;
  HaPolynomial *a = ha_arena_alloc(ring->arena, sizeof *a + n_terms * sizeof(HaMonomial));
  a->n_terms = n_terms;
  return a;
}

static const HaPolynomial *gather(HaRing *ring, HaPolynomial *a) {
  qsort(a->terms, a->n_terms, sizeof(HaMonomial), compare_terms);
  guint kept = 0;
  for (guint i = 0; i < a->n_terms;) {
    HaMonomial sum = a->terms[i++];
    double largest = fabs(sum.coefficient);
    for (; i < a->n_terms && compare_terms(&sum, &a->terms[i]) == 0; i++) {
      sum.coefficient += a->terms[i].coefficient;
      largest = fmax(largest, fabs(a->terms[i].coefficient));
    }
    ring->failed |= !isnormal(largest) || !isfinite(sum.coefficient);
    if (fabs(sum.coefficient) > CANCELLED * largest)
      a->terms[kept++] = sum;
  }
  a->n_terms = kept;
  ring->failed |= kept > MOST_TERMS;
  return a;
}

const HaPolynomial *ha_polynomial_new(HaRing *ring, const HaMonomial *terms, guint n_terms) {
  HaPolynomial *a = allocate(ring, n_terms);
  for (guint i = 0; i < a->n_terms; i++)
    a->terms[i] = terms[i];
  return gather(ring, a);
}

const HaPolynomial *ha_polynomial_number(HaRing *ring, double value) {
  return ha_polynomial_new(ring, &(HaMonomial){.coefficient = value}, value != 0);
}

const HaPolynomial *ha_polynomial_atom(HaRing *ring, const HaExpr *atom) {
  guint k = 0;
  while (k < ring->n_atoms && ring->atoms[k] != atom)
    k++;
  HaMonomial term = {.coefficient = 1};
  if (k == HA_MOST_ATOMS) {
    ring->failed = true;
  } else {
    ring->atoms[k] = atom;
    ring->n_atoms = MAX(ring->n_atoms, k + 1);
    term.exponents[k] = 1;
  }
  return ha_polynomial_new(ring, &term, 1);
}

const HaPolynomial *ha_polynomial_add(HaRing *ring, const HaPolynomial *a, const HaPolynomial *b) {
  HaPolynomial *sum = allocate(ring, a->n_terms + b->n_terms);
  for (guint i = 0; i < sum->n_terms; i++)
    sum->terms[i] = i < a->n_terms ? a->terms[i] : b->terms[i - a->n_terms];
  return gather(ring, sum);
}

const HaPolynomial *ha_polynomial_multiply(HaRing *ring, const HaPolynomial *a,
                                           const HaPolynomial *b) {
  HaPolynomial *product = allocate(ring, ring->failed ? 0 : a->n_terms * b->n_terms);
  for (guint i = 0; i < product->n_terms; i++)
    product->terms[i] = times(ring, a->terms[i / b->n_terms], &b->terms[i % b->n_terms]);
  return gather(ring, product);
}

const HaPolynomial *ha_polynomial_scale(HaRing *ring, const HaPolynomial *a, HaMonomial factor) {
  return ha_polynomial_multiply(ring, a, ha_polynomial_new(ring, &factor, 1));
}

/* The lowest (direction -1) or highest (1) exponent of each atom. */
static HaMonomial extreme_exponents(const HaPolynomial *a, int direction) {
  HaMonomial extreme = a->terms[0];
  for (guint i = 1; i < a->n_terms; i++)
    for (guint k = 0; k < HA_MOST_ATOMS; k++)
      if (direction * (a->terms[i].exponents[k] - extreme.exponents[k]) > 0)
        extreme.exponents[k] = a->terms[i].exponents[k];
  return extreme;
}

static bool lies_within(const HaMonomial *a, const HaMonomial *low, const HaMonomial *high) {
  for (guint k = 0; k < HA_MOST_ATOMS; k++)
    if (a->exponents[k] < low->exponents[k] || a->exponents[k] > high->exponents[k])
      return false;
  return true;
}

/* Where the exponents of an exact quotient must end. */
static HaMonomial quotient_bound(HaRing *ring, const HaPolynomial *a, const HaPolynomial *divisor,
                                 int direction) {
  HaMonomial inverse = ha_monomial_raise(ring, extreme_exponents(divisor, direction), -1);
  return times(ring, extreme_exponents(a, direction), &inverse);
}

const HaPolynomial *ha_polynomial_divide(HaRing *ring, const HaPolynomial *a,
                                         const HaPolynomial *divisor) {
  if (ring->failed || a->n_terms < 2 || divisor->n_terms == 0)
    return NULL;
  HaMonomial low = quotient_bound(ring, a, divisor, -1);
  HaMonomial high = quotient_bound(ring, a, divisor, 1);
  HaMonomial inverse = ha_monomial_raise(ring, divisor->terms[0], -1);
  g_autoptr(GArray) quotient = g_array_new(FALSE, FALSE, sizeof(HaMonomial));
  while (a->n_terms > 0) {
    HaMonomial term = times(ring, a->terms[0], &inverse);
    if (!lies_within(&term, &low, &high))
      return NULL;
    g_array_append_val(quotient, term);
    term.coefficient = -term.coefficient;
    a = ha_polynomial_add(ring, a, ha_polynomial_scale(ring, divisor, term));
  }
  return ring->failed ? NULL : ha_polynomial_new(ring, (HaMonomial *)quotient->data, quotient->len);
}

static bool all_whole(const HaPolynomial *a, double unit) {
  for (guint i = 0; i < a->n_terms; i++) {
    double multiple = fabs(a->terms[i].coefficient) / unit;
    if (multiple > 100 || fabs(multiple - round(multiple)) > CANCELLED * multiple)
      return false;
  }
  return true;
}

/* Of the coefficients that would be written as fractions. */
static double common_denominator(const HaPolynomial *a) {
  double common = 1;
  for (guint i = 0; i < a->n_terms; i++)
    common *= ha_numeral_of(fabs(a->terms[i].coefficient) * common, true).below;
  return isnormal(common) ? common : 1;
}

HaMonomial ha_polynomial_content(const HaPolynomial *a) {
  double least = INFINITY;
  int balance = 0;
  for (guint i = 0; i < a->n_terms; i++) {
    least = fmin(least, fabs(a->terms[i].coefficient));
    balance += a->terms[i].coefficient > 0 ? 1 : -1;
  }
  HaMonomial content = extreme_exponents(a, -1);
  int scale = 1;
  while (scale <= LARGEST_SCALE && !all_whole(a, least / scale))
    scale++;
  content.coefficient =
      copysign(scale <= LARGEST_SCALE ? least / scale : 1 / common_denominator(a), balance);
  return content;
}

const HaExpr *ha_polynomial_to_expr(HaRing *ring, const HaPolynomial *a) {
  const HaExpr *sum = ha_number(ring->pool, 0);
  for (guint i = 0; i < a->n_terms; i++) {
    const HaExpr *term = ha_number(ring->pool, a->terms[i].coefficient);
    for (guint k = 0; k < ring->n_atoms; k++)
      if (a->terms[i].exponents[k])
        term = ha_mul(ring->pool, term,
                      ha_raise(ring->pool, ring->atoms[k], a->terms[i].exponents[k]));
    sum = ha_add(ring->pool, sum, term);
  }
  return sum;
}
