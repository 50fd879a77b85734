#include "draw/scene-paint.h"

#include "draw/scene-private.h"

static const double BOND_WIDTH = 1.18;
static const double STROKE_WIDTH = 1.9;
static const double COLOURED_WIDTH = 2.4; /* the colour of a thinner line is hard to tell */
static const double HIGH_CONTRAST_WEIGHT = 1.6;
static const double NOTE_RADIUS = 4;
static const double THIN_WIDTH = 1;
static const double BAND_WIDTH = 12; /* of the tint beneath a selected or faulty bond */
static const double DOUBLE_STROKE_GAP = 4;
static const double BEAD_RADIUS = 2.6;
static const double PIN_LENGTH = 6;
static const double PIN_HEAD = 3.4;
static const double CROSS_REACH = 5;
static const double ARROW_LENGTH = 9;
static const double ARROW_HALF_WIDTH = 3.2;
static const double HALO_MARGIN = 5.5;
static const double RING_MARGIN = 8;
static const double TAG_POINT = 7;
static const double HALO_ALPHA = 0.18;
static const double LIT_ALPHA = 0.36;
static const double HOVER_ALPHA = 0.09;
/* The zooms below which labels, and then letters, are too small to read. */
static const double LABEL_ZOOM = 0.4;
static const double GLYPH_ZOOM = 0.2;
static const double CULL_MARGIN = 30;
enum { MOST_FAR_HALOS = 100 };

typedef struct {
  cairo_t *cr;
  const HaPaintStyle *style;
  const HaInks *inks;
  double zoom; /* pixels a unit, or 0 where there are no pixels to fit */
  double density;
  HaBox view;
  const HaText *colon;
} Painter;

static bool readable(const Painter *painter, double least_zoom) {
  return painter->zoom == 0 || painter->zoom >= least_zoom;
}

static double weight(const Painter *painter) {
  return painter->style && painter->style->high_contrast ? HIGH_CONTRAST_WEIGHT : 1;
}

/* Sets the pen, and returns how far from a pixel's edge the middle of a sharp line lies. */
static double take_pen(const Painter *painter, HaTint tint, double width) {
  width *= weight(painter);
  double pixels = MAX(round(width * painter->zoom * painter->density), 1);
  ha_tint_use(painter->cr, tint, 1);
  cairo_set_line_width(painter->cr,
                       painter->zoom > 0 ? pixels / painter->zoom / painter->density : width);
  return fmod(pixels, 2) / 2;
}

static HaPoint sharpen(const Painter *painter, HaPoint point, double offset) {
  if (painter->zoom > 0) {
    cairo_user_to_device(painter->cr, &point.x, &point.y);
    point.x = (round(point.x * painter->density - offset) + offset) / painter->density;
    point.y = (round(point.y * painter->density - offset) + offset) / painter->density;
    cairo_device_to_user(painter->cr, &point.x, &point.y);
  }
  return point;
}

static void trace_line(cairo_t *cr, HaPoint a, HaPoint b) {
  cairo_move_to(cr, a.x, a.y);
  cairo_line_to(cr, b.x, b.y);
}

static void trace_rounded(cairo_t *cr, HaBox box, double radius) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, box.right - radius, box.top + radius, radius, -G_PI_2, 0);
  cairo_arc(cr, box.right - radius, box.bottom - radius, radius, 0, G_PI_2);
  cairo_arc(cr, box.left + radius, box.bottom - radius, radius, G_PI_2, G_PI);
  cairo_arc(cr, box.left + radius, box.top + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path(cr);
}

void ha_trace_ellipse(cairo_t *cr, HaBox box) {
  HaPoint centre = ha_box_centre(box);
  cairo_save(cr);
  cairo_translate(cr, centre.x, centre.y);
  cairo_scale(cr, box.right - centre.x, box.bottom - centre.y);
  cairo_new_sub_path(cr);
  cairo_arc(cr, 0, 0, 1, 0, 2 * G_PI);
  cairo_close_path(cr);
  cairo_restore(cr);
}

