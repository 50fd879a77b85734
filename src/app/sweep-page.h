/* Sweeps in the Studies pane. A small one follows the form and the model by itself. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_SWEEP_PAGE (ha_sweep_page_get_type())
G_DECLARE_FINAL_TYPE(HaSweepPage, ha_sweep_page, HA, SWEEP_PAGE, AdwBin)

/* `switcher` goes above its form. */
GtkWidget *ha_sweep_page_new(HaSession *session, GtkWidget *switcher);
