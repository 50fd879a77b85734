/* A sweep of one variable, kept for drawing: every case's measures, percentiles over all the cases,
 * and the curves of a few. */
#pragma once

#include "run/cases.h"

enum { HA_RECORD_MOST_CASES = 100000, HA_RECORD_MOST_CURVES = 24, HA_RECORD_N_PERCENTS = 5 };

/* 5, 25, 50, 75 and 95. */
extern const double ha_record_percents[HA_RECORD_N_PERCENTS];

typedef struct {
  HaCases *cases;
  char *variable, *unit; /* the unit may be NULL */
  HaSettings settings;   /* the model's, with the number of times that the percentiles have */
  guint count;
  int n_done; /* so far; atomic */

  /* Once it has run. */
  HaRig *rig;
  double *measures; /* a row of all the metrics for each case */
  guint n_failed, n_warned;
  char *first_failure, *first_warning; /* each with its case's values; may be NULL */
  double *times, *percentiles[HA_RECORD_N_PERCENTS];
  guint n_curves;
  guint curve_cases[HA_RECORD_MOST_CURVES]; /* spread evenly through the cases */
  HaResults *curves[HA_RECORD_MOST_CURVES];
} HaSweepRecord;

/* Takes the cases, which must not be too many. `variable` is one of the graph's. */
HaSweepRecord *ha_sweep_record_new(HaCases *cases, const HaGraph *graph, const char *variable);
HaSweepRecord *ha_sweep_record_ref(HaSweepRecord *record);
void ha_sweep_record_unref(HaSweepRecord *record);

/* Once only. Errors are G_IO_ERRORs, cancelling included. */
bool ha_sweep_record_run(HaSweepRecord *record, const HaDocument *document,
                         GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaSweepRecord, ha_sweep_record_unref)
