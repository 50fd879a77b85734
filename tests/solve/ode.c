#include "ode.h"

const char *const ALL_METHODS[] = {
    "auto",        "euler", "midpoint", "rk4",    "bs3",    "dopri5",     "tsit5", "implicit-euler",
    "trapezoidal", "bdf2",  "esdirk",   "gauss4", "radau5", "rosenbrock", "bdf",   NULL};
const char *const ADAPTIVE_METHODS[] = {"auto",   "bs3",    "dopri5",     "tsit5", "esdirk",
                                        "gauss4", "radau5", "rosenbrock", "bdf",   NULL};
const char *const STIFF_METHODS[] = {"auto", "esdirk", "radau5", "rosenbrock", "bdf", NULL};

static const double IMAGINARY_STEP = 0x1p-300;
static const long MOST_STEPS = 3000000;

static long allocations;

/* The linker sends the solvers' calls here. */
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size) {
  allocations++;
  return __real_calloc(count, size);
}

static double unit(const Ode *ode, int state) {
  return ode->units[state] ? ode->units[state] : 1;
}

static void from_units(const Ode *ode, const double *seen, double *x) {
  for (int i = 0; i < ode->n; i++)
    x[i] = seen[i] * unit(ode, i);
}

/* `direction` is the state to step in, n for time, or -1 for none. */
static bool evaluate(const Run *run, double t, const double *x, int direction, double *values) {
  const Ode *ode = run->ode;
  g_assert_true(t >= ode->start && t <= ode->stop);
  Number point[MOST_STATES], rates[MOST_STATES];
  for (int i = 0; i < ode->n; i++)
    point[i] = CMPLX(x[i] * unit(ode, i), i == direction ? IMAGINARY_STEP * unit(ode, i) : 0);
  if (ode->n > 0)
    ode->rates(run, CMPLX(t, direction == ode->n ? IMAGINARY_STEP : 0), point, rates);
  bool has_value = true;
  for (int i = 0; i < ode->n; i++) {
    has_value &= isfinite(creal(rates[i]));
    values[i] = (direction < 0 ? creal(rates[i]) : cimag(rates[i]) / IMAGINARY_STEP) / unit(ode, i);
  }
  return has_value;
}

static bool derivatives(void *context, double t, const double *x, double *rates) {
  return evaluate(context, t, x, -1, rates);
}

static bool noise(void *context, double t, const double *x, double *bounds) {
  const Ode *ode = ((const Run *)context)->ode;
  for (int i = 0; i < ode->n; i++)
    bounds[i] =
        i == 0 && ode->cancelling ? DBL_EPSILON * ode->cancelling(context, t) / unit(ode, 0) : 0;
  return true;
}

static bool depends(const Ode *ode, int row, int column) {
  return !ode->chained || ABS(row - column) <= 1;
}

static bool jacobian(void *context, double t, const double *x, double *values, double *time_slope) {
  const Run *run = context;
  double column[MOST_STATES] = {0};
  for (int j = 0; j < run->ode->n; j++) {
    if (!evaluate(run, t, x, j, column))
      return false;
    for (int i = 0; i < run->ode->n; i++)
      if (depends(run->ode, i, j))
        *values++ = column[i];
  }
  return !time_slope || evaluate(run, t, x, run->ode->n, time_slope);
}

static bool indicators(void *context, double t, const double *x, double *values) {
  const Run *run = context;
  g_assert_true(t >= run->ode->start && t <= run->ode->stop);
  values[0] = 1;
  values[1] = (run->ode->alternates && run->n_events % 2 ? -1 : 1) * run->ode->indicator(run, t, x);
  return true;
}

static double next_event_time(void *context) {
  const Run *run = context;
  return run->ode->event_time ? run->ode->event_time(run) : INFINITY;
}

static bool event(void *context, double t, double *x) {
  Run *run = context;
  if (run->ode->indicator && t != next_event_time(run)) {
    double values[2];
    indicators(run, t, x, values);
    g_assert_cmpfloat(values[1], <, 0);
  }
  g_assert_cmpint(run->n_events, <, MOST_EVENTS);
  run->event_times[run->n_events++] = t;
  return !run->ode->event || run->ode->event(run, t, x);
}

