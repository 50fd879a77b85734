/* Algebraic loops within a program: their solution, and its derivatives. */
#include "tape/frame-private.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* The second round recovers what elimination loses to values of very different sizes. */
enum { LINEAR_ROUNDS = 2 };

static int size_of(const HaLoopWork *work) {
  return work->loop->sparsity.pattern.size;
}

static void scatter(const HaLoopWork *work, const double *values, double *registers) {
  for (int i = 0; i < size_of(work); i++)
    registers[work->loop->unknowns[i]] = values[i];
}

static void gather(const HaLoopWork *work, const double *registers, double *values) {
  for (int i = 0; i < size_of(work); i++)
    values[i] = registers[work->loop->residuals[i]];
}

static void fill_unknowns(const HaLoopWork *work, double *registers, double value) {
  for (int i = 0; i < size_of(work); i++)
    registers[work->loop->unknowns[i]] = value;
}

static void clear_scratch(const HaLoopWork *work) {
  HaFrame *frame = work->frame;
  fill_unknowns(work, frame->scratch, 0);
  for (int i = work->body.begin; i < work->body.end; i++)
    frame->scratch[frame->program->instructions[i].to] = 0;
}

static bool find_residuals(void *context, const double *unknowns, double *residuals) {
  HaLoopWork *work = context;
  scatter(work, unknowns, work->frame->registers);
  ha_range_evaluate(work->frame, work->body);
  gather(work, work->frame->registers, residuals);
  for (int i = 0; i < size_of(work); i++)
    if (!isfinite(residuals[i]))
      return false;
  return true;
}

static void find_jacobian(void *context, double *values) {
  HaLoopWork *work = context;
  const HaSparsity *sparsity = &work->loop->sparsity;
  const HaPattern *pattern = &sparsity->pattern;
  double *d = work->frame->scratch;
  ha_range_linearise(work->frame, work->body);
  for (int colour = 0; colour < sparsity->n_colours; colour++) {
    const int *first = sparsity->columns + sparsity->colour_start[colour];
    const int *end = sparsity->columns + sparsity->colour_start[colour + 1];
    for (const int *column = first; column < end; column++)
      d[work->loop->unknowns[*column]] = 1;
    ha_range_tangent(work->frame, work->body, d);
    for (const int *column = first; column < end; column++)
      for (int k = pattern->column_start[*column]; k < pattern->column_start[*column + 1]; k++)
        values[k] = d[work->loop->residuals[pattern->rows[k]]];
    fill_unknowns(work, d, 0);
  }
  clear_scratch(work);
}

static void find_noise(void *context, double *bounds) {
  HaLoopWork *work = context;
  HaFrame *frame = work->frame;
  for (int i = 0; i < size_of(work); i++) {
    int unknown = work->loop->unknowns[i];
    frame->scratch[unknown] = DBL_EPSILON * fabs(frame->registers[unknown]);
  }
  ha_range_linearise(frame, work->body);
  ha_range_noise(frame, work->body, frame->scratch);
  gather(work, frame->scratch, bounds);
  clear_scratch(work);
}

bool ha_loop_init(HaLoopWork *work, HaFrame *frame, int instruction) {
  const HaTapeLoop *loop = &frame->program->loops[frame->program->instructions[instruction].a];
  const HaPattern *pattern = &loop->sparsity.pattern;
  work->frame = frame;
  work->loop = loop;
  work->body = ha_body_of(frame->program, instruction);
  work->linear = ha_linear_new(pattern);
  work->matrix = calloc(pattern->column_start[pattern->size] + 1, sizeof(double));
  work->vector = calloc(pattern->size, sizeof(double));
  if (!loop->entries)
    work->newton = ha_newton_new(
        &(HaNewtonProblem){work, *pattern, find_residuals, find_jacobian, find_noise});
  return work->linear && work->matrix && work->vector && (loop->entries || work->newton);
}

void ha_loop_clear(HaLoopWork *work) {
  if (work->newton)
    ha_newton_free(work->newton);
  if (work->linear)
    ha_linear_free(work->linear);
  free(work->matrix);
  free(work->vector);
}

/* Takes from the unknowns, in `values`, what cancels the residuals there. */
static void correct(HaLoopWork *work, double *values) {
  gather(work, values, work->vector);
  ha_linear_solve(work->linear, work->vector);
  for (int i = 0; i < size_of(work); i++)
    values[work->loop->unknowns[i]] -= work->vector[i];
}

static bool solve_linear(HaLoopWork *work) {
  double *r = work->frame->registers;
  if (!work->factored || !work->loop->constant) {
    for (int k = 0; k < work->loop->sparsity.pattern.column_start[size_of(work)]; k++)
      work->matrix[k] = r[work->loop->entries[k]];
    work->factored = ha_linear_factor(work->linear, work->matrix);
  }
  fill_unknowns(work, r, 0);
  ha_range_evaluate(work->frame, work->body);
  for (int round = 0; work->factored && round < LINEAR_ROUNDS; round++) {
    correct(work, r);
    ha_range_evaluate(work->frame, work->body);
  }
  return work->factored;
}

/* Always from the last accepted step: a wild trial point must not lead to another branch. */
static bool iterate(HaLoopWork *work) {
  for (int i = 0; i < size_of(work); i++)
    work->vector[i] = work->frame->shared->memory[work->loop->guesses[i]];
  return ha_newton_solve(work->newton, work->vector);
}

void ha_loop_solve(HaLoopWork *work) {
  if (work->newton ? iterate(work) : solve_linear(work))
    return;
  fill_unknowns(work, work->frame->registers, NAN);
  ha_range_evaluate(work->frame, work->body);
}

void ha_loop_linearise(HaLoopWork *work) {
  if (work->newton) {
    find_jacobian(work, work->matrix);
    work->factored = ha_linear_factor(work->linear, work->matrix);
  } else {
    ha_range_linearise(work->frame, work->body);
  }
}

/* The implicit function theorem: the unknowns move so that the residuals do not. */
void ha_loop_tangent(HaLoopWork *work, double *tangents) {
  fill_unknowns(work, tangents, 0);
  ha_range_tangent(work->frame, work->body, tangents);
  if (!work->factored)
    return;
  correct(work, tangents);
  ha_range_tangent(work->frame, work->body, tangents);
}

/* An estimate only: errors of like sign in two residuals may cancel here. */
void ha_loop_noise(HaLoopWork *work, double *bounds) {
  if (!work->factored)
    return;
  ha_range_noise(work->frame, work->body, bounds);
  gather(work, bounds, work->vector);
  ha_linear_solve(work->linear, work->vector);
  for (int i = 0; i < size_of(work); i++)
    bounds[work->loop->unknowns[i]] += fabs(work->vector[i]);
}
