/* Sizes the nodes, routes the links between them, and finds each label a place of its own. */
#include "draw/scene-private.h"
#include "draw/space.h"

#include <string.h>

static const double GLYPH_HALF_HEIGHT = 9;
static const double PORT_RADIUS = 5;
static const double SIGNAL_HALF_HEIGHT = 12;
static const double SIGNAL_PADDING = 10;
static const double INSTANCE_HALF_HEIGHT = 28;
static const double INSTANCE_PADDING = 18;
static const double NOTE_PADDING = 8;
static const double GLYPH_GAP = 9;   /* between a letter and a bond */
static const double WIDEST_FAN = 40; /* how far from a node its bonds may begin, to keep apart */
static const double OUTLINE_GAP = 4;
static const double PARALLEL_SPACING = 20;
static const double LABEL_GAP = 4;
static const double LABEL_CLEARANCE = 2;
static const double MARK_MARGIN = 9; /* room for the ring round a marked element */

static const double WORD_SPACE =
    5; /* more to each side of a label, so that two do not read as one */

enum { SIGNAL_PIECES = 8, MOST_FANNED = 12 };

static bool has_outline(const HaNode *node) {
  return node->kind != HA_STATEMENT_ELEMENT;
}

void ha_node_measure(HaNode *node, HaLettering *lettering) {
  if (ha_node_is_note(node)) {
    node->name_text = ha_lettering_get(lettering, HA_FACE_NOTE, node->name);
    node->half_width = node->name_text->width / 2 + NOTE_PADDING;
    node->half_height = node->name_text->height / 2 + NOTE_PADDING / 2;
    return;
  }
  node->name_text = ha_lettering_get(lettering, HA_FACE_NAME, node->name);
  node->detail_text =
      node->detail ? ha_lettering_get(lettering, HA_FACE_DETAIL, node->detail) : NULL;
  if (node->kind == HA_STATEMENT_ELEMENT) {
    g_autofree char *glyph =
        g_strconcat(node->modulated ? "M" : "", ha_kind_info(node->element)->keyword, NULL);
    node->glyph_text = ha_lettering_get(lettering, HA_FACE_GLYPH, glyph);
    node->half_width = MAX(node->glyph_text->width / 2, PORT_RADIUS);
    node->half_height = GLYPH_HALF_HEIGHT;
  } else if (node->kind == HA_STATEMENT_PORT) {
    node->half_width = node->half_height = PORT_RADIUS;
  } else if (node->kind == HA_STATEMENT_INSTANCE) {
    double width = MAX(node->name_text->width, node->detail_text ? node->detail_text->width : 0);
    node->half_width = MAX(width * 0.58 + INSTANCE_PADDING, 1.5 * INSTANCE_HALF_HEIGHT);
    node->half_height = INSTANCE_HALF_HEIGHT;
  } else {
    if (node->kind == HA_STATEMENT_STATE)
      node->glyph_text = ha_lettering_get(lettering, HA_FACE_NAME, "∫  ");
    double width = node->name_text->width + (node->glyph_text ? node->glyph_text->width : 0);
    node->half_width = MAX(width / 2 + SIGNAL_PADDING, SIGNAL_HALF_HEIGHT + OUTLINE_GAP);
    node->half_height = SIGNAL_HALF_HEIGHT;
  }
}

static bool is_ringed(const HaNode *node) {
  return node->findings.marks & (HA_MARK_DERIVATIVE | HA_MARK_FREE_CHOICE);
}

HaPoint ha_node_rim(const HaNode *node, HaPoint target) {
  HaPoint direction = ha_direction(node->at, target);
  double gap = has_outline(node) ? OUTLINE_GAP : GLYPH_GAP;
  if (is_ringed(node))
    gap = MARK_MARGIN + OUTLINE_GAP;
  double across = fabs(direction.x) / (MAX(node->half_width, node->half_height) + gap);
  double down = fabs(direction.y) / (node->half_height + gap);
  /* An ellipse, or for letters and boxes the squarer curve of the fourth powers. */
  double scale = node->kind == HA_STATEMENT_INSTANCE ? hypot(across, down)
                                                     : sqrt(hypot(across * across, down * down));
  double most = ha_point_distance(node->at, target) * 0.9;
  return ha_point_along(node->at, direction, MIN(1 / scale, most));
}

