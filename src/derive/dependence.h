/* Which results of a program depend at once on which states and slots of the memory. */
#pragma once

#include "base/arena.h"
#include "tape/tape.h"

/* The pattern has a column for each of the `slots`, then one for each state; its rows are the
 * results. It is square, so there may be empty ones of either. */
HaPattern ha_program_dependence(HaArena *arena, const HaProgram *program, const int *slots,
                                int n_slots);
bool ha_program_loads(const HaProgram *program, int slot);
/* Sets `loaded`, by slot, where it reads the memory. */
void ha_program_mark_loads(const HaProgram *program, bool *loaded);
void ha_tape_mark_loads(const HaTape *tape, bool *loaded);
