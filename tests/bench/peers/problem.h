/* One problem's equations, compiled into a peer. -DPROBLEM chooses it, and -DSECTIONS a ladder's
 * length. Each is the model of the same name in models.py or published/. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define LINEAR 1
#define NONLINEAR 2
#define STIFF 3
#define ROBERTSON 4
#define HIRES 5
#define VAN_DER_POL 6
#ifndef PROBLEM
#define PROBLEM LINEAR
#define SECTIONS 10
#endif

/* `slopes` calls this for each entry of the Jacobian, column by column. */
typedef void Entry(void *matrix, int row, int column, double value);

#if PROBLEM <= STIFF
/* The states are the coils' currents, then the capacitors' voltages: no order vectorises better. */
enum { N = 2 * SECTIONS, OUTPUTS = 2, POINTS = 1001 };
static const double STOP = 0.01, START[N] = {0}, SCALE = 1e-2;
static const double CUBIC = PROBLEM == NONLINEAR ? 500 : 0;
static double elastance[SECTIONS], leak[SECTIONS];

static inline void prepare(void) {
  for (int k = 0; k < SECTIONS; k++) {
    elastance[k] = PROBLEM == STIFF && k % 2 ? 1e12 : 1e6;
    leak[k] = PROBLEM == STIFF && k % 2 ? 1 : 1e-4;
  }
}

static inline double drop(double current) {
  return PROBLEM == NONLINEAR ? current * (0.1 + CUBIC * current * current) : 0.1 * current;
}

static inline double charging(int k, double current, double voltage) {
  return PROBLEM == STIFF ? elastance[k] * (current - leak[k] * voltage)
                          : 1e6 * (current - 1e-4 * voltage);
}

static inline void rates(const double *restrict x, double *restrict dx) {
  const double *i = x, *v = x + SECTIONS;
  dx[0] = 1e3 * (1 - v[0] - drop(i[0]));
  for (int k = 1; k < SECTIONS; k++)
    dx[k] = 1e3 * (v[k - 1] - v[k] - drop(i[k]));
  for (int k = 0; k < SECTIONS - 1; k++)
    dx[SECTIONS + k] = charging(k, i[k] - i[k + 1], v[k]);
  dx[N - 1] = charging(SECTIONS - 1, i[SECTIONS - 1], v[SECTIONS - 1]);
}

static inline void slopes(const double *x, Entry *entry, void *matrix) {
  for (int k = 0; k < SECTIONS; k++) {
    entry(matrix, k, k, -1e3 * (0.1 + 3 * CUBIC * x[k] * x[k]));
    if (k > 0)
      entry(matrix, SECTIONS + k - 1, k, -elastance[k - 1]);
    entry(matrix, SECTIONS + k, k, elastance[k]);
  }
  for (int k = 0; k < SECTIONS; k++) {
    entry(matrix, k, SECTIONS + k, -1e3);
    if (k + 1 < SECTIONS)
      entry(matrix, k + 1, SECTIONS + k, 1e3);
    entry(matrix, SECTIONS + k, SECTIONS + k, -elastance[k] * leak[k]);
  }
}

static inline void outputs(const double *x, double *y) {
  y[0] = x[0];
  y[1] = x[SECTIONS];
}
#else
static inline void prepare(void) {}

static inline void enter_all(int n, const double *rows, Entry *entry, void *matrix) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      entry(matrix, i, j, rows[i * n + j]);
}
#endif

#if PROBLEM == ROBERTSON
enum { N = 3, OUTPUTS = 3, POINTS = 2 };
static const double STOP = 1e11, START[N] = {1}, SCALE = 1e-14;

static inline void rates(const double *restrict x, double *restrict dx) {
  dx[0] = -0.04 * x[0] + 1e4 * x[1] * x[2];
  dx[2] = 3e7 * x[1] * x[1];
  dx[1] = -dx[0] - dx[2];
}

