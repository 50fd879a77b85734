#include "app/notes-dialog.h"

#include "app/model-export.h"
#include "base/i18n.h"

#include <adwaita.h>

enum { TALLEST = 280, WIDTH_IN_CHARACTERS = 56 };

void ha_show_notes(GtkWindow *window, const char *heading, const HaDiagnostics *notes,
                   HaSeverity least) {
  g_autofree char *text = ha_model_export_join_notes(notes, least);
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "xalign", 0.0, "yalign", 0.0, "max-width-chars", WIDTH_IN_CHARACTERS, NULL);
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                   "propagate-natural-height", TRUE, "propagate-natural-width", TRUE,
                   "max-content-height", TALLEST, NULL);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(window, heading, NULL));
  adw_message_dialog_set_extra_child(dialog, scroller);
  gtk_accessible_update_relation(GTK_ACCESSIBLE(dialog), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                 label, NULL, -1);
  adw_message_dialog_add_response(dialog, "close", _("_Close"));
  adw_message_dialog_set_default_response(dialog, "close");
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  gtk_window_present(GTK_WINDOW(dialog));
}
