#include "analysis/linear-private.h"

#include "analysis/course.h"
#include "base/i18n.h"
#include "base/number.h"
#include "derive/drive.h"
#include "derive/nudged.h"
#include "derive/start.h"
#include "run/run.h"
#include "tape/slopes.h"

#include <math.h>
#include <string.h>

/* The way to a later time is followed closely, whatever method the model's own runs use. */
static const double LOOSEST_RTOL = 1e-9;

typedef struct {
  const HaLinearRequest *request; /* borrowed, as are the next two */
  GCancellable *cancellable;
  HaDiagnostics *diagnostics;
  HaNudged *nudged;
  HaInstance *instance; /* its outputs are those asked for, and then the inputs */
  guint n_outputs;
  HaSlopes point;
  guint n_own;
  guint *own;    /* the model's own states among the instance's, in the file's order */
  guint *nudges; /* the rest, by input and then by derivative */
} Work;

static void clear_work(Work *work) {
  ha_instance_free(work->instance);
  ha_nudged_free(work->nudged);
  g_free(work->point.x);
  g_free(work->point.values);
  g_free(work->point.slopes);
  g_free(work->own);
  g_free(work->nudges);
}

static HaLinearOutcome refuse(Work *work, char *message) {
  ha_diagnostics_add(work->diagnostics, HA_SEVERITY_ERROR, (HaPosition){0}, "%s", message);
  g_free(message);
  return HA_LINEAR_BAD_MODEL;
}

static HaLinearOutcome prepare(Work *work) {
  const HaLinearRequest *request = work->request;
  HaNudged *nudged = ha_nudged_new(request->document, request->inputs, work->diagnostics);
  if (!(work->nudged = nudged))
    return refuse(work, g_strdup(_("The model has no equations once these inputs are free to "
                                   "vary. Choose other inputs.")));
  guint n_columns = ha_system_order(nudged->system);
  work->n_own = n_columns - nudged->n_inputs * nudged->depth;
  if (n_columns > request->most_states + nudged->n_inputs * nudged->depth)
    return refuse(work, g_strdup_printf(_("The model has %u states, and linear analysis takes at "
                                          "most %u here. Analyse a part of it, or a coarser one."),
                                        work->n_own, request->most_states));
  work->n_outputs = g_strv_length((char **)request->outputs);
  guint count = work->n_outputs + nudged->n_inputs;
  g_autofree HaVariable *variables = g_new0(HaVariable, count + 1);
  for (guint i = 0; i < work->n_outputs; i++)
    ha_graph_find_variable(nudged->graph, request->outputs[i], &variables[i]);
  for (guint i = 0; i < nudged->n_inputs; i++)
    variables[work->n_outputs + i].symbol = ha_input_symbol(nudged->graph, request->inputs[i]);
  work->instance = ha_instance_new(nudged->system, NULL, variables, count);
  work->point = (HaSlopes){.machine = ha_instance_machine(work->instance),
                           .time = nudged->graph->settings.start,
                           .n_columns = n_columns,
                           .n_rows = n_columns + count,
                           .x = g_new0(double, n_columns + 1),
                           .values = g_new0(double, n_columns + count + 1),
                           .slopes = g_new0(double, (gsize)n_columns *(n_columns + count) + 1)};
  return HA_LINEAR_DONE;
}

static HaLinearOutcome run_to_time(Work *work) {
  const HaSettings *given = &work->nudged->graph->settings;
  HaSettings settings = {.start = given->start,
                         .stop = work->request->time,
                         .rtol = MIN(given->rtol, LOOSEST_RTOL),
                         .atol = given->atol,
                         .max_step = given->max_step};
  g_auto(HaCourse) course = {.instance = work->instance,
                             .cancellable = work->cancellable,
                             .diagnostics = work->diagnostics};
  if (!ha_run_options(&settings, &course.options, work->diagnostics))
    return HA_LINEAR_BAD_MODEL;
  ha_course_begin(&course, work->point.x);
  while (ha_course_step(&course))
    continue;
  if (course.state != HA_COURSE_DONE)
    return course.state == HA_COURSE_CANCELLED ? HA_LINEAR_CANCELLED : HA_LINEAR_GAVE_UP;
  work->point.time = settings.stop;
  for (guint i = 0; i < work->point.n_columns; i++)
    work->point.x[i] = ha_integrator_state(course.integrator)[i];
  return HA_LINEAR_DONE;
}

