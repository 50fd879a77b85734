#include "app/equations-pane.h"

#include "app/formula-view.h"
#include "base/i18n.h"
#include "draw/formula-tex.h"

enum { FIRST_LINES = 200, MORE_LINES_FACTOR = 4, MOST_LINES = 3200 };

struct _HaEquationsPane {
  AdwBin parent_instance;
  HaSession *session;   /* owned */
  HaStudy *study;       /* owned: the one shown, or being worked on */
  GCancellable *worker; /* while there is one */
  bool outdated;        /* another choice has been made since */
  bool listing;         /* the targets are being replaced */
  GStrv targets;

  /* The choices. */
  HaDepth depth;
  bool efforts_and_flows;
  char *target; /* may be NULL, or gone from the model for the moment */
  guint most;

  /* From the template. */
  GtkStack *stack;
  AdwStatusPage *status;
  GtkWidget *variables, *rest, *more;
  GtkDropDown *target_chooser;
  GtkLabel *rest_label;
  GtkScrolledWindow *scroller;
  HaFormulaView *view;
};

G_DEFINE_FINAL_TYPE(HaEquationsPane, ha_equations_pane, ADW_TYPE_BIN)

typedef struct {
  HaStudy *study;
  HaDocument *document;
  char *target;
  HaWorksheetWish wish;
  HaWorksheet *worksheet;
  char *text;
} Job;

static void refresh(HaEquationsPane *self);

static void free_job(gpointer data) {
  Job *job = data;
  g_clear_pointer(&job->worksheet, ha_worksheet_free);
  ha_study_unref(job->study);
  ha_document_free(job->document);
  g_free(job->target);
  g_free(job->text);
  g_free(job);
}

static void show_page(HaEquationsPane *self, const char *name) {
  bool has_equations = g_str_equal(name, "equations");
  gtk_stack_set_visible_child_name(self->stack, name);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "equations.copy", has_equations);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "equations.copy-latex", has_equations);
}

static void show_status(HaEquationsPane *self, const char *title, const char *description) {
  g_autofree char *markup = g_markup_escape_text(description, -1);
  adw_status_page_set_title(self->status, title);
  adw_status_page_set_description(self->status, markup);
  show_page(self, "status");
}

static void explain_absence(HaEquationsPane *self) {
  const HaDiagnostics *faults = self->study->diagnostics;
  bool has_error = false;
  for (guint i = 0; i < faults->len; i++)
    has_error |= ((const HaDiagnostic *)faults->pdata[i])->severity == HA_SEVERITY_ERROR;
  if (has_error)
    show_status(self, _("No Equations"), _("The Problems tab says what stands in their way"));
  else if (ha_diagnostics_block(faults))
    show_status(self, _("No Equations Yet"), _("They appear as soon as the graph is complete"));
  else
    show_status(self, _("No Equations Yet"),
                _("Draw a graph, and its state equations appear here"));
}

static void show_worksheet(HaEquationsPane *self, Job *job) {
  gtk_label_set_text(
      self->rest_label,
      self->most < MOST_LINES
          ? _("Only the first lines are shown.")
          : _("Only the first lines are shown. “halfarrow-cli equations” prints all."));
  gtk_widget_set_visible(self->rest, job->worksheet->cut_short);
  gtk_widget_set_visible(self->more, self->most < MOST_LINES);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 job->text, -1);
  ha_formula_view_show(self->view, g_steal_pointer(&job->worksheet));
  show_page(self, "equations");
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Job *job = data;
  GError *error = NULL;
  job->worksheet = ha_worksheet_new(job->study, &job->wish, &error);
  if (!job->worksheet) {
    g_task_return_error(task, error);
    return;
  }
  job->text = ha_worksheet_to_text(job->worksheet);
  g_task_return_boolean(task, TRUE);
}

static void finish_work(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(GError) error = NULL;
  g_task_propagate_boolean(G_TASK(result), &error);
  /* That means that the pane is gone. */
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  HaEquationsPane *self = data;
  g_clear_object(&self->worker);
  bool is_current = self->study == ha_session_get_study(self->session) && !self->outdated;
  if (is_current && error)
    show_status(self, _("No Equations"), error->message);
  else if (is_current)
    show_worksheet(self, g_task_get_task_data(G_TASK(result)));
  refresh(self);
}

