/* How a model names a file that the user has chosen. */
#pragma once

#include "model/document.h"

#include <gio/gio.h>

/* Relative to the model where that is possible, so that the two can be moved together. NULL if the
 * file is not a local one. */
char *ha_path_to_write(const HaDocument *document, GFile *file);
