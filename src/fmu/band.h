/* What an FMU has in the place of KLU; see solve/backend.h. The memory is the ledger's. */
#pragma once

#include "solve/linear.h"

void *ha_band_new(const HaPattern *pattern, bool is_complex);
bool ha_band_factor(void *band, double *values);
void ha_band_solve(void *band, double *vector);
