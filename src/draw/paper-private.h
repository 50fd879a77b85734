/* Shared by paper.c and paper-table.c. Lengths are in points. */
#pragma once

#include "draw/paper.h"

struct HaPaper {
  double width, height;
  HaBox room; /* within the margins */
  char *title;
  PangoContext *context;
  GPtrArray *pages; /* recording surfaces, since their number is known only at the end */
  cairo_t *cr;      /* of the last */
  double y;
  GArray *waiting; /* headings and lead-ins, which are set once there is room for what follows */
  GArray *marks;   /* the sections, for the outline */
  guint n_sections, n_figures;
};

#define HA_PARAGRAPH_GAP 7.0

/* A width below zero leaves the text on one line. */
PangoLayout *ha_paper_set_text(const HaPaper *paper, const char *text, double size, bool bold,
                               double width);
double ha_layout_width(PangoLayout *layout);
double ha_layout_height(PangoLayout *layout);
void ha_paper_show(HaPaper *paper, PangoLayout *layout, double x, double y);
/* Makes room for this height beneath whatever waits, if need be on a new page, and says if so. */
bool ha_paper_reserve(HaPaper *paper, double height);
