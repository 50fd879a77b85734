/* The sorted system: equations put in an order in which each step finds some unknowns. */
#pragma once

#include "derive/dae.h"
#include "derive/system.h"

typedef struct {
  const HaExpr *symbol;
  const HaExpr *value;
} HaAssignment;

/* The assignments hold in order. If there are residuals, the step is a loop: its unknowns are to
 * be found so that, after the assignments, every residual is zero. */
typedef struct {
  guint n_assignments;
  HaAssignment *assignments;
  guint n_unknowns;
  const HaExpr **unknowns;
  const HaEquation **residuals;
  bool linear;       /* a loop with no assignments, to be factorised */
  guint n_equations; /* all that the step comes from */
  const HaEquation *const *equations;
} HaStep;

/* Equations that had to be solved together, or one that could not be solved in closed form. */
typedef struct {
  HaLoopMethod method;
  guint size;
  const HaEquation **equations;
} HaPlanLoop;

typedef struct {
  GArray *steps;
  GArray *loops;
  guint n_symbols;
  guint *step_of; /* by symbol: its step, counted from 1 */
} HaPlan;

/* NULL if the equations cannot be matched to the unknown symbols. */
HaPlan *ha_plan_new(HaDae *dae, const GPtrArray *equations, const GPtrArray *unknowns);
void ha_plan_free(HaPlan *plan);

static inline const HaStep *ha_plan_step(const HaPlan *plan, guint index) {
  return &g_array_index(plan->steps, HaStep, index);
}

/* NULL for a symbol that the plan takes as known. */
const HaStep *ha_plan_step_of(const HaPlan *plan, const HaExpr *symbol);
/* By step: whether these expressions need it. */
bool *ha_plan_needs(const HaPlan *plan, const GPtrArray *exprs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaPlan, ha_plan_free)
