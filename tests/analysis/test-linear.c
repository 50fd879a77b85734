/* Steady states, linear models and transfer functions, against closed forms. In a model's text, a
 * semicolon ends a line. */
#include "analysis/modes.h"
#include "analysis/response.h"
#include "run/run.h"

#include <complex.h>
#include <math.h>
#include <string.h>

#define LIST(...)                                                                                  \
  (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double)

#define CART                                                                                       \
  "Se push(10); 1 v; I mass(2); C spring(1 / 50); R damper(4); push -> v -> mass, spring, damper"

typedef struct {
  HaLinearOutcome outcome;
  HaLinearModel *model;
  HaDiagnostics *diagnostics;
} Result;

static void clear_result(Result *result) {
  ha_linear_model_free(result->model);
  g_ptr_array_unref(result->diagnostics);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, clear_result)

static HaDocument *read_model(const char *text) {
  g_autofree char *lines = g_strdelimit(g_strdup(text), ";", '\n');
  return ha_document_read(lines, strlen(lines), NULL);
}

static Result linearise_at(const char *text, HaLinearPoint point, double time, const char *inputs,
                           const char *outputs) {
  g_autoptr(HaDocument) document = read_model(text);
  g_autoptr(HaStudy) study = ha_study_new(document);
  if (!study->system)
    g_error("%s: %s", text, ((HaDiagnostic *)study->diagnostics->pdata[0])->message);
  g_auto(GStrv) input_names = g_strsplit(inputs, ",", -1);
  g_auto(GStrv) output_names = g_strsplit(outputs, ",", -1);
  HaLinearRequest request = {
      document, point, time, (const char *const *)input_names, (const char *const *)output_names,
      100};
  Result result = {.diagnostics = ha_diagnostics_new()};
  result.outcome = ha_linearise(&request, NULL, &result.model, result.diagnostics);
  return result;
}

static Result linearise(const char *text, HaLinearPoint point, const char *inputs,
                        const char *outputs) {
  Result result = linearise_at(text, point, 0, inputs, outputs);
  if (result.outcome != HA_LINEAR_DONE)
    g_error("%s: %s", text, ((HaDiagnostic *)result.diagnostics->pdata[0])->message);
  return result;
}

static bool says(const Result *result, const char *words) {
  for (guint i = 0; i < result->diagnostics->len; i++)
    if (strstr(((HaDiagnostic *)result->diagnostics->pdata[i])->message, words))
      return true;
  return false;
}

/* A zero must be exact. */
static void assert_near(double found, double expected, double tolerance) {
  if (!(fabs(found - expected) <= tolerance * fabs(expected)))
    g_error("%.17g is not %.17g", found, expected);
}

static void assert_all(const double *found, const double *expected, gsize count) {
  for (gsize k = 0; k < count; k++)
    assert_near(found[k], expected[k], 1e-12);
}

static void assert_roots(const HaComplex *found, guint n_found, const double *pairs, gsize count) {
  g_assert_cmpuint(2 * n_found, ==, count);
  for (gsize k = 0; k < count; k++)
    assert_near(k % 2 ? cimag(found[k / 2]) : creal(found[k / 2]), pairs[k], 1e-9);
}

static void assert_steady(const char *text, const char *names, double tolerance,
                          const double *expected, gsize count) {
  g_test_message("%s", text);
  g_auto(Result) result = linearise(text, HA_AT_STEADY, "", names);
  g_assert_cmpuint(result.model->n_outputs, ==, count);
  for (gsize k = 0; k < count; k++)
    assert_near(result.model->outputs[k].value, expected[k], tolerance);
}

