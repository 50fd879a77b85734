/* What lies at a point of a scene. */
#include "draw/scene.h"

/* A letter is a small target, so it is taken to be this much larger. */
static const double BODY_MARGIN = 4;
/* How much a step across an arrow key's direction counts, against one along it. */
static const double SIDEWAYS_WEIGHT = 2.5;

HaNode *ha_scene_pick_node(const HaScene *scene, HaPoint point, double reach, HaId except) {
  HaNode *nearest = NULL;
  double least = INFINITY;
  for (guint i = 0; i < scene->n_nodes; i++) {
    HaNode *node = &scene->nodes[i];
    if (node->id == except || ha_node_is_note(node) ||
        ha_box_distance(ha_node_body(node), point) > reach + BODY_MARGIN)
      continue;
    double distance = ha_point_distance(node->at, point);
    if (distance <= least) {
      least = distance;
      nearest = node;
    }
  }
  return nearest;
}

HaNode *ha_scene_pick_label(const HaScene *scene, HaPoint point, double reach) {
  for (guint i = 0; i < scene->n_nodes; i++) {
    HaNode *node = &scene->nodes[i];
    if (node->label_side != HA_LABEL_NONE && ha_box_distance(node->label, point) == 0)
      return ha_scene_pick_node(scene, point, reach, HA_NO_ID) ? NULL : node;
  }
  return NULL;
}

static HaId pick_note(const HaScene *scene, HaPoint point) {
  for (guint i = scene->n_nodes; i--;) {
    const HaNode *node = &scene->nodes[i];
    if (ha_node_is_note(node) && ha_box_distance(ha_node_body(node), point) == 0)
      return node->id;
  }
  return HA_NO_ID;
}

HaId ha_scene_pick_bond(const HaScene *scene, HaPoint point, double reach) {
  HaId nearest = HA_NO_ID;
  for (guint i = 0; i < scene->n_bonds; i++) {
    const HaLink *bond = &scene->links[i];
    double distance = fmin(ha_segment_distance(bond->from.at, bond->bend, point),
                           ha_segment_distance(bond->bend, bond->to.at, point));
    if (distance <= reach) {
      reach = distance;
      nearest = bond->id;
    }
  }
  return nearest;
}

HaId ha_scene_pick(const HaScene *scene, HaPoint point, double reach) {
  const HaNode *node = ha_scene_pick_node(scene, point, reach, HA_NO_ID);
  if (!node)
    node = ha_scene_pick_label(scene, point, reach);
  if (node)
    return node->id;
  HaId bond = ha_scene_pick_bond(scene, point, reach);
  return bond != HA_NO_ID ? bond : pick_note(scene, point);
}

HaNode *ha_scene_node_toward(const HaScene *scene, const HaNode *from, HaPoint direction) {
  HaNode *nearest = NULL;
  double least = INFINITY;
  for (guint i = 0; i < scene->n_nodes; i++) {
    HaNode *node = &scene->nodes[i];
    HaPoint offset = {node->at.x - from->at.x, node->at.y - from->at.y};
    double along = offset.x * direction.x + offset.y * direction.y;
    double across = fabs(offset.x * direction.y - offset.y * direction.x);
    if (along > 0 && along + SIDEWAYS_WEIGHT * across < least) {
      least = along + SIDEWAYS_WEIGHT * across;
      nearest = node;
    }
  }
  return nearest;
}
