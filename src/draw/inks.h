/* The colours of a drawn graph, light and dark. */
#pragma once

#include "model/domain.h"

#include <cairo.h>

typedef struct {
  double red, green, blue;
} HaTint;

typedef struct {
  HaTint ink, faint, signal;
  HaTint derivative, free_choice, warning, error;
  HaTint accent;
  HaTint power, energy;
  HaTint domains[HA_N_DOMAINS];
} HaInks;

const HaInks *ha_inks(bool dark);
void ha_tint_use(cairo_t *cr, HaTint tint, double alpha);
