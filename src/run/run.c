#include "run/run.h"

#include "base/i18n.h"
#include "derive/start.h"
#include "model/fmu-block.h"
#include "run/grid.h"
#include "run/master.h"
#include "run/report.h"
#include "run/tracer.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A row and an event this close, relative to the time, were meant to coincide. */
static const double SAME_INSTANT = 8 * DBL_EPSILON;

typedef struct {
  const HaRunRequest *request; /* borrowed, as are the next two */
  GCancellable *cancellable;
  HaDiagnostics *diagnostics;
  HaIntegratorOptions options;
  HaInstance *instance;
  HaMaster *master; /* NULL unless the model has FMUs */
  HaIntegrator *integrator;
  HaTracer *tracer; /* NULL unless tracing */
  bool traced;      /* it has had its first row */
  double from, to;  /* the times that rows cover */
  HaGrid grid;
  gint64 n_even_rows; /* 0 unless the rows are even, or at given times */
  gint64 next_row;
  gsize n_states;
  double *x;
  /* Where the present step began; the state is kept only while a row waits there. */
  double held_time;
  double *held_x;
  double *row;
  bool advised;
  HaRunOutcome outcome;
} Run;

static void clear_run(Run *run) {
  g_clear_pointer(&run->tracer, ha_tracer_free);
  g_clear_pointer(&run->integrator, ha_integrator_free);
  g_clear_pointer(&run->master, ha_master_free);
  g_clear_pointer(&run->instance, ha_instance_free);
  g_free(run->x);
  g_free(run->held_x);
  g_free(run->row);
}

/* Always false, like every function here that has ended the run. */
static bool end_as(Run *run, HaRunOutcome outcome) {
  run->outcome = outcome;
  return false;
}

static bool is_cancelled(void *cancellable) {
  return g_cancellable_is_cancelled(cancellable);
}

static bool take(const double *row, gpointer data) {
  Run *run = data;
  if (is_cancelled(run->cancellable) || !run->request->take_row(row, run->request->data))
    return end_as(run, HA_RUN_CANCELLED);
  return true;
}

static bool evaluate(Run *run, double t, const double *x, double *row) {
  row[0] = t;
  if (ha_instance_outputs(run->instance, t, x, row + 1))
    return true;
  ha_instance_explain(run->instance, run->diagnostics);
  return end_as(run, HA_RUN_GAVE_UP);
}

static bool evaluate_now(Run *run, double *row) {
  return evaluate(run, ha_integrator_time(run->integrator), ha_integrator_state(run->integrator),
                  row);
}

static bool evaluate_within_step(double t, double *row, gpointer data) {
  Run *run = data;
  if (t >= ha_integrator_time(run->integrator))
    return evaluate_now(run, row);
  ha_integrator_interpolate(run->integrator, t, run->x);
  return evaluate(run, t, run->x, row);
}

static bool take_traced(const double *row, gpointer data) {
  Run *run = data;
  HaTally *tally = run->request->tally;
  HaTraceSource source = {.evaluate = evaluate_within_step, .data = run};
  run->traced = true;
  if (run->request->take_stretch && !run->request->take_stretch(row, &source, run->request->data))
    return false;
  return (!tally || ha_tally_add(tally, row, &source)) && take(row, run);
}

static bool trace_step(Run *run) {
  double end = ha_integrator_time(run->integrator);
  if (!run->traced && end <= run->from)
    return true;
  if (!run->traced &&
      !(evaluate_within_step(run->from, run->row, run) && ha_tracer_restart(run->tracer, run->row)))
    return false;
  return ha_tracer_advance(run->tracer, MIN(end, run->to));
}

static bool trace_restart(Run *run) {
  double now = ha_integrator_time(run->integrator);
  /* A part that begins at an event begins after it. */
  bool covered = run->traced ? now <= run->to : run->from == run->options.start;
  return !covered || (evaluate_now(run, run->row) && ha_tracer_restart(run->tracer, run->row));
}

static bool gauge_now(Run *run, bool (*hear)(HaGauge *, double, const HaTraceSource *)) {
  HaGauge *gauge = run->request->gauge;
  HaTraceSource source = {.evaluate = evaluate_within_step, .data = run};
  return !gauge || hear(gauge, ha_integrator_time(run->integrator), &source);
}

static double row_time(const Run *run, gint64 index) {
  return run->request->times ? run->request->times[index] : ha_grid_time(&run->grid, index);
}

/* How long after the next even row `t` is: -1 before it, 0 at its instant, 1 after it. */
static int compare_with_next_row(const Run *run, double t) {
  if (run->next_row >= run->n_even_rows)
    return -1;
  double lead = t - row_time(run, run->next_row);
  double slack = SAME_INSTANT * MAX(fabs(t), fabs(run->options.start));
  return (lead > slack) - (lead < -slack);
}

