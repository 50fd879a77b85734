/* Help with a formula: its value, the names that finish it, and the usual shapes of a source. */
#include "expr/unit.h"
#include "model/completion.h"
#include "model/probe.h"
#include "model/waveform.h"

#include <math.h>
#include <string.h>

static const char MODEL[] = "param k = 50 [N/mm]\n"
                            "param k2 = 2 * k\n"
                            "param a = 3\n"
                            "param e1 = 7\n"
                            "signal u = a * t\n"
                            "signal round = round + 1\n"
                            "component Cart(weight = 1)\n"
                            "  port hook\n"
                            "  I mass(weight)\n"
                            "  hook -> mass\n"
                            "end\n"
                            "Cart cart\n"
                            "C spring(1 / k)\n"
                            "1 v\n"
                            "v -> spring, cart\n";

/* `pattern` declares x, with $ for the formula. */
static HaProbe *probe_in(const char *pattern, const char *formula) {
  g_autoptr(GString) text = g_string_new(MODEL);
  g_string_replace(g_string_append(text, pattern), "$", formula, 1);
  g_autoptr(HaDocument) document = ha_document_read(text->str, text->len, NULL);
  const HaStatement *x = ha_document_find(document, HA_NO_ID, "x");
  return ha_probe_new(document, x, ha_statement_argument(x, NULL));
}

static void test_a_probe_gives_si_values(void) {
  g_autoptr(HaProbe) compliance = probe_in("C x($)", "1 / k");
  g_assert_true(ha_probe_is_constant(compliance));
  g_assert_cmpfloat_with_epsilon(ha_probe_value(compliance, 0), 2e-5, 1e-19);
  g_assert_cmpstr(ha_probe_unit(compliance), ==, "m/N");
  g_autoptr(HaProbe) varying = probe_in("Se x($)", "u^2 + e1");
  g_assert_false(ha_probe_is_constant(varying));
  g_assert_cmpfloat(ha_probe_value(varying, 2), ==, 43);
  static const char *const unknowable[] = {"spring.q", "nothing", "round",    "der(u)",
                                           "2 [xyz]",  "e1",      "sin(1, 2)"};
  for (guint i = 0; i < G_N_ELEMENTS(unknowable); i++)
    g_assert_null(probe_in("TF x($)", unknowable[i]));
}

static void test_completions_fit_their_place(void) {
  static const struct {
    const char *path, *typed, *expected;
  } cases[] = {
      {NULL, "2 * k", "k k2 "},
      {NULL, "sp", "spring. "},
      {NULL, "1 + sq", "sqrt( square( "},
      {NULL, "spring.e", "e energy "},
      {NULL, "cart.m", "mass. "},
      {NULL, "cart.mass.p", "power p "},
      {NULL, "2 [N/mmH", "mmHg "},
      {NULL, "2 [N] * k2", "k2 "},
      {NULL, "1.", ""},
      {NULL, "data(\"k", ""},
      {NULL, "we", ""},
      {"cart", "we", "weight "},
      {"cart", "mass.f", "f "},
  };
  g_autoptr(HaDocument) document = ha_document_read(MODEL, strlen(MODEL), NULL);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  g_autoptr(HaGraph) graph = ha_graph_new(document, diagnostics);
  HaId cart = ha_document_find_component(document, "Cart")->id;
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    HaCompletionSite site = {document, cases[i].path ? cart : HA_NO_ID, graph, cases[i].path};
    g_autoptr(HaCompletions) found = ha_complete(&site, cases[i].typed);
    g_auto(GStrv) expected = g_strsplit(cases[i].expected, " ", -1);
    g_test_message("%s", cases[i].typed);
    g_assert_cmpuint(found->items->len, ==, MAX(g_strv_length(expected), 1) - 1);
    for (guint k = 0; k < found->items->len; k++)
      g_assert_true(g_strv_contains((const char *const *)expected,
                                    g_array_index(found->items, HaCompletion, k).text));
  }
  g_autoptr(HaCompletions) units = ha_complete(&(HaCompletionSite){.document = document}, "1 [");
  HaUnit unit;
  g_assert_cmpuint(units->items->len, >, 0);
  for (guint i = 0; i < units->items->len; i++)
    g_assert_true(ha_unit_parse(g_array_index(units->items, HaCompletion, i).text, &unit, NULL));
}

static void assert_same_function(const char *first, const char *second) {
  g_autoptr(HaProbe) a = probe_in("Se x($)", first);
  g_autoptr(HaProbe) b = probe_in("Se x($)", second);
  g_test_message("%s and %s", first, second);
  for (int i = -20; i < 40; i++)
    g_assert_cmpfloat_with_epsilon(ha_probe_value(a, 0.237 * i), ha_probe_value(b, 0.237 * i),
                                   1e-12);
}

