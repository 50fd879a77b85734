/* Pointer and key events, sent through the X server. */
#include "harness.h"

#include <gdk/x11/gdkx.h>
#include <math.h>

static void run_xdotool(const char *const *arguments) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocess) process = g_subprocess_newv(arguments, G_SUBPROCESS_FLAGS_NONE, &error);
  g_assert_no_error(error);
  /* The window works meanwhile, as it does between a user's keys. */
  HA_WAIT_UNTIL(!g_subprocess_get_identifier(process));
  g_subprocess_wait_check(process, NULL, &error);
  g_assert_no_error(error);
  ha_harness_settle();
}

void ha_harness_xdotool(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *words = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *line = g_strconcat("xdotool ", words, NULL);
  g_auto(GStrv) command = g_strsplit(line, " ", -1);
  run_xdotool((const char *const *)command);
}

static unsigned long x_window_of(gpointer native) {
  return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

/* There is no window manager to do this. */
static void bring_to_front(GtkWidget *widget) {
  g_assert_nonnull(widget);
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
  GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
  HA_WAIT_UNTIL(gdk_surface_get_mapped(surface));
  Window focus;
  int revert_to;
  XGetInputFocus(gdk_x11_display_get_xdisplay(gdk_display_get_default()), &focus, &revert_to);
  if (focus != x_window_of(window))
    ha_harness_xdotool("windowraise %lu windowfocus %lu", x_window_of(window), x_window_of(window));
}

void ha_harness_keys(gpointer widget, const char *keys) {
  bring_to_front(widget);
  ha_harness_xdotool("key %s", keys);
}

void ha_harness_type(gpointer widget, const char *text) {
  bring_to_front(widget);
  run_xdotool((const char *const[]){"xdotool", "type", "--delay", "2", "--", text, NULL});
}

void ha_harness_point(gpointer widget, double x, double y) {
  bring_to_front(widget);
  GtkNative *native = gtk_widget_get_native(widget);
  double left, top;
  gtk_native_get_surface_transform(native, &left, &top);
  g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y));
  ha_harness_xdotool("mousemove --window %lu %ld %ld", x_window_of(native), lround(left + x),
                     lround(top + y));
}

void ha_harness_click_at(gpointer widget, double x, double y) {
  ha_harness_point(widget, x, y);
  ha_harness_xdotool("mousedown 1 mouseup 1");
}

void ha_harness_click(gpointer widget) {
  g_assert_nonnull(widget);
  ha_harness_click_at(widget, gtk_widget_get_width(widget) / 2.0,
                      gtk_widget_get_height(widget) / 2.0);
}

void ha_harness_drag(gpointer widget, double from_x, double from_y, double to_x, double to_y) {
  ha_harness_point(widget, from_x, from_y);
  ha_harness_xdotool("mousedown 1");
  ha_harness_point(widget, (from_x + to_x) / 2, (from_y + to_y) / 2);
  ha_harness_point(widget, to_x, to_y);
  ha_harness_xdotool("mouseup 1");
}

void ha_harness_choose_file(gpointer window, const char *file) {
  g_autoptr(GtkWindow) dialog = g_object_ref(ha_harness_dialog(window));
  g_autofree char *path = g_canonicalize_filename(file, NULL);
  bool saving =
      gtk_file_chooser_get_action(GTK_FILE_CHOOSER(dialog)) == GTK_FILE_CHOOSER_ACTION_SAVE;
  ha_harness_keys(dialog, saving ? "ctrl+a" : "ctrl+l");
  ha_harness_type(dialog, path);
  GtkWidget *accept = gtk_dialog_get_widget_for_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
  HA_WAIT_UNTIL(gtk_widget_is_sensitive(accept));
  ha_harness_keys(dialog, "Return");
  HA_WAIT_UNTIL(!gtk_widget_get_mapped(GTK_WIDGET(dialog)));
  ha_harness_settle();
}

void ha_harness_answer(gpointer window, const char *label) {
  g_autoptr(GtkWindow) dialog = g_object_ref(ha_harness_dialog(window));
  ha_harness_click(ha_harness_find_label(dialog, label));
  HA_WAIT_UNTIL(!gtk_widget_get_mapped(GTK_WIDGET(dialog)));
  ha_harness_settle();
}
