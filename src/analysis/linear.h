/* A model's linear equations for small changes about one point:
 *
 *   dz/dt = A·z + B·u        y = C·z + D₀·u + D₁·du/dt + …        z = x − S₀·u − S₁·du/dt − …
 *
 * x are the model's states. Unless a dependent store is tied to an input, there is only D₀, and z
 * is x. A linear model is plain data that borrows nothing. */
#pragma once

#include "derive/study.h"

#include <gio/gio.h>

typedef struct {
  char *name;
  char *unit;   /* NULL if unknown */
  double value; /* at the point */
  /* Of a state: what it belongs to. */
  char *owner;
  HaId id, top_id;
} HaLinearVariable;

/* Matrices are stored by rows; those of `d` and `shifts` follow one another. */
typedef struct {
  double time;
  bool steady;
  guint n_states, n_inputs, n_outputs;
  HaLinearVariable *states, *inputs, *outputs;
  double *a, *b, *c;
  guint n_d, n_shifts; /* n_d is at least 1 */
  double *d, *shifts;
} HaLinearModel;

typedef enum { HA_AT_START, HA_AT_TIME, HA_AT_STEADY } HaLinearPoint;

typedef struct {
  const HaDocument *document; /* must have equations */
  HaLinearPoint point;
  double time; /* for HA_AT_TIME */
  /* NULL-terminated and known; the inputs distinct. */
  const char *const *inputs;
  const char *const *outputs;
  guint most_states; /* the work grows as their cube */
} HaLinearRequest;

typedef enum {
  HA_LINEAR_DONE,
  HA_LINEAR_CANCELLED,
  HA_LINEAR_BAD_MODEL,
  HA_LINEAR_NOT_STEADY,
  HA_LINEAR_GAVE_UP, /* the solver, on its way to the time */
} HaLinearOutcome;

/* If it is done, `model` receives the result. Failures, and warnings where the result is not to be
 * trusted, go to `diagnostics`. `cancellable` may be NULL. */
HaLinearOutcome ha_linearise(const HaLinearRequest *request, GCancellable *cancellable,
                             HaLinearModel **model, HaDiagnostics *diagnostics);
void ha_linear_model_free(HaLinearModel *model);

/* The `input`s and then the sources, each in the file's order. */
GStrv ha_linear_all_inputs(const HaGraph *graph);
/* The `input`s, else the sources. */
GStrv ha_linear_default_inputs(const HaGraph *graph);
/* The `output`s, else the plotted variables, else the states. Those within components do not count.
 */
GStrv ha_linear_default_outputs(const HaStudy *study);

/* Moves to the front the first of these variables that follows the states, and so is worth a look,
 * as a source's is not. */
void ha_put_response_first(const HaStudy *study, GStrv names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaLinearModel, ha_linear_model_free)
