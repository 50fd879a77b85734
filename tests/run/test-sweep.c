/* Sweeps, against closed forms. */
#include "run/bands.h"
#include "run/cases.h"

#include <math.h>

/* From rest, the charge is u C (1 - exp(-t / tau)). */
static const char LAG[] = "param r = 2 [kohm]\n"
                          "param tau = r * 250 [uF]\n"
                          "Se u(4)\n1 loop\nR load(r)\nC cap(250 [uF])\n"
                          "u -> loop -> load, cap\n"
                          "signal age = t / tau\n"
                          "simulate(stop = 20, points = 2, rtol = 1e-9)\n";

typedef struct {
  HaDocument *document;
  HaStudy *study;
  HaCases *cases;
  HaRig *rig;
  GArray *measures; /* all the metrics of each case */
  GString *messages;
  GCancellable *cancellable; /* by the first case, if not NULL */
} Trial;

static void clear_trial(Trial *trial) {
  g_clear_pointer(&trial->rig, ha_rig_free);
  ha_cases_free(trial->cases);
  ha_study_unref(trial->study);
  ha_document_free(trial->document);
  g_array_unref(trial->measures);
  g_string_free(trial->messages, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, clear_trial)

static Trial begin(const char *model, guint64 samples, guint64 seed) {
  HaDocument *document = ha_document_read(model, strlen(model), NULL);
  Trial trial = {document, ha_study_new(document), ha_cases_new(samples, seed),
                 .measures = g_array_new(FALSE, FALSE, sizeof(double)),
                 .messages = g_string_new(NULL)};
  g_assert_nonnull(trial.study->system);
  return trial;
}

static void vary(Trial *trial, const char *name, const char *values) {
  g_autoptr(GError) error = NULL;
  ha_cases_vary(trial->cases, trial->document, trial->study->graph, name, values, &error);
  g_assert_no_error(error);
}

static bool keep(const HaCase *taken, gpointer data) {
  Trial *trial = data;
  g_array_append_vals(trial->measures, taken->measures, HA_N_METRICS);
  if (taken->message)
    g_string_append_printf(trial->messages, "%d %s: %s\n", (int)taken->index,
                           taken->failed ? "failed" : "warning", taken->message);
  g_cancellable_cancel(trial->cancellable);
  return true;
}

static HaSweep plan(Trial *trial, const char *variable) {
  trial->rig = ha_cases_make_rig(trial->cases, trial->document, (const char *[]){variable, NULL},
                                 (HaAdjuster){0});
  return (HaSweep){.rig = trial->rig,
                   .count = ha_cases_count(trial->cases),
                   .choose = ha_cases_choose,
                   .source = trial->cases,
                   .metrics = ha_all_metrics,
                   .n_metrics = HA_N_METRICS,
                   .take = keep,
                   .data = trial};
}

static Trial sweep_one(const char *model, const char *name, const char *values,
                       const char *variable) {
  Trial trial = begin(model, 1, 1);
  vary(&trial, name, values);
  HaSweep sweep = plan(&trial, variable);
  g_assert_true(ha_sweep_run(&sweep, NULL));
  return trial;
}

static double measure(const Trial *trial, guint index, HaMetric metric) {
  g_assert_cmpuint(index * HA_N_METRICS, <, trial->measures->len);
  return g_array_index(trial->measures, double, index *HA_N_METRICS + metric);
}

#define assert_near(value, expected, share)                                                        \
  g_assert_cmpfloat_with_epsilon(value, expected, fabs(expected) * (share))

static void test_a_lag_has_its_measures_with_two_points(void) {
  g_auto(Trial) trial = sweep_one(LAG, "r", "1, 2, 4", "cap.e");
  for (guint i = 0; i < 3; i++) {
    double tau = 0.25 * (1 << i), rest = exp(-20 / tau), final = 1 - rest;
    assert_near(measure(&trial, i, HA_METRIC_FINAL), 4 * final, 1e-8);
    assert_near(measure(&trial, i, HA_METRIC_MEAN), 4 * (1 - tau / 20 * final), 1e-8);
    assert_near(measure(&trial, i, HA_METRIC_RMS),
                4 * sqrt(1 - tau / 10 * final + tau / 40 * (1 - rest * rest)), 1e-8);
    assert_near(measure(&trial, i, HA_METRIC_SETTLING), -tau * log(rest + 0.02 * final), 1e-6);
    g_assert_cmpfloat(measure(&trial, i, HA_METRIC_MIN), ==, 0);
  }
}

static void test_overshoot_and_settling_follow_the_damping(void) {
  g_auto(Trial) trial = sweep_one(
      "param zeta = 1\nSe push(-step(t - 1))\n1 v\nI mass(1)\nC spring(1)\nR damper(2 * zeta)\n"
      "push -> v -> mass, spring, damper\nsimulate(stop = 150, rtol = 1e-9)",
      "zeta", "linspace(0, 0.8, 5)", "spring.q");
  g_assert_true(isnan(measure(&trial, 0, HA_METRIC_SETTLING)));
  for (guint i = 1; i < 5; i++) {
    double zeta = 0.2 * i, damped = sqrt(1 - zeta * zeta), t = 30;
    assert_near(measure(&trial, i, HA_METRIC_PEAK), 1 + exp(-G_PI * zeta / damped), 1e-8);
    while (fabs(exp(-zeta * t) * sin(damped * t + acos(zeta)) / damped) < 0.02)
      t -= 1e-4;
    g_assert_cmpfloat_with_epsilon(measure(&trial, i, HA_METRIC_SETTLING), 1 + t, 2e-4);
  }
}

/* The solver takes a hundred steps, and so each of these frequencies fits a step evenly. */
static void test_what_the_solver_steps_over_is_measured(void) {
  g_auto(Trial) ripple = sweep_one("param hz = 1\nsignal y = sin(2 * pi * hz * t)", "hz",
                                   "10, 20, 50, 200, 1e6 + 0.1", "y");
  for (guint i = 0; i < 4; i++) {
    assert_near(measure(&ripple, i, HA_METRIC_RMS), sqrt(0.5), 1e-7);
    assert_near(measure(&ripple, i, HA_METRIC_MAX), 1.0, 1e-7);
  }
  g_assert_true(g_str_has_prefix(ripple.messages->str, "4 warning"));
  g_auto(Trial) spike =
      sweep_one("param w = 1\nsignal y = 5 * pulse(t - 3.21, w) + step(t - 10)", "w", "1e-6", "y");
  g_assert_cmpfloat(measure(&spike, 0, HA_METRIC_PEAK), ==, 5);
  g_assert_cmpfloat(measure(&spike, 0, HA_METRIC_FINAL), ==, 1);
  assert_near(measure(&spike, 0, HA_METRIC_MEAN), 5e-7, 1e-6);
}

static void test_whatever_can_be_set_can_be_varied(void) {
  static const struct {
    const char *name, *values, *variable;
    HaMetric metric;
    double expected;
  } sweeps[] = {
      {"r", "1, 500 [ohm]", "age", HA_METRIC_FINAL, 160},
      {"tau", "1, 4", "age", HA_METRIC_FINAL, 5},
      {"cap", "1, 100", "cap.q", HA_METRIC_FINAL, 4e-4},
      {"cap.e0", "0; 7,5", "cap.e", HA_METRIC_MAX, 7.5},
      {"cap.q0", "0, -2 [mC]", "cap.e", HA_METRIC_MIN, -8},
      {"u", "1, min(t, 3)", "cap.e", HA_METRIC_FINAL, 3},
      {"r", "geomspace(1, 4, 3)", "age", HA_METRIC_FINAL, 40},
      /* With no resistance there is no state: these are other equations. */
      {"load", "1, 0, 2, 3", "cap.e", HA_METRIC_MIN, 4},
  };
  for (guint i = 0; i < G_N_ELEMENTS(sweeps); i++) {
    g_auto(Trial) trial = sweep_one(LAG, sweeps[i].name, sweeps[i].values, sweeps[i].variable);
    g_assert_cmpstr(trial.messages->str, ==, "");
    assert_near(measure(&trial, 1, sweeps[i].metric), sweeps[i].expected, 1e-7);
  }
  g_auto(Trial) part =
      sweep_one("component Gain(k = 1 [mV])\noutput y = k\nend\nGain g", "g.k", "3", "g.y");
  assert_near(measure(&part, 0, HA_METRIC_FINAL), 3e-3, 1e-15);
  g_auto(Trial) span = sweep_one(
      "param a = 1\nparam b = 2 * a\nsignal y = t\nsimulate(stop = 3 * b)", "a", "1, 5, 2", "y");
  g_assert_cmpfloat(measure(&span, 1, HA_METRIC_FINAL), ==, 30);
}

static void test_a_failed_case_does_not_end_the_sweep(void) {
  g_auto(Trial) trial =
      sweep_one("param a = 0\nstate x(der = a * x^2, x0 = 1)", "a", "-1, 1, 0.05", "x");
  g_assert_true(g_str_has_prefix(trial.messages->str, "1 failed"));
  g_assert_true(isnan(measure(&trial, 1, HA_METRIC_PEAK)));
  assert_near(measure(&trial, 2, HA_METRIC_FINAL), 2.0, 1e-5);
  g_auto(Trial) table =
      sweep_one("param a = 1\nsignal y = table(t, 0, 0, a, 1, 5, 0)", "a", "6, 1, 2", "y");
  g_assert_true(g_str_has_prefix(table.messages->str, "0 failed"));
  g_assert_nonnull(strstr(table.messages->str, "goes back"));
}

static void test_threads_and_shards_change_nothing(void) {
  g_auto(Trial) trial = begin(LAG, 13, 7);
  vary(&trial, "load", "0, 300");
  vary(&trial, "u", "normal(4, 10 %)");
  HaSweep whole = plan(&trial, "cap.e");
  whole.n_threads = 1;
  g_assert_true(ha_sweep_run(&whole, NULL));
  g_autoptr(GArray) expected = g_array_copy(trial.measures);
  g_assert_cmpuint(expected->len, ==, 26 * HA_N_METRICS);
  for (guint n_shards = 1; n_shards < 40; n_shards *= 3) {
    g_array_set_size(trial.measures, 0);
    for (guint i = 0; i < n_shards; i++) {
      HaSweep shard = whole;
      shard.n_threads = 3;
      ha_sweep_take_shard(&shard, i, n_shards);
      g_assert_true(ha_sweep_run(&shard, NULL));
    }
    g_assert_cmpmem(trial.measures->data, trial.measures->len * sizeof(double), expected->data,
                    expected->len * sizeof(double));
  }
}

static void test_an_endless_sweep_can_be_cancelled(void) {
  g_auto(Trial) trial = begin(LAG, 1000000000, 1);
  g_autoptr(GCancellable) cancellable = trial.cancellable = g_cancellable_new();
  vary(&trial, "r", "uniform(1, 2)");
  HaSweep sweep = plan(&trial, "cap.e");
  sweep.n_threads = 3;
  g_assert_false(ha_sweep_run(&sweep, cancellable));
  g_assert_cmpstr(trial.messages->str, ==, "");
}

/* By Kolmogorov's bound, a sample's quantiles are this near the truth 999 times in 1000. */
static void test_random_values_have_their_distributions(void) {
  enum { COUNT = 10000 };
  const double slack = 1.95 / sqrt(COUNT);
  g_auto(Trial) trial =
      begin("param a = 1\nparam b = 1\nparam c = 20 [degC]\nsignal y = t", COUNT, 5);
  g_auto(Trial) alone = begin("param b = 1\nsignal y = t", 3, 5);
  g_auto(Trial) reseeded = begin("param b = 1\nsignal y = t", 3, 6);
  vary(&trial, "a", "uniform(2, 6)");
  vary(&trial, "b", "loguniform(1, 1e4)");
  vary(&trial, "c", "normal(20, 2)");
  g_autoptr(HaBands) bands = ha_bands_new(COUNT, 3, 0, 1, 1);
  g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(double));
  HaKnobValue values[3], other;
  double product = 0;
  for (guint i = 0; i < COUNT; i++) {
    ha_cases_choose(i, values, trial.cases);
    double shares[] = {1, (values[0].number - 2) / 4, log10(values[1].number) / 4,
                       erfc((293.15 - values[2].number) / (2 * G_SQRT2)) / 2};
    product += (shares[1] - 0.5) * (shares[2] - 0.5) * 12 / COUNT;
    g_array_append_vals(g_array_set_size(row, 0), shares, 4);
    ha_bands_add(bands, &(HaCase){.rows = row});
  }
  g_assert_cmpfloat(fabs(product), <, 2 * slack);
  for (guint i = 0; i < 3; i++)
    for (int percent = 0; percent <= 100; percent += 5)
      g_assert_cmpfloat_with_epsilon(ha_bands_percentile(bands, i, 0, percent), percent / 100.0,
                                     slack);

  vary(&alone, "b", "loguniform(1, 1e4)");
  vary(&reseeded, "b", "loguniform(1, 1e4)");
  ha_cases_choose(2, values, trial.cases);
  ha_cases_choose(2, &other, alone.cases);
  g_assert_cmpfloat(other.number, ==, values[1].number);
  ha_cases_choose(2, &other, reseeded.cases);
  g_assert_cmpfloat(other.number, !=, values[1].number);
}

