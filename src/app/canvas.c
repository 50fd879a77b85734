/* The widget, and how it follows the session. */
#include "app/canvas-arranging.h"
#include "app/canvas-strokes.h"

G_DEFINE_FINAL_TYPE(HaCanvas, ha_canvas, ADW_TYPE_BIN)

HaSession *ha_canvas_get_session(HaCanvas *self) {
  return self->session;
}

HaScene *ha_canvas_get_scene(HaCanvas *self) {
  if (self->scene_outdated) {
    g_autoptr(HaScene) previous = self->scene;
    const HaLayer *layer = ha_session_get_layer(self->session);
    self->scene = ha_scene_new((HaSceneSource){
        .document = ha_session_get_document(self->session),
        .scope = ha_session_get_scope(self->session),
        .scope_path = ha_session_get_scope_path(self->session),
        .study = ha_session_get_study(self->session),
        .run_diagnostics = ha_session_get_run_diagnostics(self->session),
        .previous = previous,
        .with_numbers = self->options[HA_OPTION_NUMBERS] || ha_session_wants_numbers(self->session),
        .with_variables = self->options[HA_OPTION_VARIABLES],
        .with_powers = layer->with_powers,
        .without_findings = layer->conceals,
    });
    if (layer->dress)
      layer->dress(layer->data, self->scene);
    self->scene_outdated = false;
    ha_canvas_show_carried(self);
  }
  return self->scene;
}

const HaNode *ha_canvas_only_selected_node(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  return count == 1 ? ha_scene_node(ha_canvas_get_scene(self), ids[0]) : NULL;
}

bool ha_canvas_is_selected(HaCanvas *self, HaId id) {
  return g_hash_table_contains(self->selected, GUINT_TO_POINTER(id));
}

void ha_canvas_refresh(HaCanvas *self) {
  ha_canvas_update_actions(self);
  ha_canvas_update_status(self);
  gtk_widget_queue_draw(self->area);
}

static void forget_menu(HaCanvas *self, GdkFrameClock *clock) {
  self->menu_closing = false;
  g_signal_handlers_disconnect_by_func(clock, forget_menu, self);
}

/* In the frame after a menu closes, GTK 4.8 gives its parent the focus, even if the command that
 * was chosen has put it in an entry. So the canvas takes it now, and declines it then. */
