/* The automatic tolerance, and equations that are awkward at rest or at their edges. */
#include "ode.h"

static void robertson_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = -0.04 * x[0] + 1e4 * x[1] * x[2];
  rates[2] = 3e7 * x[1] * x[1];
  rates[1] = -rates[0] - rates[2];
}

/* At 1e11 from the Test Set for IVP Solvers; at 1e5 from SciPy's Radau at rtol 1e-12. */
static void test_robertson_is_right_by_default(const char *method) {
  static const double WANTED[][4] = {{1e5, 1.786592114210e-2, 7.274751468436e-8, 0.9821340061104},
                                     {1e11, 2.0833401497e-8, 8.33336077033e-14, 0.999999979167}};
  for (int k = 0; k < 2; k++) {
    Run run = solve_ode(&(Ode){3, robertson_rates, {1}, .stop = WANTED[k][0]}, method, DEFAULTS);
    for (int i = 0; i < 3; i++)
      g_assert_cmpfloat_with_epsilon(run.x[i] / WANTED[k][i + 1], 1, k ? 2e-4 : 1e-5);
    g_assert_cmpint(run.stats.steps, <, 5000);
  }
}

static void test_long_fixed_steps_converge(const char *method) {
  Run run = solve_ode(&(Ode){3, robertson_rates, {1}, .stop = 1e5}, method, STEP(500));
  g_assert_cmpint(run.stats.steps, ==, 200);
  g_assert_cmpfloat_with_epsilon(run.x[0], 1.7866e-2, 1e-3);
}

static void test_rosenbrock_divides_a_step_that_runs_away(void) {
  Run run = solve_ode(&(Ode){3, robertson_rates, {1}, .stop = 1e5}, "rosenbrock", STEP(500));
  g_assert_cmpfloat_with_epsilon(run.x[0], 1.7866e-2, 1e-3);
}

static void test_units_change_nothing(const char *method) {
  Ode ode = {3, robertson_rates, {1}, .stop = 100};
  Run plain = solve_ode(&ode, method, DEFAULTS);
  ode.units[0] = 0x1p50;
  ode.units[1] = 0x1p-30;
  ode.units[2] = 0x1p45;
  Run scaled = solve_ode(&ode, method, DEFAULTS);
  g_assert_cmpint(scaled.stats.steps, ==, plain.stats.steps);
  for (int i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon(scaled.x[i] / plain.x[i], 1, 1e-10);
}

/* A small fast decay beside a large slow state that it feeds. */
static void decay_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = -x[0];
  rates[1] = 1e20 * x[0];
}

static double decay(const Run *run, double t) {
  return 1e-15 * exp(-t);
}

static void test_decay_is_followed_over_decades(const char *method) {
  const Ode ode = {2, decay_rates, {1e-15, 1e9}, .stop = 18, .exact = decay};
  g_assert_cmpfloat(solve_ode(&ode, method, (HaIntegratorOptions){.max_step = 18}).relative_error,
                    <, 2e-4);
}

static void gentle_rates(const Run *run, Number t, const Number *x, Number *rates) {
  Number rise = 1 - ccos(t - run->ode->k);
  rates[0] = run->ode->k > 0 && run->n_events == 0 ? 0 : rise * rise;
  rates[1] = x[0] * x[0];
}

static double gentle(const Run *run, double t) {
  t = MAX(t - run->ode->k, 0);
  return 1.5 * t - 2 * sin(t) + sin(2 * t) / 4;
}

static double once_at_k(const Run *run) {
  return run->n_events == 0 ? run->ode->k : INFINITY;
}

static double shaken_line_terms(const Run *run, double t) {
  return 2 * (1 - cos(t));
}

static void test_a_gentle_start_from_rest_is_quick(const char *method) {
  for (int delay = 0; delay <= 5; delay += 5) {
    const Ode ode = {2,          gentle_rates,    .stop = 10,
                     .k = delay, .exact = gentle, .event_time = delay ? once_at_k : NULL};
    Run run = solve_ode(&ode, method, DEFAULTS);
    g_assert_cmpfloat(run.error, <, 1e-4);
    g_assert_cmpint(run.stats.steps, <, ha_method_named(method)->order> 3 ? 3000 : 15000);
  }
}

