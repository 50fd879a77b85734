#include "derive/eliminate.h"

#include "base/arena.h"

/* An entry that has cancelled keeps its place in the lists, with the print 0. */
typedef struct Cell Cell;
struct Cell {
  guint row, column;
  HaPrint print;
  const HaExpr *value;
  Cell *next_in_row, *next_in_column;
};

/* A row has had `factor` times a pivot's row taken from it. */
typedef struct Operation Operation;
struct Operation {
  guint source;
  HaPrint print;
  const HaExpr *factor;
  Operation *next;
};

typedef struct {
  Cell *cells;
  guint count;   /* of entries that are not zero, in unused rows */
  guint used_at; /* counts the pivots from 1 */
  Operation *operations;
} Line;

struct HaElimination {
  HaPool *pool;
  HaPrints *prints;
  bool symbolic;
  HaArena *arena;
  GHashTable *cells;
  guint n_columns, n_pivots;
  Line *rows, *columns;
  GArray *heap; /* of guint64: a column's count when it was queued, then the column */
  const guint8 *ranks;
  guint8 rank;
};

static guint hash_cell(gconstpointer data) {
  const Cell *cell = data;
  return cell->row * 2654435761U + cell->column;
}

static gboolean same_cell(gconstpointer first, gconstpointer second) {
  const Cell *a = first;
  const Cell *b = second;
  return a->row == b->row && a->column == b->column;
}

HaElimination *ha_elimination_new(HaPool *pool, HaPrints *prints, guint n_rows, guint n_columns,
                                  bool symbolic) {
  HaElimination *self = g_new0(HaElimination, 1);
  self->pool = pool;
  self->prints = prints;
  self->symbolic = symbolic;
  self->arena = ha_arena_new();
  self->cells = g_hash_table_new(hash_cell, same_cell);
  self->n_columns = n_columns;
  self->rows = ha_arena_array(self->arena, Line, n_rows);
  self->columns = ha_arena_array(self->arena, Line, n_columns);
  return self;
}

void ha_elimination_free(HaElimination *self) {
  if (!self)
    return;
  g_hash_table_unref(self->cells);
  ha_arena_free(self->arena);
  g_free(self);
}

static void heap_push(GArray *heap, guint64 key) {
  g_array_append_val(heap, key);
  guint64 *keys = &g_array_index(heap, guint64, 0);
  guint at = heap->len - 1;
  for (; at && keys[(at - 1) / 2] > key; at = (at - 1) / 2)
    keys[at] = keys[(at - 1) / 2];
  keys[at] = key;
}

static guint64 heap_pop(GArray *heap) {
  guint64 *keys = &g_array_index(heap, guint64, 0);
  guint64 least = keys[0];
  guint length = heap->len - 1;
  guint64 key = keys[length];
  guint at = 0;
  for (guint child = 1; child < length; at = child, child = 2 * at + 1) {
    child += child + 1 < length && keys[child + 1] < keys[child];
    if (keys[child] >= key)
      break;
    keys[at] = keys[child];
  }
  keys[at] = key;
  g_array_set_size(heap, length);
  return least;
}

static void queue_column(HaElimination *self, guint column) {
  const Line *line = &self->columns[column];
  if (self->heap && line->count && !line->used_at &&
      (!self->ranks || self->ranks[column] == self->rank))
    heap_push(self->heap, (guint64)line->count << 32 | column);
}

static void subtract(HaElimination *self, guint row, guint column, HaPrint print,
                     const HaExpr *value) {
  Cell *cell = g_hash_table_lookup(self->cells, &(Cell){.row = row, .column = column});
  if (!cell) {
    cell = ha_arena_array(self->arena, Cell, 1);
    *cell = (Cell){row, column, 0, NULL, self->rows[row].cells, self->columns[column].cells};
    self->rows[row].cells = self->columns[column].cells = cell;
    g_hash_table_add(self->cells, cell);
  }
  bool was_zero = cell->print == 0;
  if (self->symbolic)
    cell->value = was_zero ? ha_neg(self->pool, value) : ha_sub(self->pool, cell->value, value);
  cell->print = ha_print_sub(cell->print, print);
  if (self->symbolic && cell->print == 0)
    ha_prints_is_zero(self->prints, cell->value);
  guint change = (guint)(was_zero - (cell->print == 0));
  self->rows[row].count += change;
  self->columns[column].count += change;
}

void ha_elimination_add(HaElimination *self, guint row, guint column, const HaExpr *value) {
  if (!self->symbolic && value->op != HA_OP_NUMBER)
    ha_prints_rely_on_all(self->prints);
  subtract(self, row, column, ha_print_sub(0, ha_print_of(self->prints, value)),
           self->symbolic ? ha_neg(self->pool, value) : NULL);
}

static bool is_live(const HaElimination *self, const Cell *cell) {
  return cell->print && !self->rows[cell->row].used_at;
}

static void clear_entry(HaElimination *self, Cell *entry, const Cell *pivot, HaPrint inverse) {
  Line *row = &self->rows[entry->row];
  Operation *operation = ha_arena_array(self->arena, Operation, 1);
  *operation = (Operation){pivot->row, ha_print_mul(entry->print, inverse),
                           self->symbolic ? ha_div(self->pool, entry->value, pivot->value) : NULL,
                           row->operations};
  row->operations = operation;
  entry->print = 0;
  row->count--;
  for (const Cell *cell = self->rows[pivot->row].cells; cell; cell = cell->next_in_row)
    if (cell != pivot && cell->print)
      subtract(self, entry->row, cell->column, ha_print_mul(operation->print, cell->print),
               self->symbolic ? ha_mul(self->pool, operation->factor, cell->value) : NULL);
}

