/* Each method is the one it claims to be, and its control of the error works. */
#include "ode.h"

static void witch_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = -2 * t * x[0] * x[0];
}

static double witch(const Run *run, double t) {
  return 1 / (1 + t * t);
}

static const Ode WITCH = {1, witch_rates, {1}, .stop = 2, .exact = witch};

static void growth_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = run->ode->k * x[0];
}

static void oscillator_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = x[1];
  rates[1] = -x[0] + run->ode->k * x[1];
}

static double cosine(const Run *run, double t) {
  return cos(t);
}

/* Prothero and Robinson's problem: the solution is cos t at any stiffness. */
static void tracking_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = -run->ode->k * (x[0] - ccos(t)) - csin(t);
}

static void test_measured_order_is_the_stated_one(const char *method) {
  const int order = g_str_equal(method, "bdf") ? 2 : ha_method_named(method)->order;
  Run coarse = solve_ode(&WITCH, method, STEP(1.0 / 32)),
      fine = solve_ode(&WITCH, method, STEP(1.0 / 64));
  g_assert_cmpint(fine.stats.steps, ==, 128);
  g_assert_cmpfloat_with_epsilon(log2(coarse.error / fine.error), order + 0.1, 0.4);
}

static void test_stability_functions_are_the_textbook_ones(void) {
  const double z = -20;
  const struct {
    const char *method;
    double growth;
  } cases[] = {
      {"euler", 1 + z},
      {"midpoint", 1 + z + z * z / 2},
      {"rk4", 1 + z + z * z / 2 + z * z * z / 6 + z * z * z * z / 24},
      {"bs3", 1 + z + z * z / 2 + z * z * z / 6},
      {"implicit-euler", 1 / (1 - z)},
      {"trapezoidal", (1 + z / 2) / (1 - z / 2)},
      {"gauss4", (1 + z / 2 + z * z / 12) / (1 - z / 2 + z * z / 12)},
      {"radau5", (1 + 2 * z / 5 + z * z / 20) / (1 - 3 * z / 5 + 3 * z * z / 20 - z * z * z / 60)},
  };
  const Ode ode = {1, growth_rates, {1}, .stop = 1, .k = z};
  for (guint k = 0; k < G_N_ELEMENTS(cases); k++)
    g_assert_cmpfloat_with_epsilon(solve_ode(&ode, cases[k].method, STEP(1)).x[0] / cases[k].growth,
                                   1, 1e-13);
}

static void test_stiff_modes_vanish_in_one_step(const char *method) {
  const Ode ode = {1, growth_rates, {1}, .stop = 1, .k = -1e9};
  g_assert_cmpfloat(fabs(solve_ode(&ode, method, STEP(1)).x[0]), <, 1e-7);
}

static void test_fixed_steps_are_solved_to_rounding(void) {
  const double h = 0.5;
  double x = 1;
  for (int k = 1; k <= 4; k++)
    x = 2 * x / (1 + sqrt(1 + 8 * h * (k * h) * x));
  g_assert_cmpfloat_with_epsilon(solve_ode(&WITCH, "implicit-euler", STEP(h)).x[0], x, 1e-15);
}

static void test_gauss4_keeps_energy(void) {
  const Ode ode = {2, oscillator_rates, {1, 0}, .stop = 2e5 * G_PI};
  Run run = solve_ode(&ode, "gauss4", STEP(2));
  g_assert_cmpfloat_with_epsilon(run.x[0] * run.x[0] + run.x[1] * run.x[1], 1, 1e-10);
}

static void test_error_follows_tolerance(const char *method) {
  const Ode odes[] = {WITCH, {2, oscillator_rates, {1, 0}, .stop = 4, .exact = cosine}};
  for (guint k = 0; k < G_N_ELEMENTS(odes); k++) {
    long loosest = 0, tightest = 0;
    for (int digits = 3; digits <= 10; digits++) {
      const double rtol = pow(10, -digits);
      Run run = solve_ode(&odes[k], method, (HaIntegratorOptions){.rtol = rtol, .max_step = 10});
      g_assert_cmpfloat(run.error, <, 20 * rtol);
      *(digits == 3 ? &loosest : &tightest) = run.stats.steps;
    }
    g_assert_cmpint(tightest, >, 3 * loosest);
  }
}

