#include "model/csv.h"

#include "base/number.h"

#include <string.h>

enum { SAMPLED_ROWS = 400, GROUP = 3, LONGEST_NUMBER = 80 };

static gsize blank_length(const char *at) {
  if (*at == ' ' || *at == '\t')
    return 1;
  bool wide = (guchar)*at > G_MAXINT8 && g_unichar_isspace(g_utf8_get_char(at));
  return wide ? (gsize)(g_utf8_next_char(at) - at) : 0;
}

static gsize group_mark_length(const char *at, char decimal) {
  if (*at == '\'' || *at == (decimal == '.' ? ',' : '.'))
    return 1;
  if (g_str_has_prefix(at, "’"))
    return strlen("’");
  return *at == '\t' ? 0 : blank_length(at);
}

/* With that decimal mark, and any other mark only between groups of three digits. */
static bool parse_with(const char *cell, char decimal, double *value) {
  if (strlen(cell) >= LONGEST_NUMBER)
    return false;
  char plain[LONGEST_NUMBER];
  char *out = plain;
  if (*cell == '-' || g_str_has_prefix(cell, "−"))
    *out++ = '-';
  if (*cell == '+' || out > plain)
    cell = g_utf8_next_char(cell);
  gsize digits = strspn(cell, "0123456789");
  bool may_group = digits >= 1 && digits <= GROUP && *cell != '0';
  for (;;) {
    out = (char *)memcpy(out, cell, digits) + digits;
    cell += digits;
    gsize mark = may_group ? group_mark_length(cell, decimal) : 0;
    if (!mark || strspn(cell + mark, "0123456789") != GROUP)
      break;
    cell += mark;
    digits = GROUP;
  }
  if (*cell == decimal && (decimal == '.' || g_ascii_isdigit(cell[1]))) {
    *out++ = '.';
    cell++;
  }
  if (strpbrk(cell, ".,"))
    return false;
  for (; *cell; cell = g_utf8_next_char(cell))
    *out++ = g_str_has_prefix(cell, "−") ? '-' : (guchar)*cell > G_MAXINT8 ? '?' : *cell;
  *out = '\0';
  return ha_number_parse(plain, value);
}

HaCellKind ha_csv_number(const HaCsv *csv, const char *cell, double *value) {
  double by_comma;
  bool point = parse_with(cell, '.', value);
  if (point && !strpbrk(cell, ".,"))
    return HA_CELL_NUMBER;
  bool comma = parse_with(cell, ',', &by_comma);
  if (!point && !comma)
    return HA_CELL_TEXT;
  if (point && comma) {
    if (csv->has_point != csv->has_comma)
      point = csv->has_point;
    else if (!csv->has_point && (csv->separator == ';') == (strchr(cell, ',') != NULL))
      point = csv->separator != ';';
    else
      return HA_CELL_AMBIGUOUS;
  }
  if (!point)
    *value = by_comma;
  return HA_CELL_NUMBER;
}

typedef struct {
  const char *at;
  int line;
  char separator;
  int open_quote;
} Scanner;

static bool at_line_end(const Scanner *scanner) {
  return !*scanner->at || *scanner->at == '\n' || *scanner->at == '\r';
}

static bool at_separator(const Scanner *scanner) {
  return *scanner->at == scanner->separator || (scanner->separator == ' ' && *scanner->at == '\t');
}

static void skip_blanks(Scanner *scanner) {
  while (blank_length(scanner->at) && (scanner->separator == ' ' || !at_separator(scanner)))
    scanner->at += blank_length(scanner->at);
}

