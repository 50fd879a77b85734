#include "draw/chart-paint.h"

#include "base/i18n.h"

enum { TICK_LENGTH = 4, DOT_RADIUS = 3, CARD_PADDING = 4, LEAST_RULED_DECADE = 45 };
static const double LEAST_LABEL_PITCH = 1.05; /* in lines of text */
static const double CARD_OPACITY = 0.97;
static const double CARD_GREY[] = {1, 0.19};

void ha_paint_set_ink(const HaPainter *painter, double strength) {
  cairo_set_source_rgba(painter->cr, painter->dark, painter->dark, painter->dark, strength);
  cairo_set_line_width(painter->cr, 1);
  cairo_set_dash(painter->cr, NULL, 0, 0);
  cairo_set_line_cap(painter->cr, CAIRO_LINE_CAP_BUTT);
}

void ha_paint_line(const HaPainter *painter, double x, double y, double dx, double dy) {
  cairo_move_to(painter->cr, x, y);
  cairo_rel_line_to(painter->cr, dx, dy);
  cairo_stroke(painter->cr);
}

/* The text that was last set. */
static void show_text(const HaPainter *painter, double x, double y, double anchor) {
  int width = 0, height = 0;
  pango_layout_get_pixel_size(painter->sheet->text, &width, &height);
  cairo_move_to(painter->cr, round(x - anchor * width), round(y - height / 2.0));
  pango_cairo_show_layout(painter->cr, painter->sheet->text);
  cairo_new_path(painter->cr);
}

void ha_paint_text(const HaPainter *painter, const char *text, double x, double y, double anchor) {
  ha_sheet_set_text(painter->sheet, text, 0);
  show_text(painter, x, y, anchor);
}

static void rule(const HaPainter *painter, const HaPanel *panel, bool along, double share) {
  const cairo_rectangle_t *frame = &panel->frame;
  if (along)
    ha_paint_line(painter, ha_crisp(frame->x + frame->width * share), frame->y + 1, 0,
                  frame->height - 1);
  else
    ha_paint_line(painter, frame->x + 1, ha_crisp(frame->y + frame->height * (1 - share)),
                  frame->width - 1, 0);
}

/* The lines at 2 to 9 times each power of ten, where there is room. */
static void rule_decades(const HaPainter *painter, const HaPanel *panel, bool along) {
  const HaAxis *axis = along ? &panel->x_axis : &panel->axis;
  double decades = axis->high - axis->low;
  if (!axis->log || axis->even_ticks ||
      (along ? panel->frame.width : panel->frame.height) < LEAST_RULED_DECADE * decades)
    return;
  ha_paint_set_ink(painter, HA_GRID_INK / 2);
  for (int decade = (int)floor(axis->low); decade < axis->high; decade++)
    for (int lead = 2; lead < 10; lead++) {
      double share = (decade + log10(lead) - axis->low) / decades;
      if (share > 0 && share < 1)
        rule(painter, panel, along, share);
    }
}

double ha_paint_x_labels_y(const HaPainter *painter, const HaPanel *panel) {
  return panel->frame.y + panel->frame.height + HA_CHART_GAP + painter->sheet->line_height / 2;
}

void ha_paint_x_axis(const HaPainter *painter, const HaPanel *panel) {
  const cairo_rectangle_t *frame = &panel->frame;
  double y = ha_paint_x_labels_y(painter, panel);
  double free_from = -INFINITY;
  rule_decades(painter, panel, true);
  for (int tick = 0; tick < panel->x_axis.n_ticks; tick++) {
    double share = ha_axis_tick_share(&panel->x_axis, tick);
    double x = ha_crisp(frame->x + frame->width * share);
    ha_paint_set_ink(painter, HA_GRID_INK);
    rule(painter, panel, true, share);
    ha_paint_set_ink(painter, HA_FRAME_INK);
    ha_paint_line(painter, x, frame->y + frame->height + 1, 0, TICK_LENGTH);
    if (!panel->has_foot)
      continue;
    g_autofree char *label = ha_axis_tick_label(&panel->x_axis, tick);
    double width = ha_sheet_set_text(painter->sheet, label, 0);
    if (x - width / 2 < free_from)
      continue;
    ha_paint_set_ink(painter, HA_LABEL_INK);
    show_text(painter, x, y, 0.5);
    free_from = x + width / 2 + HA_CHART_GAP;
  }
  ha_paint_set_ink(painter, HA_FRAME_INK);
  cairo_rectangle(painter->cr, ha_crisp(frame->x), ha_crisp(frame->y), frame->width, frame->height);
  cairo_stroke(painter->cr);
  ha_paint_set_ink(painter, HA_TEXT_INK);
  if (panel->has_foot)
    ha_paint_text(painter, panel->x_title, frame->x + frame->width / 2,
                  y + painter->sheet->line_height, 0.5);
}

