/* Events, sliding and resets, against closed forms, with explicit and implicit methods. */
#include "trial.h"

#include <math.h>

static void expect_with_all(const char *model, double stop, const char *names,
                            const double *expected, double tolerance) {
  static const char *const methods[] = {"auto", "dopri5", "radau5", "rosenbrock", "bdf"};
  for (guint i = 0; i < G_N_ELEMENTS(methods); i++) {
    g_autofree char *text = g_strdup_printf("%s;simulate(stop = %.17g, rtol = 1e-8, method = %s)",
                                            model, stop, methods[i]);
    trial_expect_end(text, names, expected, tolerance);
  }
}

#define EXPECT_AT(model, stop, names, tolerance, ...)                                              \
  expect_with_all(model, stop, names, (const double[]){__VA_ARGS__}, tolerance)

static void test_known_times_are_exact(void) {
  EXPECT_AT("state z(der = 1e9 * pulse(t - 0.3, 1e-9))", 1, "z", 1e-6, 1);
  EXPECT_AT("state z(der = square(t - 0.05, 0.1, 0.3))", 2, "z", 1e-11, 0.6);
  EXPECT_AT("state z(der = floor(3 - t) + ceil(t) + mod(t, 0.5))", 2, "z", 1e-8, 3 + 3 + 0.5);
  EXPECT_AT("state z(der = table(t, 1, 0, 1, 2, 2, 0))", 3, "z", 1e-9, 1);
  EXPECT_AT("state z(der = limit(t, 1, 2) + ramp(t - 2) + abs(t - 1))", 3, "z", 1e-8,
            4.5 + 0.5 + 2.5);
}

static void test_row_at_event_is_after_it(void) {
  g_autoptr(Trial) trial =
      trial_run("signal a = step(t - 0.35);signal b = if t > 0.35 then 1 else 0;"
                "signal c = square(t, 0.1, 0.5);signal d = step(t - 1);"
                "simulate(stop = 1)",
                "a,b,c,d", NULL);
  for (guint i = 0; i <= 20; i++) {
    const double *row = trial_row(trial, i);
    g_assert_cmpfloat(row[1], ==, i >= 7);
    g_assert_cmpfloat(row[2], ==, i >= 7);
    g_assert_cmpfloat(row[3], ==, i % 2 == 0);
    g_assert_cmpfloat(row[4], ==, i == 20);
  }
}

static void test_crossings_are_located(void) {
  EXPECT_AT("state z(der = if sin(20 * pi * t) > 0.999 then 1 else 0)", 3, "z", 1e-8,
            3 * acos(0.999) / G_PI);
  EXPECT_AT("state z(der = if tan(t) > 0 then 1 else 0)", 3, "z", 1e-8, G_PI_2);
  EXPECT_AT("state z(der = abs(sin(t)))", 3 * G_PI, "z", 1e-6, 6);
  EXPECT_AT("state x(der = 1);state z(der = floor(x^2))", 2, "z", 1e-8, 5 - sqrt(2) - sqrt(3));
  EXPECT_AT("state x(der = -1, x0 = 3);state z(der = table(x, 0, 0, 1, 2, 2, 0))", 4, "z", 1e-6, 2);
  EXPECT_AT("state z(der = atan2(sin(t), cos(t)))", 1.5 * G_PI, "z", 1e-6, G_PI * G_PI / 8);
}

static void test_branch_not_taken_is_no_error(void) {
  EXPECT_AT("state x(der = -1, x0 = 1);state z(der = if x > 0 then sqrt(x) else 0)", 2, "z", 1e-6,
            2.0 / 3);
  EXPECT_AT("state x(der = 1, x0 = -1);state z(der = if x > 0 and log(x) > 0 then 1 else 0)", 3,
            "z", 1e-8, 1);
}

#define DIODE "(e = if f > 0 then 1e-3 * f else 1e7 * f);"
#define SAME_DIODE "(e = min(1e-3 * f, 1e7 * f));"

