/* Whether a point has slopes at all. Where it has, those nearby close in on them as the distance
 * shrinks. At a kink or a jump they keep their distance, and beside a square root they run away. */
#include "analysis/linear-private.h"

#include "tape/slopes.h"

#include <math.h>

enum { N_LOOKS = 3 };
static const double FIRST_DISTANCE = 1e-9, CLOSER = 0.25;
static const double SIZE_OF_ZERO = 1e-12;
static const double KEEPS_AWAY = 0.9, RUNS_AWAY = 1.2; /* from one look to the next */
static const double NOTICEABLE = 1e-6;

typedef struct {
  const HaSlopes *point;
  double *x;
  double *values[N_LOOKS], *slopes[N_LOOKS];
} Looks;

static bool look(Looks *looks, const double *sizes, double side) {
  const HaSlopes *point = looks->point;
  for (int k = 0; k < N_LOOKS; k++) {
    double distance = side * FIRST_DISTANCE * pow(CLOSER, k);
    for (guint j = 0; j < point->n_columns; j++)
      looks->x[j] = point->x[j] + distance * (1 + fmod((j + 1) * G_SQRT2, 1)) *
                                      (sizes[j] > 0 ? sizes[j] : SIZE_OF_ZERO);
    if (!ha_machine_slopes(point->machine, point->time, looks->x, true, looks->values[k],
                           looks->slopes[k]))
      return false;
  }
  return true;
}

static bool has_crossed_a_switch(const Looks *looks) {
  const HaProblem *problem = ha_machine_problem(looks->point->machine);
  g_autofree double *indicators = g_new0(double, problem->n_indicators + 1);
  if (problem->n_indicators)
    problem->indicators(problem->context, looks->point->time, looks->x, indicators);
  for (int i = 0; i < problem->n_indicators; i++)
    if (indicators[i] < 0)
      return true;
  return ha_machine_is_sliding(looks->point->machine);
}

static bool stays_away(double *const nearby[N_LOOKS], const double *there, gsize index,
                       double least_ratio) {
  double gap = nearby[0][index] - there[index];
  if (!(fabs(gap) > NOTICEABLE * fabs(there[index])))
    return false;
  for (int k = 1; k < N_LOOKS; k++) {
    double next = nearby[k][index] - there[index];
    if (!(next / gap >= least_ratio))
      return false;
    gap = next;
  }
  return true;
}

static guint judge(const Looks *looks) {
  const HaSlopes *point = looks->point;
  const bool crossed = has_crossed_a_switch(looks);
  for (guint i = 0; i < point->n_rows; i++) {
    if (crossed && stays_away(looks->values, point->values, i, KEEPS_AWAY))
      return i;
    for (gsize j = 0; j < point->n_columns; j++)
      if (stays_away(looks->slopes, point->slopes, j * point->n_rows + i,
                     crossed ? KEEPS_AWAY : RUNS_AWAY))
        return i;
  }
  return HA_NONE;
}

guint ha_find_kink(const HaSlopes *point, const double *sizes) {
  const gsize each = (gsize)point->n_rows * (point->n_columns + 1);
  g_autofree double *memory = g_new0(double, N_LOOKS *each + point->n_columns + 1);
  Looks looks = {.point = point, .x = memory + N_LOOKS * each};
  for (int k = 0; k < N_LOOKS; k++) {
    looks.values[k] = memory + k * each;
    looks.slopes[k] = looks.values[k] + point->n_rows;
  }
  guint row = HA_NONE;
  for (int side = -1; side <= 1 && row == HA_NONE; side += 2)
    if (look(&looks, sizes, side))
      row = judge(&looks);
  return row;
}
