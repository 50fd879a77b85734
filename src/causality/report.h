/* Marks and sentences for a finished assignment. Private to src/causality. */
#pragma once

#include "causality/board.h"

/* Fills in the marks, conflicts and notes; the steps must be there. */
void ha_causality_report(HaCausality *causality, const HaBoard *board, const bool *dependent);