static void test_steady_states_of_linear_models(void) {
  assert_steady(CART, "spring.q,mass.p", 1e-13, LIST(0.2, 0));
  /* Lossless, and unstable: neither would ever settle by itself. */
  assert_steady("Se g(3); 1 v; I m(2); C k(0.5); g -> v -> m, k", "k.q,m.p", 1e-13, LIST(1.5, 0));
  assert_steady("state x(der = 2 * x - 6)", "x", 1e-13, LIST(3));
  /* Time constants of 1e-12 and 1e3. */
  assert_steady("Se u(5); 1 a; R r1(1); 0 b; C c1(1e-12); 1 c; R r2(1e6); C c2(1e-3);"
                "u -> a -> r1, b; b -> c1, c; c -> r2, c2",
                "c1.q,c2.q", 1e-10, LIST(5e-12, 5e-3));
  /* The sources are held as they are at the start. */
  assert_steady(
      "Se u(1 + t + step(t - 3)); 1 i; R r(1); C c(1); u -> i -> r, c; simulate(start = 2)", "c.q",
      1e-13, LIST(3));
}

static void test_a_steady_state_keeps_what_is_conserved(void) {
  assert_steady("1 i; C a(1e-9, q0 = 4e-9); C b(3e-9); R r(10); 0 n; n -> a, i; i -> r, b",
                "a.e,b.e", 1e-12, LIST(1, 1));
  /* Two free masses on an undamped spring share their momentum. */
  assert_steady("1 v; 1 w; 0 n; I a(1, p0 = 8); I b(3); C k(0.1); v -> a, n; n -> k, w; w -> b",
                "a.f,b.f,k.q", 1e-12, LIST(2, 2, 0));
  assert_steady("0 n; 1 i; C a(1, q0 = 3); C b(2); R pipe(f = sign(e) * sqrt(abs(e)));"
                "n -> a, i; i -> pipe, b",
                "a.e,b.e", 1e-9, LIST(1, 1));
}

static void test_steady_states_of_nonlinear_models(void) {
  assert_steady("Se g(8); 1 v; I m(1); R drag(e = 2 * f * abs(f)); g -> v -> m, drag", "m.f", 1e-12,
                LIST(2));
  assert_steady("1 v; I m(1, p0 = 1); R drag(e = f * abs(f)); v -> m, drag", "m.f", 0, LIST(0));
  assert_steady("Sf i(1e-3); 0 n; C c(1e-9); R diode(f = 1e-14 * (exp(e / 0.025) - 1));"
                "i -> n -> c, diode",
                "c.e", 1e-12, LIST(0.025 * log(1 + 1e11)));
  /* Of several, the one that it settles to. */
  assert_steady("state x(der = x - x^3, x0 = 0.01)", "x", 1e-12, LIST(1));
  assert_steady("state x(der = x - x^3, x0 = -0.01)", "x", 1e-12, LIST(-1));
  assert_steady("state a(der = w, x0 = 2.5); state w(der = -sin(a))", "a,w", 0, LIST(0, 0));
  /* Within a limit cycle. */
  assert_steady("state x(der = y, x0 = 2); state y(der = (1 - x^2) * y - x + 0.5)", "x,y", 1e-12,
                LIST(0.5, 0));
}

static void test_steady_states_with_switches(void) {
  /* A body falls on to a stop. */
  assert_steady("Se g(10); 1 v; I m(1); C stop(e = 100 * max(q - 1, 0)); R air(0.5);"
                "g -> v -> m, stop, air",
                "stop.q", 1e-12, LIST(1.1));
  /* Each half swing is 2 F / k = 0.2 shorter, until the friction holds. */
  const char *rough =
      "1 v; I m(1); C k(1, q0 = 0.65); R floor(e = 0.1 * sign(f)); v -> m, k, floor";
  assert_steady(rough, "k.q,m.p", 1e-5, LIST(-0.05, 0));
  g_auto(Result) stuck = linearise(rough, HA_AT_STEADY, "", "");
  g_autoptr(HaModes) modes = ha_modes_new(stuck.model, stuck.diagnostics);
  g_assert_cmpint(modes->fate, ==, HA_MODES_PERSIST);
  /* A relay slides on its set point. */
  assert_steady("state x(der = -x + 3 * (x < 1))", "x", 1e-12, LIST(1));
}

