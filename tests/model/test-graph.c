/* The flat graph says what the file says, whatever the file's order. */
#include "expr/notation.h"
#include "graphs.h"
#include "model/library.h"

#include <glib/gstdio.h>
#include <math.h>

static const char components[] =
    "component Coil(Ra = 1, La = Ra / 500)\n"
    "  port a\n  port b\n  1 i\n  R copper(Ra)\n  I field(La)\n"
    "  a -> i\n  i -> copper\n  i -> field\n  i -> b\n"
    "end\n"
    "component Motor(Ra = 1, K = 0.05)\n"
    "  port supply\n  port shaft\n  param twice = 2 * Ra\n"
    "  Coil armature(Ra = twice)\n  GY coupling(K)\n"
    "  supply -> armature\n  armature -> coupling\n  coupling -> shaft\n"
    "end\n";

static const char drive[] =
    "param Ra = 3\nparam k = 2 * k0\nparam k0 = 5 [kN/m]\ninput u = 12 * step(t - 1)\n"
    "signal warm = 1 + t / 100\nstate x(der = axle.f, x0 = Ra)\nvar y(guess = 1)\nvar z\n"
    "equation der(y) = -z\nequation z = y^3 + x\nwhen x > 2 then x = 0, I10.f = 0\n"
    "when x < -2 then I2.p = 1\nSe battery(u)\n0 bus\n1 axle\n0 twin\n"
    "Motor left(Ra = Ra + 1)\nMotor right(warm, K = 0.08)\nI I10(2)\nI I2(3, f0 = 1)\n"
    "R road(e = k * f * abs(f))\nIC gap(energy = p1^2 * (1 + q2), q2_0 = 0.5)\n"
    "battery -> bus\nbus -> left.supply\nbus -> right.supply\nleft.shaft -> axle\n"
    "right.shaft -> axle\naxle -> I10\naxle -> I2\naxle -> road\naxle -> twin\naxle -> twin\n"
    "bus -> gap.port1\ntwin -> gap.port2\nsimulate(stop = 2 * Ra, method = implicit-euler)";

static Built build_drive(void) {
  g_autofree char *text = g_strconcat(components, drive, NULL);
  return build_sound(text);
}

static double value_of(const Built *built, const char *path) {
  guint index = ha_graph_find_parameter(built->graph, path);
  g_assert_cmpuint(index, !=, HA_NONE);
  return built->graph->values[built->graph->parameters[index].symbol->symbol->index];
}

static void dump_expr(GString *dump, const HaExpr *expr) {
  g_autofree char *text = expr ? ha_expr_to_text(expr) : NULL;
  if (expr)
    g_string_append_printf(dump, " %u:%s", expr->id, text);
}

static void dump_equalities(GString *dump, const HaEquality *equalities, guint count) {
  for (guint i = 0; equalities && i < count; i++) {
    dump_expr(dump, equalities[i].left);
    dump_expr(dump, equalities[i].right);
  }
}

static char *dump_graph(const HaGraph *graph) {
  GString *dump = g_string_new(NULL);
  g_string_append_printf(dump, "%u nodes", ha_pool_n_nodes(graph->pool));
  for (guint i = 0; i < graph->n_symbols; i++)
    dump_expr(dump, ha_pool_symbol(graph->pool, i));
  for (const HaElement *e = graph->elements; e < graph->elements + graph->n_elements; e++) {
    g_string_append_printf(dump, "\n%s", e->origin.path);
    for (guint k = 0; k < e->n_ports; k++)
      g_string_append_printf(dump, " %u/%d", e->ports[k].bond, e->ports[k].inward);
    dump_expr(dump, e->value);
    dump_expr(dump, e->energy);
    dump_equalities(dump, e->laws, e->n_ports);
    dump_equalities(dump, e->starts, e->n_starts);
  }
  for (guint i = 0; i < graph->n_parameters; i++)
    dump_expr(dump, graph->parameters[i].definition);
  for (guint i = 0; i < graph->n_signals; i++)
    dump_expr(dump, graph->signals[i].definition);
  for (guint i = 0; i < graph->n_equations; i++)
    dump_equalities(dump, &graph->equations[i].sides, 1);
  for (guint i = 0; i < graph->n_whens; i++) {
    dump_expr(dump, graph->whens[i].condition);
    dump_equalities(dump, graph->whens[i].resets, graph->whens[i].n_resets);
  }
  return g_string_free(dump, FALSE);
}

