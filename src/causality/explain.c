/* The reason for each stroke, in a sentence. */
#include "base/i18n.h"
#include "causality/words.h"

typedef struct {
  const char *self, *other; /* the element whose rule it is, and the one across the bond */
  const char *given;        /* the variable that goes from self to other */
  const char *received;
} Parts;

static HaEnd end_at(const HaGraph *graph, guint bond, guint element) {
  return 2 * bond + (graph->bonds[bond].to == element);
}

static Parts parts_of(const HaGraph *graph, const HaCausality *causality, HaEnd end) {
  bool receives_effort = ha_receives_effort(causality->strokes, end);
  return (Parts){
      .self = graph->elements[ha_end_element(graph, end)].origin.path,
      .other = graph->elements[ha_end_element(graph, ha_end_opposite(end))].origin.path,
      .given = ha_variable_word(graph, ha_end_bond(end), !receives_effort),
      .received = ha_variable_word(graph, ha_end_bond(end), receives_effort),
  };
}

static char *explain_propagation(const HaGraph *graph, const HaCausality *causality,
                                 const HaCausalStep *step) {
  HaEnd end = end_at(graph, step->bond, step->element);
  HaKind kind = ha_end_kind(graph, end);
  Parts now = parts_of(graph, causality, end);
  if (step->cause == HA_NONE)
    return g_strdup_printf(_("“%s” has no other bond, so its %s must come from “%s”."), now.self,
                           now.received, now.other);
  Parts cause = parts_of(graph, causality, end_at(graph, step->cause, step->element));
  if (ha_kind_is_converter(kind))
    return g_strdup_printf(_("“%s” turns the %s from “%s” into the %s for “%s”."), now.self,
                           cause.received, cause.other, now.given, now.other);
  if (ha_receives_effort(causality->strokes, end) == (kind == HA_KIND_ZERO))
    return g_strdup_printf(_("No other bond gives “%s” its %s, so “%s” must."), now.self,
                           now.received, now.other);
  return g_strdup_printf(_("“%s” has its %s from “%s”, and passes it on to “%s”."), now.self,
                         now.given, cause.other, now.other);
}

char *ha_causality_explain_step(const HaGraph *graph, const HaCausality *causality, guint step) {
  g_return_val_if_fail(step < causality->n_steps, NULL);
  const HaCausalStep *made = &causality->steps[step];
  Parts parts = parts_of(graph, causality, end_at(graph, made->bond, made->element));
  switch (made->reason) {
  case HA_REASON_SOURCE:
    return g_strdup_printf(ha_kind_is_detector(graph->elements[made->element].kind)
                               ? _("“%s” only measures: its %s is zero, whatever “%s” does.")
                               : _("“%s” is a source: it imposes its %s on “%s”."),
                           parts.self, parts.given, parts.other);
  case HA_REASON_INTEGRAL:
    return g_strdup_printf(
        _("“%s” takes integral causality: it integrates its %s, and gives its %s to “%s”."),
        parts.self, parts.received, parts.given, parts.other);
  case HA_REASON_DEPENDENT:
    return g_strdup_printf(
        _("“%s” cannot be a state, so it takes derivative causality: its %s comes from “%s”."),
        parts.self, parts.received, parts.other);
  case HA_REASON_FREE_CHOICE:
    return g_strdup_printf(_("Nothing decides “%s”, so by free choice it gives its %s to “%s”."),
                           parts.self, parts.given, parts.other);
  case HA_REASON_PINNED:
    return g_strdup_printf(_("This stroke is pinned: “%s” gives its %s to “%s”."), parts.self,
                           parts.given, parts.other);
  case HA_REASON_PROPAGATED:
    break;
  }
  return explain_propagation(graph, causality, made);
}
