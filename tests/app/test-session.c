#include "app/session.h"
#include "model/edit.h"

static const char OSCILLATOR[] = "param m = 2\n"
                                 "param k = 50\n"
                                 "param w = sqrt(k / m)\n"
                                 "1 v\n"
                                 "I mass(m)\n"
                                 "C spring(1 / k, q0 = 1)\n"
                                 "R damper(3)\n"
                                 "v -> mass, spring, damper\n";

static const char NESTED[] = "component Coil\n"
                             "  port pin\n"
                             "  I turns(1)\n"
                             "  pin -> turns\n"
                             "end\n"
                             "component Motor\n"
                             "  port pin\n"
                             "  Coil armature\n"
                             "  pin -> armature.pin\n"
                             "end\n"
                             "Se battery(1)\n"
                             "Motor left\n"
                             "battery -> left.pin\n";

static HaStudy *await_study(HaSession *session) {
  while (ha_session_is_studying(session))
    g_main_context_iteration(NULL, TRUE);
  return ha_session_get_study(session);
}

static HaSession *open_text(const char *text) {
  HaSession *session = ha_session_new(ha_document_read(text, strlen(text), NULL));
  await_study(session);
  return session;
}

static HaId id_in(HaSession *session, HaId scope, const char *name) {
  return ha_document_find(ha_session_get_document(session), scope, name)->id;
}

static HaId component_id(HaSession *session, const char *name) {
  return ha_document_find_component(ha_session_get_document(session), name)->id;
}

static double value_of(HaSession *session, const char *name) {
  const HaGraph *graph = ha_session_get_study(session)->graph;
  const HaParameter *parameter = &graph->parameters[ha_graph_find_parameter(graph, name)];
  return ha_session_get_values(session)[parameter->symbol->symbol->index];
}

static void count(guint *counter) {
  ++*counter;
}

static int first_fault_line(HaSession *session) {
  const HaDiagnostics *diagnostics = await_study(session)->diagnostics;
  g_assert_cmpuint(diagnostics->len, >, 0);
  return ((const HaDiagnostic *)diagnostics->pdata[0])->position.line;
}

static void test_burst_of_edits_ends_in_the_latest_study(void) {
  enum { EDITS = 30 };
  g_autoptr(HaSession) session = open_text("");
  guint studies = 0;
  g_signal_connect_swapped(session, "study-changed", G_CALLBACK(count), &studies);
  for (int i = 0; i < EDITS; i++) {
    ha_edit_add_element(ha_session_get_document(session), HA_NO_ID, HA_KIND_R, i, 0);
    ha_session_edited(session);
  }
  g_assert_cmpuint(ha_session_get_study(session)->graph->n_elements, ==, 0);
  g_assert_cmpuint(await_study(session)->graph->n_elements, ==, EDITS);
  g_assert_cmpuint(studies, ==, 2);
}

static void test_move_studies_nothing(void) {
  g_autoptr(HaSession) session = open_text(OSCILLATOR);
  HaDocument *document = ha_session_get_document(session);
  guint changes = 0;
  g_signal_connect_swapped(session, "document-changed", G_CALLBACK(count), &changes);
  ha_edit_move(document, id_in(session, HA_NO_ID, "spring"), 40, -80);
  ha_session_edited(session);
  g_assert_false(ha_session_is_studying(session));
  ha_edit_undo(document);
  ha_session_edited(session);
  g_assert_false(ha_session_is_studying(session));
  g_assert_cmpuint(changes, ==, 2);
}

static void test_diagnostics_keep_their_lines_right(void) {
  g_autoptr(HaSession) session = open_text("Se push(1) at (0,\n0)\nR load(nobody)\npush -> load\n");
  HaDocument *document = ha_session_get_document(session);
  g_assert_cmpint(first_fault_line(session), ==, 3);
  g_assert_true(ha_edit_replace_statement(document, id_in(session, HA_NO_ID, "push"),
                                          "Se push(1) at (5, 5)", NULL));
  ha_session_edited(session);
  g_assert_cmpint(first_fault_line(session), ==, 2);
}

static void test_slide_keeps_the_equations(void) {
  g_autoptr(HaSession) session = open_text(OSCILLATOR);
  g_autoptr(HaStudy) study = ha_study_ref(ha_session_get_study(session));
  guint gesture = ha_session_new_gesture(session), studies = 0;
  g_signal_connect_swapped(session, "study-changed", G_CALLBACK(count), &studies);
  ha_session_slide(session, "k", "72", 72, gesture);
  ha_session_slide(session, "k", "200", 200, gesture);
  g_assert_true(await_study(session) == study);
  g_assert_cmpuint(studies, ==, 2);
  g_assert_cmpfloat_with_epsilon(value_of(session, "w"), 10, 1e-12);

  ha_edit_undo(ha_session_get_document(session));
  ha_session_edited(session);
  await_study(session);
  g_assert_cmpfloat_with_epsilon(value_of(session, "w"), 5, 1e-12);
  g_assert_false(ha_edit_is_modified(ha_session_get_document(session)));
}

