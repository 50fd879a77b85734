/* The typographic constructions of mathematics, from boxes. */
#pragma once

#include "draw/formula-box.h"

typedef struct {
  HaPress *press;
  double em;
  guint level; /* 0 on the line, 1 in an index, 2 in the index of an index */
} HaMathStyle;

HaMathStyle ha_style_for_index(HaMathStyle style);

const HaMathBox *ha_set_upright(HaMathStyle style, const char *text);
const HaMathBox *ha_set_beside(HaMathStyle style, const HaMathBox *first, const HaMathBox *second);
const HaMathBox *ha_set_subscript(HaMathStyle style, const HaMathBox *base, const HaMathBox *index);
const HaMathBox *ha_set_exponent(HaMathStyle style, const HaMathBox *base,
                                 const HaMathBox *exponent);
const HaMathBox *ha_set_fraction(HaMathStyle style, const HaMathBox *above, const HaMathBox *below);
const HaMathBox *ha_set_root(HaMathStyle style, const HaMathBox *radicand);
/* A bracket, brace or bar that spans the given height. */
const HaMathBox *ha_set_fence(HaMathStyle style, HaMathInk ink, double ascent, double descent);

/* Sets `has_exponent` if it is written with a power of ten. */
const HaMathBox *ha_set_number(HaMathStyle style, double value, bool *has_exponent);
/* R1, R_1 and Ra get a subscript; `owner` (or NULL) adds to it, as does the left of left.K. A
 * single letter is italic. */
const HaMathBox *ha_set_name(HaMathStyle style, const char *name, const char *owner, guint dots);
/* The bold letter of a matrix or a vector. */
const HaMathBox *ha_set_bold(HaMathStyle style, const char *letter, guint dots);
/* The entries are given row by row, and stand centred between square brackets. */
const HaMathBox *ha_set_matrix(HaMathStyle style, const HaMathBox *const *entries, guint n_rows,
                               guint n_columns);
