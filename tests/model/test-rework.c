/* The text that reworking leaves. That it changes no result is for derive/test-invariance.c. */
#include "model/library.h"
#include "model/rework.h"

#include <glib/gstdio.h>
#include <string.h>

static HaDocument *document;
static char *original;

static void start(const char *text) {
  g_clear_pointer(&document, ha_document_free);
  g_free(original);
  original = g_strdup(text);
  document = ha_document_read(text, strlen(text), NULL);
}

static HaId id(const char *name) {
  const HaStatement *statement = ha_document_find(document, HA_NO_ID, name);
  g_assert_nonnull(statement);
  return statement->id;
}

static HaId bond(guint index) {
  return ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_BONDS)->bonds[index].id;
}

#define IDS(...) (const HaId[]){__VA_ARGS__}, sizeof((const HaId[]){__VA_ARGS__}) / sizeof(HaId)

/* It must have been one step, which is then undone. */
static void expect(const char *expected) {
  g_autofree char *text = ha_document_write(document);
  g_assert_cmpstr(text, ==, expected);
  g_assert_true(ha_edit_undo(document));
  g_autofree char *undone = ha_document_write(document);
  g_assert_cmpstr(undone, ==, original);
}

static GError *refusal;

static void expect_refusal(bool done, const char *words) {
  g_assert_false(done);
  g_assert_nonnull(refusal);
  if (!strstr(refusal->message, words))
    g_error("“%s” is not in: %s", words, refusal->message);
  g_clear_error(&refusal);
  g_assert_false(ha_edit_is_modified(document));
}

static bool added(GArray *ids) {
  g_autoptr(GArray) taken = ids;
  return taken != NULL;
}

static const char CART[] = "param m = 2 [kg] \"Mass\"\n"
                           "param k = 25 * m\n"
                           "param unused = 1\n\n"
                           "signal push = step(t) at (0, 100)\n\n"
                           "Se u(push) at (0, 0)\n"
                           "1  v at (120, 0)\n"
                           "I  mass(m) at (240, 0) # heavy\n"
                           "C  c(1 / k + 0 * mass.f) at (120, -100)\n\n"
                           "u -> v -> mass, c # all\n\n"
                           "plot mass.f, v.f\n";

static void test_a_fragment_brings_what_it_needs(void) {
  start(CART);
  g_autofree char *text = ha_fragment_write(document, IDS(id("c"), id("v"), id("u"), bond(1)));
  g_assert_cmpstr(
      text, ==,
      "bondgraph 1\n\nparam m = 2 [kg] \"Mass\"\nparam k = 25 * m\n\nsignal push = step(t)\n\n"
      "Se u(push) at (0, 0)\n1  v at (120, 0)\nC  c(1 / k + 0 * mass.f) at (120, -100)\n\n"
      "u -> v -> c\n");
  g_assert_null(ha_fragment_write(document, IDS(bond(0))));

  start("component A(n = 2, d)\n  R r(n * y)\n  var y\n  equation y = d\n  B b\nend\ncomponent "
        "B\nend\n");
  HaId scope = ha_document_find_component(document, "A")->id;
  g_autofree char *inner =
      ha_fragment_write(document, IDS(ha_document_find(document, scope, "r")->id,
                                      ha_document_find(document, scope, "b")->id));
  g_assert_cmpstr(
      inner, ==,
      "bondgraph 1\n\ncomponent B\nend\n\nparam n = 2\nparam d = 1\n\nvar y\n\nR r(n * y)\nB b\n\n"
      "equation y = d\n");
}

static void test_a_duplicate_shares_parameters_and_signals(void) {
  start(CART);
  g_assert_true(
      added(ha_edit_duplicate(document, IDS(id("u"), id("v"), id("mass"), id("c")), 0, 200, NULL)));
  g_autoptr(GString) expected = g_string_new(CART);
  g_string_replace(
      expected, "\nu -> v -> mass, c # all\n",
      "Se u2(push) at (0, 200)\n1  v2 at (120, 200)\nI  mass2(m) at (240, 200) # heavy\n"
      "C  c2(1 / k + 0 * mass2.f) at (120, 100)\n\n"
      "u -> v -> mass, c # all\nu2 -> v2 -> mass2, c2 # all\n",
      1);
  expect(expected->str);
}

