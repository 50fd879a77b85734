/* The model's values at a fit's points, which are numbered through its columns in turn. */
#pragma once

#include "analysis/fit.h"

typedef struct HaFitRuns HaFitRuns;

/* Leaves out of the fit's columns the points that lie before the run. */
HaFitRuns *ha_fit_runs_new(HaFit *fit, const HaDocument *document, const HaGraph *graph,
                           HaAdjuster adjuster, GCancellable *cancellable, GError **error);
void ha_fit_runs_free(HaFitRuns *runs);

int ha_fit_runs_n_points(const HaFitRuns *runs);
/* `values` has a row of knobs for each case, and `model` gets a row of points: all NAN where the
 * case fails. False if cancelled. */
bool ha_fit_runs_evaluate(HaFitRuns *runs, const double *values, guint n_cases, double *model);
/* Why the latest case that failed did. */
const char *ha_fit_runs_failure(const HaFitRuns *runs);
/* Curves for drawing, as far as the run gets. */
HaResults *ha_fit_runs_trace(HaFitRuns *runs, const double *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaFitRuns, ha_fit_runs_free)
