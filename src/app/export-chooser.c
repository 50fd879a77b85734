#include "app/export-chooser.h"

#include "base/i18n.h"
#include "exchange/sources.h"

#include <adwaita.h>

typedef struct {
  HaExportQuestion question;
  GtkWindow *window;
  HaSession *session;
  GtkFileChooserNative *chooser;
  gulong window_watch;
} Choice;

void ha_export_refuse(GtkWindow *window, const char *name, const char *reason) {
  g_autofree char *heading = g_strdup_printf(_("Could Not Export “%s”"), name);
  GtkWidget *dialog = adw_message_dialog_new(window, heading, reason);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void take_file(const Choice *choice, GFile *file) {
  g_autofree char *base = g_file_get_basename(file);
  g_autofree char *name = g_filename_display_name(base);
  g_autofree char *path = g_file_get_path(file);
  if (!path)
    ha_export_refuse(choice->window, name, _("Choose a folder on this computer."));
  else if (ha_is_source_of(ha_session_get_document(choice->session), path))
    ha_export_refuse(choice->window, name,
                     _("That file is part of the model. Choose another name."));
  else
    choice->question.take(choice->window, path, name, choice->question.data);
}

static void take_response(Choice *choice, int response) {
  g_signal_handler_disconnect(choice->window, choice->window_watch);
  g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                              ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(choice->chooser))
                              : NULL;
  if (file)
    take_file(choice, file);
  if (choice->question.clear)
    choice->question.clear(choice->question.data);
  g_object_unref(choice->chooser);
  g_object_unref(choice->session);
  g_free(choice);
}

static void lose_window(Choice *choice) {
  gtk_native_dialog_hide(GTK_NATIVE_DIALOG(choice->chooser));
  take_response(choice, GTK_RESPONSE_CANCEL);
}

static void suggest_file(GtkFileChooser *chooser, const char *model_path, const char *suffix) {
  g_autofree char *stem =
      model_path ? g_filename_display_basename(model_path) : g_strdup(_("model"));
  if (g_str_has_suffix(stem, ".bgraph"))
    *strrchr(stem, '.') = '\0';
  g_autofree char *name = g_strconcat(stem, suffix, NULL);
  g_autofree char *folder = model_path ? g_path_get_dirname(model_path) : NULL;
  if (folder && g_file_test(folder, G_FILE_TEST_IS_DIR)) {
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    gtk_file_chooser_set_current_folder(chooser, file, NULL);
  }
  gtk_file_chooser_set_current_name(chooser, name);
}

void ha_export_choose(GtkWindow *window, HaSession *session, HaExportQuestion question) {
  Choice *choice = g_new(Choice, 1);
  *choice = (Choice){
      .question = question,
      .window = window,
      .session = g_object_ref(session),
      .chooser = gtk_file_chooser_native_new(question.title, window, GTK_FILE_CHOOSER_ACTION_SAVE,
                                             _("_Export"), NULL),
      .window_watch =
          g_signal_connect_swapped(window, "unrealize", G_CALLBACK(lose_window), choice),
  };
  suggest_file(GTK_FILE_CHOOSER(choice->chooser),
               ha_document_path(ha_session_get_document(session)), question.suffix);
  g_signal_connect_swapped(choice->chooser, "response", G_CALLBACK(take_response), choice);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(choice->chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(choice->chooser));
}
