/* Exports a model's results as CSV. */
#pragma once

#include "app/simulation.h"

/* Asks for a file, then runs the document as it stands into it, just as the command line would.
 * The charts' rows play no part, so they cannot pass for results when stale or cut short. */
void ha_export_csv(HaSimulation *simulation, GtkWindow *window);
