#include "draw/space.h"

static const double CELL_SIZE = 160;

enum {
  CELL_CAPACITY = 40,
  CELL_CAPACITY_FOR_SEGMENTS = 24, /* the bonds of a hub must leave room for boxes */
  LONGEST_SPAN = 12,               /* in cells */
  KEY_BITS = 16,                   /* cells this many powers of two apart share a list */
};

typedef struct {
  guint count;
  guint handles[CELL_CAPACITY];
} Cell;

typedef struct {
  HaOutline shape;
  guint visit;
} Entry;

struct HaSpace {
  GHashTable *cells;
  GArray *entries;
  GArray *free_handles;
  GArray *found;
  guint visit;
};

typedef void (*CellFunc)(HaSpace *space, gpointer key, guint handle);

bool ha_shapes_meet(const HaOutline *one, const HaOutline *other) {
  if (one->is_segment && other->is_segment)
    return ha_segments_cross(one->a, one->b, other->a, other->b);
  if (one->is_segment)
    return ha_segment_meets_box(one->a, one->b, ha_shape_bounds(other));
  if (other->is_segment)
    return ha_segment_meets_box(other->a, other->b, ha_shape_bounds(one));
  return ha_box_overlaps(ha_shape_bounds(one), ha_shape_bounds(other));
}

HaSpace *ha_space_new(void) {
  HaSpace *space = g_new0(HaSpace, 1);
  space->cells = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  space->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  space->free_handles = g_array_new(FALSE, FALSE, sizeof(guint));
  space->found = g_array_new(FALSE, FALSE, sizeof(HaOutline));
  return space;
}

void ha_space_free(HaSpace *space) {
  g_hash_table_unref(space->cells);
  g_array_unref(space->entries);
  g_array_unref(space->free_handles);
  g_array_unref(space->found);
  g_free(space);
}

static Entry *entry_of(HaSpace *space, guint handle) {
  return &g_array_index(space->entries, Entry, handle);
}

static int cell_of(double coordinate) {
  return (int)floor(CLAMP(coordinate / CELL_SIZE, G_MININT / 2.0, G_MAXINT / 2.0));
}

static void visit_box(HaSpace *space, HaBox box, CellFunc func, guint handle) {
  int left = cell_of(box.left);
  int top = cell_of(box.top);
  int right = MIN(cell_of(box.right), left + LONGEST_SPAN);
  int bottom = MIN(cell_of(box.bottom), top + LONGEST_SPAN);
  for (int x = left; x <= right; x++)
    for (int y = top; y <= bottom; y++)
      func(space, GUINT_TO_POINTER(((guint)y << KEY_BITS) + (guint)x), handle);
}

/* May visit a cell more than once. */
static void visit_cells(HaSpace *space, HaOutline shape, CellFunc func, guint handle) {
  double length = ha_point_distance(shape.a, shape.b);
  if (!shape.is_segment || length <= 2 * CELL_SIZE) {
    visit_box(space, ha_shape_bounds(&shape), func, handle);
    return;
  }
  double piece = CELL_SIZE / length;
  for (int i = 0; i < LONGEST_SPAN / 2 && i * piece < 0.5; i++) {
    for (int end = 0; end < 2; end++) {
      HaPoint from = end ? shape.b : shape.a;
      HaPoint to = end ? shape.a : shape.b;
      HaBox box = ha_box_spanning(ha_point_between(from, to, i * piece),
                                  ha_point_between(from, to, (i + 1) * piece));
      visit_box(space, box, func, handle);
    }
  }
}

static guint position_in(const Cell *cell, guint handle) {
  guint i = 0;
  while (i < cell->count && cell->handles[i] != handle)
    i++;
  return i;
}

static void add_to_cell(HaSpace *space, gpointer key, guint handle) {
  Cell *cell = g_hash_table_lookup(space->cells, key);
  if (!cell) {
    cell = g_new0(Cell, 1);
    g_hash_table_insert(space->cells, key, cell);
  }
  bool is_segment = entry_of(space, handle)->shape.is_segment;
  guint capacity = is_segment ? CELL_CAPACITY_FOR_SEGMENTS : CELL_CAPACITY;
  if (cell->count < capacity && position_in(cell, handle) == cell->count)
    cell->handles[cell->count++] = handle;
}

static void remove_from_cell(HaSpace *space, gpointer key, guint handle) {
  Cell *cell = g_hash_table_lookup(space->cells, key);
  guint position = position_in(cell, handle);
  if (position < cell->count)
    cell->handles[position] = cell->handles[--cell->count];
}

static void collect_cell(HaSpace *space, gpointer key, guint unused) {
  const Cell *cell = g_hash_table_lookup(space->cells, key);
  for (guint i = 0; cell && i < cell->count; i++) {
    Entry *entry = entry_of(space, cell->handles[i]);
    if (entry->visit != space->visit)
      g_array_append_val(space->found, entry->shape);
    entry->visit = space->visit;
  }
}

guint ha_space_add(HaSpace *space, HaOutline shape) {
  guint handle = space->entries->len;
  if (space->free_handles->len > 0) {
    handle = g_array_index(space->free_handles, guint, space->free_handles->len - 1);
    g_array_set_size(space->free_handles, space->free_handles->len - 1);
  } else {
    g_array_set_size(space->entries, handle + 1);
  }
  *entry_of(space, handle) = (Entry){shape, space->visit};
  visit_cells(space, shape, add_to_cell, handle);
  return handle;
}

void ha_space_remove(HaSpace *space, guint handle) {
  visit_cells(space, entry_of(space, handle)->shape, remove_from_cell, handle);
  g_array_append_val(space->free_handles, handle);
}

const HaOutline *ha_space_near(HaSpace *space, HaOutline shape, guint *count) {
  space->visit++;
  g_array_set_size(space->found, 0);
  visit_cells(space, shape, collect_cell, 0);
  *count = space->found->len;
  return (const HaOutline *)space->found->data;
}
