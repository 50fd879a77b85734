#include "solve/implicit.h"

#include "solve/vector.h"

#include <float.h>

enum { ADAPTIVE_ITERATIONS = 10, FIXED_ITERATIONS = 60, OLDEST_JACOBIAN = 30 };

/* In units of the tolerance. With a fixed step the goal is rounding. */
static const double ADAPTIVE_GOAL = 0.01, FIXED_GOAL = 1e-7;
static const double ADAPTIVE_STALL = 0.03, FIXED_STALL = 1, CLOSE_CIRCLE = 10;
static const double DENSE_ALLOWANCE = 2; /* errors within a step do not add up over the run */

static const double SLOW_FOR_JACOBIAN = 0.01, SLOW_FOR_FIXED_STEP = 0.2, STALLED = 0.5;
static const double ROUNDING = 4 * DBL_EPSILON;
static const double SAME_CORRECTION = 1e-6;
static const double LEAST_BELIEVED_RATE = 0.25;
static const double SHIFT_MARGIN = 10;
static const double DEFECT_SHARE = 0.4;
static const double FURTHEST_PREDICTION = 6; /* in steps of the last length */

void ha_iteration_init(HaIteration *iteration, HaCore *core, int stages) {
  iteration->stages = stages;
  iteration->slack = HA_SAME_SHIFT;
  iteration->measures = ha_block_doubles(&core->block, 2 * (size_t)core->n);
  iteration->increments = ha_block_doubles(&core->block, (size_t)stages * core->n);
  iteration->correction = ha_block_doubles(&core->block, (size_t)stages * core->n);
  iteration->previous = ha_block_doubles(&core->block, (size_t)stages * core->n);
}

typedef struct {
  double size;   /* of the correction, in units of the tolerance */
  double rate;   /* its size over that of the one before, or 0 */
  bool rounding; /* it changes nothing */
  bool reversed; /* it goes back on the one before, where it is largest */
  bool creeping; /* some state gets the same small correction each time, with far to go */
} Progress;

/* Both corrections are measured with the same weights, which a wild one would otherwise inflate. */
HA_SPECIALISED Progress measure_stages(int stages, const HaIteration *self, HaCore *core,
                                       bool has_previous) {
  const HaTolerance tolerance = core->tolerance;
  const int n = core->n;
  const double *x = core->x, *last = self->increments + (stages - 1) * n, h = core->h;
  const double *correction = self->correction, *earlier = self->previous;
  const double counted_end = core->fixed ? DBL_TRUE_MIN : INFINITY;
  double *sizes = core->ratios, *befores = self->measures, *backs = befores + n;
  int64_t moving = 0, creeping = 0;
  HA_INDEPENDENT
  for (int i = 0; i < n; i++) {
    const double end = fabs(x[i] + last[i]);
    double largest = 0, previous = 0, change = 0;
    HA_UNROLLED
    for (int s = 0; s < stages; s++) {
      const double now = correction[s * n + i], then = has_previous ? earlier[s * n + i] : 0;
      largest = ha_max(largest, fabs(now));
      previous = ha_max(previous, fabs(then));
      change = ha_max(change, fabs(now - then));
    }
    const double weight = tolerance.rtol * ha_max(fabs(x[i]), end) + tolerance.floor[i] +
                          ha_noise_allowance(&tolerance, i, h);
    /* A state's first move is all correction, and says nothing of convergence. */
    const double counts = ((tolerance.size[i] > 0) | (end >= counted_end)) ? 1 : 0;
    const double per_weight = counts / weight;
    const double size = largest <= ROUNDING * end ? 0 : ha_min(largest * per_weight, INFINITY);
    moving |= largest <= ROUNDING * end ? 0 : 1;
    sizes[i] = size;
    if (has_previous) {
      creeping |= (size * largest > change + SAME_CORRECTION * largest) & (change < largest / 2);
      befores[i] = previous * per_weight;
      backs[i] = change > largest ? size : 0;
    }
  }
  core->culprit = HA_WORST_RATIO;
  Progress now = {.size = ha_largest(n, sizes), .rounding = !moving, .creeping = creeping};
  const double before = has_previous ? ha_largest(n, befores) : 0;
  now.rate = before > 0 ? now.size / before : 0;
  now.reversed = now.rate > STALLED && ha_largest(n, backs) == now.size;
  return now;
}

