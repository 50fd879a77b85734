/* A switch's mode and its limits, and the clock that moves the timed ones. */
#include "tape/machine-private.h"

#include <float.h>
#include <math.h>

/* Instants this many rounding errors apart are the same instant. */
static const double SAME_INSTANT = 4 * DBL_EPSILON;
static const double SOONEST = 1e-200;

static const HaFrame *frame_of(const HaMachine *machine, int index) {
  return machine
      ->frames[machine->tape->switches[index].timed ? HA_PROGRAM_CLOCK : HA_PROGRAM_WATCH];
}

double ha_switch_value(const HaMachine *machine, int index) {
  return ha_frame_result(frame_of(machine, index), machine->tape->switches[index].result);
}

void ha_switch_set_side(HaMachine *machine, int index, int side) {
  machine->switches[index].side = side;
  machine->shared.modes[index].above = side > 0;
  machine->shared.modes[index].below = side < 0;
}

double ha_switch_cell_of(const HaMachine *machine, int index, double value) {
  const HaSwitch *it = &machine->tape->switches[index];
  if (it->kind == HA_SWITCH_SIGN)
    return (value > 0) - (value < 0);
  if (it->kind == HA_SWITCH_FLOOR)
    return floor(value);
  return ha_frame_table_cell(frame_of(machine, index), it->table, value);
}

void ha_switch_cell_bounds(const HaMachine *machine, int index, double bounds[2]) {
  const HaSwitch *it = &machine->tape->switches[index];
  const HaSwitchState *state = &machine->switches[index];
  double cell = machine->shared.modes[index].cell;
  if (it->kind == HA_SWITCH_SIGN) {
    bounds[0] = state->side < 0 ? -INFINITY : state->offset;
    bounds[1] = state->side > 0 ? INFINITY : state->offset;
  } else if (it->kind == HA_SWITCH_FLOOR) {
    bounds[0] = cell;
    bounds[1] = cell + 1;
  } else {
    bounds[0] = ha_frame_table_point(frame_of(machine, index), it->table, (int)cell - 1);
    bounds[1] = ha_frame_table_point(frame_of(machine, index), it->table, (int)cell);
  }
}

void ha_switch_indicators(const HaMachine *machine, int index, double indicators[2]) {
  double bounds[2] = {0, 1};
  double value = machine->shared.modes[index].above;
  if (!machine->switches[index].slide) {
    ha_switch_cell_bounds(machine, index, bounds);
    value = ha_switch_value(machine, index);
  }
  indicators[0] = value - bounds[0];
  indicators[1] = bounds[1] - value;
  /* An open end, a condition within a branch that is not taken, or a kink that was let go. */
  for (int i = 0; i < 2; i++)
    if (!isfinite(indicators[i]) || machine->shared.modes[index].loose)
      indicators[i] = 1;
}

/* The clock is read at time zero, so a switch's value is `at_zero + rate·t` with no rounding from
 * the present time in it: step(t - 0.505) switches at exactly 0.505. */
static bool advance_switch(HaMachine *machine, int index, double t, bool just_after) {
  const HaSwitch *it = &machine->tape->switches[index];
  double at_zero = ha_switch_value(machine, index);
  double rate = machine->drifts[it->result];
  if (!isfinite(at_zero) || !isfinite(rate))
    return false;
  double moment = rate == 0 ? 0 : SOONEST + SAME_INSTANT * fmax(fabs(t), fabs(at_zero / rate));
  double cell = ha_switch_cell_of(machine, index, at_zero + rate * (just_after ? t + moment : t));
  bool changed = cell != machine->shared.modes[index].cell;
  machine->shared.modes[index].cell = cell;
  if (it->kind == HA_SWITCH_SIGN) {
    HaSwitchState *state = &machine->switches[index];
    /* mod(t, 1) comes to zero by a jump, and leaves it on the side where it was before. */
    if ((changed || at_zero != state->seen) && just_after &&
        fabs(at_zero + rate * t) < 2 * fabs(rate) * moment)
      state->arrival = -(int)cell;
    state->seen = at_zero;
    ha_switch_set_side(machine, index, (int)cell);
  }
  machine->must_jump |= changed && it->moves_states;

  double bounds[2];
  ha_switch_cell_bounds(machine, index, bounds);
  double due = rate == 0 ? INFINITY : fmax((bounds[rate > 0] - at_zero) / rate, t + moment);
  if (due < machine->next_time) {
    machine->next_time = due;
    machine->next_switch = index;
  }
  return changed;
}

/* A timed switch depends only on those within its argument, so the rounds come to an end. */
void ha_clock_advance(HaMachine *machine, double t, bool just_after) {
  HaFrame *clock = machine->frames[HA_PROGRAM_CLOCK];
  for (bool changed = true; changed;) {
    changed = false;
    machine->next_time = INFINITY;
    ha_frame_evaluate(clock, 0, NULL);
    ha_frame_linearise(clock);
    ha_frame_tangent(clock, 1, NULL, machine->drifts);
    for (int i = 0; i < machine->tape->n_switches; i++)
      if (machine->tape->switches[i].timed)
        changed |= advance_switch(machine, i, t, just_after);
  }
}
