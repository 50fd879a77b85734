/* Every line that is shown, at every depth, holds in the running model. */
#include "../derive/random-graph.h"
#include "analysis/linear.h"
#include "expr/walk.h"
#include "oracle.h"

#include <math.h>
#include <string.h>

enum { N_GRAPHS = 24, MOST_TARGETS = 3 };

/* What the examples and the random graphs lack. A semicolon ends a line. */
static const char *const ODDITIES[] = {
    /* fields, by laws and by energy */
    "Sf s(sin(t));Se u(cos(t));1 a;R r(2);C c(e1 = 3 * q1 - q2, e2 = 2 * q2 - q1);"
    "s -> c.port1;u -> a -> r, c.port2",
    "Se u(1 + sin(t));1 i;R r(2);1 v;I m(1);C k(0.5);IC coil(energy = p1^2 / (2 * (2 + q2^2)));"
    "u -> i -> r, coil.port1;v -> m, k, coil.port2",
    "Se u(sin(t));1 a;I m(2);0 b;C c(1);R r(f1 = 2 * e1 - e2, f2 = 3 * e2 - e1);"
    "u -> a -> m, r.port1;b -> c, r.port2",
    "Se u(2);1 i;I l(1);RS heater(3);C block(e = 300 * exp(q / 10));u -> i -> l, heater;heater -> "
    "block",
    /* a law with no inverse, alone and in a loop */
    "Se u(sin(t));1 i;R r(e = f + f^3);C c(e = q + q^3);u -> i -> r, c",
    "Se u(sin(t));1 i;R a(f = e + e^3);0 n;R b(e = f + sinh(f));1 j;R d(2);C c(1);"
    "u -> i -> a, n;n -> b, j;j -> d, c",
    /* stores that are tied to a source, to each other, or by a modulated lever */
    "Se u(sin(t));1 i;C a(2);0 n;C b(3);R r(1);u -> i -> a, n;n -> b, r;plot a.f, r.e, r.power",
    "Se u(sin(t));1 a;I m(2);TF lever(2 + sin(x));1 b;I n(3);state x(der = m.f);u -> a -> m, lever;"
    "lever -> b -> n",
    "Se u(sin(t));1 i;R r(1);C c(q = e + e^3);u -> i -> r, c",
    /* values of zero, and names like those of bond variables */
    "param e1 = 2;param f_2 = 3;Se u(e1 * sin(f_2 * t));1 i;R r(0);I l(1);C c(2);u -> i -> r, l, c",
    "Se u(sin(t));1 i;R r(1);I l(0);C c(2);u -> i -> r, l, c",
    /* a capacitance that changes, feedback, detectors, and energy as a signal */
    "Sf s(1);0 n;C c(2 + sin(t));R r(1);s -> n -> c, r",
    "input ref = sin(t);signal err = ref - probe.f;Se u(3 * err + z);state z(der = err);1 v;I m(2);"
    "Df probe;R r(1);u -> v -> m, r, probe;output y = err;output stored = m.energy",
    "Se u(sin(t) - 2 * r.f);1 i;R r(1);C c(1);u -> i -> r, c",
    /* equations of the user's own, of index 1 and 3 */
    "var x(x0 = 1);var y;equation 2 * der(x) = y - x;equation y + y^3 = sin(t) - x",
    "var x(x0 = 0.6);var y(guess = -1);var u;var v;var pull;equation der(x) = u;equation der(y) = "
    "v;"
    "equation der(u) = -pull * x;equation der(v) = -pull * y - 9.81;equation x^2 + y^2 = 1;"
    "simulate(stop = 0.2)",
    /* components: the file's own, one within another, and one that only passes a bond on */
    "component Leg(k = 2);port a;0 n;C c(1 / k);R r(3);a -> n -> c, r;end;"
    "component Pair;port a;1 j;Leg one;Leg two(k = 5);a -> j -> one.a, two.a;end;"
    "component Wire;port a;port b;a -> b;end;"
    "Se u(sin(t));Wire w;1 v;I m(1);Pair legs;u -> w.a;w.b -> v -> m, legs.a",
    /* no state at all */
    "Se u(sin(t));1 i;R a(1);R b(2);u -> i -> a, b;plot b.e, a.f",
};

