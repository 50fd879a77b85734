/* What a formula comes to, found from just the declarations that it uses, so that it is known at
 * once and whatever state the rest of the model is in. */
#pragma once

#include "model/document.h"

typedef struct HaProbe HaProbe;

/* NULL unless the argument is sound and depends on nothing but constants and the time. */
HaProbe *ha_probe_new(const HaDocument *document, const HaStatement *statement,
                      const HaArgument *argument);
void ha_probe_free(HaProbe *probe);

bool ha_probe_is_constant(const HaProbe *probe);
/* In SI. */
double ha_probe_value(HaProbe *probe, double time);
/* NULL if it is unknown, or a pure number. */
const char *ha_probe_unit(const HaProbe *probe);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaProbe, ha_probe_free)
