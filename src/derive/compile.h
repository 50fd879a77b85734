/* From a plan to a register program. */
#pragma once

#include "derive/plan.h"
#include "tape/tape.h"

/* Where a switch came from. */
typedef struct {
  const HaExpr *value;
  const HaExpr *node;  /* the comparison or function that it was first found in */
  const HaExpr *owner; /* the symbol that was being computed; NULL in a rule */
} HaSwitchSource;

/* The model's switches. Equal values share one, in every program. */
typedef struct {
  GArray *switches; /* of HaSwitch */
  GArray *sources;
  GHashTable *by_key; /* counted from 1 */
} HaSwitchTable;

typedef struct {
  const HaExpr *value;
  const HaExpr *slot; /* the symbol whose slot of the memory takes it, or NULL */
} HaTarget;

typedef struct {
  HaDae *dae;
  HaArena *arena; /* holds the program */
  const HaPlan *plan;
  const GPtrArray *states; /* NULL for none */
  HaSwitchTable *table;
  bool finds_switches; /* else a switch that is not in the table follows its argument */
} HaCompilation;

/* Only what the targets need is computed. Other symbols are loaded from the memory. */
HaProgram ha_compile(const HaCompilation *compilation, const GArray *targets, guint n_required);

/* An expression that is 1 where `expr` counts as true, and else 0. */
const HaExpr *ha_plan_truth(const HaPlan *plan, HaPool *pool, const HaExpr *expr);

/* Whether the product is zero wherever x is. */
bool ha_product_vanishes_with(const HaExpr *product, const HaExpr *x);
