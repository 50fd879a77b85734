/* The cells of a table of numbers, however a spreadsheet or an instrument saved it. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
  int line;
  bool comment;  /* it starts with #, which is no part of its first cell */
  guint n_cells; /* up to the last that is not empty; at least one */
  const char *const *cells;
} HaCsvRow;

typedef struct {
  char separator; /* a space stands for any run of blanks */
  guint n_rows;   /* without the empty ones */
  const HaCsvRow *rows;
  bool has_point, has_comma; /* some number shows beyond doubt that this is the decimal mark */
  int open_quote;            /* the line of a quote that is never closed, or 0 */
} HaCsv;

/* `text` is UTF-8. Cells are unquoted and trimmed, and a margin of empty columns is dropped. A
 * `separator` of 0 is found from the text. */
HaCsv ha_csv_read(HaArena *arena, const char *text, char separator);
guint ha_csv_count_numbers(const HaCsvRow *row);
/* "" beyond the end of the row. */
const char *ha_csv_cell(const HaCsvRow *row, guint column);

typedef enum { HA_CELL_TEXT, HA_CELL_NUMBER, HA_CELL_AMBIGUOUS } HaCellKind;

/* Ambiguous if the file does not show whether a mark is decimal or groups thousands. */
HaCellKind ha_csv_number(const HaCsv *csv, const char *cell, double *value);
