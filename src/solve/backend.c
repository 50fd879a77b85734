/* The back end made of LAPACK and KLU. */
#include "solve/backend.h"

#include <stdlib.h>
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

static bool dense_factor(int size, bool is_complex, double *matrix, int *pivots) {
  int info = 0;
  (is_complex ? zgetrf_ : dgetrf_)(&size, &size, matrix, &size, pivots, &info);
  return info == 0;
}

static void dense_solve(int size, bool is_complex, const double *matrix, const int *pivots,
                        double *vector) {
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
} Sparse;

static void sparse_free(void *data) {
  Sparse *s = data;
  klu_free_numeric(&s->numeric, &s->common);
  klu_free_symbolic(&s->symbolic, &s->common);
  free(s);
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
  s->symbolic = klu_analyze(s->size, s->column_start, s->rows, &s->common);
  if (s->symbolic)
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
