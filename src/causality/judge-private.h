#pragma once

#include "causality/completion.h"
#include "causality/judge.h"

struct HaJudge {
  const HaGraph *graph;
  const bool *dependent;
  HaStroke *placed, *best;
  HaCost cost;  /* of `best` */
  HaCost least; /* with nothing placed */
};

/* What one element's rule asks of a bond, from the strokes that are placed right beside it. */
typedef struct {
  HaStroke stroke; /* none if it asks nothing */
  HaEnd end;
  guint cause; /* a bond, or HA_NONE */
} HaDemand;

/* A stroke that is being weighed. */
typedef struct {
  const HaJudge *judge;
  guint bond;
  HaStroke stroke;
  HaDemand met, broken;
  const HaStroke *best; /* the best way to finish after it */
} HaStrokeMove;

/* judge-words.c */
char *ha_move_explain(const HaStrokeMove *move, HaVerdict verdict);