static void test_a_rule_is_neither_doubled_nor_shared(void) {
  static const char ball[] =
      "state h(der = m.f)\nI m(1)\nI n(1)\nwhen h < 0 then m.p = -m.p, h = 0\n";
  start(ball);
  g_autofree char *text = ha_fragment_write(document, IDS(id("m")));
  ha_edit_begin(document, "Cut and paste", 0);
  ha_edit_delete(document, id("m"));
  g_assert_true(added(ha_edit_paste(document, HA_NO_ID, text, 0, 0, NULL)));
  ha_edit_end(document);
  expect("state h(der = m.f)\nI n(1)\nI m(1)\nwhen h < 0 then m.p = -m.p, h = 0\n");

  start("I m(1)\nI n(1)\nwhen t > 1 then n.p = n.p + 1, m.p = 0\n");
  g_assert_true(added(ha_edit_duplicate(document, IDS(id("m")), 0, 0, NULL)));
  expect("I m(1)\nI n(1)\nI m2(1)\nwhen t > 1 then n.p = n.p + 1, m.p = 0\nwhen t > 1 then m2.p = "
         "0\n");
}

static void test_only_what_means_the_same_is_shared(void) {
  start("param a = 1\nparam b = 2*a\nparam c = 3\nparam f0 = 1\n");
  g_assert_true(added(ha_edit_paste(
      document, HA_NO_ID,
      "param b = 2 * a\nparam a = 5\nparam c = 3 \"same\"\nparam f0 = 2\nTF n(b * c * f0 * a2)", 0,
      0, NULL)));
  expect("param a = 1\nparam b = 2*a\nparam c = 3\nparam f0 = 1\n"
         "param b2 = 2 * a3\nparam a3 = 5\nparam f_2 = 2\n\nTF n(b2 * c * f_2 * a2)\n");

  start("component A\n  B b\nend\n\ncomponent B\n  R r(1)\nend\n");
  g_assert_true(added(ha_edit_paste(
      document, HA_NO_ID,
      "component A\n B b at (0, 0) # same\nend\ncomponent B\nR r( 1 )\nend\nA a", 0, 0, NULL)));
  expect("component A\n  B b\nend\n\ncomponent B\n  R r(1)\nend\n\nA a\n");
  g_assert_true(added(ha_edit_paste(
      document, HA_NO_ID, "component A\nB b\nend\ncomponent B\nR r(2)\nend\nA a", 0, 0, NULL)));
  expect("component A\n  B b\nend\n\ncomponent B\n  R r(1)\nend\n\n"
         "component A_2\n  B_2 b\nend\n\ncomponent B_2\n  R r(2)\nend\n\nA_2 a\n");
}

static void test_pasting_neither_hides_nor_loses_a_built_in(void) {
  start("Gear g(2)\n");
  g_assert_true(
      added(ha_edit_paste(document, HA_NO_ID, "component Gear\nend\nGear h", 0, 0, NULL)));
  g_assert_cmpstr(ha_document_get(document, id("h"))->type, ==, "Gear_2");
  start("component Gear\nend\n");
  g_assert_true(added(ha_edit_paste(document, HA_NO_ID, "Gear g(2)", 0, 0, NULL)));
  g_autoptr(HaLibrary) library = ha_library_new(document, NULL);
  g_assert_cmpuint(ha_library_find(library, ha_document_get(document, id("g"))->type)->n_ports, ==,
                   2);
}

