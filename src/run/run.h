/* One simulation, from a study to rows of numbers. */
#pragma once

#include "derive/study.h"
#include "solve/integrator.h"

#include <gio/gio.h>

typedef struct {
  HaStudy *study; /* must have a system */
  HaSettings settings;
  const double *values;     /* parameter values by symbol, or NULL for the graph's own */
  const char *const *names; /* the variables, NULL-terminated */
  /* Takes a row: the time, then the variables. False ends the run as cancelled. */
  bool (*take_row)(const double *row, gpointer data);
  gpointer data;
} HaRunRequest;

typedef enum {
  HA_RUN_DONE,
  HA_RUN_CANCELLED,
  HA_RUN_BAD_MODEL, /* settings, names or start values */
  HA_RUN_GAVE_UP,   /* the rows so far stand */
} HaRunOutcome;

/* Runs on the calling thread. Failures and advice on stability go to `diagnostics`. */
HaRunOutcome ha_run(const HaRunRequest *request, GCancellable *cancellable, HaStats *stats,
                    HaDiagnostics *diagnostics);

/* The plotted variables, else the states. */
GStrv ha_run_default_names(const HaStudy *study);
