/* A flat register program. Register 0 is the time, the states follow, and every other register is
 * written in one place only. This folder uses libc alone, so exported models can carry it. */
#pragma once

#include "solve/linear.h"

#include <stddef.h>

enum { HA_NO_SWITCH = -1 };

typedef enum {
  HA_DO_LINEAR, /* register c, plus b pairs (constant register, register) from operand a on */
  HA_DO_MULTIPLY,
  HA_DO_DIVIDE,
  HA_DO_POWER,
  HA_DO_ATAN2,
  HA_DO_FUNCTION, /* HaFunction c of a */
  HA_DO_SELECT,   /* a where c is 1, b where it is 0, and their blend while a switch slides */
  /* The next five read the mode of switch b, or look at a itself if there is none. */
  HA_DO_ABOVE,
  HA_DO_BELOW,
  HA_DO_FLOOR,
  HA_DO_TABLE, /* from operand c on: the number of points, then the registers of each x and y */
  HA_DO_TABLE_SLOPE,
  /* The next two own the b instructions that follow them. */
  HA_DO_SOLVE,     /* loop a */
  HA_DO_INTEGRATE, /* register a, while register c goes from 0 to 1 */
} HaOpcode;

static inline bool ha_opcode_reads_b(HaOpcode op) {
  return op == HA_DO_MULTIPLY || op == HA_DO_DIVIDE || op == HA_DO_POWER || op == HA_DO_ATAN2 ||
         op == HA_DO_SELECT;
}

typedef enum {
  HA_FUNCTION_SIN,
  HA_FUNCTION_COS,
  HA_FUNCTION_TAN,
  HA_FUNCTION_ASIN,
  HA_FUNCTION_ACOS,
  HA_FUNCTION_ATAN,
  HA_FUNCTION_SINH,
  HA_FUNCTION_COSH,
  HA_FUNCTION_TANH,
  HA_FUNCTION_ASINH,
  HA_FUNCTION_ATANH,
  HA_FUNCTION_EXP,
  HA_FUNCTION_LOG,
  HA_FUNCTION_LOG10,
  HA_FUNCTION_ABS,
  HA_FUNCTION_SQRT,
} HaFunction;

typedef struct {
  HaOpcode op;
  int to, a, b, c;
} HaInstruction;

/* Columns of one colour share no row, so one sweep finds them all. */
typedef struct {
  HaPattern pattern;
  int n_colours;
  const int *colour_start; /* n_colours + 1, into `columns` */
  const int *columns;
} HaSparsity;

/* Equations solved together. The body computes the residuals from the unknowns. */
typedef struct {
  HaSparsity sparsity;
  const int *unknowns; /* registers */
  const int *residuals;
  const int *guesses; /* slots of the memory */
  const int *entries; /* if the loop is linear, the registers that hold its matrix */
  bool constant;      /* that matrix changes only with the memory */
} HaTapeLoop;

/* A register and the slot of the memory that stands for the same variable. */
typedef struct {
  int reg;
  int slot; /* -1 for a result that is not kept */
} HaSlotLink;

typedef struct {
  int n_states;
  int n_registers;
  const double *numbers; /* what the registers hold at first */
  int n_loads;
  const HaSlotLink *loads;
  int n_prologue; /* these first instructions depend only on numbers and loads */
  int n_instructions;
  const HaInstruction *instructions;
  const int *operands;
  int n_loops;
  const HaTapeLoop *loops;
  int n_results;
  int n_required; /* these first results must be finite */
  const HaSlotLink *results;
  int n_variables;
  const HaSlotLink *variables; /* in the order computed, to trace a bad number */
} HaProgram;
