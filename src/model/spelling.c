#include "model/spelling.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_COMPARED = 80, LETTERS_A_SLIP = 3, MOST_SLIPS = 2 };

static int compare_digits(const char **a, const char **b) {
  while (**a == '0')
    ++*a;
  while (**b == '0')
    ++*b;
  int first_difference = 0;
  for (; g_ascii_isdigit(**a) && g_ascii_isdigit(**b); ++*a, ++*b)
    if (!first_difference)
      first_difference = **a - **b;
  int longer = g_ascii_isdigit(**a) - g_ascii_isdigit(**b);
  return longer ? longer : first_difference;
}

static int fold(char c) {
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (guchar)c;
}

int ha_natural_compare(const char *a, const char *b) {
  const char *x = a;
  const char *y = b;
  while (*x || *y) {
    int order = g_ascii_isdigit(*x) && g_ascii_isdigit(*y) ? compare_digits(&x, &y)
                                                           : fold(*x++) - fold(*y++);
    if (order)
      return order;
  }
  return strcmp(a, b);
}

/* Insertions, deletions, changes and swaps of neighbours, whatever the letter case. */
static guint count_slips(const char *a, guint m, const char *b, guint n) {
  guint rows[3][LONGEST_COMPARED + 1] = {0};
  for (guint j = 0; j <= n; j++)
    rows[0][j] = j;
  for (guint i = 1; i <= m; i++) {
    guint *row = rows[i % 3];
    const guint *above = rows[(i + 2) % 3];
    const guint *two_above = rows[(i + 1) % 3];
    row[0] = i;
    for (guint j = 1; j <= n; j++) {
      guint changed = above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
      row[j] = MIN(changed, MIN(above[j], row[j - 1]) + 1);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = MIN(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[m % 3][n];
}

void ha_nearest_consider(HaNearest *nearest, const char *candidate) {
  int m = strlen(nearest->wanted);
  int n = strlen(candidate);
  int allowed = MIN(g_utf8_strlen(nearest->wanted, m) / LETTERS_A_SLIP, MOST_SLIPS);
  if (MAX(m, n) > LONGEST_COMPARED || abs(m - n) > allowed)
    return;
  guint distance = count_slips(nearest->wanted, m, candidate, n);
  if (distance > (guint)allowed || g_str_equal(candidate, nearest->wanted))
    return;
  if (!nearest->best || distance < nearest->distance ||
      (distance == nearest->distance && ha_natural_compare(candidate, nearest->best) < 0)) {
    nearest->best = candidate;
    nearest->distance = distance;
  }
}

const char *ha_nearest_of(const char *wanted, const char *const *candidates) {
  HaNearest nearest = {.wanted = wanted};
  for (; *candidates; candidates++)
    ha_nearest_consider(&nearest, *candidates);
  return nearest.best;
}
