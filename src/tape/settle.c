/* Within an event: finding the modes that hold just after it. */
#include "tape/machine-private.h"

#include <math.h>

enum {
  /* Changing every wrong switch at once can go round in circles. One at a time, lowest first,
   * cannot in a passive network (Murty's rule). */
  ROUNDS_ALL_AT_ONCE = 6,
  MOST_RELEASES = 2,
  RESTLESS = 3, /* changes within one event */
  NOISE_MARGIN = 16,
};

static const double FLEETING = 1e-9; /* of the time elapsed */

static int sign_of(double x) {
  return (x > 0) - (x < 0);
}

static bool is_watched_sign(const HaMachine *machine, int index) {
  const HaSwitch *it = &machine->tape->switches[index];
  return !it->timed && it->kind == HA_SWITCH_SIGN && !machine->shared.modes[index].loose;
}

static double drift_of(const HaMachine *machine, int index) {
  return machine->drifts[machine->tape->switches[index].result];
}

static void note_change(HaMachine *machine, int index) {
  machine->must_jump |= machine->tape->switches[index].moves_states;
  machine->last_switch = index;
}

/* A side may be taken from just beyond its boundary, which then moves to where the value is. */
static void take_side(HaMachine *machine, int index, int side, double value) {
  ha_switch_set_side(machine, index, side);
  machine->switches[index].offset = side * value < 0 ? value : 0;
  machine->switches[index].changes++;
  note_change(machine, index);
}

static void look(HaMachine *machine, double t, const double *x) {
  ha_sliding_solve(machine, t, x);
  ha_machine_evaluate(machine, machine->frames[HA_PROGRAM_WATCH], t, x);
}

static void look_ahead(HaMachine *machine, double t, const double *x) {
  ha_sliding_solve(machine, t, x);
  ha_find_drifts(machine, t, x);
}

/* A value that rounding alone may have put on the wrong side keeps its side, and the boundary moves
 * clear of it. Two diodes that turn off together would otherwise upset each other for ever. */
static bool absorb_noise(HaMachine *machine, int index, double t, double value) {
  HaSwitchState *state = &machine->switches[index];
  HaFrame *watch = machine->frames[HA_PROGRAM_WATCH];
  double noise = 0;
  ha_frame_linearise(watch);
  ha_frame_noise(watch, machine->tape->switches[index].result, 1, &noise);
  /* Within a loop that bound may be far too low. So it is enough that the value is all but back. */
  double regained = state->side * drift_of(machine, index) * FLEETING * (t - machine->start_time);
  if (state->side == 0 || !(fabs(value) <= NOISE_MARGIN * noise ||
                            (state->changes >= RESTLESS && fabs(value) <= regained)))
    return false;
  state->reach = 2 * fabs(value);
  state->offset = -state->side * state->reach;
  return true;
}

/* Whether a value that is beyond its boundary comes back if it follows its rate. */
static bool comes_back(HaMachine *machine, int index, double t, const double *x) {
  const HaSwitchState *state = &machine->switches[index];
  double delay = 2 * (state->offset - state->seen) / drift_of(machine, index);
  if (!(t + delay <= machine->stop_time))
    return false;
  for (int i = 0; i < machine->tape->n_states; i++)
    machine->changes[i] = x[i] + delay * machine->rates[i];
  ha_machine_evaluate(machine, machine->frames[HA_PROGRAM_WATCH], t + delay, machine->changes);
  bool returns = state->side * (ha_switch_value(machine, index) - state->offset) >= 0;
  ha_machine_evaluate(machine, machine->frames[HA_PROGRAM_WATCH], t, x);
  return returns;
}

/* A value has crossed against its own rate. Either the integrator's error took it there, and the
 * boundary gives way: a ball that bounced on its way up would fall through the floor. Or it has
 * passed a pole, as in tan(x) > 0, and is nowhere near the boundary. */
static void judge_contrary_crossing(HaMachine *machine, int index, double t, const double *x) {
  HaSwitchState *state = &machine->switches[index];
  if (comes_back(machine, index, t, x))
    state->offset = state->seen;
  else
    state->reach = 0;
  state->arrival = 0;
  machine->last_switch = index;
}

void ha_settle_begin(HaMachine *machine, double t, const double *x) {
  machine->last_switch = -1;
  if (!machine->problem.n_indicators)
    return;
  look_ahead(machine, t, x);
  for (int i = 0; i < machine->tape->n_switches; i++) {
    if (!is_watched_sign(machine, i))
      continue;
    HaSwitchState *state = &machine->switches[i];
    double indicators[2];
    ha_switch_indicators(machine, i, indicators);
    bool crossed = !state->slide && fmin(indicators[0], indicators[1]) < 0;
    state->seen = ha_switch_value(machine, i);
    state->reach = crossed || state->slide || state->seen == state->offset ? fabs(state->seen) : 0;
    state->arrival = crossed ? state->side : 0;
    if (crossed && state->side * drift_of(machine, i) > 0)
      judge_contrary_crossing(machine, i, t, x);
    state->zeroed = false;
    state->releases = 0;
    state->changes = 0;
  }
}

