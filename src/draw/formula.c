#include "draw/formula.h"

#include "draw/formula-line.h"

#include <math.h>

/* In ems. */
static const double INDENT = 1, EQUALS_GAP = 0.3, ROW_GAP = 0.6, LINE_GAP = 0.35;
static const double LEAST_ASCENT = 0.75, LEAST_DESCENT = 0.25;
/* A wider left side stays out of the column of equals signs, and wraps with its right side. */
static const double WIDEST_LEFT = 13;
static const double REMARK_SCALE = 0.9;

/* Pieces that share a baseline. */
typedef struct {
  guint first, end;
  double x, y;
} Stretch;

typedef struct {
  GArray *pieces;
  guint block; /* the remarks before it */
  bool is_remark;
  double left_width; /* 0 if its equals sign is not lined up */
  GArray *stretches;
  cairo_rectangle_t area;
} Row;

struct HaFormulaSheet {
  HaPress press;
  HaMathStyle style;
  GArray *rows;
  GArray *columns; /* double, by block: the widest left side */
};

static void clear_row(gpointer data) {
  Row *row = data;
  g_array_unref(row->pieces);
  g_array_unref(row->stretches);
}

HaFormulaSheet *ha_formula_sheet_new(double font_size) {
  HaFormulaSheet *sheet = g_new(HaFormulaSheet, 1);
  ha_press_init(&sheet->press);
  sheet->style = (HaMathStyle){&sheet->press, font_size, 0};
  sheet->rows = g_array_new(FALSE, FALSE, sizeof(Row));
  g_array_set_clear_func(sheet->rows, clear_row);
  sheet->columns = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(double)), 1);
  return sheet;
}

void ha_formula_sheet_free(HaFormulaSheet *sheet) {
  g_array_unref(sheet->rows);
  g_array_unref(sheet->columns);
  ha_press_clear(&sheet->press);
  g_free(sheet);
}

static const HaPiece *piece_at(const Row *row, guint index) {
  return &g_array_index(row->pieces, HaPiece, index);
}

static Row *add_row(HaFormulaSheet *sheet, GArray *pieces) {
  Row row = {.pieces = pieces,
             .block = sheet->columns->len - 1,
             .stretches = g_array_new(FALSE, FALSE, sizeof(Stretch))};
  g_array_append_val(sheet->rows, row);
  return &g_array_index(sheet->rows, Row, sheet->rows->len - 1);
}

void ha_formula_sheet_add_equation(HaFormulaSheet *sheet, const HaGraph *graph, const HaExpr *left,
                                   const HaExpr *right) {
  HaMathStyle style = sheet->style;
  Row *row = add_row(sheet, ha_set_line(style, graph, left));
  double width = ha_join_pieces(style, row->pieces, 0, row->pieces->len)->width;
  bool lines_up = width <= WIDEST_LEFT * style.em;
  if (lines_up) {
    double *column = &g_array_index(sheet->columns, double, row->block);
    *column = fmax(*column, width);
    row->left_width = width;
    for (guint i = 0; i < row->pieces->len; i++)
      g_array_index(row->pieces, HaPiece, i).break_cost = 0;
  }
  const HaMathBox *gap = ha_math_box_space(style.press, EQUALS_GAP * style.em);
  const HaPiece equals[] = {{gap, !lines_up}, {ha_set_upright(style, "="), 0}, {gap, 0}};
  g_array_append_vals(row->pieces, equals, G_N_ELEMENTS(equals));
  g_autoptr(GArray) pieces = ha_set_line(style, graph, right);
  g_array_append_vals(row->pieces, pieces->data, pieces->len);
}

void ha_formula_sheet_add_remark(HaFormulaSheet *sheet, const char *text) {
  HaPiece piece = {ha_math_box_text(&sheet->press, text, REMARK_SCALE * sheet->style.em, false), 0};
  g_array_set_size(sheet->columns, sheet->columns->len + 1);
  Row *row = add_row(sheet, g_array_new(FALSE, FALSE, sizeof(HaPiece)));
  g_array_append_val(row->pieces, piece);
  row->is_remark = true;
}

