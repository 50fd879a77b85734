/* Automatic positions: junctions and two-ports run left to right, with the one-ports round them.
 * The same scene always gives the same result, in time proportional to its size. */
#pragma once

#include "draw/scene.h"

enum { HA_GRID = 20 }; /* what the editor snaps to; automatic positions keep to it */

static inline HaPoint ha_layout_snap(HaPoint point) {
  /* Adding zero turns a negative zero into a plain one. */
  return (HaPoint){round(point.x / HA_GRID) * HA_GRID + 0.0,
                   round(point.y / HA_GRID) * HA_GRID + 0.0};
}

/* Positions each measured node that is not `fixed`. */
void ha_layout_scene(HaScene *scene, const bool *fixed);

/* For a measured node that is about to be added: a good place to be bonded to `anchor`; */
HaPoint ha_layout_beside(const HaScene *scene, const HaNode *anchor, const HaNode *newcomer);
/* and the free place nearest to `wish`. */
HaPoint ha_layout_near(const HaScene *scene, HaPoint wish, const HaNode *newcomer);
/* The anchor's one-port that stands where the backbone would go on to the newcomer, or NULL. */
const HaNode *ha_layout_in_the_way(const HaScene *scene, const HaNode *anchor,
                                   const HaNode *newcomer);
