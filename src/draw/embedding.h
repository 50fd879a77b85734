/* A rough map of a graph with many cycles, from each node's distances to a few pivots: Brandes and
 * Pich's pivot multidimensional scaling. */
#pragma once

#include "draw/geometry.h"

enum { HA_N_PIVOTS = 12 };

typedef double HaPivotDistances[HA_N_PIVOTS];

/* Gives each row a point, the longer way of the whole lying along x. The scale is arbitrary, and
 * the distances are overwritten. */
void ha_embed(HaPivotDistances *distances, guint count, HaPoint *points);
