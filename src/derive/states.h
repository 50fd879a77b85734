/* Choosing the states (Mattsson and Söderlind's dummy derivatives): each level of constraints is
 * solved for as many variables as it has equations, and what is left over is integrated. */
#pragma once

#include "causality/causality.h"
#include "derive/dae.h"
#include "derive/matching.h"

/* Variables among which the states must be chosen during the run. State i is the sum of the
 * candidates, each times its weight, and the machine sets one weight a state to 1. */
typedef struct {
  guint n_constraints, n_candidates;
  guint first_state;
  const HaExpr **candidates;    /* the likeliest states first */
  const HaExpr **slopes;        /* by constraint, then by candidate */
  const HaExpr **slope_symbols; /* where the machine finds their values */
  const HaExpr **weights;       /* by state, then by candidate */
} HaStateChoice;

typedef struct {
  GPtrArray *symbols;
  GPtrArray *rates;
  GArray *choices;
  GPtrArray *equations; /* those that define the chosen states and their rates */
  bool constrained;     /* some equation had to be differentiated */
} HaStates;

HaStates ha_states_choose(HaDae *dae, const HaMatching *matching, const HaCausality *causality);
void ha_states_clear(HaStates *states);

/* sign.c: whether an expression has one sign, and is not zero, whatever its variables are. */
bool ha_is_never_zero(const HaExpr *expr, const double *values);
