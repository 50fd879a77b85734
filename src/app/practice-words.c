#include "app/practice-words.h"

#include "base/i18n.h"

const HaTone HA_TONE_INVITING = {N_("Your turn"), "halfarrow-causality-symbolic", "accent"};
const HaTone HA_TONE_HINT = {N_("Hint"), "dialog-information-symbolic", "accent"};

const HaTone *ha_tone_of_verdict(HaVerdict verdict) {
  static const HaTone TONES[] = {
      [HA_VERDICT_RIGHT] = {N_("Right"), "emblem-ok-symbolic", "success"},
      [HA_VERDICT_CONFLICT] = {N_("You found a conflict"), "dialog-warning-symbolic", "warning"},
      [HA_VERDICT_NEEDLESS] = {N_("Legal, but not preferred"), "dialog-warning-symbolic",
                               "warning"},
      [HA_VERDICT_WRONG] = {N_("Wrong"), "dialog-error-symbolic", "error"},
  };
  return &TONES[verdict];
}

const HaTone *ha_tone_of_end(const HaPractice *practice) {
  static const HaTone BEST = {N_("Finished"), "emblem-ok-symbolic", "success"};
  static const HaTone LEGAL = {N_("Finished, but it can be bettered"), "dialog-warning-symbolic",
                               "warning"};
  return ha_judge_outlook(practice->judge).n_needless ? &LEGAL : &BEST;
}

char *ha_verdict_explain(HaVerdict verdict, const char *why) {
  const char *more = NULL;
  if (verdict == HA_VERDICT_CONFLICT)
    more = _("No assignment of this graph keeps all the rules, so go on.");
  else if (verdict == HA_VERDICT_NEEDLESS)
    more = _("You may go on with it, or move it.");
  return g_strjoin(" ", why, more, NULL);
}

static guint count_dependent_ports(const HaStudy *study) {
  guint count = 0;
  for (guint bond = 0; study->system && bond < study->graph->n_bonds; bond++)
    count += ha_system_dependent_bonds(study->system)[bond];
  return count;
}

static void describe_stores(GString *text, HaOutlook outlook) {
  if (outlook.n_needless)
    g_string_append_printf(
        text,
        g_dngettext(GETTEXT_PACKAGE, "%u store is in derivative causality without need.",
                    "%u stores are in derivative causality without need.", outlook.n_needless),
        outlook.n_needless);
  else if (outlook.n_derivative)
    g_string_append_printf(
        text,
        g_dngettext(GETTEXT_PACKAGE,
                    "%u store is in derivative causality, and no assignment avoids that.",
                    "%u stores are in derivative causality, and no assignment has fewer.",
                    outlook.n_derivative),
        outlook.n_derivative);
  else
    g_string_append(text, _("Every store is in integral causality."));
}

char *ha_practice_sum_up(const HaPractice *practice, const HaStudy *study) {
  HaOutlook outlook = ha_judge_outlook(practice->judge);
  GString *text =
      g_string_new(outlook.n_conflicts ? _("This graph has a conflict that no assignment avoids.")
                                       : _("Your assignment keeps all the rules."));
  describe_stores(g_string_append_c(text, ' '), outlook);
  if (count_dependent_ports(study) > outlook.n_derivative - outlook.n_needless)
    g_string_append(g_string_append_c(text, ' '),
                    _("The equations tie a further store, which the rules cannot show."));
  g_string_append_printf(g_string_append_c(text, '\n'), _("Wrong strokes: %u. Hints: %u."),
                         practice->n_mistakes, practice->n_hints);
  return g_string_free(text, FALSE);
}
