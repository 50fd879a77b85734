/* An entry that lies over a node's name, or a note's text. */
#include "app/canvas-private.h"

#include "model/edit.h"

static const double ENTRY_HALF_HEIGHT = 17;
static const double ENTRY_INSET = 9; /* from its edge to its text */

enum { NAME_CHARACTERS = 12, NOTE_CHARACTERS = 32 };

static bool is_focus_in_entry(HaCanvas *self) {
  GtkRoot *root = gtk_widget_get_root(self->area);
  GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
  return focus && gtk_widget_is_ancestor(focus, self->name_entry);
}

static void close_entry(HaCanvas *self) {
  self->renamed = HA_NO_ID;
  if (is_focus_in_entry(self))
    gtk_widget_grab_focus(self->area);
  gtk_widget_hide(self->name_entry);
}

static bool apply(HaCanvas *self) {
  HaDocument *document = ha_session_get_document(self->session);
  const HaStatement *statement = ha_document_get(document, self->renamed);
  g_autofree char *name =
      g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name_entry))));
  if (!statement || !*name || g_strcmp0(name, statement->name) == 0)
    return true;
  g_autoptr(GError) error = NULL;
  if (statement->kind == HA_STATEMENT_NOTE) {
    ha_edit_set_description(document, self->renamed, name);
  } else if (!ha_edit_rename(document, self->renamed, name, &error)) {
    ha_session_say(self->session, error->message);
    return false;
  }
  ha_session_edited(self->session);
  return true;
}

void ha_canvas_finish_renaming(HaCanvas *self) {
  if (self->renamed) {
    apply(self);
    close_entry(self);
  }
}

/* After Enter, a bad name stays to be mended. */
static void accept(HaCanvas *self) {
  if (apply(self))
    close_entry(self);
  else
    gtk_widget_add_css_class(self->name_entry, "error");
}

static gboolean give_up(GtkWidget *entry, GVariant *arguments, gpointer canvas) {
  close_entry(canvas);
  return TRUE;
}

/* The entry is still the focus if it is only the window that has lost it. */
static void lose_focus(HaCanvas *self) {
  if (!is_focus_in_entry(self))
    ha_canvas_finish_renaming(self);
}

void ha_canvas_start_renaming(HaCanvas *self, const HaNode *node) {
  ha_canvas_keep_visible(self, node->id);
  HaBox text = node->label_side == HA_LABEL_NONE ? ha_node_body(node) : node->label;
  HaPoint at =
      ha_canvas_to_widget(self, (HaPoint){text.left, text.top + node->name_text->height / 2});
  gtk_editable_set_text(GTK_EDITABLE(self->name_entry), node->name);
  gtk_editable_set_width_chars(GTK_EDITABLE(self->name_entry),
                               ha_node_is_note(node) ? NOTE_CHARACTERS : NAME_CHARACTERS);
  gtk_widget_remove_css_class(self->name_entry, "error");
  gtk_widget_set_margin_start(self->name_entry, 0);
  gtk_widget_set_margin_top(self->name_entry, 0);
  gtk_widget_show(self->name_entry);
  GtkRequisition size;
  gtk_widget_get_preferred_size(self->name_entry, NULL, &size);
  double left = MIN(at.x - ENTRY_INSET, gtk_widget_get_width(self->area) - size.width);
  double top = MIN(at.y - ENTRY_HALF_HEIGHT, gtk_widget_get_height(self->area) - size.height);
  gtk_widget_set_margin_start(self->name_entry, (int)MAX(left, 0));
  gtk_widget_set_margin_top(self->name_entry, (int)MAX(top, 0));
  self->renamed = node->id;
  gtk_widget_grab_focus(self->name_entry);
  gtk_widget_queue_draw(self->area);
}

void ha_canvas_install_renaming(HaCanvas *self) {
  g_signal_connect_swapped(self->name_entry, "activate", G_CALLBACK(accept), self);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(lose_focus), self);
  gtk_widget_add_controller(self->name_entry, focus);
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                       gtk_callback_action_new(give_up, self, NULL)));
  gtk_widget_add_controller(self->name_entry, keys);
}
