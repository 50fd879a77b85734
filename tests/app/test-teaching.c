/* Causality step by step, practice, pins and power, in the real window. */
#include "harness.h"

#include "app/activity-list.h"
#include "app/canvas.h"
#include "app/causality-pane.h"
#include "app/diagram-view.h"
#include "app/layer.h"
#include "model/edit.h"

static const char CART[] = "Se F(6) at (0, 0)\n1 v at (140, 0)\nI cart(1) at (280, 0)\n"
                           "I load(2) at (140, -110)\nR drag(3) at (140, 110)\n"
                           "F -> v -> cart, load, drag\nsimulate(stop = 2)\n";

static HaCanvas *canvas_of(HaWindow *window) {
  return ha_harness_find_type(window, HA_TYPE_CANVAS);
}

static const HaLink *bond_of(HaWindow *window, const char *name) {
  const HaScene *scene = ha_canvas_get_scene(canvas_of(window));
  return &scene->links[ha_scene_node_named(scene, name)->links[0]];
}

static guint count_strokes(HaWindow *window) {
  const HaScene *scene = ha_canvas_get_scene(canvas_of(window));
  guint count = 0;
  for (guint i = 0; i < scene->n_bonds; i++)
    count += scene->links[i].stroke != HA_STROKE_NONE;
  return count;
}

/* `place` runs from 0 at the tail to 1 at the head. */
static void click_bond(HaWindow *window, const char *name, double place) {
  const HaLink *bond = bond_of(window, name);
  HaPoint at =
      ha_canvas_to_widget(canvas_of(window), ha_point_between(bond->from.at, bond->to.at, place));
  ha_harness_click_at(canvas_of(window), at.x, at.y);
}

static void press(HaWindow *window, const char *action) {
  ha_harness_click(ha_harness_find_action(window, action));
}

static void check_steps(HaWindow *window) {
  press(window, "steps.rewind");
  g_assert_cmpuint(count_strokes(window), ==, 0);
  press(window, "steps.forward");
  press(window, "steps.forward");
  g_assert_cmpuint(count_strokes(window), ==, 2);
  g_assert_cmpint(bond_of(window, "cart")->stroke, ==, HA_STROKE_AT_TO);
  g_assert_nonnull(ha_harness_find_text(canvas_of(window), "“cart” takes integral causality"));
  ha_harness_screenshot("steps");
  press(window, "steps.back");
  g_assert_cmpint(bond_of(window, "cart")->stroke, ==, HA_STROKE_NONE);
  press(window, "steps.play");
  g_assert_cmpuint(count_strokes(window), >=, 2);
  ha_harness_keys(window, "alt+1");
  g_assert_cmpuint(count_strokes(window), ==, 4);
}

static void check_practice(HaWindow *window) {
  press(window, "causality.practise");
  g_assert_cmpuint(count_strokes(window), ==, 0);
  g_assert_cmpuint(bond_of(window, "load")->findings.marks, ==, 0);
  g_assert_null(ha_harness_find_text(window, "dependent"));
  g_assert_null(ha_harness_find_label(window, "Equations"));

  click_bond(window, "F", 0.2);
  g_assert_nonnull(ha_harness_find_label(window, "Wrong"));
  g_assert_null(ha_harness_find_text(window, "is a source"));
  ha_harness_screenshot("practice");
  ha_harness_keys(window, "Right");
  g_assert_nonnull(ha_harness_find_label(window, "Right"));
  click_bond(window, "drag", 0.8);
  g_assert_nonnull(ha_harness_find_label(window, "Legal, but not preferred"));
  ha_harness_keys(window, "Delete");
  g_assert_cmpuint(count_strokes(window), ==, 1);
  click_bond(window, "drag", 0.8);
  g_assert_cmpuint(count_strokes(window), ==, 2);
  ha_harness_keys(window, "ctrl+z");
  g_assert_cmpuint(count_strokes(window), ==, 1);

  /* Not the program's own choice of state. */
  click_bond(window, "load", 0.8);
  ha_harness_keys(window, "alt+h");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Look at “v”"));
  press(window, "practice.show");
  press(window, "practice.next");
  ha_harness_keys(window, "Up");
  g_assert_nonnull(ha_harness_find_label(window, "Finished"));
  g_assert_cmpuint(bond_of(window, "cart")->findings.marks, ==, HA_MARK_DERIVATIVE);
  g_assert_false(ha_edit_is_modified(ha_session_get_document(ha_window_get_session(window))));

  press(window, "causality.practise");
  g_assert_cmpuint(bond_of(window, "load")->findings.marks, ==, HA_MARK_DERIVATIVE);
  g_assert_nonnull(ha_harness_find_label(window, "Equations"));
}

