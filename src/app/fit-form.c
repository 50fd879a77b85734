#include "app/fit-form.h"

#include "app/study-controls.h"
#include "base/i18n.h"

#include <adwaita.h>

enum { SPACING = 6, NAME_WIDTH = 96, MOST_COLUMNS = 200 };

struct _HaFitForm {
  GtkBox parent_instance;
  HaSession *session; /* owned */
  GStrv knob_names;
  GStrv variable_names; /* after the word for none */
  char *path;
  bool begun;

  GtkWidget *file, *add;
  GtkWidget *columns; /* rows of a name, an arrow and a picker */
  GtkWidget *knobs;   /* rows of a picker, a value and a button */
};

G_DEFINE_FINAL_TYPE(HaFitForm, ha_fit_form, GTK_TYPE_BOX)

static guint changed_signal, file_chosen_signal;

#define FOR_EACH_ROW(row, box)                                                                     \
  for (GtkWidget * (row) = gtk_widget_get_first_child(box); (row);                                 \
       (row) = gtk_widget_get_next_sibling(row))

static GtkWidget *knob_picker(GtkWidget *row) {
  return gtk_widget_get_first_child(row);
}

static GtkWidget *variable_picker(GtkWidget *row) {
  return gtk_widget_get_last_child(row);
}

/* The first that is not fitted yet, or NULL. */
static const char *find_free_knob(HaFitForm *self) {
  for (char **name = self->knob_names; name && *name; name++) {
    bool taken = false;
    FOR_EACH_ROW(row, self->knobs) {
      taken |= g_str_equal(ha_picker_get(knob_picker(row)), *name);
    }
    if (!taken)
      return *name;
  }
  return NULL;
}

static void tell_change(gpointer data) {
  HaFitForm *self = data;
  gtk_widget_set_sensitive(self->add, find_free_knob(self) != NULL);
  g_signal_emit(self, changed_signal, 0);
}

static void remove_knob(HaFitForm *self, GtkWidget *button) {
  gtk_widget_set_sensitive(self->add, TRUE);
  gtk_widget_grab_focus(self->add);
  gtk_box_remove(GTK_BOX(self->knobs), gtk_widget_get_parent(button));
  tell_change(self);
}

static GtkWidget *add_knob(HaFitForm *self) {
  GtkWidget *picker = ha_picker_new(_("What to Fit"), tell_change, self);
  gtk_widget_set_size_request(picker, NAME_WIDTH, -1);
  ha_picker_set(picker, (const char *const *)self->knob_names, find_free_knob(self));
  GtkWidget *value = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                                  "max-width-chars", 1, NULL);
  gtk_widget_add_css_class(value, "numeric");
  GtkWidget *remove = ha_control_remove_button(_("Stop Fitting This"));
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(remove_knob), self);
  gtk_box_append(GTK_BOX(self->knobs), ha_control_row(picker, value, remove, NULL));
  self->begun = true;
  return picker;
}

static void press_add(HaFitForm *self) {
  gtk_widget_grab_focus(add_knob(self));
  tell_change(self);
}

static void take_file(gpointer self, const char *path) {
  g_signal_emit(self, file_chosen_signal, 0, path);
}

static void choose_file(HaFitForm *self) {
  ha_choose_data(GTK_WIDGET(self), self->session, _("Open Measurements"), take_file);
}

void ha_fit_form_follow_study(HaFitForm *self) {
  const HaStudy *study = ha_session_get_study(self->session);
  g_strfreev(self->knob_names);
  self->knob_names = ha_knob_list(ha_session_get_document(self->session), study->graph);
  g_auto(GStrv) variables = ha_graph_list_variables(study->graph);
  g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
  g_strv_builder_add(choices, _("Not Used"));
  g_strv_builder_addv(choices, (const char **)variables);
  g_strfreev(self->variable_names);
  self->variable_names = g_strv_builder_end(choices);
  FOR_EACH_ROW(row, self->knobs) {
    ha_picker_set(knob_picker(row), (const char *const *)self->knob_names, NULL);
  }
  FOR_EACH_ROW(row, self->columns) {
    ha_picker_set(variable_picker(row), (const char *const *)self->variable_names, NULL);
  }
  if (!self->begun && self->knob_names[0] && study->system)
    add_knob(self);
  gtk_widget_set_sensitive(self->add, find_free_knob(self) != NULL);
  gtk_widget_set_sensitive(self->file, TRUE);
}

void ha_fit_form_set_file(HaFitForm *self, const char *path, char **columns, char **variables) {
  g_free(self->path);
  self->path = g_strdup(path);
  g_autofree char *name = g_filename_display_basename(path);
  gtk_label_set_text(
      GTK_LABEL(gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(self->file)))), name);
  for (GtkWidget *row; (row = gtk_widget_get_first_child(self->columns));)
    gtk_box_remove(GTK_BOX(self->columns), row);
  for (guint i = 0, n_unmatched = 0; columns[i]; i++) {
    if (!*variables[i] && ++n_unmatched > MOST_COLUMNS)
      continue;
    g_autofree char *title = g_strdup_printf(_("Variable That “%s” Measures"), columns[i]);
    GtkWidget *caption = ha_control_caption(columns[i]),
              *picker = ha_picker_new(title, tell_change, self);
    g_object_set(caption, "hexpand", TRUE, "margin-start", 2 * SPACING, NULL);
    gtk_widget_set_size_request(picker, 3 * NAME_WIDTH / 2, -1);
    ha_picker_set(picker, (const char *const *)self->variable_names,
                  *variables[i] ? variables[i] : NULL);
    gtk_box_append(GTK_BOX(self->columns),
                   ha_control_row(caption, gtk_label_new("→"), picker, NULL));
  }
  gtk_widget_show(self->columns);
  tell_change(self);
}