HA_VECTORISED static Progress measure(const HaIteration *self, HaCore *core, bool has_previous) {
  if (self->stages == 1)
    return has_previous ? measure_stages(1, self, core, true)
                        : measure_stages(1, self, core, false);
  if (self->stages == 2)
    return measure_stages(2, self, core, has_previous);
  return has_previous ? measure_stages(3, self, core, true) : measure_stages(3, self, core, false);
}

typedef enum { GO_ON, CONVERGED, NEEDS_NEW_SLOPE, FAILED } Verdict;

/* Convergence is never assumed from one correction: a Jacobian left over from a stiffer moment
 * makes every correction small. */
static Verdict judge(const HaCore *core, Progress now, bool fresh) {
  const double goal = core->fixed ? FIXED_GOAL : ADAPTIVE_GOAL;

  if (!isfinite(now.size))
    return FAILED;
  if (now.creeping)
    return core->fixed ? NEEDS_NEW_SLOPE : FAILED;
  /* A large correction to what is linear makes the next look like fast convergence, whatever the
   * pace of the rest. So no rate is believed below a certain one. */
  const double rate = ha_max(now.rate, LEAST_BELIEVED_RATE);
  if (now.rounding || (now.rate > 0 && rate * now.size <= goal * (1 - rate)))
    return CONVERGED;
  if (fresh && now.rate > STALLED && now.size <= (core->fixed ? FIXED_STALL : ADAPTIVE_STALL))
    return CONVERGED;
  if (core->fixed)
    return now.rate > SLOW_FOR_FIXED_STEP ? NEEDS_NEW_SLOPE : GO_ON;
  /* Circling closely round a square root's zero, which no shorter step would cure. */
  if (fresh && now.rate > STALLED && now.reversed && now.size <= CLOSE_CIRCLE)
    return NEEDS_NEW_SLOPE;
  return now.rate >= 1 ? FAILED : GO_ON;
}

/* An iteration that swings to and fro has the root in between. One that flies off is not followed.
 */
static double damping(Progress now) {
  if (now.reversed && now.rate > STALLED && now.rate < 1 / STALLED)
    return 1 / (1 + now.rate);
  return now.rate < 1;
}

static void relinearise(const HaIteration *self, HaCore *core) {
  const double *last = self->increments + (self->stages - 1) * core->n;
  for (int i = 0; i < core->n; i++)
    core->x_new[i] = core->x[i] + last[i];
  ha_core_linearise(core, ha_core_time(core, self->share), core->x_new);
  core->jacobian_age = -1; /* it serves this attempt only */
}

HaTrial ha_iteration_run(HaIteration *self, HaCore *core) {
  bool has_previous = false;
  for (int k = 0; k < (core->fixed ? FIXED_ITERATIONS : ADAPTIVE_ITERATIONS); k++) {
    HaTrial trial = self->correct(self->context);
    if (trial != HA_TRIAL_DONE)
      return trial;
    core->stats.newton_iterations++;
    Progress now = measure(self, core, has_previous);
    Verdict verdict = judge(core, now, core->jacobian_age <= 0);
    /* With the exact matrix, one correction leaves only what the shift is off by. */
    if (verdict == GO_ON && !core->fixed && ha_matrix_is_exact(core->matrix) &&
        now.size * SHIFT_MARGIN * self->slack <= ADAPTIVE_GOAL)
      verdict = CONVERGED;
    core->wavered |= now.rate > STALLED;
    if (verdict == FAILED)
      return HA_TRIAL_DIVERGED;
    ha_add_scaled(self->stages * core->n, self->increments, damping(now), self->correction);
    if (now.size > ADAPTIVE_GOAL / 100)
      core->contraction = ha_max(core->contraction, now.rate);
    if (verdict == CONVERGED || (k > 0 && now.size == 0 && !core->fixed))
      return HA_TRIAL_DONE;
    has_previous = verdict == GO_ON;
    ha_swap(&self->previous, &self->correction);
    if (verdict == NEEDS_NEW_SLOPE) {
      if (ha_core_cancelled(core))
        return HA_TRIAL_CANCELLED;
      relinearise(self, core);
    }
  }
  return HA_TRIAL_DIVERGED;
}

