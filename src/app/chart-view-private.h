/* Shared by the chart view's drawing and its handling of input. */
#pragma once

#include "app/chart-view.h"

struct _HaChartView {
  GtkWidget parent_instance;
  HaViewing *viewing; /* owned, as are the jobs */
  HaJob *job, *kept;
  GArray *charts;      /* of HaChart: the job's, with ranges and the kept run */
  GPtrArray *overlays; /* of GArray of HaOverlay, by chart */
  HaFigure figure;     /* borrows from all these */
  bool whole;          /* the job had ended when the figure was made */
  bool coarse;
  HaFigureLayout *layout;
  GdkTexture *picture; /* of the figure, so that the crosshair moves cheaply */
  GPtrArray *buttons;  /* children, one a chart */
  double pointer_x;    /* NAN while it is elsewhere */

  enum { HA_DRAG_NONE, HA_DRAG_BAND, HA_DRAG_PAN, HA_DRAG_FIRST, HA_DRAG_SECOND } drag;
  double drag_x;     /* where it began */
  HaRange drag_span; /* the view when it began */
  HaRange band;      /* the times being picked to zoom to, if low < high */
};

/* There must be a chart. */
const HaFigureLayout *ha_chart_view_get_layout(HaChartView *self);
void ha_chart_view_add_controllers(HaChartView *self);
