/* A singular matrix cannot give back an arbitrary vector from its product with it. */
#include "derive/regularity.h"

#include "derive/sparsity.h"
#include "solve/vector.h"

static const double RECOVERED = 1e-8;

bool ha_is_plainly_regular(const HaNumericRows *matrix) {
  const int n = matrix->size, n_entries = matrix->row_start[n];
  g_autoptr(HaArena) arena = ha_arena_new();
  int *places = ha_arena_array(arena, int, n_entries);
  double *values = ha_arena_array(arena, double, n_entries);
  double *arbitrary = ha_arena_array(arena, double, n), *vector = ha_arena_array(arena, double, n);
  const HaPattern pattern =
      ha_pattern_from_rows(arena, n, matrix->row_start, matrix->columns, places);
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int i = 0; i < n; i++)
    arbitrary[i] = g_rand_double_range(rand, 1, 2);
  for (int row = 0; row < n; row++)
    for (int k = matrix->row_start[row]; k < matrix->row_start[row + 1]; k++) {
      values[places[k]] = matrix->values[k];
      vector[row] += matrix->values[k] * arbitrary[matrix->columns[k]];
    }
  HaLinear *linear = ha_linear_new(&pattern);
  const bool factored = linear && ha_linear_factor(linear, values);
  if (factored)
    ha_linear_solve(linear, vector);
  ha_linear_free(linear);
  ha_add_scaled(n, vector, -1, arbitrary);
  return factored && ha_all_within(n, vector, RECOVERED);
}
