/* Bare numbers here are distances in ems, close to TeX's for display style. */
#include "draw/formula-parts.h"

#include "base/number.h"
#include "draw/formula-names.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_INDEX = 2 };

HaMathStyle ha_style_for_index(HaMathStyle style) {
  static const double scales[DEEPEST_INDEX + 1] = {0.72, 0.8, 1};
  return (HaMathStyle){style.press, style.em * scales[style.level],
                       MIN(style.level + 1, DEEPEST_INDEX)};
}

const HaMathBox *ha_set_upright(HaMathStyle style, const char *text) {
  return ha_math_box_text(style.press, text, style.em, HA_TYPE_UPRIGHT);
}

static HaMathBox *group_of(HaMathStyle style, const HaMathBox *first) {
  HaMathBox *group = ha_math_box_space(style.press, 0);
  ha_math_box_place(style.press, group, first, 0, 0);
  return group;
}

const HaMathBox *ha_set_beside(HaMathStyle style, const HaMathBox *first, const HaMathBox *second) {
  HaMathBox *group = group_of(style, first);
  ha_math_box_place(style.press, group, second, first->width, 0);
  return group;
}

const HaMathBox *ha_set_subscript(HaMathStyle style, const HaMathBox *base,
                                  const HaMathBox *index) {
  HaMathBox *group = group_of(style, base);
  ha_math_box_place(style.press, group, index, base->width - base->tuck + 0.01 * style.em,
                    0.22 * style.em);
  group->width += 0.03 * style.em;
  group->subscript = group->width - base->width;
  return group;
}

const HaMathBox *ha_set_exponent(HaMathStyle style, const HaMathBox *base,
                                 const HaMathBox *exponent) {
  double rise = fmax(fmax(0.42 * style.em, base->ascent - 0.36 * style.em),
                     exponent->descent + (base->subscript > 0 ? 0.42 : 0.2) * style.em);
  HaMathBox *group = group_of(style, base);
  ha_math_box_place(style.press, group, exponent, base->width - base->subscript + 0.04 * style.em,
                    -rise);
  return group;
}

const HaMathBox *ha_set_fraction(HaMathStyle style, const HaMathBox *above,
                                 const HaMathBox *below) {
  double em = style.em;
  double axis = HA_MATH_AXIS * em;
  double gap = 0.17 * em;
  double margin = 0.1 * em;
  double line = fmax(above->width, below->width) + 0.16 * em;
  HaMathBox *group = ha_math_box_space(style.press, line + 2 * margin);
  ha_math_box_place(style.press, group, ha_math_box_new(style.press, HA_INK_RULE, em, line, 0, 0),
                    margin, -axis);
  ha_math_box_place(style.press, group, above, (group->width - above->width) / 2,
                    -fmax(0.66 * em, axis + gap + above->descent));
  ha_math_box_place(style.press, group, below, (group->width - below->width) / 2,
                    fmax(0.66 * em, below->ascent + gap - axis));
  return group;
}

const HaMathBox *ha_set_root(HaMathStyle style, const HaMathBox *radicand) {
  double em = style.em;
  double indent = (HA_RADICAL_WIDTH + 0.04) * em;
  HaMathBox *root = ha_math_box_new(
      style.press, HA_INK_RADICAL, em, indent + radicand->width + 0.08 * em,
      fmax(radicand->ascent, 0.6 * em) + 0.22 * em, fmax(radicand->descent, 0.1 * em) + 0.04 * em);
  ha_math_box_place(style.press, root, radicand, indent, 0);
  return root;
}

const HaMathBox *ha_set_fence(HaMathStyle style, HaMathInk ink, double ascent, double descent) {
  double em = style.em;
  double axis = HA_MATH_AXIS * em;
  double reach = fmax(ascent - axis, descent + axis);
  bool is_round = ink == HA_INK_OPENING || ink == HA_INK_CLOSING;
  /* Subscripts and exponents alone do not call for larger brackets. */
  bool is_plain = reach < 0.72 * em;
  if (is_round && is_plain)
    return ha_set_upright(style, ink == HA_INK_OPENING ? "(" : ")");
  reach = is_plain ? 0.5 * em : reach + 0.08 * em;
  double width = ink == HA_INK_BAR ? 0.3 * em : HA_BRACE_WIDTH * em;
  if (is_round)
    width = fmin(0.26 * em + 0.2 * reach, 0.65 * em);
  return ha_math_box_new(style.press, ink, em, width, reach + axis, reach - axis);
}

