/* What the stages of building and painting a scene share. */
#pragma once

#include "base/arena.h"
#include "draw/scene.h"

struct HaSceneIndex {
  HaArena *arena;
  GHashTable *nodes_by_id, *nodes_by_name, *bonds_by_id;
  GHashTable *laid_out; /* HaPoint by id; shared with the scenes before and after */
};

static const double HA_COLON_WIDTH = 14;
static const double HA_STROKE_REACH = 7; /* of a causal stroke, to each side of its bond */
static const double HA_BARB_LENGTH = 13;
static const double HA_BARB_WIDTH = 6.5;

void ha_scene_annotate(HaScene *scene, const HaSceneSource *source);

/* A point of a signal line, for a fraction from 0 to 1. */
HaPoint ha_link_point(const HaLink *link, double fraction);
