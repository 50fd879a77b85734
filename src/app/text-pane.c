#include "app/text-pane.h"

#include "app/text-marks.h"
#include "base/i18n.h"
#include "model/edit.h"
#include "model/text.h"

enum { INDENT = 2, MARGIN = 6 };

struct _HaTextPane {
  AdwBin parent_instance;
  HaSession *session; /* owned */
  HaDocument *shown;  /* owned: a snapshot whose text the buffer holds; NULL at first */
  bool loading;       /* the pane itself is changing the buffer */
  bool telling;       /* … or the session */
  bool acting;   /* the buffer is amid one action of the user's, which may have several steps */
  bool typed;    /* … and has changed in it */
  guint gesture; /* of the present spell of typing, or 0 */

  /* Made when the pane is first shown. */
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkTextMark *last_change; /* of those that came from the document */
  GtkLabel *message;
};

G_DEFINE_FINAL_TYPE(HaTextPane, ha_text_pane, ADW_TYPE_BIN)

static HaDocument *document_of(HaTextPane *self) {
  return ha_session_get_document(self->session);
}

static GtkTextIter cursor_of(HaTextPane *self) {
  GtkTextIter cursor;
  gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor, gtk_text_buffer_get_insert(self->buffer));
  return cursor;
}

static bool is_on_screen(HaTextPane *self) {
  return gtk_widget_get_mapped(GTK_WIDGET(self));
}

static void take_snapshot(HaTextPane *self) {
  g_clear_pointer(&self->shown, ha_document_free);
  self->shown = ha_document_snapshot(document_of(self));
}

/* Faults */

/* NULL while their lines may be those of an older text. */
static const HaDiagnostics *current_faults(HaTextPane *self) {
  const HaStudy *study = ha_session_get_study(self->session);
  return study && !ha_session_is_studying(self->session) ? study->diagnostics : NULL;
}

static void show_message(HaTextPane *self) {
  if (!current_faults(self))
    return;
  GtkTextIter cursor = cursor_of(self);
  g_autofree char *text = ha_text_explain_line(current_faults(self), &cursor);
  gtk_label_set_text(self->message, text ? g_strdelimit(text, "\n", ' ') : "");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->message), text);
}

static void follow_study(HaTextPane *self) {
  if (!is_on_screen(self) || !current_faults(self))
    return;
  ha_text_mark_faults(self->buffer, current_faults(self));
  show_message(self);
}

