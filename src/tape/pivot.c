/* Elimination for the small matrices that may be singular or not square. */
#include "tape/machine-private.h"

#include <math.h>

/* Of a row's largest entry: less is what rounding has left of a zero. */
static const double NEGLIGIBLE = 1e-11;

static double normalise(double *row, int n_columns, int stride) {
  double largest = 0;
  for (int j = 0; j < n_columns; j++)
    largest = fmax(largest, fabs(row[j]));
  for (int j = 0; largest > 0 && j < stride; j++)
    row[j] /= largest;
  return log(largest);
}

static void eliminate(double *matrix, int n_rows, int stride, int row, int column) {
  double *source = matrix + row * stride;
  double pivot = source[column];
  for (int j = 0; j < stride; j++)
    source[j] /= pivot;
  for (int i = 0; i < n_rows; i++) {
    double *target = matrix + i * stride;
    double factor = target[column];
    for (int j = 0; i != row && factor != 0 && j < stride; j++)
      target[j] -= factor * source[j];
  }
}

double ha_pivot_fully(double *matrix, int n_rows, int n_columns, int stride, int *pivots) {
  double volume = 0;
  for (int i = 0; i < n_rows; i++) {
    pivots[i] = -1;
    volume += normalise(matrix + i * stride, n_columns, stride);
  }
  for (int step = 0; step < n_rows; step++) {
    double largest = NEGLIGIBLE;
    int row = -1;
    int column = -1;
    for (int i = 0; i < n_rows; i++)
      for (int j = 0; pivots[i] < 0 && j < n_columns; j++)
        if (fabs(matrix[i * stride + j]) > largest) {
          largest = fabs(matrix[i * stride + j]);
          row = i;
          column = j;
        }
    if (row < 0)
      return -INFINITY;
    pivots[row] = column;
    volume += log(largest);
    eliminate(matrix, n_rows, stride, row, column);
  }
  return volume;
}
