/* A curve keeps its colour from run to run, whatever comes and goes beside it. */
#include "draw/job.h"

static const HaCurve *find_drawn(const HaJob *job, const char *name) {
  for (guint i = 0; job && i < job->charts->len; i++) {
    const HaChart *chart = &g_array_index(job->charts, HaChart, i);
    for (guint k = 0; k < chart->n_curves; k++)
      if (g_str_equal(chart->curves[k].name, name))
        return &chart->curves[k];
  }
  return NULL;
}

/* The colour that the chart has least of, and of those the one that the figure has. */
static guint choose_colour(const guint *in_chart, const guint *in_figure) {
  guint best = 0;
  for (guint i = 1; i < HA_N_CHART_COLOURS; i++)
    if (in_chart[i] != in_chart[best] ? in_chart[i] < in_chart[best]
                                      : in_figure[i] < in_figure[best])
      best = i;
  return best;
}

static void colour_chart(const HaChart *chart, const HaJob *earlier, guint *in_figure) {
  HaCurve *curves = (HaCurve *)chart->curves;
  guint in_chart[HA_N_CHART_COLOURS] = {0};
  /* Curves that come together from two charts may have had the same colour. */
  for (guint i = 0; i < chart->n_curves; i++) {
    const HaCurve *before = find_drawn(earlier, curves[i].name);
    bool keeps = before && in_chart[(guint)before->colour.value] <= i / HA_N_CHART_COLOURS;
    curves[i].colour = keeps ? before->colour : (HaColour){0};
    if (keeps)
      in_chart[(guint)before->colour.value]++;
  }
  for (guint i = 0; i < chart->n_curves; i++) {
    if (curves[i].colour.kind != HA_COLOUR_NEXT)
      continue;
    guint colour = choose_colour(in_chart, in_figure);
    curves[i].colour = ha_colour_chosen(colour);
    in_chart[colour]++;
    in_figure[colour]++;
  }
}

void ha_job_keep_colours(HaJob *job, const HaJob *earlier) {
  guint in_figure[HA_N_CHART_COLOURS] = {0};
  for (guint i = 0; i < job->curves->len; i++) {
    const HaCurve *before = find_drawn(earlier, g_array_index(job->curves, HaCurve, i).name);
    if (before)
      in_figure[(guint)before->colour.value]++;
  }
  for (guint i = 0; i < job->charts->len; i++)
    colour_chart(&g_array_index(job->charts, HaChart, i), earlier, in_figure);
}