static void check_pins(HaWindow *window) {
  click_bond(window, "load", 0.5);
  ha_harness_keys(window, "shift+p");
  g_assert_cmpstr(ha_system_state_names(ha_harness_study(window)->system)[0], ==, "load.p");
  g_assert_cmpuint(bond_of(window, "load")->findings.marks, ==, HA_MARK_PINNED);
  click_bond(window, "F", 0.5);
  ha_harness_keys(window, "shift+p");
  ha_harness_study(window);
  GtkWidget *pane = ha_harness_find_type(window, HA_TYPE_CAUSALITY_PANE);
  HA_WAIT_UNTIL(ha_harness_find_text(pane, "cannot hold"));
  ha_harness_settle();
  ha_harness_screenshot("pins");
  ha_harness_click(ha_harness_find_label(pane, "Unpin the Stroke"));
  g_assert_cmpuint(ha_harness_study(window)->diagnostics->len, ==, 0);
}

static void test_causality_is_played_practised_and_pinned(void) {
  HaWindow *window = ha_harness_open("cart.bgraph", CART);
  ha_harness_keys(window, "alt+3");
  check_steps(window);
  ha_harness_keys(window, "alt+3");
  check_practice(window);
  check_pins(window);
  ha_harness_close_all();
}

static bool canvas_says(HaWindow *window, HaId id, const char *words) {
  const HaLayer *layer = ha_session_get_layer(ha_window_get_session(window));
  g_autofree char *text =
      layer->describe ? layer->describe(layer->data, ha_canvas_get_scene(canvas_of(window)), id)
                      : NULL;
  return text && strstr(text, words);
}

/* The speed is 2 (1 - exp(-t)), so at t = 2 the source gives 10.376 W, and the load holds 2.9906 J.
 */
static void test_power_follows_the_time_and_the_model(void) {
  HaWindow *window = ha_harness_open("cart.bgraph", CART);
  HaSession *session = ha_window_get_session(window);
  HaId load = ha_document_find(ha_session_get_document(session), HA_NO_ID, "load")->id;
  ha_harness_keys(window, "alt+6");
  HA_WAIT_UNTIL(ha_harness_find_type(window, HA_TYPE_ACTIVITY_LIST));
  ha_harness_settle();
  ha_harness_click(ha_harness_find_type(window, HA_TYPE_DIAGRAM_VIEW));
  ha_harness_screenshot("power");
  GtkWidget *play = ha_harness_find_tooltip(window, "Play");
  gtk_widget_grab_focus(play);
  ha_harness_keys(window, "Tab End");
  g_assert_nonnull(ha_harness_find_label(window, "t = 2 s"));
  g_assert_true(canvas_says(window, bond_of(window, "F")->id, "10.38 W flows from “F” to “v”"));
  g_assert_true(canvas_says(window, load, "2.991 J"));

  ha_harness_click(
      ha_harness_find_label(ha_harness_find_type(window, HA_TYPE_ACTIVITY_LIST), "load"));
  g_assert_true(ha_session_is_pointed(session, load));

  ha_session_slide(session, "F", "12", 12, 0);
  HA_WAIT_UNTIL(canvas_says(window, load, "11.96 J"));
  /* A real click would wait for the window to come to rest, which is at the end again. */
  g_signal_emit_by_name(play, "clicked");
  g_assert_true(canvas_says(window, load, "holds 0 J"));
  HA_WAIT_UNTIL(!canvas_says(window, load, "holds 0 J"));
  g_signal_emit_by_name(play, "clicked");
  ha_harness_keys(window, "alt+1");
  g_assert_null(ha_session_get_layer(session)->paint);
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/teaching/causality-is-played-practised-and-pinned",
                  test_causality_is_played_practised_and_pinned);
  g_test_add_func("/teaching/power-follows-the-time-and-the-model",
                  test_power_follows_the_time_and_the_model);
  return ha_harness_run();
}
