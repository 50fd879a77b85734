#include "app/application.h"

#include "app/manual.h"
#include "app/popover-mends.h"
#include "app/window.h"
#include "base/i18n.h"

#include <stdlib.h>

struct _HaApplication {
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE(HaApplication, ha_application, ADW_TYPE_APPLICATION)

/* Each window with unsaved work asks its own question, and the program ends with the last one. */
static void quit(GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_autolist(GtkWindow) windows =
      g_list_copy_deep(gtk_application_get_windows(self), (GCopyFunc)(GCallback)g_object_ref, NULL);
  for (GList *item = windows; item; item = item->next)
    gtk_window_close(item->data);
}

static void show_about(GSimpleAction *action, GVariant *parameter, gpointer self) {
  /* clang-format off */
  adw_show_about_window(gtk_application_get_active_window(self),
      "application-name", _("Halfarrow"),
      "application-icon", HA_APPLICATION_ID,
      "version", HA_VERSION,
      "developer-name", _("The Halfarrow authors"),
      "comments", _("Draw a bond graph, and see its causality, its equations and its response "
                    "as you draw."),
      "copyright", _("© 2026 The Halfarrow authors"),
      "license-type", GTK_LICENSE_MIT_X11,
      NULL);
  /* clang-format on */
}

static void show_manual(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ha_manual_present(self);
}

static void install_actions(GtkApplication *self) {
  static const GActionEntry actions[] = {
      {.name = "quit", .activate = quit},
      {.name = "about", .activate = show_about},
      {.name = "manual", .activate = show_manual},
  };
  static const struct {
    const char *action, *keys[3];
  } shortcuts[] = {
      {"app.quit", {"<Control>q"}},
      {"app.manual", {"F1"}},
      {"window.close", {"<Control>w"}},
      {"win.new", {"<Control>n"}},
      {"win.open", {"<Control>o"}},
      {"win.save", {"<Control>s"}},
      {"win.save-as", {"<Control><Shift>s"}},
      {"win.export-csv", {"<Control>e"}},
      {"win.export-csv-with-options", {"<Control><Shift>e"}},
      {"win.print", {"<Control>p"}},
      {"win.undo", {"<Control>z"}},
      {"win.redo", {"<Control><Shift>z", "<Control>y"}},
      {"win.show-pane::plots", {"<Alt>1"}},
      {"win.show-pane::equations", {"<Alt>2"}},
      {"win.show-pane::causality", {"<Alt>3"}},
      {"win.show-pane::problems", {"<Alt>4"}},
      {"win.show-pane::text", {"<Alt>5"}},
      {"win.show-pane::power", {"<Alt>6"}},
      {"win.show-pane::analysis", {"<Alt>7"}},
      {"win.show-pane::solvers", {"<Alt>8"}},
      {"win.show-pane::studies", {"<Alt>9"}},
      {"win.real-time", {"<Control>F5"}},
      {"win.show-sidebar", {"F9"}},
      {"win.show-lower-pane", {"<Control>F9"}},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    gtk_application_set_accels_for_action(self, shortcuts[i].action, shortcuts[i].keys);
}

static void follow_contrast(AdwStyleManager *manager, GParamSpec *property, gpointer sheet) {
  GdkDisplay *display = gdk_display_get_default();
  gtk_style_context_remove_provider_for_display(display, sheet);
  if (adw_style_manager_get_high_contrast(manager))
    gtk_style_context_add_provider_for_display(display, sheet,
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}

/* Old libadwaita has no media queries, and new libadwaita warns of a style-hc.css. */
static void watch_contrast(GApplication *application) {
  GtkCssProvider *sheet = gtk_css_provider_new();
  g_object_set_data_full(G_OBJECT(application), "high-contrast", sheet, g_object_unref);
  gtk_css_provider_load_from_resource(sheet, "/org/halfarrow/Halfarrow/high-contrast.css");
  AdwStyleManager *manager = adw_style_manager_get_default();
  g_signal_connect_object(manager, "notify::high-contrast", G_CALLBACK(follow_contrast), sheet, 0);
  follow_contrast(manager, NULL, sheet);
}

static void ha_application_startup(GApplication *application) {
  G_APPLICATION_CLASS(ha_application_parent_class)->startup(application);
  gtk_window_set_default_icon_name(HA_APPLICATION_ID);
  watch_contrast(application);
  ha_mend_popovers();
  install_actions(GTK_APPLICATION(application));
}

static void ha_application_activate(GApplication *application) {
  HaWindow *window = ha_window_new(GTK_APPLICATION(application));
  gtk_window_present(GTK_WINDOW(window));
  ha_window_offer_drafts(window);
}

static void ha_application_open(GApplication *application, GFile **files, int count,
                                const char *hint) {
  GtkApplication *self = GTK_APPLICATION(application);
  GtkWindow *active = gtk_application_get_active_window(self);
  HaWindow *window = HA_IS_WINDOW(active) ? HA_WINDOW(active) : ha_window_new(self);
  for (int i = 0; i < count; i++)
    ha_window_open(window, files[i]);
  active = gtk_application_get_active_window(self);
  ha_window_offer_drafts(HA_IS_WINDOW(active) ? HA_WINDOW(active) : window);
}

static int ha_application_handle_local_options(GApplication *application, GVariantDict *options) {
  const int carry_on = -1;
  if (!g_variant_dict_contains(options, "version"))
    return carry_on;
  g_print("halfarrow %s\n", HA_VERSION);
  return EXIT_SUCCESS;
}

static void ha_application_class_init(HaApplicationClass *class) {
  GApplicationClass *application_class = G_APPLICATION_CLASS(class);
  application_class->startup = ha_application_startup;
  application_class->activate = ha_application_activate;
  application_class->open = ha_application_open;
  application_class->handle_local_options = ha_application_handle_local_options;
}

static void ha_application_init(HaApplication *self) {
  GApplication *application = G_APPLICATION(self);
  g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                _("Show the version and exit"), NULL);
  g_application_set_option_context_parameter_string(application, _("[FILE…]"));
  g_application_set_option_context_summary(
      application, _("Draw a bond graph and watch it simulate. A FILE that does not exist yet is a "
                     "new model,\nto be saved there. For scripts, see halfarrow-cli --help."));
}

HaApplication *ha_application_new(void) {
  g_set_application_name(_("Halfarrow"));
  return g_object_new(HA_TYPE_APPLICATION, "application-id", HA_APPLICATION_ID, "flags",
                      G_APPLICATION_HANDLES_OPEN, NULL);
}
