/* Draws all of a figure but its curves: frames, labels, legends and the crosshair. */
#include "draw/chart-private.h"

#include "base/i18n.h"

#include <math.h>

enum { VALUE_DIGITS = 5, TICK_LENGTH = 4, DOT_RADIUS = 3, CARD_PADDING = 4 };
/* How strongly each part is inked. */
static const double TEXT_INK = 0.85;
static const double LABEL_INK = 0.7;
static const double FRAME_INK = 0.4;
static const double ZERO_INK = 0.22;
static const double GRID_INK = 0.08;
static const double DRAFT_OPACITY = 0.3;
static const double CARD_OPACITY = 0.97;
static const double CARD_GREY[] = {1, 0.19};

typedef struct {
  const HaFigureLayout *layout;
  cairo_t *cr;
  bool dark;
} Painter;

static void set_ink(const Painter *painter, double strength) {
  cairo_set_source_rgba(painter->cr, painter->dark, painter->dark, painter->dark, strength);
  cairo_set_line_width(painter->cr, 1);
  cairo_set_dash(painter->cr, NULL, 0, 0);
  cairo_set_line_cap(painter->cr, CAIRO_LINE_CAP_BUTT);
}

/* Where a line one pixel wide is sharp. */
static double crisp(double place) {
  return floor(place + 1e-6) + 0.5;
}

static void draw_line(cairo_t *cr, double x, double y, double dx, double dy) {
  cairo_move_to(cr, x, y);
  cairo_rel_line_to(cr, dx, dy);
  cairo_stroke(cr);
}

/* Shows the text that was last set, with the point `anchor` of the way along it at x, and its
 * middle at y. */
static void show_text(const Painter *painter, double x, double y, double anchor) {
  int width = 0, height = 0;
  pango_layout_get_pixel_size(painter->layout->text, &width, &height);
  cairo_move_to(painter->cr, round(x - anchor * width), round(y - height / 2.0));
  pango_cairo_show_layout(painter->cr, painter->layout->text);
  cairo_new_path(painter->cr);
}

static void draw_text(const Painter *painter, const char *text, double x, double y, double anchor) {
  ha_chart_set_text(painter->layout, text, 0);
  show_text(painter, x, y, anchor);
}

static double tick_x(const HaPanel *panel, int tick) {
  return crisp(panel->frame.x + panel->frame.width * ha_axis_tick_share(&panel->x_axis, tick));
}

static void draw_value_ticks(const Painter *painter, const HaPanel *panel) {
  const cairo_rectangle_t *frame = &panel->frame;
  for (int tick = 0; tick < panel->axis.n_ticks; tick++) {
    double y = crisp(frame->y + frame->height * (1 - ha_axis_tick_share(&panel->axis, tick)));
    g_autofree char *label = ha_axis_tick_label(&panel->axis, tick);
    set_ink(painter, g_str_equal(label, "0") && panel->axis.offset == 0 ? ZERO_INK : GRID_INK);
    draw_line(painter->cr, frame->x + 1, y, frame->width - 1, 0);
    set_ink(painter, FRAME_INK);
    draw_line(painter->cr, frame->x, y, -TICK_LENGTH, 0);
    set_ink(painter, LABEL_INK);
    draw_text(painter, label, frame->x - HA_CHART_GAP - 1, y, 1);
  }
}

static void draw_frame(const Painter *painter, const HaPanel *panel) {
  const cairo_rectangle_t *frame = &panel->frame;
  for (int tick = 0; tick < panel->x_axis.n_ticks; tick++) {
    double x = tick_x(panel, tick);
    set_ink(painter, GRID_INK);
    draw_line(painter->cr, x, frame->y + 1, 0, frame->height - 1);
    set_ink(painter, FRAME_INK);
    draw_line(painter->cr, x, frame->y + frame->height + 1, 0, TICK_LENGTH);
  }
  set_ink(painter, FRAME_INK);
  cairo_rectangle(painter->cr, crisp(frame->x), crisp(frame->y), frame->width, frame->height);
  cairo_stroke(painter->cr);
}

static void draw_title(const Painter *painter, const HaPanel *panel) {
  const HaFigureLayout *layout = painter->layout;
  double middle = round(panel->frame.y + panel->frame.height / 2);
  set_ink(painter, TEXT_INK);
  cairo_save(painter->cr);
  cairo_translate(painter->cr, round(layout->title_width), middle);
  if (layout->upright_titles) {
    pango_layout_set_alignment(layout->text, PANGO_ALIGN_RIGHT);
    draw_text(painter, panel->title, 0, 0, 1);
  } else {
    pango_layout_set_alignment(layout->text, PANGO_ALIGN_CENTER);
    ha_chart_set_text(layout, panel->title, 0);
    cairo_rotate(painter->cr, -G_PI_2);
    show_text(painter, 0, -layout->line_height * pango_layout_get_line_count(layout->text) / 2,
              0.5);
  }
  pango_layout_set_alignment(layout->text, PANGO_ALIGN_LEFT);
  cairo_restore(painter->cr);
}