static gboolean explain_fault(HaTextPane *self, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip) {
  GtkTextIter iter;
  gtk_text_view_window_to_buffer_coords(self->view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
  if (!current_faults(self) || !gtk_text_view_get_iter_at_location(self->view, &iter, x, y))
    return FALSE;
  g_autofree char *text = ha_text_explain_line(current_faults(self), &iter);
  gtk_tooltip_set_text(tooltip, text);
  return text != NULL;
}

/* The cursor and the selection */

static bool comes_before(HaPosition position, const GtkTextIter *iter) {
  int line = gtk_text_iter_get_line(iter) + 1;
  return position.line < line ||
         (position.line == line && position.column <= gtk_text_iter_get_line_offset(iter) + 1);
}

/* The statement there if the inspector has a page for it; in a line of bonds, one of those. */
static HaId id_at_cursor(HaTextPane *self) {
  const HaDocument *document = document_of(self);
  GtkTextIter cursor = cursor_of(self);
  const HaStatement *statement =
      ha_document_statement_on_line(document, gtk_text_iter_get_line(&cursor) + 1);
  if (!statement)
    return HA_NO_ID;
  for (guint i = statement->n_bonds; i--;)
    if (!i || comes_before(ha_document_position(document, statement, statement->bonds[i].to.start),
                           &cursor))
      return statement->bonds[i].id;
  bool has_page = statement->name || statement->kind == HA_STATEMENT_EQUATION ||
                  statement->kind == HA_STATEMENT_WHEN;
  return has_page ? statement->id : HA_NO_ID;
}

static void select_at_cursor(HaTextPane *self) {
  HaId id = id_at_cursor(self);
  self->telling = true;
  ha_session_reveal(self->session, &id, id != HA_NO_ID);
  self->telling = false;
  ha_text_mark_selection(self->buffer, self->session);
  show_message(self);
}

static void on_mark_set(HaTextPane *self, const GtkTextIter *iter, GtkTextMark *mark) {
  if (self->loading || self->acting || mark != gtk_text_buffer_get_insert(self->buffer))
    return;
  self->gesture = 0;
  select_at_cursor(self);
}

static void put_cursor(HaTextPane *self, const GtkTextIter *iter) {
  self->loading = true;
  gtk_text_buffer_place_cursor(self->buffer, iter);
  self->loading = false;
  self->gesture = 0;
  gtk_text_view_scroll_to_mark(self->view, gtk_text_buffer_get_insert(self->buffer), 0.1, FALSE, 0,
                               0);
  show_message(self);
}

static void follow_selection(HaTextPane *self) {
  if (!is_on_screen(self) || self->telling)
    return;
  ha_text_mark_selection(self->buffer, self->session);
  guint count = 0;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  if (count != 1 || ids[0] == id_at_cursor(self))
    return;
  const HaDocument *document = document_of(self);
  const HaStatement *statement = ha_document_get(document, ids[0]);
  const HaBondLine *bond = statement ? NULL : ha_document_get_bond(document, ids[0], &statement);
  if (!statement)
    return;
  GtkTextIter iter;
  ha_text_find_position(
      self->buffer,
      ha_document_position(document, statement, bond ? bond->to.start : statement->name_start),
      &iter);
  put_cursor(self, &iter);
}

/* From the text to the document */

static void store(HaTextPane *self) {
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(self->buffer, &start, &end);
  g_autofree char *text = gtk_text_iter_get_text(&start, &end);
  if (!self->gesture)
    self->gesture = ha_session_new_gesture(self->session);
  ha_edit_begin(document_of(self), C_("edit", "Typing"), self->gesture);
  ha_edit_set_text(document_of(self), text);
  ha_edit_end(document_of(self));
  take_snapshot(self);
  self->typed = false;
  self->telling = true;
  ha_session_edited(self->session);
  self->telling = false;
  select_at_cursor(self);
}

static void on_changed(HaTextPane *self) {
  if (self->loading)
    return;
  self->typed = true;
  if (!self->acting)
    store(self);
}

/* A new line, or text that is pasted, starts another step to undo. */
static void on_insert(HaTextPane *self, const GtkTextIter *iter, const char *text, int length) {
  if (*text == '\n' || (g_utf8_strlen(text, length) > 1 && *text != ' '))
    self->gesture = 0;
}

static void on_action_begun(HaTextPane *self) {
  self->acting = true;
}

static void on_action_ended(HaTextPane *self) {
  self->acting = false;
  if (self->typed)
    store(self);
}

/* From the document to the text */

static void apply_change(HaTextPane *self, const HaTextChange *change, GtkTextIter *end) {
  GtkTextIter start;
  gtk_text_buffer_get_iter_at_offset(self->buffer, &start, change->offset);
  gtk_text_buffer_get_iter_at_offset(self->buffer, end, change->offset + change->n_removed);
  gtk_text_buffer_delete(self->buffer, &start, end);
  gtk_text_buffer_insert(self->buffer, end, change->inserted, -1);
}

static void follow_document(HaTextPane *self) {
  if (!is_on_screen(self) || self->telling)
    return;
  g_autoptr(GArray) changes = ha_text_changes(self->shown, document_of(self));
  bool is_first = !self->shown;
  take_snapshot(self);
  if (!changes->len)
    return;
  GtkTextIter end;
  self->loading = true;
  for (guint i = 0; i < changes->len; i++)
    apply_change(self, &g_array_index(changes, HaTextChange, i), &end);
  self->loading = false;
  self->gesture = 0;
  gtk_text_buffer_move_mark(self->buffer, self->last_change, &end);
  if (is_first) {
    gtk_text_buffer_get_start_iter(self->buffer, &end);
    put_cursor(self, &end);
  }
  ha_text_mark_selection(self->buffer, self->session);
  follow_study(self);
}

void ha_text_pane_go_to_change(HaTextPane *self) {
  if (!self->view || !gtk_widget_is_focus(GTK_WIDGET(self->view)))
    return;
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_mark(self->buffer, &iter, self->last_change);
  put_cursor(self, &iter);
  select_at_cursor(self);
}

/* The widget */

static void connect_to(HaTextPane *self, gpointer object, const char *signal, GCallback handler) {
  g_signal_connect_object(object, signal, handler, self, G_CONNECT_SWAPPED);
}

static void build_view(HaTextPane *self) {
  g_autoptr(GtkSourceBuffer) buffer = ha_text_buffer_new();
  self->buffer = GTK_TEXT_BUFFER(buffer);
  GtkTextIter start = cursor_of(self);
  self->last_change = gtk_text_buffer_create_mark(self->buffer, NULL, &start, TRUE);
  self->view = g_object_new(
      GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "monospace", TRUE, "show-line-numbers", TRUE,
      "auto-indent", TRUE, "indent-width", INDENT, "insert-spaces-instead-of-tabs", TRUE,
      "left-margin", MARGIN, "top-margin", MARGIN, "bottom-margin", MARGIN, "has-tooltip", TRUE,
      "input-hints", GTK_INPUT_HINT_NO_SPELLCHECK | GTK_INPUT_HINT_NO_EMOJI, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Text of the model"), -1);
  connect_to(self, self->view, "query-tooltip", G_CALLBACK(explain_fault));
  connect_to(self, buffer, "changed", G_CALLBACK(on_changed));
  connect_to(self, buffer, "insert-text", G_CALLBACK(on_insert));
  connect_to(self, buffer, "mark-set", G_CALLBACK(on_mark_set));
  connect_to(self, buffer, "begin-user-action", G_CALLBACK(on_action_begun));
  connect_to(self, buffer, "end-user-action", G_CALLBACK(on_action_ended));
}

static void build(HaTextPane *self) {
  if (self->view)
    return;
  build_view(self);
  /* Always there and one line high, so that the text does not jump while it is typed. */
  self->message = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                               "css-classes", (const char *[]){"text-message", NULL}, NULL);
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(
      box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "vexpand", TRUE, NULL));
  gtk_box_append(box, GTK_WIDGET(self->message));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}

