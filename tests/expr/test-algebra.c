/* Canonical forms, derivatives and inverses. */
#include "expr/expand.h"
#include "expr/invert.h"
#include "expr/walk.h"
#include "textbook.h"

#include <math.h>

/* With x at the given value, and any other symbol at 1.3. */
static double value_at(HaPool *pool, const HaExpr *expr, double x) {
  guint index = textbook_read(pool, "x")->symbol->index;
  g_autofree double *values = g_new(double, ha_pool_n_symbols(pool));
  for (guint i = 0; i < ha_pool_n_symbols(pool); i++)
    values[i] = i == index ? x : 1.3;
  return ha_expr_evaluate(expr, values);
}

static void test_equal_forms_are_one_node(void) {
  static const char *const pairs[][2] = {
      {"x + y + x", "y + 2 * x"},
      {"x * y / x", "y"},
      {"x - (x - y)", "y"},
      {"3 * (x + y) - 2 * (x + y)", "y + x"},
      {"(x * y)^2 / y", "y * x * x"},
      {"sqrt(x) * sqrt(x)", "x"},
      {"if 1 < 2 then x else y", "x"},
      {"x * cos(pi / 2)", "0"},
  };
  g_autoptr(HaPool) pool = ha_pool_new();
  for (guint i = 0; i < G_N_ELEMENTS(pairs); i++)
    g_assert_true(textbook_read(pool, pairs[i][0]) == textbook_read(pool, pairs[i][1]));
  g_assert_cmpfloat(value_at(pool, textbook_read(pool, "sqrt(x^2)"), -3), ==, 3);
}

static void test_expansion_cancels(void) {
  g_autoptr(HaPool) pool = ha_pool_new();
  const HaExpr *squares = textbook_read(pool, "(a * sin(x) + b)^2 + (a * cos(x))^2 - b * b");
  g_assert_true(ha_expr_expand(pool, squares, 8) ==
                textbook_read(pool, "a^2 + 2 * a * b * sin(x)"));
  g_assert_null(ha_expr_expand(pool, textbook_read(pool, "(a + b + c + d)^6"), 8));
}

static void test_derivatives_match_differences(void) {
  static const char *const texts[] = {
      "sin(x) * cos(2 * x) / tan(x)",
      "asin(x) + 2 * acos(x) + atan(x^2)",
      "sinh(x) * cosh(x) + tanh(3 * x)",
      "exp(-x) * log(x) + log10(x)",
      "x^x + a^x + x^a + sqrt(x)",
      "atan2(x, 1 - x) + abs(x - 0.5) * sign(x)",
      "min(x, 0.5) * max(x^2, 0.3)",
      "limit(2 * x, 0.5, 1) + ramp(x - 0.5) + mod(3 * x, x + 0.3)",
      "table(x^2, 0, 1, 0.3, 4, 1, 0)",
      "if x > 0.5 then x^3 else floor(9 * x) * x",
  };
  const double h = 1e-6;
  g_autoptr(HaPool) pool = ha_pool_new();
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    const HaExpr *expr = textbook_read(pool, texts[i]);
    const HaExpr *slope = ha_expr_partial(pool, expr, textbook_read(pool, "x"));
    for (int k = 0; k < 3; k++) {
      double x = 0.17 + 0.29 * k;
      g_assert_cmpfloat_with_epsilon(
          value_at(pool, slope, x),
          (value_at(pool, expr, x + h) - value_at(pool, expr, x - h)) / (2 * h), 1e-7);
    }
  }
}

static void test_inverses_undo(void) {
  static const char *const laws[] = {
      "a * x + b * x + 1",
      "a * x * abs(x)",
      "sign(x) * sqrt(abs(x))",
      "(2 * x - 1)^3",
      "a * (exp(x / b) - 1)",
      "sinh(x) / a",
      "tanh(2 * x) + 1",
      "1 / (x + 3)",
      "log10(x + 2)",
      "sqrt(x + 1)",
      "a^x",
  };
  g_autoptr(HaPool) pool = ha_pool_new();
  const HaExpr *x = textbook_read(pool, "x");
  for (guint i = 0; i < G_N_ELEMENTS(laws); i++)
    for (int sign = -1; sign <= 1; sign += 2) {
      const HaExpr *law = textbook_read(pool, laws[i]);
      const HaExpr *y = ha_number(pool, value_at(pool, law, 0.4 * sign));
      const HaExpr *inverse = ha_expr_solve(pool, ha_sub(pool, law, y), x);
      g_assert_nonnull(inverse);
      g_assert_cmpfloat_with_epsilon(value_at(pool, inverse, NAN), 0.4 * sign, 1e-14);
    }
}

static void test_ambiguous_inverses_are_refused(void) {
  static const char *const laws[] = {"x^2 - 1", "sin(x)", "abs(x) - 1", "x + sign(x)",
                                     "x * exp(x)"};
  g_autoptr(HaPool) pool = ha_pool_new();
  for (guint i = 0; i < G_N_ELEMENTS(laws); i++)
    g_assert_null(ha_expr_solve(pool, textbook_read(pool, laws[i]), textbook_read(pool, "x")));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/expr/equal-forms-are-one-node", test_equal_forms_are_one_node);
  g_test_add_func("/expr/expansion-cancels", test_expansion_cancels);
  g_test_add_func("/expr/derivatives-match-differences", test_derivatives_match_differences);
  g_test_add_func("/expr/inverses-undo", test_inverses_undo);
  g_test_add_func("/expr/ambiguous-inverses-are-refused", test_ambiguous_inverses_are_refused);
  return g_test_run();
}
