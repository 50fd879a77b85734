/* A program's working storage in one run. Nothing is allocated after it is made. */
#pragma once

#include "solve/newton.h"
#include "tape/program.h"

/* What a switch is held at between events, which keeps the equations smooth. */
typedef struct {
  double above, below; /* 1 or 0; both 0 exactly on the boundary; fractions while sliding */
  double cell;         /* a floor's value; how many points of a table have been passed */
  double seed;         /* the tangent of `above` */
  bool pinned;         /* held even when the others are released */
  bool loose;          /* a kink that follows its argument, and is no event any more */
} HaMode;

/* What all the frames of a run share. */
typedef struct {
  double *memory; /* parameters, guesses, and values kept across an event */
  HaMode *modes;
  bool released; /* switches follow their arguments instead of their modes */
} HaShared;

typedef struct HaFrame HaFrame;

/* Whether the results' slopes by state change only with the memory. */
bool ha_program_is_linear(const HaProgram *program);

/* NULL if memory runs out. Call ha_frame_load() before the first evaluation. */
HaFrame *ha_frame_new(const HaProgram *program, HaShared *shared);
void ha_frame_free(HaFrame *frame);

const HaProgram *ha_frame_program(const HaFrame *frame);
const double *ha_frame_registers(const HaFrame *frame);
/* A state that is put here need not be copied. */
double *ha_frame_inbox(HaFrame *frame);

/* Reads the memory and runs the prologue. */
void ha_frame_load(HaFrame *frame);
/* False if a required result is not finite. */
bool ha_frame_evaluate(HaFrame *frame, double t, const double *x);
double ha_frame_result(const HaFrame *frame, int index);
void ha_frame_results(const HaFrame *frame, double *values);
/* Evaluates, and gives the results. */
bool ha_frame_find(HaFrame *frame, double t, const double *x, double *values);
/* Writes the results that are finite and have a slot to the memory. */
void ha_frame_store(const HaFrame *frame);

/* Prepares the next two at the point last evaluated. */
void ha_frame_linearise(HaFrame *frame);
/* How the results change along a direction, and with the modes' seeds. `dx` may be NULL. */
void ha_frame_tangent(HaFrame *frame, double dt, const double *dx, double *changes);
/* Bounds on the rounding errors of `count` results, from `first` on. */
void ha_frame_noise(HaFrame *frame, int first, int count, double *bounds);

/* For the table at operand `table`: how many points lie at or before x, and where point k is (an
 * infinity beyond the ends). */
int ha_frame_table_cell(const HaFrame *frame, int table, double x);
double ha_frame_table_point(const HaFrame *frame, int table, int k);
