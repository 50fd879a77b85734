#include "specimens.h"

#include <string.h>

static const HaElement *element_named(const Model *model, const char *name) {
  guint index = ha_graph_find_element(model->graph, name);
  g_assert_cmpuint(index, !=, HA_NONE);
  return &model->graph->elements[index];
}

static bool receives_effort(const Model *model, const char *name, guint port) {
  return port_receives_effort(model->causality->strokes, &element_named(model, name)->ports[port]);
}

static guint marks_of(const Model *model, const char *name) {
  return model->causality->element_marks[element_named(model, name) - model->graph->elements];
}

static const HaDiagnostic *only(const HaDiagnostics *list) {
  g_assert_cmpuint(list->len, ==, 1);
  return list->pdata[0];
}

static void assert_says(const HaDiagnostic *diagnostic, const char *words) {
  if (!strstr(diagnostic->message, words))
    g_error("“%s” is not in: %s", words, diagnostic->message);
}

static void test_a_series_circuit_follows_its_inductor(void) {
  g_auto(Model) model = read_specimen("Se u(1); 1 i; R r(1); I l(1); C c(1); u -> i -> r, l, c");
  g_assert_false(receives_effort(&model, "u", 0));
  g_assert_true(receives_effort(&model, "l", 0));
  g_assert_false(receives_effort(&model, "c", 0));
  g_assert_false(receives_effort(&model, "r", 0));
  g_assert_cmpuint(model.causality->conflicts->len + model.causality->notes->len, ==, 0);

  static const HaReason reasons[] = {HA_REASON_SOURCE, HA_REASON_INTEGRAL, HA_REASON_INTEGRAL,
                                     HA_REASON_PROPAGATED};
  g_assert_cmpuint(model.causality->n_steps, ==, G_N_ELEMENTS(reasons));
  for (guint i = 0; i < G_N_ELEMENTS(reasons); i++)
    g_assert_cmpint(model.causality->steps[i].reason, ==, reasons[i]);
  g_autofree char *last = ha_causality_explain_step(model.graph, model.causality, 3);
  g_assert_cmpstr(last, ==, "“i” has its flow from “l”, and passes it on to “r”.");
}

static void test_fields_and_heat_take_their_own_causality(void) {
  g_auto(Model) model =
      read_specimen("R a(1); R b(1); IC gap(energy = p1^2 * (1 + q2^2));"
                    "a2 -> gap.port1; b2 -> gap.port2; 1 a2; 1 b2; a2 -> a; b2 -> b;"
                    "Se u(1); RS heater(1); R wall(1); u -> heater -> wall");
  g_assert_true(receives_effort(&model, "gap", 0));
  g_assert_false(receives_effort(&model, "gap", 1));
  g_assert_true(receives_effort(&model, "heater", 1));
}

static void test_a_law_keeps_the_causality_it_is_written_in(void) {
  g_auto(Model) model =
      read_specimen("Se u(1); 1 i; R a(1); R diode(f = exp(e) - 1); u -> i -> a, diode");
  g_assert_true(receives_effort(&model, "diode", 0));
  g_assert_cmpuint(marks_of(&model, "diode"), ==, HA_MARK_FREE_CHOICE);
  assert_says(only(model.causality->notes), "“a” and “diode” depend on each other");
}

static void test_a_dependent_store_names_what_fixes_it(void) {
  g_auto(Model) model =
      read_specimen("Se F(1); 1 v1; 1 v2; I m1(1, domain = translational); TF n(2);"
                    "I m2(1, domain = translational); R b(1);"
                    "F -> v1 -> m1, n; n -> v2 -> m2, b");
  g_assert_cmpuint(marks_of(&model, "m1"), ==, 0);
  g_assert_cmpuint(marks_of(&model, "m2"), ==, HA_MARK_DERIVATIVE);
  assert_says(only(model.causality->notes), "its velocity is fixed by “m1”,");
}

