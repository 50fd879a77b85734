#include "app/sweep-form.h"

#include "app/study-controls.h"
#include "app/sweep-axis.h"
#include "base/i18n.h"
#include "run/sweep-record.h"

enum { SPACING = 6, SPIN_CHARS = 5 };

struct _HaSweepForm {
  GtkBox parent_instance;
  HaSession *session; /* owned */
  GStrv knobs;
  char *table;
  bool begun;

  GtkWidget *axes, *table_row, *table_name, *sampling, *samples, *seed, *add, *choose;
};

G_DEFINE_FINAL_TYPE(HaSweepForm, ha_sweep_form, GTK_TYPE_BOX)

static guint changed_signal;

#define FOR_EACH_AXIS(axis, self)                                                                  \
  for (gpointer(axis) = gtk_widget_get_first_child((self)->axes); (axis);                          \
       (axis) = gtk_widget_get_next_sibling(axis))

/* The first that is not varied yet, or NULL. */
static const char *find_free_knob(HaSweepForm *self) {
  for (char **knob = self->knobs; knob && *knob; knob++) {
    bool taken = false;
    FOR_EACH_AXIS(axis, self) {
      taken |= g_str_equal(ha_sweep_axis_get_name(axis), *knob);
    }
    if (!taken)
      return *knob;
  }
  return NULL;
}

static void update(HaSweepForm *self) {
  bool random = false;
  FOR_EACH_AXIS(axis, self) {
    random |= ha_sweep_axis_is_random(axis);
  }
  gtk_widget_set_visible(self->sampling, random);
  gtk_widget_set_visible(self->table_row, self->table != NULL);
  gtk_widget_set_sensitive(self->add, find_free_knob(self) != NULL);
}

static void tell_change(HaSweepForm *self) {
  update(self);
  g_signal_emit(self, changed_signal, 0);
}

static void remove_axis(HaSweepForm *self, GtkWidget *axis) {
  gtk_widget_grab_focus(self->choose);
  gtk_box_remove(GTK_BOX(self->axes), axis);
  tell_change(self);
}

static GtkWidget *add_axis(HaSweepForm *self) {
  HaSweepAxis *axis =
      ha_sweep_axis_new(self->session, (const char *const *)self->knobs, find_free_knob(self));
  g_signal_connect_swapped(axis, "changed", G_CALLBACK(tell_change), self);
  g_signal_connect_swapped(axis, "remove", G_CALLBACK(remove_axis), self);
  gtk_box_append(GTK_BOX(self->axes), GTK_WIDGET(axis));
  self->begun = true;
  return GTK_WIDGET(axis);
}

static void press_add(HaSweepForm *self) {
  gtk_widget_child_focus(add_axis(self), GTK_DIR_TAB_FORWARD);
  tell_change(self);
}

/* The file's cases take the place of what was varied; more can then be added to them. */
static void take_table(gpointer owner, const char *path) {
  HaSweepForm *self = owner;
  g_autofree char *name = g_filename_display_basename(path);
  g_free(self->table);
  self->table = g_strdup(path);
  gtk_label_set_text(GTK_LABEL(self->table_name), name);
  for (GtkWidget *axis;
       !gtk_widget_get_visible(self->table_row) && (axis = gtk_widget_get_first_child(self->axes));)
    gtk_box_remove(GTK_BOX(self->axes), axis);
  tell_change(self);
}

static void choose_table(HaSweepForm *self) {
  ha_choose_data(GTK_WIDGET(self), self->session, _("Open Cases"), take_table);
}

static void drop_table(HaSweepForm *self) {
  gtk_widget_grab_focus(self->choose);
  g_clear_pointer(&self->table, g_free);
  tell_change(self);
}

void ha_sweep_form_follow_study(HaSweepForm *self) {
  const HaStudy *study = ha_session_get_study(self->session);
  g_strfreev(self->knobs);
  self->knobs = ha_knob_list(ha_session_get_document(self->session), study->graph);
  FOR_EACH_AXIS(axis, self) {
    ha_sweep_axis_set_names(axis, (const char *const *)self->knobs);
  }
  if (!self->begun && self->knobs[0] && study->system)
    add_axis(self);
  update(self);
}

