/* The matrices I − shift·J of implicit methods, factorised only when they have changed. */
#pragma once

#include "solve/core.h"

HaMatrix *ha_matrix_new(HaCore *core, bool has_real, bool has_complex);
void ha_matrix_free(HaMatrix *matrix);

/* A shift is a real and an imaginary part; if the second is 0 it means the real matrix. One within
 * a share `slack` of the last is served by the same factors. */
bool ha_matrix_is_ready(const HaMatrix *matrix, double real, double imaginary, double slack);
/* False if singular. */
bool ha_matrix_prepare(HaMatrix *matrix, double real, double imaginary, double slack);
/* Whether the problem is linear, and the factors are known to have lost few digits. */
bool ha_matrix_is_exact(const HaMatrix *matrix);
/* That of the real factors, or 0 if there are none. */
double ha_matrix_real_shift(const HaMatrix *matrix);
void ha_matrix_solve(HaMatrix *matrix, double *vector);
void ha_matrix_solve_complex(HaMatrix *matrix, double *vector);
