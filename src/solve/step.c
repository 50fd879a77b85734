/* One accepted step: aim it, try it, shrink it until it holds, cut it at a crossing, commit it. */
#include "solve/driver.h"
#include "solve/interpolate.h"
#include "solve/matrix.h"
#include "solve/vector.h"

enum { MOST_REFUSALS = 1000 };

static const double FIRST_STEP = 1e-2;    /* at most, of the longest step */
static const double FORGIVEN_STEP = 1e-4; /* of the first attempt: see `forgiving` */
static const double STRETCH = 1 + 1e-9;   /* spares a sliver of a step before a stop */
static const double STIFF_STEP = 10;      /* times the spectral radius */
static const double AT_ONCE = 0.01;       /* of a step */
static const double LEAST_HELD = 0.95;
static const double CUT_ON_FAILURE = 0.5, CUT_ON_REPEATED_FAILURE = 0.25;
static const double HUGE_STATE = 1e100, OVERFLOWING = 1e290;
static const double STUCK = 1e-3; /* progress, as a share of the time gone by */

/* A transient after an event may be over within one tick of the clock. For this many ticks the
 * steps may be this much shorter than a tick, and each moves the clock by one ulp. */
static const double TRANSIENT_TICKS = 2e3, SHORTEST_IN_TICKS = 1e-15;

typedef struct {
  double time;
  bool is_event;
} Stop;

static Stop find_stop(const HaCore *core) {
  const HaProblem *problem = core->problem;
  const double stop = core->options.stop, tick = ha_core_resolution(core, stop);
  double event = problem->next_event_time ? problem->next_event_time(problem->context) : INFINITY;
  if (event < stop - tick)
    return (Stop){ha_max(event, core->t), true};
  return (Stop){stop, event <= stop + tick};
}

/* Short enough for the fastest mode, and for no state to change much. */
static double first_step(HaIntegrator *self) {
  HaCore *core = &self->core;
  double rate = ha_spectrum_radius(self->spectrum);
  for (int i = 0; i < core->n; i++)
    if (core->x[i] != 0)
      rate = ha_max(rate, fabs(core->rates[i]) / core->tolerance.size[i]);
  double h = pow(core->tolerance.rtol, 1.0 / core->options.method->order) / rate;
  double least = ha_max(core->options.min_step, 100 * ha_core_resolution(core, core->t));
  return ha_max(least, ha_min(h, FIRST_STEP * core->options.max_step));
}

static bool restart(HaIntegrator *self) {
  HaCore *core = &self->core;
  core->has_last = false;
  core->jacobian_age = -1;
  core->jacobian_exact = false;
  core->culprit = -1;
  if (!ha_core_evaluate(core, core->t, core->x, core->rates) ||
      !ha_crossings_restart(self->crossings))
    return false;
  bool woken = ha_scales_restart(self->scales);
  if (core->fixed)
    self->proposal = core->options.step;
  else if (woken)
    self->proposal = first_step(self);
  self->control = (HaStepControl){0};
  self->needs_restart = false;
  self->restart_time = core->t;
  return true;
}

/* The next point of the grid start + k·step, or the stop if that is no later, within rounding. */
static double next_on_grid(HaIntegrator *self, double stop) {
  const HaCore *core = &self->core;
  const double start = core->options.start, step = core->options.step;
  const double slack =
      ha_min(ha_max((STRETCH - 1) * step, ha_core_resolution(core, fabs(start) + fabs(core->t))),
             step / 4);
  while (start + self->grid_index * step <= core->t + slack)
    self->grid_index++;
  double next = start + self->grid_index * step;
  return next < stop - slack ? next : stop;
}

static void aim(HaIntegrator *self, double stop) {
  HaCore *core = &self->core;
  const double goal = core->fixed ? next_on_grid(self, stop) : stop, left = goal - core->t;
  const double tick = ha_core_resolution(core, core->t);
  double h = ha_min(self->proposal, core->options.max_step);
  bool whole = core->fixed && h == core->options.step;
  if (whole || left <= h * STRETCH) {
    core->t_new = goal;
  } else if (h < tick) {
    core->t_new = nextafter(core->t, goal);
    core->h = h;
    return;
  } else {
    core->t_new = core->t + (left < 2 * h ? left / 2 : h);
  }
  core->h = core->t_new - core->t;
}

static double shortest_step(const HaIntegrator *self) {
  const HaCore *core = &self->core;
  const double tick = ha_core_resolution(core, core->t);
  bool in_transient = !core->fixed && core->t - self->restart_time < TRANSIENT_TICKS * tick;
  return ha_max(core->fixed ? 0 : core->options.min_step,
                in_transient ? SHORTEST_IN_TICKS * tick : tick);
}

