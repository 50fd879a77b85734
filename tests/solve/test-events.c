#include "ode.h"

static const double GRAVITY = 9.81, RESTITUTION = 0.8;

static double first_state(const Run *run, double t, const double *x) {
  return x[0];
}

static void cubic_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = -(3 * t * t + 12 * t - 4);
}

static void test_three_crossings_in_one_step_are_found(void) {
  const Ode ode = {1, cubic_rates, {120}, -8, 4, .indicator = first_state, .alternates = true};
  for (const char *const *method = (const char *[]){"rk4", "dopri5", "radau5", NULL}; *method;
       method++) {
    Run run = solve_ode(&ode, *method, STEP(12));
    g_assert_cmpint(run.n_events, ==, 3);
    for (int k = 0; k < 3; k++)
      g_assert_cmpfloat_with_epsilon(run.event_times[k], -6 + 4 * k, 1e-11);
  }
}

static double crest(const Run *run, double t, const double *x) {
  return run->ode->k - sin(314 * t);
}

static void test_a_fast_indicator_is_seen_without_states(const char *method) {
  static const double LEVELS[] = {0.99, 1 - 1e-9};
  for (guint level = 0; level < G_N_ELEMENTS(LEVELS); level++) {
    const Ode ode = {.stop = 1, .k = LEVELS[level], .indicator = crest, .alternates = true};
    HaIntegratorOptions options = step_if_needed(method, 0.5);
    options.max_step = 1;
    Run run = solve_ode(&ode, method, options);
    g_assert_cmpint(run.n_events, ==, 100);
    for (int k = 0; k < 100; k++) {
      const int turns = k / 2;
      double phase = 2 * G_PI * turns + G_PI_2 + (k % 2 ? 1 : -1) * acos(ode.k);
      g_assert_cmpfloat_with_epsilon(run.event_times[k], phase / 314, level ? 1e-13 : 2e-15);
    }
  }
}

static void ball_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = x[1];
  rates[1] = -GRAVITY;
}

static bool bounce(Run *run, double t, double *x) {
  x[0] = 0;
  x[1] *= -RESTITUTION;
  return run->n_events < 80;
}

/* The last flights are a millionth of a step long, and each starts from exactly zero. */
static void test_every_bounce_is_found(const char *method) {
  const Ode ode = {2, ball_rates, {1, 0}, .stop = 10, .indicator = first_state, .event = bounce};
  HaIntegratorOptions options = step_if_needed(method, 0.1);
  options.atol = 1e-25; /* the last heights are far below the automatic floor */
  Run run = run_ode(&ode, method, options);
  g_assert_cmpint(run.n_events, ==, 80);
  const double fall = sqrt(2 / GRAVITY);
  for (int k = 1; k < 80; k++)
    g_assert_cmpfloat_with_epsilon(
        (run.event_times[k] - run.event_times[k - 1]) / (2 * fall * pow(RESTITUTION, k)), 1, 1e-3);
}

static double once_at_one(const Run *run) {
  return run->n_events == 0 ? 1 : INFINITY;
}

static double dip(const Run *run, double t, const double *x) {
  double value = (t - 1 - run->ode->k) * (t - 1 - 2 * run->ode->k);
  return run->n_events == 0 ? 1 : run->n_events == 2 ? -value : value;
}

static void test_a_brief_dip_after_an_event_is_found(void) {
  for (int decades = 2; decades <= 10; decades += 2) {
    const Ode ode = {
        .stop = 100, .k = pow(10, -decades), .indicator = dip, .event_time = once_at_one};
    Run run = solve_ode(&ode, "auto", DEFAULTS);
    g_assert_cmpint(run.n_events, ==, 3);
    g_assert_cmpfloat_with_epsilon(run.event_times[2], 1 + 2 * ode.k, 1e-15);
  }
}

static long indicator_calls;

static double idle(const Run *run, double t, const double *x) {
  indicator_calls++;
  double shapes[] = {0, fabs(sin(t) * sin(t) + cos(t) * cos(t) - 1), 1 - cos(t), pow(t, 7),
                     fabs(sin(t))};
  return shapes[(int)run->ode->k];
}

static void test_resting_at_zero_is_no_event(void) {
  for (int shape = 0; shape < 5; shape++) {
    indicator_calls = 0;
    g_assert_cmpint(
        solve_ode(&(Ode){.stop = 20, .k = shape, .indicator = idle}, "auto", DEFAULTS).n_events, ==,
        0);
    g_test_message("%ld calls", indicator_calls);
    g_assert_cmpint(indicator_calls, <, 10000);
  }
}

static void switched_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = run->ode->k * (run->n_events % 2 - x[0]);
}

static double crowded(const Run *run) {
  const double times[] = {0,   0.3, nextafter(0.3, 1), 0.3 + 4 * DBL_EPSILON,
                          0.7, 0.7, 1 - DBL_EPSILON};
  return run->n_events < 7 ? times[run->n_events] : INFINITY;
}

