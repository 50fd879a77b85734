/* The search goes in stages, each a short run that is longer than the last. Implicit Euler steps
 * that grow without bound damp every mode, lossless and unstable ones too, and end as Newton's
 * method; unlike it, they are not troubled by the singular Jacobian of a conserved quantity. */
#include "solve/steady.h"

#include "solve/block.h"
#include "solve/frozen.h"
#include "solve/integrator.h"
#include "solve/vector.h"

#include <float.h>
#include <string.h>

enum { MOST_GROWTHS = 64, DAMPING_STEPS = 3, MOST_EVALUATIONS = 20000, POWER_ROUNDS = 8 };

/* Evaluations times states, for which a large model is left to settle by itself. */
static const double SETTLING_WORK = 2e6;
static const double GROWTH = 3.3;
static const double FIRST_STEP = 0.37; /* of the shortest time constant: no round share of it */
static const double LEAP = 1e4;        /* a first step that passes over all of them */
static const double RTOL = 1e-8;
static const double NOISE_MARGIN = 16;
/* As shares of a state's size. */
static const double NEXT_TO_ZERO = 1e-11, UNMOVED = 1e-6;

typedef struct {
  const HaSteadySearch *search;
  HaFrozen frozen;
  const HaProblem *problem;
  HaBlock block;
  int n, n_entries;
  double *x, *start, *before, *trial;
  double *peak, *size; /* the largest value so far; and that, or what its rate's terms suggest */
  double *rates, *noise, *allowed;
  double *jacobian, *first_jacobian;
  double *indicators[2];
  bool *counts_only;
  double radius; /* the fastest rate, roughly */
  double most_evaluations;
  int restless;
  bool switched; /* in the last stage */
  bool out_of_memory;
} Search;

static bool is_cancelled(const Search *self) {
  return self->search->cancelled && self->search->cancelled(self->search->cancel_context);
}

static bool must_stop(void *context) {
  const Search *self = context;
  return self->frozen.evaluations > self->most_evaluations || is_cancelled(self);
}

/* Adds |J|·|vector|. */
static void spread(const Search *self, const double *vector, double *sums) {
  const HaPattern *pattern = &self->problem->pattern;
  for (int j = 0; j < self->n; j++)
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++)
      sums[pattern->rows[k]] += fabs(self->jacobian[k] * vector[j]);
}

/* By the power method on |J|, whose result does not depend on the states' units. */
static double find_radius(Search *self) {
  double *vector = self->trial, *next = self->allowed, logarithm = 0;
  for (int i = 0; i < self->n; i++)
    vector[i] = 1;
  for (int round = 0; round < 2 * POWER_ROUNDS; round++) {
    memset(next, 0, self->n * sizeof *next);
    spread(self, vector, next);
    double largest = 0;
    for (int i = 0; i < self->n; i++)
      largest = ha_max(largest, next[i]);
    if (!(largest > 0 && isfinite(largest)))
      return 0;
    for (int i = 0; i < self->n; i++)
      vector[i] = next[i] / largest;
    logarithm += round < POWER_ROUNDS ? 0 : log(largest);
  }
  return exp(logarithm / POWER_ROUNDS);
}

/* Whether every rate is lost in rounding. If not, blames the state that is furthest from that. */
static bool is_at_rest(Search *self, const double *x) {
  const HaProblem *problem = self->problem;
  if (!problem->derivatives(problem->context, 0, x, self->rates) ||
      !problem->noise(problem->context, 0, x, self->noise) ||
      !problem->jacobian(problem->context, 0, x, self->jacobian, NULL))
    return false;
  for (int i = 0; i < self->n; i++) {
    self->size[i] = ha_max(self->peak[i], self->noise[i] / DBL_EPSILON / self->radius);
    self->allowed[i] = 0;
  }
  spread(self, self->size, self->allowed);
  double worst = 0;
  for (int i = 0; i < self->n; i++) {
    self->allowed[i] = NOISE_MARGIN * (self->noise[i] + DBL_EPSILON * self->allowed[i]);
    if (self->counts_only[i] || fabs(self->rates[i]) <= self->allowed[i])
      continue;
    double excess = fabs(self->rates[i]) / (self->allowed[i] + DBL_MIN);
    if (!(excess <= worst)) {
      worst = excess;
      self->restless = i;
    }
  }
  return worst == 0;
}

