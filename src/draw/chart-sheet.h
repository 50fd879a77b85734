/* What a run's charts and diagrams have in common: stacked frames with their axes, titles and
 * legends. A sheet is begun, stacked, given its y axes and legends, spread, and given its x axes.
 */
#pragma once

#include "draw/chart-axis.h"
#include "draw/chart-pen.h"

#include <pango/pangocairo.h>

enum {
  HA_CHART_GAP = 6, /* between a label and what it labels */
  HA_CHART_SWATCH = 20,
  HA_CHART_LEGEND_INDENT = 14,
  HA_CHART_MOST_LEGEND_LINES = 12,
};

typedef struct {
  char *text;
  HaPen pen;
} HaLegendEntry;

/* It owns its strings and arrays. */
typedef struct {
  double least_lines; /* its least height, in lines of text */
  bool has_foot;      /* else the panel below shows the same x axis */
  bool minor;         /* it gets less of the spare height */
  cairo_rectangle_t frame;
  HaAxis axis, x_axis;
  char *title, *x_title;
  GArray *legend; /* of HaLegendEntry */
} HaPanel;

typedef struct {
  PangoLayout *text; /* for any label in turn */
  double line_height;
  guint n_panels;
  HaPanel *panels;
  bool upright_titles; /* they are too long to run up the axis */
  double title_width, label_width, legend_width;
} HaSheet;

HaSheet ha_sheet_begin(guint n_panels, PangoContext *context);
void ha_sheet_clear(HaSheet *sheet);
/* These need each panel's `least_lines` and `has_foot`. */
int ha_sheet_least_height(const HaSheet *sheet);
void ha_sheet_stack(HaSheet *sheet, double height);
void ha_sheet_spread(HaSheet *sheet, double width);
/* How many ticks there is room for. */
int ha_sheet_y_ticks(const HaSheet *sheet, const HaPanel *panel);
int ha_sheet_x_ticks(const HaSheet *sheet);
/* The panel whose frame, or the margin just around it, holds that place; else -1. */
int ha_sheet_panel_at(const HaSheet *sheet, double x, double y);
/* Sets the sheet's text, ellipsized to `most_width` unless that is 0, and returns its width. */
double ha_sheet_set_text(const HaSheet *sheet, const char *text, double most_width);

/* From a name and the unit that the axis counts in. Either may be NULL. */
void ha_panel_set_title(HaPanel *panel, const char *name, const char *unit, bool two_lines);
void ha_panel_set_x_title(HaPanel *panel, const char *name, const char *unit);
/* Takes the text. */
void ha_panel_add_to_legend(HaPanel *panel, char *text, HaPen pen);

static inline double ha_chart_x(const HaPanel *panel, double value) {
  return panel->frame.x + panel->frame.width * ha_axis_share(&panel->x_axis, value);
}

static inline double ha_chart_y(const HaPanel *panel, double value) {
  return panel->frame.y + panel->frame.height * (1 - ha_axis_share(&panel->axis, value));
}
