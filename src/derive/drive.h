/* Models whose inputs and parameters are changed from outside while they run: see tape/live.h. */
#pragma once

#include "base/arena.h"
#include "derive/instance.h"
#include "derive/study.h"
#include "tape/changes.h"

/* As ha_study_new() and ha_system_derive(), but every `input` can be driven. Until it is, it
 * follows its definition. The formulas of such a system are not for reading. */
HaStudy *ha_study_new_driven(const HaDocument *document);
HaSystem *ha_system_derive_driven(HaGraph *graph, const HaCausality *causality,
                                  HaDiagnostics *diagnostics);
/* Derived for other parameter values than the document's, given by symbol. */
HaStudy *ha_study_new_driven_at(const HaDocument *document, const double *values);

/* What a machine is made of. The programs lie in `arena`. */
const HaTape *ha_system_tape(const HaSystem *system);
HaProgram ha_system_compile(HaSystem *system, HaArena *arena, const HaVariable *results,
                            guint count);
/* Its results are the parameters that are not free. */
HaProgram ha_system_compile_derived(HaSystem *system, HaArena *arena);
/* The doubles that the memory starts with. `values` is by symbol, or NULL for the graph's own. */
GArray *ha_system_memory(const HaSystem *system, const double *values);

/* `signal` indexes the graph's signals. False if it cannot be driven. */
bool ha_system_input(const HaSystem *system, guint signal, HaInputSlots *slots);

/* Both belong to the instance. A parameter's slot is its symbol's index; set only free ones, and
 * only to values that ha_system_accepts(). */
HaMachine *ha_instance_machine(const HaInstance *instance);
HaChanges *ha_instance_changes(HaInstance *instance);
/* The same changes, for a caller that takes it on itself to set the outputs of the model's FMUs.
 * Without one, such a model refuses to start. */
HaChanges *ha_instance_couple(HaInstance *instance);
const HaProgram *ha_instance_program(const HaInstance *instance);
