/* A sheet of typeset equations, with their equals signs in line and long sums wrapped. Sizes are
 * in Cairo's user units. A sheet belongs to the thread that made it. */
#pragma once

#include "equations/worksheet.h"

#include <cairo.h>

typedef struct HaFormulaSheet HaFormulaSheet;

HaFormulaSheet *ha_formula_sheet_new(double font_size);
void ha_formula_sheet_free(HaFormulaSheet *sheet);

/* Each adds a row. Nothing of the arguments is kept. The graph, which may be NULL, tells which
 * symbols are the values of elements. */
void ha_formula_sheet_add_equation(HaFormulaSheet *sheet, const HaGraph *graph, const HaExpr *left,
                                   const HaExpr *right);
/* Words between equations; the equals signs after them line up anew. */
void ha_formula_sheet_add_remark(HaFormulaSheet *sheet, const char *text);
/* Adds all its lines. The worksheet must outlive the sheet. */
void ha_formula_sheet_add_worksheet(HaFormulaSheet *sheet, const HaWorksheet *worksheet);

/* The width of the widest piece that cannot be wrapped. */
double ha_formula_sheet_least_width(const HaFormulaSheet *sheet);
/* Wraps the rows to the width, and returns their height. */
double ha_formula_sheet_arrange(HaFormulaSheet *sheet, double width);

/* These are of the latest arrangement. A row is drawn at its place, in the current source. */
guint ha_formula_sheet_n_rows(const HaFormulaSheet *sheet);
cairo_rectangle_t ha_formula_sheet_row_area(const HaFormulaSheet *sheet, guint row);
void ha_formula_sheet_draw_row(const HaFormulaSheet *sheet, guint row, cairo_t *cr);
/* The same for the lines that a row is wrapped into, between which a page may break. */
guint ha_formula_sheet_n_lines(const HaFormulaSheet *sheet, guint row);
cairo_rectangle_t ha_formula_sheet_line_area(const HaFormulaSheet *sheet, guint row, guint line);
void ha_formula_sheet_draw_line(const HaFormulaSheet *sheet, guint row, guint line, cairo_t *cr);
bool ha_formula_sheet_is_remark(const HaFormulaSheet *sheet, guint row);

/* Something that can be pointed at: a term, or the name of the element whose law it is. */
typedef struct {
  cairo_rectangle_t area;
  guint row;
  const HaOrigin *origin; /* of a name; NULL for a term */
  /* The indices of a term's symbols: first its own, then those of the terms within it. */
  guint n_own;
  GArray *symbols;
} HaFormulaSpot;

/* An array of HaFormulaSpot in reading order, for the latest arrangement. */
GArray *ha_formula_sheet_spots(const HaFormulaSheet *sheet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaFormulaSheet, ha_formula_sheet_free)
