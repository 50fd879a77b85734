/* Edits change what they should and nothing else, and all can be undone. */
#include "model/law.h"
#include "model/rework.h"

#include <string.h>

static HaDocument *read_text(const char *text) {
  return ha_document_read(text, strlen(text), NULL);
}

#define assert_text(document, expected)                                                            \
  G_STMT_START {                                                                                   \
    g_autofree char *written = ha_document_write(document);                                        \
    g_assert_cmpstr(written, ==, expected);                                                        \
  }                                                                                                \
  G_STMT_END

/* `path` is a name, or a component's name, a slash and a name. */
static HaId id_of(const HaDocument *document, const char *path) {
  g_auto(GStrv) parts = g_strsplit(path, "/", 2);
  const HaStatement *statement = ha_document_find_component(document, parts[0]);
  if (!statement || parts[1])
    statement =
        ha_document_find(document, statement ? statement->id : HA_NO_ID, parts[statement != NULL]);
  g_assert_nonnull(statement);
  return statement->id;
}

static void test_move_changes_one_line(void) {
  g_autoptr(HaDocument) document = read_text("\xEF\xBB\xBF"
                                             "R  a(1)   at (0, 0)      # first\r\n"
                                             "R  b(2) \"Leak\"\n"
                                             "R  c(1,5) at (7, 7)");
  ha_edit_move(document, id_of(document, "a"), 120, -40.504);
  ha_edit_move(document, id_of(document, "b"), -0.001, 3);
  ha_edit_move(document, id_of(document, "c"), 1, 2);
  assert_text(document, "\xEF\xBB\xBF"
                        "R  a(1)   at (120, -40.5)  # first\r\n"
                        "R  b(2) \"Leak\" at (0, 3)\n"
                        "R  c(1,5) at (1, 2)");
}

static void test_arguments_keep_alignment(void) {
  g_autoptr(HaDocument) document = read_text("C spring(1 / k)             at (0, 0)  # soft\n");
  HaId spring = id_of(document, "spring");
  g_assert_true(ha_edit_set_argument(document, spring, "q0", " 0.1 ", NULL));
  assert_text(document, "C spring(1 / k, q0 = 0.1)   at (0, 0)  # soft\n");
  g_assert_true(ha_edit_set_argument(document, spring, NULL, NULL, NULL));
  assert_text(document, "C spring(q0 = 0.1)          at (0, 0)  # soft\n");
  g_assert_true(ha_edit_set_argument(document, spring, "q0", NULL, NULL));
  assert_text(document, "C spring                    at (0, 0)  # soft\n");
  g_assert_true(ha_edit_set_argument(document, spring, "e", "ω*q", NULL));
  ha_edit_set_description(document, spring, "a \"b\"");
  assert_text(document, "C spring(e = ω*q) \"a \\\"b\\\"\"  at (0, 0)  # soft\n");
  g_assert_cmpstr(ha_document_get(document, spring)->description, ==, "a \"b\"");
}

static void test_entries_cannot_smuggle(void) {
  static const char text[] = "R r(1) at (0, 0) # kept\nequation x = 1 \"why\"\n";
  static const char *const values[] = {"1\nR x(2)", "1 # gone", "1) at (3, 4", "1, q0 = 2",
                                       "a -> b",    "\"open",   "1,5",         "(1",
                                       "",          "\xFF"};
  g_autoptr(HaDocument) document = read_text(text);
  HaId r = id_of(document, "r"), equation = ha_document_statement(document, 1)->id;
  for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
    g_autoptr(GError) error = NULL;
    g_autofree char *body = g_strconcat("x = ", values[i], NULL);
    g_assert_false(ha_edit_set_argument(document, r, NULL, values[i], &error));
    g_assert_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_SYNTAX);
    g_assert_false(ha_edit_set_setting(document, "stop", values[i], NULL));
    g_assert_false(ha_edit_set_value(document, "r", values[i], NULL));
    g_assert_false(ha_edit_set_body(document, equation, body, NULL));
    g_assert_false(ha_edit_rename(document, r, values[i], NULL));
    g_assert_false(ha_edit_add_bond(document, HA_NO_ID, "r", values[i]));
  }
  g_assert_false(ha_edit_add_statement(document, HA_NO_ID, "R a(1)\nR b(1)", NULL));
  g_assert_false(ha_edit_replace_statement(document, r, "R r(1)\rR b(1)", NULL));
  assert_text(document, text);
  g_assert_null(ha_edit_undo_label(document));

  ha_edit_set_description(document, r, "x\" # y\nR z(1) \\");
  g_assert_true(ha_edit_set_body(document, equation, "der(x) = -x", NULL));
  assert_text(document, "R r(1) \"x\\\" # y R z(1) \\\\\" at (0, 0) # kept\n"
                        "equation der(x) = -x \"why\"\n");
}

