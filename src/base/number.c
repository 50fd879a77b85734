#include "base/number.h"

#include <math.h>
#include <string.h>

const char *ha_number_round(char text[HA_NUMBER_SIZE], double value, int digits) {
  char format[8];
  g_snprintf(format, sizeof format, "%%.%dg", CLAMP(digits, 1, 17));
  g_ascii_formatd(text, HA_NUMBER_SIZE, format, value == 0 ? 0 : value);
  char *exponent = strchr(text, 'e');
  if (exponent) {
    int power = (int)g_ascii_strtoll(exponent + 1, NULL, 10);
    g_snprintf(exponent + 1, HA_NUMBER_SIZE - (exponent + 1 - text), "%d", power);
  }
  return text;
}

double ha_number_round_down(double size) {
  const double slack = 1e-9; /* lets 0.1 × 0.5 count as 0.05 */
  double decade = pow(10, floor(log10(size) + slack));
  double lead = size / decade + slack;
  return decade * (lead >= 5 ? 5 : lead >= 2 ? 2 : 1);
}

bool ha_number_parse(const char *text, double *value) {
  if (!*text || text[strspn(text, "0123456789+-.eE")])
    return false;
  char *end = NULL;
  *value = g_ascii_strtod(text, &end);
  return !*end && isfinite(*value);
}
