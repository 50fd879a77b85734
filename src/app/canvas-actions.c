/* Every command of the canvas, its keys, and when it is enabled. */
#include "app/canvas-arranging.h"
#include "app/canvas-rework.h"
#include "app/canvas-strokes.h"

#include "base/i18n.h"
#include "draw/layout.h"

static const double ZOOM_STEP = 1.25;
static const double PAN_PIXELS = 60;

typedef enum { ARROW_MOVES, ARROW_SELECTS, ARROW_EXTENDS, ARROW_MOVES_LABEL } ArrowUse;

static HaPoint middle_of(HaCanvas *self) {
  return ha_canvas_to_widget(self, self->centre);
}

/* NULL unless one instance is selected, of a component of this file. */
static const HaStatement *selected_component(HaCanvas *self) {
  const HaNode *node = ha_canvas_only_selected_node(self);
  if (!node || node->kind != HA_STATEMENT_INSTANCE)
    return NULL;
  return ha_document_find_component(ha_session_get_document(self->session), node->detail);
}

static void edit(HaCanvas *self) {
  ha_session_request_edit(self->session);
}

static void enter_component(HaCanvas *self) {
  const HaStatement *component = selected_component(self);
  if (component)
    ha_session_enter(self->session, component->id, ha_canvas_only_selected_node(self)->name);
}

static void leave_component(HaCanvas *self) {
  ha_session_leave(self->session);
  gtk_widget_grab_focus(self->area);
}

static void open_selection(HaCanvas *self) {
  if (selected_component(self))
    enter_component(self);
  else
    edit(self);
}

static void confirm(HaCanvas *self) {
  HaTool tool = self->tool;
  ha_canvas_finish_bonding(self);
  if (tool.state == HA_TOOL_PLACING)
    ha_canvas_add(self, &tool.piece);
  else if (tool.state == HA_TOOL_IDLE)
    edit(self);
}

/* Steps back: from a tool, then from the selection, then from a component. */
static void cancel(HaCanvas *self) {
  if (self->tool.state != HA_TOOL_IDLE)
    ha_canvas_reset_tool(self);
  else if (g_hash_table_size(self->selected) > 0)
    ha_session_select(self->session, NULL, 0);
  else
    leave_component(self);
}

static void rename_selection(HaCanvas *self) {
  const HaNode *node = ha_canvas_only_selected_node(self);
  if (node)
    ha_canvas_start_renaming(self, node);
}

static void bond(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  if (count == 2)
    ha_canvas_bond(self, ids[0], ids[1]);
  else if (count == 1)
    ha_canvas_start_bonding(self, ids[0]);
}

static void select_all(HaCanvas *self) {
  const HaScene *scene = ha_canvas_get_scene(self);
  g_autofree HaId *ids = g_new(HaId, scene->n_nodes);
  for (guint i = 0; i < scene->n_nodes; i++)
    ids[i] = scene->nodes[i].id;
  ha_session_select(self->session, ids, scene->n_nodes);
}

static const HaLink *only_selected_bond(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  return count == 1 ? ha_scene_bond(ha_canvas_get_scene(self), ids[0]) : NULL;
}

/* From a node through each of its bonds, and back to it. */
static void select_next_bond(HaCanvas *self) {
  const HaScene *scene = ha_canvas_get_scene(self);
  const HaLink *bond = only_selected_bond(self);
  const HaNode *node = ha_canvas_only_selected_node(self);
  if (bond)
    node = &scene->nodes[scene->nodes[bond->to.node].id == self->pivot ? bond->to.node
                                                                       : bond->from.node];
  if (!node)
    return;
  HaId next = self->pivot = node->id;
  for (guint i = node->n_links; i-- && &scene->links[node->links[i]] != bond;)
    if (ha_link_is_bond(&scene->links[node->links[i]]))
      next = scene->links[node->links[i]].id;
  ha_session_select(self->session, &next, 1);
  ha_canvas_keep_visible(self, next);
}

static void zoom_in(HaCanvas *self) {
  ha_canvas_zoom(self, self->zoom * ZOOM_STEP, middle_of(self));
}

static void zoom_out(HaCanvas *self) {
  ha_canvas_zoom(self, self->zoom / ZOOM_STEP, middle_of(self));
}

static void zoom_normal(HaCanvas *self) {
  ha_canvas_zoom(self, 1, middle_of(self));
}

static void show_menu(HaCanvas *self) {
  const HaNode *node = ha_canvas_only_selected_node(self);
  ha_canvas_show_menu(self, self->context_menu,
                      node ? ha_canvas_to_widget(self, node->at) : middle_of(self));
}

