#include "draw/placer.h"

#include "draw/space.h"

/* Prices, against 3 for a bond between neighbours. */
static const double LENGTH_COST = 3;
static const double SLANT_COST = 1.6;
static const double UPRIGHT_COST = 0.3;
static const double BACKWARD_COST = 0.5;
static const double HEADING_COST = 1.2;
static const double STRAYING_COST = 8;
static const double CROWDING_COST = 0.4;
static const double NARROW_COST = 5;
static const double CROSSING_COST = 14;
static const double SHORT_COST = 20;
static const double COVERING_COST = 60;
static const double SIGNAL_WEIGHT = 0.4;

static const double NARROW_COSINE = 0.9;
static const double SHORTEST_BOND = 56;
static const double PORT_NAME_ROOM = 24;
static const double BOND_CLEARANCE = 18;
/* A node claims this much room, for its label too. */
static const double LEAST_HALF_WIDTH = 50;
static const double LEAST_HALF_HEIGHT = 36;
static const double OUTLINE_MARGIN = 8;

enum {
  NEAR_RINGS = 2,
  MOST_LINKS = 24, /* of a hub, only the first few are priced */
};

struct HaPlacer {
  const HaScene *scene;
  const guint *needs;
  HaSpace *space;
  guint *node_handles, *link_handles; /* HA_NONE for what is not down */
  guint *far_tried;                   /* by node: how far the spiral round it is known to be full */
  double tangle;                      /* the crossings and coverings in the last price */
};

static guint *new_handles(guint count) {
  guint *handles = g_new(guint, count);
  for (guint i = 0; i < count; i++)
    handles[i] = HA_NONE;
  return handles;
}

HaPlacer *ha_placer_new(const HaScene *scene, const guint *needs) {
  HaPlacer *placer = g_new0(HaPlacer, 1);
  placer->scene = scene;
  placer->needs = needs;
  placer->space = ha_space_new();
  placer->node_handles = new_handles(scene->n_nodes);
  placer->link_handles = new_handles(scene->n_links);
  placer->far_tried = g_new0(guint, scene->n_nodes);
  return placer;
}

void ha_placer_free(HaPlacer *placer) {
  ha_space_free(placer->space);
  g_free(placer->node_handles);
  g_free(placer->link_handles);
  g_free(placer->far_tried);
  g_free(placer);
}

static HaBox footprint(const HaNode *node, HaPoint at) {
  return ha_box_around(at, MAX(node->half_width + OUTLINE_MARGIN, LEAST_HALF_WIDTH),
                       MAX(node->half_height + OUTLINE_MARGIN, LEAST_HALF_HEIGHT));
}

static HaBox keep_out(const HaNode *node, HaPoint at) {
  return ha_box_around(at, node->half_width + BOND_CLEARANCE, node->half_height + BOND_CLEARANCE);
}

bool ha_placer_holds(const HaPlacer *placer, guint node) {
  return placer->node_handles[node] != HA_NONE;
}

void ha_placer_put(HaPlacer *placer, guint index) {
  const HaScene *scene = placer->scene;
  const HaNode *node = &scene->nodes[index];
  placer->node_handles[index] =
      ha_space_add(placer->space, ha_shape_box(footprint(node, node->at), index));
  for (guint i = 0; i < node->n_links; i++) {
    guint link = node->links[i];
    guint other = ha_link_other_end(&scene->links[link], index);
    if (ha_placer_holds(placer, other))
      placer->link_handles[link] =
          ha_space_add(placer->space, ha_shape_segment(node->at, scene->nodes[other].at, link));
  }
}

static void release(HaPlacer *placer, guint *handle) {
  if (*handle != HA_NONE)
    ha_space_remove(placer->space, *handle);
  *handle = HA_NONE;
}

void ha_placer_lift(HaPlacer *placer, guint index) {
  const HaNode *node = &placer->scene->nodes[index];
  release(placer, &placer->node_handles[index]);
  for (guint i = 0; i < node->n_links; i++)
    release(placer, &placer->link_handles[node->links[i]]);
}

static double weight_of(const HaPlacer *placer, guint link) {
  return link < placer->scene->n_bonds ? 1 : SIGNAL_WEIGHT;
}

static guint needs_of(const HaPlacer *placer, guint node) {
  return placer->needs && node != HA_NONE ? MIN(placer->needs[node], 6) : 0;
}

