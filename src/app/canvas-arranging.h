/* The parts of the canvas that change how a drawing looks, and never what it means. */
#pragma once

#include "app/canvas-private.h"
#include "draw/scene-paint.h"

/* canvas-arrange.c: each edit is one step to undo. */
void ha_canvas_align_row(HaCanvas *self);
void ha_canvas_align_column(HaCanvas *self);
void ha_canvas_distribute_across(HaCanvas *self);
void ha_canvas_distribute_down(HaCanvas *self);
/* The selection, or all if no node is selected. */
void ha_canvas_tidy(HaCanvas *self);
/* Takes away the selection's bends and its labels' own places. */
void ha_canvas_straighten(HaCanvas *self);
void ha_canvas_add_note(HaCanvas *self);
void ha_canvas_set_label(HaCanvas *self, HaId node, HaPoint offset, guint gesture);
void ha_canvas_set_bend(HaCanvas *self, HaId bond, HaPoint corner, guint gesture);
void ha_canvas_nudge_label(HaCanvas *self, HaPoint direction);

/* canvas-drags.c */
/* To a line with a node that is not being moved, or else to the grid. */
HaPoint ha_canvas_snap(HaCanvas *self, HaPoint point);
/* For a press that has become a drag: of a bond, a label, or the selection. */
HaToolState ha_canvas_choose_drag(HaCanvas *self);
/* Sets the tool's shift from the pointer, if it is dragging a label or a bend. */
void ha_canvas_drag_detail(HaCanvas *self);
/* The selection as it will be when the rubber band is let go: a set of ids. */
GHashTable *ha_canvas_banded(HaCanvas *self);
/* Does nothing unless the tool is a rubber band, or drags a label or a bend. */
void ha_canvas_finish_drag(HaCanvas *self, const HaTool *tool);
/* In the widget's coordinates. */
void ha_canvas_paint_band(HaCanvas *self, cairo_t *cr, const HaInks *inks);
void ha_canvas_paint_guides(HaCanvas *self, cairo_t *cr, const HaInks *inks);

/* canvas-options.c */
void ha_canvas_install_options(HaCanvas *self);
/* In the widget's coordinates: which colour is which domain. */
void ha_canvas_paint_key(HaCanvas *self, cairo_t *cr, const HaInks *inks);

/* canvas-find.c */
void ha_canvas_install_finding(HaCanvas *self);
void ha_canvas_start_finding(HaCanvas *self);

/* canvas-drop.c */
void ha_canvas_install_dropping(HaCanvas *self);
