/* Reading a model's file, in whatever language. */
#pragma once

#include <glib.h>

/* NULL, with a message that names the file, if it cannot be read or is too large. */
GString *ha_read_model_file(const char *path, GError **error);
