#include "exchange/csv.h"

#include "base/draft-file.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

static char *write_rows(const char *const *names, const double *rows, int n_rows) {
  char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream(&text, &length);
  g_autoptr(HaCsvWriter) writer = ha_csv_writer_new(stream, names);
  for (int i = 0; i < n_rows; i++)
    g_assert_true(ha_csv_writer_take_row(rows + i * (g_strv_length((char **)names) + 1), writer));
  g_assert_true(ha_csv_writer_finish(writer, NULL));
  fclose(stream);
  return text;
}

static void test_header_comes_with_the_first_row(void) {
  const char *names[] = {"ω", "a,\"b\"", NULL};
  const double rows[] = {0, -0.0, 1e-20, 0.5, 100000, -2.25};
  g_autofree char *text = write_rows(names, rows, 2);
  g_assert_cmpstr(text, ==, "time,ω,\"a,\"\"b\"\"\"\n0,0,1e-20\n0.5,100000,-2.25\n");
  g_autofree char *nothing = write_rows(names, rows, 0);
  g_assert_cmpstr(nothing, ==, "");
}

static void test_numbers_read_back_exactly(void) {
  enum { ROWS = 2000 };
  static double rows[ROWS];
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < ROWS; i++)
    rows[i] = ldexp(g_rand_double_range(random, -1, 1), g_rand_int_range(random, -1070, 1023));
  g_autofree char *text = write_rows((const char *[]){NULL}, rows, ROWS);
  char *rest = text + strlen("time");
  for (int i = 0; i < ROWS; i++)
    g_assert_cmpfloat(g_ascii_strtod(rest, &rest), ==, rows[i]);
  g_assert_cmpstr(rest, ==, "\n");
}

static void test_a_full_disk_is_reported(void) {
  for (int many = 0; many < 2; many++) {
    FILE *stream = fopen("/dev/full", "w");
    g_assert_nonnull(stream);
    g_autoptr(HaCsvWriter) writer = ha_csv_writer_new(stream, (const char *[]){"x", NULL});
    bool going = true;
    for (int i = 0; going && i < (many ? 100000 : 1); i++)
      going = ha_csv_writer_take_row((double[]){i, 1}, writer);
    g_assert_cmpint(going, ==, !many);
    g_autoptr(GError) error = NULL;
    g_assert_false(ha_csv_writer_finish(writer, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
    fclose(stream);
  }
}

static void check_contents(const char *path, const char *expected) {
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_cmpstr(text, ==, expected);
}

static void test_a_draft_replaces_the_file_only_when_committed(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "old.csv", NULL);
  g_autofree char *alias = g_build_filename(folder, "link.csv", NULL);
  g_assert_true(g_file_set_contents(path, "old", -1, NULL) && symlink(path, alias) == 0);
  for (int commits = 0; commits < 2; commits++) {
    g_autoptr(HaDraftFile) draft = ha_draft_file_new(alias, NULL);
    fputs("new", ha_draft_file_stream(draft));
    g_assert_true(ha_draft_file_close(draft, NULL));
    check_contents(path, "old");
    g_assert_true(!commits || ha_draft_file_commit(draft, NULL));
  }
  check_contents(path, "new");
  g_autoptr(GError) error = NULL;
  g_assert_null(ha_draft_file_new(folder, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE);
  /* The last succeeds only if no draft was left behind. */
  g_assert_true(g_unlink(alias) == 0 && g_unlink(path) == 0 && g_rmdir(folder) == 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/csv/header-comes-with-the-first-row", test_header_comes_with_the_first_row);
  g_test_add_func("/csv/numbers-read-back-exactly", test_numbers_read_back_exactly);
  g_test_add_func("/csv/a-full-disk-is-reported", test_a_full_disk_is_reported);
  g_test_add_func("/csv/a-draft-replaces-the-file-only-when-committed",
                  test_a_draft_replaces_the_file_only_when_committed);
  return g_test_run();
}
