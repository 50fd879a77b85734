/* The solver laboratory: one variable of a model, found far more closely than any method on trial
 * will, and trials against it. Every run's work is bounded. */
#pragma once

#include "analysis/roots.h"
#include "derive/study.h"
#include "solve/integrator.h"

#include <gio/gio.h>

enum { HA_LAB_ROWS = 2001, HA_LAB_MOST_STATES = 200 };

typedef struct {
  const HaMethodInfo *method;
  double step; /* 0 lets an adaptive method choose */
  double rtol;
} HaTrialSetup;

typedef enum {
  HA_LAB_DONE,
  HA_LAB_BLEW_UP,
  HA_LAB_TOO_SLOW,
  HA_LAB_FAILED,
  HA_LAB_CANCELLED,
} HaLabOutcome;

typedef struct {
  HaTrialSetup setup;
  HaLabOutcome outcome;
  char *failure;  /* why, if it failed */
  double reached; /* the time */
  HaStats stats;
  guint n_rows;
  double values[HA_LAB_ROWS], errors[HA_LAB_ROWS]; /* the second are magnitudes */
  double rms_error;
  /* Of double, by accepted step: when it began, its size, and the attempts rejected before it. */
  GArray *step_times, *step_sizes, *step_rejections;
} HaLabRun;

/* Constant and reference-counted, so threads may share it. */
typedef struct {
  HaStudy *study;
  double *values;
  char *name;
  HaVariable variable;
  double times[HA_LAB_ROWS];
  HaLabRun *reference; /* trials end where it does, which may be early */
  double low, high;    /* of its values */
  double doubt;        /* its RMS distance from a run that is a hundred times less strict */
  /* Of HaComplex: at instants spread over the run. NULL beyond HA_LAB_MOST_STATES. */
  GArray *eigenvalues;
} HaLab;

/* The study must have a system and that variable. `values` may be NULL, and is copied. NULL if it
 * is cancelled, or, with a report, if the model cannot be run. */
HaLab *ha_lab_new(HaStudy *study, const double *values, const char *name, GCancellable *cancellable,
                  HaDiagnostics *diagnostics);
HaLab *ha_lab_ref(HaLab *lab);
void ha_lab_unref(HaLab *lab);

HaLabRun *ha_lab_try(const HaLab *lab, HaTrialSetup setup, GCancellable *cancellable);
void ha_lab_run_free(HaLabRun *run);

typedef struct {
  double work; /* evaluations of the equations; one of the Jacobian counts as one */
  double error;
} HaLabPoint;

/* Of HaLabPoint: ever shorter steps, or ever tighter tolerances, as far as they end in time and the
 * reference can judge them. A run that blows up is left out, with all before it. */
GArray *ha_lab_work_curve(const HaLab *lab, const HaMethodInfo *method, bool fixed_step,
                          GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaLab, ha_lab_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaLabRun, ha_lab_run_free)
