/* Zooming, panning and moving the cursors, by pointer and by keys. */
#include "app/chart-view-private.h"

enum { CURSOR_REACH = 6, LEAST_RISE = 16 }; /* pixels */
static const double CURSOR_STEP = 0.01;     /* as a share of the view */

static double time_at(HaChartView *self, double x) {
  return ha_figure_time_at(ha_chart_view_get_layout(self), x);
}

static cairo_rectangle_t frame_of(HaChartView *self, int chart) {
  return ha_figure_frame(ha_chart_view_get_layout(self), chart);
}

static HaAxis x_axis_of(HaChartView *self, int chart) {
  return *ha_figure_x_axis(ha_chart_view_get_layout(self), chart);
}

static HaAxis y_axis_of(HaChartView *self, int chart) {
  return *ha_figure_y_axis(ha_chart_view_get_layout(self), chart);
}

static HaRange shifted(HaAxis axis, double share) {
  return ha_axis_part(&axis, share, share + 1);
}

static HaRange magnified(HaAxis axis, double factor, double about) {
  return ha_axis_zoomed(&axis, factor, about);
}

/* A range that is not low < high leaves its axis as it is. */
static void show(HaChartView *self, int index, HaRange x, HaRange y) {
  HaChart chart = self->figure.charts[index];
  if (y.low < y.high || chart.against)
    ha_viewing_set_zoom(self->viewing, &chart, chart.against && x.low < x.high ? x : chart.zoom_x,
                        y.low < y.high ? y : chart.zoom_y);
  if (!chart.against && x.low < x.high)
    ha_viewing_set_span(self->viewing, x);
}

/* What a plain drag from there does. */
static int find_drag(HaChartView *self, int chart, double x) {
  HaRange cursors;
  if (self->figure.charts[chart].against || !ha_viewing_get_cursors(self->viewing, &cursors))
    return HA_DRAG_BOX;
  HaAxis time = x_axis_of(self, chart);
  cairo_rectangle_t frame = frame_of(self, chart);
  double first = fabs(ha_axis_share(&time, cursors.low) - ha_frame_across(frame, x));
  double second = fabs(ha_axis_share(&time, cursors.high) - ha_frame_across(frame, x));
  if (fmin(first, second) * frame.width > CURSOR_REACH)
    return HA_DRAG_BOX;
  return first < second ? HA_DRAG_FIRST : HA_DRAG_SECOND;
}