static void pivot_at(HaElimination *self, const Cell *pivot) {
  Line *column = &self->columns[pivot->column];
  self->rows[pivot->row].used_at = column->used_at = ++self->n_pivots;
  if (self->symbolic)
    ha_prints_is_zero(self->prints, pivot->value);
  HaPrint inverse = column->count > 1 ? ha_print_invert(pivot->print) : 0;
  for (Cell *cell = column->cells; cell; cell = cell->next_in_column)
    if (is_live(self, cell))
      clear_entry(self, cell, pivot, inverse);
  for (const Cell *cell = self->rows[pivot->row].cells; cell; cell = cell->next_in_row) {
    if (!cell->print)
      continue;
    self->columns[cell->column].count--;
    queue_column(self, cell->column);
  }
}

/* A pivot that varies may pass through zero, so a constant one is better whatever it fills in. Of
 * two pairs, the one whose other column is emptier keeps a long train from piling up in one. */
static guint64 cost_of(const HaElimination *self, const Cell *cell) {
  const Line *row = &self->rows[cell->row];
  guint64 varies = cell->value && !cell->value->constant;
  guint crowd = 0, looked = 0;
  for (const Cell *other = row->cells; !self->symbolic && row->count == 2 && other && looked++ < 8;
       other = other->next_in_row)
    crowd += other != cell && other->print ? self->columns[other->column].count : 0;
  return varies << 62 | (guint64)row->count << 30 | MIN(crowd, G_MAXINT32 / 2);
}

bool ha_elimination_pivot(HaElimination *self, guint column,
                          bool (*acceptable)(const HaExpr *entry, gpointer data), gpointer data) {
  const Cell *best = NULL;
  for (const Cell *cell = self->columns[column].cells; cell; cell = cell->next_in_column)
    if (is_live(self, cell) && (!best || cost_of(self, cell) <= cost_of(self, best)) &&
        (!acceptable || acceptable(cell->value, data)))
      best = cell;
  if (best)
    pivot_at(self, best);
  return best != NULL;
}

void ha_elimination_run(HaElimination *self, const guint8 *ranks, guint8 rank) {
  self->heap = g_array_new(FALSE, FALSE, sizeof(guint64));
  self->ranks = ranks;
  self->rank = rank;
  for (guint column = 0; column < self->n_columns; column++)
    queue_column(self, column);
  while (self->heap->len) {
    guint64 key = heap_pop(self->heap);
    const Line *column = &self->columns[(guint)key];
    if (!column->used_at && column->count == key >> 32)
      ha_elimination_pivot(self, (guint)key, NULL, NULL);
  }
  g_clear_pointer(&self->heap, g_array_unref);
}

bool ha_elimination_used_row(const HaElimination *self, guint row) {
  return self->rows[row].used_at;
}

bool ha_elimination_used_column(const HaElimination *self, guint column) {
  return self->columns[column].used_at;
}

GArray *ha_elimination_row(const HaElimination *self, guint row) {
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(HaEntry));
  for (const Cell *cell = self->rows[row].cells; cell; cell = cell->next_in_row)
    if (cell->print)
      g_array_append_val(entries, ((HaEntry){cell->column, cell->value}));
  return entries;
}

/* Latest pivot first: a row's share is complete once every row that took from it has been seen. */
GArray *ha_elimination_recipe(const HaElimination *self, guint row) {
  GArray *recipe = g_array_new(FALSE, FALSE, sizeof(HaEntry));
  g_autoptr(GArray) heap = g_array_new(FALSE, FALSE, sizeof(guint64));
  g_autoptr(GHashTable) shares = g_hash_table_new_full(hash_cell, same_cell, g_free, NULL);
  Cell first = {.row = row, .print = 1, .value = self->symbolic ? ha_number(self->pool, 1) : NULL};
  g_hash_table_add(shares, g_memdup2(&first, sizeof first));
  heap_push(heap, row);
  while (heap->len) {
    const Cell *share = g_hash_table_lookup(shares, &(Cell){.row = (guint)heap_pop(heap)});
    if (!share->print)
      continue;
    g_array_append_val(recipe, ((HaEntry){share->row, share->value}));
    for (const Operation *it = self->rows[share->row].operations; it; it = it->next) {
      Cell blank = {.row = it->source, .value = self->symbolic ? ha_number(self->pool, 0) : NULL};
      Cell *source = g_hash_table_lookup(shares, &blank);
      if (!source) {
        source = g_memdup2(&blank, sizeof blank);
        g_hash_table_add(shares, source);
        heap_push(heap, (guint64)(G_MAXUINT32 - self->rows[it->source].used_at) << 32 | it->source);
      }
      source->print = ha_print_sub(source->print, ha_print_mul(share->print, it->print));
      if (self->symbolic)
        source->value =
            ha_sub(self->pool, source->value, ha_mul(self->pool, share->value, it->factor));
    }
  }
  return recipe;
}
