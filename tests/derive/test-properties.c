/* What must hold of every bond graph, on seeded random ones: trees of junctions with extra bonds
 * that close cycles, two-ports, nonlinear laws, and stores wherever they fall. */
#include "derive/instance.h"
#include "trial.h"

#include <math.h>
#include <string.h>

enum { N_GRAPHS = 60 };

typedef struct {
  GRand *random;
  GPtrArray *lines;
  int n_junctions, n_elements;
  GString **balances; /* by junction: the sum of the powers that enter it */
  GString *supplied, *dissipated, *stored, *traffic;
} Drawing;

static void add_line(Drawing *it, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_line(Drawing *it, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(it->lines, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

static int pick(Drawing *it, int count) {
  return g_rand_int_range(it->random, 0, count);
}

static double some_value(Drawing *it) {
  return (40 + pick(it, 200)) / 100.0;
}

/* Even a plain bond goes through a transformer of 1, which gives its variables names. */
static void join(Drawing *it, int from, int to) {
  int n = it->n_elements++;
  int kind = pick(it, 8);
  if (kind == 0)
    add_line(it, "MTF x%d(%g + 0.3 * sin(t))", n, some_value(it));
  else
    add_line(it, "%s x%d(%g)", kind == 1 ? "GY" : "TF", n, kind < 3 ? some_value(it) : 1);
  add_line(it, "j%d -> x%d -> j%d", from, n, to);
  g_string_append_printf(it->balances[from], " - x%d.e1 * x%d.f1", n, n);
  g_string_append_printf(it->balances[to], " + x%d.e2 * x%d.f2", n, n);
}

static void attach(Drawing *it, int junction, int kind) {
  static const char *const laws[][2] = {
      {"R", "e = f^3 + f *"}, {"C", "e = q^3 + q *"}, {"I", "f = sinh(p) *"}};
  int n = it->n_elements++;
  add_line(it, "%s x%d(%s %g)", laws[kind][0], n, pick(it, 4) ? "" : laws[kind][1], some_value(it));
  add_line(it, "j%d -> x%d", junction, n);
  g_string_append_printf(it->balances[junction], " - x%d.power", n);
  g_string_append_printf(kind ? it->stored : it->dissipated, " + x%d.%s", n,
                         kind ? "energy" : "power");
  g_string_append_printf(it->traffic, " + x%d.power^2", n);
}

static void add_sum(Drawing *it, const char *name, GString *terms) {
  add_line(it, "signal %s = %s", name, terms->str);
  g_string_free(terms, TRUE);
}

static GPtrArray *draw(guint seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  GString *balances[8];
  Drawing it = {random,
                g_ptr_array_new_with_free_func(g_free),
                0,
                0,
                balances,
                g_string_new("0"),
                g_string_new("0"),
                g_string_new("0"),
                g_string_new("0")};
  it.n_junctions = 2 + pick(&it, G_N_ELEMENTS(balances) - 1);
  for (int j = 0; j < it.n_junctions; j++) {
    int kind = pick(&it, 2);
    balances[j] = g_string_new("0");
    add_line(&it, "%d j%d", kind, j);
    if (j)
      join(&it, pick(&it, j), j);
    for (int count = 1 + pick(&it, 2); count; count--)
      attach(&it, j, pick(&it, 3));
    if (j && pick(&it, 3))
      continue;
    add_line(&it, "%s s%d((1 - cos(%g * t))^2)", kind ? "Se" : "Sf", j, some_value(&it));
    add_line(&it, "s%d -> j%d", j, j);
    g_string_append_printf(balances[j], " + s%d.power", j);
    g_string_append_printf(it.supplied, " + s%d.power", j);
  }
  for (int cycles = pick(&it, 3); cycles; cycles--) {
    int from = 1 + pick(&it, it.n_junctions - 1);
    join(&it, from, pick(&it, from));
  }
  GString *imbalance = g_string_new("0");
  for (int j = 0; j < it.n_junctions; j++) {
    g_string_append_printf(imbalance, " + (%s)^2", balances[j]->str);
    g_string_free(balances[j], TRUE);
  }
  add_sum(&it, "imbalance", imbalance);
  add_sum(&it, "traffic", it.traffic);
  add_sum(&it, "stored", it.stored);
  add_sum(&it, "supply", it.supplied);
  add_sum(&it, "loss", it.dissipated);
  add_line(&it, "state supplied(der = supply)");
  add_line(&it, "state lost(der = loss)");
  add_line(&it, "simulate(stop = 2, points = 5, rtol = 1e-8)");
  return it.lines;
}

static char *text_of(const GPtrArray *lines) {
  GString *text = g_string_new("");
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf(text, "%s\n", (const char *)lines->pdata[i]);
  return g_string_free(text, FALSE);
}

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
  g_autofree char *text = text_of(lines);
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
    g_autoptr(GPtrArray) lines = draw(seed);
    g_autofree char *text = text_of(lines);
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
