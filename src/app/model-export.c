#include "app/model-export.h"

#include "app/export-chooser.h"
#include "app/notes-dialog.h"
#include "base/draft-file.h"
#include "base/i18n.h"
#include "exchange/formats.h"

enum { MOST_NOTES = 50 };

typedef struct {
  HaSession *session;
  GtkWindow *window; /* NULL once it has been closed */
  GtkApplication *application;
  gulong window_watch;
  char *name; /* of the file, for messages */

  /* The worker's while it runs. */
  const HaExportFormat *format;
  char *variant, *path;
  HaDocument *document;
  HaDiagnostics *notes;
  bool written;
} Export;

static void clear_export(gpointer data) {
  Export *self = data;
  g_object_unref(self->session);
  g_free(self->name);
  g_free(self->variant);
  g_free(self->path);
  g_clear_pointer(&self->document, ha_document_free);
  g_ptr_array_unref(self->notes);
}

static void release(gpointer self) {
  g_rc_box_release_full(self, clear_export);
}

static void write_model(Export *self) {
  g_autoptr(HaStudy) study = ha_study_new(self->document);
  if (!study->system) {
    ha_diagnostics_add_copies(self->notes, study->diagnostics);
    return;
  }
  HaExportRequest request = {.document = self->document, .study = study, .variant = self->variant};
  g_autoptr(GBytes) bytes = ha_export_model(self->format, request, self->path, self->notes);
  g_autoptr(GError) error = NULL;
  self->written = bytes && ha_draft_file_write_whole(self->path, bytes, &error);
  if (error)
    ha_diagnostics_add(self->notes, HA_SEVERITY_ERROR, (HaPosition){0}, "%s", error->message);
}

static void work(GTask *task, gpointer source, gpointer self, GCancellable *cancellable) {
  write_model(self);
  g_task_return_boolean(task, TRUE);
}

char *ha_model_export_join_notes(const HaDiagnostics *notes, HaSeverity least) {
  GString *text = g_string_new(NULL);
  guint count = 0;
  for (guint i = 0; i < notes->len; i++) {
    const HaDiagnostic *note = notes->pdata[i];
    if (note->severity >= least && count++ < MOST_NOTES)
      g_string_append_printf(text, "%s%s", text->len ? "\n\n" : "", note->message);
  }
  if (count > MOST_NOTES) {
    g_string_append(text, "\n\n");
    g_string_append_printf(
        text,
        g_dngettext(GETTEXT_PACKAGE, "There is %u more.", "There are %u more.", count - MOST_NOTES),
        count - MOST_NOTES);
  }
  return g_string_free(text, FALSE);
}

static void tell(const Export *self) {
  g_autofree char *heading =
      g_strdup_printf(self->written ? _("Exported “%s”") : _("Could Not Export “%s”"), self->name);
  if (!self->written && !ha_diagnostics_block(self->notes))
    ha_export_refuse(self->window, self->name, _("The model is empty."));
  else if (self->notes->len)
    ha_show_notes(self->window, heading, self->notes,
                  self->written ? HA_SEVERITY_NOTE : HA_SEVERITY_UNFINISHED);
  else
    ha_session_say(self->session, heading);
}

static void lose_window(Export *self) {
  g_clear_signal_handler(&self->window_watch, self->window);
  self->window = NULL;
}

static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  Export *self = data;
  if (self->window) {
    tell(self);
    lose_window(self);
  }
  g_application_release(G_APPLICATION(self->application));
  release(self);
}

static void start(GtkWindow *window, const char *path, const char *name, gpointer data) {
  Export *self = data;
  /* An ending that was typed overrules the menu. */
  const HaExportFormat *typed = ha_export_format_of(path);
  if (typed && typed != self->format) {
    self->format = typed;
    g_clear_pointer(&self->variant, g_free);
  }
  self->window = window;
  self->application = gtk_window_get_application(window);
  self->window_watch = g_signal_connect_swapped(window, "unrealize", G_CALLBACK(lose_window), self);
  self->name = g_strdup(name);
  self->path = g_strdup(path);
  self->document = ha_document_snapshot(ha_session_get_document(self->session));
  /* So that the file is finished even if the last window is closed first. */
  g_application_hold(G_APPLICATION(self->application));
  g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, g_rc_box_acquire(self));
  g_task_set_task_data(task, self, NULL);
  g_task_run_in_thread(task, work);
}

/* A target is an extension, and after a colon perhaps a variant. */
void ha_model_export(GtkWindow *window, HaSession *session, const char *target) {
  g_auto(GStrv) parts = g_strsplit(target, ":", 2);
  const HaExportFormat *format = parts[0] ? ha_export_format_of(parts[0]) : NULL;
  if (!format || (parts[1] && !ha_export_format_has_variant(format, parts[1])))
    return;
  Export *self = g_rc_box_new0(Export);
  *self = (Export){.session = g_object_ref(session),
                   .format = format,
                   .variant = g_strdup(parts[1]),
                   .notes = ha_diagnostics_new()};
  ha_export_choose(window, session,
                   (HaExportQuestion){.title = _("Export Model"),
                                      .suffix = format->extension,
                                      .take = start,
                                      .data = self,
                                      .clear = release});
}

static void add_item(GMenu *menu, const char *action, const char *title, const char *target) {
  /* Translators: a menu item that asks for a file, as in “Modelica…”. */
  g_autofree char *label = g_strdup_printf(_("%s…"), _(title));
  g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
  g_menu_item_set_action_and_target(item, action, "s", target);
  g_menu_append_item(menu, item);
}

void ha_model_export_fill_menu(GMenu *menu, const char *action) {
  for (const HaExportFormat *format = ha_export_formats; format->extension; format++) {
    if (!format->variants)
      add_item(menu, action, format->title, format->extension);
    for (const HaExportVariant *variant = format->variants; variant && variant->value; variant++) {
      g_autofree char *target = g_strconcat(format->extension, ":", variant->value, NULL);
      add_item(menu, action, variant->title, target);
    }
  }
}
