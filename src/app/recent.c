#include "app/recent.h"

enum { MOST_KEPT = 30, PRIVATE_FOLDER = 0700, PRIVATE_FILE = 0600 };

static char *list_file(void) {
  return g_build_filename(g_get_user_state_dir(), "halfarrow", "recent", NULL);
}

/* URIs, the latest first, as they are on the file's lines. */
static GtkStringList *get_list(void) {
  static GtkStringList *list;
  if (!list) {
    g_autofree char *file = list_file(), *text = NULL;
    g_file_get_contents(file, &text, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    list = gtk_string_list_new((const char *const *)lines);
  }
  return list;
}

static bool history_is_wanted(void) {
  gboolean wanted;
  g_object_get(gtk_settings_get_default(), "gtk-recent-files-enabled", &wanted, NULL);
  return wanted;
}

/* A list that cannot be written is not worth an interruption. */
static void store(GStrv uris) {
  g_autofree char *file = list_file(), *folder = g_path_get_dirname(file);
  g_autofree char *text = g_strjoinv("\n", uris);
  if (g_mkdir_with_parents(folder, PRIVATE_FOLDER) == 0)
    g_file_set_contents_full(file, text, -1, G_FILE_SET_CONTENTS_NONE, PRIVATE_FILE, NULL);
}

void ha_recent_add(const char *path) {
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  if (!uri || !history_is_wanted())
    return;
  GtkStringList *list = get_list();
  guint count = g_list_model_get_n_items(G_LIST_MODEL(list));
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, uri);
  for (guint i = 0; i < MIN(count, MOST_KEPT); i++)
    if (strcmp(gtk_string_list_get_string(list, i), uri) != 0)
      g_strv_builder_add(builder, gtk_string_list_get_string(list, i));
  g_auto(GStrv) uris = g_strv_builder_end(builder);
  store(uris);
  gtk_string_list_splice(list, 0, count, (const char *const *)uris);
}

static GStrv list_paths(guint most) {
  GtkStringList *list = get_list();
  guint count = history_is_wanted() ? g_list_model_get_n_items(G_LIST_MODEL(list)) : 0;
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  for (guint i = 0, found = 0; i < count && found < most; i++) {
    g_autofree char *path = g_filename_from_uri(gtk_string_list_get_string(list, i), NULL, NULL);
    if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
      g_strv_builder_add(paths, path);
      found++;
    }
  }
  return g_strv_builder_end(paths);
}

typedef struct {
  gpointer view;
  guint most;
  HaRecentFill fill;
  GStrv shown;
} Follower;

static void follower_free(gpointer data, GClosure *closure) {
  Follower *follower = data;
  g_strfreev(follower->shown);
  g_free(follower);
}

/* A needless refill would drop the focus or a click. */
static void refill(Follower *follower) {
  g_auto(GStrv) paths = list_paths(follower->most);
  if (follower->shown &&
      g_strv_equal((const char *const *)paths, (const char *const *)follower->shown))
    return;
  g_strfreev(follower->shown);
  follower->shown = g_steal_pointer(&paths);
  follower->fill(follower->view, follower->shown);
}

void ha_recent_follow(gpointer view, guint most, HaRecentFill fill) {
  Follower *follower = g_new(Follower, 1);
  *follower = (Follower){.view = view, .most = most, .fill = fill};
  refill(follower);
  GClosure *closure = g_cclosure_new_swap(G_CALLBACK(refill), follower, follower_free);
  g_object_watch_closure(view, closure);
  g_signal_connect_closure(get_list(), "items-changed", closure, FALSE);
}

char *ha_describe_file(const char *path) {
  char *name = g_filename_display_basename(path);
  char *suffix = strrchr(name, '.');
  if (suffix && suffix != name && strcmp(suffix, ".bgraph") == 0)
    *suffix = '\0';
  return name;
}

char *ha_describe_folder(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  const char *home = g_get_home_dir();
  gsize length = strlen(home);
  if (!g_str_has_prefix(folder, home) || (folder[length] && folder[length] != G_DIR_SEPARATOR))
    return g_filename_display_name(folder);
  g_autofree char *rest = g_filename_display_name(folder + length);
  return g_strconcat("~", rest, NULL);
}
