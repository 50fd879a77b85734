/* What happens at an instant: the start, jumps across dependent stores, and resets. */
#include "tape/machine-private.h"

#include <math.h>
#include <string.h>

enum {
  LEAST_ROUNDS = 100,
  ROUNDS_PER_SWITCH = 8,
  MOST_CROWDED = 200,
  MOST_STALLED = 20,
  PACE_WINDOW = 100000,
};
/* Of the time elapsed: events closer than this are crowded, as in a ball's last bounces. */
static const double CROWDED = 1e-11;
/* Of the whole run: an event this soon after the last has brought no progress. */
static const double STALLED = 1e-9;
/* A run that at its present pace would need more events than this will not end. */
static const double MOST_CROSSINGS = 2e7;
static const double MOST_TIMED_EVENTS = 1e9;
/* Times the rounding error: given values agree if they do to about ten digits. */
static const double AGREEMENT = 1e5;

static bool take_restart(HaMachine *machine, const HaRestart *restart, HaFrame *frame, double t,
                         double *x) {
  ha_frame_load(frame);
  if (!ha_machine_evaluate(machine, frame, t, NULL))
    return false;
  ha_frame_linearise(frame);
  for (int i = 0; i < restart->n_checks; i++) {
    int result = restart->program.n_results - restart->n_checks + i;
    double noise = 0;
    ha_frame_noise(frame, result, 1, &noise);
    if (!(fabs(ha_frame_result(frame, result)) <= AGREEMENT * noise)) {
      ha_machine_fail(machine, HA_FAULT_CONTRADICTION, t, i);
      return false;
    }
  }
  ha_frame_store(frame);
  for (int i = 0; i < machine->tape->n_states; i++)
    x[i] = machine->shared.memory[machine->tape->state_slots[i]];
  ha_choices_make(machine, x);
  return true;
}

static void keep_values_before(HaMachine *machine, double t, const double *x) {
  HaFrame *before = machine->frames[HA_PROGRAM_BEFORE];
  if (!ha_frame_program(before)->n_results)
    return;
  ha_sliding_solve(machine, t, x);
  ha_machine_evaluate(machine, before, t, x);
  ha_frame_store(before);
}

static bool mark_turned_true(HaMachine *machine, double t, const double *x) {
  HaFrame *rules = machine->frames[HA_PROGRAM_RULES];
  ha_machine_evaluate(machine, rules, t, x);
  bool any = false;
  for (int i = 0; i < machine->tape->n_rules; i++) {
    double truth = ha_frame_result(rules, i);
    machine->firing[i] |= truth == 1 && !machine->conditions[i];
    /* A condition that slides on its boundary keeps the truth that it had. */
    if (truth == 0 || truth == 1)
      machine->conditions[i] = truth == 1;
    any |= machine->firing[i];
  }
  return any;
}

/* A value that has crossed was zero on the way, if only for an instant: `when t == 1` fires. */
static void pass_through_zero(HaMachine *machine, double t, const double *x) {
  bool any = false;
  for (int i = 0; i < machine->tape->n_switches; i++) {
    HaSwitchState *state = &machine->switches[i];
    if (state->slide || state->arrival * state->side >= 0)
      state->arrival = 0;
    else
      ha_switch_set_side(machine, i, 0);
    any |= state->arrival != 0;
  }
  if (any)
    mark_turned_true(machine, t, x);
  for (int i = 0; i < machine->tape->n_switches; i++) {
    if (machine->switches[i].arrival)
      ha_switch_set_side(machine, i, -machine->switches[i].arrival);
    machine->switches[i].arrival = 0;
  }
}

/* Marks the rules whose conditions have turned true, and says whether there are any. */
static bool find_firing_rules(HaMachine *machine, double t, const double *x) {
  if (!machine->tape->n_rules)
    return false;
  memset(machine->firing, 0, machine->tape->n_rules * sizeof(bool));
  pass_through_zero(machine, t, x);
  return mark_turned_true(machine, t, x);
}

