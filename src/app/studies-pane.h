/* Sweeps and fits, a page each. Its widgets are made when it is first shown. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_STUDIES_PANE (ha_studies_pane_get_type())
G_DECLARE_FINAL_TYPE(HaStudiesPane, ha_studies_pane, HA, STUDIES_PANE, AdwBin)

GtkWidget *ha_studies_pane_new(HaSession *session);
