/* The X server, the application's life, and waiting. */
#define _GNU_SOURCE /* for nftw() */

#include "harness.h"

#include "app/application.h"
#include "chooser-leaks.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

/* Only a test that is going to fail waits this long. */
static const gint64 PATIENCE = 40 * G_TIME_SPAN_SECOND;
enum { POLL_MICROSECONDS = 2000, MOST_OPEN_FOLDERS = 16 };

static HaApplication *application;
static GPid server;
static char *folder;

static void end_with_parent(gpointer data) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* The server picks a free display, and prints its number once it is ready. Keys must not repeat
 * when a busy machine is slow to release them. */
static void start_server(void) {
  const char *command[] = {"Xvfb",     "-displayfd",  "1",         "-screen",
                           "0",        "1440x900x24", "-nolisten", "tcp",
                           "-noreset", "-ardelay",    "100000",    NULL};
  g_autoptr(GError) error = NULL;
  int output;
  g_spawn_async_with_pipes(NULL, (char **)command, NULL,
                           G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                               G_SPAWN_STDERR_TO_DEV_NULL,
                           end_with_parent, NULL, &server, NULL, &output, NULL, &error);
  g_assert_no_error(error);
  g_autoptr(GString) display = g_string_new(":");
  for (char digit; read(output, &digit, 1) == 1 && digit != '\n';)
    g_string_append_c(display, digit);
  close(output);
  g_assert_cmpstr(display->str, !=, ":");
  g_setenv("DISPLAY", display->str, TRUE);
}

/* Keeps the tests away from the desktop, the files and the settings of whoever runs them. */
static void isolate(void) {
  static const char *const settings[][2] = {
      {"GDK_BACKEND", "x11"},
      {"GDK_DISABLE", "gl,vulkan"},
      {"GDK_SCALE", "1"},
      {"GSK_RENDERER", "cairo"},
      {"GTK_A11Y", "none"},
      {"GTK_IM_MODULE", "gtk-im-context-simple"},
      {"GSETTINGS_BACKEND", "memory"},
      {"GIO_USE_VFS", "local"},
      {"GIO_USE_VOLUME_MONITOR", "unix"},
      {"ADW_DISABLE_PORTAL", "1"},
      {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
      {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"},
      {"LC_ALL", "C.UTF-8"},
  };
  static const char *const homes[] = {"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                      "XDG_STATE_HOME"};
  for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
    g_setenv(settings[i][0], settings[i][1], TRUE);
  if (!GTK_CHECK_VERSION(4, 16, 0))
    g_setenv("GDK_DEBUG", "gl-disable", TRUE);
  folder = g_dir_make_tmp("halfarrow-XXXXXX", NULL);
  g_assert_nonnull(folder);
  for (gsize i = 0; i < G_N_ELEMENTS(homes); i++)
    g_setenv(homes[i], folder, TRUE);
  g_setenv("PWD", folder, TRUE);
  g_assert_no_errno(g_chdir(folder));
}

void ha_harness_init(int *argc, char ***argv) {
  isolate();
  setlocale(LC_ALL, "");
  g_test_init(argc, argv, NULL);
  start_server();
  /* The first time that GIO is asked this, it drops what it has read of file types unfreed. */
  g_content_type_get_mime_dirs();
  application = ha_application_new();
  g_autoptr(GError) error = NULL;
  g_application_register(G_APPLICATION(application), NULL, &error);
  g_assert_no_error(error);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
               FALSE, "gtk-font-name", "Cantarell 11", NULL);
  ha_overlook_chooser_leaks();
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  return g_remove(path);
}

int ha_harness_run(void) {
  int status = g_test_run();
  g_clear_object(&application);
  kill(server, SIGTERM);
  waitpid(server, NULL, 0);
  nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  g_free(folder);
  return status;
}

GtkApplication *ha_harness_application(void) {
  return GTK_APPLICATION(application);
}

void ha_harness_wait_a_little(gint64 since, const char *what) {
  if (g_get_monotonic_time() - since > PATIENCE) {
    ha_harness_screenshot("failure");
    g_error("Waited in vain at %s", what);
  }
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(POLL_MICROSECONDS);
}

static void wait_for_frame(GtkWidget *window) {
  if (!gtk_widget_get_mapped(window))
    return;
  g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
  gint64 frame = gdk_frame_clock_get_frame_counter(clock);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  HA_WAIT_UNTIL(!gtk_widget_get_mapped(window) || gdk_frame_clock_get_frame_counter(clock) > frame);
}

void ha_harness_settle(void) {
  /* A run that streams its rows may never let the main loop fall idle. */
  enum { MOST_ITERATIONS = 500 };
  gdk_display_sync(gdk_display_get_default());
  for (int i = 0; i < MOST_ITERATIONS && g_main_context_iteration(NULL, FALSE); i++)
    continue;
  GListModel *windows = gtk_window_get_toplevels();
  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
    wait_for_frame(window);
  }
}

HaStudy *ha_harness_study(HaWindow *window) {
  HaSession *session = ha_window_get_session(window);
  g_assert_nonnull(session);
  HA_WAIT_UNTIL(!ha_session_is_studying(session));
  ha_harness_settle();
  return ha_session_get_study(session);
}

HaWindow *ha_harness_start(void) {
  g_application_activate(G_APPLICATION(application));
  ha_harness_settle();
  return HA_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application)));
}

HaWindow *ha_harness_open(const char *file, const char *text) {
  if (text)
    g_assert_true(g_file_set_contents(file, text, -1, NULL));
  g_autoptr(GFile) location = g_file_new_for_path(file);
  g_application_open(G_APPLICATION(application), &location, 1, "");
  HaWindow *window = HA_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application)));
  ha_harness_study(window);
  return window;
}

static bool has_tooltip_window(GtkWidget *window) {
  for (GtkWidget *child = gtk_widget_get_first_child(window); child;
       child = gtk_widget_get_next_sibling(child))
    if (g_str_equal(G_OBJECT_TYPE_NAME(child), "GtkTooltipWindow"))
      return true;
  return false;
}

/* GTK removes a tooltip after its window is disposed of, and leaks what that makes unless the
 * window is disposed of again. */
static void destroy_window(GtkWindow *window) {
  g_autoptr(GObject) kept =
      has_tooltip_window(GTK_WIDGET(window)) ? g_object_ref(G_OBJECT(window)) : NULL;
  gtk_window_destroy(window);
  if (kept)
    g_object_run_dispose(kept);
}

void ha_harness_close_all(void) {
  GList *windows;
  while ((windows = gtk_application_get_windows(GTK_APPLICATION(application))))
    destroy_window(windows->data);
  ha_harness_settle();
  ha_stop_overlooking_chooser_leaks();
}

void ha_harness_screenshot(const char *name) {
  const char *pictures = g_getenv("HA_SCREENSHOTS");
  if (!pictures)
    return;
  g_autofree char *path = g_strdup_printf("%s/%s.png", pictures, name);
  const char *command[] = {"import", "-window", "root", path, NULL};
  gdk_display_sync(gdk_display_get_default());
  g_assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                             NULL, NULL, NULL));
}
