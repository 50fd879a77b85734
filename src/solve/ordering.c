/* Each round takes unknowns with few neighbours, no two of them coupled. On a chain that is cyclic
 * reduction: twice the arithmetic of a sweep, but no step has to wait for the one before. */
#include "solve/ordering.h"

#include <stdint.h>
#include <string.h>

/* Halves 2k and 2k + 1 are the two ends of edge k; the first edge stands for none. */
typedef struct {
  int to, next;
} HalfEdge;

typedef struct {
  int n, n_halves, most_halves;
  HalfEdge *halves;
  int *first, *degree; /* by unknown; the degree is -1 once it is eliminated */
  int *touched;        /* the last round in which a neighbour was */
  uint64_t *edges, mask;
  int *live, n_live;
  HaOrdering found;
  int n_found;
} Graph;

/* False if there is no room. */
static bool connect(Graph *self, int a, int b) {
  const uint64_t key = a < b ? (uint64_t)a << 32 | (unsigned)b : (uint64_t)b << 32 | (unsigned)a;
  uint64_t place = key * UINT64_C(0x9e3779b97f4a7c15) >> 32 & self->mask;
  while (self->edges[place] && self->edges[place] != key)
    place = (place + 1) & self->mask;
  if (self->edges[place] || a == b)
    return true;
  if (self->n_halves == self->most_halves)
    return false;
  self->edges[place] = key;
  for (int end = 0; end < 2; end++) {
    const int from = end ? b : a;
    self->halves[self->n_halves] = (HalfEdge){end ? a : b, self->first[from]};
    self->first[from] = self->n_halves++;
    self->degree[from]++;
  }
  return true;
}

static bool eliminate(Graph *self, int pivot, int round) {
  int *neighbours = self->found.neighbours + self->found.start[self->n_found], count = 0;
  for (int half = self->first[pivot]; half; half = self->halves[half].next)
    if (self->degree[self->halves[half].to] >= 0)
      neighbours[count++] = self->halves[half].to;
  self->degree[pivot] = -1;
  self->found.pivots[self->n_found++] = pivot;
  self->found.start[self->n_found] = self->found.start[self->n_found - 1] + count;
  for (int i = 0; i < count; i++) {
    self->touched[neighbours[i]] = round;
    self->degree[neighbours[i]]--;
    for (int j = 0; j < i; j++)
      if (!connect(self, neighbours[i], neighbours[j]))
        return false;
  }
  return true;
}

/* The degree that a quarter of the unknowns are within, so that the rounds are few. Two neighbours
 * or fewer never raise another's degree. */
static int find_threshold(const Graph *self) {
  int counts[HA_MOST_NEIGHBOURS + 1] = {0};
  for (int i = 0; i < self->n_live; i++)
    if (self->degree[self->live[i]] <= HA_MOST_NEIGHBOURS)
      counts[self->degree[self->live[i]]]++;
  for (int degree = 0, within = 0; degree <= HA_MOST_NEIGHBOURS; degree++) {
    within += counts[degree];
    if (degree >= 2 && 4L * within >= self->n_live)
      return degree;
  }
  return -1;
}

static bool run_round(Graph *self, int round) {
  const int threshold = find_threshold(self);
  for (int degree = 0; degree <= threshold; degree++)
    for (int *it = self->live; it < self->live + self->n_live; it++)
      if (self->degree[*it] == degree && self->touched[*it] < round && !eliminate(self, *it, round))
        return false;
  int kept = 0;
  for (int i = 0; i < self->n_live; i++)
    if (self->degree[self->live[i]] >= 0)
      self->live[kept++] = self->live[i];
  self->n_live = kept;
  return threshold >= 0;
}

static bool search(Graph *self, const HaPattern *pattern) {
  for (int j = 0; j < self->n; j++) {
    self->live[self->n_live++] = j;
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      if (!connect(self, pattern->rows[k], j))
        return false;
  }
  for (int round = 1; self->n_live > 0; round++)
    if (!run_round(self, round))
      return false;
  return true;
}

static int *keep(HaBlock *block, const int *values, int count) {
  int *copy = ha_block_take(block, count, sizeof *copy);
  return copy ? memcpy(copy, values, count * sizeof *copy) : NULL;
}

bool ha_ordering_find(const HaPattern *pattern, HaBlock *block, HaOrdering *ordering) {
  const int n = pattern->size;
  if (n == 0 || n > INT32_MAX / 128 || pattern->column_start[n] > n * (2 * HA_MOST_NEIGHBOURS + 1))
    return false;
  const int most_edges = n * (n < 2 * HA_MOST_NEIGHBOURS ? (n + 1) / 2 : HA_MOST_NEIGHBOURS);
  HaBlock scratch = {0};
  Graph self = {.n = n, .n_halves = 2, .most_halves = 2 * most_edges + 2, .mask = 1};
  while (self.mask < 2 * (uint64_t)most_edges)
    self.mask = 2 * self.mask + 1;
  self.halves = ha_block_take(&scratch, self.most_halves, sizeof(HalfEdge));
  self.edges = ha_block_take(&scratch, self.mask + 1, sizeof(uint64_t));
  self.found.neighbours = ha_block_take(&scratch, most_edges, sizeof(int));
  int **lists[] = {&self.first, &self.degree,      &self.touched,
                   &self.live,  &self.found.start, &self.found.pivots};
  for (size_t k = 0; k < sizeof lists / sizeof *lists; k++)
    *lists[k] = ha_block_take(&scratch, n + 1, sizeof(int));
  const bool found = !scratch.failed && search(&self, pattern);
  if (found)
    *ordering =
        (HaOrdering){keep(block, self.found.pivots, n), keep(block, self.found.start, n + 1),
                     keep(block, self.found.neighbours, self.found.start[n])};
  ha_block_release(&scratch);
  return found && !block->failed;
}
