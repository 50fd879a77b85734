#include "app/window-fmu.h"

#include "app/canvas.h"
#include "app/model-chooser.h"
#include "app/model-path.h"
#include "app/window-private.h"
#include "base/i18n.h"
#include "model/fmu-block.h"
#include "run/trust.h"

enum { GRID = 20, CLEARANCE = 5 * GRID };

/* Importing */

static HaPoint find_free_place(HaWindow *self) {
  const HaScene *scene = ha_canvas_get_scene(HA_CANVAS(adw_bin_get_child(self->canvas)));
  if (!scene || scene->n_nodes == 0)
    return (HaPoint){0, 0};
  const HaBox *box = &scene->bounds;
  return (HaPoint){GRID * ceil(box->right / GRID) + CLEARANCE,
                   GRID * round((box->top + box->bottom) / 2 / GRID)};
}

static void add_block(HaWindow *self, GFile *file) {
  HaDocument *document = ha_session_get_document(self->session);
  g_autofree char *path = ha_path_to_write(document, file);
  if (!path || !g_utf8_validate(path, -1, NULL)) {
    ha_window_say(self, _("A model cannot name that file. Copy it beside the model first."));
    return;
  }
  g_autoptr(GError) error = NULL;
  HaPoint at = find_free_place(self);
  HaId id =
      ha_edit_add_fmu(document, ha_session_get_scope(self->session), path, at.x, at.y, &error);
  if (!id) {
    ha_window_say(self, error->message);
    return;
  }
  ha_session_edited(self->session);
  ha_session_reveal(self->session, &id, 1);
  gtk_widget_activate_action(adw_bin_get_child(self->canvas), "canvas.fit", NULL);
}

static void import_chosen(HaWindow *self, int response) {
  g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
  if (file)
    add_block(self->session ? self
                            : ha_window_present_document(self, ha_document_new(), _("Untitled")),
              file);
}

static void import_fmu(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  if (self->chooser)
    return;
  const char *near =
      self->session ? ha_document_path(ha_session_get_document(self->session)) : NULL;
  self->chooser = ha_model_chooser_new(GTK_WINDOW(self), _("Import an FMU"),
                                       GTK_FILE_CHOOSER_ACTION_OPEN, near);
  g_autoptr(GtkFileFilter) units = gtk_file_filter_new();
  gtk_file_filter_set_name(units, _("Functional Mock-up Units"));
  gtk_file_filter_add_suffix(units, "fmu");
  gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(self->chooser), units);
  gtk_file_chooser_set_filter(GTK_FILE_CHOOSER(self->chooser), units);
  g_signal_connect_object(self->chooser, "response", G_CALLBACK(import_chosen), self,
                          G_CONNECT_SWAPPED);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

/* Allowing. The answer is for the contents that were asked about, whatever has happened since. */

static void take_answer(HaWindow *self, const char *response, GtkWindow *dialog) {
  const GPtrArray *files = g_object_get_data(G_OBJECT(dialog), "files");
  ha_window_release_dialog(self, dialog);
  if (!g_str_equal(response, "allow"))
    return;
  bool remembered = true;
  for (guint i = 0; i < files->len; i++)
    remembered &= ha_trust_set(files->pdata[i], true, NULL);
  if (!remembered)
    ha_window_say(self, _("Your answer could not be saved, and holds only until you quit"));
  if (self->session)
    ha_session_study_again(self->session);
}

static GPtrArray *list_unallowed(const HaGraph *graph, GString *paths) {
  GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)ha_fmu_file_unref);
  guint count = 0;
  const HaFmuBlock *blocks = ha_graph_fmus(graph, &count);
  for (guint i = 0; i < count; i++) {
    if (ha_trust_allows(blocks[i].file) || g_ptr_array_find(files, blocks[i].file, NULL))
      continue;
    g_autofree char *whole = g_canonicalize_filename(blocks[i].path, NULL);
    g_autofree char *shown = g_filename_display_name(whole);
    g_string_append_printf(paths, "%s\n", shown);
    g_ptr_array_add(files, ha_fmu_file_ref(blocks[i].file));
  }
  return files;
}

static void ask_to_allow(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  const HaStudy *study = self->session ? ha_session_get_study(self->session) : NULL;
  if (!study || self->dialog)
    return;
  g_autoptr(GString) body = g_string_new(NULL);
  g_autoptr(GPtrArray) files = list_unallowed(study->graph, body);
  if (files->len == 0) {
    ha_session_study_again(self->session);
    return;
  }
  g_string_append_c(body, '\n');
  g_string_append(body, _("An FMU is a program. It can read, change and send away all that you "
                          "can, so allow only one from a source that you trust. You will be asked "
                          "again if the file changes."));
  AdwMessageDialog *dialog = ha_window_new_question(
      self, g_dngettext(GETTEXT_PACKAGE, "Run This FMU?", "Run These FMUs?", files->len), body->str,
      G_CALLBACK(take_answer));
  g_object_set_data_full(G_OBJECT(dialog), "files", g_steal_pointer(&files),
                         (GDestroyNotify)g_ptr_array_unref);
  adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "allow", _("_Allow and Run"),
                                   NULL);
  adw_message_dialog_set_response_appearance(dialog, "allow", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response(dialog, "close");
  gtk_window_present(GTK_WINDOW(dialog));
}

void ha_window_install_fmus(HaWindow *self) {
  static const GActionEntry actions[] = {
      {.name = "import-fmu", .activate = import_fmu},
      {.name = "allow-fmus", .activate = ask_to_allow},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}

/* Watching */

static void follow_file(HaSession *session, GFile *file, GFile *other, GFileMonitorEvent event) {
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    ha_session_study_again(session);
}

/* A file stays watched for as long as the session, so it is heard of even after it could not be
 * read for a while. */
void ha_window_watch_fmus(HaWindow *self) {
  guint count = 0;
  const HaFmuBlock *blocks = ha_graph_fmus(ha_session_get_study(self->session)->graph, &count);
  for (guint i = 0; i < count; i++) {
    g_autofree char *key = g_strconcat("fmu-monitor:", blocks[i].path, NULL);
    if (g_object_get_data(G_OBJECT(self->session), key))
      continue;
    g_autoptr(GFile) file = g_file_new_for_path(blocks[i].path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
      continue;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(follow_file), self->session,
                            G_CONNECT_SWAPPED);
    g_object_set_data_full(G_OBJECT(self->session), key, monitor, g_object_unref);
  }
}
