/* Finds where a sheet's terms have come to stand. */
#include "draw/formula-sheet.h"

#include <math.h>

/* In ems: a term is at least as tall as a line of text. */
static const double LEAST_ASCENT = 0.72, LEAST_DESCENT = 0.26;

typedef struct {
  GArray *spots;
  guint row;
  GHashTable *places; /* by term: its spot on this line, counted from 1 */
} Survey;

static void clear_spot(gpointer spot) {
  g_array_unref(((HaFormulaSpot *)spot)->symbols);
}

static cairo_rectangle_t area_of(const HaMathBox *box, double x, double y) {
  double ascent = fmax(box->ascent, LEAST_ASCENT * box->em);
  return (cairo_rectangle_t){x, y - ascent, box->width,
                             ascent + fmax(box->descent, LEAST_DESCENT * box->em)};
}

static cairo_rectangle_t unite(cairo_rectangle_t a, cairo_rectangle_t b) {
  double x = fmin(a.x, b.x);
  double y = fmin(a.y, b.y);
  return (cairo_rectangle_t){x, y, fmax(a.x + a.width, b.x + b.width) - x,
                             fmax(a.y + a.height, b.y + b.height) - y};
}

static void add_uses(GArray *symbols, const HaMathTerm *term) {
  for (const HaMathUse *use = term ? term->uses : NULL; use; use = use->next)
    g_array_append_val(symbols, use->symbol);
}

static void add_spot(Survey *it, cairo_rectangle_t area, const HaMathTerm *term,
                     const HaOrigin *origin) {
  HaFormulaSpot spot = {area, it->row, origin, 0, g_array_new(FALSE, FALSE, sizeof(guint))};
  add_uses(spot.symbols, term);
  spot.n_own = spot.symbols->len;
  g_array_append_val(it->spots, spot);
}

static HaFormulaSpot *spot_of(const Survey *it, const HaMathTerm *term) {
  guint place = GPOINTER_TO_UINT(g_hash_table_lookup(it->places, term));
  return place ? &g_array_index(it->spots, HaFormulaSpot, place - 1) : NULL;
}

/* A term with no symbols of its own, such as a whole sum, gets no spot: its terms have theirs. */
static void cover(Survey *it, const HaMathTerm *term, cairo_rectangle_t area) {
  if (!term)
    return;
  cover(it, term->outer, area);
  HaFormulaSpot *spot = spot_of(it, term);
  if (spot) {
    spot->area = unite(spot->area, area);
  } else if (term->uses) {
    for (const HaMathTerm *outer = term->outer; outer; outer = outer->outer)
      if (spot_of(it, outer))
        add_uses(spot_of(it, outer)->symbols, term);
    add_spot(it, area, term, NULL);
    g_hash_table_insert(it->places, (gpointer)term, GUINT_TO_POINTER(it->spots->len));
  }
}

static void survey_box(Survey *it, const HaMathBox *box, const HaMathTerm *term, double x,
                       double y) {
  if (box->ink != HA_INK_NONE)
    cover(it, term, area_of(box, x, y));
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  for (const HaPlaced *part = box->last; part; part = part->previous)
    g_ptr_array_add(parts, (gpointer)part);
  for (guint i = parts->len; i--;) {
    const HaPlaced *part = parts->pdata[i];
    survey_box(it, part->box, part->term ? part->term : term, x + part->x, y + part->y);
  }
}

static void survey_line(Survey *it, const HaSheetRow *row, const HaStretch *line) {
  double x = line->x;
  g_hash_table_remove_all(it->places);
  for (guint k = line->first; k < line->end; k++) {
    const HaLinePiece *piece = ha_row_piece(row, k);
    x += k == row->reason_start ? line->leap : 0;
    if (row->origin && (k < row->label_end || k == row->reason_start))
      add_spot(it, area_of(piece->box, x, line->y), NULL, row->origin);
    else
      survey_box(it, piece->box, piece->term, x, line->y);
    x += piece->box->width;
  }
}

GArray *ha_formula_sheet_spots(const HaFormulaSheet *sheet) {
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  Survey survey = {.spots = g_array_new(FALSE, FALSE, sizeof(HaFormulaSpot)), .places = places};
  g_array_set_clear_func(survey.spots, clear_spot);
  for (; survey.row < sheet->rows->len; survey.row++) {
    const HaSheetRow *row = ha_sheet_row(sheet, survey.row);
    for (guint i = 0; !row->is_remark && i < row->stretches->len; i++)
      survey_line(&survey, row, &g_array_index(row->stretches, HaStretch, i));
  }
  return survey.spots;
}
