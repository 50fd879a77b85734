#include "solve/linear.h"

#include <complex.h>
#include <glib.h>
#include <math.h>

typedef struct {
  int size;
  float density;
  bool is_complex;
} Shape;

/* A dominant entry in each column, on a shifted diagonal so that pivoting is needed. */
static int strong_row(int column, int size) {
  return (column + 1) % size;
}

static void check_random_values(GRand *random, HaLinear *linear, const HaPattern *pattern,
                                bool is_complex) {
  const int n = pattern->size, width = is_complex ? 2 : 1;
  g_autofree double *values = g_new(double, width * pattern->column_start[n]);
  g_autofree double *row_scale = g_new(double, n);
  g_autofree double *vector = g_new0(double, width *n);
  g_autofree double complex *wanted = g_new(double complex, n);
  for (int i = 0; i < n; i++)
    row_scale[i] = pow(10, g_rand_double_range(random, -15, 15));
  /* Complex systems are not refined, and their callers balance the columns. */
  const double decades = is_complex ? 1 : 15;
  for (int j = 0; j < n; j++) {
    double column_scale = pow(10, g_rand_double_range(random, -decades, decades));
    wanted[j] = (g_rand_double_range(random, 1, 2) + is_complex * I) / column_scale;
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++) {
      int i = pattern->rows[k];
      double complex entry =
          g_rand_double_range(random, -1, 1) + is_complex * I * g_rand_double(random);
      entry = (entry + (i == strong_row(j, n) ? 2 + n : 0)) * row_scale[i] * column_scale;
      for (int part = 0; part < width; part++) {
        values[width * k + part] = part ? cimag(entry) : creal(entry);
        vector[width * i + part] += part ? cimag(entry * wanted[j]) : creal(entry * wanted[j]);
      }
    }
  }
  g_assert_true(ha_linear_factor(linear, values));
  ha_linear_solve(linear, vector);
  for (int j = 0; j < n; j++) {
    double complex got = is_complex ? vector[2 * j] + I * vector[2 * j + 1] : vector[j];
    g_assert_cmpfloat(cabs(got / wanted[j] - 1), <, 1e-10);
  }

  values[0] = NAN;
  g_assert_false(ha_linear_factor(linear, values));
}

static void test_any_scaling_is_solved(void) {
  static const Shape SHAPES[] = {{1, 1, false},    {3, 0.6, false},    {12, 0.3, false},
                                 {40, 0.8, false}, {200, 0.01, false}, {1, 1, true},
                                 {12, 0.3, true},  {40, 0.8, true},    {200, 0.01, true}};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint s = 0; s < G_N_ELEMENTS(SHAPES); s++) {
    const int n = SHAPES[s].size;
    g_autofree int *start = g_new0(int, n + 1);
    g_autofree int *rows = g_new(int, n *n);
    for (int j = 0; j < n; j++) {
      start[j + 1] = start[j];
      for (int i = 0; i < n; i++)
        if (i == strong_row(j, n) || g_rand_double(random) < SHAPES[s].density)
          rows[start[j + 1]++] = i;
    }
    HaPattern pattern = {n, start, rows};
    HaLinear *linear = (SHAPES[s].is_complex ? ha_linear_new_complex : ha_linear_new)(&pattern);
    for (int round = 0; round < 10; round++)
      check_random_values(random, linear, &pattern, SHAPES[s].is_complex);
    ha_linear_free(linear);
  }
}

/* Blocks [d 1; 1 d]: the pivots that suit a large d are ruinous for a small one. */
static void test_stale_pivots_are_replaced_and_singularity_is_seen(void) {
  for (int n = 2; n <= 100; n += 98) {
    int start[101], rows[200];
    double values[200], vector[100];
    for (int j = 0; j <= n; j++)
      start[j] = 2 * j;
    for (int k = 0; k < 2 * n; k++)
      rows[k] = k / 4 * 2 + k % 2;
    HaLinear *linear = ha_linear_new(&(HaPattern){n, start, rows});
    static const double DIAGONALS[] = {10, 1e-15, 1, 10, 0};
    for (guint d = 0; d < G_N_ELEMENTS(DIAGONALS); d++) {
      for (int k = 0; k < 2 * n; k++) {
        values[k] = rows[k] == k / 2 ? DIAGONALS[d] : 1;
        vector[k / 2] = 0.7 * (1 + DIAGONALS[d]);
      }
      g_assert_cmpint(ha_linear_factor(linear, values), ==, DIAGONALS[d] != 1);
      if (DIAGONALS[d] == 1)
        continue;
      ha_linear_solve_unrefined(linear, vector);
      for (int j = 0; j < n; j++)
        g_assert_cmpfloat_with_epsilon(vector[j], 0.7, 1e-14);
    }
    ha_linear_free(linear);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/linear/any-scaling-is-solved", test_any_scaling_is_solved);
  g_test_add_func("/linear/stale-pivots-are-replaced-and-singularity-is-seen",
                  test_stale_pivots_are_replaced_and_singularity_is_seen);
  return g_test_run();
}