/* How many of `count` lines a list as tall as the frame can hold. */
static guint count_listed(const HaFigureLayout *layout, guint chart, guint count) {
  guint lines = (guint)(layout->panels[chart].frame.height / layout->line_height);
  return count <= lines ? count : lines - 1;
}

static void draw_legend(const Painter *painter, guint index) {
  const HaFigureLayout *layout = painter->layout;
  const HaChart *chart = &layout->figure.charts[index];
  const HaPanel *panel = &layout->panels[index];
  double x = panel->frame.x + panel->frame.width + HA_CHART_LEGEND_INDENT;
  double text_x = x + HA_CHART_SWATCH + HA_CHART_GAP;
  double y = panel->frame.y + layout->line_height / 2;
  guint count = chart->n_curves + chart->n_overlays;
  guint listed = count_listed(layout, index, count);
  for (guint i = 0; i < listed; i++) {
    if (i < chart->n_curves) {
      ha_chart_set_pen(painter->cr, painter->dark, panel, i);
      cairo_set_line_width(painter->cr, 2);
      draw_line(painter->cr, x, round(y) + 1, HA_CHART_SWATCH - 1, 0);
    } else {
      ha_chart_draw_overlay_swatch(painter->cr, painter->dark, panel,
                                   &chart->overlays[i - chart->n_curves], x, round(y) + 1);
    }
    g_autofree char *text = ha_chart_legend_text(panel, chart, i);
    set_ink(painter, TEXT_INK);
    ha_chart_set_text(layout, text, layout->legend_width);
    show_text(painter, text_x, y, 0);
    y += layout->line_height;
  }
  guint rest = count - listed;
  if (rest > 0) {
    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", rest), rest);
    set_ink(painter, LABEL_INK);
    draw_text(painter, text, text_x, y, 0);
  }
}

static double x_labels_y(const HaFigureLayout *layout, const HaPanel *panel) {
  return panel->frame.y + panel->frame.height + HA_CHART_GAP + layout->line_height / 2;
}

static void draw_x_labels(const Painter *painter, const HaPanel *panel) {
  double y = x_labels_y(painter->layout, panel);
  set_ink(painter, LABEL_INK);
  for (int tick = 0; tick < panel->x_axis.n_ticks; tick++) {
    g_autofree char *label = ha_axis_tick_label(&panel->x_axis, tick);
    draw_text(painter, label, tick_x(panel, tick), y, 0.5);
  }
  set_ink(painter, TEXT_INK);
  draw_text(painter, panel->x_title, panel->frame.x + panel->frame.width / 2,
            y + painter->layout->line_height, 0.5);
}

static void draw_figure(const HaFigureLayout *layout, cairo_t *cr, bool dark, bool draft) {
  Painter painter = {layout, cr, dark};
  cairo_save(cr);
  for (guint i = 0; i < layout->figure.n_charts; i++) {
    const HaPanel *panel = &layout->panels[i];
    draw_frame(&painter, panel);
    if (panel->x_title)
      draw_x_labels(&painter, panel);
    if (layout->figure.charts[i].n_curves == 0)
      continue;
    draw_value_ticks(&painter, panel);
    draw_title(&painter, panel);
    draw_legend(&painter, i);
    if (draft)
      cairo_push_group(cr);
    ha_chart_draw_curves(layout, cr, dark, i);
    if (draft) {
      cairo_pop_group_to_source(cr);
      cairo_paint_with_alpha(cr, DRAFT_OPACITY);
    }
  }
  cairo_restore(cr);
}

void ha_figure_draw(const HaFigureLayout *layout, cairo_t *cr, bool dark) {
  draw_figure(layout, cr, dark, false);
}

void ha_figure_draw_draft(const HaFigureLayout *layout, cairo_t *cr, bool dark) {
  draw_figure(layout, cr, dark, true);
}

static void draw_card(const Painter *painter, cairo_rectangle_t box) {
  cairo_t *cr = painter->cr;
  double radius = CARD_PADDING;
  for (int corner = 0; corner < 4; corner++) {
    double x = corner == 0 || corner == 3 ? box.x + box.width - radius : box.x + radius;
    double y = corner < 2 ? box.y + box.height - radius : box.y + radius;
    cairo_arc(cr, crisp(x), crisp(y), radius, corner * G_PI_2, (corner + 1) * G_PI_2);
  }
  cairo_close_path(cr);
  double grey = CARD_GREY[painter->dark];
  cairo_set_source_rgba(cr, grey, grey, grey, CARD_OPACITY);
  cairo_fill_preserve(cr);
  set_ink(painter, ZERO_INK);
  cairo_stroke(cr);
}

static void draw_dot(const Painter *painter, guint chart, guint curve, double x, double y) {
  ha_chart_set_pen(painter->cr, painter->dark, &painter->layout->panels[chart], curve);
  cairo_arc(painter->cr, x, y, DOT_RADIUS, 0, 2 * G_PI);
  cairo_fill(painter->cr);
}

/* Enough to tell apart the values that the axis tells apart. */
static int count_digits(const HaAxis *axis) {
  if (axis->log)
    return VALUE_DIGITS;
  return VALUE_DIGITS + (int)fmax(log10(fabs(axis->low) / (axis->high - axis->low)), 0);
}

