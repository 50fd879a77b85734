/* Each connected part grows outward from its longest path, a node at a time, at the cheapest
 * place. A small part with cycles or crossings is then annealed. */
#include "draw/layout.h"

#include "base/arena.h"
#include "draw/embedding.h"
#include "draw/placer.h"

enum {
  LARGEST_ANNEALED = 150, /* nodes */
  MOVES_A_NODE = 500,
  MOVES_IN_ALL = 120000, /* however many parts there are */
  FEWEST_CYCLES_OF_A_MESH = 7,
  LOOSE_NODES_A_ROW = 5,
  SEED = 1959,
};

static const double MESH_SPACING = 1.7; /* of the usual, so that one-ports fit in between */
static const double HOT = 7;
static const double WARM = 1.5;
static const double COLD = 0.15;

typedef struct {
  HaScene *scene;
  const bool *fixed;
  HaPlacer *placer;
  guint *needs; /* by node: its leaves that are still to be placed */
  bool *is_leaf;
  bool *done;            /* in a part that has been laid out */
  guint *parent, *depth; /* in the latest search */
  guint *visit;
  guint n_visits;
  GRand *random;
  guint moves_left;
  HaBox extent; /* of the positions so far */
  guint n_loose;
  double loose_y;
} Layout;

static guint item(const GArray *list, guint index) {
  return g_array_index(list, guint, index);
}

static GArray *new_list(void) {
  return g_array_new(FALSE, FALSE, sizeof(guint));
}

static guint neighbour(const Layout *layout, guint node, guint link) {
  return ha_link_other_end(&layout->scene->links[layout->scene->nodes[node].links[link]], node);
}

static guint count_bonds(const HaScene *scene, guint index) {
  const HaNode *node = &scene->nodes[index];
  guint count = 0;
  while (count < node->n_links && node->links[count] < scene->n_bonds)
    count++;
  return count;
}

static void find_leaves(Layout *layout) {
  const HaScene *scene = layout->scene;
  for (guint i = 0; i < scene->n_nodes; i++) {
    if (count_bonds(scene, i) != 1 || ha_node_is_junction(&scene->nodes[i]))
      continue;
    guint holder = neighbour(layout, i, 0);
    layout->is_leaf[i] = !layout->is_leaf[holder];
    layout->needs[holder] += layout->is_leaf[i] && !layout->fixed[i];
  }
}

typedef enum { ALONG_BACKBONE, ALONG_BONDS, ALONG_ALL } Way;

/* Extends `list` breadth first with all that can be reached from it, and notes from where. */
static void search(Layout *layout, GArray *list, Way way) {
  layout->n_visits++;
  for (guint i = 0; i < list->len; i++) {
    layout->visit[item(list, i)] = layout->n_visits;
    layout->parent[item(list, i)] = HA_NONE;
    layout->depth[item(list, i)] = 0;
  }
  for (guint i = 0; i < list->len; i++) {
    guint node = item(list, i);
    guint n_links =
        way == ALONG_ALL ? layout->scene->nodes[node].n_links : count_bonds(layout->scene, node);
    for (guint k = 0; k < n_links; k++) {
      guint next = neighbour(layout, node, k);
      if (layout->visit[next] == layout->n_visits ||
          (way == ALONG_BACKBONE && layout->is_leaf[next]))
        continue;
      layout->visit[next] = layout->n_visits;
      layout->parent[next] = node;
      layout->depth[next] = layout->depth[node] + 1;
      g_array_append_val(list, next);
    }
  }
}

static GArray *search_from(Layout *layout, guint start, Way way) {
  GArray *list = new_list();
  g_array_append_val(list, start);
  search(layout, list, way);
  return list;
}

static guint farthest_from(Layout *layout, guint start) {
  g_autoptr(GArray) reached = search_from(layout, start, ALONG_BACKBONE);
  return item(reached, reached->len - 1);
}

/* Positive if power mostly flows from `parent` to `node`. */
static int flow_between(const Layout *layout, guint parent, guint node) {
  const HaScene *scene = layout->scene;
  int flow = 0;
  for (guint k = 0, count = count_bonds(scene, node); k < count; k++) {
    const HaLink *bond = &scene->links[scene->nodes[node].links[k]];
    flow += (bond->from.node == parent) - (bond->to.node == parent);
  }
  return flow;
}

