/* The dimension of an expression as it was written. Private to src/model. */
#pragma once

#include "expr/unit.h"
#include "model/builder.h"

typedef enum {
  HA_MEASURE_OPEN, /* a bare number, which may stand for any unit, or what depends on one */
  HA_MEASURE_PURE, /* such as sin(x): no unit as a factor, and any unit on its own */
  HA_MEASURE_KNOWN,
} HaMeasureKind;

typedef struct {
  HaMeasureKind kind;
  HaDimension dimension;
  bool given;    /* it stems from a unit that someone wrote, so a mismatch is worth a warning */
  bool grounded; /* it stems from such a unit or from a domain, and not from the time alone */
  int angular;   /* above 0 where 1/s is better called rad/s */
} HaMeasure;

typedef struct {
  HaBuilder *builder;
  const HaContext *context;
  HaMeasure (*of_symbol)(const HaExpr *symbol, gpointer data);
  gpointer data;
  bool warns; /* of the first mismatch within the expression, which clears it */
} HaMeasurer;

HaMeasure ha_measure(HaMeasurer *measurer, const HaSyntax *syntax);
/* What two expressions that must have one dimension have. */
HaMeasure ha_measure_both(HaMeasurer *measurer, const HaSyntax *a, const HaSyntax *b);
/* a · b^power */
HaMeasure ha_measure_times(HaMeasure a, HaMeasure b, double power);
/* Its SI unit. */
char *ha_measure_to_text(HaMeasure measure);
