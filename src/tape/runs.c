#include "tape/runs.h"

#include "solve/vector.h"
#include "tape/frame-private.h"

#include <stdlib.h>

enum { SHORTEST_RUN = 4, MOST_TERMS = 6 };

typedef struct {
  int begin, count;     /* instructions */
  double *coefficients; /* of a sum: those of its first term, then of its second, … */
  bool uniform;         /* they are the same in every lane */
} Run;

/* Results whose registers lie side by side. */
typedef struct {
  int first, count;
} Stretch;

struct HaRuns {
  int n_runs, n_stretches;
  Run *runs;
  Stretch *stretches;
  double *coefficients;
};

/* Whether `it` is the first's work, `lane` registers on, and reads nothing that the run writes. */
static bool is_lane(const HaProgram *program, const HaInstruction *first, int lane) {
  const HaInstruction *it = first + lane;
  if (it->op != first->op || it->to != first->to + lane)
    return false;
  if (it->op == HA_DO_MULTIPLY || it->op == HA_DO_DIVIDE)
    return it->a == first->a + lane && it->b == first->b + lane &&
           (it->a < first->to || first->a > it->to) && (it->b < first->to || first->b > it->to);
  if (it->op != HA_DO_LINEAR || it->b != first->b || it->c != first->c || it->b < 1 ||
      it->b > MOST_TERMS)
    return false;
  for (int k = 1; k < 2 * it->b; k += 2) {
    const int source = program->operands[it->a + k];
    if (source != program->operands[first->a + k] + lane || source >= first->to)
      return false;
  }
  return true;
}

/* Only counts, while there are no arrays to fill. Returns the number of coefficients. */
static size_t list_runs(HaRuns *self, const HaProgram *program) {
  size_t n_coefficients = 0;
  self->n_runs = 0;
  for (int i = program->n_prologue, count = 0; i < program->n_instructions; i += count) {
    const HaInstruction *first = &program->instructions[i];
    for (count = 1; i + count < program->n_instructions && is_lane(program, first, count);)
      count++;
    if (count >= SHORTEST_RUN) {
      if (self->runs)
        self->runs[self->n_runs] = (Run){i, count, self->coefficients + n_coefficients, false};
      self->n_runs++;
      n_coefficients += first->op == HA_DO_LINEAR ? (size_t)first->b * count : 0;
    }
    if (first->op == HA_DO_SOLVE || first->op == HA_DO_INTEGRATE)
      count += first->b;
  }
  return n_coefficients;
}

static void list_stretches(HaRuns *self, const HaProgram *program) {
  for (int i = 0; i < program->n_results; i++) {
    if (i == 0 || program->results[i].reg != program->results[i - 1].reg + 1)
      self->stretches[self->n_stretches++] = (Stretch){i, 0};
    self->stretches[self->n_stretches - 1].count++;
  }
}

bool ha_runs_find(const HaProgram *program, HaRuns **runs) {
  HaRuns counted = {0};
  const size_t n_coefficients = list_runs(&counted, program);
  if (counted.n_runs == 0)
    return true;
  HaRuns *self = *runs = calloc(1, sizeof *self);
  if (!self)
    return false;
  self->runs = calloc(counted.n_runs, sizeof(Run));
  self->stretches = calloc(program->n_results + 1, sizeof(Stretch));
  self->coefficients = calloc(n_coefficients + 1, sizeof(double));
  if (!self->runs || !self->stretches || !self->coefficients)
    return false;
  list_runs(self, program);
  list_stretches(self, program);
  return true;
}

void ha_runs_free(HaRuns *runs) {
  if (!runs)
    return;
  free(runs->runs);
  free(runs->stretches);
  free(runs->coefficients);
  free(runs);
}

void ha_runs_load(HaRuns *runs, const HaFrame *frame) {
  const HaProgram *program = frame->program;
  for (Run *run = runs->runs; run < runs->runs + runs->n_runs; run++) {
    const HaInstruction *code = program->instructions + run->begin;
    run->uniform = true;
    for (int k = 0; code->op == HA_DO_LINEAR && k < code->b; k++) {
      double *coefficients = run->coefficients + (size_t)k * run->count;
      for (int lane = 0; lane < run->count; lane++) {
        coefficients[lane] = frame->registers[program->operands[code[lane].a + 2 * k]];
        run->uniform &= coefficients[lane] == coefficients[0];
      }
    }
  }
}

