#include "run/sweep-record.h"

#include "base/i18n.h"
#include "run/bands.h"

enum { MOST_TIMES = 1001, FEW_TIMES = 201, MANY_CASES = 20000 };

const double ha_record_percents[HA_RECORD_N_PERCENTS] = {5, 25, 50, 75, 95};

HaSweepRecord *ha_sweep_record_new(HaCases *cases, const HaGraph *graph, const char *variable) {
  g_assert(ha_cases_count(cases) <= HA_RECORD_MOST_CASES);
  HaVariable found = {0};
  ha_graph_find_variable(graph, variable, &found);
  HaSweepRecord *record = g_atomic_rc_box_new0(HaSweepRecord);
  record->cases = cases;
  record->variable = g_strdup(variable);
  record->unit = found.unit && *found.unit ? g_strdup(found.unit) : NULL;
  record->count = ha_cases_count(cases);
  record->settings = graph->settings;
  record->settings.points = record->count > MANY_CASES ? FEW_TIMES : MOST_TIMES;
  return record;
}

HaSweepRecord *ha_sweep_record_ref(HaSweepRecord *record) {
  return g_atomic_rc_box_acquire(record);
}

static void clear_record(gpointer data) {
  HaSweepRecord *record = data;
  for (guint i = 0; i < record->n_curves; i++)
    ha_results_free(record->curves[i]);
  for (guint i = 0; i < HA_RECORD_N_PERCENTS; i++)
    g_free(record->percentiles[i]);
  g_free(record->times);
  g_free(record->first_failure);
  g_free(record->first_warning);
  g_free(record->measures);
  g_clear_pointer(&record->rig, ha_rig_free);
  g_free(record->variable);
  g_free(record->unit);
  ha_cases_free(record->cases);
}

void ha_sweep_record_unref(HaSweepRecord *record) {
  g_atomic_rc_box_release_full(record, clear_record);
}

typedef struct {
  HaSweepRecord *record;
  HaBands *bands;
} Recording;

static bool take_case(const HaCase *it, gpointer data) {
  Recording *recording = data;
  HaSweepRecord *record = recording->record;
  memcpy(record->measures + it->index * HA_N_METRICS, it->measures, HA_N_METRICS * sizeof(double));
  ha_bands_add(recording->bands, it);
  record->n_failed += it->failed;
  record->n_warned += it->message && !it->failed;
  char **first = it->failed ? &record->first_failure : &record->first_warning;
  if (it->message && !*first) {
    g_autofree char *values =
        ha_knob_describe_values(ha_rig_knobs(record->rig), it->values, HA_NONE);
    /* Translators: as in “With m = 0 kg: “mass.f” is infinite at t = 0.” */
    *first = g_strdup_printf(_("With %s: %s"), values, it->message);
  }
  g_atomic_int_inc(&record->n_done);
  return true;
}

static void find_percentiles(HaSweepRecord *record, HaBands *bands, GCancellable *cancellable) {
  gsize count = 0;
  const double *times = ha_bands_times(bands, &count);
  record->times = g_memdup2(times, count * sizeof(double));
  for (guint k = 0; k < HA_RECORD_N_PERCENTS; k++)
    record->percentiles[k] = g_new0(double, count);
  for (gsize i = 0; i < count && !g_cancellable_is_cancelled(cancellable); i++)
    for (guint k = 0; k < HA_RECORD_N_PERCENTS; k++)
      record->percentiles[k][i] = ha_bands_percentile(bands, 0, i, ha_record_percents[k]);
}

/* Even rows could miss a pulse, so these cases are run once more, and traced. */
static void trace_curves(HaSweepRecord *record, GCancellable *cancellable) {
  g_autofree HaKnobValue *values = g_new(HaKnobValue, ha_cases_knobs(record->cases)->len);
  guint wanted = MIN(record->count, HA_RECORD_MOST_CURVES);
  for (guint i = 0; i < wanted && !g_cancellable_is_cancelled(cancellable); i++) {
    record->curve_cases[i] = i * (record->count - 1) / MAX(wanted - 1, 1);
    ha_cases_choose(record->curve_cases[i], values, record->cases);
    record->curves[record->n_curves++] = ha_rig_trace(record->rig, values, cancellable);
  }
}

bool ha_sweep_record_run(HaSweepRecord *record, const HaDocument *document,
                         GCancellable *cancellable, GError **error) {
  const HaSettings *settings = &record->settings;
  g_autoptr(HaBands) bands =
      ha_bands_new(record->count, 1, settings->start, settings->stop, settings->points);
  if (!bands) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                        _("There is not enough memory for so many cases."));
    return false;
  }
  record->rig = ha_cases_make_rig(record->cases, document, (const char *[]){record->variable, NULL},
                                  (HaAdjuster){0});
  record->measures = g_new0(double, (gsize)record->count *HA_N_METRICS);
  Recording recording = {record, bands};
  HaSweep sweep = {.rig = record->rig,
                   .count = record->count,
                   .choose = ha_cases_choose,
                   .source = record->cases,
                   .metrics = ha_all_metrics,
                   .n_metrics = HA_N_METRICS,
                   .take = take_case,
                   .data = &recording};
  sweep.times = ha_bands_times(bands, &sweep.n_times);
  if (ha_sweep_run(&sweep, cancellable)) {
    find_percentiles(record, bands, cancellable);
    trace_curves(record, cancellable);
  }
  return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
