/* Zeros are where the pencil [A − s, b; c, d] loses rank. Its roots at infinity are taken out
 * first, after Emami-Naeini and Van Dooren, and the QZ algorithm finds the rest. No polynomial is
 * formed. */
#include "analysis/channel.h"

#include <float.h>
#include <math.h>

static const double ROUNDING = 8 * DBL_EPSILON;

/* c·vector, and then vector becomes A·vector. With `moduli`, the same of |c| and |A|. */
static long double advance(const HaChannel *self, long double *vector, bool moduli) {
  g_autofree long double *next = g_new0(long double, self->n + 1);
  for (guint i = 0; i <= self->n; i++)
    for (guint j = 0; j < self->n; j++) {
      double entry = *ha_channel_entry(self, i, j);
      if (entry != 0)
        next[i] += (moduli ? fabs(entry) : entry) * vector[j];
    }
  for (guint i = 0; i < self->n; i++)
    vector[i] = next[i];
  return next[self->n];
}

/* How many roots lie at infinity: the place of the first of d, c·b, c·A·b, … that is not zero. Each
 * is judged against its own terms, so that units play no part; and against the next, since a zero
 * that is out of all proportion to the poles comes from rounding in the model's slopes. */
static guint find_relative_degree(const HaChannel *self, double fastest, long double *gain) {
  const guint n = self->n;
  g_autofree long double *vector = g_new0(long double, n + 1), *sizes = g_new0(long double, n + 1);
  for (guint i = 0; i < n; i++)
    sizes[i] = fabsl(vector[i] = *ha_channel_entry(self, i, n));
  long double size = 0;
  *gain = *ha_channel_entry(self, n, n);
  for (guint degree = 0; degree <= n; degree++) {
    long double next = advance(self, vector, false);
    if (fabsl(*gain) > ROUNDING * (degree * size + (fastest > 0 ? fabsl(next) / fastest : 0)))
      return degree;
    *gain = next;
    size = advance(self, sizes, true);
  }
  *gain = 0;
  return n;
}

static void swap(double *a, double *b) {
  double kept = *a;
  *a = *b;
  *b = kept;
}

/* With d = 0, the output is made the last state. A zero keeps that state at zero, so its rate is
 * the output of a system that is one smaller and has the same zeros. Elimination does this where
 * reflections would mix large entries into small ones. */
static void deflate(HaChannel *it) {
  const guint n = it->n, last = n - 1;
  const double *c = ha_channel_entry(it, n, 0);
  guint pivot = 0;
  for (guint j = 1; j < n; j++)
    pivot = fabs(c[j]) > fabs(c[pivot]) ? j : pivot;
  for (guint k = 0; k <= n; k++)
    swap(ha_channel_entry(it, pivot, k), ha_channel_entry(it, last, k));
  for (guint k = 0; k <= n; k++)
    swap(ha_channel_entry(it, k, pivot), ha_channel_entry(it, k, last));
  for (guint j = 0; j < last; j++) {
    double share = c[j] / c[last];
    for (guint k = 0; c[j] != 0 && k < n; k++)
      *ha_channel_entry(it, k, j) -= share * *ha_channel_entry(it, k, last);
    for (guint k = 0; c[j] != 0 && k <= n; k++)
      *ha_channel_entry(it, last, k) += share * *ha_channel_entry(it, j, k);
  }
  double *packed = it->system;
  for (guint i = 0; i < n; i++)
    for (guint j = 0; j <= n; j++)
      if (j != last)
        *packed++ = *ha_channel_entry(it, i, j);
  it->n = last;
}

/* The zeros do not depend on the sizes of the input and the output, so both are made like A's. */
static void level(HaChannel *it) {
  const guint n = it->n;
  double a = 0, b = 0, c = 0;
  for (guint i = 0; i < n; i++) {
    for (guint j = 0; j < n; j++)
      a = MAX(a, fabs(*ha_channel_entry(it, i, j)));
    b = MAX(b, fabs(*ha_channel_entry(it, i, n)));
    c = MAX(c, fabs(*ha_channel_entry(it, n, i)));
  }
  for (guint k = 0; a > 0 && b > 0 && c > 0 && k <= n; k++) {
    *ha_channel_entry(it, k, n) = ldexp(*ha_channel_entry(it, k, n), ilogb(a) - ilogb(b));
    *ha_channel_entry(it, n, k) = ldexp(*ha_channel_entry(it, n, k), ilogb(a) - ilogb(c));
  }
  ha_matrix_balance(n + 1, it->system);
}

/* With d ≠ 0, one root at infinity is left. The output's row gives one of the unknowns in terms of
 * the others: the input, which leaves A − b·c/d, or if d is small the state that c weighs most. */
static bool find_finite_roots(const HaChannel *it, double fastest, HaComplex *zeros) {
  const gsize n = it->n;
  const double *row = ha_channel_entry(it, n, 0);
  gsize pivot = n;
  for (gsize j = 0; j < n; j++)
    pivot = fabs(row[j]) > fabs(row[pivot]) ? j : pivot;
  g_autofree double *a = g_new0(double, n *n + 1), *e = g_new0(double, n *n + 1);
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++) {
      gsize column = j == pivot ? n : j;
      double share = row[column] / row[pivot];
      a[i * n + j] = *ha_channel_entry(it, i, column) - share * *ha_channel_entry(it, i, pivot);
      e[i * n + j] = i == pivot ? -share : i == column;
    }
  return row[pivot] != 0 && ha_pencil_roots(n, a, e, fastest, zeros);
}

static bool find_poles_of_inverse(const HaChannel *it, HaComplex *zeros) {
  const gsize n = it->n;
  const double *row = ha_channel_entry(it, n, 0);
  g_autofree double *a = g_new0(double, n *n + 1);
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++) {
      a[i * n + j] = *ha_channel_entry(it, i, j) - *ha_channel_entry(it, i, n) * (row[j] / row[n]);
      if (!isfinite(a[i * n + j]))
        return false;
    }
  return ha_matrix_roots(n, a, zeros, NULL);
}

bool ha_channel_zeros(const HaChannel *channel, HaZerosWay way, double fastest, HaComplex *zeros,
                      guint *count, long double *gain) {
  const gsize width = channel->n + 1;
  *count = channel->n - find_relative_degree(channel, fastest, gain);
  if (*count == 0)
    return true;
  g_autofree double *system = g_memdup2(channel->system, width * width * sizeof(double));
  HaChannel smaller = {.n = channel->n, .system = system};
  while (smaller.n > *count)
    deflate(&smaller);
  if (way == HA_ZEROS_BY_INVERSE)
    return find_poles_of_inverse(&smaller, zeros);
  /* Balancing changes the sizes that were levelled. */
  level(&smaller);
  level(&smaller);
  return find_finite_roots(&smaller, fastest, zeros);
}
