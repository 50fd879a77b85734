/* Whole runs, against closed forms. */
#include "run/run.h"

#include <math.h>
#include <string.h>

typedef struct {
  bool trace;
  double from, to;
  HaTally *tally;
  guint cancel_after; /* rows; 0 never cancels */
  GCancellable *cancellable;
  guint width, n_rows, n_advised;
  GArray *cells;
  HaRunOutcome outcome;
  HaStats stats;
  HaDiagnostics *diagnostics;
} Trial;

static void clear_trial(Trial *trial) {
  g_object_unref(trial->cancellable);
  g_array_unref(trial->cells);
  g_ptr_array_unref(trial->diagnostics);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, clear_trial)

static bool take_row(const double *row, gpointer data) {
  Trial *trial = data;
  g_array_append_vals(trial->cells, row, trial->width);
  if (++trial->n_rows == trial->cancel_after)
    g_cancellable_cancel(trial->cancellable);
  return true;
}

static void take_advice(const HaDiagnostics *advice, gpointer data) {
  ((Trial *)data)->n_advised += advice->len;
}

static Trial run_as(Trial trial, const char *text) {
  g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_assert_nonnull(study->system);
  g_auto(GStrv) names = ha_run_default_names(study);
  trial.cancellable = g_cancellable_new();
  trial.width = g_strv_length(names) + 1;
  trial.cells = g_array_new(FALSE, FALSE, sizeof(double));
  trial.diagnostics = ha_diagnostics_new();
  HaRunRequest request = {.study = study,
                          .settings = study->graph->settings,
                          .names = (const char *const *)names,
                          .take_row = take_row,
                          .data = &trial,
                          .trace = trial.trace,
                          .from = trial.from,
                          .to = trial.to,
                          .tally = trial.tally,
                          .take_advice = take_advice};
  trial.outcome = ha_run(&request, trial.cancellable, &trial.stats, trial.diagnostics);
  return trial;
}

static Trial run(const char *text) {
  return run_as((Trial){0}, text);
}

static double cell(const Trial *trial, guint row, guint column) {
  g_assert_cmpuint(row, <, trial->n_rows);
  return g_array_index(trial->cells, double, (gsize)row * trial->width + column);
}

static const HaDiagnostic *said(const Trial *trial, HaSeverity severity, const char *words) {
  for (guint i = 0; i < trial->diagnostics->len; i++) {
    const HaDiagnostic *diagnostic = trial->diagnostics->pdata[i];
    g_test_message("%s", diagnostic->message);
    if (diagnostic->severity == severity && strstr(diagnostic->message, words))
      return diagnostic;
  }
  g_error("Nothing said “%s”", words);
}

#define DECAY "state x(der = -x, x0 = 1)\n"

static void test_every_method_gives_the_rows_asked_for(void) {
  for (int m = 0; m < ha_method_count(); m++) {
    const HaMethodInfo *method = ha_method_at(m);
    g_autofree char *text = g_strdup_printf(
        DECAY "simulate(start = 0.5, stop = 2.5, points = 201, method = %s)", method->name);
    g_auto(Trial) trial = run(text);
    g_assert_cmpint(trial.outcome, ==, HA_RUN_DONE);
    g_assert_cmpuint(trial.n_rows, ==, 201);
    g_assert_cmpuint(trial.diagnostics->len, ==, 0);
    if (!method->adaptive)
      g_assert_cmpint(trial.stats.steps, ==, 1000); /* five to a row */
    double allowed = method->adaptive ? 2e-5 : pow(0.01, method->order);
    for (guint i = 0; i <= 200; i++) {
      g_assert_cmpfloat(cell(&trial, i, 0), ==, (50 + i) / 100.0);
      g_assert_cmpfloat_with_epsilon(cell(&trial, i, 1), exp(-(i / 100.0)), allowed);
    }
  }
}

