#include "app/inspector-preview.h"

#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

enum { N_SAMPLES = 600, N_NEAR_PEAK = 100, HEIGHT = 68, DIGITS = 3, GAP = 5 };

static const double CURVE_WIDTH = 1.5, AXIS_ALPHA = 0.25, LABEL_ALPHA = 0.6;

struct _HaPreview {
  GtkListBoxRow parent_instance;
  double start, stop;
  double low, high; /* with 0 between them */
  guint count;
  double values[N_SAMPLES];
};

G_DEFINE_FINAL_TYPE(HaPreview, ha_preview, GTK_TYPE_LIST_BOX_ROW)

/* From 0 to 1, in uneven steps: even ones could show a fast wave as a slow one. */
static double place_of(guint sample) {
  const double golden = 0.6180339887498949;
  return MIN((sample + fmod(golden * sample * sample, 1)) / (N_SAMPLES - 1), 1);
}

static double value_at(const HaPreview *self, HaProbe *probe, double place) {
  return ha_probe_value(probe, self->start + place * (self->stop - self->start));
}

/* With `sign` 1 the highest value, and with -1 the lowest, or else 0. A peak lies between samples,
 * and its label should not read 0.998. */
static double find_extreme(const HaPreview *self, HaProbe *probe, double sign) {
  double extreme = 0;
  guint best = 0;
  for (guint i = 0; i < self->count; i++)
    if (isfinite(self->values[i]) && sign * self->values[i] > sign * extreme) {
      extreme = self->values[i];
      best = i;
    }
  double from = place_of(MAX(best, 1) - 1), to = place_of(best + 1);
  for (guint i = 0; extreme != 0 && i < N_NEAR_PEAK; i++) {
    double value = value_at(self, probe, from + (to - from) * i / N_NEAR_PEAK);
    if (isfinite(value) && sign * value > sign * extreme)
      extreme = value;
  }
  return extreme;
}

void ha_preview_show(HaPreview *self, HaProbe *probe, double start, double stop) {
  self->start = start;
  self->stop = stop;
  self->count = probe ? N_SAMPLES : 0;
  for (guint i = 0; i < self->count; i++)
    self->values[i] = value_at(self, probe, place_of(i));
  self->low = find_extreme(self, probe, -1);
  self->high = find_extreme(self, probe, 1);
  if (self->low == self->high)
    self->high = 1;
  gtk_widget_queue_draw(gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(self)));
}

static PangoLayout *new_label(GtkWidget *area, double value, const char *unit, int *width) {
  char digits[HA_NUMBER_SIZE];
  g_autofree char *text = g_strconcat(ha_number_round(digits, value, DIGITS), unit, NULL);
  PangoLayout *layout = gtk_widget_create_pango_layout(area, text);
  pango_layout_get_pixel_size(layout, width, NULL);
  return layout;
}

static void put_label(cairo_t *cr, PangoLayout *layout, double x, double y) {
  cairo_move_to(cr, x, y);
  pango_cairo_show_layout(cr, layout);
}

/* Returns the room that they leave for the curve. */
static cairo_rectangle_t draw_labels(const HaPreview *self, GtkWidget *area, cairo_t *cr, int width,
                                     int height) {
  int high_width, low_width, start_width, stop_width, line;
  g_autoptr(PangoLayout) high = new_label(area, self->high, "", &high_width);
  g_autoptr(PangoLayout) low = new_label(area, self->low, "", &low_width);
  g_autoptr(PangoLayout) start = new_label(area, self->start, "", &start_width);
  g_autoptr(PangoLayout) stop = new_label(area, self->stop, " s", &stop_width);
  pango_layout_get_pixel_size(high, NULL, &line);
  double left = MAX(high_width, low_width) + GAP, half = floor(line / 2.0);
  cairo_rectangle_t room = {left, half + 0.5, width - left, height - half - line - GAP};
  put_label(cr, high, left - GAP - high_width, 0);
  put_label(cr, low, left - GAP - low_width, room.height);
  put_label(cr, start, left, height - line);
  put_label(cr, stop, width - stop_width, height - line);
  return room;
}

static double level_of(const HaPreview *self, const cairo_rectangle_t *room, double value) {
  return room->y + room->height * (self->high - value) / (self->high - self->low);
}

static void trace_curve(const HaPreview *self, cairo_t *cr, const cairo_rectangle_t *room) {
  for (guint i = 0; i < self->count; i++)
    if (isfinite(self->values[i]))
      cairo_line_to(cr, room->x + room->width * place_of(i), level_of(self, room, self->values[i]));
    else
      cairo_new_sub_path(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  const HaPreview *self = data;
  if (!self->count)
    return;
  GtkStyleContext *style = gtk_widget_get_style_context(GTK_WIDGET(area));
  GdkRGBA ink, accent;
  gtk_style_context_get_color(style, &ink);
  if (!gtk_style_context_lookup_color(style, "accent_color", &accent))
    accent = ink;
  cairo_set_source_rgba(cr, ink.red, ink.green, ink.blue, LABEL_ALPHA);
  cairo_rectangle_t room = draw_labels(self, GTK_WIDGET(area), cr, width, height);
  cairo_set_source_rgba(cr, ink.red, ink.green, ink.blue, AXIS_ALPHA);
  cairo_new_path(cr);
  cairo_rectangle(cr, room.x, floor(level_of(self, &room, 0)), room.width, 1);
  cairo_fill(cr);
  trace_curve(self, cr, &room);
  gdk_cairo_set_source_rgba(cr, &accent);
  cairo_set_line_width(cr, CURVE_WIDTH);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_stroke(cr);
}

/* A list is left at the first row that refuses the focus, so this one hands it on. */
static gboolean ha_preview_focus(GtkWidget *widget, GtkDirectionType direction) {
  GtkWidget *next = direction == GTK_DIR_TAB_BACKWARD || direction == GTK_DIR_UP
                        ? gtk_widget_get_prev_sibling(widget)
                        : gtk_widget_get_next_sibling(widget);
  return next && gtk_widget_child_focus(next, direction);
}

static void ha_preview_class_init(HaPreviewClass *class) {
  GTK_WIDGET_CLASS(class)->focus = ha_preview_focus;
}

static void ha_preview_init(HaPreview *self) {
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", HEIGHT, "accessible-role",
                   GTK_ACCESSIBLE_ROLE_IMG, "css-classes", (const char *[]){"caption", NULL}, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("The value over the time of the run"), -1);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, NULL);
  g_object_set(self, "child", area, "activatable", FALSE, "focusable", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "field");
}
