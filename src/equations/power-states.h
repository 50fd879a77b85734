/* The change of states from q and p to the efforts and flows of their stores. Private to
 * src/equations. */
#pragma once

#include "equations/writing.h"

typedef struct HaPowerStates HaPowerStates;

/* It changes nothing unless the wish asks for it. A store keeps its q or p where its law cannot be
 * solved for that, or depends on other elements. */
HaPowerStates *ha_power_states_new(HaWriting *writing);
void ha_power_states_free(HaPowerStates *change);

/* What takes the place of a state; perhaps itself. */
const HaExpr *ha_power_states_successor(HaPowerStates *change, const HaExpr *state);
/* To an array of HaFormula in the worksheet's pool, each of which keeps its place. */
void ha_power_states_apply(HaPowerStates *change, GArray *formulas);
/* Names the states met so far that could not be changed, if any. */
void ha_power_states_remark(HaPowerStates *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaPowerStates, ha_power_states_free)