static void shuffle(GRand *random, char **lines, guint count) {
  for (guint i = count; i > 1; i--) {
    guint k = g_rand_int_range(random, 0, (gint32)i);
    char *line = lines[k];
    lines[k] = lines[i - 1];
    lines[i - 1] = line;
  }
}

static char *shuffled_drive(GRand *random) {
  g_auto(GStrv) inner = g_strsplit(components, "\n", -1);
  for (guint i = 0, first = 0; inner[i]; i++)
    if (inner[i][0] != ' ') {
      shuffle(random, inner + first, i - first);
      first = i + 1;
    }
  g_auto(GStrv) outer = g_strsplit(drive, "\n", -1);
  shuffle(random, outer, g_strv_length(outer));
  g_autofree char *head = g_strjoinv("\n", outer);
  g_autofree char *tail = g_strjoinv("\n", inner);
  return g_strconcat(head, "\n", tail, NULL);
}

static void test_order_of_statements_changes_nothing(void) {
  g_auto(Built) first = build_drive();
  g_autofree char *expected = dump_graph(first.graph);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 30; i++) {
    g_autofree char *text = shuffled_drive(random);
    g_auto(Built) built = build_sound(text);
    g_autofree char *dump = dump_graph(built.graph);
    g_assert_cmpstr(dump, ==, expected);
  }
  g_assert_true(built_element(&first, "I2") < built_element(&first, "I10"));
}

static void test_ports_join_into_one_bond(void) {
  g_auto(Built) built = build_drive();
  const HaExpr *flow = built_variable(&built, "left.supply.f").symbol;
  const HaBond *bond = &built.graph->bonds[built.graph->meanings[flow->symbol->index].owner];
  g_assert_true(&built.graph->elements[bond->from] == built_element(&built, "bus"));
  g_assert_true(&built.graph->elements[bond->to] == built_element(&built, "left.armature.i"));
  g_assert_cmpuint(bond->n_ids, ==, 3);
  g_assert_true(built_variable(&built, "left.armature.a.f").symbol == flow);
  g_assert_cmpuint(built_element(&built, "left.armature.i")->origin.top_id, ==,
                   ha_document_find(built.document, HA_NO_ID, "left")->id);
}

static void test_arguments_are_read_in_the_callers_scope(void) {
  g_auto(Built) built = build_drive();
  g_assert_cmpfloat(value_of(&built, "left.Ra"), ==, 4);
  g_assert_cmpfloat(value_of(&built, "left.armature.Ra"), ==, 8);
  g_assert_cmpfloat_with_epsilon(value_of(&built, "left.armature.La"), 0.016, 1e-17);
  g_assert_cmpfloat(value_of(&built, "left.K"), ==, 0.05);
  g_assert_cmpfloat(value_of(&built, "right.K"), ==, 0.08);
  g_assert_false(built_element(&built, "left.armature.copper")->modulated);
}

static void test_a_signal_argument_makes_signals(void) {
  g_auto(Built) built = build_drive();
  g_assert_cmpuint(ha_graph_find_parameter(built.graph, "right.twice"), ==, HA_NONE);
  g_assert_false(built_variable(&built, "right.armature.La").symbol->constant);
  g_assert_true(built_element(&built, "right.armature.copper")->modulated);
}

static void test_parameters_follow_free_ones(void) {
  g_auto(Built) built = build_drive();
  double *values = built.graph->values;
  g_assert_cmpfloat(value_of(&built, "I10"), ==, 2);
  g_assert_cmpfloat(value_of(&built, "k"), ==, 1e4);
  values[built_variable(&built, "Ra").symbol->symbol->index] = 9;
  ha_graph_update_values(built.graph, values);
  g_assert_cmpfloat(value_of(&built, "left.armature.Ra"), ==, 20);
  g_assert_cmpfloat(built.graph->settings.stop, ==, 6);
  g_assert_cmpstr(built.graph->settings.method, ==, "implicit-euler");
}

