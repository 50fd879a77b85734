#include "causality/trace.h"

enum { WORK_PER_TRACE = 32, SHARED_WORK = 100000 };

static GArray *new_indices(void) {
  return g_array_new(FALSE, FALSE, sizeof(guint));
}

void ha_trace_init(HaTrace *trace, const HaBoard *board) {
  *trace = (HaTrace){
      .board = board,
      .bonds = new_indices(),
      .elements = new_indices(),
      .roots = new_indices(),
      .end_rounds = g_new0(guint, 2 * board->graph->n_bonds),
      .element_rounds = g_new0(guint, board->graph->n_elements),
      .queue = new_indices(),
      .spare_work = SHARED_WORK + 2 * board->graph->n_bonds,
  };
}

void ha_trace_clear(HaTrace *trace) {
  g_array_unref(trace->bonds);
  g_array_unref(trace->elements);
  g_array_unref(trace->roots);
  g_array_unref(trace->queue);
  g_free(trace->end_rounds);
  g_free(trace->element_rounds);
}

/* True the first time. */
static bool meet(HaTrace *trace, guint element) {
  if (trace->element_rounds[element] == trace->round)
    return false;
  trace->element_rounds[element] = trace->round;
  g_array_append_val(trace->elements, element);
  return true;
}

void ha_trace_begin(HaTrace *trace, guint element) {
  trace->round++;
  g_array_set_size(trace->bonds, 0);
  g_array_set_size(trace->elements, 0);
  g_array_set_size(trace->roots, 0);
  g_array_set_size(trace->queue, 0);
  meet(trace, element);
}

void ha_trace_add(HaTrace *trace, HaEnd end) {
  if (end == HA_NONE || trace->end_rounds[end] == trace->round)
    return;
  trace->end_rounds[end] = trace->round;
  g_array_append_val(trace->queue, end);
  guint bond = ha_end_bond(end);
  if (trace->end_rounds[ha_end_opposite(end)] != trace->round)
    g_array_append_val(trace->bonds, bond);
}

/* Queues what the element at `exit` needs for the variable that it sends out there. */
static void add_inputs(HaTrace *trace, HaEnd exit, guint most) {
  const HaBoard *board = trace->board;
  guint index = ha_end_element(board->graph, exit);
  const HaElement *element = &board->graph->elements[index];
  HaEnd across = ha_end_across(board->graph, exit);
  bool is_new = meet(trace, index);
  if (across != HA_NONE) {
    ha_trace_add(trace, across);
  } else if (!ha_kind_is_junction(element->kind) || element->n_ports == 1) {
    if (is_new)
      g_array_append_val(trace->roots, index);
  } else if (ha_board_is_strong(board, exit)) {
    for (guint k = 0; k < element->n_ports && trace->queue->len < most; k++)
      if (ha_port_end(&element->ports[k]) != exit)
        ha_trace_add(trace, ha_port_end(&element->ports[k]));
  } else if (board->tallies[index].n_strong == 1) {
    ha_trace_add(trace, board->tallies[index].strong_xor);
  }
}

void ha_trace_causes(HaTrace *trace) {
  guint free_work = trace->queue->len + WORK_PER_TRACE;
  guint most = free_work + trace->spare_work;
  for (guint i = 0; i < MIN(trace->queue->len, most); i++)
    add_inputs(trace, ha_end_opposite(g_array_index(trace->queue, HaEnd, i)), most);
  trace->spare_work -= CLAMP(trace->queue->len, free_work, most) - free_work;
}

static void add_allowed(HaTrace *trace, guint index, const bool *allowed) {
  const HaElement *element = &trace->board->graph->elements[index];
  for (guint k = 0; k < element->n_ports; k++)
    if (element->ports[k].bond != HA_NONE && allowed[element->ports[k].bond])
      ha_trace_add(trace, ha_port_end(&element->ports[k]));
}

void ha_trace_region(HaTrace *trace, const bool *allowed) {
  add_allowed(trace, g_array_index(trace->elements, guint, 0), allowed);
  for (guint i = 0; i < trace->queue->len; i++) {
    HaEnd far = ha_end_opposite(g_array_index(trace->queue, HaEnd, i));
    guint element = ha_end_element(trace->board->graph, far);
    if (meet(trace, element))
      add_allowed(trace, element, allowed);
  }
}

void ha_trace_attach(const HaTrace *trace, HaDiagnostic *diagnostic) {
  const HaGraph *graph = trace->board->graph;
  for (guint i = 0; i < trace->elements->len; i++) {
    const HaOrigin *origin = &graph->elements[g_array_index(trace->elements, guint, i)].origin;
    ha_diagnostic_concern(diagnostic, origin->path, origin->id);
    if (origin->top_id != origin->id)
      ha_diagnostic_concern(diagnostic, NULL, origin->top_id);
  }
  for (guint i = 0; i < trace->bonds->len; i++) {
    const HaBond *bond = &graph->bonds[g_array_index(trace->bonds, guint, i)];
    for (guint k = 0; k < bond->n_ids; k++)
      ha_diagnostic_concern(diagnostic, NULL, bond->ids[k]);
  }
}