/* A longest path of the backbone, in the direction of its power. */
static GArray *find_spine(Layout *layout, guint member) {
  guint end = farthest_from(layout, farthest_from(layout, member));
  GArray *spine = new_list();
  int flow = 0;
  for (guint node = end; node != HA_NONE; node = layout->parent[node]) {
    g_array_append_val(spine, node);
    if (layout->parent[node] != HA_NONE)
      flow += flow_between(layout, layout->parent[node], node);
  }
  for (guint i = 0; flow > 0 && i < spine->len / 2; i++) {
    guint first = item(spine, i);
    g_array_index(spine, guint, i) = item(spine, spine->len - 1 - i);
    g_array_index(spine, guint, spine->len - 1 - i) = first;
  }
  return spine;
}

static void put(Layout *layout, guint node, HaPoint at) {
  layout->scene->nodes[node].at = at;
  ha_placer_put(layout->placer, node);
}

static void place_beside(Layout *layout, guint node, guint anchor, HaPoint heading) {
  HaRequest request = {&layout->scene->nodes[node], node, anchor, .heading = heading};
  put(layout, node, ha_placer_find(layout->placer, &request));
}

static void place_around(Layout *layout, guint node, HaPoint around) {
  HaRequest request = {&layout->scene->nodes[node], node, HA_NONE, .around = around};
  put(layout, node, ha_placer_find(layout->placer, &request));
}

static HaPoint below_all(const Layout *layout, guint rows) {
  if (ha_box_is_empty(layout->extent))
    return (HaPoint){0, 0};
  return (HaPoint){floor(layout->extent.left / HA_GRID) * HA_GRID,
                   ceil(layout->extent.bottom / HA_GRID) * HA_GRID + rows * HA_ROW};
}

static void extend(Layout *layout, const GArray *nodes) {
  for (guint i = 0; i < nodes->len; i++) {
    HaPoint at = layout->scene->nodes[item(nodes, i)].at;
    layout->extent = ha_box_union(layout->extent, ha_box_spanning(at, at));
    layout->done[item(nodes, i)] = true;
  }
}

/* A step from where it is, or a jump to beside a neighbour. */
static HaPoint propose(Layout *layout, guint index) {
  const HaNode *node = &layout->scene->nodes[index];
  HaPoint from = node->at;
  if (node->n_links > 0 && g_rand_boolean(layout->random)) {
    guint other = neighbour(layout, index, g_rand_int_range(layout->random, 0, (int)node->n_links));
    if (ha_placer_holds(layout->placer, other))
      from = layout->scene->nodes[other].at;
  }
  int reach = g_rand_int_range(layout->random, 0, 4) == 0 ? 2 : 1;
  int columns = g_rand_int_range(layout->random, -2 * reach - 1, 2 * reach + 2);
  int rows = g_rand_int_range(layout->random, -reach, reach + 1);
  return (HaPoint){from.x + columns * HA_COLUMN, from.y + rows * HA_ROW};
}

static void anneal(Layout *layout, const GArray *nodes, double temperature) {
  guint n_moves = MOVES_A_NODE * nodes->len;
  if (nodes->len > LARGEST_ANNEALED || n_moves > layout->moves_left)
    return;
  layout->moves_left -= n_moves;
  for (guint move = 0; move < n_moves; move++) {
    guint node = item(nodes, move % nodes->len);
    HaPoint at = layout->scene->nodes[node].at;
    double now = temperature * pow(COLD / temperature, (double)move / n_moves);
    ha_placer_lift(layout->placer, node);
    double bearable = ha_placer_cost(layout->placer, node, at, INFINITY) -
                      now * log(1 - g_rand_double(layout->random));
    HaPoint proposed = propose(layout, node);
    bool accepted = ha_placer_cost(layout->placer, node, proposed, bearable) < bearable;
    put(layout, node, accepted ? proposed : at);
  }
}

static bool is_tangled(Layout *layout, const GArray *nodes) {
  bool tangled = false;
  for (guint i = 0; i < nodes->len && !tangled; i++) {
    ha_placer_lift(layout->placer, item(nodes, i));
    tangled = ha_placer_is_tangled(layout->placer, item(nodes, i));
    ha_placer_put(layout->placer, item(nodes, i));
  }
  return tangled;
}

/* Where power enters or leaves the drawing. */
static bool is_terminal(const HaNode *leaf) {
  return ha_node_is_source(leaf) || leaf->kind == HA_STATEMENT_PORT;
}

static HaPoint leaf_heading(const Layout *layout, guint leaf) {
  if (!is_terminal(&layout->scene->nodes[leaf]))
    return (HaPoint){0, -0.1};
  return (HaPoint){2 * flow_between(layout, neighbour(layout, leaf, 0), leaf), 0};
}

