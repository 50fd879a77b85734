/* Collects the part of a graph that a sentence is about. Private to src/causality. */
#pragma once

#include "causality/board.h"

typedef struct {
  const HaBoard *board;
  GArray *bonds;    /* guint, each once */
  GArray *elements; /* guint, each once, in the order met */
  GArray *roots;    /* guint: the elements at which causal paths begin */
  /* Private. */
  guint round;
  guint *end_rounds, *element_rounds;
  GArray *queue;
  guint spare_work;
} HaTrace;

void ha_trace_init(HaTrace *trace, const HaBoard *board);
void ha_trace_clear(HaTrace *trace);

/* Forgets what was collected, and starts again with this element. */
void ha_trace_begin(HaTrace *trace, guint element);
/* Queues the variable that comes in through this end. */
void ha_trace_add(HaTrace *trace, HaEnd end);
/* Follows what is queued back along the strokes to where it comes from. Once a graph's traces have
 * been very long in total they are cut short, which keeps the whole linear. */
void ha_trace_causes(HaTrace *trace);
/* Spreads from the first element in every direction, over the bonds in `allowed`. */
void ha_trace_region(HaTrace *trace, const bool *allowed);

/* Makes a diagnostic concern all that was collected. */
void ha_trace_attach(const HaTrace *trace, HaDiagnostic *diagnostic);
