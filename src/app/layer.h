/* What a pane lays over the canvas: the strokes of a lesson, or the power at an instant. The pane
 * owns it, and any member may be left out. */
#pragma once

#include "draw/scene-paint.h"

typedef struct HaLayer {
  /* The user is working the causality out, so no part of the window may show it. */
  bool conceals;
  bool with_powers;   /* as in HaSceneSource */
  const char *status; /* for the line beneath the canvas */
  const GArray *lit;  /* of HaId */

  gpointer data;
  /* Changes the strokes and findings of a new scene. */
  void (*dress)(gpointer data, HaScene *scene);
  /* Beneath the scene, in its coordinates. */
  void (*paint)(gpointer data, cairo_t *cr, const HaScene *scene, const HaInks *inks);
  /* More for the tooltip of a node or bond, or NULL. */
  char *(*describe)(gpointer data, const HaScene *scene, HaId id);
  /* Takes the clicks and keys that would otherwise bend or delete a bond of the flat graph.
   * HA_STROKE_NONE asks for its stroke to go. */
  void (*choose)(gpointer data, guint bond, HaStroke stroke);
  /* Takes Undo over from the document. */
  void (*undo)(gpointer data);
  bool can_undo;
} HaLayer;

/* Adds the ids that stand for a bond or an element of the flat graph, in whichever scope. */
static inline void ha_ids_add_bond(GArray *ids, const HaBond *bond) {
  g_array_append_vals(ids, bond->ids, bond->n_ids);
}

static inline void ha_ids_add_element(GArray *ids, const HaElement *element) {
  if (element->origin.id != HA_NO_ID)
    g_array_append_val(ids, element->origin.id);
  if (element->origin.top_id != element->origin.id)
    g_array_append_val(ids, element->origin.top_id);
}
