/* Runs a model before it is exported, to learn what the export must be ready for. */
#pragma once

#include "derive/listing.h"

#include <gio/gio.h>

typedef struct {
  double start, stop, rtol;
  gint64 n_rows; /* two or more */
  bool finished, stiff;
  long n_events;
  double *start_states, *scales; /* by state of the listing; no scale is zero */
  bool *moves;                   /* by state */
  double *start_values;          /* of the symbols that were asked for */
  double *peaks;                 /* by switch: the largest size of its value */
  bool *slides;                  /* by switch */
} HaRehearsal;

/* Also notes what no export reproduces. `symbols` may be NULL. NULL, with the reason noted, if the
 * model cannot start. */
HaRehearsal *ha_rehearse(HaListing *listing, const GPtrArray *symbols, GCancellable *cancellable,
                         HaDiagnostics *notes);
void ha_rehearsal_free(HaRehearsal *rehearsal);

/* A step that no two of the run's events are likely to share. */
double ha_rehearsal_longest_step(const HaRehearsal *rehearsal);

typedef struct {
  double step;
  bool implicit; /* esdirk, else rk4 */
} HaFixedStep;

/* The cheapest that gives the outputs to about five digits; else the finest tried, with a note. */
HaFixedStep ha_rehearse_fixed_steps(const HaListing *listing, const HaRehearsal *rehearsal,
                                    GCancellable *cancellable, HaDiagnostics *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaRehearsal, ha_rehearsal_free)
