/* Square linear systems of a fixed pattern, by LAPACK or KLU according to size and sparsity. */
#pragma once

#include <stdbool.h>

/* Compressed columns, rows ascending within each. */
typedef struct {
  int size;
  const int *column_start; /* size + 1 */
  const int *rows;
} HaPattern;

typedef struct HaLinear HaLinear;

/* The pattern is borrowed. NULL if memory runs out. */
HaLinear *ha_linear_new(const HaPattern *pattern);
void ha_linear_free(HaLinear *linear);

/* Rows and columns may differ in scale by any factor. False if singular or not finite. */
bool ha_linear_factor(HaLinear *linear, const double *values);
/* Overwrites the right-hand side with the solution. */
void ha_linear_solve(HaLinear *linear, double *vector);
/* The same without iterative refinement, for a caller that has balanced the columns itself. */
void ha_linear_solve_unrefined(HaLinear *linear, double *vector);

/* Each value and each entry of a vector is then two doubles, the real part first. Its solutions are
 * never refined. */
HaLinear *ha_linear_new_complex(const HaPattern *pattern);
