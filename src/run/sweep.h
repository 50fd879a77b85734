/* Runs many cases of a rig on all cores, and hands them over in order. Nothing in them depends on
 * the number of threads, and only a few batches a thread are held at once. */
#pragma once

#include "run/rig.h"

typedef struct {
  guint64 index; /* from 0 */
  HaKnobValue *values;
  bool failed;
  char *message;    /* why; or else a warning, or NULL */
  double *measures; /* a row of metrics for each variable; NAN if it failed */
  GArray *rows;     /* of doubles: the time, then the variables. If it failed, those so far. */
} HaCase;

typedef struct {
  const HaRig *rig;
  guint64 first, count;
  /* Is called on any thread. */
  void (*choose)(guint64 index, HaKnobValue *values, gconstpointer source);
  gconstpointer source;
  const HaMetric *metrics;
  guint n_metrics;
  /* Rows are kept as the settings ask, or else at these times, or else not at all. */
  bool even_rows;
  const double *times;
  gsize n_times;
  guint n_threads; /* 0 for one a core */
  /* Is called on any thread, but for one case at a time. False ends the sweep. */
  bool (*take)(const HaCase *taken, gpointer data);
  gpointer data;
} HaSweep;

/* Returns when it is over: false if that is before the last case. `cancellable` may be NULL. */
bool ha_sweep_run(const HaSweep *sweep, GCancellable *cancellable);

/* Narrows it to one of `n_shards` runs of consecutive cases, counted from 0. */
void ha_sweep_take_shard(HaSweep *sweep, guint32 shard, guint32 n_shards);
