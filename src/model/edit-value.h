/* Setting a value by its path. Private to src/model. */
#pragma once

#include "model/document.h"

/* Whether a statement other than an instance has that value (`key` NULL) or start value. */
bool ha_can_set(const HaStatement *statement, const char *key);
/* `present` is the argument that holds the value now, if there is one. */
bool ha_splice_set_value(HaDocument *document, const HaStatement *statement, const char *key,
                         const HaArgument *present, const char *text, GError **error);
