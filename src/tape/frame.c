#include "tape/frame-private.h"

#include "solve/vector.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

HaFrame *ha_frame_new(const HaProgram *program, HaShared *shared) {
  HaFrame *frame = calloc(1, sizeof *frame);
  if (!frame)
    return NULL;
  size_t n = program->n_registers;
  frame->program = program;
  frame->shared = shared;
  frame->registers = calloc(3 * n, sizeof(double));
  frame->slopes = calloc(program->n_instructions + 1, sizeof *frame->slopes);
  frame->loops = calloc(program->n_loops + 1, sizeof *frame->loops);
  bool made =
      frame->registers && frame->slopes && frame->loops && ha_runs_find(program, &frame->runs);
  for (int i = 0; made && i < program->n_instructions; i++)
    if (program->instructions[i].op == HA_DO_SOLVE)
      made = ha_loop_init(&frame->loops[program->instructions[i].a], frame, i);
  if (!made) {
    ha_frame_free(frame);
    return NULL;
  }
  frame->tangents = frame->registers + n;
  frame->scratch = frame->tangents + n;
  memcpy(frame->registers, program->numbers, n * sizeof(double));
  return frame;
}

void ha_frame_free(HaFrame *frame) {
  if (!frame)
    return;
  for (int i = 0; frame->loops && i < frame->program->n_loops; i++)
    ha_loop_clear(&frame->loops[i]);
  ha_runs_free(frame->runs);
  free(frame->loops);
  free(frame->slopes);
  free(frame->registers);
  free(frame);
}

const HaProgram *ha_frame_program(const HaFrame *frame) {
  return frame->program;
}

const double *ha_frame_registers(const HaFrame *frame) {
  return frame->registers;
}

double *ha_frame_inbox(HaFrame *frame) {
  return frame->registers + 1;
}

static HaIndexRange main_range(const HaFrame *frame) {
  return (HaIndexRange){frame->program->n_prologue, frame->program->n_instructions};
}

void ha_frame_load(HaFrame *frame) {
  const HaProgram *program = frame->program;
  for (int i = 0; i < program->n_loads; i++)
    frame->registers[program->loads[i].reg] = frame->shared->memory[program->loads[i].slot];
  for (int i = 0; i < program->n_loops; i++)
    frame->loops[i].factored = false;
  ha_range_evaluate(frame, (HaIndexRange){0, program->n_prologue});
  if (frame->runs)
    ha_runs_load(frame->runs, frame);
}

double ha_frame_result(const HaFrame *frame, int index) {
  return frame->registers[frame->program->results[index].reg];
}

static void compute(HaFrame *frame, double t, const double *x) {
  frame->registers[0] = t;
  if (x != frame->registers + 1)
    ha_copy(frame->program->n_states, frame->registers + 1, x);
  if (frame->runs)
    ha_runs_evaluate(frame->runs, frame);
  else
    ha_range_evaluate(frame, main_range(frame));
}

bool ha_frame_find(HaFrame *frame, double t, const double *x, double *values) {
  compute(frame, t, x);
  if (frame->runs && ha_runs_results(frame->runs, frame, values))
    return true;
  ha_frame_results(frame, values);
  return ha_all_finite(frame->program->n_required, values);
}

bool ha_frame_evaluate(HaFrame *frame, double t, const double *x) {
  compute(frame, t, x);
  bool finite = true;
  for (int i = 0; i < frame->program->n_required; i++)
    finite &= fabs(ha_frame_result(frame, i)) <= DBL_MAX;
  return finite;
}

void ha_frame_results(const HaFrame *frame, double *values) {
  for (int i = 0; i < frame->program->n_results; i++)
    values[i] = ha_frame_result(frame, i);
}

void ha_frame_store(const HaFrame *frame) {
  const HaProgram *program = frame->program;
  for (int i = 0; i < program->n_results; i++) {
    double value = ha_frame_result(frame, i);
    if (program->results[i].slot >= 0 && isfinite(value))
      frame->shared->memory[program->results[i].slot] = value;
  }
}

void ha_frame_linearise(HaFrame *frame) {
  ha_range_linearise(frame, main_range(frame));
}

void ha_frame_tangent(HaFrame *frame, double dt, const double *dx, double *changes) {
  const HaProgram *program = frame->program;
  frame->tangents[0] = dt;
  for (int i = 0; i < program->n_states; i++)
    frame->tangents[1 + i] = dx ? dx[i] : 0;
  ha_range_tangent(frame, main_range(frame), frame->tangents);
  for (int i = 0; i < program->n_results; i++)
    changes[i] = frame->tangents[program->results[i].reg];
}

void ha_frame_noise(HaFrame *frame, int first, int count, double *bounds) {
  const HaProgram *program = frame->program;
  for (int i = 0; i < program->n_registers; i++)
    frame->scratch[i] = DBL_EPSILON * fabs(frame->registers[i]);
  ha_range_linearise(frame, (HaIndexRange){0, program->n_prologue});
  ha_range_noise(frame, (HaIndexRange){0, program->n_instructions}, frame->scratch);
  for (int i = 0; i < count; i++)
    bounds[i] = frame->scratch[program->results[first + i].reg];
  memset(frame->scratch, 0, program->n_registers * sizeof(double));
}
