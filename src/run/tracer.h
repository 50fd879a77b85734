/* Chooses the instants at which straight lines between rows show the curves truly. Even rows do
 * not: they miss a short pulse, and turn a fast ripple into a slow wave. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A row is the time, then the variables. Either function ends the trace by returning false. */
typedef struct {
  bool (*evaluate)(double t, double *row, gpointer data);
  bool (*take)(const double *row, gpointer data);
  gpointer data;
} HaTraceSource;

typedef struct HaTracer HaTracer;

/* Among a trace's rows are this many evenly spaced ones, so that values can be read at round times.
 */
enum { HA_TRACE_EVEN_ROWS = 1001 };

HaTracer *ha_tracer_new(guint n_variables, double start, double stop, HaTraceSource source);
/* For a logarithmic time axis: adds rows at even ratios from `first`, which is positive. */
void ha_tracer_add_decades(HaTracer *tracer, double first);
void ha_tracer_free(HaTracer *tracer);

/* Begins a smooth stretch with this row: at the start, and after each event. */
bool ha_tracer_restart(HaTracer *tracer, const double *row);
/* Goes on from the last row to time `t`. */
bool ha_tracer_advance(HaTracer *tracer, double t);
