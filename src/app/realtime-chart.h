/* The model's plots over the last stretch of a real-time run. */
#pragma once

#include "app/diagram-view.h"
#include "derive/study.h"

typedef struct HaRealtimeChart HaRealtimeChart;

/* It has the charts that the Plots pane has, all against time. `span` is in the model's seconds. */
HaRealtimeChart *ha_realtime_chart_new(HaStudy *study, double span);
void ha_realtime_chart_free(HaRealtimeChart *chart);
/* The variables that a row must have after its time. */
GStrv ha_realtime_chart_dup_names(const HaRealtimeChart *chart);

void ha_realtime_chart_add(HaRealtimeChart *chart, const double *row);
void ha_realtime_chart_set_span(HaRealtimeChart *chart, double span);
void ha_realtime_chart_show(const HaRealtimeChart *chart, HaDiagramView *view);
