#include "draw/lineup.h"

#include "draw/space.h"

static double coordinate(HaPoint point, HaLineupAxis axis) {
  return axis == HA_AXIS_X ? point.x : point.y;
}

static void set_coordinate(HaMove *move, HaLineupAxis axis, double value) {
  move->to = move->node->at;
  *(axis == HA_AXIS_X ? &move->to.x : &move->to.y) = value;
}

static double coordinate_of(const GArray *moves, guint index, HaLineupAxis axis) {
  return coordinate(g_array_index(moves, HaMove, index).node->at, axis);
}

static int compare_along(gconstpointer first, gconstpointer second, gpointer axis) {
  double a = coordinate(((const HaMove *)first)->node->at, *(HaLineupAxis *)axis);
  double b = coordinate(((const HaMove *)second)->node->at, *(HaLineupAxis *)axis);
  return (a > b) - (a < b);
}

static bool keep_apart(const GArray *moves) {
  g_autoptr(HaSpace) space = ha_space_new();
  for (guint i = 0; i < moves->len; i++) {
    const HaMove *move = &g_array_index(moves, HaMove, i);
    HaOutline body =
        ha_shape_box(ha_box_around(move->to, move->node->half_width, move->node->half_height), i);
    guint n_near;
    const HaOutline *near = ha_space_near(space, body, &n_near);
    for (guint k = 0; k < n_near; k++)
      if (ha_shapes_meet(&body, &near[k]))
        return false;
    ha_space_add(space, body);
  }
  return true;
}

bool ha_lineup_align(GArray *moves, HaLineupAxis axis) {
  g_array_sort_with_data(moves, compare_along, &axis);
  for (guint i = 0; i < moves->len; i++)
    set_coordinate(&g_array_index(moves, HaMove, i), axis,
                   coordinate_of(moves, (moves->len - 1) / 2, axis));
  return keep_apart(moves);
}

bool ha_lineup_distribute(GArray *moves, HaLineupAxis axis) {
  g_array_sort_with_data(moves, compare_along, &axis);
  for (guint i = 0; i < moves->len; i++) {
    double first = coordinate_of(moves, 0, axis);
    double span = coordinate_of(moves, moves->len - 1, axis) - first;
    set_coordinate(&g_array_index(moves, HaMove, i), axis,
                   first + span * i / MAX(moves->len - 1, 1));
  }
  return keep_apart(moves);
}

const HaNode *ha_lineup_guide(const HaScene *scene, HaPoint point, HaLineupAxis axis, double reach,
                              HaBox view, GHashTable *moving) {
  const HaNode *best = NULL;
  for (guint i = 0; i < scene->n_nodes; i++) {
    const HaNode *node = &scene->nodes[i];
    double off = fabs(coordinate(node->at, axis) - coordinate(point, axis));
    if (off > reach || ha_box_distance(view, node->at) > 0 ||
        (moving && g_hash_table_contains(moving, GUINT_TO_POINTER(node->id))))
      continue;
    if (!best || off < reach ||
        ha_point_distance(node->at, point) < ha_point_distance(best->at, point))
      best = node;
    reach = off;
  }
  return best;
}
