/* The sorted system in a form that any language can be printed from. Whatever jumps reads a switch
 * that is held between events, as on the tape, but names and expressions stay the user's. */
#pragma once

#include "derive/plan.h"
#include "derive/study.h"

/* What a symbol of a listing stands for. */
typedef enum {
  HA_ITEM_VARIABLE, /* a state, or what a step finds */
  HA_ITEM_TIME,
  HA_ITEM_PARAMETER,
  HA_ITEM_INPUT,
  HA_ITEM_INPUT_OR_ZERO, /* of an input that follows its definition until it is given a value */
  HA_ITEM_INPUT_IS_UNSET,
  HA_ITEM_READING, /* of the switch `index` */
  HA_ITEM_TABLE,
  HA_ITEM_KEPT,
  HA_ITEM_RESET,  /* a new value that a rule has computed */
  HA_ITEM_FIRING, /* 1 if that rule fires */
  HA_ITEM_WEIGHT, /* by chosen state, then by candidate */
} HaItemKind;

typedef struct {
  HaItemKind kind;
  guint index;
  HaOp test;           /* of a reading: a comparison with zero, sign or floor */
  const HaExpr *plain; /* of a reading: what it is worth if nothing is held */
} HaItem;

typedef struct {
  const char *name;
  const HaExpr *symbol; /* NULL for an output */
  const HaExpr *value;  /* of an input, NULL unless it is a number; of a state, its rate */
  const char *unit, *description; /* may be NULL */
} HaListed;

/* As an HaStep. The guesses are NULL in a linear loop. */
typedef struct {
  guint n_assignments, n_unknowns;
  HaAssignment *assignments;
  const HaExpr **unknowns, **guesses, **residuals;
} HaListedStep;

typedef struct {
  const HaExpr *value;  /* its sign or its whole part is what is held */
  const HaExpr *source; /* the value, in the system's terms */
  const HaExpr *node;   /* what it was first found in */
  bool is_floor;
  bool is_read;   /* else it only marks a kink */
  bool may_slide; /* it is read, depends on the states, and does not move them */
  bool moves_states;
} HaListedSwitch;

/* Finds the states anew. */
typedef struct {
  GArray *steps;
  GArray *results; /* of HaAssignment: to a state, or to a kept guess */
  const HaExpr **candidates, **slopes;
  const HaExpr *clash; /* above zero if given values contradict each other; may be NULL */
} HaListedRestart;

typedef struct {
  const HaOrigin *origin;
  const HaExpr *condition;
  guint first_reset, n_resets;
  HaListedRestart restart;
} HaListedRule;

/* Conditions are worth 0 to 1: something between while a switch slides. A table is
 * TABLE(x, points, cell), its slope TABLE_SLOPE of the same, and TABLE(x, points) is a rising
 * function of x whose whole part is the cell. */
typedef struct {
  HaStudy *study; /* its own, so nothing else adds to the pool */
  HaPool *pool;
  HaArena *arena;
  GArray *parameters; /* of HaListed: the free ones */
  GArray *constants;  /* the others, each after those that it uses */
  GArray *inputs, *states, *outputs;
  guint n_shown; /* the outputs that are declared or plotted; the others are states */
  GArray *steps, *switches, *rules;
  GPtrArray *tables; /* nodes whose points are all numbers */
  GPtrArray *kept;   /* values to keep after each step: guesses, and what a restart conserves */
  GPtrArray *resets, *reset_targets;
  HaListedRestart start, jump; /* the jump has no steps if nothing can move the states */
  /* The last `n_chosen` states are chosen during the run, so that the constraints, whose slopes
   * these are, determine the other candidates. */
  guint n_chosen, n_candidates;
  const HaExpr **candidates, **slopes;
  /* Only then: a form that needs no choice. Each law is differentiated as often as index reduction
   * asks, and every variable that has a rate is integrated; the others' rates are NULL. */
  GPtrArray *laws, *law_variables, *law_rates;
  GPtrArray *frozen; /* names of parameters whose values shaped the equations */
  bool has_quadrature;
  GHashTable *items, *descriptions; /* private */
} HaListing;

/* NULL if the document has no system. With `driven`, its inputs can be set from outside. */
HaListing *ha_listing_new(const HaDocument *document, bool driven);
void ha_listing_free(HaListing *listing);

HaItem ha_listing_item(const HaListing *listing, const HaSymbol *symbol);
/* A new variable. */
const HaExpr *ha_listing_variable(HaListing *listing, const char *name);
/* The name, unit and description of any symbol. */
HaListed ha_listing_describe(const HaListing *listing, const HaExpr *symbol);

/* A variable for ha_instance_new() that is worth `source`, which is in the system's terms. */
HaVariable ha_listing_probe(HaListing *listing, const HaExpr *source);

static inline const HaListed *ha_listed_at(const GArray *list, guint index) {
  return &g_array_index(list, HaListed, index);
}

static inline HaListedSwitch *ha_listing_switch(const HaListing *listing, guint index) {
  return &g_array_index(listing->switches, HaListedSwitch, index);
}

static inline const HaListedRule *ha_listing_rule(const HaListing *listing, guint index) {
  return &g_array_index(listing->rules, HaListedRule, index);
}

/* A TABLE or TABLE_SLOPE of the listing, as conditions that halve the range of its points. */
const HaExpr *ha_listing_unfold_table(HaListing *listing, const HaExpr *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaListing, ha_listing_free)