HaPoint ha_link_point(const HaLink *link, double fraction) {
  return ha_point_between(ha_point_between(link->from.at, link->bend, fraction),
                          ha_point_between(link->bend, link->to.at, fraction), fraction);
}

/* Where bonds leave a node at a narrow angle, they begin farther out, so that their strokes and
 * half-arrows keep apart. */
static HaPoint bond_end(const HaScene *scene, guint index, guint other, HaPoint toward) {
  const HaNode *node = &scene->nodes[index];
  HaPoint direction = ha_direction(node->at, toward);
  double distance = ha_point_distance(node->at, ha_node_rim(node, toward));
  double most = MIN(WIDEST_FAN, ha_point_distance(node->at, toward) / 3);
  for (guint i = 0; i < MIN(node->n_links, MOST_FANNED) && node->links[i] < scene->n_bonds; i++) {
    const HaNode *third = &scene->nodes[ha_link_other_end(&scene->links[node->links[i]], index)];
    HaPoint beside = ha_direction(node->at, third->at);
    double cosine = direction.x * beside.x + direction.y * beside.y;
    if (third != &scene->nodes[other] && cosine > 0 && cosine < 1) {
      double needed = (HA_STROKE_REACH + LABEL_CLEARANCE) * sqrt((1 + cosine) / (1 - cosine));
      distance = MAX(distance, MIN(needed, most));
    }
  }
  return ha_point_along(node->at, direction, distance);
}

static void route_bond(const HaScene *scene, HaLink *bond) {
  const HaNode *from = &scene->nodes[bond->from.node];
  const HaNode *to = &scene->nodes[bond->to.node];
  if (!ha_point_is_zero(bond->corner)) {
    bond->bend = ha_point_along(ha_link_middle(scene, bond), bond->corner, 1);
    bond->from.at = bond_end(scene, bond->from.node, bond->to.node, bond->bend);
    bond->to.at = bond_end(scene, bond->to.node, bond->from.node, bond->bend);
    return;
  }
  HaPoint side = ha_lower_side(ha_direction(from->at, to->at));
  bond->from.at =
      ha_point_along(bond_end(scene, bond->from.node, bond->to.node, to->at), side, bond->lane);
  bond->to.at =
      ha_point_along(bond_end(scene, bond->to.node, bond->from.node, from->at), side, bond->lane);
  bond->bend = ha_point_between(bond->from.at, bond->to.at, 0.5);
}

/* Bonds between the same two nodes run side by side. */
static void route_bonds(HaScene *scene) {
  g_autofree guint *total = g_new0(guint, scene->n_nodes);
  g_autofree guint *routed = g_new0(guint, scene->n_nodes);
  for (guint i = 0; i < scene->n_nodes; i++) {
    const HaNode *node = &scene->nodes[i];
    for (guint k = 0; k < node->n_links && node->links[k] < scene->n_bonds; k++)
      total[ha_link_other_end(&scene->links[node->links[k]], i)]++;
    for (guint k = 0; k < node->n_links && node->links[k] < scene->n_bonds; k++) {
      HaLink *bond = &scene->links[node->links[k]];
      guint other = ha_link_other_end(bond, i);
      if (other > i) {
        bond->lane = (routed[other] - (total[other] - 1) / 2.0) * PARALLEL_SPACING;
        bond->corner = bond->corner_given ? bond->corner : (HaPoint){0, 0};
        route_bond(scene, bond);
      }
      if (++routed[other] == total[other])
        routed[other] = total[other] = 0;
    }
  }
}

/* A box in the way counts for more than a line. */
static guint count_obstacles(HaSpace *space, HaOutline shape, guint except, guint or_except) {
  guint n_near;
  guint count = 0;
  const HaOutline *near = ha_space_near(space, shape, &n_near);
  for (guint i = 0; i < n_near; i++) {
    bool excepted =
        near[i].owner != HA_NONE && (near[i].owner == except || near[i].owner == or_except);
    if (!excepted && ha_shapes_meet(&shape, &near[i]))
      count += near[i].is_segment ? 1 : 3;
  }
  return count;
}

