#include "app/window-private.h"

#include "app/export.h"
#include "app/layer.h"
#include "app/realtime-window.h"
#include "app/text-pane.h"
#include "app/window-fmu.h"
#include "base/i18n.h"
#include "model/edit.h"

static void new_model(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ha_window_present_document(self, ha_document_new(), _("Untitled"));
}

static void new_with_element(GSimpleAction *action, GVariant *kind, gpointer self) {
  HaWindow *window = ha_window_present_document(self, ha_document_new(), _("Untitled"));
  gtk_widget_activate_action_variant(adw_bin_get_child(window->canvas), "canvas.add", kind);
}

static void open_file(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ha_window_choose_and_open(self);
}

static void reload(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ha_window_reload(self);
}

static void save(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ha_window_save(self);
}

static void save_as(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ha_window_save_as(self);
}

static void export_csv(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  ha_window_finish_typing(self);
  ha_export_csv(self->simulation, GTK_WINDOW(self));
}

static void show_real_time(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  ha_window_finish_typing(self);
  ha_realtime_window_present(GTK_WINDOW(self), self->session);
}

void ha_window_settle_typing(HaWindow *self) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  g_free(self->settled_text);
  self->settled_text =
      GTK_IS_TEXT(focus) ? gtk_editable_get_chars(GTK_EDITABLE(focus), 0, -1) : NULL;
}

/* Takes back typing that has not reached the document, if there is any. Typing that has is an edit
 * like any other. */
static bool undo_typing(HaWindow *self) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  if (!GTK_IS_TEXT(focus) || !self->settled_text)
    return false;
  g_autoptr(GtkEditable) entry = g_object_ref(GTK_EDITABLE(focus));
  g_autofree char *settled = g_strdup(self->settled_text);
  g_autofree char *typed = gtk_editable_get_chars(entry, 0, -1);
  if (strcmp(typed, settled) == 0)
    return false;
  /* The entry's own history tells typing from text that was put there, but it undoes a whole word,
   * of which the document may have taken a part. */
  gtk_widget_activate_action(focus, "text.undo", NULL);
  if (strcmp(typed, gtk_editable_get_text(entry)) == 0)
    return false;
  gtk_editable_set_text(entry, settled);
  gtk_editable_set_position(entry, -1);
  return true;
}

static void follow_history(HaWindow *self) {
  ha_session_edited(self->session);
  ha_text_pane_go_to_change(HA_TEXT_PANE(adw_bin_get_child(self->text)));
}

static void undo(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  const HaLayer *layer = ha_session_get_layer(self->session);
  if (undo_typing(self))
    return;
  if (layer->undo)
    layer->undo(layer->data);
  else if (ha_edit_undo(ha_session_get_document(self->session)))
    follow_history(self);
}

static void redo(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  if (ha_edit_redo(ha_session_get_document(self->session)))
    follow_history(self);
}

static void show_or_hide(HaWindow *self, GtkWidget *part, GSimpleAction *action, GVariant *shown) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  if (!g_variant_get_boolean(shown) && focus && gtk_widget_is_ancestor(focus, part))
    gtk_widget_grab_focus(adw_bin_get_child(self->canvas));
  gtk_widget_set_visible(part, g_variant_get_boolean(shown));
  g_simple_action_set_state(action, shown);
}

static void show_sidebar(GSimpleAction *action, GVariant *shown, gpointer self) {
  show_or_hide(self, HA_WINDOW(self)->sidebar, action, shown);
}

static void show_lower_pane(GSimpleAction *action, GVariant *shown, gpointer self) {
  show_or_hide(self, HA_WINDOW(self)->lower_pane, action, shown);
}

static void show_pane(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  g_action_group_change_action_state(G_ACTION_GROUP(self), "show-lower-pane",
                                     g_variant_new_boolean(TRUE));
  if (ha_session_get_layer(self->session)->conceals) {
    if (!g_str_equal(g_variant_get_string(parameter, NULL), "causality"))
      ha_window_say(self, _("The other panes return when you stop practising"));
    return;
  }
  adw_view_stack_set_visible_child_name(self->panes, g_variant_get_string(parameter, NULL));
  if (adw_view_stack_get_visible_child(self->panes) == GTK_WIDGET(self->text))
    gtk_widget_grab_focus(adw_bin_get_child(self->text));
}

static void enable(HaWindow *self, const char *name, bool enabled) {
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), name);
  g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

static void explain_button(GtkWidget *button, const char *command, const char *edit) {
  /* Translators: a command and the edit that it applies to, as in “Undo: Add Element”. */
  g_autofree char *both = edit ? g_strdup_printf(_("%s: %s"), command, edit) : NULL;
  gtk_widget_set_tooltip_text(button, both ? both : command);
}

void ha_window_update_actions(HaWindow *self) {
  const HaDocument *document = self->session ? ha_session_get_document(self->session) : NULL;
  const HaStudy *study = self->session ? ha_session_get_study(self->session) : NULL;
  const HaLayer *layer = self->session ? ha_session_get_layer(self->session) : NULL;
  bool has_history = document && !layer->undo;
  const char *undone = has_history ? ha_edit_undo_label(document) : NULL;
  const char *redone = has_history ? ha_edit_redo_label(document) : NULL;
  enable(self, "save", document);
  enable(self, "save-as", document);
  enable(self, "real-time", document);
  enable(self, "show-pane", document);
  enable(self, "show-sidebar", document);
  enable(self, "show-lower-pane", document);
  enable(self, "export-csv", study && study->system);
  ha_window_update_exports(self);
  enable(self, "undo", undone || (layer && layer->can_undo));
  enable(self, "redo", redone);
  explain_button(self->undo_button, _("Undo"), undone);
  explain_button(self->redo_button, _("Redo"), redone);
}

void ha_window_install_actions(HaWindow *self) {
  static const GActionEntry actions[] = {
      {.name = "new", .activate = new_model},
      {.name = "new-with-element", .activate = new_with_element, .parameter_type = "u"},
      {.name = "open", .activate = open_file},
      {.name = "reload", .activate = reload},
      {.name = "save", .activate = save},
      {.name = "save-as", .activate = save_as},
      {.name = "export-csv", .activate = export_csv},
      {.name = "real-time", .activate = show_real_time},
      {.name = "undo", .activate = undo},
      {.name = "redo", .activate = redo},
      {.name = "show-sidebar", .change_state = show_sidebar, .state = "true"},
      {.name = "show-lower-pane", .change_state = show_lower_pane, .state = "true"},
      {.name = "show-pane", .activate = show_pane, .parameter_type = "s"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  g_signal_connect(self, "notify::focus-widget", G_CALLBACK(ha_window_settle_typing), NULL);
  ha_window_install_exports(self);
  ha_window_install_fmus(self);
  ha_window_install_lessons(self);
  ha_window_update_actions(self);
}
