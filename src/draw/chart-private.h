/* Shared by the files that lay out and draw a run's charts. */
#pragma once

#include "draw/chart-curves.h"
#include "draw/chart.h"

/* Each panel's legend lists the chart's curves, then its overlays. */
struct HaFigureLayout {
  HaFigure figure;
  HaSheet sheet;
  HaAxis time;
};

/* The part of a curve, or of the overlay that far past the curves, that the span takes in. */
HaSeries ha_chart_series(const HaFigure *figure, const HaChart *chart, guint entry);
