#include "causality/sequence.h"

#include "causality/repair.h"

typedef void (*PortRule)(HaSequence *sequence, const HaElement *element, guint port, HaEnd end);

static bool is_open(const HaSequence *sequence, HaEnd end) {
  return end != HA_NONE && sequence->board.strokes[ha_end_bond(end)] == HA_STROKE_NONE;
}

static void place(HaSequence *sequence, HaEnd end, HaStroke stroke, HaReason reason, guint cause) {
  guint bond = ha_end_bond(end);
  ha_board_set(&sequence->board, bond, stroke);
  sequence->steps[sequence->n_steps++] =
      (HaCausalStep){bond, reason, ha_end_element(sequence->board.graph, end), cause};
}

static void apply_junction_rule(HaSequence *sequence, guint element, guint last_bond) {
  const HaElement *junction = &sequence->board.graph->elements[element];
  HaBondCount tally = sequence->board.tallies[element];
  bool has_strong = tally.n_strong > 0;
  if (tally.n_open == 0 || (!has_strong && tally.n_open > 1))
    return;
  guint cause = tally.n_strong == 1 ? ha_end_bond(tally.strong_xor) : last_bond;
  bool receives_effort = (junction->kind == HA_KIND_ZERO) != has_strong;
  for (guint k = 0; k < junction->n_ports; k++) {
    HaEnd end = ha_port_end(&junction->ports[k]);
    if (is_open(sequence, end))
      place(sequence, end, ha_stroke_for(end, receives_effort), HA_REASON_PROPAGATED, cause);
  }
}

static void pass_on(HaSequence *sequence, HaEnd end) {
  const HaGraph *graph = sequence->board.graph;
  HaKind kind = ha_end_kind(graph, end);
  if (ha_kind_is_junction(kind)) {
    apply_junction_rule(sequence, ha_end_element(graph, end), ha_end_bond(end));
    return;
  }
  HaEnd across = ha_end_across(graph, end);
  if (!is_open(sequence, across))
    return;
  bool receives_effort = ha_receives_effort(sequence->board.strokes, end) == (kind == HA_KIND_GY);
  place(sequence, across, ha_stroke_for(across, receives_effort), HA_REASON_PROPAGATED,
        ha_end_bond(end));
}

static void propagate(HaSequence *sequence) {
  while (sequence->n_passed_on < sequence->n_steps) {
    guint bond = sequence->steps[sequence->n_passed_on++].bond;
    pass_on(sequence, 2 * bond);
    pass_on(sequence, 2 * bond + 1);
  }
}

static HaStroke planned(const HaSequence *sequence, HaEnd end, HaStroke preferred) {
  return sequence->plan ? sequence->plan[ha_end_bond(end)] : preferred;
}

static void choose(HaSequence *sequence, HaEnd end, HaStroke preferred, HaReason reason) {
  place(sequence, end, planned(sequence, end, preferred), reason, HA_NONE);
  propagate(sequence);
}

static void obey(HaSequence *sequence, const HaElement *element, guint port, HaEnd end) {
  HaStroke stroke = sequence->given[ha_end_bond(end)];
  if (stroke == ha_stroke_for(end, false))
    place(sequence, end, stroke, HA_REASON_PINNED, HA_NONE);
}

/* Sources do not propagate until all have their strokes, so that none loses its own. */
static void impose(HaSequence *sequence, const HaElement *element, guint port, HaEnd end) {
  if (!ha_kind_imposes(element->kind))
    return;
  place(sequence, end, ha_stroke_for(end, !ha_imposes_effort(element->kind)), HA_REASON_SOURCE,
        HA_NONE);
}

static void close_dead_end(HaSequence *sequence, const HaElement *element, guint port, HaEnd end) {
  if (!ha_kind_is_junction(element->kind) || element->n_ports != 1)
    return;
  apply_junction_rule(sequence, ha_end_element(sequence->board.graph, end), HA_NONE);
  propagate(sequence);
}

static void integrate(HaSequence *sequence, const HaElement *element, guint port, HaEnd end) {
  if (!ha_kind_is_store(element->kind))
    return;
  const HaGraph *graph = sequence->board.graph;
  HaStroke stroke = planned(sequence, end, ha_wanted_stroke(graph, end, sequence->dependent));
  if (stroke == ha_integral_stroke(graph, end))
    choose(sequence, end, stroke, HA_REASON_INTEGRAL);
}

static void differentiate(HaSequence *sequence, const HaElement *element, guint port, HaEnd end) {
  if (ha_kind_is_store(element->kind))
    choose(sequence, end, ha_stroke_flipped(ha_integral_stroke(sequence->board.graph, end)),
           HA_REASON_DEPENDENT);
}

static void follow_law(HaSequence *sequence, const HaElement *element, guint port, HaEnd end) {
  bool gives_entropy_flow = element->kind == HA_KIND_RS && port == 1;
  if (!gives_entropy_flow && !(ha_kind_is_resistor(element->kind) && element->laws))
    return;
  const HaExpr *flow = sequence->board.graph->bonds[ha_end_bond(end)].flow;
  bool gives_flow = gives_entropy_flow || element->laws[port].left == flow;
  choose(sequence, end, ha_stroke_for(end, gives_flow), HA_REASON_FREE_CHOICE);
}

static void resist(HaSequence *sequence, const HaElement *element, guint port, HaEnd end) {
  if (ha_kind_is_resistor(element->kind))
    choose(sequence, end, ha_stroke_for(end, false), HA_REASON_FREE_CHOICE);
}

static void settle(HaSequence *sequence, const HaElement *element, guint port, HaEnd end) {
  choose(sequence, end, ha_stroke_for(end, false), HA_REASON_FREE_CHOICE);
}

static void for_open_ports(HaSequence *sequence, PortRule rule) {
  const HaGraph *graph = sequence->board.graph;
  for (guint i = 0; i < graph->n_elements; i++) {
    const HaElement *element = &graph->elements[i];
    for (guint port = 0; port < element->n_ports; port++) {
      HaEnd end = ha_port_end(&element->ports[port]);
      if (is_open(sequence, end))
        rule(sequence, element, port, end);
    }
  }
}

guint ha_sequence_run(HaSequence *sequence, const HaGraph *graph) {
  static const PortRule choices[] = {integrate, differentiate, follow_law, resist, settle};
  ha_board_init(&sequence->board, graph);
  if (sequence->given)
    for_open_ports(sequence, obey);
  for_open_ports(sequence, impose);
  propagate(sequence);
  for_open_ports(sequence, close_dead_end);
  guint n_forced = sequence->n_steps;
  for (guint i = 0; i < G_N_ELEMENTS(choices); i++)
    for_open_ports(sequence, choices[i]);
  return n_forced;
}