/* Where labels would touch, only every second tick has one, and zero is among them. */
static bool is_labelled(const HaPainter *painter, const HaPanel *panel, int tick) {
  const HaAxis *axis = &panel->axis;
  double pitch = panel->frame.height * (ha_axis_tick_share(axis, axis->n_ticks - 1) -
                                        ha_axis_tick_share(axis, axis->n_ticks - 2));
  if (axis->n_ticks < 2 || pitch >= LEAST_LABEL_PITCH * painter->sheet->line_height)
    return true;
  return fmod((axis->n_ticks > 3 ? round(axis->first_tick / axis->step) : 0) + tick, 2) == 0;
}

static void draw_y_ticks(const HaPainter *painter, const HaPanel *panel) {
  const cairo_rectangle_t *frame = &panel->frame;
  rule_decades(painter, panel, false);
  for (int tick = 0; tick < panel->axis.n_ticks; tick++) {
    double share = ha_axis_tick_share(&panel->axis, tick);
    double y = ha_crisp(frame->y + frame->height * (1 - share));
    g_autofree char *label = ha_axis_tick_label(&panel->axis, tick);
    bool zero = g_str_equal(label, "0") && panel->axis.offset == 0;
    ha_paint_set_ink(painter, zero ? HA_ZERO_INK : HA_GRID_INK);
    rule(painter, panel, false, share);
    ha_paint_set_ink(painter, HA_FRAME_INK);
    ha_paint_line(painter, frame->x, y, -TICK_LENGTH, 0);
    ha_paint_set_ink(painter, HA_LABEL_INK);
    if (is_labelled(painter, panel, tick))
      ha_paint_text(painter, label, frame->x - HA_CHART_GAP - 1, y, 1);
  }
}

static void draw_title(const HaPainter *painter, const HaPanel *panel) {
  const HaSheet *sheet = painter->sheet;
  double middle = round(panel->frame.y + panel->frame.height / 2);
  ha_paint_set_ink(painter, HA_TEXT_INK);
  cairo_save(painter->cr);
  cairo_translate(painter->cr, round(sheet->title_width), middle);
  if (sheet->upright_titles) {
    pango_layout_set_alignment(sheet->text, PANGO_ALIGN_RIGHT);
    ha_paint_text(painter, panel->title, 0, 0, 1);
  } else {
    pango_layout_set_alignment(sheet->text, PANGO_ALIGN_CENTER);
    ha_sheet_set_text(sheet, panel->title, 0);
    cairo_rotate(painter->cr, -G_PI_2);
    show_text(painter, 0, -sheet->line_height * pango_layout_get_line_count(sheet->text) / 2, 0.5);
  }
  pango_layout_set_alignment(sheet->text, PANGO_ALIGN_LEFT);
  cairo_restore(painter->cr);
}

guint ha_paint_count_listed(const HaPainter *painter, const HaPanel *panel, guint count) {
  guint lines = (guint)(panel->frame.height / painter->sheet->line_height);
  return count <= lines ? count : lines - 1;
}

static void draw_legend(const HaPainter *painter, const HaPanel *panel) {
  const HaSheet *sheet = painter->sheet;
  double x = panel->frame.x + panel->frame.width + HA_CHART_LEGEND_INDENT;
  double text_x = x + HA_CHART_SWATCH + HA_CHART_GAP;
  double y = panel->frame.y + sheet->line_height / 2;
  guint listed = ha_paint_count_listed(painter, panel, panel->legend->len);
  for (guint i = 0; i < listed; i++) {
    const HaLegendEntry *entry = &g_array_index(panel->legend, HaLegendEntry, i);
    ha_pen_draw_swatch(painter->cr, entry->pen, painter->dark, x, round(y) + 1, HA_CHART_SWATCH);
    ha_paint_set_ink(painter, HA_TEXT_INK);
    ha_sheet_set_text(sheet, entry->text, sheet->legend_width);
    show_text(painter, text_x, y, 0);
    y += sheet->line_height;
  }
  guint rest = panel->legend->len - listed;
  if (rest > 0) {
    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", rest), rest);
    ha_paint_set_ink(painter, HA_LABEL_INK);
    ha_paint_text(painter, text, text_x, y, 0);
  }
}

