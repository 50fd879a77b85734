/* Wraps a sheet's rows to a width, and draws them. */
#include "draw/formula-sheet.h"

#include <math.h>

/* In ems. */
static const double INDENT = 1, ROW_GAP = 0.6, LINE_GAP = 0.35, REASON_GAP = 2.5;
static const double LEAST_ASCENT = 0.75, LEAST_DESCENT = 0.25;
/* The share of the width beyond which a row does not push the column of reasons. */
static const double FARTHEST_REASONS = 0.62;
static const double WORDS_ALPHA = 0.72;

static HaSheetBlock *block_of(const HaFormulaSheet *sheet, const HaSheetRow *row) {
  return &g_array_index(sheet->blocks, HaSheetBlock, row->block);
}

/* Where a row's first line starts, or its later ones: under the right side. */
static double indent_of(const HaFormulaSheet *sheet, const HaSheetRow *row, bool is_first) {
  double em = sheet->style.em;
  if (row->is_remark)
    return 0;
  if (row->left_width == 0)
    return (is_first ? 1 : 2) * INDENT * em;
  double column = INDENT * em + block_of(sheet, row)->left;
  return is_first ? column - row->left_width : column + INDENT * em;
}

/* Of several equations in a row, one that starts a new line stands under the first. */
static double start_of(const HaFormulaSheet *sheet, const HaSheetRow *row, guint first) {
  bool is_neighbour = first > 0 && !row->is_remark && ha_row_piece(row, first)->break_cost == 1;
  return indent_of(sheet, row, first == 0) - (is_neighbour ? INDENT * sheet->style.em : 0);
}

static guint end_of_mathematics(const HaSheetRow *row) {
  return MIN(row->reason_start, row->pieces->len);
}

static bool is_gap(const HaLinePiece *piece) {
  return piece->box->ink == HA_INK_NONE && !piece->box->last;
}

static double width_of(const HaSheetRow *row, guint first, guint end) {
  double width = 0;
  for (guint i = first; i < end; i++)
    width += ha_row_piece(row, i)->box->width;
  return width;
}

/* The end of the line that starts at `first`: at the best break in the later part of the room, or
 * failing that at the first one beyond it. */
static guint find_break(const HaSheetRow *row, guint first, guint end, double room) {
  guint best = 0;
  double best_x = 0;
  double x = 0;
  for (guint i = first; i < end; i++) {
    const HaLinePiece *piece = ha_row_piece(row, i);
    if (i > first && piece->break_cost &&
        (!best || best_x < room / 3 || piece->break_cost <= ha_row_piece(row, best)->break_cost)) {
      best = i;
      best_x = x;
    }
    x += piece->box->width;
    if (best && x > room && !is_gap(piece))
      return best;
  }
  return end;
}

static HaStretch *last_stretch(const HaSheetRow *row) {
  return &g_array_index(row->stretches, HaStretch, row->stretches->len - 1);
}

/* Sets its baseline and its area, below `top`. Returns its bottom. */
static double place_line(const HaFormulaSheet *sheet, HaSheetRow *row, HaStretch line, double top) {
  double em = sheet->style.em;
  double ascent = LEAST_ASCENT * em;
  double descent = LEAST_DESCENT * em;
  for (guint i = line.first; i < line.end; i++) {
    ascent = fmax(ascent, ha_row_piece(row, i)->box->ascent);
    descent = fmax(descent, ha_row_piece(row, i)->box->descent);
  }
  bool is_tall = ascent + descent > 3 * em;
  line.y = ceil(top + ascent + (line.first ? (is_tall ? ROW_GAP : LINE_GAP) : ROW_GAP / 2) * em);
  guint inked = line.end;
  while (inked > line.first && is_gap(ha_row_piece(row, inked - 1)))
    inked--;
  double right = line.x + width_of(row, line.first, inked) + line.leap;
  line.area = (cairo_rectangle_t){0, top, ceil(right), line.y + descent - top};
  g_array_append_val(row->stretches, line);
  return line.y + descent;
}

/* A reason stands in its column if there is room, else on lines of its own. */
static double arrange_reason(const HaFormulaSheet *sheet, HaSheetRow *row, double y, double width) {
  double em = sheet->style.em;
  guint end = row->pieces->len;
  double own = width_of(row, row->reason_start, end);
  double column = block_of(sheet, row)->reasons;
  HaStretch last = *last_stretch(row);
  double reached = last.x + width_of(row, last.first, last.end);
  double x = fmax(fmin(column, width - own), reached + REASON_GAP * em / 2);
  if (x + own <= width) {
    last.end = end;
    last.leap = x - reached;
    g_array_set_size(row->stretches, row->stretches->len - 1);
    return place_line(sheet, row, last, last.area.y);
  }
  x = fmax(fmin(column, width - own), 2 * INDENT * em);
  for (guint first = row->reason_start; first < end; first = last_stretch(row)->end)
    y = place_line(
        sheet, row,
        (HaStretch){.first = first, .end = find_break(row, first, end, width - x), .x = x}, y);
  return y;
}

