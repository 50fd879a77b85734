#include "analysis/fit-runs.h"

#include "base/i18n.h"
#include "base/number.h"
#include "run/sweep.h"

#include <math.h>

/* The differences that give the Jacobian must stand far above the runs' own errors. */
static const double TOLERANCE = 1e-10;
/* As a share of the time: more than rounding, and less than matters. */
static const double JUST_BEFORE = 1e-12;
enum { TIME_DIGITS = 6 };

struct HaFitRuns {
  HaFit *fit; /* borrowed, as is the next */
  GCancellable *cancellable;
  HaAdjuster adjuster;
  HaRig *rig;
  double start, stop;
  GArray *times;  /* of all the columns, each once */
  GArray *places; /* by point: where its value is in a case's rows */
  char *failure;
  /* During an evaluation. */
  const double *values;
  double *model;
};

static void adjust(HaSettings *settings, gconstpointer data) {
  const HaFitRuns *runs = data;
  if (settings->rtol > TOLERANCE) {
    settings->atol *= TOLERANCE / settings->rtol;
    settings->rtol = TOLERANCE;
  }
  if (runs->adjuster.adjust)
    runs->adjuster.adjust(settings, runs->adjuster.data);
  settings->start = runs->start;
  settings->stop = runs->stop;
}

static double time_of(const HaFitColumn *column, guint index) {
  return g_array_index(column->times, double, index);
}

static bool trim_column(HaFitRuns *runs, HaFitColumn *column, const HaSettings *settings,
                        GError **error) {
  guint early = 0;
  while (early < column->times->len && time_of(column, early) < settings->start)
    early++;
  char start[HA_NUMBER_SIZE], stop[HA_NUMBER_SIZE];
  ha_number_round(start, settings->start, TIME_DIGITS);
  if (early == column->times->len || time_of(column, early) > settings->stop) {
    g_set_error(error, HA_FIT_ERROR, HA_FIT_ERROR_DATA,
                _("The column “%s” has no point within the run, from %s s to %s s. Check the unit "
                  "of its time, or change the start and stop."),
                column->column, start, ha_number_round(stop, settings->stop, TIME_DIGITS));
    return false;
  }
  if (early)
    g_ptr_array_add(
        runs->fit->warnings,
        g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE,
                        "%u point of “%s” lies before the start, at %s s, and is left out.",
                        "%u points of “%s” lie before the start, at %s s, and are left out.",
                        early),
            early, column->column, start));
  g_array_remove_range(column->times, 0, early);
  g_array_remove_range(column->values, 0, early);
  runs->stop = fmax(runs->stop, time_of(column, column->times->len - 1));
  return true;
}

/* Of two points at one time, the first is what was there before the jump. */
static double instant_of(const HaFitRuns *runs, const HaFitColumn *column, guint index) {
  double t = time_of(column, index);
  bool opens_pair = index + 1 < column->times->len && time_of(column, index + 1) == t &&
                    (index == 0 || time_of(column, index - 1) < t);
  return opens_pair ? fmax(t - JUST_BEFORE * fmax(fabs(t), fabs(runs->start)), runs->start) : t;
}

static int compare_times(gconstpointer first, gconstpointer second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

static void gather_times(HaFitRuns *runs) {
  const GPtrArray *columns = runs->fit->columns;
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint c = 0; c < columns->len; c++)
    for (guint i = 0; i < ((const HaFitColumn *)columns->pdata[c])->times->len; i++)
      g_array_append_val(all, (double){instant_of(runs, columns->pdata[c], i)});
  g_array_sort(all, compare_times);
  for (guint i = 0; i < all->len; i++)
    if (i == 0 || g_array_index(all, double, i) > g_array_index(all, double, i - 1))
      g_array_append_val(runs->times, g_array_index(all, double, i));
  for (guint c = 0; c < columns->len; c++)
    for (guint i = 0; i < ((const HaFitColumn *)columns->pdata[c])->times->len; i++) {
      guint row = 0;
      g_array_binary_search(runs->times, &(double){instant_of(runs, columns->pdata[c], i)},
                            compare_times, &row);
      g_array_append_val(runs->places, (gsize){(gsize)row * (columns->len + 1) + 1 + c});
    }
}

