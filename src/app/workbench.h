/* What the pages of sweeps and fits share: a form beside a chart, and a button that starts work on
 * another thread or stops it.
 *
 * Signal "start": that button was pressed while nothing ran. */
#pragma once

#include "draw/diagram.h"

#include <adwaita.h>

#define HA_TYPE_WORKBENCH (ha_workbench_get_type())
G_DECLARE_FINAL_TYPE(HaWorkbench, ha_workbench, HA, WORKBENCH, GtkBox)

/* `switcher` goes above the form, and `verb` on the button. */
HaWorkbench *ha_workbench_new(GtkWidget *switcher, const char *verb);
GtkBox *ha_workbench_get_form(HaWorkbench *self);
/* The bar above the chart. */
GtkBox *ha_workbench_get_tools(HaWorkbench *self);

/* In place of the chart. Plain text. */
void ha_workbench_show_status(HaWorkbench *self, const char *title, const char *description);
/* `warning` may be NULL. */
void ha_workbench_show_diagram(HaWorkbench *self, HaDiagram *diagram, const char *warning);
/* Fades the chart, until another is shown. */
void ha_workbench_set_stale(HaWorkbench *self, bool stale);

typedef struct {
  /* On the worker. */
  bool (*work)(gpointer data, GCancellable *cancellable, GError **error);
  /* From 0 to 1, and called meanwhile; NULL if that is not known. */
  double (*progress)(gpointer data);
  /* Not called if other work has taken its place, or the workbench has gone. `error` is NULL on
   * success, and G_IO_ERROR_CANCELLED if the user stopped it. */
  void (*done)(gpointer owner, gpointer data, const GError *error);
  gpointer owner;
  gpointer data;
  GDestroyNotify release; /* of the data */
} HaChore;

/* Cancels what is running. */
void ha_workbench_start(HaWorkbench *self, HaChore chore);
void ha_workbench_abandon(HaWorkbench *self);
