/* Shared by formula-view.c and formula-input.c. */
#pragma once

#include "app/formula-links.h"
#include "app/formula-view.h"

struct _HaFormulaView {
  GtkWidget parent_instance;
  HaSession *session; /* owned */
  GtkScrolledWindow *scroller;

  /* Owned; NULL before the first worksheet. */
  HaWorksheet *worksheet;
  HaFormulaSheet *sheet;

  GArray *spots; /* NULL until they are needed at this width */
  int spots_width;
  bool *pointed, *selected; /* by spot; NULL until they are needed */
  guint current;            /* the spot that the pointer or the keys are on, or HA_NONE */
  bool by_keys;
  graphene_point_t pointer; /* in the window */
};

/* May be empty. */
const GArray *ha_formula_view_get_spots(HaFormulaView *self);
/* Points at what the spot stands for, or with HA_NONE at nothing. */
void ha_formula_view_set_current(HaFormulaView *self, guint spot);
void ha_formula_view_scroll_to(HaFormulaView *self, guint spot);
void ha_formula_view_install_input(HaFormulaView *self);

static inline const HaFormulaSpot *ha_formula_view_spot(HaFormulaView *self, guint index) {
  return &g_array_index(ha_formula_view_get_spots(self), HaFormulaSpot, index);
}
