/* Tells what an export or an import had to say. */
#pragma once

#include "base/diagnostic.h"

#include <gtk/gtk.h>

/* Shows the notes that are at least that grave. */
void ha_show_notes(GtkWindow *window, const char *heading, const HaDiagnostics *notes,
                   HaSeverity least);