/* Terminals choose first, so that they get the two ends. */
static void place_leaves(Layout *layout, const GArray *part) {
  for (int terminals = 1; terminals >= 0; terminals--) {
    for (guint i = 0; i < part->len; i++) {
      guint leaf = item(part, i);
      if (!ha_placer_holds(layout->placer, leaf) &&
          is_terminal(&layout->scene->nodes[leaf]) == terminals)
        place_beside(layout, leaf, neighbour(layout, leaf, 0), leaf_heading(layout, leaf));
    }
  }
}

/* Places the backbone that is reached from `start`, each branch going on the way it began. */
static void grow_backbone(Layout *layout, GArray *start) {
  const HaNode *nodes = layout->scene->nodes;
  search(layout, start, ALONG_BACKBONE);
  for (guint i = 0; i < start->len; i++) {
    guint node = item(start, i);
    if (ha_placer_holds(layout->placer, node))
      continue;
    guint parent = layout->parent[node];
    guint before = layout->parent[parent];
    HaPoint heading =
        before == HA_NONE ? (HaPoint){0.1, 0.1} : ha_direction(nodes[before].at, nodes[parent].at);
    place_beside(layout, node, parent, heading);
  }
}

static guint count_cycles(const Layout *layout, const GArray *part) {
  guint n_ends = 0;
  for (guint i = 0; i < part->len; i++)
    n_ends += count_bonds(layout->scene, item(part, i));
  return n_ends / 2 + 1 - part->len;
}

static GArray *select_nodes(const GArray *nodes, const bool *flags, bool wanted) {
  GArray *selected = new_list();
  for (guint i = 0; i < nodes->len; i++)
    if (flags[item(nodes, i)] == wanted)
      g_array_append_val(selected, g_array_index(nodes, guint, i));
  return selected;
}

/* A part is laid out on a sheet of its own, and then moved to below the others. */
static void move_below_all(Layout *layout, const GArray *part, HaPlacer *whole) {
  HaNode *nodes = layout->scene->nodes;
  HaPoint corner = {INFINITY, INFINITY};
  for (guint i = 0; i < part->len; i++) {
    HaPoint at = nodes[item(part, i)].at;
    corner = (HaPoint){MIN(corner.x, at.x), MIN(corner.y, at.y)};
    ha_placer_lift(layout->placer, item(part, i));
  }
  HaPoint target = below_all(layout, 1);
  for (guint i = 0; i < part->len; i++) {
    HaNode *node = &nodes[item(part, i)];
    node->at = (HaPoint){node->at.x + target.x - corner.x, node->at.y + target.y - corner.y};
    ha_placer_put(whole, item(part, i));
  }
}

static GArray *place_spine(Layout *layout, guint member) {
  GArray *spine = find_spine(layout, member);
  put(layout, item(spine, 0), (HaPoint){0, 0});
  for (guint i = 1; i < spine->len; i++)
    place_beside(layout, item(spine, i), item(spine, i - 1), (HaPoint){2, 0});
  return spine;
}

/* Each pivot is the node farthest from those before it. */
static void measure_from_pivots(Layout *layout, const GArray *backbone, HaPivotDistances *rows) {
  guint pivot = item(backbone, backbone->len - 1);
  for (guint k = 0; k < HA_N_PIVOTS; k++) {
    g_array_unref(search_from(layout, pivot, ALONG_BACKBONE));
    double farthest = -1;
    for (guint i = 0; i < backbone->len; i++) {
      double nearest = rows[i][k] = layout->depth[item(backbone, i)];
      for (guint j = 0; j < k; j++)
        nearest = MIN(nearest, rows[i][j]);
      if (nearest > farthest) {
        farthest = nearest;
        pivot = item(backbone, i);
      }
    }
  }
}

/* The direction that turns the bonds most nearly level or upright, and has power flow mostly to the
 * right. It is as long as the mean bond. */
static HaPoint find_grain(const Layout *layout, const GArray *backbone) {
  const HaNode *nodes = layout->scene->nodes;
  HaPoint sum = {0, 0};
  HaPoint flow = {0, 0};
  double length = 0;
  for (guint i = 1; i < backbone->len; i++) {
    guint node = item(backbone, i);
    HaPoint at = nodes[node].at;
    HaPoint before = nodes[layout->parent[node]].at;
    flow = ha_point_along(flow, ha_direction(before, at),
                          flow_between(layout, layout->parent[node], node));
    double angle = 4 * atan2(at.y - before.y, at.x - before.x);
    sum = ha_point_along(sum, (HaPoint){cos(angle), sin(angle)}, ha_point_distance(before, at));
    length += ha_point_distance(before, at) / (backbone->len - 1);
  }
  double angle = atan2(sum.y, sum.x) / 4;
  length = copysign(length, flow.x * cos(angle) + flow.y * sin(angle));
  return (HaPoint){length * cos(angle), length * sin(angle)};
}

