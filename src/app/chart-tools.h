/* What the views of a run's charts and of diagrams have in common. */
#pragma once

#include "draw/chart-axis.h"

#include <gtk/gtk.h>

#define HA_KEY_ZOOM 2.0
#define HA_WHEEL_ZOOM 1.25
#define HA_PAN_STEP 0.1 /* as a share of the view */
#define HA_LEAST_DRAG 6 /* pixels */

bool ha_style_is_dark(void);
/* Paints at the widget's size and scale, once for many frames. NULL if it has no size. */
GskRenderNode *ha_paint_once(GtkWidget *widget, void (*paint)(GtkWidget *widget, cairo_t *cr));
/* Calls `forget(widget)` whenever such a painting would look different. */
void ha_watch_painting(GtkWidget *widget, GCallback forget);
/* Connects `handler`, swapped, and returns the controller. */
gpointer ha_add_controller(gpointer widget, gpointer controller, const char *signal,
                           GCallback handler);

/* The zoom that a key asks for: a factor above 1 to zoom in, 0 to reset, and else 1. */
double ha_zoom_of_key(guint key);
/* Where a place lies in a frame, from 0 to 1 rightwards and upwards. */
double ha_frame_across(cairo_rectangle_t frame, double x);
double ha_frame_up(cairo_rectangle_t frame, double y);
/* What the axis shows once it is magnified about a share of its length. */
HaRange ha_axis_zoomed(const HaAxis *axis, double factor, double about);
/* The box that a drag from (x, y) picks, within the frame. In a direction in which it has hardly
 * moved, it takes in the whole frame. */
cairo_rectangle_t ha_drag_box(cairo_rectangle_t frame, double x, double y, double dx, double dy);
/* What such a box takes in of the frame's x and y axes. */
void ha_box_ranges(cairo_rectangle_t frame, cairo_rectangle_t box, const HaAxis axes[2], HaRange *x,
                   HaRange *y);
/* With Shift, or any button but the first. */
bool ha_drag_pans(GtkGestureSingle *gesture);
