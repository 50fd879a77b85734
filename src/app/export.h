/* CSV from the window. */
#pragma once

#include "app/simulation.h"
#include "exchange/csv.h"

typedef struct {
  const char *const *names; /* NULL for the plotted variables, else the states */
  gint64 points;            /* as in HaSettings; negative for the model's own */
  HaCsvStyle style;
} HaCsvOptions;

/* Asks for a file, then runs the model afresh into it. The options are copied. */
void ha_export_csv_with(HaSession *session, GtkWindow *window, HaCsvOptions options);
/* Gives the same bytes as `halfarrow-cli run` with no options. */
void ha_export_csv(HaSimulation *simulation, GtkWindow *window);