static const struct {
  const char *name;
  void (*run)(HaCanvas *self);
  const char *keys;
  bool spares_tool;
} COMMANDS[] = {
    {"canvas.edit", edit, NULL, false},
    {"canvas.open", open_selection, NULL, false},
    {"canvas.enter", enter_component, "<Alt>Down", false},
    {"canvas.leave", leave_component, "<Alt>Up|<Alt>Left", false},
    {"canvas.confirm", confirm, "Return|KP_Enter", true},
    {"canvas.cancel", cancel, "Escape", true},
    {"canvas.rename", rename_selection, "F2", false},
    {"canvas.bond", bond, "b", false},
    {"canvas.move-end", ha_canvas_start_reconnecting, "m", false},
    {"canvas.reverse", ha_canvas_reverse_selection, "x", false},
    {"canvas.delete", ha_canvas_delete_selection, "Delete|KP_Delete|BackSpace", false},
    {"canvas.select-all", select_all, "<Control>a", false},
    {"canvas.next-bond", select_next_bond, "space", false},
    {"canvas.find", ha_canvas_start_finding, NULL, false},
    {"canvas.add-note", ha_canvas_add_note, "n", false},
    {"canvas.tidy", ha_canvas_tidy, "<Control>t", false},
    {"canvas.align-row", ha_canvas_align_row, "h", false},
    {"canvas.align-column", ha_canvas_align_column, "v", false},
    {"canvas.distribute-across", ha_canvas_distribute_across, "<Shift>h", false},
    {"canvas.distribute-down", ha_canvas_distribute_down, "<Shift>v", false},
    {"canvas.straighten", ha_canvas_straighten, "s", false},
    {"canvas.zoom-in", zoom_in, "<Control>plus|<Control>equal|<Control>KP_Add|plus|KP_Add", true},
    {"canvas.zoom-out", zoom_out, "<Control>minus|<Control>KP_Subtract|minus|KP_Subtract", true},
    {"canvas.zoom-normal", zoom_normal, "<Control>1", true},
    {"canvas.fit", ha_canvas_fit, "<Control>0|<Control>KP_0", true},
    {"canvas.menu", show_menu, "Menu|<Shift>F10", false},
};

static void run_command(GtkWidget *widget, const char *name, GVariant *parameter) {
  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
    if (!g_str_equal(COMMANDS[i].name, name))
      continue;
    if (!COMMANDS[i].spares_tool)
      ha_canvas_reset_tool(HA_CANVAS(widget));
    COMMANDS[i].run(HA_CANVAS(widget));
  }
}

static void add_element(GtkWidget *widget, const char *name, GVariant *kind) {
  ha_canvas_reset_tool(HA_CANVAS(widget));
  ha_canvas_add(HA_CANVAS(widget),
                &(HaPiece){.kind = HA_STATEMENT_ELEMENT, .element = g_variant_get_uint32(kind)});
}

static void add_bond(GtkWidget *widget, const char *name, GVariant *ends) {
  const char *from, *to;
  g_variant_get(ends, "(&s&s)", &from, &to);
  ha_canvas_add_bond(HA_CANVAS(widget), from, to);
}

/* With nowhere to start from, an arrow leads to the node nearest the middle of the view. */
static HaId step_from(HaCanvas *self, HaId id, HaPoint direction) {
  const HaScene *scene = ha_canvas_get_scene(self);
  const HaNode *from = ha_scene_node(scene, id);
  const HaNode *next = from ? ha_scene_node_toward(scene, from, direction)
                            : ha_scene_pick_node(scene, self->centre, INFINITY, HA_NO_ID);
  if (next)
    ha_canvas_keep_visible(self, next->id);
  return next ? next->id : id;
}

static void step_selection(HaCanvas *self, HaPoint direction, bool extend) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  HaId next = step_from(self, count > 0 ? ids[count - 1] : HA_NO_ID, direction);
  g_autoptr(GArray) selection = g_array_new(FALSE, FALSE, sizeof(HaId));
  for (guint i = 0; i < count && extend; i++)
    if (ids[i] != next)
      g_array_append_val(selection, ids[i]);
  g_array_append_val(selection, next);
  ha_session_select(self->session, (const HaId *)selection->data, selection->len);
}

static void press_arrow(GtkWidget *widget, const char *name, GVariant *parameter) {
  HaCanvas *self = HA_CANVAS(widget);
  HaTool *tool = &self->tool;
  HaPoint direction;
  guint use;
  g_variant_get(parameter, "(ddu)", &direction.x, &direction.y, &use);
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  if (tool->state == HA_TOOL_BONDING || tool->state == HA_TOOL_RECONNECTING) {
    HaId next = step_from(self, tool->target ? tool->target : tool->held, direction);
    tool->target = next == tool->held ? HA_NO_ID : next;
    ha_canvas_refresh(self);
  } else if (tool->state == HA_TOOL_IDLE && use == ARROW_MOVES_LABEL) {
    ha_canvas_nudge_label(self, direction);
  } else if (tool->state == HA_TOOL_IDLE && use != ARROW_MOVES) {
    step_selection(self, direction, use == ARROW_EXTENDS);
  } else if (tool->state == HA_TOOL_IDLE && only_selected_bond(self)) {
    HaPoint corner = ha_point_along(only_selected_bond(self)->corner, direction, HA_GRID);
    ha_canvas_set_bend(self, ids[0], corner, self->nudge_gesture);
  } else if (tool->state == HA_TOOL_IDLE && count > 0) {
    HaId first = ids[0];
    ha_canvas_move_selection(self, (HaPoint){direction.x * HA_GRID, direction.y * HA_GRID},
                             self->nudge_gesture);
    ha_canvas_keep_visible(self, first);
  } else {
    ha_canvas_pan(self, (HaPoint){direction.x * PAN_PIXELS, direction.y * PAN_PIXELS});
  }
}