HaSweepOrder ha_sweep_form_read(HaSweepForm *self) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autoptr(GStrvBuilder) values = g_strv_builder_new();
  FOR_EACH_AXIS(axis, self) {
    g_autofree char *text = ha_sweep_axis_dup_values(axis);
    g_strv_builder_add(names, ha_sweep_axis_get_name(axis));
    g_strv_builder_add(values, text);
  }
  return (HaSweepOrder){g_strv_builder_end(names), g_strv_builder_end(values),
                        g_strdup(self->table),
                        gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->samples)),
                        gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->seed))};
}

void ha_sweep_order_clear(HaSweepOrder *order) {
  g_strfreev(order->names);
  g_strfreev(order->values);
  g_free(order->table);
}

HaCases *ha_sweep_order_make_cases(const HaSweepOrder *order, const HaDocument *document,
                                   const HaGraph *graph, GError **error) {
  g_autoptr(HaCases) cases = ha_cases_new(order->samples, order->seed);
  g_autoptr(HaData) table = order->table ? ha_data_load(order->table, error) : NULL;
  if (order->table && !(table && ha_cases_add_table(cases, document, graph, table, error)))
    return NULL;
  for (guint i = 0; order->names[i]; i++)
    if (!ha_cases_vary(cases, document, graph, order->names[i], order->values[i], error)) {
      g_prefix_error(error, "%s: ", order->names[i]);
      return NULL;
    }
  return g_steal_pointer(&cases);
}

static void ha_sweep_form_finalize(GObject *object) {
  HaSweepForm *self = HA_SWEEP_FORM(object);
  g_object_unref(self->session);
  g_strfreev(self->knobs);
  g_free(self->table);
  G_OBJECT_CLASS(ha_sweep_form_parent_class)->finalize(object);
}

static void ha_sweep_form_class_init(HaSweepFormClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_sweep_form_finalize;
  changed_signal = g_signal_new("changed", HA_TYPE_SWEEP_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static GtkWidget *add_count(HaSweepForm *self, const char *name, int least, int most, int value) {
  GtkWidget *spin = ha_control_named(gtk_spin_button_new_with_range(least, most, 1), name);
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), value);
  gtk_editable_set_width_chars(GTK_EDITABLE(spin), SPIN_CHARS + 1);
  g_signal_connect_swapped(spin, "value-changed", G_CALLBACK(tell_change), self);
  GtkWidget *caption = ha_control_caption(name);
  gtk_widget_set_hexpand(caption, TRUE);
  gtk_box_append(GTK_BOX(self->sampling), ha_control_row(caption, spin, NULL));
  return spin;
}

static void ha_sweep_form_init(HaSweepForm *self) {
  self->table_name = ha_control_caption(NULL);
  gtk_widget_set_hexpand(self->table_name, TRUE);
  GtkWidget *drop = ha_control_remove_button(_("Stop Using These Cases"));
  g_signal_connect_swapped(drop, "clicked", G_CALLBACK(drop_table), self);
  self->table_row = ha_control_row(gtk_image_new_from_icon_name("x-office-spreadsheet-symbolic"),
                                   self->table_name, drop, NULL);
  self->axes = gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING);
  self->sampling = gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING);
  self->samples = add_count(self, _("Random Cases"), 1, HA_RECORD_MOST_CASES, HA_DEFAULT_SAMPLES);
  self->seed = add_count(self, _("Seed"), 0, G_MAXINT, HA_DEFAULT_SEED);
  self->add = ha_control_flat_button("list-add-symbolic", _("Vary More"));
  g_signal_connect_swapped(self->add, "clicked", G_CALLBACK(press_add), self);
  self->choose = ha_control_flat_button("document-open-symbolic", _("Cases…"));
  gtk_widget_set_tooltip_text(self->choose, _("Take a Case From Each Row of a CSV File"));
  g_signal_connect_swapped(self->choose, "clicked", G_CALLBACK(choose_table), self);
  GtkWidget *parts[] = {self->table_row, self->axes, self->sampling,
                        ha_control_row(self->add, self->choose, NULL)};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_box_append(GTK_BOX(self), parts[i]);
  update(self);
}

HaSweepForm *ha_sweep_form_new(HaSession *session) {
  HaSweepForm *self = g_object_new(HA_TYPE_SWEEP_FORM, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "spacing", SPACING, NULL);
  self->session = g_object_ref(session);
  return self;
}