static void test_faulty_text_is_pasted_whole(void) {
  start("param k = 1\n");
  g_assert_true(added(ha_edit_paste(
      document, HA_NO_ID, "end\nparam k = 2\n# why\nR r(k * \nC c(1,5)\n?? k\n", 0, 0, NULL)));
  expect("param k = 1\nparam k2 = 2\n\n# why\nR r(k2 * \nC c(1,5)\n?? k2\n");
  expect_refusal(added(ha_edit_paste(document, HA_NO_ID, "Dear Sir\n\xff", 0, 0, &refusal)),
                 "no part");
  expect_refusal(added(ha_edit_paste(document, HA_NO_ID, "bondgraph 9\nR r(1)", 0, 0, &refusal)),
                 "newer");
}

static void test_bonds_are_rerouted_in_place(void) {
  start("0 n\nTF g(2)\nR r(1)\nu -> v -> a, b, g # all\n");
  g_assert_true(ha_edit_insert_on_bond(document, bond(0), id("n"), NULL));
  expect("0 n\nTF g(2)\nR r(1)\nu -> n -> v -> a, b, g # all\n");
  g_assert_true(ha_edit_insert_on_bond(document, bond(1), id("n"), NULL));
  expect("0 n\nTF g(2)\nR r(1)\nu -> v -> n, b, g # all\nn -> a\n");
  HaId moved = bond(2);
  g_assert_true(ha_edit_reconnect_bond(document, moved, "n", "b", NULL));
  g_assert_cmpstr(ha_document_get_bond(document, moved, NULL)->from.name, ==, "n");
  expect("0 n\nTF g(2)\nR r(1)\nu -> v -> a, g # all\nn -> b\n");
  expect_refusal(ha_edit_insert_on_bond(document, bond(0), id("g"), &refusal), "bonded already");
  expect_refusal(ha_edit_insert_on_bond(document, bond(0), id("r"), &refusal), "Only a junction");
  expect_refusal(ha_edit_reconnect_bond(document, bond(0), "u", "u", &refusal), "different ends");
}