static void test_every_controller_works(const char *method) {
  const Ode ode = {2, oscillator_rates, {1, 0}, .stop = 10, .exact = cosine};
  long usual = solve_ode(&ode, method, (HaIntegratorOptions){.max_step = 10}).stats.steps;
  for (HaController controller = HA_CONTROLLER_I; controller < HA_N_CONTROLLERS; controller++) {
    Run run =
        solve_ode(&ode, method, (HaIntegratorOptions){.controller = controller, .max_step = 10});
    g_assert_cmpfloat(run.error, <, 3e-5);
    g_assert_cmpint(run.stats.steps, <, 2 * usual);
  }
}

static void test_dense_output_holds_when_stiff(const char *method) {
  for (int decades = 3; decades <= 12; decades += 3) {
    const Ode ode = {1, tracking_rates, {1}, .stop = 10, .k = pow(10, decades), .exact = cosine};
    Run run = solve_ode(&ode, method, (HaIntegratorOptions){.max_step = 10});
    g_assert_cmpfloat(run.error, <, 1e-5);
    g_assert_cmpint(run.stats.steps, <, 3000);
  }
}

/* An error in the state is k times that in its rate, which is what a plot of a flow shows. */
static void test_rates_hold_between_stiff_steps(const char *method) {
  const Ode ode = {1, tracking_rates, {1}, .stop = 10, .k = 1e7, .exact = cosine};
  g_assert_cmpfloat(ode.k * solve_ode(&ode, method, DEFAULTS).error, <, 1e-3);
}

static void test_step_limits_are_kept(const char *method) {
  Run run = solve_ode(&WITCH, method, (HaIntegratorOptions){.rtol = 1e-2, .max_step = 0.003});
  g_assert_cmpfloat(run.longest_step, <=, 0.003 * (1 + 1e-8));
  run = run_ode(&WITCH, method, (HaIntegratorOptions){.rtol = 1e-12, .min_step = 0.5});
  g_assert_true(run.result == HA_STEP_TOO_SMALL || run.result == HA_STEP_NO_CONVERGENCE);
  g_assert_cmpint(run.culprit, ==, 0);
}

static void test_factorisations_are_reused(const char *method) {
  const Ode ode = {2, oscillator_rates, {1, 0}, .stop = 10};
  Run run = solve_ode(&ode, method, STEP(0.01));
  g_assert_cmpint(run.stats.factorisations, <=, 4);
}

/* Stiff only around the middle of the run. */
static void episode_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = -(1 + 1e7 * cexp(-(t - 50) * (t - 50) / 20)) * (x[0] - ccos(t)) - csin(t);
}

static void test_auto_switches_both_ways(void) {
  Run run =
      solve_ode(&(Ode){1, episode_rates, {1}, .stop = 100, .exact = cosine}, "auto", DEFAULTS);
  g_assert_cmpint(run.stats.switches, ==, 2);
  g_assert_cmpint(run.stats.steps, <, 2000);
  g_assert_cmpfloat(run.error, <, 2e-5);
  for (int digits = 3; digits <= 9; digits += 3) {
    run =
        solve_ode(&(Ode){2, oscillator_rates, {1, 0}, .stop = 200}, "auto", RTOL(pow(10, -digits)));
    g_assert_cmpint(run.stats.switches, ==, 0);
  }
}

static void diffusion_rates(const Run *run, Number t, const Number *x, Number *rates) {
  const int n = run->ode->n;
  for (int i = 0; i < n; i++)
    rates[i] = (i ? x[i - 1] : 1) - 2 * x[i] + (i + 1 < n ? x[i + 1] : 0);
}

static void test_unstable_fixed_steps_are_reported(void) {
  const Ode decay = {1, growth_rates, {1}, .stop = 1, .k = -100};
  HaStability report = solve_ode(&decay, "euler", STEP(0.025)).stability;
  g_assert_true(report.unstable);
  g_assert_cmpfloat_with_epsilon(report.largest_stable_step, 0.02, 1e-9);
  g_assert_false(solve_ode(&decay, "euler", STEP(0.019)).stability.unstable);

  const Ode lossless = {2, oscillator_rates, {1, 0}, .stop = 30};
  report = solve_ode(&lossless, "euler", STEP(0.1)).stability;
  g_assert_true(report.unstable);
  g_assert_cmpfloat(report.largest_stable_step, ==, 0);
  report = solve_ode(&lossless, "rk4", STEP(3)).stability;
  g_assert_cmpfloat_with_epsilon(report.largest_stable_step, sqrt(8), 1e-9);
  g_assert_false(solve_ode(&lossless, "midpoint", STEP(0.1)).stability.unstable);

  const Ode large = {60, diffusion_rates, .stop = 20, .chained = true};
  report = solve_ode(&large, "euler", STEP(0.6)).stability;
  g_assert_true(report.unstable);
  g_assert_cmpfloat_with_epsilon(report.largest_stable_step, 0.5, 0.01);
  g_assert_false(solve_ode(&large, "euler", STEP(0.49)).stability.unstable);
}

