#include "app/diagram-view-private.h"

#include "app/export-chooser.h"
#include "app/picture-export.h"
#include "app/window.h"
#include "base/i18n.h"
#include "draw/chart-paint.h"

enum { BUTTON_COLUMN = 36, LEAST_WIDTH = 240 };

G_DEFINE_FINAL_TYPE(HaDiagramView, ha_diagram_view, GTK_TYPE_WIDGET)

static void forget_drawing(HaDiagramView *self) {
  g_clear_pointer(&self->layout, ha_diagram_layout_free);
  g_clear_pointer(&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

const HaDiagramLayout *ha_diagram_view_get_layout(HaDiagramView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  if (!self->layout && self->diagram)
    self->layout =
        ha_diagram_layout_new(self->diagram, self->zoom, gtk_widget_get_pango_context(widget),
                              MAX(gtk_widget_get_width(widget), LEAST_WIDTH) - BUTTON_COLUMN,
                              gtk_widget_get_height(widget));
  return self->layout;
}

void ha_diagram_view_reset_zoom(HaDiagramView *self) {
  g_clear_pointer(&self->zoom, g_free);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "diagram.reset", FALSE);
  forget_drawing(self);
}

void ha_diagram_view_zoom(HaDiagramView *self, HaRange x, guint panel, HaRange y) {
  if (!self->zoom)
    self->zoom = g_new0(HaRange, ha_diagram_n_panels(self->diagram) + 1);
  if (x.low < x.high)
    self->zoom[0] = x;
  if (y.low < y.high)
    self->zoom[panel + 1] = y;
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "diagram.reset", TRUE);
  forget_drawing(self);
}

void ha_diagram_view_set_diagram(HaDiagramView *self, HaDiagram *diagram) {
  g_autoptr(HaDiagram) before = self->diagram;
  self->diagram = diagram && ha_diagram_n_panels(diagram) > 0 ? ha_diagram_ref(diagram) : NULL;
  if (!before || !self->diagram || !ha_diagram_has_same_axes(before, self->diagram)) {
    self->drag = HA_DIAGRAM_AT_REST;
    self->box.width = 0;
    ha_diagram_view_reset_zoom(self);
  }
  forget_drawing(self);
  gtk_widget_set_focusable(GTK_WIDGET(self), self->diagram != NULL);
  if (self->button)
    gtk_widget_set_visible(self->button, self->diagram != NULL);
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

HaDiagram *ha_diagram_view_get_diagram(HaDiagramView *self) {
  return self->diagram;
}

HaPicture *ha_diagram_view_picture(HaDiagramView *self) {
  return self->diagram ? ha_picture_of_diagram(self->diagram, self->zoom) : NULL;
}

/* Commands */

static HaSession *session_of(GtkWindow *window) {
  while (window && !HA_IS_WINDOW(window))
    window = gtk_window_get_transient_for(window);
  return window ? ha_window_get_session(HA_WINDOW(window)) : NULL;
}

static void copy(GtkWidget *widget, const char *action, GVariant *parameter) {
  HaSession *session = session_of(GTK_WINDOW(gtk_widget_get_root(widget)));
  g_autoptr(HaPicture) picture = ha_diagram_view_picture(HA_DIAGRAM_VIEW(widget));
  if (picture && session)
    ha_picture_copy(picture, widget, session, _("Copied the chart as a picture"));
}

static void save(GtkWindow *window, const char *path, const char *name, gpointer picture) {
  ha_picture_save(picture, HA_PICTURE_SVG, path, name, window, session_of(window));
}

static void export(GtkWidget *widget, const char *action, GVariant *parameter) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
  HaDiagramView *self = HA_DIAGRAM_VIEW(widget);
  /* Translators: part of a file's name, as in cart-chart.svg. */
  g_autofree char *suffix = g_strconcat("-", _("chart"), ".svg", NULL);
  if (self->diagram && session_of(window))
    ha_export_choose(window, session_of(window),
                     (HaExportQuestion){.title = _("Export Chart as SVG, PDF or PNG"),
                                        .suffix = suffix,
                                        .take = save,
                                        .data = ha_diagram_view_picture(self),
                                        .clear = (GDestroyNotify)ha_picture_free});
}

static void reset(GtkWidget *widget, const char *action, GVariant *parameter) {
  ha_diagram_view_reset_zoom(HA_DIAGRAM_VIEW(widget));
}

