/* Loops, dependent stores, start values and ill-posed graphs, against closed forms. */
#include "trial.h"

#include <math.h>

#define TIGHT ";simulate(stop = 1, rtol = 1e-10)"
#define AT_START ";simulate(stop = 1e-12, rtol = 1e-10)"

static HaLoopMethod only_loop_method(const char *text) {
  g_autoptr(HaStudy) study = trial_study(text);
  guint count = 0;
  const HaLoop *loops = ha_system_loops(study->system, &count);
  g_assert_cmpuint(count, ==, 1);
  return loops[0].method;
}

static void test_small_loop_keeps_its_digits(void) {
  const char *divider = "Se u(1);1 i;R big(1e9);R small(1e-6);u -> i -> big, small";
  g_assert_cmpint(only_loop_method(divider), ==, HA_LOOP_SYMBOLIC);
  EXPECT_END(divider, "small.e,big.f", 1e-14, 1e-6 / (1e9 + 1e-6), 1 / (1e9 + 1e-6));
}

static char *resistor_ladder(int sections, const char *law) {
  GString *text = g_string_new("Se n0(1)");
  for (int k = 1; k <= sections; k++)
    g_string_append_printf(text,
                           ";1 b%d;R s%d(%s);0 n%d;R g%d(1);n%d -> b%d -> s%d, n%d;n%d -> g%d", k,
                           k, law, k, k, k - 1, k, k, k, k, k);
  return g_string_free(text, FALSE);
}

/* A long ladder of unit resistors has the golden ratio for its resistance. Solved by marching
 * along it, rounding would grow by that ratio squared at each section. */
static void test_large_loop_is_stable(void) {
  double golden = (1 + sqrt(5)) / 2;
  g_autofree char *linear = resistor_ladder(150, "1");
  g_assert_cmpint(only_loop_method(linear), ==, HA_LOOP_FACTORISED);
  EXPECT_END(linear, "s1.f,n40.e", 1e-11, 1 / golden, pow(golden, -80));
  g_autofree char *nonlinear = resistor_ladder(60, "e = f + 1e-30 * f^3");
  g_assert_cmpint(only_loop_method(nonlinear), ==, HA_LOOP_ITERATED);
  EXPECT_END(nonlinear, "s1.f,n10.e", 1e-10, 1 / golden, pow(golden, -20));
}

static void test_nonlinear_loops(void) {
  /* The source is chosen so that the diode carries 1 A. */
  EXPECT_END("Se u(1000 + 0.026 * log(1e12 + 1));1 i;R r(1000);"
             "R d(f = 1e-12 * (exp(e / 0.026) - 1));u -> i -> r, d",
             "i.f", 1e-12, 1);
  EXPECT_END("Se u(8 * sin(3 * pi / 2 * t));1 i;R a(f = sign(e) * sqrt(abs(e)));"
             "R b(f = sign(e) * sqrt(abs(e)));u -> i -> a, b" TIGHT,
             "i.f", 1e-10, -2);
  EXPECT_END(
      "Se u(5 * cos(pi * t));1 i;R a(e = f * abs(f));R b(e = 4 * f * abs(f));u -> i -> a, b" TIGHT,
      "i.f", 1e-10, -1);
  EXPECT_END("Se u(cos(pi * t));1 i;R r(1);R d(f = if e > 0 then e / 1e-3 else e / 1e6);"
             "u -> i -> r, d" TIGHT,
             "i.f", 1e-10, -1 / (1e6 + 1));
  EXPECT_END("Se u(cos(pi * t));1 i;R r(1);R d(f = max(e, 0) / 0.5);u -> i -> r, d" TIGHT,
             "i.f,d.e", 1e-10, 0, -1);
  EXPECT_END("signal x = cos(x)", "x", 1e-14, 0.7390851332151607);
}