static inline void slopes(const double *x, Entry *entry, void *matrix) {
  const double rows[N][N] = {{-0.04, 1e4 * x[2], 1e4 * x[1]},
                             {0.04, -1e4 * x[2] - 6e7 * x[1], -1e4 * x[1]},
                             {0, 6e7 * x[1], 0}};
  enter_all(N, *rows, entry, matrix);
}
#elif PROBLEM == HIRES
enum { N = 8, OUTPUTS = 8, POINTS = 2 };
static const double STOP = 321.8122, START[N] = {1, [7] = 0.0057}, SCALE = 1e-4;

static inline void rates(const double *restrict x, double *restrict dx) {
  dx[0] = -1.71 * x[0] + 0.43 * x[1] + 8.32 * x[2] + 0.0007;
  dx[1] = 1.71 * x[0] - 8.75 * x[1];
  dx[2] = -10.03 * x[2] + 0.43 * x[3] + 0.035 * x[4];
  dx[3] = 8.32 * x[1] + 1.71 * x[2] - 1.12 * x[3];
  dx[4] = -1.745 * x[4] + 0.43 * x[5] + 0.43 * x[6];
  dx[5] = -280 * x[5] * x[7] + 0.69 * x[3] + 1.71 * x[4] - 0.43 * x[5] + 0.69 * x[6];
  dx[6] = 280 * x[5] * x[7] - 1.81 * x[6];
  dx[7] = -dx[6];
}

static inline void slopes(const double *x, Entry *entry, void *matrix) {
  const double a = 280 * x[7], b = 280 * x[5];
  const double rows[N][N] = {{-1.71, 0.43, 8.32},         {1.71, -8.75},
                             {[2] = -10.03, 0.43, 0.035}, {[1] = 8.32, 1.71, -1.12},
                             {[4] = -1.745, 0.43, 0.43},  {[3] = 0.69, 1.71, -a - 0.43, 0.69, -b},
                             {[5] = a, -1.81, b},         {[5] = -a, 1.81, -b}};
  enter_all(N, *rows, entry, matrix);
}
#elif PROBLEM == VAN_DER_POL
enum { N = 2, OUTPUTS = 2, POINTS = 2 };
static const double STOP = 2000, START[N] = {2}, SCALE = 1e-3;

static inline void rates(const double *restrict x, double *restrict dx) {
  dx[0] = x[1];
  dx[1] = 1000 * (1 - x[0] * x[0]) * x[1] - x[0];
}

static inline void slopes(const double *x, Entry *entry, void *matrix) {
  const double rows[N][N] = {{0, 1}, {-2000 * x[0] * x[1] - 1, 1000 * (1 - x[0] * x[0])}};
  enter_all(N, *rows, entry, matrix);
}
#endif

#if PROBLEM > STIFF
static inline void outputs(const double *x, double *y) {
  for (int i = 0; i < N; i++)
    y[i] = x[i];
}
#endif

static inline double processor_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A peer's main(): takes rtol and the seconds to spend, and prints the least time, then the rows.
 */
static inline int measure(int argc, char **argv,
                          int (*solve)(double rtol, double atol, double rows[][OUTPUTS])) {
  static double rows[POINTS][OUTPUTS];
  if (argc != 3)
    return 2;
  const double rtol = strtod(argv[1], NULL), end = processor_seconds() + strtod(argv[2], NULL);
  double least = 1e300;
  prepare();
  do {
    const double began = processor_seconds();
    if (solve(rtol, rtol * SCALE, rows))
      return 3;
    const double taken = processor_seconds() - began;
    least = taken < least ? taken : least;
  } while (processor_seconds() < end);
  printf("%g\n", least);
  for (int row = 0; row < POINTS; row++)
    for (int i = 0; i < OUTPUTS; i++)
      printf("%.17g%c", rows[row][i], i + 1 < OUTPUTS ? ',' : '\n');
  return 0;
}
