/* LAPACK reads a matrix by columns, so it sees the transpose of ours. That has the same
 * eigenvalues, and only trades left vectors for right ones. */
#include "analysis/roots.h"

#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { WORK_PER_ROW = 64 };
static const double ROUNDING = 8 * DBL_EPSILON;
/* A correction is trusted if the next eigenvalue is this many times further away. */
static const double CLEAR_OF_OTHERS = 100;

/* Fortran passes the length of each string after the other arguments. */
extern void dgebal_(const char *job, const int *n, double *a, const int *lda, int *low, int *high,
                    double *scale, int *info, size_t job_length);
extern void dgeev_(const char *left, const char *right, const int *n, double *a, const int *lda,
                   double *real, double *imaginary, double *vl, const int *ldvl, double *vr,
                   const int *ldvr, double *work, const int *work_size, int *info,
                   size_t left_length, size_t right_length);
extern void dggev_(const char *left, const char *right, const int *n, double *a, const int *lda,
                   double *b, const int *ldb, double *real, double *imaginary, double *divisor,
                   double *vl, const int *ldvl, double *vr, const int *ldvr, double *work,
                   const int *work_size, int *info, size_t left_length, size_t right_length);

/* A real one, or the upper of a pair. */
typedef struct {
  HaComplex value;
  double doubt; /* how far rounding may have moved it, to first order */
  guint column; /* of its vectors */
  bool paired;
} Root;

typedef struct {
  guint n, count;
  double norm;
  double *real, *imaginary, *divisor, *left, *right, *work;
  Root *roots;
  HaComplex *l, *r; /* the vectors of one root */
} Solution;

static Solution new_solution(gsize n) {
  double *memory = g_new0(double, n *(3 + 2 * n + WORK_PER_ROW));
  HaComplex *vectors = g_new0(HaComplex, 2 * n);
  return (Solution){.n = n,
                    .real = memory,
                    .imaginary = memory + n,
                    .divisor = memory + 2 * n,
                    .left = memory + 3 * n,
                    .right = memory + n * (3 + n),
                    .work = memory + n * (3 + 2 * n),
                    .roots = g_new0(Root, n),
                    .l = vectors,
                    .r = vectors + n};
}

static void clear_solution(Solution *it) {
  g_free(it->real);
  g_free(it->roots);
  g_free(it->l);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solution, clear_solution)

void ha_matrix_balance(guint n, double *a) {
  int size = (int)n, low = 0, high = 0, info = 0;
  g_autofree double *scale = g_new(double, n + 1);
  if (n)
    dgebal_("S", &size, a, &size, &low, &high, scale, &info, 1);
}

static double norm_of(guint n, const double *a) {
  double norm = 0;
  for (gsize i = 0; i < n; i++) {
    double sum = 0;
    for (gsize j = 0; j < n; j++)
      sum += fabs(a[i * n + j]);
    norm = MAX(norm, sum);
  }
  return norm;
}

static void list_roots(Solution *it) {
  for (guint k = 0; k < it->n; k += 1 + (it->imaginary[k] != 0))
    it->roots[it->count++] = (Root){.value = ha_complex(it->real[k], it->imaginary[k]),
                                    .column = k,
                                    .paired = it->imaginary[k] != 0};
}

/* The left vector is conjugated, so that Σ l[i]·a[j·n + i]·r[j] = λ·Σ l[i]·r[i]. */
static void load_vectors(Solution *it, const Root *root) {
  const double *left = it->left + (gsize)root->column * it->n;
  const double *right = it->right + (gsize)root->column * it->n;
  for (guint i = 0; i < it->n; i++) {
    it->l[i] = ha_complex(left[i], root->paired ? -left[it->n + i] : 0);
    it->r[i] = ha_complex(right[i], root->paired ? right[it->n + i] : 0);
  }
}

/* The matrix between the vectors; NULL stands for the identity. `size` adds up the terms' moduli.
 */