static void judge(HaStudy *study, HaWorksheetWish wish, guint seed, double shake,
                  Verdicts *verdicts) {
  g_autoptr(GError) error = NULL;
  g_autoptr(HaWorksheet) sheet = ha_worksheet_new(study, &wish, &error);
  g_assert_no_error(error);
  guint before = verdicts->n_false;
  if (!sheet->refused)
    oracle_judge(sheet, seed, shake, verdicts);
  g_autofree char *text = verdicts->n_false > before ? ha_worksheet_to_text(sheet) : NULL;
  if (text)
    g_test_message("%s", text);
}

static void judge_every_depth(const HaDocument *document, HaStudy *study, guint seed, double shake,
                              Verdicts *verdicts) {
  guint n_states = 0;
  g_auto(GStrv) targets = ha_worksheet_targets(study, &n_states);
  judge(study, (HaWorksheetWish){.depth = HA_DEPTH_LAWS, .document = document}, seed, shake,
        verdicts);
  for (guint i = 0; i < MOST_TARGETS && targets[i]; i++)
    judge(study,
          (HaWorksheetWish){.depth = HA_DEPTH_STEPS, .document = document, .target = targets[i]},
          seed + i, shake, verdicts);
  for (guint i = 0; i < 4; i++)
    judge(study,
          (HaWorksheetWish){.depth = i < 2 ? HA_DEPTH_STATES : HA_DEPTH_MATRICES,
                            .efforts_and_flows = i % 2},
          seed + i, shake, verdicts);
}

static void conclude(Verdicts verdicts, guint least) {
  g_test_message("%u lines, of which %u could not be judged", verdicts.n_checked,
                 verdicts.n_blurred);
  g_assert_cmpuint(verdicts.n_false, ==, 0);
  g_assert_cmpuint(verdicts.n_checked, >=, least);
  g_assert_cmpuint(verdicts.n_blurred, <=, verdicts.n_checked / 20);
}

static void test_examples(void) {
  g_autofree char *folder = g_build_filename(g_getenv("HA_SOURCE_ROOT"), "data", "examples", NULL);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  Verdicts verdicts = {0};
  for (const char *name; (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_str_has_suffix(name, ".bgraph"))
      continue;
    g_test_message("%s", name);
    g_autoptr(HaDocument) document = ha_document_load(path, NULL);
    g_autoptr(HaStudy) study = ha_study_new(document);
    judge_every_depth(document, study, g_str_hash(name), 0, &verdicts);
  }
  conclude(verdicts, 1000);
}

static void test_oddities(void) {
  Verdicts verdicts = {0};
  for (guint i = 0; i < G_N_ELEMENTS(ODDITIES); i++) {
    g_test_message("%s", ODDITIES[i]);
    g_autofree char *text = g_strdelimit(g_strdup(ODDITIES[i]), ";", '\n');
    g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
    g_autoptr(HaStudy) study = ha_study_new(document);
    g_assert_nonnull(study->system);
    judge_every_depth(document, study, i, 0.05, &verdicts);
  }
  conclude(verdicts, 500);
}

static HaDocument *draw(guint seed, RandomStyle style) {
  g_autoptr(GPtrArray) lines = random_graph(seed, style);
  g_autofree char *text = random_graph_text(lines);
  return ha_document_read(text, strlen(text), NULL);
}

static guint n_graphs(void) {
  return g_test_thorough() ? 40 * N_GRAPHS : N_GRAPHS;
}

static void test_random_graphs(void) {
  Verdicts verdicts = {0};
  for (guint seed = 1; seed <= n_graphs(); seed++) {
    g_test_message("seed %u", seed);
    g_autoptr(HaDocument) document = draw(seed, seed % 3 ? RANDOM_PLAIN : RANDOM_LINEAR);
    g_autoptr(HaStudy) study = ha_study_new(document);
    if (study->system)
      judge_every_depth(document, study, seed, 0.3, &verdicts);
  }
  conclude(verdicts, 2000);
}

