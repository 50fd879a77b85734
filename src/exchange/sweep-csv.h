/* Runs a sweep into a table. */
#pragma once

#include "exchange/csv.h"
#include "run/sweep.h"

typedef enum {
  HA_SWEEP_MEASURES, /* a row for each case */
  HA_SWEEP_CURVES,   /* a row for each case and time */
  HA_SWEEP_BANDS,    /* a row for each time */
} HaSweepTable;

typedef struct {
  HaSweepTable table;
  HaCsvStyle style;
  const HaGraph *graph; /* for the variables' units */
  bool headless;        /* as a shard is that follows another */
  /* For bands. The settings give their times: at least one, and at most ha_bands_most_times(). */
  const double *percents;
  guint n_percents;
  HaSettings settings;
} HaSweepCsv;

/* The sweep's `take`, which may be NULL, hears each case too. Errors are G_IO_ERRORs, cancelling
 * included. */
bool ha_sweep_write_csv(const HaSweep *sweep, const HaSweepCsv *csv, FILE *stream,
                        GCancellable *cancellable, GError **error);
