/* Fits in the Studies pane. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_FIT_PAGE (ha_fit_page_get_type())
G_DECLARE_FINAL_TYPE(HaFitPage, ha_fit_page, HA, FIT_PAGE, AdwBin)

/* `switcher` goes above its form. */
GtkWidget *ha_fit_page_new(HaSession *session, GtkWidget *switcher);
