#include "draw/lab-charts.h"

#include "base/i18n.h"

#include <float.h>

/* Of the reference's range: how far a curve that strays is followed, and the margin. */
static const double MOST_STRAY = 0.75, MARGIN = 0.05;
/* The error's axis reaches this far below the best method's mean, and above the reference's size.
 */
static const double BELOW_THE_BEST = 0.01, ABOVE_THE_SIZE = 10;

static HaDiagram *new_against_time(const HaLab *lab) {
  return ha_diagram_new(
      (HaDiagramAxis){.title = _("time"),
                      .unit = lab->variable.unit ? "s" : NULL,
                      .range = {lab->times[0], lab->times[lab->reference->n_rows - 1]}});
}

static HaRange value_range(const HaLab *lab, const GPtrArray *runs) {
  const double span = lab->high - lab->low;
  HaRange range = {lab->low, lab->high};
  for (guint i = 0; i < runs->len; i++) {
    const HaLabRun *run = runs->pdata[i];
    for (guint row = 0; row < run->n_rows; row++)
      range = (HaRange){MIN(range.low, run->values[row]), MAX(range.high, run->values[row])};
  }
  return (HaRange){MAX(range.low, lab->low - MOST_STRAY * span) - MARGIN * span,
                   MIN(range.high, lab->high + MOST_STRAY * span) + MARGIN * span};
}

static HaRange error_range(const HaLab *lab, const GPtrArray *runs) {
  const double size = MAX(fabs(lab->low), fabs(lab->high));
  HaRange range = {size, 0};
  for (guint i = 0; i < runs->len; i++) {
    const HaLabRun *run = runs->pdata[i];
    range.low = fmin(range.low, run->rms_error);
    for (guint row = 0; row < run->n_rows; row++)
      range.high = MAX(range.high, run->errors[row]);
  }
  range = (HaRange){MAX(BELOW_THE_BEST * range.low, DBL_EPSILON * size),
                    MIN(range.high, ABOVE_THE_SIZE * size)};
  return range.low > 0 && range.high > range.low
             ? (HaRange){pow(10, floor(log10(range.low))), pow(10, ceil(log10(range.high)))}
             : (HaRange){0};
}

static void add_runs(HaDiagram *diagram, const HaLab *lab, const GPtrArray *runs, bool errors) {
  for (guint i = 0; i < runs->len; i++) {
    const HaLabRun *run = runs->pdata[i];
    ha_diagram_add_series(diagram, (HaDiagramSeries){.name = run->setup.method->name,
                                                     .unlisted = errors,
                                                     .colour = ha_colour_chosen(i),
                                                     .count = run->n_rows,
                                                     .xs = lab->times,
                                                     .ys = errors ? run->errors : run->values});
  }
}

HaDiagram *ha_lab_curves_diagram(const HaLab *lab, const GPtrArray *runs) {
  HaDiagram *diagram = new_against_time(lab);
  ha_diagram_add_panel(diagram, (HaDiagramAxis){.title = lab->name,
                                                .unit = lab->variable.unit,
                                                .range = value_range(lab, runs)});
  add_runs(diagram, lab, runs, false);
  ha_diagram_add_series(diagram, (HaDiagramSeries){.name = _("reference"),
                                                   .style = HA_SERIES_DASHED,
                                                   .colour = ha_colour_grey(),
                                                   .count = lab->reference->n_rows,
                                                   .xs = lab->times,
                                                   .ys = lab->reference->values});
  ha_diagram_add_panel(diagram, (HaDiagramAxis){.title = _("error"),
                                                .unit = lab->variable.unit,
                                                .log = true,
                                                .range = error_range(lab, runs)});
  add_runs(diagram, lab, runs, true);
  return diagram;
}

