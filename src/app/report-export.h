/* The report, from the window. */
#pragma once

#include "app/session.h"

/* Asks for a file, then runs the model afresh and writes its report there, on a worker thread.
 * `name` stands for the title, if the model has none. */
void ha_export_report(GtkWindow *window, HaSession *session, const char *name);
