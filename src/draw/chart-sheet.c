#include "draw/chart-sheet.h"

enum { EDGE = 10, BETWEEN_PANELS = 14, MOST_Y_TICKS = 8, MOST_X_TICKS = 13 };
/* In lines of text. */
static const double LEAST_LABEL_WIDTH = 2.2; /* so that the frame stands still as labels change */
static const double LEAST_LEGEND_WIDTH = 3;
static const double BARE_MARGIN = 1.2; /* for half of the last label */
static const double Y_TICK_SPACING = 1.5;
static const double X_TICK_SPACING = 4.5;
/* As shares of the width. */
static const double MOST_LEGEND_SHARE = 0.33;
static const double MOST_LABEL_SHARE = 0.35;

static void clear_entry(gpointer entry) {
  g_free(((HaLegendEntry *)entry)->text);
}

HaSheet ha_sheet_begin(guint n_panels, PangoContext *context) {
  HaSheet sheet = {
      .text = pango_layout_new(context),
      .n_panels = n_panels,
      .panels = g_new0(HaPanel, n_panels),
  };
  int height = 0;
  pango_layout_set_ellipsize(sheet.text, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_text(sheet.text, "0", -1);
  pango_layout_get_pixel_size(sheet.text, NULL, &height);
  sheet.line_height = height;
  for (guint i = 0; i < n_panels; i++) {
    sheet.panels[i].legend = g_array_new(FALSE, FALSE, sizeof(HaLegendEntry));
    g_array_set_clear_func(sheet.panels[i].legend, clear_entry);
  }
  return sheet;
}

void ha_sheet_clear(HaSheet *sheet) {
  for (guint i = 0; i < sheet->n_panels; i++) {
    HaPanel *panel = &sheet->panels[i];
    g_free(panel->title);
    g_free(panel->x_title);
    g_array_unref(panel->legend);
  }
  g_free(sheet->panels);
  g_object_unref(sheet->text);
}

double ha_sheet_set_text(const HaSheet *sheet, const char *text, double most_width) {
  int width = 0;
  pango_layout_set_width(sheet->text, most_width > 0 ? pango_units_from_double(most_width) : -1);
  pango_layout_set_text(sheet->text, text, -1);
  pango_layout_get_pixel_size(sheet->text, &width, NULL);
  return width;
}

/* A foot holds the x axis's labels and its title. */
static double room_below(const HaSheet *sheet, const HaPanel *panel) {
  return panel->has_foot ? 2 * sheet->line_height + 2 * HA_CHART_GAP : BETWEEN_PANELS;
}

int ha_sheet_least_height(const HaSheet *sheet) {
  double height = EDGE;
  for (const HaPanel *panel = sheet->panels; panel < sheet->panels + sheet->n_panels; panel++)
    height += panel->least_lines * sheet->line_height + room_below(sheet, panel);
  return (int)ceil(height);
}

static double weight_of(const HaPanel *panel) {
  static const double MINOR_WEIGHT = 0.2;
  return panel->minor ? MINOR_WEIGHT : 1;
}

void ha_sheet_stack(HaSheet *sheet, double height) {
  double weight = 0;
  for (guint i = 0; i < sheet->n_panels; i++)
    weight += weight_of(&sheet->panels[i]);
  double spare = fmax(height - ha_sheet_least_height(sheet), 0) / weight;
  double y = EDGE;
  for (HaPanel *panel = sheet->panels; panel < sheet->panels + sheet->n_panels; panel++) {
    panel->frame.y = y;
    panel->frame.height = floor(panel->least_lines * sheet->line_height + weight_of(panel) * spare);
    y += panel->frame.height + room_below(sheet, panel);
  }
}

static double measure_labels(const HaSheet *sheet, const HaPanel *panel) {
  double width = LEAST_LABEL_WIDTH * sheet->line_height;
  for (int tick = 0; tick < panel->axis.n_ticks; tick++) {
    g_autofree char *label = ha_axis_tick_label(&panel->axis, tick);
    width = fmax(width, ha_sheet_set_text(sheet, label, 0));
  }
  return width;
}

/* Returns the width that the titles and the ticks' labels take. */
static double measure_left(HaSheet *sheet, double width) {
  double longest = 0;
  int most_lines = 0;
  sheet->label_width = 0;
  for (const HaPanel *panel = sheet->panels; panel < sheet->panels + sheet->n_panels; panel++) {
    sheet->label_width = fmax(sheet->label_width, measure_labels(sheet, panel));
    double length = ha_sheet_set_text(sheet, panel->title, 0);
    sheet->upright_titles |= length > panel->frame.height + HA_CHART_GAP;
    longest = MAX(longest, length);
    if (length > 0)
      most_lines = MAX(most_lines, pango_layout_get_line_count(sheet->text));
  }
  sheet->label_width = fmin(sheet->label_width, MOST_LABEL_SHARE * width);
  sheet->title_width = EDGE + (sheet->upright_titles ? longest : most_lines * sheet->line_height);
  return sheet->title_width + sheet->label_width + 2 * HA_CHART_GAP;
}

static double measure_right(HaSheet *sheet, double width) {
  double longest = 0;
  for (const HaPanel *panel = sheet->panels; panel < sheet->panels + sheet->n_panels; panel++) {
    double lines = panel->frame.height / sheet->line_height;
    for (guint i = 0; i < panel->legend->len && i < lines; i++) {
      const char *text = g_array_index(panel->legend, HaLegendEntry, i).text;
      longest = fmax(longest, LEAST_LEGEND_WIDTH * sheet->line_height);
      longest = fmax(longest, ha_sheet_set_text(sheet, text, 0));
    }
  }
  if (longest == 0)
    return BARE_MARGIN * sheet->line_height;
  sheet->legend_width = MIN(longest + 1, MOST_LEGEND_SHARE * width);
  return HA_CHART_LEGEND_INDENT + HA_CHART_SWATCH + sheet->legend_width + 2 * HA_CHART_GAP;
}

void ha_sheet_spread(HaSheet *sheet, double width) {
  double left = ceil(measure_left(sheet, width));
  double frame_width = fmax(floor(width - left - measure_right(sheet, width)), 1);
  for (guint i = 0; i < sheet->n_panels; i++) {
    sheet->panels[i].frame.x = left;
    sheet->panels[i].frame.width = frame_width;
  }
}

int ha_sheet_y_ticks(const HaSheet *sheet, const HaPanel *panel) {
  return MIN((int)(panel->frame.height / (Y_TICK_SPACING * sheet->line_height)) + 1, MOST_Y_TICKS);
}

int ha_sheet_x_ticks(const HaSheet *sheet) {
  double width = sheet->panels[0].frame.width;
  return MIN((int)(width / (X_TICK_SPACING * sheet->line_height)) + 1, MOST_X_TICKS);
}

int ha_sheet_panel_at(const HaSheet *sheet, double x, double y) {
  for (guint i = 0; i < sheet->n_panels; i++) {
    const cairo_rectangle_t *frame = &sheet->panels[i].frame;
    if (y < frame->y + frame->height + room_below(sheet, &sheet->panels[i]))
      return x >= frame->x - HA_CHART_GAP && x <= frame->x + frame->width + HA_CHART_GAP ? (int)i
                                                                                         : -1;
  }
  return -1;
}

static char *join_title(const char *name, const char *space, const HaAxis *axis, const char *unit) {
  g_autofree char *counted_in = ha_axis_unit_label(axis, unit);
  if (name && *name && *counted_in)
    return g_strdup_printf("%s%s(%s)", name, space, counted_in);
  return g_strdup(name && *name ? name : counted_in);
}

void ha_panel_set_title(HaPanel *panel, const char *name, const char *unit, bool two_lines) {
  g_free(panel->title);
  panel->title = join_title(name, two_lines ? "\n" : " ", &panel->axis, unit);
}

void ha_panel_set_x_title(HaPanel *panel, const char *name, const char *unit) {
  g_free(panel->x_title);
  panel->x_title = join_title(name, " ", &panel->x_axis, unit);
}

void ha_panel_add_to_legend(HaPanel *panel, char *text, HaPen pen) {
  g_array_append_vals(panel->legend, &(HaLegendEntry){text, pen}, 1);
}
