/* Snapping and its guides, the rubber band, and dragging a label or a bend. */
#include "app/canvas-arranging.h"

#include "draw/layout.h"
#include "draw/lineup.h"

/* In pixels, whatever the zoom. */
static const double GUIDE_REACH = 6;
static const double GUIDE_OVERHANG = 28;
static const double STRAIGHT_REACH = 8;

static const double BAND_ALPHA = 0.12;
static const double GUIDE_ALPHA = 0.7;

static const HaNode *find_guide(HaCanvas *self, HaPoint point, HaLineupAxis axis, double reach) {
  HaPoint size = {gtk_widget_get_width(self->area), gtk_widget_get_height(self->area)};
  HaBox view =
      ha_box_spanning(ha_canvas_to_scene(self, (HaPoint){0, 0}), ha_canvas_to_scene(self, size));
  return ha_lineup_guide(ha_canvas_get_scene(self), point, axis, reach, view,
                         self->tool.state == HA_TOOL_MOVING ? self->selected : NULL);
}

HaPoint ha_canvas_snap(HaCanvas *self, HaPoint point) {
  if (!self->options[HA_OPTION_SNAP])
    return (HaPoint){round(point.x), round(point.y)};
  const HaNode *column = find_guide(self, point, HA_AXIS_X, GUIDE_REACH / self->zoom);
  const HaNode *row = find_guide(self, point, HA_AXIS_Y, GUIDE_REACH / self->zoom);
  HaPoint on_grid = ha_layout_snap(point);
  return (HaPoint){column ? column->at.x : on_grid.x, row ? row->at.y : on_grid.y};
}

HaToolState ha_canvas_choose_drag(HaCanvas *self) {
  const HaScene *scene = ha_canvas_get_scene(self);
  if (ha_scene_bond(scene, self->tool.held))
    return HA_TOOL_BENDING;
  const HaNode *node = ha_scene_pick_label(scene, self->tool.pressed, HA_PICK_REACH / self->zoom);
  if (!node || node != ha_canvas_only_selected_node(self))
    return HA_TOOL_MOVING;
  self->tool.grip = ha_point_minus(self->tool.pressed, ha_box_centre(node->label));
  return HA_TOOL_LABELLING;
}

/* Near the straight line, the bond has no corner. */
static HaPoint find_corner(HaCanvas *self, const HaLink *bond, HaPoint pointer) {
  const HaScene *scene = ha_canvas_get_scene(self);
  HaPoint bend = ha_canvas_snap(self, pointer);
  HaPoint tail = scene->nodes[bond->from.node].at, head = scene->nodes[bond->to.node].at;
  double off = MIN(ha_segment_distance(tail, head, pointer), ha_segment_distance(tail, head, bend));
  return off * self->zoom < STRAIGHT_REACH ? (HaPoint){0, 0}
                                           : ha_point_minus(bend, ha_link_middle(scene, bond));
}

/* On the node itself, the label has no place of its own. */
static HaPoint find_label_offset(const HaNode *node, HaPoint middle) {
  if (ha_box_distance(ha_node_body(node), middle) == 0)
    return (HaPoint){0, 0};
  return (HaPoint){round(middle.x - node->at.x), round(middle.y - node->at.y)};
}

void ha_canvas_drag_detail(HaCanvas *self) {
  HaTool *tool = &self->tool;
  const HaScene *scene = ha_canvas_get_scene(self);
  const HaLink *bond = ha_scene_bond(scene, tool->held);
  const HaNode *node = ha_scene_node(scene, tool->held);
  HaPoint pointer = ha_canvas_to_scene(self, self->pointer);
  if (tool->state == HA_TOOL_BENDING && bond)
    tool->shift = find_corner(self, bond, pointer);
  else if (tool->state == HA_TOOL_LABELLING && node)
    tool->shift = find_label_offset(node, ha_point_minus(pointer, tool->grip));
  else
    return;
  ha_canvas_show_carried(self);
}