static void test_one_point_is_the_end_and_none_is_every_step(void) {
  g_auto(Trial) one = run(DECAY "simulate(stop = 1, points = 1)");
  g_assert_cmpuint(one.n_rows, ==, 1);
  g_assert_cmpfloat(cell(&one, 0, 0), ==, 1);
  g_assert_cmpfloat_with_epsilon(cell(&one, 0, 1), exp(-1), 1e-5);
  g_auto(Trial) steps = run(DECAY "simulate(stop = 1, points = 0, method = euler)");
  g_assert_cmpuint(steps.n_rows, ==, 1001);
  g_assert_cmpfloat(cell(&steps, 1000, 0), ==, 1);
  g_assert_cmpfloat_with_epsilon(cell(&steps, 1000, 1), pow(0.999, 1000), 1e-12);
}

/* Few of the instants k × 0.1 are the doubles nearest k / 10. The model has no states, either. */
static void test_a_row_at_an_event_holds_the_value_after_it(void) {
  const char *methods[] = {"auto", "rk4", "radau5"};
  for (gsize m = 0; m < G_N_ELEMENTS(methods); m++) {
    g_autofree char *text = g_strdup_printf("signal wave = square(t, 0.2, 0.5)\n"
                                            "signal late = step(t - 3) + step(t - 0.1 * 3)\n"
                                            "simulate(stop = 3, points = 31, method = %s)\n"
                                            "plot wave, late",
                                            methods[m]);
    g_auto(Trial) trial = run(text);
    g_assert_cmpuint(trial.n_rows, ==, 31);
    for (guint i = 0; i <= 30; i++) {
      g_assert_cmpfloat(cell(&trial, i, 1), ==, i % 2 == 0);
      g_assert_cmpfloat(cell(&trial, i, 2), ==, (i >= 3) + (i == 30));
    }
  }
}

static void test_rows_do_not_change_the_solution(void) {
#define LOOP "state x(der = y, x0 = 1)\nvar y\nequation y + y^3 + exp(y) = 1 - x\nplot x\n"
  g_auto(Trial) few = run(LOOP "simulate(stop = 2, points = 2)");
  g_auto(Trial) many = run(LOOP "simulate(stop = 2, points = 5001)");
  g_assert_cmpint(few.stats.steps, ==, many.stats.steps);
  g_assert_cmpfloat_with_epsilon(cell(&few, 1, 1), cell(&many, 5000, 1), 1e-10);
}

static void test_a_trace_shows_a_pulse_between_rows(void) {
  g_auto(Trial) trial =
      run_as((Trial){.trace = true}, "signal blow = 1e5 * pulse(t - 7.311, 1e-5)\n"
                                     "simulate(stop = 20, points = 3)\nplot blow");
  double area = 0;
  for (guint i = 1; i < trial.n_rows; i++) {
    double width = cell(&trial, i, 0) - cell(&trial, i - 1, 0);
    g_assert_cmpfloat(width, >=, 0);
    area += width * (cell(&trial, i, 1) + cell(&trial, i - 1, 1)) / 2;
  }
  g_assert_cmpfloat_with_epsilon(area, 1, 1e-8);
}

static void test_bad_settings_are_refused_with_the_choices(void) {
  g_auto(Trial) names = run(DECAY "simulate(method = rk5, controller = pd)");
  g_assert_cmpint(names.outcome, ==, HA_RUN_BAD_MODEL);
  g_assert_cmpuint(names.n_rows, ==, 0);
  said(&names, HA_SEVERITY_ERROR, "radau5");
  said(&names, HA_SEVERITY_ERROR, "gustafsson");

  const HaSettings faults[] = {
      {.start = 1, .stop = 1, .rtol = 1e-6},
      {.stop = 1, .rtol = 0},
      {.stop = 1, .rtol = 1e-6, .points = -1},
      {.stop = 1, .rtol = 1e-6, .step = 1e-20},
      {.stop = 1, .rtol = 1e-6, .min_step = 0.2, .max_step = 0.1},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
    HaIntegratorOptions options;
    g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
    g_assert_false(ha_run_options(&faults[i], &options, diagnostics));
    g_assert_cmpuint(diagnostics->len, ==, 1);
  }
}

