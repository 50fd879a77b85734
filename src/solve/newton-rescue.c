/* Searches that need no slope, for where Newton's method has none or is misled by it. */
#include "solve/newton-private.h"
#include "solve/vector.h"

enum { MOST_SWEPT = 16, FULL_SWEEP = 5 /* the attempt that is one */ };

/* Distances grow gently between these, where physical values lie, and quickly beyond. */
static const double NEAREST = 1e-18, FAR = 1e18, FURTHEST = 1e300;
static const double NEAREST_SHARE = 1e-9;

static double further(double distance) {
  return distance * (distance < FAR ? 3 : 1e10);
}

bool ha_newton_find_footing(HaNewton *self) {
  const int n = self->n, n_directions = n == 1 ? 1 : 1 + (n <= MOST_SWEPT ? n : 0);
  ha_copy(n, self->base, self->x);
  double distance = NEAREST;
  while (distance < FAR) {
    /* All the unknowns together, then each alone; up, then down. */
    for (int way = 0; way < 2 * n_directions; way++) {
      for (int j = 0; j < n; j++) {
        double share = way < 2 ? 1 + ha_uneven(j) : j == way / 2 - 1;
        self->x[j] = self->base[j] + (way % 2 ? -share : share) * distance;
      }
      if (ha_newton_evaluate(self))
        return true;
    }
    distance = further(distance);
  }
  return false;
}

/* Doubles in their order, as integers. Halving the gap between two ends in 64 steps at any scale.
 */
static int64_t rank(double x) {
  int64_t size = (int64_t)(HaBits){fabs(x)}.bits;
  return x < 0 ? -size : size;
}

static double halfway(double a, double b) {
  if ((a < 0 && b > 0) || (a > 0 && b < 0))
    return 0;
  int64_t middle = rank(a) + (rank(b) - rank(a)) / 2;
  return copysign((HaBits){.bits = middle < 0 ? -middle : middle}.value, (double)middle);
}

typedef struct {
  HaNewton *newton;
  int unknown, equation;
  double sign;       /* of the residual at the inner end */
  double first_miss; /* its size at the origin, which a pole exceeds */
} Line;

/* Positive on the origin's side of a root; NaN where there is no value. */
static double height(const Line *line, double x) {
  line->newton->x[line->unknown] = x;
  return ha_newton_evaluate(line->newton) ? line->sign * line->newton->residuals[line->equation]
                                          : NAN;
}

static bool settles_at(const Line *line, double x) {
  HaNewton *newton = line->newton;
  if (!(fabs(height(line, x)) <= line->first_miss))
    return false;
  return ha_newton_at_root(newton) ||
         (newton->n > 1 && ha_newton_satisfies(newton, line->equation));
}

/* The outer end may have no value, as a root often lies just short of an overflow. */
static bool bisect(const Line *line, double inner, double outer) {
  for (;;) {
    double middle = halfway(inner, outer);
    if (middle == inner || middle == outer)
      return settles_at(line, outer) || settles_at(line, inner);
    if (height(line, middle) > 0)
      inner = middle;
    else
      outer = middle;
  }
}

bool ha_newton_bracket(HaNewton *self, int unknown, int equation) {
  const double origin = self->x[unknown];
  Line line = {self, unknown, equation, copysign(1, self->residuals[equation]),
               fabs(self->residuals[equation])};
  double inner[2] = {origin, origin}, signs[2] = {line.sign, line.sign};
  bool has_value[2] = {true, true};
  double distance = origin == 0 ? NEAREST : ha_max(NEAREST_SHARE * fabs(origin), 1 / FURTHEST);
  while (distance < FURTHEST) {
    for (int side = 0; side < 2; side++) {
      double outer = side ? origin - distance : origin + distance;
      line.sign = signs[side];
      double value = height(&line, outer);
      if (!(value > 0) && (has_value[side] || value == 0) && bisect(&line, inner[side], outer))
        return true;
      /* A change of sign that held no root was a jump or a pole. */
      signs[side] = value < 0 ? -signs[side] : signs[side];
      has_value[side] = !isnan(value);
      inner[side] = outer;
    }
    distance = further(distance);
  }
  self->x[unknown] = origin;
  return false;
}

/* Solves single equations for single unknowns, which carries those off flats and over poles. */
static bool sweep(HaNewton *self, bool only_flats) {
  const HaPattern *pattern = &self->problem.pattern;
  if (!ha_newton_evaluate(self))
    return false;
  self->problem.jacobian(self->problem.context, self->jacobian);
  self->problem.noise(self->problem.context, self->noise);
  int searches = 0;
  bool moved = false;
  for (int j = 0; j < self->n; j++) {
    for (int k = pattern->column_start[j]; k < pattern->column_start[j + 1]; k++) {
      if ((only_flats && self->jacobian[k] != 0) || ha_newton_satisfies(self, pattern->rows[k]))
        continue;
      if (searches++ == MOST_SWEPT)
        return moved;
      if (ha_newton_bracket(self, j, pattern->rows[k])) {
        moved = true;
        break;
      }
      if (!ha_newton_evaluate(self))
        return false;
      self->problem.noise(self->problem.context, self->noise);
    }
  }
  return moved;
}

bool ha_newton_move_on(HaNewton *self, int attempt) {
  static const double NUDGES[] = {1e-6, -1e-6, 0.3, -0.3, 10, -10, 1e4, -1e4};
  if (attempt == FULL_SWEEP)
    ha_copy(self->n, self->x, self->guess);
  if (attempt % 2)
    return sweep(self, attempt != FULL_SWEEP);
  double nudge = NUDGES[attempt / 2 % (sizeof NUDGES / sizeof *NUDGES)];
  const double *from = attempt == 0 ? self->x : self->guess;
  for (int j = 0; j < self->n; j++)
    self->x[j] = from[j] + nudge * (1 + ha_uneven(j)) * (from[j] == 0 ? 1 : fabs(from[j]));
  return ha_newton_evaluate(self);
}
