/* A strip with a real-time run's figures. */
#pragma once

#include "realtime/realtime.h"

#include <adwaita.h>

#define HA_TYPE_REALTIME_FIGURE_LIST (ha_realtime_figure_list_get_type())
G_DECLARE_FINAL_TYPE(HaRealtimeFigureList, ha_realtime_figure_list, HA, REALTIME_FIGURE_LIST,
                     AdwBin)

void ha_realtime_figure_list_show(HaRealtimeFigureList *self, const HaRealtimeFigures *figures);
