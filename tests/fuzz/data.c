/* Any column of any data file is refused with a reason, or gives finite points in order. */
#include "fuzz.h"

#include "model/data.h"

#include <math.h>

enum { MOST_COLUMNS = 8 };

typedef GArray *(*Reader)(const HaData *, const char *column, GPtrArray *remarks, GError **);

static void check_points(const HaData *data, const char *column, Reader read) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) points = read(data, column, remarks, &error);
  for (guint i = 0; i < remarks->len; i++)
    check_message(remarks->pdata[i]);
  if (!points) {
    check_message(error->message);
    return;
  }
  g_assert_true(points->len >= 2 && points->len % 2 == 0);
  const double *numbers = (const double *)points->data;
  for (guint i = 0; i < points->len; i += 2) {
    g_assert_true(isfinite(numbers[i]) && isfinite(numbers[i + 1]));
    g_assert_true(i == 0 || numbers[i - 2] <= numbers[i]);
  }
}

static void check_numbers(const HaData *data, const char *column) {
  HaUnit unit;
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) numbers = ha_data_numbers(data, column, &unit, &error);
  if (!numbers)
    check_message(error->message);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  g_autoptr(GError) error = NULL;
  g_autoptr(HaData) data = ha_data_read((const char *)bytes, length, "data.csv", &error);
  if (!data) {
    check_message(error->message);
    return 0;
  }
  const char *const *names = ha_data_names(data);
  for (guint i = 0; i < MOST_COLUMNS && names[i]; i++) {
    check_points(data, names[i], ha_data_points);
    check_points(data, names[i], ha_data_history);
    check_numbers(data, names[i]);
  }
  check_points(data, "force", ha_data_points);
  return 0;
}