static void test_laws_hold_in_either_causality(void) {
  EXPECT_END("Se u(-8);R r(e = f^3);u -> r", "r.f", 1e-14, -2);
  EXPECT_END("Se u(10);R r(e = f + f^3);u -> r", "r.f", 1e-14, 2);
  EXPECT_END("Sf u(2);R r(f = 3 * tanh(e / 5));u -> r", "r.e", 1e-14, 5 * atanh(2.0 / 3));
  EXPECT_END("Se u(3 * t);R r(e = table(f, -1, -1, 1, 1, 2, 5));u -> r" TIGHT, "r.f", 1e-12, 1.5);
  EXPECT_END("Se u(10 * t);C c(e = q + q^3);u -> c" TIGHT, "c.q,c.f", 1e-10, 2, 10.0 / 13);
  EXPECT_END("Sf u(t);I l(f = sinh(p));u -> l" TIGHT, "l.p,l.e", 1e-10, asinh(1), 1 / sqrt(2));
  EXPECT_END("Sf u(10);C c(q = e + e^3);u -> c" TIGHT, "c.e,c.energy", 1e-9, 2, 2 + 12);
  trial_expect_fault("Sf u(-2);R r(f = sqrt(e));u -> r;plot r.e;state z(der = r.e)",
                     HA_RUN_BAD_MODEL, "r");
}

static void test_energy_of_any_law(void) {
  EXPECT_END("Sf u(2);C c(e = 3 * q + q^3);u -> c" TIGHT, "c.energy", 1e-10, 6 + 4);
  EXPECT_END("Sf u(2);C c(e = log(q), q0 = 1);u -> c" TIGHT, "c.energy", 1e-9, 3 * log(3) - 3);
  EXPECT_END("Se u(2);I l(f = sinh(p));u -> l" TIGHT, "l.energy", 1e-10, cosh(2) - 1);
  EXPECT_END("Sf u(3);C c(e = max(q - 1, 0));u -> c;signal power = der(c.energy)" TIGHT,
             "c.energy,power", 1e-8, 2, 6);
}

static guint order_of(const char *text) {
  g_autoptr(HaStudy) study = trial_study(text);
  g_assert_nonnull(study->system);
  return ha_system_order(study->system);
}

/* Two capacitors across the same two floating nodes: only adding up equations shows the tie. */
#define FLOATING_PAIR                                                                              \
  "Sf u(1);0 a;0 b;1 x;1 y;C cx(1);C cy(3);u -> a -> x, y, ra;x -> cx, b;y -> cy, b;b -> rb;"

static void test_constraints_hidden_in_cycles(void) {
  const char *linear = FLOATING_PAIR "R ra(1);R rb(1)" TIGHT;
  g_assert_cmpuint(order_of(linear), ==, 1);
  EXPECT_END(linear, "cx.e,cy.e", 1e-8, 1 - exp(-1.0 / 8), 1 - exp(-1.0 / 8));
  g_assert_cmpuint(order_of(FLOATING_PAIR "R ra(e = f + f^3);R rb(e = sinh(f))"), ==, 1);
  /* The same through a modulated transformer, which the junctions alone do not reveal. */
  EXPECT_END("Sf u(1);0 a;0 b;1 x;1 y;C cx(1);C cy(3);u -> a -> x, y, ra;x -> cx, b;"
             "MTF n(step(t + 1));y -> n, b;n -> cy;b -> rb;R ra(1);R rb(1)" TIGHT,
             "cy.e", 1e-8, 1 - exp(-1.0 / 8));
}

#define GEAR_LOOP(second)                                                                          \
  "Se u(1);1 w;I j(1);1 v;TF a(0.1);TF b(" second ");u -> w -> j, a;a -> v -> b;b -> w;"           \
  "R r(1);v -> r"

static void test_values_decide_the_structure(void) {
  const char *shorted = "Se u(t);1 i;R r(0);C c(2);u -> i -> r, c" TIGHT;
  g_assert_cmpuint(order_of(shorted), ==, 0);
  EXPECT_END(shorted, "i.f", 1e-12, 2);
  EXPECT_END("Se u(3);1 v;I m(0);R r(2);u -> v -> m, r", "v.f", 1e-14, 1.5);
  EXPECT_END("param k = 0;Se u(3);1 v;I m(1);C s(1 / k);u -> v -> m, s" TIGHT, "v.f", 1e-10, 3);
  /* Gears whose ratios do not multiply to 1 lock; if they do, their shared torque is anything. */
  EXPECT_END(GEAR_LOOP("9") TIGHT, "w.f", 1e-12, 0);
  trial_expect_fault(GEAR_LOOP("10"), HA_RUN_BAD_MODEL, "Nothing determines");
}

static void test_other_values_may_need_other_equations(void) {
  g_autoptr(HaStudy) study = trial_study("Se u(1);1 i;R r(2);C c(2);u -> i -> r, c");
  const HaGraph *graph = study->graph;
  g_autofree double *values = g_memdup2(graph->values, graph->n_symbols * sizeof(double));
  guint slot = graph->parameters[ha_graph_find_parameter(graph, "r")].symbol->symbol->index;
  values[slot] = 1e-300;
  g_assert_true(ha_system_accepts(study->system, values));
  values[slot] = 0;
  g_assert_false(ha_system_accepts(study->system, values));
}