static HaLinearOutcome go_to_point(Work *work) {
  const HaLinearRequest *request = work->request;
  const HaSettings *settings = &work->nudged->graph->settings;
  char start[HA_NUMBER_SIZE];
  ha_number_format(start, settings->start);
  if (request->point == HA_AT_TIME && !(request->time >= settings->start))
    return refuse(
        work,
        g_strdup_printf(_("The model starts at t = %s. Choose that time or a later one."), start));
  ha_instance_choose_start(work->instance, settings->steady || request->point == HA_AT_STEADY,
                           work->cancellable);
  if (!ha_instance_start(work->instance, settings->start, settings->stop, work->point.x,
                         work->diagnostics))
    return g_cancellable_is_cancelled(work->cancellable)                     ? HA_LINEAR_CANCELLED
           : ha_machine_rest(work->point.machine)->outcome == HA_STEADY_NONE ? HA_LINEAR_NOT_STEADY
                                                                             : HA_LINEAR_BAD_MODEL;
  return request->point == HA_AT_TIME && request->time > settings->start ? run_to_time(work)
                                                                         : HA_LINEAR_DONE;
}

static const HaOrigin *origin_of(const Work *work, guint state) {
  const HaOrigin *origin = NULL;
  ha_instance_state_name(work->instance, (int)state, &origin);
  return origin;
}

static int compare_states(gconstpointer a, gconstpointer b, gpointer work) {
  return ha_compare_origins(origin_of(work, *(const guint *)a), origin_of(work, *(const guint *)b));
}

static HaLinearOutcome sort_states(Work *work) {
  const guint count = work->nudged->n_inputs * work->nudged->depth;
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  for (guint k = 0; k < count; k++)
    g_hash_table_insert(places, (gpointer)&work->nudged->nudges[k].origin, GUINT_TO_POINTER(k + 1));
  work->own = g_new0(guint, work->point.n_columns + 1);
  work->nudges = g_new0(guint, count + 1);
  work->n_own = 0;
  for (guint i = 0; i < work->point.n_columns; i++) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, origin_of(work, i)));
    g_hash_table_remove(places, origin_of(work, i));
    *(place ? &work->nudges[place - 1] : &work->own[work->n_own++]) = i;
  }
  for (guint k = 0; k < count; k++)
    if (g_hash_table_contains(places, &work->nudged->nudges[k].origin))
      return refuse(work, g_strdup_printf(_("An equation ties the input “%s” to an integrator, so "
                                            "it cannot be varied alone. Choose other inputs."),
                                          work->request->inputs[k / work->nudged->depth]));
  g_qsort_with_data(work->own, (int)work->n_own, sizeof(guint), compare_states, work);
  return HA_LINEAR_DONE;
}

static HaLinearOutcome take_slopes(Work *work) {
  HaSlopes *point = &work->point;
  if (!ha_machine_slopes(point->machine, point->time, point->x, false, point->values,
                         point->slopes)) {
    ha_instance_explain(work->instance, work->diagnostics);
    return HA_LINEAR_BAD_MODEL;
  }
  for (gsize k = 0; k < (gsize)point->n_rows * point->n_columns; k++)
    if (!isfinite(point->slopes[k]))
      return refuse(work, g_strdup(_("The model’s slopes have no finite value at this point. "
                                     "Linearise at another.")));
  return HA_LINEAR_DONE;
}

static void warn_of_kink(const Work *work) {
  const HaSlopes *point = &work->point;
  g_autofree double *sizes = g_new0(double, point->n_columns + 1);
  for (guint j = 0; j < point->n_columns; j++)
    sizes[j] = fabs(point->x[j]);
  for (guint i = 0; i < work->nudged->n_inputs; i++)
    sizes[work->nudges[i * work->nudged->depth]] =
        fabs(point->values[point->n_columns + work->n_outputs + i]);
  guint row = ha_find_kink(point, sizes);
  if (row >= point->n_columns + work->n_outputs)
    return;
  const HaOrigin *origin = NULL;
  const char *name = row < point->n_columns
                         ? ha_instance_state_name(work->instance, (int)row, &origin)
                         : work->request->outputs[row - point->n_columns];
  HaDiagnostic *warning = ha_diagnostics_add(
      work->diagnostics, HA_SEVERITY_WARNING, origin ? origin->position : (HaPosition){0},
      _("The equation of “%s” has a kink, a jump or an infinite slope just at this point, so no "
        "linear model describes it and these results may mislead. Linearise at another point."),
      name);
  if (origin)
    ha_diagnostic_concern(warning, origin->path, origin->top_id);
}

static HaLinearVariable describe(const Work *work, const char *name, const char *variable_name,
                                 double value) {
  HaVariable variable = {0};
  ha_graph_find_variable(work->nudged->graph, variable_name, &variable);
  return (HaLinearVariable){
      .name = g_strdup(name), .unit = g_strdup(variable.unit), .value = value};
}

