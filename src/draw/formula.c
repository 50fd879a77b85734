/* Turns equations into rows of pieces. */
#include "draw/formula-sheet.h"

#include <math.h>
#include <string.h>

/* In ems. */
static const double EQUALS_GAP = 0.3, SIGN_GAP = 0.22, FACTOR_GAP = 0.09, WORD_GAP = 0.25;
static const double NEIGHBOUR_GAP = 2, LABEL_GAP = 1.2;
/* A wider left side stays out of the column of equals signs, and wraps with its right side. */
static const double WIDEST_LEFT = 13;
static const double REMARK_SCALE = 0.9, REASON_SCALE = 0.8;

static void clear_row(gpointer data) {
  HaSheetRow *row = data;
  g_array_unref(row->pieces);
  g_array_unref(row->stretches);
}

HaFormulaSheet *ha_formula_sheet_new(double font_size) {
  HaFormulaSheet *sheet = g_new0(HaFormulaSheet, 1);
  ha_press_init(&sheet->press);
  sheet->style = (HaMathStyle){&sheet->press, font_size, 0};
  sheet->rows = g_array_new(FALSE, FALSE, sizeof(HaSheetRow));
  g_array_set_clear_func(sheet->rows, clear_row);
  sheet->blocks = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(HaSheetBlock)), 1);
  return sheet;
}

void ha_formula_sheet_free(HaFormulaSheet *sheet) {
  g_array_unref(sheet->rows);
  g_array_unref(sheet->blocks);
  ha_press_clear(&sheet->press);
  g_free(sheet);
}

static HaSheetRow *add_row(HaFormulaSheet *sheet) {
  HaSheetRow row = {.pieces = g_array_new(FALSE, FALSE, sizeof(HaLinePiece)),
                    .block = sheet->blocks->len - 1,
                    .reason_start = G_MAXUINT,
                    .stretches = g_array_new(FALSE, FALSE, sizeof(HaStretch))};
  g_array_append_val(sheet->rows, row);
  sheet->width = 0;
  return ha_sheet_row(sheet, sheet->rows->len - 1);
}

static void put(HaSheetRow *row, const HaMathBox *box, guint break_cost) {
  g_array_append_val(row->pieces, ((HaLinePiece){box, break_cost, NULL}));
}

static void put_gap(HaSheetRow *row, HaMathStyle style, double ems, guint break_cost) {
  put(row, ha_math_box_space(style.press, ems * style.em), break_cost);
}

static void put_sign(HaSheetRow *row, HaMathStyle style, const char *sign, guint break_cost) {
  double gap = *sign == '=' ? EQUALS_GAP : SIGN_GAP;
  put_gap(row, style, gap, break_cost);
  put(row, ha_set_upright(style, sign), 0);
  put_gap(row, style, gap, 0);
}

/* A break within an equation costs more than one between two. */
static void put_expression(HaSheetRow *row, HaMathStyle style, const HaGraph *graph,
                           const HaExpr *expr) {
  g_autoptr(GArray) pieces = ha_set_line(style, graph, expr);
  for (guint i = 0; i < pieces->len; i++)
    g_array_index(pieces, HaLinePiece, i).break_cost +=
        g_array_index(pieces, HaLinePiece, i).break_cost > 0;
  g_array_append_vals(row->pieces, pieces->data, pieces->len);
}

/* Lines up the end of what the row holds so far, unless that is too wide. */
static bool line_up(HaFormulaSheet *sheet, HaSheetRow *row) {
  double width = 0;
  for (guint i = 0; i < row->pieces->len; i++)
    width += ha_row_piece(row, i)->box->width;
  if (width > WIDEST_LEFT * sheet->style.em)
    return false;
  HaSheetBlock *block = &g_array_index(sheet->blocks, HaSheetBlock, row->block);
  block->left = fmax(block->left, width);
  row->left_width = width;
  for (guint i = 0; i < row->pieces->len; i++)
    ha_row_piece(row, i)->break_cost = 0;
  return true;
}

static HaSheetRow *add_lined_up(HaFormulaSheet *sheet, const HaGraph *graph, HaEquality sides,
                                bool continues) {
  HaSheetRow *row = add_row(sheet);
  if (continues)
    put_gap(row, sheet->style, FACTOR_GAP, 0);
  else
    put_expression(row, sheet->style, graph, sides.left);
  put_sign(row, sheet->style, "=", line_up(sheet, row) ? 0 : 2);
  put_expression(row, sheet->style, graph, sides.right);
  return row;
}

void ha_formula_sheet_add_equation(HaFormulaSheet *sheet, const HaGraph *graph, const HaExpr *left,
                                   const HaExpr *right) {
  add_lined_up(sheet, graph, (HaEquality){left, right}, false);
}

