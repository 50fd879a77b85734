/* How well the data determine a fit. The Jacobian's columns are scaled to length 1 and factorised
 * with pivoting, so what is left of a column is what no other knob can do in its place. */
#include "analysis/fit-private.h"

#include "base/i18n.h"
#include "base/number.h"

#include <cminpack.h>
#include <math.h>

/* Well above the error of a Jacobian that is found by differences. */
static const double INDEPENDENT = 1e-4;
static const double INVOLVED = 1e-3;
static const double CLOSE_CORRELATION = 0.99;
static const double SETTLED = 0.25; /* a step of half a standard error, squared */
enum { CORRELATION_DIGITS = 5 };

typedef struct {
  int m, n, rank;
  double *r; /* the triangle, above Householder's vectors */
  double *diagonal, *lengths;
  int *order; /* the knob in each place, counted from 1 */
} Factors;

static double *column_of(const Factors *it, int place) {
  return it->r + (gsize)place * it->m;
}

static void factorise(Factors *it) {
  for (int j = 0; j < it->n; j++) {
    it->lengths[j] = enorm(it->m, column_of(it, j));
    for (int i = 0; it->lengths[j] > 0 && i < it->m; i++)
      column_of(it, j)[i] /= it->lengths[j];
  }
  g_autofree double *work = g_new(double, 2 * it->n);
  qrfac(it->m, it->n, it->r, it->m, TRUE, it->order, it->n, it->diagonal, work, work + it->n);
  while (it->rank < it->n && fabs(it->diagonal[it->rank]) > INDEPENDENT)
    it->rank++;
}

/* The part of the sum of squares that a Gauss–Newton step would remove. */
static double find_gain(const Factors *it, const double *residuals) {
  g_autofree double *rest = g_memdup2(residuals, it->m * sizeof(double));
  double gain = 0;
  for (int j = 0; j < it->rank; j++) {
    const double *mirror = column_of(it, j);
    double along = 0;
    for (int i = j; i < it->m; i++)
      along += mirror[i] * rest[i];
    for (int i = j; i < it->m; i++)
      rest[i] -= along / mirror[j] * mirror[i];
    gain += rest[j] * rest[j];
  }
  return gain;
}

static const char *name_of(const HaFit *fit, int knob) {
  return ((const HaKnob *)fit->knobs->pdata[knob])->name;
}

/* Writes the column in that place in terms of the independent ones, and marks all that it takes. */
static void report_dependence(HaFit *fit, const Factors *it, int place) {
  g_autofree double *shares = g_memdup2(column_of(it, place), it->n * sizeof(double));
  g_autofree bool *involved = g_new0(bool, it->n);
  involved[it->order[place] - 1] = true;
  for (int j = it->rank - 1; j >= 0; j--) {
    shares[j] /= it->diagonal[j];
    for (int i = 0; i < j; i++)
      shares[i] -= column_of(it, j)[i] * shares[j];
    involved[it->order[j] - 1] = fabs(shares[j]) > INVOLVED;
  }
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (int knob = 0; knob < it->n; knob++)
    if (involved[knob]) {
      fit->errors[knob] = INFINITY;
      g_ptr_array_add(names, (gpointer)name_of(fit, knob));
    }
  g_autofree char *list = ha_quote_names((const char *const *)names->pdata, names->len);
  g_ptr_array_add(
      fit->warnings,
      names->len == 1
          ? g_strdup_printf(
                _("%s has no effect on what was measured, so the data say nothing of it."), list)
          : g_strdup_printf(_("The data cannot tell %s apart: other values fit just as well. Leave "
                              "one out of the fit, or measure another variable."),
                            list));
}

static void find_errors(HaFit *fit, const Factors *it, double variance) {
  for (int j = 0; j < it->n; j++)
    column_of(it, j)[j] = j < it->rank ? it->diagonal[j] : 0;
  g_autofree double *work = g_new(double, it->n);
  covar(it->n, it->r, it->m, it->order, 0, work);
  for (int j = 0; j < it->n; j++)
    if (isfinite(fit->errors[j]))
      fit->errors[j] = sqrt(variance * column_of(it, j)[j]) / it->lengths[j];
  for (int j = 0; j < it->n; j++)
    for (int k = 0; k < it->n; k++)
      fit->correlations[j * it->n + k] =
          isfinite(fit->errors[j] + fit->errors[k])
              ? column_of(it, j)[k] / sqrt(column_of(it, j)[j] * column_of(it, k)[k])
              : NAN;
}

static void report_correlations(HaFit *fit, int n) {
  for (int j = 0; j < n; j++)
    for (int k = j + 1; k < n; k++) {
      char text[HA_NUMBER_SIZE];
      double correlation = fit->correlations[j * n + k];
      if (fabs(correlation) > CLOSE_CORRELATION)
        g_ptr_array_add(
            fit->warnings,
            g_strdup_printf(_("The data can hardly tell “%s” from “%s”: their correlation is %s."),
                            name_of(fit, j), name_of(fit, k),
                            ha_number_round(text, correlation, CORRELATION_DIGITS)));
    }
}

bool ha_fit_assess(HaFit *fit, const HaFitSolution *solution) {
  int m = solution->n_points, n = solution->n_knobs;
  g_autofree double *diagonal = g_new0(double, n), *lengths = g_new0(double, n);
  g_autofree int *order = g_new0(int, n);
  Factors it = {m, n, 0, solution->jacobian, diagonal, lengths, order};
  factorise(&it);
  double variance = pow(enorm(m, solution->residuals), 2) / (m - it.rank);
  double gain = find_gain(&it, solution->residuals);
  fit->errors = g_new0(double, n);
  fit->correlations = g_new0(double, (gsize)n *n);
  for (int place = it.rank; place < n; place++)
    report_dependence(fit, &it, place);
  find_errors(fit, &it, variance);
  report_correlations(fit, n);
  return gain <= SETTLED * variance + pow(solution->resolution, 2);
}
