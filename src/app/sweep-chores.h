/* The work that the page of sweeps has done on another thread. */
#pragma once

#include "app/sweep-form.h"
#include "app/workbench.h"
#include "exchange/sweep-csv.h"
#include "run/sweep-record.h"

typedef struct {
  HaDocument *document; /* a snapshot */
  HaSweepOrder order;
  char *variable;
  guint64 most_cases; /* with more, it only counts them */
  /* Found by the worker. */
  guint64 n_cases;
  HaSweepRecord *record; /* atomic; NULL if they were too many */
} HaSweepRun;

/* Each gives a chore without `done` and `owner`. Its data is a copy of `run`, which owns what that
 * points at. */
HaChore ha_sweep_chore_run(HaSweepRun run);

typedef struct {
  HaSweepRecord *record;
  HaStudy *study;
  HaSweepTable table;
  char *path, *name;
  int n_done; /* atomic */
} HaSweepExport;

/* Runs the record's cases again, into the file. */
HaChore ha_sweep_chore_export(HaSweepExport export);
