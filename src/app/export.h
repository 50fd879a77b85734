/* CSV from the window. */
#pragma once

#include "app/simulation.h"
#include "exchange/csv.h"

typedef struct {
  const char *const *names; /* NULL for the usual ones */
  gint64 points;            /* as in HaSettings; negative for the model's own */
  HaCsvStyle style;
} HaCsvOptions;

/* The plotted variables; else the states, and then any others that are charted unasked. */
GStrv ha_export_usual_names(const HaStudy *study);
/* Asks for a file, then runs the model afresh into it. The options are copied. */
void ha_export_csv_with(HaSession *session, GtkWindow *window, HaCsvOptions options);
/* The usual names, as `halfarrow-cli run` would write them. */
void ha_export_csv(HaSimulation *simulation, GtkWindow *window);
