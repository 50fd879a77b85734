#include "solve/matrix.h"

#include "solve/thin-lu.h"
#include "solve/vector.h"

static const double LARGEST_SCALE = 1e100;

typedef struct {
  double *thin; /* NULL if the pattern is not */
  bool is_thin; /* those factors serve; else these, which have searched for their pivots: */
  HaLinear *linear;
  int width;
  double *scale; /* of each state, so that the choice of pivots does not depend on units */
  double shift[2];
  long jacobian_version;
  bool valid;
} Factors;

struct HaMatrix {
  HaCore *core;
  HaPattern pattern; /* the Jacobian's, with the diagonal */
  int *source;       /* for each entry, that of the Jacobian or -1 */
  double *values;
  HaThinPlan *plan;
  Factors factors[2]; /* real, complex */
};

static bool add_diagonal(HaMatrix *self) {
  HaCore *core = self->core;
  const HaPattern *given = &core->problem->pattern;
  const int n = core->n, most = n ? given->column_start[n] + n : 0;
  int *start = ha_block_take(&core->block, n + 1, sizeof(int));
  int *rows = ha_block_take(&core->block, most, sizeof(int));
  self->source = ha_block_take(&core->block, most, sizeof(int));
  self->values = ha_block_doubles(&core->block, 2 * (size_t)most);
  if (core->block.failed)
    return false;
  int count = 0;
  for (int j = 0; j < n; j++) {
    int k = given->column_start[j], end = given->column_start[j + 1];
    for (int last = -1; k < end || last < j; count++) {
      bool missing = last < j && (k == end || given->rows[k] > j);
      last = rows[count] = missing ? j : given->rows[k];
      self->source[count] = missing ? -1 : k++;
    }
    start[j + 1] = count;
  }
  self->pattern = (HaPattern){n, start, rows};
  return true;
}

HaMatrix *ha_matrix_new(HaCore *core, bool has_real, bool has_complex) {
  HaMatrix *self = ha_block_take(&core->block, 1, sizeof *self);
  if (!self)
    return NULL;
  self->core = core;
  if (!add_diagonal(self))
    return NULL;
  self->plan = ha_thin_plan_new(&core->problem->pattern, &core->block);
  for (int kind = 0; kind < 2; kind++) {
    if (!(kind ? has_complex : has_real))
      continue;
    Factors *factors = &self->factors[kind];
    factors->width = kind + 1;
    factors->thin = self->plan ? ha_thin_factors_new(self->plan, kind, &core->block) : NULL;
    factors->scale = ha_block_doubles(&core->block, core->n);
    factors->linear = (kind ? ha_linear_new_complex : ha_linear_new)(&self->pattern);
    core->block.failed |= !factors->linear;
  }
  return self;
}

void ha_matrix_free(HaMatrix *matrix) {
  for (int kind = 0; kind < 2 && matrix; kind++)
    ha_linear_free(matrix->factors[kind].linear);
}

bool ha_matrix_is_ready(const HaMatrix *matrix, double real, double imaginary, double slack) {
  const Factors *factors = &matrix->factors[imaginary != 0];
  return factors->valid && factors->jacobian_version == matrix->core->jacobian_version &&
         fabs(factors->shift[0] - real) <= slack * real;
}

static void assemble(HaMatrix *self, const Factors *factors) {
  const HaPattern *pattern = &self->pattern;
  for (int j = 0; j < pattern->size; j++) {
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++) {
      int i = pattern->rows[k];
      double slope = self->source[k] < 0 ? 0 : self->core->jacobian[self->source[k]];
      slope *= factors->scale[j] / factors->scale[i];
      self->values[factors->width * k] = (i == j) - factors->shift[0] * slope;
      if (factors->width == 2)
        self->values[2 * k + 1] = -factors->shift[1] * slope;
    }
  }
}

bool ha_matrix_prepare(HaMatrix *matrix, double real, double imaginary, double slack) {
  if (ha_matrix_is_ready(matrix, real, imaginary, slack))
    return true;
  HaCore *core = matrix->core;
  Factors *factors = &matrix->factors[imaginary != 0];
  factors->shift[0] = real;
  factors->shift[1] = imaginary;
  factors->jacobian_version = core->jacobian_version;
  core->stats.factorisations++;
  factors->valid = factors->is_thin =
      matrix->plan &&
      ha_thin_factor(matrix->plan, imaginary != 0, core->jacobian, factors->shift, factors->thin);
  if (factors->is_thin)
    return true;
  for (int i = 0; i < core->n; i++) {
    double size = core->tolerance.size[i] > 0 ? core->tolerance.size[i] : 1;
    factors->scale[i] = ha_power_of_two(ha_max(1 / LARGEST_SCALE, ha_min(size, LARGEST_SCALE)));
  }
  assemble(matrix, factors);
  factors->valid = ha_linear_factor(factors->linear, matrix->values);
  return factors->valid;
}

bool ha_matrix_is_exact(const HaMatrix *matrix) {
  bool exact = matrix->core->jacobian_exact;
  for (int kind = 0; kind < 2; kind++)
    exact &= !matrix->factors[kind].linear || matrix->factors[kind].is_thin;
  return exact;
}

double ha_matrix_real_shift(const HaMatrix *matrix) {
  return matrix->factors[0].valid ? matrix->factors[0].shift[0] : 0;
}

static void solve(const HaMatrix *self, const Factors *factors, double *vector) {
  const int n = self->core->n, shift = factors->width - 1;
  if (factors->is_thin) {
    ha_thin_solve(self->plan, shift, factors->thin, vector);
    return;
  }
  for (int i = 0; i < n << shift; i++)
    vector[i] /= factors->scale[i >> shift];
  ha_linear_solve_unrefined(factors->linear, vector);
  for (int i = 0; i < n << shift; i++)
    vector[i] *= factors->scale[i >> shift];
}

void ha_matrix_solve(HaMatrix *matrix, double *vector) {
  solve(matrix, &matrix->factors[0], vector);
}

void ha_matrix_solve_complex(HaMatrix *matrix, double *vector) {
  solve(matrix, &matrix->factors[1], vector);
}