void ha_fit_form_show_fit(HaFitForm *self, const HaFit *fit) {
  guint index = 0;
  FOR_EACH_ROW(row, self->knobs) {
    g_autofree char *text = fit ? ha_fit_describe_value(fit, index++) : NULL;
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(knob_picker(row))), text ? text : "");
  }
}

HaFitOrder ha_fit_form_read(HaFitForm *self) {
  g_autoptr(GStrvBuilder) knobs = g_strv_builder_new();
  g_autoptr(GStrvBuilder) columns = g_strv_builder_new();
  g_autoptr(GStrvBuilder) variables = g_strv_builder_new();
  FOR_EACH_ROW(row, self->knobs) {
    g_strv_builder_add(knobs, ha_picker_get(knob_picker(row)));
  }
  FOR_EACH_ROW(row, self->columns) {
    if (ha_picker_get_index(variable_picker(row)) == 0)
      continue;
    g_strv_builder_add(columns, gtk_label_get_text(GTK_LABEL(gtk_widget_get_first_child(row))));
    g_strv_builder_add(variables, ha_picker_get(variable_picker(row)));
  }
  return (HaFitOrder){g_strv_builder_end(knobs), g_strdup(self->path), g_strv_builder_end(columns),
                      g_strv_builder_end(variables)};
}

void ha_fit_order_clear(HaFitOrder *order) {
  g_strfreev(order->knobs);
  g_free(order->path);
  g_strfreev(order->columns);
  g_strfreev(order->variables);
}

HaFit *ha_fit_order_make_fit(const HaFitOrder *order, const HaDocument *document,
                             const HaGraph *graph, GError **error) {
  g_autoptr(HaFit) fit = ha_fit_new();
  for (char **name = order->knobs; *name; name++)
    if (!ha_fit_add_knob(fit, document, graph, *name, error))
      return NULL;
  g_autoptr(HaData) data = order->path ? ha_data_load(order->path, error) : NULL;
  if (order->path && !data)
    return NULL;
  for (guint i = 0; order->columns[i]; i++)
    if (!ha_fit_add_column(fit, graph, data, order->columns[i], order->variables[i], error))
      return NULL;
  if (!order->path)
    ha_fit_add_overlays(fit, graph);
  const char *missing = !fit->knobs->len    ? _("Add a parameter to fit.")
                        : fit->columns->len ? NULL
                        : order->path       ? _("Say which variable a column measures.")
                                            : _("Open a CSV file of measurements against time.");
  if (missing)
    g_set_error_literal(error, HA_FIT_ERROR, HA_FIT_ERROR_REQUEST, missing);
  return missing ? NULL : g_steal_pointer(&fit);
}

static void ha_fit_form_finalize(GObject *object) {
  HaFitForm *self = HA_FIT_FORM(object);
  g_object_unref(self->session);
  g_strfreev(self->knob_names);
  g_strfreev(self->variable_names);
  g_free(self->path);
  G_OBJECT_CLASS(ha_fit_form_parent_class)->finalize(object);
}

static void ha_fit_form_class_init(HaFitFormClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_fit_form_finalize;
  changed_signal = g_signal_new("changed", HA_TYPE_FIT_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  file_chosen_signal = g_signal_new("file-chosen", HA_TYPE_FIT_FORM, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ha_fit_form_init(HaFitForm *self) {
  self->file = ha_control_named(gtk_button_new(), _("Open a CSV File of Measurements"));
  gtk_button_set_child(GTK_BUTTON(self->file),
                       ha_control_row(gtk_image_new_from_icon_name("document-open-symbolic"),
                                      ha_control_caption(_("Measurements…")), NULL));
  gtk_widget_set_sensitive(self->file, FALSE);
  g_signal_connect_swapped(self->file, "clicked", G_CALLBACK(choose_file), self);
  self->columns = gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING);
  gtk_widget_hide(self->columns);
  self->knobs = gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING);
  self->add = ha_control_flat_button("list-add-symbolic", _("Fit More"));
  gtk_widget_set_sensitive(self->add, FALSE);
  g_signal_connect_swapped(self->add, "clicked", G_CALLBACK(press_add), self);
  GtkWidget *parts[] = {self->knobs, self->add, self->file, self->columns};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_box_append(GTK_BOX(self), parts[i]);
}

HaFitForm *ha_fit_form_new(HaSession *session) {
  HaFitForm *self = g_object_new(HA_TYPE_FIT_FORM, "orientation", GTK_ORIENTATION_VERTICAL,
                                 "spacing", SPACING, NULL);
  self->session = g_object_ref(session);
  return self;
}
