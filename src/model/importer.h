/* Makes components of one library usable in another document. Private to src/model. */
#pragma once

#include "model/library.h"

typedef struct HaImporter HaImporter;

HaImporter *ha_importer_new(HaDocument *target, const HaLibrary *source);
void ha_importer_free(HaImporter *importer);
/* The name in the target of the component, which may be NULL: that of one alike, or else of a copy,
 * made now with all that it needs. Needs an open transaction. */
const char *ha_importer_bring(HaImporter *importer, const HaComponent *component);
/* The same, but always a copy, and at the end of the target so that its lines keep their numbers.
 */
const char *ha_importer_append_copy(HaImporter *importer, const HaComponent *component);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaImporter, ha_importer_free)
