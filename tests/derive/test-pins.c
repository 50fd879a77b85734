/* Pinned strokes: in the file, on the graph and in the equations. */
#include "model/edit.h"
#include "model/rework.h"
#include "trial.h"

#include <math.h>
#include <string.h>

/* Two masses on a lever of ratio 2, and a damper: 1.5 dv/dt = 3 - 0.5 v. */
#define LEVER "Se F(3); 1 a; 1 b; I m1(1); TF n(0.5); I m2(2); R d(0.5); a -> n -> b; "

static void test_a_pin_chooses_the_state_and_changes_no_result(void) {
  static const char *const cases[][2] = {
      {LEVER "F -> a -> m1, d; b -> m2", "m1.p"},
      {LEVER "F -> a -> m1 stroke head, d; b -> m2", "m1.p"},
      {LEVER "F -> a -> m1 stroke tail, d; b -> m2", "m2.p"},
      {LEVER "F -> a -> m1, d; b -> m2 stroke head", "m2.p"},
      {LEVER "F -> a -> m1, d; Pass x; b -> x -> m2;"
             "component Pass; port i; port o; i -> o stroke head; end",
       "m2.p"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HaStudy) study = trial_study(cases[i][0]);
    g_assert_cmpuint(study->diagnostics->len, ==, 0);
    g_assert_cmpstrv(ha_system_state_names(study->system), ((const char *[]){cases[i][1], NULL}));
    guint n_pinned = 0;
    for (guint bond = 0; bond < study->graph->n_bonds; bond++) {
      guint8 marks = study->causality->bond_marks[bond];
      n_pinned += (marks & HA_MARK_PINNED) != 0;
      g_assert_cmpint((marks & HA_MARK_DERIVATIVE) != 0, ==,
                      ha_system_dependent_bonds(study->system)[bond]);
    }
    g_assert_cmpuint(n_pinned, ==, i > 0);
    double speed = 6 * (1 - exp(-10.0 / 3));
    EXPECT_END(cases[i][0], "m1.f,m2.f", 1e-5, speed, speed / 2);
  }
}

static void test_a_pin_settles_a_free_choice(void) {
  for (int at_head = 0; at_head < 2; at_head++) {
    g_autofree char *text = g_strdup_printf(
        "Se u(6); 1 i; R a(1); R b(2); u -> i -> a, b stroke %s", at_head ? "head" : "tail");
    g_autoptr(HaStudy) study = trial_study(text);
    const HaElement *a = &study->graph->elements[ha_graph_find_element(study->graph, "a")];
    g_assert_cmpint(study->causality->strokes[a->ports[0].bond], ==,
                    at_head ? HA_STROKE_AT_FROM : HA_STROKE_AT_TO);
    EXPECT_END(text, "b.e", 1e-12, 4);
  }
}

static void test_a_pin_that_cannot_hold_is_ignored_with_its_reason(void) {
  static const char *const cases[][2] = {
      {LEVER "F -> a stroke tail -> m1, d; b -> m2", "from “F” to “a” cannot hold|imposes its"},
      {LEVER "F -> a -> m1, d stroke head; b -> m2", "derivative causality without need"},
      {LEVER "F -> a -> m1 stroke head, d; b -> m2 stroke head", "between “a” and “m1” is passed"},
      {LEVER "F -> a -> m1, d; Pass x; b -> x stroke tail -> m2 stroke head;"
             "component Pass; port i; port o; i -> o; end",
       "pinned at its other end"},
      {"var y; Se u(y); 1 v; I m(1); R r(1); u -> v -> m stroke head, r; equation m.f = t",
       "“m”, which the equations fix"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    trial_expect_fault(cases[i][0], HA_RUN_DONE, cases[i][1]);
}

static void expect_text(const HaDocument *document, const char *part) {
  g_autofree char *text = ha_document_write(document);
  if (!strstr(text, part))
    g_error("“%s” is not in:\n%s", part, text);
}

static void test_edits_keep_a_pin_at_its_element(void) {
  static const char TEXT[] = "Se stroke(1)\n1 head\n0 n\nR r(1)\nR s(1)\n"
                             "stroke -> head -> n, r # kept\nn -> s\n";
  g_autoptr(HaDocument) document = ha_document_read(TEXT, strlen(TEXT), NULL);
  HaId bond = ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_BONDS)->bonds[1].id;
  ha_edit_pin_stroke(document, bond, HA_PIN_HEAD);
  ha_edit_bend_bond(document, bond, 0, 20);
  expect_text(document, "stroke -> head -> n bend (0, 20) stroke head, r # kept\n");
  ha_edit_pin_stroke(document, bond, HA_PIN_TAIL);
  ha_edit_bend_bond(document, bond, 0, 0);
  g_assert_true(ha_edit_rename(document, ha_document_find(document, 0, "head")->id, "v", NULL));
  expect_text(document, "stroke -> v -> n stroke tail, r # kept\n");
  ha_edit_reverse_bond(document, bond);
  expect_text(document, "n -> v stroke head");
  ha_edit_delete(document, ha_document_find(document, HA_NO_ID, "r")->id);
  g_assert_cmpint(ha_document_get_bond(document, bond, NULL)->pin, ==, HA_PIN_HEAD);

  HaId inside[] = {ha_document_find(document, 0, "n")->id, ha_document_find(document, 0, "s")->id};
  HaId part = ha_edit_group(document, inside, G_N_ELEMENTS(inside), NULL);
  expect_text(document, "-> v stroke head");
  g_autoptr(GArray) freed = ha_edit_ungroup(document, part, NULL);
  g_assert_cmpuint(freed->len, ==, G_N_ELEMENTS(inside));
  expect_text(document, "n -> v stroke head");
  while (ha_edit_undo(document))
    continue;
  expect_text(document, TEXT);
  trial_expect_fault("Se u(1); R r(1); u -> r stroke left", HA_RUN_BAD_MODEL, "“head” or the");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pins/a-pin-chooses-the-state-and-changes-no-result",
                  test_a_pin_chooses_the_state_and_changes_no_result);
  g_test_add_func("/pins/a-pin-settles-a-free-choice", test_a_pin_settles_a_free_choice);
  g_test_add_func("/pins/a-pin-that-cannot-hold-is-ignored-with-its-reason",
                  test_a_pin_that_cannot_hold_is_ignored_with_its_reason);
  g_test_add_func("/pins/edits-keep-a-pin-at-its-element", test_edits_keep_a_pin_at_its_element);
  return g_test_run();
}
