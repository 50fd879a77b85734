#include "analysis/lab.h"

#include "analysis/course.h"
#include "base/i18n.h"
#include "derive/start.h"
#include "run/grid.h"

#include <math.h>
#include <string.h>

enum { LEAST_EVALUATIONS = 20000, MOST_EVALUATIONS = 1000000, SPECTRA = 20, WORK_POINTS = 12 };
/* Evaluations times elements, for one trial: a fraction of a second. */
static const double TRIAL_WORK = 3e7;
static const double REFERENCE_EFFORT = 4, WORK_CURVE_EFFORT = 0.25;
static const double LOOSEST_REFERENCE = 1e-7, TIGHTER = 0.01;
enum { REFERENCE_ROUNDS = 3 };
/* Of states cubed, over all the spectra. */
static const double SPECTRA_WORK = 1e6;
static const double BLOWN_UP = 1e4; /* times the reference's size */
static const double FEWEST_STEPS = 25;
static const double LONGEST_STEP = 0.1; /* as a share of the run */

typedef struct {
  const HaLab *lab;
  HaLabRun *run;
  HaCourse course;
  guint n_states, n_rows;
  double *x;
  GArray *eigenvalues; /* gathers them, unless NULL */
  double *jacobian, *last_jacobian;
} Trial;

static void take_spectrum(Trial *self, double t) {
  const HaProblem *problem = ha_instance_problem(self->course.instance);
  const HaPattern *pattern = &problem->pattern;
  const gsize n = self->n_states, size = pattern->column_start[n] * sizeof(double);
  if (!problem->jacobian(problem->context, t, self->x, self->jacobian, NULL) ||
      (self->eigenvalues->len && memcmp(self->jacobian, self->last_jacobian, size) == 0))
    return;
  memcpy(self->last_jacobian, self->jacobian, size);
  g_autofree double *a = g_new0(double, n *n);
  for (gsize j = 0; j < n; j++)
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++) {
      if (!isfinite(self->jacobian[k]))
        return;
      a[pattern->rows[k] * n + j] = self->jacobian[k];
    }
  g_autofree HaComplex *roots = g_new(HaComplex, n);
  if (ha_matrix_roots(n, a, roots, NULL))
    g_array_append_vals(self->eigenvalues, roots, n);
}

static bool wants_spectrum(const Trial *self, guint row) {
  guint count = (guint)CLAMP(SPECTRA_WORK / pow(self->n_states + 1, 3), 1, SPECTRA);
  return self->eigenvalues && self->n_states && row % ((HA_LAB_ROWS - 1) / count) == 0;
}

static bool take_row(Trial *self) {
  const HaLab *lab = self->lab;
  HaLabRun *run = self->run;
  const guint row = run->n_rows;
  ha_integrator_interpolate(self->course.integrator, lab->times[row], self->x);
  if (!ha_instance_outputs(self->course.instance, lab->times[row], self->x, &run->values[row])) {
    ha_instance_explain(self->course.instance, self->course.diagnostics);
    run->outcome = HA_LAB_FAILED;
    return false;
  }
  if (wants_spectrum(self, row))
    take_spectrum(self, lab->times[row]);
  run->n_rows++;
  if (!lab->reference)
    return true;
  run->errors[row] = fabs(run->values[row] - lab->reference->values[row]);
  double size = MAX(fabs(lab->low), fabs(lab->high));
  if (size > 0 && run->errors[row] > BLOWN_UP * size)
    run->outcome = HA_LAB_BLEW_UP;
  return run->outcome == HA_LAB_DONE;
}

/* A row at the end of a step waits for the next, and so for any event there. */
static bool take_rows(Trial *self, bool at_end) {
  const double now = ha_integrator_time(self->course.integrator);
  while (self->run->n_rows < self->n_rows && (at_end || self->lab->times[self->run->n_rows] < now))
    if (!take_row(self))
      return false;
  return true;
}

static void note_step(Trial *self) {
  HaLabRun *run = self->run;
  const HaStats stats = ha_integrator_stats(self->course.integrator);
  double size = ha_integrator_time(self->course.integrator) - run->reached;
  double rejections = (double)(stats.rejections - run->stats.rejections);
  if (size > 0) {
    g_array_append_val(run->step_times, run->reached);
    g_array_append_val(run->step_sizes, size);
    g_array_append_val(run->step_rejections, rejections);
  }
  run->reached = ha_integrator_time(self->course.integrator);
  run->stats = stats;
}

