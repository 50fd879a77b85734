#include "app/inspector-field.h"

#include "app/inspector-completer.h"
#include "app/inspector-remarks.h"
#include "base/i18n.h"
#include "model/edit.h"
#include "model/law.h"

/* Half of every formula is a fault while it is being typed, so remarks wait for a pause. */
enum { TYPING_PAUSE_MS = 600 };

struct _HaInspectorField {
  GtkListBoxRow parent_instance;
  HaSession *session; /* owned */
  HaSlot slot;        /* its key is owned */
  char *known;        /* what the slot held when last read or written */
  char *original;     /* … and before the latest spell of editing */
  guint gesture;      /* of that spell; 0 when it is over */
  bool pending;       /* the entry holds text that the document does not */
  bool loading;
  char *reason; /* why it does not, if that is known */
  guint pause_source;
  HaCompleter *completer; /* made when a formula first gets the focus */

  GtkLabel *title, *prefix, *value, *fault, *offer_label;
  GtkWidget *entry, *offer, *button;
};

G_DEFINE_FINAL_TYPE(HaInspectorField, ha_inspector_field, GTK_TYPE_LIST_BOX_ROW)

static guint finished_signal;

static HaDocument *document_of(HaInspectorField *self) {
  return ha_session_get_document(self->session);
}

