/* An order of elimination for a pattern that stays thin: chains, trees, rings and narrow bands. */
#pragma once

#include "solve/block.h"
#include "solve/linear.h"

enum { HA_MOST_NEIGHBOURS = 8 };

typedef struct {
  int *pivots;     /* the unknowns, in the order eliminated */
  int *start;      /* size + 1, into the next */
  int *neighbours; /* of each pivot: the later unknowns that it is coupled with by then */
} HaOrdering;

/* False if the pattern fills in too much, or memory runs out. */
bool ha_ordering_find(const HaPattern *pattern, HaBlock *block, HaOrdering *ordering);
