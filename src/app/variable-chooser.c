#include "app/variable-chooser.h"

#include "app/plot-lines.h"
#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/edit.h"

struct _HaVariableChooser {
  GtkPopover parent_instance;
  HaSession *session; /* owned, as is the job */
  HaJob *job;
  guint chart;
  HaId line;    /* its `plot` line, if it has one */
  bool implied; /* the job's charts are the states, which no line names yet */
  bool writing;
  GtkWidget *former_focus; /* weak */
  GPtrArray *chosen;       /* of char * */
  GHashTable *checks;      /* of the rows that are bound, by their GtkStringObject */
  char *sought;            /* case-folded */

  GtkEditable *search;
  GtkFilterListModel *matches;
  GtkCustomFilter *filter;
  GtkWidget *no_match, *remove_button, *options;
  GtkToggleButton *vertical;
  GtkToggleButton *horizontal; /* the list and the next button are then about that axis */
  GtkCheckButton *logarithmic;
  GtkButton *data_button;
  GtkFileChooserNative *file_chooser; /* owned */
};

G_DEFINE_FINAL_TYPE(HaVariableChooser, ha_variable_chooser, GTK_TYPE_POPOVER)

/* The document */

static const HaArgument *find_option(HaVariableChooser *self, const char *key) {
  const HaStatement *line = ha_document_get(ha_session_get_document(self->session), self->line);
  return line ? ha_statement_argument(line, key) : NULL;
}

static bool is_log(HaVariableChooser *self, bool horizontal) {
  const HaArgument *log = find_option(self, "log");
  return log && strchr(log->text, horizontal ? 'x' : 'y');
}

static bool is_horizontal(HaVariableChooser *self) {
  return gtk_toggle_button_get_active(self->horizontal);
}

static bool find_chosen(HaVariableChooser *self, const char *name, guint *index) {
  return g_ptr_array_find_with_equal_func(self->chosen, name, g_str_equal, index);
}

static bool is_ticked(HaVariableChooser *self, const char *name) {
  const HaArgument *against = find_option(self, "against");
  return is_horizontal(self) ? against && g_str_equal(against->text, name)
                             : find_chosen(self, name, NULL);
}

static void show_tick(gpointer item, gpointer check, gpointer self) {
  gtk_check_button_set_active(check, is_ticked(self, gtk_string_object_get_string(item)));
}

static void show_choice(HaVariableChooser *self) {
  bool horizontal = is_horizontal(self);
  g_hash_table_foreach(self->checks, show_tick, self);
  gtk_widget_set_sensitive(GTK_WIDGET(self->horizontal), self->chosen->len > 0);
  gtk_widget_set_sensitive(self->options, self->chosen->len > 0);
  gtk_check_button_set_active(self->logarithmic, is_log(self, horizontal));
  gtk_button_set_label(self->data_button,
                       find_option(self, "data") ? _("Remove Data") : _("Overlay Data…"));
}

static void begin_writing(HaVariableChooser *self, const char *label, GError **error) {
  HaDocument *document = ha_session_get_document(self->session);
  ha_edit_begin(document, label, 0);
  if (self->implied)
    self->line = ha_plot_lines_write_implied(document, self->job, self->chart, error);
  self->implied = false;
}

static void end_writing(HaVariableChooser *self, const GError *error) {
  ha_edit_end(ha_session_get_document(self->session));
  if (error)
    ha_session_say(self->session, error->message);
  self->writing = true;
  ha_session_edited(self->session);
  self->writing = false;
  show_choice(self);
}

static guint count_names(const HaStatement *line) {
  guint count = 0;
  while (line && count < line->n_arguments && !line->arguments[count].key)
    count++;
  return count;
}

/* Only the names change: what stands before and after them, a comment above all, stays. */
static void rewrite_line(HaVariableChooser *self, const HaStatement *line, GError **error) {
  const HaArgument *last = &line->arguments[count_names(line) - 1];
  g_autoptr(GString) text = g_string_new_len(line->text, line->arguments[0].start);
  for (guint i = 0; i < self->chosen->len; i++)
    g_string_append_printf(text, "%s%s", i ? ", " : "", (const char *)self->chosen->pdata[i]);
  g_string_append(text, line->text + last->value->end);
  ha_edit_replace_statement(ha_session_get_document(self->session), line->id, text->str, error);
}

