/* A model with a nudge added to each of some inputs. A nudge and its time derivatives are states of
 * their own, which stay at zero. So the model runs as before, and its Jacobian holds the exact
 * response to each input, and to whatever derivatives of it dependent stores bring in. */
#pragma once

#include "derive/system.h"

typedef struct {
  HaGraph *graph;
  HaCausality *causality;
  HaSystem *system;
  guint n_inputs;
  guint depth;            /* states for each nudge: itself, its rate, and so on */
  const HaSignal *nudges; /* by input, then by derivative */
  HaSignal *signals;      /* the graph's and those */
} HaNudged;

/* What an input's name stands for: an `input`, or what a source imposes, named as push or push.e.
 * NULL if neither. */
const HaExpr *ha_input_symbol(const HaGraph *graph, const char *name);

/* The names, NULL-terminated, must be distinct inputs of a document that has equations. NULL, with
 * the reason reported, if the model does not let them vary. */
HaNudged *ha_nudged_new(const HaDocument *document, const char *const *inputs,
                        HaDiagnostics *diagnostics);
void ha_nudged_free(HaNudged *nudged);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaNudged, ha_nudged_free)
