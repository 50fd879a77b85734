/* Keeps a draft of the window's unsaved work, and offers back those that a crash left. */
#include "app/window-private.h"

#include "base/i18n.h"
#include "model/edit.h"

enum { DRAFT_INTERVAL_MS = 1000 };

/* Keeping */

/* Says so once, until a write succeeds again. */
static void report_draft(HaWindow *self, const GError *error) {
  if (error && !self->draft_failed)
    ha_window_say(self, _("No draft can be kept, so a crash would lose your changes. Save often."));
  self->draft_failed = error != NULL;
}

/* The timer runs on while a drag does, and stops once the last write has been seen to end. */
static gboolean update_draft(gpointer data) {
  HaWindow *self = data;
  if (ha_draft_is_writing(self->draft))
    return G_SOURCE_CONTINUE;
  g_autoptr(GError) error = NULL;
  ha_draft_end_write(self->draft, &error);
  report_draft(self, error);
  if (!self->draft_outdated && !error) {
    self->draft_timer = 0;
    return G_SOURCE_REMOVE;
  }
  g_autofree char *name = ha_window_dup_name(self);
  ha_draft_begin_write(self->draft, ha_session_get_document(self->session), name,
                       self->fingerprint);
  self->draft_outdated = false;
  return G_SOURCE_CONTINUE;
}

void ha_window_discard_draft(HaWindow *self) {
  g_clear_handle_id(&self->draft_timer, g_source_remove);
  g_clear_pointer(&self->draft, ha_draft_discard);
}

void ha_window_keep_draft(HaWindow *self) {
  if (!ha_edit_is_modified(ha_session_get_document(self->session))) {
    ha_window_discard_draft(self);
    return;
  }
  if (!self->draft)
    self->draft = ha_draft_new();
  self->draft_outdated = true;
  if (!self->draft_timer)
    self->draft_timer = g_timeout_add(DRAFT_INTERVAL_MS, update_draft, self);
}

/* Offering */

/* The draft passes to the window as it is, so the work is never off the disk. If its file is open
 * and has been worked on since, it comes back as a copy. */
static void recover(HaWindow *self, HaDraft *draft) {
  const char *path = ha_draft_model_path(draft);
  HaWindow *window = path ? ha_window_find_holder(self, path) : NULL;
  bool as_copy = window && ha_edit_is_modified(ha_session_get_document(window->session));
  HaDocument *document = ha_draft_read(draft, as_copy);
  if (window && !as_copy)
    ha_window_set_document(window, document, NULL);
  else
    window = ha_window_present_document(self, document, ha_draft_name(draft));
  ha_window_watch_file(window, ha_draft_fingerprint(draft));
  ha_window_check_file(window);
  ha_window_discard_draft(window);
  window->draft = draft;
  gtk_window_present(GTK_WINDOW(window));
}

static void offer_next(HaWindow *self);

static void answer_offer(HaWindow *self, const char *response, GtkWindow *dialog) {
  ha_window_release_dialog(self, dialog);
  HaDraft *draft = self->abandoned->data;
  self->abandoned = g_list_delete_link(self->abandoned, self->abandoned);
  if (strcmp(response, "recover") == 0)
    recover(self, draft);
  else if (strcmp(response, "discard") == 0)
    ha_draft_discard(draft);
  else
    ha_draft_free(draft);
  offer_next(self);
}

/* Nothing is opened unasked: the model may be what caused the crash. */
static void offer_next(HaWindow *self) {
  if (!self->abandoned)
    return;
  const HaDraft *draft = self->abandoned->data;
  /* Translators: when a draft was written, as in “3 May, 14:05”. */
  g_autofree char *time = g_date_time_format(ha_draft_time(draft), _("%-d %B, %H:%M"));
  g_autofree char *body =
      g_strdup_printf(_("Halfarrow ended before “%s” was saved. There is a draft from %s."),
                      ha_draft_name(draft), time);
  AdwMessageDialog *dialog =
      ha_window_new_question(self, _("Recover Unsaved Work?"), body, G_CALLBACK(answer_offer));
  adw_message_dialog_add_responses(dialog, "close", _("_Not Now"), "discard", _("_Discard"),
                                   "recover", _("_Recover"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "recover");
  gtk_window_present(GTK_WINDOW(dialog));
}

void ha_window_offer_drafts(HaWindow *self) {
  if (self->abandoned)
    return;
  self->abandoned = ha_draft_claim_abandoned();
  offer_next(self);
}
