#include "app/sliders.h"

#include "app/slider.h"

enum { MOST_WITHOUT_SEARCH = 12 };

struct _HaSliders {
  GtkBox parent_instance;
  HaSession *session; /* owned */
  GListStore *all;    /* of HaSlider, in the file's order; owned */

  GtkEditable *search;
  GtkFilterListModel *matches;
  GtkStringFilter *filter;
  GtkSizeGroup *names;
};

G_DEFINE_FINAL_TYPE(HaSliders, ha_sliders, GTK_TYPE_BOX)

/* Brings the slider there up to date, if it is that value's. */
static bool keep(HaSliders *self, guint position, const HaSlidable *slidable) {
  g_autoptr(HaSlider) slider = g_list_model_get_item(G_LIST_MODEL(self->all), position);
  return ha_slider_update(slider, slidable);
}

/* Only the stretch that differs is replaced: a row that is being dragged must stay. */
static void follow_document(HaSliders *self) {
  g_autoptr(GArray) wanted = ha_slidables_list(ha_session_get_document(self->session));
  const HaSlidable *values = (const HaSlidable *)wanted->data;

  guint first = 0, end = wanted->len, old_end = g_list_model_get_n_items(G_LIST_MODEL(self->all));
  while (first < MIN(end, old_end) && keep(self, first, &values[first]))
    first++;
  while (first < MIN(end, old_end) && keep(self, old_end - 1, &values[end - 1])) {
    end--;
    old_end--;
  }
  g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = first; i < end; i++)
    g_ptr_array_add(added, ha_slider_new(&values[i]));
  if (old_end > first || added->len > 0)
    g_list_store_splice(self->all, first, old_end - first, added->pdata, added->len);

  bool searchable = wanted->len > MOST_WITHOUT_SEARCH;
  if (!searchable && *gtk_editable_get_text(self->search))
    gtk_editable_set_text(self->search, "");
  gtk_widget_set_visible(GTK_WIDGET(self->search), searchable);
  gtk_widget_set_visible(GTK_WIDGET(self), wanted->len > 0);
}

static void set_up_row(HaSliders *self, GtkListItem *row) {
  gtk_list_item_set_activatable(row, FALSE);
  gtk_list_item_set_child(row, ha_slider_row_new(self->session, self->names));
}

static void bind_row(HaSliders *self, GtkListItem *row) {
  ha_slider_row_bind(HA_SLIDER_ROW(gtk_list_item_get_child(row)), gtk_list_item_get_item(row));
}

static void unbind_row(HaSliders *self, GtkListItem *row) {
  ha_slider_row_bind(HA_SLIDER_ROW(gtk_list_item_get_child(row)), NULL);
}

static char *dup_name(HaSlider *slider) {
  return g_strdup(ha_slider_get_name(slider));
}

static void ha_sliders_dispose(GObject *object) {
  HaSliders *self = HA_SLIDERS(object);
  if (self->all)
    gtk_filter_list_model_set_model(self->matches, NULL);
  g_clear_object(&self->all);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ha_sliders_parent_class)->dispose(object);
}

static void ha_sliders_class_init(HaSlidersClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_sliders_dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/sliders.ui");
  gtk_widget_class_bind_template_child(widget_class, HaSliders, search);
  gtk_widget_class_bind_template_child(widget_class, HaSliders, matches);
  gtk_widget_class_bind_template_child(widget_class, HaSliders, filter);
  gtk_widget_class_bind_template_child(widget_class, HaSliders, names);
  gtk_widget_class_bind_template_callback(widget_class, set_up_row);
  gtk_widget_class_bind_template_callback(widget_class, bind_row);
  gtk_widget_class_bind_template_callback(widget_class, unbind_row);
}

static void ha_sliders_init(HaSliders *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GtkExpression) name =
      gtk_cclosure_expression_new(G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK(dup_name), NULL, NULL);
  gtk_string_filter_set_expression(self->filter, name);
  self->all = g_list_store_new(HA_TYPE_SLIDER);
  gtk_filter_list_model_set_model(self->matches, G_LIST_MODEL(self->all));
}

GtkWidget *ha_sliders_new(HaSession *session) {
  HaSliders *self = g_object_new(HA_TYPE_SLIDERS, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "document-changed", G_CALLBACK(follow_document), self,
                          G_CONNECT_SWAPPED);
  follow_document(self);
  return GTK_WIDGET(self);
}
