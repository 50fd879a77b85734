#include "app/fit-page.h"

#include "app/fit-form.h"
#include "app/sameness.h"
#include "app/study-controls.h"
#include "app/workbench.h"
#include "base/i18n.h"
#include "draw/study-diagrams.h"

struct _HaFitPage {
  AdwBin parent_instance;
  HaSession *session; /* owned, as are the rest */
  HaFit *fit;         /* on show, or NULL */
  /* The model that it is of, and the same once its values were applied; NULL before. */
  HaDocument *fitted, *applied;

  HaWorkbench *bench;
  HaFitForm *form;
  GtkWidget *summary, *apply;
};

G_DEFINE_FINAL_TYPE(HaFitPage, ha_fit_page, ADW_TYPE_BIN)

/* On the worker */

typedef struct {
  HaDocument *document; /* a snapshot */
  HaFitOrder order;
  HaFit *fit;
} Job;

static void free_job(gpointer data) {
  Job *job = data;
  ha_document_free(job->document);
  ha_fit_order_clear(&job->order);
  g_clear_pointer(&job->fit, ha_fit_free);
  g_free(job);
}

/* Fills in the order's columns and variables from its file. */
static bool read_columns(gpointer data, GCancellable *cancellable, GError **error) {
  Job *job = data;
  g_autoptr(HaData) file = ha_data_load(job->order.path, error);
  if (!file)
    return false;
  g_autoptr(HaStudy) study = ha_study_new(job->document);
  g_autoptr(GStrvBuilder) variables = g_strv_builder_new();
  job->order.columns = ha_fit_list_columns(study->graph, file);
  for (guint i = 0; job->order.columns[i]; i++) {
    g_autofree char *variable = ha_fit_guess_variable(study, job->order.columns, i);
    g_strv_builder_add(variables, variable ? variable : "");
  }
  job->order.variables = g_strv_builder_end(variables);
  return true;
}

static bool solve(gpointer data, GCancellable *cancellable, GError **error) {
  Job *job = data;
  g_autoptr(HaStudy) study = ha_study_to_run(job->document, error);
  job->fit = study ? ha_fit_order_make_fit(&job->order, job->document, study->graph, error) : NULL;
  return job->fit &&
         ha_fit_solve(job->fit, job->document, study->graph, (HaAdjuster){0}, cancellable, error);
}

/* Showing */

static bool is_present(HaFitPage *self, const HaDocument *document) {
  return document && ha_documents_study_alike(document, ha_session_get_document(self->session));
}

static char *describe_columns(const HaFit *fit) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < fit->columns->len; i++) {
    g_autofree char *sentence = ha_fit_describe_column(fit, i);
    g_string_append_printf(text, "%s%s", i ? " " : "", sentence);
  }
  return g_string_free(text, FALSE);
}

static void update(HaFitPage *self) {
  bool applicable = is_present(self, self->fitted);
  bool holds = applicable || is_present(self, self->applied);
  g_autofree char *summary =
      holds ? describe_columns(self->fit)
            : g_strdup(self->fit ? _("The model has changed since this fit.") : "");
  gtk_label_set_text(GTK_LABEL(self->summary), summary);
  gtk_widget_set_tooltip_text(self->summary, summary);
  gtk_widget_set_sensitive(self->apply, applicable);
  ha_workbench_set_stale(self->bench, !holds);
  ha_fit_form_show_fit(self->form, holds ? self->fit : NULL);
}

static void forget_fit(HaFitPage *self) {
  g_clear_pointer(&self->fit, ha_fit_free);
  g_clear_pointer(&self->fitted, ha_document_free);
  g_clear_pointer(&self->applied, ha_document_free);
}

static bool has_overlays(const HaStudy *study) {
  g_autoptr(HaFit) fit = ha_fit_new();
  if (study)
    ha_fit_add_overlays(fit, study->graph);
  return fit->columns->len > 0;
}

static void begin_anew(HaFitPage *self) {
  ha_workbench_abandon(self->bench);
  forget_fit(self);
  update(self);
  HaFitOrder order = ha_fit_form_read(self->form);
  const char *advice =
      order.columns[0] ? _("Press Run Fit to find the values that match the measurements best")
      : order.path     ? _("Say which variable a column measures")
      : has_overlays(ha_session_get_study(self->session))
          ? _("Press Run Fit to match the measurements on the model’s charts, or open others")
          : _("Open a CSV file of measurements against time");
  ha_fit_order_clear(&order);
  ha_workbench_show_status(self->bench, _("No Fit Yet"), advice);
}

