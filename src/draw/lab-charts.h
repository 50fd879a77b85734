/* The charts of the solver laboratory. A method's colour follows from its place among those given.
 */
#pragma once

#include "analysis/lab.h"
#include "draw/diagram.h"

/* Both take an array of HaLabRun. The first has the errors beneath the curves. */
HaDiagram *ha_lab_curves_diagram(const HaLab *lab, const GPtrArray *runs);
HaDiagram *ha_lab_steps_diagram(const HaLab *lab, const GPtrArray *runs);
/* `curves` holds what ha_lab_work_curve() gave for each method. */
HaDiagram *ha_lab_work_diagram(const HaLab *lab, const HaMethodInfo *const *methods,
                               const GPtrArray *curves);

/* region-chart.c: the methods' regions of stability, with the eigenvalues times the step. */
HaDiagram *ha_lab_region_diagram(const HaLab *lab, const HaMethodInfo *const *methods, guint count,
                                 double step);