static void test_given_values_hold(void) {
  EXPECT_END("0 n;C a(1);C b(3, e0 = 5);C c(2);n -> a, b, c" AT_START, "a.q,c.q", 1e-12, 5, 10);
  EXPECT_END("0 n;C a(1, e0 = 0.3);C b(3, q0 = 0.9);n -> a, b" AT_START, "n.e", 1e-12, 0.3);
  /* What the source does not put on the given capacitor is shared by the other two in series. */
  EXPECT_END("Se u(10);1 i;C a(1);C b(1, e0 = 2);C c(3);u -> i -> a, b, c" AT_START, "a.e,b.e,c.e",
             1e-12, 6, 2, 2);
  EXPECT_END("0 n;C a(e = q + q^3, e0 = 10);C b(2);n -> a, b" AT_START, "a.q,b.q", 1e-12, 2, 20);
  EXPECT_END("0 n;C a(1);R r(1);n -> a, r;MSe m(2 * a.e);C b(1, e0 = 4);m -> b" AT_START, "a.e",
             1e-9, 2);
  EXPECT_END("var x;var y(x0 = 6);equation der(x) = 0;equation y = 2 * x" AT_START, "x", 1e-12, 3);
  trial_expect_fault("Se u(1);C c(1, e0 = 2);u -> c", HA_RUN_BAD_MODEL, "“c”|“u”");
  trial_expect_fault("1 v;I a(1, f0 = 1);I b(1);I c(2, p0 = 3);v -> a, b, c", HA_RUN_BAD_MODEL,
                     "“a” and “c”");
}

static void test_switching_on_conserves(void) {
  EXPECT_END("Sf u(4);0 n;I a(1);I b(3);u -> n -> a, b" AT_START, "a.f,b.f", 1e-12, 3, 1);
  EXPECT_END("Se u(12);1 i;C a(e = q + q^3);C b(1);u -> i -> a, b" AT_START, "a.q,b.q", 1e-12, 2,
             2);
  EXPECT_END("Se u(4);1 i;0 n;C a(1);C b(3);R r(f = sign(e) * sqrt(abs(e)));u -> i -> a, n;"
             "n -> b, r;state z(der = a.f)" AT_START,
             "b.e,z", 1e-9, 1, 0);
  /* An amplifier takes no charge from what it senses. */
  EXPECT_END("Sf s(0);C a(1, e0 = 1);s -> a;MSe m(a.e + step(t - 0.5));C b(5);m -> b" TIGHT,
             "a.e,b.e", 1e-12, 1, 2);
}

static void test_jumps_conserve(void) {
  EXPECT_END("Se u(8 * step(t - 0.5));1 i;C a(1);C b(3);u -> i -> a, b;state z(der = i.f)" TIGHT,
             "a.e,b.e,z", 1e-12, 6, 2, 6);
  /* A clutch: until it closes it holds the second wheel still. */
  EXPECT_END("1 w;I a(1, f0 = 4);MTF k(step(t - 0.5));I b(3);w -> a, k;k -> b" TIGHT, "a.f,b.f",
             1e-12, 1, 1);
  EXPECT_END("Se u(8 * step(z - 0.5));state z(der = 1);1 i;C a(1);C b(3);u -> i -> a, b" TIGHT,
             "b.e", 1e-12, 2);
  EXPECT_END("signal x = step(t - 0.5);var y;equation der(der(y)) = 2 * (der(x) - der(y))" TIGHT,
             "y", 1e-8, 1 - exp(-1));
  EXPECT_END("1 v;I a(1, f0 = 1);I b(3);v -> a, b;when t > 0.5 then b.p = -0.5 * b.p" TIGHT, "a.f",
             1e-12, -0.5);
  EXPECT_END("MSf u(der(cos(t)));C c(1);u -> c" TIGHT, "c.q", 1e-8, cos(1) - 1);
}

#define ROD                                                                                        \
  ";var tension;equation der(x) = vx;equation der(y) = vy;equation der(vx) = -tension * x;"        \
  "equation der(vy) = -tension * y - 9.81;equation x^2 + y^2 = 1;"                                 \
  "signal energy = (vx^2 + vy^2) / 2 + 9.81 * y;signal length = sqrt(x^2 + y^2);"