static void follow(Trial *self) {
  static const HaLabOutcome OUTCOMES[] = {[HA_COURSE_CANCELLED] = HA_LAB_CANCELLED,
                                          [HA_COURSE_TOO_SLOW] = HA_LAB_TOO_SLOW,
                                          [HA_COURSE_FAILED] = HA_LAB_FAILED};
  ha_course_begin(&self->course, self->x);
  while (ha_course_step(&self->course)) {
    note_step(self);
    if (!take_rows(self, false))
      return;
  }
  self->run->stats = ha_integrator_stats(self->course.integrator);
  if (self->course.state == HA_COURSE_DONE)
    take_rows(self, true);
  else
    self->run->outcome = OUTCOMES[self->course.state];
}

static double rms_distance(const HaLabRun *a, const HaLabRun *b) {
  const guint count = MIN(a->n_rows, b->n_rows);
  double length = 0;
  for (guint row = 0; row < count; row++)
    length = hypot(length, a->values[row] - b->values[row]);
  return length / sqrt(count);
}

static HaLabRun *new_run(HaTrialSetup setup, double start) {
  HaLabRun *run = g_new0(HaLabRun, 1);
  run->setup = setup;
  run->reached = start;
  run->step_times = g_array_new(FALSE, FALSE, sizeof(double));
  run->step_sizes = g_array_new(FALSE, FALSE, sizeof(double));
  run->step_rejections = g_array_new(FALSE, FALSE, sizeof(double));
  return run;
}

/* A run's usual bound on the step would hide what a loose tolerance does. The reference keeps it.
 */
static double longest_step(const HaLab *lab) {
  const HaSettings *settings = &lab->study->graph->settings;
  return settings->max_step > 0 || !lab->reference
             ? settings->max_step
             : LONGEST_STEP * (settings->stop - settings->start);
}

static HaLabRun *run_trial(const HaLab *lab, HaTrialSetup setup, double effort, GArray *eigenvalues,
                           GCancellable *cancellable) {
  const HaGraph *graph = lab->study->graph;
  const HaSettings *settings = &graph->settings;
  g_autoptr(HaInstance) instance =
      ha_instance_new(lab->study->system, lab->values, &lab->variable, 1);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  const HaProblem *problem = ha_instance_problem(instance);
  const int n = problem->n_states, n_entries = n ? problem->pattern.column_start[n] : 0;
  g_autofree double *memory = g_new0(double, n + 2 * n_entries + 1);
  const guint n_rows = lab->reference ? lab->reference->n_rows : HA_LAB_ROWS;
  double evaluations = TRIAL_WORK / (graph->n_elements + graph->n_signals + 1);
  Trial self = {
      .lab = lab,
      .run = new_run(setup, settings->start),
      .course = {.instance = instance,
                 .options = {.method = setup.method,
                             .start = settings->start,
                             .stop = lab->times[n_rows - 1],
                             .rtol = setup.rtol,
                             .atol = lab->reference ? settings->atol : 0,
                             .step = setup.step,
                             .max_step = longest_step(lab)},
                 .cancellable = cancellable,
                 .most_evaluations =
                     (long)(effort * CLAMP(evaluations, LEAST_EVALUATIONS, MOST_EVALUATIONS)),
                 .diagnostics = diagnostics},
      .n_states = n,
      .n_rows = n_rows,
      .x = memory,
      .eigenvalues = eigenvalues,
      .jacobian = memory + n,
      .last_jacobian = memory + n + n_entries,
  };
  ha_instance_choose_start(instance, settings->steady, cancellable);
  if (ha_instance_start(instance, settings->start, settings->stop, self.x, diagnostics))
    follow(&self);
  else
    self.run->outcome = g_cancellable_is_cancelled(cancellable) ? HA_LAB_CANCELLED : HA_LAB_FAILED;
  ha_course_clear(&self.course);
  if (self.run->outcome == HA_LAB_FAILED)
    self.run->failure = g_strdup(
        diagnostics->len ? ((HaDiagnostic *)diagnostics->pdata[diagnostics->len - 1])->message
                         : "");
  self.run->rms_error = lab->reference ? rms_distance(self.run, lab->reference) : 0;
  return self.run;
}

HaLabRun *ha_lab_try(const HaLab *lab, HaTrialSetup setup, GCancellable *cancellable) {
  return run_trial(lab, setup, 1, NULL, cancellable);
}

void ha_lab_run_free(HaLabRun *run) {
  if (!run)
    return;
  g_array_unref(run->step_times);
  g_array_unref(run->step_sizes);
  g_array_unref(run->step_rejections);
  g_free(run->failure);
  g_free(run);
}

