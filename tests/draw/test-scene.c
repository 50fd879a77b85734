/* Properties of the figure: its layout, its labels, picking, and what the study adds to it. */
#include "draw/layout.h"
#include "draw/scene-paint.h"
#include "model/edit.h"

#include <string.h>

enum { N_RANDOM_GRAPHS = 12, PICTURE_SIZE = 200 };

static HaDocument *read_text(const char *text) {
  return ha_document_read(text, strlen(text), NULL);
}

static HaScene *draw(const char *text) {
  g_autoptr(HaDocument) document = read_text(text);
  return ha_scene_new((HaSceneSource){.document = document});
}

static HaScene *draw_studied(const char *text, const char *component, const char *path) {
  g_autoptr(HaDocument) document = read_text(text);
  g_autoptr(HaStudy) study = ha_study_new(document);
  HaId scope = component ? ha_document_find_component(document, component)->id : HA_NO_ID;
  return ha_scene_new(
      (HaSceneSource){.document = document, .scope = scope, .scope_path = path, .study = study});
}

static const HaNode *named(const HaScene *scene, const char *name) {
  const HaNode *node = ha_scene_node_named(scene, name);
  g_assert_nonnull(node);
  return node;
}

static const HaLink *find_link(const HaScene *scene, const char *from, const char *to) {
  for (guint i = 0; i < scene->n_links; i++)
    if (&scene->nodes[scene->links[i].from.node] == named(scene, from) &&
        &scene->nodes[scene->links[i].to.node] == named(scene, to))
      return &scene->links[i];
  g_error("Nothing leads from %s to %s", from, to);
}

/* A tree of junctions with up to two one-ports each, and `n_cycles` more bonds. */
static char *random_graph(guint32 seed, int n_cycles) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  GString *text = g_string_new(NULL);
  int n_junctions = g_rand_int_range(random, 3, 9);
  for (int i = 0; i < n_junctions; i++) {
    g_string_append_printf(text, "%d j%d\n", i % 2, i);
    if (i > 0)
      g_string_append_printf(text, "j%d -> j%d\n", g_rand_int_range(random, MAX(i - 3, 0), i), i);
    for (int k = g_rand_int_range(random, 0, 3); k > 0; k--)
      g_string_append_printf(text, "%c part%d_%d(2.5)\nj%d -> part%d_%d\n", "RCI"[(i + k) % 3], i,
                             k, i, i, k);
  }
  for (int i = 0; i < n_cycles; i++)
    g_string_append_printf(text, "j%d -> j%d\n", g_rand_int_range(random, 0, n_junctions - 1),
                           n_junctions - 1);
  return g_string_free(text, FALSE);
}

static guint count_crossings(const HaScene *scene) {
  guint count = 0;
  for (guint i = 0; i < scene->n_bonds; i++)
    for (guint k = 0; k < i; k++)
      count += ha_segments_cross(scene->links[i].from.at, scene->links[i].to.at,
                                 scene->links[k].from.at, scene->links[k].to.at);
  return count;
}

static void assert_apart_on_the_grid(const HaScene *scene) {
  for (guint i = 0; i < scene->n_nodes; i++) {
    const HaNode *node = &scene->nodes[i];
    g_assert_cmpfloat(ha_point_distance(node->at, ha_layout_snap(node->at)), ==, 0);
    for (guint k = 0; k < i; k++)
      g_assert_false(ha_box_overlaps(ha_box_grow(ha_node_body(node), HA_GRID),
                                     ha_node_body(&scene->nodes[k])));
  }
}

static bool meets(const HaLink *bond, HaBox box) {
  return ha_segment_meets_box(bond->from.at, bond->bend, box) ||
         ha_segment_meets_box(bond->bend, bond->to.at, box);
}

static void assert_nothing_touches(const HaScene *scene) {
  for (guint i = 0; i < scene->n_nodes; i++) {
    const HaNode *node = &scene->nodes[i];
    for (guint k = 0; k < scene->n_bonds; k++) {
      g_assert_false(meets(&scene->links[k], ha_node_body(node)));
      g_assert_false(meets(&scene->links[k], node->label));
    }
    for (guint k = 0; k < scene->n_nodes; k++) {
      g_assert_false(ha_box_overlaps(node->label, ha_node_body(&scene->nodes[k])));
      g_assert_true(k == i || !ha_box_overlaps(node->label, scene->nodes[k].label));
    }
  }
}