static void test_every_name_finds_its_variable(void) {
  g_auto(Built) built = build_drive();
  g_auto(GStrv) names = ha_graph_list_variables(built.graph);
  const char *const wanted[] = {"gap.p1", "gap.q2",           "gap.energy", "road.power",
                                "bus.e",  "left.coupling.f2", "u",          "z"};
  for (guint i = 0; i < G_N_ELEMENTS(wanted); i++)
    g_assert_true(g_strv_contains((const char *const *)names, wanted[i]));
  for (char **name = names; *name; name++)
    g_assert_nonnull(built_variable(&built, *name).quantity);
  for (guint i = 0; i < built.graph->n_bonds; i++) {
    const HaExpr *flow = built.graph->bonds[i].flow;
    g_assert_nonnull(built_variable(&built, flow->symbol->name).symbol);
  }
  g_autofree char *reason = ha_graph_explain_unknown(built.graph, "left.coupleing.e1");
  g_assert_nonnull(strstr(reason, "“left.coupling.e1”"));
}

static void test_only_foreign_variables_modulate(void) {
  g_auto(Built) built =
      build_sound("1 v\nSe a(sin(t))\nSe b(-f)\nSe c(d.f)\nR d(1 + t)\nR g(e = f * g.f)\n"
                  "v -> a, b, c, d, g");
  const char *const names[] = {"a", "b", "c", "d", "g"};
  const bool modulated[] = {false, false, true, true, false};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    g_assert_cmpint(built_element(&built, names[i])->modulated, ==, modulated[i]);
}

static void test_numbered_names_are_own_only_on_multiports(void) {
  g_auto(Built) built = build_sound("param f1 = 50\nparam q1 = 2\nSe u(f1)\nTF n(q1 + f2)\n"
                                    "C c(energy = (q - q1)^2)\nu -> n -> c");
  g_assert_true(built_element(&built, "u")->value == built_variable(&built, "f1").symbol);
  g_assert_cmpuint(built_element(&built, "c")->n_ports, ==, 1);
  g_assert_false(built_element(&built, "n")->value->constant);
}

static void test_expressions_have_their_usual_values(void) {
  const struct {
    const char *text;
    double at_2;
  } cases[] = {
      {"-t^2", -4},          {"2^3^t", 512},
      {"floor(49 / 49)", 1}, {"max(1, t, 7, 3)", 7},
      {"sqrt(8 * t)", 4},    {"if t > 3 then sqrt(-t) else 5", 5},
      {"cos(pi * t)", 1},    {"table(t, 0, 1, 4, 9)", 5},
      {"table(t, 5, 3)", 3}, {"-10 [mV] * t", -0.02},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("signal s = ", cases[i].text, NULL);
    g_auto(Built) built = build_sound(text);
    g_assert_cmpfloat(built_signal(&built, "s", 2), ==, cases[i].at_2);
  }
}

static void test_a_table_of_signals_equals_one_of_numbers(void) {
  g_auto(Built) built = build_sound(
      "signal fixed = table(t, 0, 1, 1, 3, 1, -2, 2.5, 4, 3, 0)\n"
      "signal moving = table(t, 0, 1, 1, 3 * step(t + 9), 1, -2, 2.5 * step(t + 9), 4, 3, 0)");
  for (int i = -4; i <= 16; i++)
    g_assert_cmpfloat_with_epsilon(built_signal(&built, "moving", i / 4.0),
                                   built_signal(&built, "fixed", i / 4.0), 1e-14);
}

static void test_own_components_hide_used_and_built_in_ones(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *parts = g_build_filename(folder, "parts.bgraph", NULL);
  g_autofree char *model = g_build_filename(folder, "model.bgraph", NULL);
  g_assert_true(
      g_file_set_contents(parts,
                          "use \"parts.bgraph\"\ncomponent PID(k = 1)\n  Part inner\nend\n"
                          "component Part(k = 2)\nend\ncomponent Bad\n  signal s = gone\nend\n",
                          -1, NULL));
  g_auto(Built) built =
      build_at("use \"parts.bgraph\"\ncomponent Part(k = 3)\nend\nPID a\nPart b\nBad c", model);
  g_assert_cmpfloat(value_of(&built, "a.inner.k"), ==, 2);
  g_assert_cmpfloat(value_of(&built, "b.k"), ==, 3);
  g_assert_cmpuint(built.diagnostics->len, ==, 1);
  const HaDiagnostic *fault = built.diagnostics->pdata[0];
  g_assert_cmpstr(fault->position.file, ==, parts);
  g_assert_cmpint(fault->position.line, ==, 8);
  g_assert_cmpint(fault->fix.kind, ==, HA_FIX_NONE);
  g_assert_cmpuint(g_array_index(fault->ids, HaId, 0), ==,
                   ha_document_find(built.document, HA_NO_ID, "c")->id);
  g_remove(parts);
  g_remove(folder);
}

