/* What lies above a data file's numbers: titles, names and units. */
#include "model/data-private.h"

#include "base/i18n.h"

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

/* These say that there is nothing to convert. */
static bool is_plain_word(const char *text) {
  static const char *const words[] = {"",       "-",       "–",    "1",     "sec", "secs",
                                      "second", "seconds", "volt", "volts", NULL};
  g_autofree char *folded = g_ascii_strdown(text, -1);
  return g_strv_contains(words, folded);
}

/* Names such as m, F and V are units too, so a row of units is known by the names above it. */
static bool is_row_of_units(const HaData *data, const HaCsvRow *row) {
  if (row == data->csv.rows || row[-1].n_cells < row->n_cells || row[-1].line + 1 != row->line)
    return false;
  for (guint i = 0; i < row->n_cells; i++) {
    const char *cell = row->cells[i];
    bool is_unit = find_unit(cell) == cell || is_plain_word(cell) ||
                   (!g_str_equal(cell, "t") && ha_unit_parse(cell, &(HaUnit){0}, NULL));
    if (!is_unit)
      return false;
  }
  return true;
}

static const HaCsvRow *widest_heading(const HaData *data) {
  const HaCsvRow *widest = &data->csv.rows[0];
  for (guint i = 1; i < data->first; i++)
    if (data->csv.rows[i].n_cells > widest->n_cells)
      widest = &data->csv.rows[i];
  return widest;
}

void ha_data_gather_names(HaData *data) {
  const HaCsvRow *widest = widest_heading(data);
  data->names = ha_arena_array(data->arena, const char *, widest->n_cells + 1);
  memcpy(data->names, widest->cells, widest->n_cells * sizeof *data->names);
}

const char *const *ha_data_names(const HaData *data) {
  return data->names;
}

static GStrv bare_names_of(const HaCsvRow *row) {
  GStrv names = g_new0(char *, row->n_cells + 1);
  for (guint i = 0; i < row->n_cells; i++)
    names[i] = without_unit(row->cells[i]);
  return names;
}

GStrv ha_data_bare_names(const HaData *data, bool (*knows)(const char *name, gconstpointer context),
                         gconstpointer context) {
  const HaCsvRow *best = widest_heading(data);
  guint most = 1;
  for (const HaCsvRow *row = data->csv.rows; row < data->csv.rows + data->first; row++) {
    g_auto(GStrv) names = bare_names_of(row);
    guint count = 0;
    for (char **name = names; *name; name++)
      count += knows(*name, context);
    if (count > most || (count == most && !is_row_of_units(data, row))) {
      best = row;
      most = count;
    }
  }
  return bare_names_of(best);
}

typedef enum { EXACTLY, WITHOUT_UNIT, IN_ANY_CASE, N_MATCHES } Match;

static bool matches(const char *cell, const char *name, Match match) {
  if (match == EXACTLY)
    return g_str_equal(cell, name);
  g_autofree char *bare = without_unit(cell);
  if (match == WITHOUT_UNIT)
    return g_str_equal(bare, name);
  /* T is not t, and Ra may not be RA. */
  g_autofree char *folded = g_utf8_casefold(bare, -1), *wanted = g_utf8_casefold(name, -1);
  return g_utf8_strlen(name, -1) > 2 && g_str_equal(folded, wanted);
}

/* How many cells of the row have that name by the strictest match, and through `column` the last.
 */
static guint match_names(const HaCsvRow *row, const char *name, Match loosest, guint *column) {
  guint count = 0;
  for (Match match = EXACTLY; match <= loosest && !count; match++)
    for (guint i = 0; i < row->n_cells; i++)
      if (matches(row->cells[i], name, match)) {
        *column = i;
        count++;
      }
  return count;
}

static const HaCsvRow *find_header(const HaData *data, const char *name, Match loosest) {
  guint column;
  for (guint i = data->first; i-- > 0;) {
    const HaCsvRow *row = &data->csv.rows[i];
    if (!match_names(row, name, loosest, &column) || (row->n_cells < 2 && data->names[1]))
      continue;
    if (!is_row_of_units(data, row) || !match_names(row - 1, name, loosest, &column))
      return row;
  }
  return NULL;
}

const HaCsvRow *ha_data_find_column(const HaData *data, const char *name, guint *column,
                                    GPtrArray *remarks, GError **error) {
  const HaCsvRow *exact = find_header(data, name, WITHOUT_UNIT);
  const HaCsvRow *row = exact ? exact : find_header(data, name, IN_ANY_CASE);
  guint count = row ? match_names(row, name, IN_ANY_CASE, column) : 0;
  if (count == 0)
    g_set_error(error, HA_DATA_ERROR, HA_DATA_ERROR_NO_COLUMN, _("“%s” has no column “%s”."),
                data->name, name);
  else if (count > 1)
    refuse(error, _("“%s” has %u columns called “%s”. Give them different names."), data->name,
           count, name);
  else if (!exact && remarks)
    g_ptr_array_add(remarks, g_strdup_printf(_("In “%s”, the column “%s” is taken for “%s”."),
                                             data->name, row->cells[*column], name));
  return count == 1 ? row : NULL;
}

