/* Takes back choices that ended in a conflict. Private to src/causality. */
#pragma once

#include "causality/board.h"

/* Mends the broken rules of a full board where it can, by reversing paths of strokes. The bonds in
 * `fixed` stay as they are; stores get the causality that `dependent` (or NULL) asks for, as far as
 * the rules allow. */
void ha_causality_repair(HaBoard *board, const bool *fixed, const bool *dependent);

/* Integral causality, unless `dependent` says otherwise. */
static inline HaStroke ha_wanted_stroke(const HaGraph *graph, HaEnd store, const bool *dependent) {
  HaStroke integral = ha_integral_stroke(graph, store);
  return dependent && dependent[ha_end_bond(store)] ? ha_stroke_flipped(integral) : integral;
}
