/* A model as an FMU, for Model Exchange and Co-Simulation at once. */
#pragma once

#include "exchange/formats.h"

extern const HaExportVariant ha_fmu_versions[];

/* Sources, and a binary too if there is a C compiler. */
GBytes *ha_write_fmu(const HaExportRequest *request, HaDiagnostics *notes);
