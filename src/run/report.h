/* What a run has to say about the solver. */
#pragma once

#include "derive/instance.h"
#include "solve/integrator.h"

/* Adds a warning if stability holds the method back or its step is unstable. */
void ha_report_stability(HaStability stability, const HaIntegratorOptions *options,
                         HaPosition position, HaDiagnostics *diagnostics);

/* Why a step failed: the time, the variable and what to try. */
void ha_report_failure(HaStepResult result, const HaIntegrator *integrator, HaInstance *instance,
                       const HaIntegratorOptions *options, HaPosition position,
                       HaDiagnostics *diagnostics);

/* The first message of the worst severity, or NULL. */
const char *ha_report_gravest(const HaDiagnostics *diagnostics);
