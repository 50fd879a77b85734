/* Data files that could be misread without a word. */
#include "graphs.h"

#include "model/data.h"

#include <glib/gstdio.h>

static GArray *read_history(const char *text, const char *column, GPtrArray *remarks,
                            GError **error) {
  g_autoptr(HaData) data = ha_data_read(text, strlen(text), "test.csv", error);
  return data ? ha_data_history(data, column, remarks, error) : NULL;
}

static void test_columns_are_found_under_any_heading(void) {
  static const double expected[] = {0, 7, 0.5, -3};
  static const char *const files[][3] = {
      {"```csv\ntime,force\n0,7\n0.5,-3\n```\n", "force"},
      {"TIME,FORCE\n0,7\n0.5,-3\n", "force", "is taken for"},
      {"force,time\n7,0\n-3,0.5\n", "force"},
      {",time,force\n0,0,7\n1,0.5,-3\n", "force"},
      {"date;t;force\n1.2.2024;0;7\n1.2.2024;0,5;-3\n", "force"},
      {"s,t [degC],force\n0,20,7\n0.5,21,-3\n", "force"},
      {"elapsed,time,force\n0,12:00,7\n0.5,12:01,-3\n", "force"},
      {"time [s] force [N] speed [m/s]\n0 7 1\n0.5 -3 2\n", "force"},
      {"time,m,x\ns,kg,m\n0,7,1\n0.5,-3,2\n", "m"},
      {"t,V\nms,V\n0,7\n500,-3\n", "V", "converted"},
      {"Rig 4, second run\nt,F\n0,7\n0.5,-3\n", "F"},
      {"time,force\nsec,N\n0,7\n0.5,-3\n", "force"},
      {"time,force [kgf]\n0,7\n0.5,-3\n", "force", "“kgf” is not read"},
      {"Time (m),force\n0,7\n0.5,-3\n", "force", "“m” is not read"},
      {"time,T (C)\n0,7\n0.5,-3\n", "T", "“°C”"},
      {"time,charge (C)\n0,7\n0.5,-3\n", "charge"},
      {"time_ms,force\n0,7\n0.5,-3\n", "force", "“ms” is not read"},
      {"Zeit;Länge [\xB5m]\n0;7e6\n0,5;-3e6\n", "Länge", "converted"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) points = read_history(files[i][0], files[i][1], remarks, &error);
    if (!points)
      g_error("%s: %s", files[i][0], error->message);
    g_assert_cmpmem(points->data, points->len * sizeof(double), expected, sizeof expected);
    g_assert_cmpuint(remarks->len, ==, files[i][2] != NULL);
    if (files[i][2])
      g_assert_nonnull(strstr(remarks->pdata[0], files[i][2]));
  }
}

static void test_what_would_lose_or_shift_numbers_is_refused(void) {
  static const char *const files[][3] = {
      {"time,force,note\n0,7,\"ok\n1,8,\n2,9,\n", "force", "line 2"},
      {"time force speed\n0 7 1\n1 2\n", "force", "Line 3"},
      {"time s force N\n0 7 1\n", "force", "blanks"},
      {"t,x\n0,1\n", "T", "no column"},
      {"time,Force,FORCE\n0,1,2\n", "force", "2 columns"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) points = read_history(files[i][0], files[i][1], remarks, &error);
    if (points || !strstr(error->message, files[i][2]))
      g_error("%s: %s", files[i][0], error ? error->message : "accepted");
  }
}

static void test_no_letter_after_a_unit_is_lost(void) {
  static const char text[] = "time [s]é force\n0 1 7\n1 2 8\n";
  g_autoptr(HaData) data = ha_data_read(text, strlen(text), "test.csv", NULL);
  g_assert_cmpstrv(ha_data_names(data), ((const char *[]){"time", "[s]é", "force", NULL}));
}

static void test_a_table_needs_no_order_and_no_second_column(void) {
  static const double expected[] = {2.5, 1};
  static const char *const files[] = {
      "m\n2.5\n1\n",
      "m\r\n2,5\r\n1\r\n",
      "name;m\nheavy;2,5\nlight;1\n",
      "Cases\nk,m\n3,2.5\n2,1",
      "name,m\nheavy,2.5\n2,1\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(HaData) data = ha_data_read(files[i], strlen(files[i]), "test.csv", &error);
    g_assert_no_error(error);
    g_autoptr(GArray) numbers = ha_data_numbers(data, "m", &(HaUnit){0}, &error);
    g_assert_no_error(error);
    g_assert_cmpmem(numbers->data, numbers->len * sizeof(double), expected, sizeof expected);
  }
}

static void assert_reads(const char *text, double at_half, const char *warning) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *file = g_build_filename(folder, "d.csv", NULL);
  g_autofree char *model = g_build_filename(folder, "m.bgraph", NULL);
  g_assert_true(g_file_set_contents(file, text, -1, NULL));
  g_auto(Built) built = build_at("signal a = data(\"d.csv\", \"force\", t)", model);
  g_autofree char *messages = built_messages(&built);
  g_assert_cmpfloat(built_signal(&built, "a", 0.5), ==, at_half);
  g_assert_nonnull(strstr(messages, warning));
  g_remove(file);
  g_remove(folder);
}

static void test_data_tells_of_a_time_that_is_not_first(void) {
  assert_reads("sample,time,force\n0,0,8\n1,0.5,4\n", 6, "put it first");
  assert_reads("force,time\n8,0\n4,0.5\n", 4, "column 2");
}

static void test_a_model_may_be_in_latin_1(void) {
  g_auto(Built) built = build("param L\xE4nge = 3 [\xB5m] \"gr\xF6\xDF"
                              "er\"\nsignal a = 2 * L\xE4nge");
  g_assert_cmpuint(ha_graph_find_parameter(built.graph, "Länge"), !=, HA_NONE);
  g_assert_cmpfloat(built_signal(&built, "a", 0), ==, 6e-6);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/data/columns-are-found-under-any-heading",
                  test_columns_are_found_under_any_heading);
  g_test_add_func("/data/what-would-lose-or-shift-numbers-is-refused",
                  test_what_would_lose_or_shift_numbers_is_refused);
  g_test_add_func("/data/a-table-needs-no-order-and-no-second-column",
                  test_a_table_needs_no_order_and_no_second_column);
  g_test_add_func("/data/data-tells-of-a-time-that-is-not-first",
                  test_data_tells_of_a_time_that_is_not_first);
  g_test_add_func("/data/a-model-may-be-in-latin-1", test_a_model_may_be_in_latin_1);
  g_test_add_func("/data/no-letter-after-a-unit-is-lost", test_no_letter_after_a_unit_is_lost);
  return g_test_run();
}
