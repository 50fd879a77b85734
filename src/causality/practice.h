/* A student's attempt at a graph's causality: the strokes so far, and what was said of each. */
#pragma once

#include "causality/judge.h"

typedef struct {
  guint bond;
  HaStroke stroke;
  HaVerdict verdict;
} HaAttempt;

typedef struct {
  const HaGraph *graph; /* borrowed */
  HaJudge *judge;
  GArray *attempts; /* of HaAttempt: the strokes that stand, in order; only the last may be wrong */
  guint n_mistakes, n_hints;
} HaPractice;

/* It goes on from `earlier`, which may be NULL, on those bonds that this graph has too. */
HaPractice *ha_practice_new(const HaGraph *graph, const HaCausality *causality,
                            const HaPractice *earlier);
void ha_practice_free(HaPractice *practice);

/* A wrong stroke stands until the next change, and the judge does not count it. */
HaVerdict ha_practice_place(HaPractice *practice, guint bond, HaStroke stroke, char **why);
void ha_practice_remove(HaPractice *practice, guint bond);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaPractice, ha_practice_free)
