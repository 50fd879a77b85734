#include "app/export.h"

#include "app/export-chooser.h"
#include "base/draft-file.h"
#include "base/i18n.h"
#include "draw/suggest.h"
#include "run/report.h"

#include <adwaita.h>

enum { PROGRESS_MILLISECONDS = 100, QUIET_TICKS = 5, PROGRESS_STEPS = 1000 };

/* An object, so that the window's end can be heard safely. Each stage holds it for the next. */
#define HA_TYPE_EXPORT (ha_export_get_type())
G_DECLARE_FINAL_TYPE(HaExport, ha_export, HA, EXPORT, GObject)

struct _HaExport {
  GObject parent_instance;
  HaSession *session;
  GtkWindow *window; /* NULL once it has been closed */
  GtkApplication *application;
  GtkWindow *dialog; /* weak */
  GCancellable *cancellable;
  char *name; /* of the file, for messages */
  guint tick, ticks;
  int progress; /* atomic */

  /* The worker's while it runs. */
  char *path;
  HaDocument *document;
  GStrv names;
  gint64 points;
  HaCsvStyle style;
  HaSettings settings;
  HaDraftFile *draft;
  HaCsvWriter *writer;
  gulong n_rows;
  HaRunOutcome outcome;
  HaDiagnostics *diagnostics;
  GError *error;
};

G_DEFINE_FINAL_TYPE(HaExport, ha_export, G_TYPE_OBJECT)

GStrv ha_export_usual_names(const HaStudy *study) {
  g_auto(GStrv) usual = ha_run_default_names(study);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_strv_builder_addv(names, (const char **)usual);
  g_autoptr(GPtrArray) suggested = study->graph->n_plots ? NULL : ha_suggest_variables(study);
  for (guint i = 0; suggested && i < suggested->len; i++)
    if (!g_strv_contains((const char *const *)usual, suggested->pdata[i]))
      g_strv_builder_add(names, suggested->pdata[i]);
  return g_strv_builder_end(names);
}

/* On the worker */

static bool take_row(const double *row, gpointer data) {
  HaExport *self = data;
  double share = (row[0] - self->settings.start) / (self->settings.stop - self->settings.start);
  g_atomic_int_set(&self->progress, (int)(share * PROGRESS_STEPS));
  self->n_rows++;
  return ha_csv_writer_take_row(row, self->writer);
}

static void write_draft(HaExport *self) {
  g_autoptr(HaStudy) study = ha_study_new(self->document);
  if (!study->system) {
    ha_diagnostics_add_copies(self->diagnostics, study->diagnostics);
    self->outcome = HA_RUN_BAD_MODEL;
    return;
  }
  self->draft = ha_draft_file_new(self->path, &self->error);
  if (!self->draft)
    return;
  if (!self->names)
    self->names = ha_export_usual_names(study);
  const char *const *names = (const char *const *)self->names;
  self->writer = ha_csv_writer_new(ha_draft_file_stream(self->draft), names);
  ha_csv_writer_set_style(self->writer, self->style, study->graph);
  self->settings = study->graph->settings;
  if (self->points >= 0)
    self->settings.points = self->points;
  HaRunRequest request = {.study = study,
                          .settings = self->settings,
                          .names = names,
                          .take_row = take_row,
                          .data = self};
  self->outcome = ha_run(&request, self->cancellable, NULL, self->diagnostics);
  if (ha_csv_writer_finish(self->writer, &self->error) && self->outcome != HA_RUN_CANCELLED)
    ha_draft_file_close(self->draft, &self->error);
}

static void work(GTask *task, gpointer source, gpointer self, GCancellable *cancellable) {
  write_draft(self);
  g_task_return_boolean(task, TRUE);
}

/* Dialogs */

static AdwMessageDialog *open_dialog(HaExport *self, const char *heading, const char *body,
                                     const char *dismissal) {
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(self->window, heading, body));
  adw_message_dialog_add_response(dialog, "close", dismissal);
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  return dialog;
}

static void refuse(HaExport *self, const char *reason) {
  ha_export_refuse(self->window, self->name, reason);
}

static const char *gravest_message(const HaDiagnostics *diagnostics) {
  const char *message = ha_report_gravest(diagnostics);
  return message ? message : _("The model is empty.");
}

static void commit(HaExport *self) {
  if (!ha_draft_file_commit(self->draft, &self->error)) {
    refuse(self, self->error->message);
    return;
  }
  g_autofree char *message =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Exported %lu row to “%s”",
                                  "Exported %lu rows to “%s”", self->n_rows),
                      self->n_rows, self->name);
  ha_session_say(self->session, message);
}