static void test_the_library_is_sound_and_described(void) {
  g_autoptr(HaDocument) empty = ha_document_new();
  g_autoptr(HaLibrary) library = ha_library_new(empty, NULL);
  g_autoptr(GPtrArray) list = ha_library_list(library);
  g_assert_cmpuint(list->len, >, 0);
  for (guint i = 0; i < list->len; i++) {
    const HaComponent *component = list->pdata[i];
    g_autoptr(HaDiagnostics) spelling = ha_diagnostics_new();
    ha_document_report(component->document, spelling);
    g_assert_cmpuint(spelling->len, ==, 0);
    g_assert_true(component->description && component->group);
    for (guint k = 0; k < component->n_parameters; k++)
      g_assert_nonnull(component->parameters[k].description);
    /* The unit of the stop time turns the check of units on. */
    g_autoptr(GString) text = g_string_new("simulate(stop = 1 [s])\n");
    g_string_append_printf(text, "%s part\n", component->name);
    for (guint k = 0; k < component->n_ports; k++) {
      const HaComponentPort *port = &component->ports[k];
      g_assert_true(port->statement->description && port->statement->placed);
      g_string_append_printf(text, "0 j%u\n", k);
      if (port->inward)
        g_string_append_printf(text, "j%u -> part.%s\n", k, port->name);
      else
        g_string_append_printf(text, "part.%s -> j%u\n", port->name, k);
    }
    assert_sound(text->str);
  }
}

static char *read_page(const char *name) {
  g_autofree char *path = g_build_filename(g_getenv("HA_SOURCE_ROOT"), "docs", name, NULL);
  char *page = NULL;
  g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
  return page;
}

static void test_the_manuals_models_are_sound(void) {
  const char *const pages[] = {"language.md", "library.md"};
  for (guint i = 0; i < G_N_ELEMENTS(pages); i++) {
    g_autofree char *page = read_page(pages[i]);
    g_auto(GStrv) parts = g_strsplit(page, "```", -1);
    g_assert_cmpuint(g_strv_length(parts), >, 1);
    for (char **part = parts; *part; part++)
      if (g_str_has_prefix(*part, "bgraph"))
        assert_sound(*part + strlen("bgraph"));
  }
}

static void test_the_manual_has_the_librarys_defaults(void) {
  g_autofree char *page = read_page("library.md");
  g_autoptr(HaDocument) empty = ha_document_new();
  g_autoptr(HaLibrary) library = ha_library_new(empty, NULL);
  g_autoptr(GPtrArray) list = ha_library_list(library);
  for (guint i = 0; i < list->len; i++) {
    const HaComponent *component = list->pdata[i];
    for (guint k = 0; k < component->n_parameters; k++) {
      const HaComponentParameter *parameter = &component->parameters[k];
      g_autofree char *row = g_strdup_printf("| `%s` | `%s` by default | %s |", parameter->name,
                                             parameter->argument->text, parameter->description);
      if (!strstr(page, row))
        g_error("%s lacks %s", component->name, row);
    }
  }
}

static void test_long_chains_need_no_stack(void) {
  enum { LENGTH = 20000 };
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < LENGTH; i++)
    g_string_append_printf(text, "param a%d = a%d + 1 [m]\n", i, i + 1);
  g_string_append_printf(text, "param a%d = 0", LENGTH);
  g_auto(Built) built = build_sound(text->str);
  g_assert_cmpfloat(value_of(&built, "a0"), ==, LENGTH);
}