static void list_targets(HaEquationsPane *self) {
  guint n_states = 0;
  guint chosen = 0;
  g_strfreev(self->targets);
  self->targets = ha_worksheet_targets(self->study, &n_states);
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  for (guint i = 0; self->targets[i]; i++) {
    gtk_string_list_take(titles, i < n_states ? g_strdup_printf("der(%s)", self->targets[i])
                                              : g_strdup(self->targets[i]));
    chosen = g_strcmp0(self->targets[i], self->target) == 0 ? i : chosen;
  }
  self->listing = true;
  gtk_drop_down_set_model(self->target_chooser, G_LIST_MODEL(titles));
  gtk_drop_down_set_selected(self->target_chooser, chosen);
  self->listing = false;
}

static bool has_target(HaEquationsPane *self) {
  return self->targets && self->target &&
         g_strv_contains((const char *const *)self->targets, self->target);
}

/* One worker at a time: edits and choices that come meanwhile are caught up with when it is done.
 */
static void refresh(HaEquationsPane *self) {
  HaStudy *study = ha_session_get_study(self->session);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || self->worker || !study ||
      (study == self->study && !self->outdated))
    return;
  if (study != self->study)
    g_clear_pointer(&self->targets, g_strfreev);
  ha_study_ref(study);
  g_clear_pointer(&self->study, ha_study_unref);
  self->study = study;
  self->outdated = false;
  gtk_widget_set_sensitive(GTK_WIDGET(self->target_chooser), study->system != NULL);
  if (!study->system) {
    explain_absence(self);
    return;
  }
  if (self->depth == HA_DEPTH_STEPS && !self->targets)
    list_targets(self);
  Job *job = g_new(Job, 1);
  *job = (Job){.study = ha_study_ref(study),
               .document = ha_document_snapshot(ha_session_get_document(self->session)),
               .target = g_strdup(has_target(self) ? self->target : NULL)};
  job->wish = (HaWorksheetWish){.depth = self->depth,
                                .document = job->document,
                                .most = self->most,
                                .target = job->target,
                                .efforts_and_flows = self->efforts_and_flows};
  self->worker = g_cancellable_new();
  g_autoptr(GTask) task = g_task_new(NULL, self->worker, finish_work, self);
  g_task_set_task_data(task, job, free_job);
  g_task_run_in_thread(task, work);
}

/* Choices */

static void offer_choices(HaEquationsPane *self) {
  bool numbered = self->depth == HA_DEPTH_LAWS || self->depth == HA_DEPTH_STEPS;
  gtk_widget_set_visible(GTK_WIDGET(self->target_chooser), self->depth == HA_DEPTH_STEPS);
  gtk_widget_set_visible(self->variables, !numbered);
  ha_session_want_numbers(self->session, numbered && gtk_widget_get_mapped(GTK_WIDGET(self)));
}

static void start_over(HaEquationsPane *self) {
  self->most = FIRST_LINES;
  self->outdated = true;
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  offer_choices(self);
  refresh(self);
}

static void choose_depth(GSimpleAction *action, GVariant *name, gpointer data) {
  HaEquationsPane *self = data;
  for (HaDepth depth = 0; depth < HA_N_DEPTHS; depth++)
    if (g_str_equal(ha_depth_names[depth], g_variant_get_string(name, NULL)))
      self->depth = depth;
  g_simple_action_set_state(action, g_variant_new_string(ha_depth_names[self->depth]));
  start_over(self);
}

static void choose_variables(GSimpleAction *action, GVariant *name, gpointer data) {
  HaEquationsPane *self = data;
  self->efforts_and_flows = g_str_equal(g_variant_get_string(name, NULL), "ef");
  g_simple_action_set_state(action, name);
  start_over(self);
}

