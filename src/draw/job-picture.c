#include "draw/job-picture.h"

HaPicture *ha_job_picture(const HaJob *job, guint first, guint count) {
  gsize n_rows = ha_results_n_rows(job->results);
  if (n_rows == 0)
    return NULL;
  GArray *charts = g_array_new(FALSE, FALSE, sizeof(HaChart));
  g_array_append_vals(charts, &g_array_index(job->charts, HaChart, first), count);
  for (guint i = 0; i < charts->len; i++) {
    HaChart *chart = &g_array_index(charts, HaChart, i);
    chart->range = ha_chart_measure(chart, n_rows);
  }
  const HaFigure figure = ha_job_figure(job, charts, job->span);
  return ha_picture_of_charts(&figure, charts, (GDestroyNotify)g_array_unref);
}
