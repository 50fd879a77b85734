/* Stability regions against their published limits, and trials against what theory says of them. */
#include "analysis/lab.h"
#include "analysis/region.h"

#include <complex.h>
#include <math.h>
#include <string.h>

static double limit_of(const char *method, HaComplex eigenvalue) {
  HaStabilityRegion region = ha_stability_region(ha_method_named(method));
  return ha_stability_region_limit(&region, &eigenvalue, 1);
}

static HaLab *new_lab(const char *text) {
  g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  HaLab *lab = ha_lab_new(study, NULL, "x", NULL, diagnostics);
  g_assert_nonnull(lab);
  return lab;
}

static HaLabRun *try_step(const HaLab *lab, const char *method, double step) {
  return ha_lab_try(lab, (HaTrialSetup){ha_method_named(method), step, 1e-10}, NULL);
}

static void test_limits_of_stability(void) {
  g_assert_cmpfloat_with_epsilon(limit_of("euler", -4), 0.5, 1e-9);
  g_assert_cmpfloat_with_epsilon(limit_of("euler", -1 + 7 * I), 2.0 / 50, 1e-9);
  g_assert_cmpfloat_with_epsilon(limit_of("bs3", I), sqrt(3), 1e-9);
  g_assert_cmpfloat_with_epsilon(limit_of("rk4", I), sqrt(8), 1e-9);
  g_assert_cmpfloat_with_epsilon(limit_of("rk4", -1), 2.7853, 1e-4);
  g_assert_cmpfloat_with_epsilon(limit_of("dopri5", -1), 3.3066, 1e-4);
  g_assert_cmpfloat(limit_of("euler", I), ==, 0);
  g_assert_cmpfloat(limit_of("midpoint", I), ==, 0);
  const char *const a_stable[] = {"implicit-euler", "trapezoidal", "bdf2",      "esdirk",
                                  "gauss4",         "radau5",      "rosenbrock"};
  for (guint i = 0; i < G_N_ELEMENTS(a_stable); i++)
    g_assert_true(isinf(limit_of(a_stable[i], I)) && isinf(limit_of(a_stable[i], -1)));
  /* BDF 5 is stable within 51.84° of the negative axis. */
  g_assert_true(isinf(limit_of("bdf", -cexp(-I * 51.5 / 180 * G_PI))));
  g_assert_true(isfinite(limit_of("bdf", -cexp(-I * 52.5 / 180 * G_PI))));
}

/* The regions come from the tableaus, and the steps from the integrators. */
static void test_each_region_agrees_with_its_method(void) {
  g_autoptr(HaLab) lab = new_lab("state x(der = -x, x0 = 1)\nsimulate(stop = 3)");
  for (int i = 0; i < ha_method_count(); i++) {
    const HaMethodInfo *method = ha_method_at(i);
    HaStabilityRegion region = ha_stability_region(ha_method_in_effect(method, true));
    if (region.bdf_order)
      continue;
    double above = 0, below = 0;
    for (int k = 0; k <= HA_MAX_STAGES; k++) {
      above += region.above[k] * pow(-0.5, k);
      below += region.below[k] * pow(-0.5, k);
    }
    g_autoptr(HaLabRun) run = try_step(lab, method->name, 0.5);
    g_assert_cmpfloat_with_epsilon(run->values[HA_LAB_ROWS - 1], pow(above / below, 6), 1e-12);
  }
}

static void test_errors_fall_with_the_order(void) {
  g_autoptr(HaLab) lab = new_lab("state x(der = -2 * x, x0 = 1)\nsimulate(stop = 1)");
  g_assert_cmpfloat_with_epsilon(lab->reference->values[HA_LAB_ROWS - 1], exp(-2), 1e-10);
  g_assert_cmpuint(lab->eigenvalues->len, ==, 1);
  g_autoptr(HaLabRun) euler = try_step(lab, "euler", 0.1);
  g_assert_cmpfloat_with_epsilon(euler->errors[HA_LAB_ROWS - 1], exp(-2) - pow(0.8, 10), 1e-10);
  g_assert_cmpuint(euler->step_sizes->len, ==, 10);
  g_autoptr(GArray) curve = ha_lab_work_curve(lab, ha_method_named("rk4"), false, NULL);
  const HaLabPoint *points = (const HaLabPoint *)curve->data;
  g_assert_cmpfloat_with_epsilon(points[1].work / points[0].work, 2, 0.1);
  g_assert_cmpfloat_with_epsilon(points[0].error / points[1].error, 16, 1);
}

static void test_a_trial_is_bounded(void) {
  g_autoptr(HaLab) lab = new_lab("state x(der = 1e7 * (cos(t) - x))\nsimulate(stop = 1)");
  g_autoptr(HaLabRun) unstable = try_step(lab, "euler", 0.01);
  g_assert_cmpint(unstable->outcome, ==, HA_LAB_BLEW_UP);
  HaTrialSetup held_back = {ha_method_named("dopri5"), 0, 1e-3};
  g_autoptr(HaLabRun) crawling = ha_lab_try(lab, held_back, NULL);
  g_assert_cmpint(crawling->outcome, ==, HA_LAB_TOO_SLOW);
  double rejections = 0;
  for (guint k = 0; k < crawling->step_rejections->len; k++)
    rejections += g_array_index(crawling->step_rejections, double, k);
  g_assert_cmpfloat_with_epsilon(rejections, (double)crawling->stats.rejections, 2);

  g_autoptr(GCancellable) cancelled = g_cancellable_new();
  g_cancellable_cancel(cancelled);
  g_autoptr(HaLabRun) stopped = ha_lab_try(lab, held_back, cancelled);
  g_assert_cmpint(stopped->outcome, ==, HA_LAB_CANCELLED);
}

static void test_a_model_that_fails_is_compared_as_far_as_it_goes(void) {
  g_autoptr(HaLab) lab =
      new_lab("state y(der = -1, x0 = 1)\nsignal x = log(y)\nsimulate(stop = 2)");
  g_assert_cmpint(lab->reference->outcome, ==, HA_LAB_FAILED);
  g_assert_cmpfloat_with_epsilon(lab->times[lab->reference->n_rows - 1], 1, 0.002);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lab/limits-of-stability", test_limits_of_stability);
  g_test_add_func("/lab/each-region-agrees-with-its-method",
                  test_each_region_agrees_with_its_method);
  g_test_add_func("/lab/errors-fall-with-the-order", test_errors_fall_with_the_order);
  g_test_add_func("/lab/a-trial-is-bounded", test_a_trial_is_bounded);
  g_test_add_func("/lab/a-model-that-fails-is-compared-as-far-as-it-goes",
                  test_a_model_that_fails_is_compared_as_far_as_it_goes);
  return g_test_run();
}
