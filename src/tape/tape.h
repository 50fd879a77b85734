/* A whole model as programs. It is constant: a machine holds what changes. */
#pragma once

#include "tape/program.h"

typedef enum { HA_SWITCH_SIGN, HA_SWITCH_FLOOR, HA_SWITCH_TABLE } HaSwitchKind;

/* A value whose sign, whole part or place in a table picks the equations' smooth branch. */
typedef struct {
  HaSwitchKind kind;
  bool timed;        /* linear in time between events: a result of the clock, else of the watch */
  bool moves_states; /* it stands in a constraint between stores */
  bool jumps;        /* else it only marks kinks */
  int result;
  int table; /* an operand of that program */
} HaSwitch;

/* Finds all the states anew from constraints, conservation and given values. Its last results are
 * checks, which are zero unless the given values contradict each other. */
typedef struct {
  HaProgram program;
  int n_checks;
} HaRestart;

typedef struct {
  int n_resets;
  const int *targets; /* the slots of the variables that it sets */
  const int *values;  /* slots, which the rules fill */
  const int *states;  /* the states that take them; NULL if the restart is needed instead */
  HaRestart restart;
} HaRule;

/* Variables tied by constraints, of which no fixed few can be the states throughout. */
typedef struct {
  int n_constraints, n_candidates;
  int first_state;
  const int *candidates; /* slots */
  const int *slopes;     /* slots: a row a constraint, a column a candidate */
  const int *weights;    /* slots: a row a state, holding 1 for the candidate that it is */
} HaChoice;

typedef enum {
  HA_PROGRAM_RATES,
  HA_PROGRAM_CLOCK,
  HA_PROGRAM_WATCH,
  HA_PROGRAM_RULES,   /* each rule's condition, then the values of the resets */
  HA_PROGRAM_GUESSES, /* before the start */
  HA_PROGRAM_ANCHORS, /* after each step: the guesses for the next, and what the choices need */
  HA_PROGRAM_BEFORE,  /* the values that a restart conserves */
  HA_N_PROGRAMS,
} HaProgramName;

typedef struct {
  int n_states;
  const int *state_slots;
  int n_slots;
  HaSparsity sparsity; /* of the rates, by state */
  HaProgram programs[HA_N_PROGRAMS];
  HaRestart start;
  HaRestart jump;
  int n_switches, n_rules, n_choices;
  const HaSwitch *switches;
  const HaRule *rules;
  const HaChoice *choices;
} HaTape;
