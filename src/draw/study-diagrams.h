/* The charts of sweeps and fits that have run. */
#pragma once

#include "analysis/fit.h"
#include "draw/diagram.h"
#include "run/sweep-record.h"

HaDiagram *ha_diagram_of_family(const HaSweepRecord *record);
HaDiagram *ha_diagram_of_bands(const HaSweepRecord *record);
/* Against that knob: a line for each setting of the others if those are few, and else points. */
HaDiagram *ha_diagram_of_measure(const HaSweepRecord *record, HaMetric metric, guint knob);

/* A panel a column: its points, the fitted curve, and the curve that the search started from. */
HaDiagram *ha_diagram_of_fit(const HaFit *fit);
