/* The canvas's part in placing strokes: for a layer that takes them, and as pins. */
#pragma once

#include "app/canvas-private.h"
#include "app/layer.h"

void ha_canvas_install_stroke_actions(GtkWidgetClass *class);
void ha_canvas_install_stroke_keys(HaCanvas *self);
void ha_canvas_update_stroke_actions(HaCanvas *self);

/* The bond under the pointer that a click would give a stroke, and at which end; else NULL. */
const HaLink *ha_canvas_aimed_stroke(HaCanvas *self, HaStroke *stroke);
/* For a press. False if it is not the layer's. */
bool ha_canvas_press_stroke(HaCanvas *self);