static void ha_text_pane_map(GtkWidget *widget) {
  HaTextPane *self = HA_TEXT_PANE(widget);
  build(self);
  GTK_WIDGET_CLASS(ha_text_pane_parent_class)->map(widget);
  follow_document(self);
  follow_selection(self);
  follow_study(self);
}

static gboolean ha_text_pane_grab_focus(GtkWidget *widget) {
  HaTextPane *self = HA_TEXT_PANE(widget);
  return is_on_screen(self) && gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void ha_text_pane_finalize(GObject *object) {
  HaTextPane *self = HA_TEXT_PANE(object);
  g_clear_pointer(&self->shown, ha_document_free);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ha_text_pane_parent_class)->finalize(object);
}

static void ha_text_pane_class_init(HaTextPaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_text_pane_finalize;
  widget_class->map = ha_text_pane_map;
  widget_class->grab_focus = ha_text_pane_grab_focus;
  g_signal_new("finished", HA_TYPE_TEXT_PANE, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, 0, NULL, NULL,
               NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding_signal(widget_class, GDK_KEY_Escape, 0, "finished", NULL);
}

static void ha_text_pane_init(HaTextPane *self) {}

GtkWidget *ha_text_pane_new(HaSession *session) {
  HaTextPane *self = g_object_new(HA_TYPE_TEXT_PANE, NULL);
  self->session = g_object_ref(session);
  connect_to(self, session, "document-changed", G_CALLBACK(follow_document));
  connect_to(self, session, "selection-changed", G_CALLBACK(follow_selection));
  connect_to(self, session, "study-changed", G_CALLBACK(follow_study));
  return GTK_WIDGET(self);
}
