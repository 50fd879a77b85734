#include "draw/job.h"

#include "draw/suggest.h"

/* With MOST_CURVES, a job's rows take at most 32 MiB. */
enum { MOST_CURVES = 128, MOST_STATE_CURVES = 14, PROGRESS_STEPS = 1 << 30 };
enum { MOST_SUGGESTED_CHARTS = 3 };
/* A logarithmic time axis reaches back by at most, and at least, these ratios. */
static const double EARLIEST = 1e-16;
static const double LATEST = 1e-2;
static const double VISIBLE_MOVE = 2e-3; /* as a share of a curve's range */

static bool find_curve(const HaJob *job, const char *name, HaCurve *curve) {
  HaVariable variable;
  if (!ha_graph_find_variable(job->study->graph, name, &variable))
    return false;
  *curve = (HaCurve){.name = name, .quantity = variable.quantity, .unit = variable.unit};
  return true;
}

/* Of the curves that were added since there were `first`. */
static void add_chart(HaJob *job, HaId id, guint first) {
  HaChart chart = {.n_curves = job->curves->len - first};
  if (chart.n_curves == 0)
    return;
  g_array_append_val(job->charts, chart);
  g_array_append_val(job->chart_ids, id);
}

static void overlay_measured(HaJob *job, HaChart *chart, guint first, const HaMeasured *measured) {
  for (guint i = 0; i < chart->n_curves; i++) {
    if (!g_str_equal(g_array_index(job->curves, HaCurve, first + i).name, measured->variable))
      continue;
    HaOverlay overlay = {
        .name = measured->column,
        .curve = i,
        .measured = true,
        .n_rows = measured->n_rows,
        .xs = measured->xs,
        .values = measured->values,
    };
    g_array_append_val(job->overlays, overlay);
    chart->n_overlays++;
    return;
  }
}

static void apply_options(HaJob *job, const HaPlot *plot, guint first) {
  /* Stands in until the curves have stopped moving. */
  static const HaCurve unlinked;
  HaChart *chart = &g_array_index(job->charts, HaChart, job->charts->len - 1);
  HaCurve against;
  if (plot->against && find_curve(job, plot->against, &against)) {
    g_array_append_val(job->curves, against);
    chart->against = &unlinked;
  }
  chart->log_x = plot->log_x;
  job->log_time |= plot->log_x && !plot->against && job->study->graph->settings.start >= 0;
  chart->log_y = plot->log_y;
  for (guint i = 0; i < plot->n_measured; i++)
    overlay_measured(job, chart, first, &plot->measured[i]);
}

static void chart_plot_line(HaJob *job, const HaPlot *plot) {
  guint first = job->curves->len;
  for (guint i = 0; i < plot->n_names; i++) {
    HaCurve curve;
    if (job->curves->len < MOST_CURVES && find_curve(job, plot->names[i], &curve))
      g_array_append_val(job->curves, curve);
    else
      job->n_left_out++;
  }
  add_chart(job, plot->id, first);
  if (job->curves->len > first)
    apply_options(job, plot, first);
}

/* Even with no units, displacements and momenta are seldom of one size. */
static bool are_alike(const HaCurve *a, const HaCurve *b) {
  return g_strcmp0(a->unit, b->unit) == 0 && (a->unit || g_strcmp0(a->quantity, b->quantity) == 0);
}

/* Those of one kind share a chart. Returns how many are left out. */
static guint chart_by_kind(HaJob *job, const char *const *names, guint most_charts) {
  HaCurve states[MOST_STATE_CURVES];
  guint count = 0, left_out = 0;
  for (const char *const *name = names; *name; name++) {
    if (count < MOST_STATE_CURVES && find_curve(job, *name, &states[count]))
      count++;
    else
      left_out++;
  }
  bool charted[MOST_STATE_CURVES] = {false};
  for (guint i = 0; i < count && job->charts->len < most_charts; i++) {
    guint first = job->curves->len;
    for (guint k = i; k < count; k++)
      if (!charted[k] && are_alike(&states[k], &states[i])) {
        g_array_append_val(job->curves, states[k]);
        charted[k] = true;
      }
    add_chart(job, HA_NO_ID, first);
  }
  return left_out;
}