static HaTrial search_step(HaIntegrator *self, bool *crossed) {
  HaCore *core = &self->core;
  self->last_end = core->t_new;
  if (core->problem->n_indicators == 0)
    return HA_TRIAL_DONE;
  if (!core->has_dense)
    self->stepper->family->densify(self->stepper->state, &core->dense);
  core->has_dense = true;
  return ha_crossings_search(self->crossings, crossed);
}

static bool was_stiff(HaIntegrator *self) {
  const HaCore *core = &self->core;
  return !core->fixed && !self->stepper->family->densify &&
         ha_matrix_real_shift(core->matrix) > 0 &&
         core->h * ha_spectrum_radius(self->spectrum) > STIFF_STEP;
}

static HaTrial try_step(HaIntegrator *self, bool *crossed) {
  HaCore *core = &self->core;
  const HaFamily *family = self->stepper->family;
  *crossed = false;
  core->error = 0;
  core->culprit = -1;
  core->has_new_rates = core->lifted = false;
  core->has_dense = !family->densify;
  HaTrial trial = family->attempt(self->stepper->state);
  if (trial != HA_TRIAL_DONE || core->error > 1)
    return trial;
  if (!core->has_new_rates && !ha_core_evaluate(core, core->t_new, core->x_new, core->rates_new))
    return HA_TRIAL_NO_VALUE;
  core->lifted = core->lifted && ha_core_lift_to_zero(core, core->x_new, core->x);
  core->dense.is_stiff = was_stiff(self);
  /* The last row deserves the same correction as those between steps. */
  if (core->dense.is_stiff && core->t_new == core->options.stop) {
    ha_interpolate(core, &core->dense, core->t_new, 1, core->rates_new);
    ha_swap(&core->x_new, &core->rates_new);
    if (!ha_core_evaluate(core, core->t_new, core->x_new, core->rates_new))
      return HA_TRIAL_NO_VALUE;
  }
  return search_step(self, crossed);
}

/* Where the equations end just past a crossing, no step gets over it. A straight line does. */
static bool coast_to_crossing(HaIntegrator *self, double stop) {
  static const double TICKS = 64;
  HaCore *core = &self->core;
  core->t_new = ha_min(core->t + TICKS * ha_core_resolution(core, core->t), stop);
  core->h = core->t_new - core->t;
  ha_dense_begin(&core->dense, 1, core->h, core->x);
  ha_add_scaled(core->n, core->dense.terms[1], core->h, core->rates);
  ha_dense_value(&core->dense, 1, core->x_new);
  core->has_dense = true;
  core->dense.is_stiff = false;
  bool crossed = false;
  return search_step(self, &crossed) == HA_TRIAL_DONE && crossed;
}

/* Whether the run keeps finding no value and gets nowhere, as when a state sticks at the edge of a
 * function's domain because steps short enough to succeed are too short to move it. */
static bool is_stuck(HaIntegrator *self) {
  const HaCore *core = &self->core;
  if (++self->refusals < MOST_REFUSALS)
    return false;
  double progress = core->t - self->refusals_since;
  self->refusals = 0;
  self->refusals_since = core->t;
  return progress < STUCK * (core->t - core->options.start);
}

/* False if no shorter step may be tried. */
static bool shrink(HaIntegrator *self, HaTrial trial) {
  HaCore *core = &self->core;
  core->stats.rejections++;
  if (trial == HA_TRIAL_DIVERGED && core->jacobian_age > 0 && !core->fixed) {
    core->jacobian_age = -1;
    return true;
  }
  double factor = self->control.after_rejection ? CUT_ON_REPEATED_FAILURE : CUT_ON_FAILURE;
  if (trial == HA_TRIAL_DONE)
    factor = ha_control_rejected(&self->control, core->error, core->error_power);
  self->control.after_rejection = true;
  if (trial != HA_TRIAL_NO_VALUE)
    ha_noise_rejected(self->noise);
  const double shortest = shortest_step(self);
  if (ha_min(core->h, self->proposal) <= shortest || (trial == HA_TRIAL_NO_VALUE && is_stuck(self)))
    return false;
  self->proposal = ha_max(factor * ha_min(core->h, self->proposal), shortest);
  return true;
}

static int largest_state(const HaCore *core, double beyond) {
  int largest = -1;
  for (int i = 0; i < core->n; i++) {
    if (!(fabs(core->x[i]) <= beyond)) {
      largest = i;
      beyond = fabs(core->x[i]);
    }
  }
  return largest;
}

static HaStepResult give_up(HaIntegrator *self, HaTrial trial) {
  HaCore *core = &self->core;
  int huge = largest_state(core, HUGE_STATE);
  if (huge >= 0) {
    core->culprit = huge;
    return HA_STEP_OVERFLOW;
  }
  return trial == HA_TRIAL_DONE       ? HA_STEP_TOO_SMALL
         : trial == HA_TRIAL_DIVERGED ? HA_STEP_NO_CONVERGENCE
                                      : HA_STEP_NO_VALUE;
}

