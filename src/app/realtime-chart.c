#include "app/realtime-chart.h"

#include "base/i18n.h"
#include "draw/job.h"
#include "realtime/trail.h"

struct HaRealtimeChart {
  HaJob *job; /* never run: it only chooses the charts and their curves */
  HaTrail *trail;
  double start, latest, span;
};

HaRealtimeChart *ha_realtime_chart_new(HaStudy *study, double span) {
  HaRealtimeChart *chart = g_new(HaRealtimeChart, 1);
  HaJob *job = ha_job_new(study, study->graph->values);
  const double start = study->graph->settings.start;
  *chart = (HaRealtimeChart){job, ha_trail_new(job->curves->len, span), start, start, span};
  return chart;
}

void ha_realtime_chart_free(HaRealtimeChart *chart) {
  ha_job_unref(chart->job);
  ha_trail_free(chart->trail);
  g_free(chart);
}

GStrv ha_realtime_chart_dup_names(const HaRealtimeChart *chart) {
  GStrv names = g_new0(char *, chart->job->curves->len + 1);
  for (guint i = 0; i < chart->job->curves->len; i++)
    names[i] = g_strdup(g_array_index(chart->job->curves, HaCurve, i).name);
  return names;
}

void ha_realtime_chart_add(HaRealtimeChart *chart, const double *row) {
  chart->latest = row[0];
  ha_trail_add(chart->trail, row);
}

void ha_realtime_chart_set_span(HaRealtimeChart *chart, double span) {
  chart->span = span;
  ha_trail_set_span(chart->trail, span);
}

static void add_panel(const HaRealtimeChart *chart, HaDiagram *diagram, const HaCurve *curves,
                      guint count, bool log) {
  HaDiagramAxis axis = {.title = curves[0].quantity, .unit = curves[0].unit, .log = log};
  for (guint i = 1; i < count; i++) {
    axis.title = g_strcmp0(axis.title, curves[i].quantity) == 0 ? axis.title : NULL;
    axis.unit = g_strcmp0(axis.unit, curves[i].unit) == 0 ? axis.unit : NULL;
  }
  ha_diagram_add_panel(diagram, axis);
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  for (const HaCurve *curve = curves; curve < curves + count; curve++) {
    ha_trail_read(chart->trail, curve - (const HaCurve *)chart->job->curves->data, times, values);
    ha_diagram_add_series(diagram, (HaDiagramSeries){.name = curve->name,
                                                     .colour = curve->colour,
                                                     .count = times->len,
                                                     .xs = (const double *)times->data,
                                                     .ys = (const double *)values->data});
  }
}

void ha_realtime_chart_show(const HaRealtimeChart *chart, HaDiagramView *view) {
  const double end = MAX(chart->latest, chart->start + chart->span);
  g_autoptr(HaDiagram) diagram = ha_diagram_new((HaDiagramAxis){
      .title = _("time"), .unit = ha_job_time_unit(chart->job), .range = {end - chart->span, end}});
  for (guint i = 0; i < chart->job->charts->len; i++) {
    const HaChart *plot = &g_array_index(chart->job->charts, HaChart, i);
    if (plot->n_curves > 0)
      add_panel(chart, diagram, plot->curves, plot->n_curves, plot->log_y);
    if (plot->against)
      add_panel(chart, diagram, plot->against, 1, plot->log_x);
  }
  ha_diagram_view_set_diagram(view, diagram);
}
