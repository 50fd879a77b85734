/* Drawing in the real window, with pointer and keys. */
#include "harness-canvas.h"

#include "app/palette.h"
#include "model/edit.h"

static const char LOOSE[] = "1 j at (0, 0)\n"
                            "R r(1) at (160, 0)\n"
                            "Se u(1) at (-160, 0)\n"
                            "TF n(2) at (0, 100)\n"
                            "0 k at (160, 100)\n"
                            "C c(1) at (-160, 100)\n";

static const char UNPLACED[] = "Se u(1)\n1 j\nR r(1)\nI m(1)\nu -> j -> r, m\n";

static const char MOTOR[] = "component Motor\n"
                            "  port supply\n  port shaft\n  GY coupling(2)\n"
                            "  supply -> coupling -> shaft\n"
                            "end\n"
                            "Motor left at (0, 0)\n"
                            "1 j at (200, 0)\n"
                            "Se u(1) at (-200, 0)\n"
                            "I m(1) at (200, 100)\n"
                            "j -> m\n";

static void click(const char *name) {
  click_at(place_of(name));
}

static void drag_to(const char *name, HaPoint to) {
  drag(place_of(name), to);
}

static char *write_end(const HaScene *scene, const HaLinkEnd *end) {
  return g_strjoin(".", scene->nodes[end->node].name, end->port, NULL);
}

/* In any order, as in "a>b c>d.port". */
static void assert_bonds(const char *expected) {
  g_auto(GStrv) bonds = g_strsplit(expected, " ", -1);
  const HaScene *scene = ha_canvas_get_scene(canvas);
  g_assert_cmpuint(scene->n_bonds, ==, g_strv_length(bonds));
  for (guint i = 0; i < scene->n_bonds; i++) {
    g_autofree char *from = write_end(scene, &scene->links[i].from);
    g_autofree char *to = write_end(scene, &scene->links[i].to);
    g_autofree char *bond = g_strjoin(">", from, to, NULL);
    if (!g_strv_contains((const char *const *)bonds, bond))
      g_error("%s is not among %s", bond, expected);
  }
}

static void assert_at(const char *name, double x, double y) {
  const HaStatement *statement = ha_document_get(document(), node(name)->id);
  g_assert_true(statement->placed);
  g_assert_cmpfloat(statement->x, ==, x);
  g_assert_cmpfloat(statement->y, ==, y);
}

static void assert_selected(const char *name) {
  guint count;
  const HaId *ids = ha_session_get_selection(ha_window_get_session(window), &count);
  g_assert_cmpuint(count, ==, 1);
  g_assert_cmpuint(ids[0], ==, node(name)->id);
}

static void assert_text(const char *expected) {
  g_autofree char *text = ha_document_write(document());
  g_assert_cmpstr(text, ==, expected);
}

static bool is_in_view(const HaNode *shown) {
  HaPoint at = ha_canvas_to_widget(canvas, shown->at);
  return gtk_widget_contains(GTK_WIDGET(canvas), at.x, at.y);
}

static void test_keys_draw_a_bonded_chain(void) {
  open_model("");
  g_assert_nonnull(ha_harness_find_label(canvas, "Draw a Bond Graph"));
  ha_harness_keys(window, "1 e r i c");
  assert_bonds("Se1>j1 j1>R1 j1>I1 j1>C1");
  assert_selected("j1");
  assert_at("j1", 0, 0);
  assert_at("Se1", -120, 0);
  assert_at("R1", 0, -100);
  assert_at("I1", 0, 100);
  assert_at("C1", 120, 0);
  ha_harness_study(window);
  g_assert_nonnull(ha_harness_find_label(canvas, "Order 2, no loops"));
  ha_harness_screenshot("canvas-rlc");

  /* The capacitor makes way for the backbone, and comes back when that is undone. */
  ha_harness_keys(window, "0");
  assert_at("n1", 120, 0);
  g_assert_cmpfloat(node("C1")->at.y, !=, 0);
  ha_harness_keys(window, "ctrl+z");
  assert_at("C1", 120, 0);

  click("j1");
  ha_harness_keys(window, "ctrl+z g 1 i t 0 c 1 r t 1 i");
  assert_bonds("Se1>j1 j1>R1 j1>I1 j1>GY1 GY1>j2 j2>I2 j2>TF1 TF1>n1 n1>C1 n1>j3 j3>R2 j3>TF2 "
               "TF2>j4 j4>I3");
  assert_selected("j4");
  assert_at("j4", 7 * 120, 0);
  g_assert_true(is_in_view(node("I3")));
  ha_harness_study(window);
  ha_harness_screenshot("canvas-chain");
}

