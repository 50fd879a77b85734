/* The frame of a pane that works things out from the model: a list of views, the view, and a column
 * of controls. It runs the pane's work on a worker thread whenever the model or the view changes,
 * one piece at a time, and only while it is on the screen. */
#pragma once

#include "app/diagram-view.h"
#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_DESK (ha_desk_get_type())
G_DECLARE_FINAL_TYPE(HaDesk, ha_desk, HA, DESK, AdwBin)

typedef struct {
  /* Gathers what `run` needs, or returns NULL for no work. The study has a system. */
  gpointer (*plan)(gpointer pane, HaStudy *study);
  void (*run)(gpointer work, GCancellable *cancellable); /* on the worker */
  void (*show)(gpointer pane, gpointer work);            /* unless it was cancelled */
  GDestroyNotify release;                                /* on either thread */
} HaDeskTrade;

/* The trade is static, and the pane is to be its parent. */
HaDesk *ha_desk_new(HaSession *session, const HaDeskTrade *trade, gpointer pane);

/* Views are counted in the order added. Each is put in a scrolled window. */
void ha_desk_add_view(HaDesk *self, const char *title, GtkWidget *view);
HaDiagramView *ha_desk_add_chart(HaDesk *self, const char *title, const char *label);
guint ha_desk_get_view(HaDesk *self);
/* Returns its row. Without a title the control has the row to itself. */
GtkWidget *ha_desk_add_control(HaDesk *self, const char *title, GtkWidget *control);

/* After a control has changed. */
void ha_desk_refresh(HaDesk *self);
/* The views, under a notice unless that is NULL or empty. */
void ha_desk_show_views(HaDesk *self, const char *notice);
/* In place of the views. */
void ha_desk_show_message(HaDesk *self, const char *title, const char *text);
