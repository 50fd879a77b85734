/* The charts of a transfer function. */
#pragma once

#include "analysis/response.h"
#include "draw/diagram.h"

HaDiagram *ha_bode_diagram(const HaTransfer *transfer, const char *name, bool in_hertz);
HaDiagram *ha_nyquist_diagram(const HaTransfer *transfer);
HaDiagram *ha_poles_diagram(const HaTransfer *transfer);

/* A series of markers at these complex numbers, each multiplied by `factor`. */
void ha_diagram_add_roots(HaDiagram *diagram, HaDiagramSeries style, const HaComplex *roots,
                          guint count, double factor);
