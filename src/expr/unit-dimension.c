/* The algebra of dimensions, and their usual names. */
#include "base/number.h"
#include "expr/unit.h"

#include <math.h>

enum { EXPONENT_DIGITS = 3 };

static const float exponent_tolerance = 1e-3F;

HaDimension ha_dimension_of(const char *unit) {
  HaUnit parsed;
  if (!ha_unit_parse(unit, &parsed, NULL))
    g_assert_not_reached();
  return parsed.dimension;
}

HaDimension ha_dimension_times(HaDimension a, HaDimension b, double power) {
  for (guint i = 0; i < HA_N_BASE_UNITS; i++)
    a.exponents[i] += (float)power * b.exponents[i];
  return a;
}

bool ha_dimension_equal(HaDimension a, HaDimension b) {
  for (guint i = 0; i < HA_N_BASE_UNITS; i++)
    if (!(fabsf(a.exponents[i] - b.exponents[i]) < exponent_tolerance))
      return false;
  return true;
}

static void append_power(GString *text, const char *base, double exponent) {
  static const char *const superscripts[] = {"", "", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  if (text->len)
    g_string_append(text, "·");
  g_string_append(text, base);
  char digits[HA_NUMBER_SIZE];
  ha_number_round(digits, exponent, EXPONENT_DIGITS);
  if (g_ascii_isdigit(digits[0]) && !digits[1])
    g_string_append(text, superscripts[digits[0] - '0']);
  else
    g_string_append_printf(text, "^%s", digits);
}

static char *in_base_units(HaDimension dimension) {
  static const char *const bases[HA_N_BASE_UNITS] = {"kg", "m", "s", "A", "K", "mol"};
  GString *above = g_string_new(NULL);
  g_autoptr(GString) below = g_string_new(NULL);
  for (guint i = 0; i < HA_N_BASE_UNITS; i++) {
    float exponent = dimension.exponents[i];
    if (fabsf(exponent) >= exponent_tolerance)
      append_power(exponent > 0 ? above : below, bases[i], fabsf(exponent));
  }
  if (!above->len)
    g_string_append_c(above, '1');
  if (strstr(below->str, "·"))
    g_string_append_printf(above, "/(%s)", below->str);
  else if (below->len)
    g_string_append_printf(above, "/%s", below->str);
  return g_string_free(above, FALSE);
}

static const char *const usual[] = {
    "N",     "Pa",   "J",     "W",       "C",        "V",         "F",       "Ω",
    "S",     "Wb",   "T",     "H",       "N/m",      "m/N",       "N·s/m",   "N·s",
    "N·m·s", "N/s",  "Pa·s",  "Pa/s",    "N/A",      "V/s",       "V/m",     "W/K",
    "K/W",   "J/K",  "J/K²",  "W/m²",    "J/mol",    "1/J",       "1/V",     "1/N",
    "1/Pa",  "Pa/m", "m³/Pa", "Pa·s/m³", "J/(kg·K)", "J/(mol·K)", "W/(m·K)", "W/(m²·K)",
};

static gpointer measure_usual(gpointer dimensions) {
  for (guint i = 0; i < G_N_ELEMENTS(usual); i++)
    ((HaDimension *)dimensions)[i] = ha_dimension_of(usual[i]);
  return dimensions;
}

char *ha_dimension_to_text(HaDimension dimension) {
  static HaDimension dimensions[G_N_ELEMENTS(usual)];
  static GOnce once = G_ONCE_INIT;
  g_once(&once, measure_usual, dimensions);
  for (guint i = 0; i < G_N_ELEMENTS(usual); i++)
    if (ha_dimension_equal(dimension, dimensions[i]))
      return g_strdup(usual[i]);
  return in_base_units(dimension);
}
