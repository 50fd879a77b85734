/* Grouping, ungrouping, and saving to the personal library. */
#include "app/canvas-rework.h"

#include "base/i18n.h"
#include "model/rework.h"

static const char TYPE_KEY[] = "component-type";

void ha_canvas_group(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  HaEditAttempt attempt = ha_canvas_attempt(self, _("Group"));
  HaId id = ha_edit_group(attempt.document, ids, count, &attempt.error);
  g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(HaId));
  g_array_append_val(added, id);
  if (id)
    ha_canvas_move_clear(self, added);
  if (ha_attempt_finish_adding(&attempt, g_steal_pointer(&added)))
    ha_canvas_say(self, _("Grouped as “%s”. Double-click it to look inside."),
                  ha_document_get(attempt.document, id)->name);
}

static bool lies_on_another(const HaScene *scene, HaId id) {
  static const double LEAST_GAP = 20;
  const HaNode *node = ha_scene_node(scene, id);
  return node && ha_scene_pick_node(scene, node->at, node->half_width + LEAST_GAP, id);
}

/* The parts may well lie among the rest, as they did before they were grouped. */
static void make_room(HaCanvas *self, const GArray *added) {
  self->scene_outdated = true;
  for (guint i = 0; i < added->len; i++) {
    if (lies_on_another(ha_canvas_get_scene(self), g_array_index(added, HaId, i))) {
      ha_canvas_move_clear(self, added);
      return;
    }
  }
}

void ha_canvas_ungroup(HaCanvas *self) {
  HaEditAttempt attempt = ha_canvas_attempt(self, _("Ungroup"));
  const HaStatement *instance =
      ha_document_get(attempt.document, ha_canvas_only_selected_node(self)->id);
  bool was_defined = ha_document_find_component(attempt.document, instance->type);
  GArray *added = ha_edit_ungroup(attempt.document, instance->id, &attempt.error);
  if (added)
    make_room(self, added);
  if (!ha_attempt_finish_adding(&attempt, added))
    return;
  if (was_defined && !ha_document_find_component(attempt.document, instance->type))
    ha_canvas_say(self, _("Ungrouped “%s”, and removed “%s”, which nothing else uses"),
                  instance->name, instance->type);
  else
    ha_canvas_say(self, _("Ungrouped “%s”"), instance->name);
}

/* False if it would have to replace another. */
static bool save(HaCanvas *self, const char *type, bool replace) {
  g_autoptr(GError) error = NULL;
  if (ha_personal_save(ha_session_get_document(self->session), type, replace, &error))
    ha_canvas_say(self, _("Saved “%s” to My Library, in the palette’s components"), type);
  else if (replace || !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_EXIST))
    ha_session_say(self->session, error->message);
  else
    return false;
  return true;
}

static void replace_saved(AdwMessageDialog *dialog, const char *response, HaCanvas *self) {
  save(self, g_object_get_data(G_OBJECT(dialog), TYPE_KEY), true);
}

static void ask_to_replace(HaCanvas *self, const char *type) {
  GtkWidget *dialog =
      adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), NULL,
                             _("Your library has another component of this name. Models that use "
                               "it keep their own copy."));
  AdwMessageDialog *question = ADW_MESSAGE_DIALOG(dialog);
  adw_message_dialog_format_heading(question, _("Replace “%s”?"), type);
  adw_message_dialog_add_responses(question, "cancel", _("_Cancel"), "replace", _("_Replace"),
                                   NULL);
  adw_message_dialog_set_response_appearance(question, "replace", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_close_response(question, "cancel");
  g_object_set_data_full(G_OBJECT(dialog), TYPE_KEY, g_strdup(type), g_free);
  g_signal_connect_object(dialog, "response::replace", G_CALLBACK(replace_saved), self, 0);
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  gtk_window_present(GTK_WINDOW(dialog));
}

void ha_canvas_save_to_library(HaCanvas *self) {
  const char *type = ha_document_get(ha_session_get_document(self->session),
                                     ha_canvas_only_selected_node(self)->id)
                         ->type;
  if (!save(self, type, false))
    ask_to_replace(self, type);
}