static void test_new_statements_join_their_like(void) {
  g_autoptr(HaDocument) document = ha_document_new();
  ha_edit_add_element(document, HA_NO_ID, HA_KIND_ONE, 0, 0);
  ha_edit_add_element(document, HA_NO_ID, HA_KIND_SE, -100, 0);
  ha_edit_add_bond(document, HA_NO_ID, "Se1", "j1");
  ha_edit_add_statement(document, HA_NO_ID, "plot R1.f", NULL);
  for (int i = 1; i <= 2; i++) {
    HaId id = ha_edit_add_element(document, HA_NO_ID, HA_KIND_R, 100 * i, 0);
    ha_edit_add_bond(document, HA_NO_ID, "j1", ha_document_get(document, id)->name);
  }
  ha_edit_set_setting(document, "method", "implicit-euler", NULL);
  ha_edit_add_statement(document, HA_NO_ID, "param k = 2", NULL);
  ha_edit_set_title(document, "Loop");
  HaId part = ha_edit_add_statement(document, HA_NO_ID, "component Part", NULL);
  ha_edit_add_element(document, part, HA_KIND_R, 0, 0);
  ha_edit_add_statement(document, part, "port a", NULL);
  ha_edit_set_argument(document, part, "r", "", NULL);
  g_assert_false(ha_edit_add_statement(document, part, "param r = 1", NULL));
  assert_text(document, "bondgraph 1\ntitle \"Loop\"\n\n"
                        "component Part(r)\n  port a\n  R  R1(1) at (0, 0)\nend\n\n"
                        "param k = 2\n\n"
                        "1  j1 at (0, 0)\nSe Se1(1) at (-100, 0)\n"
                        "R  R1(1) at (100, 0)\nR  R2(1) at (200, 0)\n\n"
                        "Se1 -> j1 -> R1, R2\n\n"
                        "simulate(method = implicit-euler)\n\nplot R1.f\n");
}

static void test_chains_split_and_keep_ids(void) {
  static const char chain[] = "  a -> b -> c -> d, e.x, g # note\n";
  static const struct {
    guint bond;
    bool reverse;
    const char *result;
  } cases[] = {
      {0, false, "  b -> c -> d, e.x, g # note\n"},
      {1, false, "  a -> b # note\n  c -> d, e.x, g\n"},
      {2, false, "  a -> b -> c -> e.x, g # note\n"},
      {0, true, "  b -> c -> d, e.x, g # note\n  b -> a\n"},
      {1, true, "  a -> b # note\n  c -> d, e.x, g, b\n"},
      {3, true, "  a -> b -> c -> d, g # note\n  e.x -> c\n"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HaDocument) document = read_text(chain);
    const HaStatement *before = ha_document_statement(document, 0);
    (cases[i].reverse ? ha_edit_reverse_bond : ha_edit_delete)(document,
                                                               before->bonds[cases[i].bond].id);
    assert_text(document, cases[i].result);
    for (guint k = 0; k < before->n_bonds; k++) {
      const HaBondLine *old = &before->bonds[k],
                       *now = ha_document_get_bond(document, old->id, NULL);
      if (k == cases[i].bond && !cases[i].reverse)
        g_assert_null(now);
      else
        g_assert_cmpstr(now->to.name, ==, k == cases[i].bond ? old->from.name : old->to.name);
    }
  }
}

