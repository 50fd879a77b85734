#include "app/canvas-rework.h"

#include "base/i18n.h"
#include "model/rework.h"

void ha_canvas_say(HaCanvas *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  ha_session_say(self->session, message);
}

HaEditAttempt ha_canvas_attempt(HaCanvas *self, const char *label) {
  guint gesture = ha_session_new_gesture(self->session);
  return (HaEditAttempt){self, ha_canvas_begin_edit(self, label, gesture), gesture, NULL};
}

bool ha_attempt_finish(HaEditAttempt *attempt) {
  g_autoptr(GError) error = g_steal_pointer(&attempt->error);
  if (!error) {
    ha_canvas_end_edit(attempt->canvas);
    return true;
  }
  ha_edit_end(attempt->document);
  if (ha_edit_abandon(attempt->document, attempt->gesture))
    ha_session_edited(attempt->canvas->session);
  ha_session_say(attempt->canvas->session, error->message);
  return false;
}

bool ha_attempt_finish_adding(HaEditAttempt *attempt, GArray *added) {
  g_autoptr(GArray) ids = added;
  HaCanvas *self = attempt->canvas;
  if (!ha_attempt_finish(attempt))
    return false;
  g_autoptr(GArray) drawn = g_array_new(FALSE, FALSE, sizeof(HaId));
  for (guint i = 0; i < ids->len; i++)
    if (ha_scene_node(ha_canvas_get_scene(self), g_array_index(ids, HaId, i)))
      g_array_append_val(drawn, g_array_index(ids, HaId, i));
  ha_session_select(self->session, (const HaId *)drawn->data, drawn->len);
  for (guint i = drawn->len; i--;)
    ha_canvas_keep_visible(self, g_array_index(drawn, HaId, i));
  return true;
}

static void simplify(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  HaEditAttempt attempt = ha_canvas_attempt(self, _("Simplify"));
  guint n_gone =
      ha_edit_simplify(attempt.document, ha_session_get_scope(self->session), ids, count);
  if (n_gone == 0)
    g_set_error_literal(
        &attempt.error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_UNFIT,
        count ? _("No selected junction can go without changing a result, a sign or a pin")
              : _("No junction can go without changing a result, a sign or a pin"));
  if (ha_attempt_finish(&attempt))
    ha_canvas_say(
        self, g_dngettext(GETTEXT_PACKAGE, "Removed %u junction", "Removed %u junctions", n_gone),
        n_gone);
}

static void ground(HaCanvas *self) {
  const HaNode *node = ha_canvas_only_selected_node(self);
  g_autofree char *name = g_strdup(node->name);
  HaEditAttempt attempt = ha_canvas_attempt(self, _("Ground"));
  ha_edit_ground(attempt.document, node->id, &attempt.error);
  if (ha_attempt_finish(&attempt))
    ha_canvas_say(self, _("Grounded “%s”"), name);
}

static void change_kind(GtkWidget *widget, const char *action, GVariant *parameter) {
  HaCanvas *self = HA_CANVAS(widget);
  const HaNode *node = ha_canvas_only_selected_node(self);
  HaKind kind = g_variant_get_uint32(parameter);
  if (!node || kind >= HA_N_KINDS)
    return;
  g_autofree char *name = g_strdup(node->name);
  HaEditAttempt attempt = ha_canvas_attempt(self, _("Change Kind"));
  ha_edit_change_kind(attempt.document, node->id, kind, &attempt.error);
  if (ha_attempt_finish(&attempt))
    ha_canvas_say(self, _("Changed “%s” to %s"), name, ha_kind_info(kind)->keyword);
}

static void reconnect(GtkWidget *widget, const char *action, GVariant *ends) {
  const char *from, *to;
  g_variant_get(ends, "(&s&s)", &from, &to);
  ha_canvas_reconnect_selection(HA_CANVAS(widget), from, to);
}

/* What the selection can be, as flags. */
typedef enum {
  NOTHING = 1 << 0,
  BONDS_ALONE = 1 << 1,
  NODES = 1 << 2,
  WITH_JUNCTION = 1 << 3,
  ONE_JUNCTION = 1 << 4,
  ONE_INSTANCE = 1 << 5,
  ANYTHING = NOTHING | BONDS_ALONE | NODES,
} Selection;

