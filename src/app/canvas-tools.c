/* What the pointer does: one small state machine, whose states are in HaToolState. */
#include "app/canvas-arranging.h"
#include "app/canvas-rework.h"
#include "app/canvas-strokes.h"

#include "draw/layout.h"

/* In pixels, whatever the zoom. */
static const double TARGET_REACH = 12;
static const double DRAG_THRESHOLD = 5;
static const double HANDLE_GAP = 7;

static HaPoint pointer_in_scene(HaCanvas *self) {
  return ha_canvas_to_scene(self, self->pointer);
}

static HaId pick(HaCanvas *self) {
  return ha_scene_pick(ha_canvas_get_scene(self), pointer_in_scene(self),
                       HA_PICK_REACH / self->zoom);
}

static const HaNode *pick_target(HaCanvas *self, HaId except) {
  return ha_scene_pick_node(ha_canvas_get_scene(self), pointer_in_scene(self),
                            TARGET_REACH / self->zoom, except);
}

const HaNode *ha_canvas_handle(HaCanvas *self, HaPoint *at) {
  const HaNode *node = ha_scene_node(ha_canvas_get_scene(self), self->hovered);
  if (!node || !ha_node_takes_bonds(node) || self->tool.state != HA_TOOL_IDLE || self->renamed ||
      self->choosing)
    return NULL;
  HaPoint outward = {G_SQRT2 / 2, -G_SQRT2 / 2};
  HaPoint rim = ha_node_rim(node, ha_point_along(node->at, outward, 4 * node->half_width + 40));
  *at = ha_point_along(ha_canvas_to_widget(self, rim), outward, HANDLE_GAP);
  return node;
}

bool ha_canvas_is_on_handle(HaCanvas *self, HaPoint point) {
  HaPoint at;
  return ha_canvas_handle(self, &at) && ha_point_distance(at, point) <= HA_HANDLE_RADIUS + 2;
}

HaPoint ha_canvas_placement(HaCanvas *self, const HaNode *ghost, const HaNode **anchor) {
  const HaScene *scene = ha_canvas_get_scene(self);
  const HaLink *split = ha_canvas_bond_to_split(self);
  const HaNode *under = split ? NULL : pick_target(self, HA_NO_ID);
  *anchor = under && ha_canvas_would_bond(self, under, ghost) ? under : NULL;
  if (split)
    return ha_layout_snap(split->bend);
  if (*anchor)
    return ha_layout_beside(scene, under, ghost);
  HaPoint at = ha_canvas_snap(self, pointer_in_scene(self));
  return under ? ha_layout_near(scene, at, ghost) : at;
}

static const char *cursor_name(HaCanvas *self) {
  switch (self->tool.state) {
  case HA_TOOL_PLACING:
  case HA_TOOL_BONDING:
  case HA_TOOL_RECONNECTING:
    return "crosshair";
  case HA_TOOL_MOVING:
    return self->tool.target ? "crosshair" : "grabbing";
  case HA_TOOL_PANNING:
  case HA_TOOL_LABELLING:
  case HA_TOOL_BENDING:
    return self->tool.dragged ? "grabbing" : NULL;
  default:
    return ha_canvas_is_on_handle(self, self->pointer) ? "crosshair" : NULL;
  }
}

static void show_tool(HaCanvas *self) {
  gtk_widget_set_cursor_from_name(self->area, cursor_name(self));
  ha_canvas_refresh(self);
}

static void set_state(HaCanvas *self, HaToolState state) {
  bool piece_changed = self->tool.state == HA_TOOL_PLACING || state == HA_TOOL_PLACING;
  self->tool.state = state;
  self->tool.target = HA_NO_ID;
  if (piece_changed)
    g_signal_emit_by_name(self, "piece-changed");
  show_tool(self);
}

void ha_canvas_show_carried(HaCanvas *self) {
  for (guint i = 0; i < self->tool.carried->len; i++) {
    const HaCarried *carried = &g_array_index(self->tool.carried, HaCarried, i);
    HaNode *node = ha_scene_node(self->scene, carried->id);
    if (node)
      ha_scene_move_node(self->scene, node, ha_point_along(carried->from, self->tool.shift, 1));
  }
  if (self->tool.state == HA_TOOL_LABELLING && ha_scene_node(self->scene, self->tool.held))
    ha_node_move_label(ha_scene_node(self->scene, self->tool.held), self->tool.shift);
  else if (self->tool.state == HA_TOOL_BENDING && ha_scene_bond(self->scene, self->tool.held))
    ha_scene_bend_bond(self->scene, ha_scene_bond(self->scene, self->tool.held), self->tool.shift);
}

