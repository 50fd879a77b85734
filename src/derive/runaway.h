/* Derivatives of a high order, which can grow beyond all bounds. */
#pragma once

#include "derive/system-private.h"

/* Differentiates the equations that index reduction wants very often. True, with a report, if one
 * of them grows too large. */
bool ha_report_runaway_derivatives(HaDae *dae, HaDiagnostics *diagnostics);
