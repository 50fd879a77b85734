#include "app/desk.h"

#include "app/errand.h"
#include "base/i18n.h"

/* Work that ends within this time is left to finish when the model changes, so that charts follow a
 * drag. Slower work gives way to the next, and can be stopped. */
enum { PATIENCE_MILLISECONDS = 300, GAP = 6, TITLE_CHARACTERS = 7 };
static const double STALE_OPACITY = 0.4;

typedef struct {
  const HaDeskTrade *trade;
  gpointer work;
  GCancellable *cancellable;
} Shift;

struct _HaDesk {
  AdwBin parent_instance;
  HaSession *session; /* owned */
  const HaDeskTrade *trade;
  gpointer pane;
  GCancellable *running; /* owned; NULL while idle */
  bool again, slow;
  guint patience;

  GtkListBox *list;
  GtkStack *pages, *views;
  GtkLabel *notice, *title, *text;
  GtkBox *controls;
  GtkWidget *busy, *resume;
};

G_DEFINE_FINAL_TYPE(HaDesk, ha_desk, ADW_TYPE_BIN)

void ha_desk_show_views(HaDesk *self, const char *notice) {
  gtk_label_set_text(self->notice, notice ? notice : "");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->notice), notice);
  gtk_widget_set_visible(GTK_WIDGET(self->notice), notice && *notice);
  gtk_stack_set_visible_child_name(self->pages, "views");
}

void ha_desk_show_message(HaDesk *self, const char *title, const char *text) {
  gtk_label_set_text(self->title, title);
  gtk_label_set_text(self->text, text);
  gtk_widget_hide(self->resume);
  gtk_stack_set_visible_child_name(self->pages, "message");
}

/* The work */

static void set_slow(HaDesk *self, bool slow) {
  self->slow = slow;
  gtk_widget_set_visible(self->busy, slow);
  gtk_widget_set_opacity(GTK_WIDGET(self->pages), slow ? STALE_OPACITY : 1);
}

static void lose_patience(gpointer data) {
  HaDesk *self = data;
  self->patience = 0;
  set_slow(self, true);
  if (self->again)
    g_cancellable_cancel(self->running);
}

static void run_shift(gpointer data) {
  Shift *shift = data;
  shift->trade->run(shift->work, shift->cancellable);
}

static void free_shift(gpointer data) {
  g_autofree Shift *shift = data;
  shift->trade->release(shift->work);
  g_object_unref(shift->cancellable);
}

static void end_shift(gpointer owner, gpointer data) {
  HaDesk *self = owner;
  Shift *shift = data;
  if (!self->session)
    return;
  g_clear_handle_id(&self->patience, g_source_remove);
  g_clear_object(&self->running);
  const bool cancelled = g_cancellable_is_cancelled(shift->cancellable);
  if (!cancelled)
    self->trade->show(self->pane, shift->work);
  if (self->again)
    ha_desk_refresh(self);
  if (!cancelled || !self->running)
    set_slow(self, false);
}

static void drop_work(HaDesk *self) {
  self->again = false;
  g_cancellable_cancel(self->running);
}

void ha_desk_refresh(HaDesk *self) {
  HaStudy *study = self->session ? ha_session_get_study(self->session) : NULL;
  if (!study || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  if (!study->system) {
    drop_work(self);
    ha_desk_show_message(self, _("No Equations Yet"),
                         _("Finish the graph, and mend what Problems lists."));
    return;
  }
  self->again = self->running != NULL;
  if (self->running && !self->patience)
    g_cancellable_cancel(self->running);
  gpointer work = self->running ? NULL : self->trade->plan(self->pane, study);
  if (!work)
    return;
  self->running = g_cancellable_new();
  self->patience = g_timeout_add_once(PATIENCE_MILLISECONDS, lose_patience, self);
  Shift *shift = g_new(Shift, 1);
  *shift = (Shift){self->trade, work, g_object_ref(self->running)};
  ha_errand_send(run_shift, shift, free_shift, self, end_shift);
}

static void stop(HaDesk *self) {
  drop_work(self);
  set_slow(self, false);
  ha_desk_show_message(self, _("Stopped"), "");
  gtk_widget_show(self->resume);
}

/* Views and controls */

static void pick_view(HaDesk *self, GtkListBoxRow *row) {
  if (!row || !self->session)
    return;
  const char *title = gtk_label_get_text(GTK_LABEL(gtk_list_box_row_get_child(row)));
  gtk_stack_set_visible_child_name(self->views, title);
  ha_desk_refresh(self);
}

void ha_desk_add_view(HaDesk *self, const char *title, GtkWidget *view) {
  GtkWidget *viewport =
      g_object_new(GTK_TYPE_VIEWPORT, "child", view, "scroll-to-focus", TRUE, NULL);
  gtk_stack_add_named(self->views, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, NULL),
                      title);
  gtk_list_box_append(self->list,
                      g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL));
  if (!gtk_list_box_get_selected_row(self->list))
    gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, 0));
}

