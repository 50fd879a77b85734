/* Extremes and time-weighted averages of a run's variables, taken as it runs. Rows that were chosen
 * or thinned for drawing would not give them truly. */
#pragma once

#include "run/tracer.h"

typedef struct {
  double first, last;
  double low, high;
  double mean, rms;
  bool rough; /* it changes too fast to be followed, so all but the first two are estimates */
} HaSummary;

typedef struct HaTally HaTally;

HaTally *ha_tally_new(guint n_variables);
void ha_tally_free(HaTally *tally);

/* Takes the next row of a trace, and has `source` evaluate the stretch since the last. False if
 * that failed. */
bool ha_tally_add(HaTally *tally, const double *row, const HaTraceSource *source);
/* The rows must have covered some time. */
HaSummary ha_tally_summary(const HaTally *tally, guint variable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaTally, ha_tally_free)