static void offer_part(HaExport *self) {
  AdwMessageDialog *dialog = open_dialog(self, _("Export an Unfinished Run?"),
                                         gravest_message(self->diagnostics), _("_Cancel"));
  adw_message_dialog_add_response(dialog, "keep", _("_Export Rows So Far"));
  g_signal_connect_data(dialog, "response::keep", G_CALLBACK(commit), g_object_ref(self),
                        (GClosureNotify)(GCallback)g_object_unref, G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(dialog));
}

static gboolean show_progress(gpointer data) {
  HaExport *self = data;
  if (++self->ticks == QUIET_TICKS && self->window) {
    g_autofree char *heading = g_strdup_printf(_("Exporting “%s”"), self->name);
    AdwMessageDialog *dialog = open_dialog(self, heading, NULL, _("_Cancel"));
    adw_message_dialog_set_extra_child(dialog, gtk_progress_bar_new());
    g_signal_connect_object(dialog, "response", G_CALLBACK(g_cancellable_cancel), self->cancellable,
                            G_CONNECT_SWAPPED);
    g_set_weak_pointer(&self->dialog, GTK_WINDOW(dialog));
    gtk_window_present(self->dialog);
  }
  if (self->dialog && !g_cancellable_is_cancelled(self->cancellable))
    gtk_progress_bar_set_fraction(
        GTK_PROGRESS_BAR(adw_message_dialog_get_extra_child(ADW_MESSAGE_DIALOG(self->dialog))),
        (double)g_atomic_int_get(&self->progress) / PROGRESS_STEPS);
  return G_SOURCE_CONTINUE;
}

/* Stages */

static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(HaExport) self = data;
  g_clear_handle_id(&self->tick, g_source_remove);
  g_application_release(G_APPLICATION(self->application));
  if (g_cancellable_is_cancelled(self->cancellable))
    return;
  if (self->dialog)
    gtk_window_destroy(self->dialog);
  if (self->error)
    refuse(self, self->error->message);
  else if (self->outcome == HA_RUN_DONE)
    commit(self);
  else if (self->n_rows > 0)
    offer_part(self);
  else
    refuse(self, gravest_message(self->diagnostics));
}

static void lose_window(HaExport *self) {
  self->window = NULL;
  g_cancellable_cancel(self->cancellable);
}

static void start(GtkWindow *window, const char *path, const char *name, gpointer data) {
  HaExport *self = data;
  self->window = window;
  self->application = gtk_window_get_application(window);
  g_signal_connect_object(window, "unrealize", G_CALLBACK(lose_window), self, G_CONNECT_SWAPPED);
  self->name = g_strdup(name);
  self->path = g_strdup(path);
  self->document = ha_document_snapshot(ha_session_get_document(self->session));
  self->tick = g_timeout_add(PROGRESS_MILLISECONDS, show_progress, self);
  /* So that the draft is removed even if the last window is closed first. */
  g_application_hold(G_APPLICATION(self->application));
  g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, g_object_ref(self));
  g_task_set_task_data(task, self, NULL);
  g_task_run_in_thread(task, work);
}

void ha_export_csv_with(HaSession *session, GtkWindow *window, HaCsvOptions options) {
  HaExport *self = g_object_new(HA_TYPE_EXPORT, NULL);
  self->session = g_object_ref(session);
  self->names = g_strdupv((char **)options.names);
  self->points = options.points;
  self->style = options.style;
  ha_export_choose(window, session,
                   (HaExportQuestion){.title = _("Export CSV"),
                                      .suffix = ".csv",
                                      .take = start,
                                      .data = self,
                                      .clear = g_object_unref});
}

void ha_export_csv(HaSimulation *simulation, GtkWindow *window) {
  ha_export_csv_with(ha_simulation_get_session(simulation), window,
                     (HaCsvOptions){.points = -1, .style = HA_CSV_PLAIN});
}

static void ha_export_finalize(GObject *object) {
  HaExport *self = HA_EXPORT(object);
  g_object_unref(self->session);
  g_clear_weak_pointer(&self->dialog);
  g_object_unref(self->cancellable);
  g_free(self->name);
  g_free(self->path);
  g_strfreev(self->names);
  g_clear_pointer(&self->document, ha_document_free);
  g_clear_pointer(&self->writer, ha_csv_writer_free);
  g_clear_pointer(&self->draft, ha_draft_file_free);
  g_ptr_array_unref(self->diagnostics);
  g_clear_error(&self->error);
  G_OBJECT_CLASS(ha_export_parent_class)->finalize(object);
}

static void ha_export_class_init(HaExportClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_export_finalize;
}

static void ha_export_init(HaExport *self) {
  self->cancellable = g_cancellable_new();
  self->diagnostics = ha_diagnostics_new();
}
