/* Shows typeset formulas, wrapped to its width and in the theme's text colour. */
#pragma once

#include "derive/system.h"

#include <gtk/gtk.h>

#define HA_TYPE_FORMULA_VIEW (ha_formula_view_get_type())
G_DECLARE_FINAL_TYPE(HaFormulaView, ha_formula_view, HA, FORMULA_VIEW, GtkWidget)

/* An array of HaFormula, with those of one kind together. Nothing of it is kept. */
void ha_formula_view_show(HaFormulaView *self, const HaGraph *graph, const GArray *formulas);
