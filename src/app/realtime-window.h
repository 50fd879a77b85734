/* Runs a session's model in real time, in a window beside the model's own. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_REALTIME_WINDOW (ha_realtime_window_get_type())
G_DECLARE_FINAL_TYPE(HaRealtimeWindow, ha_realtime_window, HA, REALTIME_WINDOW, AdwWindow)

/* A parent has at most one. Nothing runs, and no link is opened, until the user starts it. */
void ha_realtime_window_present(GtkWindow *parent, HaSession *session);
/* Ends its run, as the parent's model goes. */
void ha_realtime_window_close(GtkWindow *parent);
