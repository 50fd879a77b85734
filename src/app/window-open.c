/* The short ways to open a file: the recent ones, and a drop on the window. */
#include "app/window-private.h"

#include "app/recent.h"
#include "app/window-import.h"
#include "base/i18n.h"

enum { MOST_RECENT = 10 };

static void append_recent(GMenu *menu, const char *path) {
  g_autofree char *name = ha_describe_file(path), *folder = ha_describe_folder(path);
  g_autoptr(GString) label = g_string_new(NULL);
  /* Translators: a model and its folder. */
  g_string_printf(label, _("%s — %s"), name, folder);
  g_string_replace(label, "_", "__", 0); /* or it would be a mnemonic */
  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target(item, "win.open-recent", "^ay", path);
  g_menu_append_item(menu, item);
}

static void fill_recent_menu(gpointer menu, GStrv paths) {
  g_menu_remove_all(menu);
  for (char **path = paths; *path; path++)
    append_recent(menu, *path);
  if (!*paths)
    g_menu_append(menu, _("No Recent Models"), "win.none"); /* no such action, so it is grey */
}

static void open_recent(GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_autoptr(GFile) file = g_file_new_for_path(g_variant_get_bytestring(parameter));
  if (g_file_query_exists(file, NULL))
    ha_window_open(self, file);
  else
    ha_window_say(self, _("That file has been moved or deleted"));
}

static gboolean open_dropped(GtkDropTarget *target, const GValue *value, double x, double y,
                             gpointer self) {
  g_autoptr(GSList) files = gdk_file_list_get_files(g_value_get_boxed(value));
  for (GSList *item = files; item; item = item->next)
    ha_window_open(self, item->data);
  return files != NULL;
}

static void import_modelica(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ha_window_choose_and_import(self);
}

void ha_window_install_opening(HaWindow *self) {
  static const GActionEntry actions[] = {
      {.name = "open-recent", .activate = open_recent, .parameter_type = "ay"},
      {.name = "import-modelica", .activate = import_modelica},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  ha_recent_follow(self->recent_menu, MOST_RECENT, fill_recent_menu);

  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect(target, "drop", G_CALLBACK(open_dropped), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