static void record_step(Run *run, HaIntegrator *integrator) {
  static const double SHARES[] = {0.1, 0.55, 0.85, 1};
  const double before = run->t;
  run->t = ha_integrator_time(integrator);
  run->last_step = run->t - before;
  run->longest_step = MAX(run->longest_step, run->last_step);
  g_assert_true(run->t >= before && run->t <= run->ode->stop);
  for (guint k = 0; k < G_N_ELEMENTS(SHARES) && run->ode->exact; k++) {
    double t = MIN(before + SHARES[k] * run->last_step, run->t), x[MOST_STATES];
    ha_integrator_interpolate(integrator, t, x);
    double exact = run->ode->exact(run, t), error = fabs(x[0] * unit(run->ode, 0) - exact);
    g_assert_false(isnan(error));
    run->error = MAX(run->error, error);
    run->relative_error = fmax(run->relative_error, error / fabs(exact));
  }
}

static void integrate(Run *run, HaIntegrator *integrator) {
  for (long steps = 0; run->t < run->ode->stop; steps++) {
    g_assert_cmpint(steps, <, MOST_STEPS);
    HaStepResult result = ha_integrator_step(integrator);
    if (result != HA_STEP_TAKEN && result != HA_STEP_AT_EVENT) {
      run->result = result;
      return;
    }
    record_step(run, integrator);
    if (result == HA_STEP_AT_EVENT && !ha_integrator_cross_event(integrator))
      return;
  }
}

Run run_ode(const Ode *ode, const char *method, HaIntegratorOptions options) {
  Run run = {.ode = ode, .t = ode->start};
  int start[MOST_STATES + 1] = {0};
  g_autofree int *rows = g_new(int, ode->n * ode->n + 1);
  for (int j = 0; j < ode->n; j++) {
    run.x[j] = ode->x0[j] / unit(ode, j);
    start[j + 1] = start[j];
    for (int i = 0; i < ode->n; i++)
      if (depends(ode, i, j))
        rows[start[j + 1]++] = i;
  }
  HaProblem problem = {
      .context = &run,
      .n_states = ode->n,
      .n_indicators = ode->indicator ? 2 : 0,
      .pattern = {ode->n, start, rows},
      .derivatives = derivatives,
      .jacobian = jacobian,
      .indicators = indicators,
      .noise = noise,
      .next_event_time = next_event_time,
      .event = event,
  };
  options.method = ha_method_named(method);
  options.start = ode->start;
  options.stop = ode->stop;
  options.rtol = options.rtol ? options.rtol : 1e-6;
  HaIntegrator *integrator = ha_integrator_new(&problem, &options, run.x);
  const long allocated = allocations;
  g_assert_cmpint(allocated, >, 0);
  integrate(&run, integrator);
  g_assert_cmpint(allocations, ==, allocated);
  from_units(ode, ha_integrator_state(integrator), run.x);
  run.stats = ha_integrator_stats(integrator);
  run.stability = ha_integrator_stability(integrator);
  run.culprit = ha_integrator_culprit(integrator);
  ha_integrator_free(integrator);
  g_test_message(
      "%s: result %d at t = %g; %ld steps, %ld rejected, %ld evaluations, %ld switches; error %.2g",
      method, run.result, run.t, run.stats.steps, run.stats.rejections, run.stats.evaluations,
      run.stats.switches, run.error);
  return run;
}

Run solve_ode(const Ode *ode, const char *method, HaIntegratorOptions options) {
  Run run = run_ode(ode, method, options);
  g_assert_cmpint(run.result, ==, HA_STEP_TAKEN);
  g_assert_cmpfloat(run.t, ==, ode->stop);
  return run;
}

HaIntegratorOptions step_if_needed(const char *method, double step) {
  return STEP(ha_method_named(method)->adaptive ? 0 : step);
}

typedef struct {
  MethodTest test;
  const char *method;
} Case;

static void run_case(gconstpointer data) {
  const Case *chosen = data;
  chosen->test(chosen->method);
}

void add_for_each(const char *path, const char *const *methods, MethodTest test) {
  for (; *methods; methods++) {
    g_autofree char *name = g_strconcat(path, "/", *methods, NULL);
    g_test_add_data_func_full(name, g_memdup2(&(Case){test, *methods}, sizeof(Case)), run_case,
                              g_free);
  }
}
