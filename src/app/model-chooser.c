#include "app/model-chooser.h"

#include "base/i18n.h"

GtkFileChooserNative *ha_model_chooser_new(GtkWindow *parent, const char *title,
                                           GtkFileChooserAction action, const char *near) {
  const char *accept = action == GTK_FILE_CHOOSER_ACTION_SAVE ? _("_Save") : _("_Open");
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new(title, parent, action, accept, NULL);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);

  GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
  g_autoptr(GtkFileFilter) models = gtk_file_filter_new();
  gtk_file_filter_set_name(models, _("Bond Graphs"));
  gtk_file_filter_add_suffix(models, "bgraph");
  gtk_file_chooser_add_filter(chooser, models);
  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
  gtk_file_filter_set_name(all, _("All Files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(chooser, all);

  g_autofree char *folder = near ? g_path_get_dirname(near) : NULL;
  if (folder && g_file_test(folder, G_FILE_TEST_IS_DIR)) {
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    gtk_file_chooser_set_current_folder(chooser, file, NULL);
  }
  return dialog;
}
