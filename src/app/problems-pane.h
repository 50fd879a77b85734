/* The study's and the run's diagnostics in one list. Read-only properties, for a badge: "count" and
 * "has-errors". */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_PROBLEMS_PANE (ha_problems_pane_get_type())
G_DECLARE_FINAL_TYPE(HaProblemsPane, ha_problems_pane, HA, PROBLEMS_PANE, AdwBin)

GtkWidget *ha_problems_pane_new(HaSession *session);
