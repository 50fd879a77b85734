/* One run of a tape, as the problem that an integrator sees. */
#pragma once

#include "solve/problem.h"
#include "tape/frame.h"
#include "tape/tape.h"

typedef enum {
  HA_FAULT_NONE,
  HA_FAULT_NO_VALUE,      /* index is the slot of the first variable without one, or -1 */
  HA_FAULT_CONTRADICTION, /* index is a check of the start, or of the restart of `rule` */
  HA_FAULT_RIVAL_RULES,   /* index is a rule that fires with `rule`, and resets the same variable */
  HA_FAULT_UNDECIDED,     /* index is a switch that flips for ever within one instant */
  HA_FAULT_CHATTER,       /* index is a switch that flips too often for the run to end */
} HaFaultKind;

typedef struct {
  HaFaultKind kind;
  double time;
  int index;
  int rule; /* the rule that fired last in the event, or -1 */
  bool infinite;
} HaMachineFault;

typedef struct HaMachine HaMachine;

/* `values` fills the first slots of the memory. NULL if memory runs out. */
HaMachine *ha_machine_new(const HaTape *tape, const HaProgram *outputs, const double *values,
                          int n_values);
void ha_machine_free(HaMachine *machine);

const HaProblem *ha_machine_problem(const HaMachine *machine);
bool ha_machine_start(HaMachine *machine, double start, double stop, double *x);
bool ha_machine_outputs(HaMachine *machine, double t, const double *x, double *values);

/* Why the last call that failed did. */
HaMachineFault ha_machine_fault(const HaMachine *machine);
/* The slot of the variable that a state is at present. */
int ha_machine_state_slot(const HaMachine *machine, int state);
