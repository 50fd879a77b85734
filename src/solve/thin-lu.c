/* The factors are the pivots by unknown, then for each neighbour of each pivot the entry below it,
 * then those beside it. Each routine is written once, for entries of one double or two. */
#include "solve/thin-lu.h"

#include "solve/ordering.h"
#include "solve/vector.h"

/* Of all that is summed into a diagonal entry, over what it was and over what is left. Unlike the
 * size of a multiplier, this does not depend on the states' units. */
static const double MOST_GROWTH = 1e6;

/* Pivots in a row with the same number of neighbours. */
typedef struct {
  int begin, end, degree;
} Group;

struct HaThinPlan {
  int n, n_entries, n_links, n_groups;
  HaOrdering order;
  Group *groups;
  int *places;  /* of the Jacobian's entries */
  int *updated; /* for each pivot, the places of the entries among its neighbours, by rows */
  double *original, *summed; /* by unknown: magnitudes on the diagonal */
};

static int place_of(const HaThinPlan *self, const int *ranks, int row, int column) {
  if (row == column)
    return row;
  const bool below = ranks[column] < ranks[row];
  int link = self->order.start[ranks[below ? column : row]];
  while (self->order.neighbours[link] != (below ? row : column))
    link++;
  return self->n + (below ? 0 : self->n_links) + link;
}

static void find_places(HaThinPlan *self, const HaPattern *pattern, int *ranks) {
  const HaOrdering *order = &self->order;
  for (int rank = 0; rank < self->n; rank++)
    ranks[order->pivots[rank]] = rank;
  for (int j = 0; j < self->n; j++)
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      self->places[k] = place_of(self, ranks, pattern->rows[k], j);
  int *updated = self->updated;
  for (int rank = 0; rank < self->n; rank++) {
    const int begin = order->start[rank], end = order->start[rank + 1];
    for (int a = begin; a < end; a++)
      for (int b = begin; b < end; b++)
        *updated++ = place_of(self, ranks, order->neighbours[a], order->neighbours[b]);
    if (rank == 0 || self->groups[self->n_groups - 1].degree != end - begin)
      self->groups[self->n_groups++] = (Group){rank, rank, end - begin};
    self->groups[self->n_groups - 1].end++;
  }
}

HaThinPlan *ha_thin_plan_new(const HaPattern *pattern, HaBlock *block) {
  HaThinPlan *self = ha_block_take(block, 1, sizeof *self);
  if (!self || !ha_ordering_find(pattern, block, &self->order))
    return NULL;
  const int n = self->n = pattern->size, *start = self->order.start;
  size_t n_updated = 0;
  for (int rank = 0; rank < n; rank++)
    n_updated += (size_t)(start[rank + 1] - start[rank]) * (start[rank + 1] - start[rank]);
  self->n_entries = pattern->column_start[n];
  self->n_links = start[n];
  self->groups = ha_block_take(block, n, sizeof(Group));
  self->places = ha_block_take(block, self->n_entries, sizeof(int));
  self->updated = ha_block_take(block, n_updated, sizeof(int));
  self->original = ha_block_doubles(block, n);
  self->summed = ha_block_doubles(block, n);
  int *ranks = ha_block_take(block, n, sizeof(int));
  if (block->failed)
    return NULL;
  find_places(self, pattern, ranks);
  return self;
}

double *ha_thin_factors_new(const HaThinPlan *plan, bool is_complex, HaBlock *block) {
  return ha_block_doubles(block, (size_t)(1 + is_complex) * (plan->n + 2 * plan->n_links));
}

typedef struct {
  double re, im;
} Number;

HA_SPECIALISED Number get(int width, const double *values, int index) {
  return (Number){values[width * index], width == 2 ? values[2 * index + 1] : 0};
}

HA_SPECIALISED void put(int width, double *values, int index, Number value) {
  values[width * index] = value.re;
  if (width == 2)
    values[2 * index + 1] = value.im;
}