/* A box whose sides come to a point (a positive amount) or are notched (a negative one). */
static void trace_tag(cairo_t *cr, HaBox box, double left_point, double right_point) {
  double middle = ha_box_centre(box).y;
  cairo_move_to(cr, box.left + MAX(left_point, 0), box.top);
  cairo_line_to(cr, box.right - right_point, box.top);
  cairo_line_to(cr, box.right, middle);
  cairo_line_to(cr, box.right - right_point, box.bottom);
  cairo_line_to(cr, box.left + MAX(left_point, 0), box.bottom);
  cairo_line_to(cr, box.left - MIN(left_point, 0), middle);
  cairo_close_path(cr);
}

static void stroke_dashed(cairo_t *cr) {
  static const double DASHES[] = {3.5, 2.5};
  cairo_set_dash(cr, DASHES, G_N_ELEMENTS(DASHES), 0);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
}

static bool is_faulty(const HaFindings *findings) {
  return findings->trouble == HA_TROUBLE_ERROR || findings->marks & HA_MARK_CONFLICT;
}

static HaTint mark_tint(const HaInks *inks, const HaFindings *findings) {
  if (is_faulty(findings))
    return inks->error;
  if (findings->marks & HA_MARK_DERIVATIVE)
    return inks->derivative;
  return findings->marks & HA_MARK_FREE_CHOICE ? inks->free_choice : inks->ink;
}

static bool is_selected(const Painter *painter, HaId id) {
  GHashTable *selection = painter->style->selection;
  return selection && g_hash_table_contains(selection, GUINT_TO_POINTER(id));
}

/* Chooses the tint that lies beneath something; false if it has none. */
static bool take_halo(const Painter *painter, HaId id, const HaFindings *findings) {
  if (painter->style->lit && g_hash_table_contains(painter->style->lit, GUINT_TO_POINTER(id)))
    ha_tint_use(painter->cr, painter->inks->accent, LIT_ALPHA);
  else if (is_selected(painter, id))
    ha_tint_use(painter->cr, painter->inks->accent, HALO_ALPHA * weight(painter));
  else if (is_faulty(findings))
    ha_tint_use(painter->cr, painter->inks->error, HALO_ALPHA * weight(painter));
  else if (findings->trouble == HA_TROUBLE_WARNING)
    ha_tint_use(painter->cr, painter->inks->warning, 1.5 * HALO_ALPHA);
  else if (id == painter->style->hovered)
    ha_tint_use(painter->cr, painter->inks->accent, HOVER_ALPHA);
  else if (findings->trouble == HA_TROUBLE_UNFINISHED)
    ha_tint_use(painter->cr, painter->inks->ink, HOVER_ALPHA);
  else
    return false;
  return true;
}

/* Only the part in view, since Cairo's coordinates overflow far outside it. */
static void trace_bond(const Painter *painter, const HaLink *bond, double offset) {
  bool straight = ha_segment_distance(bond->from.at, bond->to.at, bond->bend) < THIN_WIDTH;
  HaPoint corners[] = {bond->from.at, straight ? bond->to.at : bond->bend, bond->to.at};
  for (guint i = 0; i < (straight ? 1 : 2); i++) {
    HaPoint a = corners[i];
    HaPoint b = corners[i + 1];
    if (ha_segment_clip(&a, &b, painter->view))
      trace_line(painter->cr, sharpen(painter, a, offset), sharpen(painter, b, offset));
  }
}

static void paint_half_arrow(const Painter *painter, const HaLink *bond, HaTint tint,
                             double width) {
  double offset = take_pen(painter, tint, width);
  trace_bond(painter, bond, offset);
  if (readable(painter, GLYPH_ZOOM) && ha_box_distance(painter->view, bond->to.at) == 0) {
    HaPoint barb =
        ha_barb_tip(sharpen(painter, bond->to.at, offset), ha_direction(bond->to.at, bond->bend));
    cairo_line_to(painter->cr, barb.x, barb.y);
  }
  cairo_stroke(painter->cr);
}

/* The stroke becomes the needle of a pin, whose head is on the side away from the half-arrow. */
static void paint_pin(const Painter *painter, HaPoint end, HaPoint side) {
  HaPoint head = ha_point_along(end, side, -HA_STROKE_REACH - PIN_LENGTH);
  trace_line(painter->cr, end, head);
  cairo_stroke(painter->cr);
  ha_tint_use(painter->cr, painter->inks->accent, 1);
  ha_trace_ellipse(painter->cr, ha_box_around(head, PIN_HEAD, PIN_HEAD));
  cairo_fill(painter->cr);
}

