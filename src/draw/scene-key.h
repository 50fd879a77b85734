/* The key to the colours of a scene's domains. */
#pragma once

#include "draw/scene-paint.h"

typedef struct {
  HaDomain domain;
  HaBox swatch;
  const HaText *title;
  HaPoint centre; /* of the title */
} HaKeyEntry;

/* An entry for each domain that has a bond, in a row from `at` to the right. Returns how many. */
guint ha_scene_lay_key(const HaScene *scene, HaPoint at, HaKeyEntry entries[HA_N_DOMAINS]);
void ha_scene_paint_key(cairo_t *cr, const HaScene *scene, const HaInks *inks, HaPoint at);
