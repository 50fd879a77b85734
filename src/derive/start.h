/* Where an instance starts: from the given values, or from the steady state that they lead to. */
#pragma once

#include "derive/instance.h"
#include "tape/rest.h"

#include <gio/gio.h>

/* Before ha_instance_start(), in place of what the model's settings say. `cancellable` may be NULL;
 * a start that it ends fails with no report. */
void ha_instance_choose_start(HaInstance *instance, bool steady, GCancellable *cancellable);

/* By state: whether it is an integrator, which HaRest lets drift. Free it with g_free(). */
bool *ha_system_list_integrators(HaSystem *system);
/* After a start: reports that no steady state was found, or what goes on changing in it. */
void ha_instance_report_rest(HaInstance *instance, double time, HaDiagnostics *diagnostics);

/* For a system that no one else holds, and that is to be written out: if it starts from the steady
 * state, and has one, makes that state's numbers its given start values. */
void ha_system_give_steady_start(HaSystem *system);