void ha_implicit_begin(HaCore *core, double real, double imaginary, double slack) {
  bool serves = core->jacobian_age > 0 && core->jacobian_age < OLDEST_JACOBIAN &&
                core->contraction < SLOW_FOR_JACOBIAN + slack &&
                ha_matrix_is_ready(core->matrix, real, imaginary, slack);
  if (core->jacobian_age != 0 && !serves)
    ha_core_linearise(core, core->t, core->x);
  core->contraction = 0;
  core->predicts = !core->wavered && !core->fixed;
  core->wavered = false;
}

void ha_implicit_predict(const HaCore *core, double share, double *increment) {
  if (!core->has_last || !core->predicts || core->h > FURTHEST_PREDICTION * core->last.h) {
    ha_clear(core->n, increment);
    return;
  }
  ha_dense_value(&core->last, 1 + share * core->h / core->last.h, increment);
  ha_add_scaled(core->n, increment, -1, core->x);
}

static HaTrial correct_stage(void *context) {
  HaStage *self = context;
  HaCore *core = self->core;
  const double *increment = self->iteration.increments;
  double *correction = self->iteration.correction;
  ha_combine(core->n, self->point, core->x, 1, 1, (const double[]){1}, &self->iteration.increments);
  if (!ha_core_evaluate(core, ha_core_time(core, self->iteration.share), self->point, correction))
    return HA_TRIAL_NO_VALUE;
  if (!ha_matrix_prepare(core->matrix, self->shift, 0, self->iteration.slack))
    return HA_TRIAL_DIVERGED;
  for (int i = 0; i < core->n; i++)
    correction[i] = self->known[i] + self->shift * correction[i] - increment[i];
  ha_matrix_solve(core->matrix, correction);
  return HA_TRIAL_DONE;
}

void ha_stage_init(HaStage *stage, HaCore *core, double slack) {
  ha_iteration_init(&stage->iteration, core, 1);
  stage->iteration.context = stage;
  stage->iteration.correct = correct_stage;
  stage->core = core;
  stage->iteration.slack = slack;
  stage->known = ha_block_doubles(&core->block, core->n);
  stage->point = ha_block_doubles(&core->block, core->n);
  core->matrix = ha_matrix_new(core, true, false);
}

bool ha_implicit_defect(HaCore *core, double *defect, double *scratch) {
  ha_dense_value(&core->dense, DEFECT_SHARE, scratch);
  if (!ha_core_evaluate(core, ha_core_time(core, DEFECT_SHARE), scratch, defect))
    return false;
  ha_dense_slope(&core->dense, DEFECT_SHARE, scratch);
  ha_combine(core->n, defect, NULL, 1, 2, (const double[]){core->h, -1},
             (double *const[]){defect, scratch});
  return true;
}

HaTrial ha_implicit_check_dense(HaCore *core, double diagonal, double *defect, double *scratch) {
  if (core->error > 1)
    return HA_TRIAL_DONE;
  if (!ha_implicit_defect(core, defect, scratch))
    return HA_TRIAL_NO_VALUE;
  ha_matrix_solve(core->matrix, defect);
  core->error = ha_max(core->error, diagonal * ha_core_norm(core, defect) / DENSE_ALLOWANCE);
  return HA_TRIAL_DONE;
}
