#include "app/canvas-strokes.h"

#include "model/edit.h"

/* An arrow key chooses an end of a bond that runs at least this much its way, as a cosine. */
static const double LEAST_ALIGNMENT = 0.3;

static const HaLink *selected_bond(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  return count == 1 ? ha_scene_bond(ha_canvas_get_scene(self), ids[0]) : NULL;
}

/* Strokes for a layer */

static bool can_choose(HaCanvas *self, const HaLink *bond) {
  return ha_session_get_layer(self->session)->choose && self->tool.state == HA_TOOL_IDLE && bond &&
         bond->flat != HA_NONE;
}

static void choose(HaCanvas *self, guint bond, HaStroke stroke) {
  const HaLayer *layer = ha_session_get_layer(self->session);
  layer->choose(layer->data, bond, stroke);
}

const HaLink *ha_canvas_aimed_stroke(HaCanvas *self, HaStroke *stroke) {
  if (!ha_session_get_layer(self->session)->choose)
    return NULL;
  const HaScene *scene = ha_canvas_get_scene(self);
  HaPoint at = ha_canvas_to_scene(self, self->pointer);
  /* A stroke sits so close to its element that the bond must win near its ends. */
  HaId id = ha_scene_pick(scene, at, 0);
  const HaLink *bond =
      ha_scene_bond(scene, id ? id : ha_scene_pick_bond(scene, at, 2 * HA_PICK_REACH / self->zoom));
  if (!can_choose(self, bond))
    return NULL;
  *stroke = ha_point_distance(at, bond->to.at) < ha_point_distance(at, bond->from.at)
                ? HA_STROKE_AT_TO
                : HA_STROKE_AT_FROM;
  return bond;
}

bool ha_canvas_press_stroke(HaCanvas *self) {
  HaStroke stroke;
  const HaLink *aimed = ha_canvas_aimed_stroke(self, &stroke);
  if (!aimed)
    return false;
  HaLink bond = *aimed;
  ha_session_select(self->session, &bond.id, 1);
  choose(self, bond.flat, bond.stroke == stroke ? HA_STROKE_NONE : stroke);
  return true;
}

static gboolean press_key(GtkEventControllerKey *controller, guint key, guint code,
                          GdkModifierType held, HaCanvas *self) {
  if (!ha_session_get_layer(self->session)->choose || held & gtk_accelerator_get_default_mod_mask())
    return GDK_EVENT_PROPAGATE;
  const HaLink *bond = selected_bond(self);
  if (!can_choose(self, bond))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete || key == GDK_KEY_BackSpace) {
    choose(self, bond->flat, HA_STROKE_NONE);
    return GDK_EVENT_STOP;
  }
  HaPoint arrow = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                   (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
  HaPoint along = ha_direction(bond->from.at, bond->to.at);
  double alignment = arrow.x * along.x + arrow.y * along.y;
  if (fabs(alignment) > LEAST_ALIGNMENT)
    choose(self, bond->flat, alignment > 0 ? HA_STROKE_AT_TO : HA_STROKE_AT_FROM);
  return !ha_point_is_zero(arrow);
}

/* Pins */

static const HaBondLine *selected_line(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  return count == 1 ? ha_document_get_bond(ha_session_get_document(self->session), ids[0], NULL)
                    : NULL;
}

static void change_pin(GtkWidget *widget, const char *name, GVariant *parameter) {
  HaCanvas *self = HA_CANVAS(widget);
  const HaBondLine *line = selected_line(self);
  const HaLink *bond = selected_bond(self);
  if (!line || !bond)
    return;
  bool at_head = line->pin ? line->pin == HA_PIN_HEAD : bond->stroke != HA_STROKE_AT_FROM;
  if (g_str_equal(name, "canvas.move-stroke"))
    at_head = !at_head;
  HaPin pin = at_head ? HA_PIN_HEAD : HA_PIN_TAIL;
  ha_canvas_reset_tool(self);
  ha_edit_pin_stroke(ha_session_get_document(self->session), line->id,
                     pin == line->pin ? HA_PIN_NONE : pin);
  ha_session_edited(self->session);
}

void ha_canvas_install_stroke_actions(GtkWidgetClass *class) {
  gtk_widget_class_install_action(class, "canvas.pin", NULL, change_pin);
  gtk_widget_class_install_action(class, "canvas.unpin", NULL, change_pin);
  gtk_widget_class_install_action(class, "canvas.move-stroke", NULL, change_pin);
}

void ha_canvas_update_stroke_actions(HaCanvas *self) {
  const HaBondLine *line =
      ha_session_get_layer(self->session)->conceals ? NULL : selected_line(self);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "canvas.pin", line && !line->pin);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "canvas.unpin", line && line->pin);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "canvas.move-stroke", line != NULL);
}

static gboolean toggle_pin(GtkWidget *area, GVariant *arguments, gpointer canvas) {
  const HaBondLine *line = selected_line(canvas);
  return line && gtk_widget_activate_action(area, line->pin ? "canvas.unpin" : "canvas.pin", NULL);
}

void ha_canvas_install_stroke_keys(HaCanvas *self) {
  GtkEventController *shortcuts = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(shortcuts),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string("p"),
                       gtk_callback_action_new(toggle_pin, self, NULL)));
  ha_canvas_bind(shortcuts, "<Shift>p", "canvas.move-stroke", NULL);
  gtk_widget_add_controller(self->area, shortcuts);

  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect(keys, "key-pressed", G_CALLBACK(press_key), self);
  gtk_widget_add_controller(self->area, keys);
}
