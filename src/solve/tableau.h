/* The coefficients of Runge–Kutta and Rosenbrock methods. */
#pragma once

#include <stdbool.h>

enum { HA_MAX_STAGES = 7, HA_MAX_DEGREE = 5, HA_MAX_NODES = 3 };

/* An eigenvalue of a tableau's matrix, with eigenvectors whose product is 1. A complex one stands
 * for its conjugate too. Each number is a real and an imaginary part. */
typedef struct {
  double value[2];
  double right[HA_MAX_NODES][2], left[HA_MAX_NODES][2];
} HaEigenmode;

typedef struct {
  int stages;
  double a[HA_MAX_STAGES][HA_MAX_STAGES];
  double b[HA_MAX_STAGES];
  double c[HA_MAX_STAGES];

  int embedded_order;          /* 0 if there is no estimate of the error */
  double error[HA_MAX_STAGES]; /* b less the embedded weights */

  /* The weights at a share θ of the step are θ·dense[0] + θ²·dense[1] + … */
  int dense_order, dense_degree;
  double dense[HA_MAX_DEGREE][HA_MAX_STAGES];

  double gamma[HA_MAX_STAGES][HA_MAX_STAGES]; /* Rosenbrock methods only */

  int n_modes; /* collocation methods only; the real mode, if any, is first */
  HaEigenmode modes[2];
} HaTableau;

extern const HaTableau ha_tableau_euler, ha_tableau_midpoint, ha_tableau_rk4, ha_tableau_bs3,
    ha_tableau_dopri5, ha_tableau_tsit5, ha_tableau_implicit_euler, ha_tableau_trapezoidal,
    ha_tableau_esdirk, ha_tableau_gauss4, ha_tableau_radau5, ha_tableau_rosenbrock;
