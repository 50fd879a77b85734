/* A table of modes. The elements of the one under the pointer, or else of the selected one, are
 * pointed at in the session. */
#pragma once

#include "analysis/modes.h"
#include "app/session.h"

#define HA_TYPE_MODES_VIEW (ha_modes_view_get_type())
G_DECLARE_FINAL_TYPE(HaModesView, ha_modes_view, HA, MODES_VIEW, GtkBox)

HaModesView *ha_modes_view_new(HaSession *session);
/* Nothing of them is kept. */
void ha_modes_view_show(HaModesView *self, const HaModes *modes);
