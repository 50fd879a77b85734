/* The scene on the screen, with what the present tool is about to do. */
#include "app/canvas-arranging.h"
#include "app/canvas-bonding.h"
#include "app/canvas-rework.h"
#include "app/canvas-strokes.h"
#include "draw/layout.h"
#include "draw/scene-paint.h"

static const double GRID_DOT_ALPHA = 0.22;
static const double LEAST_GRID_PIXELS = 10;

static void paint_grid(HaCanvas *self, cairo_t *cr, HaPoint size, const HaInks *inks) {
  double pitch = HA_GRID * self->zoom;
  if (pitch < LEAST_GRID_PIXELS)
    return;
  HaPoint origin = ha_canvas_to_widget(self, (HaPoint){0, 0});
  for (int column = 0; column <= size.x / pitch + 1; column++)
    for (int row = 0; row <= size.y / pitch + 1; row++)
      cairo_rectangle(cr, floor(fmod(origin.x, pitch) + column * pitch),
                      floor(fmod(origin.y, pitch) + row * pitch), 1, 1);
  ha_tint_use(cr, inks->ink, GRID_DOT_ALPHA);
  cairo_fill(cr);
}

static void paint_bond_between(cairo_t *cr, const HaNode *from, const HaNode *to, HaTint tint) {
  ha_paint_ghost_bond(cr, ha_node_rim(from, to->at), ha_node_rim(to, from->at), tint);
}

static void paint_piece(HaCanvas *self, cairo_t *cr, const HaInks *inks) {
  HaNode ghost = ha_canvas_ghost(self, &self->tool.piece);
  const HaNode *anchor;
  ghost.at = ha_canvas_placement(self, &ghost, &anchor);
  ha_paint_ghost_node(cr, &ghost, inks->accent);
  if (anchor && ha_node_is_source(&ghost))
    paint_bond_between(cr, &ghost, anchor, inks->accent);
  else if (anchor)
    paint_bond_between(cr, anchor, &ghost, inks->accent);
}

/* Points the way that the bond will; in the colour of a fault if there can be none. */
static void paint_new_bond(HaCanvas *self, cairo_t *cr, const HaInks *inks) {
  const HaNode *from = ha_scene_node(self->scene, self->tool.held);
  const HaNode *to = ha_scene_node(self->scene, self->tool.target);
  if (from && to) {
    g_autoptr(GPtrArray) choices =
        ha_bond_choices(ha_session_get_document(self->session), self->scene, from, to, NULL);
    bool reversed = choices->len > 0 && ((HaBondChoice *)choices->pdata[0])->reversed;
    paint_bond_between(cr, reversed ? to : from, reversed ? from : to,
                       choices->len > 0 ? inks->accent : inks->error);
  } else if (from && self->pointer_inside) {
    HaPoint end = ha_canvas_to_scene(self, self->pointer);
    ha_paint_ghost_bond(cr, ha_node_rim(from, end), end, inks->accent);
  }
}

static void paint_aimed_stroke(HaCanvas *self, cairo_t *cr, const HaInks *inks) {
  HaStroke stroke;
  const HaLink *bond = self->pointer_inside ? ha_canvas_aimed_stroke(self, &stroke) : NULL;
  if (bond && bond->stroke != stroke)
    ha_paint_ghost_stroke(cr, bond, stroke, inks->accent);
}

/* A disc with a half-arrow in it, the same size at every zoom. */
static void paint_handle(HaCanvas *self, cairo_t *cr, const HaInks *inks, bool dark) {
  static const double ICON_SCALE = 0.55;
  static const double ICON_REACH = 10;
  HaPoint at;
  if (!ha_canvas_handle(self, &at))
    return;
  cairo_translate(cr, round(at.x), round(at.y));
  ha_tint_use(cr, inks->accent, 1);
  cairo_arc(cr, 0, 0, HA_HANDLE_RADIUS, 0, 2 * G_PI);
  cairo_fill(cr);
  cairo_scale(cr, ICON_SCALE, ICON_SCALE);
  cairo_move_to(cr, -ICON_REACH, -2);
  cairo_line_to(cr, ICON_REACH, -2);
  cairo_line_to(cr, 0, ICON_REACH / 2);
  cairo_set_line_width(cr, 3);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  ha_tint_use(cr, ha_inks(!dark)->ink, 1);
  cairo_stroke(cr);
}

/* What lies under the canvas's own pointer has a fainter tint. */
static GHashTable *collect_lit(HaCanvas *self) {
  GHashTable *lit = g_hash_table_new(NULL, NULL);
  guint count;
  const HaId *ids = ha_session_get_pointed(self->session, &count);
  for (guint i = 0; i < count; i++)
    if (ids[i] != self->hovered)
      g_hash_table_add(lit, GUINT_TO_POINTER(ids[i]));
  const GArray *more = ha_session_get_layer(self->session)->lit;
  for (guint i = 0; more && i < more->len; i++)
    g_hash_table_add(lit, GUINT_TO_POINTER(g_array_index(more, HaId, i)));
  return lit;
}

void ha_canvas_paint(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer canvas) {
  HaCanvas *self = canvas;
  const HaTool *tool = &self->tool;
  HaScene *scene = ha_canvas_get_scene(self);
  scene->lifted = ha_canvas_droppable_node(self);
  ha_canvas_announce(self);

  bool dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  const HaLink *split = ha_canvas_bond_to_split(self);
  bool high_contrast = adw_style_manager_get_high_contrast(adw_style_manager_get_default());
  HaInks inks = *ha_inks(dark);
  inks.faint = high_contrast ? inks.ink : inks.faint;
  bool banding = tool->state == HA_TOOL_BANDING && tool->dragged;
  g_autoptr(GHashTable) selection =
      banding ? ha_canvas_banded(self) : g_hash_table_ref(self->selected);
  g_autoptr(GHashTable) lit = collect_lit(self);
  HaPaintStyle style = {
      .inks = &inks,
      .domain_colours = self->options[HA_OPTION_DOMAINS],
      .high_contrast = high_contrast,
      .density = gtk_widget_get_scale_factor(self->area),
      .selection = selection,
      .lit = lit,
      .pins = true,
      .hovered = split          ? split->id
                 : tool->target ? tool->target
                                : self->hovered,
  };
  if (self->options[HA_OPTION_GRID])
    paint_grid(self, cr, (HaPoint){width, height}, style.inks);
  ha_canvas_paint_guides(self, cr, style.inks);

  HaPoint origin = ha_canvas_to_widget(self, (HaPoint){0, 0});
  cairo_save(cr);
  cairo_translate(cr, origin.x, origin.y);
  cairo_scale(cr, self->zoom, self->zoom);
  const HaLayer *layer = ha_session_get_layer(self->session);
  if (layer->paint)
    layer->paint(layer->data, cr, scene, style.inks);
  ha_scene_paint(cr, scene, &style);
  if (tool->state == HA_TOOL_PLACING && self->pointer_inside)
    paint_piece(self, cr, style.inks);
  else if (tool->state == HA_TOOL_BONDING || (tool->state == HA_TOOL_MOVING && tool->target))
    paint_new_bond(self, cr, style.inks);
  if (self->choosing)
    paint_aimed_stroke(self, cr, style.inks);
  else
    ha_canvas_paint_bond_ends(self, cr, style.inks);
  cairo_restore(cr);
  if (banding)
    ha_canvas_paint_band(self, cr, style.inks);
  if (style.domain_colours)
    ha_canvas_paint_key(self, cr, style.inks);
  paint_handle(self, cr, style.inks, dark);
}
