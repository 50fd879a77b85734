/* What the driver, the steppers and their helpers share during a run. */
#pragma once

#include "solve/dense.h"
#include "solve/integrator.h"

typedef enum {
  HA_TRIAL_DONE,
  HA_TRIAL_NO_VALUE,
  HA_TRIAL_DIVERGED,
  HA_TRIAL_CANCELLED,
} HaTrial;

typedef struct HaMatrix HaMatrix;

enum { HA_WORST_RATIO = -2 };

/* How large an error each state may have: rtol·|x| + floor, and what rounding noise adds. */
typedef struct {
  double rtol;
  double *floor;
  double *size;       /* the largest that a state has been, or could plausibly be now; may be 0 */
  double *noise;      /* in its rate; usually 0 */
  double *time_scale; /* the longest that it integrates its rate for */
  bool noisy;         /* some noise is not 0 */
  bool has_new_noise; /* that has yet to spread to the states it disturbs */
  bool forgiving;     /* errors are ignored in states whose size is 0 */
} HaTolerance;

typedef struct {
  HaBlock block;
  const HaProblem *problem;
  HaIntegratorOptions options; /* with max_step filled in */
  int n;
  bool fixed;
  HaStats stats;
  HaTolerance tolerance;

  /* Where the solution stands. */
  double t, *x, *rates;
  HaDense last;  /* the step that led here */
  bool has_last; /* it is filled in, and no event has come since */

  /* The step being tried. Its length h is the clock's, unless it is too short for the clock. */
  double h, t_new, *x_new, *rates_new;
  HaDense dense;
  bool has_dense, has_new_rates;
  bool lifted;     /* some evaluation had a value only with states lifted to zero */
  double error;    /* in units of the tolerance */
  int error_power; /* of h, in the error */
  int culprit;     /* a state, -1, or HA_WORST_RATIO */
  double *ratios;  /* of error to tolerance, as last measured */

  double *jacobian, *time_slope; /* the second is NULL if no stepper needs it */
  long jacobian_age;             /* in steps, or -1 if there is none */
  long jacobian_version;         /* changes with its values */
  int *mirror;                   /* for each entry, the one across the diagonal or -1 */
  double *spare_jacobian, *point, *scratch[2];
  HaMatrix *matrix;    /* NULL for explicit methods */
  double contraction;  /* the slowest in the last step's Newton iterations */
  bool wavered;        /* one of them made little headway, so the step is no guide to the next */
  bool predicts;       /* the iterations of this step start from the last one, extended */
  bool jacobian_exact; /* the Jacobian holds everywhere until the next event */
} HaCore;

bool ha_core_cancelled(const HaCore *core);
/* The time at a share of the step being tried, never past its end. */
double ha_core_time(const HaCore *core, double share);
/* Several ulps of the time. */
double ha_core_resolution(const HaCore *core, double t);
/* The next time event, or the stop time. */
double ha_core_next_stop(const HaCore *core);

/* A tank that drains by sqrt(level) has no value below empty, where rounding or a stage of a method
 * may take it. This sets to zero what is negative by less than its tolerance, though neither now
 * nor at the other end of the step. True if there is any such state. */
bool ha_core_lift_to_zero(const HaCore *core, double *x, const double *other_end);
/* False if the state or the rates are not finite. */
bool ha_core_evaluate(HaCore *core, double t, const double *x, double *rates);
/* The same without a look for bad numbers, where they are sure to reach one that has it. */
bool ha_core_evaluate_stage(HaCore *core, double t, const double *x, double *rates);
/* Evaluates the Jacobian. Where it has no value it is taken as zero. */
void ha_core_linearise(HaCore *core, double t, const double *x);

/* The value across the diagonal from an entry of the Jacobian. */
static inline double ha_core_mirrored(const HaCore *core, int entry) {
  return core->mirror[entry] < 0 ? 0 : core->jacobian[core->mirror[entry]];
}

/* The error allowed in a state that goes from its present value to `value`. */
double ha_core_weight(const HaCore *core, int state, double value);
/* What the tolerance adds to a weight for rounding noise. */
static inline double ha_noise_allowance(const HaTolerance *tolerance, int state, double h) {
  const double time_scale = tolerance->time_scale[state];
  return tolerance->noise[state] * (h < time_scale ? h : time_scale);
}
/* The largest error in units of that allowed, on the way to x_new. Sets the culprit. */
double ha_core_norm(HaCore *core, const double *errors);
/* The state most to blame, or -1. */
int ha_core_culprit(const HaCore *core);
