/* The sets that a matching can cover form a matroid, so the needs can be met greedily: each by an
 * alternating path, from Edmonds's search, to a vertex that is uncovered or has a lesser need. */
#include "causality/cover.h"

#define NOBODY G_MAXUINT

/* The tree of a search that failed is spent: no later path can lead through it. */
typedef enum { UNSEEN, OUTER, INNER, SPENT } Label;

typedef struct {
  Label label;
  guint parent;
  guint base; /* leads to that of its blossom */
  guint visit;
  guint first_neighbour;
} Vertex;

typedef struct {
  const HaNeed *needs;
  guint *mates;
  Vertex *vertices;
  guint *neighbours;
  GArray *tree, *outer; /* of guint */
  guint visit;
} Search;

static void list_neighbours(Search *search, guint n_vertices, const GArray *edges) {
  const HaCoverEdge *list = (const HaCoverEdge *)edges->data;
  for (guint i = 0; i < 2 * edges->len; i++)
    search->vertices[list[i / 2].ends[i % 2]].first_neighbour++;
  for (guint v = 0; v < n_vertices; v++)
    search->vertices[v + 1].first_neighbour += search->vertices[v].first_neighbour;
  for (guint i = 0; i < 2 * edges->len; i++)
    search->neighbours[--search->vertices[list[i / 2].ends[i % 2]].first_neighbour] =
        list[i / 2].ends[1 - i % 2];
}

static guint base_of(Search *search, guint v) {
  Vertex *vertices = search->vertices;
  while (vertices[v].base != v)
    v = vertices[v].base = vertices[vertices[v].base].base;
  return v;
}

static void set_label(Search *search, guint v, Label label) {
  if (search->vertices[v].label == UNSEEN) {
    search->vertices[v].base = v;
    g_array_append_val(search->tree, v);
  }
  search->vertices[v].label = label;
  if (label == OUTER)
    g_array_append_val(search->outer, v);
}

/* Climbs from both in turn. */
static guint find_common_base(Search *search, guint a, guint b) {
  guint climbers[] = {a, b};
  search->visit++;
  for (guint turn = 0;; turn = 1 - turn) {
    if (climbers[turn] == NOBODY)
      continue;
    guint base = base_of(search, climbers[turn]);
    if (search->vertices[base].visit == search->visit)
      return base;
    search->vertices[base].visit = search->visit;
    guint mate = search->mates[base];
    climbers[turn] = mate == NOBODY ? NOBODY : search->vertices[mate].parent;
  }
}

/* One side of an odd cycle becomes part of the blossom at `base`. */
static void shrink(Search *search, guint v, guint across, guint base) {
  Vertex *vertices = search->vertices;
  while (base_of(search, v) != base) {
    vertices[v].parent = across;
    across = search->mates[v];
    if (vertices[across].label == INNER)
      set_label(search, across, OUTER);
    if (vertices[v].base == v)
      vertices[v].base = base;
    if (vertices[across].base == across)
      vertices[across].base = base;
    v = vertices[across].parent;
  }
}

static void flip_path(Search *search, guint last) {
  while (last != NOBODY) {
    guint parent = search->vertices[last].parent, next = search->mates[parent];
    search->mates[last] = parent;
    search->mates[parent] = last;
    last = next;
  }
}

/* Uncovers an outer vertex, for the root's sake. */
static void displace(Search *search, guint v) {
  guint mate = search->mates[v];
  search->mates[v] = NOBODY;
  flip_path(search, mate);
}

/* True if that found an uncovered vertex, and so covered the root. */
static bool grow_from(Search *search, guint v) {
  Vertex *vertices = search->vertices;
  for (guint i = vertices[v].first_neighbour; i < vertices[v + 1].first_neighbour; i++) {
    guint next = search->neighbours[i];
    if (vertices[next].label == UNSEEN) {
      vertices[next].parent = v;
      if (search->mates[next] == NOBODY) {
        flip_path(search, next);
        return true;
      }
      set_label(search, next, INNER);
      set_label(search, search->mates[next], OUTER);
    } else if (vertices[next].label == OUTER && base_of(search, v) != base_of(search, next)) {
      guint base = find_common_base(search, v, next);
      shrink(search, v, next, base);
      shrink(search, next, v, base);
    }
  }
  return false;
}

static bool cover(Search *search, guint root) {
  guint last_resort = NOBODY;
  set_label(search, root, OUTER);
  for (guint i = 0; i < search->outer->len; i++) {
    guint v = g_array_index(search->outer, guint, i);
    if (search->needs[v] == HA_NEED_NONE) {
      displace(search, v);
      return true;
    }
    if (search->needs[v] < search->needs[root] && last_resort == NOBODY)
      last_resort = v;
    if (grow_from(search, v))
      return true;
  }
  if (last_resort != NOBODY)
    displace(search, last_resort);
  return last_resort != NOBODY;
}

void ha_cover_improve(guint n_vertices, const HaNeed *needs, const GArray *edges, guint *mates) {
  g_autofree Vertex *vertices = g_new0(Vertex, n_vertices + 1);
  g_autofree guint *neighbours = g_new(guint, 2 * edges->len + 1);
  g_autoptr(GArray) tree = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GArray) outer = g_array_new(FALSE, FALSE, sizeof(guint));
  Search search = {needs, mates, vertices, neighbours, tree, outer, 0};
  list_neighbours(&search, n_vertices, edges);
  for (HaNeed need = HA_NEED_MUST; need > HA_NEED_NONE; need--) {
    for (guint root = 0; root < n_vertices; root++) {
      if (needs[root] != need || mates[root] != NOBODY)
        continue;
      Label after = cover(&search, root) ? UNSEEN : SPENT;
      for (guint i = 0; i < tree->len; i++)
        vertices[g_array_index(tree, guint, i)].label = after;
      g_array_set_size(tree, 0);
      g_array_set_size(outer, 0);
    }
  }
}
