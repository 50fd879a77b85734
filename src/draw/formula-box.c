#include "draw/formula-box.h"

#include <math.h>

static void release_layout(gpointer box) {
  g_object_unref(((HaMathBox *)box)->layout);
}

void ha_press_init(HaPress *press) {
  press->arena = ha_arena_new();
  press->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  press->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_layout);
  /* Hinted widths would make the spacing uneven, and differ between screen and paper. */
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(press->context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(press->context, FALSE);
}

void ha_press_clear(HaPress *press) {
  g_hash_table_unref(press->texts);
  g_object_unref(press->context);
  ha_arena_free(press->arena);
}

HaMathBox *ha_math_box_new(HaPress *press, HaMathInk ink, double em, double width, double ascent,
                           double descent) {
  HaMathBox box = {.ink = ink, .em = em, .width = width, .ascent = ascent, .descent = descent};
  return ha_arena_copy(press->arena, &box, sizeof box);
}

HaMathBox *ha_math_box_space(HaPress *press, double width) {
  return ha_math_box_new(press, HA_INK_NONE, 0, width, 0, 0);
}

static HaMathBox *set_text(HaPress *press, const char *text, double em, HaMathType type) {
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  pango_font_description_set_family_static(font, HA_BOOK_FAMILIES);
  bool italic = type == HA_TYPE_ITALIC;
  pango_font_description_set_weight(font,
                                    type == HA_TYPE_BOLD ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_style(font, italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_font_description_set_absolute_size(font, em * PANGO_SCALE);
  PangoLayout *layout = pango_layout_new(press->context);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  pango_layout_set_text(layout, text, -1);
  PangoRectangle ink, logical;
  pango_layout_line_get_extents(pango_layout_get_line_readonly(layout, 0), &ink, &logical);

  HaMathBox *box =
      ha_math_box_new(press, HA_INK_TEXT, em, pango_units_to_double(logical.width),
                      pango_units_to_double(-ink.y), pango_units_to_double(ink.y + ink.height));
  box->layout = layout;
  if (italic) {
    box->text_x = pango_units_to_double(MAX(-ink.x, 0));
    box->tuck = pango_units_to_double(MAX(ink.x + ink.width - logical.width, 0));
    box->width += box->text_x + box->tuck;
  }
  return box;
}

const HaMathBox *ha_math_box_text(HaPress *press, const char *text, double em, HaMathType type) {
  g_autofree char *key = g_strdup_printf("%d %d %s", (int)(em * PANGO_SCALE), type, text);
  HaMathBox *box = g_hash_table_lookup(press->texts, key);
  if (!box) {
    box = set_text(press, text, em, type);
    g_hash_table_insert(press->texts, g_steal_pointer(&key), box);
  }
  return box;
}

void ha_math_box_place(HaPress *press, HaMathBox *group, const HaMathBox *part, double x,
                       double y) {
  group->last =
      ha_arena_copy(press->arena, &(HaPlaced){part, x, y, group->last, NULL}, sizeof(HaPlaced));
  group->width = fmax(group->width, x + part->width);
  group->ascent = fmax(group->ascent, part->ascent - y);
  group->descent = fmax(group->descent, part->descent + y);
}

/* Drawing. Straight lines are whole pixels thick and lie on the grid, so that they are crisp. */

static double rule_weight(const HaMathBox *box) {
  return fmax(1, round(HA_RULE_WEIGHT * box->em));
}

/* A crescent, from its tips at `tip_x` to its back at `back_x`. */
static void trace_bracket(cairo_t *cr, double tip_x, double back_x, double top, double bottom,
                          double em) {
  double inward = copysign(em, tip_x - back_x);
  double pull_x = back_x + (back_x - tip_x) / 3;
  double reach = fmin(0.27 * (bottom - top), 0.8 * em);
  double hair = 0.025 * inward;
  double belly = 0.1 * inward;
  cairo_move_to(cr, tip_x, top);
  cairo_curve_to(cr, pull_x, top + reach, pull_x, bottom - reach, tip_x, bottom);
  cairo_line_to(cr, tip_x + hair, bottom - fabs(hair));
  cairo_curve_to(cr, pull_x + belly, bottom - reach, pull_x + belly, top + reach, tip_x + hair,
                 top + fabs(hair));
  cairo_close_path(cr);
}

/* From the point at `middle` to the tip at `end`. */
static void trace_half_brace(cairo_t *cr, double x, double middle, double end, double em) {
  double curl = copysign(fmin(0.3 * fabs(em), fabs(end - middle) / 2), end - middle);
  double hair = copysign(0.03 * em, curl);
  double left = x + 0.2 * em;
  double right = left + 0.075 * em;
  double tip = x + 0.47 * em;
  cairo_move_to(cr, x, middle);
  cairo_curve_to(cr, right, middle, right, middle + curl / 2, right, middle + curl);
  cairo_line_to(cr, right, end - curl);
  cairo_curve_to(cr, right, end - curl / 2, right, end - 2 * hair, tip, end - hair);
  cairo_line_to(cr, tip, end);
  cairo_curve_to(cr, left, end, left, end - curl / 2, left, end - curl);
  cairo_line_to(cr, left, middle + curl);
  cairo_curve_to(cr, left, middle + curl / 2, left, middle + 2 * hair, x, middle + hair / 2);
  cairo_close_path(cr);
}

/* A negative `em` mirrors it. */
static void trace_brace(cairo_t *cr, double point_x, double top, double bottom, double em) {
  trace_half_brace(cr, point_x, (top + bottom) / 2, top, em);
  trace_half_brace(cr, point_x, (top + bottom) / 2, bottom, em);
}

static void trace_bar(cairo_t *cr, const HaMathBox *box, double x, double top, double bottom) {
  double weight = rule_weight(box);
  double stem = round(x + (box->width - weight) / 2);
  double foot = round(0.25 * box->em);
  cairo_rectangle(cr, stem, top, weight, bottom - top);
  if (box->ink == HA_INK_BAR)
    return;
  bool is_square = box->ink == HA_INK_SQUARE_OPENING || box->ink == HA_INK_SQUARE_CLOSING;
  bool opens = box->ink == HA_INK_FLOOR_OPENING || box->ink == HA_INK_CEILING_OPENING ||
               box->ink == HA_INK_SQUARE_OPENING;
  bool is_floor = box->ink == HA_INK_FLOOR_OPENING || box->ink == HA_INK_FLOOR_CLOSING;
  double left = opens ? stem : stem + weight - foot;
  if (is_floor || is_square)
    cairo_rectangle(cr, left, bottom - weight, foot, weight);
  if (!is_floor)
    cairo_rectangle(cr, left, top, foot, weight);
}

static void trace_radical(cairo_t *cr, const HaMathBox *box, double x, double top, double bottom) {
  double em = box->em;
  double weight = rule_weight(box);
  double knee = bottom - fmin(0.5 * (bottom - top), 0.75 * em);
  double corner = x + (HA_RADICAL_WIDTH - 0.04) * em;
  cairo_move_to(cr, x + 0.02 * em, knee + 0.09 * em);
  cairo_line_to(cr, x + 0.17 * em, knee);
  cairo_line_to(cr, x + 0.32 * em, bottom - 0.17 * em);
  cairo_line_to(cr, corner - 0.03 * em, top);
  cairo_line_to(cr, round(x + box->width), top);
  cairo_line_to(cr, round(x + box->width), top + weight);
  cairo_line_to(cr, corner + 0.005 * em, top + weight);
  cairo_line_to(cr, x + 0.325 * em, bottom);
  cairo_line_to(cr, x + 0.29 * em, bottom);
  cairo_line_to(cr, x + 0.11 * em, knee + 0.085 * em);
  cairo_line_to(cr, x + 0.04 * em, knee + 0.125 * em);
  cairo_close_path(cr);
}

static void draw_ink(const HaMathBox *box, cairo_t *cr, double x, double y) {
  double top = round(y - box->ascent);
  double bottom = round(y + box->descent);
  double margin = 0.08 * box->em;
  cairo_new_path(cr);
  switch (box->ink) {
  case HA_INK_NONE:
    return;
  case HA_INK_TEXT:
    cairo_move_to(cr, x + box->text_x, round(y));
    pango_cairo_show_layout_line(cr, pango_layout_get_line_readonly(box->layout, 0));
    return;
  case HA_INK_RULE:
    cairo_rectangle(cr, round(x), round(y - rule_weight(box) / 2), round(box->width),
                    rule_weight(box));
    break;
  case HA_INK_DOT:
    cairo_arc(cr, x + box->width / 2, y - box->width / 2, box->width / 2, 0, 2 * G_PI);
    break;
  case HA_INK_OPENING:
    trace_bracket(cr, x + box->width - margin, x + margin, top, bottom, box->em);
    break;
  case HA_INK_CLOSING:
    trace_bracket(cr, x + margin, x + box->width - margin, top, bottom, box->em);
    break;
  case HA_INK_BRACE_OPENING:
    trace_brace(cr, x, top, bottom, box->em);
    break;
  case HA_INK_BRACE_CLOSING:
    trace_brace(cr, x + box->width, top, bottom, -box->em);
    break;
  case HA_INK_RADICAL:
    trace_radical(cr, box, x, top, bottom);
    break;
  default:
    trace_bar(cr, box, x, top, bottom);
  }
  cairo_fill(cr);
}

void ha_math_box_draw(const HaMathBox *box, cairo_t *cr, double x, double y) {
  draw_ink(box, cr, x, y);
  for (const HaPlaced *part = box->last; part; part = part->previous)
    ha_math_box_draw(part->box, cr, x + part->x, y + part->y);
}
