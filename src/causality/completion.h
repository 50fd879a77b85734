/* The best way to finish an assignment that has been begun. Private to src/causality. */
#pragma once

#include "causality/board.h"

/* The first counts for more than any amount of the second. */
typedef struct {
  guint n_breaches; /* of the rules of junctions and two-ports */
  guint n_unwanted; /* ports of stores without the causality that they want */
} HaCost;

/* Changes `strokes`, which are all placed, into an assignment of the least cost among those that
 * keep to `given` and, on the other bonds, to the sources. `dependent` may be NULL. */
HaCost ha_complete_strokes(const HaGraph *graph, const HaStroke *given, const bool *dependent,
                           HaStroke *strokes);

/* What a source or detector at this end imposes; else none. */
static inline HaStroke ha_imposed_stroke(const HaGraph *graph, HaEnd end) {
  HaKind kind = ha_end_kind(graph, end);
  return ha_kind_imposes(kind) ? ha_stroke_for(end, !ha_imposes_effort(kind)) : HA_STROKE_NONE;
}

/* Whether a store is at this end, and the stroke is not the one that it wants. */
bool ha_stroke_is_unwanted(const HaGraph *graph, HaEnd end, HaStroke stroke, const bool *dependent);
