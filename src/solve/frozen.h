/* A problem with its clock stopped: whatever time it is asked about, it answers for one instant. */
#pragma once

#include "solve/problem.h"

typedef struct {
  HaProblem problem;
  const HaProblem *running; /* borrowed */
  double time;
  long evaluations; /* of the rates, so far */
} HaFrozen;

/* `frozen` must not move afterwards. */
void ha_frozen_init(HaFrozen *frozen, const HaProblem *running, double time);
