#include "app/report-export.h"

#include "app/export-chooser.h"
#include "base/draft-file.h"
#include "base/i18n.h"
#include "draw/report.h"

#include <adwaita.h>

/* A report that is done sooner needs no dialog. */
enum { PATIENCE_MILLISECONDS = 700 };

typedef struct {
  HaSession *session;
  GtkWindow *window; /* NULL once it has been closed */
  GtkWindow *dialog; /* weak */
  GtkApplication *application;
  gulong window_watch;
  guint timer;
  char *file_name; /* for messages */
  GCancellable *cancellable;

  /* The worker's while it runs. */
  char *model_name, *path;
  HaDocument *document;
  bool ended_early;
} Export;

static void clear_export(gpointer data) {
  Export *self = data;
  g_object_unref(self->session);
  g_object_unref(self->cancellable);
  g_free(self->file_name);
  g_free(self->model_name);
  g_free(self->path);
  g_clear_pointer(&self->document, ha_document_free);
}

static void release(gpointer self) {
  g_rc_box_release_full(self, clear_export);
}

static bool fail_with(const HaDiagnostics *diagnostics, GError **error) {
  const char *reason = _("The model is empty.");
  for (guint i = diagnostics->len; i--;) {
    const HaDiagnostic *fault = diagnostics->pdata[i];
    reason = fault->severity >= HA_SEVERITY_UNFINISHED ? fault->message : reason;
  }
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, reason);
  return false;
}

static bool write_report(Export *self, GError **error) {
  g_autoptr(HaStudy) study = ha_study_new(self->document);
  if (!study->system)
    return fail_with(study->diagnostics, error);
  g_autoptr(HaJob) job = ha_job_new(study, study->graph->values);
  g_set_object(&job->cancellable, self->cancellable);
  ha_job_run(job);
  if (g_cancellable_set_error_if_cancelled(self->cancellable, error))
    return false;
  if (job->outcome == HA_RUN_BAD_MODEL)
    return fail_with(job->diagnostics, error);
  self->ended_early = job->outcome == HA_RUN_GAVE_UP;
  HaReportSource source = {self->document, job, self->model_name, ha_paper_size_of_locale()};
  g_autoptr(GBytes) bytes = ha_report_encode(&source, error);
  return bytes && !g_cancellable_set_error_if_cancelled(self->cancellable, error) &&
         ha_draft_file_write_whole(self->path, bytes, error);
}

static void work(GTask *task, gpointer source, gpointer self, GCancellable *cancellable) {
  GError *error = NULL;
  if (write_report(self, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void offer_to_cancel(gpointer data) {
  Export *self = data;
  self->timer = 0;
  GtkWidget *dialog =
      adw_message_dialog_new(self->window, _("Writing the Report"), self->file_name);
  GtkWidget *spinner = g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, NULL);
  adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(dialog), spinner);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Cancel"));
  g_signal_connect_object(dialog, "response", G_CALLBACK(g_cancellable_cancel), self->cancellable,
                          G_CONNECT_SWAPPED);
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  g_set_weak_pointer(&self->dialog, GTK_WINDOW(dialog));
  gtk_window_present(self->dialog);
}

static void lose_window(Export *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_signal_handler(&self->window_watch, self->window);
  g_cancellable_cancel(self->cancellable);
  self->window = NULL;
}

static void tell(const Export *self, const GError *error) {
  g_autofree char *done = g_strdup_printf(
      self->ended_early ? _("Exported “%s”, but its run ended early") : _("Exported “%s”"),
      self->file_name);
  if (!error)
    ha_session_say(self->session, done);
  else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    ha_export_refuse(self->window, self->file_name, error->message);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  Export *self = data;
  g_autoptr(GError) error = NULL;
  g_task_propagate_boolean(G_TASK(result), &error);
  GtkWindow *dialog = self->dialog;
  g_clear_weak_pointer(&self->dialog);
  if (dialog)
    gtk_window_destroy(dialog);
  if (self->window) {
    tell(self, error);
    lose_window(self);
  }
  g_application_release(G_APPLICATION(self->application));
  release(self);
}

static void start(GtkWindow *window, const char *path, const char *name, gpointer data) {
  Export *self = data;
  self->window = window;
  self->application = gtk_window_get_application(window);
  self->window_watch = g_signal_connect_swapped(window, "unrealize", G_CALLBACK(lose_window), self);
  self->file_name = g_strdup(name);
  self->path = g_strdup(path);
  self->document = ha_document_snapshot(ha_session_get_document(self->session));
  self->timer = g_timeout_add_once(PATIENCE_MILLISECONDS, offer_to_cancel, self);
  /* So that the process does not end under the worker's feet. */
  g_application_hold(G_APPLICATION(self->application));
  g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, g_rc_box_acquire(self));
  g_task_set_task_data(task, self, NULL);
  g_task_run_in_thread(task, work);
}

void ha_export_report(GtkWindow *window, HaSession *session, const char *name) {
  Export *self = g_rc_box_new0(Export);
  *self = (Export){.session = g_object_ref(session),
                   .cancellable = g_cancellable_new(),
                   .model_name = g_strdup(name)};
  /* Translators: part of a file's name, as in cart-report.pdf. */
  g_autofree char *suffix = g_strconcat("-", _("report"), ".pdf", NULL);
  ha_export_choose(window, session,
                   (HaExportQuestion){.title = _("Export Report"),
                                      .suffix = suffix,
                                      .take = start,
                                      .data = self,
                                      .clear = release});
}