/* Doubled for derivative causality, and beaded for a free choice. */
static void paint_causal_stroke(const Painter *painter, const HaLink *bond) {
  cairo_t *cr = painter->cr;
  bool at_head = bond->stroke == HA_STROKE_AT_TO;
  HaPoint end = at_head ? bond->to.at : bond->from.at;
  HaPoint outward = ha_direction(bond->bend, end);
  HaPoint side = ha_lower_side(outward);
  double offset = take_pen(painter, mark_tint(painter->inks, &bond->findings), STROKE_WIDTH);
  guint n_bars = bond->findings.marks & HA_MARK_DERIVATIVE ? 2 : 1;
  for (guint i = 0; i < n_bars; i++) {
    HaPoint middle = sharpen(painter, ha_point_along(end, outward, -DOUBLE_STROKE_GAP * i), offset);
    trace_line(cr, ha_point_along(middle, side, -HA_STROKE_REACH),
               ha_point_along(middle, side, HA_STROKE_REACH));
  }
  cairo_stroke(cr);
  if (bond->findings.marks & HA_MARK_FREE_CHOICE) {
    for (int sign = -1; sign <= 1; sign += 2) {
      HaPoint bead = ha_point_along(sharpen(painter, end, offset), side, sign * HA_STROKE_REACH);
      ha_trace_ellipse(cr, ha_box_around(bead, BEAD_RADIUS, BEAD_RADIUS));
    }
    cairo_fill(cr);
  }
  if (bond->findings.marks & HA_MARK_PINNED && painter->style->pins)
    paint_pin(painter, sharpen(painter, end, offset), side);
}

static void paint_cross(const Painter *painter, const HaLink *bond) {
  HaPoint along = ha_direction(bond->from.at, bond->to.at);
  take_pen(painter, painter->inks->error, STROKE_WIDTH);
  for (int sign = -1; sign <= 1; sign += 2) {
    HaPoint arm = {along.x - sign * along.y, along.y + sign * along.x};
    trace_line(painter->cr, ha_point_along(bond->bend, arm, -CROSS_REACH),
               ha_point_along(bond->bend, arm, CROSS_REACH));
  }
  cairo_stroke(painter->cr);
}

static bool is_in_view(const Painter *painter, const HaLink *link) {
  HaBox box = ha_box_union(ha_box_spanning(link->from.at, link->bend),
                           ha_box_spanning(link->bend, link->to.at));
  return ha_box_overlaps(ha_box_grow(box, 1), painter->view);
}

static void paint_bond(const Painter *painter, const HaLink *bond) {
  cairo_t *cr = painter->cr;
  if (!is_in_view(painter, bond))
    return;
  if (take_halo(painter, bond->id, &bond->findings)) {
    cairo_set_line_width(cr, BAND_WIDTH);
    trace_bond(painter, bond, 0);
    cairo_stroke(cr);
  }
  bool coloured = painter->style->domain_colours && bond->domain != HA_DOMAIN_NONE;
  HaTint tint = coloured ? painter->inks->domains[bond->domain] : painter->inks->ink;
  if (is_faulty(&bond->findings))
    tint = painter->inks->error;
  else if (is_selected(painter, bond->id) && !coloured)
    tint = painter->inks->accent;
  paint_half_arrow(painter, bond, tint, coloured ? COLOURED_WIDTH : BOND_WIDTH);
  if (!readable(painter, GLYPH_ZOOM))
    return;
  HaPoint stroked = bond->stroke == HA_STROKE_AT_TO ? bond->to.at : bond->from.at;
  if (bond->stroke != HA_STROKE_NONE && ha_box_distance(painter->view, stroked) == 0)
    paint_causal_stroke(painter, bond);
  if (bond->findings.marks & HA_MARK_CONFLICT && ha_box_distance(painter->view, bond->bend) == 0)
    paint_cross(painter, bond);
}

static void paint_port_label(const Painter *painter, const HaLinkEnd *end) {
  if (end->port_text && ha_box_overlaps(end->port_label, painter->view)) {
    ha_tint_use(painter->cr, painter->inks->faint, 1);
    ha_text_show(painter->cr, end->port_text, ha_box_centre(end->port_label));
  }
}

