/* The side panel: the selection, or with nothing selected the declarations of the model or of the
 * component being edited. Its signal "finished" asks for the focus to go back to the drawing. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_INSPECTOR (ha_inspector_get_type())
G_DECLARE_FINAL_TYPE(HaInspector, ha_inspector, HA, INSPECTOR, AdwBin)

GtkWidget *ha_inspector_new(HaSession *session);
