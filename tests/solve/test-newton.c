#include "solve/newton.h"

#include <float.h>
#include <glib.h>
#include <math.h>

/* A value with its slope, and a bound on the size of the terms that went into it. */
typedef struct {
  double value, slope, terms;
} Point;

typedef Point (*Law)(double x);

static const double SATURATION = 1e-12, THERMAL = 0.026, RESISTANCE = 5, STEEPEST = 1e150;

static Point diode(double v) {
  double grown = SATURATION * exp(v / THERMAL);
  return (Point){grown - SATURATION, grown / THERMAL, grown + SATURATION};
}

static Point by_voltage(double v) {
  Point i = diode(v);
  return (Point){v + RESISTANCE * i.value, 1 + RESISTANCE * i.slope, RESISTANCE * i.terms};
}

static Point by_logarithm(double i) {
  return (Point){RESISTANCE * i + THERMAL * log1p(i / SATURATION),
                 RESISTANCE + THERMAL / (i + SATURATION), 0};
}

static double supply;

static Point by_current(double i) {
  Point through = diode(supply - RESISTANCE * i);
  return (Point){i - through.value, 1 + RESISTANCE * through.slope,
                 through.terms + through.slope * fabs(supply)};
}

static Point drag(double f) {
  return (Point){f * fabs(f), 2 * fabs(f), 0};
}

static Point orifice(double e) {
  return (Point){copysign(sqrt(fabs(e)), e), e == 0 ? 0 : 0.5 / sqrt(fabs(e)), 0};
}

static Point weir(double level) {
  return (Point){sqrt(level - 1), fmin(0.5 / sqrt(level - 1), STEEPEST), 0};
}

static Point square(double y) {
  return (Point){y * y, 2 * y, 0};
}

static Point dead_zone(double x) {
  return fabs(x) < 2 ? (Point){0} : (Point){x - copysign(2, x), 1, 2};
}

static Point saturation(double x) {
  return (Point){CLAMP(x, -1, 1), fabs(x) < 1, 0};
}

static Point pole(double x) {
  return (Point){1 / (x - 1), -1 / ((x - 1) * (x - 1)), 0};
}

static Point jump(double x) {
  return (Point){x + (x > 1 ? 1 : -1), 1, 1};
}

/* law(x / unit) = target */
typedef struct {
  Law law;
  double target, guess, root, unit;
} Equation;

/* Each equation also feels the difference of its neighbours, by `coupling`. */
typedef struct {
  int n;
  const Equation *equations;
  double coupling;
  double *x;
  long evaluations;
} System;

static double unit_of(const System *system, int i) {
  return system->equations[i].unit ? system->equations[i].unit : 1;
}

static double scaled(const System *system, int i) {
  return system->x[i] / unit_of(system, i);
}

static Point law_at(const System *system, int i) {
  return system->equations[i].law(scaled(system, i));
}

static int first_neighbour(const System *system, int i) {
  return system->coupling ? MAX(i - 1, 0) : i;
}

static int last_neighbour(const System *system, int i) {
  return system->coupling ? MIN(i + 1, system->n - 1) : i;
}

static bool residual(void *context, const double *unknowns, double *residuals) {
  System *system = context;
  bool finite = true;
  system->evaluations++;
  memcpy(system->x, unknowns, sizeof(double) * system->n);
  for (int i = 0; i < system->n; i++) {
    residuals[i] = law_at(system, i).value - system->equations[i].target;
    for (int j = first_neighbour(system, i); j <= last_neighbour(system, i); j++)
      residuals[i] += system->coupling * (scaled(system, i) - scaled(system, j));
    finite &= isfinite(residuals[i]);
  }
  return finite;
}

static void jacobian(void *context, double *values) {
  System *system = context;
  for (int j = 0; j < system->n; j++) {
    int first = first_neighbour(system, j), last = last_neighbour(system, j);
    for (int i = first; i <= last; i++)
      *values++ = (i == j ? law_at(system, j).slope + system->coupling * (last - first)
                          : -system->coupling) /
                  unit_of(system, j);
  }
}

static void noise(void *context, double *bounds) {
  System *system = context;
  for (int i = 0; i < system->n; i++) {
    Point p = law_at(system, i);
    double terms = p.terms + fabs(p.value) + fabs(p.slope * scaled(system, i));
    for (int j = first_neighbour(system, i); j <= last_neighbour(system, i); j++)
      terms += system->coupling * fabs(scaled(system, j));
    bounds[i] = DBL_EPSILON * (terms + fabs(system->equations[i].target));
  }
}

