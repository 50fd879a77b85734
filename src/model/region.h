/* Regions: the sets of bonds that junctions join, and that so share a domain. Private to
 * src/model. */
#pragma once

#include "model/builder.h"

typedef struct {
  HaDomain domain;
  bool pseudo;
  HaDomain fallback;        /* from a two-port or a field, whose ports may well differ */
  const HaEntity *declarer; /* the element that gave the domain, if one did */
  bool clashes;
} HaRegion;

typedef struct {
  guint count;
  HaRegion *regions;
  guint *of_bond;
} HaRegions;

/* With the domains that elements declare. Warns where those clash. In the builder's scratch. */
HaRegions ha_builder_find_regions(HaBuilder *builder);