/* What it costs to stand at a place, links aside. */
static double standing_cost(HaPlacer *placer, const HaRequest *request, HaPoint at) {
  HaBox own = footprint(request->node, at);
  HaBox around = ha_box_union(own, ha_box_around(at, 2 * HA_COLUMN - 1, HA_ROW - 1));
  guint count;
  const HaOutline *near = ha_space_near(placer->space, ha_shape_box(around, HA_NONE), &count);
  double cost = 0;
  for (guint i = 0; i < count; i++) {
    if (near[i].is_segment) {
      if (ha_segment_meets_box(near[i].a, near[i].b, keep_out(request->node, at)))
        placer->tangle += COVERING_COST * pow(weight_of(placer, near[i].owner), 2);
    } else if (ha_box_overlaps(ha_shape_bounds(&near[i]), own)) {
      return INFINITY;
    } else if (ha_box_overlaps(ha_shape_bounds(&near[i]), around)) {
      cost += CROWDING_COST * (needs_of(placer, request->index) + needs_of(placer, near[i].owner));
    }
  }
  return cost;
}

static bool is_narrow(HaPoint corner, HaPoint a, HaPoint b) {
  HaPoint one = ha_direction(corner, a);
  HaPoint other = ha_direction(corner, b);
  return one.x * other.x + one.y * other.y > NARROW_COSINE;
}

/* What a link from `at` to node `other` runs into. */
static double meeting_cost(HaPlacer *placer, HaPoint at, guint other, double weight) {
  const HaScene *scene = placer->scene;
  HaPoint end = scene->nodes[other].at;
  guint count;
  const HaOutline *near = ha_space_near(placer->space, ha_shape_segment(at, end, HA_NONE), &count);
  double cost = 0;
  for (guint i = 0; i < count; i++) {
    guint owner = near[i].owner;
    if (!near[i].is_segment) {
      const HaNode *node = &scene->nodes[owner];
      if (owner != other && ha_segment_meets_box(at, end, keep_out(node, node->at)))
        placer->tangle += COVERING_COST * weight * weight;
    } else if (scene->links[owner].from.node == other || scene->links[owner].to.node == other) {
      if (is_narrow(end, at, scene->nodes[ha_link_other_end(&scene->links[owner], other)].at))
        cost += NARROW_COST * weight * weight_of(placer, owner);
    } else if (ha_segments_cross(at, end, near[i].a, near[i].b)) {
      placer->tangle += CROSSING_COST * weight * weight_of(placer, owner);
    }
  }
  return cost;
}

static double room_taken(const HaNode *node, HaPoint direction) {
  double room = fabs(direction.x) * node->half_width + fabs(direction.y) * node->half_height;
  return room + (node->kind == HA_STATEMENT_INSTANCE ? PORT_NAME_ROOM * fabs(direction.x) : 0);
}

static double shape_cost(const HaNode *node, HaPoint at, const HaNode *other, double weight) {
  double across = fabs(other->at.x - at.x) / (2 * HA_COLUMN);
  double down = fabs(other->at.y - at.y) / HA_ROW;
  double cost = LENGTH_COST * sqrt(across * across + down * down);
  if (down > 0)
    cost += across > 0 ? SLANT_COST : UPRIGHT_COST;
  HaPoint direction = ha_direction(at, other->at);
  double visible =
      ha_point_distance(at, other->at) - room_taken(node, direction) - room_taken(other, direction);
  return weight * (cost + (visible < SHORTEST_BOND * sqrt(weight) ? SHORT_COST : 0));
}

typedef struct {
  double weight;
  guint other;
  bool outward;
} Tie;

/* The links to what is down already. */
static guint find_ties(const HaPlacer *placer, const HaRequest *request, Tie ties[MOST_LINKS]) {
  guint count = 0;
  if (request->index == HA_NONE && request->anchor != HA_NONE)
    ties[count++] = (Tie){1, request->anchor, ha_node_is_source(request->node)};
  for (guint i = 0; i < MIN(request->node->n_links, MOST_LINKS); i++) {
    const HaLink *link = &placer->scene->links[request->node->links[i]];
    guint other = ha_link_other_end(link, request->index);
    if (ha_placer_holds(placer, other))
      ties[count++] =
          (Tie){weight_of(placer, request->node->links[i]), other, link->to.node == other};
  }
  return count;
}