static void describe_variables(const Work *work, HaLinearModel *model) {
  const HaLinearRequest *request = work->request;
  const double *outputs = work->point.values + work->point.n_columns;
  model->states = g_new0(HaLinearVariable, model->n_states);
  model->inputs = g_new0(HaLinearVariable, model->n_inputs);
  model->outputs = g_new0(HaLinearVariable, model->n_outputs);
  for (guint i = 0; i < model->n_states; i++) {
    const HaOrigin *origin = NULL;
    const char *name = ha_instance_state_name(work->instance, (int)work->own[i], &origin);
    HaLinearVariable *state = &model->states[i];
    *state = describe(work, name, name, work->point.x[work->own[i]]);
    state->owner = g_strdup(origin->path);
    state->id = origin->id;
    state->top_id = origin->top_id;
  }
  for (guint i = 0; i < model->n_inputs; i++)
    model->inputs[i] =
        describe(work, request->inputs[i],
                 ha_input_symbol(work->nudged->graph, request->inputs[i])->symbol->name,
                 outputs[model->n_outputs + i]);
  for (guint i = 0; i < model->n_outputs; i++)
    model->outputs[i] = describe(work, request->outputs[i], request->outputs[i], outputs[i]);
}

/* The slopes of the model's own rates, or of its outputs, by every `stride`th of `columns`. */
static void copy_slopes(const Work *work, double *matrix, bool of_outputs, const guint *columns,
                        guint n_columns, guint stride) {
  const HaSlopes *point = &work->point;
  for (guint i = 0; i < (of_outputs ? work->n_outputs : work->n_own); i++) {
    guint row = of_outputs ? point->n_columns + i : work->own[i];
    /* Adding zero turns −0 into 0. */
    for (guint j = 0; j < n_columns; j++)
      *matrix++ = point->slopes[(gsize)columns[j * stride] * point->n_rows + row] + 0.0;
  }
}

static HaLinearModel *assemble(const Work *work) {
  const gsize n = work->n_own, m = work->nudged->n_inputs, p = work->n_outputs;
  const guint depth = work->nudged->depth;
  HaLinearModel *model = g_new(HaLinearModel, 1);
  *model = (HaLinearModel){.time = work->point.time,
                           .steady = work->request->point == HA_AT_STEADY,
                           .n_states = n,
                           .n_inputs = m,
                           .n_outputs = p,
                           .a = g_new0(double, n *n + 1),
                           .c = g_new0(double, p *n + 1)};
  describe_variables(work, model);
  copy_slopes(work, model->a, false, work->own, n, 1);
  copy_slopes(work, model->c, true, work->own, n, 1);
  double *b = g_new0(double, depth *n *m + 1), *d = g_new0(double, depth *p *m + 1);
  for (guint k = 0; m && k < depth; k++) {
    copy_slopes(work, b + k * n * m, false, work->nudges + k, m, depth);
    copy_slopes(work, d + k * p * m, true, work->nudges + k, m, depth);
  }
  ha_linear_model_absorb(model, b, d, depth);
  return model;
}

HaLinearOutcome ha_linearise(const HaLinearRequest *request, GCancellable *cancellable,
                             HaLinearModel **model, HaDiagnostics *diagnostics) {
  static HaLinearOutcome (*const stages[])(Work *) = {prepare, go_to_point, sort_states,
                                                      take_slopes};
  Work work = {.request = request, .cancellable = cancellable, .diagnostics = diagnostics};
  HaLinearOutcome outcome = HA_LINEAR_DONE;
  for (guint i = 0; i < G_N_ELEMENTS(stages) && outcome == HA_LINEAR_DONE; i++)
    outcome = stages[i](&work);
  if (outcome == HA_LINEAR_DONE) {
    *model = assemble(&work);
    warn_of_kink(&work);
  }
  clear_work(&work);
  return outcome;
}

static void free_variables(HaLinearVariable *variables, guint count) {
  for (guint i = 0; i < count; i++) {
    g_free(variables[i].name);
    g_free(variables[i].unit);
    g_free(variables[i].owner);
  }
  g_free(variables);
}

void ha_linear_model_free(HaLinearModel *model) {
  if (!model)
    return;
  free_variables(model->states, model->n_states);
  free_variables(model->inputs, model->n_inputs);
  free_variables(model->outputs, model->n_outputs);
  g_free(model->a);
  g_free(model->b); /* the shifts follow it */
  g_free(model->c);
  g_free(model->d);
  g_free(model);
}
