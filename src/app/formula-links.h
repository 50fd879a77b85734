/* Which of the canvas's elements and bonds the parts of a worksheet stand for. */
#pragma once

#include "app/session.h"
#include "draw/formula.h"

/* An array of HaId: what a spot stands for in the session's present scope. */
GArray *ha_spot_ids(const HaFormulaSpot *spot, const HaWorksheet *worksheet, HaSession *session);
/* The names of those, for a screen reader. */
char *ha_spot_describe(const HaFormulaSpot *spot, const HaWorksheet *worksheet);
/* By spot: whether it stands for one of `ids`. */
bool *ha_spots_find(const GArray *spots, const HaWorksheet *worksheet, HaSession *session,
                    const HaId *ids, guint count);
