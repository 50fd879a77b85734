/* The search: MINPACK's Levenberg–Marquardt method, in rounds between which the columns are weighed
 * anew. That gives the most likely values when each column has normal noise of unknown size. */
#include "analysis/fit-private.h"

#include "analysis/fit-runs.h"
#include "base/i18n.h"

#include <cminpack.h>
#include <math.h>

enum {
  MOST_TRIALS = 300,
  MOST_ROUNDS = 12,
  SCALE_ITSELF = 1,
  OUT_OF_TRIALS = 5,
  WANTS_RESIDUALS = 1
};
enum { FEWEST_FOR_TREND = 20, PROBES = 8 };
static const double SQUARES_TOLERANCE = 1e-12, VALUES_TOLERANCE = 1e-10;
/* Of the values themselves: the first step cannot take a mass to zero. */
static const double FIRST_STEP = 0.3;
static const double DIFFERENCE = 1e-3, LEAST_DIFFERENCE = 1e-8;
static const double FIRST_PROBE = 1e-12, PROBE_GROWTH = 1e3;
/* As shares of the data's size: what the runs' own errors stay below, and a column's least scatter.
 */
static const double RESOLUTION = 1e-7, LEAST_SCATTER = 1e-6;
static const double STEADY_WEIGHTS = 1e-3;
static const double HOPELESS = 1e100;
static const double TRENDING = 0.5, VISIBLE = 1e-4;

typedef struct {
  HaFit *fit;
  HaFitRuns *runs;
  int m, n;                   /* points and knobs */
  double *measured, *weights; /* by point */
  double *model, *residuals;  /* the same, at the values last accepted */
  double *typical, *reach;    /* by knob: its size, and the change that doubles the curves */
  double *jacobian;
  bool cancelled;
} Search;

