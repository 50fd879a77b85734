/* An expression as a line of boxes, with the places where it may be wrapped. */
#pragma once

#include "draw/formula-parts.h"
#include "model/graph.h"

typedef struct {
  const HaMathBox *box;
  /* 0 if the line may not break before it. Otherwise one more than the brackets open there: the
   * lower, the better a place. */
  guint break_cost;
  const HaMathTerm *term; /* may be NULL */
} HaLinePiece;

/* An array of HaLinePiece. What is too long to read ends in an ellipsis. `graph` may be NULL. */
GArray *ha_set_line(HaMathStyle style, const HaGraph *graph, const HaExpr *expr);
/* The pieces from `first` up to `end`, as one box. */
const HaMathBox *ha_join_pieces(HaMathStyle style, const GArray *pieces, guint first, guint end);
