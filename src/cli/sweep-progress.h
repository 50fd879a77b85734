/* What a sweep tells on standard error: how far it is, and which cases went wrong. */
#pragma once

#include "cli/command.h"
#include "run/sweep.h"

typedef struct {
  const HaSweep *sweep;
  bool shown, in_place;
  bool line_open;
  gint64 last_shown;
  guint64 n_done, n_failed, n_warned;
} HaSweepProgress;

/* Unless `forced`, progress is shown only on a terminal that the table does not go to. */
HaSweepProgress ha_sweep_progress_make(const HaSweep *sweep, bool forced, bool table_on_stdout);
/* Fits HaSweep.take. */
bool ha_sweep_progress_take(const HaCase *taken, gpointer progress);
/* Sums up the failures, if there were any. */
HaExit ha_sweep_progress_end(HaSweepProgress *progress);
