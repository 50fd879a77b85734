/* Which results of a program depend at once on which states and slots of the memory. */
#pragma once

#include "base/arena.h"
#include "tape/program.h"

/* The pattern has a column for each of the `slots`, then one for each state; its rows are the
 * results. It is square, so there may be empty ones of either. */
HaPattern ha_program_dependence(HaArena *arena, const HaProgram *program, const int *slots,
                                int n_slots);
bool ha_program_loads(const HaProgram *program, int slot);
