/* The boxes that formulas are built from, much as TeX's. Each has its origin at the left end of its
 * baseline, with y downwards, and lives as long as its press. */
#pragma once

#include "base/arena.h"

#include <pango/pangocairo.h>
#include <stdbool.h>

typedef enum {
  HA_INK_NONE, /* a group, or space */
  HA_INK_TEXT,
  HA_INK_RULE,
  HA_INK_DOT,
  HA_INK_OPENING,
  HA_INK_CLOSING,
  HA_INK_BRACE_OPENING,
  HA_INK_BRACE_CLOSING,
  HA_INK_BAR,
  HA_INK_FLOOR_OPENING,
  HA_INK_FLOOR_CLOSING,
  HA_INK_CEILING_OPENING,
  HA_INK_CEILING_CLOSING,
  HA_INK_SQUARE_OPENING,
  HA_INK_SQUARE_CLOSING,
  HA_INK_RADICAL, /* the sign and its bar, over the whole box */
} HaMathInk;

typedef enum { HA_TYPE_UPRIGHT, HA_TYPE_ITALIC, HA_TYPE_BOLD } HaMathType;

/* A term of a sum, or a whole side: what can be pointed at. */
typedef struct HaMathTerm HaMathTerm;
struct HaMathTerm {
  HaMathTerm *outer;            /* the term that it stands within, or NULL */
  const struct HaMathUse *uses; /* its symbols, without those of the terms within it */
};

typedef struct HaMathUse {
  guint symbol; /* its index in its pool */
  const struct HaMathUse *next;
} HaMathUse;

typedef struct HaMathBox HaMathBox;
struct HaMathBox {
  HaMathInk ink;
  double width, ascent, descent;
  double em;
  double tuck;           /* how far a subscript may slip under a slanted letter */
  double subscript;      /* the width of a subscript at its end, which an exponent may stand over */
  PangoLayout *layout;   /* borrowed from the press */
  double text_x;         /* keeps a slanted letter's tail inside the box */
  struct HaPlaced *last; /* its parts, latest first */
};

typedef struct HaPlaced {
  const HaMathBox *box;
  double x, y;
  struct HaPlaced *previous;
  const HaMathTerm *term; /* may be NULL */
} HaPlaced;

typedef struct {
  HaArena *arena;
  PangoContext *context;
  GHashTable *texts; /* boxes, by font and text */
} HaPress;

#define HA_BOOK_FAMILIES "STIX Two Text,STIX,STIXGeneral,serif"

/* In ems: the height of a minus sign and a fraction's line, and the weight of a line. */
#define HA_MATH_AXIS 0.255
#define HA_RULE_WEIGHT 0.05
/* The widths of a radical sign and a brace. */
#define HA_BRACE_WIDTH 0.6
#define HA_RADICAL_WIDTH 0.62

void ha_press_init(HaPress *press);
void ha_press_clear(HaPress *press);

const HaMathBox *ha_math_box_text(HaPress *press, const char *text, double em, HaMathType type);
HaMathBox *ha_math_box_new(HaPress *press, HaMathInk ink, double em, double width, double ascent,
                           double descent);
HaMathBox *ha_math_box_space(HaPress *press, double width);
/* Grows the group to hold the part. */
void ha_math_box_place(HaPress *press, HaMathBox *group, const HaMathBox *part, double x, double y);

void ha_math_box_draw(const HaMathBox *box, cairo_t *cr, double x, double y);
