/* Sliding modes, after Filippov. Where both sides of a switch drive its value back to zero, as dry
 * friction does to a velocity, the equations are the blend of the two sides that keeps it there.
 * The switch lets go when no blend between 0 and 1 can. */
#include "tape/machine-private.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_ROUNDS = 16 };
static const double SETTLED = 1e-10;
static const double BLEND_ROUNDING = 4 * DBL_EPSILON;
/* A blend that has no effect on a value that moves is pushed out of its range by this much. */
static const double OUT_OF_RANGE = 1;

static void set_blend(HaMachine *machine, int index, double blend) {
  machine->shared.modes[index].above = blend;
  machine->shared.modes[index].below = 1 - blend;
}

bool ha_sliding_begin(HaMachine *machine, int index, HaSlide slide) {
  HaSliding *sliding = &machine->sliding;
  if (sliding->count == sliding->capacity || machine->tape->switches[index].moves_states)
    return false;
  sliding->switches[sliding->count++] = index;
  machine->switches[index].slide = slide;
  machine->shared.modes[index].pinned = true;
  return true;
}

void ha_sliding_end(HaMachine *machine, int index) {
  HaSliding *sliding = &machine->sliding;
  int kept = 0;
  for (int k = 0; k < sliding->count; k++)
    if (sliding->switches[k] != index)
      sliding->switches[kept++] = sliding->switches[k];
  sliding->count = kept;
  machine->switches[index].slide = HA_SLIDE_NONE;
  machine->shared.modes[index].pinned = false;
}

void ha_find_drifts(HaMachine *machine, double t, const double *x) {
  HaFrame *rates = machine->frames[HA_PROGRAM_RATES];
  HaFrame *watch = machine->frames[HA_PROGRAM_WATCH];
  ha_machine_evaluate(machine, rates, t, x);
  ha_machine_evaluate(machine, watch, t, x);
  ha_frame_linearise(rates);
  ha_frame_linearise(watch);
  ha_frame_results(rates, machine->rates);
  ha_frame_tangent(watch, 1, machine->rates, machine->drifts);
}

/* What a sliding switch holds at zero, given the watched values and their rates. */
static double held(const HaMachine *machine, int k, const double *values, const double *rates) {
  int index = machine->sliding.switches[k];
  int result = machine->tape->switches[index].result;
  return machine->switches[index].slide == HA_SLIDE_BY_RATE ? rates[result] : values[result];
}

/* How the held quantities change along a direction and the seeds: into every `stride`th entry. */
static void respond(HaMachine *machine, double dt, const double *dx, double *into, int stride) {
  HaFrame *watch = machine->frames[HA_PROGRAM_WATCH];
  const HaSliding *sliding = &machine->sliding;
  ha_frame_tangent(machine->frames[HA_PROGRAM_RATES], dt, dx, machine->rates);
  ha_frame_tangent(watch, dt, dx, machine->pushes);
  ha_frame_tangent(watch, 0, machine->rates, machine->drifts);
  for (int k = 0; k < sliding->count; k++)
    into[k * stride] = held(machine, k, machine->pushes, machine->drifts);
}

/* Each blend's seed becomes the change that cancels the system's last column. Two frictions on one
 * body make the system singular; one of them then carries the load until it lets go. */
static void find_seeds(HaMachine *machine) {
  HaSliding *sliding = &machine->sliding;
  int n = sliding->count;
  for (int k = 0; k < n; k++)
    memcpy(sliding->system + k * (n + 1), sliding->slopes + k * n, n * sizeof(double));
  ha_pivot_fully(sliding->system, n, n, n + 1, sliding->pivots);
  for (int k = 0; k < n; k++)
    if (sliding->pivots[k] >= 0)
      machine->shared.modes[sliding->switches[sliding->pivots[k]]].seed =
          -sliding->system[k * (n + 1) + n];
}

static void clear_seeds(HaMachine *machine) {
  for (int k = 0; k < machine->sliding.count; k++)
    machine->shared.modes[machine->sliding.switches[k]].seed = 0;
}

static bool has_no_effect(const HaSliding *sliding, int k) {
  for (int j = 0; j < sliding->count; j++)
    if (sliding->slopes[k * sliding->count + j] != 0)
      return false;
  return true;
}

/* One step of Newton's method on the blends. True if another is needed. */
static bool improve_blends(HaMachine *machine, double t, const double *x) {
  HaSliding *sliding = &machine->sliding;
  int n = sliding->count;
  ha_find_drifts(machine, t, x);
  ha_frame_results(machine->frames[HA_PROGRAM_WATCH], machine->pushes);
  for (int k = 0; k < n; k++)
    sliding->system[k * (n + 1) + n] = held(machine, k, machine->pushes, machine->drifts);
  memset(sliding->reach, 0, machine->tape->n_states * sizeof(double));
  for (int k = 0; k < n; k++) {
    HaMode *mode = &machine->shared.modes[sliding->switches[k]];
    mode->seed = 1;
    respond(machine, 0, NULL, sliding->slopes + k, n);
    mode->seed = 0;
    for (int i = 0; i < machine->tape->n_states; i++)
      sliding->reach[i] += fabs(machine->rates[i]);
  }
  find_seeds(machine);
  bool moved = false;
  for (int k = 0; k < n; k++) {
    int index = sliding->switches[k];
    const HaMode *mode = &machine->shared.modes[index];
    double unmet = has_no_effect(sliding, k) ? sliding->system[k * (n + 1) + n] : 0;
    moved |= fabs(mode->seed) > SETTLED * (1 + fabs(mode->above));
    set_blend(machine, index,
              unmet != 0 ? 0.5 + copysign(OUT_OF_RANGE, unmet) : mode->above + mode->seed);
  }
  clear_seeds(machine);
  return moved;
}

void ha_sliding_solve(HaMachine *machine, double t, const double *x) {
  if (!machine->sliding.count)
    return;
  for (int k = 0; k < machine->sliding.count; k++)
    set_blend(machine, machine->sliding.switches[k], 0.5);
  for (int round = 0; round < MOST_ROUNDS && improve_blends(machine, t, x); round++)
    continue;
}

void ha_sliding_silence(const HaMachine *machine, double *rates) {
  for (int i = 0; machine->sliding.count && i < machine->tape->n_states; i++)
    if (isfinite(rates[i]) && fabs(rates[i]) < BLEND_ROUNDING * machine->sliding.reach[i])
      rates[i] = 0;
}

void ha_sliding_tangent_of(HaMachine *machine, HaFrame *frame, double dt, const double *dx,
                           double *changes) {
  int n = machine->sliding.count;
  if (n) {
    respond(machine, dt, dx, machine->sliding.system + n, n + 1);
    find_seeds(machine);
  }
  ha_frame_tangent(frame, dt, dx, changes);
  clear_seeds(machine);
}

void ha_sliding_tangent(HaMachine *machine, double dt, const double *dx, double *changes) {
  ha_sliding_tangent_of(machine, machine->frames[HA_PROGRAM_RATES], dt, dx, changes);
}