static void clear_search(Search *search) {
  double *arrays[] = {search->measured, search->weights, search->model,   search->residuals,
                      search->typical,  search->reach,   search->jacobian};
  for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_free(arrays[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, clear_search)

static bool evaluate(Search *search, const double *values, guint n_cases, double *model) {
  search->cancelled |= !ha_fit_runs_evaluate(search->runs, values, n_cases, model);
  return !search->cancelled;
}

/* Weighted. `b` may be NULL for zero. */
static double distance(const Search *search, const double *a, const double *b) {
  double sum = 0;
  for (int i = 0; i < search->m; i++)
    sum += pow(search->weights[i] * (a[i] - (b ? b[i] : 0)), 2);
  return sqrt(sum);
}

static double data_size(const Search *search) {
  double size = distance(search, search->measured, NULL);
  return size > 0 ? size : sqrt(search->m);
}

/* A run that fails is a step too far, which the method then shortens. */
static bool find_residuals(Search *search, const double *values, double *residuals) {
  if (!evaluate(search, values, 1, search->model))
    return false;
  for (int i = 0; i < search->m; i++) {
    double residual = search->weights[i] * (search->model[i] - search->measured[i]);
    residuals[i] = fabs(residual) < HOPELESS ? residual : HOPELESS;
  }
  return true;
}

static double size_of_knob(const Search *search, const double *values, int j) {
  return fmax(fabs(values[j]), search->typical[j]);
}

/* By central differences, or from one side where a run on the other fails. */
static void fill_column(Search *search, const double *residuals, const double *sides, double step,
                        double *column) {
  const double *up = sides, *down = sides + search->m;
  int n_sides = !isnan(*up) + !isnan(*down);
  for (int i = 0; i < search->m; i++) {
    double here = search->measured[i] + residuals[i] / search->weights[i];
    double rise = (isnan(*up) ? here : up[i]) - (isnan(*down) ? here : down[i]);
    column[i] = search->weights[i] * rise / (MAX(n_sides, 1) * step);
  }
}

static bool find_jacobian(Search *search, const double *values, const double *residuals,
                          double *jacobian) {
  gsize m = search->m, n = search->n;
  g_autofree double *trials = g_new(double, 2 * n * n), *sides = g_new(double, 2 * n * m);
  g_autofree double *steps = g_new(double, n);
  for (gsize j = 0; j < n; j++) {
    steps[j] = fmax(DIFFERENCE * fmin(search->reach[j], size_of_knob(search, values, (int)j)),
                    LEAST_DIFFERENCE * fabs(values[j]));
    for (gsize side = 0; side < 2; side++) {
      double *trial = memcpy(trials + (2 * j + side) * n, values, n * sizeof(double));
      trial[j] += side ? -steps[j] : steps[j];
    }
  }
  if (!evaluate(search, trials, 2 * n, sides))
    return false;
  double size = data_size(search);
  for (gsize j = 0; j < n; j++) {
    double *column = jacobian + j * m;
    fill_column(search, residuals, sides + 2 * j * m, steps[j], column);
    search->reach[j] = size / enorm(search->m, column);
    if (size_of_knob(search, values, (int)j) < RESOLUTION * search->reach[j])
      memset(column, 0, m * sizeof(double));
  }
  return true;
}

static int serve_minpack(void *search, int m, int n, const double *values, double *residuals,
                         double *jacobian, int stride, int wanted) {
  bool going = wanted == WANTS_RESIDUALS ? find_residuals(search, values, residuals)
                                         : find_jacobian(search, values, residuals, jacobian);
  return going ? 0 : -1;
}

/* False if it ran out of trials. */
static bool descend(Search *search) {
  int m = search->m, n = search->n, n_trials = 0, n_jacobians = 0;
  g_autofree double *work = g_new0(double, 5 * (gsize)n + m);
  g_autofree int *order = g_new0(int, n);
  double *scales = work, *projected = scales + n, *spare = projected + n;
  int outcome = lmder(serve_minpack, search, m, n, search->fit->values, search->residuals,
                      search->jacobian, m, SQUARES_TOLERANCE, VALUES_TOLERANCE, 0, MOST_TRIALS,
                      scales, SCALE_ITSELF, FIRST_STEP, 0, &n_trials, &n_jacobians, order,
                      projected, spare, spare + n, spare + 2 * n, spare + 3 * n);
  return find_residuals(search, search->fit->values, search->residuals) && outcome != OUT_OF_TRIALS;
}

/* How far the curves move if one knob has that value, as a share of the data's size. */
static double effect_of(Search *search, int j, double value) {
  g_autofree double *trial = g_memdup2(search->fit->values, search->n * sizeof(double));
  g_autofree double *moved = g_new(double, search->m);
  trial[j] = value;
  return evaluate(search, trial, 1, moved)
             ? distance(search, moved, search->model) / data_size(search)
             : NAN;
}

/* A knob that starts at zero, or too near it to matter, shows its size only by what it does. */
static void probe_size(Search *search, int j) {
  double *start = &search->fit->values[j];
  if (*start != 0 && !(effect_of(search, j, 2 * *start) < LEAST_SCATTER))
    return;
  search->typical[j] = *start == 0 ? 1 : fabs(*start);
  for (int k = 0; k < PROBES && !search->cancelled; k++) {
    double probe = FIRST_PROBE * pow(PROBE_GROWTH, k);
    double share = probe > fabs(*start) ? effect_of(search, j, copysign(probe, *start)) : 0;
    if (share > LEAST_SCATTER) {
      search->typical[j] = probe / share;
      /* The first step is a share of the start, and from a tiny one it would be lost in noise. */
      if (*start != 0) {
        *start = copysign(probe, *start);
        evaluate(search, search->fit->values, 1, search->model);
      }
      return;
    }
  }
}

/* The standard deviation of its values; or if they are level, their size. */
static double spread_of(const HaFitColumn *column) {
  const double *values = (const double *)column->values->data;
  double count = column->values->len, mean = 0, squares = 0;
  for (guint i = 0; i < column->values->len; i++)
    mean += values[i] / count;
  for (guint i = 0; i < column->values->len; i++)
    squares += pow(values[i] - mean, 2);
  double spread = sqrt(squares / count);
  return spread > LEAST_SCATTER * fabs(mean) ? spread : mean != 0 ? fabs(mean) : 1;
}

static Search begin_search(HaFit *fit, HaFitRuns *runs) {
  int m = ha_fit_runs_n_points(runs), n = (int)fit->knobs->len;
  Search search = {fit,
                   runs,
                   m,
                   n,
                   .measured = g_new0(double, m),
                   .weights = g_new0(double, m),
                   .model = g_new0(double, m),
                   .residuals = g_new0(double, m),
                   .typical = g_new0(double, n),
                   .reach = g_new0(double, n),
                   .jacobian = g_new0(double, (gsize)m *n)};
  for (guint c = 0, point = 0; c < fit->columns->len; c++) {
    const HaFitColumn *column = fit->columns->pdata[c];
    double weight = 1 / spread_of(column);
    for (guint i = 0; i < column->values->len; i++, point++) {
      search.measured[point] = g_array_index(column->values, double, i);
      search.weights[point] = weight;
    }
  }
  fit->values = g_new0(double, n);
  for (int j = 0; j < n; j++) {
    fit->values[j] = ((const HaKnob *)fit->knobs->pdata[j])->value;
    search.typical[j] = fabs(fit->values[j]);
    search.reach[j] = INFINITY;
  }
  return search;
}

/* Weighs each column by its scatter about the curve. False once that changes nothing. A column so
 * short that the knobs could fit it exactly shows no scatter, and then none is weighed. */
static bool weigh_columns(Search *search) {
  const GPtrArray *columns = search->fit->columns;
  bool weighable = columns->len > 1, changed = false;
  for (guint c = 0; c < columns->len; c++)
    weighable &= (int)((const HaFitColumn *)columns->pdata[c])->values->len > search->n;
  for (guint c = 0, first = 0; c < columns->len; c++) {
    HaFitColumn *column = columns->pdata[c];
    guint count = column->values->len;
    column->rms =
        enorm((int)count, search->residuals + first) / search->weights[first] / sqrt(count);
    double factor =
        1 / fmax(column->rms, LEAST_SCATTER * spread_of(column)) / search->weights[first];
    changed |= weighable && fabs(factor - 1) > STEADY_WEIGHTS;
    for (guint i = first; weighable && i < first + count; i++) {
      search->weights[i] *= factor;
      search->residuals[i] *= factor;
    }
    first += count;
  }
  return changed;
}

/* Residuals that follow their neighbours are no noise. */
static void report_trends(const Search *search) {
  const double *residuals = search->residuals;
  g_autoptr(GPtrArray) missed = g_ptr_array_new();
  for (guint c = 0; c < search->fit->columns->len; c++) {
    const HaFitColumn *column = search->fit->columns->pdata[c];
    guint count = column->values->len;
    double alike = 0;
    for (guint i = 1; i < count; i++)
      alike += residuals[i] * residuals[i - 1];
    if (count >= FEWEST_FOR_TREND && column->rms > VISIBLE * spread_of(column) &&
        alike > TRENDING * pow(enorm((int)count, residuals), 2))
      g_ptr_array_add(missed, column->column);
    residuals += count;
  }
  if (!missed->len)
    return;
  g_autofree char *list = ha_quote_names((const char *const *)missed->pdata, missed->len);
  g_ptr_array_add(
      search->fit->warnings,
      g_strdup_printf(_("The fit misses %s by more than scatter, so its standard errors are "
                        "understated. The model may lack something, or need a better start."),
                      list));
}

static void conclude(Search *search, bool arrived) {
  HaFit *fit = search->fit;
  if (!find_jacobian(search, fit->values, search->residuals, search->jacobian))
    return;
  HaFitSolution solution = {search->m, search->n, search->residuals, search->jacobian,
                            RESOLUTION * data_size(search)};
  fit->converged = ha_fit_assess(fit, &solution) && arrived;
  if (fit->converged)
    report_trends(search);
  else
    g_ptr_array_insert(
        fit->warnings, 0,
        g_strdup(_("The search stopped short of a best fit. These are the best values that it "
                   "found; try a start nearer the truth, or fewer parameters.")));
  fit->after = ha_fit_runs_trace(search->runs, fit->values);
}

static bool check_request(const HaFit *fit, const HaFitRuns *runs, GError **error) {
  if (ha_fit_runs_n_points(runs) > (int)fit->knobs->len)
    return true;
  g_set_error_literal(error, HA_FIT_ERROR, HA_FIT_ERROR_DATA,
                      _("A fit needs more measured points than parameters."));
  return false;
}

bool ha_fit_solve(HaFit *fit, const HaDocument *document, const HaGraph *graph, HaAdjuster adjuster,
                  GCancellable *cancellable, GError **error) {
  g_assert(fit->knobs->len > 0 && !fit->values);
  g_autoptr(HaFitRuns) runs = ha_fit_runs_new(fit, document, graph, adjuster, cancellable, error);
  if (!runs || !check_request(fit, runs, error))
    return false;
  g_auto(Search) search = begin_search(fit, runs);
  if (evaluate(&search, fit->values, 1, search.model) && isnan(search.model[0])) {
    g_set_error(error, HA_FIT_ERROR, HA_FIT_ERROR_RUN,
                _("The model does not run with the values that the search starts from. %s"),
                ha_fit_runs_failure(runs));
    return false;
  }
  fit->before = ha_fit_runs_trace(runs, fit->values);
  for (int j = 0; j < search.n; j++)
    probe_size(&search, j);
  bool arrived = descend(&search);
  for (int round = 1; weigh_columns(&search) && arrived && round < MOST_ROUNDS; round++)
    arrived = descend(&search);
  conclude(&search, arrived);
  return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