static bool at_break(const char *at) {
  return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static void read_quoted(Scanner *scanner, GString *cell) {
  int line = scanner->line;
  for (scanner->at++; *scanner->at; scanner->at++) {
    if (*scanner->at == '"' && *++scanner->at != '"')
      return;
    scanner->line += at_break(scanner->at);
    g_string_append_c(cell, *scanner->at);
  }
  scanner->open_quote = line;
}

/* Where blanks part the cells, those before and within a name's bracketed unit do not. */
static void read_unit(Scanner *scanner, GString *cell) {
  const char *opening = scanner->at + strspn(scanner->at, " ");
  gsize length = strcspn(opening, "])}\r\n");
  if (!*opening || !strchr("[({", *opening) || !opening[length] ||
      !strchr("])}", opening[length]) || !strchr(" \t\r\n", opening[length + 1]) ||
      !g_unichar_isalpha(g_utf8_get_char(cell->str)))
    return;
  g_string_append_len(g_string_append_c(cell, ' '), opening, (gssize)length + 1);
  scanner->at = opening + length + 1;
}

static const char *read_cell(Scanner *scanner, HaArena *arena, GString *cell) {
  g_string_truncate(cell, 0);
  skip_blanks(scanner);
  if (*scanner->at == '"')
    read_quoted(scanner, cell);
  for (; !at_line_end(scanner) && !at_separator(scanner); scanner->at++)
    g_string_append_c(cell, *scanner->at);
  if (scanner->separator == ' ')
    read_unit(scanner, cell);
  const char *start = cell->str;
  const char *end = start + cell->len;
  while (blank_length(start))
    start += blank_length(start);
  while (end > start && blank_length(g_utf8_prev_char(end)))
    end = g_utf8_prev_char(end);
  return ha_arena_strndup(arena, start, end - start);
}

guint ha_csv_count_numbers(const HaCsvRow *row) {
  static const HaCsv undecided = {0};
  guint count = 0;
  double value;
  for (guint i = 0; i < row->n_cells; i++)
    count += ha_csv_number(&undecided, row->cells[i], &value) != HA_CELL_TEXT;
  return count;
}

static HaCsvRow read_row(Scanner *scanner, HaArena *arena, GPtrArray *cells, GString *cell) {
  /* Names may stand in a comment, as NumPy and gnuplot write them. */
  HaCsvRow row = {.line = scanner->line, .comment = *scanner->at == '#'};
  scanner->at += row.comment;
  bool spaced = *scanner->at == ' ';
  g_ptr_array_set_size(cells, 0);
  for (;; scanner->at++) {
    const char *content = read_cell(scanner, arena, cell);
    g_ptr_array_add(cells, (gpointer)content);
    row.n_cells = *content ? cells->len : row.n_cells;
    if (at_line_end(scanner))
      break;
  }
  /* The fence round a table that was copied from a web page. */
  if (g_str_has_prefix(cells->pdata[0], "```"))
    row.n_cells = 0;
  const char **kept = ha_arena_copy(arena, cells->pdata, row.n_cells * sizeof(gpointer));
  row.cells = kept;
  /* #DIV/0! at the head of a row of numbers is a spreadsheet's error, and no comment. */
  if (row.comment && !spaced && row.n_cells && ha_csv_count_numbers(&row)) {
    row.comment = false;
    kept[0] = ha_arena_printf(arena, "#%s", kept[0]);
  }
  return row;
}

static GArray *split(HaArena *arena, Scanner *scanner, guint most_rows) {
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(HaCsvRow));
  g_autoptr(GPtrArray) cells = g_ptr_array_new();
  g_autoptr(GString) cell = g_string_new(NULL);
  while (*scanner->at && rows->len < most_rows) {
    HaCsvRow row = read_row(scanner, arena, cells, cell);
    if (row.n_cells)
      g_array_append_val(rows, row);
    if (*scanner->at)
      scanner->line += at_break(scanner->at++);
  }
  return rows;
}

/* The one with which rows hold so many numbers, or 0. Commas may be decimal and spaces padding, so
 * these come late, and a later one must do much better. */
static char find_separator(const char *text, guint n_numbers) {
  g_autoptr(HaArena) arena = ha_arena_new();
  char best = 0;
  guint best_count = 0;
  for (const char *separator = "\t;|, "; *separator; separator++) {
    g_autoptr(GArray) rows =
        split(arena, &(Scanner){.at = text, .separator = *separator}, SAMPLED_ROWS);
    guint count = 0;
    for (guint i = 0; i < rows->len; i++) {
      const HaCsvRow *row = &g_array_index(rows, HaCsvRow, i);
      count += row->n_cells >= 2 && ha_csv_count_numbers(row) >= n_numbers;
    }
    if (count > 2 * best_count) {
      best = *separator;
      best_count = count;
    }
  }
  return best;
}

static void drop_margin(HaCsvRow *rows, guint count) {
  guint margin = G_MAXUINT;
  for (guint i = 0; i < count; i++) {
    guint first = 0;
    while (!*rows[i].cells[first])
      first++;
    margin = MIN(margin, first);
  }
  for (guint i = 0; i < count; i++) {
    rows[i].cells += margin;
    rows[i].n_cells -= margin;
  }
}

static void find_decimal_mark(HaCsv *csv, const HaCsvRow *row) {
  double value;
  /* A line above the data, such as "Version;1.5", is no evidence. */
  if (!parse_with(row->cells[0], '.', &value) && !parse_with(row->cells[0], ',', &value) &&
      ha_csv_count_numbers(row) < 2)
    return;
  for (guint i = 0; i < row->n_cells; i++) {
    if (!strpbrk(row->cells[i], ".,"))
      continue;
    bool point = parse_with(row->cells[i], '.', &value);
    bool comma = parse_with(row->cells[i], ',', &value);
    csv->has_point |= point && !comma;
    csv->has_comma |= comma && !point;
  }
}

HaCsv ha_csv_read(HaArena *arena, const char *text, char separator) {
  for (guint n_numbers = 2; !separator && n_numbers > 0; n_numbers--)
    separator = find_separator(text, n_numbers);
  Scanner scanner = {.at = text, .line = 1, .separator = separator ? separator : ','};
  g_autoptr(GArray) rows = split(arena, &scanner, G_MAXUINT);
  HaCsv csv = {.separator = scanner.separator, .open_quote = scanner.open_quote};
  drop_margin((HaCsvRow *)rows->data, rows->len);
  csv.n_rows = rows->len;
  csv.rows = ha_arena_copy(arena, rows->data, rows->len * sizeof(HaCsvRow));
  for (guint i = 0; i < csv.n_rows; i++)
    find_decimal_mark(&csv, &csv.rows[i]);
  return csv;
}

const char *ha_csv_cell(const HaCsvRow *row, guint column) {
  return column < row->n_cells ? row->cells[column] : "";
}
