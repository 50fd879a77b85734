/* What must hold of every bond graph, on seeded random ones. */
#include "derive/instance.h"
#include "random-graph.h"
#include "trial.h"

#include <math.h>
#include <string.h>

enum { N_GRAPHS = 60 };

static void check_power_and_energy(const Trial *trial) {
  const double *last = trial_row(trial, trial_n_rows(trial) - 1);
  for (guint i = 0; i < trial_n_rows(trial); i++) {
    const double *row = trial_row(trial, i);
    g_assert_cmpfloat(sqrt(row[1]), <=, 1e-10 * (1 + sqrt(row[2])));
    g_assert_cmpfloat_with_epsilon(row[3], row[4] + row[5], 1e-5 * (1e-3 + last[4] + last[5]));
  }
}

static void check_shuffled(GPtrArray *lines, guint seed, const Trial *trial, const char *names) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  for (guint i = lines->len; i > 1; i--) {
    guint other = g_rand_int_range(random, 0, (int)i);
    gpointer line = lines->pdata[other];
    lines->pdata[other] = lines->pdata[i - 1];
    lines->pdata[i - 1] = line;
  }
  g_autofree char *text = random_graph_text(lines);
  g_autoptr(Trial) shuffled = trial_run(text, names, NULL);
  g_assert_cmpmem(shuffled->values->data, shuffled->values->len * sizeof(double),
                  trial->values->data, trial->values->len * sizeof(double));
}

/* By central differences; column -1 is the time. */
static void find_differences(const HaProblem *problem, double *x, int column, double *slopes) {
  const double h = 1e-6;
  g_autofree double *behind = g_new0(double, problem->n_states);
  double t = 0.7;
  double *moved = column < 0 ? &t : &x[column];
  *moved -= h;
  g_assert_true(problem->derivatives(problem->context, t, x, behind));
  *moved += 2 * h;
  g_assert_true(problem->derivatives(problem->context, t, x, slopes));
  *moved -= h;
  for (int i = 0; i < problem->n_states; i++)
    slopes[i] = (slopes[i] - behind[i]) / (2 * h);
}

static void check_jacobian(HaSystem *system) {
  g_autoptr(HaInstance) instance = ha_instance_new(system, NULL, NULL, 0);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  const HaProblem *problem = ha_instance_problem(instance);
  const HaPattern *pattern = &problem->pattern;
  int n = problem->n_states;
  g_autofree double *x = g_new0(double, n);
  g_autofree double *values = g_new0(double, pattern->column_start[n] + 1);
  g_autofree double *exact = g_new0(double, n);
  g_autofree double *differences = g_new0(double, n);
  g_assert_true(ha_instance_start(instance, 0, 1, x, diagnostics));
  for (int i = 0; i < n; i++)
    x[i] = 0.3 * sin(1 + i);
  g_assert_true(problem->jacobian(problem->context, 0.7, x, values, exact));
  for (int column = -1; column < n; column++) {
    for (int k = column < 0 ? 0 : pattern->column_start[column];
         k < pattern->column_start[column + 1]; k++)
      exact[pattern->rows[k]] = values[k];
    find_differences(problem, x, column, differences);
    for (int i = 0; i < n; i++) {
      g_assert_cmpfloat_with_epsilon(exact[i], differences[i], 1e-5 * (1 + fabs(exact[i])));
      exact[i] = 0;
    }
  }
}

static void check_written_and_read(const char *text) {
  g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
  g_autofree char *written = ha_document_write(document);
  g_assert_cmpstr(written, ==, text);
}

static void test_random_graphs(void) {
  const char *names = "imbalance,traffic,supplied,stored,lost";
  guint n_run = 0;
  for (guint seed = 0; seed < N_GRAPHS; seed++) {
    g_autoptr(GPtrArray) lines = random_graph(seed, RANDOM_AUDITED);
    g_autofree char *text = random_graph_text(lines);
    g_autoptr(Trial) trial = trial_run(text, names, NULL);
    g_test_message("seed %u: %s", seed, trial->messages);
    check_written_and_read(text);
    /* Some draws short a source or leave a cycle floating, and must say so. */
    if (!trial->study->system) {
      g_assert_nonnull(strstr(trial->messages, "“"));
      continue;
    }
    g_assert_cmpint(trial->outcome, ==, HA_RUN_DONE);
    g_assert_cmpuint(trial->study->causality->conflicts->len, ==, 0);
    check_power_and_energy(trial);
    check_shuffled(lines, seed, trial, names);
    check_jacobian(trial->study->system);
    n_run++;
  }
  g_assert_cmpuint(n_run, >, 3 * N_GRAPHS / 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/properties/random-graphs", test_random_graphs);
  return g_test_run();
}