static void test_a_conflict_covers_its_whole_path_and_no_more(void) {
  g_auto(Model) model = read_specimen("Sf motor(10, domain = rotational); 1 w1; 1 w2; TF gear(2);"
                                      "Sf brake(0, domain = rotational); R drag(1);"
                                      "motor -> w1 -> gear -> w2 -> drag, brake");
  const HaDiagnostic *conflict = only(model.causality->conflicts);
  g_assert_cmpint(conflict->severity, ==, HA_SEVERITY_ERROR);
  assert_says(conflict, "“brake” and “motor” both impose the angular velocity");
  assert_says(conflict, "flexible shaft");
  g_assert_cmpuint(conflict->paths->len, ==, 5);
  g_assert_cmpuint(conflict->ids->len, ==, 5 + 4);
  for (guint i = 0; i < conflict->paths->len; i++)
    g_assert_cmpuint(marks_of(&model, conflict->paths->pdata[i]), ==, HA_MARK_CONFLICT);
  g_assert_cmpuint(marks_of(&model, "drag"), ==, 0);
  g_assert_false(receives_effort(&model, "drag", 0));
}

static void test_each_kind_of_conflict_has_its_words(void) {
  static const char *const cases[][2] = {
      {"Se a(1); Se b(1); 0 n; a -> n -> b", "“a” and “b” both impose the effort at “n”"},
      {"Se a(1); Se b(1); a -> b", "“a” and “b” both impose the effort of their bond"},
      {"Se a(1); Sf b(1); GY g(1); a -> g -> b", "“a” and “b” both impose the effort at “g”"},
      {"Sf a(1); Sf b(1); 0 n; a -> n -> b", "nothing sets the effort"},
      {"Se a(1); Df meter; 0 n; a -> n -> meter", "a Df to a 1-junction"},
      {"Se a(1); 0 m; 0 n; R r(1); a -> m -> n; m -> n -> r", "“a” imposes the effort"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(Model) model = read_specimen(cases[i][0]);
    assert_says(only(model.causality->conflicts), cases[i][1]);
  }
}

static void test_a_graph_that_has_equations_has_no_conflict(void) {
  g_auto(Model) model =
      read_specimen("var y; Se a(1); Se b(y); 0 n; a -> n -> b; equation b.f = 2");
  g_assert_cmpuint(model.causality->conflicts->len, ==, 1);
  g_autoptr(HaCausality) agreed = ha_causality_assign(model.graph, (bool[]){false, false});
  g_assert_cmpuint(agreed->conflicts->len, ==, 0);
  g_assert_cmpuint(agreed->bond_marks[0] | agreed->bond_marks[1], ==, 0);
}

static void test_a_half_drawn_graph_is_not_marked(void) {
  static const char *const texts[] = {
      "",
      "1 j; R r(1); TF n(1)",
      "Se u(1); 1 j; u -> j",
      "R r(1); TF n(1); n -> r",
      "Se u(nothing); 1 j; R r(e = ); C c; GY g(1); u -> j -> r, c, g; I m(1); j -> m",
  };
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_auto(Model) model = read_specimen(texts[i]);
    g_assert_cmpuint(model.causality->n_steps, ==, model.graph->n_bonds);
    for (guint k = 0; k < model.graph->n_elements; k++)
      g_assert_cmpuint(model.causality->element_marks[k], ==, 0);
    for (guint k = 0; k < model.causality->conflicts->len; k++)
      g_assert_cmpint(((HaDiagnostic *)model.causality->conflicts->pdata[k])->severity, ==,
                      HA_SEVERITY_UNFINISHED);
  }
}

/* Random graphs, against trying every assignment */

static bool is_valid(const HaGraph *graph, const HaStroke *strokes) {
  return count_breaches(graph, strokes) == 0;
}

static void check_that_wish_is_granted(const HaGraph *graph, guint wish) {
  bool dependent[32];
  for (guint bond = 0; bond < graph->n_bonds; bond++)
    dependent[bond] = wish >> bond & 1;
  g_autoptr(HaCausality) causality = ha_causality_assign(graph, dependent);
  g_assert_true(is_valid(graph, causality->strokes));
  g_assert_cmpuint(derivative_bonds(graph, causality->strokes), ==, wish);
}

