/* The colours, dashes and markers of curves. */
#pragma once

#include "draw/chart-colour.h"

#include <cairo.h>
#include <stdbool.h>

#define HA_PEN_WIDTH 1.75

typedef enum {
  HA_PEN_SOLID,
  HA_PEN_DASHED,
  HA_PEN_DOTTED,
  HA_PEN_SHORT_DASHES,
  HA_PEN_NONE,
  HA_PEN_AREA,
} HaLineStyle;

typedef struct {
  HaColour colour;
  HaLineStyle stroke;
  HaMarker marker;
  double fade; /* 0 is opaque */
} HaPen;

/* Solid for the first curves of a chart, then dashed as the colours come round again. */
HaLineStyle ha_line_style_in_turn(guint curve);
void ha_colour_apply(cairo_t *cr, HaColour colour, bool dark, double opacity);
void ha_pen_apply(cairo_t *cr, HaPen pen, bool dark);
/* In the colour that is set. It clears the dashes. */
void ha_marker_draw(cairo_t *cr, HaMarker marker, double x, double y);
/* A sample for a legend, from (x, y) to the right. */
void ha_pen_draw_swatch(cairo_t *cr, HaPen pen, bool dark, double x, double y, double width);
