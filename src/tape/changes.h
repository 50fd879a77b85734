/* New values for parameters and inputs of a machine, which may be running. Values wait until they
 * are applied, so that those set together take effect together. Nothing is allocated after
 * ha_changes_new(). */
#pragma once

#include "tape/machine.h"

/* An input is `value + share · its own definition`, so that it follows that definition until
 * something drives it. Both are slots of the memory. */
typedef struct {
  int value, share;
} HaInputSlots;

typedef struct HaChanges HaChanges;

/* The results of `derived` are the parameters that follow from others. NULL if memory runs out. */
HaChanges *ha_changes_new(HaMachine *machine, const HaProgram *derived);
void ha_changes_free(HaChanges *changes);

void ha_changes_set(HaChanges *changes, int slot, double value);
void ha_changes_drive(HaChanges *changes, HaInputSlots input, double value);
/* The value last set, or else the one in the memory. */
double ha_changes_get(const HaChanges *changes, int slot);
/* Whether some value that was set differs from the one in use. */
bool ha_changes_pending(const HaChanges *changes);

/* Applies them with no event: before the start, or for an input that moves without a jump. */
void ha_changes_write(HaChanges *changes);
/* Applies them as an event: switches settle, rules may fire, and stores that are tied together
 * move by conservation. False, with the machine's fault set, if the model has no value then. */
bool ha_changes_cross(HaChanges *changes, double t, double *x);

/* A frame for results beside the machine's outputs. The caller frees it; NULL if memory runs out.
 */
HaFrame *ha_changes_new_frame(HaChanges *changes, const HaProgram *program);
/* Evaluates such a frame as if the inputs that wait had been applied, and changes nothing. False,
 * with the machine's fault set, if a required result has no value. */
bool ha_changes_preview(HaChanges *changes, HaFrame *frame, double t, const double *x);

/* Whether a change may make the states jump. */
bool ha_tape_ties_stores(const HaTape *tape);
