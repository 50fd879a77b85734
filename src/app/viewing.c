#include "app/viewing.h"

#include "app/errand.h"
#include "base/number.h"

#include <float.h>
#include <math.h>

/* The shortest view, as a share of the greatest time. */
static const double CLOSEST = 1e-9;
/* Times are rounded to at least this many, and under ten times as many, places in the view. */
static const double ROUND_PLACES = 300;

typedef struct {
  HaJob *running, *done; /* owned */
  bool awaited;
} Rerun;

enum { CURVES, KEPT, TALLY, ROWS, N_RERUNS };
static const HaJobKind KINDS[N_RERUNS] = {HA_JOB_CURVES, HA_JOB_CURVES, HA_JOB_TALLY, HA_JOB_ROWS};

struct _HaViewing {
  GObject parent_instance;
  HaSimulation *simulation; /* owned, as is the kept job */
  HaJob *kept;
  HaRange whole, span, cursors;
  bool log_time;
  GHashTable *zooms; /* from name_chart() to two ranges */
  bool has_cursors, wants_tally, wants_rows;
  Rerun reruns[N_RERUNS];
};

G_DEFINE_FINAL_TYPE(HaViewing, ha_viewing, G_TYPE_OBJECT)

static guint changed_signal;

/* Reruns */

static void update(HaViewing *self);

static void end_rerun(gpointer owner, HaJob *job) {
  HaViewing *self = owner;
  for (Rerun *rerun = self->reruns; rerun < self->reruns + N_RERUNS; rerun++) {
    if (rerun->running != job)
      continue;
    if (!g_cancellable_is_cancelled(job->cancellable)) {
      g_clear_pointer(&rerun->done, ha_job_unref);
      rerun->done = ha_job_ref(job);
    }
    g_clear_pointer(&rerun->running, ha_job_unref);
  }
  update(self);
}

/* One that differs only in a slider's value serves until the next is done, or a drag would flicker.
 */
static bool serves(const HaJob *part, const HaJob *whole, HaRange span) {
  return whole && whole->ended && part->study == whole->study && ha_range_equal(part->span, span);
}

/* With `whole` NULL, none is wanted. */
static void aim(HaViewing *self, int which, HaJob *whole, HaRange span) {
  Rerun *rerun = &self->reruns[which];
  if (whole)
    span = ha_job_clip(whole, span);
  if (span.low >= span.high)
    whole = NULL;
  if (rerun->done && !serves(rerun->done, whole, span))
    g_clear_pointer(&rerun->done, ha_job_unref);
  rerun->awaited = whole && !rerun->done;
  if (rerun->running) {
    if (!serves(rerun->running, whole, span))
      g_cancellable_cancel(rerun->running->cancellable);
  } else if (whole && whole->ended && (!rerun->done || rerun->done->whole != whole)) {
    rerun->running = ha_job_new_part(whole, span, KINDS[which]);
    ha_errand_start(rerun->running, self, end_rerun);
  }
}

static void update(HaViewing *self) {
  HaJob *job = ha_simulation_get_job(self->simulation);
  if (job && (!ha_range_equal(job->span, self->whole) || job->log_time != self->log_time)) {
    self->log_time = job->log_time;
    self->whole = self->span = job->span;
    self->has_cursors = false;
  }
  bool kept_is_cut = self->kept && (self->span.low > self->kept->span.low ||
                                    self->span.high < self->kept->span.high);
  aim(self, CURVES, ha_range_equal(self->span, self->whole) ? NULL : job, self->span);
  aim(self, KEPT, kept_is_cut ? self->kept : NULL, self->span);
  aim(self, TALLY, self->wants_tally ? job : NULL, self->has_cursors ? self->cursors : self->span);
  aim(self, ROWS, self->wants_rows ? job : NULL, self->span);
  g_signal_emit(self, changed_signal, 0);
}

HaJob *ha_viewing_get_curves(HaViewing *self) {
  HaJob *part = self->reruns[CURVES].done;
  return part ? part : ha_simulation_get_job(self->simulation);
}

HaJob *ha_viewing_get_kept(HaViewing *self) {
  return self->reruns[KEPT].done ? self->reruns[KEPT].done : self->kept;
}

bool ha_viewing_is_coarse(HaViewing *self) {
  return self->reruns[CURVES].awaited || self->reruns[KEPT].awaited;
}

void ha_viewing_keep(HaViewing *self, bool keep) {
  HaJob *job = ha_simulation_get_job(self->simulation);
  aim(self, KEPT, NULL, self->span);
  g_clear_pointer(&self->kept, ha_job_unref);
  if (keep && job && job->ended)
    self->kept = ha_job_ref(job);
  update(self);
}

void ha_viewing_want_tally(HaViewing *self, bool wanted) {
  self->wants_tally = wanted;
  self->has_cursors &= wanted;
  update(self);
}

HaJob *ha_viewing_get_tally(HaViewing *self) {
  return self->reruns[TALLY].done;
}

bool ha_viewing_is_measuring(HaViewing *self) {
  return self->reruns[TALLY].awaited;
}

void ha_viewing_want_rows(HaViewing *self, bool wanted) {
  self->wants_rows = wanted;
  update(self);
}

HaJob *ha_viewing_get_rows(HaViewing *self) {
  return self->reruns[ROWS].done;
}

/* The view */

