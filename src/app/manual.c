#include "app/manual.h"

#include "app/manual-page.h"

/* The fields of a line of the resource "contents". */
enum { NAME, TITLE, WORDS, FIELD_COUNT };

struct _HaManual {
  AdwWindow parent_instance;
  GtkListBox *list;
  GtkEditable *search;
  HaManualPage *page;
  GPtrArray *contents; /* the fields of each row's page */
  GArray *trail;       /* the numbers of the pages visited, the one on show last */
};

G_DEFINE_FINAL_TYPE(HaManual, ha_manual, ADW_TYPE_WINDOW)

static const char *field(HaManual *self, int page, int which) {
  return ((char **)self->contents->pdata[page])[which];
}

static int page_on_show(HaManual *self) {
  return self->trail->len ? g_array_index(self->trail, int, self->trail->len - 1) : -1;
}

static void select_page(HaManual *self, int page) {
  gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, page));
}

static void load_selected(HaManual *self, GtkListBoxRow *row) {
  int page = row ? gtk_list_box_row_get_index(row) : -1;
  if (page < 0 || page == page_on_show(self))
    return;
  g_array_append_val(self->trail, page);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "manual.back", self->trail->len > 1);
  ha_manual_page_load(self->page, field(self, page, NAME));
  ha_manual_page_find(self->page, gtk_editable_get_text(self->search), FALSE);
}

static void go_back(GtkWidget *widget, const char *action, GVariant *parameter) {
  HaManual *self = HA_MANUAL(widget);
  int page = g_array_index(self->trail, int, self->trail->len - 2);
  g_array_set_size(self->trail, self->trail->len - 2);
  select_page(self, page);
}

static void open_link(HaManual *self, const char *target) {
  /* The target belongs to a label, which goes with its page. */
  g_auto(GStrv) parts = g_strsplit(target, "#", 2);
  gtk_widget_grab_focus(GTK_WIDGET(self->page));
  gtk_editable_set_text(self->search, "");
  for (int page = 0; page < (int)self->contents->len; page++) {
    g_autofree char *file = g_strconcat(field(self, page, NAME), ".md", NULL);
    if (g_str_equal(file, parts[0]))
      select_page(self, page);
  }
  if (parts[1])
    ha_manual_page_show_heading(self->page, parts[1]);
}

static gboolean matches(HaManual *self, int page) {
  return ha_manual_text_holds(field(self, page, WORDS), gtk_editable_get_text(self->search));
}

static gboolean row_matches(GtkListBoxRow *row, gpointer self) {
  return matches(self, gtk_list_box_row_get_index(row));
}

static void search_anew(HaManual *self) {
  gtk_list_box_invalidate_filter(self->list);
  for (int page = 0; page < (int)self->contents->len && !matches(self, page_on_show(self)); page++)
    if (matches(self, page))
      select_page(self, page);
  ha_manual_page_find(self->page, gtk_editable_get_text(self->search), FALSE);
}

static void search_on(HaManual *self) {
  ha_manual_page_find(self->page, gtk_editable_get_text(self->search), TRUE);
}

static void stop_search(HaManual *self) {
  gtk_editable_set_text(self->search, "");
  gtk_widget_grab_focus(GTK_WIDGET(self->page));
}

static void start_search(GtkWidget *widget, const char *action, GVariant *parameter) {
  gtk_widget_grab_focus(GTK_WIDGET(HA_MANUAL(widget)->search));
}

static void list_pages(HaManual *self) {
  g_autoptr(GBytes) bytes = g_resources_lookup_data(HA_MANUAL_RESOURCES "contents", 0, NULL);
  g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(bytes, NULL), "\n", -1);
  for (char **line = lines; *line && **line; line++) {
    char **fields = g_strsplit(*line, "\t", FIELD_COUNT);
    g_ptr_array_add(self->contents, fields);
    gtk_list_box_append(self->list, g_object_new(GTK_TYPE_LABEL, "label", fields[TITLE], "xalign",
                                                 0.0, "wrap", TRUE, NULL));
  }
  gtk_list_box_set_filter_func(self->list, row_matches, self, NULL);
}

static void ha_manual_finalize(GObject *object) {
  HaManual *self = HA_MANUAL(object);
  g_ptr_array_unref(self->contents);
  g_array_unref(self->trail);
  G_OBJECT_CLASS(ha_manual_parent_class)->finalize(object);
}

static void ha_manual_class_init(HaManualClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_manual_finalize;
  g_type_ensure(HA_TYPE_MANUAL_PAGE);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/manual.ui");
  gtk_widget_class_bind_template_child(widget_class, HaManual, list);
  gtk_widget_class_bind_template_child(widget_class, HaManual, search);
  gtk_widget_class_bind_template_child(widget_class, HaManual, page);
  gtk_widget_class_bind_template_callback(widget_class, load_selected);
  gtk_widget_class_bind_template_callback(widget_class, open_link);
  gtk_widget_class_bind_template_callback(widget_class, search_anew);
  gtk_widget_class_bind_template_callback(widget_class, search_on);
  gtk_widget_class_bind_template_callback(widget_class, stop_search);
  gtk_widget_class_install_action(widget_class, "manual.back", NULL, go_back);
  gtk_widget_class_install_action(widget_class, "manual.search", NULL, start_search);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Left, GDK_ALT_MASK, "manual.back",
                                      NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "manual.search",
                                      NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ha_manual_init(HaManual *self) {
  self->contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  self->trail = g_array_new(FALSE, FALSE, sizeof(int));
  gtk_widget_init_template(GTK_WIDGET(self));
  list_pages(self);
  select_page(self, 0);
  gtk_widget_grab_focus(GTK_WIDGET(self->page));
}

void ha_manual_present(GtkApplication *application) {
  for (GList *item = gtk_application_get_windows(application); item; item = item->next)
    if (HA_IS_MANUAL(item->data)) {
      gtk_window_present(item->data);
      return;
    }
  GtkWindow *manual = g_object_new(HA_TYPE_MANUAL, "application", application, NULL);
  /* In a group of its own, it can be read while a dialog waits for an answer. */
  g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
  gtk_window_group_add_window(group, manual);
  gtk_window_present(manual);
}
