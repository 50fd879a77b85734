/* Recovers how a folded number was probably written: 0.333… as 1/3, 6.283… as 2π. */
#pragma once

#include <stdbool.h>

/* above · π^pi_power / below */
typedef struct {
  double above, below;
  int pi_power; /* -1, 0 or 1 */
} HaNumeral;

/* Equal to `value`, which is not negative, to within a few roundings. As a coefficient, a half is
 * 1/2; alone it stays 0.5. */
HaNumeral ha_numeral_of(double value, bool is_coefficient);