static guint place_of(const HaLinearModel *model, const HaExpr *state) {
  guint place = 0;
  while (place < model->n_states && !g_str_equal(model->states[place].name, state->symbol->name))
    place++;
  g_assert_cmpuint(place, <, model->n_states);
  return place;
}

static void assert_entry(const HaWorksheet *sheet, const char *letter, guint row, guint column,
                         double expected) {
  const HaWorkLine *matrix = oracle_matrix(sheet, letter);
  g_assert_cmpfloat_with_epsilon(
      oracle_constant(sheet, matrix->entries[row * matrix->n_columns + column]), expected,
      1e-9 * (1 + fabs(expected)));
}

/* Where no input's derivative acts, the two have the same states. Returns whether that is so. */
static bool compare_with_numbers(const HaDocument *document, const HaWorksheet *sheet) {
  g_auto(GStrv) inputs = ha_linear_default_inputs(sheet->study->graph);
  const HaWorkLine *x = oracle_matrix(sheet, "x");
  if (!x || oracle_matrix(sheet, "u")->n_rows != g_strv_length(inputs))
    return false;
  HaLinearRequest request = {.document = document,
                             .inputs = (const char *const *)inputs,
                             .outputs = (const char *[]){NULL},
                             .most_states = x->n_rows};
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  g_autoptr(HaLinearModel) model = NULL;
  g_assert_cmpint(ha_linearise(&request, NULL, &model, diagnostics), ==, HA_LINEAR_DONE);
  for (guint i = 0; i < x->n_rows; i++) {
    guint row = place_of(model, x->entries[i]);
    for (guint k = 0; k < x->n_rows; k++)
      assert_entry(sheet, "A", i, k,
                   model->a[row * model->n_states + place_of(model, x->entries[k])]);
    for (guint k = 0; k < model->n_inputs; k++)
      assert_entry(sheet, "B", i, k, model->b[row * model->n_inputs + k]);
  }
  return true;
}

static void test_matrices_are_those_of_linearize(void) {
  guint n_compared = 0;
  for (guint seed = 1; seed <= n_graphs(); seed++) {
    g_autoptr(HaDocument) document = draw(seed, RANDOM_LINEAR);
    g_autoptr(HaStudy) study = ha_study_new(document);
    HaWorksheetWish wish = {.depth = HA_DEPTH_MATRICES};
    g_autoptr(HaWorksheet) sheet = study->system ? ha_worksheet_new(study, &wish, NULL) : NULL;
    if (sheet && sheet->refused)
      g_assert_null(strstr(ha_worksheet_line(sheet, 0)->text, "not linear"));
    n_compared += sheet && compare_with_numbers(document, sheet);
  }
  g_test_message("%u of %u graphs compared", n_compared, n_graphs());
  g_assert_cmpuint(n_compared, >=, n_graphs() / 2);
}

static void test_a_false_line_is_caught(void) {
  static const char text[] = "Se u(1)\n1 i\nR r(2)\nC c(3)\nu -> i -> r, c\n";
  g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_autoptr(HaWorksheet) sheet =
      ha_worksheet_new(study, &(HaWorksheetWish){.depth = HA_DEPTH_STATES}, NULL);
  HaEquality *sides = &g_array_index(sheet->lines, HaWorkLine, 0).sides;
  sides->right = ha_scale(sheet->pool, 1.0001, sides->right);
  Verdicts verdicts = {0};
  oracle_judge(sheet, 1, 0, &verdicts);
  g_assert_cmpuint(verdicts.n_false, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/truth/a-false-line-is-caught", test_a_false_line_is_caught);
  g_test_add_func("/truth/oddities", test_oddities);
  g_test_add_func("/truth/examples", test_examples);
  g_test_add_func("/truth/random-graphs", test_random_graphs);
  g_test_add_func("/truth/matrices-are-those-of-linearize", test_matrices_are_those_of_linearize);
  return g_test_run();
}
