/* The manual, in a window of its own. Its pages are made from docs/ by build-aux/make-manual.py. */
#pragma once

#include <adwaita.h>

#define HA_TYPE_MANUAL (ha_manual_get_type())
G_DECLARE_FINAL_TYPE(HaManual, ha_manual, HA, MANUAL, AdwWindow)

/* An application has at most one. */
void ha_manual_present(GtkApplication *application);
