/* Measures a run's variables over the solver's own steps, so no output grid has a say. A step that
 * is smooth costs four evaluations, which suits thousands of runs; a tally, which rides on a trace,
 * takes some tens of thousands a run. */
#pragma once

#include "run/tracer.h"

typedef enum {
  HA_METRIC_FINAL,
  HA_METRIC_PEAK, /* the largest magnitude */
  HA_METRIC_MIN,
  HA_METRIC_MAX,
  HA_METRIC_MEAN,
  HA_METRIC_RMS,
  /* The last time at which it is further from its final value than 2 % of the furthest that it has
   * been. NAN if that is in the last fifth of the run: it has not been seen to settle. */
  HA_METRIC_SETTLING,
  HA_N_METRICS,
} HaMetric;

extern const HaMetric ha_all_metrics[HA_N_METRICS];

/* As on the command line. */
const char *ha_metric_name(HaMetric metric);
/* Translated, in lower case. */
const char *ha_metric_title(HaMetric metric);

typedef struct HaGauge HaGauge;

/* Only those metrics can be read. */
HaGauge *ha_gauge_new(guint n_variables, const HaMetric *metrics, guint n_metrics);
void ha_gauge_free(HaGauge *gauge);
/* Makes it ready for another run. */
void ha_gauge_reset(HaGauge *gauge, double start, double stop);

/* Each has `source` evaluate rows, and is false if that failed. */
/* Begins a smooth stretch: at the start, and after each event. */
bool ha_gauge_restart(HaGauge *gauge, double t, const HaTraceSource *source);
bool ha_gauge_advance(HaGauge *gauge, double t, const HaTraceSource *source);

/* After a whole run. */
double ha_gauge_read(const HaGauge *gauge, guint variable, HaMetric metric);
/* It changed too fast to be followed, so all but its final value are estimates. */
bool ha_gauge_is_rough(const HaGauge *gauge, guint variable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaGauge, ha_gauge_free)
