/* The model's state equations, typeset. They are worked out only while the pane is shown. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_EQUATIONS_PANE (ha_equations_pane_get_type())
G_DECLARE_FINAL_TYPE(HaEquationsPane, ha_equations_pane, HA, EQUATIONS_PANE, AdwBin)

GtkWidget *ha_equations_pane_new(HaSession *session);