static void arrange_row(const HaFormulaSheet *sheet, HaSheetRow *row, double top, double width) {
  double y = top;
  guint end = end_of_mathematics(row);
  g_array_set_size(row->stretches, 0);
  for (guint first = 0; first < end; first = last_stretch(row)->end) {
    double x = start_of(sheet, row, first);
    y = place_line(
        sheet, row,
        (HaStretch){.first = first, .end = find_break(row, first, end, width - x), .x = x}, y);
  }
  if (end < row->pieces->len)
    y = arrange_reason(sheet, row, y, width);
  row->area = (cairo_rectangle_t){0, top, 0, ceil(y + ROW_GAP / 2 * sheet->style.em) - top};
  for (guint i = 0; i < row->stretches->len; i++)
    row->area.width = fmax(row->area.width, g_array_index(row->stretches, HaStretch, i).area.width);
  if (row->stretches->len)
    last_stretch(row)->area.height = top + row->area.height - last_stretch(row)->area.y;
}

static void place_reasons(HaFormulaSheet *sheet, double width) {
  for (guint i = 0; i < sheet->blocks->len; i++)
    g_array_index(sheet->blocks, HaSheetBlock, i).reasons = 0;
  for (guint i = 0; i < sheet->rows->len; i++) {
    const HaSheetRow *row = ha_sheet_row(sheet, i);
    if (row->reason_start == G_MAXUINT)
      continue;
    double x = indent_of(sheet, row, true) + width_of(row, 0, row->reason_start) +
               REASON_GAP * sheet->style.em;
    block_of(sheet, row)->reasons =
        fmax(block_of(sheet, row)->reasons, fmin(x, FARTHEST_REASONS * width));
  }
}

double ha_formula_sheet_arrange(HaFormulaSheet *sheet, double width) {
  if (width == sheet->width && width > 0)
    return sheet->height;
  place_reasons(sheet, width);
  sheet->width = width;
  sheet->height = 0;
  for (guint i = 0; i < sheet->rows->len; i++) {
    arrange_row(sheet, ha_sheet_row(sheet, i), sheet->height, width);
    sheet->height += ha_sheet_row(sheet, i)->area.height;
  }
  return sheet->height;
}

double ha_formula_sheet_least_width(const HaFormulaSheet *sheet) {
  double least = 0;
  for (guint i = 0; i < sheet->rows->len; i++) {
    const HaSheetRow *row = ha_sheet_row(sheet, i);
    double x = indent_of(sheet, row, true);
    for (guint k = 0; k < row->pieces->len; k++) {
      const HaLinePiece *piece = ha_row_piece(row, k);
      if (k >= row->reason_start && (k == row->reason_start || piece->break_cost))
        x = 2 * INDENT * sheet->style.em;
      else if (piece->break_cost)
        x = start_of(sheet, row, k);
      x += piece->box->width;
      least = is_gap(piece) ? least : fmax(least, x);
    }
  }
  return ceil(least);
}

guint ha_formula_sheet_n_rows(const HaFormulaSheet *sheet) {
  return sheet->rows->len;
}

cairo_rectangle_t ha_formula_sheet_row_area(const HaFormulaSheet *sheet, guint row) {
  return ha_sheet_row(sheet, row)->area;
}

bool ha_formula_sheet_is_remark(const HaFormulaSheet *sheet, guint row) {
  return ha_sheet_row(sheet, row)->is_remark;
}

guint ha_formula_sheet_n_lines(const HaFormulaSheet *sheet, guint row) {
  return ha_sheet_row(sheet, row)->stretches->len;
}

cairo_rectangle_t ha_formula_sheet_line_area(const HaFormulaSheet *sheet, guint row, guint line) {
  return g_array_index(ha_sheet_row(sheet, row)->stretches, HaStretch, line).area;
}

/* Labels and reasons are fainter than the mathematics, if the source is a plain colour. */
static void draw_faintly(const HaMathBox *box, cairo_t *cr, double x, double y) {
  double red = 0, green = 0, blue = 0, alpha = 0;
  cairo_save(cr);
  if (!cairo_pattern_get_rgba(cairo_get_source(cr), &red, &green, &blue, &alpha))
    cairo_set_source_rgba(cr, red, green, blue, WORDS_ALPHA * alpha);
  ha_math_box_draw(box, cr, x, y);
  cairo_restore(cr);
}

void ha_formula_sheet_draw_line(const HaFormulaSheet *sheet, guint row, guint line, cairo_t *cr) {
  const HaSheetRow *drawn = ha_sheet_row(sheet, row);
  const HaStretch *stretch = &g_array_index(drawn->stretches, HaStretch, line);
  double x = stretch->x;
  for (guint k = stretch->first; k < stretch->end; k++) {
    const HaMathBox *box = ha_row_piece(drawn, k)->box;
    x += k == drawn->reason_start ? stretch->leap : 0;
    (k < drawn->label_end || k >= drawn->reason_start ? draw_faintly
                                                      : ha_math_box_draw)(box, cr, x, stretch->y);
    x += box->width;
  }
}

void ha_formula_sheet_draw_row(const HaFormulaSheet *sheet, guint row, cairo_t *cr) {
  for (guint i = 0; i < ha_formula_sheet_n_lines(sheet, row); i++)
    ha_formula_sheet_draw_line(sheet, row, i, cr);
}