/* The diodes of a bridge switch in pairs. Over whole periods it passes the mean of |u| / 100. */
static void test_diodes_switch_together(void) {
  const char *bridge =
      "Se u(10 * sin(pi * t));1 s;R rs(1);0 a;0 plus;0 minus;1 j1;1 j2;1 j3;1 j4;1 l;"
      "R d1" DIODE "R d2" SAME_DIODE "R d3" DIODE "R d4" SAME_DIODE
      "u -> s -> rs, a;a -> j1 -> d1, plus;"
      "j2 -> d2, plus;minus -> j3 -> d3, a;minus -> j4 -> d4;plus -> l -> load, minus;state z(der "
      "= l.f);";
  g_autofree char *resistive = g_strconcat(bridge, "R load(99)", NULL);
  EXPECT_AT(resistive, 6, "z", 1e-4, 6 * 0.2 / G_PI);
  /* Against a 5 V battery they conduct from 30° to 150°. */
  g_autofree char *charging = g_strconcat(bridge, "Se load(5)", NULL);
  EXPECT_AT(charging, 6, "z", 1e-4, 6 * (10 * sqrt(3) / G_PI - 10.0 / 3) / 1.002);
}

/* The bridge floats but for leaks of 1e-8 of its conductance, so rounding decides who is first. */
static void test_floating_bridge_charges_a_capacitor(void) {
  for (int frequency = 5; frequency <= 13; frequency++) {
    g_autofree char *text =
        g_strdup_printf("signal u = 10 * sin(%d * t);var a;var b;var i;"
                        "signal d1 = if a - v > 0 then (a - v) / 0.01 else (a - v) / 1e6;"
                        "signal d2 = if b - v > 0 then (b - v) / 0.01 else (b - v) / 1e6;"
                        "signal d3 = if -a > 0 then -a / 0.01 else -a / 1e6;"
                        "signal d4 = if -b > 0 then -b / 0.01 else -b / 1e6;"
                        "equation a - b = u - i;equation i + d3 = d1;equation d4 - i = d2;"
                        "state v(der = (d1 + d2 - v / 10) / 0.05);"
                        "state ideal(der = (ramp(abs(u) - ideal) / 1.02 - ideal / 10) / 0.05);"
                        "signal ratio = (1 + v) / (1 + ideal);",
                        frequency);
    EXPECT_AT(text, 2, "ratio", 1e-4, 1);
  }
}

/* A line of three sections, each of whose flows leaves zero more slowly than the last. The values
 * are from SciPy's DOP853 at 1e-13, on the six state equations. */
static void test_kinks_ahead_of_a_wave_do_not_stall(void) {
  static const char *const sizes[] = {"abs(f)", "ramp(f)"};
  static const double wanted[] = {0.93095537919, 0.92688176610};
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autoptr(GString) text = g_string_new("Se n0(1)");
    for (int k = 1; k <= 3; k++) {
      g_string_append_printf(text, ";1 b%d;I l%d(1e-3);R r%d(e = 0.1 * f + 5 * f * %s)", k, k, k,
                             sizes[i]);
      g_string_append_printf(text, ";0 n%d;C c%d(1e-6);R g%d(1e4)", k, k, k);
      g_string_append_printf(text, ";n%d -> b%d -> l%d, r%d, n%d;n%d -> c%d, g%d", k - 1, k, k, k,
                             k, k, k, k);
    }
    EXPECT_AT(text->str, 0.001, "c1.e", 1e-5, wanted[i]);
  }
}

static void test_zero_has_no_sign(void) {
  EXPECT_AT("state x(der = 0);state z(der = sign(x) + (if x == 0 then 2 else 0) + step(x))", 1, "z",
            1e-12, 3);
  EXPECT_AT("state x(der = -1, x0 = 1);state z(der = if max(x, 0) > 0 then 1 else 0)", 3, "z", 1e-8,
            1);
  EXPECT_AT("state z(der = if ramp(1 - t) > 0 then 1 else 0)", 3, "z", 1e-8, 1);
}

