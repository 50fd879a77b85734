#include "model/data-private.h"

#include "base/i18n.h"
#include "model/encoding.h"
#include "model/storage.h"

G_DEFINE_QUARK(ha_data_error, ha_data_error)

enum { MOST_MIB = 64 };

static bool begins_with_number(const HaData *data, const HaCsvRow *row) {
  double value;
  return !row->comment && row->n_cells >= 2 &&
         ha_csv_number(&data->csv, row->cells[0], &value) != HA_CELL_TEXT;
}

/* Failing a row that begins with a number, the first of those that hold most. */
static void find_first_row(HaData *data) {
  const HaCsv *csv = &data->csv;
  data->first = 0;
  while (data->first < csv->n_rows && !begins_with_number(data, &csv->rows[data->first]))
    data->first++;
  data->labelled = data->first == csv->n_rows;
  for (guint i = 0, most = 0; data->labelled && i < csv->n_rows; i++) {
    guint count = csv->rows[i].comment ? 0 : ha_csv_count_numbers(&csv->rows[i]);
    if (count > most) {
      data->first = i;
      most = count;
    }
  }
}

/* Under a single name, commas and blanks can only be parts of the numbers. */
static bool is_one_column(const HaData *data) {
  for (guint i = 0; i < data->first; i++)
    if (data->csv.rows[i].n_cells > 1)
      return false;
  return data->first > 0 && strchr(", ", data->csv.separator) && !data->labelled;
}

void ha_data_refuse_rows(const HaData *data, GError **error) {
  refuse(error,
         _("“%s” has no rows of numbers. It needs two columns or more, with plain numbers (such "
           "as seconds) in the first."),
         data->name);
}

HaData *ha_data_read(const char *bytes, gsize length, const char *name, GError **error) {
  g_autoptr(HaData) data = g_new0(HaData, 1);
  data->arena = ha_arena_new();
  data->name = ha_arena_strdup(data->arena, name);
  g_autofree char *text = ha_text_decode(bytes, length, NULL);
  data->csv = ha_csv_read(data->arena, text, 0);
  find_first_row(data);
  if (is_one_column(data)) {
    data->csv = ha_csv_read(data->arena, text, '\t');
    find_first_row(data);
  }
  if (data->csv.open_quote) {
    refuse(error,
           _("On line %d of “%s”, a quote is opened and never closed. Close it, or remove it."),
           data->csv.open_quote, name);
    return NULL;
  }
  if (data->first == data->csv.n_rows) {
    ha_data_refuse_rows(data, error);
    return NULL;
  }
  if (data->first == 0) {
    refuse(error, _("“%s” has no names above its numbers. Add a first line such as: time,force"),
           name);
    return NULL;
  }
  ha_data_gather_names(data);
  return g_steal_pointer(&data);
}

HaData *ha_data_load(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_basename(path);
  g_autoptr(GString) bytes = ha_read_file(path, MOST_MIB, error);
  return bytes ? ha_data_read(bytes->str, bytes->len, name, error) : NULL;
}

void ha_data_free(HaData *data) {
  if (data)
    ha_arena_free(data->arena);
  g_free(data);
}
