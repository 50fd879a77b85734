/* One simulation, from a study to rows of numbers. */
#pragma once

#include "derive/instance.h"
#include "derive/study.h"
#include "run/gauge.h"
#include "run/tally.h"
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
  /* Rows for drawing instead of even ones: as many as the curves need, and two at each event, the
   * first with the values before it. */
  bool trace;
  /* Hears advice on stability as soon as there is some, long before a slow run ends. May be NULL.
   */
  void (*take_advice)(const HaDiagnostics *advice, gpointer data);
  /* If from < to, traced or even rows cover only that part of the run, and it ends there. The
   * solver's steps stay those of the whole run. */
  double from, to;
  HaTally *tally; /* of a trace; may be NULL */
  double
      decades_from; /* if positive, a trace is for a logarithmic time axis that may begin there */
  /* If not NULL, rows come at these times instead of even ones. They never fall. Those outside the
   * run get no row. */
  const double *times;
  gsize n_times;
  HaGauge *gauge; /* is reset, and then measures the run; may be NULL */
  /* An instance of the study with these variables, which spares compiling them; may be NULL. */
  const HaInstance *prototype;
  /* Sees each row of a trace before `take_row` does, with a `source` that evaluates the stretch
   * since the last row, which lies within one step. False if that failed. May be NULL. */
  bool (*take_stretch)(const double *row, const HaTraceSource *source, gpointer data);
} HaRunRequest;

typedef enum {
  HA_RUN_DONE,
  HA_RUN_CANCELLED,
  HA_RUN_BAD_MODEL, /* settings, names or start values */
  HA_RUN_GAVE_UP,   /* the rows so far stand */
} HaRunOutcome;

/* Runs on the calling thread. Failures and advice on stability go to `diagnostics`. A bad model
 * gives no row, and a run of one point gives the row at the stop time. `cancellable` and `stats`
 * may be NULL. */
HaRunOutcome ha_run(const HaRunRequest *request, GCancellable *cancellable, HaStats *stats,
                    HaDiagnostics *diagnostics);

/* The plotted variables, else the states. */
GStrv ha_run_default_names(const HaStudy *study);

/* Checks the settings, as ha_run() does, and turns them into the integrator's. */
bool ha_run_options(const HaSettings *settings, HaIntegratorOptions *options,
                    HaDiagnostics *diagnostics);

/* As in: 120 steps, 3 rejections, … With `all` false, counts of zero are left out. */
char *ha_run_describe_stats(const HaStats *stats, bool all);
