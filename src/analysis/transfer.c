#include "analysis/transfer.h"

#include <complex.h>
#include <float.h>
#include <math.h>

enum { MOST_CHECKS = 24 };
static const double SAME_ROOT = 1e-9, SAME_RESPONSE = 1e-3;
/* Of its terms: a sum that is smaller has lost half its digits, or all. */
static const double HALF_LOST = 1e-8, ALL_LOST = 256 * DBL_EPSILON;
static const double FAR_BELOW = 1e-3;
/* Off both axes, where no root of a passive model lies and few others do. */
static const double CHECK_ANGLE = 1;

static bool find_poles(HaTransfer *self) {
  const HaChannel *channel = self->channel;
  const gsize n = self->n_poles = channel->n - channel->excess;
  g_autofree double *a = g_new(double, n *n + 1);
  for (gsize k = 0; k < n * n; k++)
    a[k] = *ha_channel_entry(channel, k / n, k % n);
  return ha_matrix_roots(n, a, self->poles, NULL);
}

static guint count_at_origin(const HaComplex *roots, guint count) {
  guint found = 0;
  while (found < count && roots[found] == 0)
    found++;
  return found;
}

static void remove_root(HaComplex *roots, guint *count, guint index) {
  for (--*count; index < *count; index++)
    roots[index] = roots[index + 1];
}

static bool is_same_root(HaComplex a, HaComplex b) {
  return cabs(a - b) <= SAME_ROOT * cabs(a) && (cimag(a) > 0) == (cimag(b) > 0) &&
         (cimag(a) < 0) == (cimag(b) < 0);
}

static void cancel(HaTransfer *self) {
  for (guint z = self->n_zeros; z-- > 0;)
    for (guint p = self->n_poles; p-- > 0;)
      if (is_same_root(self->poles[p], self->zeros[z])) {
        remove_root(self->poles, &self->n_poles, p);
        remove_root(self->zeros, &self->n_zeros, z);
        break;
      }
}

/* The rounding of the model's slopes moves zeros off the origin, but only as far as the response is
 * all rounding too. */
static void gather_at_origin(HaTransfer *self) {
  const guint first = count_at_origin(self->poles, self->n_poles);
  const double slowest = first < self->n_poles ? cabs(self->poles[first]) : 0;
  for (guint k = 0; k < self->n_zeros && cabs(self->zeros[k]) < FAR_BELOW * slowest; k++) {
    double size = 0;
    HaComplex s = cabs(self->zeros[k]) * cexp(I * CHECK_ANGLE);
    if (s != 0 && !(cabs(ha_channel_value(self->channel, s, &size)) <= ALL_LOST * size))
      return;
    self->zeros[k] = 0;
  }
}

static HaComplex value_of_factors(const HaTransfer *self, HaComplex s) {
  long double _Complex value = self->gain;
  for (guint k = 0; k < MAX(self->n_zeros, self->n_poles); k++) {
    if (k < self->n_zeros)
      value *= s - self->zeros[k];
    if (k < self->n_poles)
      value /= s - self->poles[k];
  }
  return (HaComplex)value;
}

static bool holds_near(const HaTransfer *self, const HaComplex *roots, guint count) {
  for (guint k = 0; k < count; k += 1 + count / MOST_CHECKS) {
    HaComplex s = cabs(roots[k]) * cexp(I * CHECK_ANGLE);
    HaComplex expected = value_of_factors(self, s);
    double size = 0, error = cabs(ha_channel_value(self->channel, s, &size) - expected);
    if (s != 0 && error > SAME_RESPONSE * cabs(expected) + ALL_LOST * size + DBL_MIN)
      return false;
  }
  return true;
}

HaComplex ha_transfer_value(const HaTransfer *transfer, HaComplex s) {
  double size = 0;
  HaComplex value = ha_channel_value(transfer->channel, s, &size);
  if (!transfer->factors_hold || (transfer->gain != 0 && cabs(value) >= HALF_LOST * size))
    return value;
  value = value_of_factors(transfer, s);
  return isfinite(cabs(value)) ? value : ha_complex(NAN, NAN);
}

