/* One round of the Analysis pane's work: what was asked, and what the worker found. */
#pragma once

#include "analysis/modes.h"
#include "analysis/transfer.h"
#include "draw/diagram.h"

enum { HA_ANALYSIS_MOST_STATES = 400 };

typedef enum {
  HA_ANALYSIS_MODES,
  HA_ANALYSIS_POINT,
  HA_ANALYSIS_TRANSFER,
  HA_ANALYSIS_POLES,
  HA_ANALYSIS_BODE,
  HA_ANALYSIS_NYQUIST,
  HA_N_ANALYSIS_VIEWS,
} HaAnalysisView;

/* Reference-counted. It owns all that it points at, but `input` and `output`. */
typedef struct {
  HaDocument *document;
  HaAnalysisView view;
  HaLinearPoint point;
  double time;
  bool in_hertz;
  char *wished_input, *wished_output; /* may be NULL */

  GStrv inputs, outputs;      /* to choose from; NULL if the model has no equations */
  const char *input, *output; /* among those, or NULL */
  HaDiagnostics *diagnostics;
  bool not_steady;      /* there is no steady state, and the start has taken its place */
  HaLinearModel *model; /* NULL if it failed; the rest also where the view does not need them */
  HaModes *modes;
  HaTransfer *transfer;
  char *name; /* of that */
  HaDiagram *diagram;
} HaAnalysisWork;

HaAnalysisWork *ha_analysis_work_new(void);
void ha_analysis_work_release(gpointer work);
void ha_analysis_work_run(gpointer work, GCancellable *cancellable);
