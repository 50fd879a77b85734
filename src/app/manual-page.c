#include "app/manual-page.h"

enum { WIDEST = 860, ROOM_ABOVE_TARGET = 12 };

struct _HaManualPage {
  AdwBin parent_instance;
  GtkScrolledWindow *scroller;
  GtkWidget *clamp;
  GPtrArray *labels;          /* borrowed, in reading order */
  GtkWidget *marked, *target; /* among them, or NULL */
};

G_DEFINE_FINAL_TYPE(HaManualPage, ha_manual_page, ADW_TYPE_BIN)

static guint link_signal;

gboolean ha_manual_text_holds(const char *text, const char *words) {
  g_autofree char *folded_text = g_utf8_casefold(text, -1);
  g_autofree char *folded_words = g_utf8_casefold(words, -1);
  return strstr(folded_text, folded_words) != NULL;
}

static gboolean follow_link(HaManualPage *self, const char *target) {
  if (g_uri_peek_scheme(target))
    return FALSE;
  g_signal_emit(self, link_signal, 0, target);
  return TRUE;
}

static void gather_labels(GPtrArray *labels, GtkWidget *parent) {
  for (GtkWidget *child = gtk_widget_get_first_child(parent); child;
       child = gtk_widget_get_next_sibling(child)) {
    if (GTK_IS_LABEL(child))
      g_ptr_array_add(labels, child);
    else
      gather_labels(labels, child);
  }
}

void ha_manual_page_load(HaManualPage *self, const char *name) {
  g_autofree char *path = g_strconcat(HA_MANUAL_RESOURCES, name, ".ui", NULL);
  g_autoptr(GtkBuilderScope) scope = gtk_builder_cscope_new();
  gtk_builder_cscope_add_callback_symbol(GTK_BUILDER_CSCOPE(scope), "follow_link",
                                         G_CALLBACK(follow_link));
  g_autoptr(GtkBuilder) builder = gtk_builder_new();
  gtk_builder_set_scope(builder, scope);
  gtk_builder_set_current_object(builder, G_OBJECT(self));
  g_autoptr(GError) error = NULL;
  if (!gtk_builder_add_from_resource(builder, path, &error)) {
    g_critical("%s", error->message);
    return;
  }
  GtkWidget *page = GTK_WIDGET(gtk_builder_get_object(builder, "page"));
  gtk_widget_add_css_class(page, "manual-page");
  self->marked = self->target = NULL;
  g_ptr_array_set_size(self->labels, 0);
  gather_labels(self->labels, page);
  adw_clamp_set_child(ADW_CLAMP(self->clamp), page);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

/* A page that has just been loaded has no places until it is laid out. */
static gboolean scroll_once_laid_out(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  HaManualPage *self = HA_MANUAL_PAGE(widget);
  if (self->target && gtk_widget_get_height(self->target) == 0)
    return G_SOURCE_CONTINUE;
  graphene_rect_t bounds;
  if (self->target && gtk_widget_compute_bounds(self->target, self->clamp, &bounds))
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller),
                             bounds.origin.y - ROOM_ABOVE_TARGET);
  self->target = NULL;
  return G_SOURCE_REMOVE;
}

static void scroll_to(HaManualPage *self, GtkWidget *label) {
  self->target = label;
  gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_once_laid_out, NULL, NULL);
}

void ha_manual_page_show_heading(HaManualPage *self, const char *anchor) {
  for (guint i = 0; i < self->labels->len; i++)
    if (g_str_equal(gtk_widget_get_name(self->labels->pdata[i]), anchor)) {
      scroll_to(self, self->labels->pdata[i]);
      return;
    }
}

void ha_manual_page_find(HaManualPage *self, const char *words, gboolean next) {
  guint first = 0;
  if (next && g_ptr_array_find(self->labels, self->marked, &first))
    first++;
  if (self->marked)
    gtk_widget_remove_css_class(g_steal_pointer(&self->marked), "manual-match");
  for (guint i = 0; *words && i < self->labels->len; i++) {
    GtkWidget *label = self->labels->pdata[(first + i) % self->labels->len];
    if (ha_manual_text_holds(gtk_label_get_text(GTK_LABEL(label)), words)) {
      self->marked = label;
      gtk_widget_add_css_class(label, "manual-match");
      scroll_to(self, label);
      return;
    }
  }
}

static gboolean ha_manual_page_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(HA_MANUAL_PAGE(widget)->scroller));
}

static void ha_manual_page_finalize(GObject *object) {
  g_ptr_array_unref(HA_MANUAL_PAGE(object)->labels);
  G_OBJECT_CLASS(ha_manual_page_parent_class)->finalize(object);
}

static void ha_manual_page_class_init(HaManualPageClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_manual_page_finalize;
  GTK_WIDGET_CLASS(class)->grab_focus = ha_manual_page_grab_focus;
  link_signal = g_signal_new("link", HA_TYPE_MANUAL_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ha_manual_page_init(HaManualPage *self) {
  self->labels = g_ptr_array_new();
  self->clamp =
      g_object_new(ADW_TYPE_CLAMP, "maximum-size", WIDEST, "tightening-threshold", WIDEST, NULL);
  /* At their least height, pictures would have none. */
  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", self->clamp, "vscroll-policy",
                                     GTK_SCROLL_NATURAL, "scroll-to-focus", TRUE, NULL);
  self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                                GTK_POLICY_NEVER, NULL);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->scroller));
}