/* An earlier rule of those that fire, which gives the same variable another value; or -1. */
static int find_rival(const HaMachine *machine, int index, int target, double value) {
  for (int i = 0; i < index; i++) {
    const HaRule *rule = &machine->tape->rules[i];
    for (int k = 0; machine->firing[i] && k < rule->n_resets; k++)
      if (rule->targets[k] == target && machine->shared.memory[rule->values[k]] != value)
        return i;
  }
  return -1;
}

static bool fire_rule(HaMachine *machine, int index, int first_value, double t, double *x) {
  const HaRule *rule = &machine->tape->rules[index];
  machine->fault.rule = index;
  for (int k = 0; k < rule->n_resets; k++) {
    double value = ha_frame_result(machine->frames[HA_PROGRAM_RULES], first_value + k);
    if (!isfinite(value)) {
      ha_machine_fail(machine, HA_FAULT_NO_VALUE, t, rule->values[k]);
      return false;
    }
    int rival = find_rival(machine, index, rule->targets[k], value);
    if (rival >= 0) {
      ha_machine_fail(machine, HA_FAULT_RIVAL_RULES, t, rival);
      return false;
    }
    if (rule->states)
      x[rule->states[k]] = value;
    machine->shared.memory[rule->values[k]] = value;
  }
  if (!rule->states && !take_restart(machine, &rule->restart, machine->resets[index], t, x))
    return false;
  keep_values_before(machine, t, x);
  return true;
}

/* Every new value was computed before the first reset, so rules that fire together see the same
 * past. */
static bool fire_rules(HaMachine *machine, double t, double *x) {
  keep_values_before(machine, t, x);
  int first_value = machine->tape->n_rules;
  for (int i = 0; i < machine->tape->n_rules; i++) {
    if (machine->firing[i] && !fire_rule(machine, i, first_value, t, x))
      return false;
    first_value += machine->tape->rules[i].n_resets;
  }
  return true;
}

static bool settle(HaMachine *machine, double t, double *x) {
  int only_change = -1;
  for (int round = 0; round < LEAST_ROUNDS + ROUNDS_PER_SWITCH * machine->tape->n_switches;
       round++) {
    if (machine->must_jump && !take_restart(machine, &machine->tape->jump, machine->jump, t, x))
      return false;
    machine->must_jump = false;
    if (ha_settle_values(machine, t, x, round, &only_change))
      continue;
    if (find_firing_rules(machine, t, x)) {
      if (!fire_rules(machine, t, x))
        return false;
    } else if (!ha_settle_directions(machine, t, x)) {
      if (ha_machine_anchor(machine, t, x))
        ha_choices_make(machine, x);
      return true;
    }
  }
  ha_machine_fail(machine, HA_FAULT_UNDECIDED, t, machine->last_switch);
  return false;
}

void ha_events_open(HaMachine *machine, double t, const double *x) {
  machine->fault.rule = -1;
  keep_values_before(machine, t, x);
  ha_settle_begin(machine, t, x);
}

bool ha_events_close(HaMachine *machine, double t, double *x) {
  ha_clock_advance(machine, t, true);
  return settle(machine, t, x);
}

static bool pass_instant(HaMachine *machine, double t, double *x) {
  ha_events_open(machine, t, x);
  return ha_events_close(machine, t, x);
}

static bool keeps_pace(HaMachine *machine, double t) {
  HaPace *pace = &machine->pace;
  bool crowded = t - pace->last_time <= CROWDED * fmax(t - machine->start_time, fabs(t) / 100);
  pace->crowded = crowded ? pace->crowded + 1 : 0;
  pace->last_time = t;
  if (++pace->in_window < PACE_WINDOW)
    return pace->crowded < MOST_CROWDED;
  double needed = PACE_WINDOW * (machine->stop_time - t) / (t - pace->window_start);
  pace->in_window = 0;
  pace->window_start = t;
  return needed < (machine->last_switch < 0 ? MOST_TIMED_EVENTS : MOST_CROSSINGS);
}