static void test_trees_are_drawn_clean(void) {
  for (guint32 seed = 0; seed < N_RANDOM_GRAPHS; seed++) {
    g_autofree char *text = random_graph(seed, 0);
    g_autoptr(HaScene) scene = draw(text);
    assert_apart_on_the_grid(scene);
    assert_nothing_touches(scene);
    g_assert_cmpuint(count_crossings(scene), ==, 0);
  }
}

static void test_layout_is_repeatable(void) {
  for (guint32 seed = 0; seed < N_RANDOM_GRAPHS / 3; seed++) {
    g_autofree char *text = random_graph(seed, 2);
    g_autoptr(HaScene) scene = draw(text);
    g_autoptr(HaScene) again = draw(text);
    assert_apart_on_the_grid(scene);
    for (guint i = 0; i < scene->n_nodes; i++)
      g_assert_cmpfloat(ha_point_distance(scene->nodes[i].at, again->nodes[i].at), ==, 0);
  }
}

static void test_a_ladder_runs_left_to_right(void) {
  enum { N_SECTIONS = 200 };
  g_autoptr(GString) text = g_string_new("Se n0(1)\n");
  for (int k = N_SECTIONS; k > 0; k--)
    g_string_append_printf(text,
                           "1 b%d\nI l%d(1)\n0 n%d\nC c%d(1)\nn%d -> b%d -> l%d, n%d\nn%d -> c%d\n",
                           k, k, k, k, k - 1, k, k, k, k, k);
  g_autoptr(HaScene) scene = draw(text->str);
  for (int k = 1; k <= N_SECTIONS; k++) {
    g_autofree char *before = g_strdup_printf("n%d", k - 1);
    g_autofree char *name = g_strdup_printf("n%d", k);
    g_assert_cmpfloat(named(scene, name)->at.x, >, named(scene, before)->at.x);
    g_assert_cmpfloat(named(scene, name)->at.y, ==, named(scene, before)->at.y);
  }
}

static void test_a_mesh_is_unfolded(void) {
  enum { SIDE = 13 };
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < SIDE * SIDE; i++) {
    g_string_append_printf(text, "%d n%d\n", i % 2, i);
    if (i % SIDE > 0)
      g_string_append_printf(text, "n%d -> n%d\n", i - 1, i);
    if (i >= SIDE)
      g_string_append_printf(text, "n%d -> n%d\n", i - SIDE, i);
  }
  g_autoptr(HaScene) scene = draw(text->str);
  assert_apart_on_the_grid(scene);
  g_assert_cmpuint(count_crossings(scene), ==, 0);
}

static void test_hubs_and_strays_find_room(void) {
  g_autoptr(GString) text = g_string_new("1 hub\n");
  for (int i = 0; i < 120; i++)
    g_string_append_printf(text, "R r%d(1)\nhub -> r%d\nC stray%d(1)\n", i, i, i);
  g_string_append(text, "signal s = hub.f\nstate z(der = z)\nMissing part\nhub -> hub, nobody\n");
  g_autoptr(HaScene) scene = draw(text->str);
  g_assert_cmpuint(scene->n_nodes, ==, 244);
  g_assert_cmpuint(scene->n_bonds, ==, 120);
  assert_apart_on_the_grid(scene);
}

static void test_what_has_a_place_stays_there(void) {
  g_autoptr(HaDocument) document = read_text("1 j at (33, 7)\nR r(1)\nC c(1) at (153, 7)\nI m(1)\n"
                                             "j -> r, c, m\n");
  g_autoptr(HaScene) before = ha_scene_new((HaSceneSource){.document = document});
  g_assert_cmpfloat(ha_point_distance(named(before, "j")->at, (HaPoint){33, 7}), ==, 0);
  g_assert_cmpfloat(ha_point_distance(named(before, "c")->at, (HaPoint){153, 7}), ==, 0);
  assert_nothing_touches(before);
  g_assert_false(ha_edit_is_modified(document));

  /* Laid out afresh, “m” would take the place that “r” leaves. */
  ha_edit_delete(document, named(before, "r")->id);
  g_autoptr(HaScene) after =
      ha_scene_new((HaSceneSource){.document = document, .previous = before});
  g_assert_cmpfloat(ha_point_distance(named(before, "m")->at, named(after, "m")->at), ==, 0);
}

