#pragma once

#include "derive/optimise.h"

/* A program that is being rewritten. Its arrays lie in a scratch arena and have room to grow. */
typedef struct {
  HaProgram program; /* the counts; its arrays are those below, or still the original's */
  HaInstruction *prologue, *main;
  int n_main;
  int *operands;
  int n_operands;
  HaSlotLink *variables;
  bool *varies; /* by register: it is neither a number nor a load, nor the prologue's */
} HaDraftProgram;

static inline bool ha_instruction_has_body(const HaInstruction *it) {
  return it->op == HA_DO_SOLVE || it->op == HA_DO_INTEGRATE;
}

/* optimise.c: calls `visit` with the place of each register that an instruction reads itself. */
void ha_draft_each_read(HaDraftProgram *draft, HaInstruction *it,
                        void (*visit)(int *reg, void *data), void *data);

/* fold.c: multiples of one register go into the coefficients of the sums that read them. */
void ha_draft_fold(HaDraftProgram *draft, HaArena *scratch);

/* schedule.c: puts like instructions side by side. Returns the number that each register is to
 * take, such that theirs are side by side too; -1 where it has none yet. */
int *ha_draft_schedule(HaDraftProgram *draft, HaArena *scratch, int *n_numbered);
