#include "solve/postpone.h"

#include "solve/driver.h"

void ha_integrator_postpone(HaIntegrator *integrator, double stop) {
  integrator->core.options.stop = stop;
}
