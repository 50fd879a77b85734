#include "causality/practice.h"
#include "model/edit.h"
#include "specimens.h"

#include <string.h>

enum { MOST_BONDS = 11, BREACH = 100, IMPOSSIBLE = 100000 };

static bool overrules_a_source(const HaGraph *graph, const HaStroke *strokes) {
  for (const HaElement *at = graph->elements; at < graph->elements + graph->n_elements; at++)
    if ((at->kind == HA_KIND_SE || at->kind == HA_KIND_SF) &&
        port_receives_effort(strokes, &at->ports[0]) == (at->kind == HA_KIND_SE))
      return true;
  return false;
}

/* Of every assignment: so much for each breach of a rule, and 1 for each derivative. */
static guint *list_costs(const HaGraph *graph) {
  guint *costs = g_new(guint, 1U << graph->n_bonds);
  for (guint bits = 0; bits < 1U << graph->n_bonds; bits++) {
    HaStroke strokes[MOST_BONDS];
    unpack_strokes(graph, bits, strokes);
    costs[bits] = overrules_a_source(graph, strokes)
                      ? IMPOSSIBLE
                      : BREACH * count_breaches(graph, strokes) +
                            __builtin_popcount(derivative_bonds(graph, strokes));
  }
  return costs;
}

static guint least_cost(const HaGraph *graph, const guint *costs, const HaStroke *placed) {
  guint mask = 0, wanted = 0, least = IMPOSSIBLE;
  for (guint bond = 0; bond < graph->n_bonds; bond++) {
    mask |= (guint)(placed[bond] != HA_STROKE_NONE) << bond;
    wanted |= (guint)(placed[bond] == HA_STROKE_AT_TO) << bond;
  }
  for (guint bits = 0; bits < 1U << graph->n_bonds; bits++)
    if ((bits & mask) == wanted)
      least = MIN(least, costs[bits]);
  return least;
}

static HaVerdict check_move(HaJudge *judge, const HaGraph *graph, const guint *costs, guint bond,
                            HaStroke stroke) {
  HaStroke placed[MOST_BONDS];
  memcpy(placed, ha_judge_placed(judge), graph->n_bonds * sizeof(HaStroke));
  guint before = least_cost(graph, costs, placed);
  HaOutlook outlook = ha_judge_outlook(judge);
  g_assert_cmpuint(BREACH * outlook.n_conflicts + outlook.n_derivative, ==, before);
  placed[bond] = stroke;
  guint after = least_cost(graph, costs, placed);

  g_autofree char *why = NULL;
  HaVerdict verdict = ha_judge_weigh(judge, bond, stroke, &why);
  g_assert_true(g_str_has_suffix(why, "."));
  g_assert_cmpint(verdict == HA_VERDICT_WRONG, ==, after / BREACH > before / BREACH);
  g_assert_cmpint(verdict < HA_VERDICT_NEEDLESS, ==, after == before);
  g_assert_true(verdict != HA_VERDICT_CONFLICT || before >= BREACH);
  return verdict;
}

/* A student who places and removes strokes at random, and then follows the hints. */
static void check_session(const Model *model, GRand *random, guint *verdicts) {
  const HaGraph *graph = model->graph;
  g_autofree guint *costs = list_costs(graph);
  HaStroke strokes[MOST_BONDS];
  unpack_strokes(graph, g_rand_int(random), strokes);
  g_autoptr(HaJudge) judge = ha_judge_new(graph, strokes, NULL);
  for (guint move = 0; move < graph->n_bonds; move++) {
    guint bond = g_rand_int_range(random, 0, (int)graph->n_bonds);
    HaStroke stroke = g_rand_boolean(random) ? HA_STROKE_AT_TO : HA_STROKE_AT_FROM;
    ha_judge_place(judge, bond, HA_STROKE_NONE);
    HaVerdict verdict = check_move(judge, graph, costs, bond, stroke);
    verdicts[verdict]++;
    if (verdict != HA_VERDICT_WRONG)
      ha_judge_place(judge, bond, stroke);
  }
  for (HaHint hint; ha_judge_hint(judge, NULL, &hint); ha_hint_clear(&hint)) {
    g_assert_cmpint(check_move(judge, graph, costs, hint.bond, hint.stroke), <,
                    HA_VERDICT_NEEDLESS);
    ha_judge_place(judge, hint.bond, hint.stroke);
  }
  guint best = least_cost(graph, costs, (HaStroke[MOST_BONDS]){0});
  g_assert_cmpuint(least_cost(graph, costs, ha_judge_placed(judge)), ==,
                   best + ha_judge_outlook(judge).n_needless);
}

static void test_verdicts_agree_with_trying_every_assignment(void) {
  guint n_trials = g_test_thorough() ? 60000 : 600;
  guint verdicts[HA_VERDICT_WRONG + 1] = {0};
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  for (guint trial = 0; trial < n_trials; trial++) {
    g_autofree char *text = random_graph(random);
    g_auto(Model) model = read_specimen(text);
    if (g_test_verbose())
      g_test_message("%s", text);
    if (model.graph->n_bonds <= MOST_BONDS)
      check_session(&model, random, verdicts);
  }
  for (guint i = 0; i < G_N_ELEMENTS(verdicts); i++)
    g_assert_cmpuint(verdicts[i], >, n_trials / 100);
}

