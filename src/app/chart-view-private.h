/* Shared by the chart view's drawing and its handling of input. */
#pragma once

#include "app/chart-tools.h"
#include "app/chart-view.h"

struct _HaChartView {
  GtkWidget parent_instance;
  HaViewing *viewing; /* owned, as are the jobs */
  HaJob *job, *kept;
  GArray *charts;      /* of HaChart: the job's, with ranges and the kept run */
  GPtrArray *overlays; /* of GArray of HaOverlay, by chart */
  HaFigure figure;     /* borrows from all these */
  HaRange span;        /* as the viewing has it */
  bool whole;          /* the job had ended when the figure was made */
  bool coarse;
  HaFigureLayout *layout;
  GskRenderNode *picture;      /* of the figure, so that the crosshair moves cheaply */
  GPtrArray *buttons;          /* children, one a chart */
  double pointer_x, pointer_y; /* NAN while it is elsewhere */

  enum { HA_DRAG_NONE, HA_DRAG_BOX, HA_DRAG_PAN, HA_DRAG_FIRST, HA_DRAG_SECOND } drag;
  int drag_chart;
  double drag_x, drag_y; /* where it began */
  HaAxis drag_axes[2];   /* x and y, when it began */
  cairo_rectangle_t box; /* being picked to zoom to, if it has a width */
};

/* There must be a chart. */
const HaFigureLayout *ha_chart_view_get_layout(HaChartView *self);
/* -1 if the pointer is on none. */
int ha_chart_view_pointed_chart(HaChartView *self);
void ha_chart_view_add_controllers(HaChartView *self);