static long double _Complex between(const Solution *it, const double *a, double *size) {
  long double _Complex sum = 0;
  *size = 0;
  for (gsize j = 0; j < it->n; j++)
    for (gsize i = a ? 0 : j; i < (a ? it->n : j + 1); i++) {
      long double entry = a ? a[j * it->n + i] : 1;
      if (entry == 0)
        continue;
      long double _Complex term = entry * it->l[i] * it->r[j];
      sum += term;
      *size += (double)(fabsl(creall(term)) + fabsl(cimagl(term)));
    }
  return sum;
}

/* The product of what the two vectors leave of their equations. */
static double misfit(const Solution *it, const double *a, HaComplex value) {
  const gsize n = it->n;
  double right = 0, left = 0;
  for (gsize i = 0; i < n; i++) {
    long double _Complex r = -(long double _Complex)value * it->r[i];
    long double _Complex l = -(long double _Complex)value * it->l[i];
    for (gsize j = 0; j < n; j++) {
      if (a[j * n + i] != 0)
        r += (long double)a[j * n + i] * it->r[j];
      if (a[i * n + j] != 0)
        l += (long double)a[i * n + j] * it->l[j];
    }
    right = hypot(right, (double)cabsl(r));
    left = hypot(left, (double)cabsl(l));
  }
  return right * left;
}

static double distance_to_others(const Solution *it, const Root *root) {
  double distance = INFINITY;
  for (guint k = 0; k < it->n; k++)
    if (k != root->column)
      distance = MIN(distance, cabs(ha_complex(it->real[k], it->imaginary[k]) - root->value));
  return distance;
}

/* The QR algorithm errs in proportion to the fastest mode, which may be all of a slow one. The
 * Rayleigh quotient errs only in proportion to the entries that the mode feels. */
static void refine(Solution *it, const double *a, Root *root) {
  double size = 0, unused = 0;
  load_vectors(it, root);
  long double _Complex overlap = between(it, NULL, &unused);
  HaComplex quotient = (HaComplex)(between(it, a, &size) / overlap);
  double correction = cabs(quotient - root->value), gap = distance_to_others(it, root);
  root->doubt = overlap == 0 ? INFINITY : ROUNDING * size / (double)cabsl(overlap);
  if (correction * CLEAR_OF_OTHERS < gap && root->doubt * CLEAR_OF_OTHERS < gap) {
    root->value = quotient;
    root->doubt += ROUNDING * correction +
                   CLEAR_OF_OTHERS * misfit(it, a, quotient) / gap / (double)cabsl(overlap);
  } else if (overlap != 0) {
    root->doubt += CLEAR_OF_OTHERS * correction;
  }
}

static int compare_roots(const void *first, const void *second) {
  const Root *a = first, *b = second;
  double difference = cabs(a->value) - cabs(b->value);
  if (difference == 0)
    difference = creal(a->value) - creal(b->value);
  return difference != 0 ? (difference > 0) - (difference < 0) : (int)a->column - (int)b->column;
}

/* Rounding spreads a k-fold root at zero over a circle as wide as the k-th root of the error, but
 * leaves their sum as small as ever. */
static void snap(Solution *it) {
  const double error = ROUNDING * it->n;
  qsort(it->roots, it->count, sizeof(Root), compare_roots);
  double sum = 0;
  guint members = 0, n_zeros = 0;
  for (guint k = 0; k < it->count; k++) {
    const Root *root = &it->roots[k];
    if (cabs(root->value) > root->doubt)
      continue;
    members += 1 + root->paired;
    sum += (1 + root->paired) * creal(root->value);
    if (fabs(sum) <= error * it->norm && cabs(root->value) <= pow(error, 1.0 / members) * it->norm)
      n_zeros = k + 1;
  }
  for (guint k = 0; k < it->count; k++) {
    Root *root = &it->roots[k];
    if (k < n_zeros && cabs(root->value) <= root->doubt)
      root->value = 0;
    else if (root->paired && fabs(creal(root->value)) <= MIN(root->doubt, error * it->norm))
      root->value = ha_complex(0, cimag(root->value));
  }
  qsort(it->roots, it->count, sizeof(Root), compare_roots);
}