static const char motors[] = "component Motor(Ra = 1, K = 2 * Ra)\n"
                             "  port shaft\n"
                             "  R winding(Ra)\n"
                             "  shaft -> winding\n"
                             "end\n"
                             "param Ra = 3 # Ra\n"
                             "Motor left(Ra = Ra)\n"
                             "R winding(Ra * left.winding.f, domain = thermal) \"winding\"\n"
                             "1 v\n"
                             "v -> left.shaft, winding\n"
                             "when winding.f > 1 then left.winding.f = 0\n"
                             "plot left.winding.f, winding.e\n";

static void assert_lines_changed(const HaDocument *document, const char *expected) {
  g_auto(GStrv) old = g_strsplit(motors, "\n", -1);
  g_autoptr(GString) changed = g_string_new(NULL);
  for (guint i = 0; i < ha_document_n_statements(document); i++) {
    const char *text = ha_document_statement(document, i)->text;
    if (!g_strv_contains((const char *const *)old, text))
      g_string_append_printf(changed, "%s;", text);
  }
  g_assert_cmpstr(changed->str, ==, expected);
}

static void test_renaming_respects_scopes(void) {
  static const char *const cases[][2] = {
      {"Ra", "param x = 3 # Ra;Motor left(Ra = x);"
             "R winding(x * left.winding.f, domain = thermal) \"winding\";"},
      {"Motor/shaft", "  port x;  x -> winding;v -> left.x, winding;"},
      {"Motor/winding", "  R x(Ra);  shaft -> x;"
                        "R winding(Ra * left.x.f, domain = thermal) \"winding\";"
                        "when winding.f > 1 then left.x.f = 0;plot left.x.f, winding.e;"},
      {"winding", "R x(Ra * left.winding.f, domain = thermal) \"winding\";v -> left.shaft, x;"
                  "when x.f > 1 then left.winding.f = 0;plot left.winding.f, x.e;"},
      {"Motor", "component x(Ra = 1, K = 2 * Ra);x left(Ra = Ra);"},
  };
  g_autoptr(HaDocument) document = read_text(motors);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_assert_true(ha_edit_rename(document, id_of(document, cases[i][0]), "x", NULL));
    assert_lines_changed(document, cases[i][1]);
    g_assert_true(ha_edit_undo(document));
  }
  g_assert_true(ha_edit_rename_parameter(document, id_of(document, "Motor"), "Ra", "x", NULL));
  assert_lines_changed(document,
                       "component Motor(x = 1, K = 2 * x);  R winding(x);Motor left(x = Ra);");
}

static void test_renaming_cannot_change_a_meaning(void) {
  static const char text[] = "param thermal = 1\nparam e1 = 2\nparam k = 1\n"
                             "R r(thermal * e1, domain = thermal)\nR g(f1 = k * e1, f2 = e2)\n";
  static const char *const refused[] = {"t", "pi", "q", "then", "r", "2k", "a.b", "", "e2"};
  g_autoptr(HaDocument) document = read_text(text);
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(ha_edit_rename(document, id_of(document, "k"), refused[i], &error));
    g_assert_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME);
  }
  g_assert_true(ha_edit_rename(document, id_of(document, "thermal"), "C", NULL));
  g_assert_true(ha_edit_rename(document, id_of(document, "e1"), "ω", NULL));
  assert_text(document, "param C = 1\nparam ω = 2\nparam k = 1\n"
                        "R r(C * ω, domain = thermal)\nR g(f1 = k * e1, f2 = e2)\n");
}

