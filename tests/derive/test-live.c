/* Inputs and parameters that change during a run, against closed forms. */
#include "derive/drive.h"
#include "run/run.h"
#include "tape/live.h"

#include <math.h>
#include <string.h>

typedef struct {
  HaStudy *study;
  HaInstance *instance;
  HaLive *live;
} Bench;

static void clear_bench(Bench *bench) {
  ha_live_free(bench->live);
  ha_instance_free(bench->instance);
  ha_study_unref(bench->study);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, clear_bench)

static Bench start(const char *model, const char *output) {
  g_autofree char *text = g_strdelimit(g_strdup(model), ";", '\n');
  g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
  Bench bench = {.study = ha_study_new_driven(document)};
  g_assert_nonnull(bench.study->system);
  HaVariable variable;
  g_assert_true(ha_graph_find_variable(bench.study->graph, output, &variable));
  bench.instance = ha_instance_new(bench.study->system, NULL, &variable, 1);
  bench.live =
      ha_live_new(ha_instance_machine(bench.instance), ha_instance_changes(bench.instance));
  HaIntegratorOptions options;
  g_assert_true(ha_run_options(&bench.study->graph->settings, &options, bench.study->diagnostics));
  g_assert_cmpint(ha_live_start(bench.live, &options), ==, HA_LIVE_DONE);
  return bench;
}

static void set(const Bench *bench, const char *name, double value) {
  const HaGraph *graph = bench->study->graph;
  HaChanges *changes = ha_instance_changes(bench->instance);
  guint parameter = ha_graph_find_parameter(graph, name);
  if (parameter != HA_NONE) {
    ha_changes_set(changes, (int)graph->parameters[parameter].symbol->symbol->index, value);
    return;
  }
  HaVariable input;
  HaInputSlots slots;
  g_assert_true(ha_graph_find_variable(graph, name, &input));
  g_assert_true(ha_system_input(bench->study->system,
                                graph->meanings[input.symbol->symbol->index].owner, &slots));
  ha_changes_drive(changes, slots, value);
}

static double at(const Bench *bench, double t) {
  double value = NAN;
  g_assert_cmpint(ha_live_advance(bench->live, t, 0), ==, HA_LIVE_DONE);
  g_assert_true(ha_live_outputs(bench->live, &value));
  return value;
}

static void test_an_input_follows_its_definition_until_driven(void) {
  g_auto(Bench) bench = start("input u = step(t - 0.3); state x(der = u); simulate(stop = 1)", "x");
  g_assert_cmpfloat_with_epsilon(at(&bench, 0.1 + 0.2), 0, 1e-12);
  g_assert_cmpfloat_with_epsilon(at(&bench, 1), 0.7, 1e-12);
  set(&bench, "u", -2);
  g_assert_cmpfloat_with_epsilon(at(&bench, 50), 0.7 - 2 * 49, 1e-9);
}

static void test_a_goal_is_no_event(void) {
  g_auto(Bench) bench = start("input u = 1; state x(der = u - x); simulate(method = bdf)", "x");
  for (int i = 1; i <= 100; i++)
    g_assert_cmpfloat_with_epsilon(at(&bench, 0.03 * i), 1 - exp(-0.03 * i), 1e-5);
  g_assert_cmpint(ha_integrator_stats(ha_live_integrator(bench.live)).events, ==, 0);
  g_assert_cmpint(ha_live_advance(bench.live, 9, 2), ==, HA_LIVE_UNFINISHED);
}

static void test_a_change_conserves_charge(void) {
  g_auto(Bench) series = start("input u = 0; Se s(u); 1 j; C a(1); C b(3); s -> j -> a, b", "b.e");
  set(&series, "u", 8);
  g_assert_cmpfloat_with_epsilon(at(&series, 1), 2, 1e-12);

  g_auto(Bench) parallel =
      start("param gap = 1; param c = 1 / gap; 0 j; C a(2 * c, e0 = 6); C b(1); j -> a, b", "b.e");
  g_assert_cmpfloat_with_epsilon(at(&parallel, 1), 6, 1e-12);
  set(&parallel, "gap", 0.25);
  g_assert_cmpfloat_with_epsilon(at(&parallel, 1), 18.0 / 9, 1e-12);
}

static void test_a_change_fires_rules_and_moves_the_clock(void) {
  g_auto(Bench) bench = start("input u = 0; param late = 5; state n(der = step(t - late));"
                              "when u > 1 then n = n + 10",
                              "n");
  for (int i = 0; i < 600; i++) {
    set(&bench, "u", i % 2 ? 0 : 2);
    at(&bench, 1);
  }
  set(&bench, "late", 2);
  g_assert_cmpfloat_with_epsilon(at(&bench, 3), 3001, 1e-9);
}

static void test_a_change_frees_what_sticks(void) {
  g_auto(Bench) bench = start("input u = 1; Se s(u); 1 j; I m(1); R dry(e = 2 * sign(f));"
                              "s -> j -> m, dry",
                              "m.f");
  g_assert_cmpfloat_with_epsilon(at(&bench, 1), 0, 1e-12);
  set(&bench, "u", 5);
  g_assert_cmpfloat_with_epsilon(at(&bench, 2), 3, 1e-9);
  set(&bench, "u", 0);
  g_assert_cmpfloat_with_epsilon(at(&bench, 9), 0, 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/live/definition", test_an_input_follows_its_definition_until_driven);
  g_test_add_func("/live/goal", test_a_goal_is_no_event);
  g_test_add_func("/live/charge", test_a_change_conserves_charge);
  g_test_add_func("/live/rules", test_a_change_fires_rules_and_moves_the_clock);
  g_test_add_func("/live/sticking", test_a_change_frees_what_sticks);
  return g_test_run();
}