void ha_canvas_reset_tool(HaCanvas *self) {
  if (self->tool.state == HA_TOOL_LABELLING || self->tool.state == HA_TOOL_BENDING)
    self->scene_outdated = true;
  self->tool.shift = (HaPoint){0, 0};
  ha_canvas_show_carried(self);
  g_array_set_size(self->tool.carried, 0);
  set_state(self, HA_TOOL_IDLE);
}

void ha_canvas_set_piece(HaCanvas *self, const HaPiece *piece) {
  ha_canvas_reset_tool(self);
  if (piece) {
    self->tool.piece = *piece;
    set_state(self, HA_TOOL_PLACING);
  }
}

const HaPiece *ha_canvas_get_piece(HaCanvas *self) {
  return self->tool.state == HA_TOOL_PLACING ? &self->tool.piece : NULL;
}

void ha_canvas_start_bonding(HaCanvas *self, HaId from) {
  ha_canvas_reset_tool(self);
  self->tool.held = from;
  set_state(self, HA_TOOL_BONDING);
}

void ha_canvas_finish_bonding(HaCanvas *self) {
  HaTool ended = self->tool;
  ha_canvas_reset_tool(self);
  if (ended.state == HA_TOOL_RECONNECTING)
    ha_canvas_finish_reconnecting(self, &ended);
  else if (ended.target)
    ha_canvas_bond(self, ended.held, ended.target);
}

static void start_dragging(HaCanvas *self) {
  HaToolState state = ha_canvas_choose_drag(self);
  const HaScene *scene = ha_canvas_get_scene(self);
  for (guint i = 0; i < scene->n_nodes && state == HA_TOOL_MOVING; i++) {
    HaCarried carried = {scene->nodes[i].id, scene->nodes[i].at};
    if (ha_canvas_is_selected(self, carried.id))
      g_array_append_val(self->tool.carried, carried);
  }
  set_state(self, state);
}

/* The held node snaps, and the others keep their distance from it. */
static HaPoint snapped_shift(HaCanvas *self) {
  HaPoint now = pointer_in_scene(self);
  for (guint i = 0; i < self->tool.carried->len; i++) {
    const HaCarried *carried = &g_array_index(self->tool.carried, HaCarried, i);
    if (carried->id == self->tool.held) {
      HaPoint to = ha_canvas_snap(self, (HaPoint){carried->from.x + now.x - self->tool.pressed.x,
                                                  carried->from.y + now.y - self->tool.pressed.y});
      return ha_point_along(to, carried->from, -1);
    }
  }
  return (HaPoint){0, 0};
}

static bool is_aiming(HaCanvas *self) {
  return self->tool.state == HA_TOOL_BONDING || self->tool.state == HA_TOOL_RECONNECTING;
}

static void aim(HaCanvas *self) {
  const HaNode *target = pick_target(self, self->tool.held);
  self->tool.target = target ? target->id : HA_NO_ID;
}

static void carry(HaCanvas *self) {
  const HaNode *held = ha_scene_node(ha_canvas_get_scene(self), self->tool.held);
  if (self->tool.carried->len == 1 && held && !ha_node_is_note(held))
    aim(self);
  self->tool.shift = self->tool.target ? (HaPoint){0, 0} : snapped_shift(self);
  ha_canvas_show_carried(self);
}

static void toggle_selected(HaCanvas *self, HaId id) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  g_autoptr(GArray) selection = g_array_new(FALSE, FALSE, sizeof(HaId));
  for (guint i = 0; i < count; i++)
    if (ids[i] != id)
      g_array_append_val(selection, ids[i]);
  if (selection->len == count)
    g_array_append_val(selection, id);
  ha_session_select(self->session, (const HaId *)selection->data, selection->len);
}

static bool extends_selection(gpointer controller) {
  return gtk_event_controller_get_current_event_state(controller) &
         (GDK_SHIFT_MASK | GDK_CONTROL_MASK);
}

