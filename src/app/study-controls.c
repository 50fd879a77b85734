#include "app/study-controls.h"

#include "base/i18n.h"
#include "run/report.h"
#include "run/run.h"

#include <adwaita.h>

enum { SPACING = 6, MOST_WITHOUT_SEARCH = 12, WIDEST_NAME = 16, NARROWEST_NAME = 3 };

GtkWidget *ha_control_named(GtkWidget *control, const char *name) {
  gtk_widget_set_tooltip_text(control, name);
  gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return control;
}

GtkWidget *ha_control_caption(const char *text) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                      PANGO_ELLIPSIZE_END, "max-width-chars", WIDEST_NAME, NULL);
}

GtkWidget *ha_control_flat_button(const char *icon, const char *label) {
  GtkWidget *content =
      g_object_new(ADW_TYPE_BUTTON_CONTENT, "icon-name", icon, "label", label, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "halign",
                                   GTK_ALIGN_START, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  return button;
}

GtkWidget *ha_control_remove_button(const char *name) {
  return ha_control_named(
      g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE, NULL),
      name);
}

GtkWidget *ha_control_row(GtkWidget *first, ...) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
  va_list rest;
  va_start(rest, first);
  for (GtkWidget *child = first; child; child = va_arg(rest, GtkWidget *))
    gtk_box_append(GTK_BOX(row), child);
  va_end(rest);
  return row;
}

static void set_up_name(GtkListItemFactory *factory, GtkListItem *item, gpointer may_shorten) {
  GtkWidget *label =
      may_shorten ? ha_control_caption(NULL) : g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL);
  gtk_label_set_width_chars(GTK_LABEL(label), NARROWEST_NAME);
  gtk_list_item_set_child(item, label);
}

static void bind_name(GtkListItemFactory *factory, GtkListItem *item) {
  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static GtkListItemFactory *new_name_factory(bool may_shorten) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_name), GINT_TO_POINTER(may_shorten));
  g_signal_connect(factory, "bind", G_CALLBACK(bind_name), NULL);
  return factory;
}

#define HANDLER_KEY "ha-picker-handler"

GtkWidget *ha_picker_new(const char *title, void (*changed)(gpointer owner), gpointer owner) {
  GtkWidget *picker =
      gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)),
                        gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
  g_autoptr(GtkListItemFactory) shown = new_name_factory(true);
  g_autoptr(GtkListItemFactory) listed = new_name_factory(false);
  gtk_drop_down_set_factory(GTK_DROP_DOWN(picker), shown);
  gtk_drop_down_set_list_factory(GTK_DROP_DOWN(picker), listed);
  gulong handler = g_signal_connect_object(picker, "notify::selected", G_CALLBACK(changed), owner,
                                           G_CONNECT_SWAPPED);
  g_object_set_data(G_OBJECT(picker), HANDLER_KEY, GSIZE_TO_POINTER(handler));
  return ha_control_named(picker, title);
}

static bool holds(GtkStringList *list, const GPtrArray *names) {
  if (g_list_model_get_n_items(G_LIST_MODEL(list)) != names->len)
    return false;
  for (guint i = 0; i < names->len; i++)
    if (!g_str_equal(gtk_string_list_get_string(list, i), names->pdata[i]))
      return false;
  return true;
}

void ha_picker_set(GtkWidget *picker, const char *const *names, const char *wanted) {
  GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(picker)));
  g_autofree char *chosen = g_strdup(wanted ? wanted : ha_picker_get(picker));
  g_autoptr(GPtrArray) all = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (; *names; names++)
    g_ptr_array_add(all, (gpointer)*names);
  guint index = 0;
  if (chosen && !g_ptr_array_find_with_equal_func(all, chosen, g_str_equal, &index)) {
    index = all->len;
    g_ptr_array_add(all, chosen);
  }
  gulong handler = GPOINTER_TO_SIZE(g_object_get_data(G_OBJECT(picker), HANDLER_KEY));
  g_signal_handler_block(picker, handler);
  if (!holds(list, all))
    gtk_string_list_splice(list, 0, g_list_model_get_n_items(G_LIST_MODEL(list)),
                           (const char *const *)all->pdata);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(picker), index);
  gtk_drop_down_set_enable_search(GTK_DROP_DOWN(picker), all->len > MOST_WITHOUT_SEARCH);
  g_signal_handler_unblock(picker, handler);
}

const char *ha_picker_get(GtkWidget *picker) {
  GtkStringObject *item = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(picker));
  return item ? gtk_string_object_get_string(item) : NULL;
}

guint ha_picker_get_index(GtkWidget *picker) {
  return gtk_drop_down_get_selected(GTK_DROP_DOWN(picker));
}

typedef struct {
  GtkWidget *owner;
  gulong owner_watch;
  void (*take)(gpointer owner, const char *path);
  GtkFileChooserNative *chooser;
} Question;

static void take_response(Question *question, int response) {
  g_signal_handler_disconnect(question->owner, question->owner_watch);
  g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                              ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(question->chooser))
                              : NULL;
  g_autofree char *path = file ? g_file_get_path(file) : NULL;
  g_autofree char *uri = file ? g_file_get_uri(file) : NULL;
  /* What is not on this computer fails to be read, with its address. */
  if (file)
    question->take(question->owner, path ? path : uri);
  g_object_unref(question->chooser);
  g_free(question);
}

static void lose_owner(Question *question) {
  gtk_native_dialog_hide(GTK_NATIVE_DIALOG(question->chooser));
  take_response(question, GTK_RESPONSE_CANCEL);
}

void ha_choose_data(GtkWidget *owner, HaSession *session, const char *title,
                    void (*take)(gpointer owner, const char *path)) {
  Question *question = g_new(Question, 1);
  *question = (Question){
      .owner = owner,
      .owner_watch = g_signal_connect_swapped(owner, "unrealize", G_CALLBACK(lose_owner), question),
      .take = take,
      .chooser = gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(owner)),
                                             GTK_FILE_CHOOSER_ACTION_OPEN, _("_Open"), NULL),
  };
  const char *model = ha_document_path(ha_session_get_document(session));
  g_autofree char *folder = model ? g_path_get_dirname(model) : NULL;
  if (folder && g_file_test(folder, G_FILE_TEST_IS_DIR)) {
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(question->chooser), file, NULL);
  }
  g_signal_connect_swapped(question->chooser, "response", G_CALLBACK(take_response), question);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(question->chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(question->chooser));
}

HaStudy *ha_study_to_run(const HaDocument *document, GError **error) {
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_autoptr(HaDiagnostics) faults = ha_diagnostics_new();
  if (study->system && ha_run_options(&study->graph->settings, &(HaIntegratorOptions){0}, faults))
    return g_steal_pointer(&study);
  const char *fault = ha_report_gravest(study->system ? faults : study->diagnostics);
  g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_UNFIT,
                      fault ? fault : _("The model is empty."));
  return NULL;
}