static bool take_as_next_row(Run *run) {
  run->row[0] = row_time(run, run->next_row++);
  return take(run->row, run);
}

/* A row at the end of a step waits for the next, since events may yet come at that instant. */
static bool take_even_rows_of_step(Run *run) {
  double end = ha_integrator_time(run->integrator);
  while (compare_with_next_row(run, end) > 0) {
    bool known = compare_with_next_row(run, run->held_time) >= 0
                     ? evaluate(run, run->held_time, run->held_x, run->row)
                     : evaluate_within_step(row_time(run, run->next_row), run->row, run);
    if (!known || !take_as_next_row(run))
      return false;
  }
  return true;
}

/* At the end of the run. If that is a failure it has been explained, and a row with no value needs
 * no second message. */
static void take_waiting_rows(Run *run) {
  while (compare_with_next_row(run, run->held_time) >= 0) {
    bool known = run->outcome == HA_RUN_DONE ? evaluate(run, run->held_time, run->held_x, run->row)
                                             : ha_instance_outputs(run->instance, run->held_time,
                                                                   run->held_x, run->row + 1);
    if (!known || !take_as_next_row(run))
      return;
  }
}

/* Between two steps. */
static bool take_boundary(Run *run, bool restarts) {
  if (restarts && !gauge_now(run, ha_gauge_restart))
    return false;
  if (run->tracer)
    return !restarts || trace_restart(run);
  if (run->n_even_rows == 0 && !run->request->times)
    return evaluate_now(run, run->row) && take(run->row, run);
  run->held_time = ha_integrator_time(run->integrator);
  if (run->n_states > 0 && compare_with_next_row(run, run->held_time) >= 0)
    memcpy(run->held_x, ha_integrator_state(run->integrator), run->n_states * sizeof(double));
  return true;
}

static void advise(const Run *run, HaDiagnostics *diagnostics) {
  ha_report_stability(ha_integrator_stability(run->integrator), &run->options,
                      run->request->settings.position, diagnostics);
}

static void advise_early(Run *run) {
  if (run->advised || !run->request->take_advice)
    return;
  HaStability stability = ha_integrator_stability(run->integrator);
  if (!stability.held_back && !stability.unstable)
    return;
  g_autoptr(HaDiagnostics) advice = ha_diagnostics_new();
  advise(run, advice);
  run->request->take_advice(advice, run->request->data);
  run->advised = true;
}

static bool step(Run *run) {
  HaStepResult result = ha_integrator_step(run->integrator);
  if (result == HA_STEP_CANCELLED || is_cancelled(run->cancellable))
    return end_as(run, HA_RUN_CANCELLED);
  if (result != HA_STEP_TAKEN && result != HA_STEP_AT_EVENT) {
    ha_report_failure(result, run->integrator, run->instance, &run->options,
                      run->request->settings.position, run->diagnostics);
    end_as(run, HA_RUN_GAVE_UP);
    take_waiting_rows(run);
    return false;
  }
  advise_early(run);
  if (run->tracer ? !trace_step(run) : !take_even_rows_of_step(run))
    return false;
  if (!gauge_now(run, ha_gauge_advance))
    return false;
  if (result == HA_STEP_AT_EVENT && !ha_integrator_cross_event(run->integrator)) {
    if (!run->master)
      ha_instance_explain(run->instance, run->diagnostics);
    return end_as(run, HA_RUN_GAVE_UP);
  }
  return take_boundary(run, result == HA_STEP_AT_EVENT);
}

static void integrate(Run *run) {
  bool going = take_boundary(run, true);
  while (going && ha_integrator_time(run->integrator) < run->options.stop &&
         ha_integrator_time(run->integrator) <= run->to)
    going = step(run);
  if (going)
    take_waiting_rows(run);
  advise(run, run->diagnostics);
}

static bool find_variables(const Run *run, HaVariable *variables) {
  const HaGraph *graph = run->request->study->graph;
  const char *const *names = run->request->names;
  bool found = true;
  for (guint i = 0; names[i]; i++) {
    if (ha_graph_find_variable(graph, names[i], &variables[i]))
      continue;
    g_autofree char *why = ha_graph_explain_unknown(graph, names[i]);
    ha_diagnostics_add(run->diagnostics, HA_SEVERITY_ERROR, (HaPosition){0}, "%s", why);
    found = false;
  }
  return found;
}