#define BLOCK "1 v;R dry(e = 2 * sign(f));push -> v -> m, dry;state x(der = v.f);"

static void test_dry_friction_sticks(void) {
  EXPECT_AT(BLOCK "Se push(1);I m(1, f0 = 3)", 10, "x,v.f,dry.e", 1e-6, 4.5, 0, 1);
  EXPECT_AT(BLOCK "Se push(t);I m(1)", 4, "v.f,dry.e", 1e-6, 2, 2);
  EXPECT_AT(BLOCK "Se push(-5 * step(t - 1));I m(1)", 2, "v.f", 1e-6, -3);
  /* On a unit spring each half swing loses twice the friction: 9, -5, and rest at 1. */
  EXPECT_AT(BLOCK "Se push(0);I m(1);C k(1, q0 = 9);v -> k", 20, "k.q,v.f", 1e-5, 1, 0);
  EXPECT_AT(BLOCK "Se push(t);I m(1);R second(e = sign(f));v -> second", 5, "v.f", 1e-6, 2);
  /* The rider slips on the block until they share the momentum. */
  EXPECT_AT("1 a;I ma(1, f0 = 4);0 n;R dry(e = sign(f));1 b;I mb(3);a -> ma, n;n -> dry, b;b -> mb",
            10, "a.f,b.f,dry.e", 1e-6, 1, 1, 0);
}

static void test_friction_without_mass_sticks(void) {
  const char *model = "Se push(t);R dry(e = 2 * sign(f) + 4 * f);push -> dry;state x(der = dry.f)";
  EXPECT_AT(model, 1.5, "dry.f,x", 1e-9, 0, 0);
  EXPECT_AT(model, 4, "dry.f,x", 1e-6, 0.5, 0.5);
}

static void test_relay_slides(void) {
  EXPECT_AT("signal cold = T < 20;signal heat = if cold then 50 else 0;state T(der = heat - T)", 5,
            "T,heat", 1e-6, 20, 20);
  EXPECT_AT("state x(der = -2 * sign(x - sin(t)), x0 = 1)", 5, "x", 1e-5, sin(5));
}

#define TANK "0 n;C tank(1, q0 = 4);R hole(f = sign(e) * sqrt(abs(e)));pump -> n -> tank, hole;"

static void test_square_root_flow_rests(void) {
  EXPECT_AT(TANK "Sf pump(0)", 50, "tank.q,hole.f", 1e-7, 0, 0);
  EXPECT_AT(TANK "Sf pump(step(t - 10))", 80, "tank.q", 1e-6, 1);
  EXPECT_AT("0 a;0 b;1 i;C x(0.7, e0 = 5);C y(1.9, e0 = 1);R o(e = 3 * f * abs(f));a -> x, i;"
            "i -> o, b;b -> y",
            100, "a.e,o.f", 1e-6, (3.5 + 1.9) / 2.6, 0);
}

static void test_rules_fire_on_turning_true(void) {
  EXPECT_AT("state n(der = 0);when t >= 0 then n = n + 1;when t > 0.5 then n = n + 10", 1, "n", 0,
            10);
  EXPECT_AT("state x(der = 1);state n(der = 0);when x > 0.3 then x = 0, n = n + 1", 1, "x,n", 1e-8,
            0.1, 3);
  EXPECT_AT("state a(der = 0, x0 = 1);state b(der = 0, x0 = 2);when t > 0.5 then a = b;"
            "when t >= 0.5 then b = a",
            1, "a,b", 0, 2, 1);
  EXPECT_AT("state a(der = 0);state b(der = 0);when t > 0.5 then a = 3;when a >= 3 then b = 7", 1,
            "b", 0, 7);
  EXPECT_AT("state due(der = 0, x0 = 0.25);state held(der = 0);"
            "when t >= due then held = t^2, due = due + 0.25",
            1.1, "held", 1e-10, 1);
  EXPECT_AT("state n(der = 0);state m(der = 0);when t == 1 then n = n + 1;when sin(t) == 0.5 then "
            "m = m + 1",
            3, "n,m", 0, 1, 2);
  trial_expect_fault("state n(der = 0);when t > 1 then n = n + 1;when t >= 1 then n = n + 10",
                     HA_RUN_GAVE_UP, "t > 1|t >= 1|together");
  EXPECT_AT("state n(der = 0);when mod(t, 0.1) == 0 then n = n + 1", 5.35, "n", 0, 53);
  EXPECT_AT("Sf u(2);C c(4);u -> c;when c.e > 1 then c.e = 0.25", 3, "c.e", 1e-8, 0.75);
  EXPECT_AT("state on(der = 0, x0 = 1);state T(der = 2 * on - 1);when T > 1 then on = 0;"
            "when T < -1 then on = 1",
            7.5, "T", 1e-8, -0.5);
}

