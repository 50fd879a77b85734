/* Which FMUs the user has agreed to run. An FMU is known by the hash of its contents, and the
 * agreements are kept in the user's data folder, so no model can bring its own. */
#pragma once

#include "model/fmu-file.h"

bool ha_trust_allows(const HaFmuFile *file);
/* False if it could not be recorded; an agreement then holds until the program ends. */
bool ha_trust_set(const HaFmuFile *file, bool allowed, GError **error);
/* Every FMU, until the program ends. */
void ha_trust_all(void);
