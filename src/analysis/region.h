/* A method's region of stability: the values of z = h·λ for which its steps do not make the
 * solution of dx/dt = λ·x grow. */
#pragma once

#include "analysis/roots.h"
#include "solve/integrator.h"
#include "solve/tableau.h"

/* A one-step method multiplies by above(z) / below(z), each by ascending powers. */
typedef struct {
  int bdf_order; /* 0 for a one-step method */
  double above[HA_MAX_STAGES + 1], below[HA_MAX_STAGES + 1];
} HaStabilityRegion;

/* The method whose steps are really taken: with a fixed step, `auto` and `bdf` stand for others. */
const HaMethodInfo *ha_method_in_effect(const HaMethodInfo *method, bool fixed_step);
/* NULL for backward differences. That of `auto` is the one it starts with. */
const HaTableau *ha_method_tableau(const HaMethodInfo *method);

/* Of `bdf`, that of its highest order, which is the smallest. */
HaStabilityRegion ha_stability_region(const HaMethodInfo *method);
bool ha_stability_region_holds(const HaStabilityRegion *region, HaComplex z);
/* The step up to which none of these modes grows, other than those that really do. INFINITY if
 * there is no limit, and 0 if no step will do. */
double ha_stability_region_limit(const HaStabilityRegion *region, const HaComplex *eigenvalues,
                                 guint count);
