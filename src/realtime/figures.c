#include "realtime/figures.h"

#include "base/i18n.h"
#include "base/number.h"

#include <inttypes.h>
#include <math.h>

enum { DIGITS = 3 };

static HaWordedFigure duration(const char *label, double seconds, const char *meaning) {
  HaWordedFigure figure = {.label = label, .meaning = meaning};
  char number[HA_NUMBER_SIZE];
  const double scale = seconds >= 1 || seconds == 0 ? 1 : seconds >= 1e-3 ? 1e3 : 1e6;
  const char *unit = scale == 1 ? "s" : scale == 1e3 ? "ms" : "µs";
  g_snprintf(figure.value, sizeof figure.value, "%s %s",
             ha_number_round(number, seconds * scale, DIGITS), unit);
  return figure;
}

static HaWordedFigure count(const char *label, int64_t number, const char *meaning) {
  HaWordedFigure figure = {.label = label, .meaning = meaning};
  g_snprintf(figure.value, sizeof figure.value, "%" PRId64, number);
  return figure;
}

static HaWordedFigure trouble(const char *label, int64_t number, const char *meaning) {
  HaWordedFigure figure = count(label, number, meaning);
  figure.is_trouble = number > 0;
  return figure;
}

static guint word_link(const HaLinkCounts *link, HaWordedFigure *words) {
  guint n = 0;
  words[n++] = count(_("Sent"), link->sent, _("Frames of outputs, one for each step"));
  words[n++] =
      count(_("On time"), link->on_time, _("Answers that came for the step awaiting them"));
  words[n++] = trouble(_("Late"), link->late,
                       _("Answers that missed their step. One is used unless a newer has come."));
  words[n++] = trouble(_("Lost"), link->lost, _("Frames with no answer. The inputs were held."));
  words[n++] = trouble(_("Repeated"), link->repeated, _("Second answers, which were dropped"));
  words[n++] = trouble(_("Malformed"), link->malformed,
                       _("Frames dropped for their layout, checksum or numbers"));
  words[n++] = trouble(_("Resent"), link->resent, _("Frames sent again, in lock-step"));
  return n;
}

guint ha_figures_word(const HaRealtimeFigures *figures, HaWordedFigure words[HA_MOST_FIGURES]) {
  const HaTiming *timing = &figures->timing;
  const double steps = fmax((double)timing->steps, 1);
  guint n = 0;
  words[n++] = count(C_("of a solver", "Steps"), timing->steps, _("The steps taken so far"));
  words[n++] = duration(_("Mean step"), timing->total_step / steps,
                        _("The time that a step takes to compute, on average"));
  words[n++] = duration(_("Worst step"), timing->worst_step,
                        _("The longest time that a step has taken to compute"));
  if (figures->period > 0) {
    words[n++] = duration(_("Mean jitter"), timing->total_jitter / steps,
                          _("How long after it is due a step begins, on average"));
    words[n++] = duration(_("Worst jitter"), timing->worst_jitter,
                          _("The longest that a step has begun after it was due"));
    words[n++] = trouble(_("Overruns"), timing->overruns,
                         _("Steps that ended after the next was due. None is skipped: those that "
                           "follow run at once, until the run has caught up."));
    words[n] = duration(_("Slipped"), timing->slipped,
                        _("How far the run has fallen behind the clock for good"));
    words[n++].is_trouble = timing->slipped > 0;
  }
  return n + (figures->has_link ? word_link(&figures->link, words + n) : 0);
}

char *ha_figures_remark(const HaRealtimeFigures *figures) {
  const char *overruns =
      figures->timing.slipped > 0
          ? _("The run fell too far behind the clock to catch up, and went on from there. No step "
              "was skipped. If this keeps happening, choose a longer step or a lower speed.")
      : figures->timing.overruns > 0
          ? _("After an overrun no step is skipped: those that follow run at once, until the run "
              "has caught up with the clock.")
          : NULL;
  const long n = figures->dropped_rows;
  if (n == 0)
    return g_strdup(overruns);
  g_autofree char *dropped = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%ld row is missing, as rows came faster than they were taken.",
                  "%ld rows are missing, as they came faster than they were taken.", n),
      n);
  return g_strjoin(" ", dropped, overruns, NULL);
}
