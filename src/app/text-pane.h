/* The model as text. What is typed goes straight into the document, and every other edit comes back
 * as the smallest change of the text. It does nothing while it is off the screen.
 *
 * Its signal "finished" says that the user has pressed Escape. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_TEXT_PANE (ha_text_pane_get_type())
G_DECLARE_FINAL_TYPE(HaTextPane, ha_text_pane, HA, TEXT_PANE, AdwBin)

GtkWidget *ha_text_pane_new(HaSession *session);
/* After an undo or a redo: if the pane has the focus, its cursor goes to what has changed. */
void ha_text_pane_go_to_change(HaTextPane *self);
