/* An example's line drawing from data/sketches, as large as fits, in the colour of text. */
#pragma once

#include <gtk/gtk.h>

#define HA_TYPE_SKETCH (ha_sketch_get_type())
G_DECLARE_FINAL_TYPE(HaSketch, ha_sketch, HA, SKETCH, GtkWidget)

/* The name is not copied. */
void ha_sketch_set_name(HaSketch *self, const char *name);
