/* Finding widgets as a user does: by what they show. */
#include "harness.h"

typedef bool (*Matches)(GtkWidget *widget, gconstpointer wanted);

static GtkWidget *find(GtkWidget *widget, Matches matches, gconstpointer wanted) {
  if (!gtk_widget_get_mapped(widget))
    return NULL;
  if (matches(widget, wanted))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    GtkWidget *found = find(child, matches, wanted);
    if (found)
      return found;
  }
  return NULL;
}

static bool has_type(GtkWidget *widget, gconstpointer type) {
  return G_TYPE_CHECK_INSTANCE_TYPE(widget, *(const GType *)type);
}

static bool has_label(GtkWidget *widget, gconstpointer text) {
  return GTK_IS_LABEL(widget) && strcmp(gtk_label_get_text(GTK_LABEL(widget)), text) == 0;
}

static bool shows_text(GtkWidget *widget, gconstpointer part) {
  if (GTK_IS_TEXT(widget))
    return strstr(gtk_editable_get_text(GTK_EDITABLE(widget)), part);
  return GTK_IS_LABEL(widget) && strstr(gtk_label_get_text(GTK_LABEL(widget)), part);
}

static bool has_tooltip(GtkWidget *widget, gconstpointer part) {
  const char *tooltip = gtk_widget_get_tooltip_text(widget);
  return tooltip && strstr(tooltip, part);
}

static bool has_action(GtkWidget *widget, gconstpointer action) {
  return GTK_IS_ACTIONABLE(widget) &&
         g_strcmp0(gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)), action) == 0;
}

gpointer ha_harness_find_type(gpointer root, GType type) {
  return find(root, has_type, &type);
}

gpointer ha_harness_find_label(gpointer root, const char *text) {
  return find(root, has_label, text);
}

gpointer ha_harness_find_text(gpointer root, const char *part) {
  return find(root, shows_text, part);
}

gpointer ha_harness_find_tooltip(gpointer root, const char *part) {
  return find(root, has_tooltip, part);
}

gpointer ha_harness_find_action(gpointer root, const char *action) {
  return find(root, has_action, action);
}

GtkWindow *ha_harness_find_dialog(gpointer parent) {
  GListModel *windows = gtk_window_get_toplevels();
  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
    if (gtk_window_get_transient_for(window) == parent && gtk_widget_get_mapped(GTK_WIDGET(window)))
      return window;
  }
  return NULL;
}

GtkWindow *ha_harness_dialog(gpointer parent) {
  HA_WAIT_UNTIL(ha_harness_find_dialog(parent));
  ha_harness_settle();
  return ha_harness_find_dialog(parent);
}
