#include "app/inspector-private.h"

#include <string.h>

enum { ROWS_AT_A_TIME = 40 };

G_DEFINE_FINAL_TYPE(HaInspector, ha_inspector, ADW_TYPE_BIN)

static guint finished_signal;

bool ha_widget_holds_focus(GtkWidget *widget) {
  GtkRoot *root = gtk_widget_get_root(widget);
  GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
  return focus && (focus == widget || gtk_widget_is_ancestor(focus, widget));
}

void ha_inspector_finish(HaInspector *self) {
  g_signal_emit(self, finished_signal, 0);
}

bool ha_inspector_shows_parameter(const HaInspector *self) {
  return self->subject.parameter > 0;
}

const HaLibrary *ha_inspector_library(HaInspector *self) {
  if (!self->library)
    self->library = ha_library_new(self->document, NULL);
  return self->library;
}

void ha_inspector_set_heading(HaInspector *self, const char *title, const char *subtitle) {
  adw_window_title_set_title(self->heading, title);
  adw_window_title_set_subtitle(self->heading, subtitle ? subtitle : "");
}

static HaSubject find_subject(HaInspector *self) {
  HaSubject subject = {.scope = ha_session_get_scope(self->session)};
  const HaId *selection = ha_session_get_selection(self->session, &subject.n_selected);
  const HaStatement *component = ha_document_get(self->document, subject.scope);
  if (subject.n_selected == 1)
    subject.id = selection[0];
  if (subject.n_selected || !component || subject.scope != self->subject.scope ||
      self->wanted_parameter > component->n_arguments)
    self->wanted_parameter = 0;
  subject.parameter = self->wanted_parameter;
  return subject;
}

static void describe_several(HaInspector *self) {
  guint count = self->subject.n_selected;
  g_autofree char *title =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u Selected", "%u Selected", count), count);
  ha_inspector_set_heading(self, title, NULL);
  ha_form_group(self->form, "several");
  ha_form_hint(self->form, _("Select one element or bond by itself to edit it."));
}

static void describe(HaInspector *self) {
  const HaSubject *subject = &self->subject;
  const HaStatement *statement = ha_document_get(self->document, subject->id);
  const HaBondLine *bond = ha_document_get_bond(self->document, subject->id, NULL);
  const HaStatement *component = ha_document_get(self->document, subject->scope);
  if (statement)
    ha_inspector_describe_statement(self, statement);
  else if (bond)
    ha_inspector_describe_bond(self, bond);
  else if (subject->n_selected)
    describe_several(self);
  else if (subject->parameter)
    ha_inspector_describe_parameter(self, component, &component->arguments[subject->parameter - 1]);
  else
    ha_inspector_describe_model(self);
}

/* An entry applies what it holds when it loses the focus, so do this before acting on its page. */
static void finish_typing(HaInspector *self) {
  if (ha_widget_holds_focus(GTK_WIDGET(self)))
    ha_inspector_finish(self);
}

static void focus_first(HaInspectorField *first, HaInspectorField *second) {
  if (first || second)
    gtk_widget_grab_focus(GTK_WIDGET(first ? first : second));
}

static void refresh(HaInspector *self) {
  HaSubject subject = find_subject(self);
  if (memcmp(&subject, &self->subject, sizeof subject) != 0) {
    finish_typing(self);
    ha_form_clear(self->form);
    self->subject = subject;
    self->rows_a_list = ROWS_AT_A_TIME;
    g_clear_pointer(&self->library, ha_library_free);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  }
  g_clear_handle_id(&self->refresh_source, g_source_remove);
  bool is_detail = subject.n_selected || subject.parameter;
  gtk_widget_set_visible(self->back_button, is_detail || subject.scope);
  gtk_widget_set_visible(self->delete_button, is_detail);
  self->name_field = self->main_field = NULL;
  ha_form_begin(self->form);
  describe(self);
  ha_form_end(self->form);
  if (self->wants_main_field)
    focus_first(self->main_field, self->name_field);
  self->wants_main_field = false;
}

static void refresh_when_idle(gpointer data) {
  HaInspector *self = data;
  self->refresh_source = 0;
  refresh(self);
}

/* Not at once, since the cause may be a row that has to go; but before the next key is handled. */
static void queue_refresh(HaInspector *self) {
  if (self->refresh_source)
    return;
  self->refresh_source = g_idle_add_once(refresh_when_idle, self);
  g_source_set_priority(g_main_context_find_source_by_id(NULL, self->refresh_source),
                        G_PRIORITY_HIGH);
}

