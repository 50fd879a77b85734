/* A simulation's charts, with its progress, warnings and statistics. */
#pragma once

#include "app/chart-view.h"

#define HA_TYPE_PLOTS_PANE (ha_plots_pane_get_type())
G_DECLARE_FINAL_TYPE(HaPlotsPane, ha_plots_pane, HA, PLOTS_PANE, GtkWidget)

GtkWidget *ha_plots_pane_new(HaSimulation *simulation);
HaChartView *ha_plots_pane_get_charts(HaPlotsPane *self);
