/* Dragging a piece onto the canvas. The drag chooses the piece as a click would, and carries only
 * the canvas that it is meant for. */
#include "app/canvas-arranging.h"

static const char PIECE_KEY[] = "dragged-piece";

static GdkContentProvider *prepare(GtkDragSource *source, double x, double y, HaCanvas *self) {
  return gdk_content_provider_new_typed(HA_TYPE_CANVAS, self);
}

static void begin(GtkDragSource *source, GdkDrag *drag, HaCanvas *self) {
  GtkWidget *widget = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(source));
  GtkWidget *popover = gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER);
  /* The canvas shows the piece itself, where it would go. */
  g_autoptr(GdkPaintable) no_icon = gdk_paintable_new_empty(1, 1);
  gtk_drag_source_set_icon(source, no_icon, 0, 0);
  if (popover)
    gtk_popover_popdown(GTK_POPOVER(popover));
  self->tool.dropping = true;
  ha_canvas_set_piece(self, g_object_get_data(G_OBJECT(source), PIECE_KEY));
}

static void end(HaCanvas *self) {
  self->tool.dropping = false;
  ha_canvas_set_piece(self, NULL);
}

void ha_canvas_offer_piece(HaCanvas *self, GtkWidget *widget, const HaPiece *piece) {
  GtkDragSource *source = gtk_drag_source_new();
  g_object_set_data_full(G_OBJECT(source), PIECE_KEY, g_memdup2(piece, sizeof *piece), g_free);
  g_signal_connect_object(source, "prepare", G_CALLBACK(prepare), self, 0);
  g_signal_connect_object(source, "drag-begin", G_CALLBACK(begin), self, 0);
  g_signal_connect_object(source, "drag-end", G_CALLBACK(end), self, G_CONNECT_SWAPPED);
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(source), GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(source));
}

static GdkDragAction follow(GtkDropTarget *target, double x, double y, HaCanvas *self) {
  self->pointer = (HaPoint){x, y};
  self->pointer_inside = true;
  ha_canvas_refresh(self);
  return ha_canvas_get_piece(self) ? GDK_ACTION_COPY : 0;
}

static void leave(HaCanvas *self) {
  self->pointer_inside = false;
  ha_canvas_refresh(self);
}

static gboolean drop(GtkDropTarget *target, const GValue *value, double x, double y,
                     HaCanvas *self) {
  if (g_value_get_object(value) != self || !ha_canvas_get_piece(self))
    return FALSE;
  self->pointer = (HaPoint){x, y};
  gtk_widget_grab_focus(self->area);
  ha_canvas_place(self, false);
  return TRUE;
}

void ha_canvas_install_dropping(HaCanvas *self) {
  GtkDropTarget *target = gtk_drop_target_new(HA_TYPE_CANVAS, GDK_ACTION_COPY);
  g_signal_connect(target, "enter", G_CALLBACK(follow), self);
  g_signal_connect(target, "motion", G_CALLBACK(follow), self);
  g_signal_connect_swapped(target, "leave", G_CALLBACK(leave), self);
  g_signal_connect(target, "drop", G_CALLBACK(drop), self);
  gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(target));
}