static void test_no_value_at_the_start_is_the_models_fault(void) {
  g_auto(Trial) trial = run("state level(der = log(level))");
  g_assert_cmpint(trial.outcome, ==, HA_RUN_BAD_MODEL);
  g_assert_cmpuint(trial.n_rows, ==, 0);
  said(&trial, HA_SEVERITY_ERROR, "level");
}

static void test_giving_up_keeps_the_rows_and_names_the_variable(void) {
  g_auto(Trial) pole = run("state calm(der = -calm, x0 = 1)\nstate wild(der = wild^2, x0 = 1)\n"
                           "simulate(stop = 3, points = 11)");
  g_assert_cmpint(pole.outcome, ==, HA_RUN_GAVE_UP);
  g_assert_cmpuint(pole.n_rows, ==, 4);
  g_assert_cmpfloat_with_epsilon(cell(&pole, 3, 2), 10, 1e-3);
  g_assert_cmpint(said(&pole, HA_SEVERITY_ERROR, "“wild”")->position.line, ==, 2);

  g_auto(Trial) root = run("signal depth = sqrt(1.05 - t)\nplot depth\nsimulate(points = 101)");
  g_assert_cmpint(root.outcome, ==, HA_RUN_GAVE_UP);
  g_assert_cmpuint(root.n_rows, ==, 11);
  said(&root, HA_SEVERITY_ERROR, "“depth”");
}

static void test_an_unstable_step_gets_a_stable_one(void) {
  g_auto(Trial) trial =
      run("state x(der = -250 * x, x0 = 1)\nsimulate(stop = 1, method = euler, step = 0.01)");
  const HaDiagnostic *advice = said(&trial, HA_SEVERITY_WARNING, "0.008"); /* 2 / 250 */
  g_assert_cmpint(advice->fix.kind, ==, HA_FIX_USE_STEP);
  g_assert_cmpstr(advice->fix.new_text, ==, "0.002");
  g_assert_cmpuint(trial.n_advised, ==, 1);

  g_auto(Trial) lossless =
      run("state x(der = y, x0 = 1)\nstate y(der = -x)\nsimulate(method = euler, step = 0.1)");
  g_assert_cmpint(said(&lossless, HA_SEVERITY_WARNING, "any step")->fix.kind, ==,
                  HA_FIX_USE_METHOD);
}

static void test_only_an_explicit_method_hears_of_stiffness(void) {
#define STIFF "state x(der = -1e4 * (x - cos(t)), x0 = 1)\n"
  g_auto(Trial) held = run(STIFF "simulate(stop = 1, method = dopri5, rtol = 1e-4)");
  g_assert_cmpstr(said(&held, HA_SEVERITY_WARNING, "stiff")->fix.new_text, ==, "auto");
  g_auto(Trial) unheld = run(STIFF "simulate(stop = 1, rtol = 1e-4)");
  g_assert_cmpuint(unheld.diagnostics->len, ==, 0);
}

static void test_cancelling_acts_at_once(void) {
  g_auto(Trial) trial = run_as((Trial){.cancel_after = 5}, DECAY "simulate(points = 1e12)");
  g_assert_cmpint(trial.outcome, ==, HA_RUN_CANCELLED);
  g_assert_cmpuint(trial.n_rows, ==, 5);
  g_assert_cmpuint(trial.diagnostics->len, ==, 0);
}

static void test_statistics_are_worded(void) {
  g_autofree char *text = ha_run_describe_stats(&(HaStats){.steps = 12, .events = 1}, false);
  g_assert_cmpstr(text, ==, "12 steps, 1 event");
}

