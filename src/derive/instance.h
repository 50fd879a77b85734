/* A system with parameter values and chosen outputs: all that changes during one run. */
#pragma once

#include "derive/system.h"
#include "solve/problem.h"

typedef struct HaInstance HaInstance;

/* `values` is by symbol, or NULL for the graph's own. The system must outlive the instance. */
HaInstance *ha_instance_new(HaSystem *system, const double *values, const HaVariable *outputs,
                            guint n_outputs);
/* Another run with the same outputs, which are not compiled again, so this takes no lock. The
 * prototype is only read, and must outlive it. */
HaInstance *ha_instance_new_like(const HaInstance *prototype, const double *values);
void ha_instance_free(HaInstance *instance);

const HaProblem *ha_instance_problem(const HaInstance *instance);

/* Finds the start state. False, with the reason reported, if the model is at fault. */
bool ha_instance_start(HaInstance *instance, double start, double stop, double *x,
                       HaDiagnostics *diagnostics);
/* False if an output has no finite value. */
bool ha_instance_outputs(HaInstance *instance, double t, const double *x, double *values);

/* After the outputs, an event or an evaluation failed: reports the variable or the condition, and
 * the time. */
void ha_instance_explain(HaInstance *instance, HaDiagnostics *diagnostics);
/* The name of a state of the problem, and through `origin` where it was declared. */
const char *ha_instance_state_name(const HaInstance *instance, int state, const HaOrigin **origin);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaInstance, ha_instance_free)
