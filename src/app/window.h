/* A window: the start page, or one model with its canvas, inspector and panes. */
#pragma once

#include "app/simulation.h"

#include <adwaita.h>

#define HA_TYPE_WINDOW (ha_window_get_type())
G_DECLARE_FINAL_TYPE(HaWindow, ha_window, HA, WINDOW, AdwApplicationWindow)

/* Shows the start page. */
HaWindow *ha_window_new(GtkApplication *application);
/* NULL while the start page shows. */
HaSession *ha_window_get_session(HaWindow *self);
HaSimulation *ha_window_get_simulation(HaWindow *self);

/* Presents the window that has the file already; else this one, if it holds no work; else a new
 * one. A file that does not exist is a new model, to be saved there. */
void ha_window_open(HaWindow *self, GFile *file);
/* Asks about each draft that a crash has left, if there is any. */
void ha_window_offer_drafts(HaWindow *self);