/* A line of equal masses and springs, struck at one end. That end then moves as J₁(2t) / t. */
static void line_rates(const Run *run, Number t, const Number *x, Number *rates) {
  const int n = run->ode->n;
  for (int i = 0; i < n; i++)
    rates[i] = (i ? x[i - 1] : 0) - (i + 1 < n ? x[i + 1] : 0);
}

static double line_end(const Run *run, double t) {
  return j1(2 * t) / t;
}

static void test_a_wave_front_does_not_stall_the_run(const char *method) {
  const Ode ode = {40, line_rates, {1}, .stop = 6, .chained = true, .exact = line_end};
  Run run = solve_ode(&ode, method, RTOL(1e-4));
  g_assert_cmpfloat(run.error, <, 1e-4);
  g_assert_cmpint(run.stats.steps, <, 1000);
  g_assert_cmpint(run.stats.switches, ==, 0);
}

/* Near t = 0, 1 − cos t is a staircase of rounding, and so is all that it drives. */
static void shaken_line_rates(const Run *run, Number t, const Number *x, Number *rates) {
  line_rates(run, t, x, rates);
  rates[0] += (1 - ccos(t)) * (1 - ccos(t));
}

static void test_a_gentle_start_is_quick_at_tight_tolerances(const char *method) {
  for (int decades = 0; decades <= 3; decades++) {
    const Ode ode = {6, shaken_line_rates, .stop = 5 * pow(10, -decades), .chained = true,
                     .cancelling = shaken_line_terms};
    g_assert_cmpint(solve_ode(&ode, method, RTOL(1e-9)).stats.steps, <, 5000);
  }
}

/* Balanced bridges: the rates are nothing but rounding. */
static void bridge_rates(const Run *run, Number t, const Number *x, Number *rates) {
  Number supply = run->ode->k ? 10 * csin(3 * t) : 0.3;
  rates[0] = (supply - x[0]) / 3 - 0.1 * (supply + x[0]) / 0.3;
}

static double bridge_terms(const Run *run, double t) {
  return run->ode->k ? 7 : 0.2;
}

static void test_rounding_noise_does_not_stall_the_run(const char *method) {
  for (int alternating = 0; alternating < 2; alternating++) {
    Run run = solve_ode(
        &(Ode){1, bridge_rates, .stop = 100, .k = alternating, .cancelling = bridge_terms}, method,
        DEFAULTS);
    g_assert_cmpfloat(fabs(run.x[0]), <, 1e-13);
    g_assert_cmpint(run.stats.steps, <, 5000);
  }
}

static Number orifice(Number level) {
  return creal(level) < 0 ? -csqrt(-level) : csqrt(level);
}

static void draining_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = run->ode->k && creal(x[0]) < 0 ? NAN : -orifice(x[0]);
}

static double draining(const Run *run, double t) {
  return t < 4 ? (2 - t / 2) * (2 - t / 2) : 0;
}

static void test_a_tank_drains_and_rests(const char *method) {
  for (int one_sided = 0; one_sided < 2; one_sided++) {
    const Ode ode = {1, draining_rates, {4}, .stop = 10, .k = one_sided, .exact = draining};
    Run run = solve_ode(&ode, method, step_if_needed(method, 0.01));
    g_assert_cmpfloat(run.error, <, ha_method_named(method)->adaptive ? 2e-5 : 1e-2);
    g_assert_cmpint(run.stats.steps, <, 5000);
  }
}

static void levelling_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[1] = orifice(x[0] - x[1]);
  rates[0] = -rates[1];
}

static double levelling(const Run *run, double t) {
  return 3 + draining(run, 2 * t) / 2;
}