HA_SPECIALISED void add_lanes(int n_terms, bool uniform, const Run *run, const HaInstruction *first,
                              const int *pairs, double *r) {
  const double *coefficients[MOST_TERMS], *sources[MOST_TERMS], constant = r[first->c];
  const int count = run->count;
  double common[MOST_TERMS], *to = r + first->to;
  HA_UNROLLED
  for (int k = 0; k < n_terms; k++) {
    coefficients[k] = run->coefficients + (size_t)k * count;
    common[k] = *coefficients[k];
    sources[k] = r + pairs[2 * k + 1];
  }
  HA_IN_LANES
  for (int lane = 0; lane < count; lane++) {
    double sum = (uniform ? common[0] : coefficients[0][lane]) * sources[0][lane];
    HA_UNROLLED
    for (int k = 1; k < n_terms; k++)
      sum += (uniform ? common[k] : coefficients[k][lane]) * sources[k][lane];
    to[lane] = sum + constant;
  }
}

HA_SPECIALISED void add_up(int n_terms, const Run *run, const HaInstruction *first,
                           const int *pairs, double *r) {
  if (run->uniform)
    add_lanes(n_terms, true, run, first, pairs, r);
  else
    add_lanes(n_terms, false, run, first, pairs, r);
}

HA_SPECIALISED void combine_pairs(const HaInstruction *first, int count, double *r) {
  const double *a = r + first->a, *b = r + first->b;
  double *to = r + first->to;
  if (first->op == HA_DO_MULTIPLY) {
    HA_IN_LANES
    for (int lane = 0; lane < count; lane++)
      to[lane] = a[lane] * b[lane];
  } else {
    HA_IN_LANES
    for (int lane = 0; lane < count; lane++)
      to[lane] = a[lane] / b[lane];
  }
}

HA_VECTORISED static void evaluate(const HaRuns *runs, HaFrame *frame) {
  const HaProgram *program = frame->program;
  int done = program->n_prologue;
  for (const Run *run = runs->runs; run < runs->runs + runs->n_runs; run++) {
    const HaInstruction *first = program->instructions + run->begin;
    if (done < run->begin)
      ha_range_evaluate(frame, (HaIndexRange){done, run->begin});
    done = run->begin + run->count;
    if (first->op != HA_DO_LINEAR) {
      combine_pairs(first, run->count, frame->registers);
      continue;
    }
    const int *pairs = program->operands + first->a;
    switch (first->b) {
    case 1:
      add_up(1, run, first, pairs, frame->registers);
      break;
    case 2:
      add_up(2, run, first, pairs, frame->registers);
      break;
    case 3:
      add_up(3, run, first, pairs, frame->registers);
      break;
    case 4:
      add_up(4, run, first, pairs, frame->registers);
      break;
    case 5:
      add_up(5, run, first, pairs, frame->registers);
      break;
    default:
      add_up(MOST_TERMS, run, first, pairs, frame->registers);
    }
  }
  if (done < program->n_instructions)
    ha_range_evaluate(frame, (HaIndexRange){done, program->n_instructions});
}

void ha_runs_evaluate(const HaRuns *runs, HaFrame *frame) {
  evaluate(runs, frame);
}

/* One more in the exponent carries into the sign just where a magnitude is not finite. */
HA_VECTORISED static bool copy_results(const HaRuns *runs, const HaFrame *frame, double *values) {
  uint64_t carries = 0;
  for (const Stretch *it = runs->stretches; it < runs->stretches + runs->n_stretches; it++) {
    const double *from = frame->registers + frame->program->results[it->first].reg;
    double *to = values + it->first;
    const int count = it->count;
    HA_INDEPENDENT
    for (int i = 0; i < count; i++) {
      to[i] = from[i];
      carries |= (HaBits){fabs(from[i])}.bits + (UINT64_C(1) << 52);
    }
  }
  return carries <= INT64_MAX;
}

bool ha_runs_results(const HaRuns *runs, const HaFrame *frame, double *values) {
  return copy_results(runs, frame, values);
}
