/* Index reduction: how often each equation must be differentiated before the highest derivatives
 * can be solved for. */
#pragma once

#include "derive/dae.h"
#include "derive/matching.h"

/* Sets each equation's `times` and each unknown's `highest`, and may replace equations by
 * combinations of them. Returns the matching of equations to unknowns, or NULL if the equations do
 * not determine the unknowns. */
HaMatching *ha_index_reduce(HaDae *dae);

/* Whether an edge is one between an equation as last differentiated and a highest derivative. */
bool ha_index_is_leading(guint row, const HaEdge *edge, gconstpointer dae);

/* combine.c: mending what only cancellation shows. */
/* Brings out the constraints that cycles of junctions hide. */
void ha_combine_wiring(HaDae *dae);
/* Replaces equations of blocks that look solvable and are not. Returns how many such blocks there
 * were. */
guint ha_combine_singular(HaDae *dae, const HaMatching *matching);