/* Where a row's first line starts, or its later ones: under the right side. */
static double indent_of(const HaFormulaSheet *sheet, const Row *row, bool is_first) {
  double em = sheet->style.em;
  if (row->is_remark)
    return 0;
  if (row->left_width == 0)
    return (is_first ? 1 : 2) * INDENT * em;
  double equals = INDENT * em + g_array_index(sheet->columns, double, row->block);
  return is_first ? equals - row->left_width : equals + INDENT * em;
}

/* The end of the line that starts at `first`: at the best break in the later part of the room, or
 * failing that at the first one beyond it. */
static guint find_break(const Row *row, guint first, double room) {
  guint best = 0;
  double best_x = 0;
  double x = 0;
  for (guint i = first; i < row->pieces->len; i++) {
    const HaPiece *piece = piece_at(row, i);
    if (i > first && piece->break_cost &&
        (!best || best_x < room / 3 || piece->break_cost <= piece_at(row, best)->break_cost)) {
      best = i;
      best_x = x;
    }
    x += piece->box->width;
    if (best && x > room)
      return best;
  }
  return row->pieces->len;
}

static void arrange_row(const HaFormulaSheet *sheet, Row *row, double top, double width) {
  double em = sheet->style.em;
  double y = top;
  double right = 0;
  g_array_set_size(row->stretches, 0);
  for (guint first = 0; first < row->pieces->len;) {
    Stretch stretch = {.first = first, .x = indent_of(sheet, row, first == 0)};
    stretch.end = find_break(row, first, width - stretch.x);
    double ascent = LEAST_ASCENT * em;
    double descent = LEAST_DESCENT * em;
    double x = stretch.x;
    for (guint i = first; i < stretch.end; i++) {
      const HaMathBox *box = piece_at(row, i)->box;
      ascent = fmax(ascent, box->ascent);
      descent = fmax(descent, box->descent);
      x += box->width;
    }
    stretch.y = ceil(y + ascent + (first ? LINE_GAP : ROW_GAP / 2) * em);
    g_array_append_val(row->stretches, stretch);
    y = stretch.y + descent;
    right = fmax(right, x);
    first = stretch.end;
  }
  row->area = (cairo_rectangle_t){0, top, ceil(right), ceil(y + ROW_GAP / 2 * em) - top};
}

double ha_formula_sheet_arrange(HaFormulaSheet *sheet, double width) {
  double y = 0;
  for (guint i = 0; i < sheet->rows->len; i++) {
    Row *row = &g_array_index(sheet->rows, Row, i);
    arrange_row(sheet, row, y, width);
    y += row->area.height;
  }
  return y;
}

double ha_formula_sheet_least_width(const HaFormulaSheet *sheet) {
  double least = 0;
  for (guint i = 0; i < sheet->rows->len; i++) {
    const Row *row = &g_array_index(sheet->rows, Row, i);
    double x = indent_of(sheet, row, true);
    for (guint k = 0; k < row->pieces->len; k++) {
      const HaPiece *piece = piece_at(row, k);
      x = (piece->break_cost ? indent_of(sheet, row, false) : x) + piece->box->width;
      least = fmax(least, x);
    }
  }
  return ceil(least);
}

guint ha_formula_sheet_n_rows(const HaFormulaSheet *sheet) {
  return sheet->rows->len;
}

cairo_rectangle_t ha_formula_sheet_row_area(const HaFormulaSheet *sheet, guint row) {
  return g_array_index(sheet->rows, Row, row).area;
}

void ha_formula_sheet_draw_row(const HaFormulaSheet *sheet, guint row, cairo_t *cr) {
  const Row *drawn = &g_array_index(sheet->rows, Row, row);
  for (guint i = 0; i < drawn->stretches->len; i++) {
    const Stretch *stretch = &g_array_index(drawn->stretches, Stretch, i);
    double x = stretch->x;
    for (guint k = stretch->first; k < stretch->end; k++) {
      ha_math_box_draw(piece_at(drawn, k)->box, cr, x, stretch->y);
      x += piece_at(drawn, k)->box->width;
    }
  }
}