static void follow_study(HaInspector *self) {
  g_clear_pointer(&self->library, ha_library_free);
  queue_refresh(self);
}

static void edit_main_field(HaInspector *self) {
  self->wants_main_field = true;
  refresh(self);
}

void ha_inspector_edit_name(HaInspector *self) {
  refresh(self);
  focus_first(self->name_field, self->main_field);
}

void ha_inspector_select(HaInspector *self, const HaFormCommand *command, guint choice) {
  ha_session_select(self->session, &command->id, 1);
}

void ha_inspector_open_parameter(HaInspector *self, const HaFormCommand *command, guint choice) {
  self->wanted_parameter = command->number + 1;
  queue_refresh(self);
}

void ha_inspector_show_more(HaInspector *self, const HaFormCommand *command, guint choice) {
  self->rows_a_list += ROWS_AT_A_TIME;
  queue_refresh(self);
}

static void go_back(HaInspector *self) {
  finish_typing(self);
  self->wanted_parameter = 0;
  if (self->subject.n_selected)
    ha_session_select(self->session, NULL, 0);
  else if (!self->subject.parameter)
    ha_session_leave(self->session);
  queue_refresh(self);
}

static void delete_subject(HaInspector *self) {
  finish_typing(self);
  HaSubject subject = find_subject(self);
  const HaId *selection = ha_session_get_selection(self->session, &subject.n_selected);
  const HaStatement *component = ha_document_get(self->document, subject.scope);
  ha_edit_begin(self->document, C_("edit", "Delete"), 0);
  ha_edit_delete_all(self->document, selection, subject.n_selected);
  if (subject.parameter)
    ha_edit_set_argument(self->document, subject.scope,
                         component->arguments[subject.parameter - 1].key, NULL, NULL);
  ha_edit_end(self->document);
  self->wanted_parameter = 0;
  ha_session_edited(self->session);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data) {
  ha_inspector_finish(HA_INSPECTOR(widget));
  return TRUE;
}

static void ha_inspector_dispose(GObject *object) {
  HaInspector *self = HA_INSPECTOR(object);
  if (self->session)
    g_signal_handlers_disconnect_by_data(self->session, self);
  g_clear_handle_id(&self->refresh_source, g_source_remove);
  g_clear_object(&self->chooser);
  g_clear_pointer(&self->library, ha_library_free);
  G_OBJECT_CLASS(ha_inspector_parent_class)->dispose(object);
  g_clear_pointer(&self->form, ha_form_free);
  g_clear_object(&self->session);
}

static void ha_inspector_class_init(HaInspectorClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_inspector_dispose;
  finished_signal = g_signal_new("finished", HA_TYPE_INSPECTOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/inspector.ui");
  gtk_widget_class_bind_template_child(widget_class, HaInspector, heading);
  gtk_widget_class_bind_template_child(widget_class, HaInspector, back_button);
  gtk_widget_class_bind_template_child(widget_class, HaInspector, delete_button);
  gtk_widget_class_bind_template_child(widget_class, HaInspector, scroller);
  gtk_widget_class_bind_template_child(widget_class, HaInspector, page);
  gtk_widget_class_bind_template_callback(widget_class, go_back);
  gtk_widget_class_bind_template_callback(widget_class, delete_subject);
}

static void ha_inspector_init(HaInspector *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->rows_a_list = ROWS_AT_A_TIME;
}

GtkWidget *ha_inspector_new(HaSession *session) {
  static const char *const changes[] = {"document-changed", "selection-changed", "scope-changed",
                                        "run-changed", "layer-changed"};
  HaInspector *self = g_object_new(HA_TYPE_INSPECTOR, NULL);
  self->session = g_object_ref(session);
  self->document = ha_session_get_document(session);
  self->form = ha_form_new(self, session, self->page);
  for (guint i = 0; i < G_N_ELEMENTS(changes); i++)
    g_signal_connect_swapped(session, changes[i], G_CALLBACK(queue_refresh), self);
  g_signal_connect_swapped(session, "study-changed", G_CALLBACK(follow_study), self);
  /* After the window has brought the sidebar back, if it was hidden. */
  g_signal_connect_data(session, "edit-requested", G_CALLBACK(edit_main_field), self, NULL,
                        G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  refresh(self);
  return GTK_WIDGET(self);
}