static void write_choice(HaVariableChooser *self, const char *label) {
  HaDocument *document = ha_session_get_document(self->session);
  g_autoptr(GError) error = NULL;
  begin_writing(self, label, &error);
  const HaStatement *line = ha_document_get(document, self->line);
  if (error)
    g_ptr_array_set_size(self->chosen, 0);
  else if (!line || line->n_arguments == 0)
    self->line = ha_plot_lines_add(document, self->chosen, &error);
  else if (self->chosen->len == 0)
    ha_edit_delete(document, self->line);
  else
    rewrite_line(self, line, &error);
  end_writing(self, error);
}

/* `text` NULL removes it. Does nothing after an error. */
static void set_option(HaVariableChooser *self, const char *key, const char *text, GError **error) {
  if (!*error)
    ha_edit_set_argument(ha_session_get_document(self->session), self->line, key, text, error);
}

static void set_log(HaVariableChooser *self, bool x, bool y, GError **error) {
  static const char *const axes[2][2] = {{NULL, "y"}, {"x", "xy"}};
  set_option(self, "log", axes[x][y], error);
}

static void write_against(HaVariableChooser *self, const char *name) {
  g_autoptr(GError) error = NULL;
  bool was_time = !find_option(self, "against");
  begin_writing(self, _("Change Axis"), &error);
  set_option(self, "against", name, &error);
  if (!name || was_time)
    set_log(self, false, is_log(self, false), &error);
  end_writing(self, error);
}

static void toggle_log(HaVariableChooser *self) {
  bool horizontal = is_horizontal(self), log = gtk_check_button_get_active(self->logarithmic);
  if (log == is_log(self, horizontal))
    return;
  g_autoptr(GError) error = NULL;
  begin_writing(self, _("Change Axis"), &error);
  set_log(self, horizontal ? log : is_log(self, true), horizontal ? is_log(self, false) : log,
          &error);
  end_writing(self, error);
}

static void write_data(HaVariableChooser *self, const char *file) {
  g_autoptr(GError) error = NULL;
  g_autofree char *quoted = file ? ha_text_quote(file) : NULL;
  begin_writing(self, file ? _("Overlay Data") : _("Remove Data"), &error);
  set_option(self, "column", NULL, &error);
  set_option(self, "data", quoted, &error);
  end_writing(self, error);
}

static GFile *find_model_folder(HaVariableChooser *self) {
  const char *path = ha_document_path(ha_session_get_document(self->session));
  g_autoptr(GFile) model = path ? g_file_new_for_path(path) : NULL;
  return model ? g_file_get_parent(model) : NULL;
}

/* A file in the model's folder is named from there, so that the two can move together. */
static void take_file(HaVariableChooser *self, int response) {
  g_autoptr(GtkFileChooserNative) dialog = g_steal_pointer(&self->file_chooser);
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog)) : NULL;
  if (!file || !g_file_peek_path(file))
    return;
  g_autoptr(GFile) folder = find_model_folder(self);
  g_autofree char *relative = folder ? g_file_get_relative_path(folder, file) : NULL;
  write_data(self, relative ? relative : g_file_peek_path(file));
}

static void toggle_data(HaVariableChooser *self) {
  if (find_option(self, "data")) {
    write_data(self, NULL);
    return;
  }
  gtk_popover_popdown(GTK_POPOVER(self));
  self->file_chooser = gtk_file_chooser_native_new(
      _("Overlay Measured Data"), GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))),
      GTK_FILE_CHOOSER_ACTION_OPEN, _("_Open"), NULL);
  g_autoptr(GFile) folder = find_model_folder(self);
  if (folder)
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(self->file_chooser), folder, NULL);
  g_signal_connect_swapped(self->file_chooser, "response", G_CALLBACK(take_file), self);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(self->file_chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->file_chooser));
}

/* After an undo, say, the ticks would no longer be those of the line. */
static void follow_document(HaVariableChooser *self) {
  if (!self->writing)
    gtk_popover_popdown(GTK_POPOVER(self));
}

/* The list */

static void toggle(HaVariableChooser *self, guint position) {
  g_autoptr(GtkStringObject) item = g_list_model_get_item(G_LIST_MODEL(self->matches), position);
  if (!item)
    return;
  const char *name = gtk_string_object_get_string(item);
  if (is_horizontal(self)) {
    write_against(self, is_ticked(self, name) ? NULL : name);
    return;
  }
  guint index = 0;
  bool was_chosen = find_chosen(self, name, &index);
  if (was_chosen)
    g_ptr_array_remove_index(self->chosen, index);
  else
    g_ptr_array_add(self->chosen, g_strdup(name));
  g_autofree char *label = g_strdup_printf(was_chosen ? _("Hide “%s”") : _("Plot “%s”"), name);
  write_choice(self, label);
}

