/* The numbers of a data file. */
#include "model/data-private.h"

#include "base/i18n.h"

static bool read_number(const HaData *data, const HaCsvRow *row, guint column, double *value,
                        GError **error) {
  const char *cell = ha_csv_cell(row, column);
  HaCellKind kind = ha_csv_number(&data->csv, cell, value);
  if (kind == HA_CELL_AMBIGUOUS)
    refuse(error,
           _("On line %d of “%s”, the mark in “%s” may be decimal or may group thousands. Save the "
             "file with decimal points, and without thousands separators."),
           row->line, data->name, cell);
  else if (!*cell)
    refuse(error,
           _("On line %d of “%s”, the cell in column %u is empty. Fill it in, or remove the row."),
           row->line, data->name, column + 1);
  else if (kind == HA_CELL_TEXT)
    refuse(
        error,
        _("On line %d of “%s”, “%s” in column %u is not a number. Correct it, or remove the row."),
        row->line, data->name, cell, column + 1);
  return kind == HA_CELL_NUMBER;
}

static bool check_width(const HaData *data, const HaCsvRow *header, const HaCsvRow *row,
                        GError **error) {
  if (data->csv.separator == ' ' && row->n_cells < header->n_cells) {
    refuse(error,
           _("Line %d of “%s” has %u cells for %u names, and blanks do not show which belongs to "
             "which. Save it with commas between the cells."),
           row->line, data->name, row->n_cells, header->n_cells);
    return false;
  }
  if (row->n_cells <= header->n_cells)
    return true;
  refuse(error,
         _("Line %d of “%s” has %u cells, but there are %u names. If its numbers have decimal "
           "commas, save it with semicolons between the cells."),
         row->line, data->name, row->n_cells, header->n_cells);
  return false;
}

/* Below the names, a row is one of units or of remarks only while it holds no number. */
static const HaCsvRow *first_row_of_data(const HaData *data, const HaCsvRow *header) {
  const HaCsvRow *row = header + 1;
  for (; row < &data->csv.rows[data->first]; row++)
    if (ha_csv_count_numbers(row))
      return row;
  return row;
}

static bool read_rows(const HaData *data, const HaCsvRow *header, guint along, guint column,
                      GArray *points, guint *n_gaps, GError **error) {
  const HaCsvRow *end = data->csv.rows + data->csv.n_rows;
  for (const HaCsvRow *row = first_row_of_data(data, header); row < end; row++) {
    double point[2];
    if (row->comment)
      continue;
    if (!check_width(data, header, row, error) || !read_number(data, row, along, &point[0], error))
      return false;
    if (!*ha_csv_cell(row, column)) {
      ++*n_gaps;
      continue;
    }
    if (!read_number(data, row, column, &point[1], error))
      return false;
    if (points->len && point[0] < g_array_index(points, double, points->len - 2)) {
      refuse(error, _("On line %d of “%s”, the column “%s” goes back, to %s. Sort the rows by it."),
             row->line, data->name, ha_csv_cell(header, along), row->cells[along]);
      return false;
    }
    g_array_append_vals(points, point, 2);
  }
  return true;
}

static bool check_along(const HaData *data, const HaCsvRow *header, guint along, GError **error) {
  if (along == 0 && data->labelled)
    ha_data_refuse_rows(data, error);
  else if (along == 0 && !*header->cells[0])
    refuse(error,
           _("The first column of “%s” has no name, so it may only count the rows. Remove it, or "
             "name it if the data are to be read against it."),
           data->name);
  else
    return true;
  return false;
}

static GArray *read_points(const HaData *data, guint along, const char *column, GPtrArray *remarks,
                           GError **error) {
  guint index = 0;
  guint n_gaps = 0;
  const HaCsvRow *header = ha_data_find_column(data, column, &index, remarks, error);
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(double));
  if (!header || !check_along(data, header, along, error) ||
      !read_rows(data, header, along, index, points, &n_gaps, error))
    return NULL;
  if (points->len == 0) {
    refuse(error, _("The column “%s” of “%s” is empty."), column, data->name);
    return NULL;
  }
  if (n_gaps)
    g_ptr_array_add(
        remarks,
        g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE,
                        "In “%s”, the column “%s” has %u empty cell, whose row is left out.",
                        "In “%s”, the column “%s” has %u empty cells, whose rows are left out.",
                        n_gaps),
            data->name, column, n_gaps));
  HaUnit units[2];
  units[0] = ha_data_unit_of(data, header, along, remarks);
  units[1] = index != along ? ha_data_unit_of(data, header, index, remarks) : units[0];
  for (guint i = 0; i < points->len; i++)
    g_array_index(points, double, i) =
        ha_unit_to_si(&units[i % 2], g_array_index(points, double, i));
  return g_steal_pointer(&points);
}

GArray *ha_data_points(const HaData *data, const char *column, GPtrArray *remarks, GError **error) {
  return read_points(data, 0, column, remarks, error);
}

GArray *ha_data_history(const HaData *data, const char *column, GPtrArray *remarks,
                        GError **error) {
  return read_points(data, ha_data_time_column(data), column, remarks, error);
}

GArray *ha_data_numbers(const HaData *data, const char *column, HaUnit *unit, GError **error) {
  guint index = 0;
  const HaCsvRow *header = ha_data_find_column(data, column, &index, NULL, error);
  if (!header)
    return NULL;
  bool known = false;
  g_autofree char *written = ha_data_find_unit(data, header, index, unit, &known);
  if (written && !known) {
    refuse(error, _("In “%s”, the column “%s” is in “%s”, which is not a known unit."), data->name,
           column, written);
    return NULL;
  }
  g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
  const HaCsvRow *end = data->csv.rows + data->csv.n_rows;
  for (const HaCsvRow *row = first_row_of_data(data, header); row < end; row++) {
    double number;
    if (row->comment)
      continue;
    if (!check_width(data, header, row, error) || !read_number(data, row, index, &number, error))
      return NULL;
    g_array_append_val(numbers, number);
  }
  return g_steal_pointer(&numbers);
}

bool ha_data_is_text(const HaData *data, const char *column) {
  guint index = 0;
  const HaCsvRow *header = ha_data_find_column(data, column, &index, NULL, NULL);
  if (!header)
    return false;
  double number;
  for (const HaCsvRow *row = header + 1; row < data->csv.rows + data->csv.n_rows; row++)
    if (ha_csv_number(&data->csv, ha_csv_cell(row, index), &number) != HA_CELL_TEXT)
      return false;
  return true;
}
