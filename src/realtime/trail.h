/* The last stretch of a run without end, in bounded memory, for a chart that scrolls. Where rows
 * are denser than a screen, the least and the greatest value of each slice of time are kept, so no
 * spike is lost. */
#pragma once

#include <glib.h>

typedef struct HaTrail HaTrail;

/* A row is the time, then `n_columns` values. It keeps the last `span` seconds. */
HaTrail *ha_trail_new(guint n_columns, double span);
void ha_trail_free(HaTrail *trail);
/* What is kept already stays, as far as it lies within the new span. */
void ha_trail_set_span(HaTrail *trail, double span);
/* Times never fall. */
void ha_trail_add(HaTrail *trail, const double *row);
/* Fills both arrays of doubles with a column's points, the oldest first. */
void ha_trail_read(const HaTrail *trail, guint column, GArray *times, GArray *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaTrail, ha_trail_free)
