/* An expression arranged for reading: terms in order, signs and fractions made explicit. Text and
 * typesetting both start from this tree, and differ only in how they write each shape. */
#pragma once

#include "base/arena.h"
#include "expr/expr.h"

typedef enum {
  HA_SHAPE_NUMBER, /* never negative */
  HA_SHAPE_PI,
  HA_SHAPE_SYMBOL,
  HA_SHAPE_NEGATION, /* as a later term of a sum, a subtraction */
  HA_SHAPE_SUM,
  HA_SHAPE_PRODUCT,
  HA_SHAPE_FRACTION, /* numerator, denominator */
  HA_SHAPE_POWER,    /* base, exponent */
  HA_SHAPE_ROOT,
  HA_SHAPE_INFIX, /* op is a comparison, `and` or `or` */
  HA_SHAPE_NOT,
  HA_SHAPE_CASES, /* condition, value, condition, value, …, and the value otherwise */
  HA_SHAPE_CALL,  /* op */
} HaShapeKind;

typedef struct HaShape HaShape;
struct HaShape {
  HaShapeKind kind;
  HaOp op;
  double number;
  const HaSymbol *symbol;
  bool tall; /* holds a fraction or cases */
  guint n_parts;
  const HaShape *parts[];
};

/* How tightly a shape holds together. A part needs brackets when it binds less than its place
 * asks. */
typedef enum {
  HA_BINDS_CASES,
  HA_BINDS_OR,
  HA_BINDS_AND,
  HA_BINDS_NOT,
  HA_BINDS_COMPARISON,
  HA_BINDS_SUM,
  HA_BINDS_PRODUCT,
  HA_BINDS_POWER,
  HA_BINDS_ATOM,
} HaBinding;

/* Reads nodes only, so any thread may call it. */
const HaShape *ha_expr_present(HaArena *arena, const HaExpr *expr);
HaBinding ha_shape_binding(const HaShape *shape);

/* What an infix shape asks of its parts. */
static inline HaBinding ha_shape_operand_binding(const HaShape *infix) {
  HaBinding own = ha_shape_binding(infix);
  return own == HA_BINDS_COMPARISON ? HA_BINDS_SUM : own;
}
