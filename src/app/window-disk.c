/* Notices what other programs do to the model's file. Contents are compared, not times, so neither
 * a touch nor our own save counts as a change. */
#include "app/window-private.h"

#include "base/i18n.h"
#include "model/edit.h"

/* Other programs save in several steps, between which the file may be empty or missing. */
enum { SETTLING_MS = 200 };

static char *fingerprint_of(const HaDocument *document) {
  g_autofree char *text = ha_document_write(document);
  return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static const char *path_of(HaWindow *self) {
  return self->session ? ha_document_path(ha_session_get_document(self->session)) : NULL;
}

/* NULL if there is no file; empty if there is one that cannot be read. */
static char *fingerprint_on_disk(const char *path) {
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  g_autoptr(HaDocument) document = ha_document_load(path, NULL);
  return document ? fingerprint_of(document) : g_strdup("");
}

bool ha_window_would_overwrite(HaWindow *self) {
  g_autofree char *found = fingerprint_on_disk(path_of(self));
  return found && g_strcmp0(found, self->fingerprint) != 0;
}

static void show_notice(HaWindow *self, bool exists) {
  g_autofree char *name = ha_window_dup_name(self);
  g_autofree char *text = exists ? g_strdup_printf(_("Another program has changed “%s”"), name)
                                 : g_strdup_printf(_("“%s” has been moved or deleted"), name);
  gtk_label_set_text(self->notice_label, text);
  gtk_button_set_label(self->notice_button, exists ? _("_Reload") : _("_Save Again"));
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self->notice_button),
                                 exists ? "win.reload" : "win.save");
  gtk_widget_show(self->notice);
}

void ha_window_check_file(HaWindow *self) {
  if (!path_of(self))
    return;
  g_autofree char *found = fingerprint_on_disk(path_of(self));
  if (g_strcmp0(found, self->fingerprint) == 0)
    gtk_widget_hide(self->notice);
  else
    show_notice(self, found != NULL);
}

static void check_settled_file(gpointer data) {
  HaWindow *self = data;
  self->settling_timer = 0;
  ha_window_check_file(self);
}

static void check_soon(HaWindow *self) {
  g_clear_handle_id(&self->settling_timer, g_source_remove);
  self->settling_timer = g_timeout_add_once(SETTLING_MS, check_settled_file, self);
}

/* No monitor hears of a change made from another computer, or behind a link. */
static void check_on_return(HaWindow *self) {
  if (gtk_window_is_active(GTK_WINDOW(self)))
    check_soon(self);
}

void ha_window_unwatch_file(HaWindow *self) {
  g_signal_handlers_disconnect_by_func(self, check_on_return, NULL);
  if (self->monitor) {
    g_signal_handlers_disconnect_by_data(self->monitor, self);
    g_file_monitor_cancel(self->monitor);
  }
  g_clear_object(&self->monitor);
  g_clear_handle_id(&self->settling_timer, g_source_remove);
  g_clear_pointer(&self->fingerprint, g_free);
}

void ha_window_watch_file(HaWindow *self, const char *fingerprint) {
  ha_window_unwatch_file(self);
  gtk_widget_hide(self->notice);
  if (!path_of(self))
    return;
  self->fingerprint = g_strdup(fingerprint);
  g_autoptr(GFile) file = g_file_new_for_path(path_of(self));
  self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_swapped(self->monitor, "changed", G_CALLBACK(check_soon), self);
  g_signal_connect(self, "notify::is-active", G_CALLBACK(check_on_return), NULL);
}

void ha_window_match_file(HaWindow *self) {
  g_autofree char *fingerprint = fingerprint_of(ha_session_get_document(self->session));
  ha_window_watch_file(self, fingerprint);
}

/* Reloading */

static void reload(HaWindow *self) {
  g_autoptr(GError) error = NULL;
  HaDocument *document = ha_document_load(path_of(self), &error);
  if (!document) {
    ha_window_say(self, error->message);
    return;
  }
  ha_window_set_document(self, document, NULL);
  ha_window_match_file(self);
}

static void answer_reload(HaWindow *self, const char *response, GtkWindow *dialog) {
  ha_window_release_dialog(self, dialog);
  if (strcmp(response, "reload") == 0)
    reload(self);
}

void ha_window_reload(HaWindow *self) {
  if (!path_of(self))
    return;
  ha_window_finish_typing(self);
  if (!ha_edit_is_modified(ha_session_get_document(self->session))) {
    reload(self);
    return;
  }
  AdwMessageDialog *dialog = ha_window_new_question(
      self, _("Discard Your Changes?"),
      _("Reloading loses the changes that you have not saved. To keep both versions, cancel and "
        "use Save As."),
      G_CALLBACK(answer_reload));
  adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "reload",
                                   _("_Discard and Reload"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "reload", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response(dialog, "close");
  gtk_window_present(GTK_WINDOW(dialog));
}
