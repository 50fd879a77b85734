/* For a run whose end is not known when it starts. */
#pragma once

#include "solve/integrator.h"

/* Moves the stop time later. The longest step stays as it was. */
void ha_integrator_postpone(HaIntegrator *integrator, double stop);