static void test_an_element_goes_from_under_the_pointer(void) {
  open_model("Se u(1) at (0, 0)\n");
  click("u");
  HaPoint at = place_of("u");
  ha_harness_point(canvas, at.x + 1, at.y);
  ha_harness_keys(window, "Delete");
  g_assert_null(ha_document_find(document(), HA_NO_ID, "u"));
}

static void test_bonds_point_as_they_must(void) {
  open_model(LOOSE);
  drag_to("r", place_of("j"));
  drag_to("j", place_of("u"));
  drag_to("j", place_of("n"));
  drag_to("k", place_of("n"));
  assert_bonds("j>r u>j j>n n>k");
  assert_at("r", 160, 0);
  assert_at("j", 0, 0);

  drag_to("c", place_of("r"));
  assert_bonds("j>r u>j j>n n>k");
  g_assert_nonnull(ha_harness_find_text(window, "“r” has its bond already"));

  click("c");
  ha_harness_keys(window, "b Right Right Return");
  assert_bonds("j>r u>j j>n n>k k>c");
}

static void test_a_bond_reverses_only_where_it_may(void) {
  open_model(UNPLACED);
  HaPoint middle = ha_point_between(place_of("u"), place_of("j"), 0.5);
  ha_harness_click_at(canvas, middle.x, middle.y);
  ha_harness_keys(window, "x");
  assert_bonds("j>u j>r j>m");
  middle = ha_point_between(place_of("r"), place_of("j"), 0.5);
  ha_harness_click_at(canvas, middle.x, middle.y);
  ha_harness_keys(window, "x");
  assert_bonds("j>u j>r j>m");
  g_assert_nonnull(ha_harness_find_text(window, "must point into “r”"));
  ha_harness_keys(window, "Delete");
  assert_bonds("j>u j>m");
}

static void test_a_move_pins_the_rest_in_one_step(void) {
  open_model(UNPLACED);
  HaPoint source = node("u")->at;
  HaPoint start = node("r")->at;
  click("r");
  g_assert_false(ha_edit_is_modified(document()));
  drag_to("r", ha_canvas_to_widget(canvas, (HaPoint){start.x + 83, start.y + 16}));
  assert_at("r", start.x + 80, start.y + 20);
  assert_at("u", source.x, source.y);
  ha_harness_keys(window, "Left Left Up");
  assert_at("r", start.x + 40, start.y);
  ha_harness_keys(window, "ctrl+z ctrl+z");
  assert_text(UNPLACED);
  g_assert_cmpfloat(ha_point_distance(node("r")->at, start), ==, 0);

  ha_harness_keys(window, "ctrl+a Delete");
  g_assert_cmpuint(ha_canvas_get_scene(canvas)->n_nodes, ==, 0);
  ha_harness_keys(window, "ctrl+z");
  assert_text(UNPLACED);
}

static void test_the_palette_places_and_f2_renames(void) {
  open_model("1 j at (0, 0)\n");
  ha_harness_click(ha_harness_find_label(ha_harness_find_type(window, HA_TYPE_PALETTE), "GY"));
  HaPoint at = ha_canvas_to_widget(canvas, (HaPoint){-143, 58});
  ha_harness_click_at(canvas, at.x, at.y);
  assert_at("GY1", -140, 60);
  g_assert_null(ha_canvas_get_piece(canvas));

  /* A name that is taken is refused; and these letters must not add elements. */
  ha_harness_keys(window, "F2 j Return");
  assert_selected("GY1");
  ha_harness_keys(window, "BackSpace g r i t Return");
  assert_selected("grit");
  ha_harness_keys(window, "F2 c Escape 0");
  assert_bonds("grit>n1");
  g_assert_cmpuint(ha_canvas_get_scene(canvas)->n_nodes, ==, 3);
}

static void test_ports_are_chosen_and_components_entered(void) {
  open_model(MOTOR);
  drag_to("j", place_of("left"));
  HA_WAIT_UNTIL(ha_harness_find_label(window, "j → left.supply"));
  ha_harness_screenshot("canvas-ports");
  ha_harness_click(ha_harness_find_label(window, "left.shaft → j"));
  drag_to("left", place_of("u"));
  assert_bonds("j>m left.shaft>j u>left.supply");

  HaPoint at = place_of("left");
  ha_harness_point(canvas, at.x, at.y);
  ha_harness_xdotool("click --repeat 2 --delay 20 1");
  g_assert_nonnull(ha_harness_find_label(canvas, "left : Motor"));
  assert_bonds("supply>coupling coupling>shaft");
  ha_harness_study(window);
  ha_harness_screenshot("canvas-inside");
  ha_harness_click(ha_harness_find_action(canvas, "canvas.leave"));
  assert_bonds("j>m left.shaft>j u>left.supply");
}

