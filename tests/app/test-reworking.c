/* Reworking a drawing in the real window, with pointer and keys. */
#include "harness-canvas.h"

#include "app/palette.h"
#include "model/edit.h"

#include <string.h>

static const char CIRCUIT[] = "param k = 2\n"
                              "Se u(1) at (-240, 0)\n"
                              "1  j at (0, 0)\n"
                              "R  r(k) at (0, -120)\n"
                              "I  m(1) at (240, 0)\n"
                              "u -> j -> r, m\n";

static void open_menu(HaPoint at) {
  ha_harness_point(canvas, at.x, at.y);
  ha_harness_xdotool("click 3");
  HA_WAIT_UNTIL(ha_harness_find_label(window, "Paste"));
}

static const HaLink *bond_to(const char *name) {
  const HaScene *scene = ha_canvas_get_scene(canvas);
  for (guint i = 0; i < scene->n_bonds; i++)
    if (g_str_equal(scene->nodes[scene->links[i].to.node].name, name))
      return &scene->links[i];
  g_assert_not_reached();
}

static HaPoint middle_of_bond_to(const char *name) {
  return ha_canvas_to_widget(canvas, bond_to(name)->bend);
}

static void test_the_clipboard_carries_model_text(void) {
  open_model(CIRCUIT);
  click_at(place_of("r"));
  ha_harness_keys(window, "ctrl+d");
  g_assert_true(has_text("R  r2(k)"));
  g_assert_cmpfloat(ha_point_distance(place_of("r"), place_of("r2")), >, 20);
  ha_harness_keys(window, "ctrl+z ctrl+a ctrl+c ctrl+v");
  HA_WAIT_UNTIL(has_text("u2 -> j2 -> r2, m2"));
  g_assert_false(has_text("k2"));
  ha_harness_keys(window, "ctrl+0");
  ha_harness_screenshot("rework-pasted");
  ha_harness_keys(window, "ctrl+x");
  g_assert_false(has_text("j2"));
  g_assert_cmpstr(ha_edit_undo_label(document()), ==, "Cut");

  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(window)), "Dear <b>Sir");
  ha_harness_keys(window, "ctrl+v");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "no part of a model"));
  g_assert_cmpstr(ha_edit_undo_label(document()), ==, "Cut");
}

static void test_bonds_are_split_and_led_elsewhere(void) {
  open_model(CIRCUIT);
  ha_harness_click(
      ha_harness_find_tooltip(ha_harness_find_type(window, HA_TYPE_PALETTE), "0-Junction"));
  HaPoint middle = middle_of_bond_to("m");
  ha_harness_point(canvas, middle.x, middle.y);
  ha_harness_screenshot("rework-placing");
  click_at(middle);
  g_assert_true(has_text("u -> j -> r, n1\nn1 -> m\n"));

  click_at(middle_of_bond_to("r"));
  ha_harness_screenshot("rework-grips");
  drag(ha_canvas_to_widget(canvas, bond_to("r")->from.at), place_of("n1"));
  g_assert_true(has_text("u -> j -> n1 -> r\n"));
  drag(ha_canvas_to_widget(canvas, bond_to("r")->from.at), place_of("m"));
  HA_WAIT_UNTIL(ha_harness_find_text(window, "“m” has its bond already"));

  ha_harness_keys(window, "Escape t");
  drag(place_of("TF1"), middle_of_bond_to("j"));
  g_assert_true(has_text("u -> TF1 -> j"));
  click_at(middle_of_bond_to("m"));
  ha_harness_keys(window, "1");
  g_assert_true(has_text("n1 -> j1 -> m"));

  ha_harness_keys(window, "Escape Menu");
  choose("Simplify");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Removed 2 junctions"));
  g_assert_true(has_text("u -> TF1 -> n1"));
}

static void test_a_led_bond_asks_for_a_port_and_keeps_its_sign(void) {
  open_model("component Two\nport a\nport b\n1 j\na -> j\nb -> j\nend\n"
             "Two two at (240, 0)\n1 j at (0, 0)\n0 n at (0, 120)\nSe u(1) at (-240, 0)\n"
             "R r(1) at (0, -120)\nj -> u, r\n");
  click_at(middle_of_bond_to("u"));
  drag(ha_canvas_to_widget(canvas, bond_to("u")->from.at), place_of("n"));
  g_assert_true(has_text("n -> u\n"));
  click_at(middle_of_bond_to("r"));
  drag(ha_canvas_to_widget(canvas, bond_to("r")->to.at), place_of("two"));
  choose("j → two.b");
  HA_WAIT_UNTIL(has_text("j -> two.b\n"));
  ha_harness_close_all();
}

