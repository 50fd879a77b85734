#include "app/popover-mends.h"

#include <gtk/gtk.h>

static const char DEAF_KEY[] = "popover-is-deaf";

/* A popover that has closed may still be sent a made-up motion, after the real one. GTK then takes
 * the pointer to be in it, and the next click is lost. A hook cannot stop a signal, so the
 * popover's handler is blocked until the event after. */
static gboolean drop_stale_motion(GSignalInvocationHint *hint, guint count, const GValue *values,
                                  gpointer data) {
  GdkSurface *surface = g_value_get_object(&values[0]);
  GtkNative *native = GDK_IS_POPUP(surface) ? gtk_native_get_for_surface(surface) : NULL;
  if (!GTK_IS_POPOVER(native))
    return TRUE;
  bool stale = !gtk_widget_get_mapped(GTK_WIDGET(native)) &&
               gdk_event_get_event_type(g_value_peek_pointer(&values[1])) == GDK_MOTION_NOTIFY;
  if (stale == (g_object_get_data(G_OBJECT(surface), DEAF_KEY) != NULL))
    return TRUE;
  (stale ? g_signal_handlers_block_matched : g_signal_handlers_unblock_matched)(
      surface, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA, hint->signal_id, 0, NULL, NULL, native);
  g_object_set_data(G_OBJECT(surface), DEAF_KEY, stale ? surface : NULL);
  return TRUE;
}

/* A menu button's tooltip would come up over its own menu. */
static gboolean hush_tooltip(GSignalInvocationHint *hint, guint count, const GValue *values,
                             gpointer hushed) {
  GtkWidget *widget = g_value_get_object(&values[0]);
  GtkWidget *button = GTK_IS_POPOVER(widget) ? gtk_widget_get_parent(widget) : NULL;
  if (GTK_IS_MENU_BUTTON(button))
    gtk_widget_set_has_tooltip(button, !hushed && gtk_widget_get_tooltip_text(button));
  return TRUE;
}

static void add_hook(GType type, const char *signal, GSignalEmissionHook hook, gpointer data) {
  gpointer class = g_type_class_ref(type);
  g_signal_add_emission_hook(g_signal_lookup(signal, type), 0, hook, data, NULL);
  g_type_class_unref(class);
}

void ha_mend_popovers(void) {
  add_hook(GDK_TYPE_SURFACE, "event", drop_stale_motion, NULL);
  add_hook(GTK_TYPE_WIDGET, "map", hush_tooltip, GINT_TO_POINTER(TRUE));
  add_hook(GTK_TYPE_WIDGET, "unmap", hush_tooltip, NULL);
}
