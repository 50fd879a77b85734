/* A table with rules above and below, whose cells wrap and whose head comes again on each page. */
#include "draw/paper-private.h"

#include <math.h>

/* In points. */
static const double CELL_SIZE = 9.5, COLUMN_GAP = 14, PADDING = 2;
static const double HEAVY_RULE = 0.8, LIGHT_RULE = 0.4;
enum { MOST_COLUMNS = 8, MOST_LINES_IN_CELL = 12, LEAST_ROWS_TOGETHER = 3 };

typedef struct {
  HaPaper *paper;
  const HaPaperTable *table;
  guint n_rows;
  double widths[MOST_COLUMNS]; /* 0 for a column that is left out */
  double width;
} Grid;

static const char *cell_at(const Grid *it, guint row, guint column) {
  return it->table->cells->pdata[row * it->table->n_columns + column];
}

static double natural_width(const Grid *it, guint column) {
  double width = 0;
  for (guint row = it->n_rows; row-- && (row > 0 || width > 0);) {
    g_autoptr(PangoLayout) layout =
        ha_paper_set_text(it->paper, cell_at(it, row, column), CELL_SIZE, row == 0, -1);
    width = fmax(width, ceil(ha_layout_width(layout)));
  }
  return width;
}

static double total_width(const Grid *it, double widest) {
  double total = -COLUMN_GAP;
  for (guint k = 0; k < it->table->n_columns; k++)
    total += it->widths[k] > 0 ? fmin(it->widths[k], widest) + COLUMN_GAP : 0;
  return total;
}

/* The widest columns give way, until the table fits. */
static void share_width(Grid *it) {
  double room = it->paper->room.right - it->paper->room.left;
  for (guint k = 0; k < it->table->n_columns; k++)
    it->widths[k] = natural_width(it, k);
  double widest = floor(room);
  while (total_width(it, widest) > room)
    widest--;
  it->width = total_width(it, widest);
  for (guint k = 0; k < it->table->n_columns; k++)
    it->widths[k] = fmin(it->widths[k], widest);
}

/* Returns its height, and unless it only `measures` moves on by that. */
static double set_row(Grid *it, guint row, bool measures) {
  HaPaper *paper = it->paper;
  double x = paper->room.left;
  double height = 0;
  for (guint k = 0; k < it->table->n_columns; k++) {
    if (it->widths[k] == 0)
      continue;
    g_autoptr(PangoLayout) layout =
        ha_paper_set_text(paper, cell_at(it, row, k), CELL_SIZE, row == 0, it->widths[k]);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_height(layout, -MOST_LINES_IN_CELL);
    if (it->table->numbers & 1U << k)
      pango_layout_set_alignment(layout, PANGO_ALIGN_RIGHT);
    if (!measures)
      ha_paper_show(paper, layout, x, paper->y + PADDING);
    height = fmax(height, ha_layout_height(layout) + 2 * PADDING);
    x += it->widths[k] + COLUMN_GAP;
  }
  paper->y += measures ? 0 : height;
  return height;
}

static void rule(const Grid *it, double y, double weight) {
  cairo_rectangle(it->paper->cr, it->paper->room.left, y - weight / 2, it->width, weight);
  cairo_fill(it->paper->cr);
}

static double height_of_rows(Grid *it, guint first, guint count) {
  double height = 0;
  for (guint row = first; row < MIN(first + count, it->n_rows); row++)
    height += set_row(it, row, true);
  return height;
}

static void set_head(Grid *it) {
  rule(it, it->paper->y, HEAVY_RULE);
  set_row(it, 0, false);
  rule(it, it->paper->y, LIGHT_RULE);
}

void ha_paper_table(HaPaper *paper, const HaPaperTable *table) {
  g_assert(table->n_columns <= MOST_COLUMNS);
  Grid it = {.paper = paper, .table = table, .n_rows = table->cells->len / table->n_columns};
  share_width(&it);
  /* Neither end of it is left with just a row or two on a page. */
  bool is_short = it.n_rows <= 2 * LEAST_ROWS_TOGETHER;
  ha_paper_reserve(paper, height_of_rows(&it, 0, is_short ? it.n_rows : 1 + LEAST_ROWS_TOGETHER));
  set_head(&it);
  for (guint row = 1; row < it.n_rows; row++) {
    bool starts_end = !is_short && row + LEAST_ROWS_TOGETHER == it.n_rows;
    double height = height_of_rows(&it, row, starts_end ? LEAST_ROWS_TOGETHER : 1);
    if (paper->y + height > paper->room.bottom) {
      rule(&it, paper->y, LIGHT_RULE);
      ha_paper_reserve(paper, height);
      set_head(&it);
    }
    set_row(&it, row, false);
  }
  rule(&it, paper->y, HEAVY_RULE);
  paper->y += 1.5 * HA_PARAGRAPH_GAP;
}
