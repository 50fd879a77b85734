#include "solve/thin-lu.h"

#include <complex.h>
#include <glib.h>
#include <math.h>

enum { MOST = 60 };

typedef struct {
  int n, start[MOST + 1], rows[MOST * MOST];
  double dense[MOST][MOST], values[MOST * MOST];
} Jacobian;

static HaPattern compress(Jacobian *it) {
  int count = 0;
  for (int j = 0; j < it->n; j++) {
    for (int i = 0; i < it->n; i++) {
      it->rows[count] = i;
      it->values[count] = it->dense[i][j];
      count += it->dense[i][j] != 0;
    }
    it->start[j + 1] = count;
  }
  return (HaPattern){it->n, it->start, it->rows};
}

/* A tree of stores with a few cycles and one-way signals, in units that lie far apart. */
static void fill_at_random(Jacobian *it, GRand *rand, const double *units) {
  for (int k = 1; k < it->n + it->n / 5; k++) {
    const int i = k % it->n, j = g_rand_int_range(rand, 0, MIN(k, it->n));
    const double strength = g_rand_double_range(rand, 0.1, 1);
    it->dense[i][j] = strength * units[i] / units[j];
    it->dense[j][i] = k % 7 || i == j ? -strength * units[j] / units[i] : 0;
  }
}

static void expect_solution(Jacobian *it, GRand *rand, const double *units, bool is_complex) {
  HaBlock block = {0};
  const HaPattern pattern = compress(it);
  HaThinPlan *plan = ha_thin_plan_new(&pattern, &block);
  g_assert_nonnull(plan);
  const double shift[2] = {0.7, is_complex ? 0.4 : 0};
  double *factors = ha_thin_factors_new(plan, is_complex, &block), vector[2 * MOST];
  double complex wanted[MOST];
  for (int i = 0; i < it->n; i++)
    wanted[i] = units[i] * (g_rand_double(rand) + I * is_complex * g_rand_double(rand));
  const int width = 1 + is_complex;
  for (int i = 0; i < it->n; i++) {
    double complex right = wanted[i];
    for (int j = 0; j < it->n; j++)
      right -= (shift[0] + I * shift[1]) * it->dense[i][j] * wanted[j];
    vector[width * i + 1] = cimag(right);
    vector[width * i] = creal(right);
  }
  g_assert_true(ha_thin_factor(plan, is_complex, it->values, shift, factors));
  ha_thin_solve(plan, is_complex, factors, vector);
  for (int i = 0; i < it->n; i++) {
    const double complex found = vector[width * i] + (is_complex ? I * vector[2 * i + 1] : 0);
    g_assert_cmpfloat(cabs(found - wanted[i]), <, 1e-12 * units[i]);
  }
  ha_block_release(&block);
}

static void test_solves_in_any_units(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(3);
  for (int n = 1; n <= MOST; n++) {
    g_autofree Jacobian *it = g_new0(Jacobian, 1);
    double units[MOST] = {0};
    for (int i = 0; i < n; i++)
      units[i] = pow(10, g_rand_double_range(rand, -15, 15));
    it->n = n;
    fill_at_random(it, rand, units);
    expect_solution(it, rand, units, false);
    expect_solution(it, rand, units, true);
  }
}

/* I − J is well conditioned, but its diagonal is all but zero. */
static void test_refuses_tiny_pivots(void) {
  g_autofree Jacobian *it = g_new0(Jacobian, 1);
  it->n = 2;
  it->dense[0][0] = it->dense[1][1] = 1 - 1e-9;
  it->dense[0][1] = it->dense[1][0] = 1;
  HaBlock block = {0};
  const HaPattern pattern = compress(it);
  HaThinPlan *plan = ha_thin_plan_new(&pattern, &block);
  g_assert_false(ha_thin_factor(plan, false, it->values, (const double[]){1, 0},
                                ha_thin_factors_new(plan, false, &block)));
  ha_block_release(&block);
}

static void test_refuses_a_full_pattern(void) {
  g_autofree Jacobian *it = g_new0(Jacobian, 1);
  it->n = 12;
  for (int k = 0; k < it->n * it->n; k++)
    it->dense[k / it->n][k % it->n] = 1;
  HaBlock block = {0};
  const HaPattern pattern = compress(it);
  g_assert_null(ha_thin_plan_new(&pattern, &block));
  ha_block_release(&block);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/thin/solves-in-any-units", test_solves_in_any_units);
  g_test_add_func("/thin/refuses-tiny-pivots", test_refuses_tiny_pivots);
  g_test_add_func("/thin/refuses-a-full-pattern", test_refuses_a_full_pattern);
  return g_test_run();
}