static GtkWidget *new_menu_button(void) {
  g_autoptr(GMenu) menu = g_menu_new();
  g_menu_append(menu, _("_Reset Zoom"), "diagram.reset");
  g_menu_append(menu, _("_Copy as Picture"), "diagram.copy");
  g_menu_append(menu, _("_Export Picture…"), "diagram.export");
  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "menu-model", menu,
                   "has-frame", FALSE, "visible", FALSE, "tooltip-text", _("Chart Menu"), NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Chart Menu"), -1);
  return button;
}

/* The widget */

static void ha_diagram_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                    int *minimum, int *natural, int *minimum_baseline,
                                    int *natural_baseline) {
  const HaDiagram *diagram = HA_DIAGRAM_VIEW(widget)->diagram;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = LEAST_WIDTH;
  else
    *minimum = diagram ? ha_diagram_least_height(diagram, gtk_widget_get_pango_context(widget)) : 0;
  *natural = *minimum;
}

static void ha_diagram_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  HaDiagramView *self = HA_DIAGRAM_VIEW(widget);
  forget_drawing(self);
  GtkRequisition size;
  gtk_widget_get_preferred_size(self->button, NULL, &size);
  gtk_widget_size_allocate(
      self->button, &(GtkAllocation){width - BUTTON_COLUMN, HA_CHART_GAP, size.width, size.height},
      -1);
}

static void paint(GtkWidget *widget, cairo_t *cr) {
  ha_diagram_draw(ha_diagram_view_get_layout(HA_DIAGRAM_VIEW(widget)), cr, ha_style_is_dark());
}

static void ha_diagram_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HaDiagramView *self = HA_DIAGRAM_VIEW(widget);
  if (!self->diagram)
    return;
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
  if (!self->picture)
    self->picture = ha_paint_once(widget, paint);
  if (self->picture)
    gtk_snapshot_append_node(snapshot, self->picture);
  const HaDiagramLayout *layout = ha_diagram_view_get_layout(self);
  HaDiagramPick pick;
  if (self->box.width > 0) {
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    ha_paint_zoom_box(cr, ha_style_is_dark(), self->box);
    cairo_destroy(cr);
  } else if (self->drag != HA_DIAGRAM_PANNING &&
             ha_diagram_pick(layout, self->pointer_x, self->pointer_y, &pick)) {
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    ha_diagram_draw_pick(layout, cr, ha_style_is_dark(), &pick);
    cairo_destroy(cr);
  }
  GTK_WIDGET_CLASS(ha_diagram_view_parent_class)->snapshot(widget, snapshot);
}

static void ha_diagram_view_dispose(GObject *object) {
  HaDiagramView *self = HA_DIAGRAM_VIEW(object);
  g_clear_pointer(&self->button, gtk_widget_unparent);
  G_OBJECT_CLASS(ha_diagram_view_parent_class)->dispose(object);
}

static void ha_diagram_view_finalize(GObject *object) {
  HaDiagramView *self = HA_DIAGRAM_VIEW(object);
  g_clear_pointer(&self->layout, ha_diagram_layout_free);
  g_clear_pointer(&self->diagram, ha_diagram_unref);
  g_clear_pointer(&self->picture, gsk_render_node_unref);
  g_free(self->zoom);
  G_OBJECT_CLASS(ha_diagram_view_parent_class)->finalize(object);
}

static void ha_diagram_view_class_init(HaDiagramViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_diagram_view_dispose;
  G_OBJECT_CLASS(class)->finalize = ha_diagram_view_finalize;
  widget_class->measure = ha_diagram_view_measure;
  widget_class->size_allocate = ha_diagram_view_size_allocate;
  widget_class->snapshot = ha_diagram_view_snapshot;
  gtk_widget_class_set_css_name(widget_class, "charts");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action(widget_class, "diagram.copy", NULL, copy);
  gtk_widget_class_install_action(widget_class, "diagram.export", NULL, export);
  gtk_widget_class_install_action(widget_class, "diagram.reset", NULL, reset);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "diagram.copy",
                                      NULL);
  g_signal_new("picked", HA_TYPE_DIAGRAM_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, G_TYPE_POINTER);
}

static void ha_diagram_view_init(HaDiagramView *self) {
  self->pointer_x = self->pointer_y = NAN;
  self->button = new_menu_button();
  gtk_widget_set_parent(self->button, GTK_WIDGET(self));
  ha_diagram_view_add_controllers(self);
  ha_watch_painting(GTK_WIDGET(self), G_CALLBACK(forget_drawing));
}

GtkWidget *ha_diagram_view_new(void) {
  return g_object_new(HA_TYPE_DIAGRAM_VIEW, NULL);
}
