/* The user's names as identifiers that any language takes: ASCII, distinct, and none of its own. */
#pragma once

#include <glib.h>

typedef struct HaIdentifiers HaIdentifiers;

/* `reserved` holds words between spaces; one that ends in * stands for all that begin so. */
HaIdentifiers *ha_identifiers_new(const char *reserved);
void ha_identifiers_free(HaIdentifiers *self);

/* A new one each time, owned by `self`: mass.p gives mass_p, ω omega, and a reserved word gets a _
 * at its end. */
const char *ha_identifiers_take(HaIdentifiers *self, const char *name);

/* `text` on one line, with a space for whatever cannot be seen. */
char *ha_text_flatten(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaIdentifiers, ha_identifiers_free)