/* A backbone with many cycles has no spine worth the name, so it is placed from a map. */
static GArray *place_mesh(Layout *layout, guint member) {
  HaNode *nodes = layout->scene->nodes;
  GArray *backbone = search_from(layout, member, ALONG_BACKBONE);
  g_autofree HaPivotDistances *rows = g_new(HaPivotDistances, backbone->len);
  g_autofree HaPoint *points = g_new(HaPoint, backbone->len);
  measure_from_pivots(layout, backbone, rows);
  ha_embed(rows, backbone->len, points);
  for (guint i = 0; i < backbone->len; i++)
    nodes[item(backbone, i)].at = points[i];
  g_array_unref(search_from(layout, member, ALONG_BACKBONE));
  HaPoint grain = find_grain(layout, backbone);
  double scale = MESH_SPACING / fmax(grain.x * grain.x + grain.y * grain.y, G_MINFLOAT);
  for (guint i = 0; i < backbone->len; i++) {
    double across = scale * (points[i].x * grain.x + points[i].y * grain.y);
    double down = scale * (points[i].y * grain.x - points[i].x * grain.y);
    place_around(layout, item(backbone, i),
                 (HaPoint){round(2 * across) * HA_COLUMN, round(down) * HA_ROW});
  }
  return backbone;
}

/* `backbone` holds what is down already. */
static void grow_part(Layout *layout, const GArray *part, GArray *backbone) {
  grow_backbone(layout, backbone);
  g_autoptr(GArray) free_backbone = select_nodes(backbone, layout->fixed, false);
  guint n_cycles = count_cycles(layout, part);
  if (n_cycles > 0 || is_tangled(layout, free_backbone))
    anneal(layout, free_backbone, n_cycles < FEWEST_CYCLES_OF_A_MESH ? HOT : WARM);
  for (guint i = 0; i < backbone->len; i++)
    layout->needs[item(backbone, i)] = 0;
  place_leaves(layout, part);
  g_autoptr(GArray) movable = select_nodes(part, layout->fixed, false);
  if (n_cycles > 0 || is_tangled(layout, movable))
    anneal(layout, movable, WARM);
}

/* The parts that hold a fixed node grow from there; the others wait until those are done. */
static void lay_out_parts(Layout *layout, bool anchored) {
  g_autoptr(HaPlacer) sheet = anchored ? NULL : ha_placer_new(layout->scene, layout->needs);
  for (guint i = 0; i < layout->scene->n_nodes; i++) {
    if (layout->done[i] || layout->fixed[i] != anchored || count_bonds(layout->scene, i) == 0)
      continue;
    g_autoptr(GArray) part = search_from(layout, i, ALONG_BONDS);
    if (anchored) {
      g_autoptr(GArray) start = select_nodes(part, layout->fixed, true);
      grow_part(layout, part, start);
    } else {
      HaPlacer *whole = layout->placer;
      layout->placer = sheet;
      guint member = layout->is_leaf[i] ? neighbour(layout, i, 0) : i;
      bool is_mesh = count_cycles(layout, part) >= FEWEST_CYCLES_OF_A_MESH;
      g_autoptr(GArray) start = is_mesh ? place_mesh(layout, member) : place_spine(layout, member);
      grow_part(layout, part, start);
      move_below_all(layout, part, whole);
      layout->placer = whole;
    }
    extend(layout, part);
  }
}

/* Places whatever signal lines lead to from `start`, which is down. Those before `first_movable`
 * in it stay where they are. */
static void grow_signals(Layout *layout, GArray *start, guint first_movable) {
  search(layout, start, ALONG_ALL);
  g_autoptr(GArray) added = new_list();
  for (guint i = first_movable; i < start->len; i++) {
    guint node = item(start, i);
    if (!ha_placer_holds(layout->placer, node))
      place_beside(layout, node, layout->parent[node], (HaPoint){0, -0.1});
    g_array_append_val(added, node);
  }
  if (added->len > 1)
    anneal(layout, added, WARM);
  extend(layout, added);
}