static void finish_fit(gpointer owner, gpointer data, const GError *error) {
  HaFitPage *self = owner;
  Job *job = data;
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    begin_anew(self);
  } else if (error) {
    ha_workbench_show_status(self->bench, _("Cannot Fit"), error->message);
  } else {
    self->fit = g_steal_pointer(&job->fit);
    self->fitted = g_steal_pointer(&job->document);
    g_autoptr(HaDiagram) diagram = ha_diagram_of_fit(self->fit);
    g_autoptr(GString) warnings = g_string_new(NULL);
    for (guint i = 0; i < self->fit->warnings->len; i++)
      g_string_append_printf(warnings, "%s%s", i ? " " : "",
                             (const char *)self->fit->warnings->pdata[i]);
    ha_workbench_show_diagram(self->bench, diagram, warnings->str);
    update(self);
  }
}

static Job *new_job(HaFitPage *self, HaFitOrder order) {
  forget_fit(self);
  update(self);
  Job *job = g_new(Job, 1);
  *job = (Job){ha_document_snapshot(ha_session_get_document(self->session)), order, NULL};
  return job;
}

static void start_fit(HaFitPage *self) {
  ha_workbench_start(self->bench, (HaChore){.work = solve,
                                            .done = finish_fit,
                                            .owner = self,
                                            .data = new_job(self, ha_fit_form_read(self->form)),
                                            .release = free_job});
}

static void finish_reading(gpointer owner, gpointer data, const GError *error) {
  HaFitPage *self = owner;
  const HaFitOrder *order = &((const Job *)data)->order;
  if (error)
    ha_workbench_show_status(self->bench, _("Cannot Read the Measurements"), error->message);
  else
    ha_fit_form_set_file(self->form, order->path, order->columns, order->variables);
}

static void start_reading(HaFitPage *self, const char *path) {
  ha_workbench_start(self->bench,
                     (HaChore){.work = read_columns,
                               .done = finish_reading,
                               .owner = self,
                               .data = new_job(self, (HaFitOrder){.path = g_strdup(path)}),
                               .release = free_job});
}

static void apply_values(HaFitPage *self) {
  HaDocument *document = ha_session_get_document(self->session);
  g_autoptr(GError) error = NULL;
  if (!ha_fit_apply(self->fit, document, &error)) {
    ha_session_say(self->session, error->message);
    return;
  }
  g_clear_pointer(&self->applied, ha_document_free);
  self->applied = ha_document_snapshot(document);
  ha_session_edited(self->session);
  ha_session_say(self->session, _("The fitted values are now the model’s"));
}

static void follow_model(HaFitPage *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  if (ha_session_get_study(self->session) && !ha_session_is_studying(self->session))
    ha_fit_form_follow_study(self->form);
  update(self);
}

static void ha_fit_page_dispose(GObject *object) {
  HaFitPage *self = HA_FIT_PAGE(object);
  forget_fit(self);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ha_fit_page_parent_class)->dispose(object);
}

static void ha_fit_page_class_init(HaFitPageClass *class) {
  G_OBJECT_CLASS(class)->dispose = ha_fit_page_dispose;
}

static void ha_fit_page_init(HaFitPage *self) {
  g_signal_connect_after(self, "map", G_CALLBACK(follow_model), NULL);
}

static void add_tools(HaFitPage *self) {
  self->summary = ha_control_caption(NULL);
  g_object_set(self->summary, "hexpand", TRUE, "margin-start", 6, NULL);
  gtk_widget_add_css_class(self->summary, "dim-label");
  self->apply = gtk_button_new_with_label(_("Apply Values"));
  gtk_widget_add_css_class(self->apply, "suggested-action");
  g_signal_connect_swapped(self->apply, "clicked", G_CALLBACK(apply_values), self);
  gtk_box_append(ha_workbench_get_tools(self->bench), self->summary);
  gtk_box_append(ha_workbench_get_tools(self->bench), self->apply);
}

GtkWidget *ha_fit_page_new(HaSession *session, GtkWidget *switcher) {
  HaFitPage *self = g_object_new(HA_TYPE_FIT_PAGE, NULL);
  self->session = g_object_ref(session);
  self->bench = ha_workbench_new(switcher, _("Run Fit"));
  self->form = ha_fit_form_new(session);
  gtk_box_append(ha_workbench_get_form(self->bench), GTK_WIDGET(self->form));
  add_tools(self);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->bench));
  begin_anew(self);
  g_signal_connect_swapped(self->bench, "start", G_CALLBACK(start_fit), self);
  g_signal_connect_swapped(self->form, "changed", G_CALLBACK(begin_anew), self);
  g_signal_connect_swapped(self->form, "file-chosen", G_CALLBACK(start_reading), self);
  g_signal_connect_object(session, "document-changed", G_CALLBACK(follow_model), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "study-changed", G_CALLBACK(follow_model), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
