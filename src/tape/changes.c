#include "tape/changes.h"

#include "solve/block.h"
#include "tape/machine-private.h"

#include <math.h>
#include <stdlib.h>

struct HaChanges {
  HaBlock block;
  HaMachine *machine;
  HaFrame *derived;
  double *values; /* by slot */
  bool *waiting;  /* by slot */
  int *slots;     /* those that wait */
  int count;
};

HaChanges *ha_changes_new(HaMachine *machine, const HaProgram *derived) {
  HaChanges *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  size_t n_slots = machine->tape->n_slots;
  self->machine = machine;
  self->derived = ha_frame_new(derived, &machine->shared);
  self->values = ha_block_doubles(&self->block, n_slots);
  self->waiting = ha_block_take(&self->block, n_slots, sizeof(bool));
  self->slots = ha_block_take(&self->block, n_slots, sizeof(int));
  if (self->derived && !self->block.failed)
    return self;
  ha_changes_free(self);
  return NULL;
}

void ha_changes_free(HaChanges *changes) {
  if (!changes)
    return;
  ha_frame_free(changes->derived);
  ha_block_release(&changes->block);
  free(changes);
}

void ha_changes_set(HaChanges *changes, int slot, double value) {
  if (!changes->waiting[slot])
    changes->slots[changes->count++] = slot;
  changes->waiting[slot] = true;
  changes->values[slot] = value;
}

void ha_changes_drive(HaChanges *changes, HaInputSlots input, double value) {
  ha_changes_set(changes, input.value, value);
  ha_changes_set(changes, input.share, 0);
}

double ha_changes_get(const HaChanges *changes, int slot) {
  return changes->waiting[slot] ? changes->values[slot] : changes->machine->shared.memory[slot];
}

bool ha_changes_pending(const HaChanges *changes) {
  for (int i = 0; i < changes->count; i++)
    if (changes->values[changes->slots[i]] != changes->machine->shared.memory[changes->slots[i]])
      return true;
  return false;
}

/* Each round carries the new values one definition further, and definitions form no cycle. */
static void derive_parameters(HaChanges *self) {
  const HaProgram *program = ha_frame_program(self->derived);
  double *memory = self->machine->shared.memory;
  for (bool changed = true; changed;) {
    changed = false;
    ha_frame_load(self->derived);
    for (int i = 0; i < program->n_results; i++) {
      double value = ha_frame_result(self->derived, i), *kept = &memory[program->results[i].slot];
      changed |= value != *kept && !(isnan(value) && isnan(*kept));
      *kept = value;
    }
  }
}

static bool feeds_derived(const HaChanges *self) {
  const HaProgram *program = ha_frame_program(self->derived);
  for (int i = 0; i < program->n_loads; i++)
    if (ha_changes_get(self, program->loads[i].slot) !=
        self->machine->shared.memory[program->loads[i].slot])
      return true;
  return false;
}

void ha_changes_write(HaChanges *changes) {
  bool derives = feeds_derived(changes);
  for (; changes->count > 0; changes->count--) {
    int slot = changes->slots[changes->count - 1];
    changes->machine->shared.memory[slot] = changes->values[slot];
    changes->waiting[slot] = false;
  }
  if (derives)
    derive_parameters(changes);
  ha_machine_load(changes->machine);
}

bool ha_changes_cross(HaChanges *changes, double t, double *x) {
  HaMachine *machine = changes->machine;
  ha_events_open(machine, t, x);
  ha_changes_write(changes);
  machine->must_jump |= ha_tape_ties_stores(machine->tape);
  return ha_events_close(machine, t, x);
}

HaFrame *ha_changes_new_frame(HaChanges *changes, const HaProgram *program) {
  return ha_frame_new(program, &changes->machine->shared);
}

static void swap_waiting(HaChanges *self) {
  double *memory = self->machine->shared.memory;
  for (int i = 0; i < self->count; i++) {
    double kept = memory[self->slots[i]];
    memory[self->slots[i]] = self->values[self->slots[i]];
    self->values[self->slots[i]] = kept;
  }
}

/* The modes were settled for the old values, so with new ones the switches follow their arguments.
 */
bool ha_changes_preview(HaChanges *changes, HaFrame *frame, double t, const double *x) {
  HaMachine *machine = changes->machine;
  ha_sliding_solve(machine, t, x);
  machine->shared.released = ha_changes_pending(changes);
  swap_waiting(changes);
  ha_frame_load(frame);
  swap_waiting(changes);
  bool found = ha_machine_evaluate(machine, frame, t, x);
  machine->shared.released = false;
  return found;
}

/* With no constraint the jump computes nothing, and nothing is kept for it to read. */
bool ha_tape_ties_stores(const HaTape *tape) {
  return tape->jump.program.n_instructions > 0;
}
