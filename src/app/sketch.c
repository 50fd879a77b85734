#include "app/sketch.h"

#include "base/i18n.h"

/* The view box of every sketch, and how each names its ink. */
static const double WIDTH = 240, HEIGHT = 130;
#define INK_ATTRIBUTE "color=\"black\""

struct _HaSketch {
  GtkWidget parent_instance;
  const char *name;

  /* The latest picture asked for. An older one is shown until it comes. */
  int pixels;
  GdkRGBA ink;
  GCancellable *rendering;
  GdkTexture *texture;
};

G_DEFINE_FINAL_TYPE(HaSketch, ha_sketch, GTK_TYPE_WIDGET)

static GInputStream *read_in_ink(const char *name, const GdkRGBA *ink) {
  g_autofree char *path = g_strdup_printf("/org/halfarrow/Halfarrow/sketches/%s.svg", name);
  g_autoptr(GBytes) file = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autofree char *colour = gdk_rgba_to_string(ink);
  g_autofree char *attribute = g_strdup_printf("color=\"%s\"", colour);
  GString *svg = g_string_new(g_bytes_get_data(file, NULL));
  g_string_replace(svg, INK_ATTRIBUTE, attribute, 1);
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(svg);
  return g_memory_input_stream_new_from_bytes(bytes);
}

typedef struct {
  GInputStream *svg;
  int pixels;
} Order;

static void free_order(gpointer data) {
  Order *order = data;
  g_object_unref(order->svg);
  g_free(order);
}

/* One at a time: each thread that sets text loads the fonts for itself. */
static void render(gpointer queued, gpointer unused) {
  g_autoptr(GTask) task = queued;
  if (g_task_return_error_if_cancelled(task))
    return;
  const Order *order = g_task_get_task_data(task);
  GdkPixbuf *picture =
      gdk_pixbuf_new_from_stream_at_scale(order->svg, order->pixels, -1, TRUE, NULL, NULL);
  g_task_return_pointer(task, picture, g_object_unref);
}

/* There is no picture if it was cancelled, when the widget may be gone, or if the system cannot
 * read SVG. */
static void take_picture(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(GdkPixbuf) picture = g_task_propagate_pointer(G_TASK(result), NULL);
  if (!picture)
    return;
  HaSketch *self = data;
  g_clear_object(&self->texture);
  self->texture = gdk_texture_new_for_pixbuf(picture);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void stop_rendering(HaSketch *self) {
  g_cancellable_cancel(self->rendering);
  g_clear_object(&self->rendering);
}

static void order_picture(HaSketch *self, int pixels, const GdkRGBA *ink) {
  static GThreadPool *renderer;
  if (!renderer)
    renderer = g_thread_pool_new(render, NULL, 1, TRUE, NULL);
  stop_rendering(self);
  self->pixels = pixels;
  self->ink = *ink;
  self->rendering = g_cancellable_new();
  Order *order = g_new(Order, 1);
  *order = (Order){read_in_ink(self->name, ink), pixels};
  GTask *task = g_task_new(NULL, self->rendering, take_picture, self);
  g_task_set_task_data(task, order, free_order);
  g_thread_pool_push(renderer, task, NULL);
}

static void ha_sketch_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HaSketch *self = HA_SKETCH(widget);
  int room_across = gtk_widget_get_width(widget), room_down = gtk_widget_get_height(widget);
  int scale = gtk_widget_get_scale_factor(widget);
  int width = MIN(room_across, (int)(room_down * WIDTH / HEIGHT));
  if (!self->name || width < 1)
    return;
  GdkRGBA ink;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &ink);
  if (width * scale != self->pixels || !gdk_rgba_equal(&ink, &self->ink))
    order_picture(self, width * scale, &ink);
  if (!self->texture)
    return;
  /* On whole pixels, or thin lines blur. */
  int height = width * gdk_texture_get_height(self->texture) / gdk_texture_get_width(self->texture);
  int left = (room_across - width) / 2, top = (room_down - height) / 2;
  gtk_snapshot_append_texture(snapshot, self->texture,
                              &GRAPHENE_RECT_INIT(left, top, width, height));
}

static void ha_sketch_dispose(GObject *object) {
  stop_rendering(HA_SKETCH(object));
  g_clear_object(&HA_SKETCH(object)->texture);
  G_OBJECT_CLASS(ha_sketch_parent_class)->dispose(object);
}

static void ha_sketch_class_init(HaSketchClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_sketch_dispose;
  widget_class->snapshot = ha_sketch_snapshot;
  gtk_widget_class_set_css_name(widget_class, "sketch");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ha_sketch_init(HaSketch *self) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Sketch of the system"), -1);
}

void ha_sketch_set_name(HaSketch *self, const char *name) {
  self->name = name;
  self->pixels = 0;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}