static void test_a_new_kind_keeps_what_still_applies(void) {
  static const struct {
    const char *before;
    HaKind kind;
    const char *after;
  } cases[] = {
      {"C  x(2, q0 = 1, domain = thermal) \"d\" # c\nj -> x\nplot x.q, x.e\nplot x.q\n", HA_KIND_SE,
       "Se x(2, domain = thermal) \"d\" # c\nx -> j\nplot x.e\n"},
      {"Se x(12 - f)\nx -> j\n", HA_KIND_R, "R  x(1)\nj -> x\n"},
      {"R x(e = f^3) at (0, 0)\nj -> x\n", HA_KIND_ONE, "1 x at (0, 0)\nj -> x\n"},
      {"0 x\nj -> x\nj -> x\n", HA_KIND_GY, "GY x(1)\nj -> x\nx -> j\n"},
      {"TF x(n)\nj -> x -> j\n", HA_KIND_IC,
       "IC x(energy = p1^2 / 2 + q2^2 / 2)\nj -> x.port1\nj -> x.port2\n"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *before = g_strconcat("1 j\n", cases[i].before, NULL);
    g_autofree char *after = g_strconcat("1 j\n", cases[i].after, NULL);
    start(before);
    g_assert_true(ha_edit_change_kind(document, id("x"), cases[i].kind, NULL));
    expect(after);
  }
  start("Se u(1)\nR r(1)\nu -> r\n1 j\nj -> a, b\n");
  expect_refusal(ha_edit_change_kind(document, id("u"), HA_KIND_C, &refusal), "Put a junction");
  expect_refusal(ha_edit_change_kind(document, id("j"), HA_KIND_C, &refusal), "has 2 bonds");
}

static void test_simplifying_keeps_comments_domains_and_signs(void) {
  start(
      "Se u(1)\n0 a(domain = thermal) # hot\n1 b\n1 c\n0 flip\nR r(a.e)\nI m(1)\nC s(1)\nSf w(1)\n"
      "u -> a -> b -> r, flip\nc -> b # back\nc -> m, s\nw -> flip\nplot c.f\n");
  g_assert_cmpuint(ha_edit_simplify(document, HA_NO_ID, IDS(id("flip"))), ==, 0);
  g_assert_cmpuint(ha_edit_simplify(document, HA_NO_ID, NULL, 0), ==, 2);
  expect("Se u(1)\n# hot\n1 b(domain = thermal)\n0 flip\nR r(u.e)\nI m(1)\nC s(1)\nSf w(1)\n"
         "u -> b -> r, flip\n# back\nb -> m, s\nw -> flip\nplot b.f\n");
}

static void test_simplifying_loses_no_pin(void) {
  start("Se u(1)\n1 v\n0 a\n1 w\nI m(1)\nI n(2)\nR r(1)\nR s(1)\n"
        "u -> v -> m, a\na -> n stroke head\nv -> w stroke tail\nw -> r, s\n");
  g_assert_cmpuint(ha_edit_simplify(document, HA_NO_ID, NULL, 0), ==, 1);
  expect("Se u(1)\n1 v\n1 w\nI m(1)\nI n(2)\nR r(1)\nR s(1)\n"
         "u -> v -> m, n stroke head\nv -> w stroke tail\nw -> r, s\n");
}

static void test_only_a_true_zero_is_grounded(void) {
  static const char *const refused[][2] = {
      {"Se z(0 [degC])\nz -> g\n", "could change"},
      {"Se z(5)\nz -> g\n", "could change"},
      {"C z(5)\ng -> z\n", "could change"},
      {"Se z(0)\nz -> g\nplot z.f\n", "uses “z”"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_autofree char *text =
        g_strconcat("0 g\n1 b\nSe u(1)\nR r(1)\nu -> b -> r, g\n", refused[i][0], NULL);
    start(text);
    expect_refusal(ha_edit_ground(document, id("g"), &refusal), refused[i][1]);
  }
  start("0 g\n1 b\nSe u(1)\nSe z(0)\nR r(1)\nR x(1)\nu -> b -> r, g\nz -> g -> x\n");
  g_assert_true(ha_edit_ground(document, id("g"), NULL));
  expect("0 g\nSe u(1)\nSe z(0)\nR r(1)\nR x(1)\nu -> r\nz -> g -> x\n");
}

static void test_a_group_has_ports_and_arguments(void) {
  start(CART);
  HaId instance = ha_edit_group(document, IDS(id("v"), id("c")), NULL);
  g_autofree char *grouped = ha_document_write(document);
  g_assert_cmpstr(grouped, ==,
                  "component Part1(k, mass_f)\n  port in at (0, 0)\n  port out at (240, 0)\n  1  v "
                  "at (120, 0)\n"
                  "  C  c(1 / k + 0 * mass_f) at (120, -100)\n  in -> v -> out, c\nend\n\n"
                  "param m = 2 [kg] \"Mass\"\nparam k = 25 * m\nparam unused = 1\n\nsignal push = "
                  "step(t) at (0, 100)\n\n"
                  "Se u(push) at (0, 0)\nI  mass(m) at (240, 0) # heavy\nPart1 part1(k = k, mass_f "
                  "= mass.f) at (120, 0)\n\n"
                  "u -> part1.in # all\npart1.out -> mass\n\nplot mass.f, part1.v.f\n");
  g_assert_cmpuint(instance, ==, id("part1"));
  start(grouped);
  g_assert_true(added(ha_edit_ungroup(document, id("part1"), NULL)));
  expect("param m = 2 [kg] \"Mass\"\nparam k = 25 * m\nparam unused = 1\n\nsignal push = step(t) "
         "at (0, 100)\n\n"
         "Se u(push) at (0, 0)\nI  mass(m) at (240, 0) # heavy\n1  v at (120, 0)\n"
         "C  c(1 / k + 0 * mass.f) at (120, -100)\n\nu -> v # all\nv -> mass\nv -> c\n\nplot "
         "mass.f, v.f\n");

  start("component A\nport a\n0 n\na -> n\nend\nA x\n0 k\nk -> x\nplot x.a.power\nA y(3)\n");
  expect_refusal(added(ha_edit_ungroup(document, id("x"), &refusal)), "“x.a.power” is in use");
  expect_refusal(added(ha_edit_ungroup(document, id("y"), &refusal)), "Mend");
}

static void test_a_saved_component_is_copied_into_models(void) {
  start("component Outer \"Mine\"\n  Inner i\n  Gear g(2)\nend\ncomponent Inner\n  R r(1) # "
        "one\nend\n");
  g_assert_true(ha_personal_save(document, "Outer", false, NULL));
  g_assert_true(ha_personal_save(document, "Outer", false, NULL));
  expect_refusal(ha_personal_save(document, "Gear", false, &refusal), "built in");

  start("component Inner\nend\n");
  g_autoptr(HaLibrary) library = ha_library_new(document, NULL);
  g_autoptr(GPtrArray) saved = ha_library_list_personal(library);
  g_assert_cmpuint(saved->len, ==, 1);
  g_assert_cmpstr(((const HaComponent *)saved->pdata[0])->description, ==, "Mine");
  g_assert_null(ha_library_find(library, "Outer"));
  for (int i = 0; i < 2; i++) {
    g_autofree char *name = ha_edit_adopt_personal(document, "Outer", NULL);
    g_assert_cmpstr(name, ==, "Outer");
  }
  expect("component Inner\nend\n\ncomponent Outer \"Mine\"\n  Inner_2 i\n  Gear g(2)\nend\n\n"
         "component Inner_2\n  R r(1) # one\nend\n");

  start("component Outer\nend\n");
  expect_refusal(ha_personal_save(document, "Outer", false, &refusal), "another component");
  g_assert_true(ha_personal_save(document, "Outer", true, NULL));
  expect_refusal(ha_edit_adopt_personal(document, "Inner", &refusal) != NULL, "no longer");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autofree char *data_home = g_dir_make_tmp("halfarrow-XXXXXX", NULL);
  g_assert_nonnull(data_home);
  g_setenv("XDG_DATA_HOME", data_home, TRUE);
  g_test_add_func("/rework/a-fragment-brings-what-it-needs", test_a_fragment_brings_what_it_needs);
  g_test_add_func("/rework/a-duplicate-shares-parameters-and-signals",
                  test_a_duplicate_shares_parameters_and_signals);
  g_test_add_func("/rework/only-what-means-the-same-is-shared",
                  test_only_what_means_the_same_is_shared);
  g_test_add_func("/rework/pasting-neither-hides-nor-loses-a-built-in",
                  test_pasting_neither_hides_nor_loses_a_built_in);
  g_test_add_func("/rework/faulty-text-is-pasted-whole", test_faulty_text_is_pasted_whole);
  g_test_add_func("/rework/bonds-are-rerouted-in-place", test_bonds_are_rerouted_in_place);
  g_test_add_func("/rework/a-new-kind-keeps-what-still-applies",
                  test_a_new_kind_keeps_what_still_applies);
  g_test_add_func("/rework/simplifying-keeps-comments-domains-and-signs",
                  test_simplifying_keeps_comments_domains_and_signs);
  g_test_add_func("/rework/simplifying-loses-no-pin", test_simplifying_loses_no_pin);
  g_test_add_func("/rework/only-a-true-zero-is-grounded", test_only_a_true_zero_is_grounded);
  g_test_add_func("/rework/a-group-has-ports-and-arguments", test_a_group_has_ports_and_arguments);
  g_test_add_func("/rework/a-saved-component-is-copied-into-models",
                  test_a_saved_component_is_copied_into_models);
  g_test_add_func("/rework/a-rule-is-neither-doubled-nor-shared",
                  test_a_rule_is_neither_doubled_nor_shared);
  int status = g_test_run();
  static const char *const made[] = {"halfarrow/components/Outer.bgraph", "halfarrow/components",
                                     "halfarrow", ""};
  for (guint i = 0; i < G_N_ELEMENTS(made); i++) {
    g_autofree char *path = g_build_filename(data_home, made[i], NULL);
    g_remove(path);
  }
  return status;
}