static GHashTable *find_banded(HaCanvas *self, const HaTool *tool) {
  const HaScene *scene = ha_canvas_get_scene(self);
  HaBox band = ha_box_spanning(tool->pressed, ha_canvas_to_scene(self, self->pointer));
  GHashTable *ids = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < scene->n_nodes; i++) {
    const HaNode *node = &scene->nodes[i];
    if (ha_box_overlaps(band, ha_node_body(node)) ||
        (tool->extends && ha_canvas_is_selected(self, node->id)))
      g_hash_table_add(ids, GUINT_TO_POINTER(node->id));
  }
  return ids;
}

GHashTable *ha_canvas_banded(HaCanvas *self) {
  return find_banded(self, &self->tool);
}

static void select_banded(HaCanvas *self, const HaTool *tool) {
  g_autoptr(GHashTable) banded = find_banded(self, tool);
  const HaScene *scene = ha_canvas_get_scene(self);
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(HaId));
  for (guint i = 0; i < scene->n_nodes; i++)
    if (g_hash_table_contains(banded, GUINT_TO_POINTER(scene->nodes[i].id)))
      g_array_append_val(ids, scene->nodes[i].id);
  ha_session_select(self->session, (const HaId *)ids->data, ids->len);
}

void ha_canvas_finish_drag(HaCanvas *self, const HaTool *tool) {
  if (tool->state == HA_TOOL_BANDING)
    select_banded(self, tool);
  else if (tool->state == HA_TOOL_LABELLING)
    ha_canvas_set_label(self, tool->held, tool->shift, 0);
  else if (tool->state == HA_TOOL_BENDING)
    ha_canvas_set_bend(self, tool->held, tool->shift, 0);
}

static HaPoint middle_of_pixel(HaPoint point) {
  return (HaPoint){floor(point.x) + 0.5, floor(point.y) + 0.5};
}

void ha_canvas_paint_band(HaCanvas *self, cairo_t *cr, const HaInks *inks) {
  HaPoint from = middle_of_pixel(ha_canvas_to_widget(self, self->tool.pressed));
  HaPoint size = ha_point_minus(middle_of_pixel(self->pointer), from);
  cairo_rectangle(cr, from.x, from.y, size.x, size.y);
  ha_tint_use(cr, inks->accent, BAND_ALPHA);
  cairo_fill_preserve(cr);
  ha_tint_use(cr, inks->accent, 1);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
}

/* False if nothing is being snapped. */
static bool find_snapped(HaCanvas *self, HaPoint *at) {
  const HaScene *scene = ha_canvas_get_scene(self);
  const HaTool *tool = &self->tool;
  const HaNode *node = ha_scene_node(scene, tool->held);
  const HaLink *bond = ha_scene_bond(scene, tool->held);
  if (tool->state == HA_TOOL_MOVING && node && !tool->target) {
    *at = node->at;
  } else if (tool->state == HA_TOOL_BENDING && bond && !ha_point_is_zero(tool->shift)) {
    *at = bond->bend;
  } else if (tool->state == HA_TOOL_PLACING && self->pointer_inside) {
    HaNode ghost = ha_canvas_ghost(self, &tool->piece);
    *at = ha_canvas_placement(self, &ghost, &node);
  } else {
    return false;
  }
  return true;
}

void ha_canvas_paint_guides(HaCanvas *self, cairo_t *cr, const HaInks *inks) {
  static const double DASHES[] = {4, 4};
  static const double EXACTLY = 0.01;
  HaPoint at;
  if (!find_snapped(self, &at))
    return;
  for (HaLineupAxis axis = HA_AXIS_X; axis <= HA_AXIS_Y; axis++) {
    const HaNode *guide = find_guide(self, at, axis, EXACTLY);
    if (!guide)
      continue;
    HaPoint from = middle_of_pixel(ha_canvas_to_widget(self, guide->at));
    HaPoint to = middle_of_pixel(ha_canvas_to_widget(self, at));
    HaPoint direction = ha_direction(from, to);
    from = ha_point_along(from, direction, -GUIDE_OVERHANG);
    to = ha_point_along(to, direction, GUIDE_OVERHANG);
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
  }
  ha_tint_use(cr, inks->accent, GUIDE_ALPHA);
  cairo_set_line_width(cr, 1);
  cairo_set_dash(cr, DASHES, G_N_ELEMENTS(DASHES), 0);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
}