static void test_the_menu_changes_kinds_and_grounds(void) {
  open_model(CIRCUIT);
  open_menu(place_of("j"));
  ha_harness_screenshot("rework-menu");
  choose("Ground");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "could change the results"));
  g_assert_false(ha_edit_is_modified(document()));

  open_menu(place_of("m"));
  choose("Change Kind");
  HA_WAIT_UNTIL(ha_harness_find_label(window, "Flow Source (Sf)") &&
                !ha_harness_find_label(window, "Paste"));
  ha_harness_screenshot("rework-kinds");
  choose("Flow Source (Sf)");
  HA_WAIT_UNTIL(has_text("Sf m(1)"));
  g_assert_true(has_text("m -> j"));

  open_model("Se u(1)\n1 j\nR r(1)\nI m(1)\n0 g\nSe z(0)\nu -> j -> r, m, g\nz -> g\n");
  open_menu(place_of("g"));
  choose("Ground");
  HA_WAIT_UNTIL(has_text("u -> j -> r, m\n"));
  g_assert_false(has_text("z"));
}

static void test_a_group_goes_to_the_library_and_back(void) {
  open_model(CIRCUIT);
  click_at(place_of("j"));
  ha_harness_keys(window, "shift+Up ctrl+g");
  g_assert_true(has_text("component Part1(k = 2)"));
  g_assert_nonnull(ha_harness_study(window)->system);
  ha_harness_screenshot("rework-grouped");
  open_menu(place_of("part1"));
  choose("Save to Library");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Saved “Part1”"));
  ha_harness_keys(window, "ctrl+shift+g");
  g_assert_false(has_text("Part1"));
  g_assert_true(has_text("R  r(k) at (0, -120)"));

  ha_harness_keys(window, "ctrl+a ctrl+g Menu");
  choose("Save to Library");
  ha_harness_dialog(window);
  ha_harness_screenshot("rework-replace");
  ha_harness_answer(window, "Cancel");

  open_model("1 j at (0, 0)\n");
  ha_harness_click(
      ha_harness_find_tooltip(ha_harness_find_type(window, HA_TYPE_PALETTE), "Components"));
  HA_WAIT_UNTIL(ha_harness_find_label(window, "My Library"));
  ha_harness_screenshot("rework-library");
  choose("Part1");
  ha_harness_keys(window, "Return");
  g_assert_true(has_text("component Part1(k = 2)\n  port in"));
  g_assert_nonnull(ha_document_find_kind(document(), HA_NO_ID, HA_STATEMENT_INSTANCE));
  ha_harness_close_all();
}

static void test_components_are_found_bonded_and_slid(void) {
  open_model("1 j at (0, 0)\nSe u(1) at (-160, 0)\nR r(1) at (0, 100)\nu -> j -> r\n"
             "0 k at (160, 100)\nLowPass lag(u = 2) at (-160, 100)\nplot lag.y\n");
  ha_harness_click(ha_harness_find_tooltip(window, "Components"));
  HA_WAIT_UNTIL(ha_harness_find_label(window, "Tank"));
  ha_harness_xdotool("type magnet");
  g_assert_null(ha_harness_find_label(window, "Tank"));
  ha_harness_xdotool("key Return");
  click_at(ha_canvas_to_widget(canvas, (HaPoint){160, 0}));
  assert_holds("DCMotor dcmotor1");

  /* From the motor, its shaft is offered before its supply. */
  drag(place_of("dcmotor1"), place_of("k"));
  HA_WAIT_UNTIL(ha_harness_find_label(window, "Which Port?"));
  ha_harness_xdotool("key Return");
  assert_holds("dcmotor1.shaft -> k");
  drag(place_of("j"), place_of("dcmotor1"));
  assert_holds("dcmotor1.supply");

  /* The bond into r is led from k instead. */
  click_at(place_of("r"));
  ha_harness_keys(window, "space m Right Down Return");
  assert_holds("k -> r");

  click_at(place_of("lag"));
  g_assert_nonnull(ha_harness_find_text(window, "lag.y: Output"));
  const HaStudy *study = ha_harness_study(window);
  gtk_widget_grab_focus(gtk_widget_get_next_sibling(ha_harness_find_label(window, "lag.u")));
  ha_harness_keys(window, "End");
  assert_holds("LowPass lag(u = 20)");
  g_assert_true(ha_harness_study(window) == study);
  HaSimulation *simulation = ha_window_get_simulation(window);
  HA_WAIT_UNTIL(!ha_simulation_is_running(simulation));
  const HaResults *results = ha_simulation_get_job(simulation)->results;
  g_assert_cmpfloat_with_epsilon(ha_results_values(results, 0)[ha_results_n_rows(results) - 1],
                                 20 * (1 - exp(-10)), 1e-4);
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/reworking/the-clipboard-carries-model-text",
                  test_the_clipboard_carries_model_text);
  g_test_add_func("/reworking/bonds-are-split-and-led-elsewhere",
                  test_bonds_are_split_and_led_elsewhere);
  g_test_add_func("/reworking/the-menu-changes-kinds-and-grounds",
                  test_the_menu_changes_kinds_and_grounds);
  g_test_add_func("/reworking/a-group-goes-to-the-library-and-back",
                  test_a_group_goes_to_the_library_and_back);
  g_test_add_func("/reworking/a-led-bond-asks-for-a-port-and-keeps-its-sign",
                  test_a_led_bond_asks_for_a_port_and_keeps_its_sign);
  g_test_add_func("/reworking/components-are-found-bonded-and-slid",
                  test_components_are_found_bonded_and_slid);
  return ha_harness_run();
}
