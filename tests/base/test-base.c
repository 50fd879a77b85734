#include "base/diagnostic.h"
#include "base/number.h"

#include <math.h>

static void test_numbers_read_back_exactly(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  char text[HA_NUMBER_SIZE];
  for (int i = 0; i < 20000; i++) {
    double value = ldexp(g_rand_double_range(random, -1, 1),
                         g_rand_int_range(random, -1000, 1000) / (1 + i % 30));
    double read = NAN;
    ha_number_format(text, value);
    g_assert_true(ha_number_parse(text, &read));
    g_assert_cmpfloat(read, ==, value);
  }
}

static void test_numbers_are_short(void) {
  char text[HA_NUMBER_SIZE];
  g_assert_cmpuint(ha_number_format(text, 0.0002), ==, 6);
  g_assert_cmpstr(text, ==, "0.0002");
  ha_number_format(text, -0.0);
  g_assert_cmpstr(text, ==, "0");
  g_assert_cmpstr(ha_number_round(text, 1.23456e-7, 3), ==, "1.23e-7");
  g_assert_cmpstr(ha_number_round(text, 2e20, 3), ==, "2e20");
}

static void test_only_plain_numbers_parse(void) {
  const char *refused[] = {"", "1,5", "0x10", "nan", "inf", "1e999", "1 ", "1e", "--1"};
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
    g_assert_false(ha_number_parse(refused[i], &(double){0}));
}

static void test_diagnostics_sort_and_block(void) {
  g_autoptr(HaDiagnostics) list = ha_diagnostics_new();
  ha_diagnostics_add(list, HA_SEVERITY_WARNING, (HaPosition){NULL, 9, 2}, "later");
  g_assert_false(ha_diagnostics_block(list));
  ha_diagnostics_add(list, HA_SEVERITY_UNFINISHED, (HaPosition){NULL, 4, 7}, "%d%%", 5);
  g_assert_true(ha_diagnostics_block(list));
  ha_diagnostics_sort(list);
  g_autofree char *line = ha_diagnostic_format(list->pdata[0], "m.bgraph");
  g_assert_cmpstr(line, ==, "m.bgraph:4:7: error: 5%");
}

static void test_names_are_listed(void) {
  const char *names[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n"};
  g_autofree char *three = ha_quote_names(names, 3);
  g_assert_cmpstr(three, ==, "“a”, “b” and “c”");
  g_autofree char *many = ha_quote_names(names, G_N_ELEMENTS(names));
  g_assert_true(g_str_has_suffix(many, "“l” and 2 more"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/number/reads-back-exactly", test_numbers_read_back_exactly);
  g_test_add_func("/number/is-short", test_numbers_are_short);
  g_test_add_func("/number/only-plain-ones-parse", test_only_plain_numbers_parse);
  g_test_add_func("/diagnostic/sort-and-block", test_diagnostics_sort_and_block);
  g_test_add_func("/diagnostic/names-are-listed", test_names_are_listed);
  return g_test_run();
}
