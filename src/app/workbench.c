#include "app/workbench.h"

#include "app/diagram-view.h"
#include "base/i18n.h"

/* Work that is over within a tick shows neither progress nor Stop, which would only flicker. */
enum { TICK_MILLISECONDS = 150 };
static const double STALE_OPACITY = 0.35;

typedef struct {
  HaChore chore;
  HaWorkbench *bench; /* NULL once it is abandoned */
  GCancellable *cancellable;
  GApplication *application; /* held, so that the process does not end under the worker's feet */
  GError *error;
} Work;

struct _HaWorkbench {
  GtkBox parent_instance;
  char *verb;
  Work *work;
  guint tick;

  GtkBox *head, *form, *tools;
  GtkButton *button;
  GtkStack *stack;
  AdwStatusPage *status;
  GtkWidget *outcome, *progress;
  GtkLabel *warning;
  HaDiagramView *view;
};

G_DEFINE_FINAL_TYPE(HaWorkbench, ha_workbench, GTK_TYPE_BOX)

static guint start_signal;

static void show_busy(HaWorkbench *self, bool busy) {
  gtk_widget_set_visible(self->progress, busy);
  gtk_button_set_label(self->button, busy ? _("Stop") : self->verb);
}

static gboolean show_progress(gpointer data) {
  HaWorkbench *self = data;
  const HaChore *chore = &self->work->chore;
  show_busy(self, true);
  adw_status_page_set_title(self->status, _("Working…"));
  adw_status_page_set_description(self->status, NULL);
  if (chore->progress)
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), chore->progress(chore->data));
  else
    gtk_progress_bar_pulse(GTK_PROGRESS_BAR(self->progress));
  return G_SOURCE_CONTINUE;
}

static void let_go(HaWorkbench *self) {
  self->work->bench = NULL;
  self->work = NULL;
  g_clear_handle_id(&self->tick, g_source_remove);
  show_busy(self, false);
}

void ha_workbench_abandon(HaWorkbench *self) {
  if (!self->work)
    return;
  g_cancellable_cancel(self->work->cancellable);
  let_go(self);
}

static void work_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *unused) {
  Work *work = data;
  g_task_return_boolean(task, work->chore.work(work->chore.data, work->cancellable, &work->error));
}

static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree Work *work = data;
  if (work->bench) {
    let_go(work->bench);
    work->chore.done(work->chore.owner, work->chore.data, work->error);
  }
  work->chore.release(work->chore.data);
  g_clear_error(&work->error);
  g_object_unref(work->cancellable);
  if (work->application)
    g_application_release(work->application);
}

void ha_workbench_start(HaWorkbench *self, HaChore chore) {
  ha_workbench_abandon(self);
  Work *work = self->work = g_new(Work, 1);
  *work = (Work){chore, self, g_cancellable_new(), g_application_get_default(), NULL};
  if (work->application)
    g_application_hold(work->application);
  self->tick = g_timeout_add(TICK_MILLISECONDS, show_progress, self);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, work);
  g_task_set_task_data(task, work, NULL);
  g_task_run_in_thread(task, work_in_thread);
}

static void press(HaWorkbench *self) {
  if (self->work && gtk_widget_get_visible(self->progress))
    g_cancellable_cancel(self->work->cancellable);
  else
    g_signal_emit(self, start_signal, 0);
}

GtkBox *ha_workbench_get_form(HaWorkbench *self) {
  return self->form;
}

GtkBox *ha_workbench_get_tools(HaWorkbench *self) {
  return self->tools;
}

void ha_workbench_show_status(HaWorkbench *self, const char *title, const char *description) {
  g_autofree char *markup = g_markup_escape_text(description, -1);
  adw_status_page_set_title(self->status, title);
  adw_status_page_set_description(self->status, markup);
  ha_diagram_view_set_diagram(self->view, NULL);
  gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->status));
}

void ha_workbench_show_diagram(HaWorkbench *self, HaDiagram *diagram, const char *warning) {
  gtk_label_set_text(self->warning, warning ? warning : "");
  gtk_widget_set_visible(GTK_WIDGET(self->warning), warning && *warning);
  ha_diagram_view_set_diagram(self->view, diagram);
  ha_workbench_set_stale(self, false);
  gtk_stack_set_visible_child(self->stack, self->outcome);
}

void ha_workbench_set_stale(HaWorkbench *self, bool stale) {
  gtk_widget_set_opacity(self->outcome, stale ? STALE_OPACITY : 1);
}

static void ha_workbench_unrealize(GtkWidget *widget) {
  ha_workbench_abandon(HA_WORKBENCH(widget));
  GTK_WIDGET_CLASS(ha_workbench_parent_class)->unrealize(widget);
}

static void ha_workbench_dispose(GObject *object) {
  HaWorkbench *self = HA_WORKBENCH(object);
  ha_workbench_abandon(self);
  g_clear_pointer(&self->verb, g_free);
  G_OBJECT_CLASS(ha_workbench_parent_class)->dispose(object);
}

static void ha_workbench_class_init(HaWorkbenchClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_workbench_dispose;
  widget_class->unrealize = ha_workbench_unrealize;
  start_signal = g_signal_new("start", HA_TYPE_WORKBENCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);

  g_type_ensure(HA_TYPE_DIAGRAM_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/workbench.ui");
  gtk_widget_class_bind_template_child(widget_class, HaWorkbench, head);
  gtk_widget_class_bind_template_child(widget_class, HaWorkbench, form);
  gtk_widget_class_bind_template_child(widget_class, HaWorkbench, tools);
  gtk_widget_class_bind_template_child(widget_class, HaWorkbench, button);
  gtk_widget_class_bind_template_child(widget_class, HaWorkbench, stack);
  gtk_widget_class_bind_template_child(widget_class, HaWorkbench, status);
  gtk_widget_class_bind_template_child(widget_class, HaWorkbench, outcome);
  gtk_widget_class_bind_template_child(widget_class, HaWorkbench, progress);
  gtk_widget_class_bind_template_child(widget_class, HaWorkbench, warning);
  gtk_widget_class_bind_template_child(widget_class, HaWorkbench, view);
  gtk_widget_class_bind_template_callback(widget_class, press);
}

static void ha_workbench_init(HaWorkbench *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

HaWorkbench *ha_workbench_new(GtkWidget *switcher, const char *verb) {
  HaWorkbench *self = g_object_new(HA_TYPE_WORKBENCH, NULL);
  self->verb = g_strdup(verb);
  gtk_box_prepend(self->head, switcher);
  show_busy(self, false);
  return self;
}