void ha_canvas_place(HaCanvas *self, bool again) {
  HaPiece piece = self->tool.piece;
  HaNode ghost = ha_canvas_ghost(self, &piece);
  const HaNode *anchor;
  HaPoint at = ha_canvas_placement(self, &ghost, &anchor);
  const HaLink *split = ha_canvas_bond_to_split(self);
  if (!split || !ha_canvas_add_on_bond(self, &piece, split->id))
    ha_canvas_add_at(self, &piece, at, anchor ? anchor->id : HA_NO_ID);
  if (!again)
    ha_canvas_reset_tool(self);
}

static void press_idle(HaCanvas *self, bool extend) {
  if (!extend && ha_canvas_press_stroke(self))
    return;
  if (!extend && ha_canvas_take_bond_end(self)) {
    set_state(self, HA_TOOL_RECONNECTING);
    return;
  }
  if (ha_canvas_is_on_handle(self, self->pointer)) {
    ha_canvas_start_bonding(self, self->hovered);
    return;
  }
  HaId id = self->tool.held = pick(self);
  if (id && extend) {
    toggle_selected(self, id);
    return;
  }
  if (id && !ha_canvas_is_selected(self, id))
    ha_session_select(self->session, &id, 1);
  self->tool.extends = extend;
  set_state(self, id ? HA_TOOL_PRESSED : HA_TOOL_BANDING);
}

/* A finger has no other way to pan. */
static bool wants_to_pan(gpointer gesture) {
  return gtk_gesture_single_get_current_sequence(gesture) ||
         gtk_event_controller_get_current_event_state(gesture) & GDK_ALT_MASK;
}

static void press(GtkGestureDrag *gesture, double x, double y, HaCanvas *self) {
  gtk_widget_grab_focus(self->area);
  self->pointer = (HaPoint){x, y};
  self->tool.pressed = pointer_in_scene(self);
  self->tool.dragged = false;
  if (self->tool.state == HA_TOOL_PLACING) {
    ha_canvas_place(self, extends_selection(gesture));
  } else if (is_aiming(self)) {
    aim(self);
    ha_canvas_finish_bonding(self);
  } else {
    press_idle(self, extends_selection(gesture));
    if (self->tool.state == HA_TOOL_BANDING && wants_to_pan(gesture))
      set_state(self, HA_TOOL_PANNING);
  }
}

static void hold_under_pointer(HaCanvas *self, HaPoint pressed) {
  ha_canvas_pan(self, ha_point_along(ha_canvas_to_widget(self, pressed), self->pointer, -1));
}

static void drag(GtkGestureDrag *gesture, double dx, double dy, HaCanvas *self) {
  gtk_gesture_get_point(GTK_GESTURE(gesture),
                        gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)),
                        &self->pointer.x, &self->pointer.y);
  self->tool.dragged = self->tool.dragged || hypot(dx, dy) > DRAG_THRESHOLD;
  if (!self->tool.dragged)
    return;
  if (self->tool.state == HA_TOOL_PRESSED)
    start_dragging(self);
  ha_canvas_drag_detail(self);
  if (self->tool.state == HA_TOOL_MOVING)
    carry(self);
  else if (is_aiming(self))
    aim(self);
  else if (self->tool.state == HA_TOOL_PANNING)
    hold_under_pointer(self, self->tool.pressed);
  show_tool(self);
}

static void release(GtkGestureDrag *gesture, double dx, double dy, HaCanvas *self) {
  HaTool ended = self->tool;
  /* A click on the handle leaves the bond to be ended by a second click. */
  if (ended.state == HA_TOOL_PLACING || (ended.state == HA_TOOL_BONDING && !ended.dragged))
    return;
  const HaLink *split = ha_canvas_bond_to_split(self);
  HaId split_id = split ? split->id : HA_NO_ID;
  ha_canvas_finish_bonding(self);
  if (split_id)
    ha_canvas_drop_on_bond(self, ended.held, ended.shift, split_id);
  else if (ended.state == HA_TOOL_MOVING && !ended.target)
    ha_canvas_move_selection(self, ended.shift, 0);
  else if (ended.state == HA_TOOL_PRESSED)
    ha_session_select(self->session, &ended.held, 1);
  else if (ended.state == HA_TOOL_PANNING && !ended.dragged && !extends_selection(gesture))
    ha_session_select(self->session, NULL, 0);
  else
    ha_canvas_finish_drag(self, &ended);
}

