/* Opening, saving and closing: all that stands between the user and lost work. */
#include "app/window-private.h"

#include "app/model-chooser.h"
#include "app/recent.h"
#include "app/window-import.h"
#include "base/i18n.h"
#include "exchange/modelica.h"
#include "model/edit.h"

#include <glib/gstdio.h>

static AdwMessageDialog *new_dialog(HaWindow *self, const char *heading, const char *body) {
  GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(self), heading, body);
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  g_set_weak_pointer(&self->dialog, GTK_WINDOW(dialog));
  return ADW_MESSAGE_DIALOG(dialog);
}

AdwMessageDialog *ha_window_new_question(HaWindow *self, const char *heading, const char *body,
                                         GCallback answered) {
  AdwMessageDialog *dialog = new_dialog(self, heading, body);
  g_signal_connect_object(dialog, "response", answered, self, G_CONNECT_SWAPPED);
  return dialog;
}

/* An answer may destroy the window while the dialog is still giving it, and GTK 4.8 would then
 * keep a pointer to the dead parent. */
void ha_window_release_dialog(HaWindow *self, GtkWindow *dialog) {
  gtk_window_set_transient_for(dialog, NULL);
  g_clear_weak_pointer(&self->dialog);
}

static GtkFileChooser *new_chooser(HaWindow *self, const char *title, GtkFileChooserAction action,
                                   GCallback answered) {
  const char *path =
      self->session ? ha_document_path(ha_session_get_document(self->session)) : NULL;
  self->chooser = ha_model_chooser_new(GTK_WINDOW(self), title, action, path);
  g_signal_connect_object(self->chooser, "response", answered, self, G_CONNECT_SWAPPED);
  return GTK_FILE_CHOOSER(self->chooser);
}

/* Ends the choice. NULL if it was cancelled. */
static GFile *take_choice(HaWindow *self, int response) {
  g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
  if (response != GTK_RESPONSE_ACCEPT)
    return NULL;
  return gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
}

/* Also through a symbolic link. */
static bool same_file(const char *a, const char *b) {
  GStatBuf x, y;
  return strcmp(a, b) == 0 ||
         (g_stat(a, &x) == 0 && g_stat(b, &y) == 0 && x.st_dev == y.st_dev && x.st_ino == y.st_ino);
}

HaWindow *ha_window_find_holder(HaWindow *self, const char *path) {
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(self));
  for (GList *item = gtk_application_get_windows(application); item; item = item->next) {
    HaSession *session = HA_IS_WINDOW(item->data) ? HA_WINDOW(item->data)->session : NULL;
    const char *open = session ? ha_document_path(ha_session_get_document(session)) : NULL;
    if (open && same_file(open, path))
      return item->data;
  }
  return NULL;
}

/* Opening */

static void report_unreadable(HaWindow *self, const char *reason) {
  gtk_window_present(GTK_WINDOW(self));
  AdwMessageDialog *dialog = new_dialog(self, _("Could Not Open the File"), reason);
  adw_message_dialog_add_response(dialog, "close", _("_Close"));
  adw_message_dialog_set_default_response(dialog, "close");
  gtk_window_present(GTK_WINDOW(dialog));
}

static void begin_file(HaWindow *self, const char *path) {
  g_autoptr(HaDocument) empty = ha_document_new();
  g_autofree char *text = ha_document_write(empty);
  HaWindow *window =
      ha_window_present_document(self, ha_document_read(text, strlen(text), path), NULL);
  ha_window_watch_file(window, NULL);
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *message = g_strdup_printf(_("“%s” is new: saving will create it"), name);
  ha_window_say(window, message);
}

void ha_window_open(HaWindow *self, GFile *file) {
  const char *path = g_file_peek_path(file);
  if (!path) {
    report_unreadable(self, _("It is not on this computer. Copy it to a local folder first."));
    return;
  }
  if (ha_is_modelica_path(path)) {
    ha_window_import(self, path);
    return;
  }
  HaWindow *holder = ha_window_find_holder(self, path);
  if (holder) {
    gtk_window_present(GTK_WINDOW(holder));
    return;
  }
  g_autoptr(GError) error = NULL;
  HaDocument *document = ha_document_load(path, &error);
  if (document) {
    ha_window_match_file(ha_window_present_document(self, document, NULL));
    ha_recent_add(path);
  } else if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
    begin_file(self, path);
  } else {
    report_unreadable(self, error->message);
  }
}

static void open_chosen(HaWindow *self, int response) {
  g_autoptr(GFile) file = take_choice(self, response);
  if (file)
    ha_window_open(self, file);
}

/* The chooser owns it. */
static GtkFileFilter *add_modelica_filter(GtkFileChooser *chooser) {
  g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, _("Modelica Models"));
  gtk_file_filter_add_suffix(filter, "mo");
  gtk_file_chooser_add_filter(chooser, filter);
  return filter;
}