void ha_paint_y_axis(const HaPainter *painter, const HaPanel *panel) {
  draw_y_ticks(painter, panel);
  draw_title(painter, panel);
  draw_legend(painter, panel);
}

void ha_paint_clip(const HaPainter *painter, const HaPanel *panel) {
  const cairo_rectangle_t *frame = &panel->frame;
  cairo_rectangle(painter->cr, frame->x - 1, frame->y, frame->width + 2, frame->height + 1);
  cairo_clip(painter->cr);
}

static void draw_card(const HaPainter *painter, cairo_rectangle_t box) {
  cairo_t *cr = painter->cr;
  double radius = CARD_PADDING;
  for (int corner = 0; corner < 4; corner++) {
    double x = corner == 0 || corner == 3 ? box.x + box.width - radius : box.x + radius;
    double y = corner < 2 ? box.y + box.height - radius : box.y + radius;
    cairo_arc(cr, ha_crisp(x), ha_crisp(y), radius, corner * G_PI_2, (corner + 1) * G_PI_2);
  }
  cairo_close_path(cr);
  double grey = CARD_GREY[painter->dark];
  cairo_set_source_rgba(cr, grey, grey, grey, CARD_OPACITY);
  cairo_fill_preserve(cr);
  ha_paint_set_ink(painter, HA_ZERO_INK);
  cairo_stroke(cr);
  ha_paint_set_ink(painter, HA_TEXT_INK);
}

void ha_paint_dot(const HaPainter *painter, HaColour colour, double x, double y) {
  ha_colour_apply(painter->cr, colour, painter->dark, 1);
  cairo_arc(painter->cr, x, y, DOT_RADIUS, 0, 2 * G_PI);
  cairo_fill(painter->cr);
}

void ha_paint_card(const HaPainter *painter, const HaPanel *panel, double x, const char *lines,
                   const HaColour *colours, guint n_colours) {
  const HaSheet *sheet = painter->sheet;
  double indent = n_colours ? 2 * (HA_CHART_GAP + DOT_RADIUS) : HA_CHART_GAP;
  cairo_rectangle_t box = {.y = panel->frame.y + CARD_PADDING,
                           .width = indent + ha_sheet_set_text(sheet, lines, 0) + HA_CHART_GAP};
  box.height = pango_layout_get_line_count(sheet->text) * sheet->line_height + CARD_PADDING;
  bool on_left = x > panel->frame.x + panel->frame.width / 2;
  box.x = on_left ? fmax(x - box.width - 2 * HA_CHART_GAP, 0) : x + 2 * HA_CHART_GAP;
  draw_card(painter, box);
  show_text(painter, box.x + indent, box.y + box.height / 2, 0);
  for (guint i = 0; i < n_colours; i++)
    ha_paint_dot(painter, colours[i], box.x + indent / 2,
                 box.y + CARD_PADDING / 2.0 + (i + 0.5) * sheet->line_height + 1);
}

void ha_paint_tag(const HaPainter *painter, const char *text, double x, double y) {
  double width = ha_sheet_set_text(painter->sheet, text, 0) + 2 * HA_CHART_GAP;
  double height = painter->sheet->line_height;
  draw_card(painter, (cairo_rectangle_t){x - width / 2, y - height / 2, width, height});
  show_text(painter, x, y, 0.5);
}

void ha_paint_zoom_box(cairo_t *cr, bool dark, cairo_rectangle_t box) {
  HaPainter painter = {.cr = cr, .dark = dark};
  cairo_rectangle(cr, ha_crisp(box.x), ha_crisp(box.y), round(box.width), round(box.height));
  ha_paint_set_ink(&painter, HA_GRID_INK);
  cairo_fill_preserve(cr);
  ha_paint_set_ink(&painter, HA_LABEL_INK);
  cairo_stroke(cr);
}
