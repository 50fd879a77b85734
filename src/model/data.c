#include "model/data.h"

#include "base/i18n.h"
#include "expr/unit.h"
#include "model/csv.h"
#include "model/encoding.h"

#include <glib/gstdio.h>

G_DEFINE_QUARK(ha_data_error, ha_data_error)

enum { MOST_MEGABYTES = 64, MEGABYTE = 1 << 20 };

struct HaData {
  HaArena *arena;
  const char *name;
  HaCsv csv;
  guint first; /* the first row of numbers; titles, names and units lie above */
  const char **names;
};

#define refuse(error, ...) g_set_error(error, HA_DATA_ERROR, HA_DATA_ERROR_MALFORMED, __VA_ARGS__)

static bool is_number(const HaData *data, const char *cell) {
  double value;
  return ha_csv_number(&data->csv, cell, &value) != HA_CELL_TEXT;
}

/* Where the unit starts in force [kN], force (kN) or time{s}; else the end. */
static const char *find_unit(const char *heading) {
  const char *end = heading + strlen(heading);
  const char *kind = *heading ? strchr("])}", end[-1]) : NULL;
  const char *start = kind ? strchr(heading, *kind == ']' ? '[' : *kind == ')' ? '(' : '{') : NULL;
  return start ? start : end;
}

static char *without_unit(const char *heading) {
  return g_strstrip(g_strndup(heading, find_unit(heading) - heading));
}

/* The names are in the widest row above the numbers. */
static void gather_names(HaData *data) {
  const HaCsvRow *widest = &data->csv.rows[0];
  for (guint i = 1; i < data->first; i++)
    if (data->csv.rows[i].n_cells > widest->n_cells)
      widest = &data->csv.rows[i];
  data->names = ha_arena_array(data->arena, const char *, widest->n_cells + 1);
  memcpy(data->names, widest->cells, widest->n_cells * sizeof *data->names);
}

HaData *ha_data_read(const char *bytes, gsize length, const char *name, GError **error) {
  g_autoptr(HaData) data = g_new0(HaData, 1);
  data->arena = ha_arena_new();
  data->name = ha_arena_strdup(data->arena, name);
  g_autofree char *text = ha_text_decode(bytes, length, NULL);
  data->csv = ha_csv_read(data->arena, text);
  const HaCsvRow *rows = data->csv.rows;
  while (data->first < data->csv.n_rows &&
         (rows[data->first].comment || rows[data->first].n_cells < 2 ||
          !is_number(data, rows[data->first].cells[0])))
    data->first++;
  if (data->first == data->csv.n_rows) {
    refuse(error,
           _("“%s” has no rows of numbers. It needs two columns or more, with plain numbers (such "
             "as seconds) in the first."),
           name);
    return NULL;
  }
  if (data->first == 0) {
    refuse(error, _("“%s” has no names above its numbers. Add a first line such as: time,force"),
           name);
    return NULL;
  }
  gather_names(data);
  return g_steal_pointer(&data);
}

HaData *ha_data_load(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_basename(path);
  GStatBuf status;
  if (g_stat(path, &status) == 0 && status.st_size > (goffset)MOST_MEGABYTES * MEGABYTE) {
    refuse(error, _("“%s” is larger than %d MB, which is the limit for data. Thin it out."), name,
           MOST_MEGABYTES);
    return NULL;
  }
  g_autofree char *bytes = NULL;
  gsize length;
  if (!g_file_get_contents(path, &bytes, &length, error))
    return NULL;
  return ha_data_read(bytes, length, name, error);
}

void ha_data_free(HaData *data) {
  if (data)
    ha_arena_free(data->arena);
  g_free(data);
}

const char *const *ha_data_names(const HaData *data) {
  return data->names;
}

/* How many cells of the row have that name, and through `column` the last. */
static guint match_names(const HaCsvRow *row, const char *name, bool exactly, guint *column) {
  guint count = 0;
  for (guint i = 0; i < row->n_cells; i++) {
    g_autofree char *bare = exactly ? NULL : without_unit(row->cells[i]);
    if (g_str_equal(exactly ? row->cells[i] : bare, name)) {
      *column = i;
      count++;
    }
  }
  return count;
}