/* Returns the evaluations made. A root of NaN says that there is none. */
static long check(const Equation *equations, int n, double coupling) {
  g_autofree double *last = g_new(double, n);
  g_autofree double *x = g_new(double, n);
  g_autofree int *start = g_new0(int, n + 1);
  g_autofree int *rows = g_new(int, 3 * n);
  System system = {n, equations, coupling, last, 0};
  bool has_root = true;
  for (int j = 0; j < n; j++) {
    start[j + 1] = start[j];
    for (int i = first_neighbour(&system, j); i <= last_neighbour(&system, j); i++)
      rows[start[j + 1]++] = i;
    x[j] = equations[j].guess * unit_of(&system, j);
    has_root &= !isnan(equations[j].root);
  }
  HaNewton *newton =
      ha_newton_new(&(HaNewtonProblem){&system, {n, start, rows}, residual, jacobian, noise});
  g_assert_cmpint(ha_newton_solve(newton, x), ==, has_root);
  for (int j = 0; j < n && has_root; j++) {
    g_assert_cmpfloat(x[j], ==, last[j]);
    g_assert_cmpfloat_with_epsilon(scaled(&system, j), equations[j].root,
                                   1e-11 * fabs(equations[j].root) + 1e-150);
  }
  ha_newton_free(newton);
  return system.evaluations;
}

/* Alone, and beside an unknown of a very different size. */
static void check_both_ways(Law law, double target, double guess, double root) {
  g_test_message("target %g, guess %g, root %g", target, guess, root);
  Equation pair[] = {{law, target, guess, root, 1}, {square, 4, 3, 2, 1e9}};
  g_assert_cmpint(check(pair, 1, 0), <, isnan(root) ? 5000 : 500);
  check(pair, 2, 0);
  pair[0].unit = 0x1p-50;
  check(pair, 1, 0);
  check(pair, 2, 0);
}

static void test_diode_is_solved_in_either_variable(void) {
  static const double VOLTAGES[] = {0.3, 0.74, 0.856}; /* from about 0.3, 12 and 1000 V */
  static const double GUESSES[] = {0, 0.5, 5, 18, 1000, -1000};
  for (guint v = 0; v < G_N_ELEMENTS(VOLTAGES); v++) {
    supply = by_voltage(VOLTAGES[v]).value;
    for (guint g = 0; g < G_N_ELEMENTS(GUESSES); g++) {
      check_both_ways(by_voltage, supply, GUESSES[g], VOLTAGES[v]);
      check_both_ways(by_logarithm, supply, GUESSES[g], diode(VOLTAGES[v]).value);
      check_both_ways(by_current, 0, GUESSES[g], diode(VOLTAGES[v]).value);
    }
  }
  check_both_ways(by_voltage, -12, 0.8, -12 + RESISTANCE * SATURATION);
}

static void test_zero_and_infinite_slopes_are_survived(void) {
  static const double VALUES[] = {0, 1e-12, -0.3, 7, -1e9};
  for (guint r = 0; r < G_N_ELEMENTS(VALUES); r++) {
    for (guint g = 0; g < G_N_ELEMENTS(VALUES); g++) {
      check_both_ways(drag, drag(VALUES[r]).value, VALUES[g], VALUES[r]);
      check_both_ways(orifice, orifice(VALUES[r]).value, VALUES[g], VALUES[r]);
    }
  }
  check_both_ways(weir, 3, 1, 10);
  check_both_ways(weir, 0.5, 100, 1.25);
}

static void test_the_branch_is_kept_and_positive_comes_first(void) {
  check_both_ways(square, 0.64, 0, 0.8);
  check_both_ways(square, 0.64, -1, -0.8);
  check_both_ways(square, 0.64, -1e6, -0.8);
  check_both_ways(square, 0.64, -1e-6, -0.8);
  check_both_ways(square, 0, 3, 0);
  check((Equation[]){{square, 0.64, 0, 0.8, 1}, {square, 0.64, -1, -0.8, 1}}, 2, 0);
}

static void test_flat_parts_are_crossed(void) {
  check_both_ways(dead_zone, 0.5, 0, 2.5);
  check_both_ways(dead_zone, -0.5, 7, -2.5);
  check_both_ways(dead_zone, 0, 1, 1);
  check_both_ways(saturation, 0.5, -40, 0.5);
  check((Equation[]){{dead_zone, 0.1, 0, 2.1, 1}, {dead_zone, -0.1, 0, -2.1, 1}}, 2, 0);
}

static void test_no_root_is_no_success(void) {
  check_both_ways(square, -1, 2, NAN);
  check_both_ways(saturation, 2, 0, NAN);
  check_both_ways(jump, 1, 0, NAN);
  check_both_ways(weir, -1, 1, NAN);
  check_both_ways(pole, 0.1, 0, 11); /* the first change of sign on the way is the pole */
}