static void test_real_growth_is_not_called_unstable(void) {
  const Ode odes[] = {{1, growth_rates, {1}, .stop = 50, .k = 2},
                      {2, oscillator_rates, {1, 0}, .stop = 50, .k = 0.2}};
  for (guint k = 0; k < G_N_ELEMENTS(odes); k++) {
    g_assert_false(solve_ode(&odes[k], "euler", STEP(0.1)).stability.unstable);
    g_assert_false(solve_ode(&odes[k], "dopri5", RTOL(1e-3)).stability.held_back);
  }
}

static void test_being_held_back_is_reported(void) {
  const Ode stiff = {1, tracking_rates, {1}, .stop = 1, .k = 1e4};
  HaStability report = solve_ode(&stiff, "dopri5", DEFAULTS).stability;
  g_assert_true(report.held_back);
  g_assert_cmpfloat_with_epsilon(report.largest_stable_step, 3.31e-4, 0.02e-4);
  g_assert_false(solve_ode(&stiff, "auto", DEFAULTS).stability.held_back);
  const Ode lossless = {2, oscillator_rates, {1, 0}, .stop = 1000};
  g_assert_false(solve_ode(&lossless, "tsit5", RTOL(1e-3)).stability.held_back);
}

static bool after_ten_polls(void *context) {
  return ++*(int *)context > 10;
}

static void test_a_run_is_cancellable_and_repeatable(const char *method) {
  HaIntegratorOptions options = step_if_needed(method, 0.01);
  Run first = solve_ode(&WITCH, method, options);
  Ode unwatched = WITCH;
  unwatched.exact = NULL;
  g_assert_cmpfloat(solve_ode(&unwatched, method, options).x[0], ==, first.x[0]);

  int polls = 0;
  options.cancelled = after_ten_polls;
  options.cancel_context = &polls;
  Run run = run_ode(&WITCH, method, options);
  g_assert_cmpint(run.result, ==, HA_STEP_CANCELLED);
  g_assert_cmpfloat_with_epsilon(run.x[0], witch(&run, run.t), 1e-2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_for_each("/methods/measured-order-is-the-stated-one", ALL_METHODS,
               test_measured_order_is_the_stated_one);
  g_test_add_func("/methods/stability-functions-are-the-textbook-ones",
                  test_stability_functions_are_the_textbook_ones);
  add_for_each("/methods/stiff-modes-vanish-in-one-step", STIFF_METHODS,
               test_stiff_modes_vanish_in_one_step);
  g_test_add_func("/methods/fixed-steps-are-solved-to-rounding",
                  test_fixed_steps_are_solved_to_rounding);
  g_test_add_func("/methods/gauss4-keeps-energy", test_gauss4_keeps_energy);
  add_for_each("/methods/error-follows-tolerance", ADAPTIVE_METHODS, test_error_follows_tolerance);
  add_for_each("/methods/every-controller-works", ADAPTIVE_METHODS, test_every_controller_works);
  add_for_each("/methods/dense-output-holds-when-stiff", STIFF_METHODS,
               test_dense_output_holds_when_stiff);
  add_for_each("/methods/step-limits-are-kept", ADAPTIVE_METHODS, test_step_limits_are_kept);
  add_for_each("/methods/factorisations-are-reused", STIFF_METHODS, test_factorisations_are_reused);
  g_test_add_func("/methods/auto-switches-both-ways", test_auto_switches_both_ways);
  g_test_add_func("/methods/unstable-fixed-steps-are-reported",
                  test_unstable_fixed_steps_are_reported);
  g_test_add_func("/methods/real-growth-is-not-called-unstable",
                  test_real_growth_is_not_called_unstable);
  g_test_add_func("/methods/being-held-back-is-reported", test_being_held_back_is_reported);
  add_for_each("/methods/a-run-is-cancellable-and-repeatable", ALL_METHODS,
               test_a_run_is_cancellable_and_repeatable);
  add_for_each("/methods/rates-hold-between-stiff-steps", STIFF_METHODS,
               test_rates_hold_between_stiff_steps);
  return g_test_run();
}
