#include "tape/machine-private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void ha_machine_fail(HaMachine *machine, HaFaultKind kind, double t, int index) {
  machine->fault = (HaMachineFault){kind, t, index, machine->fault.rule, false};
}

static bool blame_first_bad(HaMachine *machine, const HaFrame *frame, const HaSlotLink *links,
                            int count) {
  for (int i = 0; i < count; i++) {
    double value = ha_frame_registers(frame)[links[i].reg];
    if (!isfinite(value)) {
      machine->fault.index = links[i].slot;
      machine->fault.infinite = isinf(value);
      return true;
    }
  }
  return false;
}

static void trace_bad_number(HaMachine *machine, const HaFrame *frame, double t) {
  const HaProgram *program = ha_frame_program(frame);
  ha_machine_fail(machine, HA_FAULT_NO_VALUE, t, -1);
  if (!blame_first_bad(machine, frame, program->variables, program->n_variables))
    blame_first_bad(machine, frame, program->results, program->n_results);
}

static bool recover(HaMachine *machine, HaFrame *frame, double t, const double *x) {
  /* A trial step may carry a held branch out of its domain: sqrt(x), just past x = 0. */
  if (machine->problem.n_indicators && !machine->shared.released) {
    machine->shared.released = true;
    bool found = ha_frame_evaluate(frame, t, x);
    machine->shared.released = false;
    if (found)
      return true;
  }
  if (frame != machine->frames[HA_PROGRAM_WATCH] && frame != machine->frames[HA_PROGRAM_ANCHORS])
    trace_bad_number(machine, frame, t);
  return false;
}

bool ha_machine_evaluate(HaMachine *machine, HaFrame *frame, double t, const double *x) {
  return ha_frame_evaluate(frame, t, x) || recover(machine, frame, t, x);
}

static bool find_results(HaMachine *machine, HaFrame *frame, double t, const double *x,
                         double *values) {
  if (machine->sliding.count)
    ha_sliding_solve(machine, t, x);
  if (ha_frame_find(frame, t, x, values))
    return true;
  const bool found = recover(machine, frame, t, x);
  ha_frame_results(frame, values);
  return found;
}

static bool find_rates(void *context, double t, const double *x, double *rates) {
  HaMachine *machine = context;
  bool found = find_results(machine, machine->frames[HA_PROGRAM_RATES], t, x, rates);
  if (machine->sliding.count)
    ha_sliding_silence(machine, rates);
  return found;
}

bool ha_machine_outputs(HaMachine *machine, double t, const double *x, double *values) {
  return find_results(machine, machine->outputs, t, x, values);
}

static bool find_jacobian(void *context, double t, const double *x, double *values,
                          double *time_slope) {
  HaMachine *machine = context;
  const HaSparsity *sparsity = &machine->tape->sparsity;
  const HaPattern *pattern = &sparsity->pattern;
  if (!find_rates(machine, t, x, machine->changes))
    return false;
  ha_frame_linearise(machine->frames[HA_PROGRAM_RATES]);
  for (int colour = 0; colour < sparsity->n_colours; colour++) {
    const int *first = sparsity->columns + sparsity->colour_start[colour];
    const int *end = sparsity->columns + sparsity->colour_start[colour + 1];
    for (const int *column = first; column < end; column++)
      machine->direction[*column] = 1;
    ha_sliding_tangent(machine, 0, machine->direction, machine->changes);
    for (const int *column = first; column < end; column++) {
      machine->direction[*column] = 0;
      for (int k = pattern->column_start[*column]; k < pattern->column_start[*column + 1]; k++)
        values[k] = machine->changes[pattern->rows[k]];
    }
  }
  if (time_slope)
    ha_sliding_tangent(machine, 1, NULL, time_slope);
  return true;
}

static bool find_noise(void *context, double t, const double *x, double *bounds) {
  HaMachine *machine = context;
  HaFrame *rates = machine->frames[HA_PROGRAM_RATES];
  if (!find_rates(machine, t, x, bounds))
    return false;
  ha_frame_linearise(rates);
  ha_frame_noise(rates, 0, machine->tape->n_states, bounds);
  return true;
}

static bool find_indicators(void *context, double t, const double *x, double *values) {
  HaMachine *machine = context;
  find_results(machine, machine->frames[HA_PROGRAM_WATCH], t, x, machine->pushes);
  for (int i = 0; i < machine->tape->n_switches; i++)
    if (!machine->tape->switches[i].timed)
      ha_switch_indicators(machine, i, values + 2 * machine->tape->switches[i].result);
  return true;
}

static double next_event_time(void *context) {
  return ((const HaMachine *)context)->next_time;
}

bool ha_machine_anchor(HaMachine *machine, double t, const double *x) {
  HaFrame *anchors = machine->frames[HA_PROGRAM_ANCHORS];
  if (!ha_frame_program(anchors)->n_results)
    return false;
  ha_sliding_solve(machine, t, x);
  ha_machine_evaluate(machine, anchors, t, x);
  ha_frame_store(anchors);
  return ha_choices_are_poor(machine);
}

static bool accept_step(void *context, double t, const double *x) {
  return ha_machine_anchor(context, t, x);
}

static bool cross_event(void *context, double t, double *x) {
  return ha_events_cross(context, t, x);
}

/* Each of these takes one entry more than it needs, so that none is empty. */
static void *take(size_t count, size_t size, bool *enough) {
  void *memory = calloc(count + 1, size);
  *enough &= memory != NULL;
  return memory;
}

