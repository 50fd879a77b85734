/* Comparing names: their natural order, and which is nearest to a misspelt one. */
#pragma once

#include <glib.h>

/* A total order in which I2 comes before I10. */
int ha_natural_compare(const char *a, const char *b);

/* Start one as {wanted}, and show it the candidates. */
typedef struct {
  const char *wanted;
  const char *best; /* borrowed; NULL while none is near enough to be a slip */
  guint distance;
} HaNearest;

void ha_nearest_consider(HaNearest *nearest, const char *candidate);
/* `candidates` ends with NULL. */
const char *ha_nearest_of(const char *wanted, const char *const *candidates);