static void propose_next(HaIntegrator *self) {
  HaCore *core = &self->core;
  const HaFamily *family = self->stepper->family;
  if (core->fixed) {
    self->proposal = ha_min(2 * self->proposal, core->options.step);
    self->control.after_rejection = false;
    return;
  }
  self->control.kind = core->options.controller ? core->options.controller : family->controller;
  double factor = ha_control_accepted(&self->control, core->h, core->error, core->error_power);
  /* One crossing hard on the heels of another may be an error of the interpolant, which would
   * recur. */
  if (core->t == self->restart_time && core->t_new - core->t < AT_ONCE * core->h) {
    self->proposal = CUT_ON_REPEATED_FAILURE * core->h;
    return;
  }
  /* A step that a stop cut short says little against the longer one that was planned. */
  if (core->h < LEAST_HELD * self->proposal && core->error < 0.5 &&
      core->t_new == find_stop(core).time)
    return;
  if (factor >= LEAST_HELD && factor <= family->largest_held)
    factor = 1;
  self->proposal = core->h * ha_min(factor, family->largest_growth);
}

static HaStepResult commit(HaIntegrator *self, bool at_event) {
  HaCore *core = &self->core;
  const HaProblem *problem = core->problem;
  core->t = core->t_new;
  ha_swap(&core->x, &core->x_new);
  ha_swap(&core->rates, &core->rates_new);
  HaDense spare = core->last;
  core->last = core->dense;
  core->dense = spare;
  core->has_last = core->has_dense;
  core->jacobian_age += core->jacobian_age >= 0;
  core->stats.steps++;
  if (problem->step_accepted && problem->step_accepted(problem->context, core->t, core->x))
    at_event = true;
  return at_event ? HA_STEP_AT_EVENT : HA_STEP_TAKEN;
}

/* What is learnt from the last step waits for the next, which knows the equations after any event.
 */
static void review(HaIntegrator *self) {
  ha_scales_advance(self->scales);
  ha_noise_advance(self->noise);
  if (self->stability.core)
    ha_stability_advance(&self->stability, false);
  const double next_step = ha_min(self->proposal, self->core.options.max_step);
  if (self->steppers[1].family && ha_stiffness_advance(&self->stiffness, next_step)) {
    self->stepper = &self->steppers[self->stiffness.stiff];
    self->core.has_last = false;
    self->control = (HaStepControl){0};
  }
}

static HaStepResult advance(HaIntegrator *self, Stop stop) {
  HaCore *core = &self->core;
  self->proposal = ha_max(self->proposal, shortest_step(self));
  const double planned = ha_min(self->proposal, stop.time - core->t);
  for (;;) {
    if (ha_core_cancelled(core))
      return HA_STEP_CANCELLED;
    aim(self, stop.time);
    /* A state that leaves zero as a high power of time is never right relative to itself. */
    core->tolerance.forgiving =
        core->h <
        ha_max(FORGIVEN_STEP * planned, TRANSIENT_TICKS * ha_core_resolution(core, core->t));
    bool crossed = false;
    HaTrial trial = try_step(self, &crossed);
    if (trial == HA_TRIAL_CANCELLED)
      return HA_STEP_CANCELLED;
    if (trial == HA_TRIAL_DONE && core->error <= 1) {
      if (self->stepper->family->accept)
        self->stepper->family->accept(self->stepper->state);
      propose_next(self);
      self->needs_restart = core->lifted; /* a multistep method remembers where it really went */
      return commit(self, crossed || (stop.is_event && core->t_new == stop.time));
    }
    if (shrink(self, trial))
      continue;
    if (trial != HA_TRIAL_NO_VALUE || !coast_to_crossing(self, stop.time))
      return give_up(self, trial);
    self->proposal = core->fixed ? core->options.step : FORGIVEN_STEP * core->options.max_step;
    return commit(self, true);
  }
}

HaStepResult ha_integrator_step(HaIntegrator *integrator) {
  HaCore *core = &integrator->core;
  const Stop stop = find_stop(core);
  integrator->last_start = core->t;
  if (stop.time <= core->t)
    return stop.is_event ? HA_STEP_AT_EVENT : HA_STEP_TAKEN;
  if (!ha_all_within(core->n, core->x, OVERFLOWING) ||
      (integrator->needs_restart && !restart(integrator)))
    return give_up(integrator, HA_TRIAL_NO_VALUE);
  if (core->stats.steps > 0)
    review(integrator);
  HaStepResult result = advance(integrator, stop);
  if (core->t == core->options.stop && integrator->stability.core)
    ha_stability_advance(&integrator->stability, true);
  return result;
}
