/* Zooming and panning a diagram, by pointer and by keys. */
#include "app/diagram-view-private.h"

static const HaRange UNCHANGED;

static bool pick(HaDiagramView *self, double x, double y, HaDiagramPick *found) {
  return self->diagram && ha_diagram_pick(ha_diagram_view_get_layout(self), x, y, found);
}

static void point(HaDiagramView *self, double x, double y) {
  self->pointer_x = x;
  self->pointer_y = y;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void leave(HaDiagramView *self) {
  point(self, NAN, NAN);
}

static void begin_drag(HaDiagramView *self, double x, double y, GtkGestureSingle *gesture) {
  HaDiagramPick found;
  if (!pick(self, x, y, &found))
    return;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->drag = ha_drag_pans(gesture) ? HA_DIAGRAM_PANNING : HA_DIAGRAM_BOXING;
  self->drag_panel = found.panel;
  self->drag_x = x;
  self->drag_y = y;
  self->drag_axes[0] = *ha_diagram_x_axis(self->layout);
  self->drag_axes[1] = *ha_diagram_y_axis(self->layout, found.panel);
}

static cairo_rectangle_t dragged_frame(HaDiagramView *self) {
  return ha_diagram_frame(ha_diagram_view_get_layout(self), self->drag_panel);
}

static void follow_drag(HaDiagramView *self, double dx, double dy) {
  if (self->drag == HA_DIAGRAM_AT_REST)
    return;
  cairo_rectangle_t frame = dragged_frame(self);
  if (self->drag == HA_DIAGRAM_PANNING) {
    double across = -dx / frame.width, up = dy / frame.height;
    ha_diagram_view_zoom(self, ha_axis_part(&self->drag_axes[0], across, across + 1),
                         self->drag_panel, ha_axis_part(&self->drag_axes[1], up, up + 1));
    return;
  }
  self->box = ha_drag_box(frame, self->drag_x, self->drag_y, dx, dy);
  if (self->box.width == frame.width && self->box.height == frame.height)
    self->box.width = 0;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void drop_drag(HaDiagramView *self) {
  self->drag = HA_DIAGRAM_AT_REST;
  self->box.width = 0;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void end_drag(HaDiagramView *self, double dx, double dy) {
  cairo_rectangle_t box = self->box;
  bool boxing = self->drag == HA_DIAGRAM_BOXING;
  HaDiagramPick found;
  drop_drag(self);
  if (boxing && box.width > 0) {
    HaRange x, y;
    ha_box_ranges(dragged_frame(self), box, self->drag_axes, &x, &y);
    ha_diagram_view_zoom(self, x, self->drag_panel, y);
  } else if (boxing && pick(self, self->drag_x, self->drag_y, &found)) {
    g_signal_emit_by_name(self, "picked", &found);
  }
}

static void click(HaDiagramView *self, int count, double x, double y) {
  HaDiagramPick found;
  if (count == 2 && pick(self, x, y, &found))
    ha_diagram_view_reset_zoom(self);
}

/* The plain wheel is left to scroll what the view is in. */
static gboolean scroll(HaDiagramView *self, double dx, double dy, GtkEventController *controller) {
  HaDiagramPick found;
  if (!(gtk_event_controller_get_current_event_state(controller) & GDK_CONTROL_MASK) ||
      !pick(self, self->pointer_x, self->pointer_y, &found))
    return FALSE;
  cairo_rectangle_t frame = ha_diagram_frame(self->layout, found.panel);
  double factor = pow(HA_WHEEL_ZOOM, -dy);
  ha_diagram_view_zoom(self,
                       ha_axis_zoomed(ha_diagram_x_axis(self->layout), factor,
                                      ha_frame_across(frame, self->pointer_x)),
                       found.panel,
                       ha_axis_zoomed(ha_diagram_y_axis(self->layout, found.panel), factor,
                                      ha_frame_up(frame, self->pointer_y)));
  return TRUE;
}

static HaRange move(const HaAxis *axis, double factor, int way) {
  return way ? ha_axis_part(axis, way * HA_PAN_STEP, 1 + way * HA_PAN_STEP)
             : ha_axis_zoomed(axis, factor, 0.5);
}

static gboolean press_key(HaDiagramView *self, guint key, guint code, GdkModifierType held) {
  double factor = ha_zoom_of_key(key);
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  if (!self->diagram || !gtk_widget_is_focus(GTK_WIDGET(self)) || held & GDK_ALT_MASK ||
      (factor == 1 && !right && !up))
    return FALSE;
  if (factor == 0) {
    ha_diagram_view_reset_zoom(self);
    return TRUE;
  }
  guint count = ha_diagram_n_panels(self->diagram);
  const HaDiagramLayout *layout = ha_diagram_view_get_layout(self);
  HaRange x = move(ha_diagram_x_axis(layout), factor, right);
  g_autofree HaRange *ys = g_new(HaRange, count);
  for (guint i = 0; i < count; i++)
    ys[i] = right ? UNCHANGED : move(ha_diagram_y_axis(layout, i), factor, up);
  for (guint i = 0; i < count; i++)
    ha_diagram_view_zoom(self, x, i, ys[i]);
  return TRUE;
}

void ha_diagram_view_add_controllers(HaDiagramView *self) {
  gpointer motion =
      ha_add_controller(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(point));
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
  gpointer drag =
      ha_add_controller(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(begin_drag));
  gtk_gesture_single_set_button(drag, 0);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(follow_drag), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(end_drag), self);
  g_signal_connect_swapped(drag, "cancel", G_CALLBACK(drop_drag), self);
  ha_add_controller(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(click));
  ha_add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                    "scroll", G_CALLBACK(scroll));
  ha_add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(press_key));
}