static void set_label(GtkLabel *label, const char *text) {
  gtk_label_set_text(label, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

static char *dup_typed(HaInspectorField *self) {
  return ha_slot_take_typed(&self->slot, gtk_editable_get_text(GTK_EDITABLE(self->entry)));
}

/* Unlike the remarks, these follow every key. */
static void show_value_and_underlines(HaInspectorField *self) {
  g_autofree char *value =
      self->pending ? NULL : ha_slot_describe_value(&self->slot, document_of(self));
  set_label(self->value, value);
  g_autofree char *text = dup_typed(self);
  g_autoptr(PangoAttrList) underlines = ha_slot_underline(&self->slot, self->session, text);
  gtk_text_set_attributes(GTK_TEXT(self->entry), underlines);
  gtk_widget_queue_draw(self->entry);
}

static void show_remarks(HaInspectorField *self) {
  g_clear_handle_id(&self->pause_source, g_source_remove);
  const char *name = self->pending ? NULL : ha_slot_find_undeclared(&self->slot, document_of(self));
  g_autofree char *label = name ? g_strdup_printf(_("Add Parameter “%s”"), name) : NULL;
  set_label(self->offer_label, label);
  gtk_widget_set_visible(self->offer, name != NULL);
  set_label(self->fault, self->reason);
  gtk_accessible_update_state(
      GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_STATE_INVALID,
      self->reason ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

static void end_pause(gpointer data) {
  HaInspectorField *self = data;
  self->pause_source = 0;
  show_remarks(self);
}

static void follow_typing(HaInspectorField *self) {
  g_clear_handle_id(&self->pause_source, g_source_remove);
  if (gtk_widget_get_visible(GTK_WIDGET(self->fault)) || gtk_widget_get_visible(self->offer))
    show_remarks(self);
  else
    self->pause_source = g_timeout_add_once(TYPING_PAUSE_MS, end_pause, self);
}

static void take_note_of_slot(HaInspectorField *self) {
  g_free(self->known);
  self->known = ha_slot_read(&self->slot, document_of(self));
}

static void load(HaInspectorField *self) {
  take_note_of_slot(self);
  GtkEditable *entry = GTK_EDITABLE(self->entry);
  if (!g_str_equal(self->known, gtk_editable_get_text(entry))) {
    self->loading = true;
    gtk_editable_set_text(entry, self->known);
    if (gtk_widget_is_focus(self->entry))
      gtk_editable_set_position(entry, -1);
    self->loading = false;
  }
  self->pending = false;
  self->gesture = 0;
  g_clear_pointer(&self->reason, g_free);
  show_remarks(self);
  show_value_and_underlines(self);
}

static void store(HaInspectorField *self) {
  HaDocument *document = document_of(self);
  if (!self->gesture) {
    self->gesture = ha_session_new_gesture(self->session);
    g_free(self->original);
    self->original = g_strdup(self->known);
  }
  g_clear_pointer(&self->reason, g_free);
  g_autoptr(GError) error = NULL;
  bool renames = self->slot.kind == HA_SLOT_NAME || self->slot.kind == HA_SLOT_PARAMETER_NAME;
  ha_edit_begin(document, renames ? C_("edit", "Rename") : C_("edit", "Typing"), self->gesture);
  g_autofree char *text = dup_typed(self);
  self->pending = !ha_slot_write(&self->slot, document, text, &error);
  ha_edit_end(document);
  take_note_of_slot(self);
  if (error) {
    self->reason = g_strdup(ha_slot_find_law(&self->slot, document, text, &(char){0})
                                ? _("Press Enter to make this the element’s law.")
                                : error->message);
  }
  if (!self->pending)
    ha_session_edited(self->session);
}

/* On the way to “1,5” the document took “1”, which nobody meant. */
static void take_back(HaInspectorField *self) {
  if (self->gesture && ha_edit_abandon(document_of(self), self->gesture)) {
    take_note_of_slot(self);
    ha_session_edited(self->session);
  }
  self->gesture = 0;
}

static void on_changed(HaInspectorField *self) {
  if (self->loading)
    return;
  self->pending = true;
  g_clear_pointer(&self->reason, g_free);
  if (ha_slot_is_live(&self->slot))
    store(self);
  follow_typing(self);
  show_value_and_underlines(self);
  if (self->completer && gtk_widget_is_focus(self->entry))
    ha_completer_follow_typing(self->completer);
}

/* A law changes the page and may take this field with it, so it waits for Enter and comes last. */
static bool take_law(HaInspectorField *self) {
  char key[2] = "";
  g_autofree char *text = dup_typed(self);
  g_autofree char *right = g_strdup(ha_slot_find_law(&self->slot, document_of(self), text, key));
  if (!right)
    return false;
  HaSession *session = self->session;
  HaDocument *document = document_of(self);
  HaId id = self->slot.id;
  take_back(self);
  load(self);
  g_signal_emit(self, finished_signal, 0);
  ha_edit_begin(document, C_("edit", "Typing"), 0);
  ha_edit_solve_law_for(document, id, 0, *key);
  ha_edit_set_argument(document, id, key, g_strstrip(right), NULL);
  ha_edit_end(document);
  ha_session_edited(session);
  return true;
}

static void on_activate(HaInspectorField *self) {
  if (self->pending && take_law(self))
    return;
  if (self->pending)
    store(self);
  show_remarks(self);
  if (self->pending)
    gtk_widget_error_bell(self->entry);
  else
    g_signal_emit(self, finished_signal, 0);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data) {
  HaInspectorField *self = HA_INSPECTOR_FIELD(widget);
  if (self->pending) {
    take_back(self);
    load(self);
  }
  g_signal_emit(self, finished_signal, 0);
  return TRUE;
}

static void on_enter(HaInspectorField *self) {
  gtk_widget_add_css_class(GTK_WIDGET(self), "focused");
  if (!self->completer && ha_slot_is_formula(&self->slot))
    self->completer = ha_completer_new(self->session, GTK_TEXT(self->entry),
                                       gtk_widget_get_parent(GTK_WIDGET(self->title)));
}

static void on_leave(HaInspectorField *self) {
  gtk_widget_remove_css_class(GTK_WIDGET(self), "focused");
  if (self->completer)
    ha_completer_close(self->completer);
  /* The entry is still the focus if it is only the window that has lost it. */
  if (!self->session || gtk_widget_is_focus(self->entry))
    return;
  if (self->pending)
    store(self);
  if (self->pending) {
    take_back(self);
    /* The row, and the reason in it, may be about to go. */
    g_autofree char *message = g_strdup_printf(_("Not changed: %s"), self->reason);
    ha_session_say(self->session, message);
  }
  show_remarks(self);
  self->gesture = 0;
  gtk_editable_select_region(GTK_EDITABLE(self->entry), 0, 0);
}

static bool is_number(const char *text) {
  g_autoptr(HaArena) arena = ha_arena_new();
  const HaSyntax *syntax =
      text ? ha_syntax_without_minus(ha_syntax_parse(arena, text, NULL)) : NULL;
  return syntax && syntax->kind == HA_SYNTAX_NUMBER;
}

static void accept_offer(HaInspectorField *self) {
  HaDocument *document = document_of(self);
  const char *name = ha_slot_find_undeclared(&self->slot, document);
  if (!name)
    return;
  /* A name typed over a number stands for that number. */
  bool names_number = g_str_equal(name, self->known) && is_number(self->original);
  g_autoptr(GError) error = NULL;
  /* The button is about to go, and would take the focus with it. */
  if (gtk_widget_is_focus(self->offer))
    gtk_widget_grab_focus(self->entry);
  self->gesture = 0;
  if (ha_slot_declare_parameter(&self->slot, document, name, names_number ? self->original : "1",
                                &error))
    ha_session_edited(self->session);
  else
    ha_session_say(self->session, error->message);
}

static void on_row_pressed(HaInspectorField *self, int n_press, double x, double y) {
  GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
  if (picked && picked != self->entry && !gtk_widget_get_ancestor(picked, GTK_TYPE_BUTTON))
    gtk_widget_grab_focus(self->entry);
}

static gboolean show_clipped_text(GtkWidget *entry, int x, int y, gboolean by_keyboard,
                                  GtkTooltip *tooltip) {
  const char *text = gtk_editable_get_text(GTK_EDITABLE(entry));
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(entry, text);
  int width = 0;
  pango_layout_get_pixel_size(layout, &width, NULL);
  gtk_tooltip_set_text(tooltip, text);
  return width > gtk_widget_get_width(entry);
}

void ha_inspector_field_show(HaInspectorField *self, const HaSlot *slot,
                             const HaFieldLabels *labels) {
  g_free((char *)self->slot.key);
  self->slot = (HaSlot){slot->kind, slot->id, g_strdup(slot->key), slot->part};
  set_label(self->title, labels->title);
  set_label(self->prefix, labels->prefix);
  gtk_text_set_placeholder_text(GTK_TEXT(self->entry), labels->placeholder);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 labels->title ? labels->title : gtk_label_get_text(self->prefix),
                                 -1);
  g_autofree char *text = ha_slot_read(&self->slot, document_of(self));
  if (g_strcmp0(text, self->known)) {
    load(self);
    return;
  }
  if (!self->pause_source)
    show_remarks(self);
  show_value_and_underlines(self);
}

GtkWidget *ha_inspector_field_get_button(HaInspectorField *self) {
  return self->button;
}

static gboolean ha_inspector_field_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(HA_INSPECTOR_FIELD(widget)->entry);
}

/* Tab goes from entry to entry, with no stop at the row. */
static gboolean ha_inspector_field_focus(GtkWidget *widget, GtkDirectionType direction) {
  return gtk_widget_child_focus(gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(widget)), direction);
}

static void ha_inspector_field_dispose(GObject *object) {
  HaInspectorField *self = HA_INSPECTOR_FIELD(object);
  g_clear_handle_id(&self->pause_source, g_source_remove);
  g_clear_object(&self->session);
  self->completer = NULL;
  G_OBJECT_CLASS(ha_inspector_field_parent_class)->dispose(object);
}

static void ha_inspector_field_finalize(GObject *object) {
  HaInspectorField *self = HA_INSPECTOR_FIELD(object);
  g_free((char *)self->slot.key);
  g_free(self->known);
  g_free(self->original);
  g_free(self->reason);
  G_OBJECT_CLASS(ha_inspector_field_parent_class)->finalize(object);
}

static void ha_inspector_field_class_init(HaInspectorFieldClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_inspector_field_dispose;
  G_OBJECT_CLASS(class)->finalize = ha_inspector_field_finalize;
  widget_class->grab_focus = ha_inspector_field_grab_focus;
  widget_class->focus = ha_inspector_field_focus;
  finished_signal = g_signal_new("finished", HA_TYPE_INSPECTOR_FIELD, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/inspector-field.ui");
  gtk_widget_class_bind_template_child(widget_class, HaInspectorField, title);
  gtk_widget_class_bind_template_child(widget_class, HaInspectorField, prefix);
  gtk_widget_class_bind_template_child(widget_class, HaInspectorField, entry);
  gtk_widget_class_bind_template_child(widget_class, HaInspectorField, value);
  gtk_widget_class_bind_template_child(widget_class, HaInspectorField, button);
  gtk_widget_class_bind_template_child(widget_class, HaInspectorField, fault);
  gtk_widget_class_bind_template_child(widget_class, HaInspectorField, offer);
  gtk_widget_class_bind_template_child(widget_class, HaInspectorField, offer_label);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
  gtk_widget_class_bind_template_callback(widget_class, on_enter);
  gtk_widget_class_bind_template_callback(widget_class, on_leave);
  gtk_widget_class_bind_template_callback(widget_class, on_row_pressed);
  gtk_widget_class_bind_template_callback(widget_class, accept_offer);
  gtk_widget_class_bind_template_callback(widget_class, show_clipped_text);
}

static void ha_inspector_field_init(HaInspectorField *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

HaInspectorField *ha_inspector_field_new(HaSession *session) {
  HaInspectorField *self = g_object_new(HA_TYPE_INSPECTOR_FIELD, NULL);
  self->session = g_object_ref(session);
  return self;
}