static void test_everything_is_picked_where_it_is_drawn(void) {
  for (guint32 seed = 0; seed < N_RANDOM_GRAPHS / 2; seed++) {
    g_autofree char *text = random_graph(seed, 0);
    g_autoptr(HaScene) scene = draw(text);
    for (guint i = 0; i < scene->n_nodes; i++) {
      const HaNode *node = &scene->nodes[i];
      g_assert_cmpuint(ha_scene_pick(scene, node->at, 5), ==, node->id);
      g_assert_cmpuint(ha_scene_pick(scene, ha_box_centre(node->label), 0), ==, node->id);
    }
    for (guint i = 0; i < scene->n_bonds; i++)
      g_assert_cmpuint(ha_scene_pick(scene, scene->links[i].bend, 5), ==, scene->links[i].id);
    HaPoint outside = {scene->bounds.left - 20, scene->bounds.top};
    g_assert_cmpuint(ha_scene_pick(scene, outside, 5), ==, HA_NO_ID);
  }
}

static void test_parallel_bonds_keep_apart(void) {
  g_autoptr(HaScene) scene = draw("0 a at (0, 0)\n1 b at (120, 0)\na -> b\nb -> a\na -> b\n");
  for (guint i = 0; i < scene->n_bonds; i++) {
    g_assert_cmpuint(ha_scene_pick(scene, scene->links[i].bend, 7), ==, scene->links[i].id);
    for (guint k = 0; k < i; k++)
      g_assert_cmpfloat(fabs(scene->links[i].bend.y - scene->links[k].bend.y), >, 14);
  }
}

static void test_a_bond_goes_round_a_node_in_its_way(void) {
  g_autoptr(HaScene) scene = draw("0 a at (0, 0)\nTF n(1) at (120, 0)\n1 b at (240, 0)\n"
                                  "a -> n -> b -> a\n");
  assert_nothing_touches(scene);
  const HaLink *bond = find_link(scene, "b", "a");
  HaPoint on_it = ha_point_between(bond->from.at, bond->bend, 0.5);
  g_assert_cmpuint(ha_scene_pick(scene, on_it, 1), ==, bond->id);
}

static void test_modulation_is_drawn_from_what_is_used(void) {
  g_autoptr(HaScene) scene = draw("param k = 2\nstate x(der = v.f)\n1 v\nSe push(sin(t))\n"
                                  "R timed(1 + t)\nR own(e = k * f^3)\nTF crank(x * cos(x))\n");
  g_assert_false(named(scene, "push")->modulated);
  g_assert_false(named(scene, "own")->modulated);
  g_assert_true(named(scene, "timed")->modulated);
  g_assert_true(named(scene, "crank")->modulated);
  g_assert_cmpuint(scene->n_links, ==, 2);
  g_assert_false(ha_link_is_bond(find_link(scene, "v", "x")));
  g_assert_false(ha_link_is_bond(find_link(scene, "x", "crank")));
}

static void test_each_instance_shows_its_own_strokes(void) {
  static const char MODEL[] = "component Load\n port a\n R r(1)\n a -> r\nend\n"
                              "Load pushed\nLoad pumped\nSe u(1)\nSf w(1)\n"
                              "u -> pushed.a\nw -> pumped.a\n";
  g_autoptr(HaScene) top = draw_studied(MODEL, NULL, NULL);
  g_autoptr(HaScene) pushed = draw_studied(MODEL, "Load", "pushed");
  g_autoptr(HaScene) pumped = draw_studied(MODEL, "Load", "pumped");
  g_autoptr(HaScene) alone = draw_studied(MODEL, "Load", NULL);
  g_assert_cmpint(find_link(top, "u", "pushed")->stroke, ==, HA_STROKE_AT_TO);
  g_assert_cmpint(find_link(top, "w", "pumped")->stroke, ==, HA_STROKE_AT_FROM);
  g_assert_cmpint(find_link(pushed, "a", "r")->stroke, ==, HA_STROKE_AT_TO);
  g_assert_cmpint(find_link(pumped, "a", "r")->stroke, ==, HA_STROKE_AT_FROM);
  g_assert_cmpint(find_link(alone, "a", "r")->stroke, ==, HA_STROKE_NONE);
}

