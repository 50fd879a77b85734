/* What the stages of building and painting a scene share. */
#pragma once

#include "base/arena.h"
#include "draw/scene.h"

struct HaSceneIndex {
  HaArena *arena;
  const char *prefix; /* of the scope's paths; NULL in a component apart from any instance */
  GHashTable *nodes_by_id, *nodes_by_name, *bonds_by_id;
  GHashTable *laid_out; /* HaPoint by id; shared with the scenes before and after */
};

static const double HA_COLON_WIDTH = 14;
static const double HA_STROKE_REACH = 7; /* of a causal stroke, to each side of its bond */

/* The free end of a half-arrow at `head`, on a bond that leaves it in the direction `back`. */
static inline HaPoint ha_barb_tip(HaPoint head, HaPoint back) {
  const double length = 13, width = 6.5;
  return ha_point_along(ha_point_along(head, back, length), ha_lower_side(back), width);
}

void ha_scene_annotate(HaScene *scene, const HaSceneSource *source);

/* A point of a signal line, for a fraction from 0 to 1. */
HaPoint ha_link_point(const HaLink *link, double fraction);
void ha_scene_number_bond(HaScene *scene, HaLink *bond, guint number);
