#include "causality/pins.h"

#include "base/i18n.h"
#include "causality/judge.h"

#include <string.h>

static void warn(const HaGraph *graph, guint index, const HaBondPin *pin, const char *why,
                 HaDiagnostics *warnings) {
  const HaBond *bond = &graph->bonds[index];
  HaDiagnostic *warning = ha_diagnostics_add(
      warnings, HA_SEVERITY_WARNING, pin->position,
      /* Translators: two names, then a sentence with the reason */
      _("The pin on the bond from “%s” to “%s” cannot hold, and is ignored. %s"),
      graph->elements[bond->from].origin.path, graph->elements[bond->to].origin.path, why);
  for (guint k = 0; k < bond->n_ids; k++)
    ha_diagnostic_concern(warning, NULL, bond->ids[k]);
  if (pin->id != HA_NO_ID)
    ha_diagnostic_offer(warning, HA_FIX_UNPIN, pin->id, _("Unpin the Stroke"), NULL, NULL);
}

/* NULL if it holds; else why not. */
static char *try_pin(HaJudge *judge, guint bond, HaPin pin) {
  HaStroke stroke = pin == HA_PIN_HEAD ? HA_STROKE_AT_TO : HA_STROKE_AT_FROM;
  HaStroke placed = ha_judge_placed(judge)[bond];
  char *why = NULL;
  if (placed && placed != stroke)
    why = g_strdup(_("Beyond a component’s port, the same bond is pinned at its other end."));
  else if (placed || ha_judge_weigh(judge, bond, stroke, NULL) < HA_VERDICT_NEEDLESS)
    ha_judge_place(judge, bond, stroke);
  else
    ha_judge_weigh(judge, bond, stroke, &why);
  return why;
}

HaStroke *ha_pins_hold(const HaGraph *graph, const bool *dependent, HaStroke *plan,
                       HaDiagnostics *warnings) {
  g_autoptr(HaJudge) judge = NULL;
  for (guint bond = 0; bond < graph->n_bonds; bond++) {
    for (const HaBondPin *pin = graph->bonds[bond].pins; pin; pin = pin->next) {
      judge = judge ? judge : ha_judge_new(graph, plan, dependent);
      g_autofree char *why = try_pin(judge, bond, pin->end);
      if (why)
        warn(graph, bond, pin, why, warnings);
    }
  }
  if (!judge)
    return NULL;
  gsize size = graph->n_bonds * sizeof(HaStroke);
  memcpy(plan, ha_judge_best(judge), size);
  return g_memdup2(ha_judge_placed(judge), size);
}