/* The variable of just that name, else the first that matches. */
static void toggle_best_match(HaVariableChooser *self) {
  const char *text = gtk_editable_get_text(self->search);
  guint best = 0;
  for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->matches)); i++) {
    g_autoptr(GtkStringObject) item = g_list_model_get_item(G_LIST_MODEL(self->matches), i);
    if (g_str_equal(gtk_string_object_get_string(item), text))
      best = i;
  }
  if (*text)
    toggle(self, best);
  gtk_editable_select_region(self->search, 0, -1);
}

static void remove_chart(HaVariableChooser *self) {
  g_ptr_array_set_size(self->chosen, 0);
  write_choice(self, _("Remove Chart"));
  gtk_popover_popdown(GTK_POPOVER(self));
}

static HaVariable variable_of(HaVariableChooser *self, GtkStringObject *item) {
  HaVariable variable = {0};
  ha_graph_find_variable(self->job->study->graph, gtk_string_object_get_string(item), &variable);
  return variable;
}

static bool holds(const char *text, const char *sought) {
  g_autofree char *folded = g_utf8_casefold(text ? text : "", -1);
  return strstr(folded, sought) != NULL;
}

static gboolean matches_search(gpointer item, gpointer data) {
  HaVariableChooser *self = data;
  return !self->sought || !*self->sought ||
         holds(gtk_string_object_get_string(item), self->sought) ||
         holds(variable_of(self, item).quantity, self->sought);
}

static void search(HaVariableChooser *self) {
  g_free(self->sought);
  self->sought = g_utf8_casefold(gtk_editable_get_text(self->search), -1);
  gtk_filter_changed(GTK_FILTER(self->filter), GTK_FILTER_CHANGE_DIFFERENT);
  gtk_widget_set_visible(
      self->no_match, *self->sought && g_list_model_get_n_items(G_LIST_MODEL(self->matches)) == 0);
}

static void set_up_row(HaVariableChooser *self, GtkListItem *row) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  gtk_box_append(
      box, g_object_new(GTK_TYPE_CHECK_BUTTON, "can-target", FALSE, "can-focus", FALSE, NULL));
  gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "css-classes",
                                   (const char *[]){"dim-label", "caption", NULL}, NULL));
  gtk_list_item_set_child(row, GTK_WIDGET(box));
}

static void bind_row(HaVariableChooser *self, GtkListItem *row) {
  GtkStringObject *item = gtk_list_item_get_item(row);
  const char *name = gtk_string_object_get_string(item);
  GtkWidget *check = gtk_widget_get_first_child(gtk_list_item_get_child(row));
  GtkWidget *title = gtk_widget_get_next_sibling(check);
  HaVariable variable = variable_of(self, item);
  const char *quantity = variable.quantity ? variable.quantity : "";
  g_autofree char *meaning = variable.unit && *variable.unit
                                 ? g_strdup_printf("%s (%s)", quantity, variable.unit)
                                 : g_strdup(quantity);
  gtk_check_button_set_active(GTK_CHECK_BUTTON(check), is_ticked(self, name));
  gtk_label_set_text(GTK_LABEL(title), name);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(title)), meaning);
  g_hash_table_insert(self->checks, item, check);
}

static void unbind_row(HaVariableChooser *self, GtkListItem *row) {
  g_hash_table_remove(self->checks, gtk_list_item_get_item(row));
}

/* The line itself, if there is one: a chart may leave some of its names out. */
static void read_choice(HaVariableChooser *self) {
  const GArray *charts = self->job->charts;
  bool exists = self->chart < charts->len;
  self->line = exists ? g_array_index(self->job->chart_ids, HaId, self->chart) : HA_NO_ID;
  self->implied = exists && ha_plot_lines_are_implied(self->job);
  const HaStatement *line = ha_document_get(ha_session_get_document(self->session), self->line);
  g_ptr_array_unref(self->chosen);
  self->chosen =
      ha_plot_lines_names(exists && !line ? &g_array_index(charts, HaChart, self->chart) : NULL);
  for (guint i = 0; i < count_names(line); i++)
    g_ptr_array_add(self->chosen, g_strdup(line->arguments[i].text));
  gtk_widget_set_visible(self->remove_button, exists && (line || charts->len > 1));
}

/* The chosen ones come first, where they are seen without scrolling. */
static GtkStringList *list_variables(HaVariableChooser *self) {
  GtkStringList *list = gtk_string_list_new(NULL);
  g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < self->chosen->len; i++)
    if (g_hash_table_add(listed, self->chosen->pdata[i]))
      gtk_string_list_append(list, self->chosen->pdata[i]);
  g_auto(GStrv) names = ha_graph_list_variables(self->job->study->graph);
  for (char **name = names; *name; name++)
    if (!g_hash_table_contains(listed, *name))
      gtk_string_list_append(list, *name);
  return list;
}

