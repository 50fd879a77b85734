#include "causality/practice.h"

static bool is_same_bond(const HaBond *a, const HaBond *b) {
  return a->n_ids > 0 && b->n_ids > 0 && a->ids[0] == b->ids[0];
}

/* A component's bond is there once for each instance, so its ends count as well as its id. */
static guint find_again(const HaGraph *graph, const HaGraph *old_graph, const HaBond *old) {
  guint from = ha_graph_find_element(graph, old_graph->elements[old->from].origin.path);
  guint to = ha_graph_find_element(graph, old_graph->elements[old->to].origin.path);
  for (guint k = 0; from != HA_NONE && k < graph->elements[from].n_ports; k++) {
    guint bond = graph->elements[from].ports[k].bond;
    if (bond != HA_NONE && graph->bonds[bond].to == to && is_same_bond(&graph->bonds[bond], old))
      return bond;
  }
  return HA_NONE;
}

HaPractice *ha_practice_new(const HaGraph *graph, const HaCausality *causality,
                            const HaPractice *earlier) {
  HaPractice *practice = g_new(HaPractice, 1);
  *practice = (HaPractice){.graph = graph,
                           .judge = ha_judge_new(graph, causality->strokes, NULL),
                           .attempts = g_array_new(FALSE, FALSE, sizeof(HaAttempt))};
  if (!earlier)
    return practice;
  for (guint i = 0; i < earlier->attempts->len; i++) {
    HaAttempt old = g_array_index(earlier->attempts, HaAttempt, i);
    guint bond = find_again(graph, earlier->graph, &earlier->graph->bonds[old.bond]);
    if (bond != HA_NONE && ha_practice_place(practice, bond, old.stroke, NULL) == HA_VERDICT_WRONG)
      ha_practice_remove(practice, bond);
  }
  practice->n_mistakes = earlier->n_mistakes;
  practice->n_hints = earlier->n_hints;
  return practice;
}

void ha_practice_free(HaPractice *practice) {
  ha_judge_free(practice->judge);
  g_array_unref(practice->attempts);
  g_free(practice);
}

void ha_practice_remove(HaPractice *practice, guint bond) {
  for (guint i = practice->attempts->len; i-- > 0;) {
    const HaAttempt *attempt = &g_array_index(practice->attempts, HaAttempt, i);
    if (attempt->bond == bond || attempt->verdict == HA_VERDICT_WRONG)
      g_array_remove_index(practice->attempts, i);
  }
  ha_judge_place(practice->judge, bond, HA_STROKE_NONE);
}

HaVerdict ha_practice_place(HaPractice *practice, guint bond, HaStroke stroke, char **why) {
  ha_practice_remove(practice, bond);
  HaAttempt attempt = {bond, stroke, ha_judge_weigh(practice->judge, bond, stroke, why)};
  g_array_append_val(practice->attempts, attempt);
  if (attempt.verdict == HA_VERDICT_WRONG)
    practice->n_mistakes++;
  else
    ha_judge_place(practice->judge, bond, stroke);
  return attempt.verdict;
}
