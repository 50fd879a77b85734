/* Putting an element on a bond, and dragging a bond's end to another element. */
#include "app/canvas-rework.h"

#include "app/canvas-bonding.h"
#include "base/i18n.h"
#include "draw/layout.h"
#include "model/rework.h"

#include <string.h>

/* In pixels, whatever the zoom. */
static const double GRIP_RADIUS = 7;
static const double GRIP_REACH = 10;
static const double GRIP_LINE = 1.5;

static bool passes_power_on(HaStatementKind kind, HaKind element) {
  return kind == HA_STATEMENT_ELEMENT &&
         (ha_kind_is_junction(element) || ha_kind_info(element)->ports == HA_PORTS_IN_AND_OUT);
}

/* One that has bonds already is only being moved, and must not catch on what it crosses. */
HaId ha_canvas_droppable_node(HaCanvas *self) {
  if (self->tool.state != HA_TOOL_MOVING || self->tool.carried->len != 1)
    return HA_NO_ID;
  const HaScene *scene = ha_canvas_get_scene(self);
  const HaNode *node = ha_scene_node(scene, self->tool.held);
  bool is_loose = node && (node->n_links == 0 || node->links[0] >= scene->n_bonds);
  return is_loose && passes_power_on(node->kind, node->element) ? node->id : HA_NO_ID;
}

static const HaLink *nearest_bond(const HaScene *scene, HaPoint point, double reach) {
  const HaLink *nearest = NULL;
  for (guint i = 0; i < scene->n_bonds; i++) {
    const HaLink *bond = &scene->links[i];
    double distance = fmin(ha_segment_distance(bond->from.at, bond->bend, point),
                           ha_segment_distance(bond->bend, bond->to.at, point));
    if (distance <= reach) {
      nearest = bond;
      reach = distance;
    }
  }
  return nearest;
}

const HaLink *ha_canvas_bond_to_split(HaCanvas *self) {
  const HaTool *tool = &self->tool;
  const HaScene *scene = ha_canvas_get_scene(self);
  HaPoint point = ha_canvas_to_scene(self, self->pointer);
  double reach = GRIP_REACH / self->zoom;
  bool placing = tool->state == HA_TOOL_PLACING && self->pointer_inside &&
                 passes_power_on(tool->piece.kind, tool->piece.element) &&
                 !ha_scene_pick_node(scene, point, reach, HA_NO_ID);
  bool dropping = !tool->target && ha_canvas_droppable_node(self);
  return placing || dropping ? nearest_bond(scene, point, reach) : NULL;
}

bool ha_canvas_add_on_bond(HaCanvas *self, const HaPiece *piece, HaId bond) {
  const HaLink *link = ha_scene_bond(ha_canvas_get_scene(self), bond);
  if (!link || !passes_power_on(piece->kind, piece->element))
    return false;
  HaPoint at = ha_layout_snap(link->bend);
  HaEditAttempt attempt = ha_canvas_attempt(self, _("Insert on Bond"));
  HaId id = ha_edit_add_element(attempt.document, ha_session_get_scope(self->session),
                                piece->element, at.x, at.y);
  ha_edit_insert_on_bond(attempt.document, bond, id, &attempt.error);
  if (ha_attempt_finish(&attempt))
    ha_session_select(self->session, &id, 1);
  return true;
}

void ha_canvas_drop_on_bond(HaCanvas *self, HaId node, HaPoint shift, HaId bond) {
  HaPoint at = ha_point_along(ha_scene_node(ha_canvas_get_scene(self), node)->at, shift, 1);
  HaEditAttempt attempt = ha_canvas_attempt(self, _("Insert on Bond"));
  ha_edit_move(attempt.document, node, at.x, at.y);
  ha_edit_insert_on_bond(attempt.document, bond, node, &attempt.error);
  ha_attempt_finish(&attempt);
}

static const HaLink *selected_bond(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  return count == 1 ? ha_scene_bond(ha_canvas_get_scene(self), ids[0]) : NULL;
}

bool ha_canvas_take_bond_end(HaCanvas *self) {
  const HaLink *bond = selected_bond(self);
  if (!bond)
    return false;
  double to_head = ha_point_distance(ha_canvas_to_widget(self, bond->to.at), self->pointer);
  double to_tail = ha_point_distance(ha_canvas_to_widget(self, bond->from.at), self->pointer);
  if (fmin(to_head, to_tail) > GRIP_REACH)
    return false;
  self->tool.held = self->scene->nodes[to_head <= to_tail ? bond->from.node : bond->to.node].id;
  return true;
}

/* The end at which the bond was reached stays; next time, the other does. */
void ha_canvas_start_reconnecting(HaCanvas *self) {
  const HaLink *bond = selected_bond(self);
  if (!bond)
    return;
  HaId tail = self->scene->nodes[bond->from.node].id, head = self->scene->nodes[bond->to.node].id;
  bool head_stays = self->pivot == head;
  self->tool.state = HA_TOOL_RECONNECTING;
  self->tool.dragged = false;
  self->tool.held = head_stays ? head : tail;
  self->tool.target = self->pivot = head_stays ? tail : head;
  ha_canvas_refresh(self);
}

