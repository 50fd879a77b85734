#pragma once

#include "derive/compile.h"
#include "derive/restart.h"

/* A `when` in terms of the unknowns. Each given value is a symbol, which the rules compute. */
typedef struct {
  const HaExpr *condition;
  GArray *givens;
  GPtrArray *values;
  GArray *checks;
} HaResolvedRule;

struct HaSystem {
  GMutex lock; /* held while anything is added to the pool after the derivation */
  HaDae *dae;
  HaMatching *matching;
  HaStates states;
  HaPlan *plan;
  GArray *starts; /* of HaGiven */
  GArray *start_checks;
  HaResolvedRule *rules;
  HaSwitchTable table;
  HaTape tape;
  GPtrArray *shown_states; /* symbols, in the file's order */
  GPtrArray *state_names;
  bool *dependent_bonds;
  GArray *loops;
};

/* assemble.c: every program of the tape. False if a restart cannot be solved. */
bool ha_system_assemble(HaSystem *system);
HaCompilation ha_system_compilation(HaSystem *system, HaArena *arena);

/* faults.c: why the equations do not determine the unknowns. */
void ha_report_ill_posed(HaDae *dae, const GPtrArray *laws, const HaCausality *causality,
                         HaDiagnostics *diagnostics);
/* True, with a report, if a store is tied by a law that jumps with the store's own rate. */
bool ha_report_jumping_constraints(const HaDae *dae, const HaMatching *matching,
                                   HaDiagnostics *diagnostics);
/* Their paths, each once and in order, as “a”, “b” and “c”. */
char *ha_quote_origins(const HaOrigin *const *origins, guint count);
/* Places the diagnostic at the first of them, unless it has a place, and highlights them all. */
void ha_concern_origins(HaDiagnostic *diagnostic, const HaOrigin *const *origins, guint count);
