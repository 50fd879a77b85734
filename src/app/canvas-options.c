/* What the canvas shows besides the graph. A new canvas starts as the last one was set. */
#include "app/canvas-arranging.h"

#include "base/i18n.h"
#include "draw/scene-key.h"

static const char GROUP[] = "Canvas";

enum { PRIVATE_FOLDER = 0700 };

/* The names are those of the actions, and of the keys in the file. */
static const struct {
  const char *name;
  bool at_first;
} OPTIONS[HA_N_OPTIONS] = {
    [HA_OPTION_GRID] = {"grid", true},
    [HA_OPTION_SNAP] = {"snap", true},
    [HA_OPTION_NUMBERS] = {"bond-numbers", false},
    [HA_OPTION_VARIABLES] = {"efforts-and-flows", false},
    [HA_OPTION_DOMAINS] = {"domain-colours", false},
};

static char *find_file(void) {
  return g_build_filename(g_get_user_config_dir(), "halfarrow", "view.ini", NULL);
}

/* A file that is missing or spoilt gives no keys. */
static GKeyFile *load(void) {
  GKeyFile *keys = g_key_file_new();
  g_autofree char *file = find_file();
  g_key_file_load_from_file(keys, file, G_KEY_FILE_KEEP_COMMENTS, NULL);
  return keys;
}

static void remember(HaCanvas *self, const char *name, bool value) {
  g_autoptr(GKeyFile) keys = load();
  g_autofree char *file = find_file();
  g_autofree char *folder = g_path_get_dirname(file);
  g_autoptr(GError) error = NULL;
  g_key_file_set_boolean(keys, GROUP, name, value);
  g_mkdir_with_parents(folder, PRIVATE_FOLDER);
  if (!g_key_file_save_to_file(keys, file, &error)) {
    g_autofree char *message =
        g_strdup_printf(_("This choice will not be remembered: %s"), error->message);
    ha_session_say(self->session, message);
  }
}

static void follow_action(HaCanvas *self, const char *name, GVariant *state) {
  for (HaOption option = 0; option < HA_N_OPTIONS; option++)
    if (g_str_equal(name, OPTIONS[option].name))
      self->options[option] = g_variant_get_boolean(state);
  remember(self, name, g_variant_get_boolean(state));
  self->scene_outdated = true;
  if (self->fitted)
    ha_canvas_fit(self);
  ha_canvas_refresh(self);
}

void ha_canvas_install_options(HaCanvas *self) {
  g_autoptr(GKeyFile) keys = load();
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  for (HaOption option = 0; option < HA_N_OPTIONS; option++) {
    g_autoptr(GError) error = NULL;
    bool kept = g_key_file_get_boolean(keys, GROUP, OPTIONS[option].name, &error);
    self->options[option] = error ? OPTIONS[option].at_first : kept;
    g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(
        OPTIONS[option].name, NULL, g_variant_new_boolean(self->options[option]));
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
  }
  g_signal_connect_object(actions, "action-state-changed", G_CALLBACK(follow_action), self,
                          G_CONNECT_SWAPPED);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "view", G_ACTION_GROUP(actions));
}

void ha_canvas_paint_key(HaCanvas *self, cairo_t *cr, const HaInks *inks) {
  static const double MARGIN = 12;
  ha_scene_paint_key(cr, ha_canvas_get_scene(self), inks,
                     (HaPoint){MARGIN, gtk_widget_get_height(self->area) - MARGIN});
}