static void test_percentiles_lie_between_ranks(void) {
  g_autoptr(HaBands) bands = ha_bands_new(6, 1, 0, 1, 2);
  static const double values[] = {40, 10, 99, 20, 20, 80};
  for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(rows, (double[]){0, values[i], 1, values[i]}, i < 2 ? 4 : 2);
    ha_bands_add(bands, &(HaCase){.rows = rows, .failed = values[i] == 99});
  }
  g_assert_cmpfloat(ha_bands_percentile(bands, 0, 0, 100), ==, 80);
  g_assert_cmpfloat(ha_bands_percentile(bands, 0, 0, 87.5), ==, 60);
  g_assert_cmpfloat(ha_bands_percentile(bands, 0, 0, 50), ==, 20);
  g_assert_cmpfloat(ha_bands_percentile(bands, 0, 1, 50), ==, 25);
  g_assert_cmpuint(ha_bands_n_cases(bands, 1), ==, 2);
}

static void test_a_table_makes_a_grid_with_a_list(void) {
  static const char text[] = "Trials;of May\n\nRemarks;r;cap\n;;mF\nfirst;1,5;2\nsecond;3;0,5\n";
  g_auto(Trial) trial = begin(LAG, 1, 1);
  g_autoptr(HaData) table = ha_data_read(text, strlen(text), "cases.csv", NULL);
  g_autoptr(GError) error = NULL;
  ha_cases_add_table(trial.cases, trial.document, trial.study->graph, table, &error);
  g_assert_no_error(error);
  vary(&trial, "u", "linspace(0.1, 0.4, 4)");
  g_assert_cmpuint(ha_cases_count(trial.cases), ==, 8);
  HaKnobValue values[3];
  ha_cases_choose(6, values, trial.cases);
  g_assert_true(values[0].number == 3000 && values[1].number == 5e-4 && values[2].number == 0.3);

  static const char misspelt[] = "u,rr\n1,2\n2,n/a\n";
  g_auto(Trial) other = begin(LAG, 1, 1);
  g_autoptr(HaData) doubtful = ha_data_read(misspelt, strlen(misspelt), "cases.csv", NULL);
  g_assert_false(
      ha_cases_add_table(other.cases, other.document, other.study->graph, doubtful, &error));
  g_assert_nonnull(strstr(error->message, "“rr”"));
}

