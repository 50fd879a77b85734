/* Each junction wants exactly one strong bond, which makes causality a matching problem. So instead
 * of undoing choices one by one, a breadth-first search finds an alternating path from the conflict
 * to an element that can yield, and reverses every stroke on it. */
#include "causality/repair.h"

enum { WORK_PER_BOND = 64, LEAST_WORK = 100000 };

typedef struct {
  HaBoard *board;
  const bool *fixed;
  const bool *dependent;
  gint64 work_left;
  guint origin;      /* the element being mended */
  guint round;       /* counts searches, so that `reached` need not be cleared */
  guint *reached;    /* by end */
  HaEnd *previous;   /* by end */
  GArray *arrivals;  /* the queue: ends at which a reversed bond arrives */
  HaEnd last_resort; /* at a store that would lose the causality it wants */
} Search;

static bool path_holds(Search *search, HaEnd last, HaEnd wanted) {
  if (search->reached[wanted] != search->round)
    return false;
  for (HaEnd end = last; end != HA_NONE; end = search->previous[end]) {
    search->work_left--;
    if (end == wanted)
      return true;
  }
  return false;
}

/* Continues the path that arrived at `arrival` along the bond of `exit`. */
static void extend(Search *search, HaEnd arrival, HaEnd exit) {
  search->work_left--;
  HaEnd next = ha_end_opposite(exit);
  if (search->fixed[ha_end_bond(exit)] || search->reached[next] == search->round ||
      path_holds(search, arrival, exit))
    return;
  search->reached[next] = search->round;
  search->previous[next] = arrival;
  g_array_append_val(search->arrivals, next);
}

static void extend_from_element(Search *search, HaEnd arrival, guint element, bool strong) {
  const HaElement *at = &search->board->graph->elements[element];
  for (guint k = 0; k < at->n_ports; k++) {
    HaEnd exit = ha_port_end(&at->ports[k]);
    if (exit != HA_NONE && ha_board_is_strong(search->board, exit) == strong)
      extend(search, arrival, exit);
  }
}

/* The visits return true when the path may end here. */
static bool visit_junction(Search *search, HaEnd arrival, guint junction) {
  const HaBondCount *tally = &search->board->tallies[junction];
  bool is_origin = junction == search->origin;
  if (ha_board_is_strong(search->board, arrival)) {
    if (tally->n_strong > (is_origin ? 2 : 1))
      return true;
    extend_from_element(search, arrival, junction, false);
  } else if (tally->n_strong == 0) {
    return !is_origin;
  } else if (tally->n_strong == 1) {
    extend(search, arrival, tally->strong_xor);
  } else {
    extend_from_element(search, arrival, junction, true);
  }
  return false;
}

static bool visit_store(Search *search, HaEnd arrival) {
  const HaBoard *board = search->board;
  if (board->strokes[ha_end_bond(arrival)] !=
      ha_wanted_stroke(board->graph, arrival, search->dependent))
    return true;
  if (search->last_resort == HA_NONE ||
      ha_end_element(board->graph, arrival) > ha_end_element(board->graph, search->last_resort))
    search->last_resort = arrival;
  return false;
}

static bool visit(Search *search, HaEnd arrival) {
  const HaGraph *graph = search->board->graph;
  guint element = ha_end_element(graph, arrival);
  HaKind kind = graph->elements[element].kind;
  if (ha_kind_is_junction(kind))
    return visit_junction(search, arrival, element);
  if (ha_kind_is_store(kind))
    return visit_store(search, arrival);
  HaEnd across = ha_end_across(graph, arrival);
  if (across == HA_NONE)
    return true;
  if (ha_board_is_broken(search->board, element))
    return element != search->origin;
  extend(search, arrival, across);
  return false;
}

static void begin_search(Search *search, guint origin) {
  search->round++;
  search->origin = origin;
  search->last_resort = HA_NONE;
  g_array_set_size(search->arrivals, 0);
}

static HaEnd find_path(Search *search) {
  for (guint i = 0; i < search->arrivals->len && search->work_left > 0; i++) {
    HaEnd arrival = g_array_index(search->arrivals, HaEnd, i);
    if (visit(search, arrival))
      return arrival;
  }
  return HA_NONE;
}

static void reverse_path(Search *search, HaEnd last) {
  for (HaEnd end = last; end != HA_NONE; end = search->previous[end]) {
    guint bond = ha_end_bond(end);
    ha_board_set(search->board, bond, ha_stroke_flipped(search->board->strokes[bond]));
  }
}

static void mend(Search *search, guint element) {
  while (search->work_left > 0 && ha_board_is_broken(search->board, element)) {
    begin_search(search, element);
    extend_from_element(search, HA_NONE, element, search->board->tallies[element].n_strong > 0);
    HaEnd last = find_path(search);
    if (last == HA_NONE)
      last = search->last_resort;
    if (last == HA_NONE)
      return;
    reverse_path(search, last);
  }
}

/* A store may have lost its causality to a choice that has since been taken back. */
static void restore_stores(Search *search) {
  const HaBoard *board = search->board;
  for (HaEnd end = 0; end < 2 * board->graph->n_bonds; end++) {
    if (!ha_kind_is_store(ha_end_kind(board->graph, end)) ||
        board->strokes[ha_end_bond(end)] == ha_wanted_stroke(board->graph, end, search->dependent))
      continue;
    begin_search(search, ha_end_element(board->graph, end));
    extend(search, HA_NONE, end);
    reverse_path(search, find_path(search));
  }
}

void ha_causality_repair(HaBoard *board, const bool *fixed, const bool *dependent) {
  const HaGraph *graph = board->graph;
  g_autofree guint *reached = g_new0(guint, 2 * graph->n_bonds);
  g_autofree HaEnd *previous = g_new(HaEnd, 2 * graph->n_bonds);
  g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(HaEnd));
  Search search = {
      .board = board,
      .fixed = fixed,
      .dependent = dependent,
      .work_left = LEAST_WORK + (gint64)WORK_PER_BOND * graph->n_bonds,
      .reached = reached,
      .previous = previous,
      .arrivals = arrivals,
  };
  for (guint element = 0; element < graph->n_elements; element++)
    mend(&search, element);
  if (search.round > 0)
    restore_stores(&search);
}