static void choose_target(HaEquationsPane *self) {
  guint index = gtk_drop_down_get_selected(self->target_chooser);
  if (self->listing || !self->targets || index >= g_strv_length(self->targets))
    return;
  g_free(self->target);
  self->target = g_strdup(self->targets[index]);
  start_over(self);
}

static void show_more(GtkWidget *widget, const char *action, GVariant *parameter) {
  HaEquationsPane *self = HA_EQUATIONS_PANE(widget);
  self->most = MIN(self->most * MORE_LINES_FACTOR, MOST_LINES);
  self->outdated = true;
  refresh(self);
}

static void copy(GtkWidget *widget, const char *action, GVariant *parameter) {
  HaEquationsPane *self = HA_EQUATIONS_PANE(widget);
  const HaWorksheet *worksheet = ha_formula_view_get_worksheet(self->view);
  bool as_latex = g_str_has_suffix(action, "latex");
  g_autofree char *text =
      as_latex ? ha_worksheet_to_tex(worksheet, false) : ha_worksheet_to_text(worksheet);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text);
  ha_session_say(self->session, worksheet->cut_short ? _("Copied the lines that are shown")
                                : as_latex ? _("Equations copied as LaTeX, for the amsmath package")
                                           : _("Equations copied"));
}

/* The widget */

static void ha_equations_pane_map(GtkWidget *widget) {
  HaEquationsPane *self = HA_EQUATIONS_PANE(widget);
  /* What was shown before the pane was hidden is no longer true. */
  if (self->study != ha_session_get_study(self->session))
    show_page(self, "waiting");
  GTK_WIDGET_CLASS(ha_equations_pane_parent_class)->map(widget);
  offer_choices(self);
  refresh(self);
}

static void ha_equations_pane_unmap(GtkWidget *widget) {
  HaEquationsPane *self = HA_EQUATIONS_PANE(widget);
  GTK_WIDGET_CLASS(ha_equations_pane_parent_class)->unmap(widget);
  if (self->session)
    ha_session_want_numbers(self->session, false);
}

static void ha_equations_pane_dispose(GObject *object) {
  HaEquationsPane *self = HA_EQUATIONS_PANE(object);
  g_cancellable_cancel(self->worker);
  g_clear_object(&self->worker);
  g_clear_object(&self->session);
  g_clear_pointer(&self->study, ha_study_unref);
  g_clear_pointer(&self->targets, g_strfreev);
  g_clear_pointer(&self->target, g_free);
  G_OBJECT_CLASS(ha_equations_pane_parent_class)->dispose(object);
}

static void ha_equations_pane_class_init(HaEquationsPaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_equations_pane_dispose;
  widget_class->map = ha_equations_pane_map;
  widget_class->unmap = ha_equations_pane_unmap;
  gtk_widget_class_install_action(widget_class, "equations.copy", NULL, copy);
  gtk_widget_class_install_action(widget_class, "equations.copy-latex", NULL, copy);
  gtk_widget_class_install_action(widget_class, "equations.show-more", NULL, show_more);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "equations.copy",
                                      NULL);

  g_type_ensure(HA_TYPE_FORMULA_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/equations-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, stack);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, status);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, variables);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, target_chooser);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, scroller);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, view);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, rest);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, rest_label);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, more);
  gtk_widget_class_bind_template_callback(widget_class, choose_target);
}

static void ha_equations_pane_init(HaEquationsPane *self) {
  static const GActionEntry choices[] = {
      {.name = "depth", .parameter_type = "s", .state = "'states'", .change_state = choose_depth},
      {.name = "variables",
       .parameter_type = "s",
       .state = "'pq'",
       .change_state = choose_variables},
  };
  self->depth = HA_DEPTH_STATES;
  self->most = FIRST_LINES;
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(actions), choices, G_N_ELEMENTS(choices), self);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "worksheet", G_ACTION_GROUP(actions));
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_equations_pane_new(HaSession *session) {
  HaEquationsPane *self = g_object_new(HA_TYPE_EQUATIONS_PANE, NULL);
  self->session = g_object_ref(session);
  ha_formula_view_connect(self->view, session, self->scroller);
  show_page(self, "waiting");
  g_signal_connect_object(session, "study-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
