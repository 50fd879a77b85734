#include "app/chart-tools.h"

#include <adwaita.h>

/* A drag this much longer one way than the other is meant for that way alone. */
static const double STRAIGHT = 8;

bool ha_style_is_dark(void) {
  return adw_style_manager_get_dark(adw_style_manager_get_default());
}

static GskRenderNode *as_drawing(cairo_surface_t *surface, const graphene_rect_t *bounds) {
  GskRenderNode *node = gsk_cairo_node_new(bounds);
  cairo_t *cr = gsk_cairo_node_get_draw_context(node);
  cairo_set_source_surface(cr, surface, 0, 0);
  cairo_paint(cr);
  cairo_destroy(cr);
  return node;
}

static GskRenderNode *as_texture(cairo_surface_t *surface, const graphene_rect_t *bounds) {
  int height = cairo_image_surface_get_height(surface);
  gsize stride = cairo_image_surface_get_stride(surface);
  g_autoptr(GBytes) pixels = g_bytes_new_with_free_func(
      cairo_image_surface_get_data(surface), stride * height, (GDestroyNotify)cairo_surface_destroy,
      cairo_surface_reference(surface));
  g_autoptr(GdkTexture) texture = gdk_memory_texture_new(
      cairo_image_surface_get_width(surface), height, GDK_MEMORY_DEFAULT, pixels, stride);
  return gsk_texture_node_new(texture, bounds);
}

GskRenderNode *ha_paint_once(GtkWidget *widget, void (*paint)(GtkWidget *widget, cairo_t *cr)) {
  int scale = gtk_widget_get_scale_factor(widget);
  int width = gtk_widget_get_width(widget) * scale;
  int height = gtk_widget_get_height(widget) * scale;
  if (width == 0 || height == 0)
    return NULL;
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_surface_set_device_scale(surface, scale, scale);
  cairo_t *cr = cairo_create(surface);
  paint(widget, cr);
  cairo_destroy(cr);
  cairo_surface_flush(surface);
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
  /* Without a graphics card, GTK 4.8 takes a texture's every pixel through floating point. */
  bool in_software = GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)));
  GskRenderNode *node = in_software ? as_drawing(surface, &bounds) : as_texture(surface, &bounds);
  cairo_surface_destroy(surface);
  return node;
}

void ha_watch_painting(GtkWidget *widget, GCallback forget) {
  g_signal_connect(widget, "notify::scale-factor", forget, NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", forget, widget,
                          G_CONNECT_SWAPPED);
}

gpointer ha_add_controller(gpointer widget, gpointer controller, const char *signal,
                           GCallback handler) {
  g_signal_connect_swapped(controller, signal, handler, widget);
  gtk_widget_add_controller(widget, controller);
  return controller;
}

double ha_zoom_of_key(guint key) {
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    return HA_KEY_ZOOM;
  if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    return 1 / HA_KEY_ZOOM;
  return key == GDK_KEY_0 || key == GDK_KEY_KP_0 || key == GDK_KEY_Home ? 0 : 1;
}

double ha_frame_across(cairo_rectangle_t frame, double x) {
  return (x - frame.x) / frame.width;
}

double ha_frame_up(cairo_rectangle_t frame, double y) {
  return 1 - (y - frame.y) / frame.height;
}

HaRange ha_axis_zoomed(const HaAxis *axis, double factor, double about) {
  return ha_axis_part(axis, about - about / factor, about + (1 - about) / factor);
}

static void cut(double *start, double *length, double from, double by, double other) {
  if (fabs(by) < fmax(HA_LEAST_DRAG, fabs(other) / STRAIGHT))
    return;
  double low = fmax(fmin(from, from + by), *start);
  double high = fmin(fmax(from, from + by), *start + *length);
  if (low < high) {
    *start = low;
    *length = high - low;
  }
}

cairo_rectangle_t ha_drag_box(cairo_rectangle_t frame, double x, double y, double dx, double dy) {
  cut(&frame.x, &frame.width, x, dx, dy);
  cut(&frame.y, &frame.height, y, dy, dx);
  return frame;
}

void ha_box_ranges(cairo_rectangle_t frame, cairo_rectangle_t box, const HaAxis axes[2], HaRange *x,
                   HaRange *y) {
  *x = ha_axis_part(&axes[0], ha_frame_across(frame, box.x),
                    ha_frame_across(frame, box.x + box.width));
  *y = ha_axis_part(&axes[1], ha_frame_up(frame, box.y), ha_frame_up(frame, box.y + box.height));
}

bool ha_drag_pans(GtkGestureSingle *gesture) {
  GdkModifierType held =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
  return held & GDK_SHIFT_MASK ||
         gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_PRIMARY;
}
