/* The inspector, in the real window: each part of the language is made without touching the file.
 */
#include "harness.h"

#include "app/canvas.h"
#include "app/inspector.h"
#include "model/edit.h"

#include <locale.h>

static const char CART[] = "Se push(1) at (0, 0)\n"
                           "1 v(domain = translational) at (100, 0)\n"
                           "I mass(2) at (200, 0)\n"
                           "C spring(1 / 4) at (100, 100)\n"
                           "push -> v -> mass, spring\n"
                           "plot mass.f\n";

static HaWindow *window;

static HaSession *session(void) {
  return ha_window_get_session(window);
}

static HaDocument *document(void) {
  return ha_session_get_document(session());
}

static gpointer inspector(void) {
  return ha_harness_find_type(window, HA_TYPE_INSPECTOR);
}

static GtkWidget *focus(void) {
  return gtk_window_get_focus(GTK_WINDOW(window));
}

static bool canvas_has_focus(void) {
  return gtk_widget_get_ancestor(focus(), HA_TYPE_CANVAS) != NULL;
}

static void assert_holds(const char *part) {
  g_autofree char *text = ha_document_write(document());
  if (!strstr(text, part))
    g_error("“%s” is not in:\n%s", part, text);
}

static void select_id(HaId id) {
  gtk_widget_grab_focus(ha_harness_find_type(window, HA_TYPE_CANVAS));
  ha_session_select(session(), &id, id != HA_NO_ID);
  ha_harness_settle();
}

static void select_named(const char *name) {
  select_id(ha_document_find(document(), ha_session_get_scope(session()), name)->id);
}

/* Scrolls to it first, as the page may be longer than the panel. */
static void click(gpointer (*find)(gpointer, const char *), const char *text) {
  ha_harness_study(window);
  HA_WAIT_UNTIL(find(inspector(), text));
  ha_harness_settle();
  GtkWidget *widget = find(inspector(), text);
  GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
  if (viewport) {
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
    double x, y;
    gtk_widget_translate_coordinates(widget, viewport, 0, 0, &x, &y);
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + y -
                                         gtk_adjustment_get_page_size(scroll) / 2);
    ha_harness_settle();
  }
  ha_harness_click(widget);
}

static void click_label(const char *text) {
  click(ha_harness_find_label, text);
}

static void enter(const char *text) {
  ha_harness_type(window, text);
  ha_harness_keys(window, "Return");
}

static void fill(const char *label, const char *text) {
  click_label(label);
  enter(text);
}

static void click_item(const char *item) {
  HA_WAIT_UNTIL(ha_harness_find_type(inspector(), GTK_TYPE_POPOVER));
  ha_harness_settle();
  ha_harness_click(
      ha_harness_find_label(ha_harness_find_type(inspector(), GTK_TYPE_POPOVER), item));
}

static void choose(const char *row, const char *item) {
  click_label(row);
  click_item(item);
}

/* Leaves the focus on the name of what was added. */
static void add(const char *list, const char *item) {
  select_id(HA_NO_ID);
  click(ha_harness_find_tooltip, list);
  if (item)
    click_item(item);
}

static void assert_no_faults(void) {
  const HaDiagnostics *diagnostics = ha_harness_study(window)->diagnostics;
  if (diagnostics->len)
    g_error("%s", ((const HaDiagnostic *)diagnostics->pdata[0])->message);
}

static void test_typing_applies_at_once_and_is_one_step(void) {
  window = ha_harness_open("typing.bgraph", CART);
  select_named("mass");
  g_assert_nonnull(ha_harness_find_label(inspector(), "Mass in kg"));
  ha_harness_keys(window, "Return");
  GtkWidget *entry = focus();
  ha_harness_type(window, "35");
  assert_holds("I mass(35) at");
  ha_harness_keys(window, "Left asterisk parenleft");
  ha_harness_study(window);
  HA_WAIT_UNTIL(ha_harness_find_text(inspector(), "never closed"));
  g_assert_true(focus() == entry);
  g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(entry)), ==, "3*(5");
  g_assert_cmpint(gtk_editable_get_position(GTK_EDITABLE(entry)), ==, 3);
  ha_harness_keys(window, "End parenright Return");
  assert_holds("I mass(3*(5)) at");
  g_assert_true(canvas_has_focus());
  ha_harness_keys(window, "ctrl+z");
  assert_holds(CART);
  g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(entry)), ==, "2");
  g_assert_null(ha_edit_undo_label(document()));

  /* The 1 that was taken on the way must not stay. */
  ha_harness_keys(window, "Return 1 comma 5 Return");
  g_assert_true(focus() == entry);
  g_assert_nonnull(ha_harness_find_text(inspector(), "decimal comma"));
  ha_harness_keys(window, "Tab");
  assert_holds(CART);
  g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(entry)), ==, "1,5");
  ha_harness_keys(window, "shift+Tab Escape");
  g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(entry)), ==, "2");
  g_assert_true(canvas_has_focus());

  ha_harness_keys(window, "Return m");
  click_label("Add Parameter “m”");
  assert_holds("param m = 2\n");
  fill("Name", "spring");
  g_assert_nonnull(ha_harness_find_text(inspector(), "is taken"));
  ha_harness_keys(window, "ctrl+a b o b");
  assert_holds("I mass(m)");
  select_named("v");
  assert_holds("push -> v -> bob, spring\nplot bob.f");
  assert_no_faults();
  ha_harness_close_all();
}

