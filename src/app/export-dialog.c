#include "app/export-dialog.h"

#include "app/export.h"
#include "base/i18n.h"
#include "run/run.h"

/* The places in the dialog's drop-down lists. */
enum { SAMPLING_EVEN, SAMPLING_STEPS };
static const HaCsvStyle FORMATS[] = {
    {.separator = ',', .decimal_mark = '.'},  {.separator = ';', .decimal_mark = ','},
    {.separator = ';', .decimal_mark = '.'},  {.separator = '\t', .decimal_mark = '.'},
    {.separator = '\t', .decimal_mark = ','},
};

/* Someone's spreadsheet wants the same every time, so these last as long as the program. */
static guint last_format;
static bool last_units;

struct _HaExportDialog {
  AdwWindow parent_instance;
  HaSession *session;
  GPtrArray *chosen; /* names, in the order of their columns */

  GtkStringList *names;
  GtkWidget *export_button, *search, *points_row;
  AdwPreferencesGroup *variables;
  AdwComboRow *sampling, *format;
  GtkSpinButton *points;
  GtkSwitch *units;
};

G_DEFINE_FINAL_TYPE(HaExportDialog, ha_export_dialog, ADW_TYPE_WINDOW)

static void show_count(HaExportDialog *self) {
  guint count = self->chosen->len;
  g_autofree char *title =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u Variable", "%u Variables", count), count);
  adw_preferences_group_set_title(self->variables, title);
  gtk_widget_set_sensitive(self->export_button, count > 0);
}

static bool find_chosen(HaExportDialog *self, const char *name, guint *index) {
  return g_ptr_array_find_with_equal_func(self->chosen, name, g_str_equal, index);
}

static void toggle(HaExportDialog *self, GtkCheckButton *check) {
  const char *name = gtk_check_button_get_label(check);
  guint index = 0;
  bool was_chosen = find_chosen(self, name, &index);
  if (was_chosen && !gtk_check_button_get_active(check))
    g_ptr_array_remove_index(self->chosen, index);
  else if (!was_chosen && gtk_check_button_get_active(check))
    g_ptr_array_add(self->chosen, g_strdup(name));
  show_count(self);
}

static void set_up_row(HaExportDialog *self, GtkListItem *item) {
  GtkWidget *check = gtk_check_button_new();
  g_signal_connect_object(check, "toggled", G_CALLBACK(toggle), self, G_CONNECT_SWAPPED);
  gtk_list_item_set_child(item, check);
}

static void bind_row(HaExportDialog *self, GtkListItem *item) {
  GtkCheckButton *check = GTK_CHECK_BUTTON(gtk_list_item_get_child(item));
  const char *name = gtk_string_object_get_string(gtk_list_item_get_item(item));
  gtk_check_button_set_label(check, name);
  gtk_check_button_set_active(check, find_chosen(self, name, NULL));
}

static void follow_sampling(HaExportDialog *self) {
  gtk_widget_set_sensitive(self->points_row,
                           adw_combo_row_get_selected(self->sampling) == SAMPLING_EVEN);
}

static void accept(HaExportDialog *self) {
  g_autoptr(HaExportDialog) held = g_object_ref(self);
  GtkWindow *window = gtk_window_get_transient_for(GTK_WINDOW(held));
  gtk_spin_button_update(self->points);
  last_format = adw_combo_row_get_selected(self->format);
  last_units = gtk_switch_get_active(self->units);
  bool even = adw_combo_row_get_selected(self->sampling) == SAMPLING_EVEN;
  HaCsvOptions options = {.names = (const char *const *)self->chosen->pdata,
                          .points = even ? (gint64)gtk_spin_button_get_value(self->points) : 0,
                          .style = FORMATS[last_format]};
  options.style.units = last_units;
  gtk_window_destroy(GTK_WINDOW(self));
  ha_export_csv_with(self->session, window, options);
}

/* What is chosen to begin with comes first. */
static void list_variables(HaExportDialog *self, const HaStudy *study) {
  g_auto(GStrv) usual = ha_export_usual_names(study);
  g_auto(GStrv) all = ha_graph_list_variables(study->graph);
  g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (char **name = usual; *name; name++)
    if (g_hash_table_add(listed, *name)) {
      g_ptr_array_add(self->chosen, g_strdup(*name));
      g_ptr_array_add(names, *name);
    }
  for (char **name = all; *name; name++)
    if (g_hash_table_add(listed, *name))
      g_ptr_array_add(names, *name);
  gtk_string_list_splice(self->names, 0, 0, (const char *const *)names->pdata);
  show_count(self);
}

void ha_export_dialog_show(HaSession *session, GtkWindow *window) {
  HaExportDialog *self = g_object_new(HA_TYPE_EXPORT_DIALOG, "transient-for", window, NULL);
  const HaStudy *study = ha_session_get_study(session);
  gint64 points = study->graph->settings.points;
  self->session = g_object_ref(session);
  list_variables(self, study);
  if (points > 0)
    gtk_spin_button_set_value(self->points, (double)points);
  adw_combo_row_set_selected(self->sampling, points > 0 ? SAMPLING_EVEN : SAMPLING_STEPS);
  adw_combo_row_set_selected(self->format, last_format);
  gtk_switch_set_active(self->units, last_units);
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(self->search);
}

static void ha_export_dialog_finalize(GObject *object) {
  HaExportDialog *self = HA_EXPORT_DIALOG(object);
  g_object_unref(self->session);
  g_ptr_array_unref(self->chosen);
  G_OBJECT_CLASS(ha_export_dialog_parent_class)->finalize(object);
}

static void ha_export_dialog_class_init(HaExportDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_export_dialog_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/export-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, HaExportDialog, names);
  gtk_widget_class_bind_template_child(widget_class, HaExportDialog, export_button);
  gtk_widget_class_bind_template_child(widget_class, HaExportDialog, search);
  gtk_widget_class_bind_template_child(widget_class, HaExportDialog, points_row);
  gtk_widget_class_bind_template_child(widget_class, HaExportDialog, variables);
  gtk_widget_class_bind_template_child(widget_class, HaExportDialog, sampling);
  gtk_widget_class_bind_template_child(widget_class, HaExportDialog, format);
  gtk_widget_class_bind_template_child(widget_class, HaExportDialog, points);
  gtk_widget_class_bind_template_child(widget_class, HaExportDialog, units);
  gtk_widget_class_bind_template_callback(widget_class, set_up_row);
  gtk_widget_class_bind_template_callback(widget_class, bind_row);
  gtk_widget_class_bind_template_callback(widget_class, follow_sampling);
  gtk_widget_class_bind_template_callback(widget_class, accept);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ha_export_dialog_init(HaExportDialog *self) {
  self->chosen = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  gtk_widget_init_template(GTK_WIDGET(self));
}
