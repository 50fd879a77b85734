/* Eigenvalues, by LAPACK. One that only rounding keeps from zero, or from the imaginary axis, is
 * put there. They come by rising modulus, the upper of a complex pair just before the lower.
 * Matrices are stored by rows. Each function is false if its iteration fails. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Not <complex.h>, whose macro I would surprise whoever includes this. */
typedef double _Complex HaComplex;

/* The C library gives clang no CMPLX. */
static inline HaComplex ha_complex(double real, double imaginary) {
  return __builtin_complex(real, imaginary);
}

/* Unless NULL, `shares` receives a row for each eigenvalue: how far each coordinate takes part in
 * it (the moduli of its participation factors), adding up to 1. */
bool ha_matrix_roots(guint n, const double *a, HaComplex *roots, double *shares);
/* Where A − s·E is singular. E must not be, and both should be balanced. A is taken to hold the
 * rounding of terms as large as `size`. */
bool ha_pencil_roots(guint n, const double *a, const double *e, double size, HaComplex *roots);

/* Evens out the sizes of rows and columns by a diagonal similarity, exactly. */
void ha_matrix_balance(guint n, double *a);
