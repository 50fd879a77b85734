/* An assignment is a matching. Each bond has a vertex, matched with the end that receives the
 * effort. A 0-junction or TF is one vertex, since exactly one of its ends receives. Every other end
 * has a vertex of its own, which is matched inward when it does not receive: with its 1-junction,
 * with the other end of its GY, or with a spare vertex that stands for its store's wish. */
#include "causality/completion.h"

#include "causality/cover.h"
#include "causality/repair.h"

/* A bond's own, one for each end, and a spare for each end. The elements' vertices come last. */
enum { VERTICES_A_BOND = 5 };

typedef struct {
  const HaGraph *graph;
  const bool *dependent;
  const HaStroke *strokes;
  HaNeed *needs;
  guint *mates;
  GArray *edges;
} Network;

static guint end_vertex(const HaGraph *graph, HaEnd end) {
  return graph->n_bonds + end;
}

static guint spare_vertex(const HaGraph *graph, HaEnd end) {
  return 3 * graph->n_bonds + end;
}

static guint element_vertex(const HaGraph *graph, HaEnd end) {
  return VERTICES_A_BOND * graph->n_bonds + ha_end_element(graph, end);
}

static guint receiver_vertex(const HaGraph *graph, HaEnd end) {
  HaKind kind = ha_end_kind(graph, end);
  bool shared =
      kind == HA_KIND_ZERO || (kind == HA_KIND_TF && ha_end_across(graph, end) != HA_NONE);
  return shared ? element_vertex(graph, end) : end_vertex(graph, end);
}

static void join(Network *network, guint a, guint b, bool matched) {
  g_array_append_val(network->edges, ((HaCoverEdge){{a, b}}));
  if (matched && network->mates[a] == HA_NONE && network->mates[b] == HA_NONE) {
    network->mates[a] = b;
    network->mates[b] = a;
  }
}

bool ha_stroke_is_unwanted(const HaGraph *graph, HaEnd end, HaStroke stroke,
                           const bool *dependent) {
  return ha_kind_is_store(ha_end_kind(graph, end)) &&
         stroke == ha_stroke_flipped(ha_wanted_stroke(graph, end, dependent));
}

static void add_rule(Network *network, HaEnd end) {
  const HaGraph *graph = network->graph;
  HaKind kind = ha_end_kind(graph, end);
  guint own = receiver_vertex(graph, end);
  HaEnd across = ha_end_across(graph, end);
  bool gives = !ha_receives_effort(network->strokes, end);
  bool wishes_to_give =
      ha_stroke_is_unwanted(graph, end, ha_stroke_for(end, true), network->dependent);
  if (ha_kind_is_junction(kind) || across != HA_NONE || wishes_to_give)
    network->needs[own] = HA_NEED_MUST;
  else if (ha_kind_is_store(kind))
    network->needs[own] = HA_NEED_WISH;

  if (kind == HA_KIND_ONE) {
    network->needs[element_vertex(graph, end)] = HA_NEED_MUST;
    join(network, own, element_vertex(graph, end), gives);
  } else if (kind == HA_KIND_GY && across < end) {
    join(network, own, end_vertex(graph, across),
         gives && !ha_receives_effort(network->strokes, across));
  } else if (wishes_to_give) {
    network->needs[spare_vertex(graph, end)] = HA_NEED_WISH;
    join(network, own, spare_vertex(graph, end), gives);
  }
}

static HaStroke find_fixed(const HaGraph *graph, const HaStroke *given, guint bond) {
  HaStroke imposed = ha_imposed_stroke(graph, 2 * bond);
  return given[bond] ? given[bond] : imposed ? imposed : ha_imposed_stroke(graph, 2 * bond + 1);
}

static HaCost find_cost(const HaGraph *graph, const HaStroke *strokes, const bool *dependent) {
  HaCost cost = {0};
  HaBoard board;
  ha_board_init(&board, graph);
  for (guint bond = 0; bond < graph->n_bonds; bond++)
    ha_board_set(&board, bond, strokes[bond]);
  for (guint i = 0; i < graph->n_elements; i++)
    if (ha_board_is_broken(&board, i))
      cost.n_breaches += MAX(board.tallies[i].n_strong, 2) - 1;
  for (HaEnd end = 0; end < 2 * graph->n_bonds; end++) {
    HaStroke stroke = strokes[ha_end_bond(end)];
    cost.n_breaches += ha_imposed_stroke(graph, end) == ha_stroke_flipped(stroke);
    cost.n_unwanted += ha_stroke_is_unwanted(graph, end, stroke, dependent);
  }
  ha_board_clear(&board);
  return cost;
}

HaCost ha_complete_strokes(const HaGraph *graph, const HaStroke *given, const bool *dependent,
                           HaStroke *strokes) {
  guint n_vertices = VERTICES_A_BOND * graph->n_bonds + graph->n_elements;
  g_autofree HaNeed *needs = g_new0(HaNeed, n_vertices + 1);
  g_autofree guint *mates = g_new0(guint, n_vertices + 1);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(HaCoverEdge));
  Network network = {graph, dependent, strokes, needs, mates, edges};
  for (guint v = 0; v <= n_vertices; v++)
    mates[v] = HA_NONE;
  for (guint bond = 0; bond < graph->n_bonds; bond++) {
    HaStroke fixed = find_fixed(graph, given, bond);
    strokes[bond] = fixed ? fixed : strokes[bond];
    needs[bond] = HA_NEED_MUST;
    for (HaEnd end = 2 * bond; end < 2 * bond + 2; end++)
      if (!fixed || ha_receives_effort(strokes, end))
        join(&network, bond, receiver_vertex(graph, end), ha_receives_effort(strokes, end));
  }
  for (HaEnd end = 0; end < 2 * graph->n_bonds; end++)
    add_rule(&network, end);

  ha_cover_improve(n_vertices, needs, edges, mates);
  for (HaEnd end = 0; end < 2 * graph->n_bonds; end++)
    if (mates[ha_end_bond(end)] == receiver_vertex(graph, end))
      strokes[ha_end_bond(end)] = ha_stroke_for(end, true);
  return find_cost(graph, strokes, dependent);
}