static void test_plot_options_follow_renaming_and_deleting(void) {
  g_autoptr(HaDocument) document = read_text("var x\nvar y\nvar log\n"
                                             "plot y, log, against = x, log = y, data = \"y\"\n"
                                             "plot log, log = y\nplot y, data = \"log\"\n");
  ha_edit_rename(document, id_of(document, "y"), "b", NULL);
  ha_edit_rename(document, id_of(document, "x"), "y", NULL);
  ha_edit_delete(document, id_of(document, "log"));
  assert_text(document, "var y\nvar b\nplot b, against = y, log = y, data = \"y\"\n"
                        "plot b, data = \"log\"\n");
  ha_edit_delete(document, id_of(document, "y"));
  assert_text(document, "var b\nplot b, data = \"log\"\n");
}

static void test_deleting_takes_bonds_and_plots(void) {
  g_autoptr(HaDocument) document = read_text(motors);
  ha_edit_delete(document, id_of(document, "Motor/shaft"));
  assert_lines_changed(document, "v -> winding;");
  ha_edit_delete(document, id_of(document, "Motor/winding"));
  assert_lines_changed(document, "v -> winding;plot winding.e;");
  ha_edit_delete(document, id_of(document, "winding"));
  ha_edit_delete(document, id_of(document, "Motor"));
  assert_text(document, "param Ra = 3 # Ra\nMotor left(Ra = Ra)\n1 v\n"
                        "when winding.f > 1 then left.winding.f = 0\n");
}

static void test_a_parameter_goes_from_its_instances_too(void) {
  g_autoptr(HaDocument) document = read_text("component A(\n  x = 1, # first\n  y = 2\n)\nend\n"
                                             "A a(5, 6)\nA b(y = 7, x = 8)\n");
  g_assert_true(ha_edit_set_argument(document, id_of(document, "A"), "x", NULL, NULL));
  assert_text(document, "component A(\n  y = 2\n)\nend\nA a(6)\nA b(y = 7)\n");
}

static void test_values_keep_their_unit(void) {
  g_autoptr(HaDocument) document =
      read_text("param c = 4.7 [uF]\nC cap(c, e0 = 5 [mV])\nR r(f = e)\nSe u(-1 [kV])\n");
  g_assert_true(ha_edit_set_value(document, "c", "10", NULL));
  g_assert_true(ha_edit_set_value(document, "u", "2 * c", NULL));
  g_assert_true(ha_edit_set_value(document, "cap.e0", "-2", NULL));
  assert_text(document, "param c = 10 [uF]\nC cap(c, e0 = -2 [mV])\nR r(f = e)\nSe u(2 * c)\n");
  g_assert_true(ha_edit_set_value(document, "cap.q0", "3", NULL));
  g_assert_cmpstr(ha_document_statement(document, 1)->text, ==, "C cap(c, q0 = 3)");
  static const char *const refused[] = {"r", "r.q0", "cap.q", "nobody", ""};
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
    g_assert_false(ha_edit_set_value(document, refused[i], "1", NULL));
}

static void test_fixes_mend_their_fault(void) {
  g_autoptr(HaDocument) document =
      read_text("C c(1,5, q0 = 0,25) # 1,5\nk = 5\nComponent A\n  port a\nend\nM m(K = K + Kt)\n");
  for (;;) {
    g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
    ha_document_report(document, diagnostics);
    const HaFix *fix = &((HaDiagnostic *)diagnostics->pdata[0])->fix;
    if (!fix->kind)
      break;
    g_assert_true(ha_edit_apply_fix(document, fix, NULL));
    g_assert_false(ha_edit_apply_fix(document, fix, NULL));
  }
  g_assert_true(ha_edit_replace_statement(document, id_of(document, "A"), "component A", NULL));
  g_assert_true(ha_edit_apply_fix(
      document, &(HaFix){HA_FIX_REPLACE_TEXT, id_of(document, "m"), NULL, "K", "k"}, NULL));
  g_assert_true(ha_edit_apply_fix(
      document, &(HaFix){HA_FIX_ADD_PARAMETER, id_of(document, "A/a"), NULL, NULL, "n"}, NULL));
  assert_text(document, "C c(1.5, q0 = 0.25) # 1,5\nparam k = 5\n"
                        "component A\n  port a\n  param n = 1\nend\nM m(K = k + Kt)\n");
}

