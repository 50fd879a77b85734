/* Each example, run with its own settings, against the step response of its transfer function. */
#include "run/run.h"

#include <complex.h>
#include <math.h>

enum { MOST_POLES = 3, ROOT_ITERATIONS = 500 };

static const double TOLERANCE = 2e-5; /* of the size of the step */

/* The variable goes from `before` to `after` as 1 / (1 + d₁s + d₂s² + d₃s³) does. */
typedef struct {
  const char *name, *variable;
  double delay, before, after;
  int n_poles;
  double d[MOST_POLES];
} Theory;

static const Theory THEORIES[] = {
    /* F / k; c / k and m / k */
    {"cart-on-spring", "spring.q", 1, 0, 10.0 / 50, 2, {1.5 / 50, 2.0 / 50}},
    /* U; R·C and L·C */
    {"series-rlc", "capacitor.e", 0, 0, 5, 2, {30 * 10e-6, 0.1 * 10e-6}},
    /* n·T / b; with J = n²·Jr = 0.25: (J + Jf) / b, J / k and J·Jf / (k·b) */
    {"geared-flywheel",
     "flywheel.f",
     0,
     0,
     20,
     3,
     {0.75 / 0.5, 0.25 / 40, 0.25 * 0.5 / (40 * 0.5)}},
    /* Q·Ro / γ; with C = A / γ: C1·(Rp + Ro) + C2·Ro and C1·C2·Rp·Ro */
    {"two-tanks",
     "level2",
     0,
     0,
     0.002 * 4e6 / 9810,
     2,
     {(0.5 * 6e6 + 0.25 * 4e6) / 9810, 0.5 * 0.25 * 2e6 * 4e6 / (9810.0 * 9810)}},
    /* From T0 to Ta; Cp / G */
    {"cooling-block", "block.e", 0, 370, 293, 1, {450 / 1.5}},
};

typedef struct {
  const Theory *theory;
  double complex poles[MOST_POLES];
  guint n_rows;
} Comparison;

/* The slope of the denominator at pole `i`, once all the poles are right. */
static double complex slope_at(const Comparison *comparison, int i) {
  double complex slope = comparison->theory->d[comparison->theory->n_poles - 1];
  for (int k = 0; k < comparison->theory->n_poles; k++)
    slope *= k == i ? 1 : comparison->poles[i] - comparison->poles[k];
  return slope;
}

/* By the Durand–Kerner iteration. */
static void find_poles(Comparison *comparison) {
  const Theory *theory = comparison->theory;
  for (int i = 0; i < theory->n_poles; i++)
    comparison->poles[i] = cpow(0.4 + 0.9 * I, i + 1);
  for (int iteration = 0; iteration < ROOT_ITERATIONS; iteration++) {
    int i = iteration % theory->n_poles;
    double complex value = 0;
    for (int k = theory->n_poles; k-- > 0;)
      value = (value + theory->d[k]) * comparison->poles[i];
    comparison->poles[i] -= (1 + value) / slope_at(comparison, i);
  }
}

static bool compare_row(const double *row, gpointer data) {
  Comparison *comparison = data;
  const Theory *theory = comparison->theory;
  double time = fmax(row[0] - theory->delay, 0);
  double complex response = 1;
  for (int i = 0; i < theory->n_poles; i++)
    response +=
        cexp(comparison->poles[i] * time) / (comparison->poles[i] * slope_at(comparison, i));
  double step = theory->after - theory->before;
  g_assert_cmpfloat_with_epsilon(row[1], theory->before + step * creal(response),
                                 TOLERANCE * fabs(step));
  comparison->n_rows++;
  return true;
}

static void test_follows_theory(gconstpointer data) {
  const Theory *theory = data;
  g_autofree char *path =
      g_strdup_printf("%s/data/examples/%s.bgraph", g_getenv("HA_SOURCE_ROOT"), theory->name);
  g_autoptr(HaDocument) document = ha_document_load(path, NULL);
  g_assert_nonnull(document);
  g_autoptr(HaStudy) study = ha_study_new(document);
  for (guint i = 0; i < study->diagnostics->len; i++)
    g_error("%s", ((const HaDiagnostic *)study->diagnostics->pdata[i])->message);
  g_assert_cmpuint(ha_system_order(study->system), ==, theory->n_poles);

  Comparison comparison = {.theory = theory};
  find_poles(&comparison);
  HaRunRequest request = {
      .study = study,
      .settings = study->graph->settings,
      .names = (const char *const[]){theory->variable, NULL},
      .take_row = compare_row,
      .data = &comparison,
  };
  g_autoptr(HaDiagnostics) advice = ha_diagnostics_new();
  g_assert_cmpint(ha_run(&request, NULL, NULL, advice), ==, HA_RUN_DONE);
  g_assert_cmpuint(advice->len, ==, 0);
  g_assert_cmpuint(comparison.n_rows, ==, request.settings.points);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(THEORIES); i++) {
    g_autofree char *path = g_strdup_printf("/examples/%s-follows-theory", THEORIES[i].name);
    g_test_add_data_func(path, &THEORIES[i], test_follows_theory);
  }
  return g_test_run();
}