/* A card beside the crosshair, on the side that has more room. */
static void draw_readings(const Painter *painter, guint index, gsize row, double x) {
  const HaFigureLayout *layout = painter->layout;
  const HaChart *chart = &layout->figure.charts[index];
  const cairo_rectangle_t *frame = &layout->panels[index].frame;
  guint count = count_listed(layout, index, chart->n_curves);
  if (count == 0)
    return;
  g_autoptr(GString) lines = g_string_new(NULL);
  for (guint i = 0; i < count; i++) {
    const HaCurve *curve = &chart->curves[i];
    g_autofree char *value = ha_axis_format_value(
        curve->values[row], count_digits(&layout->panels[index].axis), curve->unit);
    g_string_append_printf(lines, "%s%s = %s", i ? "\n" : "", curve->name, value);
  }
  double indent = 2 * (HA_CHART_GAP + DOT_RADIUS);
  cairo_rectangle_t box = {
      .y = frame->y + CARD_PADDING,
      .width = indent + ha_chart_set_text(layout, lines->str, 0) + HA_CHART_GAP,
      .height = count * layout->line_height + CARD_PADDING,
  };
  bool on_left = x > frame->x + frame->width / 2;
  box.x = on_left ? x - box.width - 2 * HA_CHART_GAP : x + 2 * HA_CHART_GAP;
  draw_card(painter, box);
  set_ink(painter, TEXT_INK);
  show_text(painter, box.x + indent, box.y + box.height / 2, 0);
  for (guint i = 0; i < count; i++)
    draw_dot(painter, index, i, box.x + indent / 2,
             box.y + CARD_PADDING / 2.0 + (i + 0.5) * layout->line_height + 1);
}

static void draw_tag(const Painter *painter, const char *text, double x, double y) {
  double width = ha_chart_set_text(painter->layout, text, 0) + 2 * HA_CHART_GAP;
  double height = painter->layout->line_height;
  draw_card(painter, (cairo_rectangle_t){x - width / 2, y - height / 2, width, height});
  set_ink(painter, TEXT_INK);
  show_text(painter, x, y, 0.5);
}

/* A chart against a variable shows only where its paths are at that time. */
static void mark_row(const Painter *painter, guint index, gsize row) {
  const HaFigureLayout *layout = painter->layout;
  const HaChart *chart = &layout->figure.charts[index];
  const HaPanel *panel = &layout->panels[index];
  double t = layout->figure.times[row];
  double x = crisp(ha_chart_x(panel, chart->against ? chart->against->values[row] : t));
  set_ink(painter, FRAME_INK);
  if (!chart->against)
    draw_line(painter->cr, x, panel->frame.y, 0, panel->frame.height + HA_CHART_GAP);
  for (guint k = 0; k < chart->n_curves; k++)
    draw_dot(painter, index, k, x, ha_chart_y(panel, chart->curves[k].values[row]));
  if (chart->against)
    return;
  draw_readings(painter, index, row, x);
  g_autofree char *time =
      ha_axis_format_value(t, count_digits(&layout->time), layout->figure.time_unit);
  g_autofree char *text = g_strdup_printf("t = %s", time);
  if (panel->x_title)
    draw_tag(painter, text, x, x_labels_y(layout, panel));
}

void ha_figure_draw_crosshair(const HaFigureLayout *layout, cairo_t *cr, bool dark, gsize row) {
  g_assert(row < layout->figure.n_rows);
  Painter painter = {layout, cr, dark};
  cairo_save(cr);
  for (guint i = 0; i < layout->figure.n_charts; i++)
    mark_row(&painter, i, row);
  cairo_restore(cr);
}

static void draw_edge(const Painter *painter, const HaPanel *panel, double t, const char *tag) {
  const HaFigureLayout *layout = painter->layout;
  if (t < layout->figure.span.low || t > layout->figure.span.high)
    return;
  double x = crisp(ha_chart_x(panel, t));
  set_ink(painter, LABEL_INK);
  draw_line(painter->cr, x, panel->frame.y, 0, panel->frame.height);
  if (tag)
    draw_tag(painter, tag, x, panel->frame.y + 1);
}

void ha_figure_draw_band(const HaFigureLayout *layout, cairo_t *cr, bool dark, HaRange times,
                         bool cursors) {
  Painter painter = {layout, cr, dark};
  cairo_save(cr);
  for (guint i = 0; i < layout->figure.n_charts; i++) {
    const HaPanel *panel = &layout->panels[i];
    if (layout->figure.charts[i].against)
      continue;
    double left = ha_chart_x(panel, fmax(times.low, layout->figure.span.low));
    double right = ha_chart_x(panel, fmin(times.high, layout->figure.span.high));
    set_ink(&painter, cursors ? GRID_INK / 2 : GRID_INK);
    cairo_rectangle(cr, left, panel->frame.y, fmax(right - left, 0), panel->frame.height);
    cairo_fill(cr);
    draw_edge(&painter, panel, times.low, cursors ? "A" : NULL);
    draw_edge(&painter, panel, times.high, cursors ? "B" : NULL);
  }
  cairo_restore(cr);
}
