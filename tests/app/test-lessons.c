/* The gallery, an example's notes, and the tutorial. */
#include "harness.h"

#include "app/example-guide.h"
#include "app/inspector.h"
#include "app/sketch.h"
#include "app/tutorial.h"

static guint count_files(const char *folder) {
  g_autofree char *path = g_build_filename(g_getenv("HA_SOURCE_ROOT"), folder, NULL);
  g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
  guint count = 0;
  while (g_dir_read_name(files))
    count++;
  return count;
}

static void check_example(const HaExample *example) {
  g_assert_true(ha_example_find(example->name) == example);
  g_autoptr(HaDocument) document = ha_example_read(example);
  g_assert_null(ha_document_path(document));
  g_assert_cmpstr(ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_TITLE)->description, ==,
                  example->title);
  g_autofree char *path =
      g_strdup_printf("/org/halfarrow/Halfarrow/sketches/%s.svg", example->name);
  g_autoptr(GBytes) sketch = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_assert_nonnull(sketch);
  g_assert_nonnull(strstr(g_bytes_get_data(sketch, NULL), "\"0 0 240 130\" color=\"black\""));
}

static void test_every_example_is_listed_with_a_sketch(void) {
  guint n_groups, count = 0;
  const HaExampleGroup *groups = ha_example_groups(&n_groups);
  for (const HaExampleGroup *group = groups; group < groups + n_groups; group++)
    for (guint i = 0; i < group->n_examples; i++, count++)
      check_example(&group->examples[i]);
  g_assert_cmpuint(count, ==, count_files("data/examples"));
  g_assert_cmpuint(count, ==, count_files("data/sketches"));
}

#define PARTS "1 v\nSe push(1)\nI mass(1)\nC spring(1)\n"
#define BONDS "push -> v -> mass, spring, damper\n"

static void test_steps_follow_from_the_model(void) {
  static const struct {
    const char *model;
    HaTask task;
    guint n_done;
    const char *words;
  } cases[] = {
      {"", HA_TASK_ADD, 0, "digit 1"},
      {"R ρ(1)\nI m(1)", HA_TASK_ADD, 0, "digit 1"},
      {"R ρ(1)\n1 j", HA_TASK_BOND, 1, "“ρ”"},
      {"R ρ(1)\n1 j\nj -> ρ\nnote \"mine\"\nparam k = 2", HA_TASK_ADD, 2, "Click Se,"},
      {"0 wrong", HA_TASK_REMOVE, 0, "“wrong”"},
      {"1 first\n1 second", HA_TASK_REMOVE, 1, "“second”"},
      {"1 v\nDiode d", HA_TASK_REMOVE, 1, "“d”"},
      {"Se a(1)\nI b(1)\na -> b", HA_TASK_REMOVE, 0, "from “a” to “b”"},
      {"1 v\nSe a(1)\nv -> a", HA_TASK_REVERSE, 2, "from “v” to “a”"},
      {"1 v\nI a(1)\na -> v", HA_TASK_REVERSE, 2, "from “a” to “v”"},
      {"1 v\nv -> nothing\n((", HA_TASK_ADD, 1, "Click Se,"},
      {PARTS "R damper(1)\n" BONDS, HA_TASK_SET_VALUE, 5, "“damper”"},
      {PARTS "R damper(oops)\n" BONDS, HA_TASK_MEND, 6, "undo"},
      {PARTS "R damper(e = f^3)\n" BONDS, HA_TASK_PLOT, 6, "“mass”"},
      {PARTS "R damper(1)\n" BONDS "plot v.f", HA_TASK_SET_VALUE, 6, "“damper”"},
      {PARTS "R damper(3)\n" BONDS "plot v.f", HA_TASK_SLIDE, 7, "“mass”"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].words);
    g_autoptr(HaDocument) document = ha_document_read(cases[i].model, strlen(cases[i].model), NULL);
    g_autoptr(HaStudy) study = ha_study_new(document);
    g_autoptr(HaTutorialStep) step = ha_tutorial_step_new(document, study);
    g_assert_cmpint(step->task, ==, cases[i].task);
    g_assert_cmpuint(step->n_done, ==, cases[i].n_done);
    g_assert_nonnull(strstr(step->instruction, cases[i].words));
  }
}

static void expect(HaWindow *window, const char *words) {
  static int count;
  g_test_message("%s", words);
  ha_harness_study(window);
  HA_WAIT_UNTIL(ha_harness_find_text(ha_harness_find_type(window, HA_TYPE_TUTORIAL), words));
  ha_harness_settle();
  g_autofree char *name = g_strdup_printf("tutorial-%02d", ++count);
  ha_harness_screenshot(name);
}

static graphene_point_t ring_of(HaWindow *window) {
  graphene_rect_t place;
  graphene_point_t middle;
  g_assert_true(ha_tutorial_get_place(ha_harness_find_type(window, HA_TYPE_TUTORIAL), &place));
  graphene_rect_get_center(&place, &middle);
  return middle;
}

static void click_ring(HaWindow *window) {
  graphene_point_t ring = ring_of(window);
  ha_harness_click_at(window, ring.x, ring.y);
}

/* The ring is first on the palette, then on the canvas. */
static void add_by_rings(HaWindow *window) {
  click_ring(window);
  click_ring(window);
}

