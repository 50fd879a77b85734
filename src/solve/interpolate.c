/* A stiff state that is well within its tolerance can still give a wrong rate: the current through
 * a small resistor is a tiny difference of two voltages. So after a stiff step the interpolated
 * state is corrected until its rate agrees with the interpolant's slope, as it does at the end of a
 * step. */
#include "solve/interpolate.h"

#include "solve/matrix.h"
#include "solve/vector.h"

enum { CORRECTIONS = 2 };

/* In units of the tolerance. A larger correction shows that the Jacobian does not hold here. */
static const double LARGEST_CORRECTION = 30;

static bool is_small(const HaCore *core, const double *correction) {
  for (int i = 0; i < core->n; i++)
    if (!(fabs(correction[i]) <=
          LARGEST_CORRECTION * ha_core_weight(core, i, core->tolerance.size[i])))
      return false;
  return true;
}

/* Newton's method on x − u = shift·(f(x) − u′), where u is the interpolant. */
static void correct(HaCore *core, const HaDense *dense, double t, double theta, double *x) {
  const double shift = ha_matrix_real_shift(core->matrix);
  double *known = core->scratch[0], *correction = core->scratch[1];
  ha_dense_slope(dense, theta, known);
  for (int i = 0; i < core->n; i++)
    known[i] *= -shift / dense->h;
  const int rounds = ha_matrix_is_exact(core->matrix) ? 1 : CORRECTIONS;
  for (int round = 0; round < rounds && ha_core_evaluate(core, t, x, correction); round++) {
    for (int i = 0; i < core->n; i++)
      correction[i] = known[i] + shift * correction[i];
    ha_matrix_solve(core->matrix, correction);
    if (!is_small(core, correction))
      return;
    ha_add_scaled(core->n, x, 1, correction);
    ha_add_scaled(core->n, known, -1, correction);
  }
}

void ha_interpolate(HaCore *core, const HaDense *dense, double t, double theta, double *x) {
  ha_dense_value(dense, theta, x);
  if (dense->is_stiff && theta > 0) {
    const int culprit = core->culprit;
    correct(core, dense, t, theta, x);
    core->culprit = culprit;
  }
  /* Before and after a step is accepted, x and x_new are its two ends. */
  ha_core_lift_to_zero(core, x, core->x_new);
}
