/* A graph's state equations. A system is constant, and any thread may use it. */
#pragma once

#include "causality/causality.h"

typedef struct HaSystem HaSystem;

/* The graph must be free of blocking faults and outlive the system, which adds to its pool. NULL,
 * with the reason reported, if the model is not well posed. */
HaSystem *ha_system_derive(HaGraph *graph, const HaCausality *causality,
                           HaDiagnostics *diagnostics);
void ha_system_free(HaSystem *system);

/* The number of independent states. */
guint ha_system_order(const HaSystem *system);
/* The variables that are the states, in the file's order. Where the choice changes during a run,
 * all the candidates. */
const char *const *ha_system_state_names(const HaSystem *system);
/* By bond: whether a store on it is in derivative causality. */
const bool *ha_system_dependent_bonds(const HaSystem *system);

typedef enum { HA_LOOP_SYMBOLIC, HA_LOOP_FACTORISED, HA_LOOP_ITERATED } HaLoopMethod;

typedef struct {
  HaLoopMethod method;
  guint n_origins; /* the elements and signals in it */
  const HaOrigin *const *origins;
} HaLoop;

const HaLoop *ha_system_loops(const HaSystem *system, guint *count);

/* Whether the same equations hold for other parameter values (by symbol, as in the graph). They
 * do not when, say, a resistance becomes zero: the model must then be derived again. */
bool ha_system_accepts(HaSystem *system, const double *values);

typedef enum {
  HA_FORMULA_STATE,      /* a state's rate */
  HA_FORMULA_DEFINITION, /* a variable that those use, or (with no states) one that is plotted */
  HA_FORMULA_IMPLICIT,   /* an equation that is solved numerically */
} HaFormulaKind;

typedef struct {
  HaFormulaKind kind;
  const HaExpr *left, *right;
} HaFormula;

/* The equations for people to read: an array of HaFormula, states first, at most `most` long. */
GArray *ha_system_formulas(HaSystem *system, guint most);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaSystem, ha_system_free)
