#include "app/inspector-completer.h"

#include "model/completion.h"

#include <string.h>

enum { MOST_ROWS = 8, PAUSE_MS = 200, DETAIL_CHARS = 22, GAP = 12 };

struct _HaCompleter {
  GtkPopover parent_instance;
  HaSession *session; /* owned */
  GtkEditable *entry;
  GtkListBox *list;
  HaCompletions *offered; /* NULL while it is closed */
  guint pause_source;
};

G_DEFINE_FINAL_TYPE(HaCompleter, ha_completer, GTK_TYPE_POPOVER)

static void forget(HaCompleter *self) {
  g_clear_handle_id(&self->pause_source, g_source_remove);
  g_clear_pointer(&self->offered, ha_completions_free);
}

void ha_completer_close(HaCompleter *self) {
  forget(self);
  gtk_widget_hide(GTK_WIDGET(self));
}

static char *text_before_cursor(HaCompleter *self) {
  return gtk_editable_get_chars(self->entry, 0, gtk_editable_get_position(self->entry));
}

static GtkWidget *new_row(const HaCompletion *item) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, GAP));
  gtk_box_append(box, gtk_label_new(item->text));
  gtk_box_append(box,
                 g_object_new(GTK_TYPE_LABEL, "label", item->detail, "hexpand", TRUE, "xalign", 1.0,
                              "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", DETAIL_CHARS,
                              "css-classes", (const char *[]){"caption", "dim-label", NULL}, NULL));
  return GTK_WIDGET(box);
}

static void show_offers(HaCompleter *self) {
  const GArray *items = self->offered->items;
  for (GtkWidget *row; (row = gtk_widget_get_first_child(GTK_WIDGET(self->list)));)
    gtk_list_box_remove(self->list, row);
  for (guint i = 0; i < MIN(items->len, MOST_ROWS); i++)
    gtk_list_box_append(self->list, new_row(&g_array_index(items, HaCompletion, i)));
  if (items->len > MOST_ROWS)
    gtk_list_box_append(self->list, g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", gtk_label_new("…"),
                                                 "sensitive", FALSE, NULL));
  gtk_popover_popup(GTK_POPOVER(self));
  gtk_popover_present(GTK_POPOVER(self));
}

/* Unasked, it opens only for a word that is begun and not yet a name. */
static void open_list(HaCompleter *self, bool asked) {
  const HaStudy *study = ha_session_get_study(self->session);
  HaCompletionSite site = {ha_session_get_document(self->session),
                           ha_session_get_scope(self->session), study ? study->graph : NULL,
                           ha_session_get_scope_path(self->session)};
  g_autofree char *text = text_before_cursor(self);
  forget(self);
  self->offered = ha_complete(&site, text);
  bool begun = text[self->offered->start] || g_str_has_suffix(text, ".");
  if (self->offered->items->len && (asked || (begun && !self->offered->whole)))
    show_offers(self);
  else
    ha_completer_close(self);
}

static void end_pause(gpointer data) {
  HaCompleter *self = data;
  self->pause_source = 0;
  open_list(self, false);
}

void ha_completer_follow_typing(HaCompleter *self) {
  forget(self);
  /* The cursor has yet to move, so even an open list waits for the main loop. */
  self->pause_source =
      g_timeout_add_once(gtk_widget_get_visible(GTK_WIDGET(self)) ? 0 : PAUSE_MS, end_pause, self);
}

static void follow_cursor(HaCompleter *self) {
  if (!self->pause_source)
    ha_completer_close(self);
}

/* What is already typed stays, so that the document never sees the word missing. */
static void accept(HaCompleter *self, GtkListBoxRow *row) {
  if (!self->offered)
    return;
  g_autoptr(HaCompletions) offered = g_steal_pointer(&self->offered);
  g_autofree char *text = text_before_cursor(self);
  const HaCompletion *item =
      &g_array_index(offered->items, HaCompletion, row ? gtk_list_box_row_get_index(row) : 0);
  int position = gtk_editable_get_position(self->entry);
  ha_completer_close(self);
  gtk_editable_insert_text(self->entry, item->text + strlen(text + offered->start), -1, &position);
  gtk_editable_set_position(self->entry, position);
}

/* The list's own gesture activates no row in this popover. */
static void on_pressed(GtkGesture *gesture, int n_press, double x, double y, HaCompleter *self) {
  GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)y);
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (row && gtk_widget_get_sensitive(GTK_WIDGET(row)))
    accept(self, row);
}

static void move_highlight(HaCompleter *self, int step) {
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  int count = MIN(self->offered->items->len, MOST_ROWS);
  int index = row ? gtk_list_box_row_get_index(row) + step : MIN(step, 0);
  gtk_list_box_select_row(self->list,
                          gtk_list_box_get_row_at_index(self->list, (index + count) % count));
}

static gboolean on_key(HaCompleter *self, guint key, guint code, GdkModifierType state) {
  if (key == GDK_KEY_space && (state & GDK_CONTROL_MASK)) {
    open_list(self, true);
    return TRUE;
  }
  if (self->pause_source && (key == GDK_KEY_Tab || key == GDK_KEY_Down))
    open_list(self, false);
  if (!self->offered)
    return FALSE;
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  if (key == GDK_KEY_Down || key == GDK_KEY_Up)
    move_highlight(self, key == GDK_KEY_Down ? 1 : -1);
  else if (key == GDK_KEY_Tab || (row && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)))
    accept(self, row);
  else if (key == GDK_KEY_Escape)
    ha_completer_close(self);
  else
    return FALSE;
  return TRUE;
}

static void ha_completer_dispose(GObject *object) {
  HaCompleter *self = HA_COMPLETER(object);
  forget(self);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ha_completer_parent_class)->dispose(object);
}

static void ha_completer_class_init(HaCompleterClass *class) {
  G_OBJECT_CLASS(class)->dispose = ha_completer_dispose;
}

static void ha_completer_init(HaCompleter *self) {
  self->list = GTK_LIST_BOX(gtk_list_box_new());
  GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
  gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
  g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
  gtk_widget_add_controller(GTK_WIDGET(self->list), click);
  gtk_popover_set_child(GTK_POPOVER(self), GTK_WIDGET(self->list));
  gtk_widget_add_css_class(GTK_WIDGET(self), "completer");
}

HaCompleter *ha_completer_new(HaSession *session, GtkText *entry, GtkWidget *box) {
  HaCompleter *self = g_object_new(HA_TYPE_COMPLETER, "autohide", FALSE, "has-arrow", FALSE,
                                   "can-focus", FALSE, "halign", GTK_ALIGN_START, NULL);
  self->session = g_object_ref(session);
  self->entry = GTK_EDITABLE(entry);
  gtk_widget_set_parent(GTK_WIDGET(self), box);
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object(keys, "key-pressed", G_CALLBACK(on_key), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller(box, keys);
  g_signal_connect_object(entry, "notify::cursor-position", G_CALLBACK(follow_cursor), self,
                          G_CONNECT_SWAPPED);
  return self;
}