static void test_time_events_are_exact_however_close(const char *method) {
  const Ode ode = {1, switched_rates, .stop = 1, .k = 1, .event_time = crowded};
  Run run = solve_ode(&ode, method, step_if_needed(method, 0.001));
  g_assert_cmpint(run.n_events, ==, 7);
  for (int k = 0; k < 6; k++)
    g_assert_cmpfloat(run.event_times[k], ==, crowded(&(Run){.n_events = k}));
  g_assert_cmpfloat(run.event_times[6], ==, 1);
  g_assert_cmpfloat_with_epsilon(run.x[0], (1 - exp(-0.3)) * exp(-0.7),
                                 ha_method_named(method)->adaptive ? 1e-6 : 1e-3);
}

static double every_hundredth(const Run *run) {
  return (run->n_events + 1) * 0.01;
}

static void test_restarts_are_cheap(void) {
  const Ode ode = {1, switched_rates, .stop = 4, .k = 1, .event_time = every_hundredth};
  Run run = solve_ode(&ode, "auto", DEFAULTS);
  g_assert_cmpint(run.n_events, ==, 400);
  g_assert_cmpint(run.stats.steps, <, 420);
}

static void test_a_transient_may_be_faster_than_the_clock(const char *method) {
  for (int decades = 12; decades <= 21; decades += 3) {
    const Ode ode = {1, switched_rates, .stop = 2, .k = pow(10, decades),
                     .event_time = once_at_one};
    g_assert_cmpfloat_with_epsilon(solve_ode(&ode, method, DEFAULTS).x[0], 1, 1e-6);
  }
}

static double past_a_third(const Run *run, double t, const double *x) {
  return 1.0 / 3 - t;
}

static void test_fixed_steps_resume_on_their_grid(const char *method) {
  const Ode ode = {
      1, switched_rates, .stop = 100.05, .k = 1, .indicator = past_a_third, .alternates = true};
  Run run = solve_ode(&ode, method, STEP(0.1));
  g_assert_cmpfloat_with_epsilon(run.event_times[0], 1.0 / 3, 2 * DBL_EPSILON);
  g_assert_cmpint(run.stats.steps, ==, 1002);
  g_assert_cmpfloat(run.last_step, ==, 100.05 - 1000 * 0.1);
}

static void cliff_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = run->n_events ? 0 : creal(t) > 1.0 / 3 ? NAN : 1;
}

static void test_the_equations_may_end_at_a_crossing(const char *method) {
  const Ode ode = {1, cliff_rates, .stop = 1, .indicator = past_a_third, .alternates = true};
  g_assert_cmpfloat_with_epsilon(solve_ode(&ode, method, step_if_needed(method, 0.1)).x[0], 1.0 / 3,
                                 1e-12);
}

/* The voltage across the conducting diode is far below the tolerance of the capacitor's. */
static void rectifier_rates(const Run *run, Number t, const Number *x, Number *rates) {
  rates[0] = (run->n_events % 2 ? (10 * csin(100 * G_PI * t) - x[0]) / 1e-10 : 0) - x[0] / 0.1;
}

static double reverse_voltage(const Run *run, double t, const double *x) {
  return x[0] - 10 * sin(100 * G_PI * t);
}

static void test_an_ideal_diode_switches_twice_a_cycle(const char *method) {
  const Ode ode = {
      1, rectifier_rates, {5}, .stop = 0.4, .indicator = reverse_voltage, .alternates = true};
  Run run = solve_ode(&ode, method, DEFAULTS);
  /* The slope of Rosenbrock's parabola is rough, so it takes a few tries to turn the diode off. */
  g_assert_cmpint(run.n_events, >=, 40);
  g_assert_cmpint(run.n_events, <=, g_str_equal(method, "rosenbrock") ? 200 : 40);
}

int main(int argc, char **argv) {
  static const char *const SOME[] = {"auto", "euler", "bdf2", "radau5", "rosenbrock", "bdf", NULL};
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/events/three-crossings-in-one-step-are-found",
                  test_three_crossings_in_one_step_are_found);
  add_for_each("/events/a-fast-indicator-is-seen-without-states", ALL_METHODS,
               test_a_fast_indicator_is_seen_without_states);
  add_for_each("/events/every-bounce-is-found", ADAPTIVE_METHODS, test_every_bounce_is_found);
  add_for_each("/events/every-bounce-is-found", (const char *[]){"midpoint", "rk4", NULL},
               test_every_bounce_is_found);
  g_test_add_func("/events/a-brief-dip-after-an-event-is-found",
                  test_a_brief_dip_after_an_event_is_found);
  g_test_add_func("/events/resting-at-zero-is-no-event", test_resting_at_zero_is_no_event);
  add_for_each("/events/time-events-are-exact-however-close", ALL_METHODS,
               test_time_events_are_exact_however_close);
  g_test_add_func("/events/restarts-are-cheap", test_restarts_are_cheap);
  add_for_each("/events/a-transient-may-be-faster-than-the-clock", STIFF_METHODS,
               test_a_transient_may_be_faster_than_the_clock);
  add_for_each("/events/fixed-steps-resume-on-their-grid", SOME,
               test_fixed_steps_resume_on_their_grid);
  add_for_each("/events/the-equations-may-end-at-a-crossing", ALL_METHODS,
               test_the_equations_may_end_at_a_crossing);
  add_for_each("/events/an-ideal-diode-switches-twice-a-cycle", STIFF_METHODS,
               test_an_ideal_diode_switches_twice_a_cycle);
  return g_test_run();
}
