/* Part of flattening. Private to src/model. */
#pragma once

#include "model/builder.h"

/* Warns of each name that a component without an instance uses and does not declare. */
void ha_builder_check_unused(HaBuilder *builder, const HaComponent *component);
