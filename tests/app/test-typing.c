/* Typing in the real window: the model as text, and the inspector's help with formulas. */
#include "harness.h"

#include "app/canvas.h"
#include "app/inspector-completer.h"
#include "app/inspector-preview.h"
#include "model/edit.h"

#include <gtksourceview/gtksource.h>

static const char CART[] = "param stiffness = 50 [N/m]\n"
                           "Se push(5 * step(t - 1)) at (0, 0)\n"
                           "1 v at (100, 0)\n"
                           "C spring(1) at (100, 100)\n"
                           "R damper(1) at (200, 0)\n"
                           "push -> v -> spring, damper\n";

static HaWindow *window;

static HaSession *session(void) {
  return ha_window_get_session(window);
}

static const HaStatement *named(const char *name) {
  return ha_document_find(ha_session_get_document(session()), HA_NO_ID, name);
}

static void select_named(const char *name) {
  ha_session_select(session(), &named(name)->id, 1);
  ha_harness_settle();
}

static void assert_in_step(GtkTextBuffer *buffer, const char *part) {
  g_autofree char *shown = NULL, *written = ha_document_write(ha_session_get_document(session()));
  g_object_get(buffer, "text", &shown, NULL);
  g_assert_cmpstr(shown, ==, written);
  g_assert_nonnull(strstr(shown, part));
}

static bool has_tag(GtkTextBuffer *buffer, int line, int column, const char *tag) {
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_line_offset(buffer, &iter, line, column);
  return gtk_text_iter_has_tag(
      &iter, gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), tag));
}

static void type_in_the_text(void) {
  select_named("spring");
  ha_harness_keys(window, "alt+5");
  GtkTextBuffer *buffer =
      gtk_text_view_get_buffer(ha_harness_find_type(window, GTK_SOURCE_TYPE_VIEW));
  g_assert_nonnull(gtk_source_buffer_get_language(GTK_SOURCE_BUFFER(buffer)));
  g_assert_true(has_tag(buffer, 3, 0, "selected"));

  /* The cursor went to the selection, and now takes it along. */
  HaId damper = named("damper")->id;
  guint count = 0;
  ha_harness_keys(window, "Down ctrl+Right Right z");
  ha_harness_study(window);
  assert_in_step(buffer, "R damper(z1) at (200, 0)\n");
  g_assert_cmpuint(*ha_session_get_selection(session(), &count), ==, damper);
  g_assert_true(has_tag(buffer, 4, 9, "error"));
  ha_harness_keys(window, "ctrl+z");
  assert_in_step(buffer, CART);

  ha_harness_keys(window, "Escape Down");
  assert_in_step(buffer, "R damper(1) at (200, ");
  g_assert_cmpfloat(named("damper")->y, >, 0);
  ha_harness_keys(window, "alt+5 alt+1 ctrl+z");
  g_assert_nonnull(
      gtk_widget_get_ancestor(gtk_window_get_focus(GTK_WINDOW(window)), HA_TYPE_CANVAS));
  ha_harness_keys(window, "alt+5 Escape");
  assert_in_step(buffer, CART);
}

static void complete_a_name(void) {
  select_named("spring");
  ha_harness_keys(window, "Return End slash s t");
  HA_WAIT_UNTIL(ha_harness_find_type(window, HA_TYPE_COMPLETER));
  ha_harness_keys(window, "Tab Return");
  g_assert_cmpstr(named("spring")->arguments[0].text, ==, "1/stiffness");
  g_assert_nonnull(ha_harness_find_label(window, "= 0.02 m/N"));
}

static void edit_a_step(void) {
  select_named("push");
  g_assert_nonnull(ha_harness_find_type(window, HA_TYPE_PREVIEW));
  ha_harness_keys(window, "Return Tab Tab Tab 3 Return");
  g_assert_cmpstr(named("push")->arguments[0].text, ==, "5 * step(t - 3)");
}

/* One window serves all three, since opening it is most of the cost. */
static void test_text_and_formulas(void) {
  window = ha_harness_open("cart.bgraph", CART);
  type_in_the_text();
  complete_a_name();
  edit_a_step();
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/typing/text-and-formulas", test_text_and_formulas);
  return ha_harness_run();
}
