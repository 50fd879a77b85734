#include "draw/embedding.h"

enum { N_ITERATIONS = 200 };

/* Squares them, and takes away the means of rows and columns. */
static void centre(HaPivotDistances *rows, guint count) {
  double column_means[HA_N_PIVOTS] = {0};
  for (guint i = 0; i < count; i++) {
    double mean = 0;
    for (guint k = 0; k < HA_N_PIVOTS; k++) {
      rows[i][k] *= rows[i][k];
      mean += rows[i][k] / HA_N_PIVOTS;
    }
    for (guint k = 0; k < HA_N_PIVOTS; k++) {
      rows[i][k] -= mean;
      column_means[k] += rows[i][k] / count;
    }
  }
  for (guint i = 0; i < count; i++)
    for (guint k = 0; k < HA_N_PIVOTS; k++)
      rows[i][k] -= column_means[k];
}

static double dot(const double *one, const double *other) {
  double sum = 0;
  for (guint k = 0; k < HA_N_PIVOTS; k++)
    sum += one[k] * other[k];
  return sum;
}

/* The leading eigenvector by power iteration, which is then taken out of the matrix. Returns the
 * eigenvalue. */
static double take_axis(double matrix[HA_N_PIVOTS][HA_N_PIVOTS], double axis[HA_N_PIVOTS]) {
  double value = 0;
  for (guint k = 0; k < HA_N_PIVOTS; k++)
    axis[k] = 1.0 / (k + 1);
  for (guint iteration = 0; iteration < N_ITERATIONS; iteration++) {
    double next[HA_N_PIVOTS];
    for (guint k = 0; k < HA_N_PIVOTS; k++)
      next[k] = dot(matrix[k], axis);
    value = fmax(sqrt(dot(next, next)), G_MINFLOAT);
    for (guint k = 0; k < HA_N_PIVOTS; k++)
      axis[k] = next[k] / value;
  }
  for (guint j = 0; j < HA_N_PIVOTS; j++)
    for (guint k = 0; k < HA_N_PIVOTS; k++)
      matrix[j][k] -= value * axis[j] * axis[k];
  return value;
}

void ha_embed(HaPivotDistances *distances, guint count, HaPoint *points) {
  centre(distances, count);
  double products[HA_N_PIVOTS][HA_N_PIVOTS] = {{0}};
  for (guint i = 0; i < count; i++)
    for (guint j = 0; j < HA_N_PIVOTS; j++)
      for (guint k = 0; k < HA_N_PIVOTS; k++)
        products[j][k] += distances[i][j] * distances[i][k];
  double across[HA_N_PIVOTS], down[HA_N_PIVOTS];
  /* The eigenvalues go as the fourth power of the lengths along their axes. */
  double width = pow(take_axis(products, across), 0.25);
  double height = pow(take_axis(products, down), 0.25);
  for (guint i = 0; i < count; i++)
    points[i] = (HaPoint){dot(distances[i], across) / width, dot(distances[i], down) / height};
}