static bool is_kink(const HaMachine *machine, int index) {
  const HaSwitch *it = &machine->tape->switches[index];
  return !it->jumps && !it->timed && !it->moves_states;
}

/* Ahead of a wave, values leave zero so slowly that the integrator's error decides their signs.
 * Kinks there would stop the run at every instant, so they are left to the error control. */
static void loosen_kinks_if_stalled(HaMachine *machine, double t) {
  HaPace *pace = &machine->pace;
  bool stalled = machine->last_switch >= 0 && is_kink(machine, machine->last_switch) &&
                 t - pace->last_time <= STALLED * (machine->stop_time - machine->start_time);
  pace->stalled = stalled ? pace->stalled + 1 : 0;
  for (int i = 0; pace->stalled == MOST_STALLED && i < machine->tape->n_switches; i++) {
    if (!is_kink(machine, i))
      continue;
    if (machine->switches[i].slide)
      ha_sliding_end(machine, i);
    machine->shared.modes[i].loose = true;
  }
}

bool ha_events_cross(HaMachine *machine, double t, double *x) {
  loosen_kinks_if_stalled(machine, t);
  if (!pass_instant(machine, t, x))
    return false;
  if (keeps_pace(machine, t))
    return true;
  ha_machine_fail(machine, HA_FAULT_CHATTER, t,
                  machine->last_switch < 0 ? machine->next_switch : machine->last_switch);
  return false;
}

/* No mode is known yet, so the switches follow their arguments. Where that finds no solution, as
 * across a jump within a loop, any modes will do to begin with. */
static bool find_start_state(HaMachine *machine, double t, double *x) {
  machine->shared.released = true;
  bool found = take_restart(machine, &machine->tape->start, machine->start, t, x);
  machine->shared.released = false;
  return found || (machine->fault.kind == HA_FAULT_NO_VALUE &&
                   take_restart(machine, &machine->tape->start, machine->start, t, x));
}

static void take_modes_from_values(HaMachine *machine, double t, const double *x) {
  machine->shared.released = true;
  ha_frame_evaluate(machine->frames[HA_PROGRAM_WATCH], t, x);
  machine->shared.released = false;
  for (int i = 0; i < machine->tape->n_switches; i++) {
    double value = ha_switch_value(machine, i);
    if (machine->tape->switches[i].timed || isnan(value))
      continue;
    machine->shared.modes[i].cell = ha_switch_cell_of(machine, i, value);
    if (machine->tape->switches[i].kind == HA_SWITCH_SIGN)
      ha_switch_set_side(machine, i, (int)machine->shared.modes[i].cell);
  }
}

bool ha_events_begin(HaMachine *machine, double t, double *x) {
  machine->pace = (HaPace){.last_time = t, .window_start = t};
  machine->fault.rule = -1;
  for (int i = 0; i < machine->tape->n_switches; i++) {
    machine->shared.modes[i].pinned = machine->tape->switches[i].timed;
    machine->shared.modes[i].loose = false;
    ha_switch_set_side(machine, i, 1);
  }
  ha_clock_advance(machine, t, false);
  machine->must_jump = false;
  HaFrame *guesses = machine->frames[HA_PROGRAM_GUESSES];
  ha_frame_evaluate(guesses, t, NULL);
  ha_frame_store(guesses);
  if (!find_start_state(machine, t, x))
    return false;
  take_modes_from_values(machine, t, x);
  /* What is true at the start has not turned true. */
  find_firing_rules(machine, t, x);
  if (!pass_instant(machine, t, x))
    return false;
  ha_sliding_solve(machine, t, x);
  return ha_machine_evaluate(machine, machine->frames[HA_PROGRAM_RATES], t, x);
}

bool ha_events_start(HaMachine *machine, double t, double *x) {
  return machine->rest.wanted ? ha_rest_start(machine, x) : ha_events_begin(machine, t, x);
}
