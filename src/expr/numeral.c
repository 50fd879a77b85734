#include "expr/numeral.h"

#include "base/number.h"

#include <float.h>
#include <math.h>

enum { DIGITS_AS_WRITTEN = 6, DIGITS_AS_GUESSED = 3, LARGEST_DENOMINATOR = 100 };
static const double ROUNDING = 8 * DBL_EPSILON;

static bool is_short(double value, int digits, double *rounded) {
  char text[HA_NUMBER_SIZE];
  return ha_number_parse(ha_number_round(text, value, digits), rounded) &&
         fabs(*rounded - value) <= ROUNDING * value;
}

static bool find_ratio(double value, HaNumeral *form) {
  for (int below = 1; below <= LARGEST_DENOMINATOR; below++) {
    double above = round(value * below);
    if (above < 1000 && fabs(above - value * below) <= ROUNDING * above) {
      *form = (HaNumeral){above, below, form->pi_power};
      return true;
    }
  }
  return false;
}

HaNumeral ha_numeral_of(double value, bool is_coefficient) {
  double rounded = 0;
  /* The language has no word for these: they are 1/0 and 0/0. */
  if (!isfinite(value))
    return (HaNumeral){isnan(value) ? 0 : 1, 0, 0};
  if (value == 0)
    return (HaNumeral){0, 1, 0};
  if (is_coefficient && (value == 0.5 || value == 0.25))
    return (HaNumeral){1, 1 / value, 0};
  if (is_short(value, DIGITS_AS_WRITTEN, &rounded))
    return (HaNumeral){rounded, 1, 0};
  /* Someone divided by 0.03; but 2/3 is not 1/1.5. */
  HaNumeral small = {0};
  bool is_small = find_ratio(value, &small) && small.above < 10;
  if (!is_small && is_short(1 / value, DIGITS_AS_GUESSED, &rounded))
    return (HaNumeral){1, rounded, 0};
  static const int pi_powers[] = {0, 1, -1};
  for (guint i = 0; i < G_N_ELEMENTS(pi_powers); i++) {
    HaNumeral form = {.pi_power = pi_powers[i]};
    if (find_ratio(value / pow(G_PI, form.pi_power), &form))
      return form;
  }
  if (is_short(value / G_PI, DIGITS_AS_GUESSED, &rounded))
    return (HaNumeral){rounded, 1, 1};
  return (HaNumeral){value, 1, 0};
}
