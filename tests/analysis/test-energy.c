#include "analysis/energy.h"

#include <math.h>
#include <string.h>

/* Semicolons stand for line ends. */
static HaEnergy *account(const char *text) {
  g_autofree char *lines = g_strdelimit(g_strdup(text), ";", '\n');
  g_autoptr(HaDocument) document = ha_document_read(lines, strlen(lines), NULL);
  g_autoptr(HaStudy) study = ha_study_new(document);
  if (!study->system)
    g_error("%s", ((const HaDiagnostic *)study->diagnostics->pdata[0])->message);
  return ha_energy_new(study, study->graph->settings, NULL, NULL);
}

static double at_end(const HaEnergy *energy, HaAccount account) {
  return ha_energy_frame(energy, ha_energy_n_frames(energy) - 1).accounts[account];
}

/* `expected` is by account. */
static void expect(const HaEnergy *energy, double tolerance, const double *expected) {
  g_assert_cmpint(energy->outcome, ==, HA_RUN_DONE);
  for (HaAccount account = 0; account < HA_N_ACCOUNTS; account++)
    if (!(fabs(at_end(energy, account) - expected[account]) <= tolerance))
      g_error("%s is %.15g, not %.15g", ha_account_title(account), at_end(energy, account),
              expected[account]);
}

#define EXPECT(energy, tolerance, ...)                                                             \
  expect(energy, tolerance, (const double[HA_N_ACCOUNTS]){__VA_ARGS__})

static const HaActivity *ranked(const HaEnergy *energy, guint place, const char *name) {
  const HaActivity *entry = &g_array_index(energy->ranking, HaActivity, place);
  g_assert_cmpstr(energy->study->graph->elements[entry->element].origin.path, ==, name);
  return entry;
}

static void test_charging_loses_half_of_what_is_supplied(void) {
  g_autoptr(HaEnergy) energy = account("Se u(2); 1 i; 1 j; R r(3); C c(0.1); u -> i -> j -> r, c;"
                                       "simulate(stop = 12, rtol = 1e-10)");
  EXPECT(energy, 1e-9, 0.4, 0.2, 0.2);
  g_assert_false(ha_energy_uses(energy, HA_ACCOUNT_JUMPS));
  g_assert_cmpuint(energy->diagnostics->len, ==, 0);

  HaEnergyFrame frame = ha_energy_frame(energy, ha_energy_nearest_frame(energy, 0.3));
  g_assert_cmpfloat_with_epsilon(frame.time, 0.3, 1e-15);
  const HaGraph *graph = energy->study->graph;
  for (guint k = 0; k < 2; k++)
    g_assert_cmpfloat_with_epsilon(
        frame.powers[graph->elements[ha_graph_find_element(graph, "i")].ports[k].bond],
        4.0 / 3 * exp(-1), 1e-8);
  g_assert_cmpfloat_with_epsilon(frame.energies[0], 0.2 * pow(1 - exp(-1), 2), 1e-9);
}

/* A step h multiplies an oscillator's energy by |R(ih)|², where R is the stability function. */
static void test_the_residual_is_the_solvers_own_error(void) {
  const double h = 0.1;
  const struct {
    const char *method;
    double growth;
  } cases[] = {{"euler", 1 + h * h},
               {"implicit-euler", 1 / (1 + h * h)},
               {"rk4", 1 - pow(h, 6) / 72 + pow(h, 8) / 576},
               {"trapezoidal", 1}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strdup_printf("1 v; I m(1); C k(1, q0 = 1); v -> m, k; simulate(method = %s, step = 0.1)",
                        cases[i].method);
    g_autoptr(HaEnergy) energy = account(text);
    double stored = pow(cases[i].growth, 100) / 2;
    EXPECT(energy, 1e-11, 0, stored, 0, 0, 0, stored - 0.5);
  }
}

static void test_the_integrals_are_exact_where_the_solver_has_no_part(void) {
  g_autoptr(HaEnergy) fast =
      account("Se u(sin(2000 * pi * t)); R r(2); u -> r; simulate(stop = 1)");
  EXPECT(fast, 1e-11, 0.25, 0, 0.25);
  g_autoptr(HaEnergy) steep = account("Se u(t^0.25); R r(1); u -> r; simulate(stop = 1)");
  EXPECT(steep, 1e-11, 2.0 / 3, 0, 2.0 / 3);
  g_autoptr(HaEnergy) brief = account("Se u(pulse(t - 1, 1e-6)); R r(1e-6); u -> r");
  EXPECT(brief, 1e-9, 1, 0, 1);
}

static void test_modulation_is_told_apart_from_the_solvers_error(void) {
  /* With q = t and e = q (1 + t), the source gives ∫ t (1 + t) dt, and the law ∫ t² / 2 dt. */
  g_autoptr(HaEnergy) pumped = account("Sf w(1); C c(1 / (1 + t)); w -> c; simulate(stop = 3)");
  EXPECT(pumped, 1e-10, 13.5, 18, 0, 4.5);

  /* This law never changes, so Euler's gain is all residual. */
  g_autoptr(HaEnergy) idle = account("input s = 1; 1 v; I m(s); C k(s, q0 = 1); v -> m, k;"
                                     "simulate(method = euler, step = 0.1)");
  double stored = pow(1.01, 100) / 2;
  EXPECT(idle, 1e-10, 0, stored, 0, 0, 0, stored - 0.5);

  /* A field that is not reciprocal takes in the area of the circle that it is led round. */
  g_autoptr(HaEnergy) field =
      account("Sf a(-sin(t)); Sf b(cos(t)); C g(e1 = q1, e2 = q2 + q1, q1_0 = 1);"
              "a -> g.port1; b -> g.port2; simulate(stop = 2 * pi, rtol = 1e-10)");
  EXPECT(field, 1e-7, G_PI, 0.5, 0, -G_PI);
}