HA_SPECIALISED Number times(int width, Number a, Number b) {
  return width == 1 ? (Number){a.re * b.re, 0}
                    : (Number){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

HA_SPECIALISED Number minus(Number a, Number b) {
  return (Number){a.re - b.re, a.im - b.im};
}

HA_SPECIALISED double magnitude(int width, Number a) {
  return width == 1 ? fabs(a.re) : fabs(a.re) + fabs(a.im);
}

/* Zero if the square overflows. */
HA_SPECIALISED Number reciprocal(int width, Number a) {
  const double factor = 1 / (width == 1 ? a.re : a.re * a.re + a.im * a.im);
  return width == 1 ? (Number){factor, 0} : (Number){a.re * factor, -a.im * factor};
}

HA_SPECIALISED void assemble(int width, HaThinPlan *self, const double *jacobian,
                             const double shift[2], double *f) {
  const Number minus_shift = {-shift[0], -shift[1]};
  ha_clear(width * (self->n + 2 * self->n_links), f);
  for (int k = 0; k < self->n_entries; k++)
    put(width, f, self->places[k],
        (Number){minus_shift.re * jacobian[k], minus_shift.im * jacobian[k]});
  for (int i = 0; i < self->n; i++) {
    f[width * i] += 1;
    self->summed[i] = self->original[i] = magnitude(width, get(width, f, i));
  }
}

/* Leaves the reciprocal of each pivot, and the entries beside it divided by it. */
HA_SPECIALISED bool factor(int width, HaThinPlan *self, double *f) {
  const int *updated = self->updated, *neighbours = self->order.neighbours;
  double *below = f + width * self->n, *beside = below + width * self->n_links;
  for (int rank = 0; rank < self->n; rank++) {
    const int unknown = self->order.pivots[rank];
    const int begin = self->order.start[rank], end = self->order.start[rank + 1];
    const Number pivot = get(width, f, unknown), inverse = reciprocal(width, pivot);
    const double least = ha_min(self->original[unknown], magnitude(width, pivot));
    if (!(self->summed[unknown] < MOST_GROWTH * least && magnitude(width, inverse) > 0))
      return false;
    put(width, f, unknown, inverse);
    for (int b = begin; b < end; b++)
      put(width, beside, b, times(width, get(width, beside, b), inverse));
    for (int a = begin; a < end; a++) {
      const Number left = get(width, below, a);
      for (int b = begin; b < end; b++, updated++)
        put(width, f, *updated,
            minus(get(width, f, *updated), times(width, left, get(width, beside, b))));
      self->summed[neighbours[a]] += magnitude(width, times(width, left, get(width, beside, a)));
    }
  }
  return true;
}

bool ha_thin_factor(HaThinPlan *plan, bool is_complex, const double *jacobian,
                    const double shift[2], double *factors) {
  if (is_complex) {
    assemble(2, plan, jacobian, shift, factors);
    return factor(2, plan, factors);
  }
  assemble(1, plan, jacobian, shift, factors);
  return factor(1, plan, factors);
}

HA_SPECIALISED void forward(int width, int degree, const HaThinPlan *self, Group group,
                            const double *restrict f, double *restrict x) {
  const int link = self->order.start[group.begin], *neighbours = self->order.neighbours + link;
  const double *below = f + width * (self->n + link);
  for (int rank = group.begin; rank < group.end; rank++) {
    const int unknown = self->order.pivots[rank];
    const Number value = times(width, get(width, x, unknown), get(width, f, unknown));
    put(width, x, unknown, value);
    HA_UNROLLED
    for (int k = 0; k < degree; k++)
      put(width, x, neighbours[k],
          minus(get(width, x, neighbours[k]), times(width, get(width, below, k), value)));
    neighbours += degree;
    below += width * degree;
  }
}

HA_SPECIALISED void backward(int width, int degree, const HaThinPlan *self, Group group,
                             const double *restrict f, double *restrict x) {
  const int link = self->order.start[group.end], *neighbours = self->order.neighbours + link;
  const double *beside = f + width * (self->n + self->n_links + link);
  for (int rank = group.end - 1; rank >= group.begin; rank--) {
    neighbours -= degree;
    beside -= width * degree;
    const int unknown = self->order.pivots[rank];
    Number value = get(width, x, unknown);
    HA_UNROLLED
    for (int k = 0; k < degree; k++)
      value = minus(value, times(width, get(width, beside, k), get(width, x, neighbours[k])));
    put(width, x, unknown, value);
  }
}

HA_SPECIALISED void solve(int width, const HaThinPlan *self, const double *f, double *x) {
  const Group *end = self->groups + self->n_groups;
  for (const Group *group = self->groups; group < end; group++) {
    if (group->degree == 2)
      forward(width, 2, self, *group, f, x);
    else if (group->degree == 1)
      forward(width, 1, self, *group, f, x);
    else
      forward(width, group->degree, self, *group, f, x);
  }
  for (const Group *group = end; group > self->groups;) {
    if ((--group)->degree == 2)
      backward(width, 2, self, *group, f, x);
    else if (group->degree == 1)
      backward(width, 1, self, *group, f, x);
    else
      backward(width, group->degree, self, *group, f, x);
  }
}

void ha_thin_solve(const HaThinPlan *plan, bool is_complex, const double *factors, double *vector) {
  if (is_complex)
    solve(2, plan, factors, vector);
  else
    solve(1, plan, factors, vector);
}