/* The parts that need no search come first, since they rule out most places. */
static double price(HaPlacer *placer, const HaRequest *request, HaPoint at, double limit) {
  const HaNode *nodes = placer->scene->nodes;
  Tie ties[MOST_LINKS + 1];
  guint n_ties = find_ties(placer, request, ties);
  double cost = 0;
  placer->tangle = 0;
  for (guint i = 0; i < n_ties; i++) {
    const HaNode *other = &nodes[ties[i].other];
    cost += shape_cost(request->node, at, other, ties[i].weight);
    if (ties[i].outward ? other->at.x < at.x : other->at.x > at.x)
      cost += BACKWARD_COST * ties[i].weight;
    for (guint k = 0; k < i; k++)
      if (ties[k].other != ties[i].other && is_narrow(at, other->at, nodes[ties[k].other].at))
        cost += NARROW_COST * ties[i].weight * ties[k].weight;
  }
  if (cost < limit)
    cost += standing_cost(placer, request, at);
  for (guint i = 0; i < n_ties && cost + placer->tangle < limit; i++)
    cost += meeting_cost(placer, at, ties[i].other, ties[i].weight);
  return cost + placer->tangle;
}

double ha_placer_cost(HaPlacer *placer, guint node, HaPoint at, double limit) {
  HaRequest request = {.node = &placer->scene->nodes[node], .index = node, .anchor = HA_NONE};
  return price(placer, &request, at, limit);
}

bool ha_placer_is_tangled(HaPlacer *placer, guint node) {
  ha_placer_cost(placer, node, placer->scene->nodes[node].at, INFINITY);
  return placer->tangle > 0;
}

typedef struct {
  HaPoint at;
  double cost;
} Offer;

static void consider(HaPlacer *placer, const HaRequest *request, HaPoint centre, int column,
                     int row, Offer *best) {
  HaPoint at = {centre.x + column * HA_COLUMN, centre.y + row * HA_ROW};
  HaPoint direction = ha_direction(centre, at);
  double cost =
      HEADING_COST * (1 - direction.x * request->heading.x - direction.y * request->heading.y);
  if (request->anchor == HA_NONE)
    cost = STRAYING_COST * ha_point_distance(centre, at) / HA_ROW;
  cost += price(placer, request, at, best->cost - cost);
  if (cost < best->cost)
    *best = (Offer){at, cost};
}

/* A ring is a row high and two columns wide. */
static void search_ring(HaPlacer *placer, const HaRequest *request, HaPoint centre, int ring,
                        Offer *best) {
  for (int row = -ring; row <= ring; row++) {
    int first = ABS(row) == ring ? 0 : 2 * ring - 1;
    for (int column = first; column <= 2 * ring; column++) {
      consider(placer, request, centre, column, row, best);
      if (column > 0)
        consider(placer, request, centre, -column, row, best);
    }
  }
}

/* Far from a hub nothing looks good, so the first free place will do. */
static HaPoint search_far(HaPlacer *placer, const HaRequest *request, HaPoint centre) {
  guint from_start = 0;
  guint *tried = request->anchor == HA_NONE ? &from_start : &placer->far_tried[request->anchor];
  for (;; (*tried)++) {
    /* Ring r of a square spiral begins at the square of 2r - 1. */
    int ring = (int)((sqrt(*tried + 1.0) + 1) / 2);
    int step = (int)*tried + 1 - (2 * ring - 1) * (2 * ring - 1);
    int side = step / (2 * ring);
    int along = step % (2 * ring) - ring;
    int columns[] = {along, ring, -along, -ring};
    int rows[] = {-ring, along, ring, -along};
    HaPoint at = {centre.x + columns[side] * 2 * HA_COLUMN, centre.y + rows[side] * HA_ROW};
    if (isfinite(standing_cost(placer, request, at)))
      return at;
  }
}

HaPoint ha_placer_find(HaPlacer *placer, const HaRequest *request) {
  bool anchored = request->anchor != HA_NONE;
  HaPoint centre = anchored ? placer->scene->nodes[request->anchor].at : request->around;
  Offer best = {centre, INFINITY};
  for (int ring = anchored; ring <= NEAR_RINGS; ring++)
    search_ring(placer, request, centre, ring, &best);
  return isfinite(best.cost) ? best.at : search_far(placer, request, centre);
}
