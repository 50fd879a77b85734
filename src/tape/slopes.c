#include "tape/slopes.h"

#include "tape/machine-private.h"

static bool fill_rows(HaMachine *machine, HaFrame *frame, double t, const double *x, double *values,
                      double *slopes, size_t height) {
  if (!ha_machine_evaluate(machine, frame, t, x))
    return false;
  ha_frame_results(frame, values);
  ha_frame_linearise(frame);
  for (int j = 0; j < machine->tape->n_states; j++) {
    machine->direction[j] = 1;
    ha_sliding_tangent_of(machine, frame, 0, machine->direction, slopes + j * height);
    machine->direction[j] = 0;
  }
  return true;
}

bool ha_machine_slopes(HaMachine *machine, double t, const double *x, bool released, double *values,
                       double *slopes) {
  const int n = machine->tape->n_states;
  const size_t height = n + ha_frame_program(machine->outputs)->n_results;
  machine->shared.released = released;
  ha_sliding_solve(machine, t, x);
  bool found =
      fill_rows(machine, machine->frames[HA_PROGRAM_RATES], t, x, values, slopes, height) &&
      fill_rows(machine, machine->outputs, t, x, values + n, slopes + n, height);
  machine->shared.released = false;
  return found;
}
