/* Reading a model's files, in whatever language. */
#pragma once

#include <glib.h>

/* NULL, with a message that names the file, if it cannot be read or is too large. */
GString *ha_read_file(const char *path, int most_mib, GError **error);
/* The same, with a model's limits. */
GString *ha_read_model_file(const char *path, GError **error);
