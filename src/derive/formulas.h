/* What the solved system can tell of chosen variables, for people to read. */
#pragma once

#include "derive/system.h"

typedef struct {
  const HaExpr *symbol; /* the graph's, or one of the states */
  const HaExpr *times;  /* a second factor; usually NULL */
  guint dots;
} HaWanted;

typedef struct {
  guint n_wanted;
  const HaWanted *wanted;
  /* The graph's symbols that are to stand as they are, in place of what defines them. */
  guint n_given;
  const HaExpr *const *given;
  guint most; /* formulas, beyond those wanted */
} HaFormulaWish;

/* An array of HaFormula: one for each that is wanted, in order, and then what those use. What has
 * no closed form equals itself. The system must keep its states. */
GArray *ha_system_formulas_for(HaSystem *system, const HaFormulaWish *wish);

/* False if the states are chosen anew during a run. */
bool ha_system_keeps_states(const HaSystem *system);
/* The symbols of the states in the file's order; where they change, of all the candidates. */
const GPtrArray *ha_system_state_symbols(const HaSystem *system);
/* By the origin of a user's equation: the symbol that it alone gives. */
GHashTable *ha_system_equation_outputs(const HaSystem *system);
