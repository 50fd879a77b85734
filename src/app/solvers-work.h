/* One round of the Solvers pane's work: what was asked, and what the worker found. */
#pragma once

#include "analysis/lab.h"
#include "draw/diagram.h"

/* More could not be told apart by colour. */
enum { HA_SOLVERS_MOST_METHODS = 6 };

typedef enum {
  HA_SOLVERS_CURVES,
  HA_SOLVERS_STEPS,
  HA_SOLVERS_STABILITY,
  HA_SOLVERS_WORK,
  HA_SOLVERS_TABLEAUS,
  HA_N_SOLVERS_VIEWS,
} HaSolversView;

/* It owns all that it points at, but the methods and `name`. */
typedef struct {
  HaStudy *study;
  double *values;
  HaSolversView view;
  guint n_methods;
  const HaMethodInfo *methods[HA_SOLVERS_MOST_METHODS];
  double step, rtol;
  bool all_fixed; /* adaptive methods take that step too */
  char *wish;     /* for a variable; may be NULL */
  HaLab *lab;     /* the last round's, or NULL; then this round's, or NULL if it failed */

  GStrv names; /* to choose from */
  const char *name;
  HaDiagnostics *diagnostics;
  HaDiagram *diagram;
  char *notice;
  char *verdicts[HA_SOLVERS_MOST_METHODS]; /* a line on each method; NULL if there is none */
  char *details[HA_SOLVERS_MOST_METHODS];
} HaSolversWork;

void ha_solvers_work_run(gpointer work, GCancellable *cancellable);
void ha_solvers_work_free(gpointer work);
