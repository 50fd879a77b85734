/* Fits knobs to measured columns by least squares. Each column counts by the inverse of its own
 * scatter, so neither its unit nor its size has a say. */
#pragma once

#include "model/data.h"
#include "run/results.h"
#include "run/rig.h"

#define HA_FIT_ERROR (ha_fit_error_quark())
GQuark ha_fit_error_quark(void);
typedef enum { HA_FIT_ERROR_REQUEST, HA_FIT_ERROR_DATA, HA_FIT_ERROR_RUN } HaFitError;

typedef struct {
  char *variable, *column;
  char *unit;             /* may be NULL */
  GArray *times, *values; /* of doubles, in SI */
  double rms;             /* of its residuals, once solved */
} HaFitColumn;

typedef struct {
  GPtrArray *knobs;    /* of HaKnob, whose present values are where the search starts */
  GPtrArray *columns;  /* of HaFitColumn */
  GPtrArray *warnings; /* sentences */
  int n_runs;          /* so far; atomic */

  /* Once solved. By knob, in SI. */
  double *values;
  double *errors;       /* standard; infinite where the data do not determine the knob */
  double *correlations; /* a row a knob; NAN for those */
  bool converged;
  HaResults *before, *after; /* the curves at the start and at the fit; a variable a column */
} HaFit;

HaFit *ha_fit_new(void);
void ha_fit_free(HaFit *fit);

/* In all of these, `graph` is the document's. */
bool ha_fit_add_knob(HaFit *fit, const HaDocument *document, const HaGraph *graph, const char *name,
                     GError **error);
bool ha_fit_add_column(HaFit *fit, const HaGraph *graph, const HaData *data, const char *column,
                       const char *variable, GError **error);
/* Adds the data that the model's charts show against time. */
void ha_fit_add_overlays(HaFit *fit, const HaGraph *graph);

/* The names of the columns other than the time. */
GStrv ha_fit_list_columns(const HaGraph *graph, const HaData *data);
/* The variable that one of those is named after; or the only plotted one, if it is the only column;
 * or NULL. */
char *ha_fit_guess_variable(const HaStudy *study, char **columns, guint index);

/* Once only. The runs are far more exact than usual, unless the adjuster says otherwise. An error
 * may be G_IO_ERROR_CANCELLED. */
bool ha_fit_solve(HaFit *fit, const HaDocument *document, const HaGraph *graph, HaAdjuster adjuster,
                  GCancellable *cancellable, GError **error);

/* Writes the values into the model as one edit, or changes nothing. */
bool ha_fit_apply(const HaFit *fit, HaDocument *document, GError **error);
/* As in 2.013 ± 0.004 kg, in the knob's written unit. */
char *ha_fit_describe_value(const HaFit *fit, guint knob);
/* How well it is fitted, in a sentence. */
char *ha_fit_describe_column(const HaFit *fit, guint column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaFit, ha_fit_free)
