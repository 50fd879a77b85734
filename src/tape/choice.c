/* Choosing states during a run: the constraints are solved for the variables that they determine
 * best, and the others are integrated. */
#include "tape/machine-private.h"

#include <math.h>

/* Of the best determinant. Well below 1, so that two equal choices do not alternate. */
static const double POOREST_SHARE = 0.6;

static int n_states_of(const HaChoice *choice) {
  return choice->n_candidates - choice->n_constraints;
}

static double *weight(const HaMachine *machine, const HaChoice *choice, int state, int candidate) {
  return &machine->shared.memory[choice->weights[state * choice->n_candidates + candidate]];
}

static bool is_state(const HaMachine *machine, const HaChoice *choice, int candidate) {
  for (int i = 0; i < n_states_of(choice); i++)
    if (*weight(machine, choice, i, candidate) != 0)
      return true;
  return false;
}

static double log_determinant(HaMachine *machine, const HaChoice *choice, bool keep_states) {
  int n = choice->n_candidates;
  for (int j = 0; j < n; j++) {
    bool barred = keep_states && is_state(machine, choice, j);
    for (int i = 0; i < choice->n_constraints; i++)
      machine->choice_matrix[i * n + j] =
          barred ? 0 : machine->shared.memory[choice->slopes[i * n + j]];
  }
  return ha_pivot_fully(machine->choice_matrix, choice->n_constraints, n, n,
                        machine->choice_pivots);
}

bool ha_choices_are_poor(HaMachine *machine) {
  for (int i = 0; i < machine->tape->n_choices; i++) {
    const HaChoice *choice = &machine->tape->choices[i];
    double present = log_determinant(machine, choice, true);
    if (present < log_determinant(machine, choice, false) + log(POOREST_SHARE))
      return true;
  }
  return false;
}

static void make_choice(HaMachine *machine, const HaChoice *choice, double *x) {
  log_determinant(machine, choice, false);
  int state = 0;
  for (int j = 0; j < choice->n_candidates && state < n_states_of(choice); j++) {
    bool solved_for = false;
    for (int i = 0; i < choice->n_constraints; i++)
      solved_for |= machine->choice_pivots[i] == j;
    if (solved_for)
      continue;
    for (int k = 0; k < choice->n_candidates; k++)
      *weight(machine, choice, state, k) = k == j;
    x[choice->first_state + state++] = machine->shared.memory[choice->candidates[j]];
  }
}

void ha_choices_make(HaMachine *machine, double *x) {
  for (int i = 0; i < machine->tape->n_choices; i++)
    make_choice(machine, &machine->tape->choices[i], x);
  if (machine->tape->n_choices)
    ha_machine_load(machine);
}

int ha_machine_state_slot(const HaMachine *machine, int state) {
  for (int i = 0; i < machine->tape->n_choices; i++) {
    const HaChoice *choice = &machine->tape->choices[i];
    int row = state - choice->first_state;
    for (int j = 0; row >= 0 && row < n_states_of(choice) && j < choice->n_candidates; j++)
      if (*weight(machine, choice, row, j) != 0)
        return choice->candidates[j];
  }
  return machine->tape->state_slots[state];
}