static void point(HaChartView *self, double x, double y) {
  self->pointer_x = x;
  self->pointer_y = y;
  int chart = ha_chart_view_pointed_chart(self);
  gtk_widget_set_cursor_from_name(
      GTK_WIDGET(self),
      chart >= 0 && find_drag(self, chart, x) != HA_DRAG_BOX ? "col-resize" : NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void leave(HaChartView *self) {
  point(self, NAN, NAN);
}

static void begin_drag(HaChartView *self, double x, double y, GtkGestureSingle *gesture) {
  point(self, x, y);
  int chart = ha_chart_view_pointed_chart(self);
  if (chart < 0)
    return;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->drag = ha_drag_pans(gesture) ? HA_DRAG_PAN : find_drag(self, chart, x);
  self->drag_chart = chart;
  self->drag_x = x;
  self->drag_y = y;
  self->drag_axes[0] = x_axis_of(self, chart);
  self->drag_axes[1] = y_axis_of(self, chart);
}

static bool is_dragging(HaChartView *self) {
  return self->drag != HA_DRAG_NONE && self->drag_chart < (int)self->figure.n_charts;
}

static void follow_drag(HaChartView *self, double dx, double dy) {
  if (!is_dragging(self))
    return;
  const HaChart *chart = &self->figure.charts[self->drag_chart];
  cairo_rectangle_t frame = frame_of(self, self->drag_chart);
  if (self->drag == HA_DRAG_PAN) {
    /* Values that fit themselves to the time in view go on doing so. */
    bool rises = chart->against || chart->zoom_y.low < chart->zoom_y.high;
    show(self, self->drag_chart, shifted(self->drag_axes[0], -dx / frame.width),
         rises ? shifted(self->drag_axes[1], dy / frame.height) : (HaRange){0});
  } else if (self->drag == HA_DRAG_BOX) {
    self->box = ha_drag_box(frame, self->drag_x, self->drag_y, dx,
                            chart->against || fabs(dy) >= LEAST_RISE ? dy : 0);
    gtk_widget_queue_draw(GTK_WIDGET(self));
  } else {
    ha_viewing_move_cursor(self->viewing, self->drag == HA_DRAG_SECOND,
                           time_at(self, self->drag_x + dx));
  }
}

static void drop_drag(HaChartView *self) {
  self->drag = HA_DRAG_NONE;
  self->box.width = 0;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void end_drag(HaChartView *self, double dx, double dy) {
  cairo_rectangle_t box = self->box;
  bool picked = is_dragging(self) && box.width > 0;
  drop_drag(self);
  if (!picked)
    return;
  cairo_rectangle_t frame = frame_of(self, self->drag_chart);
  HaRange x, y;
  ha_box_ranges(frame, box, self->drag_axes, &x, &y);
  show(self, self->drag_chart, box.width < frame.width ? x : (HaRange){0},
       box.height < frame.height ? y : (HaRange){0});
}

static void click(HaChartView *self, int count, double x, double y) {
  if (count == 2 && ha_chart_view_pointed_chart(self) >= 0)
    ha_viewing_reset(self->viewing);
}

/* The plain wheel is left to scroll a tall stack of charts. */
static gboolean scroll(HaChartView *self, double dx, double dy, GtkEventController *controller) {
  GdkModifierType held = gtk_event_controller_get_current_event_state(controller);
  int chart = ha_chart_view_pointed_chart(self);
  if (chart < 0)
    return FALSE;
  cairo_rectangle_t frame = frame_of(self, chart);
  double factor = pow(HA_WHEEL_ZOOM, -dy);
  HaRange x = magnified(x_axis_of(self, chart), factor, ha_frame_across(frame, self->pointer_x));
  HaRange y = magnified(y_axis_of(self, chart), factor, ha_frame_up(frame, self->pointer_y));
  if (held & GDK_CONTROL_MASK && held & GDK_SHIFT_MASK)
    show(self, chart, (HaRange){0}, y);
  else if (held & GDK_CONTROL_MASK)
    show(self, chart, x, self->figure.charts[chart].against ? y : (HaRange){0});
  else if (held & GDK_SHIFT_MASK || fabs(dx) > fabs(dy))
    show(self, chart, shifted(x_axis_of(self, chart), (dx + dy) * HA_PAN_STEP), (HaRange){0});
  else
    return FALSE;
  return TRUE;
}

/* Each chart is shown anew in turn, so the ranges are all found first. */
static void move_values(HaChartView *self, int up, bool zooms) {
  guint count = self->figure.n_charts;
  g_autofree HaRange *ranges = g_new0(HaRange, 2 * (gsize)count);
  double factor = pow(HA_KEY_ZOOM, up);
  for (guint i = 0; i < count; i++) {
    HaAxis y = y_axis_of(self, (int)i);
    ranges[i] = zooms ? magnified(y, factor, 0.5) : shifted(y, up * HA_PAN_STEP);
    if (zooms && self->figure.charts[i].against)
      ranges[count + i] = magnified(x_axis_of(self, (int)i), factor, 0.5);
  }
  for (guint i = 0; i < count; i++)
    show(self, (int)i, ranges[count + i], ranges[i]);
}

/* With no chart against time, the keys move the horizontal axis of the first. */
static int chart_for_keys(HaChartView *self) {
  for (guint i = 0; i < self->figure.n_charts; i++)
    if (!self->figure.charts[i].against)
      return (int)i;
  return 0;
}

static gboolean press_key(HaChartView *self, guint key, guint code, GdkModifierType held) {
  if (held & GDK_ALT_MASK || self->figure.n_charts == 0)
    return FALSE;
  int chart = chart_for_keys(self);
  HaAxis axis = x_axis_of(self, chart);
  HaRange cursors;
  double factor = ha_zoom_of_key(key);
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  bool control = held & GDK_CONTROL_MASK, modified = control || held & GDK_SHIFT_MASK;
  if (factor == 0)
    ha_viewing_reset(self->viewing);
  else if (factor != 1)
    show(self, chart, magnified(axis, factor, 0.5), (HaRange){0});
  else if (up && modified)
    move_values(self, up, control);
  else if (!right)
    return FALSE;
  else if (modified && ha_viewing_get_cursors(self->viewing, &cursors))
    ha_viewing_move_cursor(
        self->viewing, control,
        ha_axis_value(&axis, fmax(ha_axis_share(&axis, control ? cursors.high : cursors.low), 0) +
                                 right * CURSOR_STEP));
  else
    show(self, chart, shifted(axis, right * HA_PAN_STEP), (HaRange){0});
  return TRUE;
}

void ha_chart_view_add_controllers(HaChartView *self) {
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
  ha_add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                    "scroll", G_CALLBACK(scroll));
  ha_add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(press_key));
}