void ha_canvas_reconnect_selection(HaCanvas *self, const char *from, const char *to) {
  const HaLink *bond = selected_bond(self);
  if (!bond)
    return;
  HaEditAttempt attempt = ha_canvas_attempt(self, _("Reconnect Bond"));
  ha_edit_reconnect_bond(attempt.document, bond->id, from, to, &attempt.error);
  ha_attempt_finish(&attempt);
}

/* Takes out the choices that would move the other end too, to another port. */
static void keep_port(GPtrArray *choices, const HaNode *node, const char *port, bool at_tail) {
  g_autofree char *end = g_strjoin(".", node->name, port, NULL);
  for (guint i = choices->len; i--;) {
    const HaBondChoice *choice = choices->pdata[i];
    const char *chosen = at_tail != choice->reversed ? choice->from : choice->to;
    if (strchr(chosen, '.') ? port && !g_str_equal(chosen, end) : port && choice->reversed)
      g_ptr_array_remove_index(choices, i);
  }
}

/* A new bond would rather leave a source, but this one keeps its direction wherever it can. */
static void keep_direction(HaBondChoice *choice, const HaNode *tail, const HaNode *head) {
  if (!choice->reversed || !ha_node_is_source(head) ||
      !(ha_node_is_junction(tail) || tail->kind == HA_STATEMENT_PORT))
    return;
  *choice = (HaBondChoice){choice->to, choice->from, false};
}

/* Those of a new bond, in the drawing as it would be without this one. */
static GPtrArray *list_choices(HaCanvas *self, const HaLink *bond, const HaTool *tool,
                               char **refusal) {
  g_autoptr(HaDocument) without = ha_document_snapshot(ha_session_get_document(self->session));
  ha_edit_delete(without, bond->id);
  g_autoptr(HaScene) scene = ha_scene_new((HaSceneSource){
      .document = without, .scope = ha_session_get_scope(self->session), .previous = self->scene});
  bool tail_stays = self->scene->nodes[bond->from.node].id == tool->held;
  const HaNode *tail = ha_scene_node(scene, tail_stays ? tool->held : tool->target);
  const HaNode *head = ha_scene_node(scene, tail_stays ? tool->target : tool->held);
  GPtrArray *choices = ha_bond_choices(without, scene, tail, head, refusal);
  const HaNode *staying = tail_stays ? tail : head;
  keep_port(choices, staying, tail_stays ? bond->from.port : bond->to.port, tail_stays);
  for (guint i = 0; i < choices->len; i++)
    keep_direction(choices->pdata[i], tail, head);
  if (choices->len == 0 && !*refusal)
    *refusal = g_strdup_printf(_("The bond cannot turn round at “%s”: put a junction between them"),
                               staying->name);
  return choices;
}

void ha_canvas_finish_reconnecting(HaCanvas *self, const HaTool *tool) {
  const HaLink *bond = selected_bond(self);
  const HaNode *target = ha_scene_node(self->scene, tool->target);
  if (!bond || !target || !ha_scene_node(self->scene, tool->held))
    return;
  g_autofree char *refusal = NULL;
  g_autoptr(GPtrArray) choices = list_choices(self, bond, tool, &refusal);
  if (choices->len == 0) {
    ha_session_say(self->session, refusal);
  } else if (choices->len == 1) {
    const HaBondChoice *choice = choices->pdata[0];
    ha_canvas_reconnect_selection(self, choice->from, choice->to);
  } else {
    ha_canvas_offer_choices(self, choices, "canvas.reconnect",
                            ha_canvas_to_widget(self, target->at));
  }
}

static void paint_led_bond(HaCanvas *self, cairo_t *cr, const HaLink *bond, HaTint tint) {
  const HaNode *held = ha_scene_node(self->scene, self->tool.held);
  const HaNode *target = ha_scene_node(self->scene, self->tool.target);
  if (!held)
    return;
  HaPoint loose = target ? ha_node_rim(target, held->at) : ha_canvas_to_scene(self, self->pointer);
  HaPoint fixed = ha_node_rim(held, loose);
  bool tail_stays = held == &self->scene->nodes[bond->from.node];
  ha_paint_ghost_bond(cr, tail_stays ? fixed : loose, tail_stays ? loose : fixed, tint);
}

/* A ring, through which the stroke and the half-arrow still show. */
static void paint_grip(HaCanvas *self, cairo_t *cr, HaPoint at, HaTint tint) {
  ha_tint_use(cr, tint, 1);
  cairo_set_line_width(cr, GRIP_LINE / self->zoom);
  cairo_new_path(cr);
  cairo_arc(cr, at.x, at.y, GRIP_RADIUS / self->zoom, 0, 2 * G_PI);
  cairo_stroke(cr);
}

void ha_canvas_paint_bond_ends(HaCanvas *self, cairo_t *cr, const HaInks *inks) {
  const HaLink *bond = selected_bond(self);
  if (bond && self->tool.state == HA_TOOL_RECONNECTING) {
    paint_led_bond(self, cr, bond, inks->accent);
  } else if (bond && self->tool.state == HA_TOOL_IDLE) {
    paint_grip(self, cr, bond->from.at, inks->accent);
    paint_grip(self, cr, bond->to.at, inks->accent);
  }
}