static void test_a_conflict_marks_its_whole_path(void) {
  g_autoptr(HaScene) scene = draw_studied("Sf a(1)\nTF n(2)\n1 j\nSf b(1)\nR r(1)\n"
                                          "a -> n -> j -> r\nb -> j\n",
                                          NULL, NULL);
  g_assert_true(find_link(scene, "a", "n")->findings.marks & HA_MARK_CONFLICT);
  g_assert_true(find_link(scene, "n", "j")->findings.marks & HA_MARK_CONFLICT);
  g_assert_true(find_link(scene, "b", "j")->findings.marks & HA_MARK_CONFLICT);
  g_assert_false(find_link(scene, "j", "r")->findings.marks & HA_MARK_CONFLICT);
  g_assert_cmpint(named(scene, "a")->findings.trouble, ==, HA_TROUBLE_ERROR);
  g_assert_cmpuint(named(scene, "a")->findings.n_remarks, >, 0);
}

/* The ink in a box of the scene, painted with the origin in the middle of a picture. */
static guint ink_in(const HaScene *scene, HaBox box) {
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_A8, PICTURE_SIZE, PICTURE_SIZE);
  cairo_t *cr = cairo_create(surface);
  cairo_translate(cr, PICTURE_SIZE / 2.0, PICTURE_SIZE / 2.0);
  ha_scene_paint(cr, scene, &(HaPaintStyle){.inks = ha_inks(false), .density = 1});
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  cairo_surface_flush(surface);
  const guint8 *pixels = cairo_image_surface_get_data(surface);
  int stride = cairo_image_surface_get_stride(surface);
  guint ink = 0;
  for (int y = (int)box.top; y < box.bottom; y++)
    for (int x = (int)box.left; x < box.right; x++)
      ink += pixels[(y + PICTURE_SIZE / 2) * stride + x + PICTURE_SIZE / 2];
  cairo_surface_destroy(surface);
  return ink;
}

static void test_the_half_arrow_is_below_at_the_head(void) {
  static const char *const BONDS[] = {"b -> a", "a -> b"};
  for (guint rightward = 0; rightward < G_N_ELEMENTS(BONDS); rightward++) {
    g_autofree char *text =
        g_strconcat("0 a at (-80, 0)\n1 b at (80, 0)\n", BONDS[rightward], NULL);
    g_autoptr(HaScene) scene = draw(text);
    g_assert_cmpuint(ink_in(scene, (HaBox){-64, -10, 64, -1}), ==, 0);
    g_assert_cmpint(ink_in(scene, (HaBox){40, 2, 64, 10}) > 0, ==, rightward);
    g_assert_cmpint(ink_in(scene, (HaBox){-64, 2, -40, 10}) > 0, !=, rightward);
  }
}

static void test_a_bond_to_far_away_is_one_sharp_line(void) {
  g_autoptr(HaScene) scene = draw("0 a at (-1e300, 0)\n1 b at (1e300, 0)\na -> b\n");
  g_assert_cmpuint(ink_in(scene, (HaBox){0, 0, 1, 1}), ==, G_MAXUINT8);
  g_assert_cmpuint(ink_in(scene, (HaBox){0, -50, 1, 50}), ==, G_MAXUINT8);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scene/trees-are-drawn-clean", test_trees_are_drawn_clean);
  g_test_add_func("/scene/layout-is-repeatable", test_layout_is_repeatable);
  g_test_add_func("/scene/a-ladder-runs-left-to-right", test_a_ladder_runs_left_to_right);
  g_test_add_func("/scene/a-mesh-is-unfolded", test_a_mesh_is_unfolded);
  g_test_add_func("/scene/hubs-and-strays-find-room", test_hubs_and_strays_find_room);
  g_test_add_func("/scene/what-has-a-place-stays-there", test_what_has_a_place_stays_there);
  g_test_add_func("/scene/everything-is-picked-where-it-is-drawn",
                  test_everything_is_picked_where_it_is_drawn);
  g_test_add_func("/scene/parallel-bonds-keep-apart", test_parallel_bonds_keep_apart);
  g_test_add_func("/scene/a-bond-goes-round-a-node-in-its-way",
                  test_a_bond_goes_round_a_node_in_its_way);
  g_test_add_func("/scene/modulation-is-drawn-from-what-is-used",
                  test_modulation_is_drawn_from_what_is_used);
  g_test_add_func("/scene/each-instance-shows-its-own-strokes",
                  test_each_instance_shows_its_own_strokes);
  g_test_add_func("/scene/a-conflict-marks-its-whole-path", test_a_conflict_marks_its_whole_path);
  g_test_add_func("/scene/the-half-arrow-is-below-at-the-head",
                  test_the_half_arrow_is_below_at_the_head);
  g_test_add_func("/scene/a-bond-to-far-away-is-one-sharp-line",
                  test_a_bond_to_far_away_is_one_sharp_line);
  return g_test_run();
}