static void test_a_linear_law_keeps_its_meaning(void) {
  static const struct {
    const char *linear, *letters, *first, *second, *energy;
  } cases[] = {
      {"R x(2 * a)", "ef", "R x(e = (2 * a) * f)", "R x(f = e / (2 * a))", NULL},
      {"RS x(2 [Ohm])", "ef", "RS x(e1 = 2 [Ohm] * f1)", "RS x(f1 = e1 / 2 [Ohm])", NULL},
      {"C x(1 / k, q0 = 1)", "eq", "C x(e = k * q, q0 = 1)", "C x(q = e / k, q0 = 1)",
       "C x(energy = k * q^2 / 2, q0 = 1)"},
      {"C x(1 / a * b)", "eq", "C x(e = q / (1 / a * b))", "C x(q = (1 / a * b) * e)",
       "C x(energy = q^2 / (2 * (1 / a * b)))"},
      {"I x(m)", "fp", "I x(f = p / m)", "I x(p = m * f)", "I x(energy = p^2 / (2 * m))"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HaDocument) document = read_text(cases[i].linear);
    HaId x = id_of(document, "x");
    ha_edit_solve_law_for(document, x, 0, cases[i].letters[0]);
    assert_text(document, cases[i].first);
    ha_edit_solve_law_for(document, x, 0, cases[i].letters[1]);
    assert_text(document, cases[i].second);
    if (cases[i].energy) {
      ha_edit_set_law(document, x, HA_LAW_ENERGY, 1);
      assert_text(document, cases[i].energy);
    }
    ha_edit_set_law(document, x, HA_LAW_LINEAR, 1);
    assert_text(document, cases[i].linear);
  }
}

static void test_ports_come_and_go_with_their_bonds(void) {
  g_autoptr(HaDocument) document =
      read_text("C x(e = q^3, q0 = 1, domain = thermal)\nv -> x, r\n"
                "IC y(energy = p1^2 - q2 * p1 - q3 + 5, q2_0 = 1, q3_0 = 2)\nv -> y.port3\n");
  ha_edit_set_law(document, id_of(document, "x"), HA_LAW_EQUATIONS, 2);
  ha_edit_set_law(document, id_of(document, "y"), HA_LAW_ENERGY, 2);
  ha_edit_add_bond(document, HA_NO_ID, "w", "x.port2");
  assert_text(document, "C x(e1 = q1^3, e2 = q2 / 1, q1_0 = 1, domain = thermal)\nv -> x.port1, r\n"
                        "w -> x.port2\nIC y(energy = p1^2 - q2 * p1 + 5, q2_0 = 1)\n");
  ha_edit_set_law(document, id_of(document, "x"), HA_LAW_EQUATIONS, 1);
  ha_edit_set_law(document, id_of(document, "y"), HA_LAW_ENERGY, 3);
  assert_text(document, "C x(e = q^3, q0 = 1, domain = thermal)\nv -> x, r\n"
                        "IC y(energy = p1^2 - q2 * p1 + 5 + q3^2 / (2 * 1), q2_0 = 1)\n");
}

static void test_uses_follow_a_field(void) {
  static const char text[] = "C x(e = q)\nwhen x.f > y.q then x.q = 0\nplot x.power, x.energy\n";
  g_autoptr(HaDocument) document = read_text(text);
  ha_edit_set_law(document, id_of(document, "x"), HA_LAW_EQUATIONS, 2);
  assert_text(document, "C x(e1 = q1, e2 = q2 / 1)\nwhen x.f1 > y.q then x.q1 = 0\n"
                        "plot x.power1, x.energy\n");
  ha_edit_set_law(document, id_of(document, "x"), HA_LAW_EQUATIONS, 1);
  assert_text(document, text);
}