static const HaCsvRow *find_column(const HaData *data, const char *name, guint *column,
                                   GError **error) {
  for (guint i = data->first; i-- > 0;) {
    const HaCsvRow *row = &data->csv.rows[i];
    guint count = match_names(row, name, true, column);
    if (!count)
      count = match_names(row, name, false, column);
    if (!count || row->n_cells < 2)
      continue;
    if (count > 1)
      refuse(error, _("“%s” has %u columns called “%s”. Give them different names."), data->name,
             count, name);
    else if (!*row->cells[0])
      refuse(error,
             _("The first column of “%s” has no name, so it may only count the rows. Remove it, or "
               "name it if the data are to be read against it."),
             data->name);
    else
      return row;
    return NULL;
  }
  g_set_error(error, HA_DATA_ERROR, HA_DATA_ERROR_NO_COLUMN, _("“%s” has no column “%s”."),
              data->name, name);
  return NULL;
}

/* From the column's name, or from a row between that and the numbers. */
static HaUnit unit_of(const HaData *data, const HaCsvRow *header, guint column,
                      GPtrArray *remarks) {
  HaUnit unit = {.factor = 1};
  for (const HaCsvRow *row = header; row < &data->csv.rows[data->first]; row++) {
    const char *cell = ha_csv_cell(row, column);
    const char *start = find_unit(cell);
    g_autofree char *text =
        *start ? g_strndup(start + 1, strlen(start) - 2) : g_strdup(row == header ? "" : cell);
    HaUnit found;
    if (!ha_unit_parse(text, &found, NULL))
      continue;
    if (!ha_unit_is_si(&found)) {
      g_autofree char *si = ha_dimension_to_text(found.dimension);
      g_ptr_array_add(remarks, g_strdup_printf(_("In “%s”, the column “%s” is in %s, and has been "
                                                 "converted to SI (%s). Do not scale it again."),
                                               data->name, header->cells[column], text, si));
    }
    return found;
  }
  return unit;
}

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
    refuse(error, _("On line %d of “%s”, the first cell is empty. Fill it in, or remove the row."),
           row->line, data->name);
  else if (kind == HA_CELL_TEXT)
    refuse(
        error,
        _("On line %d of “%s”, “%s” in column %u is not a number. Correct it, or remove the row."),
        row->line, data->name, cell, column + 1);
  return kind == HA_CELL_NUMBER;
}

static bool check_width(const HaData *data, const HaCsvRow *header, const HaCsvRow *row,
                        GError **error) {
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
    for (guint i = 0; i < row->n_cells; i++)
      if (is_number(data, row->cells[i]))
        return row;
  return row;
}

static bool read_rows(const HaData *data, const HaCsvRow *header, guint column, GArray *points,
                      guint *n_gaps, GError **error) {
  const HaCsvRow *end = data->csv.rows + data->csv.n_rows;
  for (const HaCsvRow *row = first_row_of_data(data, header); row < end; row++) {
    double point[2];
    if (row->comment)
      continue;
    if (!check_width(data, header, row, error) || !read_number(data, row, 0, &point[0], error))
      return false;
    if (!*ha_csv_cell(row, column)) {
      ++*n_gaps;
      continue;
    }
    if (!read_number(data, row, column, &point[1], error))
      return false;
    if (points->len && point[0] < g_array_index(points, double, points->len - 2)) {
      refuse(error,
             _("On line %d of “%s”, the first column goes back, to %s. Sort the rows by it."),
             row->line, data->name, row->cells[0]);
      return false;
    }
    g_array_append_vals(points, point, 2);
  }
  return true;
}

GArray *ha_data_points(const HaData *data, const char *column, GPtrArray *remarks, GError **error) {
  guint index = 0;
  guint n_gaps = 0;
  const HaCsvRow *header = find_column(data, column, &index, error);
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(double));
  if (!header || !read_rows(data, header, index, points, &n_gaps, error))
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
  units[0] = unit_of(data, header, 0, remarks);
  units[1] = index ? unit_of(data, header, index, remarks) : units[0];
  for (guint i = 0; i < points->len; i++)
    g_array_index(points, double, i) =
        ha_unit_to_si(&units[i % 2], g_array_index(points, double, i));
  return g_steal_pointer(&points);
}