static guint bond_of(const HaGraph *graph, const char *name) {
  return graph->elements[ha_graph_find_element(graph, name)].ports[0].bond;
}

/* The stroke goes beside `name`, or away from it, on its first bond. */
static void expect(HaJudge *judge, const Model *model, const char *name, bool beside,
                   HaVerdict expected, const char *words) {
  const HaPort *port = model->graph->elements[ha_graph_find_element(model->graph, name)].ports;
  HaStroke stroke = beside == port->inward ? HA_STROKE_AT_TO : HA_STROKE_AT_FROM;
  g_autofree char *why = NULL;
  g_assert_cmpint(ha_judge_weigh(judge, port->bond, stroke, &why), ==, expected);
  if (!strstr(why, words))
    g_error("“%s” is not in: %s", words, why);
  if (expected < HA_VERDICT_NEEDLESS)
    ha_judge_place(judge, port->bond, stroke);
}

static void test_each_verdict_gives_its_reason(void) {
  g_auto(Model) model = read_specimen("Se u(1); 1 i; R r(1); I l(1); C c(1); u -> i -> r, l, c;"
                                      "Sf w(1); 1 a; GY g(1); R z(1); w -> a -> g -> z;"
                                      "Se v(1); 1 b; R r1(1); R r2(1); v -> b -> r1, r2;"
                                      "1 s; I m1(1); I m2(1); s -> m1, m2;"
                                      "Se e1(1); Se e2(1); 0 n; e1 -> n -> e2");
  g_autoptr(HaJudge) judge = ha_judge_new(model.graph, model.causality->strokes, NULL);
  expect(judge, &model, "u", true, HA_VERDICT_WRONG, "“u” imposes its effort");
  expect(judge, &model, "l", false, HA_VERDICT_NEEDLESS, "puts “l” in derivative causality");
  expect(judge, &model, "r", true, HA_VERDICT_NEEDLESS, "will force “l”");
  expect(judge, &model, "l", true, HA_VERDICT_RIGHT, "“l” takes integral causality");
  expect(judge, &model, "r", true, HA_VERDICT_WRONG, "“i” already has its flow from “l”");
  expect(judge, &model, "z", false, HA_VERDICT_WRONG, "What “w” imposes");
  expect(judge, &model, "z", true, HA_VERDICT_RIGHT, "the sources and stores will");
  expect(judge, &model, "g", true, HA_VERDICT_WRONG, "The gyrator “g”");
  expect(judge, &model, "r2", true, HA_VERDICT_RIGHT, "the other end would do as well");
  expect(judge, &model, "m1", false, HA_VERDICT_RIGHT, "Not every store can be a state");
  expect(judge, &model, "m2", false, HA_VERDICT_WRONG, "no bond to give “s” its flow");
  expect(judge, &model, "e1", false, HA_VERDICT_RIGHT, "“e1” is a source");
  expect(judge, &model, "e2", true, HA_VERDICT_WRONG, "“e2” imposes its effort");
  expect(judge, &model, "e2", false, HA_VERDICT_CONFLICT, "“n” already has its effort from “e1”");
}

static void test_a_practice_keeps_its_legal_strokes_through_an_edit(void) {
  g_auto(Model) model = read_specimen("Se u(1); 1 i; R r(1); I l(1); u -> i -> r, l");
  g_autoptr(HaPractice) practice = ha_practice_new(model.graph, model.causality, NULL);
  g_assert_cmpint(ha_practice_place(practice, bond_of(model.graph, "u"), HA_STROKE_AT_FROM, NULL),
                  ==, HA_VERDICT_WRONG);
  ha_practice_place(practice, bond_of(model.graph, "l"), HA_STROKE_AT_TO, NULL);
  ha_practice_place(practice, bond_of(model.graph, "r"), HA_STROKE_AT_FROM, NULL);
  g_assert_cmpuint(practice->attempts->len, ==, 2);

  /* A source of flow leaves the coil no integral causality. */
  ha_edit_add_statement(model.document, HA_NO_ID, "Sf a(1)", NULL);
  ha_edit_add_bond(model.document, HA_NO_ID, "a", "i");
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  g_autoptr(HaGraph) graph = ha_graph_new(model.document, diagnostics);
  g_autoptr(HaCausality) causality = ha_causality_assign(graph, NULL);
  g_autoptr(HaPractice) next = ha_practice_new(graph, causality, practice);
  g_assert_cmpuint(next->attempts->len, ==, 1);
  g_assert_cmpint(ha_judge_placed(next->judge)[bond_of(graph, "r")], ==, HA_STROKE_AT_FROM);
  g_assert_cmpuint(next->n_mistakes, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/judge/verdicts-agree-with-trying-every-assignment",
                  test_verdicts_agree_with_trying_every_assignment);
  g_test_add_func("/judge/each-verdict-gives-its-reason", test_each_verdict_gives_its_reason);
  g_test_add_func("/judge/a-practice-keeps-its-legal-strokes-through-an-edit",
                  test_a_practice_keeps_its_legal_strokes_through_an_edit);
  return g_test_run();
}
