/* Reworking a drawing changes no result: seeded random models are run before and after. What is
 * compared is the model's plot, so its names must have followed too. */
#include "model/rework.h"
#include "trial.h"

#include <math.h>
#include <string.h>

enum { N_GRAPHS = 20, MOST_JUNCTIONS = 4 };

static const double TOLERANCE = 1e-6;
static const char SETTINGS[] = "simulate(stop = 1.5, points = 4, rtol = 1e-9)\n";

static int pick(GRand *random, int count) {
  return g_rand_int_range(random, 0, count);
}

static double some_value(GRand *random) {
  return (40 + pick(random, 200)) / 100.0;
}

static HaDocument *read_text(const char *text) {
  return ha_document_read(text, strlen(text), NULL);
}

static Trial *run_plot(const HaDocument *document) {
  g_autofree char *text = ha_document_write(document);
  g_autofree char *body =
      ha_statement_body(ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_PLOT));
  g_autoptr(GString) names = g_string_new(body);
  g_string_replace(names, " ", "", 0);
  /* A description may hold a semicolon, which would end the line. */
  return trial_run(g_strdelimit(text, ";", ','), names->str, NULL);
}

static void assert_same_results(const Trial *before, const HaDocument *document) {
  g_autoptr(Trial) after = run_plot(document);
  g_autofree char *text = ha_document_write(document);
  if (after->outcome != HA_RUN_DONE || after->values->len != before->values->len)
    g_error("%s\n%s", after->messages, text);
  for (guint i = 0; i < before->values->len; i++) {
    double was = g_array_index(before->values, double, i),
           is = g_array_index(after->values, double, i);
    if (!(fabs(is - was) <= TOLERANCE * (1 + fabs(was))))
      g_error("column %u was %g and is %g in\n%s", i % before->width, was, is, text);
  }
}

static void bond_either_way(GString *text, GRand *random, const char *a, const char *b) {
  bool forward = pick(random, 3);
  g_string_append_printf(text, "%s -> %s\n", forward ? a : b, forward ? b : a);
}

/* A tree of junctions, each with a store and a resistor, joined by chains of bare junctions and
 * two-ports that point either way. Parameters, signals and junctions' variables feed the laws. */
static HaDocument *draw_tree(GRand *random) {
  g_autoptr(GString) text =
      g_string_new("param k = 1.5\nparam g = 2 * k\nsignal drive = k * sin(3 * t)\n"
                   "state z(der = r0.f - z, x0 = k)\nwhen t > 0.7 then z = g\n"
                   "var y\nequation y^3 + y = z\n");
  g_autoptr(GString) plot = g_string_new("plot z, y, u.e, u.f");
  int count = 2 + pick(random, MOST_JUNCTIONS - 1), kinds[MOST_JUNCTIONS] = {0};
  for (int j = 0; j < count; j++) {
    kinds[j] = pick(random, 2);
    int seen = pick(random, j + 1);
    g_string_append_printf(
        text,
        "%d j%d at (%d, 0)\n%s s%d(%g * k)\nR r%d(%g + 0.1 * tanh(s%d.%s)^2)\nj%d -> s%d, r%d\n",
        kinds[j], j, 120 * j, kinds[j] ? "I" : "C", j, some_value(random), j, some_value(random),
        seen, kinds[seen] ? "p" : "q", j, j, j);
    g_string_append_printf(plot, ", s%d.e, s%d.f, j%d.%s", j, j, j, kinds[j] ? "f" : "e");
    g_autofree char *last = g_strdup_printf("j%d", j ? pick(random, j) : 0);
    for (int link = j ? pick(random, 4) : 0; link; link--) {
      char *name = g_strdup_printf("b%d_%d", j, link);
      int kind = pick(random, 2);
      g_string_append_printf(text, "%d %s\n", kind, name);
      if (pick(random, 5))
        bond_either_way(text, random, last, name);
      else
        g_string_append_printf(text, "TF n%s(g)\n%s -> n%s -> %s\n", name, last, name, name);
      if (!pick(random, 3))
        g_string_append_printf(plot, ", %s.%s", name, kind ? "f" : "e");
      g_free(last);
      last = name;
    }
    g_autofree char *name = g_strdup_printf("j%d", j);
    if (j)
      bond_either_way(text, random, last, name);
  }
  g_string_append_printf(text, "%s u(drive + 0.2 * y * t)\n%d feed\nu -> feed -> j0\n%s%s\n",
                         kinds[0] ? "Se" : "Sf", pick(random, 2), SETTINGS, plot->str);
  return read_text(text->str);
}