static guint count_covered(HaSpace *space, const HaLink *bond) {
  return count_obstacles(space, ha_shape_segment(bond->from.at, bond->bend, HA_NONE),
                         bond->from.node, bond->to.node) +
         count_obstacles(space, ha_shape_segment(bond->bend, bond->to.at, HA_NONE), bond->from.node,
                         bond->to.node);
}

static void route_arc(const HaScene *scene, HaLink *link) {
  link->bend = ha_point_along(ha_link_middle(scene, link), link->corner, 1);
  link->from.at = ha_node_rim(&scene->nodes[link->from.node], link->bend);
  link->to.at = ha_node_rim(&scene->nodes[link->to.node], link->bend);
}

static void bend_link(const HaScene *scene, HaLink *link, double depth) {
  HaPoint side =
      ha_lower_side(ha_direction(scene->nodes[link->from.node].at, scene->nodes[link->to.node].at));
  link->corner = ha_point_along((HaPoint){0, 0}, side, depth);
  route_arc(scene, link);
}

/* A bond that ran through a third node would seem to end there, so it goes round a corner. The
 * space holds only nodes as yet. */
static void avoid_nodes(const HaScene *scene, HaSpace *space, HaLink *bond) {
  static const double DEPTHS[] = {70, -70, 100, -100, 140, -140};
  if (bond->corner_given || count_covered(space, bond) == 0)
    return;
  for (guint i = 0; i < G_N_ELEMENTS(DEPTHS); i++) {
    HaLink bent = *bond;
    bend_link(scene, &bent, DEPTHS[i]);
    if (count_covered(space, &bent) == 0) {
      /* Parallel bonds stay side by side. */
      bend_link(scene, bond, DEPTHS[i] + bond->lane);
      route_bond(scene, bond);
      return;
    }
  }
}

/* With room for a stroke at either end, so that labels keep still when the causality changes. */
static void occupy_with_bond(HaSpace *space, const HaLink *bond) {
  HaPoint ends[] = {bond->from.at, bond->to.at};
  for (guint i = 0; i < G_N_ELEMENTS(ends); i++) {
    HaPoint side = ha_lower_side(ha_direction(ends[i], bond->bend));
    ha_space_add(space, ha_shape_segment(ends[i], bond->bend, HA_NONE));
    ha_space_add(space, ha_shape_segment(ha_point_along(ends[i], side, -HA_STROKE_REACH),
                                         ha_point_along(ends[i], side, HA_STROKE_REACH), HA_NONE));
  }
  HaPoint barb = ha_barb_tip(bond->to.at, ha_direction(bond->to.at, bond->bend));
  ha_space_add(space, ha_shape_segment(bond->to.at, barb, HA_NONE));
}

static HaOutline signal_piece(const HaLink *line, guint piece) {
  return ha_shape_segment(ha_link_point(line, (double)piece / SIGNAL_PIECES),
                          ha_link_point(line, (piece + 1.0) / SIGNAL_PIECES), HA_NONE);
}

/* Takes the flattest arc that meets the least. Small boxes at its middle and head find a line that
 * it would lie along, which it does not cross. */
static void route_signal(const HaScene *scene, HaSpace *space, HaLink *line) {
  static const double BOWS[] = {0, -50, 50, -90, 90, -140, 140, -200, 200};
  double best_bow = 0;
  guint fewest = G_MAXUINT;
  for (guint i = 0; i < G_N_ELEMENTS(BOWS) && fewest > 0; i++) {
    bend_link(scene, line, BOWS[i]);
    HaBox middle = ha_box_around(ha_link_point(line, 0.5), LABEL_GAP, LABEL_GAP);
    HaBox head = ha_box_around(line->to.at, LABEL_GAP, LABEL_GAP);
    guint count = 2 * count_obstacles(space, ha_shape_box(middle, HA_NONE), HA_NONE, HA_NONE) +
                  count_obstacles(space, ha_shape_box(head, HA_NONE), line->to.node, HA_NONE);
    for (guint k = 0; k < SIGNAL_PIECES && count < fewest; k++)
      count += count_obstacles(space, signal_piece(line, k), line->from.node, line->to.node);
    if (count < fewest) {
      fewest = count;
      best_bow = BOWS[i];
    }
  }
  bend_link(scene, line, best_bow);
  for (guint k = 0; k < SIGNAL_PIECES; k++)
    ha_space_add(space, signal_piece(line, k));
}

