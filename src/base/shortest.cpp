// The C library has no shortest round-trip formatting; this is the project's only C++.
#include "base/number.h"

#include <charconv>
#include <cmath>

gsize ha_number_format(char text[HA_NUMBER_SIZE], double value) {
  char *limit = text + HA_NUMBER_SIZE - 1;
  const double size = std::fabs(value);
  // Left to itself, to_chars would write 0.0002 as 2e-04 and 100000 as 1e+05.
  const bool plain = size == 0 || (size >= 1e-4 && size < 1e15);
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  char *end = std::to_chars(text, limit, size == 0 ? 0.0 : value, format).ptr;
  *end = '\0';
  return end - text;
}
