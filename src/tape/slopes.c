#include "tape/slopes.h"

#include "tape/machine-private.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const double BLEND_ROUNDING = 16 * DBL_EPSILON;

/* A sliding switch cancels some slopes, as sticking friction does a spring's. Their rounding would
 * pass for a slow mode, perhaps one that grows. */
static bool silence(HaMachine *machine, HaFrame *frame, double *column) {
  const int count = ha_frame_program(frame)->n_results;
  double *unblended = malloc((count + 1) * sizeof(double));
  if (!unblended)
    return false;
  ha_frame_tangent(frame, 0, machine->direction, unblended);
  for (int i = 0; i < count; i++)
    if (fabs(column[i]) <= BLEND_ROUNDING * fabs(unblended[i]))
      column[i] = 0;
  free(unblended);
  return true;
}

static bool fill_rows(HaMachine *machine, HaFrame *frame, double t, const double *x, double *values,
                      double *slopes, size_t height) {
  if (!ha_machine_evaluate(machine, frame, t, x))
    return false;
  ha_frame_results(frame, values);
  ha_frame_linearise(frame);
  bool filled = true;
  for (int j = 0; filled && j < machine->tape->n_states; j++) {
    machine->direction[j] = 1;
    ha_sliding_tangent_of(machine, frame, 0, machine->direction, slopes + j * height);
    filled = !machine->sliding.count || silence(machine, frame, slopes + j * height);
    machine->direction[j] = 0;
  }
  return filled;
}

bool ha_machine_is_sliding(const HaMachine *machine) {
  return machine->sliding.count > 0;
}

static void release(HaMachine *machine, bool released, int n_sliding) {
  machine->shared.released = released;
  machine->sliding.count = released ? 0 : n_sliding;
  for (int k = 0; k < n_sliding; k++)
    machine->shared.modes[machine->sliding.switches[k]].pinned = !released;
}

bool ha_machine_slopes(HaMachine *machine, double t, const double *x, bool released, double *values,
                       double *slopes) {
  const int n = machine->tape->n_states;
  const size_t height = n + ha_frame_program(machine->outputs)->n_results;
  const int n_sliding = machine->sliding.count;
  release(machine, released, n_sliding);
  ha_sliding_solve(machine, t, x);
  bool found =
      fill_rows(machine, machine->frames[HA_PROGRAM_RATES], t, x, values, slopes, height) &&
      fill_rows(machine, machine->outputs, t, x, values + n, slopes + n, height);
  release(machine, false, n_sliding);
  return found;
}
