#include "derive/matching.h"

#include <string.h>

void ha_matching_reset(HaMatching *self) {
  memset(self->column_of, 0xff, self->n_rows * sizeof(guint));
  memset(self->row_of, 0xff, self->n_columns * sizeof(guint));
}

HaMatching *ha_matching_new(guint n_rows, guint n_columns) {
  HaMatching *self = g_new0(HaMatching, 1);
  self->n_rows = n_rows;
  self->n_columns = n_columns;
  self->starts = g_new0(guint, n_rows + 1);
  self->edges = g_array_new(FALSE, FALSE, sizeof(HaEdge));
  self->column_of = g_new(guint, n_rows + 1);
  self->row_of = g_new(guint, n_columns + 1);
  self->visited = g_array_new(FALSE, FALSE, sizeof(guint));
  self->came_from = g_new(guint, n_columns);
  self->stamps = g_new0(guint, n_columns);
  ha_matching_reset(self);
  return self;
}

void ha_matching_free(HaMatching *self) {
  if (!self)
    return;
  g_free(self->starts);
  g_array_unref(self->edges);
  g_free(self->column_of);
  g_free(self->row_of);
  g_array_unref(self->visited);
  g_free(self->came_from);
  g_free(self->stamps);
  g_free(self);
}

void ha_matching_add_edge(HaMatching *self, guint column, const HaPartial *partial) {
  g_array_append_val(self->edges, ((HaEdge){column, partial}));
}

void ha_matching_end_row(HaMatching *self, guint row) {
  self->starts[row + 1] = self->edges->len;
}

bool ha_edge_has_slope(guint row, const HaEdge *edge, gconstpointer data) {
  return !ha_expr_is(edge->partial->slope, 0);
}

static void shift_along_path(HaMatching *self, guint column) {
  while (column != HA_NONE) {
    guint row = self->came_from[column];
    guint released = self->column_of[row];
    self->column_of[row] = column;
    self->row_of[column] = row;
    column = released;
  }
}

/* Breadth first, so that a search stays as local as it can. */
static bool search(HaMatching *self, guint start, HaEdgeFilter usable, gconstpointer data) {
  g_array_set_size(self->visited, 0);
  g_array_append_val(self->visited, start);
  for (guint i = 0; i < self->visited->len; i++) {
    guint row = g_array_index(self->visited, guint, i);
    for (guint k = self->starts[row]; k < self->starts[row + 1]; k++) {
      const HaEdge *edge = ha_matching_edge(self, k);
      if (self->stamps[edge->column] == self->stamp || !usable(row, edge, data))
        continue;
      self->stamps[edge->column] = self->stamp;
      self->came_from[edge->column] = row;
      if (self->row_of[edge->column] == HA_NONE) {
        shift_along_path(self, edge->column);
        return true;
      }
      g_array_append_val(self->visited, self->row_of[edge->column]);
    }
  }
  return false;
}

bool ha_matching_augment(HaMatching *self, guint row, HaEdgeFilter usable, gconstpointer data) {
  self->stamp++;
  return search(self, row, usable, data);
}

bool ha_matching_complete(HaMatching *self, HaEdgeFilter usable, gconstpointer data) {
  ha_matching_reset(self);
  for (guint row = 0; row < self->n_rows; row++)
    if (!ha_matching_augment(self, row, usable, data))
      return false;
  return self->n_rows == self->n_columns;
}

/* Tarjan's algorithm, with its own stack in place of recursion. */
typedef struct {
  const HaMatching *matching;
  HaBlocks blocks;
  guint *number, *lowest, *next_edge; /* by row; numbers count from 1 */
  guint *path, *pending;
  guint depth, n_pending, n_numbered, n_sorted;
} Sorting;

static void enter(Sorting *it, guint row) {
  it->number[row] = it->lowest[row] = ++it->n_numbered;
  it->next_edge[row] = it->matching->starts[row];
  it->blocks.block_of[row] = HA_NONE;
  it->path[it->depth++] = it->pending[it->n_pending++] = row;
}

static void leave(Sorting *it, guint row) {
  if (--it->depth) {
    guint parent = it->path[it->depth - 1];
    it->lowest[parent] = MIN(it->lowest[parent], it->lowest[row]);
  }
  if (it->lowest[row] != it->number[row])
    return;
  while (it->blocks.block_of[row] == HA_NONE) {
    guint member = it->pending[--it->n_pending];
    it->blocks.block_of[member] = it->blocks.count;
    it->blocks.rows[it->n_sorted++] = member;
  }
  it->blocks.starts[++it->blocks.count] = it->n_sorted;
}

HaBlocks ha_matching_sort(const HaMatching *self, HaEdgeFilter needs, gconstpointer data) {
  gsize n = self->n_rows + 1;
  g_autofree guint *work = g_new0(guint, 5 * n);
  Sorting it = {.matching = self,
                .blocks = {0, g_new0(guint, n), g_new0(guint, n), g_new0(guint, n)},
                .number = work,
                .lowest = work + n,
                .next_edge = work + 2 * n,
                .path = work + 3 * n,
                .pending = work + 4 * n};
  for (guint root = 0; root < self->n_rows; root++) {
    if (!it.number[root])
      enter(&it, root);
    while (it.depth) {
      guint row = it.path[it.depth - 1];
      if (it.next_edge[row] == self->starts[row + 1]) {
        leave(&it, row);
        continue;
      }
      const HaEdge *edge = ha_matching_edge(self, it.next_edge[row]++);
      guint other = self->row_of[edge->column];
      if (needs && !needs(row, edge, data))
        continue;
      if (!it.number[other])
        enter(&it, other);
      else if (it.blocks.block_of[other] == HA_NONE)
        it.lowest[row] = MIN(it.lowest[row], it.number[other]);
    }
  }
  return it.blocks;
}

void ha_blocks_clear(HaBlocks *blocks) {
  g_free(blocks->starts);
  g_free(blocks->rows);
  g_free(blocks->block_of);
}
