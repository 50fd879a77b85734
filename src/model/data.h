/* Named columns of numbers in a CSV file: for data(), overlays, fits and the cases of a sweep. What
 * could be read in two ways is refused, with its line. */
#pragma once

#include "expr/unit.h"

#define HA_DATA_ERROR ha_data_error_quark()
GQuark ha_data_error_quark(void);

typedef enum { HA_DATA_ERROR_NO_COLUMN, HA_DATA_ERROR_MALFORMED } HaDataError;

typedef struct HaData HaData;

/* `name` is what messages call it. */
HaData *ha_data_read(const char *bytes, gsize length, const char *name, GError **error);
HaData *ha_data_load(const char *path, GError **error);
void ha_data_free(HaData *data);

/* The columns' names; ends with NULL. */
const char *const *ha_data_names(const HaData *data);
/* The same without their units. Of several lines above the numbers, they are from the one that has
 * most names which the caller `knows`. */
GStrv ha_data_bare_names(const HaData *data, bool (*knows)(const char *name, gconstpointer context),
                         gconstpointer context);
bool ha_data_has(const HaData *data, const char *column);
/* Whether that column is there, and holds no number at all. */
bool ha_data_is_text(const HaData *data, const char *column);
/* The column whose name says that it is the time, or else the first: 0. */
guint ha_data_time_column(const HaData *data);

/* Doubles x1, y1, x2, y2, … in SI, at least one pair, with x from the first column and never
 * falling. Adds to `remarks` a sentence for each thing that the user should know: a unit converted,
 * empty cells passed over. */
GArray *ha_data_points(const HaData *data, const char *column, GPtrArray *remarks, GError **error);
/* The same against the time column. */
GArray *ha_data_history(const HaData *data, const char *column, GPtrArray *remarks, GError **error);
/* A double for each row, in any order and as written. `unit` is set only if the column has one; one
 * that is not known is refused. */
GArray *ha_data_numbers(const HaData *data, const char *column, HaUnit *unit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaData, ha_data_free)