HaDiagramView *ha_desk_add_chart(HaDesk *self, const char *title, const char *label) {
  GtkWidget *chart = ha_diagram_view_new();
  gtk_accessible_update_property(GTK_ACCESSIBLE(chart), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  ha_desk_add_view(self, title, chart);
  return HA_DIAGRAM_VIEW(chart);
}

guint ha_desk_get_view(HaDesk *self) {
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  return row ? gtk_list_box_row_get_index(row) : 0;
}

GtkWidget *ha_desk_add_control(HaDesk *self, const char *title, GtkWidget *control) {
  GtkWidget *row = control;
  if (title) {
    row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, GAP);
    gtk_box_append(GTK_BOX(row),
                   g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "width-chars",
                                TITLE_CHARACTERS, "mnemonic-widget", control, NULL));
    gtk_box_append(GTK_BOX(row), control);
    gtk_widget_set_hexpand(control, TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   -1);
  }
  gtk_box_append(self->controls, row);
  return row;
}

static void ha_desk_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ha_desk_parent_class)->map(widget);
  ha_desk_refresh(HA_DESK(widget));
}

static void ha_desk_unmap(GtkWidget *widget) {
  drop_work(HA_DESK(widget));
  GTK_WIDGET_CLASS(ha_desk_parent_class)->unmap(widget);
}

static void ha_desk_dispose(GObject *object) {
  HaDesk *self = HA_DESK(object);
  drop_work(self);
  g_clear_handle_id(&self->patience, g_source_remove);
  g_clear_object(&self->running);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ha_desk_parent_class)->dispose(object);
}

static void ha_desk_class_init(HaDeskClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_desk_dispose;
  widget_class->map = ha_desk_map;
  widget_class->unmap = ha_desk_unmap;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/halfarrow/Halfarrow/ui/desk.ui");
  gtk_widget_class_bind_template_child(widget_class, HaDesk, list);
  gtk_widget_class_bind_template_child(widget_class, HaDesk, pages);
  gtk_widget_class_bind_template_child(widget_class, HaDesk, views);
  gtk_widget_class_bind_template_child(widget_class, HaDesk, notice);
  gtk_widget_class_bind_template_child(widget_class, HaDesk, title);
  gtk_widget_class_bind_template_child(widget_class, HaDesk, text);
  gtk_widget_class_bind_template_child(widget_class, HaDesk, controls);
  gtk_widget_class_bind_template_child(widget_class, HaDesk, busy);
  gtk_widget_class_bind_template_child(widget_class, HaDesk, resume);
  gtk_widget_class_bind_template_callback(widget_class, pick_view);
  gtk_widget_class_bind_template_callback(widget_class, stop);
  gtk_widget_class_bind_template_callback(widget_class, ha_desk_refresh);
}

static void ha_desk_init(HaDesk *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

HaDesk *ha_desk_new(HaSession *session, const HaDeskTrade *trade, gpointer pane) {
  HaDesk *self = g_object_new(HA_TYPE_DESK, NULL);
  self->session = g_object_ref(session);
  self->trade = trade;
  self->pane = pane;
  g_signal_connect_object(session, "study-changed", G_CALLBACK(ha_desk_refresh), self,
                          G_CONNECT_SWAPPED);
  return self;
}
