/* All that the solvers ask of outside libraries. A build links one definition of the table. */
#pragma once

#include "solve/linear.h"

enum { HA_EIGENVALUE_WORK = 8 };

/* Dense matrices are stored by columns. A complex number is two doubles, the real part first. */
typedef struct {
  bool (*dense_factor)(int size, bool is_complex, double *matrix, int *pivots);
  void (*dense_solve)(int size, bool is_complex, const double *matrix, const int *pivots,
                      double *vector);

  void *(*sparse_new)(const HaPattern *pattern, bool is_complex);
  void (*sparse_free)(void *sparse);
  bool (*sparse_factor)(void *sparse, double *values);
  void (*sparse_solve)(void *sparse, double *vector);

  /* Destroys the matrix. `work` holds HA_EIGENVALUE_WORK doubles for each row. */
  bool (*eigenvalues)(int size, double *matrix, double *real, double *imaginary, double *work);
} HaBackend;

extern const HaBackend ha_backend;