const HaMathBox *ha_set_number(HaMathStyle style, double value, bool *has_exponent) {
  char text[HA_NUMBER_SIZE];
  ha_number_round(text, value, HA_DIGITS_SHOWN);
  char *exponent = strchr(text, 'e');
  *has_exponent = exponent != NULL;
  if (!exponent)
    return ha_set_upright(style, text);
  *exponent++ = '\0';
  g_autofree char *digits =
      g_str_equal(text, "1") ? g_strdup("10") : g_strconcat(text, " × 10", NULL);
  g_autofree char *power =
      g_strconcat(*exponent == '-' ? "−" : "", exponent + strspn(exponent, "+-0"), NULL);
  return ha_set_exponent(style, ha_set_upright(style, digits),
                         ha_set_upright(ha_style_for_index(style), power));
}

static const HaMathBox *set_dots(HaMathStyle style, const HaMathBox *letter, guint count,
                                 double slant) {
  double em = style.em;
  double size = 0.125 * em;
  double pitch = 0.2 * em;
  double rise = fmax(letter->ascent, 0.44 * em) + 0.09 * em;
  /* Over the top of a slanted letter, which lies right of its middle. */
  double middle = (letter->text_x + letter->width - letter->tuck) / 2 + slant * rise;
  HaMathBox *group = group_of(style, letter);
  for (guint i = 0; i < count; i++)
    ha_math_box_place(style.press, group,
                      ha_math_box_new(style.press, HA_INK_DOT, em, size, size, 0),
                      middle + (i - (count - 1) / 2.0) * pitch - size / 2, -rise);
  group->width = letter->width;
  group->tuck = letter->tuck;
  return group;
}

const HaMathBox *ha_set_name(HaMathStyle style, const char *name, const char *owner, guint dots) {
  const char *dot = strrchr(name, '.');
  if (dot && !owner && style.level == 0) {
    g_autofree char *component = g_strndup(name, dot - name);
    return ha_set_name(style, dot + 1, component, dots);
  }
  const char *rest = "";
  g_autofree char *stem =
      style.level < DEEPEST_INDEX ? g_strndup(name, ha_name_split(name, &rest)) : g_strdup(name);
  bool is_letter = g_utf8_strlen(stem, -1) == 1 && !g_ascii_isdigit(*stem);
  const HaMathBox *base =
      ha_math_box_text(style.press, stem, style.em, is_letter ? HA_TYPE_ITALIC : HA_TYPE_UPRIGHT);
  if (dots)
    base = set_dots(style, base, dots, 0.16);
  HaMathStyle small = ha_style_for_index(style);
  g_autofree char *list = g_strconcat(rest, *rest && owner ? "," : "", owner, NULL);
  g_auto(GStrv) indices = g_strsplit(list, ",", -1);
  const HaMathBox *index = NULL;
  for (guint i = 0; indices[i]; i++) {
    const HaMathBox *next = ha_set_name(small, indices[i], NULL, 0);
    index = i ? ha_set_beside(small, ha_set_beside(small, index, ha_set_upright(small, ",")), next)
              : next;
  }
  return index ? ha_set_subscript(style, base, index) : base;
}

const HaMathBox *ha_set_bold(HaMathStyle style, const char *letter, guint dots) {
  return set_dots(style, ha_math_box_text(style.press, letter, style.em, HA_TYPE_BOLD), dots, 0);
}

const HaMathBox *ha_set_matrix(HaMathStyle style, const HaMathBox *const *entries, guint n_rows,
                               guint n_columns) {
  double em = style.em;
  g_autofree double *widths = g_new0(double, n_columns);
  for (guint i = 0; i < n_rows * n_columns; i++)
    widths[i % n_columns] = fmax(widths[i % n_columns], entries[i]->width);
  HaMathBox *table = ha_math_box_space(style.press, 0);
  double y = 0;
  for (const HaMathBox *const *row = entries; row < entries + n_rows * n_columns;
       row += n_columns) {
    double ascent = 0.75 * em;
    double descent = 0.3 * em;
    for (guint k = 0; k < n_columns; k++) {
      ascent = fmax(ascent, row[k]->ascent);
      descent = fmax(descent, row[k]->descent);
    }
    double margin = (ascent + descent > 1.5 * em ? 0.3 : 0.17) * em;
    y += ascent + margin;
    double x = 0;
    for (guint k = 0; k < n_columns; x += widths[k++] + 0.9 * em)
      ha_math_box_place(style.press, table, row[k], x + (widths[k] - row[k]->width) / 2, y);
    y += descent + margin;
  }
  double rise = y / 2 + HA_MATH_AXIS * em;
  double side = 0.45 * em;
  HaMathBox *matrix = group_of(
      style, ha_math_box_new(style.press, HA_INK_SQUARE_OPENING, em, side, rise, y - rise));
  ha_math_box_place(style.press, matrix, table, side + 0.1 * em, -rise);
  ha_math_box_place(style.press, matrix,
                    ha_math_box_new(style.press, HA_INK_SQUARE_CLOSING, em, side, rise, y - rise),
                    matrix->width + 0.1 * em, 0);
  return matrix;
}
