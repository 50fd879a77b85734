/* Gaussian elimination for matrices so small that a library's call costs more than the work. The
 * arguments are those of the back end's dense operations. */
#pragma once

#include <stdbool.h>

bool ha_small_factor(int size, bool is_complex, double *matrix, int *pivots);
void ha_small_solve(int size, bool is_complex, const double *matrix, const int *pivots,
                    double *vector);
