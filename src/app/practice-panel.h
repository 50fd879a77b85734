/* Practice: the canvas hides its strokes, the user places them, and this says how each was judged.
 * It lasts as long as the panel does. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_PRACTICE_PANEL (ha_practice_panel_get_type())
G_DECLARE_FINAL_TYPE(HaPracticePanel, ha_practice_panel, HA, PRACTICE_PANEL, AdwBin)

/* The session must have a study. */
GtkWidget *ha_practice_panel_new(HaSession *session);
/* Gives the canvas back at once, however long the widget lingers. */
void ha_practice_panel_stop(HaPracticePanel *self);
