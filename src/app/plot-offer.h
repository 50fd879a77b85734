/* A button for each variable of the selected bond or element, which gives it a chart. It hides
 * itself while there is none. */
#pragma once

#include "app/simulation.h"

#include <adwaita.h>

#define HA_TYPE_PLOT_OFFER (ha_plot_offer_get_type())
G_DECLARE_FINAL_TYPE(HaPlotOffer, ha_plot_offer, HA, PLOT_OFFER, AdwBin)

GtkWidget *ha_plot_offer_new(HaSimulation *simulation);
