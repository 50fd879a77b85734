#include "causality/board.h"

void ha_board_init(HaBoard *board, const HaGraph *graph) {
  *board =
      (HaBoard){graph, g_new0(HaStroke, graph->n_bonds), g_new0(HaBondCount, graph->n_elements)};
  for (HaEnd end = 0; end < 2 * graph->n_bonds; end++)
    board->tallies[ha_end_element(graph, end)].n_open++;
}

void ha_board_clear(HaBoard *board) {
  g_free(board->strokes);
  g_free(board->tallies);
}

bool ha_board_is_strong(const HaBoard *board, HaEnd end) {
  HaKind kind = ha_end_kind(board->graph, end);
  return ha_kind_is_junction(kind) &&
         board->strokes[ha_end_bond(end)] == ha_stroke_for(end, kind == HA_KIND_ZERO);
}

static void count_strong_ends(HaBoard *board, guint bond, int change) {
  for (HaEnd end = 2 * bond; end < 2 * bond + 2; end++) {
    if (!ha_board_is_strong(board, end))
      continue;
    HaBondCount *tally = &board->tallies[ha_end_element(board->graph, end)];
    tally->n_strong += change;
    tally->strong_xor ^= end;
  }
}

void ha_board_set(HaBoard *board, guint bond, HaStroke stroke) {
  if (board->strokes[bond] == HA_STROKE_NONE) {
    board->tallies[board->graph->bonds[bond].from].n_open--;
    board->tallies[board->graph->bonds[bond].to].n_open--;
  }
  count_strong_ends(board, bond, -1);
  board->strokes[bond] = stroke;
  count_strong_ends(board, bond, 1);
}

bool ha_board_is_broken(const HaBoard *board, guint element) {
  const HaElement *at = &board->graph->elements[element];
  if (ha_kind_is_junction(at->kind))
    return at->n_ports > 0 && board->tallies[element].n_strong != 1;
  if (!ha_kind_is_converter(at->kind) || at->n_ports != 2)
    return false;
  HaEnd first = ha_port_end(&at->ports[0]);
  HaEnd second = ha_port_end(&at->ports[1]);
  if (first == HA_NONE || second == HA_NONE)
    return false;
  bool alike =
      ha_receives_effort(board->strokes, first) == ha_receives_effort(board->strokes, second);
  return alike != (at->kind == HA_KIND_GY);
}

HaEnd ha_end_across(const HaGraph *graph, HaEnd end) {
  const HaElement *element = &graph->elements[ha_end_element(graph, end)];
  if (!ha_kind_is_converter(element->kind) || element->n_ports != 2)
    return HA_NONE;
  HaEnd first = ha_port_end(&element->ports[0]);
  return first == end ? ha_port_end(&element->ports[1]) : first;
}

HaStroke ha_integral_stroke(const HaGraph *graph, HaEnd end) {
  const HaBond *bond = &graph->bonds[ha_end_bond(end)];
  const HaElement *store = &graph->elements[ha_end_element(graph, end)];
  if (store->kind != HA_KIND_IC)
    return ha_stroke_for(end, store->kind == HA_KIND_I);
  return ha_stroke_for(end,
                       store->ports[end % 2 ? bond->to_port : bond->from_port].stores_momentum);
}
