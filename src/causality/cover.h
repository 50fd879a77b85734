/* A matching in any graph that covers the vertices that matter most. Private to src/causality. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { HA_NEED_NONE, HA_NEED_WISH, HA_NEED_MUST } HaNeed;

typedef struct {
  guint ends[2];
} HaCoverEdge;

/* Improves `mates` (by vertex; G_MAXUINT for none) until it covers as many of the vertices that
 * must be covered as any matching does, and among those as many that wish to be. */
void ha_cover_improve(guint n_vertices, const HaNeed *needs, const GArray *edges, guint *mates);