static void test_a_new_value_keeps_inner_comments(void) {
  g_autoptr(HaDocument) document = read_text("  R r(1 + # wire\n 2 + # lamp\n 3) # all\n");
  g_assert_true(ha_edit_set_argument(document, id_of(document, "r"), NULL, "6", NULL));
  assert_text(document, "  # wire\n  # lamp\n  R r(6) # all\n");
}

static void test_deleting_many_spares_a_namesake(void) {
  g_autoptr(HaDocument) document =
      read_text("R a(1)\nR b(1)\nR b(2)\nR c(1)\nv -> a, b, c, d\nplot a.e, c.e\nplot a.f, b.f\n");
  HaId ids[] = {id_of(document, "a"), id_of(document, "b"), id_of(document, "c"),
                ha_document_statement(document, 4)->bonds[3].id};
  ha_edit_delete_all(document, ids, G_N_ELEMENTS(ids));
  assert_text(document, "R b(2)\nv -> b\nplot b.f\n");
}

static void test_a_gesture_is_one_step(void) {
  g_autoptr(HaDocument) document = read_text("1 v\n");
  for (int i = 1; i <= 6; i++) {
    ha_edit_begin(document, "Drag", i <= 3 ? 7 : 8);
    ha_edit_move(document, id_of(document, "v"), i, 0);
    ha_edit_end(document);
  }
  g_assert_cmpstr(ha_edit_undo_label(document), ==, "Drag");
  g_assert_true(ha_edit_undo(document));
  assert_text(document, "1 v at (3, 0)\n");
  g_assert_true(ha_edit_is_modified(document));
  g_assert_true(ha_edit_undo(document));
  g_assert_false(ha_edit_is_modified(document));
  g_assert_false(ha_edit_undo(document));
  ha_edit_delete(document, 999);
  g_assert_cmpstr(ha_edit_redo_label(document), ==, "Drag");
}

static void assert_same_statement(const HaStatement *a, const HaStatement *b) {
  g_assert_cmpstr(a->text, ==, b->text);
  g_assert_cmpint(a->kind, ==, b->kind);
  g_assert_cmpuint(a->n_arguments, ==, b->n_arguments);
  g_assert_cmpuint(a->n_bonds, ==, b->n_bonds);
  g_assert_false(a->faulty);
  g_assert_cmpint(a->kind, !=, HA_STATEMENT_UNREADABLE);
}

static const char *scope_name(const HaDocument *document, const HaStatement *statement) {
  return statement->scope ? ha_document_get(document, statement->scope)->name : NULL;
}

static void assert_reads_back(const HaDocument *document, const char *text) {
  g_autoptr(HaDocument) again = read_text(text);
  g_assert_cmpuint(ha_document_n_statements(again), ==, ha_document_n_statements(document));
  for (guint i = 0; i < ha_document_n_statements(again); i++) {
    const HaStatement *a = ha_document_statement(document, i), *b = ha_document_statement(again, i);
    assert_same_statement(a, b);
    g_assert_cmpstr(scope_name(document, a), ==, scope_name(again, b));
    g_assert_cmpint(ha_document_position(document, a, 0).line, ==,
                    ha_document_position(again, b, 0).line);
    g_assert_true(ha_document_get(document, a->id) == a);
    if (a->name && a->kind != HA_STATEMENT_COMPONENT)
      g_assert_true(ha_document_find(document, a->scope, a->name) == a);
    for (guint k = 0; k < a->n_bonds; k++)
      g_assert_true(ha_document_get_bond(document, a->bonds[k].id, NULL) == &a->bonds[k]);
  }
}

#define PICK(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