static double grain_of(double length) {
  return pow(10, floor(log10(length / ROUND_PLACES)));
}

/* By way of its digits, so that it is the very number that 0.3 in the file would be. */
static double round_time(double t, double grain) {
  char digits[HA_NUMBER_SIZE];
  return g_ascii_strtod(ha_number_round(digits, round(t / grain) * grain, DBL_DIG), NULL);
}

HaRange ha_viewing_get_span(HaViewing *self) {
  return self->span;
}

static char *name_chart(const HaChart *chart) {
  return g_strdup_printf("%s %s %d %d", chart->curves->name,
                         chart->against ? chart->against->name : "", chart->log_x, chart->log_y);
}

void ha_viewing_set_zoom(HaViewing *self, const HaChart *chart, HaRange x, HaRange y) {
  HaRange both[] = {x, y};
  g_hash_table_insert(self->zooms, name_chart(chart), g_memdup2(both, sizeof both));
  update(self);
}

void ha_viewing_apply_zoom(HaViewing *self, HaChart *chart) {
  g_autofree char *name = name_chart(chart);
  const HaRange *both = g_hash_table_lookup(self->zooms, name);
  chart->zoom_x = both ? both[0] : (HaRange){0};
  chart->zoom_y = both ? both[1] : (HaRange){0};
}

bool ha_viewing_is_zoomed(HaViewing *self) {
  const HaJob *job = ha_simulation_get_job(self->simulation);
  for (guint i = 0; job && i < job->charts->len; i++) {
    g_autofree char *name = name_chart(&g_array_index(job->charts, HaChart, i));
    if (g_hash_table_contains(self->zooms, name))
      return true;
  }
  return !ha_range_equal(self->span, self->whole);
}

/* On a logarithmic axis, a view keeps its ratio and not its length. */
static HaRange fit_ratio(HaViewing *self, HaRange span) {
  HaRange whole = ha_job_shown_span(ha_simulation_get_job(self->simulation), self->whole);
  double ratio = fmax(span.high / span.low, 1 + CLOSEST);
  if (ratio * (1 + CLOSEST) >= whole.high / whole.low)
    return self->whole;
  double low = fmax(fmin(span.low, whole.high / ratio), whole.low);
  return (HaRange){low, fmin(low * ratio, whole.high)};
}

static double shortest_view(HaViewing *self) {
  return CLOSEST * fmax(fabs(self->whole.low), fabs(self->whole.high));
}

void ha_viewing_set_span(HaViewing *self, HaRange span) {
  HaRange whole = self->whole;
  if (self->log_time && ha_simulation_get_job(self->simulation)) {
    self->span = fit_ratio(self, span);
    update(self);
    return;
  }
  double length = fmax(span.high - span.low, shortest_view(self));
  double grain = grain_of(length);
  length = round_time(length, grain);
  double low = fmax(fmin(round_time(span.low, grain), whole.high - length), whole.low);
  self->span = length + grain < whole.high - whole.low
                   ? (HaRange){low, fmin(round_time(low + length, grain), whole.high)}
                   : whole;
  update(self);
}

void ha_viewing_reset(HaViewing *self) {
  g_hash_table_remove_all(self->zooms);
  self->span = self->whole;
  update(self);
}

/* The cursors */

bool ha_viewing_get_cursors(HaViewing *self, HaRange *cursors) {
  if (cursors)
    *cursors = self->cursors;
  return self->has_cursors;
}

void ha_viewing_show_cursors(HaViewing *self, bool show) {
  if (show == self->has_cursors)
    return;
  double length = self->span.high - self->span.low;
  self->has_cursors = show;
  self->cursors = (HaRange){round_time(self->span.low + length / 4, grain_of(length)),
                            round_time(self->span.high - length / 4, grain_of(length))};
  update(self);
}

void ha_viewing_move_cursor(HaViewing *self, bool second, double t) {
  double length = self->span.high - self->span.low;
  double grain = grain_of(self->log_time && t > 0 ? fmin(length, 3 * t) : length);
  t = second ? fmax(t, self->cursors.low + grain) : fmin(t, self->cursors.high - grain);
  t = fmin(fmax(round_time(t, grain), self->span.low), self->span.high);
  if (second && t > self->cursors.low)
    self->cursors.high = t;
  else if (!second && t < self->cursors.high)
    self->cursors.low = t;
  update(self);
}

static void ha_viewing_finalize(GObject *object) {
  HaViewing *self = HA_VIEWING(object);
  for (int i = 0; i < N_RERUNS; i++) {
    aim(self, i, NULL, self->span);
    g_clear_pointer(&self->reruns[i].running, ha_job_unref);
  }
  g_clear_pointer(&self->kept, ha_job_unref);
  g_hash_table_unref(self->zooms);
  g_object_unref(self->simulation);
  G_OBJECT_CLASS(ha_viewing_parent_class)->finalize(object);
}

static void ha_viewing_class_init(HaViewingClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_viewing_finalize;
  changed_signal = g_signal_new("changed", HA_TYPE_VIEWING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void ha_viewing_init(HaViewing *self) {
  self->whole = self->span = (HaRange){0, 1};
  self->zooms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

HaViewing *ha_viewing_new(HaSimulation *simulation) {
  HaViewing *self = g_object_new(HA_TYPE_VIEWING, NULL);
  self->simulation = g_object_ref(simulation);
  g_signal_connect_object(simulation, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
  return self;
}
