/* A typeset worksheet, whose terms light their elements on the canvas and are lit by them. */
#pragma once

#include "app/session.h"
#include "equations/worksheet.h"

#define HA_TYPE_FORMULA_VIEW (ha_formula_view_get_type())
G_DECLARE_FINAL_TYPE(HaFormulaView, ha_formula_view, HA, FORMULA_VIEW, GtkWidget)

/* Once, before anything is shown. The view must lie within `scroller`. */
void ha_formula_view_connect(HaFormulaView *self, HaSession *session, GtkScrolledWindow *scroller);

/* Takes the worksheet. */
void ha_formula_view_show(HaFormulaView *self, HaWorksheet *worksheet);
/* NULL before the first. */
const HaWorksheet *ha_formula_view_get_worksheet(HaFormulaView *self);
/* An array of graphene_rect_t: the terms that are lit from elsewhere. */
GArray *ha_formula_view_list_lit(HaFormulaView *self);