static void test_index_three_does_not_drift(void) {
  /* Released level, its period is 4·K(1/√2)·√(l/g). */
  g_autofree char *level = g_strdup_printf("var x(x0 = 1);var y(x0 = 0);var vx;var vy" ROD
                                           "simulate(stop = %.15g, rtol = 1e-10)",
                                           1.5 * 4 * 1.8540746773013719 / sqrt(9.81));
  EXPECT_END(level, "x,y,energy", 1e-6, -1, 0, 0);
  const char *whirling = "var x(x0 = 0);var y(guess = -1);var vx(x0 = 8);var vy" ROD
                         "simulate(stop = 10, rtol = 1e-9)";
  EXPECT_END(whirling, "energy", 1e-6, 32 - 9.81);
  EXPECT_END(whirling, "length", 1e-14, 1);
  trial_expect_fault("var x(x0 = 2);var y(guess = -1);var vx;var vy" ROD, HA_RUN_BAD_MODEL, "y");
  EXPECT_END("var x;var v;var force;equation der(x) = v;equation 2 * der(v) = force;"
             "equation x = sin(t)" TIGHT,
             "force", 1e-12, -2 * sin(1));
}

static void test_double_pendulum_keeps_its_energy(void) {
  EXPECT_END("var x(x0 = 1);var y(guess = -0.1);var u(x0 = 2);var w(guess = 0.1);var a;var b;"
             "equation der(der(x)) = -a * x + b * (u - x);equation der(der(u)) = -b * (u - x);"
             "equation der(der(y)) = -a * y + b * (w - y) - 9.81;"
             "equation der(der(w)) = -b * (w - y) - 9.81;equation x^2 + y^2 = 1.01;"
             "equation (u - x)^2 + (w - y)^2 = 1.04;"
             "signal energy = (der(x)^2 + der(y)^2 + der(u)^2 + der(w)^2) / 2 + 9.81 * (y + w);"
             "simulate(stop = 3, rtol = 1e-9)",
             "energy", 1e-6, 0);
}

#define BOB                                                                                        \
  "1 w;1 vx;1 vy;MTF tx(cos(a));MTF ty(sin(a));Se g(-9.81);w -> tx, ty;tx -> vx -> mx;"            \
  "ty -> vy -> my;g -> vy;signal energy = mx.energy + my.energy - 9.81 * cos(a);"

static void test_point_pendulum_goes_round(void) {
  EXPECT_END(BOB "state a(der = w.f);I mx(1, f0 = 8);I my(1);simulate(stop = 5, rtol = 1e-10)",
             "energy", 1e-7, 32 - 9.81);
  EXPECT_END(BOB "state a(der = w.f, x0 = pi / 2);I mx(1, f0 = 0);I my(1, f0 = 2)" TIGHT, "energy",
             1e-7, 2);
  EXPECT_END(BOB "state a(der = w.f);I mx(1);I my(1, f0 = 0)" TIGHT, "w.f", 1e-12, 0);
}

static void test_nonlinear_stores_share_a_state(void) {
  const char *pair = "Sf u(3);0 n;C a(e = q + q^3);C b(e = 2 * q + 8 * q^3);u -> n -> a, b" TIGHT;
  g_assert_cmpuint(order_of(pair), ==, 1);
  EXPECT_END(pair, "a.q,b.q", 1e-8, 2, 1);
  EXPECT_END("Sf u(3);0 n;C a(e = q^3, q0 = 2);C b(e = 8 * q^3);u -> n -> a, b" TIGHT, "a.q,b.q",
             1e-8, 4, 2);
}

static void test_fields_and_detectors(void) {
  /* Coupled coils, the second shorted: its flux stays zero. */
  EXPECT_END(
      "Se u(1);Se v(0);I m(f1 = 2 * p1 - p2, f2 = 3 * p2 - p1);u -> m.port1;v -> m.port2" TIGHT,
      "m.f1,m.f2,m.energy", 1e-9, 2, -1, 1);
  EXPECT_END("Se u(t);Sf v(1);C m(energy = q1^2 + q1 * q2 + q2^2);u -> m.port1;v -> m.port2" TIGHT,
             "m.q1,m.e2", 1e-9, 0, 2);
  EXPECT_END("Se u(6);RS h(3);Se room(300);u -> h -> room", "h.f2", 1e-14, 12.0 / 300);
  /* An ideal amplifier: its output is whatever keeps its input at zero. */
  EXPECT_END("Se u(2);1 i;R a(1);0 n;1 j;R b(5);var out;MSe o(out);u -> i -> a, n;n -> j -> b, o;"
             "De sense;n -> sense;equation sense.e = 0",
             "out", 1e-14, -10);
}