/* Where a repeated root leaves the two vectors nothing in common, both count. */
static void find_shares(Solution *it, const Root *root, double *shares) {
  load_vectors(it, root);
  double sum = 0;
  for (guint i = 0; i < it->n; i++)
    sum += shares[i] = cabs(it->l[i] * it->r[i]);
  for (guint i = 0, apart = sum == 0; apart && i < it->n; i++)
    sum += shares[i] = cabs(it->l[i]) + cabs(it->r[i]);
  for (guint i = 0; i < it->n; i++)
    shares[i] /= sum;
}

static bool hand_over(Solution *it, HaComplex *roots, double *shares) {
  gsize next = 0;
  for (guint k = 0; k < it->count; k++) {
    const Root *root = &it->roots[k];
    if (!isfinite(cabs(root->value)))
      return false;
    for (int side = 1; side >= (root->paired ? -1 : 1); side -= 2, next++) {
      roots[next] = ha_complex(creal(root->value) + 0.0, side * fabs(cimag(root->value)) + 0.0);
      if (shares)
        find_shares(it, root, shares + next * it->n);
    }
  }
  return true;
}

bool ha_matrix_roots(guint n, const double *a, HaComplex *roots, double *shares) {
  if (n == 0)
    return true;
  g_auto(Solution) it = new_solution(n);
  g_autofree double *balanced = g_memdup2(a, sizeof(double) * n * n);
  ha_matrix_balance(n, balanced);
  it.norm = norm_of(n, balanced);
  g_autofree double *spent = g_memdup2(balanced, sizeof(double) * n * n);
  int size = (int)n, work_size = WORK_PER_ROW * size, info = 0;
  dgeev_("V", "V", &size, spent, &size, it.real, it.imaginary, it.left, &size, it.right, &size,
         it.work, &work_size, &info, 1, 1);
  if (info != 0)
    return false;
  list_roots(&it);
  for (guint k = 0; k < it.count; k++)
    refine(&it, balanced, &it.roots[k]);
  snap(&it);
  return hand_over(&it, roots, shares);
}

static double length_of(guint n, const HaComplex *vector) {
  double length = 0;
  for (guint i = 0; i < n; i++)
    length = hypot(length, cabs(vector[i]));
  return length;
}

/* A pencil's entries hold the rounding of its making, so its doubt is that of the largest. */
static void refine_in_pencil(Solution *it, const double *a, const double *e, Root *root) {
  double unused = 0;
  load_vectors(it, root);
  long double _Complex overlap = between(it, e, &unused);
  HaComplex quotient = (HaComplex)(between(it, a, &unused) / overlap);
  root->doubt = ROUNDING * it->n * it->norm * length_of(it->n, it->l) * length_of(it->n, it->r) /
                (double)cabsl(overlap);
  const double gap = distance_to_others(it, root);
  if (cabs(quotient - root->value) * CLEAR_OF_OTHERS < gap && root->doubt < gap)
    root->value = quotient;
}

bool ha_pencil_roots(guint n, const double *a, const double *e, double size, HaComplex *roots) {
  if (n == 0)
    return true;
  g_auto(Solution) it = new_solution(n);
  it.norm = MAX(norm_of(n, a), size);
  g_autofree double *spent_a = g_memdup2(a, sizeof(double) * n * n);
  g_autofree double *spent_e = g_memdup2(e, sizeof(double) * n * n);
  int rows = (int)n, work_size = WORK_PER_ROW * rows, info = 0;
  dggev_("V", "V", &rows, spent_a, &rows, spent_e, &rows, it.real, it.imaginary, it.divisor,
         it.left, &rows, it.right, &rows, it.work, &work_size, &info, 1, 1);
  if (info != 0)
    return false;
  for (guint k = 0; k < n; k++) {
    it.real[k] /= it.divisor[k];
    it.imaginary[k] /= it.divisor[k];
  }
  list_roots(&it);
  for (guint k = 0; k < it.count; k++)
    refine_in_pencil(&it, a, e, &it.roots[k]);
  snap(&it);
  return hand_over(&it, roots, NULL);
}