static void follow_menu_closing(HaCanvas *self) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(self));
  if (!clock)
    return;
  gtk_widget_grab_focus(self->area);
  self->menu_closing = true;
  g_signal_connect_object(clock, "after-paint", G_CALLBACK(forget_menu), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

void ha_canvas_show_menu(HaCanvas *self, GMenuModel *menu, HaPoint at) {
  g_clear_pointer(&self->popover, gtk_widget_unparent);
  self->popover = gtk_popover_menu_new_from_model(menu);
  gtk_widget_set_parent(self->popover, GTK_WIDGET(self));
  gtk_widget_set_halign(self->popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow(GTK_POPOVER(self->popover), FALSE);
  gtk_popover_set_pointing_to(GTK_POPOVER(self->popover),
                              &(GdkRectangle){(int)at.x, (int)at.y, 1, 1});
  g_signal_connect_swapped(self->popover, "closed", G_CALLBACK(follow_menu_closing), self);
  gtk_popover_popup(GTK_POPOVER(self->popover));
}

static void outdate_scene(HaCanvas *self) {
  self->scene_outdated = true;
  ha_canvas_refresh(self);
}

static void follow_document(HaCanvas *self) {
  /* The view must not shift under an edit; but one that was never shown has yet to be fitted. */
  self->fitted = self->fitted && gtk_widget_get_width(self->area) == 0;
  outdate_scene(self);
}

static void follow_selection(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  g_hash_table_remove_all(self->selected);
  for (guint i = 0; i < count; i++)
    g_hash_table_add(self->selected, GUINT_TO_POINTER(ids[i]));
  self->nudge_gesture = ha_session_new_gesture(self->session);
  /* What another pane selects is brought into view. */
  if (count > 0 && !gtk_widget_is_focus(self->area))
    ha_canvas_keep_visible(self, ids[0]);
  ha_canvas_refresh(self);
}

static void repaint(HaCanvas *self) {
  gtk_widget_queue_draw(self->area);
}

static void follow_layer(HaCanvas *self) {
  const HaLayer *layer = ha_session_get_layer(self->session);
  bool takes_focus = self->choosing != (layer->choose != NULL);
  bool labels_move = self->with_powers != layer->with_powers;
  self->choosing = layer->choose != NULL;
  self->with_powers = layer->with_powers;
  outdate_scene(self);
  if (takes_focus)
    gtk_widget_grab_focus(self->area);
  if (labels_move && self->fitted)
    ha_canvas_fit(self);
}

static void follow_scope(HaCanvas *self) {
  self->scene_outdated = true;
  ha_canvas_finish_renaming(self);
  ha_canvas_reset_tool(self);
  ha_canvas_fit(self);
}

static gboolean ha_canvas_grab_focus(GtkWidget *widget) {
  HaCanvas *self = HA_CANVAS(widget);
  return self->menu_closing || (self->area && gtk_widget_grab_focus(self->area));
}

static void ha_canvas_dispose(GObject *object) {
  HaCanvas *self = HA_CANVAS(object);
  self->renamed = HA_NO_ID;
  if (self->session)
    g_signal_handlers_disconnect_by_data(self->session, self);
  g_clear_pointer(&self->popover, gtk_widget_unparent);
  G_OBJECT_CLASS(ha_canvas_parent_class)->dispose(object);
}

static void ha_canvas_finalize(GObject *object) {
  HaCanvas *self = HA_CANVAS(object);
  g_clear_object(&self->session);
  g_clear_pointer(&self->scene, ha_scene_free);
  g_free(self->announced);
  g_hash_table_unref(self->selected);
  g_array_unref(self->tool.carried);
  G_OBJECT_CLASS(ha_canvas_parent_class)->finalize(object);
}

static void ha_canvas_class_init(HaCanvasClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_canvas_dispose;
  G_OBJECT_CLASS(class)->finalize = ha_canvas_finalize;
  widget_class->grab_focus = ha_canvas_grab_focus;
  g_signal_new("piece-changed", HA_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
  ha_canvas_install_actions(widget_class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/canvas.ui");
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, area);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, empty_hint);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, breadcrumb);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, breadcrumb_label);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, name_entry);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, find_bar);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, find_entry);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, find_count);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, status_icon);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, status);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, zoom_button);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, context_menu);
  gtk_widget_class_bind_template_child(widget_class, HaCanvas, kind_section);
}

static void ha_canvas_init(HaCanvas *self) {
  self->selected = g_hash_table_new(NULL, NULL);
  self->tool.carried = g_array_new(FALSE, FALSE, sizeof(HaCarried));
  self->scene_outdated = true;
  self->zoom = 1;
  self->fitted = true;
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), ha_canvas_paint, self, NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                          G_CALLBACK(gtk_widget_queue_draw), self->area, G_CONNECT_SWAPPED);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::high-contrast",
                          G_CALLBACK(gtk_widget_queue_draw), self->area, G_CONNECT_SWAPPED);
  ha_canvas_install_options(self);
  ha_canvas_install_finding(self);
  ha_canvas_install_dropping(self);
  ha_canvas_install_view(self);
  ha_canvas_install_tools(self);
  ha_canvas_install_keys(self);
  ha_canvas_install_stroke_keys(self);
  ha_canvas_install_renaming(self);
  ha_canvas_install_tooltips(self);
}

GtkWidget *ha_canvas_new(HaSession *session) {
  static const struct {
    const char *signal;
    void (*follow)(HaCanvas *self);
  } followers[] = {
      {"document-changed", follow_document},   {"study-changed", outdate_scene},
      {"run-changed", outdate_scene},          {"scope-changed", follow_scope},
      {"selection-changed", follow_selection}, {"pointed-changed", repaint},
      {"layer-changed", follow_layer},         {"layer-repainted", repaint},
      {"numbers-changed", outdate_scene},
  };
  HaCanvas *self = g_object_new(HA_TYPE_CANVAS, NULL);
  self->session = g_object_ref(session);
  for (gsize i = 0; i < G_N_ELEMENTS(followers); i++)
    g_signal_connect_object(session, followers[i].signal, G_CALLBACK(followers[i].follow), self,
                            G_CONNECT_SWAPPED);
  follow_selection(self);
  return GTK_WIDGET(self);
}