static void test_a_warm_start_is_cheap(void) {
  Equation warm = {by_voltage, by_voltage(0.74).value, 0.7401, 0.74, 1};
  /* One to start, three iterations, and two to test the noise at a first root. */
  g_assert_cmpint(check(&warm, 1, 0), <=, 6);
}

static void test_large_sparse_networks_are_solved(void) {
  enum { N = 1000 };
  static const Law LAWS[] = {by_voltage, drag, orifice};
  g_autofree Equation *equations = g_new(Equation, N);
  for (guint k = 0; k < 2 * G_N_ELEMENTS(LAWS); k++) {
    Law law = LAWS[k / 2];
    for (int i = 0; i < N; i++)
      equations[i] =
          (Equation){law, 0, k % 2 * (3 + sin(i)), 0.6 + 0.2 * cos(i), i % 2 ? 1e9 : 1e-15};
    for (int i = 0; i < N; i++)
      equations[i].target = law(equations[i].root).value + 2 * equations[i].root -
                            equations[MAX(i - 1, 0)].root - equations[MIN(i + 1, N - 1)].root;
    g_test_message("case %u: %ld evaluations", k, check(equations, N, 1));
  }
}

/* Node 0 is fed through a resistor and drains by a law. Node 1 hangs on it by the same law, and
 * node 2 on node 1, so that at the root those two branches carry nothing. */
typedef struct {
  Law law;
  double supply, x[3];
} DeadEnd;

static Point branch(const DeadEnd *net, int node) {
  double inner = node ? net->x[node - 1] : 0;
  Point p = net->law(net->x[node] - inner);
  p.terms += fabs(p.value) + p.slope * (fabs(net->x[node]) + fabs(inner));
  return p;
}

static bool dead_end_residual(void *context, const double *unknowns, double *residuals) {
  DeadEnd *net = context;
  memcpy(net->x, unknowns, sizeof net->x);
  for (int i = 0; i < 3; i++)
    residuals[i] = branch(net, i).value - (i < 2 ? branch(net, i + 1).value : 0);
  residuals[0] += net->x[0] - net->supply;
  return isfinite(residuals[0] + residuals[1] + residuals[2]);
}

static void dead_end_jacobian(void *context, double *values) {
  double a = branch(context, 0).slope, b = branch(context, 1).slope, c = branch(context, 2).slope;
  memcpy(values, (double[]){1 + a + b, -b, -b, b + c, -c, -c, c}, 7 * sizeof(double));
}

static void dead_end_noise(void *context, double *bounds) {
  const DeadEnd *net = context;
  for (int i = 0; i < 3; i++)
    bounds[i] = DBL_EPSILON * (branch(net, i).terms + (i < 2 ? branch(net, i + 1).terms : 0));
  bounds[0] += DBL_EPSILON * fabs(net->supply);
}

static void test_dead_ends_come_to_rest(void) {
  static const int START[] = {0, 2, 5, 7}, ROWS[] = {0, 1, 0, 1, 2, 1, 2};
  static const Law LAWS[] = {orifice, drag};
  for (guint k = 0; k < G_N_ELEMENTS(LAWS); k++) {
    DeadEnd net = {.law = LAWS[k]};
    HaNewton *newton = ha_newton_new(&(HaNewtonProblem){
        &net, {3, START, ROWS}, dead_end_residual, dead_end_jacobian, dead_end_noise});
    double x[3] = {0};
    for (int step = 0; step < 60; step++) {
      const double root = 5 * cos(0.2 * step);
      net.supply = root + net.law(root).value;
      g_assert_true(ha_newton_solve(newton, x));
      for (int i = 0; i < 3; i++)
        g_assert_cmpfloat_with_epsilon(x[i], root, 1e-6);
    }
    ha_newton_free(newton);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/newton/diode-is-solved-in-either-variable",
                  test_diode_is_solved_in_either_variable);
  g_test_add_func("/newton/zero-and-infinite-slopes-are-survived",
                  test_zero_and_infinite_slopes_are_survived);
  g_test_add_func("/newton/the-branch-is-kept-and-positive-comes-first",
                  test_the_branch_is_kept_and_positive_comes_first);
  g_test_add_func("/newton/flat-parts-are-crossed", test_flat_parts_are_crossed);
  g_test_add_func("/newton/no-root-is-no-success", test_no_root_is_no_success);
  g_test_add_func("/newton/a-warm-start-is-cheap", test_a_warm_start_is_cheap);
  g_test_add_func("/newton/large-sparse-networks-are-solved",
                  test_large_sparse_networks_are_solved);
  g_test_add_func("/newton/dead-ends-come-to-rest", test_dead_ends_come_to_rest);
  return g_test_run();
}
