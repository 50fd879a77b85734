/* The model's steady state, modes, transfer functions and frequency responses. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_ANALYSIS_PANE (ha_analysis_pane_get_type())
G_DECLARE_FINAL_TYPE(HaAnalysisPane, ha_analysis_pane, HA, ANALYSIS_PANE, AdwBin)

GtkWidget *ha_analysis_pane_new(HaSession *session);
