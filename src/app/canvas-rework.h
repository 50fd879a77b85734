/* The canvas's commands that rework a drawing: the edits of model/rework.h, with what to select and
 * to say afterwards. */
#pragma once

#include "app/canvas-private.h"
#include "draw/scene-paint.h"

/* canvas-rework.c */
void ha_canvas_install_rework_actions(GtkWidgetClass *class);
void ha_canvas_install_rework_keys(GtkEventController *controller);
void ha_canvas_update_rework_actions(HaCanvas *self);

/* An edit that the model may refuse, and that then leaves no step to undo. */
typedef struct {
  HaCanvas *canvas;
  HaDocument *document;
  guint gesture;
  GError *error; /* set this to refuse */
} HaEditAttempt;

HaEditAttempt ha_canvas_attempt(HaCanvas *self, const char *label);
/* Says why, if it was refused. */
bool ha_attempt_finish(HaEditAttempt *attempt);
/* The same, and selects what was added, which it takes: HaId, or NULL if it was refused. */
bool ha_attempt_finish_adding(HaEditAttempt *attempt, GArray *added);
void ha_canvas_say(HaCanvas *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* canvas-clipboard.c */
void ha_canvas_cut(HaCanvas *self);
void ha_canvas_copy(HaCanvas *self);
void ha_canvas_paste(HaCanvas *self);
void ha_canvas_duplicate(HaCanvas *self);
/* Within an edit: moves what was added, as a whole, off the rest of the drawing. */
void ha_canvas_move_clear(HaCanvas *self, const GArray *added);

/* canvas-components.c */
void ha_canvas_group(HaCanvas *self);
void ha_canvas_ungroup(HaCanvas *self);
void ha_canvas_save_to_library(HaCanvas *self);

/* canvas-reroute.c */
/* The node being moved, if it could be put on a bond. */
HaId ha_canvas_droppable_node(HaCanvas *self);
/* The bond that the piece being placed, or the node being moved, would be put on; or NULL. */
const HaLink *ha_canvas_bond_to_split(HaCanvas *self);
/* False, and does nothing, unless the piece is a junction or two-port and `bond` is a bond. */
bool ha_canvas_add_on_bond(HaCanvas *self, const HaPiece *piece, HaId bond);
void ha_canvas_drop_on_bond(HaCanvas *self, HaId node, HaPoint shift, HaId bond);
/* If the pointer is on an end of the selected bond, readies the tool to move that. */
bool ha_canvas_take_bond_end(HaCanvas *self);
/* Asks which port, if there is a choice; explains, if there is none. */
/* The same for the keyboard, with the selected bond. */
void ha_canvas_start_reconnecting(HaCanvas *self);
void ha_canvas_finish_reconnecting(HaCanvas *self, const HaTool *tool);
void ha_canvas_reconnect_selection(HaCanvas *self, const char *from, const char *to);
/* In the scene's coordinates: the grips of the selected bond, or the bond as it is being led. */
void ha_canvas_paint_bond_ends(HaCanvas *self, cairo_t *cr, const HaInks *inks);
