/* Measured data in a CSV file: named columns against the first. What could be read in two ways is
 * refused, with its line. */
#pragma once

#include <glib.h>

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
/* Doubles x1, y1, x2, y2, … in SI, at least one pair, with x never falling. Adds to `remarks` a
 * sentence for each thing that the user should know: a unit converted, empty cells passed over. */
GArray *ha_data_points(const HaData *data, const char *column, GPtrArray *remarks, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaData, ha_data_free)
