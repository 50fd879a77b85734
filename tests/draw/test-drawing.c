/* What the user adds to a figure by hand (labels, bends, notes), its tags, and lining up. */
#include "draw/lineup.h"
#include "model/rework.h"

#include <string.h>

static const char CIRCUIT[] = "Se u(1) at (0, 0)\n"
                              "1 j at (120, 0)\n"
                              "R r(1) \"Load\" at (240, 0) # hot\n"
                              "C c(1, domain = electrical) at (120, 100)\n"
                              "u -> j -> r, c # loop\n";

static HaDocument *read_text(const char *text) {
  return ha_document_read(text, strlen(text), NULL);
}

static HaId id_of(const HaDocument *document, const char *name) {
  return ha_document_find(document, HA_NO_ID, name)->id;
}

static HaId bond_of(const HaDocument *document, guint index) {
  return ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_BONDS)->bonds[index].id;
}

static void assert_holds(const HaDocument *document, const char *part) {
  g_autofree char *text = ha_document_write(document);
  if (!strstr(text, part))
    g_error("“%s” is not in:\n%s", part, text);
}

static void assert_point(HaPoint point, double x, double y) {
  g_assert_cmpfloat_with_epsilon(point.x, x, 1e-9);
  g_assert_cmpfloat_with_epsilon(point.y, y, 1e-9);
}

static bool is_sound(const char *text) {
  g_autoptr(HaDocument) document = read_text(text);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  ha_document_report(document, diagnostics);
  return diagnostics->len == 0;
}

static void test_the_new_words_are_free_as_names(void) {
  g_autoptr(HaDocument) document = read_text("component note\n port at\n R label(1) at (1, 2) "
                                             "label (3, 4)\n at -> label\n note \"a -> b\"\nend\n"
                                             "note bend \"Load\"\nSe note(1)\n"
                                             "note -> bend.at bend (-1, +2)\n");
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_assert_nonnull(study->system);
  g_assert_cmpint(ha_document_find(document, HA_NO_ID, "bend")->kind, ==, HA_STATEMENT_INSTANCE);
}

static void test_malformed_places_are_faults(void) {
  static const char *const BAD[] = {
      "a -> b bend (1)",    "a -> b bend (x, 1)", "a -> b bend (1e999, 0)",
      "a bend (1, 2) -> b", "a -> b bend (1, 2",  "R r(1) label (1, 2)",
      "note \"a\" \"b\"",   "note \"a\" at (1)",  "signal s = 1 at (0, 0) label (1, 2)",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(BAD); i++)
    g_assert_false(is_sound(BAD[i]));
  g_assert_true(is_sound("R r(1) at (0, 0) label (1, 2) \"Load\""));
}

static void test_labels_and_bends_outlast_other_edits(void) {
  g_autoptr(HaDocument) document = read_text(CIRCUIT);
  HaId load = id_of(document, "r"), feed = bond_of(document, 0), bent = bond_of(document, 1);
  ha_edit_move_label(document, load, 10, -30);
  ha_edit_bend_bond(document, bent, 0, -60);
  assert_holds(document, "u -> j -> r bend (0, -60), c # loop");
  ha_edit_move(document, load, 260, 0);
  g_assert_true(ha_edit_rename(document, load, "load", NULL));
  g_assert_true(ha_edit_set_argument(document, load, NULL, "5", NULL));
  ha_edit_set_description(document, load, "");
  assert_holds(document, "R load(5) at (260, 0) label (10, -30) # hot");
  ha_edit_delete(document, id_of(document, "c"));
  ha_edit_bend_bond(document, feed, 5, 5);
  assert_holds(document, "u -> j bend (5, 5) -> load bend (0, -60) # loop");
  ha_edit_reverse_bond(document, feed);
  assert_holds(document, "j -> load bend (0, -60), u bend (5, 5) # loop");

  ha_edit_bend_bond(document, bent, 0, 0);
  ha_edit_move_label(document, load, 0, 0);
  assert_holds(document, "at (260, 0) # hot\nj -> load, u bend (5, 5) # loop");
  while (ha_edit_undo(document))
    continue;
  assert_holds(document, CIRCUIT);
}

static void test_they_go_along_into_copies_and_components(void) {
  g_autoptr(HaDocument) document = read_text(CIRCUIT);
  ha_edit_move_label(document, id_of(document, "r"), 10, -30);
  ha_edit_bend_bond(document, bond_of(document, 1), 0, -60);
  HaId ids[] = {id_of(document, "j"), id_of(document, "r"),
                ha_edit_add_note(document, HA_NO_ID, "Hot", 180, 0)};
  g_array_unref(ha_edit_duplicate(document, ids, G_N_ELEMENTS(ids), 0, 200, NULL));
  assert_holds(document, "at (240, 200) label (10, -30)");
  assert_holds(document, "j2 -> r2 bend (0, -60)");
  assert_holds(document, "note \"Hot\" at (180, 200)");
  g_assert_true(ha_edit_undo(document));

  HaId part = ha_edit_group(document, ids, G_N_ELEMENTS(ids), NULL);
  assert_holds(document, "  note \"Hot\" at (180, 0)");
  g_array_unref(ha_edit_ungroup(document, part, NULL));
  g_assert_true(ha_edit_change_kind(document, id_of(document, "r"), HA_KIND_I, NULL));
  assert_holds(document, "\nnote \"Hot\" at (");
  assert_holds(document, " label (10, -30) # hot");
  assert_holds(document, "r bend (0, -60)");
}