static void chart_unasked(HaJob *job) {
  job->suggested = ha_suggest_variables(job->study);
  g_ptr_array_add(job->suggested, NULL);
  chart_by_kind(job, (const char *const *)job->suggested->pdata, MOST_SUGGESTED_CHARTS);
  if (job->curves->len == 0)
    job->n_left_out += chart_by_kind(job, ha_system_state_names(job->study->system), G_MAXUINT);
}

static double first_of_decades(HaRange span) {
  return span.low > 0 ? span.low : fmax(EARLIEST * span.high, DBL_MIN);
}

static void link_curves(HaJob *job) {
  for (guint i = 0; i < job->curves->len; i++)
    g_array_index(job->curves, HaCurve, i).values = ha_results_values(job->results, i);
  guint first = 0, first_overlay = 0;
  for (guint i = 0; i < job->charts->len; i++) {
    HaChart *chart = &g_array_index(job->charts, HaChart, i);
    chart->curves = &g_array_index(job->curves, HaCurve, first);
    first += chart->n_curves;
    if (chart->against)
      chart->against = &g_array_index(job->curves, HaCurve, first++);
    if (chart->n_overlays > 0)
      chart->overlays = &g_array_index(job->overlays, HaOverlay, first_overlay);
    first_overlay += chart->n_overlays;
  }
}

static HaJob *new_job(HaStudy *study, const double *values, HaRange span) {
  const HaGraph *graph = study->graph;
  HaJob *job = g_atomic_rc_box_new(HaJob);
  *job = (HaJob){
      .span = span,
      .study = ha_study_ref(study),
      .values = g_memdup2(values, graph->n_symbols * sizeof(double)),
      .charts = g_array_new(FALSE, FALSE, sizeof(HaChart)),
      .chart_ids = g_array_new(FALSE, FALSE, sizeof(HaId)),
      .curves = g_array_new(FALSE, FALSE, sizeof(HaCurve)),
      .overlays = g_array_new(FALSE, FALSE, sizeof(HaOverlay)),
      .cancellable = g_cancellable_new(),
      .began = g_get_monotonic_time(),
      .diagnostics = ha_diagnostics_new(),
  };
  for (guint i = 0; i < graph->n_plots; i++)
    chart_plot_line(job, &graph->plots[i]);
  if (job->curves->len == 0)
    chart_unasked(job);
  job->results = ha_results_new(job->curves->len, span.low, span.high);
  if (job->log_time)
    ha_results_slot_by_decades(job->results, first_of_decades(span));
  link_curves(job);
  ha_job_keep_colours(job, NULL);
  return job;
}

HaJob *ha_job_new(HaStudy *study, const double *values) {
  const HaSettings *settings = &study->graph->settings;
  return new_job(study, values, (HaRange){settings->start, settings->stop});
}

HaJob *ha_job_new_part(HaJob *whole, HaRange span, HaJobKind kind) {
  HaJob *job = new_job(whole->study, whole->values, span);
  ha_job_keep_colours(job, whole);
  job->kind = kind;
  job->whole = ha_job_ref(whole);
  job->tally = kind == HA_JOB_TALLY ? ha_tally_new(job->curves->len) : NULL;
  return job;
}

HaJob *ha_job_ref(HaJob *job) {
  return g_atomic_rc_box_acquire(job);
}

static void clear_job(gpointer data) {
  HaJob *job = data;
  g_clear_pointer(&job->whole, ha_job_unref);
  g_clear_pointer(&job->tally, ha_tally_free);
  ha_study_unref(job->study);
  g_free(job->values);
  g_array_unref(job->charts);
  g_array_unref(job->chart_ids);
  g_array_unref(job->curves);
  g_array_unref(job->overlays);
  g_clear_pointer(&job->suggested, g_ptr_array_unref);
  ha_results_free(job->results);
  g_object_unref(job->cancellable);
  g_clear_pointer(&job->advice, g_ptr_array_unref);
  g_ptr_array_unref(job->diagnostics);
}

