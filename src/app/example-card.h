/* A button that shows an example's sketch, and opens the example. */
#pragma once

#include "app/examples.h"

#include <gtk/gtk.h>

#define HA_TYPE_EXAMPLE_CARD (ha_example_card_get_type())
G_DECLARE_FINAL_TYPE(HaExampleCard, ha_example_card, HA, EXAMPLE_CARD, GtkButton)

GtkWidget *ha_example_card_new(const HaExample *example);