static void test_slide_during_a_study_is_not_lost(void) {
  g_autoptr(HaSession) session = open_text(OSCILLATOR);
  g_assert_true(ha_edit_set_value(ha_session_get_document(session), "m", "8", NULL));
  ha_session_edited(session);
  ha_session_slide(session, "k", "200", 200, ha_session_new_gesture(session));
  await_study(session);
  g_assert_cmpfloat_with_epsilon(value_of(session, "w"), 5, 1e-12);
  g_assert_cmpfloat(value_of(session, "m"), ==, 8);
}

static void test_slide_reaches_the_settings(void) {
  g_autofree char *text = g_strconcat(OSCILLATOR, "simulate(stop = 100 / w)\n", NULL);
  g_autoptr(HaSession) session = open_text(text);
  ha_session_slide(session, "k", "200", 200, ha_session_new_gesture(session));
  g_assert_cmpfloat_with_epsilon(await_study(session)->graph->settings.stop, 10, 1e-12);
}

static void test_slide_into_a_fault_reports_it(void) {
  g_autoptr(HaSession) session = open_text(OSCILLATOR);
  ha_session_slide(session, "k", "-1", -1, ha_session_new_gesture(session));
  g_assert_true(ha_diagnostics_block(await_study(session)->diagnostics));
}

static void test_deleted_leaves_the_selection(void) {
  g_autoptr(HaSession) session = open_text(OSCILLATOR);
  HaId ids[] = {id_in(session, HA_NO_ID, "mass"), id_in(session, HA_NO_ID, "damper")};
  guint changes = 0, selected;
  g_signal_connect_swapped(session, "selection-changed", G_CALLBACK(count), &changes);
  ha_session_select(session, ids, 2);
  ha_session_select(session, ids, 2);
  ha_edit_delete(ha_session_get_document(session), ids[0]);
  ha_session_edited(session);
  g_assert_cmpuint(ha_session_get_selection(session, &selected)[0], ==, ids[1]);
  g_assert_cmpuint(selected, ==, 1);
  g_assert_cmpuint(changes, ==, 2);
  await_study(session);
}

static void test_scope_follows_renaming_and_deletion(void) {
  g_autoptr(HaSession) session = open_text(NESTED);
  HaDocument *document = ha_session_get_document(session);
  HaId motor = component_id(session, "Motor"), coil = component_id(session, "Coil");
  ha_session_enter(session, motor, "left");
  ha_session_enter(session, coil, "armature");
  g_assert_cmpstr(ha_session_get_scope_path(session), ==, "left.armature");

  g_assert_true(ha_edit_rename(document, id_in(session, HA_NO_ID, "left"), "right", NULL));
  ha_session_edited(session);
  g_assert_cmpstr(ha_session_get_scope_path(session), ==, "right.armature");

  ha_edit_delete(document, coil);
  ha_session_edited(session);
  g_assert_cmpuint(ha_session_get_scope(session), ==, motor);
  ha_session_leave(session);
  g_assert_cmpuint(ha_session_get_scope(session), ==, HA_NO_ID);
  g_assert_null(ha_session_get_scope_path(session));
  await_study(session);
}

static void test_reveal_goes_where_the_element_is(void) {
  g_autoptr(HaSession) session = open_text(NESTED);
  HaId coil = component_id(session, "Coil");
  HaId turns = id_in(session, coil, "turns"), battery = id_in(session, HA_NO_ID, "battery");
  guint selected;
  ha_session_reveal(session, &turns, 1);
  g_assert_cmpuint(ha_session_get_scope(session), ==, coil);
  g_assert_cmpuint(ha_session_get_selection(session, &selected)[0], ==, turns);
  ha_session_reveal(session, &battery, 1);
  g_assert_cmpuint(ha_session_get_scope(session), ==, HA_NO_ID);
  g_assert_cmpuint(ha_session_get_selection(session, &selected)[0], ==, battery);
}

static void test_session_ends_without_waiting_for_its_study(void) {
  HaSession *session = ha_session_new(ha_document_read(OSCILLATOR, strlen(OSCILLATOR), NULL));
  g_assert_true(ha_session_is_studying(session));
  g_assert_finalize_object(session);
  /* The worker's answer, which nobody is left to take. */
  g_main_context_iteration(NULL, TRUE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/session/burst-of-edits-ends-in-the-latest-study",
                  test_burst_of_edits_ends_in_the_latest_study);
  g_test_add_func("/session/move-studies-nothing", test_move_studies_nothing);
  g_test_add_func("/session/diagnostics-keep-their-lines-right",
                  test_diagnostics_keep_their_lines_right);
  g_test_add_func("/session/slide-keeps-the-equations", test_slide_keeps_the_equations);
  g_test_add_func("/session/slide-during-a-study-is-not-lost",
                  test_slide_during_a_study_is_not_lost);
  g_test_add_func("/session/slide-reaches-the-settings", test_slide_reaches_the_settings);
  g_test_add_func("/session/slide-into-a-fault-reports-it", test_slide_into_a_fault_reports_it);
  g_test_add_func("/session/deleted-leaves-the-selection", test_deleted_leaves_the_selection);
  g_test_add_func("/session/scope-follows-renaming-and-deletion",
                  test_scope_follows_renaming_and_deletion);
  g_test_add_func("/session/reveal-goes-where-the-element-is",
                  test_reveal_goes_where_the_element_is);
  g_test_add_func("/session/session-ends-without-waiting-for-its-study",
                  test_session_ends_without_waiting_for_its_study);
  return g_test_run();
}