/* True if the graph has a valid assignment. */
static bool check_against_every_assignment(const Model *model) {
  const HaGraph *graph = model->graph;
  int fewest = G_MAXINT;
  for (guint bits = 0; bits < 1U << graph->n_bonds; bits++) {
    HaStroke strokes[32];
    unpack_strokes(graph, bits, strokes);
    if (!is_valid(graph, strokes))
      continue;
    fewest = MIN(fewest, __builtin_popcount(derivative_bonds(graph, strokes)));
    check_that_wish_is_granted(graph, derivative_bonds(graph, strokes));
  }
  bool possible = fewest != G_MAXINT;
  g_assert_cmpint(is_valid(graph, model->causality->strokes), ==, possible);
  g_assert_cmpint(model->causality->conflicts->len == 0, ==, possible);
  if (possible)
    g_assert_cmpint(__builtin_popcount(derivative_bonds(graph, model->causality->strokes)), ==,
                    fewest);
  return possible;
}

static void test_cycles_give_no_false_conflict_or_dependence(void) {
  enum { MOST_BONDS = 11 };
  guint n_trials = g_test_thorough() ? 30000 : 600;
  guint n_possible = 0;
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (guint trial = 0; trial < n_trials; trial++) {
    g_autofree char *text = random_graph(random);
    g_auto(Model) model = read_specimen(text);
    if (g_test_verbose())
      g_test_message("%s", text);
    if (model.graph->n_bonds <= MOST_BONDS)
      n_possible += check_against_every_assignment(&model);
    for (guint step = 0; step < model.causality->n_steps; step++) {
      g_autofree char *reason = ha_causality_explain_step(model.graph, model.causality, step);
      g_assert_true(g_str_has_suffix(reason, "."));
    }
  }
  g_assert_cmpuint(n_possible, >, n_trials / 3);
}

static void test_notes_on_a_long_rigid_chain_stay_linear(void) {
  enum { N_MASSES = 3000 };
  g_autoptr(GString) text = g_string_new("1 v0; I m0(1); v0 -> m0;");
  for (int i = 1; i < N_MASSES; i++)
    g_string_append_printf(text, "1 v%d; I m%d(1); v%d -> v%d -> m%d;", i, i, i - 1, i, i);
  g_auto(Model) model = read_specimen(text->str);
  g_assert_cmpuint(model.causality->notes->len, ==, N_MASSES - 1);
  guint n_paths = 0;
  for (guint i = 0; i < model.causality->notes->len; i++)
    n_paths += ((HaDiagnostic *)model.causality->notes->pdata[i])->paths->len;
  g_assert_cmpuint(n_paths, <, 100 * N_MASSES);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/causality/a-series-circuit-follows-its-inductor",
                  test_a_series_circuit_follows_its_inductor);
  g_test_add_func("/causality/fields-and-heat-take-their-own-causality",
                  test_fields_and_heat_take_their_own_causality);
  g_test_add_func("/causality/a-law-keeps-the-causality-it-is-written-in",
                  test_a_law_keeps_the_causality_it_is_written_in);
  g_test_add_func("/causality/a-dependent-store-names-what-fixes-it",
                  test_a_dependent_store_names_what_fixes_it);
  g_test_add_func("/causality/a-conflict-covers-its-whole-path-and-no-more",
                  test_a_conflict_covers_its_whole_path_and_no_more);
  g_test_add_func("/causality/each-kind-of-conflict-has-its-words",
                  test_each_kind_of_conflict_has_its_words);
  g_test_add_func("/causality/a-graph-that-has-equations-has-no-conflict",
                  test_a_graph_that_has_equations_has_no_conflict);
  g_test_add_func("/causality/a-half-drawn-graph-is-not-marked",
                  test_a_half_drawn_graph_is_not_marked);
  g_test_add_func("/causality/cycles-give-no-false-conflict-or-dependence",
                  test_cycles_give_no_false_conflict_or_dependence);
  g_test_add_func("/causality/notes-on-a-long-rigid-chain-stay-linear",
                  test_notes_on_a_long_rigid_chain_stay_linear);
  return g_test_run();
}