static void build_cart(HaWindow *window) {
  expect(window, "Step 1 of 8");
  add_by_rings(window);
  expect(window, "Add the push");
  add_by_rings(window);
  expect(window, "Add the mass");
  /* Undo counts while an entry has the focus, too. */
  ha_harness_keys(window, "Return ctrl+z");
  expect(window, "Add the push");
  gtk_widget_grab_focus(ha_harness_find_type(window, HA_TYPE_CANVAS));
  ha_harness_keys(window, "ctrl+y Escape f");
  expect(window, "has no use for");
  click_ring(window);
  ha_harness_keys(window, "Delete");
  expect(window, "Step 3 of 8");
  add_by_rings(window);
  expect(window, "Add the spring");

  /* The damper comes too soon, and without its bond. */
  ha_harness_keys(window, "Escape r");
  expect(window, "has no bond yet");
  HaCanvas *canvas = ha_harness_find_type(window, HA_TYPE_CANVAS);
  HaPoint junction = ha_canvas_to_widget(canvas, ha_canvas_get_scene(canvas)->nodes[0].at);
  gtk_widget_translate_coordinates(GTK_WIDGET(canvas), GTK_WIDGET(window), junction.x, junction.y,
                                   &junction.x, &junction.y);
  graphene_point_t damper = ring_of(window);
  ha_harness_drag(window, damper.x, damper.y, junction.x, junction.y);
  expect(window, "Step 5 of 8");
  add_by_rings(window);
}

static void explore_cart(HaWindow *window) {
  expect(window, "Weaken the damper");
  click_ring(window);
  ha_harness_keys(window, "Return");
  ha_harness_type(window, "0.2");
  expect(window, "Weaken the damper");
  ha_harness_keys(window, "Return");
  expect(window, "Choose what to plot");
  click_ring(window);
  HA_WAIT_UNTIL(ha_harness_find_tooltip(window, "Plot “I1.f”"));
  expect(window, "Choose what to plot");
  click_ring(window);
  expect(window, "Make the cart heavier");
  HA_WAIT_UNTIL(ha_harness_find_type(window, GTK_TYPE_SCALE));
  graphene_point_t knob = ring_of(window);
  ha_harness_drag(window, knob.x, knob.y, knob.x + 30, knob.y);
  expect(window, "You have built a model");
}

static void test_tutorial_leads_to_a_plot(void) {
  HaWindow *window = ha_harness_start();
  ha_harness_screenshot("start-page");
  ha_harness_click(ha_harness_find_label(window, "Start the Tutorial"));
  build_cart(window);
  explore_cart(window);

  const HaDocument *document = ha_session_get_document(ha_window_get_session(window));
  g_autofree char *text = ha_document_write(document);
  g_assert_nonnull(strstr(text, "R1(0.2)"));
  g_assert_nonnull(strstr(text, "plot I1.f"));
  g_assert_null(strstr(text, "I1(1)"));
  g_assert_cmpuint(ha_system_order(ha_harness_study(window)->system), ==, 2);

  ha_harness_click(ha_harness_find_tooltip(window, "Leave the Tutorial"));
  g_assert_null(ha_harness_find_type(window, HA_TYPE_TUTORIAL));
  /* Starting again leaves the cart alone. */
  gtk_widget_activate_action(GTK_WIDGET(window), "win.start-tutorial", NULL);
  HaWindow *second = HA_WINDOW(gtk_application_get_active_window(ha_harness_application()));
  g_assert_true(second != window);
  expect(second, "Step 1 of 8");
  ha_harness_close_all();
  g_assert_false(ha_tutorial_claim_first_run());
}

static void check_notes_give_way(HaWindow *window) {
  g_assert_nonnull(ha_harness_find_text(window, "rings no more"));
  g_assert_nonnull(ha_harness_find_type(window, HA_TYPE_SKETCH));
  ha_harness_keys(window, "ctrl+a");
  g_assert_null(ha_harness_find_type(window, HA_TYPE_EXAMPLE_GUIDE));
  g_assert_nonnull(ha_harness_find_type(window, HA_TYPE_INSPECTOR));
  ha_harness_keys(window, "Escape");
  ha_harness_click(ha_harness_find_tooltip(window, "Close the Notes"));
  g_assert_null(ha_harness_find_type(window, HA_TYPE_EXAMPLE_GUIDE));
  g_assert_nonnull(ha_harness_find_type(window, HA_TYPE_INSPECTOR));
}

static void test_gallery_opens_examples(void) {
  ha_tutorial_claim_first_run();
  HaWindow *window = ha_harness_start();
  g_assert_null(ha_harness_find_label(window, "Start the Tutorial"));
  ha_harness_click(ha_harness_find_label(window, "Series RLC circuit"));
  g_assert_cmpstr(ha_harness_study(window)->graph->title, ==, "Series RLC circuit");
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "series-rlc");
  check_notes_give_way(window);

  gtk_widget_activate_action(GTK_WIDGET(window), "win.show-gallery", NULL);
  ha_harness_keys(ha_harness_dialog(window), "Down Down Down Down Down Right Return");
  HA_WAIT_UNTIL(!ha_harness_find_dialog(window));
  g_assert_cmpstr(ha_harness_study(window)->graph->title, ==, "Motor with speed control");
  g_assert_nonnull(ha_harness_find_type(window, HA_TYPE_EXAMPLE_GUIDE));

  ha_harness_keys(window, "ctrl+n");
  g_assert_null(ha_harness_find_type(window, HA_TYPE_EXAMPLE_GUIDE));
  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "show-guide"));
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  /* The test clicks the junction again sooner than a person could. */
  g_object_set(gtk_settings_get_default(), "gtk-double-click-time", 0, NULL);
  g_test_add_func("/lessons/every-example-is-listed-with-a-sketch",
                  test_every_example_is_listed_with_a_sketch);
  g_test_add_func("/lessons/steps-follow-from-the-model", test_steps_follow_from_the_model);
  g_test_add_func("/lessons/tutorial-leads-to-a-plot", test_tutorial_leads_to_a_plot);
  g_test_add_func("/lessons/gallery-opens-examples", test_gallery_opens_examples);
  return ha_harness_run();
}
