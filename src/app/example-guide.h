/* An example's sketch, with what to see and what to try. */
#pragma once

#include "app/examples.h"

#include <adwaita.h>

#define HA_TYPE_EXAMPLE_GUIDE (ha_example_guide_get_type())
G_DECLARE_FINAL_TYPE(HaExampleGuide, ha_example_guide, HA, EXAMPLE_GUIDE, AdwBin)

GtkWidget *ha_example_guide_new(const HaExample *example);
