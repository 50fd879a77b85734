/* Which part of the scene the canvas shows, and how large. */
#include "app/canvas-private.h"

#include "base/i18n.h"

static const double LEAST_ZOOM = 0.02;
static const double MOST_ZOOM = 6;
static const double MOST_FITTED_ZOOM = 1.25;
/* To show a new element, the view shrinks no further than this; then it pans. */
static const double LEAST_FOLLOWING_ZOOM = 0.7;
static const double MARGIN = 14; /* pixels */
static const double WHEEL_PIXELS = 48;
static const double WHEEL_ZOOM = 1.15;

static HaPoint middle_of(HaCanvas *self) {
  return (HaPoint){gtk_widget_get_width(self->area) / 2.0, gtk_widget_get_height(self->area) / 2.0};
}

/* Where the scene's origin is: on a whole pixel, so that panning does not blur the letters. */
static HaPoint origin_of(HaCanvas *self) {
  HaPoint origin = ha_point_along(middle_of(self), self->centre, -self->zoom);
  return (HaPoint){round(origin.x), round(origin.y)};
}

HaPoint ha_canvas_to_widget(HaCanvas *self, HaPoint point) {
  return ha_point_along(origin_of(self), point, self->zoom);
}

HaPoint ha_canvas_to_scene(HaCanvas *self, HaPoint point) {
  HaPoint origin = origin_of(self);
  return (HaPoint){(point.x - origin.x) / self->zoom, (point.y - origin.y) / self->zoom};
}

static void set_view(HaCanvas *self, HaPoint centre, double zoom) {
  self->centre = centre;
  self->zoom = zoom;
  self->fitted = false;
  /* Translators: the zoom, as a percentage. */
  g_autofree char *label = g_strdup_printf(_("%.0f%%"), zoom * 100);
  gtk_button_set_label(self->zoom_button, label);
  gtk_widget_queue_draw(self->area);
}

void ha_canvas_zoom(HaCanvas *self, double zoom, HaPoint still) {
  ha_canvas_finish_renaming(self);
  zoom = CLAMP(zoom, LEAST_ZOOM, MOST_ZOOM);
  HaPoint middle = middle_of(self);
  HaPoint offset = {still.x - middle.x, still.y - middle.y};
  set_view(self, ha_point_along(self->centre, offset, 1 / self->zoom - 1 / zoom), zoom);
}

void ha_canvas_pan(HaCanvas *self, HaPoint pixels) {
  ha_canvas_finish_renaming(self);
  set_view(self, ha_point_along(self->centre, pixels, 1 / self->zoom), self->zoom);
}

static double zoom_that_fits(HaCanvas *self, HaBox box) {
  HaPoint middle = middle_of(self);
  return MIN(2 * (middle.x - MARGIN) / (box.right - box.left),
             2 * (middle.y - MARGIN) / (box.bottom - box.top));
}

/* For a drawing too large to fit at any zoom. */
static void show_beginning(HaCanvas *self, const HaScene *scene) {
  HaPoint corner = {scene->bounds.left, scene->bounds.top};
  const HaNode *first = ha_scene_pick_node(scene, corner, INFINITY, HA_NO_ID);
  first = first ? first : scene->nodes;
  double inset = (middle_of(self).x - MARGIN) / LEAST_FOLLOWING_ZOOM;
  set_view(self, (HaPoint){ha_node_extent(first).left + inset, first->at.y}, LEAST_FOLLOWING_ZOOM);
}

void ha_canvas_fit(HaCanvas *self) {
  const HaScene *scene = ha_canvas_get_scene(self);
  HaBox bounds = scene->bounds;
  double zoom = zoom_that_fits(self, bounds);
  if (ha_box_is_empty(bounds))
    set_view(self, (HaPoint){0, 0}, 1);
  else if (zoom < LEAST_ZOOM)
    show_beginning(self, scene);
  else
    set_view(self, ha_box_centre(bounds), MIN(zoom, MOST_FITTED_ZOOM));
  self->fitted = true;
}

static double overshoot(double low, double high, double least, double most) {
  return high > most ? high - most : MIN(low - least, 0);
}

void ha_canvas_keep_visible(HaCanvas *self, HaId id) {
  const HaScene *scene = ha_canvas_get_scene(self);
  const HaNode *node = ha_scene_node(scene, id);
  const HaLink *bond = ha_scene_bond(scene, id);
  if (gtk_widget_get_width(self->area) == 0 || (!node && !bond))
    return;
  HaBox box = node ? ha_node_extent(node) : ha_box_around(bond->bend, 0, 0);
  HaPoint middle = middle_of(self);
  HaBox view = ha_box_around(self->centre, (middle.x - MARGIN / 2) / self->zoom,
                             (middle.y - MARGIN / 2) / self->zoom);
  HaPoint beyond = {overshoot(box.left, box.right, view.left, view.right),
                    overshoot(box.top, box.bottom, view.top, view.bottom)};
  if (beyond.x == 0 && beyond.y == 0)
    return;
  double zoom = zoom_that_fits(self, scene->bounds);
  if (zoom >= MIN(self->zoom, LEAST_FOLLOWING_ZOOM) && self->zoom <= MOST_FITTED_ZOOM)
    set_view(self, ha_box_centre(scene->bounds), MIN(zoom, self->zoom));
  else
    set_view(self, ha_point_along(self->centre, beyond, 1), self->zoom);
}

static void follow_size(HaCanvas *self) {
  if (self->fitted)
    ha_canvas_fit(self);
}

static gboolean scroll(GtkEventControllerScroll *controller, double dx, double dy, HaCanvas *self) {
  GdkModifierType held =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
  bool wheel = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
  HaPoint pixels = ha_point_along((HaPoint){0, 0}, (HaPoint){dx, dy}, wheel ? WHEEL_PIXELS : 1);
  if (held & GDK_CONTROL_MASK)
    ha_canvas_zoom(self, self->zoom * pow(WHEEL_ZOOM, -pixels.y / WHEEL_PIXELS), self->pointer);
  else
    ha_canvas_pan(self, held & GDK_SHIFT_MASK ? (HaPoint){pixels.y, pixels.x} : pixels);
  return GDK_EVENT_STOP;
}

static void start_pinching(HaCanvas *self) {
  ha_canvas_reset_tool(self);
  self->pinched_zoom = self->zoom;
}

static void pinch(GtkGesture *gesture, double scale, HaCanvas *self) {
  HaPoint between = self->pointer;
  gtk_gesture_get_bounding_box_center(gesture, &between.x, &between.y);
  ha_canvas_zoom(self, self->pinched_zoom * scale, between);
}

void ha_canvas_install_view(HaCanvas *self) {
  GtkGesture *fingers = gtk_gesture_zoom_new();
  g_signal_connect_swapped(fingers, "begin", G_CALLBACK(start_pinching), self);
  g_signal_connect(fingers, "scale-changed", G_CALLBACK(pinch), self);
  gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(fingers));
  GtkEventController *wheel =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  g_signal_connect(wheel, "scroll", G_CALLBACK(scroll), self);
  gtk_widget_add_controller(self->area, wheel);
  g_signal_connect_swapped(self->area, "resize", G_CALLBACK(follow_size), self);
}