/* What has no value before the solver has moved is the model's fault. */
static bool find_start(Run *run) {
  const HaProblem *problem = ha_instance_problem(run->instance);
  double start = run->options.start;
  run->n_states = problem->n_states;
  run->x = g_new0(double, run->n_states + 1);
  run->held_x = g_new0(double, run->n_states + 1);
  if (!ha_instance_start(run->instance, start, run->options.stop, run->x, run->diagnostics))
    return false;
  if (problem->derivatives(problem->context, start, run->x, run->held_x) &&
      ha_instance_outputs(run->instance, start, run->x, run->row + 1))
    return true;
  ha_instance_explain(run->instance, run->diagnostics);
  return false;
}

static bool start_fmus(Run *run) {
  const HaRunRequest *request = run->request;
  guint count = 0;
  ha_graph_fmus(request->study->graph, &count);
  if (count > 0)
    run->master = ha_master_new(request->study, &request->settings, request->values, run->instance,
                                run->diagnostics);
  return count == 0 || run->master;
}

static bool prepare(Run *run) {
  const HaRunRequest *request = run->request;
  guint n_variables = g_strv_length((char **)request->names);
  g_autofree HaVariable *variables = g_new0(HaVariable, n_variables);
  bool has_options = ha_run_options(&request->settings, &run->options, run->diagnostics);
  if (!(request->prototype || find_variables(run, variables)) || !has_options)
    return end_as(run, HA_RUN_BAD_MODEL);
  run->options.cancelled = is_cancelled;
  run->options.cancel_context = run->cancellable;

  run->row = g_new0(double, n_variables + 1);
  run->instance = request->prototype ? ha_instance_new_like(request->prototype, request->values)
                                     : ha_instance_new(request->study->system, request->values,
                                                       variables, n_variables);
  ha_instance_choose_start(run->instance, request->settings.steady, run->cancellable);
  if (!start_fmus(run) || !find_start(run))
    return end_as(run, is_cancelled(run->cancellable) ? HA_RUN_CANCELLED : HA_RUN_BAD_MODEL);
  run->integrator = ha_integrator_new(run->master ? ha_master_problem(run->master)
                                                  : ha_instance_problem(run->instance),
                                      &run->options, run->x);
  if (!run->integrator) {
    ha_diagnostics_add(run->diagnostics, HA_SEVERITY_ERROR, request->settings.position,
                       _("There is not enough memory to run this model with “%s”. An explicit "
                         "method such as “tsit5” needs less."),
                       run->options.method->name);
    return end_as(run, HA_RUN_GAVE_UP);
  }

  bool in_part = request->from < request->to;
  run->from = in_part ? request->from : run->options.start;
  run->to = in_part ? request->to : run->options.stop;
  if (request->gauge)
    ha_gauge_reset(request->gauge, run->options.start, run->options.stop);
  if (request->trace) {
    run->tracer = ha_tracer_new(n_variables, run->from, run->to,
                                (HaTraceSource){evaluate_within_step, take_traced, run});
    if (request->decades_from > 0)
      ha_tracer_add_decades(run->tracer, request->decades_from);
  } else if (request->times) {
    run->n_even_rows = (gint64)request->n_times;
    while (run->next_row < run->n_even_rows && request->times[run->next_row] < run->options.start)
      run->next_row++;
  } else {
    run->n_even_rows = request->settings.points;
    run->grid = ha_grid_make(run->from, run->to, run->n_even_rows);
  }
  return true;
}

HaRunOutcome ha_run(const HaRunRequest *request, GCancellable *cancellable, HaStats *stats,
                    HaDiagnostics *diagnostics) {
  g_assert(request->study->system);
  Run run = {.request = request, .cancellable = cancellable, .diagnostics = diagnostics};
  if (prepare(&run))
    integrate(&run);
  if (stats)
    *stats = run.integrator ? ha_integrator_stats(run.integrator) : (HaStats){0};
  clear_run(&run);
  return run.outcome;
}

GStrv ha_run_default_names(const HaStudy *study) {
  const HaGraph *graph = study->graph;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < graph->n_plots; i++) {
    const HaPlot *plot = &graph->plots[i];
    for (guint k = 0; k < plot->n_names + (plot->against != NULL); k++) {
      const char *name = k < plot->n_names ? plot->names[k] : plot->against;
      if (g_hash_table_add(seen, (gpointer)name))
        g_strv_builder_add(names, name);
    }
  }
  if (g_hash_table_size(seen) == 0 && study->system)
    g_strv_builder_addv(names, (const char **)ha_system_state_names(study->system));
  guint n_fmus = 0;
  const HaFmuBlock *fmus = ha_graph_fmus(graph, &n_fmus);
  for (guint i = 0; g_hash_table_size(seen) == 0 && i < n_fmus; i++)
    for (guint k = 0; k < fmus[i].n_links; k++)
      if (fmus[i].links[k].port->kind == HA_PORT_OUTPUT)
        g_strv_builder_add(names, fmus[i].links[k].symbol->symbol->name);
  return g_strv_builder_end(names);
}