/* The first of the boxes that meets the least. */
static guint claim_clearest(HaSpace *space, const HaBox *boxes, guint n_boxes, guint owner) {
  guint best = 0;
  guint fewest = G_MAXUINT;
  for (guint i = 0; i < n_boxes && fewest > 0; i++) {
    HaOutline shape = ha_shape_box(ha_box_grow(boxes[i], LABEL_CLEARANCE), HA_NONE);
    guint count = count_obstacles(space, shape, owner, HA_NONE);
    if (count < fewest) {
      fewest = count;
      best = i;
    }
  }
  HaBox claimed = boxes[best];
  claimed.left -= WORD_SPACE;
  claimed.right += WORD_SPACE;
  ha_space_add(space, ha_shape_box(claimed, HA_NONE));
  return best;
}

static void place_port_label(HaScene *scene, HaSpace *space, HaLinkEnd *end, HaPoint far_end) {
  enum { N_STEPS = 4 };
  if (!end->port)
    return;
  bool numbered = scene->nodes[end->node].kind == HA_STATEMENT_ELEMENT &&
                  g_str_has_prefix(end->port, "port") && g_ascii_isdigit(end->port[strlen("port")]);
  end->port_text = ha_lettering_get(scene->lettering, HA_FACE_DETAIL,
                                    end->port + (numbered ? strlen("port") : 0));
  double half_width = end->port_text->width / 2;
  double half_height = end->port_text->height / 2;
  HaPoint along = ha_direction(end->at, far_end);
  HaPoint side = ha_lower_side(along);
  double length = fabs(along.x) * half_width + fabs(along.y) * half_height + LABEL_GAP;
  double breadth = fabs(side.x) * half_width + fabs(side.y) * half_height + LABEL_GAP;
  HaBox boxes[2 * N_STEPS];
  for (guint i = 0; i < G_N_ELEMENTS(boxes); i++) {
    guint distance = i / 2;
    HaPoint foot = ha_point_along(end->at, along, length + distance * HA_STROKE_REACH);
    boxes[i] = ha_box_around(ha_point_along(foot, side, i % 2 ? breadth : -breadth), half_width,
                             half_height);
  }
  end->port_label = boxes[claim_clearest(space, boxes, G_N_ELEMENTS(boxes), HA_NONE)];
}

/* The effort goes above or to the left and the flow opposite, as textbooks have them. */
static void place_tag(HaSpace *space, HaLink *bond, HaTagKind kind) {
  static const double PLACES[] = {0, -0.3, 0.3, -0.6, 0.6}; /* from the bend toward an end */
  static const double SIDES[HA_N_TAGS][2] = {{-1, -1}, {1, 1}, {-1, 1}, {-1, 1}};
  static const double POWER_CLEARANCE = 7; /* for the band and its arrow */
  enum { N_PLACES = G_N_ELEMENTS(PLACES) };
  HaTag *tag = &bond->tags[kind];
  double half_width = tag->text->width / 2;
  double half_height = tag->text->height / 2;
  HaBox boxes[2 * 2 * N_PLACES];
  for (guint i = 0; i < G_N_ELEMENTS(boxes); i++) {
    double place = PLACES[i / 2 % N_PLACES];
    HaPoint end = place < 0 ? bond->from.at : bond->to.at;
    HaPoint side = ha_lower_side(ha_direction(bond->bend, end));
    double breadth = fabs(side.x) * half_width + fabs(side.y) * half_height +
                     (kind == HA_TAG_POWER ? POWER_CLEARANCE : 0) +
                     (i < 2 * N_PLACES ? LABEL_GAP : 2 * LABEL_GAP + tag->text->height);
    HaPoint foot = ha_point_between(bond->bend, end, fabs(place));
    boxes[i] = ha_box_around(ha_point_along(foot, side, SIDES[kind][i % 2] * breadth), half_width,
                             half_height);
  }
  tag->box = boxes[claim_clearest(space, boxes, G_N_ELEMENTS(boxes), HA_NONE)];
}