static HaMathStyle scaled(HaMathStyle style, double scale) {
  return (HaMathStyle){style.press, round(scale * style.em), 0};
}

void ha_formula_sheet_add_remark(HaFormulaSheet *sheet, const char *text) {
  HaMathStyle style = scaled(sheet->style, REMARK_SCALE);
  g_array_set_size(sheet->blocks, sheet->blocks->len + 1);
  HaSheetRow *row = add_row(sheet);
  row->is_remark = true;
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  for (guint i = 0; words[i]; i++) {
    if (i > 0)
      put_gap(row, style, WORD_GAP, 0);
    put(row, ha_set_upright(style, words[i]), i > 0);
  }
}

static void put_equation(HaSheetRow *row, HaMathStyle style, const HaGraph *graph,
                         HaEquality sides) {
  put_expression(row, style, graph, sides.left);
  put_sign(row, style, "=", 0);
  put_expression(row, style, graph, sides.right);
}

static void put_reason(HaFormulaSheet *sheet, HaSheetRow *row, const HaGraph *graph,
                       const HaWorkLine *line) {
  HaMathStyle style = scaled(sheet->style, REASON_SCALE);
  g_autofree char *words = g_strconcat(line->reason, line->law.left ? ":" : "", NULL);
  row->reason_start = row->pieces->len;
  put(row, ha_set_upright(style, words), 0);
  if (!line->law.left)
    return;
  put_gap(row, style, 2 * WORD_GAP, 1);
  put_equation(row, style, graph, line->law);
}

static void put_form(HaSheetRow *row, HaMathStyle style, const char *form) {
  g_auto(GStrv) words = g_strsplit(form, " ", -1);
  for (guint i = 0; words[i]; i++) {
    if (!g_ascii_isalnum(*words[i])) {
      put_sign(row, style, words[i], 0);
      continue;
    }
    put(row, ha_set_bold(style, (const char[]){*words[i], '\0'}, words[i][1] == HA_FORM_DOT), 0);
    put_gap(row, style, FACTOR_GAP / 2, 0);
  }
}

static void put_matrix(HaSheetRow *row, HaMathStyle style, const HaGraph *graph,
                       const HaWorkLine *line) {
  g_autoptr(GPtrArray) entries = g_ptr_array_new();
  for (guint i = 0; i < line->n_rows * line->n_columns; i++) {
    g_autoptr(GArray) pieces = ha_set_line(style, graph, line->entries[i]);
    g_ptr_array_add(entries, (gpointer)ha_join_pieces(style, pieces, 0, pieces->len));
  }
  put(row, ha_set_bold(style, line->text, 0), 0);
  put_sign(row, style, "=", 0);
  put(row,
      ha_set_matrix(style, (const HaMathBox *const *)entries->pdata, line->n_rows, line->n_columns),
      0);
}

static HaSheetRow *start_shared_row(HaFormulaSheet *sheet, const HaWorkLine *line) {
  HaSheetRow *row = add_row(sheet);
  row->origin = line->origin;
  if (line->label) {
    put(row, ha_set_upright(scaled(sheet->style, REASON_SCALE), line->label), 0);
    row->label_end = row->pieces->len;
    put_gap(row, sheet->style, LABEL_GAP, 0);
    line_up(sheet, row);
  }
  return row;
}

/* A line that may have others beside it, so that its equals sign stands in no column. */
static void add_to_shared_row(HaFormulaSheet *sheet, const HaGraph *graph, const HaWorkLine *line) {
  HaSheetRow *row =
      line->beside ? ha_sheet_row(sheet, sheet->rows->len - 1) : start_shared_row(sheet, line);
  if (line->beside) {
    put_gap(row, sheet->style, NEIGHBOUR_GAP, 0);
    put_gap(row, sheet->style, 0, 1);
  }
  if (line->kind == HA_WORK_FORM)
    put_form(row, sheet->style, line->text);
  else if (line->kind == HA_WORK_MATRIX)
    put_matrix(row, sheet->style, graph, line);
  else
    put_equation(row, sheet->style, graph, line->sides);
}

void ha_formula_sheet_add_worksheet(HaFormulaSheet *sheet, const HaWorksheet *worksheet) {
  const HaGraph *graph = worksheet->study->graph;
  for (guint i = 0; i < worksheet->lines->len; i++) {
    const HaWorkLine *line = ha_worksheet_line(worksheet, i);
    if (line->kind == HA_WORK_REMARK) {
      ha_formula_sheet_add_remark(sheet, line->text);
    } else if (ha_worksheet_shares_row(worksheet, i)) {
      add_to_shared_row(sheet, graph, line);
    } else {
      HaSheetRow *row = add_lined_up(sheet, graph, line->sides, line->continues);
      row->origin = line->origin;
      if (line->reason)
        put_reason(sheet, row, graph, line);
    }
  }
}
