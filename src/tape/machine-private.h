#pragma once

#include "tape/machine.h"
#include "tape/rest.h"

/* More switches than this do not slide at once; they end as chatter. */
enum { HA_MOST_SLIDING = 256 };

typedef enum {
  HA_SLIDE_NONE,
  HA_SLIDE_BY_RATE,  /* both sides drive the value back to zero: a blend holds its rate at zero */
  HA_SLIDE_BY_VALUE, /* each side puts the value on the other: a blend holds it at zero */
} HaSlide;

typedef struct {
  int side; /* of a sign: -1, 0 or 1 */
  HaSlide slide;
  double offset; /* where the boundary is taken to be, if the side was chosen just beyond it */
  /* The rest lasts for one event. */
  double reach; /* within this of the boundary, the value is on it */
  double seen;  /* the value at the last look */
  int arrival;  /* the side from which it has just reached its boundary, or 0 */
  bool zeroed;
  int changes, releases;
} HaSwitchState;

typedef struct {
  int count, capacity;
  int *switches;
  double *slopes; /* of what is held at zero, by blend */
  double *system; /* the same with a right-hand side, to be eliminated */
  int *pivots;
  double *reach; /* by state: how far the blends can move its rate */
} HaSliding;

/* The pace of the recent events. */
typedef struct {
  double last_time, window_start;
  int in_window, crowded, stalled;
} HaPace;

struct HaMachine {
  const HaTape *tape;
  HaProblem problem;
  HaShared shared;
  HaFrame *frames[HA_N_PROGRAMS];
  HaFrame *outputs, *start, *jump;
  HaFrame **resets; /* by rule; NULL where it needs none */
  HaSwitchState *switches;
  bool *conditions; /* by rule, as last seen */
  bool *firing;
  HaSliding sliding;
  HaPace pace;
  double start_time, stop_time, next_time;
  int next_switch; /* the one that is due at next_time */
  int last_switch; /* the one that changed last */
  bool must_jump;
  HaMachineFault fault;
  HaRest rest;
  double *first_memory;                /* while the steady state is sought */
  double *rates, *direction, *changes; /* by state */
  double *drifts, *pushes;             /* by switch result */
  double *choice_matrix;
  int *choice_pivots;
};

/* machine.c */
void ha_machine_load(HaMachine *machine);
/* With the modes held, or where that gives no value, released. Records a fault if neither does. */
bool ha_machine_evaluate(HaMachine *machine, HaFrame *frame, double t, const double *x);
void ha_machine_fail(HaMachine *machine, HaFaultKind kind, double t, int index);
/* Keeps the loops' solutions as guesses. True if a choice of states has become a poor one. */
bool ha_machine_anchor(HaMachine *machine, double t, const double *x);

/* switches.c */
void ha_switch_set_side(HaMachine *machine, int index, int side);
double ha_switch_cell_of(const HaMachine *machine, int index, double value);
void ha_switch_cell_bounds(const HaMachine *machine, int index, double bounds[2]);
double ha_switch_value(const HaMachine *machine, int index);
/* Two for each switch that is watched; they are negative outside its mode. */
void ha_switch_indicators(const HaMachine *machine, int index, double indicators[2]);
/* Brings the timed switches to the instant t, or to just after it. */
void ha_clock_advance(HaMachine *machine, double t, bool just_after);

/* sliding.c */
bool ha_sliding_begin(HaMachine *machine, int index, HaSlide slide);
/* The switch must then be given a side. */
void ha_sliding_end(HaMachine *machine, int index);
/* Sets the blends that hold at a point. Call it before evaluating any frame there. */
void ha_sliding_solve(HaMachine *machine, double t, const double *x);
/* After that: sets to zero the rates that are only the rounding of the blends. */
void ha_sliding_silence(const HaMachine *machine, double *rates);
/* The rates' tangent, with the blends following. */
void ha_sliding_tangent(HaMachine *machine, double dt, const double *dx, double *changes);
/* The same for another frame, which has been linearised at that point. */
void ha_sliding_tangent_of(HaMachine *machine, HaFrame *frame, double dt, const double *dx,
                           double *changes);
/* Fills `drifts` with the watched values' rates, and leaves rates and watch linearised. */
void ha_find_drifts(HaMachine *machine, double t, const double *x);

/* events.c */
bool ha_events_start(HaMachine *machine, double t, double *x);
/* The start from the given values, whatever `rest` asks for. */
bool ha_events_begin(HaMachine *machine, double t, double *x);
bool ha_events_cross(HaMachine *machine, double t, double *x);
/* The halves of an instant, between which the memory may change: what held, and what follows. */
void ha_events_open(HaMachine *machine, double t, const double *x);
bool ha_events_close(HaMachine *machine, double t, double *x);

/* settle.c: each changes the modes that it finds wrong, and says whether there were any. */
void ha_settle_begin(HaMachine *machine, double t, const double *x);
bool ha_settle_values(HaMachine *machine, double t, const double *x, int round, int *only_change);
bool ha_settle_directions(HaMachine *machine, double t, const double *x);

/* rest.c */
bool ha_rest_start(HaMachine *machine, double *x);

/* choice.c */
bool ha_choices_are_poor(HaMachine *machine);
/* Chooses from the candidates in the memory, and takes those states from them. */
void ha_choices_make(HaMachine *machine, double *x);

/* pivot.c: Gauss-Jordan elimination with full pivoting, within the first `n_columns` of each row.
 * Gives each row's pivot column, or -1, and returns the logarithm of the pivots' product. */
double ha_pivot_fully(double *matrix, int n_rows, int n_columns, int stride, int *pivots);
