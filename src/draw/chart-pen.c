#include "draw/chart-pen.h"

#include <math.h>

static const double DOT_RADIUS = 2.5;
static const double MARKER_RADIUS = 4.5;
static const double SWATCH_HEIGHT = 10;

/* After Okabe and Ito's palette for colour-blind readers, lightened for a dark ground. */
static const guint32 COLOURS[2][HA_N_CHART_COLOURS] = {
    {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x333333},
    {0x56b4e9, 0xf5a623, 0x2fc79b, 0xe08fc0, 0xf0e442, 0xf0703a, 0xe6e6e6},
};
/* They grow steadily lighter, so their order shows in grey too. */
enum { N_GRADES = 5 };
static const guint32 GRADES[2][N_GRADES] = {
    {0x3b2a80, 0x2468a8, 0x1a9685, 0x74b043, 0xe8a90c},
    {0x8878e8, 0x4aa3e0, 0x2fc79b, 0xa0d64e, 0xf7e247},
};
static const guint32 GREYS[2] = {0x858585, 0x9a9a9a};

HaLineStyle ha_line_style_in_turn(guint curve) {
  return curve / HA_N_CHART_COLOURS % (HA_PEN_DOTTED + 1);
}

static double blend(guint32 from, guint32 to, int shift, double share) {
  return ((from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share) / 255;
}

void ha_colour_apply(cairo_t *cr, HaColour colour, bool dark, double opacity) {
  guint32 from = GREYS[dark], to = from;
  double share = 0;
  if (colour.kind == HA_COLOUR_GRADED) {
    double place = fmin(fmax(colour.value, 0), 1) * (N_GRADES - 1);
    int grade = MIN((int)place, N_GRADES - 2);
    from = GRADES[dark][grade];
    to = GRADES[dark][grade + 1];
    share = place - grade;
  } else if (colour.kind != HA_COLOUR_GREY) {
    from = COLOURS[dark][(guint)colour.value % HA_N_CHART_COLOURS];
  }
  cairo_set_source_rgba(cr, blend(from, to, 16, share), blend(from, to, 8, share),
                        blend(from, to, 0, share), opacity);
}

void ha_pen_apply(cairo_t *cr, HaPen pen, bool dark) {
  static const double dashes[][2] = {
      [HA_PEN_DASHED] = {6, 4}, [HA_PEN_DOTTED] = {1, 4}, [HA_PEN_SHORT_DASHES] = {4, 4}};
  bool dashed = pen.stroke != HA_PEN_SOLID && pen.stroke < G_N_ELEMENTS(dashes);
  ha_colour_apply(cr, pen.colour, dark, 1 - pen.fade);
  cairo_set_line_width(cr, HA_PEN_WIDTH);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_dash(cr, dashed ? dashes[pen.stroke] : NULL, dashed ? 2 : 0, 0);
}

void ha_marker_draw(cairo_t *cr, HaMarker marker, double x, double y) {
  double arm = MARKER_RADIUS - 0.5;
  cairo_new_path(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  if (marker == HA_MARKER_DOT) {
    cairo_arc(cr, x, y, DOT_RADIUS, 0, 2 * G_PI);
    cairo_fill(cr);
  } else if (marker == HA_MARKER_CIRCLE) {
    cairo_arc(cr, x, y, MARKER_RADIUS, 0, 2 * G_PI);
    cairo_stroke(cr);
  } else if (marker == HA_MARKER_CROSS) {
    cairo_move_to(cr, x - arm, y - arm);
    cairo_line_to(cr, x + arm, y + arm);
    cairo_move_to(cr, x - arm, y + arm);
    cairo_line_to(cr, x + arm, y - arm);
    cairo_stroke(cr);
  }
}

void ha_pen_draw_swatch(cairo_t *cr, HaPen pen, bool dark, double x, double y, double width) {
  ha_pen_apply(cr, pen, dark);
  if (pen.stroke == HA_PEN_AREA) {
    cairo_rectangle(cr, x, y - SWATCH_HEIGHT / 2, width, SWATCH_HEIGHT);
    cairo_fill(cr);
  } else if (pen.stroke != HA_PEN_NONE) {
    cairo_set_line_width(cr, 2);
    cairo_move_to(cr, x, y);
    cairo_rel_line_to(cr, width - 1, 0);
    cairo_stroke(cr);
    cairo_set_line_width(cr, HA_PEN_WIDTH);
  }
  ha_marker_draw(cr, pen.marker, x + width / 2, y);
}
