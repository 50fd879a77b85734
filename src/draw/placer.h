/* The layout's sense of what looks good: keeps track of the nodes put down so far, and prices a
 * place for one more by the length, slant and crossings of its links and by the room it leaves. */
#pragma once

#include "draw/scene.h"

enum {
  HA_COLUMN = 60, /* neighbours are two columns or one row apart */
  HA_ROW = 100,
};

/* A node to be placed, which need not be in the scene. */
typedef struct {
  const HaNode *node;
  guint index;     /* in the scene, or HA_NONE */
  guint anchor;    /* the node to look beside, or HA_NONE; it counts as bonded to a newcomer */
  HaPoint around;  /* where to look if there is no anchor */
  HaPoint heading; /* the direction from there that it would rather take, or zero */
} HaRequest;

typedef struct HaPlacer HaPlacer;

/* `needs` is NULL, or says by node how many neighbours it must keep room for. Both are borrowed. */
HaPlacer *ha_placer_new(const HaScene *scene, const guint *needs);
void ha_placer_free(HaPlacer *placer);

/* Puts a node down where the scene has it, and takes it up again. */
void ha_placer_put(HaPlacer *placer, guint index);
void ha_placer_lift(HaPlacer *placer, guint index);
bool ha_placer_holds(const HaPlacer *placer, guint node);

/* For a node that is not down. Infinite where it would overlap another. Pricing may stop once
 * `limit` is passed. */
double ha_placer_cost(HaPlacer *placer, guint node, HaPoint at, double limit);
/* Whether a node that is not down would cross or cover something where the scene has it. */
bool ha_placer_is_tangled(HaPlacer *placer, guint node);
/* The cheapest place; it never overlaps a node. */
HaPoint ha_placer_find(HaPlacer *placer, const HaRequest *request);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaPlacer, ha_placer_free)