static void test_simplifying_keeps_results(void) {
  guint n_gone = 0;
  for (guint seed = 1; seed <= N_GRAPHS; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(HaDocument) document = draw_tree(random);
    g_autoptr(Trial) before = run_plot(document);
    g_assert_cmpint(before->outcome, ==, HA_RUN_DONE);
    n_gone += ha_edit_simplify(document, HA_NO_ID, NULL, 0);
    assert_same_results(before, document);
    g_assert_cmpuint(ha_edit_simplify(document, HA_NO_ID, NULL, 0), ==, 0);
  }
  g_assert_cmpuint(n_gone, >, 2 * N_GRAPHS);
}

static HaId group_at_random(HaDocument *document, GRand *random, HaId scope) {
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(HaId));
  for (guint i = 0; i < ha_document_n_statements(document); i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    if (statement->scope == scope && statement->kind != HA_STATEMENT_PARAM && pick(random, 5) < 3)
      g_array_append_val(ids, statement->id);
  }
  return ha_edit_group(document, (const HaId *)ids->data, ids->len, NULL);
}

static void ungroup_all(HaDocument *document) {
  for (const HaStatement *instance;
       (instance = ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_INSTANCE));) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) added = ha_edit_ungroup(document, instance->id, &error);
    g_assert_no_error(error);
    g_assert_nonnull(added);
  }
}

static void test_grouping_and_ungrouping_keep_results(void) {
  for (guint seed = 1; seed <= N_GRAPHS; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(HaDocument) document = draw_tree(random);
    g_autoptr(Trial) before = run_plot(document);
    g_assert_true(group_at_random(document, random, HA_NO_ID));
    HaId part = ha_document_find_component(document, "Part1")->id;
    if (seed % 2)
      ha_edit_simplify(document, part, NULL, 0);
    group_at_random(document, random, part);
    group_at_random(document, random, HA_NO_ID);
    assert_same_results(before, document);
    ungroup_all(document);
    assert_same_results(before, document);
    g_assert_null(ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_COMPONENT));
  }
}

static void test_pasting_among_namesakes_keeps_results(void) {
  for (guint seed = 1; seed <= N_GRAPHS / 3; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(HaDocument) document = draw_tree(random);
    g_autoptr(Trial) before = run_plot(document);
    group_at_random(document, random, HA_NO_ID);
    g_autofree char *text = ha_document_write(document);
    /* Into a model with the same names, and other values and components behind them. */
    g_autoptr(HaDocument) other = draw_tree(random);
    ha_edit_set_value(other, "k", "0.7", NULL);
    ha_edit_delete(other, ha_document_find_kind(other, HA_NO_ID, HA_STATEMENT_PLOT)->id);
    group_at_random(other, random, HA_NO_ID);
    g_array_unref(ha_edit_paste(other, HA_NO_ID, text, 0, 0, NULL));
    assert_same_results(before, other);
  }
}