static void test_resets_and_impulses_have_their_own_account(void) {
  /* It falls 5 m, meets the floor at 10 m/s, and leaves it at 5 m/s. */
  g_autoptr(HaEnergy) ball = account("Se g(-10); I m(1); g -> m; state h(der = m.f, x0 = 5);"
                                     "when h < 0 then m.p = -0.5 * m.p; simulate(stop = 1.25)");
  EXPECT(ball, 1e-7, 50 - 9.375, 3.125, 0, 0, -37.5);
  g_autoptr(HaEnergy) cubic =
      account("Sf w(1); C c(e = q^3, q0 = 1); w -> c; when t > 1 then c.q = 1; simulate(stop = 3)");
  EXPECT(cubic, 1e-10, 3.75 + 20, 20.25, 0, 0, -3.75);
  g_autoptr(HaEnergy) switched = account("Se u(3 * step(t - 1)); C c(2); u -> c");
  EXPECT(switched, 1e-12, 0, 9, 0, 0, 9);
  g_assert_true(ha_energy_uses(switched, HA_ACCOUNT_JUMPS));
  g_assert_cmpfloat(ha_energy_frame(switched, ha_energy_nearest_frame(switched, 1)).energies[0], ==,
                    9);
}

static void test_a_law_without_a_finite_energy_is_counted_from_the_start(void) {
  g_autoptr(HaEnergy) energy = account("Sf w(1); C gas(e = 1 / q, q0 = 1); w -> gas");
  EXPECT(energy, 1e-10, log(11), log(11));
  g_assert_cmpuint(energy->diagnostics->len, ==, 1);
}

static void test_heat_is_energy_on_true_and_on_pseudo_bonds(void) {
  g_autoptr(HaEnergy) heater =
      account("Se u(2); RS h(4); C block(e = 300 * exp(q / 10)); u -> h -> block;"
              "simulate(rtol = 1e-10)");
  EXPECT(heater, 1e-7, 10, 10);
  g_assert_cmpfloat_with_epsilon(ranked(heater, 1, "h")->activity, 10, 1e-6);

  g_autoptr(HaEnergy) wall =
      account("C block(2 [J/K], e0 = 400 [K]); 0 n; 1 j; R wall(5 [K/W]); Se room(300 [K]);"
              "n -> block, j; j -> wall, room; simulate(rtol = 1e-10)");
  double lost = 200 * (1 - exp(-1));
  EXPECT(wall, 1e-6, -lost, 800 - lost);
}

/* Over whole periods of f = sin t: ∫ r f² = rπ, and a store is filled and emptied. */
static void test_activity_ranks_the_elements(void) {
  g_autoptr(HaEnergy) energy = account("Sf w(sin(t)); 1 v; R r(2); I m(5); C k(1000); R s(0.001);"
                                       "w -> v -> r, m, k, s; simulate(stop = 2 * pi)");
  g_assert_cmpuint(energy->ranking->len, ==, 4);
  double total = 10 + 2 * G_PI + 0.004 + 0.001 * G_PI;
  g_assert_cmpfloat_with_epsilon(ranked(energy, 0, "m")->activity, 10, 1e-6);
  g_assert_cmpfloat_with_epsilon(ranked(energy, 1, "r")->share, 2 * G_PI / total, 1e-6);
  g_assert_cmpfloat_with_epsilon(ranked(energy, 2, "k")->activity, 0.004, 1e-7);
  g_assert_false(ranked(energy, 1, "r")->minor);
  g_assert_true(ranked(energy, 2, "k")->minor && ranked(energy, 3, "s")->minor);
}

static void test_a_run_that_fails_keeps_its_accounts(void) {
  g_autoptr(HaEnergy) energy = account("Se u(sqrt(1 - t)); R r(1); u -> r");
  g_assert_cmpint(energy->outcome, ==, HA_RUN_GAVE_UP);
  double end = ha_energy_frame(energy, ha_energy_n_frames(energy) - 1).time;
  g_assert_cmpfloat(end, >, 0.9);
  g_assert_cmpfloat_with_epsilon(at_end(energy, HA_ACCOUNT_DISSIPATED), end - end * end / 2, 1e-10);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/energy/charging-loses-half-of-what-is-supplied",
                  test_charging_loses_half_of_what_is_supplied);
  g_test_add_func("/energy/the-residual-is-the-solvers-own-error",
                  test_the_residual_is_the_solvers_own_error);
  g_test_add_func("/energy/the-integrals-are-exact-where-the-solver-has-no-part",
                  test_the_integrals_are_exact_where_the_solver_has_no_part);
  g_test_add_func("/energy/modulation-is-told-apart-from-the-solvers-error",
                  test_modulation_is_told_apart_from_the_solvers_error);
  g_test_add_func("/energy/resets-and-impulses-have-their-own-account",
                  test_resets_and_impulses_have_their_own_account);
  g_test_add_func("/energy/a-law-without-a-finite-energy-is-counted-from-the-start",
                  test_a_law_without_a_finite_energy_is_counted_from_the_start);
  g_test_add_func("/energy/heat-is-energy-on-true-and-on-pseudo-bonds",
                  test_heat_is_energy_on_true_and_on_pseudo_bonds);
  g_test_add_func("/energy/activity-ranks-the-elements", test_activity_ranks_the_elements);
  g_test_add_func("/energy/a-run-that-fails-keeps-its-accounts",
                  test_a_run_that_fails_keeps_its_accounts);
  return g_test_run();
}
