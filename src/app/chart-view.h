/* Shows the charts in view, to zoom and pan, with a crosshair under the pointer and a button beside
 * each chart.
 *
 * Signal "choose" (guint chart, GtkWidget *button): a chart's button was clicked. */
#pragma once

#include "app/viewing.h"
#include "draw/picture.h"

#include <gtk/gtk.h>

#define HA_TYPE_CHART_VIEW (ha_chart_view_get_type())
G_DECLARE_FINAL_TYPE(HaChartView, ha_chart_view, HA, CHART_VIEW, GtkWidget)

/* Once. */
void ha_chart_view_set_viewing(HaChartView *self, HaViewing *viewing);
/* As they are zoomed, with the kept run. NULL if there are none, or they are still coarse. */
HaPicture *ha_chart_view_picture(HaChartView *self);
