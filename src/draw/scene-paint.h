/* Paints a scene with Cairo, in the scene's own coordinates: for the screen and for files alike. */
#pragma once

#include "draw/inks.h"
#include "draw/scene.h"

void ha_trace_ellipse(cairo_t *cr, HaBox box);

typedef struct {
  const HaInks *inks;
  /* Real pixels to one of Cairo's device units. Lines are fitted to them, and what is too small to
   * read is left out. 0 for a vector file. */
  int density;
  GHashTable *selection; /* a set of ids; may be NULL */
  GHashTable *lit;       /* the same, of what is pointed at from elsewhere */
  HaId hovered;
  bool pins; /* they are for the editor, not for a figure */
  bool domain_colours;
  bool high_contrast; /* heavier lines and tints */
} HaPaintStyle;

/* Skips what lies outside the clip. */
void ha_scene_paint(cairo_t *cr, const HaScene *scene, const HaPaintStyle *style);

/* For what is not yet in a scene: a measured node without its label, and a bond. */
void ha_paint_ghost_node(cairo_t *cr, const HaNode *node, HaTint tint);
void ha_paint_ghost_bond(cairo_t *cr, HaPoint tail, HaPoint head, HaTint tint);
void ha_paint_ghost_stroke(cairo_t *cr, const HaLink *bond, HaStroke stroke, HaTint tint);
/* For a key: a bond with its stroke at the head, as these HaMark flags make it look. */
void ha_paint_sample_bond(cairo_t *cr, HaPoint tail, HaPoint head, guint8 marks,
                          const HaInks *inks);
