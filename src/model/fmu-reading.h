/* The stages of reading an FMU. Private to src/model. Their errors give the reason alone. */
#pragma once

#include "model/fmu-file.h"

#include <gio/gio.h>

enum { HA_MEBIBYTE = 1 << 20 };

/* Checks every entry, and gives the text of the model description. Adds the entries' paths to the
 * set `paths`. */
GBytes *ha_fmu_inspect_archive(GBytes *bytes, GHashTable *paths, GError **error);
bool ha_fmu_read_description(HaFmuFile *file, GBytes *text, GError **error);

#define ha_fmu_refuse_file(error, ...)                                                             \
  (g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, __VA_ARGS__), false)
