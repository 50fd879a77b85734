#pragma once

#include "model/csv.h"
#include "model/data.h"

struct HaData {
  HaArena *arena;
  const char *name;
  HaCsv csv;
  guint first;   /* the first row of numbers; titles, names and units lie above */
  bool labelled; /* its rows do not begin with a number, or hold nothing else */
  const char **names;
};

#define refuse(error, ...) g_set_error(error, HA_DATA_ERROR, HA_DATA_ERROR_MALFORMED, __VA_ARGS__)

/* data.c */
void ha_data_refuse_rows(const HaData *data, GError **error);

/* data-headings.c */
void ha_data_gather_names(HaData *data);
/* The row that names it, and through `column` where. `remarks` may be NULL. */
const HaCsvRow *ha_data_find_column(const HaData *data, const char *name, guint *column,
                                    GPtrArray *remarks, GError **error);
/* What is written for its unit, in its name or between that and the numbers; NULL for nothing.
 * `unit` is set only if that is `known`. */
char *ha_data_find_unit(const HaData *data, const HaCsvRow *header, guint column, HaUnit *unit,
                        bool *known);
/* The unit that its numbers are taken in. */
HaUnit ha_data_unit_of(const HaData *data, const HaCsvRow *header, guint column,
                       GPtrArray *remarks);