void ha_canvas_install_actions(GtkWidgetClass *class) {
  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    gtk_widget_class_install_action(class, COMMANDS[i].name, NULL, run_command);
  gtk_widget_class_install_action(class, "canvas.add", "u", add_element);
  gtk_widget_class_install_action(class, "canvas.add-bond", "(ss)", add_bond);
  gtk_widget_class_install_action(class, "canvas.arrow", "(ddu)", press_arrow);
  ha_canvas_install_rework_actions(class);
  ha_canvas_install_stroke_actions(class);
}

void ha_canvas_bind(GtkEventController *controller, const char *keys, const char *action,
                    GVariant *parameter) {
  GtkShortcut *shortcut =
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_named_action_new(action));
  gtk_shortcut_set_arguments(shortcut, parameter);
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
}

static void bind_arrows(GtkEventController *controller) {
  static const struct {
    const char *key;
    HaPoint direction;
  } ARROWS[] = {{"Left", {-1, 0}}, {"Right", {1, 0}}, {"Up", {0, -1}}, {"Down", {0, 1}}};
  static const char *const MODIFIERS[] = {[ARROW_MOVES] = "",
                                          [ARROW_SELECTS] = "<Control>",
                                          [ARROW_EXTENDS] = "<Shift>",
                                          [ARROW_MOVES_LABEL] = "<Control><Shift>"};
  for (guint use = 0; use < G_N_ELEMENTS(MODIFIERS); use++) {
    for (gsize i = 0; i < G_N_ELEMENTS(ARROWS); i++) {
      g_autofree char *keys = g_strconcat(MODIFIERS[use], ARROWS[i].key, NULL);
      ha_canvas_bind(controller, keys, "canvas.arrow",
                     g_variant_new("(ddu)", ARROWS[i].direction.x, ARROWS[i].direction.y, use));
    }
  }
}

/* They belong to the drawing area, so that they leave the name entry alone. */
void ha_canvas_install_keys(HaCanvas *self) {
  GtkEventController *controller = gtk_shortcut_controller_new();
  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    if (COMMANDS[i].keys)
      ha_canvas_bind(controller, COMMANDS[i].keys, COMMANDS[i].name, NULL);
  for (HaKind kind = 0; kind < HA_N_KINDS; kind++) {
    char key = ha_kind_info(kind)->key;
    if (!key)
      continue;
    g_autofree char *keys =
        g_strdup_printf(g_ascii_isdigit(key) ? "%c|KP_%c" : "%c|<Shift>%c", key, key);
    ha_canvas_bind(controller, keys, "canvas.add", g_variant_new_uint32(kind));
  }
  bind_arrows(controller);
  ha_canvas_install_rework_keys(controller);
  gtk_widget_add_controller(self->area, controller);
}

/* Asks the document and not the scene, which would have to be built for it. */
void ha_canvas_update_actions(HaCanvas *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  const HaDocument *document = ha_session_get_document(self->session);
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  const HaStatement *first = count > 0 ? ha_document_get(document, ids[0]) : NULL;
  bool one = count == 1 && first;
  bool own_instance = one && first->kind == HA_STATEMENT_INSTANCE &&
                      ha_document_find_component(document, first->type);
  gtk_widget_action_set_enabled(widget, "canvas.straighten", count >= 1);
  gtk_widget_action_set_enabled(widget, "canvas.align-row", count >= 2);
  gtk_widget_action_set_enabled(widget, "canvas.align-column", count >= 2);
  gtk_widget_action_set_enabled(widget, "canvas.distribute-across", count >= 3);
  gtk_widget_action_set_enabled(widget, "canvas.distribute-down", count >= 3);
  gtk_widget_action_set_enabled(widget, "canvas.edit", count == 1);
  gtk_widget_action_set_enabled(widget, "canvas.rename", one);
  gtk_widget_action_set_enabled(widget, "canvas.enter", own_instance);
  gtk_widget_action_set_enabled(widget, "canvas.leave", ha_session_get_scope(self->session));
  gtk_widget_action_set_enabled(widget, "canvas.bond", first && first->name && count <= 2);
  gtk_widget_action_set_enabled(widget, "canvas.move-end", count == 1 && !first);
  gtk_widget_action_set_enabled(widget, "canvas.reverse", count > 0 && !one);
  gtk_widget_action_set_enabled(widget, "canvas.delete", count > 0);
  ha_canvas_update_rework_actions(self);
  ha_canvas_update_stroke_actions(self);
}