static void test_an_integrator_that_only_counts_may_drift(void) {
  const char *text = "Se u(6); 1 w; I j(1); R b(2); u -> w -> j, b; state angle(der = j.f, x0 = 1)";
  assert_steady(text, "j.f,angle", 1e-13, LIST(3, 1));
  g_auto(Result) result = linearise(text, HA_AT_STEADY, "", "");
  g_assert_true(says(&result, "“angle” goes on changing"));
  assert_steady(CART "; state x(der = mass.f)", "x", 1e-12, LIST(0.2));
}

static void test_no_steady_state_names_what_goes_on(void) {
  static const char *const CASES[][2] = {
      {"Se u(1); I m(1); u -> m", "“m.p”"},
      {"Se u(1); 1 v; 1 w; 0 c; I a(1); I b(1); R d(1); u -> v -> a, c; c -> d, w; w -> b", ".p”"},
      {"Sf i(2); 0 n; C c(1); R leak(f = tanh(e)); i -> n -> c, leak", "“c.q”"},
      {"state x(der = 2 * on - x); state on(der = 0, x0 = 1); when x > 1.5 then on = 0;"
       "when x < 0.5 then on = 1",
       "“x”"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_auto(Result) result = linearise_at(CASES[i][0], HA_AT_STEADY, 0, "", "");
    g_assert_cmpint(result.outcome, ==, HA_LINEAR_NOT_STEADY);
    g_assert_true(says(&result, "No steady state") && says(&result, CASES[i][1]));
  }
}

static bool keep_row(const double *row, gpointer rows) {
  g_array_append_vals(rows, row, 2);
  return true;
}

static void test_a_run_starts_from_the_steady_state_of_its_values(void) {
  g_autoptr(HaDocument) document =
      read_model("param g = 2; Se u(g + step(t - 1)); 1 i; R r(1); C c(1); u -> i -> r, c;"
                 "simulate(stop = 2, points = 3, rtol = 1e-10, initial = steady)");
  g_autoptr(HaStudy) study = ha_study_new(document);
  const HaGraph *graph = study->graph;
  g_autofree double *values = g_memdup2(graph->values, graph->n_symbols * sizeof(double));
  values[graph->parameters[ha_graph_find_parameter(graph, "g")].symbol->symbol->index] = 5;
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  HaRunRequest request = {.study = study,
                          .settings = graph->settings,
                          .values = values,
                          .names = (const char *[]){"c.q", NULL},
                          .take_row = keep_row,
                          .data = rows};
  g_assert_cmpint(ha_run(&request, NULL, NULL, diagnostics), ==, HA_RUN_DONE);
  assert_near(g_array_index(rows, double, 1), 5, 1e-13);
  assert_near(g_array_index(rows, double, 3), 5, 1e-13);
  assert_near(g_array_index(rows, double, 5), 6 - exp(-1), 1e-8);
}

static void test_matrices_and_modes_of_a_cart(void) {
  g_auto(Result) result = linearise(CART, HA_AT_START, "push", "mass.f,mass.e");
  const HaLinearModel *model = result.model;
  g_assert_cmpstr(model->states[0].name, ==, "mass.p");
  assert_all(model->a, LIST(-2, -50, 0.5, 0));
  assert_all(model->b, LIST(1, 0));
  assert_all(model->c, LIST(0.5, 0, -2, -50));
  assert_all(model->d, LIST(0, 1));
  g_assert_cmpuint(model->n_d + model->n_shifts, ==, 1);
  g_assert_cmpuint(result.diagnostics->len, ==, 0);

  g_autoptr(HaModes) modes = ha_modes_new(model, result.diagnostics);
  assert_roots(modes->eigenvalues, 2, LIST(-1, sqrt(24), -1, -sqrt(24)));
  g_assert_cmpuint(modes->count, ==, 1);
  assert_all((double[]){modes->modes[0].frequency, modes->modes[0].damping,
                        modes->modes[0].participants[1].share},
             LIST(5, 0.2, 0.5));
}

static void test_each_mode_of_a_stiff_model_has_its_own_element(void) {
  g_auto(Result) result =
      linearise("1 i; I coil(1e-6); C cap(1); R r(1e6); i -> coil, cap, r", HA_AT_START, "", "");
  g_autoptr(HaModes) modes = ha_modes_new(result.model, result.diagnostics);
  assert_roots(modes->eigenvalues, 2, LIST(-1e-6, 0, -1e12, 0));
  assert_near(modes->stiffness, 1e18, 1e-9);
  g_assert_cmpuint(modes->modes[0].n_participants, ==, 1);
  g_assert_cmpstr(modes->modes[0].participants[0].state->owner, ==, "cap");
  g_assert_cmpstr(modes->modes[1].participants[0].state->owner, ==, "coil");
}

static void test_a_free_body_has_eigenvalues_of_exactly_zero(void) {
  g_auto(Result) result = linearise("state x(der = v); state y(der = w); state v(der = 7 * (y - x) "
                                    "/ 3); state w(der = 7 * (x - y) / 1.1)",
                                    HA_AT_START, "", "");
  g_autoptr(HaModes) modes = ha_modes_new(result.model, result.diagnostics);
  const double omega = sqrt(7 / 3.0 + 7 / 1.1);
  assert_roots(modes->eigenvalues, 4, LIST(0, 0, 0, 0, 0, omega, 0, -omega));
  g_assert_cmpint(modes->fate, ==, HA_MODES_PERSIST);
}

static void test_slopes_at_a_later_time_and_through_a_loop(void) {
  /* x = 1 / (1 + t) until the step, which is in force at its own instant. */
  g_auto(Result) later = linearise_at("input u = 1 + step(t - 3); state x(der = -u * x^2, x0 = 1)",
                                      HA_AT_TIME, 3, "u", "x");
  assert_near(later.model->a[0], -1, 1e-7);
  assert_near(later.model->b[0], -1.0 / 16, 1e-7);
  /* u = 10 = f + f³ at f = 2, so df/du = 1 / 13. */
  g_auto(Result) loop = linearise("Se u(10); 1 i; R a(1); R b(e = f^3); C c(1); u -> i -> a, b, c",
                                  HA_AT_START, "u.e", "b.e");
  assert_all((double[]){*loop.model->a, *loop.model->b, *loop.model->c, *loop.model->d},
             LIST(-1.0 / 13, 1.0 / 13, -12.0 / 13, 12.0 / 13));
}

static void test_a_pendulum_in_cartesian_coordinates(void) {
  g_auto(Result) result =
      linearise("var x(x0 = 0); var y(guess = -2); var u(x0 = 0); var v; var pull; input side = 0;"
                "equation der(x) = u; equation der(y) = v; equation der(u) = side - pull * x;"
                "equation der(v) = -pull * y - 8; equation x^2 + y^2 = 4",
                HA_AT_STEADY, "side", "x");
  g_autoptr(HaTransfer) transfer = ha_transfer_new(result.model, 0, 0);
  assert_roots(transfer->poles, transfer->n_poles, LIST(0, 2, 0, -2));
  assert_near(transfer->static_gain, 0.25, 1e-12);
}

static void test_a_dependent_store_brings_in_the_rate_of_an_input(void) {
  /* A divider of two capacitors with a load: out / u = s / (4 s + 1 / 2), and the current is
   * s·(u − out) = (3 s² + s / 2) / (4 s + 1 / 2)·u. */
  g_auto(Result) result = linearise("Se u(sin(t)); 1 i; C a(1); 0 out; C b(3); R r(2);"
                                    "u -> i -> a, out; out -> b, r",
                                    HA_AT_START, "u", "out.e,u.f");
  assert_all(result.model->d, LIST(0.25, 1.0 / 32, 0, 0.75));
  g_assert_cmpuint(result.model->n_shifts, ==, 1);
  g_autoptr(HaTransfer) voltage = ha_transfer_new(result.model, 0, 0);
  assert_roots(voltage->zeros, voltage->n_zeros, LIST(0, 0));
  assert_roots(voltage->poles, voltage->n_poles, LIST(-0.125, 0));
  g_autoptr(HaTransfer) current = ha_transfer_new(result.model, 0, 1);
  assert_roots(current->zeros, current->n_zeros, LIST(0, 0, -1.0 / 6, 0));
  HaComplex s = 2 * I, expected = (3 * s * s + s / 2) / (4 * s + 0.5);
  assert_near(ha_response_at(current, 2).imaginary, cimag(expected), 1e-12);

  /* A force that moves a mass as it is told to. */
  g_auto(Result) twice =
      linearise("input x = 0; Sf go(der(x)); I m(3); go -> m", HA_AT_START, "x", "m.e");
  g_assert_cmpuint(twice.model->n_d, ==, 3);
  assert_all(twice.model->d, LIST(0, 0, 3));
}

static void test_a_point_without_slopes_is_pointed_out(void) {
  static const char *const KINKED[] = {
      "0 n; C tank(1, q0 = 1); R hole(f = sign(e) * sqrt(abs(e))); n -> tank, hole",
      "state x(der = -x - 3 * max(x, 0))",
  };
  static const char *const SMOOTH[] = {
      "state x(der = -x - x * abs(x))",
      "state x(der = 1 - x - 3 * max(x, 0))",
      "state a(der = w); state w(der = -sin(a) - w^3)",
  };
  for (guint i = 0; i < G_N_ELEMENTS(KINKED) + G_N_ELEMENTS(SMOOTH); i++) {
    bool kinked = i < G_N_ELEMENTS(KINKED);
    g_auto(Result) result =
        linearise(kinked ? KINKED[i] : SMOOTH[i - G_N_ELEMENTS(KINKED)], HA_AT_STEADY, "", "");
    g_assert_cmpint(says(&result, "kink"), ==, kinked);
  }
}

static void test_zeros_of_a_badly_scaled_model(void) {
  /* An absorber tuned to 1e6 rad/s stills the mass that it rides on. */
  g_auto(Result) result =
      linearise("Se push(0); 1 v; I m(1e3); C k(1e-3); R c(5); 0 n; C k2(1e-3); I m2(1e-9);"
                "push -> v -> m, k, c, n; n -> k2, m2",
                HA_AT_START, "push", "k.q");
  g_autoptr(HaTransfer) transfer = ha_transfer_new(result.model, 0, 0);
  g_assert_true(transfer->factors_hold);
  g_assert_cmpuint(transfer->n_poles - transfer->n_zeros, ==, 2);
  assert_near(transfer->static_gain, 1e-3, 1e-12);
  g_auto(Result) rider = linearise(
      "Sf feed(0); 0 n; C c(1e-12); 1 i; I l(1e-3); R r(1e-6); feed -> n -> c, i; i -> l, r",
      HA_AT_START, "feed", "n.e");
  g_autoptr(HaTransfer) impedance = ha_transfer_new(rider.model, 0, 0);
  assert_roots(impedance->zeros, impedance->n_zeros, LIST(-1e-3, 0));
  assert_near((double)impedance->gain, 1e12, 1e-12);
}

static void test_what_cannot_be_moved_cancels(void) {
  /* Capacitors in series keep a charge between them. */
  g_auto(Result) result =
      linearise("Se u(1); 1 i; C a(1); C b(3); R r(2); u -> i -> a, b, r", HA_AT_START, "u", "b.e");
  g_autoptr(HaTransfer) transfer = ha_transfer_new(result.model, 0, 0);
  assert_roots(transfer->poles, transfer->n_poles, LIST(-2.0 / 3, 0));
  g_assert_cmpuint(transfer->n_zeros, ==, 0);
  assert_near(transfer->static_gain, 0.25, 1e-12);
}

static void test_the_phase_runs_on_through_a_long_chain(void) {
  g_autoptr(GString) text = g_string_new("input x0 = 0");
  for (int k = 1; k <= 20; k++)
    g_string_append_printf(text, "; state x%d(der = x%d - x%d)", k, k - 1, k);
  g_auto(Result) result = linearise(text->str, HA_AT_START, "x0", "x20");
  g_autoptr(HaTransfer) transfer = ha_transfer_new(result.model, 0, 0);
  HaResponse far = ha_response_at(transfer, 1000);
  assert_near(far.phase, -20 * atan(1000) / G_PI * 180, 1e-12);
  assert_near(far.decibels, -200 * log10(1 + 1e6), 1e-12);

  /* An all-pass filter, (1 − s) / (1 + s). */
  g_auto(Result) lag =
      linearise("input u = 0; state x(der = u - x); output y = 2 * x - u", HA_AT_START, "u", "y");
  g_autoptr(HaTransfer) all_pass = ha_transfer_new(lag.model, 0, 0);
  assert_near(ha_response_at(all_pass, 50).phase, -2 * atan(50) / G_PI * 180, 1e-12);
}

static void test_a_sharp_resonance_is_not_missed(void) {
  g_auto(Result) result = linearise(
      "Se u(0); 1 i; I l(0.37); C c(1e-3); R r(1e-6); u -> i -> l, c, r", HA_AT_START, "u", "r.f");
  g_autoptr(HaTransfer) own = ha_transfer_new(result.model, 0, 0);
  const HaTransfer *transfer = own;
  g_autoptr(GArray) frequencies =
      ha_response_frequencies(&transfer, 1, ha_response_band(&transfer, 1), 0);
  double peak = 0, phase = 90;
  for (guint k = 0; k < frequencies->len; k++) {
    HaResponse at = ha_response_at(transfer, g_array_index(frequencies, double, k));
    g_assert_cmpfloat(fabs(at.phase - phase), <, 5);
    phase = at.phase;
    peak = MAX(peak, at.magnitude);
  }
  assert_near(peak, 1e6, 1e-6);
  assert_near(phase, -90, 1e-6);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/linear/steady-states-of-linear-models", test_steady_states_of_linear_models);
  g_test_add_func("/linear/a-steady-state-keeps-what-is-conserved",
                  test_a_steady_state_keeps_what_is_conserved);
  g_test_add_func("/linear/steady-states-of-nonlinear-models",
                  test_steady_states_of_nonlinear_models);
  g_test_add_func("/linear/steady-states-with-switches", test_steady_states_with_switches);
  g_test_add_func("/linear/an-integrator-that-only-counts-may-drift",
                  test_an_integrator_that_only_counts_may_drift);
  g_test_add_func("/linear/no-steady-state-names-what-goes-on",
                  test_no_steady_state_names_what_goes_on);
  g_test_add_func("/linear/a-run-starts-from-the-steady-state-of-its-values",
                  test_a_run_starts_from_the_steady_state_of_its_values);
  g_test_add_func("/linear/matrices-and-modes-of-a-cart", test_matrices_and_modes_of_a_cart);
  g_test_add_func("/linear/each-mode-of-a-stiff-model-has-its-own-element",
                  test_each_mode_of_a_stiff_model_has_its_own_element);
  g_test_add_func("/linear/a-free-body-has-eigenvalues-of-exactly-zero",
                  test_a_free_body_has_eigenvalues_of_exactly_zero);
  g_test_add_func("/linear/slopes-at-a-later-time-and-through-a-loop",
                  test_slopes_at_a_later_time_and_through_a_loop);
  g_test_add_func("/linear/a-pendulum-in-cartesian-coordinates",
                  test_a_pendulum_in_cartesian_coordinates);
  g_test_add_func("/linear/a-dependent-store-brings-in-the-rate-of-an-input",
                  test_a_dependent_store_brings_in_the_rate_of_an_input);
  g_test_add_func("/linear/a-point-without-slopes-is-pointed-out",
                  test_a_point_without_slopes_is_pointed_out);
  g_test_add_func("/linear/zeros-of-a-badly-scaled-model", test_zeros_of_a_badly_scaled_model);
  g_test_add_func("/linear/what-cannot-be-moved-cancels", test_what_cannot_be_moved_cancels);
  g_test_add_func("/linear/the-phase-runs-on-through-a-long-chain",
                  test_the_phase_runs_on_through_a_long_chain);
  g_test_add_func("/linear/a-sharp-resonance-is-not-missed", test_a_sharp_resonance_is_not_missed);
  return g_test_run();
}
