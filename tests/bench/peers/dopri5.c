/* Dormand and Prince's 5(4) pair with Shampine's interpolant, written out for one model. It checks
 * nothing, and interpolates only the two states that are plotted. */
#include "problem.h"

#include <math.h>
#include <string.h>

static double x[N], y[N], k1[N], k2[N], k3[N], k4[N], k5[N], k6[N], k7[N];

#define STAGE(result, sum)                                                                         \
  for (int i = 0; i < N; i++)                                                                      \
    y[i] = x[i] + h * (sum);                                                                       \
  rates(y, result)

/* Returns the error, as a root mean square in units of the tolerance. */
static double attempt(double h, double rtol, double atol) {
  STAGE(k2, 1.0 / 5 * k1[i]);
  STAGE(k3, 3.0 / 40 * k1[i] + 9.0 / 40 * k2[i]);
  STAGE(k4, 44.0 / 45 * k1[i] - 56.0 / 15 * k2[i] + 32.0 / 9 * k3[i]);
  STAGE(k5, 19372.0 / 6561 * k1[i] - 25360.0 / 2187 * k2[i] + 64448.0 / 6561 * k3[i] -
                212.0 / 729 * k4[i]);
  STAGE(k6, 9017.0 / 3168 * k1[i] - 355.0 / 33 * k2[i] + 46732.0 / 5247 * k3[i] +
                49.0 / 176 * k4[i] - 5103.0 / 18656 * k5[i]);
  STAGE(k7, 35.0 / 384 * k1[i] + 500.0 / 1113 * k3[i] + 125.0 / 192 * k4[i] -
                2187.0 / 6784 * k5[i] + 11.0 / 84 * k6[i]);
  double squares = 0;
  for (int i = 0; i < N; i++) {
    double error = 71.0 / 57600 * k1[i] - 71.0 / 16695 * k3[i] + 71.0 / 1920 * k4[i] -
                   17253.0 / 339200 * k5[i] + 22.0 / 525 * k6[i] - 1.0 / 40 * k7[i];
    error *= h / (atol + rtol * fabs(y[i]));
    squares += error * error;
  }
  return sqrt(squares / N);
}

static double interpolate(int i, double h, double theta) {
  const double rise = y[i] - x[i], lead = h * k1[i] - rise, lag = rise - h * k7[i] - lead;
  const double bulge =
      h * (-12715105075.0 / 11282082432 * k1[i] + 87487479700.0 / 32700410799 * k3[i] -
           10690763975.0 / 1880347072 * k4[i] + 701980252875.0 / 199316789632 * k5[i] -
           1453857185.0 / 822651844 * k6[i] + 69997945.0 / 29380423 * k7[i]);
  return x[i] + theta * (rise + (1 - theta) * (lead + theta * (lag + (1 - theta) * bulge)));
}

static int solve(double rtol, double atol, double rows[][OUTPUTS]) {
  double t = 0, h = 1e-5 * STOP, last_error = 1;
  memcpy(x, START, sizeof x);
  rates(x, k1);
  for (int row = 0; row < POINTS;) {
    const double error = attempt(h, rtol, atol);
    if (error > 1) {
      h *= fmax(0.2, 0.9 * pow(error, -0.2));
      continue;
    }
    for (; row < POINTS && STOP * row / (POINTS - 1) <= t + h; row++)
      for (int k = 0; k < OUTPUTS; k++)
        rows[row][k] = interpolate(k * N / 2, h, (STOP * row / (POINTS - 1) - t) / h);
    t += h;
    memcpy(x, y, sizeof x);
    memcpy(k1, k7, sizeof k1);
    h *= fmin(5, 0.9 * pow(error, -0.17) * pow(last_error, 0.04));
    last_error = fmax(error, 1e-4);
  }
  return 0;
}

int main(int argc, char **argv) {
  return measure(argc, argv, solve);
}
