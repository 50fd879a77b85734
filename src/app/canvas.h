/* The drawing of the present scope, and the tools that edit it.
 *
 * Signal: piece-changed, when the piece to be placed is chosen or given up. */
#pragma once

#include "app/session.h"
#include "draw/scene.h"

#include <adwaita.h>

#define HA_TYPE_CANVAS (ha_canvas_get_type())
G_DECLARE_FINAL_TYPE(HaCanvas, ha_canvas, HA, CANVAS, AdwBin)

GtkWidget *ha_canvas_new(HaSession *session);
HaSession *ha_canvas_get_session(HaCanvas *self);

/* Something that can be added to a drawing. */
typedef struct {
  HaStatementKind kind; /* an element, signal, state, port or instance */
  HaKind element;
  const char *type; /* of an instance, interned; NULL for one of a new component */
  bool personal;    /* the type is one in the personal library */
} HaPiece;

/* The next click on the canvas places the piece. NULL gives that up. */
void ha_canvas_set_piece(HaCanvas *self, const HaPiece *piece);
const HaPiece *ha_canvas_get_piece(HaCanvas *self);
/* Lets the piece be dragged from `widget` onto the canvas. */
void ha_canvas_offer_piece(HaCanvas *self, GtkWidget *widget, const HaPiece *piece);

/* What is drawn; it lasts until the session next changes. */
HaScene *ha_canvas_get_scene(HaCanvas *self);
/* Where a point of the scene is in the widget. */
HaPoint ha_canvas_to_widget(HaCanvas *self, HaPoint point);
