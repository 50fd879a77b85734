#include "app/name-chooser.h"

enum { MOST_NAMES = 5000, SEARCHED_FROM = 8 };

struct _HaNameChooser {
  AdwBin parent_instance;
  GtkDropDown *list;
  GStrv names;
  char *wish;
  bool filling;
};

G_DEFINE_FINAL_TYPE(HaNameChooser, ha_name_chooser, ADW_TYPE_BIN)

GStrv ha_names_join(GStrv first, GStrv others) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  GStrv lists[] = {first, others};
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
    for (char **name = lists[i]; *name && g_hash_table_size(seen) < MOST_NAMES; name++)
      if (g_hash_table_add(seen, *name))
        g_strv_builder_add(names, *name);
  g_strfreev(first);
  g_strfreev(others);
  return g_strv_builder_end(names);
}

const char *ha_names_pick(char **names, const char *wish) {
  for (char **name = names; *name; name++)
    if (g_strcmp0(*name, wish) == 0)
      return *name;
  return names[0];
}

const char *ha_name_chooser_get_wish(HaNameChooser *self) {
  return self->wish;
}

/* A result that was asked for before the latest wish must not take the choice back. */
void ha_name_chooser_show(HaNameChooser *self, char **names, const char *shown) {
  self->filling = true;
  if (!self->names || !g_strv_equal((const char *const *)names, (const char *const *)self->names)) {
    g_autoptr(GtkStringList) model = gtk_string_list_new((const char *const *)names);
    gtk_drop_down_set_model(self->list, G_LIST_MODEL(model));
    gtk_drop_down_set_enable_search(self->list, g_strv_length(names) >= SEARCHED_FROM);
    gtk_widget_set_sensitive(GTK_WIDGET(self), names[0] != NULL);
    g_strfreev(self->names);
    self->names = g_strdupv(names);
  }
  if (self->wish && g_strv_contains((const char *const *)names, self->wish))
    shown = self->wish;
  for (guint i = 0; names[i]; i++)
    if (g_strcmp0(names[i], shown) == 0)
      gtk_drop_down_set_selected(self->list, i);
  self->filling = false;
}

static void pick(HaNameChooser *self) {
  GtkStringObject *item = gtk_drop_down_get_selected_item(self->list);
  if (self->filling || !item)
    return;
  g_free(self->wish);
  self->wish = g_strdup(gtk_string_object_get_string(item));
  g_signal_emit_by_name(self, "chosen");
}

static void set_up_item(GtkSignalListItemFactory *factory, GtkListItem *item, gpointer ellipsize) {
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                             GPOINTER_TO_INT(ellipsize), NULL));
}

static void bind_item(GtkSignalListItemFactory *factory, GtkListItem *item) {
  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static GtkListItemFactory *new_factory(PangoEllipsizeMode ellipsize) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), GINT_TO_POINTER(ellipsize));
  g_signal_connect(factory, "bind", G_CALLBACK(bind_item), NULL);
  return factory;
}

static void ha_name_chooser_finalize(GObject *object) {
  g_strfreev(HA_NAME_CHOOSER(object)->names);
  g_free(HA_NAME_CHOOSER(object)->wish);
  G_OBJECT_CLASS(ha_name_chooser_parent_class)->finalize(object);
}

static void ha_name_chooser_class_init(HaNameChooserClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_name_chooser_finalize;
  g_signal_new("chosen", HA_TYPE_NAME_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void ha_name_chooser_init(HaNameChooser *self) {
  g_autoptr(GtkListItemFactory) in_button = new_factory(PANGO_ELLIPSIZE_START);
  g_autoptr(GtkListItemFactory) in_list = new_factory(PANGO_ELLIPSIZE_NONE);
  self->list = GTK_DROP_DOWN(
      gtk_drop_down_new(NULL, gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string")));
  gtk_drop_down_set_factory(self->list, in_button);
  gtk_drop_down_set_list_factory(self->list, in_list);
  g_signal_connect_object(self->list, "notify::selected", G_CALLBACK(pick), self,
                          G_CONNECT_SWAPPED);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->list));
}

HaNameChooser *ha_name_chooser_new(const char *label) {
  HaNameChooser *self = g_object_new(HA_TYPE_NAME_CHOOSER, NULL);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->list), label);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                 -1);
  return self;
}
