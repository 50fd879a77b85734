/* Commands that move things about. */
#include "app/canvas-arranging.h"

#include "base/i18n.h"
#include "draw/layout.h"
#include "draw/lineup.h"
#include "model/edit.h"

static const double LABEL_STEP = 5;

static GArray *list_selected(HaCanvas *self) {
  const HaScene *scene = ha_canvas_get_scene(self);
  GArray *moves = g_array_new(FALSE, FALSE, sizeof(HaMove));
  for (guint i = 0; i < scene->n_nodes; i++) {
    HaMove move = {.node = &scene->nodes[i]};
    if (ha_canvas_is_selected(self, move.node->id))
      g_array_append_val(moves, move);
  }
  return moves;
}

static void line_up(HaCanvas *self, bool (*plan)(GArray *moves, HaLineupAxis axis),
                    HaLineupAxis axis, const char *label) {
  g_autoptr(GArray) moves = list_selected(self);
  if (!plan(moves, axis)) {
    ha_session_say(self->session, _("That would put one element on another"));
    return;
  }
  HaDocument *document = ha_canvas_begin_edit(self, label, 0);
  for (guint i = 0; i < moves->len; i++) {
    const HaMove *move = &g_array_index(moves, HaMove, i);
    ha_edit_move(document, move->node->id, move->to.x, move->to.y);
  }
  ha_canvas_end_edit(self);
}

void ha_canvas_align_row(HaCanvas *self) {
  line_up(self, ha_lineup_align, HA_AXIS_Y, _("Align"));
}

void ha_canvas_align_column(HaCanvas *self) {
  line_up(self, ha_lineup_align, HA_AXIS_X, _("Align"));
}

void ha_canvas_distribute_across(HaCanvas *self) {
  line_up(self, ha_lineup_distribute, HA_AXIS_X, _("Distribute"));
}

void ha_canvas_distribute_down(HaCanvas *self) {
  line_up(self, ha_lineup_distribute, HA_AXIS_Y, _("Distribute"));
}

static HaPoint middle_of_graph(const HaScene *scene) {
  HaBox box = HA_BOX_EMPTY;
  for (guint i = 0; i < scene->n_nodes; i++)
    if (!ha_node_is_note(&scene->nodes[i]))
      box = ha_box_union(box, ha_box_around(scene->nodes[i].at, 0, 0));
  return ha_box_is_empty(box) ? (HaPoint){0, 0} : ha_box_centre(box);
}

/* A drawing that is laid out whole stays about where it was, and each note near its old place. */
static void lay_out_in_place(HaScene *scene, const bool *fixed) {
  HaPoint middle = middle_of_graph(scene);
  g_autofree HaPoint *before = g_new0(HaPoint, scene->n_nodes);
  bool whole = true;
  for (guint i = 0; i < scene->n_nodes; i++) {
    before[i] = scene->nodes[i].at;
    scene->nodes[i].at = fixed[i] ? before[i] : (HaPoint){0, 0};
    whole = whole && !fixed[i];
  }
  ha_layout_scene(scene, fixed);
  HaPoint shift = ha_layout_snap(ha_point_minus(middle, middle_of_graph(scene)));
  for (guint i = 0; i < scene->n_nodes && whole; i++)
    scene->nodes[i].at = ha_point_along(scene->nodes[i].at, shift, 1);
  for (guint i = 0; i < scene->n_nodes; i++)
    if (!fixed[i] && ha_node_is_note(&scene->nodes[i]))
      scene->nodes[i].at = ha_layout_near(scene, ha_layout_snap(before[i]), &scene->nodes[i]);
}

void ha_canvas_tidy(HaCanvas *self) {
  g_autoptr(GArray) selected = list_selected(self);
  bool all = selected->len == 0;
  HaDocument *document = ha_canvas_begin_edit(self, _("Tidy"), 0);
  HaScene *scene = ha_canvas_get_scene(self);
  g_autofree bool *fixed = g_new0(bool, scene->n_nodes);
  for (guint i = 0; i < scene->n_nodes; i++)
    fixed[i] = !all && !ha_canvas_is_selected(self, scene->nodes[i].id);
  lay_out_in_place(scene, fixed);
  for (guint i = 0; i < scene->n_nodes; i++) {
    const HaNode *node = &scene->nodes[i];
    if (!fixed[i]) {
      ha_edit_move(document, node->id, node->at.x, node->at.y);
      ha_edit_move_label(document, node->id, 0, 0);
    }
  }
  for (guint i = 0; i < scene->n_bonds; i++)
    if (!fixed[scene->links[i].from.node] || !fixed[scene->links[i].to.node])
      ha_edit_bend_bond(document, scene->links[i].id, 0, 0);
  ha_canvas_end_edit(self);
  if (all)
    ha_canvas_fit(self);
  else
    ha_canvas_keep_visible(self, ha_session_get_selection(self->session, &(guint){0})[0]);
}

void ha_canvas_straighten(HaCanvas *self) {
  HaDocument *document = ha_canvas_begin_edit(self, _("Straighten"), 0);
  const HaScene *scene = ha_canvas_get_scene(self);
  for (guint i = 0; i < scene->n_nodes; i++)
    if (ha_canvas_is_selected(self, scene->nodes[i].id))
      ha_edit_move_label(document, scene->nodes[i].id, 0, 0);
  for (guint i = 0; i < scene->n_bonds; i++)
    if (ha_canvas_is_chosen(self, scene, &scene->links[i]))
      ha_edit_bend_bond(document, scene->links[i].id, 0, 0);
  ha_canvas_end_edit(self);
}

void ha_canvas_add_note(HaCanvas *self) {
  const HaScene *scene = ha_canvas_get_scene(self);
  HaNode ghost = {.kind = HA_STATEMENT_NOTE, .name = _("Note")};
  ha_node_measure(&ghost, scene->lettering);
  bool pointed = self->pointer_inside || self->menu_closing;
  HaPoint wish = pointed ? ha_canvas_to_scene(self, self->pointer) : self->centre;
  HaPoint at = ha_layout_near(scene, ha_layout_snap(wish), &ghost);
  HaDocument *document = ha_canvas_begin_edit(self, _("Add Note"), 0);
  HaId id = ha_edit_add_note(document, ha_session_get_scope(self->session), ghost.name, at.x, at.y);
  ha_canvas_end_edit(self);
  const HaNode *note = ha_scene_node(ha_canvas_get_scene(self), id);
  if (note) {
    ha_session_select(self->session, &id, 1);
    ha_canvas_start_renaming(self, note);
  }
}

void ha_canvas_set_label(HaCanvas *self, HaId node, HaPoint offset, guint gesture) {
  ha_edit_move_label(ha_canvas_begin_edit(self, _("Move Label"), gesture), node, offset.x,
                     offset.y);
  ha_canvas_end_edit(self);
}

void ha_canvas_set_bend(HaCanvas *self, HaId bond, HaPoint corner, guint gesture) {
  ha_edit_bend_bond(ha_canvas_begin_edit(self, _("Bend Bond"), gesture), bond, corner.x, corner.y);
  ha_canvas_end_edit(self);
}

void ha_canvas_nudge_label(HaCanvas *self, HaPoint direction) {
  const HaNode *node = ha_canvas_only_selected_node(self);
  if (!node || node->label_side == HA_LABEL_NONE)
    return;
  HaPoint offset = ha_point_minus(ha_box_centre(node->label), node->at);
  offset = ha_point_along((HaPoint){round(offset.x), round(offset.y)}, direction, LABEL_STEP);
  ha_canvas_set_label(self, node->id, offset, self->nudge_gesture);
}