/* What has all but died away becomes zero, if that is at rest too. A body that friction has stopped
 * is at rest only then. */
static bool settles(Search *self) {
  bool at_rest = is_at_rest(self, self->x), rounded = false;
  for (int i = 0; i < self->n; i++) {
    self->trial[i] = fabs(self->x[i]) <= NEXT_TO_ZERO * self->size[i] ? 0 : self->x[i];
    rounded |= self->trial[i] != self->x[i];
  }
  if (!rounded || !is_at_rest(self, self->trial))
    return at_rest;
  ha_copy(self->n, self->x, self->trial);
  return self->problem->event(self->problem->context, 0, self->x) && is_at_rest(self, self->x);
}

/* Where the states grow without end, so does the rounding that hides their rates. */
static bool has_stayed(Search *self) {
  for (int i = 0; i < self->n; i++)
    if (!self->counts_only[i] && !(fabs(self->x[i] - self->before[i]) <= UNMOVED * self->size[i])) {
      self->restless = i;
      return false;
    }
  return true;
}

/* Damped, or as the model really moves. */
static bool run_stage(Search *self, double step, bool damped) {
  HaIntegratorOptions options = {
      .method = ha_method_named(damped ? "implicit-euler" : "radau5"),
      .stop = DAMPING_STEPS * step,
      .rtol = RTOL,
      .step = damped ? step : 0,
      .max_step = step,
      .cancelled = must_stop,
      .cancel_context = self,
  };
  HaIntegrator *integrator = ha_integrator_new(self->problem, &options, self->x);
  self->out_of_memory |= !integrator;
  ha_copy(self->n, self->before, self->x);
  bool going = integrator != NULL;
  while (going && ha_integrator_time(integrator) < options.stop) {
    HaStepResult result = ha_integrator_step(integrator);
    going = result == HA_STEP_TAKEN ||
            (result == HA_STEP_AT_EVENT && ha_integrator_cross_event(integrator));
    ha_copy(self->n, self->x, ha_integrator_state(integrator));
    for (int i = 0; i < self->n; i++)
      self->peak[i] = ha_max(self->peak[i], fabs(self->x[i]));
    going &= !must_stop(self);
  }
  self->switched = integrator && ha_integrator_stats(integrator).events > 0;
  ha_integrator_free(integrator);
  return going;
}

/* The steps grow no longer than they must: rounding drifts a conserved quantity in proportion. Nor
 * do damping steps grow while switches cycle, as they would come to leap over a rule. */
static bool run_stages(Search *self, double step, bool damped) {
  self->frozen.evaluations = 0;
  self->most_evaluations =
      damped ? MOST_EVALUATIONS : ha_min(MOST_EVALUATIONS, SETTLING_WORK / self->n);
  for (int growths = 0; growths < MOST_GROWTHS && run_stage(self, step, damped);) {
    const bool grows = !damped || !self->switched;
    if (settles(self) && run_stage(self, step, true) && settles(self) && has_stayed(self))
      return true;
    growths += grows;
    step *= grows ? GROWTH : 1;
  }
  return false;
}

static bool restart(Search *self) {
  if (self->out_of_memory || is_cancelled(self) ||
      !self->search->restart(self->search->problem->context, self->x))
    return false;
  for (int i = 0; i < self->n; i++)
    self->peak[i] = fabs(self->x[i]);
  return true;
}

static bool is_linear(Search *self) {
  const HaProblem *problem = self->problem;
  if (problem->n_indicators ||
      !problem->jacobian(problem->context, 0, self->x, self->jacobian, NULL))
    return false;
  for (int k = 0; k < self->n_entries; k++)
    if (self->jacobian[k] != self->first_jacobian[k])
      return false;
  return true;
}