static void test_keys_still_draw_after_a_menu(void) {
  open_model("1 j at (0, 0)\nR r(1) at (0, -100)\nj -> r\n");
  HaPoint at = place_of("r");
  ha_harness_point(canvas, at.x, at.y);
  ha_harness_xdotool("click 3");
  HA_WAIT_UNTIL(ha_harness_find_label(canvas, "Delete"));
  ha_harness_click(ha_harness_find_label(canvas, "Delete"));
  ha_harness_keys(window, "ctrl+Right c Menu");
  HA_WAIT_UNTIL(ha_harness_find_label(canvas, "Rename"));
  ha_harness_click(ha_harness_find_label(canvas, "Rename"));
  ha_harness_keys(window, "k Return");
  assert_bonds("k>C1");

  ha_harness_click(
      ha_harness_find_tooltip(ha_harness_find_type(window, HA_TYPE_PALETTE), "Components"));
  HA_WAIT_UNTIL(ha_harness_find_label(window, "Species"));
  ha_harness_click(ha_harness_find_label(window, "Species"));
  ha_harness_keys(window, "Return");
  g_assert_cmpuint(node("species1")->n_links, ==, 1);
}

static void test_the_handle_draws_a_bond(void) {
  open_model(LOOSE);
  HaPoint at = place_of("j");
  HaPoint end = place_of("k");
  ha_harness_point(canvas, at.x, at.y);
  /* It lies up and to the right. Let go over nothing, it neither bonds nor moves. */
  ha_harness_drag(canvas, at.x + 22, at.y - 22, at.x + 80, at.y - 60);
  assert_text(LOOSE);
  ha_harness_point(canvas, at.x, at.y);
  ha_harness_drag(canvas, at.x + 22, at.y - 22, end.x, end.y);
  assert_bonds("j>k");
}

static void test_a_field_takes_a_bond_a_port(void) {
  open_model(
      "IC gap(energy = p1^2 * q2) at (0, 0)\n1 a at (-160, 0)\n1 b at (160, 0)\na -> gap.port1\n");
  drag_to("gap", place_of("b"));
  assert_bonds("a>gap.port1 b>gap.port2");
  drag_to("b", place_of("gap"));
  assert_bonds("a>gap.port1 b>gap.port2");
  g_assert_nonnull(ha_harness_find_text(window, "Every port of “gap”"));
}

static void test_zoom_holds_the_point_under_the_pointer(void) {
  open_model(LOOSE);
  HaPoint before = place_of("k");
  double span = ha_point_distance(place_of("j"), before);
  ha_harness_point(canvas, before.x, before.y);
  ha_harness_xdotool("keydown ctrl click --repeat 3 --delay 20 4 keyup ctrl");
  g_assert_cmpfloat(ha_point_distance(place_of("j"), place_of("k")), >, 1.2 * span);
  g_assert_cmpfloat(ha_point_distance(place_of("k"), before), <, 2);
  HaPoint gap = ha_canvas_to_widget(canvas, (HaPoint){80, 50});
  ha_harness_point(canvas, gap.x, gap.y);
  ha_harness_xdotool("mousedown 2 mousemove_relative 20 15 mousemove_relative 20 15 mouseup 2");
  g_assert_cmpfloat(ha_point_distance(place_of("k"), (HaPoint){before.x + 40, before.y + 30}), <,
                    2);
  ha_harness_keys(window, "ctrl+0");
  g_assert_cmpfloat(ha_point_distance(place_of("k"), before), ==, 0);
  g_assert_false(ha_edit_is_modified(document()));
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/canvas/keys-draw-a-bonded-chain", test_keys_draw_a_bonded_chain);
  g_test_add_func("/canvas/an-element-goes-from-under-the-pointer",
                  test_an_element_goes_from_under_the_pointer);
  g_test_add_func("/canvas/bonds-point-as-they-must", test_bonds_point_as_they_must);
  g_test_add_func("/canvas/a-bond-reverses-only-where-it-may",
                  test_a_bond_reverses_only_where_it_may);
  g_test_add_func("/canvas/a-move-pins-the-rest-in-one-step",
                  test_a_move_pins_the_rest_in_one_step);
  g_test_add_func("/canvas/the-palette-places-and-f2-renames",
                  test_the_palette_places_and_f2_renames);
  g_test_add_func("/canvas/ports-are-chosen-and-components-entered",
                  test_ports_are_chosen_and_components_entered);
  g_test_add_func("/canvas/keys-still-draw-after-a-menu", test_keys_still_draw_after_a_menu);
  g_test_add_func("/canvas/the-handle-draws-a-bond", test_the_handle_draws_a_bond);
  g_test_add_func("/canvas/a-field-takes-a-bond-a-port", test_a_field_takes_a_bond_a_port);
  g_test_add_func("/canvas/zoom-holds-the-point-under-the-pointer",
                  test_zoom_holds_the_point_under_the_pointer);
  return ha_harness_run();
}