static void make_rig(HaFitRuns *runs, const HaDocument *document) {
  const HaFit *fit = runs->fit;
  g_autofree HaKnobValue *typical = g_new0(HaKnobValue, fit->knobs->len);
  for (guint i = 0; i < fit->knobs->len; i++) {
    double value = ((const HaKnob *)fit->knobs->pdata[i])->value;
    typical[i].number = value != 0 ? value : 1;
  }
  g_autofree const char **names = g_new0(const char *, fit->columns->len + 1);
  for (guint i = 0; i < fit->columns->len; i++)
    names[i] = ((const HaFitColumn *)fit->columns->pdata[i])->variable;
  runs->rig = ha_rig_new(document, fit->knobs, typical, names, (HaAdjuster){adjust, runs});
}

HaFitRuns *ha_fit_runs_new(HaFit *fit, const HaDocument *document, const HaGraph *graph,
                           HaAdjuster adjuster, GCancellable *cancellable, GError **error) {
  HaSettings settings = graph->settings;
  if (adjuster.adjust)
    adjuster.adjust(&settings, adjuster.data);
  g_autoptr(HaFitRuns) runs = g_new(HaFitRuns, 1);
  *runs = (HaFitRuns){.fit = fit,
                      .cancellable = cancellable,
                      .adjuster = adjuster,
                      .start = settings.start,
                      .stop = settings.start,
                      .times = g_array_new(FALSE, FALSE, sizeof(double)),
                      .places = g_array_new(FALSE, FALSE, sizeof(gsize))};
  for (guint i = 0; i < fit->columns->len; i++)
    if (!trim_column(runs, fit->columns->pdata[i], &settings, error))
      return NULL;
  if (runs->stop == runs->start)
    runs->stop = settings.stop;
  gather_times(runs);
  make_rig(runs, document);
  return g_steal_pointer(&runs);
}

void ha_fit_runs_free(HaFitRuns *runs) {
  g_clear_pointer(&runs->rig, ha_rig_free);
  g_array_unref(runs->times);
  g_array_unref(runs->places);
  g_free(runs->failure);
  g_free(runs);
}

int ha_fit_runs_n_points(const HaFitRuns *runs) {
  return (int)runs->places->len;
}

static void choose(guint64 index, HaKnobValue *values, gconstpointer data) {
  const HaFitRuns *runs = data;
  guint count = runs->fit->knobs->len;
  for (guint i = 0; i < count; i++)
    values[i] = (HaKnobValue){.number = runs->values[index * count + i]};
}

static bool take(const HaCase *taken, gpointer data) {
  HaFitRuns *runs = data;
  double *model = runs->model + taken->index * runs->places->len;
  for (guint i = 0; i < runs->places->len; i++)
    model[i] = taken->failed
                   ? NAN
                   : g_array_index(taken->rows, double, g_array_index(runs->places, gsize, i));
  if (taken->failed) {
    g_free(runs->failure);
    runs->failure = g_strdup(taken->message);
  }
  g_atomic_int_inc(&runs->fit->n_runs);
  return true;
}

bool ha_fit_runs_evaluate(HaFitRuns *runs, const double *values, guint n_cases, double *model) {
  runs->values = values;
  runs->model = model;
  HaSweep sweep = {.rig = runs->rig,
                   .count = n_cases,
                   .choose = choose,
                   .source = runs,
                   .times = (const double *)runs->times->data,
                   .n_times = runs->times->len,
                   .take = take,
                   .data = runs};
  return ha_sweep_run(&sweep, runs->cancellable);
}

const char *ha_fit_runs_failure(const HaFitRuns *runs) {
  return runs->failure ? runs->failure : "";
}

HaResults *ha_fit_runs_trace(HaFitRuns *runs, const double *values) {
  g_autofree HaKnobValue *chosen = g_new(HaKnobValue, runs->fit->knobs->len);
  runs->values = values;
  choose(0, chosen, runs);
  return ha_rig_trace(runs->rig, chosen, runs->cancellable);
}