static void add_rejections(HaDiagram *diagram, const HaLabRun *run, HaColour colour) {
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint k = 0; k < run->step_times->len; k++)
    if (g_array_index(run->step_rejections, double, k) > 0) {
      g_array_append_val(times, g_array_index(run->step_times, double, k));
      g_array_append_val(sizes, g_array_index(run->step_sizes, double, k));
    }
  /* Translators: %s is a method. */
  g_autofree char *name = g_strdup_printf(_("%s, after a rejection"), run->setup.method->name);
  if (times->len)
    ha_diagram_add_series(diagram, (HaDiagramSeries){.name = name,
                                                     .unlisted = true,
                                                     .style = HA_SERIES_NO_LINE,
                                                     .marker = HA_MARKER_CROSS,
                                                     .colour = colour,
                                                     .count = times->len,
                                                     .xs = (const double *)times->data,
                                                     .ys = (const double *)sizes->data});
}

HaDiagram *ha_lab_steps_diagram(const HaLab *lab, const GPtrArray *runs) {
  HaDiagram *diagram = new_against_time(lab);
  ha_diagram_add_panel(
      diagram,
      (HaDiagramAxis){.title = _("step"), .unit = lab->variable.unit ? "s" : NULL, .log = true});
  bool any_rejected = false;
  for (guint i = 0; i < runs->len; i++) {
    const HaLabRun *run = runs->pdata[i];
    const guint count = run->step_times->len;
    g_autoptr(GArray) times = g_array_copy(run->step_times), sizes = g_array_copy(run->step_sizes);
    if (count) {
      g_array_append_val(times, run->reached);
      g_array_append_val(sizes, g_array_index(run->step_sizes, double, count - 1));
    }
    ha_diagram_add_series(diagram, (HaDiagramSeries){.name = run->setup.method->name,
                                                     .style = HA_SERIES_STEPS,
                                                     .colour = ha_colour_chosen(i),
                                                     .count = times->len,
                                                     .xs = (const double *)times->data,
                                                     .ys = (const double *)sizes->data});
    add_rejections(diagram, run, ha_colour_chosen(i));
    any_rejected |= run->stats.rejections > 0;
  }
  if (any_rejected)
    ha_diagram_add_series(diagram, (HaDiagramSeries){.name = _("rejection"),
                                                     .style = HA_SERIES_NO_LINE,
                                                     .marker = HA_MARKER_CROSS,
                                                     .colour = ha_colour_grey()});
  return diagram;
}

HaDiagram *ha_lab_work_diagram(const HaLab *lab, const HaMethodInfo *const *methods,
                               const GPtrArray *curves) {
  HaDiagram *diagram =
      ha_diagram_new((HaDiagramAxis){.title = _("evaluations of the equations"), .log = true});
  ha_diagram_add_panel(
      diagram, (HaDiagramAxis){.title = _("RMS error"), .unit = lab->variable.unit, .log = true});
  HaRange span = {INFINITY, 0};
  for (guint i = 0; i < curves->len; i++) {
    const GArray *points = curves->pdata[i];
    g_autofree double *work = g_new(double, points->len), *errors = g_new(double, points->len);
    for (guint k = 0; k < points->len; k++) {
      work[k] = g_array_index(points, HaLabPoint, k).work;
      errors[k] = g_array_index(points, HaLabPoint, k).error;
      span = (HaRange){MIN(span.low, work[k]), MAX(span.high, work[k])};
    }
    ha_diagram_add_series(diagram, (HaDiagramSeries){.name = methods[i]->name,
                                                     .marker = HA_MARKER_DOT,
                                                     .colour = ha_colour_chosen(i),
                                                     .count = points->len,
                                                     .xs = work,
                                                     .ys = errors});
  }
  if (lab->doubt > 0 && span.low < span.high)
    ha_diagram_add_series(diagram, (HaDiagramSeries){.name = _("reference"),
                                                     .style = HA_SERIES_DASHED,
                                                     .colour = ha_colour_grey(),
                                                     .count = 2,
                                                     .xs = (double[]){span.low, span.high},
                                                     .ys = (double[]){lab->doubt, lab->doubt}});
  return diagram;
}
