#include "app/run-controls.h"

#include "base/i18n.h"
#include "expr/typed.h"
#include "model/edit.h"

#include <adwaita.h>

static const struct {
  const char *key, *title, *usual, *help;
} SETTINGS[] = {
    {"start", N_("Start time"), "0", N_("In seconds, or with a unit: 5 [ms]")},
    {"stop", N_("Stop time"), "10", N_("In seconds, or with a unit: 5 [ms]")},
    {"points", N_("Exported rows"), "1001",
     N_("Evenly spaced from start to stop. With 0, each solver step gives a row.")},
    {"rtol", N_("Relative tolerance"), "1e-6",
     N_("The error that an adaptive method may make in a step, as a share of each state")},
    {"atol", N_("Absolute tolerance"), NULL,
     N_("An error too small to matter. Left empty, it scales itself to each state.")},
    {"step", N_("Fixed step"), NULL,
     N_("Left empty, an adaptive method chooses its steps, and any other takes one for each row.")},
    {"min_step", N_("Minimum step"), NULL, N_("The run gives up if it needs a shorter step.")},
    {"max_step", N_("Maximum step"), NULL, N_("No adaptive step is longer.")},
};
enum { N_SETTINGS = G_N_ELEMENTS(SETTINGS), ENTRY_CHARACTERS = 10, SUMMARY_CHARACTERS = 64 };

static const char *const CONTROLLER_TITLES[HA_N_CONTROLLERS] = {
    [HA_CONTROLLER_DEFAULT] = N_("Automatic"),
    [HA_CONTROLLER_I] = N_("I"),
    [HA_CONTROLLER_PI] = N_("PI"),
    [HA_CONTROLLER_PID] = N_("PID"),
    [HA_CONTROLLER_GUSTAFSSON] = N_("Gustafsson"),
};

struct _HaRunControls {
  GtkBox parent_instance;
  HaSimulation *simulation; /* owned */
  bool filling;             /* the widgets are being set from the document */
  GtkEditable *typed_in;    /* the entry whose text is not in the document yet */

  GtkWidget *run_button;
  AdwButtonContent *run_content;
  GtkMenuButton *method_button, *settings_button;
  GtkListBox *methods;
  GtkGrid *grid;
  GtkLabel *fault;
  GtkEditable *entries[N_SETTINGS];
  GtkDropDown *controller;
  GtkSwitch *steady;
};

G_DEFINE_FINAL_TYPE(HaRunControls, ha_run_controls, GTK_TYPE_BOX)

static HaSession *session_of(HaRunControls *self) {
  return ha_simulation_get_session(self->simulation);
}

/* As it is written; empty if it is not. */
static const char *read_setting(HaRunControls *self, const char *key) {
  const HaDocument *document = ha_session_get_document(session_of(self));
  for (guint i = ha_document_n_statements(document); i-- > 0;) {
    const HaStatement *statement = ha_document_statement(document, i);
    const HaArgument *argument =
        statement->kind == HA_STATEMENT_SIMULATE ? ha_statement_argument(statement, key) : NULL;
    if (argument)
      return argument->text;
  }
  return "";
}

/* Empty text brings back the default. */
static bool write_setting(HaRunControls *self, const char *key, const char *text) {
  g_autoptr(GError) error = NULL;
  if (!g_str_equal(text, read_setting(self, key)))
    ha_edit_set_setting(ha_session_get_document(session_of(self)), key, *text ? text : NULL,
                        &error);
  gtk_label_set_text(self->fault, error ? error->message : "");
  gtk_widget_set_visible(GTK_WIDGET(self->fault), error != NULL);
  if (error && !gtk_widget_get_mapped(GTK_WIDGET(self->grid)))
    ha_session_say(session_of(self), error->message);
  return !error;
}

/* Run and Stop */

static void run(GtkWidget *widget, const char *action, GVariant *parameter) {
  ha_simulation_start(HA_RUN_CONTROLS(widget)->simulation);
}

static void stop(GtkWidget *widget, const char *action, GVariant *parameter) {
  ha_simulation_stop(HA_RUN_CONTROLS(widget)->simulation);
}

static void follow_simulation(HaRunControls *self) {
  bool busy = ha_simulation_is_busy(self->simulation);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "run.start",
                                ha_simulation_can_start(self->simulation));
  const char *action = busy ? "run.stop" : "run.start";
  if (g_strcmp0(action, gtk_actionable_get_action_name(GTK_ACTIONABLE(self->run_button))) == 0)
    return;
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self->run_button), action);
  adw_button_content_set_label(self->run_content, busy ? _("Stop") : _("Run"));
  adw_button_content_set_icon_name(self->run_content, busy ? "media-playback-stop-symbolic"
                                                           : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text(self->run_button,
                              busy ? _("Stop, and Keep the Results So Far") : _("Run Again"));
}

/* The method */

static const char *method_name(HaRunControls *self) {
  const char *name = read_setting(self, "method");
  return *name ? name : "auto";
}