void ha_job_unref(HaJob *job) {
  g_atomic_rc_box_release_full(job, clear_job);
}

static bool take_row(const double *row, gpointer data) {
  HaJob *job = data;
  const HaSettings *settings = &job->study->graph->settings;
  double share = (row[0] - settings->start) / (settings->stop - settings->start);
  ha_results_append(job->results, row);
  g_atomic_int_set(&job->progress, (int)(share * PROGRESS_STEPS));
  return true;
}

static void take_advice(const HaDiagnostics *advice, gpointer data) {
  HaJob *job = data;
  HaDiagnostics *copy = ha_diagnostics_new();
  ha_diagnostics_add_copies(copy, advice);
  g_atomic_pointer_set(&job->advice, copy);
}

void ha_job_run(HaJob *job) {
  g_autofree const char **names = g_new0(const char *, job->curves->len + 1);
  for (guint i = 0; i < job->curves->len; i++)
    names[i] = g_array_index(job->curves, HaCurve, i).name;
  HaRunRequest request = {
      .study = job->study,
      .settings = job->study->graph->settings,
      .values = job->values,
      .names = names,
      .take_row = take_row,
      .data = job,
      .trace = job->kind != HA_JOB_ROWS,
      .take_advice = take_advice,
      .from = job->span.low,
      .to = job->span.high,
      .tally = job->tally,
      .decades_from = job->log_time ? first_of_decades(job->span) : 0,
  };
  /* More even rows than there are slots might be thinned. */
  if (job->kind == HA_JOB_ROWS &&
      (request.settings.points < 2 || request.settings.points > HA_RESULTS_SLOTS))
    request.settings.points = HA_TRACE_EVEN_ROWS;
  job->outcome = ha_run(&request, job->cancellable, &job->stats, job->diagnostics);
  ha_results_finish(job->results);
}

HaRange ha_job_clip(const HaJob *job, HaRange span) {
  gsize n_rows = ha_results_n_rows(job->results);
  double reached = n_rows ? ha_results_times(job->results)[n_rows - 1] : job->span.low;
  return (HaRange){MAX(span.low, job->span.low), MIN(span.high, reached)};
}

HaRange ha_job_shown_span(const HaJob *job, HaRange span) {
  if (!job->log_time || span.low > 0)
    return span;
  gsize n_rows = ha_results_n_rows(job->results);
  const double *times = ha_results_times(job->results);
  double moves = LATEST * span.high;
  for (guint i = 0; i < job->curves->len; i++) {
    const double *values = g_array_index(job->curves, HaCurve, i).values;
    HaRange range = ha_range_of(values, n_rows);
    for (gsize row = 1; row < n_rows && times[row] < moves; row++)
      if (fabs(values[row] - values[0]) > VISIBLE_MOVE * (range.high - range.low))
        moves = times[row];
  }
  return (HaRange){pow(10, floor(log10(fmax(moves, first_of_decades(span))))), span.high};
}

HaFigure ha_job_figure(const HaJob *job, const GArray *charts, HaRange span) {
  return (HaFigure){
      .n_charts = charts->len,
      .charts = (const HaChart *)charts->data,
      .n_rows = ha_results_n_rows(job->results),
      .times = ha_results_times(job->results),
      .span = ha_job_shown_span(job, span),
      .time_unit = ha_job_time_unit(job),
      .log_time = job->log_time,
  };
}

bool ha_job_repeats(const HaJob *job, guint curve) {
  const HaCurve *curves = (const HaCurve *)job->curves->data;
  for (guint i = 0; i < curve; i++)
    if (g_str_equal(curves[i].name, curves[curve].name))
      return true;
  return false;
}

double ha_job_progress(const HaJob *job) {
  return (double)g_atomic_int_get(&job->progress) / PROGRESS_STEPS;
}

HaDiagnostics *ha_job_advice(HaJob *job) {
  return g_atomic_pointer_get(&job->advice);
}

const char *ha_job_time_unit(const HaJob *job) {
  for (guint i = 0; i < job->curves->len; i++)
    if (g_array_index(job->curves, HaCurve, i).unit)
      return "s";
  return NULL;
}