/* Only the worst: with it gone, the others may hold. */
static bool release_overloaded(HaMachine *machine) {
  int worst = -1;
  double worst_excess = 0;
  for (int k = 0; k < machine->sliding.count; k++) {
    int index = machine->sliding.switches[k];
    const HaMode *mode = &machine->shared.modes[index];
    double excess = -fmin(mode->above, mode->below);
    if (excess > worst_excess) {
      worst = index;
      worst_excess = excess;
    }
  }
  if (worst < 0)
    return false;
  int side = machine->shared.modes[worst].above > 0 ? 1 : -1;
  ha_sliding_end(machine, worst);
  take_side(machine, worst, side, ha_switch_value(machine, worst));
  machine->switches[worst].releases++;
  return true;
}

static bool follow_sign(HaMachine *machine, int index, double t, double value, bool just_changed) {
  HaSwitchState *state = &machine->switches[index];
  bool jumped = value != state->seen;
  state->seen = value;
  if (state->slide == HA_SLIDE_BY_RATE && fabs(value) > state->reach) {
    ha_sliding_end(machine, index);
    take_side(machine, index, sign_of(value), value);
    return true;
  }
  int side = jumped && value == 0 ? 0 : sign_of(value - state->offset);
  if (state->slide || side == state->side || (side == 0 && !(jumped && value == 0)))
    return false;
  /* Rounding may make a value zero on one side and not zero between the sides, by turns. */
  if (side == 0 && state->changes >= RESTLESS)
    return false;
  if (state->changes >= 2 && side != 0 && absorb_noise(machine, index, t, value))
    return false;
  /* If its own side puts its value on the other one, only a blend of the two will do. */
  bool deadlocked = just_changed && side * state->side < 0 && state->releases < MOST_RELEASES;
  if (!deadlocked || !ha_sliding_begin(machine, index, HA_SLIDE_BY_VALUE))
    take_side(machine, index, side, value);
  return true;
}

static bool follow_cell(HaMachine *machine, int index, double value) {
  double cell = ha_switch_cell_of(machine, index, value);
  if (cell == machine->shared.modes[index].cell)
    return false;
  machine->shared.modes[index].cell = cell;
  note_change(machine, index);
  return true;
}

bool ha_settle_values(HaMachine *machine, double t, const double *x, int round, int *only_change) {
  int previous = *only_change;
  *only_change = -1;
  if (!machine->problem.n_indicators)
    return false;
  look(machine, t, x);
  int changes = 0;
  for (int i = 0; i < machine->tape->n_switches && !(changes && round >= ROUNDS_ALL_AT_ONCE); i++) {
    const HaSwitch *it = &machine->tape->switches[i];
    double value = ha_switch_value(machine, i);
    if (it->timed || machine->shared.modes[i].loose || isnan(value))
      continue;
    if (it->kind == HA_SWITCH_SIGN ? follow_sign(machine, i, t, value, i == previous)
                                   : follow_cell(machine, i, value))
      *only_change = changes++ ? -1 : i;
  }
  return changes || release_overloaded(machine);
}

/* The value is on the boundary and heads out of its side: it crosses, or it slides. */
static bool try_other_side(HaMachine *machine, int index, double t, const double *x) {
  HaSwitchState *state = &machine->switches[index];
  int side = state->side;
  double value = ha_switch_value(machine, index);
  ha_switch_set_side(machine, index, -side);
  look_ahead(machine, t, x);
  bool driven_back = side * drift_of(machine, index) > 0;
  ha_switch_set_side(machine, index, side);
  if (driven_back && state->releases < MOST_RELEASES &&
      ha_sliding_begin(machine, index, HA_SLIDE_BY_RATE))
    return true;
  if (!driven_back) {
    take_side(machine, index, -side, value);
    return true;
  }
  look_ahead(machine, t, x);
  return false;
}

static bool is_on_boundary(const HaMachine *machine, int index) {
  return is_watched_sign(machine, index) && !machine->switches[index].slide &&
         fabs(ha_switch_value(machine, index)) <= machine->switches[index].reach;
}

/* A value of exactly zero takes the side that it is about to be on, if any. */
static bool leave_or_stay_at_zero(HaMachine *machine, int index) {
  HaSwitchState *state = &machine->switches[index];
  double drift = drift_of(machine, index);
  if (state->side == 0 && sign_of(drift) != 0) {
    take_side(machine, index, sign_of(drift), 0);
    return true;
  }
  if (state->side == 0 || drift != 0 || state->zeroed || ha_switch_value(machine, index) != 0)
    return false;
  state->zeroed = true;
  take_side(machine, index, 0, 0);
  return true;
}

bool ha_settle_directions(HaMachine *machine, double t, const double *x) {
  if (!machine->problem.n_indicators)
    return false;
  look_ahead(machine, t, x);
  bool changed = false;
  for (int i = 0; i < machine->tape->n_switches; i++)
    changed |= is_on_boundary(machine, i) && leave_or_stay_at_zero(machine, i);
  for (int i = 0; i < machine->tape->n_switches && !changed; i++)
    changed = is_on_boundary(machine, i) && machine->switches[i].side * drift_of(machine, i) < 0 &&
              try_other_side(machine, i, t, x);
  return changed;
}