/* A step that was there for a method that needs one would keep the next from adapting. */
static void pick_method(HaRunControls *self, GtkListBoxRow *row) {
  const HaMethodInfo *before = ha_method_named(method_name(self));
  const HaMethodInfo *method = ha_method_at(gtk_list_box_row_get_index(row));
  HaDocument *document = ha_session_get_document(session_of(self));
  gtk_menu_button_popdown(self->method_button);
  if (method == before)
    return;
  ha_edit_begin(document, _("Change Method"), 0);
  if (write_setting(self, "method", method->name) && method->adaptive && before &&
      !before->adaptive)
    write_setting(self, "step", "");
  ha_edit_end(document);
  ha_session_edited(session_of(self));
}

static GtkWidget *new_label(const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  if (style)
    gtk_widget_add_css_class(label, style);
  return label;
}

static GtkWidget *new_method_row(const HaMethodInfo *method) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, NULL);
  GtkWidget *title = new_label(_(method->title), NULL);
  GtkWidget *name = new_label(method->name, "method-name");
  GtkWidget *summary = new_label(_(method->summary), "method-summary");
  g_object_set(summary, "wrap", TRUE, "max-width-chars", SUMMARY_CHARACTERS, NULL);
  gtk_widget_set_hexpand(title, TRUE);
  gtk_grid_attach(grid, gtk_image_new_from_icon_name("object-select-symbolic"), 0, 0, 1, 2);
  gtk_grid_attach(grid, title, 1, 0, 1, 1);
  gtk_grid_attach(grid, name, 2, 0, 1, 1);
  gtk_grid_attach(grid, summary, 1, 1, 2, 1);
  return GTK_WIDGET(grid);
}

static void show_methods(HaRunControls *self) {
  const HaMethodInfo *present = ha_method_named(method_name(self));
  for (int i = 0; i < ha_method_count(); i++) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->methods, i);
    GtkWidget *tick = gtk_grid_get_child_at(GTK_GRID(gtk_list_box_row_get_child(row)), 0, 0);
    gtk_widget_set_opacity(tick, ha_method_at(i) == present);
    if (ha_method_at(i) == present)
      gtk_widget_grab_focus(GTK_WIDGET(row));
  }
}

/* The other settings */

static void commit_entry(HaRunControls *self, GtkEditable *entry) {
  guint index = 0;
  while (self->entries[index] != entry)
    index++;
  g_autofree char *text = g_strstrip(ha_formula_from_typed(gtk_editable_get_text(entry)));
  bool changed = !g_str_equal(text, read_setting(self, SETTINGS[index].key));
  if (!write_setting(self, SETTINGS[index].key, text)) {
    gtk_widget_add_css_class(GTK_WIDGET(entry), "error");
    return;
  }
  gtk_widget_remove_css_class(GTK_WIDGET(entry), "error");
  self->typed_in = NULL;
  if (changed)
    ha_session_edited(session_of(self));
}

static void commit_typing(HaRunControls *self) {
  if (self->typed_in)
    commit_entry(self, self->typed_in);
}

static void note_typing(HaRunControls *self, GtkEditable *entry) {
  if (!self->filling)
    self->typed_in = entry;
}

static void pick_controller(HaRunControls *self) {
  if (self->filling)
    return;
  const char *name = ha_controller_name(gtk_drop_down_get_selected(self->controller));
  if (write_setting(self, "controller", name ? name : ""))
    ha_session_edited(session_of(self));
}

static void switch_start(HaRunControls *self) {
  if (!self->filling &&
      write_setting(self, "initial", gtk_switch_get_active(self->steady) ? "steady" : ""))
    ha_session_edited(session_of(self));
}

static void show_settings(HaRunControls *self) {
  self->filling = true;
  for (guint i = 0; i < N_SETTINGS; i++) {
    const char *text = read_setting(self, SETTINGS[i].key);
    if (self->entries[i] == self->typed_in ||
        g_str_equal(text, gtk_editable_get_text(self->entries[i])))
      continue;
    gtk_editable_set_text(self->entries[i], text);
    gtk_widget_remove_css_class(GTK_WIDGET(self->entries[i]), "error");
  }
  const char *name = read_setting(self, "controller");
  HaController chosen = HA_CONTROLLER_DEFAULT;
  for (HaController controller = 0; controller < HA_N_CONTROLLERS; controller++)
    if (g_strcmp0(ha_controller_name(controller), name) == 0)
      chosen = controller;
  gtk_drop_down_set_selected(self->controller, chosen);
  gtk_switch_set_active(self->steady, strstr(read_setting(self, "initial"), "steady") != NULL);
  self->filling = false;
}

static void open_settings(HaRunControls *self) {
  self->typed_in = NULL;
  gtk_widget_hide(GTK_WIDGET(self->fault));
  show_settings(self);
}

/* A button that is activated waits a moment first, and quick typing would draw on the canvas. */
static void pop_up_settings(GtkWidget *self, const char *name, GVariant *parameter) {
  gtk_menu_button_popup(HA_RUN_CONTROLS(self)->settings_button);
}

