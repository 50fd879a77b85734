/* Shared by the parts that make a listing. */
#pragma once

#include "derive/listing.h"
#include "derive/system-private.h"

typedef enum {
  HA_LISTING_RUN,   /* whatever jumps gets a switch */
  HA_LISTING_START, /* no switch has a side yet */
  HA_LISTING_JUMP,  /* the run's switches are read, and marked as moving the states */
  HA_LISTING_RESET,
} HaListingPart;

typedef struct {
  HaListing *listing;
  HaSystem *system;
  HaListingPart part;
  const HaPlan *plan;
  bool in_iteration;
  GHashTable *lowered;   /* by node, within the present part */
  GHashTable *switch_of; /* by what tells it from others, counted from 1 */
  GHashTable *symbol_of; /* readings and tables by their nodes, and resets by their symbols */
  GHashTable *kept_of;   /* by the system's symbol */
  GHashTable *shares;    /* symbols that are zero, as their inputs always have a value */
  GPtrArray *guessed;    /* the unknowns of the run's iterations */
  bool reads_input;
} HaLister;

/* listing.c */
const HaExpr *ha_lister_item(HaLister *self, const char *name, HaItem item);
void ha_lister_begin(HaLister *self, HaListingPart part, const HaPlan *plan);
/* Slopes by constraint, then by candidate, with the choices side by side. */
void ha_lister_choices(HaLister *self, const HaExpr ***candidates, const HaExpr ***slopes);

/* listing-steps.c: `needed` is by step; NULL for all. */
GArray *ha_lister_steps(HaLister *self, const bool *needed);
void ha_lister_laws(HaLister *self);
void ha_listing_mark_sliders(HaListing *listing);

/* listing-switches.c: one of the system's expressions in the listing's terms. */
const HaExpr *ha_lower(HaLister *self, const HaExpr *node);
const HaExpr *ha_lower_condition(HaLister *self, const HaExpr *node);

/* listing-restarts.c */
void ha_lister_restarts(HaLister *self);
/* What a symbol was worth before the present step or instant. */
const HaExpr *ha_lister_recall(HaLister *self, const HaExpr *symbol);
