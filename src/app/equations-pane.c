#include "app/equations-pane.h"

#include "app/formula-view.h"
#include "base/i18n.h"
#include "exchange/summary.h"

enum { MOST_FORMULAS = 200 };

struct _HaEquationsPane {
  AdwBin parent_instance;
  HaSession *session;   /* owned */
  HaStudy *study;       /* owned: the one shown, or being worked on */
  GCancellable *worker; /* while there is one */
  char *text;           /* of the equations shown */

  GtkStack *stack;
  AdwStatusPage *status;
  GtkLabel *headline, *rest;
  HaFormulaView *view;
};

G_DEFINE_FINAL_TYPE(HaEquationsPane, ha_equations_pane, ADW_TYPE_BIN)

typedef struct {
  HaStudy *study;
  GArray *formulas;
  bool more;
  char *text;
} Job;

static void follow_study(HaEquationsPane *self);

static void free_job(gpointer data) {
  Job *job = data;
  g_clear_pointer(&job->formulas, g_array_unref);
  ha_study_unref(job->study);
  g_free(job->text);
  g_free(job);
}

static void show_status(HaEquationsPane *self, const char *title, const char *description) {
  g_autofree char *markup = g_markup_escape_text(description, -1);
  adw_status_page_set_title(self->status, title);
  adw_status_page_set_description(self->status, markup);
  gtk_stack_set_visible_child_name(self->stack, "status");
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

static void show_formulas(HaEquationsPane *self, Job *job) {
  if (job->formulas->len == 0) {
    show_status(
        self, _("No State Equations"),
        _("Nothing here has a state: add a C or an I, or plot a variable to see its formula"));
    return;
  }
  g_free(self->text);
  self->text = g_steal_pointer(&job->text);
  g_autofree char *headline = ha_summary_headline(job->study);
  g_autofree char *rest =
      g_strdup_printf(_("Only the first %d equations are shown."), MOST_FORMULAS);
  gtk_label_set_text(self->headline, headline);
  gtk_label_set_text(self->rest, rest);
  gtk_widget_set_visible(GTK_WIDGET(self->rest), job->more);
  ha_formula_view_show(self->view, job->study->graph, job->formulas);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 self->text, -1);
  gtk_stack_set_visible_child_name(self->stack, "equations");
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Job *job = data;
  job->formulas = ha_summary_formulas(job->study->system, MOST_FORMULAS, &job->more);
  job->text = ha_summary_formulas_to_text(job->formulas);
  g_task_return_boolean(task, TRUE);
}

static void finish_work(GObject *source, GAsyncResult *result, gpointer data) {
  /* Cancelled means that the pane is gone. */
  if (!g_task_propagate_boolean(G_TASK(result), NULL))
    return;
  HaEquationsPane *self = data;
  g_clear_object(&self->worker);
  if (self->study == ha_session_get_study(self->session))
    show_formulas(self, g_task_get_task_data(G_TASK(result)));
  follow_study(self);
}

/* One worker at a time: edits that come meanwhile are caught up with when it is done. */
static void follow_study(HaEquationsPane *self) {
  HaStudy *study = ha_session_get_study(self->session);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || self->worker || !study || study == self->study)
    return;
  g_clear_pointer(&self->study, ha_study_unref);
  self->study = ha_study_ref(study);
  if (!study->system) {
    explain_absence(self);
    return;
  }
  Job *job = g_new0(Job, 1);
  job->study = ha_study_ref(study);
  self->worker = g_cancellable_new();
  g_autoptr(GTask) task = g_task_new(NULL, self->worker, finish_work, self);
  g_task_set_task_data(task, job, free_job);
  g_task_run_in_thread(task, work);
}

static void copy_text(GtkWidget *widget, const char *action, GVariant *parameter) {
  HaEquationsPane *self = HA_EQUATIONS_PANE(widget);
  if (!self->text)
    return;
  gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), self->text);
  ha_session_say(self->session, _("Equations copied"));
}

static void ha_equations_pane_map(GtkWidget *widget) {
  HaEquationsPane *self = HA_EQUATIONS_PANE(widget);
  /* What was shown before the pane was hidden is no longer true. */
  if (self->study != ha_session_get_study(self->session))
    gtk_stack_set_visible_child_name(self->stack, "waiting");
  GTK_WIDGET_CLASS(ha_equations_pane_parent_class)->map(widget);
  follow_study(self);
}

static void ha_equations_pane_dispose(GObject *object) {
  HaEquationsPane *self = HA_EQUATIONS_PANE(object);
  g_cancellable_cancel(self->worker);
  g_clear_object(&self->worker);
  g_clear_object(&self->session);
  g_clear_pointer(&self->study, ha_study_unref);
  g_clear_pointer(&self->text, g_free);
  G_OBJECT_CLASS(ha_equations_pane_parent_class)->dispose(object);
}

static void ha_equations_pane_class_init(HaEquationsPaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_equations_pane_dispose;
  widget_class->map = ha_equations_pane_map;
  gtk_widget_class_install_action(widget_class, "equations.copy", NULL, copy_text);

  g_type_ensure(HA_TYPE_FORMULA_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/equations-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, stack);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, status);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, headline);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, rest);
  gtk_widget_class_bind_template_child(widget_class, HaEquationsPane, view);
}

static void ha_equations_pane_init(HaEquationsPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_equations_pane_new(HaSession *session) {
  HaEquationsPane *self = g_object_new(HA_TYPE_EQUATIONS_PANE, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "study-changed", G_CALLBACK(follow_study), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