static void paint_tags(const Painter *painter, const HaLink *bond) {
  for (HaTagKind kind = 0; kind < HA_TAG_POWER; kind++) {
    const HaTag *tag = &bond->tags[kind];
    if (tag->text && ha_box_overlaps(tag->box, painter->view)) {
      ha_tint_use(painter->cr, kind == HA_TAG_NUMBER ? painter->inks->ink : painter->inks->faint,
                  1);
      ha_text_show(painter->cr, tag->text, ha_box_centre(tag->box));
    }
  }
}

static void paint_signal_line(const Painter *painter, const HaLink *line) {
  cairo_t *cr = painter->cr;
  if (!is_in_view(painter, line))
    return;
  double offset = take_pen(painter, painter->inks->signal, THIN_WIDTH);
  HaPoint tail = sharpen(painter, line->from.at, offset);
  HaPoint bend = sharpen(painter, line->bend, offset);
  HaPoint tip = sharpen(painter, line->to.at, offset);
  HaPoint back = ha_direction(tip, bend);
  HaPoint base = ha_point_along(tip, back, ARROW_LENGTH);
  HaPoint first = ha_point_between(tail, bend, 2.0 / 3);
  HaPoint second = ha_point_between(base, bend, 2.0 / 3);
  cairo_move_to(cr, tail.x, tail.y);
  cairo_curve_to(cr, first.x, first.y, second.x, second.y, base.x, base.y);
  cairo_stroke(cr);
  trace_line(cr, ha_point_along(base, ha_lower_side(back), ARROW_HALF_WIDTH),
             ha_point_along(base, ha_lower_side(back), -ARROW_HALF_WIDTH));
  cairo_line_to(cr, tip.x, tip.y);
  cairo_fill(cr);
}

static void trace_surround(cairo_t *cr, const HaNode *node, double margin) {
  HaBox box = ha_box_around(node->at, MAX(node->half_width, node->half_height) + margin,
                            node->half_height + margin);
  if (node->kind == HA_STATEMENT_INSTANCE)
    ha_trace_ellipse(cr, box);
  else
    trace_rounded(cr, box, node->half_height + margin);
}

static void paint_halo(const Painter *painter, const HaNode *node) {
  if (!take_halo(painter, node->id, &node->findings))
    return;
  trace_surround(painter->cr, node, HALO_MARGIN);
  cairo_fill_preserve(painter->cr);
  if (is_selected(painter, node->id) || is_faulty(&node->findings)) {
    HaTint tint = is_selected(painter, node->id) ? painter->inks->accent : painter->inks->error;
    take_pen(painter, tint, THIN_WIDTH);
    cairo_stroke(painter->cr);
  }
  cairo_new_path(painter->cr);
}

/* A dashed ring for derivative causality, and a hexagon for a free choice. */
static void paint_ring(const Painter *painter, const HaNode *node) {
  if (node->findings.marks & HA_MARK_DERIVATIVE) {
    take_pen(painter, painter->inks->derivative, BOND_WIDTH);
    trace_surround(painter->cr, node, RING_MARGIN);
    stroke_dashed(painter->cr);
  } else if (node->findings.marks & HA_MARK_FREE_CHOICE) {
    take_pen(painter, painter->inks->free_choice, THIN_WIDTH);
    HaBox box = ha_box_around(node->at, node->half_width + RING_MARGIN + 2,
                              node->half_height + RING_MARGIN - 2);
    trace_tag(painter->cr, box, RING_MARGIN, RING_MARGIN);
    cairo_stroke(painter->cr);
  }
}

static void paint_signal_node(const Painter *painter, const HaNode *node, HaTint tint) {
  cairo_t *cr = painter->cr;
  double offset = take_pen(painter, tint, THIN_WIDTH);
  HaBox box = ha_node_body(node);
  box = ha_box_spanning(sharpen(painter, (HaPoint){box.left, box.top}, offset),
                        sharpen(painter, (HaPoint){box.right, box.bottom}, offset));
  if (node->kind == HA_STATEMENT_INPUT)
    trace_tag(cr, box, -TAG_POINT * 0.7, 0);
  else if (node->kind == HA_STATEMENT_OUTPUT)
    trace_tag(cr, box, 0, TAG_POINT);
  else if (node->kind == HA_STATEMENT_STATE)
    trace_tag(cr, box, 0, 0);
  else
    trace_rounded(cr, box, MIN(box.bottom - box.top, box.right - box.left) / 2);
  if (node->kind == HA_STATEMENT_VAR)
    stroke_dashed(cr);
  else
    cairo_stroke(cr);
  HaPoint name_at = {node->at.x, node->at.y - 1};
  if (node->glyph_text) {
    ha_text_show(cr, node->glyph_text,
                 (HaPoint){name_at.x - node->name_text->width / 2, name_at.y});
    name_at.x += node->glyph_text->width / 2;
  }
  ha_text_show(cr, node->name_text, name_at);
}

