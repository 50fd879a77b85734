/* Shared by the diagram view's drawing and its handling of input. */
#pragma once

#include "app/chart-tools.h"
#include "app/diagram-view.h"

struct _HaDiagramView {
  GtkWidget parent_instance;
  HaDiagram *diagram; /* owned */
  HaRange *zoom;      /* as for the layout; NULL if it is not zoomed */
  HaDiagramLayout *layout;
  GskRenderNode *picture;
  GtkWidget *button;           /* a child, for the menu */
  double pointer_x, pointer_y; /* NAN while it is elsewhere */

  enum { HA_DIAGRAM_AT_REST, HA_DIAGRAM_BOXING, HA_DIAGRAM_PANNING } drag;
  guint drag_panel;
  double drag_x, drag_y; /* where it began */
  HaAxis drag_axes[2];   /* x and y, when it began */
  cairo_rectangle_t box; /* being picked, if it has a width */
};

/* Those that are not low < high stay as they are. */
void ha_diagram_view_zoom(HaDiagramView *self, HaRange x, guint panel, HaRange y);
void ha_diagram_view_add_controllers(HaDiagramView *self);
