#pragma once

#include "tape/runs.h"

typedef struct {
  int begin, end;
} HaIndexRange;

typedef struct {
  HaFrame *frame;
  const HaTapeLoop *loop;
  HaIndexRange body;
  HaNewton *newton; /* NULL if the loop is linear */
  HaLinear *linear;
  bool factored;
  double *matrix;
  double *vector;
} HaLoopWork;

struct HaFrame {
  const HaProgram *program;
  HaShared *shared;
  double *registers;
  double *tangents;
  double *scratch;     /* like the tangents, but all zero between uses */
  double (*slopes)[2]; /* by instruction: with respect to a and b */
  HaLoopWork *loops;
  HaRuns *runs; /* NULL if the interpreter does all */
};

static inline HaIndexRange ha_body_of(const HaProgram *program, int owner) {
  return (HaIndexRange){owner + 1, owner + 1 + program->instructions[owner].b};
}

/* evaluate.c */
void ha_range_evaluate(HaFrame *frame, HaIndexRange range);
/* NULL where the instruction must look at its argument instead. */
const HaMode *ha_held_mode(const HaFrame *frame, const HaInstruction *instruction);
double ha_table_value(const HaFrame *frame, const HaInstruction *instruction, bool want_slope);

/* tangent.c */
void ha_range_linearise(HaFrame *frame, HaIndexRange range);
void ha_range_tangent(HaFrame *frame, HaIndexRange range, double *tangents);
void ha_range_noise(const HaFrame *frame, HaIndexRange range, double *bounds);

/* loop.c */
bool ha_loop_init(HaLoopWork *work, HaFrame *frame, int instruction);
void ha_loop_clear(HaLoopWork *work);
void ha_loop_solve(HaLoopWork *work);
void ha_loop_linearise(HaLoopWork *work);
void ha_loop_tangent(HaLoopWork *work, double *tangents);
void ha_loop_noise(HaLoopWork *work, double *bounds);

/* quadrature.c: the integral that an instruction asks for, or with `tangents` its change. */
double ha_integrate(HaFrame *frame, int instruction, double *tangents);
