/* Runs the model for its energy while the pane is shown, and again after each change. */
#include "app/power-pane.h"

#include "app/errand.h"
#include "app/power-view.h"
#include "base/i18n.h"

/* A quicker run is left to finish when the model changes, so that the pane follows a slider. */
enum { SLOW_MILLISECONDS = 400 };

typedef struct {
  HaStudy *study;
  double *values;
  GCancellable *cancellable;
  HaEnergy *energy;
} Job;

struct _HaPowerPane {
  AdwBin parent_instance;
  HaSession *session;    /* owned */
  GCancellable *running; /* owned; there is never more than one job */
  guint patience;        /* a timer, until the job counts as slow */
  bool outdated;         /* the model has changed since the last job began */
  HaPowerView *view;     /* owned, as is the next; made when first needed */
  AdwStatusPage *status;
};

G_DEFINE_FINAL_TYPE(HaPowerPane, ha_power_pane, ADW_TYPE_BIN)

static void free_job(gpointer data) {
  Job *job = data;
  g_clear_pointer(&job->energy, ha_energy_free);
  ha_study_unref(job->study);
  g_object_unref(job->cancellable);
  g_free(job->values);
  g_free(job);
}

static void work(gpointer data) {
  Job *job = data;
  job->energy =
      ha_energy_new(job->study, job->study->graph->settings, job->values, job->cancellable);
}

static void show_status(HaPowerPane *self, const char *title, const char *description) {
  if (!self->status)
    self->status =
        g_object_ref_sink(g_object_new(ADW_TYPE_STATUS_PAGE, "css-classes",
                                       (const char *[]){"view", "compact", "calm", NULL}, NULL));
  g_autofree char *markup = g_markup_escape_text(description, -1);
  adw_status_page_set_title(self->status, title);
  adw_status_page_set_description(self->status, markup);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->status));
}

static void show_energy(HaPowerPane *self, Job *job) {
  const HaDiagnostics *diagnostics = job->energy->diagnostics;
  if (ha_energy_n_frames(job->energy) < 2) {
    show_status(self, _("The Model Does Not Run"),
                diagnostics->len ? ((const HaDiagnostic *)diagnostics->pdata[0])->message : "");
    return;
  }
  if (!self->view)
    self->view = g_object_ref_sink(HA_POWER_VIEW(ha_power_view_new(self->session)));
  ha_power_view_show(self->view, g_steal_pointer(&job->energy));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->view));
}

static void catch_up(HaPowerPane *self);

static void end_job(gpointer owner, gpointer data) {
  HaPowerPane *self = owner;
  Job *job = data;
  g_clear_object(&self->running);
  g_clear_handle_id(&self->patience, g_source_remove);
  if (!g_cancellable_is_cancelled(job->cancellable))
    show_energy(self, job);
  catch_up(self);
}

static gboolean lose_patience(gpointer data) {
  HaPowerPane *self = data;
  self->patience = 0;
  show_status(self, _("Following the Power…"), _("This takes a few times as long as the run"));
  catch_up(self);
  return G_SOURCE_REMOVE;
}

static void begin_job(HaPowerPane *self, HaStudy *study) {
  Job *job = g_new(Job, 1);
  self->running = g_cancellable_new();
  *job = (Job){.study = ha_study_ref(study),
               .values = g_memdup2(ha_session_get_values(self->session),
                                   study->graph->n_symbols * sizeof(double)),
               .cancellable = g_object_ref(self->running)};
  self->patience = g_timeout_add(SLOW_MILLISECONDS, lose_patience, self);
  ha_errand_send(work, job, free_job, self, end_job);
}

static void catch_up(HaPowerPane *self) {
  HaStudy *study = ha_session_get_study(self->session);
  if (!self->outdated || !study || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  if (self->running) {
    if (!self->patience)
      g_cancellable_cancel(self->running);
    return;
  }
  self->outdated = false;
  if (study->graph->n_bonds == 0)
    show_status(self, _("No Bonds Yet"), _("Draw a graph, and see the power flow through it"));
  else if (!study->system)
    show_status(self, _("No Power Yet"), _("It appears as soon as the model runs"));
  else
    begin_job(self, study);
}

static void follow_study(HaPowerPane *self) {
  self->outdated = true;
  catch_up(self);
}

static void ha_power_pane_map(GtkWidget *widget) {
  HaPowerPane *self = HA_POWER_PANE(widget);
  /* What was shown last may be long out of date. */
  if (self->outdated)
    adw_bin_set_child(ADW_BIN(self), NULL);
  GTK_WIDGET_CLASS(ha_power_pane_parent_class)->map(widget);
  catch_up(self);
}

static void ha_power_pane_unmap(GtkWidget *widget) {
  HaPowerPane *self = HA_POWER_PANE(widget);
  self->outdated |= self->running != NULL;
  g_cancellable_cancel(self->running);
  g_clear_handle_id(&self->patience, g_source_remove);
  GTK_WIDGET_CLASS(ha_power_pane_parent_class)->unmap(widget);
}

static void ha_power_pane_finalize(GObject *object) {
  HaPowerPane *self = HA_POWER_PANE(object);
  g_clear_object(&self->running);
  g_clear_object(&self->view);
  g_clear_object(&self->status);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ha_power_pane_parent_class)->finalize(object);
}

static void ha_power_pane_class_init(HaPowerPaneClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_power_pane_finalize;
  GTK_WIDGET_CLASS(class)->map = ha_power_pane_map;
  GTK_WIDGET_CLASS(class)->unmap = ha_power_pane_unmap;
}

static void ha_power_pane_init(HaPowerPane *self) {
  self->outdated = true;
  gtk_widget_add_css_class(GTK_WIDGET(self), "view");
}

GtkWidget *ha_power_pane_new(HaSession *session) {
  HaPowerPane *self = g_object_new(HA_TYPE_POWER_PANE, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "study-changed", G_CALLBACK(follow_study), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
