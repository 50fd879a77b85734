/* A dependent store can make a rate depend on an input's derivative: dx/dt = A·x + B₀·u + B₁·du/dt.
 * With z = x − B₁·u that is dz/dt = A·z + (B₀ + A·B₁)·u, and likewise for higher derivatives. */
#include "analysis/linear-private.h"

#include <float.h>
#include <math.h>

static const double CANCELLED = 8 * DBL_EPSILON;

/* sum += left·right, where `right` has a row for each state and a column for each input. */
static void add_product(const HaLinearModel *model, double *sum, const double *left, guint n_rows,
                        const double *right) {
  const guint n = model->n_states, m = model->n_inputs;
  for (guint i = 0; i < n_rows; i++)
    for (guint j = 0; j < m; j++) {
      double total = sum[i * m + j], size = fabs(total);
      for (guint k = 0; k < n; k++) {
        total += left[i * n + k] * right[k * m + j];
        size += fabs(left[i * n + k] * right[k * m + j]);
      }
      sum[i * m + j] = fabs(total) <= CANCELLED * size ? 0 : total;
    }
}

/* How many matrices there are up to the last that is not zero. */
static guint count_used(const double *matrices, guint count, gsize size) {
  gsize used = count * size;
  while (used > 0 && matrices[used - 1] == 0)
    used--;
  return used ? (used - 1) / size + 1 : 0;
}

void ha_linear_model_absorb(HaLinearModel *model, double *b, double *d, guint depth) {
  const gsize b_size = (gsize)model->n_states * model->n_inputs;
  const gsize d_size = (gsize)model->n_outputs * model->n_inputs;
  for (guint k = depth - 1; k > 0; k--) {
    add_product(model, b + (k - 1) * b_size, model->a, model->n_states, b + k * b_size);
    add_product(model, d + (k - 1) * d_size, model->c, model->n_outputs, b + k * b_size);
  }
  model->b = b;
  model->shifts = b + b_size;
  model->n_shifts = count_used(model->shifts, depth - 1, b_size);
  model->d = d;
  model->n_d = 1 + count_used(d + d_size, depth - 1, d_size);
}