static void test_they_are_drawn_and_picked_where_the_file_says(void) {
  g_autoptr(HaDocument) document = read_text(CIRCUIT);
  ha_edit_move_label(document, id_of(document, "r"), 10, 50);
  ha_edit_bend_bond(document, bond_of(document, 1), 0, -60);
  HaId note = ha_edit_add_note(document, HA_NO_ID, "u", 0, 0);
  ha_edit_move(document, note, 0, 200);
  assert_holds(document, "\n\nnote \"u\" at (0, 200)\n");
  g_autoptr(HaScene) scene = ha_scene_new((HaSceneSource){.document = document});
  assert_point(ha_box_centre(ha_scene_node_named(scene, "r")->label), 250, 50);
  assert_point(scene->links[1].bend, 180, -60);
  g_assert_cmpuint(ha_scene_pick(scene, (HaPoint){250, 50}, 5), ==, id_of(document, "r"));
  g_assert_cmpuint(ha_scene_pick(scene, (HaPoint){180, -60}, 5), ==, bond_of(document, 1));
  g_assert_cmpuint(ha_scene_pick(scene, (HaPoint){0, 200}, 5), ==, note);
  g_assert_null(ha_scene_pick_node(scene, (HaPoint){0, 200}, 5, HA_NO_ID));
}

static void test_a_drag_takes_along_only_what_hangs_on_the_node(void) {
  g_autoptr(HaDocument) document = read_text(CIRCUIT);
  g_autoptr(HaScene) scene = ha_scene_new((HaSceneSource){.document = document});
  HaNode *load = ha_scene_node_named(scene, "r");
  HaPoint label = ha_box_centre(load->label);
  HaPoint other = ha_box_centre(ha_scene_node_named(scene, "c")->label);
  ha_scene_move_node(scene, load, other);
  assert_point(ha_box_centre(load->label), label.x - 240 + other.x, label.y + other.y);
  assert_point(ha_box_centre(ha_scene_node_named(scene, "c")->label), other.x, other.y);
  g_assert_cmpfloat(ha_point_distance(scene->links[1].to.at, other), <, 30);
}

static const char *tag_text(const HaLink *bond, HaTagKind kind) {
  return pango_layout_get_text(bond->tags[kind].text->layout);
}

static void test_tags_name_the_variables_and_keep_apart(void) {
  g_autoptr(HaDocument) document = read_text(CIRCUIT);
  g_assert_true(ha_edit_rename(document, id_of(document, "r"), "heater", NULL));
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_autoptr(HaScene) scene = ha_scene_new((HaSceneSource){
      .document = document, .study = study, .with_numbers = true, .with_variables = true});
  const HaLink *bond = &scene->links[1];
  g_assert_cmpstr(tag_text(bond, HA_TAG_NUMBER), ==, "2");
  g_assert_cmpstr(tag_text(bond, HA_TAG_EFFORT), ==, "heater.e");
  g_assert_cmpstr(tag_text(bond, HA_TAG_FLOW), ==, "heater.f");
  g_assert_cmpfloat(bond->tags[HA_TAG_EFFORT].box.bottom, <, 0);
  g_assert_cmpfloat(bond->tags[HA_TAG_FLOW].box.top, >, 0);
  g_assert_cmpint(bond->domain, ==, HA_DOMAIN_ELECTRICAL);
  for (guint i = 0; i < scene->n_bonds * HA_N_TAGS; i++)
    for (guint k = 0; k < i; k++)
      g_assert_false(ha_box_overlaps(scene->links[i / HA_N_TAGS].tags[i % HA_N_TAGS].box,
                                     scene->links[k / HA_N_TAGS].tags[k % HA_N_TAGS].box));
}

static void test_lining_up_never_stacks_nodes(void) {
  g_autoptr(HaDocument) document = read_text("0 a at (300, 0)\n0 b at (0, 20)\n0 c at (60, 200)\n");
  g_autoptr(HaScene) scene = ha_scene_new((HaSceneSource){.document = document});
  g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(HaMove));
  for (guint i = 0; i < scene->n_nodes; i++)
    g_array_append_val(moves, ((HaMove){.node = &scene->nodes[i]}));
  g_assert_true(ha_lineup_align(moves, HA_AXIS_Y));
  assert_point(g_array_index(moves, HaMove, 0).to, 300, 20);
  assert_point(g_array_index(moves, HaMove, 2).to, 60, 20);
  g_assert_true(ha_lineup_distribute(moves, HA_AXIS_X));
  assert_point(g_array_index(moves, HaMove, 1).to, 150, 200);
  scene->nodes[1].at.y = 5;
  g_assert_false(ha_lineup_align(moves, HA_AXIS_X));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/drawing/the-new-words-are-free-as-names", test_the_new_words_are_free_as_names);
  g_test_add_func("/drawing/malformed-places-are-faults", test_malformed_places_are_faults);
  g_test_add_func("/drawing/labels-and-bends-outlast-other-edits",
                  test_labels_and_bends_outlast_other_edits);
  g_test_add_func("/drawing/they-are-drawn-and-picked-where-the-file-says",
                  test_they_are_drawn_and_picked_where_the_file_says);
  g_test_add_func("/drawing/a-drag-takes-along-only-what-hangs-on-the-node",
                  test_a_drag_takes_along_only_what_hangs_on_the_node);
  g_test_add_func("/drawing/tags-name-the-variables-and-keep-apart",
                  test_tags_name_the_variables_and_keep_apart);
  g_test_add_func("/drawing/lining-up-never-stacks-nodes", test_lining_up_never_stacks_nodes);
  g_test_add_func("/drawing/they-go-along-into-copies-and-components",
                  test_they_go_along_into_copies_and_components);
  return g_test_run();
}
