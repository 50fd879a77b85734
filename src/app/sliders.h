/* A slider for each of a model's plain numbers. Hidden while there are none. */
#pragma once

#include "app/session.h"

#define HA_TYPE_SLIDERS (ha_sliders_get_type())
G_DECLARE_FINAL_TYPE(HaSliders, ha_sliders, HA, SLIDERS, GtkBox)

GtkWidget *ha_sliders_new(HaSession *session);