static HaFrame *take_frame(HaMachine *machine, const HaProgram *program, bool *enough) {
  HaFrame *frame = ha_frame_new(program, &machine->shared);
  *enough &= frame != NULL;
  return frame;
}

static void take_work_arrays(HaMachine *machine, bool *enough) {
  const HaTape *tape = machine->tape;
  size_t n_watched = tape->programs[HA_PROGRAM_WATCH].n_results;
  size_t n_sliding = n_watched < HA_MOST_SLIDING ? n_watched : HA_MOST_SLIDING;
  size_t n_candidates = 0;
  for (int i = 0; i < tape->n_choices; i++)
    if ((size_t)tape->choices[i].n_candidates > n_candidates)
      n_candidates = tape->choices[i].n_candidates;
  machine->shared.memory = take(tape->n_slots, sizeof(double), enough);
  machine->shared.modes = take(tape->n_switches, sizeof(HaMode), enough);
  machine->switches = take(tape->n_switches, sizeof(HaSwitchState), enough);
  machine->conditions = take(tape->n_rules, sizeof(bool), enough);
  machine->firing = take(tape->n_rules, sizeof(bool), enough);
  machine->resets = take(tape->n_rules, sizeof(HaFrame *), enough);
  machine->rates = take(tape->n_states, sizeof(double), enough);
  machine->direction = take(tape->n_states, sizeof(double), enough);
  machine->changes = take(tape->n_states, sizeof(double), enough);
  machine->drifts = take(tape->n_switches, sizeof(double), enough);
  machine->pushes = take(tape->n_switches, sizeof(double), enough);
  machine->choice_matrix = take(n_candidates * n_candidates, sizeof(double), enough);
  machine->choice_pivots = take(n_candidates, sizeof(int), enough);
  machine->sliding = (HaSliding){
      .capacity = (int)n_sliding,
      .switches = take(n_sliding, sizeof(int), enough),
      .slopes = take(n_sliding * n_sliding, sizeof(double), enough),
      .system = take(n_sliding * (n_sliding + 1), sizeof(double), enough),
      .pivots = take(n_sliding, sizeof(int), enough),
      .reach = take(tape->n_states, sizeof(double), enough),
  };
}

HaMachine *ha_machine_new(const HaTape *tape, const HaProgram *outputs, const double *values,
                          int n_values) {
  HaMachine *machine = calloc(1, sizeof *machine);
  if (!machine)
    return NULL;
  machine->tape = tape;
  machine->problem = (HaProblem){
      .context = machine,
      .n_states = tape->n_states,
      .n_indicators = 2 * tape->programs[HA_PROGRAM_WATCH].n_results,
      .pattern = tape->sparsity.pattern,
      .is_linear = ha_program_is_linear(&tape->programs[HA_PROGRAM_RATES]),
      .derivatives = find_rates,
      .jacobian = find_jacobian,
      .indicators = find_indicators,
      .noise = find_noise,
      .next_event_time = next_event_time,
      .step_accepted = accept_step,
      .event = cross_event,
  };
  bool enough = true;
  take_work_arrays(machine, &enough);
  for (int i = 0; i < HA_N_PROGRAMS; i++)
    machine->frames[i] = take_frame(machine, &tape->programs[i], &enough);
  machine->outputs = take_frame(machine, outputs, &enough);
  machine->start = take_frame(machine, &tape->start.program, &enough);
  machine->jump = take_frame(machine, &tape->jump.program, &enough);
  for (int i = 0; enough && i < tape->n_rules; i++)
    if (!tape->rules[i].states)
      machine->resets[i] = take_frame(machine, &tape->rules[i].restart.program, &enough);
  if (!enough) {
    ha_machine_free(machine);
    return NULL;
  }
  machine->problem.inbox = ha_frame_inbox(machine->frames[HA_PROGRAM_RATES]);
  memcpy(machine->shared.memory, values, n_values * sizeof *values);
  return machine;
}

void ha_machine_free(HaMachine *machine) {
  if (!machine)
    return;
  for (int i = 0; i < HA_N_PROGRAMS; i++)
    ha_frame_free(machine->frames[i]);
  for (int i = 0; machine->resets && i < machine->tape->n_rules; i++)
    ha_frame_free(machine->resets[i]);
  ha_frame_free(machine->outputs);
  ha_frame_free(machine->start);
  ha_frame_free(machine->jump);
  void *arrays[] = {
      machine->shared.memory,  machine->shared.modes,     machine->switches,
      machine->conditions,     machine->firing,           machine->resets,
      machine->rates,          machine->direction,        machine->changes,
      machine->drifts,         machine->pushes,           machine->choice_matrix,
      machine->choice_pivots,  machine->sliding.switches, machine->sliding.slopes,
      machine->sliding.system, machine->sliding.pivots,   machine->sliding.reach,
  };
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
    free(arrays[i]);
  free(machine);
}

void ha_machine_load(HaMachine *machine) {
  for (int i = 0; i < HA_N_PROGRAMS; i++)
    ha_frame_load(machine->frames[i]);
  ha_frame_load(machine->outputs);
}

const HaProblem *ha_machine_problem(const HaMachine *machine) {
  return &machine->problem;
}

bool ha_machine_start(HaMachine *machine, double start, double stop, double *x) {
  machine->start_time = start;
  machine->stop_time = stop;
  ha_machine_load(machine);
  return ha_events_start(machine, start, x);
}

HaMachineFault ha_machine_fault(const HaMachine *machine) {
  return machine->fault;
}