#define BALL "state h(der = v, x0 = 1);state v(der = -2);"

static void test_endless_events_are_named(void) {
  /* The bounces add up to 1 + 2·0.5 / (1 - 0.5) seconds. */
  trial_expect_fault(BALL "when h < 0 then v = -0.5 * v", HA_RUN_GAVE_UP, "h < 0|t = 3");
  for (int i = 0; i < ha_method_count(); i++) {
    g_autoptr(Trial) trial =
        trial_run(BALL "when h < 0 then v = -0.8 * v;simulate(stop = 10, step = 0.01)", "h",
                  ha_method_at(i)->name);
    g_assert_cmpfloat(trial_row(trial, trial_n_rows(trial) - 1)[1], >, -1e-9);
  }
  trial_expect_fault(BALL "when h < 0 then v = -0.8 * v;simulate(method = bdf)", HA_RUN_GAVE_UP,
                     "h < 0");
  trial_expect_fault(BALL "when h < 0 then v = -0.01 * v", HA_RUN_GAVE_UP, "h < 0");
  trial_expect_fault(BALL "when h <= 0 then v = -0.5 * v, h = 0", HA_RUN_GAVE_UP, "h <= 0");
  trial_expect_fault("state x(der = 0.5 - floor(x))", HA_RUN_GAVE_UP, "floor(x)|t = 2");
  trial_expect_fault("state a(der = 0);when t > 1 and a < 1 then a = 2;when a > 1 then a = 0",
                     HA_RUN_GAVE_UP, "t = 1");
  EXPECT_AT("state h(der = v);state v(der = -2, x0 = -2);when h < 0 then v = -0.5 * v", 0.5, "h",
            1e-6, 0.25);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/events/known-times-are-exact", test_known_times_are_exact);
  g_test_add_func("/events/row-at-event-is-after-it", test_row_at_event_is_after_it);
  g_test_add_func("/events/crossings-are-located", test_crossings_are_located);
  g_test_add_func("/events/branch-not-taken", test_branch_not_taken_is_no_error);
  g_test_add_func("/events/diodes-switch-together", test_diodes_switch_together);
  g_test_add_func("/events/floating-bridge", test_floating_bridge_charges_a_capacitor);
  g_test_add_func("/events/kinks-ahead-of-a-wave", test_kinks_ahead_of_a_wave_do_not_stall);
  g_test_add_func("/events/zero-has-no-sign", test_zero_has_no_sign);
  g_test_add_func("/events/rules-fire-on-turning-true", test_rules_fire_on_turning_true);
  g_test_add_func("/events/endless-are-named", test_endless_events_are_named);
  g_test_add_func("/sliding/dry-friction-sticks", test_dry_friction_sticks);
  g_test_add_func("/sliding/friction-without-mass", test_friction_without_mass_sticks);
  g_test_add_func("/sliding/relay", test_relay_slides);
  g_test_add_func("/sliding/square-root-flow-rests", test_square_root_flow_rests);
  return g_test_run();
}
