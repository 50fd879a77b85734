/* The pointer and the keys on a worksheet. */
#include "app/formula-view-private.h"

#include <math.h>

static const double REACH = 3; /* pixels */

/* The smallest, which is the innermost. */
static guint spot_at(HaFormulaView *self, double x, double y) {
  guint best = HA_NONE;
  double least = INFINITY;
  for (guint i = 0; i < ha_formula_view_get_spots(self)->len; i++) {
    cairo_rectangle_t area = ha_formula_view_spot(self, i)->area;
    if (fabs(x - area.x - area.width / 2) <= area.width / 2 + REACH &&
        fabs(y - area.y - area.height / 2) <= area.height / 2 + REACH &&
        area.width * area.height < least) {
      least = area.width * area.height;
      best = i;
    }
  }
  return best;
}

/* The toolkit repeats the last motion after a layout, which must not undo a move by keys. */
static void hover(HaFormulaView *self, double x, double y, GtkEventController *motion) {
  GdkEvent *event = gtk_event_controller_get_current_event(motion);
  graphene_point_t place = GRAPHENE_POINT_INIT(x, y);
  double surface_x = 0, surface_y = 0;
  if (event && gdk_event_get_position(event, &surface_x, &surface_y))
    place = GRAPHENE_POINT_INIT(surface_x, surface_y);
  if (self->by_keys && graphene_point_equal(&place, &self->pointer))
    return;
  self->pointer = place;
  self->by_keys = false;
  ha_formula_view_set_current(self, spot_at(self, x, y));
}

static void leave(HaFormulaView *self) {
  ha_formula_view_set_current(self, HA_NONE);
}

/* The term that is lit shows where the focus is. */
static void enter_by_keys(HaFormulaView *self) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
  if (!gtk_window_get_focus_visible(window) || self->current != HA_NONE ||
      ha_formula_view_get_spots(self)->len == 0)
    return;
  self->by_keys = true;
  ha_formula_view_set_current(self, 0);
}

static void select_current(HaFormulaView *self) {
  if (self->current == HA_NONE)
    return;
  g_autoptr(GArray) ids =
      ha_spot_ids(ha_formula_view_spot(self, self->current), self->worksheet, self->session);
  /* Parameters have no place on the canvas, and would crowd the elements out of the inspector. */
  for (guint i = ids->len; i--;) {
    const HaStatement *statement =
        ha_document_get(ha_session_get_document(self->session), g_array_index(ids, HaId, i));
    if (statement && statement->kind == HA_STATEMENT_PARAM)
      g_array_remove_index(ids, i);
  }
  ha_session_select(self->session, (const HaId *)ids->data, ids->len);
}

static void click(HaFormulaView *self, int n_presses, double x, double y) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  ha_formula_view_set_current(self, spot_at(self, x, y));
  select_current(self);
}

/* The first spot of the next row, or of the one before. */
static guint in_other_row(HaFormulaView *self, bool onward) {
  guint count = ha_formula_view_get_spots(self)->len;
  guint row = ha_formula_view_spot(self, self->current)->row;
  guint index = self->current;
  while (index < count && ha_formula_view_spot(self, index)->row == row)
    index += onward ? 1 : -1;
  if (index >= count)
    return self->current;
  while (index > 0 &&
         ha_formula_view_spot(self, index - 1)->row == ha_formula_view_spot(self, index)->row)
    index--;
  return index;
}

/* HA_NONE if the key moves nothing. */
static guint destination(HaFormulaView *self, guint key) {
  guint last = ha_formula_view_get_spots(self)->len - 1;
  bool starts = self->current == HA_NONE;
  switch (key) {
  case GDK_KEY_Left:
    return starts ? 0 : MAX(self->current, 1) - 1;
  case GDK_KEY_Right:
    return starts ? 0 : MIN(self->current + 1, last);
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    return starts ? 0 : in_other_row(self, key == GDK_KEY_Down);
  case GDK_KEY_Home:
    return 0;
  case GDK_KEY_End:
    return last;
  default:
    return HA_NONE;
  }
}

static gboolean press_key(HaFormulaView *self, guint key, guint code, GdkModifierType modifiers) {
  if (modifiers & gtk_accelerator_get_default_mod_mask() || !ha_formula_view_get_spots(self)->len)
    return FALSE;
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) {
    select_current(self);
    return TRUE;
  }
  if (key == GDK_KEY_Escape && self->current != HA_NONE) {
    leave(self);
    return TRUE;
  }
  guint spot = destination(self, key);
  if (spot == HA_NONE)
    return FALSE;
  self->by_keys = true;
  ha_formula_view_set_current(self, spot);
  ha_formula_view_scroll_to(self, spot);
  return TRUE;
}

static void listen(HaFormulaView *self, GtkEventController *controller, const char *signal,
                   GCallback callback) {
  g_signal_connect_swapped(controller, signal, callback, self);
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

void ha_formula_view_install_input(HaFormulaView *self) {
  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
  listen(self, motion, "motion", G_CALLBACK(hover));
  listen(self, GTK_EVENT_CONTROLLER(gtk_gesture_click_new()), "pressed", G_CALLBACK(click));
  listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(press_key));
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "enter", G_CALLBACK(enter_by_keys), self);
  listen(self, focus, "leave", G_CALLBACK(leave));
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
}
