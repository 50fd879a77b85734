/* The plotted variables' statistics, and their values at the cursors. */
#pragma once

#include "app/viewing.h"

#define HA_TYPE_READINGS (ha_readings_get_type())
G_DECLARE_FINAL_TYPE(HaReadings, ha_readings, HA, READINGS, GtkBox)

GtkWidget *ha_readings_new(HaViewing *viewing);
