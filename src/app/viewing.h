/* How a simulation's results are being looked at: the stretch of time in view, the cursors and the
 * kept run. Stored curves are only as fine as the whole run needs, so for a closer look, for
 * statistics and for the table, that stretch is run again on a worker thread.
 *
 * Signal "changed": any of this is new. */
#pragma once

#include "app/simulation.h"

#define HA_TYPE_VIEWING (ha_viewing_get_type())
G_DECLARE_FINAL_TYPE(HaViewing, ha_viewing, HA, VIEWING, GObject)

HaViewing *ha_viewing_new(HaSimulation *simulation);

HaRange ha_viewing_get_span(HaViewing *self);
/* In time or in values. */
bool ha_viewing_is_zoomed(HaViewing *self);
/* Moved and cut to lie within the run. */
void ha_viewing_set_span(HaViewing *self, HaRange span);
/* A chart's other axes, as in HaChart. A zoom stays with the chart for as long as its first
 * variable and the kinds of its axes do. */
void ha_viewing_set_zoom(HaViewing *self, const HaChart *chart, HaRange x, HaRange y);
void ha_viewing_apply_zoom(HaViewing *self, HaChart *chart);
void ha_viewing_reset(HaViewing *self);

/* The finest there is for the view, of the latest run and of the kept one; or NULL. */
HaJob *ha_viewing_get_curves(HaViewing *self);
HaJob *ha_viewing_get_kept(HaViewing *self);
/* They are not yet fine enough. */
bool ha_viewing_is_coarse(HaViewing *self);
/* Keeps the latest run, which must have ended, or forgets the kept one. */
void ha_viewing_keep(HaViewing *self, bool keep);

/* False if they are hidden. `cursors` may be NULL. */
bool ha_viewing_get_cursors(HaViewing *self, HaRange *cursors);
void ha_viewing_show_cursors(HaViewing *self, bool show);
/* To a round time near `t`, within the view and on its own side of the other. */
void ha_viewing_move_cursor(HaViewing *self, bool second, double t);

/* While these are wanted, the getters give an ended job, or NULL until there is one. The tally is
 * between the cursors, else over the view. */
void ha_viewing_want_tally(HaViewing *self, bool wanted);
HaJob *ha_viewing_get_tally(HaViewing *self);
bool ha_viewing_is_measuring(HaViewing *self);
void ha_viewing_want_rows(HaViewing *self, bool wanted);
HaJob *ha_viewing_get_rows(HaViewing *self);
