/* Fits, against the closed forms of linear regression and against known truths. */
#include "analysis/fit.h"
#include "model/edit.h"

#include <math.h>

enum { COUNT = 41 };

typedef struct {
  HaDocument *document;
  HaFit *fit;
  GError *error;
  char *warnings;
} Trial;

static void clear_trial(Trial *trial) {
  ha_fit_free(trial->fit);
  ha_document_free(trial->document);
  g_clear_error(&trial->error);
  g_free(trial->warnings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, clear_trial)

/* Each column is named after its variable. `knobs` has spaces between them. */
static Trial fit_text(const char *model, const char *knobs, const char *csv) {
  Trial trial = {ha_document_read(model, strlen(model), NULL), .fit = ha_fit_new()};
  g_autoptr(HaStudy) study = ha_study_new(trial.document);
  g_assert_nonnull(study->system);
  g_autoptr(HaData) data = ha_data_read(csv, strlen(csv), "run.csv", NULL);
  g_auto(GStrv) columns = ha_fit_list_columns(study->graph, data);
  g_auto(GStrv) names = g_strsplit(knobs, " ", -1);
  for (char **column = columns; *column; column++)
    g_assert_true(ha_fit_add_column(trial.fit, study->graph, data, *column, *column, NULL));
  for (char **name = names; *name && !trial.error; name++)
    ha_fit_add_knob(trial.fit, trial.document, study->graph, *name, &trial.error);
  if (!trial.error)
    ha_fit_solve(trial.fit, trial.document, study->graph, (HaAdjuster){0}, NULL, &trial.error);
  GString *warnings = g_string_new(NULL);
  for (guint i = 0; i < trial.fit->warnings->len; i++)
    g_string_append(warnings, trial.fit->warnings->pdata[i]);
  trial.warnings = g_string_free(warnings, FALSE);
  return trial;
}

static double time_at(int index) {
  return index * 0.25;
}

/* `second` may be NULL. */
static Trial fit_rows(const char *model, const char *knobs, const char *header, const double *first,
                      const double *second) {
  g_autoptr(GString) csv = g_string_new(header);
  for (int i = 0; i < COUNT; i++) {
    g_string_append_printf(csv, "\n%.17g,%.17g", time_at(i), first[i]);
    if (second)
      g_string_append_printf(csv, ",%.17g", second[i]);
  }
  Trial trial = fit_text(model, knobs, csv->str);
  g_assert_no_error(trial.error);
  g_assert_true(trial.fit->converged);
  return trial;
}

static void make_line(double *values, double offset, double slope, double scatter, guint32 seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  for (int i = 0; i < COUNT; i++)
    values[i] = offset + slope * time_at(i) + scatter * g_rand_double_range(random, -1, 1);
}

typedef struct {
  double offset, slope, offset_error, slope_error, correlation;
} Regression;

static Regression regress(const double *values) {
  double mean_t = time_at(COUNT - 1) / 2, mean_y = 0, stt = 0, sty = 0, squares = 0;
  for (int i = 0; i < COUNT; i++) {
    mean_y += values[i] / COUNT;
    stt += pow(time_at(i) - mean_t, 2);
    sty += (time_at(i) - mean_t) * values[i];
  }
  double slope = sty / stt, offset = mean_y - slope * mean_t;
  for (int i = 0; i < COUNT; i++)
    squares += pow(values[i] - offset - slope * time_at(i), 2);
  double slope_error = sqrt(squares / (COUNT - 2) / stt),
         rms_t = sqrt(stt / COUNT + mean_t * mean_t);
  return (Regression){offset, slope, slope_error * rms_t, slope_error, -mean_t / rms_t};
}

#define assert_near(value, expected, share)                                                        \
  g_assert_cmpfloat_with_epsilon(value, expected, fabs(expected) * (share))

static void assert_regression(const HaFit *fit, guint first, const double *values) {
  Regression expected = regress(values);
  assert_near(fit->values[first], expected.offset, 1e-7);
  assert_near(fit->values[first + 1], expected.slope, 1e-7);
  assert_near(fit->errors[first], expected.offset_error, 1e-6);
  assert_near(fit->errors[first + 1], expected.slope_error, 1e-6);
  assert_near(fit->correlations[first * fit->knobs->len + first + 1], expected.correlation, 1e-6);
}

static void test_a_line_is_its_regression_at_any_scale(void) {
  for (int decades = -12; decades <= 12; decades += 12) {
    double values[COUNT], scale = pow(10, decades);
    make_line(values, 3 * scale, -0.5 * scale, 0.2 * scale, 1);
    g_auto(Trial) trial =
        fit_rows("param b = 0\nstate y(der = b)", "y.x0 b", "time,y", values, NULL);
    assert_regression(trial.fit, 0, values);
    g_assert_cmpstr(trial.warnings, ==, "");
  }
}

static void test_each_column_counts_by_its_own_scatter(void) {
  double fine[COUNT], coarse[COUNT];
  make_line(fine, 1e-6, 2e-6, 1e-9, 2);
  make_line(coarse, 5e4, 1e4, 3e3, 3);
  g_auto(Trial) apart = fit_rows("param a = 1\nparam b = 1\nparam c = 1\nparam d = 1\nsignal y = a "
                                 "+ b * t\nsignal z = c + d * t",
                                 "a b c d", "time,y,z", fine, coarse);
  assert_regression(apart.fit, 0, fine);
  assert_regression(apart.fit, 2, coarse);

  /* One level, measured twice: the mean that is weighted by the inverse variances. */
  make_line(fine, 7, 0, 0.1, 4);
  make_line(coarse, 7, 0, 0.4, 5);
  g_auto(Trial) shared =
      fit_rows("param a = 1\nsignal y = a\nsignal z = a", "a", "time,y,z", fine, coarse);
  double level = shared.fit->values[0], sums[2] = {0}, squares[2] = {0};
  for (int i = 0; i < 2 * COUNT; i++) {
    double value = (i % 2 ? coarse : fine)[i / 2];
    sums[i % 2] += value;
    squares[i % 2] += pow(value - level, 2) / COUNT;
  }
  double precision = COUNT / squares[0] + COUNT / squares[1];
  assert_near(level, (sums[0] / squares[0] + sums[1] / squares[1]) / precision, 1e-6);
  assert_near(shared.fit->errors[0], sqrt(2.0 * COUNT / (2 * COUNT - 1) / precision), 1e-6);
}

static const char DECAY[] = "param r = 20 [kohm] # a guess\nparam spare = 1\n"
                            "0 node\nC cap(1 [mF], e0 = 1)\nR load(r)\nnode -> cap, load\n";

static void make_decay(double *values) {
  for (int i = 0; i < COUNT; i++)
    values[i] = 5 * exp(-time_at(i) / 1.5);
}

static void test_a_decay_is_found_from_afar_and_applied_in_one_step(void) {
  double values[COUNT];
  make_decay(values);
  g_auto(Trial) trial = fit_rows(DECAY, "r cap.e0", "time,cap.e", values, NULL);
  assert_near(trial.fit->values[0], 1500.0, 1e-8);
  assert_near(trial.fit->values[1], 5.0, 1e-8);
  g_assert_cmpstr(trial.warnings, ==, "");
  g_assert_true(ha_fit_apply(trial.fit, trial.document, NULL));
  g_autofree char *applied = ha_document_write(trial.document);
  g_assert_nonnull(strstr(applied, "param r = 1.5 [kohm] # a guess"));
  g_assert_nonnull(strstr(applied, "e0 = 5)"));
  g_assert_true(ha_edit_undo(trial.document));
  g_autofree char *undone = ha_document_write(trial.document);
  g_assert_cmpstr(undone, ==, DECAY);
}

static void test_a_start_too_small_to_matter_is_left(void) {
  double values[COUNT];
  for (int i = 0; i < COUNT; i++)
    values[i] = exp(-0.3 * time_at(i));
  g_auto(Trial) trial =
      fit_rows("param a = 1e-11\nstate x(der = -a * x, x0 = 1)", "a", "time,x", values, NULL);
  assert_near(trial.fit->values[0], 0.3, 1e-6);
}

static void test_what_the_data_leave_open_is_said(void) {
  double values[COUNT];
  make_decay(values);
  g_auto(Trial) trial = fit_rows(DECAY, "r cap cap.e0 spare", "time,cap.e", values, NULL);
  g_assert_nonnull(strstr(trial.warnings, "cannot tell “r” and “cap” apart"));
  g_assert_nonnull(strstr(trial.warnings, "“spare” has no effect"));
  g_assert_true(isinf(trial.fit->errors[0]) && isinf(trial.fit->errors[1]) &&
                isinf(trial.fit->errors[3]));
  assert_near(trial.fit->values[0] * trial.fit->values[1], 1.5, 1e-7);
  g_assert_cmpfloat(trial.fit->errors[2], <, 1e-6);
  g_assert_cmpfloat(trial.fit->values[3], ==, 1);

  g_auto(Trial) misfit = fit_rows(DECAY, "r", "time,cap.e", values, NULL);
  g_assert_nonnull(strstr(misfit.warnings, "more than scatter"));
}

static void test_a_repeated_time_is_both_sides_of_a_jump(void) {
  g_auto(Trial) trial = fit_text("param a = 1\nparam b = 1\nsignal y = a + b * step(t - 1)", "a b",
                                 "time,y\n-1,9\n0,2\n1,2\n1,5\n12,5\n");
  g_assert_no_error(trial.error);
  assert_near(trial.fit->values[0], 2.0, 1e-9);
  assert_near(trial.fit->values[1], 3.0, 1e-9);
  g_assert_nonnull(strstr(trial.warnings, "1 point of “y” lies before the start"));
}

static void test_a_fit_that_meets_failing_runs_says_so(void) {
  g_auto(Trial) trial =
      fit_text("param a = 4\nsignal y = sqrt(a - 1)", "a", "time,y\n0,-1\n1,-1.1\n2,-0.9\n");
  g_assert_no_error(trial.error);
  g_assert_false(trial.fit->converged);
  g_assert_nonnull(strstr(trial.warnings, "stopped short"));
}

static void test_what_cannot_be_fitted_is_refused(void) {
  static const char *const refusals[][4] = {
      {"input y = sin(t)", "y", "time,y\n0,1\n1,2\n", "not a constant"},
      {"param a = 1\nsignal y = a", "a", "time,y\n0,1\n", "more measured points"},
      {"param a = 1\nsignal y = a", "a a", "time,y\n0,1\n1,2\n", "twice"},
      {"param a = 1\nsignal y = a", "a", "time,y\n1700000000,1\n1700000001,2\n", "no point within"},
      {"param a = 1\nsignal y = sqrt(a - t)", "a", "time,y\n0,1\n2,2\n", "does not run"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(refusals); i++) {
    g_auto(Trial) trial = fit_text(refusals[i][0], refusals[i][1], refusals[i][2]);
    if (!trial.error || !strstr(trial.error->message, refusals[i][3]))
      g_error("%s: %s", refusals[i][3], trial.error ? trial.error->message : "accepted");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/fit/a-line-is-its-regression-at-any-scale",
                  test_a_line_is_its_regression_at_any_scale);
  g_test_add_func("/fit/each-column-counts-by-its-own-scatter",
                  test_each_column_counts_by_its_own_scatter);
  g_test_add_func("/fit/a-decay-is-found-from-afar-and-applied-in-one-step",
                  test_a_decay_is_found_from_afar_and_applied_in_one_step);
  g_test_add_func("/fit/a-start-too-small-to-matter-is-left",
                  test_a_start_too_small_to_matter_is_left);
  g_test_add_func("/fit/what-the-data-leave-open-is-said", test_what_the_data_leave_open_is_said);
  g_test_add_func("/fit/a-repeated-time-is-both-sides-of-a-jump",
                  test_a_repeated_time_is_both_sides_of_a_jump);
  g_test_add_func("/fit/a-fit-that-meets-failing-runs-says-so",
                  test_a_fit_that_meets_failing_runs_says_so);
  g_test_add_func("/fit/what-cannot-be-fitted-is-refused", test_what_cannot_be_fitted_is_refused);
  return g_test_run();
}
