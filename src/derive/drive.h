/* Models whose inputs and parameters are changed from outside while they run: see tape/live.h. */
#pragma once

#include "derive/instance.h"
#include "derive/study.h"
#include "tape/changes.h"

/* As ha_study_new() and ha_system_derive(), but every `input` can be driven. Until it is, it
 * follows its definition. The formulas of such a system are not for reading. */
HaStudy *ha_study_new_driven(const HaDocument *document);
HaSystem *ha_system_derive_driven(HaGraph *graph, const HaCausality *causality,
                                  HaDiagnostics *diagnostics);

/* `signal` indexes the graph's signals. False if it cannot be driven. */
bool ha_system_input(const HaSystem *system, guint signal, HaInputSlots *slots);

/* Both belong to the instance. A parameter's slot is its symbol's index; set only free ones, and
 * only to values that ha_system_accepts(). */
HaMachine *ha_instance_machine(const HaInstance *instance);
HaChanges *ha_instance_changes(HaInstance *instance);
