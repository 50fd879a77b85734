#include "analysis/kronrod.h"

enum { N = HA_KRONROD_NODES, HALF = N / 2 };

/* From the middle outward. */
static const double NODES[HALF + 1] = {0,
                                       0.207784955007898468,
                                       0.405845151377397167,
                                       0.586087235467691130,
                                       0.741531185599394440,
                                       0.864864423359769073,
                                       0.949107912342758525,
                                       0.991455371120812639};
static const double WEIGHTS[HALF + 1] = {
    0.209482141084727828, 0.204432940075298892, 0.190350578064785410, 0.169004726639267903,
    0.140653259715525919, 0.104790010322250184, 0.063092092629978553, 0.022935322010529225};
static const double GAUSS_WEIGHTS[HALF + 1] = {0.417959183673469388, 0, 0.381830050505118945, 0,
                                               0.279705391489276668, 0, 0.129484966168869693, 0};

/* By the barycentric form of Lagrange's polynomial. */
static void find_slopes(HaKronrod *rule) {
  double products[N];
  for (int i = 0; i < N; i++) {
    products[i] = 1;
    for (int k = 0; k < N; k++)
      products[i] *= k == i ? 1 : rule->nodes[i] - rule->nodes[k];
  }
  for (int i = 0; i < N; i++) {
    rule->slopes[i][i] = 0;
    for (int k = 0; k < N; k++) {
      if (k == i)
        continue;
      rule->slopes[i][k] = products[i] / products[k] / (rule->nodes[i] - rule->nodes[k]);
      rule->slopes[i][i] -= rule->slopes[i][k];
    }
  }
}

void ha_kronrod_init(HaKronrod *rule) {
  for (int i = 0; i < N; i++) {
    int out = i < HALF ? HALF - i : i - HALF;
    rule->nodes[i] = i < HALF ? -NODES[out] : NODES[out];
    rule->weights[i] = WEIGHTS[out];
    rule->gauss_weights[i] = GAUSS_WEIGHTS[out];
  }
  find_slopes(rule);
}