static void test_doubtful_values_are_refused(void) {
  static const char *const refusals[][3] = {
      {"r", "", "missing"},
      {"r", "1:5", "linspace"},
      {"r", "1,000", "thousands"},
      {"r", "1 [kg]", "kohm"},
      {"r", "1, 2 [ohm], 3", "unit"},
      {"r", "linspace(1,5, 2,5, 3)", "how many"},
      {"r", "linspace(1, 2, 0.1)", "whole"},
      {"r", "geomspace(0, 1, 3)", "above zero"},
      {"r", "normal(1, -1)", "negative"},
      {"r", "1, nothing", "“nothing”"},
      {"r", "1 [ohm] / 0", "finite"},
      {"r", "0.5, 1 / 2", "not in kohm"},
      {"warm", "normal(20, 5%)", "absolute"},
      {"warm", "geomspace(1, 100, 3)", "absolute"},
      {"loop", "1", "not a parameter"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(refusals); i++) {
    g_autofree char *model = g_strconcat("param warm = 20 [degC]\n", LAG, NULL);
    g_auto(Trial) trial = begin(model, 1, 1);
    g_autoptr(GError) error = NULL;
    if (ha_cases_vary(trial.cases, trial.document, trial.study->graph, refusals[i][0],
                      refusals[i][1], &error) ||
        !strstr(error->message, refusals[i][2]))
      g_error("%s: %s", refusals[i][1], error ? error->message : "accepted");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sweep/a-lag-has-its-measures-with-two-points",
                  test_a_lag_has_its_measures_with_two_points);
  g_test_add_func("/sweep/overshoot-and-settling-follow-the-damping",
                  test_overshoot_and_settling_follow_the_damping);
  g_test_add_func("/sweep/what-the-solver-steps-over-is-measured",
                  test_what_the_solver_steps_over_is_measured);
  g_test_add_func("/sweep/whatever-can-be-set-can-be-varied",
                  test_whatever_can_be_set_can_be_varied);
  g_test_add_func("/sweep/a-failed-case-does-not-end-the-sweep",
                  test_a_failed_case_does_not_end_the_sweep);
  g_test_add_func("/sweep/threads-and-shards-change-nothing",
                  test_threads_and_shards_change_nothing);
  g_test_add_func("/sweep/an-endless-sweep-can-be-cancelled",
                  test_an_endless_sweep_can_be_cancelled);
  g_test_add_func("/sweep/random-values-have-their-distributions",
                  test_random_values_have_their_distributions);
  g_test_add_func("/sweep/percentiles-lie-between-ranks", test_percentiles_lie_between_ranks);
  g_test_add_func("/sweep/a-table-makes-a-grid-with-a-list", test_a_table_makes_a_grid_with_a_list);
  g_test_add_func("/sweep/doubtful-values-are-refused", test_doubtful_values_are_refused);
  return g_test_run();
}