/* A linear model has no other steady state that damping could miss. Any other is first left to
 * settle by itself, so that of several it finds the one that a run would. */
static bool try_each_way(Search *self) {
  const double step = FIRST_STEP / self->radius;
  if (is_at_rest(self, self->x))
    return true;
  bool damping_works = run_stages(self, step, true);
  if (is_linear(self))
    return damping_works;
  const int restless = self->restless;
  bool found = restart(self) && (run_stages(self, step, false) || run_stages(self, step, true));
  found = found || (restart(self) && run_stages(self, damping_works ? step : LEAP * step, true));
  self->restless = restless;
  return found;
}

static bool moves_a_switch(Search *self, int state) {
  const HaProblem *problem = self->problem;
  if (!problem->n_indicators)
    return false;
  ha_copy(self->n, self->trial, self->x);
  self->trial[state] += 1 + fabs(self->x[state]);
  problem->indicators(problem->context, 0, self->x, self->indicators[0]);
  problem->indicators(problem->context, 0, self->trial, self->indicators[1]);
  for (int i = 0; i < problem->n_indicators; i++)
    if (self->indicators[0][i] != self->indicators[1][i])
      return true;
  return false;
}

static void survey(Search *self) {
  const HaProblem *problem = self->problem;
  const int *column_start = problem->pattern.column_start;
  ha_copy(self->n, self->start, self->x);
  for (int i = 0; i < self->n; i++) {
    self->peak[i] = fabs(self->x[i]);
    self->counts_only[i] = self->search->may_drift && self->search->may_drift[i] &&
                           column_start[i] == column_start[i + 1] && !moves_a_switch(self, i);
  }
  problem->jacobian(problem->context, 0, self->x, self->jacobian, NULL);
  ha_copy(self->n_entries, self->first_jacobian, self->jacobian);
  self->radius = ha_max(find_radius(self), 1 / self->search->span);
}

static void put_back_drifters(Search *self) {
  is_at_rest(self, self->x);
  self->restless = -1;
  for (int i = 0; i < self->n; i++)
    if (self->counts_only[i] && fabs(self->rates[i]) > self->allowed[i]) {
      self->x[i] = self->start[i];
      self->restless = i;
    }
}

static void take_memory(Search *self) {
  double **by_state[] = {&self->start, &self->before, &self->trial, &self->peak,
                         &self->size,  &self->rates,  &self->noise, &self->allowed};
  for (size_t k = 0; k < sizeof by_state / sizeof *by_state; k++)
    *by_state[k] = ha_block_doubles(&self->block, self->n);
  self->jacobian = ha_block_doubles(&self->block, self->n_entries);
  self->first_jacobian = ha_block_doubles(&self->block, self->n_entries);
  for (int k = 0; k < 2; k++)
    self->indicators[k] = ha_block_doubles(&self->block, self->problem->n_indicators);
  self->counts_only = ha_block_take(&self->block, self->n, sizeof(bool));
  self->out_of_memory = self->block.failed;
}

HaSteadyOutcome ha_steady_find(const HaSteadySearch *search, double *x, int *restless) {
  const int n = search->problem->n_states;
  *restless = -1;
  if (n == 0)
    return HA_STEADY_FOUND;
  Search self = {.search = search, .n = n, .x = x, .restless = -1};
  ha_frozen_init(&self.frozen, search->problem, search->time);
  self.problem = &self.frozen.problem;
  self.n_entries = self.problem->pattern.column_start[n];
  take_memory(&self);
  bool found = false;
  if (!self.out_of_memory) {
    survey(&self);
    found = try_each_way(&self);
  }
  if (found)
    put_back_drifters(&self);
  *restless = self.restless;
  ha_block_release(&self.block);
  return found                 ? HA_STEADY_FOUND
         : self.out_of_memory  ? HA_STEADY_NO_MEMORY
         : is_cancelled(&self) ? HA_STEADY_CANCELLED
                               : HA_STEADY_NONE;
}
