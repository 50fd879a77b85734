/* Shows a diagram, with a read-out under the pointer. A drag zooms to a box, Shift+drag pans,
 * Ctrl+wheel zooms and a double click resets; so do +, −, the arrows and 0. Its menu copies or
 * exports it as a picture (actions "diagram.copy", "diagram.export", "diagram.reset").
 *
 * It asks for the diagram's least height, so put a tall one in a scrolled window, and give it an
 * accessible label. For a template, call g_type_ensure(HA_TYPE_DIAGRAM_VIEW) first.
 *
 * Signal "picked" (const HaDiagramPick *pick): a place in a frame was clicked. */
#pragma once

#include "draw/diagram.h"
#include "draw/picture.h"

#include <gtk/gtk.h>

#define HA_TYPE_DIAGRAM_VIEW (ha_diagram_view_get_type())
G_DECLARE_FINAL_TYPE(HaDiagramView, ha_diagram_view, HA, DIAGRAM_VIEW, GtkWidget)

GtkWidget *ha_diagram_view_new(void);
/* Takes a reference; NULL shows nothing. The zoom is kept if the axes are titled as before. */
void ha_diagram_view_set_diagram(HaDiagramView *self, HaDiagram *diagram);
HaDiagram *ha_diagram_view_get_diagram(HaDiagramView *self);
void ha_diagram_view_reset_zoom(HaDiagramView *self);
/* NULL if nothing is shown. It lasts until the diagram, the zoom or the size changes. */
const HaDiagramLayout *ha_diagram_view_get_layout(HaDiagramView *self);
/* As it is zoomed. NULL if nothing is shown. Without a widget, see ha_picture_of_diagram(). */
HaPicture *ha_diagram_view_picture(HaDiagramView *self);
