/* Zooming, panning and moving the cursors, by pointer and by keys. */
#include "app/chart-view-private.h"

#include <math.h>

enum { CURSOR_REACH = 6, LEAST_BAND = 6 }; /* pixels */
static const double KEY_ZOOM = 2;
static const double WHEEL_ZOOM = 1.25;
/* As shares of the view. */
static const double PAN_STEP = 0.1;
static const double CURSOR_STEP = 0.01;

static double length_of(HaRange span) {
  return span.high - span.low;
}

static double time_at(HaChartView *self, double x) {
  return ha_figure_time_at(ha_chart_view_get_layout(self), x);
}

static double time_in_view(HaChartView *self, double x) {
  return fmin(fmax(time_at(self, x), self->figure.span.low), self->figure.span.high);
}

static bool is_on_time_chart(HaChartView *self, double x, double y) {
  int chart = self->figure.n_charts ? ha_figure_chart_at(ha_chart_view_get_layout(self), x, y) : -1;
  return chart >= 0 && !self->figure.charts[chart].against;
}

static void pan(HaChartView *self, HaRange from, double time) {
  ha_viewing_set_span(self->viewing, (HaRange){from.low + time, from.high + time});
}

/* What a plain drag from there does. */
static int find_drag(HaChartView *self, double x) {
  HaRange cursors;
  if (!ha_viewing_get_cursors(self->viewing, &cursors))
    return HA_DRAG_BAND;
  double t = time_at(self, x);
  double first = fabs(t - cursors.low), second = fabs(t - cursors.high);
  if (fmin(first, second) > time_at(self, x + CURSOR_REACH) - t)
    return HA_DRAG_BAND;
  return first < second ? HA_DRAG_FIRST : HA_DRAG_SECOND;
}

static void point(HaChartView *self, double x, double y) {
  bool inside = is_on_time_chart(self, x, y);
  self->pointer_x = inside ? x : NAN;
  gtk_widget_set_cursor_from_name(
      GTK_WIDGET(self), inside && find_drag(self, x) != HA_DRAG_BAND ? "col-resize" : NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void leave(HaChartView *self) {
  point(self, NAN, NAN);
}

static void begin_drag(HaChartView *self, double x, double y, GtkGestureSingle *gesture) {
  if (!is_on_time_chart(self, x, y))
    return;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  GdkModifierType held =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
  bool pans =
      held & GDK_SHIFT_MASK || gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_PRIMARY;
  self->drag = pans ? HA_DRAG_PAN : find_drag(self, x);
  self->drag_x = x;
  self->drag_span = ha_viewing_get_span(self->viewing);
}

static void follow_drag(HaChartView *self, double dx, double dy) {
  if (self->drag == HA_DRAG_NONE || self->figure.n_charts == 0)
    return;
  double x = self->drag_x + dx;
  if (self->drag == HA_DRAG_PAN) {
    pan(self, self->drag_span, time_at(self, self->drag_x) - time_at(self, x));
  } else if (self->drag == HA_DRAG_BAND) {
    double from = time_in_view(self, self->drag_x);
    double to = fabs(dx) < LEAST_BAND ? from : time_in_view(self, x);
    self->band = (HaRange){fmin(from, to), fmax(from, to)};
    gtk_widget_queue_draw(GTK_WIDGET(self));
  } else {
    ha_viewing_move_cursor(self->viewing, self->drag == HA_DRAG_SECOND, time_at(self, x));
  }
}

static void drop_drag(HaChartView *self) {
  self->drag = HA_DRAG_NONE;
  self->band = (HaRange){0};
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void end_drag(HaChartView *self, double dx, double dy) {
  HaRange band = self->band;
  drop_drag(self);
  if (band.low < band.high)
    ha_viewing_set_span(self->viewing, band);
}

static void click(HaChartView *self, int count, double x, double y) {
  if (count == 2 && is_on_time_chart(self, x, y))
    ha_viewing_reset(self->viewing);
}

/* The plain wheel is left to scroll a tall stack of charts. */
static gboolean scroll(HaChartView *self, double dx, double dy, GtkEventController *controller) {
  GdkModifierType held = gtk_event_controller_get_current_event_state(controller);
  HaRange span = ha_viewing_get_span(self->viewing);
  if (isnan(self->pointer_x) || self->figure.n_charts == 0)
    return FALSE;
  if (held & GDK_CONTROL_MASK)
    ha_viewing_zoom(self->viewing, pow(WHEEL_ZOOM, -dy), time_in_view(self, self->pointer_x));
  else if (held & GDK_SHIFT_MASK || fabs(dx) > fabs(dy))
    pan(self, span, (dx + dy) * PAN_STEP * length_of(span));
  else
    return FALSE;
  return TRUE;
}

static gboolean press_key(HaChartView *self, guint key, guint code, GdkModifierType held) {
  HaRange span = ha_viewing_get_span(self->viewing), cursors;
  double middle = span.low + length_of(span) / 2;
  double way = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  bool second = held & GDK_CONTROL_MASK;
  if (held & GDK_ALT_MASK)
    return FALSE;
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    ha_viewing_zoom(self->viewing, KEY_ZOOM, middle);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    ha_viewing_zoom(self->viewing, 1 / KEY_ZOOM, middle);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0 || key == GDK_KEY_Home)
    ha_viewing_reset(self->viewing);
  else if (way == 0)
    return FALSE;
  else if ((second || held & GDK_SHIFT_MASK) && ha_viewing_get_cursors(self->viewing, &cursors))
    ha_viewing_move_cursor(self->viewing, second,
                           (second ? cursors.high : cursors.low) +
                               way * CURSOR_STEP * length_of(span));
  else
    pan(self, span, way * PAN_STEP * length_of(span));
  return TRUE;
}

static gpointer add(HaChartView *self, gpointer controller, const char *signal, GCallback handler) {
  g_signal_connect_swapped(controller, signal, handler, self);
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
  return controller;
}

void ha_chart_view_add_controllers(HaChartView *self) {
  gpointer motion = add(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(point));
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
  gpointer drag = add(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(begin_drag));
  gtk_gesture_single_set_button(drag, 0);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(follow_drag), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(end_drag), self);
  g_signal_connect_swapped(drag, "cancel", G_CALLBACK(drop_drag), self);
  add(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(click));
  add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
      G_CALLBACK(scroll));
  add(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(press_key));
}