bool ha_data_has(const HaData *data, const char *column) {
  const HaCsvRow *row = find_header(data, column, IN_ANY_CASE);
  return row && !is_row_of_units(data, row);
}

char *ha_data_find_unit(const HaData *data, const HaCsvRow *header, guint column, HaUnit *unit,
                        bool *known) {
  g_autofree char *unknown = NULL;
  for (const HaCsvRow *row = header; row < &data->csv.rows[data->first]; row++) {
    if (row > header && ha_csv_count_numbers(row))
      break;
    const char *cell = ha_csv_cell(row, column);
    const char *start = find_unit(cell);
    g_autofree char *text =
        *start ? g_strndup(start + 1, strlen(start) - 2) : g_strdup(row == header ? "" : cell);
    HaUnit found;
    *known = *text && ha_unit_parse(text, &found, NULL);
    if (*known) {
      *unit = found;
      return g_steal_pointer(&text);
    }
    /* Several words below a name describe it. */
    if (!unknown && !is_plain_word(text) && (*start || !strchr(text, ' ')))
      unknown = g_steal_pointer(&text);
  }
  return g_steal_pointer(&unknown);
}

/* As in time_ms, t/ms or Zeit in ms; else NULL. */
static const char *find_hint_of_time(const char *heading) {
  static const char *const hints[] = {"ms", "msec", "us", "µs", "usec", "ns", "min", "h", NULL};
  const char *last = heading + strlen(heading);
  while (last > heading && !strchr("_/ ", last[-1]))
    last--;
  return last > heading && g_strv_contains(hints, last) ? last : NULL;
}

static bool is_word_for_time(const char *heading) {
  static const char *const words[] = {"time", "zeit", "tiempo", NULL};
  g_autofree char *bare = without_unit(heading);
  g_autofree char *folded = g_ascii_strdown(bare, -1);
  return g_strv_contains(words, folded);
}

/* As in T (C) or Oil temp [F]. */
static bool lacks_degree_sign(const char *heading, const char *unit) {
  g_autofree char *folded = g_ascii_strdown(heading, -1);
  return (g_str_equal(unit, "C") || g_str_equal(unit, "F")) &&
         (*heading == 'T' || strstr(folded, "temp"));
}

HaUnit ha_data_unit_of(const HaData *data, const HaCsvRow *header, guint column,
                       GPtrArray *remarks) {
  HaUnit unit = {.factor = 1};
  bool known = false;
  const char *heading = ha_csv_cell(header, column);
  g_autofree char *text = ha_data_find_unit(data, header, column, &unit, &known);
  const char *unread = text;
  if (!text && column == ha_data_time_column(data))
    unread = find_hint_of_time(heading);
  /* Time (m) is not in metres. */
  if (known && is_word_for_time(heading) &&
      !ha_dimension_equal(unit.dimension, ha_dimension_of("s"))) {
    known = false;
    unit = (HaUnit){.factor = 1};
  }
  if (known && lacks_degree_sign(heading, text)) {
    g_ptr_array_add(remarks,
                    g_strdup_printf(_("In “%s”, the column “%s” is not converted, since “%s” is an "
                                      "electrical unit. For a temperature, write “°%s”."),
                                    data->name, heading, text, text));
  } else if (!known && unread) {
    g_ptr_array_add(
        remarks, g_strdup_printf(
                     _("In “%s”, “%s” is not read as the unit of the column “%s”, whose numbers "
                       "are taken as SI. To have them converted, write a unit as in “time [ms]”."),
                     data->name, unread, heading));
  } else if (!ha_unit_is_si(&unit)) {
    g_autofree char *si = ha_dimension_to_text(unit.dimension);
    g_ptr_array_add(remarks, g_strdup_printf(_("In “%s”, the column “%s” is in %s, and has been "
                                               "converted to SI (%s). Do not scale it again."),
                                             data->name, heading, text, si));
  }
  return unit;
}

static bool is_time(const HaData *data, const HaCsvRow *row, guint column) {
  g_autofree char *bare = without_unit(row->cells[column]);
  if (!g_str_equal(bare, "t") && !is_word_for_time(bare))
    return false;
  HaUnit unit;
  bool known = false;
  g_free(ha_data_find_unit(data, row, column, &unit, &known));
  /* A clock time beside a column of seconds is no use. */
  double value;
  const char *cell = ha_csv_cell(&data->csv.rows[data->first], column);
  return (!known || ha_dimension_equal(unit.dimension, ha_dimension_of("s"))) &&
         ha_csv_number(&data->csv, cell, &value) != HA_CELL_TEXT;
}

guint ha_data_time_column(const HaData *data) {
  guint width = data->csv.rows[data->first].n_cells;
  for (guint i = data->first; i-- > 0;) {
    const HaCsvRow *row = &data->csv.rows[i];
    for (guint column = 0; row->n_cells >= width && column < row->n_cells; column++)
      if (is_time(data, row, column))
        return column;
  }
  return 0;
}
