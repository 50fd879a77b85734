/* The texts of a graph's drawing, each shaped once. Their sizes hold at every zoom. */
#pragma once

#include "draw/geometry.h"

#include <pango/pangocairo.h>

typedef enum {
  HA_FACE_GLYPH,
  HA_FACE_NAME,
  HA_FACE_DETAIL, /* values, port names, a component's type */
  HA_FACE_NOTE,   /* broken into lines */
  HA_FACE_NUMBER, /* a reading that must carry to the back of a room */
  HA_N_FACES,
} HaFace;

typedef struct {
  PangoLayout *layout;
  double width;
  double height; /* of a line set close, with the middle of its capitals half way up */
  double rise;   /* from that middle to the top of the layout */
} HaText;

typedef struct HaLettering HaLettering;

/* Unhinted, so that text keeps its width at any scale. */
PangoContext *ha_lettering_new_context(void);

/* Shares what `previous` (which may be NULL) has shaped, until ha_lettering_forget_previous(). */
HaLettering *ha_lettering_new(const HaLettering *previous);
void ha_lettering_forget_previous(HaLettering *lettering);
void ha_lettering_free(HaLettering *lettering);

/* Plain text, never markup. The result lasts as long as the lettering. */
const HaText *ha_lettering_get(HaLettering *lettering, HaFace face, const char *string);

void ha_text_show(cairo_t *cr, const HaText *text, HaPoint centre);