static void edit_at_random(HaDocument *document, GRand *random) {
  static const char *const names[] = {"a", "R", "end",        "plot", "state",
                                      "ω", "v", "left.shaft", "at"};
  static const char *const values[] = {"2", "a + 1", "-3 [kg]", "max(1,\n2)", "1 #", "", NULL};
  static const char *const keys[] = {NULL, "q0", "e", "Ra"};
  static const char *const texts[] = {"param a = 1",  "component Gear(n)", "port a",
                                      "plot a, v.f",  "equation a = 1",    "Gear end(n = 2)",
                                      "use \"x.bg\"", "var plot",          "a -> v -> R, end"};
  const HaStatement *some = ha_document_statement(
      document, g_rand_int_range(random, 0, ha_document_n_statements(document)));
  HaId bond = some->n_bonds ? some->bonds[g_rand_int_range(random, 0, some->n_bonds)].id : HA_NO_ID;
  switch (g_rand_int_range(random, 0, 11)) {
  case 0:
    ha_edit_add_element(document, some->scope, g_rand_int_range(random, 0, HA_N_KINDS), 1, 2);
    break;
  case 1:
    ha_edit_add_statement(document, some->scope, PICK(random, texts), NULL);
    break;
  case 2:
    ha_edit_add_bond(document, some->scope, some->name ? some->name : "v", PICK(random, names));
    break;
  case 3:
  case 4:
    if (some->kind != HA_STATEMENT_END && some->kind != HA_STATEMENT_VERSION)
      ha_edit_delete(document, bond ? bond : some->id);
    break;
  case 5:
    ha_edit_reverse_bond(document, bond);
    break;
  case 6:
    ha_edit_move(document, some->id, g_rand_double_range(random, -999, 999), 0);
    break;
  case 7:
    if (some->name)
      ha_edit_rename(document, some->id, PICK(random, names), NULL);
    break;
  case 8:
    ha_edit_set_description(document, some->id, PICK(random, values));
    break;
  case 9:
    ha_edit_set_setting(document, "stop", PICK(random, values), NULL);
    break;
  default:
    ha_edit_set_argument(document, some->id, PICK(random, keys), PICK(random, values), NULL);
  }
}

static const HaStatement *any_statement(const HaDocument *document, GRand *random) {
  return ha_document_statement(document,
                               g_rand_int_range(random, 0, ha_document_n_statements(document)));
}

/* Or any other, if that kind is rare. */
static const HaStatement *any_of_kind(const HaDocument *document, GRand *random,
                                      HaStatementKind kind) {
  enum { TRIES = 30 };
  const HaStatement *statement = any_statement(document, random);
  for (int i = 0; i < TRIES && statement->kind != kind; i++)
    statement = any_statement(document, random);
  return statement;
}

static void rework_at_random(HaDocument *document, GRand *random) {
  static const char *const texts[] = {
      motors, "# a\n0 n\n1 a\n0 k\nSe z(0)\nR r(n.e)\nz -> k -> a -> n -> r # b\nv -> a\nplot a.f"};
  const HaStatement *element = any_of_kind(document, random, HA_STATEMENT_ELEMENT);
  const HaStatement *bonds = any_of_kind(document, random, HA_STATEMENT_BONDS);
  HaId bond =
      bonds->n_bonds ? bonds->bonds[g_rand_int_range(random, 0, bonds->n_bonds)].id : HA_NO_ID;
  HaId ids[8];
  for (guint i = 0; i < G_N_ELEMENTS(ids); i++)
    ids[i] = any_statement(document, random)->id;
  g_autoptr(GArray) added = NULL;
  switch (g_rand_int_range(random, 0, 9)) {
  case 0:
    added = ha_edit_paste(document, element->scope, PICK(random, texts), 40, 0, NULL);
    break;
  case 1:
    added = ha_edit_duplicate(document, ids, G_N_ELEMENTS(ids), 20, 20, NULL);
    break;
  case 2:
    ha_edit_insert_on_bond(document, bond, element->id, NULL);
    break;
  case 3:
    ha_edit_reconnect_bond(document, bond, element->name ? element->name : "?", "v", NULL);
    break;
  case 4:
    ha_edit_change_kind(document, element->id, g_rand_int_range(random, 0, HA_N_KINDS), NULL);
    break;
  case 5:
    ha_edit_simplify(document, element->scope, NULL, 0);
    break;
  case 6:
    ha_edit_ground(document, element->id, NULL);
    break;
  case 7:
    ha_edit_group(document, ids, G_N_ELEMENTS(ids), NULL);
    break;
  default:
    added =
        ha_edit_ungroup(document, any_of_kind(document, random, HA_STATEMENT_INSTANCE)->id, NULL);
  }
  for (guint i = 0; added && i < added->len; i++)
    g_assert_nonnull(ha_document_get(document, g_array_index(added, HaId, i)));
}

