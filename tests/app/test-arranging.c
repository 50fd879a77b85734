/* Selecting, arranging and finding in the real window, with pointer and keys. */
#include "harness-canvas.h"

#include "model/edit.h"

static const char MODEL[] =
    "component Load\n"
    "  port shaft\n  1 w\n  R bearing(1, domain = rotational)\n  I rotor(1)\n"
    "  shaft -> w -> bearing, rotor\n"
    "end\n"
    "Se u(1, domain = electrical) at (0, 0)\n"
    "1 j at (120, 40)\n"
    "GY k(2) at (300, 0)\n"
    "Load fan at (460, 0)\n"
    "R wire(1) at (123, 160)\n"
    "u -> j -> wire, k\n"
    "k -> fan.shaft\n";

static guint count_selected(void) {
  guint count;
  ha_session_get_selection(session(), &count);
  return count;
}

/* Between points of the scene. */
static GtkWidget *area(void) {
  return ha_harness_find_type(canvas, GTK_TYPE_DRAWING_AREA);
}

static bool has_property(GtkAccessibleProperty property, const char *text) {
  g_autofree char *other =
      gtk_test_accessible_check_property(GTK_ACCESSIBLE(area()), property, text);
  return other == NULL;
}

static void drag_in_scene(HaPoint from, HaPoint to) {
  drag(ha_canvas_to_widget(canvas, from), ha_canvas_to_widget(canvas, to));
}

static void band_and_line_up(void) {
  drag_in_scene((HaPoint){-25, 70}, (HaPoint){330, -20});
  g_assert_cmpuint(count_selected(), ==, 3);
  ha_harness_keys(window, "h shift+h Escape");
  assert_holds("1 j at (150, 0)");
  /* To the column of an element that is off the grid. */
  drag_in_scene((HaPoint){150, 0}, (HaPoint){121, 2});
  assert_holds("1 j at (123, 0)");
  HA_WAIT_UNTIL(has_property(GTK_ACCESSIBLE_PROPERTY_LABEL, "j — 1-Junction"));
  g_assert_true(has_property(GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                             "Bond from “u”. Bond to “wire”. Bond to “k”. "));
}

static void bend_label_and_annotate(void) {
  ha_harness_keys(window, "space Up Up");
  assert_holds("u -> j bend (0, -40) -> wire");
  drag_in_scene((HaPoint){123, 80}, (HaPoint){201, 81});
  assert_holds("wire bend (77, 0), k");
  drag_in_scene(ha_box_centre(ha_scene_node_named(scene(), "wire")->label), (HaPoint){40, 130});
  assert_holds("at (123, 160) label (");
  g_assert_cmpfloat(ha_point_distance(ha_box_centre(ha_scene_node_named(scene(), "wire")->label),
                                      (HaPoint){40, 130}),
                    <, 3);
  ha_harness_keys(window, "n H o t Return");
  assert_holds("note \"Hot\" at (");
}

static void tidy_in_one_step(void) {
  g_autofree char *before = ha_document_write(document());
  ha_harness_keys(window, "Escape ctrl+t");
  g_assert_false(has_text("bend") || has_text("label"));
  g_assert_cmpfloat(ha_scene_node_named(scene(), "j")->at.y, ==,
                    ha_scene_node_named(scene(), "k")->at.y);
  ha_harness_keys(window, "ctrl+z");
  assert_holds(before);
}

static void drag_from_the_palette(void) {
  GtkWidget *button = ha_harness_find_label(window, "C");
  HaPoint junction = ha_canvas_to_widget(canvas, ha_scene_node_named(scene(), "j")->at);
  ha_harness_point(button, 2, 2);
  ha_harness_xdotool("mousedown 1 sleep 0.12 mousemove_relative 12 0 mousemove_relative 12 0");
  HA_WAIT_UNTIL(ha_canvas_get_piece(canvas));
  ha_harness_point(canvas, junction.x - 2, junction.y);
  ha_harness_point(canvas, junction.x, junction.y);
  HA_WAIT_UNTIL(gtk_widget_get_state_flags(area()) & GTK_STATE_FLAG_DROP_ACTIVE);
  ha_harness_xdotool("mouseup 1");
  HA_WAIT_UNTIL(has_text("j -> C1"));
}

static void find_inside_a_component(void) {
  ha_harness_keys(window, "ctrl+f R o t");
  g_assert_cmpstr(ha_session_get_scope_path(session()), ==, "fan");
  g_assert_nonnull(ha_harness_find_label(canvas, "1 of 1"));
  ha_harness_keys(window, "Escape Delete");
  g_assert_false(has_text("rotor"));
}

static void test_a_drawing_is_arranged_by_hand(void) {
  open_model(MODEL);
  for (guint i = 0; i < scene()->n_bonds; i++)
    g_assert_cmpint(scene()->links[i].stroke, !=, HA_STROKE_NONE);
  band_and_line_up();
  bend_label_and_annotate();
  tidy_in_one_step();
  drag_from_the_palette();
  find_inside_a_component();
  gtk_widget_activate_action(GTK_WIDGET(canvas), "view.bond-numbers", NULL);
  ha_harness_close_all();

  /* The next window remembers the option. */
  open_model(MODEL);
  g_assert_nonnull(scene()->links[0].tags[HA_TAG_NUMBER].text);
  g_assert_null(scene()->links[0].tags[HA_TAG_EFFORT].text);
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_setenv("GTK_A11Y", "test", TRUE); /* which keeps what a screen reader would be told */
  g_test_add_func("/arranging/a-drawing-is-arranged-by-hand", test_a_drawing_is_arranged_by_hand);
  return ha_harness_run();
}
