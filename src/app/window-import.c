#include "app/window-import.h"

#include "app/notes-dialog.h"
#include "app/window-private.h"
#include "base/i18n.h"
#include "exchange/modelica.h"

typedef struct {
  HaWindow *window; /* weak */
  GApplication *application;
  char *path, *text;
  HaDiagnostics *notes;
} Import;

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Import *import = data;
  import->text = ha_import_modelica(import->path, import->notes);
  g_task_return_boolean(task, TRUE);
}

static void tell(HaWindow *window, const char *heading, const HaDiagnostics *notes,
                 HaSeverity least) {
  g_autoptr(HaDiagnostics) placed = ha_diagnostics_new();
  for (guint i = 0; i < notes->len; i++) {
    const HaDiagnostic *note = notes->pdata[i];
    if (note->position.line)
      ha_diagnostics_add(placed, note->severity, note->position, _("Line %d: %s"),
                         note->position.line, note->message);
    else
      ha_diagnostics_add(placed, note->severity, note->position, "%s", note->message);
  }
  ha_show_notes(GTK_WINDOW(window), heading, placed, least);
}

static void show(const Import *import) {
  g_autofree char *name = g_filename_display_basename(import->path);
  g_autofree char *heading =
      g_strdup_printf(import->text ? _("Imported “%s”") : _("Could Not Import “%s”"), name);
  if (!import->text) {
    gtk_window_present(GTK_WINDOW(import->window));
    tell(import->window, heading, import->notes, HA_SEVERITY_ERROR);
    return;
  }
  if (ha_is_modelica_path(name))
    *strrchr(name, '.') = '\0';
  /* It has no path, so that saving cannot replace the Modelica file. */
  HaWindow *window = ha_window_present_document(
      import->window, ha_document_read(import->text, strlen(import->text), NULL), name);
  if (import->notes->len)
    tell(window, heading, import->notes, HA_SEVERITY_NOTE);
  else
    ha_window_say(window, heading);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree Import *import = data;
  if (import->window && gtk_window_get_application(GTK_WINDOW(import->window)))
    show(import);
  g_clear_weak_pointer(&import->window);
  g_application_release(import->application);
  g_free(import->path);
  g_free(import->text);
  g_ptr_array_unref(import->notes);
}

void ha_window_import(HaWindow *self, const char *path) {
  Import *import = g_new(Import, 1);
  *import = (Import){.application = G_APPLICATION(gtk_window_get_application(GTK_WINDOW(self))),
                     .path = g_strdup(path),
                     .notes = ha_diagnostics_new()};
  g_set_weak_pointer(&import->window, self);
  gtk_window_present(GTK_WINDOW(self));
  g_application_hold(import->application);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, import);
  g_task_set_task_data(task, import, NULL);
  g_task_run_in_thread(task, work);
}
