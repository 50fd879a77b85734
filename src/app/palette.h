/* A button for each thing that can be placed on a canvas. */
#pragma once

#include "app/canvas.h"

#define HA_TYPE_PALETTE (ha_palette_get_type())
G_DECLARE_FINAL_TYPE(HaPalette, ha_palette, HA, PALETTE, AdwBin)

GtkWidget *ha_palette_new(HaCanvas *canvas);