static void paint_body(const Painter *painter, const HaNode *node, HaTint tint) {
  cairo_t *cr = painter->cr;
  if (ha_node_is_signal(node)) {
    paint_signal_node(painter, node, tint);
    return;
  }
  take_pen(painter, tint, BOND_WIDTH);
  if (node->kind == HA_STATEMENT_ELEMENT) {
    ha_text_show(cr, node->glyph_text, node->at);
    return;
  }
  ha_trace_ellipse(cr, ha_node_body(node));
  cairo_stroke(cr);
  if (node->detail_text) {
    ha_text_show(cr, node->name_text,
                 (HaPoint){node->at.x, node->at.y - node->detail_text->height / 2 - 1});
    ha_tint_use(cr, painter->inks->faint, 1);
    ha_text_show(cr, node->detail_text,
                 (HaPoint){node->at.x, node->at.y + node->name_text->height / 2});
  }
}

static void show_label_line(const Painter *painter, const HaNode *node, const HaText *text,
                            double y) {
  double x = ha_box_centre(node->label).x;
  if (node->label_side == HA_LABEL_AFTER)
    x = node->label.left + text->width / 2;
  else if (node->label_side == HA_LABEL_BEFORE)
    x = node->label.right - text->width / 2;
  ha_text_show(painter->cr, text, (HaPoint){x, y});
}

static void paint_label(const Painter *painter, const HaNode *node) {
  static const double BASELINE_DROP = 2; /* sets the name on the larger glyph's baseline */
  cairo_t *cr = painter->cr;
  double y = node->label.top + node->name_text->height / 2;
  ha_tint_use(cr, ha_node_is_junction(node) ? painter->inks->faint : painter->inks->ink, 1);
  if (node->label_side != HA_LABEL_APART) {
    y += BASELINE_DROP;
    double x = node->label_side == HA_LABEL_AFTER ? node->label.left - HA_COLON_WIDTH / 2
                                                  : node->label.right + HA_COLON_WIDTH / 2;
    /* An outlined halo takes the colon's place. */
    if (!is_selected(painter, node->id) && !is_faulty(&node->findings))
      ha_text_show(cr, painter->colon, (HaPoint){x, node->at.y});
  }
  show_label_line(painter, node, node->name_text, y);
  if (node->label_has_detail) {
    ha_tint_use(cr, painter->inks->faint, 1);
    show_label_line(painter, node, node->detail_text,
                    y + (node->name_text->height + node->detail_text->height) / 2);
  }
}

static void paint_note(const Painter *painter, const HaNode *note) {
  cairo_t *cr = painter->cr;
  if (!ha_box_overlaps(ha_node_body(note), painter->view))
    return;
  trace_rounded(cr, ha_node_body(note), NOTE_RADIUS);
  if (!take_halo(painter, note->id, &note->findings))
    ha_tint_use(cr, painter->inks->warning, HOVER_ALPHA);
  cairo_fill_preserve(cr);
  if (is_selected(painter, note->id)) {
    take_pen(painter, painter->inks->accent, THIN_WIDTH);
    cairo_stroke(cr);
  }
  cairo_new_path(cr);
  ha_tint_use(cr, painter->inks->ink, 1);
  if (readable(painter, LABEL_ZOOM))
    ha_text_show(cr, note->name_text, note->at);
}

