/* The rates are folded, reordered and done in vector lanes; plotted variables are not. */
#include "derive/instance.h"
#include "trial.h"

#include <math.h>

static const char *const LAWS[] = {"%.3f",
                                   "e = %.3f * f + f^3",
                                   "e = %.3f * f / (2 + f^2)",
                                   "e = %.3f * sin(f) * (2 + cos(t))",
                                   "f = %.3f * e + e^3",
                                   "e = table(f, -9, -1, 0, 0, 9, %.3f)"};

static void append_value(GString *text, const char *law, double value) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_auto(GStrv) parts = g_strsplit(law, "%.3f", 2);
  g_string_append_printf(text, "(%s%s%s);", parts[0],
                         g_ascii_formatd(digits, sizeof digits, "%.3f", value), parts[1]);
}

/* Mostly one law, so that there are runs, and now and then another, so that they are broken. */
static char *make_ladder(GRand *rand, int sections) {
  GString *text = g_string_new("Se n0(1 + sin(t));");
  const int usual = g_rand_int_range(rand, 0, G_N_ELEMENTS(LAWS));
  for (int k = 1; k <= sections; k++) {
    const int law = g_rand_int_range(rand, 0, 8) ? usual : g_rand_int_range(rand, 0, 6);
    g_string_append_printf(text, "1 b%d; 0 n%d; n%d -> b%d -> l%d, r%d, n%d; n%d -> c%d;", k, k,
                           k - 1, k, k, k, k, k, k);
    for (const char *kind = "IlCcRr"; *kind; kind += 2) {
      g_string_append_printf(text, "%c %c%d", kind[0], kind[1], k);
      append_value(text, LAWS[kind[0] == 'R' ? law : 0],
                   sections % 3 ? g_rand_double_range(rand, 0.5, 2) : 1.25);
    }
  }
  return g_string_free(text, FALSE);
}

static void expect_rates_as_plotted(HaStudy *study, GRand *rand) {
  const guint n = ha_system_order(study->system);
  g_autoptr(HaInstance) namer = ha_instance_new(study->system, NULL, NULL, 0);
  g_autofree HaVariable *variables = g_new0(HaVariable, n);
  for (guint i = 0; i < n; i++) {
    g_autofree char *name = g_strdup(ha_instance_state_name(namer, (int)i, NULL));
    name[strlen(name) - 1] = g_str_has_suffix(name, "p") ? 'e' : 'f';
    g_assert_true(ha_graph_find_variable(study->graph, name, &variables[i]));
  }
  g_autoptr(HaInstance) instance = ha_instance_new(study->system, NULL, variables, n);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  g_autofree double *x = g_new0(double, 3 * n);
  double *rates = x + n, *plotted = x + 2 * n;
  g_assert_true(ha_instance_start(instance, 0, 1, x, diagnostics));
  for (guint i = 0; i < n; i++)
    x[i] = g_rand_double_range(rand, -1, 1);
  const HaProblem *problem = ha_instance_problem(instance);
  g_assert_true(problem->derivatives(problem->context, 0.3, x, rates));
  g_assert_true(ha_instance_outputs(instance, 0.3, x, plotted));
  for (guint i = 0; i < n; i++)
    g_assert_cmpfloat_with_epsilon(rates[i], plotted[i], 1e-13);
}

static void test_rates_equal_plotted_variables(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(7);
  for (int sections = 1; sections <= 36; sections++) {
    g_autofree char *text = make_ladder(rand, sections);
    g_autoptr(HaStudy) study = trial_study(text);
    expect_rates_as_plotted(study, rand);
  }
}

static void test_bad_number_in_a_lane_is_traced(void) {
  g_autoptr(GString) text = g_string_new("simulate(stop = 2);");
  for (int k = 1; k <= 16; k++)
    g_string_append_printf(text, "signal s%d = 3 * sqrt(%d - t); state x%d(der = s%d - x%d);", k,
                           k == 9 ? 1 : 2 + k, k, k, k);
  trial_expect_fault(text->str, HA_RUN_GAVE_UP, "s9");
}

static void test_linear_models_are_told_from_others(void) {
  static const struct {
    const char *rate;
    bool linear;
  } cases[] = {{"-2 * x + sin(t) * step(t - 1)", true},
               {"y; var y; var z; equation y + 2 * z = x; equation y - z = t", true},
               {"-x * t", false},
               {"-x * step(t - 1)", false},
               {"-abs(x)", false},
               {"1 / (1 + x)", false},
               {"if t > 1 then x else 0", false},
               {"y; var y; equation y + y^3 = x", false}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("state x(der = u); signal u = ", cases[i].rate, NULL);
    g_autoptr(HaStudy) study = trial_study(text);
    g_autoptr(HaInstance) instance = ha_instance_new(study->system, NULL, NULL, 0);
    g_assert_cmpint(ha_instance_problem(instance)->is_linear, ==, cases[i].linear);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lanes/rates-equal-plotted-variables", test_rates_equal_plotted_variables);
  g_test_add_func("/lanes/bad-number-in-a-lane-is-traced", test_bad_number_in_a_lane_is_traced);
  g_test_add_func("/lanes/linear-models-are-told-from-others",
                  test_linear_models_are_told_from_others);
  return g_test_run();
}
