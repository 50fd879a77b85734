/* Values as they are shown to a reader who does not know the model language. */
#pragma once

#include "model/document.h"

/* Without brackets, 1 / 20 [kN/m] would read as a twentieth of a kN/m. */
char *ha_group_quantities(const HaArgument *value);
