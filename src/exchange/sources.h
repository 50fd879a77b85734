/* The files that a model is made from, which no export may overwrite. */
#pragma once

#include "model/document.h"

/* Whether `path` is the document's file, or one that it reads. */
bool ha_is_source_of(const HaDocument *document, const char *path);
/* Whether both exist, and are one file. */
bool ha_is_same_file(const char *path, const char *other);