static void test_any_scale_with_defaults(void) {
  EXPECT_END("Se u(1e-3);1 i;R r(1e3);C c(1e-12);u -> i -> r, c;"
             "Se w(1e6);1 j;R pipe(1e-9);C tank(1);w -> j -> pipe, tank;simulate(stop = 2e-9)",
             "c.q,tank.e", 1e-5, 1e-15 * (1 - exp(-2)), 1e6 * (1 - exp(-2)));
}

static void test_ill_posed_says_why(void) {
  trial_expect_fault("var x;var y;equation der(x) = 1", HA_RUN_BAD_MODEL, "“y”|equation");
  trial_expect_fault("var x;equation x = 1;equation x = t", HA_RUN_BAD_MODEL, "x = 1|x = t");
  trial_expect_fault("Se u(1);TF g(0);R r(1);u -> g -> r", HA_RUN_BAD_MODEL, "“g” and “u”");
  trial_expect_fault("signal a = b;signal b = a", HA_RUN_BAD_MODEL, "“a” and “b”");
  trial_expect_fault("Sf u(1);0 a;0 b;R r(1);u -> a -> b -> r;a -> b", HA_RUN_BAD_MODEL,
                     "Nothing determines");
  trial_expect_fault("Se u(1);R dry(e = sign(f));u -> dry", HA_RUN_BAD_MODEL, "dry");
  trial_expect_fault("Sf u(cos(t));0 n;C k(1);R dry(e = sign(f));u -> n -> k, dry",
                     HA_RUN_BAD_MODEL, "dry|slope");
  trial_expect_fault("Se a(1);Se b(2);a -> b;Sf c(1);Sf d(1);c -> d", HA_RUN_BAD_MODEL,
                     "“a”|“b”|“c”|“d”");
  trial_expect_fault("Se u(1);MR r(if t < 0.5 then 1 else 0);0 n;u -> n -> r;state z(der = r.f)",
                     HA_RUN_GAVE_UP, "r.f|0.5|no finite value");
  trial_expect_fault(
      "Se u(9 * sin(t));1 i;I l(1);R d(f = 1e-12 * (exp(e / 0.026) - 1));u -> i -> l, d",
      HA_RUN_GAVE_UP, "“d”|leak");
  trial_expect_fault("signal root = sqrt(1 - t);state z(der = root)", HA_RUN_GAVE_UP, "root|t = 1");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/loops/small-keeps-its-digits", test_small_loop_keeps_its_digits);
  g_test_add_func("/loops/large-is-stable", test_large_loop_is_stable);
  g_test_add_func("/loops/nonlinear", test_nonlinear_loops);
  g_test_add_func("/laws/hold-in-either-causality", test_laws_hold_in_either_causality);
  g_test_add_func("/laws/energy", test_energy_of_any_law);
  g_test_add_func("/laws/fields-and-detectors", test_fields_and_detectors);
  g_test_add_func("/laws/any-scale-with-defaults", test_any_scale_with_defaults);
  g_test_add_func("/index/constraints-hidden-in-cycles", test_constraints_hidden_in_cycles);
  g_test_add_func("/index/values-decide-the-structure", test_values_decide_the_structure);
  g_test_add_func("/index/other-values", test_other_values_may_need_other_equations);
  g_test_add_func("/index/three-does-not-drift", test_index_three_does_not_drift);
  g_test_add_func("/index/double-pendulum", test_double_pendulum_keeps_its_energy);
  g_test_add_func("/index/point-pendulum-goes-round", test_point_pendulum_goes_round);
  g_test_add_func("/index/nonlinear-stores-share-a-state", test_nonlinear_stores_share_a_state);
  g_test_add_func("/restart/given-values-hold", test_given_values_hold);
  g_test_add_func("/restart/switching-on-conserves", test_switching_on_conserves);
  g_test_add_func("/restart/jumps-conserve", test_jumps_conserve);
  g_test_add_func("/faults/ill-posed-says-why", test_ill_posed_says_why);
  return g_test_run();
}
