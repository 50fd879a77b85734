/* The power on the canvas at a chosen instant, the energy over time, and the elements' activity. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_POWER_PANE (ha_power_pane_get_type())
G_DECLARE_FINAL_TYPE(HaPowerPane, ha_power_pane, HA, POWER_PANE, AdwBin)

GtkWidget *ha_power_pane_new(HaSession *session);