static void start_middle_drag(GtkGestureDrag *gesture, double x, double y, HaCanvas *self) {
  self->tool.pressed = ha_canvas_to_scene(self, (HaPoint){x, y});
}

static void middle_drag(GtkGestureDrag *gesture, double dx, double dy, HaCanvas *self) {
  gtk_gesture_get_point(GTK_GESTURE(gesture), NULL, &self->pointer.x, &self->pointer.y);
  hold_under_pointer(self, self->tool.pressed);
}

static void click(GtkGestureClick *gesture, int n_presses, double x, double y, HaCanvas *self) {
  if (n_presses == 2 && !ha_canvas_aimed_stroke(self, &(HaStroke){0}) && !self->tool.dragged &&
      !extends_selection(gesture) && ha_canvas_is_selected(self, pick(self)))
    gtk_widget_activate_action(self->area, "canvas.open", NULL);
}

static void ask_for_menu(GtkGestureClick *gesture, int n_presses, double x, double y,
                         HaCanvas *self) {
  gtk_widget_grab_focus(self->area);
  self->pointer = (HaPoint){x, y};
  ha_canvas_reset_tool(self);
  HaId id = pick(self);
  if (!ha_canvas_is_selected(self, id))
    ha_session_select(self->session, &id, id ? 1 : 0);
  ha_canvas_show_menu(self, self->context_menu, self->pointer);
}

/* A node stays hovered on the way to its handle. */
static HaId find_hovered(HaCanvas *self) {
  HaPoint handle;
  const HaNode *node = ha_canvas_handle(self, &handle);
  if (node && ha_segment_distance(ha_canvas_to_widget(self, node->at), handle, self->pointer) <=
                  HA_HANDLE_RADIUS + HANDLE_GAP / 2)
    return node->id;
  return pick(self);
}

static void set_hovered(HaCanvas *self, HaId id) {
  if (id == self->hovered)
    return;
  self->hovered = id;
  ha_session_point(self->session, &id, id ? 1 : 0);
}

static void hover(GtkEventControllerMotion *motion, double x, double y, HaCanvas *self) {
  /* The toolkit repeats the last motion after a layout, which must not undo aiming by keys. */
  if (self->pointer_inside && x == self->pointer.x && y == self->pointer.y)
    return;
  self->pointer = (HaPoint){x, y};
  self->pointer_inside = true;
  HaId before = self->hovered;
  set_hovered(self, self->tool.state == HA_TOOL_IDLE ? find_hovered(self) : HA_NO_ID);
  if (is_aiming(self))
    aim(self);
  if (self->hovered || before || self->choosing || self->tool.state != HA_TOOL_IDLE)
    show_tool(self);
}

static void leave(HaCanvas *self) {
  self->pointer_inside = false;
  set_hovered(self, HA_NO_ID);
  gtk_widget_queue_draw(self->area);
}

static gpointer add_gesture(HaCanvas *self, GtkGesture *gesture, guint button) {
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(gesture), button);
  gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(gesture));
  return gesture;
}

void ha_canvas_install_tools(HaCanvas *self) {
  g_signal_connect(add_gesture(self, gtk_gesture_click_new(), GDK_BUTTON_PRIMARY), "released",
                   G_CALLBACK(click), self);
  g_signal_connect(add_gesture(self, gtk_gesture_click_new(), GDK_BUTTON_SECONDARY), "pressed",
                   G_CALLBACK(ask_for_menu), self);
  gpointer primary = add_gesture(self, gtk_gesture_drag_new(), GDK_BUTTON_PRIMARY);
  g_signal_connect(primary, "drag-begin", G_CALLBACK(press), self);
  g_signal_connect(primary, "drag-update", G_CALLBACK(drag), self);
  g_signal_connect(primary, "drag-end", G_CALLBACK(release), self);
  gpointer middle = add_gesture(self, gtk_gesture_drag_new(), GDK_BUTTON_MIDDLE);
  g_signal_connect(middle, "drag-begin", G_CALLBACK(start_middle_drag), self);
  g_signal_connect(middle, "drag-update", G_CALLBACK(middle_drag), self);

  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect(motion, "enter", G_CALLBACK(hover), self);
  g_signal_connect(motion, "motion", G_CALLBACK(hover), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
  gtk_widget_add_controller(self->area, motion);
}
