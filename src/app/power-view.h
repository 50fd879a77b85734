/* One run's energy: its chart and ranking, and a time whose power the canvas shows for as long as
 * this is on the screen. */
#pragma once

#include "analysis/energy.h"
#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_POWER_VIEW (ha_power_view_get_type())
G_DECLARE_FINAL_TYPE(HaPowerView, ha_power_view, HA, POWER_VIEW, AdwBin)

GtkWidget *ha_power_view_new(HaSession *session);
/* Takes the energy, which must cover some time. Call it before the view is shown. */
void ha_power_view_show(HaPowerView *self, HaEnergy *energy);