static void test_laws_fields_and_bonds(void) {
  window = ha_harness_open("laws.bgraph", CART);
  select_named("mass");
  ha_harness_keys(window, "Return");
  enter("f = sinh(p)");
  assert_holds("I mass(f = sinh(p))");
  g_assert_true(canvas_has_focus());
  ha_harness_keys(window, "ctrl+z");
  assert_holds(CART);

  select_named("spring");
  fill("q0 =", "1");
  fill("e0 =", "2");
  choose("Law", "Nonlinear, e = …");
  assert_holds("C spring(e = 4 * q, e0 = 2)");
  g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(focus())), ==, "4 * q");
  choose("Ports", "2");
  click(ha_harness_find_tooltip, "Give q2 Instead");
  choose("Domain", "Translational");
  assert_holds("C spring(e1 = 4 * q1, q2 = 1 * e2, e1_0 = 2, domain = translational)");

  HaId bond = ha_document_find_kind(document(), HA_NO_ID, HA_STATEMENT_BONDS)->bonds[2].id;
  select_id(bond);
  choose("Port", "port2");
  click_label("Reverse");
  assert_holds("spring.port2 -> v");
  ha_harness_study(window);
  click(ha_harness_find_text, "Reverse the Bond");
  assert_holds("v -> spring.port2");
  click(ha_harness_find_tooltip, "Delete");
  g_assert_null(ha_document_get_bond(document(), bond, NULL));
  ha_harness_close_all();
}

static void test_declarations_are_added_and_mended(void) {
  window = ha_harness_open("lists.bgraph", "bondgraph 1\nparam k = (1\n");
  fill("Line 2", "param k = 2");
  fill("Title", "<b> & \"c\"");
  add("Signals", "Integrator");
  enter("z");
  fill("Rate of change", "k");
  add("Equations", "Unknown");
  ha_harness_keys(window, "y Tab Tab 1 Return");
  add("Equations", "Equation");
  enter("der(y)=-z");
  add("Equations", "Event");
  enter("z>1 then z=0");
  select_id(HA_NO_ID);
  fill("k =", "3");
  assert_holds("title \"<b> & \\\"c\\\"\"\nparam k = 3\n\nstate z(der = k)\nvar y(x0 = 1)\n\n"
               "equation der(y)=-z\nwhen z>1 then z=0\n");
  assert_no_faults();
  ha_harness_close_all();
}

static void test_components_are_made_and_used(void) {
  g_assert_true(g_file_set_contents("parts.bgraph", "component Idle\nend\n", -1, NULL));
  window = ha_harness_open("whole.bgraph", "bondgraph 1\n");
  add("Components", "New Component");
  enter("Load");
  add("Ports", NULL);
  enter("a");
  add("Parameters", "Parameter");
  ha_harness_keys(window, "r Tab less ampersand Tab 5 Return");
  click(ha_harness_find_tooltip, "Back");
  g_assert_nonnull(ha_harness_find_label(inspector(), "<&"));
  click(ha_harness_find_tooltip, "Back");
  assert_holds("component Load(r = 5 \"<&\")\n  port a\nend\n");

  add("Components", "Use a File…");
  ha_harness_choose_file(window, "parts.bgraph");
  HA_WAIT_UNTIL(ha_harness_find_label(inspector(), "parts.bgraph"));
  assert_holds("use \"parts.bgraph\"\n");

  ha_edit_add_statement(document(), HA_NO_ID, "Load lamp", NULL);
  ha_session_edited(session());
  select_named("lamp");
  fill("r =", "7");
  assert_holds("Load lamp(r = 7)");
  click_label("Open “Load”");
  g_assert_cmpstr(ha_session_get_scope_path(session()), ==, "lamp");
  click(ha_harness_find_tooltip, "Details of “r”");
  click(ha_harness_find_tooltip, "Delete");
  assert_holds("component Load\n  port a\nend\n\nLoad lamp\n");
  click_label("Delete Component");
  g_assert_null(ha_document_find_component(document(), "Load"));
  ha_harness_close_all();
}

static void test_a_decimal_comma_is_typed_and_a_point_is_saved(void) {
  if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
    g_test_skip("There is no German locale");
    return;
  }
  window = ha_harness_open("comma.bgraph", CART);
  static const char *const typed_and_saved[][2] = {
      {"1,5", "I mass(1.5) at"},
      {"2.5", "I mass(2.5) at"},
      {"2 * (0,25 + sqrt(1,5e2))", "I mass(2 * (0.25 + sqrt(1.5e2))) at"},
      {"max(1,5)", "I mass(max(1,5)) at"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(typed_and_saved); i++) {
    select_named("mass");
    ha_harness_keys(window, "Return");
    enter(typed_and_saved[i][0]);
    assert_holds(typed_and_saved[i][1]);
    assert_no_faults();
  }
  ha_harness_close_all();
  setlocale(LC_NUMERIC, "");
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/inspector/typing-applies-at-once-and-is-one-step",
                  test_typing_applies_at_once_and_is_one_step);
  g_test_add_func("/inspector/laws-fields-and-bonds", test_laws_fields_and_bonds);
  g_test_add_func("/inspector/declarations-are-added-and-mended",
                  test_declarations_are_added_and_mended);
  g_test_add_func("/inspector/components-are-made-and-used", test_components_are_made_and_used);
  g_test_add_func("/inspector/a-decimal-comma-is-typed-and-a-point-is-saved",
                  test_a_decimal_comma_is_typed_and_a_point_is_saved);
  return ha_harness_run();
}
