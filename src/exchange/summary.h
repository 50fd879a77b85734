/* What a study found, in words: for `halfarrow-cli check` and the window alike. */
#pragma once

#include "derive/study.h"

/* As in: Order 2, no loops, 1 dependent store. The study must have a system. */
char *ha_summary_headline(const HaStudy *study);
/* The paths of the stores in derivative causality, borrowed from the study. */
GPtrArray *ha_summary_dependent_stores(const HaStudy *study);
/* Adds a note for each algebraic loop, which says how it is solved. */
void ha_summary_add_loops(const HaSystem *system, HaDiagnostics *notes);
