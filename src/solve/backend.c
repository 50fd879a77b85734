/* The back end made of LAPACK and KLU. */
#include "solve/backend.h"

#include "solve/bounded.h"
#include "solve/small-lu.h"

#include <stdlib.h>
#include <string.h>
#include <suitesparse/klu.h>

/* Old pivots are kept until the factors grow this much more than they did when those were new. */
static const double GROWTH_ALLOWED = 1e4;

/* Fortran passes the length of each string after the other arguments. */
typedef void Factor(const int *m, const int *n, double *a, const int *lda, int *pivots, int *info);
typedef void Solve(const char *transpose, const int *n, const int *n_vectors, const double *a,
                   const int *lda, const int *pivots, double *b, const int *ldb, int *info,
                   size_t transpose_length);
extern Factor dgetrf_, zgetrf_;
extern Solve dgetrs_, zgetrs_;
extern void dgeev_(const char *left, const char *right, const int *n, double *a, const int *lda,
                   double *real, double *imaginary, double *vl, const int *ldvl, double *vr,
                   const int *ldvr, double *work, const int *work_size, int *info,
                   size_t left_length, size_t right_length);

static const int ONE = 1;

static _Thread_local HaBounded *thread_bounds;

void ha_backend_set_bounded(HaBounded *bounded) {
  thread_bounds = bounded;
}

static bool dense_factor(int size, bool is_complex, double *matrix, int *pivots) {
  if (thread_bounds)
    return ha_small_factor(size, is_complex, matrix, pivots);
  int info = 0;
  (is_complex ? zgetrf_ : dgetrf_)(&size, &size, matrix, &size, pivots, &info);
  return info == 0;
}

static void dense_solve(int size, bool is_complex, const double *matrix, const int *pivots,
                        double *vector) {
  if (thread_bounds) {
    ha_small_solve(size, is_complex, matrix, pivots, vector);
    return;
  }
  int info = 0;
  (is_complex ? zgetrs_ : dgetrs_)("N", &size, &ONE, matrix, &size, pivots, vector, &size, &info,
                                   1);
}

static bool eigenvalues(int size, double *matrix, double *real, double *imaginary, double *work) {
  int info = 0, work_size = HA_EIGENVALUE_WORK * size;
  dgeev_("N", "N", &size, matrix, &size, real, imaginary, NULL, &ONE, NULL, &ONE, work, &work_size,
         &info, 1, 1);
  return info == 0;
}

typedef struct {
  int size;
  int *column_start, *rows; /* borrowed; KLU does not change them */
  bool is_complex;
  klu_common common;
  klu_symbolic *symbolic;
  klu_numeric *numeric;
  double fresh_quality;
  double *dense; /* with the pivots, in place of KLU's factors: see bounded.h */
  int *pivots;
} Sparse;

static void sparse_free(void *data) {
  Sparse *s = data;
  klu_free_numeric(&s->numeric, &s->common);
  klu_free_symbolic(&s->symbolic, &s->common);
  free(s->dense);
  free(s->pivots);
  free(s);
}

static bool prepare_factors(Sparse *s) {
  const size_t n = s->size;
  if (thread_bounds && s->size <= HA_LARGEST_BOUNDED) {
    s->dense = calloc(n * n, (1 + s->is_complex) * sizeof(double));
    s->pivots = calloc(n, sizeof(int));
    return s->dense && s->pivots;
  }
  if (thread_bounds && s->size > thread_bounds->largest_refused)
    thread_bounds->largest_refused = s->size;
  s->symbolic = klu_analyze(s->size, s->column_start, s->rows, &s->common);
  return s->symbolic != NULL;
}

static bool factor_as_dense(Sparse *s, const double *values) {
  const size_t n = s->size, width = 1 + s->is_complex;
  memset(s->dense, 0, n * n * width * sizeof(double));
  for (size_t j = 0; j < n; j++)
    for (int k = s->column_start[j]; k < s->column_start[j + 1]; k++)
      memcpy(s->dense + (j * n + s->rows[k]) * width, values + k * width, width * sizeof(double));
  return ha_small_factor(s->size, s->is_complex, s->dense, s->pivots);
}

static void *sparse_new(const HaPattern *pattern, bool is_complex) {
  Sparse *s = calloc(1, sizeof *s);
  if (!s)
    return NULL;
  s->size = pattern->size;
  s->column_start = (int *)pattern->column_start;
  s->rows = (int *)pattern->rows;
  s->is_complex = is_complex;
  klu_defaults(&s->common);
  s->common.scale = 0; /* the caller equilibrates */
  s->common.tol = 0.01;
  if (prepare_factors(s))
    return s;
  sparse_free(s);
  return NULL;
}

/* The reciprocal of the pivot growth, or 0 if a pivot is zero. */
static double quality(Sparse *s, double *values) {
  (s->is_complex ? klu_z_rcond : klu_rcond)(s->symbolic, s->numeric, &s->common);
  if (!(s->common.rcond > 0))
    return 0;
  (s->is_complex ? klu_z_rgrowth : klu_rgrowth)(s->column_start, s->rows, values, s->symbolic,
                                                s->numeric, &s->common);
  return s->common.rgrowth;
}

static bool sparse_factor(void *data, double *values) {
  Sparse *s = data;
  if (s->dense)
    return factor_as_dense(s, values);
  if (s->numeric &&
      (s->is_complex ? klu_z_refactor : klu_refactor)(s->column_start, s->rows, values, s->symbolic,
                                                      s->numeric, &s->common) &&
      quality(s, values) * GROWTH_ALLOWED > s->fresh_quality)
    return true;

  (s->is_complex ? klu_z_free_numeric : klu_free_numeric)(&s->numeric, &s->common);
  s->numeric = (s->is_complex ? klu_z_factor : klu_factor)(s->column_start, s->rows, values,
                                                           s->symbolic, &s->common);
  s->fresh_quality = s->numeric ? quality(s, values) : 0;
  return s->fresh_quality > 0;
}

static void sparse_solve(void *data, double *vector) {
  Sparse *s = data;
  if (s->dense)
    ha_small_solve(s->size, s->is_complex, s->dense, s->pivots, vector);
  else
    (s->is_complex ? klu_z_solve : klu_solve)(s->symbolic, s->numeric, s->size, 1, vector,
                                              &s->common);
}

const HaBackend ha_backend = {
    .dense_factor = dense_factor,
    .dense_solve = dense_solve,
    .sparse_new = sparse_new,
    .sparse_free = sparse_free,
    .sparse_factor = sparse_factor,
    .sparse_solve = sparse_solve,
    .eigenvalues = eigenvalues,
};
