#include "textbook.h"

#include "expr/notation.h"
#include "expr/walk.h"

#include <math.h>

typedef struct {
  const char *given, *printed;
} Case;

static void check_cases(const Case *cases, gsize count, bool tidied) {
  for (gsize i = 0; i < count; i++) {
    g_autoptr(HaPool) pool = ha_pool_new();
    const HaExpr *expr = textbook_read(pool, cases[i].given);
    g_autofree char *text = ha_expr_to_text(tidied ? ha_expr_tidy(pool, expr) : expr);
    g_assert_cmpstr(text, ==, cases[i].printed);
  }
}

static void test_terms_come_in_textbook_order(void) {
  static const Case cases[] = {
      {"-k * s.q - m.p * c / m + F", "F - c / m * m.p - k * s.q"},
      {"-x + y", "y - x"},
      {"-x - y", "-x - y"},
      {"x * k + sin(phi + t * w) * A", "A * sin(w * t + phi) + k * x"},
      {"R10 + R2 + R1", "R1 + R2 + R10"},
      {"x^3 * k3 + x * k", "k * x + k3 * x^3"},
      {"cos(θ) * x * l", "l * x * cos(θ)"},
      {"c * (-x - y)", "-c * (x + y)"},
      {"-c * (x - y)", "c * (y - x)"},
  };
  check_cases(cases, G_N_ELEMENTS(cases), false);
}

static void test_numbers_read_as_they_were_written(void) {
  static const Case cases[] = {
      {"0.5 * x", "x / 2"},
      {"x / 3", "x / 3"},
      {"2 * x / 3", "2 * x / 3"},
      {"x / 0.03", "x / 0.03"},
      {"0.8 * x", "0.8 * x"},
      {"0.1 * 3 * x", "0.3 * x"},
      {"0.5 + x", "x + 0.5"},
      {"x + 1", "1 + x"},
      {"sin(2 * pi * 50 * t - 2 * pi / 3)", "sin(100 * pi * t - 2 * pi / 3)"},
      {"x * 60 / (2 * pi)", "30 * x / pi"},
      {"x^(1 / 3) + y^1.5", "x^(1 / 3) + y^1.5"},
      {"1 / sqrt(x)", "1 / sqrt(x)"},
  };
  check_cases(cases, G_N_ELEMENTS(cases), false);
}

static void test_brackets_stand_only_where_needed(void) {
  static const Case cases[] = {
      {"(x / (a * b))", "x / (a * b)"},
      {"-(x^2)", "-x^2"},
      {"(x + y)^2", "(x + y)^2"},
      {"(x^a)^b", "(x^a)^b"},
      {"(x < 0 or y > 1) and z >= 2", "(x < 0 or y > 1) and z >= 2"},
      {"k * (if x > 0 then x else (if y > 0 then y else 0))",
       "k * (if x > 0 then x else if y > 0 then y else 0)"},
  };
  check_cases(cases, G_N_ELEMENTS(cases), false);
}

static void test_each_variable_gets_one_reduced_coefficient(void) {
  static const Case cases[] = {
      {"u - R * (l.p / L) - c.q * C^-1", "u - R / L * l.p - c.q / C"},
      {"x / (1 / R1 + 1 / R2)", "R1 * R2 / (R1 + R2) * x"},
      {"x * R1 - x * R1^2 / (R1 + R2)", "R1 * R2 / (R1 + R2) * x"},
      {"(u - c.q / C) / R", "u / R - c.q / (R * C)"},
      {"-x / C / R1 - x / C / R2", "-(R1 + R2) / (R1 * R2 * C) * x"},
      {"x * (a^2 - b^2) / (a + b)", "(a - b) * x"},
      {"x * (a * c + a * d + b * c + b * d) / (a * c + b * c + a * g + b * g)",
       "(c + d) / (c + g) * x"},
      {"x * a / (a + b) + x * b / (a + b) - x", "0"},
      {"x / (m1 + m2 / n^2)", "n^2 / (m1 * n^2 + m2) * x"},
      {"x / (a / 293 + 0.8 * b)", "293 * x / (a + 234.4 * b)"},
      {"u1 / R1 + u2 / R2", "u1 / R1 + u2 / R2"},
      {"F + u * R2 / (R1 + R2)", "F + R2 * u / (R1 + R2)"},
  };
  check_cases(cases, G_N_ELEMENTS(cases), true);
}

static void test_a_shared_denominator_is_written_once(void) {
  static const Case cases[] = {
      {"x / C - y / C", "(x - y) / C"},
      {"u / (R1 + R2) - c.q / (C * R1 + C * R2)", "1 / (R1 + R2) * (u - c.q / C)"},
      {"(R2 * x + R1 * y) / (R1 + R2)", "(R2 * x + R1 * y) / (R1 + R2)"},
  };
  check_cases(cases, G_N_ELEMENTS(cases), true);
}