/* The sign of G at the lowest frequencies, apart from its roots at zero. */
static int low_sign(const HaTransfer *self) {
  int sign = self->gain < 0 ? -1 : 1;
  for (guint k = 0; k < self->n_zeros + self->n_poles; k++) {
    HaComplex root = k < self->n_zeros ? self->zeros[k] : self->poles[k - self->n_zeros];
    sign *= cimag(root) == 0 && creal(root) > 0 ? -1 : 1;
  }
  return sign;
}

static double find_static_gain(const HaTransfer *self, bool solvable) {
  if (count_at_origin(self->poles, self->n_poles))
    return low_sign(self) * INFINITY;
  if (self->gain == 0 || count_at_origin(self->zeros, self->n_zeros))
    return 0;
  return creal(solvable ? ha_transfer_value(self, 0) : value_of_factors(self, 0));
}

static void factorise(HaTransfer *self, HaZerosWay way) {
  bool found = find_poles(self);
  double fastest = self->n_poles ? cabs(self->poles[self->n_poles - 1]) : 0;
  found = found &&
          ha_channel_zeros(self->channel, way, fastest, self->zeros, &self->n_zeros, &self->gain);
  bool solvable = !self->channel->excess && !count_at_origin(self->poles, self->n_poles);
  if (!found)
    self->n_zeros = 0;
  else if (self->gain == 0)
    self->n_poles = 0;
  gather_at_origin(self);
  cancel(self);
  self->factors_hold = found && holds_near(self, self->poles, self->n_poles) &&
                       holds_near(self, self->zeros, self->n_zeros);
  self->static_gain = find_static_gain(self, solvable);
}

HaTransfer *ha_transfer_new(const HaLinearModel *model, guint input, guint output) {
  HaTransfer *self = g_new0(HaTransfer, 1);
  self->channel = ha_channel_new(model, input, output);
  self->poles = g_new0(HaComplex, self->channel->n + 1);
  self->zeros = g_new0(HaComplex, self->channel->n + 1);
  for (HaZerosWay way = 0; way < HA_N_ZEROS_WAYS && !self->factors_hold; way++)
    factorise(self, way);
  return self;
}

void ha_transfer_free(HaTransfer *transfer) {
  if (!transfer)
    return;
  ha_channel_free(transfer->channel);
  g_free(transfer->poles);
  g_free(transfer->zeros);
  g_free(transfer);
}

/* Each 1 − jω/r keeps to one side of the real axis. A root on the imaginary axis counts as just
 * stable. */
static double angle_of_roots(const HaComplex *roots, guint count, double omega) {
  double angle = 0;
  for (guint k = 0; k < count; k++) {
    double size = cabs(roots[k]);
    angle += size == 0
                 ? G_PI_2
                 : atan2(0 - omega * creal(roots[k]) / size, size - omega * cimag(roots[k]) / size);
  }
  return angle;
}

double ha_transfer_angle(const HaTransfer *transfer, double omega) {
  return (low_sign(transfer) < 0 ? -G_PI : 0) +
         angle_of_roots(transfer->zeros, transfer->n_zeros, omega) -
         angle_of_roots(transfer->poles, transfer->n_poles, omega);
}

double *ha_polynomial_of_roots(long double lead, const HaComplex *roots, guint count) {
  g_autofree long double _Complex *sums = g_new0(long double _Complex, count + 1);
  g_autofree long double *sizes = g_new0(long double, count + 1);
  sums[0] = lead;
  sizes[0] = fabsl(lead);
  for (guint k = 0; k < count; k++)
    for (guint i = k + 1; i > 0; i--) {
      sums[i] -= roots[k] * sums[i - 1];
      sizes[i] += cabs(roots[k]) * sizes[i - 1];
    }
  double *coefficients = g_new(double, count + 1);
  for (guint i = 0; i <= count; i++)
    coefficients[i] =
        fabsl(creall(sums[i])) <= 8 * DBL_EPSILON * sizes[i] ? 0 : (double)creall(sums[i]);
  return coefficients;
}
