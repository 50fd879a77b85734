/* Sparse systems as bands: numbered breadth first, neighbours lie near the diagonal, and
 * elimination with row exchanges then fits in storage that is known beforehand. */
#include "fmu/band.h"

#include "fmu/ledger.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  double real, imaginary;
} Number;

typedef struct {
  HaPattern pattern;
  bool is_complex;
  int *place; /* of each row and column */
  int reach;  /* of the entries from the diagonal; exchanges double it above */
  int height; /* of a stored column */
  Number *columns, *vector;
  int *pivots;
} Band;

typedef struct {
  int *start, *others;
} Neighbours;

static bool find_neighbours(const HaPattern *pattern, Neighbours *found) {
  const int n = pattern->size, *column_start = pattern->column_start;
  int *start = found->start = ha_ledger_take(n + 2, sizeof(int));
  found->others = ha_ledger_take(2 * (size_t)column_start[n], sizeof(int));
  if (!start || !found->others)
    return false;
  for (int j = 0; j < n; j++)
    for (int k = column_start[j]; k < column_start[j + 1]; k++) {
      start[j + 2]++;
      start[pattern->rows[k] + 2]++;
    }
  for (int j = 0; j < n; j++)
    start[j + 2] += start[j + 1];
  for (int j = 0; j < n; j++)
    for (int k = column_start[j]; k < column_start[j + 1]; k++) {
      found->others[start[j + 1]++] = pattern->rows[k];
      found->others[start[pattern->rows[k] + 1]++] = j;
    }
  return true;
}

/* Gives places from `first` on to all that is joined to `root`, and returns the next free one. */
static int spread(const Neighbours *neighbours, int root, int first, int *place, int *queue) {
  int end = first;
  place[root] = end;
  queue[end++] = root;
  for (int at = first; at < end; at++)
    for (int k = neighbours->start[queue[at]]; k < neighbours->start[queue[at] + 1]; k++)
      if (place[neighbours->others[k]] < 0) {
        place[neighbours->others[k]] = end;
        queue[end++] = neighbours->others[k];
      }
  return end;
}

/* The second search begins where the first ended, which is at one end of a chain. */
static void number_breadth_first(const Neighbours *neighbours, int n, int *place, int *queue) {
  for (int i = 0; i < n; i++)
    place[i] = -1;
  for (int i = 0, first = 0; i < n; i++) {
    if (place[i] >= 0)
      continue;
    int end = spread(neighbours, i, first, place, queue);
    for (int k = first; k < end; k++)
      place[queue[k]] = -1;
    first = spread(neighbours, queue[end - 1], first, place, queue);
  }
}

void *ha_band_new(const HaPattern *pattern, bool is_complex) {
  const int n = pattern->size;
  Band *self = ha_ledger_take(1, sizeof *self);
  int *place = ha_ledger_take(n, sizeof(int)), *pivots = ha_ledger_take(n, sizeof(int));
  Neighbours neighbours;
  if (!self || !place || !pivots || !find_neighbours(pattern, &neighbours))
    return NULL;
  number_breadth_first(&neighbours, n, place, pivots);
  *self = (Band){*pattern, is_complex, place, .pivots = pivots};
  for (int j = 0; j < n; j++)
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      if (abs(place[pattern->rows[k]] - place[j]) > self->reach)
        self->reach = abs(place[pattern->rows[k]] - place[j]);
  self->height = 3 * self->reach + 1;
  self->columns = ha_ledger_take((size_t)n * self->height, sizeof(Number));
  self->vector = ha_ledger_take(n, sizeof(Number));
  return self->columns && self->vector ? self : NULL;
}

/* To be indexed by row. */
static Number *column_at(const Band *self, int column) {
  return self->columns + (size_t)column * (self->height - 1) + 2 * (size_t)self->reach;
}

static Number times(Number a, Number b) {
  return (Number){a.real * b.real - a.imaginary * b.imaginary,
                  a.real * b.imaginary + a.imaginary * b.real};
}

static double size_of(Number a) {
  return fabs(a.real) + fabs(a.imaginary);
}

static Number reciprocal(Number a) {
  double real = a.real / size_of(a), imaginary = a.imaginary / size_of(a);
  double divisor = real * a.real + imaginary * a.imaginary;
  return (Number){real / divisor, -imaginary / divisor};
}

static void exchange(Number *values, int a, int b) {
  Number kept = values[a];
  values[a] = values[b];
  values[b] = kept;
}

static void subtract(Number *to, const Number *column, Number factor, int first, int end) {
  for (int i = first; i < end && size_of(factor) != 0; i++) {
    Number product = times(column[i], factor);
    to[i] = (Number){to[i].real - product.real, to[i].imaginary - product.imaginary};
  }
}

static int end_within(const Band *self, int from, int distance) {
  return distance < self->pattern.size - from ? from + distance + 1 : self->pattern.size;
}

static Number read_number(const Band *self, const double *values, int index) {
  return self->is_complex ? (Number){values[2 * index], values[2 * index + 1]}
                          : (Number){values[index], 0};
}

/* The diagonal then holds the reciprocals of the pivots. */
bool ha_band_factor(void *band, double *values) {
  Band *self = band;
  const HaPattern *pattern = &self->pattern;
  memset(self->columns, 0, (size_t)pattern->size * self->height * sizeof(Number));
  for (int j = 0; j < pattern->size; j++)
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      column_at(self, self->place[j])[self->place[pattern->rows[k]]] = read_number(self, values, k);
  for (int k = 0; k < pattern->size; k++) {
    Number *column = column_at(self, k);
    int end = end_within(self, k, self->reach), best = k;
    for (int i = k + 1; i < end; i++)
      best = size_of(column[i]) > size_of(column[best]) ? i : best;
    self->pivots[k] = best;
    exchange(column, k, best);
    column[k] = reciprocal(column[k]);
    if (!isfinite(size_of(column[k])))
      return false;
    for (int i = k + 1; i < end; i++)
      column[i] = times(column[i], column[k]);
    for (int j = k + 1; j < end_within(self, k, 2 * self->reach); j++) {
      Number *other = column_at(self, j);
      exchange(other, k, best);
      subtract(other, column, other[k], k + 1, end);
    }
  }
  return true;
}

void ha_band_solve(void *band, double *vector) {
  Band *self = band;
  const int n = self->pattern.size, above = 2 * self->reach;
  Number *x = self->vector;
  for (int i = 0; i < n; i++)
    x[self->place[i]] = read_number(self, vector, i);
  for (int k = 0; k < n; k++) {
    exchange(x, k, self->pivots[k]);
    subtract(x, column_at(self, k), x[k], k + 1, end_within(self, k, self->reach));
  }
  for (int k = n - 1; k >= 0; k--) {
    x[k] = times(x[k], column_at(self, k)[k]);
    subtract(x, column_at(self, k), x[k], k > above ? k - above : 0, k);
  }
  for (int i = 0; i < n; i++) {
    vector[self->is_complex ? 2 * i : i] = x[self->place[i]].real;
    if (self->is_complex)
      vector[2 * i + 1] = x[self->place[i]].imaginary;
  }
}
