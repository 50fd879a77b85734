/* The equations and causality panes, in the real window. */
#include "harness.h"

#include "app/causality-pane.h"
#include "app/formula-view.h"
#include "model/edit.h"

static const char CART[] = "param m = 2\nparam c = 1\nparam k = 5\n"
                           "Se F(1)\n1 v\nI mass(m)\nC spring(1 / k)\nR damper(c)\n"
                           "F -> v -> mass, spring, damper\n";

static void show_pane(HaWindow *window, const char *title) {
  ha_harness_click(ha_harness_find_label(window, title));
}

static void take_text(GObject *clipboard, GAsyncResult *result, gpointer text) {
  *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static char *copy_equations(HaWindow *window) {
  HA_WAIT_UNTIL(ha_harness_find_type(window, HA_TYPE_FORMULA_VIEW));
  ha_harness_settle();
  ha_harness_click(ha_harness_find_action(window, "equations.copy"));
  char *text = NULL;
  char *const *arrived = &text;
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(window)), NULL, take_text,
                                &text);
  HA_WAIT_UNTIL(*arrived);
  return text;
}

static bool is_selected(HaSession *session, const char *name) {
  HaId id = ha_document_find(ha_session_get_document(session), HA_NO_ID, name)->id;
  guint count = 0;
  const HaId *selection = ha_session_get_selection(session, &count);
  for (guint i = 0; i < count; i++)
    if (selection[i] == id)
      return true;
  return false;
}

static void test_equations_follow_the_model_and_can_be_copied(void) {
  HaWindow *window = ha_harness_open("cart.bgraph", CART);
  show_pane(window, "Equations");
  g_autofree char *text = copy_equations(window);
  g_assert_nonnull(strstr(text, "der(mass.p) = F - c / m * mass.p - k * spring.q\n"));
  g_assert_nonnull(strstr(text, "der(spring.q) = mass.p / m\n"));
  ha_harness_screenshot("equations");

  HaSession *session = ha_window_get_session(window);
  ha_edit_add_element(ha_session_get_document(session), HA_NO_ID, HA_KIND_R, 0, 300);
  ha_session_edited(session);
  HA_WAIT_UNTIL(ha_harness_find_label(window, "No Equations Yet"));
  ha_harness_close_all();
}

static void test_a_finding_or_a_step_selects_its_elements(void) {
  HaWindow *window = ha_harness_open(
      "clash.bgraph", "Se a(1)\nSe b(2)\n0 bus\nR lamp(1)\na -> bus -> lamp\nb -> bus\n");
  HaSession *session = ha_window_get_session(window);
  show_pane(window, "Causality");
  HA_WAIT_UNTIL(ha_harness_find_label(window, "1 causal conflict"));
  GtkWidget *pane = ha_harness_find_type(window, HA_TYPE_CAUSALITY_PANE);
  ha_harness_click(ha_harness_find_text(pane, "both impose"));
  HA_WAIT_UNTIL(is_selected(session, "a"));
  g_assert_true(is_selected(session, "b"));
  g_assert_false(is_selected(session, "lamp"));
  ha_harness_screenshot("causality");

  ha_harness_click(ha_harness_find_text(pane, "“b” is a source"));
  HA_WAIT_UNTIL(!is_selected(session, "a"));
  g_assert_true(is_selected(session, "b"));
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/explanations/equations-follow-the-model-and-can-be-copied",
                  test_equations_follow_the_model_and_can_be_copied);
  g_test_add_func("/explanations/a-finding-or-a-step-selects-its-elements",
                  test_a_finding_or_a_step_selects_its_elements);
  return ha_harness_run();
}
