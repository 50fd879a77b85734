#include "causality/judge-private.h"

static HaStroke *copy_strokes(const HaGraph *graph, const HaStroke *strokes) {
  return g_memdup2(strokes, graph->n_bonds * sizeof(HaStroke));
}

HaJudge *ha_judge_new(const HaGraph *graph, const HaStroke *strokes, const bool *dependent) {
  HaJudge *judge = g_new(HaJudge, 1);
  *judge = (HaJudge){.graph = graph,
                     .dependent = dependent,
                     .placed = g_new0(HaStroke, graph->n_bonds),
                     .best = copy_strokes(graph, strokes)};
  judge->least = judge->cost = ha_complete_strokes(graph, judge->placed, dependent, judge->best);
  return judge;
}

void ha_judge_free(HaJudge *judge) {
  g_free(judge->placed);
  g_free(judge->best);
  g_free(judge);
}

static HaDemand ask_junction(const HaJudge *judge, HaEnd end) {
  const HaElement *junction = &judge->graph->elements[ha_end_element(judge->graph, end)];
  bool strong_receives = junction->kind == HA_KIND_ZERO;
  HaDemand last_chance = {ha_stroke_for(end, strong_receives), end, HA_NONE};
  for (guint k = 0; k < junction->n_ports; k++) {
    HaEnd other = ha_port_end(&junction->ports[k]);
    HaStroke placed = judge->placed[ha_end_bond(other)];
    if (other == end)
      continue;
    if (placed == ha_stroke_for(other, strong_receives))
      return (HaDemand){ha_stroke_for(end, !strong_receives), end, ha_end_bond(other)};
    last_chance.cause = ha_end_bond(other);
    if (!placed)
      last_chance.stroke = HA_STROKE_NONE;
  }
  return last_chance;
}

static HaDemand ask(const HaJudge *judge, HaEnd end) {
  HaKind kind = ha_end_kind(judge->graph, end);
  if (ha_kind_is_junction(kind))
    return ask_junction(judge, end);
  HaEnd across = ha_end_across(judge->graph, end);
  if (across == HA_NONE || !judge->placed[ha_end_bond(across)])
    return (HaDemand){ha_imposed_stroke(judge->graph, end), end, HA_NONE};
  bool receives = ha_receives_effort(judge->placed, across) == (kind == HA_KIND_GY);
  return (HaDemand){ha_stroke_for(end, receives), end, ha_end_bond(across)};
}

static bool is_source(const HaJudge *judge, HaDemand demand) {
  return demand.stroke && ha_imposed_stroke(judge->graph, demand.end);
}

/* Where both ends say the same, a source has the plainer reason. */
static void hear_demands(HaStrokeMove *move) {
  for (HaEnd end = 2 * move->bond; end < 2 * move->bond + 2; end++) {
    HaDemand demand = ask(move->judge, end);
    HaDemand *kept = demand.stroke == move->stroke ? &move->met : &move->broken;
    if (demand.stroke && !is_source(move->judge, *kept))
      *kept = demand;
  }
}

static HaVerdict decide(const HaStrokeMove *move, HaCost cost) {
  const HaJudge *judge = move->judge;
  /* Even where a conflict cannot be avoided, it is not settled by overruling a source. */
  if (cost.n_breaches > judge->cost.n_breaches ||
      (is_source(judge, move->broken) && !is_source(judge, move->met)))
    return HA_VERDICT_WRONG;
  if (cost.n_unwanted > judge->cost.n_unwanted)
    return HA_VERDICT_NEEDLESS;
  return move->broken.stroke ? HA_VERDICT_CONFLICT : HA_VERDICT_RIGHT;
}

HaVerdict ha_judge_weigh(const HaJudge *judge, guint bond, HaStroke stroke, char **why) {
  g_assert(stroke && !judge->placed[bond]);
  HaStrokeMove move = {.judge = judge, .bond = bond, .stroke = stroke, .best = judge->best};
  hear_demands(&move);
  HaCost cost = judge->cost;
  g_autofree HaStroke *best = NULL;
  if (judge->best[bond] != stroke) {
    g_autofree HaStroke *placed = copy_strokes(judge->graph, judge->placed);
    placed[bond] = stroke;
    move.best = best = copy_strokes(judge->graph, judge->best);
    cost = ha_complete_strokes(judge->graph, placed, judge->dependent, best);
  }
  HaVerdict verdict = decide(&move, cost);
  if (why)
    *why = ha_move_explain(&move, verdict);
  return verdict;
}

void ha_judge_place(HaJudge *judge, guint bond, HaStroke stroke) {
  HaStroke before = judge->placed[bond];
  judge->placed[bond] = stroke;
  if (stroke != before && stroke != judge->best[bond])
    judge->cost = ha_complete_strokes(judge->graph, judge->placed, judge->dependent, judge->best);
}

const HaStroke *ha_judge_placed(const HaJudge *judge) {
  return judge->placed;
}

const HaStroke *ha_judge_best(const HaJudge *judge) {
  return judge->best;
}

guint ha_judge_derivative_store(const HaJudge *judge, guint bond) {
  for (HaEnd end = 2 * bond; end < 2 * bond + 2; end++)
    if (ha_stroke_is_unwanted(judge->graph, end, judge->placed[bond], NULL))
      return ha_end_element(judge->graph, end);
  return HA_NONE;
}

HaOutlook ha_judge_outlook(const HaJudge *judge) {
  guint n_unwanted = judge->cost.n_unwanted;
  return (HaOutlook){judge->cost.n_breaches, n_unwanted,
                     n_unwanted - MIN(judge->least.n_unwanted, n_unwanted)};
}
