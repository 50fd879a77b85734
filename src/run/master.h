/* Co-simulation. To the model's own integrator, the FMUs are inputs that change at events: each FMU
 * steps when the model has reached the end of its communication step. */
#pragma once

#include "derive/instance.h"
#include "derive/study.h"

typedef struct HaMaster HaMaster;

/* Loads and starts the study's FMUs, and gives the instance their first outputs: start it next.
 * NULL, with a report, if that fails. Later failures go to `diagnostics` too. All is borrowed. */
HaMaster *ha_master_new(HaStudy *study, const HaSettings *settings, const double *values,
                        HaInstance *instance, HaDiagnostics *diagnostics);
/* Reports the warnings that the FMUs logged. */
void ha_master_free(HaMaster *master);

/* The instance's, with the exchanges as events. Those report their own failures. */
const HaProblem *ha_master_problem(const HaMaster *master);