static void test_tanks_level_and_rest(const char *method) {
  const Ode ode = {2, levelling_rates, {5, 1}, .stop = 100, .exact = levelling};
  for (int digits = 6; digits <= 9; digits += 3) {
    Run run = solve_ode(&ode, method, RTOL(pow(10, -digits)));
    /* The second derivative jumps as they meet, which no estimate of the error foresees. */
    g_assert_cmpfloat(run.error / ode.x0[0], <, 100 * pow(10, -digits));
    g_assert_cmpfloat_with_epsilon(run.x[0], 3, pow(10, -digits));
    g_assert_cmpint(run.stats.steps, <, 10000);
  }
}

/* The level is t²/4 from empty, where the slope of the outflow is infinite. */
static void filling_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = t - orifice(x[0]);
}

static double filling(const Run *run, double t) {
  return t * t / 4;
}

static void test_an_infinite_slope_does_not_freeze_a_state(const char *method) {
  Run run = solve_ode(&(Ode){1, filling_rates, .stop = 2, .exact = filling}, method,
                      step_if_needed(method, 0.01));
  g_assert_cmpfloat(run.error, <, ha_method_named(method)->adaptive ? 1e-5 : 1e-2);
}

/* Tanks in a row, from empty, with no value below it. Each fills as a power of time. */
static void cascade_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[2] = 1;
  for (int i = 0; i < 2; i++)
    rates[i] = creal(x[i + 1]) < 0 || creal(x[i]) < 0 ? NAN : csqrt(x[i + 1]);
}

static double cascade(const Run *run, double t) {
  return sqrt(2.0 / 3) * pow(t, 1.75) / 1.75;
}

static void test_tanks_fill_from_empty(const char *method) {
  Run run = solve_ode(&(Ode){3, cascade_rates, .stop = 1, .exact = cascade}, method,
                      step_if_needed(method, 0.001));
  g_assert_cmpfloat(run.error, <, ha_method_named(method)->adaptive ? 1e-5 : 1e-2);
}

/* A mass sticks to a belt until a growing force of 1 pulls it off. */
static void breakaway_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = x[1] - ctanh((x[0] - 1) / 1e-5);
  rates[1] = 1;
}

static double breakaway(const Run *run, double t) {
  return t < 1 ? 1 : 1 + (t - 1) * (t - 1) / 2;
}

static void test_a_vanishing_stiffness_is_noticed(const char *method) {
  const Ode ode = {2, breakaway_rates, {1, 0}, .stop = 3, .exact = breakaway};
  g_assert_cmpfloat(solve_ode(&ode, method, (HaIntegratorOptions){.max_step = 0.3}).error, <, 2e-4);
}

/* A steady ramp, which invites long steps, runs into a diode. */
static void clamp_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = 1 - 1e-12 * cexp((x[0] - run->ode->k) / 0.026);
}

static void test_a_ramp_does_not_overshoot_a_diode(const char *method) {
  for (int level = 20; level < 40; level++) {
    Run run = solve_ode(&(Ode){1, clamp_rates, .stop = 300, .k = level}, method, DEFAULTS);
    g_assert_cmpfloat_with_epsilon(run.x[0], level + 0.026 * log(1e12), 1e-4);
  }
}

static void ending_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = creal(t) > 1e-4 ? NAN : csqrt(1e-4 - t);
}

static void test_a_law_may_end_with_the_run(const char *method) {
  Ode ode = {1, ending_rates, .stop = 1e-4};
  Run run = solve_ode(&ode, method, step_if_needed(method, 1e-7));
  g_assert_cmpfloat_with_epsilon(run.x[0] * 1.5e6, 1,
                                 ha_method_named(method)->adaptive ? 1e-4 : 1e-2);
  ode.stop = 2e-4;
  run = run_ode(&ode, method, step_if_needed(method, 3e-7));
  g_assert_cmpint(run.result, ==, HA_STEP_NO_VALUE);
  g_assert_cmpfloat_with_epsilon(run.t, 1e-4, 1e-12);
}

static void runaway_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = -x[0];
  rates[1] = run->ode->k ? 1 / (1 - t) : x[1] * x[1];
}

