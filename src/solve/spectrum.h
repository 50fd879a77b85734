/* The eigenvalues of the core's Jacobian that decide the stability of explicit methods. */
#pragma once

#include "solve/core.h"

typedef struct HaSpectrum HaSpectrum;

HaSpectrum *ha_spectrum_new(HaCore *core, bool with_eigenvalues);
/* A cheap estimate of the largest modulus, which tends to be high. */
double ha_spectrum_radius(HaSpectrum *self);
/* All the eigenvalues of a small Jacobian, or estimates of the outermost of a large one. Returns
 * how many. */
int ha_spectrum_eigenvalues(HaSpectrum *self, const double **real, const double **imaginary);