static void assert_whole(const HaGraph *graph) {
  for (const HaElement *e = graph->elements; e < graph->elements + graph->n_elements; e++) {
    g_assert_cmpuint(e->n_ports, >, 0);
    for (guint k = 0; k < e->n_ports; k++)
      g_assert_cmpuint(e->ports[k].bond, <, graph->n_bonds);
    g_assert_true(ha_kind_is_junction(e->kind) || e->value || e->laws || e->energy);
  }
  for (guint i = 0; i < graph->n_parameters; i++)
    g_assert_nonnull(graph->parameters[i].definition);
  for (guint i = 0; i < graph->n_signals; i++)
    g_assert_true(graph->signals[i].definition || graph->signals[i].kind == HA_STATEMENT_VAR);
  for (guint i = 0; i < graph->n_equations; i++)
    g_assert_true(graph->equations[i].sides.left && graph->equations[i].sides.right);
  for (const HaWhen *when = graph->whens; when < graph->whens + graph->n_whens; when++) {
    g_assert_nonnull(when->condition);
    for (guint k = 0; k < when->n_resets; k++)
      g_assert_true(when->resets[k].left && when->resets[k].right);
  }
}

/* Deletes or copies words, so that much of what comes out is still grammatical. */
static char *garble(GRand *random, GStrv words) {
  guint count = g_strv_length(words);
  g_autofree char **copy = g_memdup2(words, (count + 1) * sizeof *words);
  for (int n = g_rand_int_range(random, 1, 4); n > 0; n--) {
    int place = g_rand_int_range(random, 0, (gint32)count);
    int other = g_rand_int_range(random, 0, (gint32)count / 2) * 2 + place % 2;
    copy[place] = g_rand_int_range(random, 0, 5) ? words[other] : "";
  }
  return g_strjoinv("", copy);
}

static void test_a_graph_is_whole_or_blocked(void) {
  g_autofree char *sound = g_strconcat(components, drive, NULL);
  g_auto(GStrv) words = g_regex_split_simple("(\\W+)", sound, 0, 0);
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int i = 0; i < (g_test_thorough() ? 60000 : 600); i++) {
    g_autofree char *text = garble(random, words);
    g_auto(Built) built = build(text);
    if (!ha_diagnostics_block(built.diagnostics))
      assert_whole(built.graph);
    for (guint k = 0; k < built.graph->n_symbols; k++)
      g_assert_false(isnan(built.graph->values[k]));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/graph/order-of-statements-changes-nothing",
                  test_order_of_statements_changes_nothing);
  g_test_add_func("/graph/ports-join-into-one-bond", test_ports_join_into_one_bond);
  g_test_add_func("/graph/arguments-are-read-in-the-callers-scope",
                  test_arguments_are_read_in_the_callers_scope);
  g_test_add_func("/graph/a-signal-argument-makes-signals", test_a_signal_argument_makes_signals);
  g_test_add_func("/graph/parameters-follow-free-ones", test_parameters_follow_free_ones);
  g_test_add_func("/graph/every-name-finds-its-variable", test_every_name_finds_its_variable);
  g_test_add_func("/graph/only-foreign-variables-modulate", test_only_foreign_variables_modulate);
  g_test_add_func("/graph/numbered-names-are-own-only-on-multiports",
                  test_numbered_names_are_own_only_on_multiports);
  g_test_add_func("/graph/expressions-have-their-usual-values",
                  test_expressions_have_their_usual_values);
  g_test_add_func("/graph/a-table-of-signals-equals-one-of-numbers",
                  test_a_table_of_signals_equals_one_of_numbers);
  g_test_add_func("/graph/own-components-hide-used-and-built-in-ones",
                  test_own_components_hide_used_and_built_in_ones);
  g_test_add_func("/graph/the-library-is-sound-and-described",
                  test_the_library_is_sound_and_described);
  g_test_add_func("/graph/long-chains-need-no-stack", test_long_chains_need_no_stack);
  g_test_add_func("/graph/a-graph-is-whole-or-blocked", test_a_graph_is_whole_or_blocked);
  g_test_add_func("/graph/the-manuals-models-are-sound", test_the_manuals_models_are_sound);
  g_test_add_func("/graph/the-manual-has-the-librarys-defaults",
                  test_the_manual_has_the_librarys_defaults);
  return g_test_run();
}
