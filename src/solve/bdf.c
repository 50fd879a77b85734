/* Backward differentiation formulas with variable coefficients. The history is a table of divided
 * differences, with time measured from the present in steps of the length being tried. It starts
 * from the state and its rate, as one node taken twice. */
#include "solve/implicit.h"
#include "solve/stepper.h"
#include "solve/vector.h"

enum { HIGHEST_ORDER = 5, FIXED_STEP_ORDER = 2, DEPTH = HIGHEST_ORDER + 2, CHEAP_TO_FACTOR = 24 };

static const double SHIFT_SLACK = 0.05;
static const double STRICTNESS =
    8; /* the others advance with a result better than the one judged */
static const double LONGEST_STRIDE = 100; /* after a step this much shorter, history is rounding */
static const double WORTH_A_CHANGE = 1.1;

typedef struct {
  HaCore *core;
  HaStage stage;
  int order, steps_at_order;
  int known;   /* differences */
  double unit; /* the step in which the table is measured */
  double nodes[DEPTH];
  double *differences[DEPTH], *updated[DEPTH + 1];
} Bdf;

static void *create(HaCore *core, const HaTableau *tableau) {
  Bdf *self = ha_block_take(&core->block, 1, sizeof *self);
  if (!self)
    return NULL;
  self->core = core;
  ha_stage_init(&self->stage, core,
                core->fixed || core->n <= CHEAP_TO_FACTOR ? HA_SAME_SHIFT : SHIFT_SLACK);
  self->stage.iteration.share = 1;
  for (int j = 0; j <= DEPTH; j++) {
    self->updated[j] = ha_block_doubles(&core->block, core->n);
    if (j < DEPTH)
      self->differences[j] = ha_block_doubles(&core->block, core->n);
  }
  return self;
}

static void prepare_history(Bdf *self) {
  HaCore *core = self->core;
  if (!core->has_last || core->h > LONGEST_STRIDE * core->last.h) {
    self->order = 1;
    self->steps_at_order = 0;
    self->known = 2;
    self->unit = 1;
    self->nodes[0] = self->nodes[1] = 0;
    ha_copy(core->n, self->differences[1], core->rates);
  }
  double ratio = core->h / self->unit, power = 1;
  for (int j = 1; j < self->known && ratio != 1; j++) {
    power *= ratio;
    self->nodes[j] /= ratio;
    for (int i = 0; i < core->n; i++)
      self->differences[j][i] *= power;
  }
  self->unit = core->h;
}

/* The new point lies where the polynomial through it and `order` old ones has the slope f. */
static void pose_stage(Bdf *self) {
  HaCore *core = self->core;
  HaStage *stage = &self->stage;
  double values[DEPTH] = {0}, known[DEPTH] = {0}, slopes[DEPTH] = {0}, value = 1, leading = 0;
  for (int j = 0; j < self->order; j++) {
    leading += 1 / (1 - self->nodes[j]);
    values[j] = value *= 1 - self->nodes[j];
    slopes[j] = value * leading;
  }
  for (int j = 0; j < self->order; j++)
    known[j] = values[j] - slopes[j] / leading;
  stage->shift = core->h / leading;
  ha_combine(core->n, stage->known, NULL, 1, self->order, known, self->differences + 1);
  /* A fixed step may be far too long to extrapolate over. */
  ha_combine(core->n, stage->iteration.increments, NULL, 1, core->fixed ? 0 : self->order, values,
             self->differences + 1);
}

static void update_differences(Bdf *self) {
  const int n = self->core->n;
  ha_copy(n, self->updated[1], self->stage.iteration.increments);
  for (int j = 1; j < self->known; j++) {
    double factor = 1 / (1 - self->nodes[j]);
    for (int i = 0; i < n; i++)
      self->updated[j + 1][i] = (self->updated[j][i] - self->differences[j][i]) * factor;
  }
}

static void fill_dense(Bdf *self) {
  HaCore *core = self->core;
  double product[HIGHEST_ORDER + 1] = {-1, 1};
  ha_dense_begin(&core->dense, self->order, core->h, core->x);
  ha_copy(core->n, core->dense.terms[1], self->updated[1]);
  for (int j = 2; j <= self->order; j++) {
    ha_polynomial_add_root(product, j - 1, self->nodes[j - 2], 1);
    for (int k = 1; k <= j; k++)
      ha_add_scaled(core->n, core->dense.terms[k], product[k], self->updated[j]);
  }
}

static double error_at_order(Bdf *self, int order) {
  double factor = STRICTNESS;
  for (int j = 0; j < order; j++)
    factor *= 1 - self->nodes[j];
  return factor * ha_core_norm(self->core, self->updated[order + 1]);
}

static HaTrial attempt(void *stepper) {
  Bdf *self = stepper;
  HaCore *core = self->core;
  prepare_history(self);
  pose_stage(self);
  ha_implicit_begin(core, self->stage.shift, 0, self->stage.iteration.slack);
  HaTrial trial = ha_iteration_run(&self->stage.iteration, core);
  if (trial != HA_TRIAL_DONE)
    return trial;
  for (int i = 0; i < core->n; i++)
    core->x_new[i] = core->x[i] + self->stage.iteration.increments[i];
  update_differences(self);
  fill_dense(self);
  if (!core->fixed) {
    core->error = error_at_order(self, self->order);
    core->error_power = self->order + 1;
  }
  return HA_TRIAL_DONE;
}

/* Moves to a neighbouring order if that would allow a longer step. */
static void choose_order(Bdf *self) {
  HaCore *core = self->core;
  if (++self->steps_at_order <= self->order)
    return;
  const int present = self->order;
  double best = WORTH_A_CHANGE * pow(core->error, -1.0 / (present + 1));
  for (int order = present - 1; order <= present + 1; order += 2) {
    if (order < 1 || order > HIGHEST_ORDER || order >= self->known)
      continue;
    double error = error_at_order(self, order), growth = pow(error, -1.0 / (order + 1));
    if (growth > best) {
      best = growth;
      self->order = order;
      self->steps_at_order = 0;
      core->error = error;
      core->error_power = order + 1;
    }
  }
}

static void accept(void *stepper) {
  Bdf *self = stepper;
  if (self->core->fixed)
    self->order = FIXED_STEP_ORDER;
  else
    choose_order(self);
  if (self->known < DEPTH)
    self->known++;
  for (int j = self->known - 1; j > 0; j--) {
    self->nodes[j] = self->nodes[j - 1] - 1;
    ha_swap(&self->differences[j], &self->updated[j]);
  }
}

const HaFamily ha_family_bdf = {
    .create = create,
    .attempt = attempt,
    .accept = accept,
    .controller = HA_CONTROLLER_I,
    .largest_growth = 2,
    .largest_held = 1.25,
};