/* Left to itself, the focus would go to the first widget of the window. */
static void return_focus(HaVariableChooser *self) {
  if (self->former_focus && gtk_widget_get_mapped(self->former_focus))
    gtk_widget_grab_focus(self->former_focus);
}

static void let_go(HaVariableChooser *self) {
  if (self->file_chooser)
    gtk_native_dialog_hide(GTK_NATIVE_DIALOG(self->file_chooser));
  g_clear_object(&self->file_chooser);
  gtk_filter_list_model_set_model(self->matches, NULL);
  g_clear_pointer(&self->job, ha_job_unref);
  g_clear_weak_pointer(&self->former_focus);
  if (self->session)
    g_signal_handlers_disconnect_by_data(self->session, self);
  g_clear_object(&self->session);
}

void ha_variable_chooser_open(HaVariableChooser *self, HaSession *session, HaJob *job,
                              guint chart) {
  let_go(self);
  self->session = g_object_ref(session);
  self->job = ha_job_ref(job);
  self->chart = chart;
  g_set_weak_pointer(&self->former_focus,
                     gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self))));
  g_signal_connect_swapped(session, "document-changed", G_CALLBACK(follow_document), self);
  read_choice(self);
  gtk_toggle_button_set_active(self->vertical, TRUE);
  show_choice(self);
  gtk_editable_set_text(self->search, "");
  g_autoptr(GtkStringList) all = list_variables(self);
  gtk_filter_list_model_set_model(self->matches, G_LIST_MODEL(all));
  gtk_popover_popup(GTK_POPOVER(self));
  gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void ha_variable_chooser_dispose(GObject *object) {
  HaVariableChooser *self = HA_VARIABLE_CHOOSER(object);
  if (self->job)
    let_go(self);
  G_OBJECT_CLASS(ha_variable_chooser_parent_class)->dispose(object);
}

static void ha_variable_chooser_finalize(GObject *object) {
  HaVariableChooser *self = HA_VARIABLE_CHOOSER(object);
  g_ptr_array_unref(self->chosen);
  g_hash_table_unref(self->checks);
  g_free(self->sought);
  G_OBJECT_CLASS(ha_variable_chooser_parent_class)->finalize(object);
}

static void ha_variable_chooser_class_init(HaVariableChooserClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_variable_chooser_dispose;
  G_OBJECT_CLASS(class)->finalize = ha_variable_chooser_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/variable-chooser.ui");
  gtk_widget_class_bind_template_child(widget_class, HaVariableChooser, search);
  gtk_widget_class_bind_template_child(widget_class, HaVariableChooser, matches);
  gtk_widget_class_bind_template_child(widget_class, HaVariableChooser, filter);
  gtk_widget_class_bind_template_child(widget_class, HaVariableChooser, no_match);
  gtk_widget_class_bind_template_child(widget_class, HaVariableChooser, remove_button);
  gtk_widget_class_bind_template_child(widget_class, HaVariableChooser, options);
  gtk_widget_class_bind_template_child(widget_class, HaVariableChooser, vertical);
  gtk_widget_class_bind_template_child(widget_class, HaVariableChooser, horizontal);
  gtk_widget_class_bind_template_child(widget_class, HaVariableChooser, logarithmic);
  gtk_widget_class_bind_template_child(widget_class, HaVariableChooser, data_button);
  gtk_widget_class_bind_template_callback(widget_class, show_choice);
  gtk_widget_class_bind_template_callback(widget_class, toggle_log);
  gtk_widget_class_bind_template_callback(widget_class, toggle_data);
  gtk_widget_class_bind_template_callback(widget_class, return_focus);
  gtk_widget_class_bind_template_callback(widget_class, search);
  gtk_widget_class_bind_template_callback(widget_class, toggle);
  gtk_widget_class_bind_template_callback(widget_class, toggle_best_match);
  gtk_widget_class_bind_template_callback(widget_class, remove_chart);
  gtk_widget_class_bind_template_callback(widget_class, set_up_row);
  gtk_widget_class_bind_template_callback(widget_class, bind_row);
  gtk_widget_class_bind_template_callback(widget_class, unbind_row);
  gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void ha_variable_chooser_init(HaVariableChooser *self) {
  self->chosen = ha_plot_lines_names(NULL);
  self->checks = g_hash_table_new(NULL, NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_custom_filter_set_filter_func(self->filter, matches_search, self, NULL);
}
