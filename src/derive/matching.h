/* Which equation determines which unknown, and which of them must be solved together. */
#pragma once

#include "expr/calculus.h"
#include "model/graph.h"

typedef struct {
  guint column;
  const HaPartial *partial;
} HaEdge;

/* Rows are equations and columns unknowns. */
typedef struct {
  guint n_rows, n_columns;
  guint *starts; /* by row, and one more */
  GArray *edges;
  guint *column_of, *row_of; /* the matching; HA_NONE where there is none */
  GArray *visited;           /* the rows that the last search reached */
  guint *came_from, *stamps; /* by column */
  guint stamp;
} HaMatching;

typedef bool (*HaEdgeFilter)(guint row, const HaEdge *edge, gconstpointer data);

/* An equation cannot be solved for a variable that stands only in its conditions. */
bool ha_edge_has_slope(guint row, const HaEdge *edge, gconstpointer data);

HaMatching *ha_matching_new(guint n_rows, guint n_columns);
void ha_matching_free(HaMatching *self);

/* Give each row's edges and then end it, in order. */
void ha_matching_add_edge(HaMatching *self, guint column, const HaPartial *partial);
void ha_matching_end_row(HaMatching *self, guint row);

static inline const HaEdge *ha_matching_edge(const HaMatching *self, guint index) {
  return &g_array_index(self->edges, HaEdge, index);
}

/* Finds a column for a row that has none. On failure, `visited` holds rows that have one column
 * too few between them. */
bool ha_matching_augment(HaMatching *self, guint row, HaEdgeFilter usable, gconstpointer data);
void ha_matching_reset(HaMatching *self);
/* Matches afresh. True if every row and every column is matched. */
bool ha_matching_complete(HaMatching *self, HaEdgeFilter usable, gconstpointer data);

/* The rows of a complete matching in blocks, each after those that it needs. */
typedef struct {
  guint count;
  guint *starts; /* by block, and one more */
  guint *rows;
  guint *block_of; /* by row */
} HaBlocks;

HaBlocks ha_matching_sort(const HaMatching *self, HaEdgeFilter needs, gconstpointer data);
void ha_blocks_clear(HaBlocks *blocks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaMatching, ha_matching_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaBlocks, ha_blocks_clear)