static HaSummary summarise(const char *text, double from, double to) {
  g_autoptr(HaTally) tally = ha_tally_new(1);
  g_auto(Trial) trial =
      run_as((Trial){.trace = true, .from = from, .to = to, .tally = tally}, text);
  g_assert_cmpint(trial.outcome, ==, HA_RUN_DONE);
  g_assert_cmpfloat(g_array_index(trial.cells, double, 0), ==, from);
  g_assert_cmpfloat(g_array_index(trial.cells, double, trial.cells->len - 2), ==, to);
  return ha_tally_summary(tally, 0);
}

static void test_statistics_are_weighted_by_time(void) {
  HaSummary wave = summarise("signal s = 1 + 2 * sin(2 * pi * 50 * t)\nplot s", 0.3, 1.3);
  g_assert_cmpfloat_with_epsilon(wave.mean, 1, 1e-7);
  g_assert_cmpfloat_with_epsilon(wave.rms, sqrt(3), 1e-7);
  g_assert_cmpfloat_with_epsilon(wave.low, -1, 1e-7);
  g_assert_cmpfloat_with_epsilon(wave.high, 3, 1e-7);

  /* Several periods lie between two traced rows, and then hundreds. */
  HaSummary fast =
      summarise("signal s = if t < 0.1 then sin(2 * pi * 5000 * t) else 0\nplot s", 0, 10);
  g_assert_cmpfloat_with_epsilon(fast.rms, sqrt(0.005), 1e-7);
  g_assert_false(wave.rough || fast.rough);
  g_assert_true(summarise("signal s = if t < 0.1 then sin(1e7 * t) else 0\nplot s", 0, 10).rough);

  const char *pulse = "signal s = if t >= 2 and t < 2.00001 then 1000 else 0\nplot s";
  HaSummary whole = summarise(pulse, 0, 10);
  g_assert_cmpfloat_with_epsilon(whole.mean, 1e-3, 1e-9);
  g_assert_cmpfloat_with_epsilon(whole.rms, 1, 1e-6);
  /* At an event's instant the value is the one after it. */
  g_assert_cmpfloat(summarise(pulse, 2, 3).first, ==, 1000);
  g_assert_cmpfloat(summarise(pulse, 1, 2).last, ==, 1000);
  g_assert_cmpfloat(summarise(pulse, 3, 4).high, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/run/every-method-gives-the-rows-asked-for",
                  test_every_method_gives_the_rows_asked_for);
  g_test_add_func("/run/one-point-is-the-end-and-none-is-every-step",
                  test_one_point_is_the_end_and_none_is_every_step);
  g_test_add_func("/run/a-row-at-an-event-holds-the-value-after-it",
                  test_a_row_at_an_event_holds_the_value_after_it);
  g_test_add_func("/run/rows-do-not-change-the-solution", test_rows_do_not_change_the_solution);
  g_test_add_func("/run/a-trace-shows-a-pulse-between-rows",
                  test_a_trace_shows_a_pulse_between_rows);
  g_test_add_func("/run/bad-settings-are-refused-with-the-choices",
                  test_bad_settings_are_refused_with_the_choices);
  g_test_add_func("/run/no-value-at-the-start-is-the-models-fault",
                  test_no_value_at_the_start_is_the_models_fault);
  g_test_add_func("/run/giving-up-keeps-the-rows-and-names-the-variable",
                  test_giving_up_keeps_the_rows_and_names_the_variable);
  g_test_add_func("/run/an-unstable-step-gets-a-stable-one",
                  test_an_unstable_step_gets_a_stable_one);
  g_test_add_func("/run/only-an-explicit-method-hears-of-stiffness",
                  test_only_an_explicit_method_hears_of_stiffness);
  g_test_add_func("/run/cancelling-acts-at-once", test_cancelling_acts_at_once);
  g_test_add_func("/run/statistics-are-worded", test_statistics_are_worded);
  g_test_add_func("/run/statistics-are-weighted-by-time", test_statistics_are_weighted_by_time);
  return g_test_run();
}
