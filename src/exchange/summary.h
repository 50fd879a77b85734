/* What a study found, in words: for `halfarrow-cli check` and the window alike. */
#pragma once

#include "derive/study.h"

/* As in: Order 2, no loops, 1 dependent store. The study must have a system. */
char *ha_summary_headline(const HaStudy *study);
/* The paths of the stores in derivative causality, borrowed from the study. */
GPtrArray *ha_summary_dependent_stores(const HaStudy *study);
/* Adds a note for each algebraic loop, which says how it is solved. */
void ha_summary_add_loops(const HaSystem *system, HaDiagnostics *notes);

/* As ha_system_formulas(), with those of one kind together. Sets `more` if some were left out. */
GArray *ha_summary_formulas(HaSystem *system, guint most, bool *more);
/* The words that go before one of them, such as “where”; mostly NULL. */
const char *ha_summary_lead_in(const GArray *formulas, guint index);
/* A line a formula, in the model language. */
char *ha_summary_formulas_to_text(const GArray *formulas);