/* Each round is stricter. One after the second must get as far as the last did, or that one stays.
 */
static HaLabRun *find_reference(HaLab *lab, GCancellable *cancellable) {
  HaTrialSetup setup = {ha_method_named("auto"), 0, LOOSEST_REFERENCE};
  HaLabRun *best = run_trial(lab, setup, REFERENCE_EFFORT, lab->eigenvalues, cancellable);
  for (int round = 1; round < REFERENCE_ROUNDS && best->n_rows > 1; round++) {
    setup.rtol *= TIGHTER;
    g_autoptr(HaLabRun) next = run_trial(lab, setup, REFERENCE_EFFORT, NULL, cancellable);
    if (round > 1 && next->n_rows < best->n_rows)
      break;
    lab->doubt = rms_distance(next, best);
    ha_lab_run_free(best);
    best = g_steal_pointer(&next);
    if (best->outcome == HA_LAB_TOO_SLOW)
      break;
  }
  return best;
}

HaLab *ha_lab_new(HaStudy *study, const double *values, const char *name, GCancellable *cancellable,
                  HaDiagnostics *diagnostics) {
  const HaGraph *graph = study->graph;
  g_autoptr(HaLab) lab = g_atomic_rc_box_new0(HaLab);
  lab->study = ha_study_ref(study);
  lab->values = g_memdup2(values ? values : graph->values, graph->n_symbols * sizeof(double));
  lab->name = g_strdup(name);
  ha_graph_find_variable(graph, name, &lab->variable);
  HaGrid grid = ha_grid_make(graph->settings.start, graph->settings.stop, HA_LAB_ROWS);
  for (int row = 0; row < HA_LAB_ROWS; row++)
    lab->times[row] = ha_grid_time(&grid, row);
  if (ha_system_order(study->system) <= HA_LAB_MOST_STATES)
    lab->eigenvalues = g_array_new(FALSE, FALSE, sizeof(HaComplex));
  const HaLabRun *reference = lab->reference = find_reference(lab, cancellable);
  if (g_cancellable_is_cancelled(cancellable))
    return NULL;
  if (reference->n_rows < 2) {
    ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, (HaPosition){0}, "%s",
                       reference->failure ? reference->failure
                                          : _("The model needs too many steps for methods to be "
                                              "compared on it. Shorten the run."));
    return NULL;
  }
  lab->low = lab->high = reference->values[0];
  for (guint row = 1; row < reference->n_rows; row++) {
    lab->low = MIN(lab->low, reference->values[row]);
    lab->high = MAX(lab->high, reference->values[row]);
  }
  return g_steal_pointer(&lab);
}

HaLab *ha_lab_ref(HaLab *lab) {
  return g_atomic_rc_box_acquire(lab);
}

static void clear_lab(gpointer data) {
  HaLab *lab = data;
  ha_lab_run_free(lab->reference);
  g_clear_pointer(&lab->eigenvalues, g_array_unref);
  g_free(lab->name);
  g_free(lab->values);
  ha_study_unref(lab->study);
}

void ha_lab_unref(HaLab *lab) {
  g_atomic_rc_box_release_full(lab, clear_lab);
}

GArray *ha_lab_work_curve(const HaLab *lab, const HaMethodInfo *method, bool fixed_step,
                          GCancellable *cancellable) {
  const double span = lab->times[lab->reference->n_rows - 1] - lab->times[0];
  GArray *points = g_array_new(FALSE, FALSE, sizeof(HaLabPoint));
  for (int k = 0; k < WORK_POINTS; k++) {
    HaTrialSetup setup = {method, 0, pow(10, -2 - k)};
    if (fixed_step || !method->adaptive)
      setup = (HaTrialSetup){method, span / ldexp(FEWEST_STEPS, k), lab->reference->setup.rtol};
    if (setup.rtol < lab->reference->setup.rtol)
      break;
    g_autoptr(HaLabRun) run = run_trial(lab, setup, WORK_CURVE_EFFORT, NULL, cancellable);
    if (run->outcome == HA_LAB_TOO_SLOW || run->outcome == HA_LAB_CANCELLED)
      break;
    if (run->outcome == HA_LAB_BLEW_UP)
      g_array_set_size(points, 0);
    if (run->outcome != HA_LAB_DONE)
      continue;
    HaLabPoint point = {(double)(run->stats.evaluations + run->stats.jacobians), run->rms_error};
    g_array_append_val(points, point);
    if (point.error < lab->doubt)
      break;
  }
  return points;
}