static const struct {
  const char *name;
  void (*run)(HaCanvas *self);
  const char *keys;
  Selection needs; /* any of these */
} COMMANDS[] = {
    {"canvas.cut", ha_canvas_cut, "<Control>x", NODES},
    {"canvas.copy", ha_canvas_copy, "<Control>c", NODES},
    {"canvas.paste", ha_canvas_paste, "<Control>v", ANYTHING},
    {"canvas.duplicate", ha_canvas_duplicate, "<Control>d", NODES},
    {"canvas.simplify", simplify, NULL, NOTHING | WITH_JUNCTION},
    {"canvas.ground", ground, NULL, ONE_JUNCTION},
    {"canvas.group", ha_canvas_group, "<Control>g", NODES},
    {"canvas.ungroup", ha_canvas_ungroup, "<Control><Shift>g", ONE_INSTANCE},
    {"canvas.save-to-library", ha_canvas_save_to_library, NULL, ONE_INSTANCE},
};

static void run_rework(GtkWidget *widget, const char *name, GVariant *parameter) {
  ha_canvas_reset_tool(HA_CANVAS(widget));
  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    if (g_str_equal(COMMANDS[i].name, name))
      COMMANDS[i].run(HA_CANVAS(widget));
}

void ha_canvas_install_rework_actions(GtkWidgetClass *class) {
  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    gtk_widget_class_install_action(class, COMMANDS[i].name, NULL, run_rework);
  gtk_widget_class_install_action(class, "canvas.change-kind", "u", change_kind);
  gtk_widget_class_install_action(class, "canvas.reconnect", "(ss)", reconnect);
}

void ha_canvas_install_rework_keys(GtkEventController *controller) {
  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    if (COMMANDS[i].keys)
      ha_canvas_bind(controller, COMMANDS[i].keys, COMMANDS[i].name, NULL);
}

/* With HA_N_KINDS there is no element to change, and no menu. */
static void offer_other_kinds(HaCanvas *self, HaKind present) {
  bool is_offered = g_menu_model_get_n_items(G_MENU_MODEL(self->kind_section)) > 0;
  if (present == (is_offered ? self->kind_in_menu : HA_N_KINDS))
    return;
  self->kind_in_menu = present;
  g_menu_remove_all(self->kind_section);
  if (present == HA_N_KINDS)
    return;
  g_autoptr(GMenu) kinds = g_menu_new();
  for (HaKind kind = 0; kind < HA_N_KINDS; kind++) {
    const HaKindInfo *info = ha_kind_info(kind);
    g_autofree char *label = ha_kind_is_junction(kind)
                                 ? g_strdup(_(info->title))
                                 : g_strdup_printf("%s (%s)", _(info->title), info->keyword);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, "canvas.change-kind", "u", kind);
    if (kind != present)
      g_menu_append_item(kinds, item);
  }
  g_menu_append_submenu(self->kind_section, _("Change _Kind"), G_MENU_MODEL(kinds));
}

void ha_canvas_update_rework_actions(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  guint selection = count ? BONDS_ALONE : NOTHING;
  HaKind only_element = HA_N_KINDS;
  for (guint i = 0; i < count; i++) {
    const HaStatement *statement = ha_document_get(ha_session_get_document(self->session), ids[i]);
    if (!statement || !ha_statement_takes_position(statement) ||
        statement->kind == HA_STATEMENT_COMPONENT ||
        statement->scope != ha_session_get_scope(self->session))
      continue;
    bool is_element = statement->kind == HA_STATEMENT_ELEMENT;
    selection = (selection & ~BONDS_ALONE) | NODES;
    if (is_element && ha_kind_is_junction(statement->element))
      selection |= count == 1 ? WITH_JUNCTION | ONE_JUNCTION : WITH_JUNCTION;
    if (count == 1 && statement->kind == HA_STATEMENT_INSTANCE)
      selection |= ONE_INSTANCE;
    if (count == 1 && is_element)
      only_element = statement->element;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    gtk_widget_action_set_enabled(GTK_WIDGET(self), COMMANDS[i].name,
                                  (selection & COMMANDS[i].needs) != 0);
  offer_other_kinds(self, only_element);
}
