#include "expr/ratio.h"

static void take_out(HaRing *ring, HaRatio *a, guint factor, bool only_to_cancel) {
  while (!only_to_cancel || a->powers[factor] < 0) {
    const HaPolynomial *quotient = ha_polynomial_divide(ring, a->polynomial, ring->factors[factor]);
    if (!quotient)
      return;
    a->polynomial = quotient;
    a->powers[factor] = ha_ring_exponent(ring, a->powers[factor] + 1);
  }
}

static HaRatio cancel(HaRing *ring, HaRatio a) {
  if (ha_ratio_is_zero(a))
    return ha_ratio_of(a.polynomial);
  for (guint k = 0; k < ring->n_factors; k++)
    take_out(ring, &a, k, true);
  return a;
}

static void put_in(HaRing *ring, HaRatio *a, guint factor, int down_to) {
  for (; a->powers[factor] > down_to; a->powers[factor]--)
    a->polynomial = ha_polynomial_multiply(ring, a->polynomial, ring->factors[factor]);
}

HaRatio ha_ratio_expand(HaRing *ring, HaRatio a) {
  for (guint k = 0; k < ring->n_factors; k++)
    put_in(ring, &a, k, 0);
  return a;
}

HaRatio ha_ratio_add(HaRing *ring, HaRatio a, HaRatio b) {
  if (ha_ratio_is_zero(a) || ha_ratio_is_zero(b))
    return ha_ratio_is_zero(a) ? b : a;
  for (guint k = 0; k < ring->n_factors; k++) {
    put_in(ring, &a, k, b.powers[k]);
    put_in(ring, &b, k, a.powers[k]);
  }
  a.polynomial = ha_polynomial_add(ring, a.polynomial, b.polynomial);
  return cancel(ring, a);
}

HaRatio ha_ratio_multiply(HaRing *ring, HaRatio a, HaRatio b) {
  a.polynomial = ha_polynomial_multiply(ring, a.polynomial, b.polynomial);
  for (guint k = 0; k < ring->n_factors; k++)
    a.powers[k] = ha_ring_exponent(ring, a.powers[k] + b.powers[k]);
  return cancel(ring, a);
}

/* What multiplies the lowest power of the atom whose exponents vary least. Every factor without
 * that atom divides it. */
static const HaPolynomial *smallest_cofactor(HaRing *ring, const HaPolynomial *a) {
  HaMonomial lowest = ha_polynomial_content(a);
  guint chosen = 0;
  int least_degree = G_MAXINT;
  for (guint k = 0; k < ring->n_atoms; k++) {
    int degree = 0;
    for (guint i = 0; i < a->n_terms; i++)
      degree = MAX(degree, a->terms[i].exponents[k] - lowest.exponents[k]);
    if (degree > 0 && degree < least_degree) {
      least_degree = degree;
      chosen = k;
    }
  }
  g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(HaMonomial));
  for (guint i = 0; i < a->n_terms; i++)
    if (a->terms[i].exponents[chosen] == lowest.exponents[chosen])
      g_array_append_val(terms, a->terms[i]);
  return ha_polynomial_new(ring, (HaMonomial *)terms->data, terms->len);
}

/* Appends the factors found to `found`. For the multilinear polynomials that networks give, that is
 * all of them. */
static void find_factors(HaRing *ring, const HaPolynomial *a, GPtrArray *found) {
  if (a->n_terms < 2 || ring->failed)
    return;
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  find_factors(ring, smallest_cofactor(ring, a), candidates);
  for (guint i = 0; i < candidates->len; i++) {
    const HaPolynomial *quotient = ha_polynomial_divide(ring, a, candidates->pdata[i]);
    if (!quotient)
      continue;
    g_ptr_array_add(found, candidates->pdata[i]);
    a = quotient;
  }
  if (a->n_terms >= 2)
    g_ptr_array_add(found, (gpointer)ha_polynomial_scale(
                               ring, a, ha_monomial_raise(ring, ha_polynomial_content(a), -1)));
}

HaRatio ha_ratio_factorise(HaRing *ring, HaRatio a) {
  for (guint k = 0; k < ring->n_factors; k++)
    take_out(ring, &a, k, false);
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  find_factors(ring, a.polynomial, found);
  for (guint i = 0; i < found->len && ring->n_factors < HA_MOST_FACTORS; i++) {
    ring->factors[ring->n_factors] = found->pdata[i];
    take_out(ring, &a, ring->n_factors++, false);
  }
  ring->failed |= a.polynomial->n_terms > 1;
  return a;
}

HaRatio ha_ratio_raise(HaRing *ring, HaRatio a, int exponent) {
  a = ha_ratio_factorise(ring, a);
  if (ha_ratio_is_zero(a)) {
    ring->failed |= exponent <= 0;
    return a;
  }
  HaMonomial term = ha_monomial_raise(ring, a.polynomial->terms[0], exponent);
  a.polynomial = ha_polynomial_new(ring, &term, 1);
  for (guint k = 0; k < ring->n_factors; k++)
    a.powers[k] = ha_ring_exponent(ring, a.powers[k] * exponent);
  return a;
}

const HaExpr *ha_ratio_to_expr(HaRing *ring, HaRatio a) {
  a = ha_ratio_factorise(ring, a);
  g_autoptr(GPtrArray) factors = g_ptr_array_new();
  g_ptr_array_add(factors, (gpointer)ha_polynomial_to_expr(ring, a.polynomial));
  for (guint k = 0; k < ring->n_factors; k++)
    if (a.powers[k])
      g_ptr_array_add(factors,
                      (gpointer)ha_raise(ring->pool, ha_polynomial_to_expr(ring, ring->factors[k]),
                                         a.powers[k]));
  return ha_product(ring->pool, factors);
}