static void add_setting(HaRunControls *self, int row, const char *title, const char *help,
                        GtkWidget *control) {
  GtkWidget *label = new_label(title, NULL);
  gtk_label_set_mnemonic_widget(GTK_LABEL(label), control);
  gtk_widget_set_hexpand(label, TRUE);
  gtk_widget_set_tooltip_text(label, help);
  gtk_widget_set_tooltip_text(control, help);
  gtk_grid_attach(self->grid, label, 0, row, 1, 1);
  gtk_grid_attach(self->grid, control, 1, row, 1, 1);
}

static void add_settings(HaRunControls *self) {
  for (int i = 0; i < N_SETTINGS; i++) {
    GtkWidget *entry = g_object_new(
        GTK_TYPE_ENTRY, "placeholder-text", SETTINGS[i].usual ? SETTINGS[i].usual : _("Automatic"),
        "width-chars", ENTRY_CHARACTERS, "max-width-chars", ENTRY_CHARACTERS, NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(commit_typing), self);
    gtk_widget_add_controller(entry, focus);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(commit_typing), self);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(note_typing), self);
    self->entries[i] = GTK_EDITABLE(entry);
    add_setting(self, i, _(SETTINGS[i].title), _(SETTINGS[i].help), entry);
  }
  const char *titles[HA_N_CONTROLLERS + 1] = {NULL};
  for (int i = 0; i < HA_N_CONTROLLERS; i++)
    titles[i] = _(CONTROLLER_TITLES[i]);
  self->controller = GTK_DROP_DOWN(gtk_drop_down_new_from_strings(titles));
  g_signal_connect_swapped(self->controller, "notify::selected", G_CALLBACK(pick_controller), self);
  add_setting(self, N_SETTINGS, _("Step controller"),
              _("How an adaptive method turns its error into the next step"),
              GTK_WIDGET(self->controller));
  self->steady = g_object_new(GTK_TYPE_SWITCH, "halign", GTK_ALIGN_END, NULL);
  g_signal_connect_swapped(self->steady, "notify::active", G_CALLBACK(switch_start), self);
  add_setting(self, N_SETTINGS + 1, _("Start from steady state"),
              _("As a car rests on its springs before the road moves"), GTK_WIDGET(self->steady));
}

static void follow_document(HaRunControls *self) {
  const HaMethodInfo *method = ha_method_named(method_name(self));
  gtk_menu_button_set_label(self->method_button, method ? _(method->title) : _("Unknown Method"));
  if (gtk_widget_get_mapped(GTK_WIDGET(self->grid)))
    show_settings(self);
}

static void finish(HaRunControls *self) {
  g_signal_emit_by_name(self, "finished");
}

static void ha_run_controls_dispose(GObject *object) {
  HaRunControls *self = HA_RUN_CONTROLS(object);
  self->typed_in = NULL;
  g_clear_object(&self->simulation);
  G_OBJECT_CLASS(ha_run_controls_parent_class)->dispose(object);
}

static void ha_run_controls_class_init(HaRunControlsClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_run_controls_dispose;
  gtk_widget_class_install_action(widget_class, "run.start", NULL, run);
  gtk_widget_class_install_action(widget_class, "run.stop", NULL, stop);
  gtk_widget_class_install_action(widget_class, "run.settings", NULL, pop_up_settings);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/run-controls.ui");
  gtk_widget_class_bind_template_child(widget_class, HaRunControls, run_button);
  gtk_widget_class_bind_template_child(widget_class, HaRunControls, run_content);
  gtk_widget_class_bind_template_child(widget_class, HaRunControls, method_button);
  gtk_widget_class_bind_template_child(widget_class, HaRunControls, settings_button);
  gtk_widget_class_bind_template_child(widget_class, HaRunControls, methods);
  gtk_widget_class_bind_template_child(widget_class, HaRunControls, grid);
  gtk_widget_class_bind_template_child(widget_class, HaRunControls, fault);
  gtk_widget_class_bind_template_callback(widget_class, pick_method);
  gtk_widget_class_bind_template_callback(widget_class, show_methods);
  gtk_widget_class_bind_template_callback(widget_class, open_settings);
  gtk_widget_class_bind_template_callback(widget_class, commit_typing);
  gtk_widget_class_bind_template_callback(widget_class, finish);
  g_signal_new("finished", HA_TYPE_RUN_CONTROLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
}

static void ha_run_controls_init(HaRunControls *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (int i = 0; i < ha_method_count(); i++)
    gtk_list_box_append(self->methods, new_method_row(ha_method_at(i)));
  add_settings(self);
}

GtkWidget *ha_run_controls_new(HaSimulation *simulation) {
  HaRunControls *self = g_object_new(HA_TYPE_RUN_CONTROLS, NULL);
  self->simulation = g_object_ref(simulation);
  g_signal_connect_object(simulation, "changed", G_CALLBACK(follow_simulation), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(session_of(self), "document-changed", G_CALLBACK(follow_document), self,
                          G_CONNECT_SWAPPED);
  follow_simulation(self);
  follow_document(self);
  return GTK_WIDGET(self);
}
