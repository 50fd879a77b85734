/* The equations that find the states at the start, after a jump, or after a reset. Given values
 * hold exactly; everything else is conserved. */
#pragma once

#include "derive/impulses.h"
#include "derive/plan.h"
#include "derive/states.h"

/* An equation that the given values leave with nothing to find: it must hold by itself. */
typedef struct {
  const HaExpr *residual;
  guint n_given, n_sources;
  const HaOrigin **given;
  const HaOrigin **sources;
} HaCheck;

/* What the plan does not find keeps the value that the memory holds. Appends to `checks`. NULL if
 * the equations do not determine the states. */
HaPlan *ha_restart_plan(HaDae *dae, const HaMatching *matching, const HaStates *states,
                        HaRestartKind kind, const GArray *givens, GArray *checks);

/* Whether the given values are simply states, each given once, with nothing tied to them. */
bool ha_restart_is_direct(const HaStates *states, const GArray *givens);
