/* Paints a sheet: all of a chart but its curves. */
#pragma once

#include "draw/chart-sheet.h"

/* How strongly each part is inked. */
#define HA_TEXT_INK 0.85
#define HA_LABEL_INK 0.7
#define HA_FRAME_INK 0.4
#define HA_ZERO_INK 0.22
#define HA_GRID_INK 0.08

typedef struct {
  const HaSheet *sheet;
  cairo_t *cr;
  bool dark;
} HaPainter;

/* Where a line one pixel wide is sharp. */
static inline double ha_crisp(double place) {
  return floor(place + 1e-6) + 0.5;
}

void ha_paint_set_ink(const HaPainter *painter, double strength);
void ha_paint_line(const HaPainter *painter, double x, double y, double dx, double dy);
/* With the point `anchor` of the way along it at x, and its middle at y. */
void ha_paint_text(const HaPainter *painter, const char *text, double x, double y, double anchor);

/* The frame, its grid and what is beneath it. */
void ha_paint_x_axis(const HaPainter *painter, const HaPanel *panel);
/* The ticks, the title and the legend. */
void ha_paint_y_axis(const HaPainter *painter, const HaPanel *panel);
void ha_paint_clip(const HaPainter *painter, const HaPanel *panel);

/* How many of `count` lines a list as tall as the frame can hold. */
guint ha_paint_count_listed(const HaPainter *painter, const HaPanel *panel, guint count);
double ha_paint_x_labels_y(const HaPainter *painter, const HaPanel *panel);
void ha_paint_dot(const HaPainter *painter, HaColour colour, double x, double y);
void ha_paint_tag(const HaPainter *painter, const char *text, double x, double y);
/* A card at the top of the frame beside x, on the side that has more room. Its first lines have a
 * dot of each colour. */
void ha_paint_card(const HaPainter *painter, const HaPanel *panel, double x, const char *lines,
                   const HaColour *colours, guint n_colours);
/* Shades a box that is being picked to zoom to. */
void ha_paint_zoom_box(cairo_t *cr, bool dark, cairo_rectangle_t box);