/* What nothing leads to goes in rows at the bottom. */
static void place_loose(Layout *layout, guint node) {
  if (layout->scene->nodes[node].n_links > 0)
    layout->n_loose = 0;
  guint column = layout->n_loose++ % LOOSE_NODES_A_ROW;
  HaPoint at = below_all(layout, 1);
  if (column == 0)
    layout->loose_y = at.y;
  place_around(layout, node, (HaPoint){at.x + column * 2 * HA_COLUMN, layout->loose_y});
  g_autoptr(GArray) start = new_list();
  g_array_append_val(start, node);
  grow_signals(layout, start, 0);
}

static GArray *list_placed(const Layout *layout) {
  GArray *placed = new_list();
  for (guint i = 0; i < layout->scene->n_nodes; i++)
    if (ha_placer_holds(layout->placer, i))
      g_array_append_val(placed, i);
  return placed;
}

void ha_layout_scene(HaScene *scene, const bool *fixed) {
  g_autoptr(HaArena) arena = ha_arena_new();
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  guint *needs = ha_arena_array(arena, guint, scene->n_nodes);
  g_autoptr(HaPlacer) placer = ha_placer_new(scene, needs);
  Layout layout = {
      .scene = scene,
      .fixed = fixed,
      .placer = placer,
      .needs = needs,
      .is_leaf = ha_arena_array(arena, bool, scene->n_nodes),
      .done = ha_arena_array(arena, bool, scene->n_nodes),
      .parent = ha_arena_array(arena, guint, scene->n_nodes),
      .depth = ha_arena_array(arena, guint, scene->n_nodes),
      .visit = ha_arena_array(arena, guint, scene->n_nodes),
      .random = random,
      .moves_left = MOVES_IN_ALL,
      .extent = HA_BOX_EMPTY,
  };
  find_leaves(&layout);
  for (guint i = 0; i < scene->n_nodes; i++) {
    if (fixed[i]) {
      ha_placer_put(placer, i);
      layout.extent = ha_box_union(layout.extent, ha_box_around(scene->nodes[i].at, 0, 0));
    }
  }
  lay_out_parts(&layout, true);
  lay_out_parts(&layout, false);
  g_autoptr(GArray) placed = list_placed(&layout);
  grow_signals(&layout, placed, placed->len);
  for (guint i = 0; i < scene->n_nodes; i++)
    if (!ha_placer_holds(placer, i))
      place_loose(&layout, i);
}

static HaPoint find_for_newcomer(const HaScene *scene, const HaRequest *request) {
  g_autoptr(HaPlacer) placer = ha_placer_new(scene, NULL);
  for (guint i = 0; i < scene->n_nodes; i++)
    ha_placer_put(placer, i);
  return ha_placer_find(placer, request);
}

HaPoint ha_layout_beside(const HaScene *scene, const HaNode *anchor, const HaNode *newcomer) {
  /* One-ports take the right last, since that is where the graph will go on. */
  HaPoint heading = ha_node_is_source(newcomer) ? (HaPoint){-1, 0} : (HaPoint){-0.3, -0.01};
  if (ha_node_is_junction(newcomer) || ha_node_is_two_port(newcomer) ||
      (!ha_node_is_junction(anchor) && !ha_node_is_source(newcomer)))
    heading = (HaPoint){1, 0};
  HaRequest request = {newcomer, HA_NONE, anchor - scene->nodes, .heading = heading};
  return find_for_newcomer(scene, &request);
}

HaPoint ha_layout_near(const HaScene *scene, HaPoint wish, const HaNode *newcomer) {
  return find_for_newcomer(scene, &(HaRequest){newcomer, HA_NONE, HA_NONE, .around = wish});
}

const HaNode *ha_layout_in_the_way(const HaScene *scene, const HaNode *anchor,
                                   const HaNode *newcomer) {
  if (!ha_node_is_junction(newcomer) && !ha_node_is_two_port(newcomer))
    return NULL;
  guint index = anchor - scene->nodes;
  for (guint i = 0, count = count_bonds(scene, index); i < count; i++) {
    const HaNode *node = &scene->nodes[ha_link_other_end(&scene->links[anchor->links[i]], index)];
    bool is_one_port = node->kind == HA_STATEMENT_ELEMENT && node->n_links == 1 &&
                       !ha_node_is_junction(node) && !ha_node_is_two_port(node);
    if (is_one_port && node->at.x == anchor->at.x + 2 * HA_COLUMN && node->at.y == anchor->at.y)
      return node;
  }
  return NULL;
}
