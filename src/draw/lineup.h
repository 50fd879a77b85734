/* Lining nodes up: in a row or column, at even steps, or with one that is being moved. */
#pragma once

#include "draw/scene.h"

typedef enum { HA_AXIS_X, HA_AXIS_Y } HaLineupAxis;

typedef struct {
  const HaNode *node;
  HaPoint to;
} HaMove;

/* Both reorder `moves`, of HaMove, and set where each node goes. They give false if that would put
 * one on another. Aligning gives all the coordinate on `axis` that the middle one has; */
bool ha_lineup_align(GArray *moves, HaLineupAxis axis);
/* distributing leaves the outermost two where they are. */
bool ha_lineup_distribute(GArray *moves, HaLineupAxis axis);

/* The node whose coordinate on `axis` is nearest to the point's, within `reach`; or NULL. It lies
 * in `view`, and is not in `moving`, a set of ids that may be NULL. */
const HaNode *ha_lineup_guide(const HaScene *scene, HaPoint point, HaLineupAxis axis, double reach,
                              HaBox view, GHashTable *moving);
