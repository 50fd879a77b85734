/* How a curve is told from its neighbours. */
#pragma once

#include <glib.h>

enum { HA_N_CHART_COLOURS = 7 };

/* All zero: the next colour in turn. */
typedef struct {
  enum { HA_COLOUR_NEXT, HA_COLOUR_CHOSEN, HA_COLOUR_GRADED, HA_COLOUR_GREY } kind;
  double value;
} HaColour;

/* The charts' palette, round and round. */
static inline HaColour ha_colour_chosen(guint index) {
  return (HaColour){HA_COLOUR_CHOSEN, index};
}

/* For a family of curves: from 0 for its first to 1 for its last. */
static inline HaColour ha_colour_graded(double share) {
  return (HaColour){HA_COLOUR_GRADED, share};
}

static inline HaColour ha_colour_grey(void) {
  return (HaColour){HA_COLOUR_GREY, 0};
}

typedef enum { HA_MARKER_NONE, HA_MARKER_DOT, HA_MARKER_CROSS, HA_MARKER_CIRCLE } HaMarker;