void ha_window_choose_and_open(HaWindow *self) {
  if (self->chooser)
    return;
  add_modelica_filter(
      new_chooser(self, _("Open Model"), GTK_FILE_CHOOSER_ACTION_OPEN, G_CALLBACK(open_chosen)));
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static void import_chosen(HaWindow *self, int response) {
  g_autoptr(GFile) file = take_choice(self, response);
  if (file && g_file_peek_path(file))
    ha_window_import(self, g_file_peek_path(file));
  else if (file)
    ha_window_open(self, file); /* which says why not */
}

void ha_window_choose_and_import(HaWindow *self) {
  if (self->chooser)
    return;
  GtkFileChooser *chooser = new_chooser(self, _("Import Modelica"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                        G_CALLBACK(import_chosen));
  gtk_file_chooser_set_filter(chooser, add_modelica_filter(chooser));
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

/* Saving */

static void answer_failed_save(HaWindow *self, const char *response, GtkWindow *dialog) {
  ha_window_release_dialog(self, dialog);
  if (strcmp(response, "save-as") == 0)
    ha_window_save_as(self);
  else
    self->close_after_save = false;
}

static void report_unsaved(HaWindow *self, const char *reason) {
  g_autofree char *body =
      g_strdup_printf("%s\n\n%s", reason, _("Your work is still here. You can save it elsewhere."));
  AdwMessageDialog *dialog = ha_window_new_question(self, _("Could Not Save the Model"), body,
                                                    G_CALLBACK(answer_failed_save));
  adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "save-as", _("Save _As…"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "save-as", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "save-as");
  gtk_window_present(GTK_WINDOW(dialog));
}

static void save_to(HaWindow *self, const char *path) {
  g_autoptr(GError) error = NULL;
  if (!ha_document_save(ha_session_get_document(self->session), path, &error)) {
    report_unsaved(self, error->message);
    return;
  }
  ha_recent_add(path);
  ha_window_match_file(self);
  ha_session_edited(self->session);
  if (self->close_after_save)
    gtk_window_destroy(GTK_WINDOW(self));
}

static void save_in_place(HaWindow *self) {
  g_autofree char *path = g_strdup(ha_document_path(ha_session_get_document(self->session)));
  save_to(self, path);
}

static void answer_conflict(HaWindow *self, const char *response, GtkWindow *dialog) {
  if (strcmp(response, "replace") != 0) {
    answer_failed_save(self, response, dialog);
    return;
  }
  ha_window_release_dialog(self, dialog);
  save_in_place(self);
}

static void ask_to_replace(HaWindow *self) {
  g_autofree char *name = ha_window_dup_name(self);
  g_autofree char *body = g_strdup_printf(
      _("Another program has changed “%s”. Replacing the file loses those changes."), name);
  AdwMessageDialog *dialog = ha_window_new_question(self, _("Replace the Changed File?"), body,
                                                    G_CALLBACK(answer_conflict));
  adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "replace", _("_Replace"),
                                   "save-as", _("Save _As…"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "save-as", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "save-as");
  gtk_window_present(GTK_WINDOW(dialog));
}

/* A bare name gains the suffix, unless that would replace a file which the chooser did not ask
 * about. */
static char *complete_path(const char *path) {
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *completed = g_strconcat(path, ".bgraph", NULL);
  if (strchr(name, '.') || g_file_test(path, G_FILE_TEST_EXISTS) ||
      g_file_test(completed, G_FILE_TEST_EXISTS))
    return g_strdup(path);
  return g_steal_pointer(&completed);
}

static void save_chosen(HaWindow *self, int response) {
  g_autoptr(GFile) file = take_choice(self, response);
  if (!file) {
    self->close_after_save = false;
    return;
  }
  if (!g_file_peek_path(file)) {
    report_unsaved(self, _("That folder is not on this computer."));
    return;
  }
  g_autofree char *path = complete_path(g_file_peek_path(file));
  HaWindow *holder = ha_window_find_holder(self, path);
  if (holder && holder != self)
    report_unsaved(self, _("That file is open in another window."));
  else
    save_to(self, path);
}

void ha_window_save_as(HaWindow *self) {
  if (self->chooser)
    return;
  ha_window_finish_typing(self);
  GtkFileChooser *chooser =
      new_chooser(self, _("Save Model"), GTK_FILE_CHOOSER_ACTION_SAVE, G_CALLBACK(save_chosen));
  g_autofree char *name = ha_window_dup_name(self);
  g_autofree char *file_name = g_strconcat(name, ".bgraph", NULL);
  gtk_file_chooser_set_current_name(chooser, file_name);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void ha_window_save(HaWindow *self) {
  ha_window_finish_typing(self);
  if (!ha_document_path(ha_session_get_document(self->session)))
    ha_window_save_as(self);
  else if (ha_window_would_overwrite(self))
    ask_to_replace(self);
  else
    save_in_place(self);
}

/* Closing */

static void answer_question(HaWindow *self, const char *response, GtkWindow *dialog) {
  ha_window_release_dialog(self, dialog);
  if (strcmp(response, "discard") == 0) {
    ha_window_discard_draft(self);
    gtk_window_destroy(GTK_WINDOW(self));
  } else if (strcmp(response, "save") == 0) {
    self->close_after_save = true;
    ha_window_save(self);
  }
}

static void ask_to_save(HaWindow *self) {
  g_autofree char *name = ha_window_dup_name(self);
  g_autofree char *body = g_strdup_printf(
      _("“%s” has changes that are not saved. They will be lost if you discard them."), name);
  AdwMessageDialog *dialog =
      ha_window_new_question(self, _("Save Changes?"), body, G_CALLBACK(answer_question));
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"), "save",
                                   _("_Save"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "save");
  adw_message_dialog_set_close_response(dialog, "cancel");
  gtk_window_present(GTK_WINDOW(dialog));
}

bool ha_window_hold_close(HaWindow *self) {
  if (!self->session)
    return false;
  ha_window_finish_typing(self);
  if (!ha_edit_is_modified(ha_session_get_document(self->session)))
    return false;
  if (self->dialog && gtk_widget_get_visible(GTK_WIDGET(self->dialog)))
    gtk_window_present(self->dialog);
  else if (!self->chooser)
    ask_to_save(self);
  return true;
}