static void place_tags(HaSpace *space, HaLink *bond) {
  for (HaTagKind kind = 0; kind < HA_N_TAGS; kind++)
    if (bond->tags[kind].text)
      place_tag(space, bond, kind);
}

typedef struct {
  int x, y; /* from the node */
} Bearing;

enum { N_BEARINGS = 8, N_DISTANCES = 2 };

static const Bearing *label_bearings(const HaNode *node) {
  static const Bearing BESIDE[N_BEARINGS] = {{1, 0},  {-1, 0},  {0, 1}, {0, -1},
                                             {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
  static const Bearing CORNERS[N_BEARINGS] = {{0, 1},   {0, -1}, {1, -1}, {1, 1},
                                              {-1, -1}, {-1, 1}, {1, 0},  {-1, 0}};
  return ha_node_is_junction(node) ? CORNERS : BESIDE;
}

static bool has_colon(const HaNode *node, Bearing bearing) {
  return bearing.y == 0 && node->kind == HA_STATEMENT_ELEMENT && !ha_node_is_junction(node);
}

static HaBox label_box(const HaNode *node, Bearing bearing, bool with_detail, double gap) {
  const HaText *name = node->name_text;
  double width = MAX(name->width, with_detail ? node->detail_text->width : 0);
  double height = name->height + (with_detail ? node->detail_text->height : 0);
  if (has_colon(node, bearing))
    gap += HA_COLON_WIDTH - LABEL_GAP + MAX(node->half_height - node->half_width, 0) / 2;
  else
    gap += LABEL_CLEARANCE + (bearing.y == 0 ? LABEL_GAP : 0);
  if (is_ringed(node))
    gap += MARK_MARGIN;
  HaPoint centre = {node->at.x + bearing.x * (node->half_width + gap + width / 2),
                    node->at.y + bearing.y * (node->half_height + gap + height / 2)};
  if (bearing.y == 0)
    centre.y += (height - name->height) / 2;
  return ha_box_around(centre, width / 2, height / 2);
}

void ha_node_move_label(HaNode *node, HaPoint offset) {
  node->label_has_detail = node->detail_text != NULL;
  HaBox box = label_box(node, (Bearing){0, 1}, node->label_has_detail, 0);
  HaPoint centre = ha_point_along(node->at, offset, 1);
  node->label = ha_box_shift(box, ha_point_minus(centre, ha_box_centre(box)));
  node->label_side = HA_LABEL_APART;
}

static void claim_given_labels(HaScene *scene, HaSpace *space) {
  for (guint i = 0; i < scene->n_nodes; i++) {
    HaNode *node = &scene->nodes[i];
    if (!ha_point_is_zero(node->label_offset)) {
      ha_node_move_label(node, node->label_offset);
      claim_clearest(space, &node->label, 1, i);
    }
  }
}

/* Tries each bearing close by and then farther out, and only then leaves out the value. */
static void place_label(HaSpace *space, HaNode *node, guint index) {
  enum { N_PLACES = N_BEARINGS * N_DISTANCES };
  if (!ha_statement_kind_has_label(node->kind) || !ha_point_is_zero(node->label_offset))
    return;
  const Bearing *bearings = label_bearings(node);
  guint n_with_detail = node->detail_text ? N_PLACES : 0;
  HaBox boxes[2 * N_PLACES];
  for (guint i = 0; i < n_with_detail + N_PLACES; i++) {
    double gap = i % N_PLACES < N_BEARINGS ? LABEL_GAP : 3 * LABEL_GAP;
    boxes[i] = label_box(node, bearings[i % N_BEARINGS], i < n_with_detail, gap);
  }
  guint best = claim_clearest(space, boxes, n_with_detail + N_PLACES, index);
  Bearing bearing = bearings[best % N_BEARINGS];
  node->label = boxes[best];
  node->label_has_detail = best < n_with_detail;
  if (has_colon(node, bearing))
    node->label_side = bearing.x > 0 ? HA_LABEL_AFTER : HA_LABEL_BEFORE;
  else
    node->label_side = HA_LABEL_APART;
}

static HaBox find_bounds(const HaScene *scene) {
  HaBox bounds = HA_BOX_EMPTY;
  for (guint i = 0; i < scene->n_nodes; i++) {
    const HaNode *node = &scene->nodes[i];
    bounds = ha_box_union(bounds, ha_box_grow(ha_node_body(node), MARK_MARGIN));
    if (node->label_side != HA_LABEL_NONE)
      bounds = ha_box_union(bounds, node->label);
  }
  for (guint i = 0; i < scene->n_links; i++)
    bounds = ha_box_union(bounds,
                          ha_box_around(i < scene->n_bonds ? scene->links[i].bend
                                                           : ha_link_point(&scene->links[i], 0.5),
                                        0, 0));
  for (guint i = 0; i < scene->n_bonds; i++)
    for (HaTagKind kind = 0; kind < HA_N_TAGS; kind++)
      if (scene->links[i].tags[kind].text)
        bounds = ha_box_union(bounds, scene->links[i].tags[kind].box);
  return bounds;
}

void ha_scene_arrange(HaScene *scene) {
  g_autoptr(HaSpace) space = ha_space_new();
  for (guint i = 0; i < scene->n_nodes; i++) {
    const HaNode *node = &scene->nodes[i];
    double margin = is_ringed(node) ? MARK_MARGIN : LABEL_GAP;
    if (node->id != scene->lifted)
      ha_space_add(space, ha_shape_box(ha_box_grow(ha_node_body(node), margin), i));
  }
  route_bonds(scene);
  for (guint i = 0; i < scene->n_bonds; i++)
    avoid_nodes(scene, space, &scene->links[i]);
  for (guint i = 0; i < scene->n_bonds; i++)
    occupy_with_bond(space, &scene->links[i]);
  claim_given_labels(scene, space);
  for (guint i = scene->n_bonds; i < scene->n_links; i++)
    route_signal(scene, space, &scene->links[i]);
  for (guint i = 0; i < scene->n_bonds; i++) {
    HaLink *bond = &scene->links[i];
    place_port_label(scene, space, &bond->from, bond->bend);
    place_port_label(scene, space, &bond->to, bond->bend);
  }
  for (guint i = 0; i < scene->n_bonds; i++)
    place_tags(space, &scene->links[i]);
  for (guint i = 0; i < scene->n_nodes; i++)
    place_label(space, &scene->nodes[i], i);
  scene->bounds = find_bounds(scene);
}

static void reroute(const HaScene *scene, HaLink *link) {
  HaPoint tail = link->from.at, bend = link->bend, head = link->to.at;
  if (ha_link_is_bond(link))
    route_bond(scene, link);
  else
    route_arc(scene, link);
  link->from.port_label = ha_box_shift(link->from.port_label, ha_point_minus(link->from.at, tail));
  link->to.port_label = ha_box_shift(link->to.port_label, ha_point_minus(link->to.at, head));
  for (HaTagKind kind = 0; kind < HA_N_TAGS; kind++)
    link->tags[kind].box = ha_box_shift(link->tags[kind].box, ha_point_minus(link->bend, bend));
}

void ha_scene_move_node(HaScene *scene, HaNode *node, HaPoint to) {
  node->label = ha_box_shift(node->label, ha_point_minus(to, node->at));
  node->at = to;
  for (guint i = 0; i < node->n_links; i++)
    reroute(scene, &scene->links[node->links[i]]);
}

void ha_scene_bend_bond(HaScene *scene, HaLink *bond, HaPoint corner) {
  bond->corner = corner;
  reroute(scene, bond);
}
