/* One run for the charts: what it was asked for, and what it has found so far. Reference-counted;
 * a worker runs it while the main thread draws it. */
#pragma once

#include "draw/chart.h"
#include "run/results.h"
#include "run/run.h"

typedef enum { HA_JOB_CURVES, HA_JOB_TALLY, HA_JOB_ROWS } HaJobKind;

typedef struct HaJob HaJob;
struct HaJob {
  HaJobKind kind;
  HaJob *whole; /* the job that this is a part of, or NULL */
  HaRange span;
  bool log_time;
  HaTally *tally; /* NULL unless of that kind */
  HaStudy *study;
  double *values;
  GArray *charts;       /* of HaChart, with no range: the `plot` lines, else those suggested */
  GArray *chart_ids;    /* of HaId: each chart's `plot` line, or HA_NO_ID */
  GArray *curves;       /* of HaCurve: each chart's, then any that it is against */
  GArray *overlays;     /* of HaOverlay: the measured data of all the charts */
  GPtrArray *suggested; /* the names of curves that no line asked for; may be NULL */
  guint n_left_out;     /* variables beyond what the charts can hold */
  HaResults *results;
  GCancellable *cancellable;
  gint64 began;   /* monotonic time */
  bool abandoned; /* its model has gone; for the main thread only */

  /* Written by the worker, and read through the functions below. */
  int progress;
  HaDiagnostics *advice;

  /* The worker's until the main thread sets `ended`. */
  HaRunOutcome outcome;
  HaStats stats;
  HaDiagnostics *diagnostics;
  bool ended;
};

/* The study must have a system. The values are copied. */
HaJob *ha_job_new(HaStudy *study, const double *values);
/* The same run again, for a closer look at a span that it has covered. */
HaJob *ha_job_new_part(HaJob *whole, HaRange span, HaJobKind kind);
/* Before it runs: its curves take the colours that they had in `earlier`, and new ones avoid those.
 */
void ha_job_keep_colours(HaJob *job, const HaJob *earlier);
HaJob *ha_job_ref(HaJob *job);
void ha_job_unref(HaJob *job);

/* On the worker. */
void ha_job_run(HaJob *job);

/* What its rows so far cover of the span; low >= high if nothing. */
HaRange ha_job_clip(const HaJob *job, HaRange span);
/* The span as a time axis shows it. A logarithmic one cannot begin at 0, and so begins a little
 * before the curves first move. */
HaRange ha_job_shown_span(const HaJob *job, HaRange span);
/* Its rows so far, over a span. The charts are the caller's copy of its own. */
HaFigure ha_job_figure(const HaJob *job, const GArray *charts, HaRange span);
/* Whether an earlier curve is of the same variable. */
bool ha_job_repeats(const HaJob *job, guint curve);
/* From 0 to 1. */
double ha_job_progress(const HaJob *job);
/* Advice on stability, or NULL while there is none. */
HaDiagnostics *ha_job_advice(HaJob *job);
/* Seconds, if any curve has a unit; else NULL. */
const char *ha_job_time_unit(const HaJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaJob, ha_job_unref)