static void paint_node(const Painter *painter, const HaNode *node) {
  HaTint tint = node->kind == HA_STATEMENT_INSTANCE && !is_faulty(&node->findings)
                    ? painter->inks->ink
                    : mark_tint(painter->inks, &node->findings);
  if (ha_node_is_signal(node) && !is_faulty(&node->findings))
    tint = painter->inks->signal;
  if (ha_box_overlaps(ha_node_body(node), painter->view)) {
    /* From afar, its colour shows a selection: thousands of halos would take several frames. */
    bool far_selected = !readable(painter, GLYPH_ZOOM) && is_selected(painter, node->id) &&
                        g_hash_table_size(painter->style->selection) > MOST_FAR_HALOS;
    if (far_selected)
      tint = painter->inks->accent;
    else
      paint_halo(painter, node);
    if (readable(painter, GLYPH_ZOOM)) {
      paint_ring(painter, node);
      paint_body(painter, node, tint);
    } else {
      double half = MAX(node->half_height, 1 / painter->zoom);
      ha_tint_use(painter->cr, tint, 1);
      cairo_rectangle(painter->cr, node->at.x - half, node->at.y - half, 2 * half, 2 * half);
      cairo_fill(painter->cr);
    }
  }
  if (node->label_side != HA_LABEL_NONE && readable(painter, LABEL_ZOOM) &&
      ha_box_overlaps(node->label, painter->view))
    paint_label(painter, node);
}

static HaBox find_view(cairo_t *cr) {
  HaBox clip;
  cairo_clip_extents(cr, &clip.left, &clip.top, &clip.right, &clip.bottom);
  return ha_box_grow(clip, CULL_MARGIN);
}

void ha_scene_paint(cairo_t *cr, const HaScene *scene, const HaPaintStyle *style) {
  Painter painter = {.cr = cr, .style = style, .inks = style->inks, .density = style->density};
  painter.colon = ha_lettering_get(scene->lettering, HA_FACE_GLYPH, ":");
  if (style->density > 0) {
    double unused = 0;
    painter.zoom = 1;
    cairo_user_to_device_distance(cr, &painter.zoom, &unused);
  }
  painter.view = find_view(cr);

  cairo_save(cr);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  for (guint i = 0; i < scene->n_nodes; i++)
    if (ha_node_is_note(&scene->nodes[i]))
      paint_note(&painter, &scene->nodes[i]);
  for (guint i = scene->n_bonds; i < scene->n_links; i++)
    paint_signal_line(&painter, &scene->links[i]);
  for (guint i = 0; i < scene->n_bonds; i++)
    paint_bond(&painter, &scene->links[i]);
  for (guint i = 0; i < scene->n_bonds && readable(&painter, LABEL_ZOOM); i++) {
    paint_port_label(&painter, &scene->links[i].from);
    paint_port_label(&painter, &scene->links[i].to);
    paint_tags(&painter, &scene->links[i]);
  }
  for (guint i = 0; i < scene->n_nodes; i++)
    if (!ha_node_is_note(&scene->nodes[i]))
      paint_node(&painter, &scene->nodes[i]);
  cairo_restore(cr);
}

void ha_paint_ghost_node(cairo_t *cr, const HaNode *node, HaTint tint) {
  const HaInks inks = {.faint = tint};
  paint_body(&(Painter){.cr = cr, .inks = &inks}, node, tint);
}

void ha_paint_ghost_bond(cairo_t *cr, HaPoint tail, HaPoint head, HaTint tint) {
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  HaLink bond = {.from.at = tail, .to.at = head, .bend = tail};
  paint_half_arrow(&(Painter){.cr = cr, .view = find_view(cr)}, &bond, tint, BOND_WIDTH);
}

void ha_paint_ghost_stroke(cairo_t *cr, const HaLink *bond, HaStroke stroke, HaTint tint) {
  const HaInks inks = {.ink = tint};
  HaLink ghost = {.from = bond->from, .to = bond->to, .bend = bond->bend, .stroke = stroke};
  paint_causal_stroke(&(Painter){.cr = cr, .inks = &inks}, &ghost);
}

void ha_paint_sample_bond(cairo_t *cr, HaPoint tail, HaPoint head, guint8 marks,
                          const HaInks *inks) {
  const HaPaintStyle style = {.inks = inks, .density = 1, .pins = true};
  const Painter painter = {
      .cr = cr, .style = &style, .inks = inks, .zoom = 1, .density = 1, .view = find_view(cr)};
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  paint_bond(&painter, &(HaLink){.id = G_MAXUINT32,
                                 .from.at = tail,
                                 .to.at = head,
                                 .bend = ha_point_between(tail, head, 0.5),
                                 .stroke = HA_STROKE_AT_TO,
                                 .findings.marks = marks});
}
