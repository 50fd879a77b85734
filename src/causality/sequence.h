/* One pass of the sequential procedure. Private to src/causality. */
#pragma once

#include "causality/board.h"

typedef struct {
  /* By bond; each may be NULL. */
  const bool *dependent;
  const HaStroke *given; /* strokes that are there before the procedure starts */
  const HaStroke *plan;  /* what to do wherever there is a choice */
  HaCausalStep *steps;   /* room for one a bond */

  HaBoard board; /* the result, for the caller to clear */
  guint n_steps;
  guint n_passed_on; /* steps whose consequences have been drawn */
} HaSequence;

/* Returns how many of the steps follow from the sources and the given strokes alone. */
guint ha_sequence_run(HaSequence *sequence, const HaGraph *graph);
