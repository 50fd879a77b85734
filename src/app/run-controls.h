/* For the header bar: Run or Stop, the method, and the other arguments of `simulate`. */
#pragma once

#include "app/simulation.h"

#define HA_TYPE_RUN_CONTROLS (ha_run_controls_get_type())
G_DECLARE_FINAL_TYPE(HaRunControls, ha_run_controls, HA, RUN_CONTROLS, GtkBox)

/* Signal "finished": a popover has closed, and the focus should go back to the work. */
GtkWidget *ha_run_controls_new(HaSimulation *simulation);