static void test_shapes_are_recognised_and_keep_their_meaning(void) {
  static const struct {
    const char *formula;
    HaWaveShape shape;
    HaWavePart part;
    const char *text;
  } cases[] = {
      {"a + 1", HA_SHAPE_CONSTANT, HA_WAVE_HEIGHT, "a + 1"},
      {"step(t)", HA_SHAPE_STEP, HA_WAVE_DELAY, "0"},
      {"10 [N] * step(t - 1 [s])", HA_SHAPE_STEP, HA_WAVE_HEIGHT, "10 [N]"},
      {"3 - 2 * step(t - a + 1) - a", HA_SHAPE_STEP, HA_WAVE_DELAY, "a - 1"},
      {"-step(t + 1) / (a * 2)", HA_SHAPE_STEP, HA_WAVE_DELAY, "-1"},
      {"1 - (a + 1) * -ramp(t - (1 - a))", HA_SHAPE_RAMP, HA_WAVE_HEIGHT, "a + 1"},
      {"pulse(t - 1, a / 2) * 4", HA_SHAPE_PULSE, HA_WAVE_WIDTH, "a / 2"},
      {"5 * sin(2 * t)", HA_SHAPE_SINE, HA_WAVE_OMEGA, "2"},
      {"sin(2*pi*t/a - pi/2) + 1", HA_SHAPE_SINE, HA_WAVE_FREQUENCY, "1 / a"},
      {"sin(1 - 2 * pi * t)", HA_SHAPE_SINE, HA_WAVE_OMEGA, "-2 * pi"},
      {"square(t, 2, 0.25)", HA_SHAPE_SQUARE, HA_WAVE_DUTY, "0.25"},
      {"table(t, (0), 0, 2, (a))", HA_SHAPE_TABLE, HA_WAVE_POINTS, "(0), 0, 2, (a)"},
  };
  static const char *const others[] = {
      "t",        "step(1 - t)", "1 / step(t)", "t * step(t)",        "sin(1 / t)", "step(2 * t)",
      "sin(t)^2", "pulse(1, t)", "pulse(t)",    "2 * table(t, 0, 1)", "1 +"};
  g_autoptr(HaArena) arena = ha_arena_new();
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    HaWaveform wave = ha_waveform_read(arena, cases[i].formula);
    g_assert_cmpstr(wave.parts[cases[i].part], ==, cases[i].text);
    g_assert_cmpint(wave.shape, ==, cases[i].shape);
    assert_same_function(cases[i].formula, ha_waveform_write(arena, &wave));
    for (HaWaveShape shape = 0; shape < HA_SHAPE_OTHER; shape++)
      g_assert_cmpint(ha_waveform_reshape(arena, &wave, shape, -1, 0.02).shape, ==, shape);
  }
  for (guint i = 0; i < G_N_ELEMENTS(others); i++)
    g_assert_cmpint(ha_waveform_read(arena, others[i]).shape, ==, HA_SHAPE_OTHER);
}

static void test_a_part_stays_in_its_place(void) {
  g_autoptr(HaArena) arena = ha_arena_new();
  HaWaveform wave = ha_waveform_read(arena, "5");
  wave = ha_waveform_reshape(arena, &wave, HA_SHAPE_PULSE, 0, 10);
  g_assert_cmpstr(ha_waveform_write(arena, &wave), ==, "5 * pulse(t - 1, 2)");
  g_assert_true(ha_waveform_set(arena, &wave, HA_WAVE_HEIGHT, "a - 1", NULL));
  g_assert_true(ha_waveform_set(arena, &wave, HA_WAVE_DELAY, "-a + 1", NULL));
  g_assert_true(ha_waveform_set(arena, &wave, HA_WAVE_OFFSET, "if a > 1 then 2 else 3", NULL));
  static const char *const refused[] = {"t", "1, 2", "1) + (2", ""};
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
    g_assert_false(ha_waveform_set(arena, &wave, HA_WAVE_WIDTH, refused[i], NULL));
  assert_same_function(ha_waveform_write(arena, &wave), "2 + 2 * pulse(t + 2, 2)");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/formulas/a-probe-gives-si-values", test_a_probe_gives_si_values);
  g_test_add_func("/formulas/completions-fit-their-place", test_completions_fit_their_place);
  g_test_add_func("/formulas/shapes-are-recognised-and-keep-their-meaning",
                  test_shapes_are_recognised_and_keep_their_meaning);
  g_test_add_func("/formulas/a-part-stays-in-its-place", test_a_part_stays_in_its_place);
  return g_test_run();
}
