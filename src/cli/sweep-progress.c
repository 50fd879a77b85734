#include "cli/sweep-progress.h"

#include "base/i18n.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_TOLD = 5 };
static const gint64 PAUSE_IN_PLACE = G_TIME_SPAN_SECOND / 4, PAUSE_IN_LOG = 5 * G_TIME_SPAN_SECOND;

HaSweepProgress ha_sweep_progress_make(const HaSweep *sweep, bool forced, bool table_on_stdout) {
  bool in_place = isatty(STDERR_FILENO) && !(table_on_stdout && isatty(STDOUT_FILENO));
  return (HaSweepProgress){.sweep = sweep,
                           .shown = forced || in_place,
                           .in_place = in_place,
                           .last_shown = g_get_monotonic_time()};
}

static void close_line(HaSweepProgress *progress) {
  if (progress->line_open)
    fputc('\n', stderr);
  progress->line_open = false;
}

static void show(HaSweepProgress *progress) {
  guint64 count = progress->sweep->count;
  gint64 now = g_get_monotonic_time();
  bool due = now - progress->last_shown >= (progress->in_place ? PAUSE_IN_PLACE : PAUSE_IN_LOG);
  bool closing = progress->n_done == count && (progress->line_open || !progress->in_place);
  if (!due && !closing)
    return;
  progress->last_shown = now;
  fputs(progress->in_place ? "\r" : "", stderr);
  fprintf(stderr, g_dngettext(GETTEXT_PACKAGE, "%llu of %llu case", "%llu of %llu cases", count),
          (unsigned long long)progress->n_done, (unsigned long long)count);
  progress->line_open = true;
  if (!progress->in_place)
    close_line(progress);
}

bool ha_sweep_progress_take(const HaCase *taken, gpointer data) {
  HaSweepProgress *progress = data;
  progress->n_done++;
  if (taken->message && (taken->failed ? progress->n_failed : progress->n_warned) < MOST_TOLD) {
    g_autofree char *values =
        ha_knob_describe_values(ha_rig_knobs(progress->sweep->rig), taken->values, HA_NONE);
    close_line(progress);
    ha_note(_("Case %llu (%s): %s"), (unsigned long long)taken->index + 1, values, taken->message);
  }
  progress->n_failed += taken->failed;
  progress->n_warned += !taken->failed && taken->message;
  if (progress->shown)
    show(progress);
  return true;
}

HaExit ha_sweep_progress_end(HaSweepProgress *progress) {
  close_line(progress);
  if (progress->n_warned > MOST_TOLD)
    ha_note(g_dngettext(GETTEXT_PACKAGE, "%llu case has a warning.", "%llu cases have warnings.",
                        progress->n_warned),
            (unsigned long long)progress->n_warned);
  if (!progress->n_failed)
    return HA_EXIT_DONE;
  return ha_fail(HA_EXIT_GAVE_UP,
                 g_dngettext(GETTEXT_PACKAGE, "%llu case of %llu failed.",
                             "%llu cases of %llu failed.", progress->n_failed),
                 (unsigned long long)progress->n_failed, (unsigned long long)progress->n_done);
}
