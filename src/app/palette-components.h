/* The palette's button for components: the file's own, those it uses, and the built-in ones. */
#pragma once

#include "app/canvas.h"

GtkWidget *ha_palette_components_new(HaCanvas *canvas);