static void test_random_edits_undo_and_redo(void) {
  g_autofree char *start = g_strconcat("\xEF\xBB\xBF"
                                       "bondgraph 1\r\n\r\nC c(1,  # one\r\n    q0 = 2)\r\n",
                                       motors, "v → c   # no line break", NULL);
  for (guint32 seed = 1; seed <= 30; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(HaDocument) document = read_text(start);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(texts, g_strdup(start));
    for (int i = 0; i < 120; i++) {
      (i % 3 ? edit_at_random : rework_at_random)(document, random);
      g_autofree char *text = ha_document_write(document);
      if (g_str_equal(text, texts->pdata[texts->len - 1]))
        continue;
      assert_reads_back(document, text);
      g_ptr_array_add(texts, g_steal_pointer(&text));
    }
    g_assert_cmpuint(texts->len, >, 30);
    for (guint i = texts->len - 1; i--;) {
      g_assert_true(ha_edit_undo(document));
      assert_text(document, texts->pdata[i]);
    }
    g_assert_false(ha_edit_is_modified(document));
    for (guint i = 1; i < texts->len; i++) {
      g_assert_true(ha_edit_redo(document));
      assert_text(document, texts->pdata[i]);
    }
    assert_reads_back(document, texts->pdata[texts->len - 1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/edit/move-changes-one-line", test_move_changes_one_line);
  g_test_add_func("/edit/arguments-keep-alignment", test_arguments_keep_alignment);
  g_test_add_func("/edit/entries-cannot-smuggle", test_entries_cannot_smuggle);
  g_test_add_func("/edit/new-statements-join-their-like", test_new_statements_join_their_like);
  g_test_add_func("/edit/chains-split-and-keep-ids", test_chains_split_and_keep_ids);
  g_test_add_func("/edit/renaming-respects-scopes", test_renaming_respects_scopes);
  g_test_add_func("/edit/renaming-cannot-change-a-meaning", test_renaming_cannot_change_a_meaning);
  g_test_add_func("/edit/plot-options-follow-renaming-and-deleting",
                  test_plot_options_follow_renaming_and_deleting);
  g_test_add_func("/edit/deleting-takes-bonds-and-plots", test_deleting_takes_bonds_and_plots);
  g_test_add_func("/edit/a-parameter-goes-from-its-instances-too",
                  test_a_parameter_goes_from_its_instances_too);
  g_test_add_func("/edit/values-keep-their-unit", test_values_keep_their_unit);
  g_test_add_func("/edit/fixes-mend-their-fault", test_fixes_mend_their_fault);
  g_test_add_func("/edit/a-linear-law-keeps-its-meaning", test_a_linear_law_keeps_its_meaning);
  g_test_add_func("/edit/ports-come-and-go-with-their-bonds",
                  test_ports_come_and_go_with_their_bonds);
  g_test_add_func("/edit/uses-follow-a-field", test_uses_follow_a_field);
  g_test_add_func("/edit/a-new-value-keeps-inner-comments", test_a_new_value_keeps_inner_comments);
  g_test_add_func("/edit/deleting-many-spares-a-namesake", test_deleting_many_spares_a_namesake);
  g_test_add_func("/edit/a-gesture-is-one-step", test_a_gesture_is_one_step);
  g_test_add_func("/edit/random-edits-undo-and-redo", test_random_edits_undo_and_redo);
  return g_test_run();
}
