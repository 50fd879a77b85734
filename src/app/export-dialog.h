/* The choice of variables, rows and format that comes before a CSV export. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_EXPORT_DIALOG (ha_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(HaExportDialog, ha_export_dialog, HA, EXPORT_DIALOG, AdwWindow)

/* The session's study must have a system. */
void ha_export_dialog_show(HaSession *session, GtkWindow *window);
