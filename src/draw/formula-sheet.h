/* What a sheet is made of. Private to src/draw. */
#pragma once

#include "draw/formula-line.h"
#include "draw/formula.h"

/* Pieces that share a baseline. */
typedef struct {
  guint first, end;
  double x, y;
  double leap; /* the extra space before a reason */
  cairo_rectangle_t area;
} HaStretch;

typedef struct {
  GArray *pieces;
  guint block; /* the remarks before it */
  bool is_remark;
  double left_width; /* 0 if nothing of it is lined up */
  /* These pieces are words about the mathematics: a label before it, or a reason after it. */
  guint label_end, reason_start;
  const HaOrigin *origin; /* may be NULL */
  GArray *stretches;
  cairo_rectangle_t area;
} HaSheetRow;

typedef struct {
  double left;    /* the widest left side, or label */
  double reasons; /* where they start, in the latest arrangement */
} HaSheetBlock;

struct HaFormulaSheet {
  HaPress press;
  HaMathStyle style;
  GArray *rows;
  GArray *blocks;
  double width; /* of the latest arrangement; 0 if there is none, or rows were added since */
  double height;
};

static inline HaSheetRow *ha_sheet_row(const HaFormulaSheet *sheet, guint index) {
  return &g_array_index(sheet->rows, HaSheetRow, index);
}

static inline HaLinePiece *ha_row_piece(const HaSheetRow *row, guint index) {
  return &g_array_index(row->pieces, HaLinePiece, index);
}