/* A connected network of nodes and branches, as a circuit is first drawn; or its dual. */
static char *draw_circuit(GRand *random, bool dual) {
  GString *text = g_string_new(SETTINGS);
  g_autoptr(GString) plot = g_string_new("plot u.e, u.f");
  int n_nodes = 2 + pick(random, 3);
  for (int i = 0; i < n_nodes; i++)
    g_string_append_printf(text, "%d n%d\n", dual, i);
  for (int i = 0; i < n_nodes + 2; i++) {
    int from = i % n_nodes,
        to = (from + 1 + (i < n_nodes ? 0 : pick(random, n_nodes - 1))) % n_nodes;
    g_string_append_printf(text, "%d b%d\nR r%d(%g)\nn%d -> b%d -> n%d, r%d\n", !dual, i, i,
                           some_value(random), from, i, to, i);
    g_string_append_printf(plot, ", r%d.e, b%d.%s", i, i, dual ? "e" : "f");
    if (pick(random, 2))
      g_string_append_printf(text, "%s s%d(%g)\nb%d -> s%d\n", dual ? "I" : "C", i,
                             some_value(random), i, i);
  }
  g_string_append_printf(text, "%s u(1 + t)\nu -> b0\n%s\n", dual ? "Sf" : "Se", plot->str);
  return g_string_free(text, FALSE);
}

static void test_grounding_keeps_results(void) {
  for (guint seed = 1; seed <= N_GRAPHS; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    bool dual = seed % 2;
    g_autofree char *floating = draw_circuit(random, dual);
    g_autofree char *held =
        g_strconcat(floating, dual ? "Sf" : "Se", " zero(0)\nzero -> n0\n", NULL);
    g_autoptr(HaDocument) document = read_text(held);
    g_autoptr(Trial) before = run_plot(document);
    g_assert_cmpint(before->outcome, ==, HA_RUN_DONE);
    g_assert_false(ha_edit_ground(document, ha_document_find(document, HA_NO_ID, "n1")->id, NULL));
    g_assert_true(ha_edit_ground(document, ha_document_find(document, HA_NO_ID, "n0")->id, NULL));
    g_assert_null(ha_document_find(document, HA_NO_ID, "zero"));
    assert_same_results(before, document);

    g_autoptr(HaDocument) loose = read_text(floating);
    g_assert_true(ha_edit_ground(loose, ha_document_find(loose, HA_NO_ID, "n1")->id, NULL));
    g_assert_null(ha_document_find(loose, HA_NO_ID, "n1"));
    assert_same_results(before, loose);
  }
}

static void test_ungrouping_follows_ports_and_signals(void) {
  static const char *const models[] = {
      "Se u(12)\nDCMotor m\nGear g(2)\n1 w\nI J(0.1)\nR b(0.2)\nu -> m -> g -> w -> J, b\nplot "
      "J.f, u.f\n",
      /* A port's variables, an argument that is a signal, and a parameter that follows it. */
      "component A(c, d = 2 * c)\nport a\nparam h = d + 1\nsignal e1 = a.e * a.f\nR r(h)\na -> "
      "r\nend\n"
      "Se u(2)\nTF n(1 + 0 * x.e1 * x.h)\nA x(1 + t)\nu -> n -> x\nplot x.a.f, x.a.power, x.e1, "
      "x.r.e\n",
      /* An argument that reads the instance's own inside. */
      "component A(v)\nstate x(der = 1 - v)\nend\nA a(a.x)\nplot a.x, a.v\n",
      /* Two ports that are joined straight, and an instance that is bonded to itself. */
      "component W(r)\nport a\nport b\nport c\nR x(r)\na -> b\nc -> x\nend\n"
      "param r = 3\nSe x(2)\nW w(r = 2 * r)\nx -> w.a\nw.b -> w.c\nplot x.f, w.x.e\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
    g_autofree char *text = g_strconcat(models[i], SETTINGS, NULL);
    g_autoptr(HaDocument) document = read_text(text);
    g_autoptr(Trial) before = run_plot(document);
    if (before->outcome != HA_RUN_DONE)
      g_error("%s", before->messages);
    ungroup_all(document);
    assert_same_results(before, document);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/invariance/simplifying", test_simplifying_keeps_results);
  g_test_add_func("/invariance/grounding", test_grounding_keeps_results);
  g_test_add_func("/invariance/grouping-and-ungrouping", test_grouping_and_ungrouping_keep_results);
  g_test_add_func("/invariance/ungrouping-follows-ports-and-signals",
                  test_ungrouping_follows_ports_and_signals);
  g_test_add_func("/invariance/pasting-among-namesakes",
                  test_pasting_among_namesakes_keeps_results);
  return g_test_run();
}
