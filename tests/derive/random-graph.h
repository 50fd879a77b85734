/* Seeded random bond graphs: trees of junctions with extra bonds that close cycles, two-ports,
 * nonlinear laws, and stores wherever they fall. */
#pragma once

#include <glib.h>

typedef enum {
  /* With the signals imbalance, traffic and stored, and the states supplied and lost. */
  RANDOM_AUDITED,
  RANDOM_PLAIN,
  RANDOM_LINEAR,
} RandomStyle;

/* Its statements. Some graphs are not well posed. */
GPtrArray *random_graph(guint seed, RandomStyle style);
char *random_graph_text(const GPtrArray *lines);
