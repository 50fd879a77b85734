/* The strokes that the user has pinned. Private to src/causality. */
#pragma once

#include "causality/causality.h"

/* By bond, the pins that hold, or NULL if the graph has no pins; the others get a warning. Changes
 * `plan`, a whole assignment, to one that keeps to them. */
HaStroke *ha_pins_hold(const HaGraph *graph, const bool *dependent, HaStroke *plan,
                       HaDiagnostics *warnings);