static void test_nonlinear_laws_stay_whole(void) {
  static const Case cases[] = {
      {"c * (x / a - y / b) * abs(x / a - y / b)", "c * (x / a - y / b) * abs(x / a - y / b)"},
      {"z + I * (exp(x / V) - 1)", "I * (exp(x / V) - 1) + z"},
      {"F - k * (x - y) - k2 * (z - gap)", "F - k * (x - y) - k2 * (z - gap)"},
      {"sqrt(x / (1 / a + 1 / b))", "sqrt(a * b / (a + b) * x)"},
      {"if x > a then 0.8 * (x - 293) else 0", "if x > a then 0.8 * (x - 293) else 0"},
      {"1e-12 * (exp(x) - 1)", "1e-12 * (exp(x) - 1)"},
      {"k * (x - y)^3", "k * (x - y)^3"},
      {"exp((x / C + x / C) / V)", "exp(2 * x / (C * V))"},
      {"m * (l * cos(θ))^2 * x + m * (l * sin(θ))^2 * x", "m * l^2 * x"},
  };
  check_cases(cases, G_N_ELEMENTS(cases), true);
}

static const HaExpr *random_expr(HaPool *pool, GRand *random, int depth) {
  static const char *const leaves[] = {"a", "b", "c", "a", "b", "x", "y", "t", "2", "0.3", "pi"};
  if (depth == 0)
    return textbook_read(pool, leaves[g_rand_int_range(random, 0, G_N_ELEMENTS(leaves))]);
  const HaExpr *a = random_expr(pool, random, depth - 1);
  const HaExpr *b = random_expr(pool, random, g_rand_int_range(random, 0, depth));
  switch (g_rand_int_range(random, 0, 14)) {
  case 0:
    return ha_raise(pool, a, g_rand_int_range(random, -2, 4));
  case 1:
    return ha_raise(pool, ha_unary(pool, HA_OP_ABS, a), 0.5);
  case 2:
    return ha_unary(pool, HA_OP_ATAN, a);
  case 3:
    return ha_if(pool, textbook_read(pool, "not x < y - 0.123 or t > 1"), a, b);
  case 4:
  case 5:
  case 6:
    return ha_add(pool, a, b);
  case 7:
  case 8:
    return ha_sub(pool, a, b);
  case 9:
  case 10:
    return ha_mul(pool, a, b);
  default:
    /* A divisor that is zero in disguise has no value to keep. */
    return ha_div(pool, a, ha_add(pool, b, textbook_read(pool, "d")));
  }
}

static void test_tidying_and_writing_keep_the_value(void) {
  enum { N_TRIALS = 500, N_SYMBOLS = 7 };
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  guint n_changed = 0;
  for (int trial = 0; trial < N_TRIALS; trial++) {
    g_autoptr(HaPool) pool = ha_pool_new();
    double values[N_SYMBOLS];
    for (int i = 0; i < N_SYMBOLS; i++)
      values[i] = g_rand_double_range(random, 0.5, 2);
    const HaExpr *expr = random_expr(pool, random, 2 + trial % 5);
    double value = ha_expr_evaluate(expr, values);
    if (!(fabs(value) < 1e6))
      continue;
    const HaExpr *forms[] = {expr, ha_expr_tidy(pool, expr)};
    n_changed += forms[1] != expr;
    for (guint i = 0; i < G_N_ELEMENTS(forms); i++) {
      g_autofree char *text = ha_expr_to_text(forms[i]);
      double allowed = 1e-7 * (1 + fabs(value));
      g_assert_cmpfloat_with_epsilon(ha_expr_evaluate(forms[i], values), value, allowed);
      g_assert_cmpfloat_with_epsilon(ha_expr_evaluate(textbook_read(pool, text), values), value,
                                     allowed);
    }
  }
  g_assert_cmpuint(n_changed, >, N_TRIALS / 5);
}

static void test_what_is_too_large_comes_back_as_it_is(void) {
  g_autoptr(HaPool) pool = ha_pool_new();
  const HaExpr *ladder = textbook_read(pool, "R0");
  for (int i = 1; i < 40; i++) {
    g_autofree char *name = g_strdup_printf("R%d", i);
    ladder = ha_add(pool, textbook_read(pool, name), ha_raise(pool, ladder, -1));
  }
  g_assert_true(ha_expr_tidy(pool, ladder) == ladder);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/notation/terms-come-in-textbook-order", test_terms_come_in_textbook_order);
  g_test_add_func("/notation/numbers-read-as-they-were-written",
                  test_numbers_read_as_they_were_written);
  g_test_add_func("/notation/brackets-stand-only-where-needed",
                  test_brackets_stand_only_where_needed);
  g_test_add_func("/notation/each-variable-gets-one-reduced-coefficient",
                  test_each_variable_gets_one_reduced_coefficient);
  g_test_add_func("/notation/a-shared-denominator-is-written-once",
                  test_a_shared_denominator_is_written_once);
  g_test_add_func("/notation/nonlinear-laws-stay-whole", test_nonlinear_laws_stay_whole);
  g_test_add_func("/notation/tidying-and-writing-keep-the-value",
                  test_tidying_and_writing_keep_the_value);
  g_test_add_func("/notation/what-is-too-large-comes-back-as-it-is",
                  test_what_is_too_large_comes_back_as_it_is);
  return g_test_run();
}