static void test_blow_up_ends_promptly_with_a_culprit(const char *method) {
  for (int in_time = 0; in_time <= ha_method_named(method)->adaptive; in_time++) {
    const Ode ode = {2, runaway_rates, {100, 1}, .stop = 2.1, .k = in_time};
    Run run = run_ode(&ode, method, step_if_needed(method, 0.001));
    g_assert_cmpint(run.result, >=, HA_STEP_TOO_SMALL);
    g_assert_cmpint(run.culprit, ==, 1);
    g_assert_cmpfloat_with_epsilon(run.t, 1, 0.03);
    g_assert_cmpint(run.stats.steps, <, 10000);
  }
}

static void edge_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = creal(x[0]) > 1e6 + 1e-3 ? NAN : 1;
}

static void test_sticking_at_an_edge_ends_the_run(void) {
  Run run = run_ode(&(Ode){1, edge_rates, {1e6}, .stop = 1}, "auto", DEFAULTS);
  g_assert_cmpint(run.result, ==, HA_STEP_NO_VALUE);
  g_assert_cmpint(run.stats.steps, <, 20000);
}

int main(int argc, char **argv) {
  static const char *const FIXED_STIFF[] = {"implicit-euler", "bdf2", NULL};
  g_test_init(&argc, &argv, NULL);
  add_for_each("/tolerance/robertson-is-right-by-default", STIFF_METHODS,
               test_robertson_is_right_by_default);
  add_for_each("/tolerance/long-fixed-steps-converge", FIXED_STIFF, test_long_fixed_steps_converge);
  g_test_add_func("/tolerance/rosenbrock-divides-a-step-that-runs-away",
                  test_rosenbrock_divides_a_step_that_runs_away);
  add_for_each("/tolerance/units-change-nothing", STIFF_METHODS, test_units_change_nothing);
  add_for_each("/tolerance/decay-is-followed-over-decades", ADAPTIVE_METHODS,
               test_decay_is_followed_over_decades);
  add_for_each("/tolerance/a-gentle-start-from-rest-is-quick", ADAPTIVE_METHODS,
               test_a_gentle_start_from_rest_is_quick);
  add_for_each("/tolerance/a-wave-front-does-not-stall-the-run", ADAPTIVE_METHODS,
               test_a_wave_front_does_not_stall_the_run);
  add_for_each("/tolerance/rounding-noise-does-not-stall-the-run", ADAPTIVE_METHODS,
               test_rounding_noise_does_not_stall_the_run);
  add_for_each("/edges/a-tank-drains-and-rests", STIFF_METHODS, test_a_tank_drains_and_rests);
  add_for_each(
      "/edges/a-tank-drains-and-rests",
      (const char *[]){"euler", "rk4", "implicit-euler", "trapezoidal", "bdf2", "gauss4", NULL},
      test_a_tank_drains_and_rests);
  add_for_each("/edges/tanks-level-and-rest", STIFF_METHODS, test_tanks_level_and_rest);
  add_for_each("/edges/an-infinite-slope-does-not-freeze-a-state", ALL_METHODS,
               test_an_infinite_slope_does_not_freeze_a_state);
  add_for_each("/edges/a-law-may-end-with-the-run", ALL_METHODS, test_a_law_may_end_with_the_run);
  add_for_each("/edges/blow-up-ends-promptly-with-a-culprit", ALL_METHODS,
               test_blow_up_ends_promptly_with_a_culprit);
  g_test_add_func("/edges/sticking-at-an-edge-ends-the-run", test_sticking_at_an_edge_ends_the_run);
  add_for_each("/tolerance/a-gentle-start-is-quick-at-tight-tolerances",
               (const char *[]){"auto", "radau5", NULL},
               test_a_gentle_start_is_quick_at_tight_tolerances);
  add_for_each("/edges/tanks-fill-from-empty", ALL_METHODS, test_tanks_fill_from_empty);
  add_for_each("/edges/a-vanishing-stiffness-is-noticed", STIFF_METHODS,
               test_a_vanishing_stiffness_is_noticed);
  add_for_each("/edges/a-ramp-does-not-overshoot-a-diode", STIFF_METHODS,
               test_a_ramp_does_not_overshoot_a_diode);
  return g_test_run();
}
