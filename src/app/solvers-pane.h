/* The solver laboratory: several methods on the open model, side by side. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_SOLVERS_PANE (ha_solvers_pane_get_type())
G_DECLARE_FINAL_TYPE(HaSolversPane, ha_solvers_pane, HA, SOLVERS_PANE, AdwBin)

GtkWidget *ha_solvers_pane_new(HaSession *session);
