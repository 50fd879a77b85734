#include "draw/chart-axis.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum { LOWEST_PREFIX = -15, HIGHEST_PREFIX = 12, MOST_DECADES = 16, MOST_PLAIN_DECADE = 3 };
/* Below this share of its size a range is rounding noise, and below SMALLEST it is zero. */
static const double FLAT = 1e-11;
static const double SMALLEST = 1e-290;
static const double FLAT_MARGIN = 0.1;
/* With a step below this share of the values, labels would grow past six digits. */
static const double NEEDS_OFFSET = 1e-5;
static const double TICK_SLACK = 1e-9;
/* The least that can be zoomed to, as a share of the values. */
static const double CLOSEST = 1e-10;
enum { READING_DIGITS = 5 };

/* Not kg, which has one; nor m³, since mm³ is no thousandth of it. */
static bool takes_prefix(const char *unit) {
  static const char *const symbols[] = {"A", "C", "F",  "H", "Hz",  "J",   "N", "Pa",
                                        "V", "W", "Wb", "m", "mol", "rad", "s"};
  if (!unit)
    return false;
  gsize length = 0;
  while (g_ascii_isalpha(unit[length]))
    length++;
  const char *rest = unit + length;
  if (*rest && !strchr("/. ", *rest) && !g_str_has_prefix(rest, "·"))
    return false;
  for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++)
    if (strlen(symbols[i]) == length && strncmp(unit, symbols[i], length) == 0)
      return true;
  return false;
}

/* NULL if the unit cannot take that power of ten as a prefix. */
static const char *prefix_for(int exponent, const char *unit) {
  static const char *const prefixes[] = {"f", "p", "n", "µ", "m", "", "k", "M", "G", "T"};
  if (exponent == 0)
    return "";
  if (exponent < LOWEST_PREFIX || exponent > HIGHEST_PREFIX || !takes_prefix(unit))
    return NULL;
  return prefixes[(exponent - LOWEST_PREFIX) / 3];
}

/* A prefix is easy to read, so it is taken up sooner than a power of ten. */
static int choose_exponent(double size, const char *unit) {
  bool plain = takes_prefix(unit) ? size >= 0.1 && size < 1e4 : size >= 0.01 && size < 1e5;
  if (plain || size < SMALLEST)
    return 0;
  return 3 * (int)floor(log10(size) / 3 + TICK_SLACK);
}

/* The steps …, 0.5, 1, 2, 5, 10, … by rank, with 1 at rank 0. */
static int decade_of(int rank) {
  return (int)floor(rank / 3.0);
}

static double step_of(int rank) {
  static const double leads[] = {1, 2, 5};
  return leads[rank - 3 * decade_of(rank)] * pow(10, decade_of(rank));
}

static int count_multiples(const HaAxis *axis, double step) {
  return (int)(floor(axis->high / step + TICK_SLACK) - ceil(axis->low / step - TICK_SLACK)) + 1;
}

static int count_ticks(const HaAxis *axis, int rank) {
  return count_multiples(axis, step_of(rank));
}

static void place_ticks(HaAxis *axis, int most_ticks) {
  double length = axis->high - axis->low;
  int rank = 3 * (int)floor(log10(length / MAX(most_ticks, 2)));
  while (count_ticks(axis, rank) > most_ticks && count_ticks(axis, rank + 1) >= 2)
    rank++;
  axis->step = step_of(rank);
  axis->n_ticks = count_ticks(axis, rank);
  axis->first_tick = ceil(axis->low / axis->step - TICK_SLACK) * axis->step;
  axis->decimals = MAX(0, -decade_of(rank));
  if (axis->step < NEEDS_OFFSET * fabs(axis->low)) {
    double coarse = pow(10, ceil(log10(length)) + 1);
    axis->offset = round(axis->low / coarse) * coarse;
  }
}

/* So that a phase has lines at −90° and −180°. */
static void place_ticks_of_angle(HaAxis *axis, int most_ticks) {
  double step = 45;
  if (axis->exponent != 0 || axis->offset != 0 || axis->high - axis->low < 2 * step)
    return;
  while (count_multiples(axis, step) > most_ticks && count_multiples(axis, 2 * step) >= 2)
    step *= 2;
  axis->step = step;
  axis->n_ticks = count_multiples(axis, step);
  axis->first_tick = ceil(axis->low / step - TICK_SLACK) * step;
  axis->decimals = 0;
}

HaAxis ha_axis_fit(HaRange range, double margin, int most_ticks, const char *unit) {
  double size = fmax(fabs(range.low), fabs(range.high));
  if (range.low > range.high || size < SMALLEST) {
    range = (HaRange){-1, 1};
    size = 1;
  }
  HaAxis axis = {.exponent = choose_exponent(size, unit)};
  axis.scale = pow(10, axis.exponent);
  axis.low = range.low / axis.scale;
  axis.high = range.high / axis.scale;
  size /= axis.scale;
  double length = axis.high - axis.low;
  double room = length > FLAT * size ? margin * length : (1 + margin) * FLAT_MARGIN * size;
  axis.low -= room;
  axis.high += room;
  place_ticks(&axis, most_ticks);
  if (g_strcmp0(unit, "°") == 0)
    place_ticks_of_angle(&axis, most_ticks);
  return axis;
}

HaAxis ha_axis_fit_log(HaRange range, int most_ticks) {
  if (range.low > range.high)
    range = (HaRange){1, 1};
  HaAxis axis = {.log = true, .scale = 1, .high = ceil(log10(range.high) - TICK_SLACK)};
  axis.low = floor(log10(range.low) + TICK_SLACK);
  axis.low = CLAMP(axis.low, axis.high - MOST_DECADES, axis.high - 1);
  axis.step = ceil((axis.high - axis.low) / MAX(most_ticks - 1, 1));
  axis.n_ticks = (int)((axis.high - axis.low) / axis.step) + 1;
  axis.first_tick = axis.high - (axis.n_ticks - 1) * axis.step;
  return axis;
}

HaAxis ha_axis_span(HaRange range, bool log, int most_ticks, const char *unit) {
  if (!log)
    return ha_axis_fit(range, 0, most_ticks, unit);
  double low = log10(range.low), high = log10(range.high);
  double first = ceil(low - TICK_SLACK), last = floor(high + TICK_SLACK);
  HaAxis axis = {.scale = 1, .step = fmax(ceil((last - first) / MAX(most_ticks - 1, 1)), 1)};
  if (first < last) {
    axis.n_ticks = (int)((last - first) / axis.step) + 1;
    axis.first_tick = last - (axis.n_ticks - 1) * axis.step;
  } else {
    axis = ha_axis_fit(range, 0, most_ticks, unit);
    if (high - low < FLAT)
      return axis;
    axis.even_ticks = true;
  }
  axis.log = true;
  axis.low = low;
  axis.high = high;
  return axis;
}

double ha_axis_value(const HaAxis *axis, double share) {
  double place = axis->low + (axis->high - axis->low) * share;
  return axis->log ? pow(10, place) : place * axis->scale;
}

HaRange ha_axis_part(const HaAxis *axis, double from, double to) {
  HaRange part = {ha_axis_value(axis, fmin(from, to)), ha_axis_value(axis, fmax(from, to))};
  double length = part.high - part.low;
  if (isfinite(length) && length > fmax(CLOSEST * fabs(part.high), SMALLEST) &&
      (!axis->log || part.low > SMALLEST))
    return part;
  return (HaRange){ha_axis_value(axis, 0), ha_axis_value(axis, 1)};
}

double ha_axis_tick_share(const HaAxis *axis, int tick) {
  double place = axis->first_tick + tick * axis->step;
  if (axis->even_ticks)
    return ha_axis_share(axis, place * axis->scale);
  return (place - axis->low) / (axis->high - axis->low);
}

static void append_with_true_minus(GString *text, const char *number) {
  g_autoptr(GString) typeset = g_string_new(number);
  g_string_replace(typeset, "-", "−", 0);
  g_string_append(text, typeset->str);
}

static void append_power_of_ten(GString *text, int exponent) {
  static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  char digits[HA_NUMBER_SIZE];
  g_snprintf(digits, sizeof digits, "%d", exponent);
  g_string_append(text, "10");
  for (const char *digit = digits; *digit; digit++)
    g_string_append(text, *digit == '-' ? "⁻" : raised[*digit - '0']);
}

static char *label_decade(const HaAxis *axis, int exponent) {
  char number[HA_NUMBER_SIZE];
  if (axis->low >= -MOST_PLAIN_DECADE && axis->high <= MOST_PLAIN_DECADE)
    return g_strdup(g_ascii_formatd(number, sizeof number, "%g", pow(10, exponent)));
  GString *label = g_string_new(NULL);
  append_power_of_ten(label, exponent);
  return g_string_free(label, FALSE);
}

char *ha_axis_tick_label(const HaAxis *axis, int tick) {
  if (axis->log && !axis->even_ticks)
    return label_decade(axis, (int)(axis->first_tick + tick * axis->step));
  double steps = round((axis->first_tick - axis->offset) / axis->step) + tick;
  if (steps == 0)
    return g_strdup("0");
  char format[HA_NUMBER_SIZE], number[HA_NUMBER_SIZE];
  g_snprintf(format, sizeof format, "%%.%df", axis->decimals);
  GString *label = g_string_new(NULL);
  append_with_true_minus(label, g_ascii_formatd(number, sizeof number, format, steps * axis->step));
  return g_string_free(label, FALSE);
}

static void append_unit(GString *text, int exponent, const char *unit) {
  const char *prefix = prefix_for(exponent, unit);
  if (!prefix) {
    g_string_append(text, "×");
    append_power_of_ten(text, exponent);
  }
  if (unit && *unit)
    g_string_append_printf(text, "%s%s%s", text->len ? " " : "", prefix ? prefix : "", unit);
}

char *ha_axis_unit_label(const HaAxis *axis, const char *unit) {
  GString *label = g_string_new(NULL);
  if (axis->offset != 0) {
    char number[HA_NUMBER_SIZE];
    g_string_append(label, axis->offset > 0 ? "+" : "");
    append_with_true_minus(label, ha_number_round(number, axis->offset, DBL_DIG));
  }
  append_unit(label, axis->exponent, unit);
  return g_string_free(label, FALSE);
}

char *ha_axis_format_value(double value, int digits, const char *unit) {
  int exponent = choose_exponent(fabs(value), unit);
  char number[HA_NUMBER_SIZE];
  GString *text = g_string_new(NULL);
  append_with_true_minus(text, ha_number_round(number, value / pow(10, exponent), digits));
  append_unit(text, exponent, unit);
  return g_string_free(text, FALSE);
}

char *ha_axis_read(const HaAxis *axis, double value, const char *unit) {
  double size = axis->log ? 1 : fabs(axis->low);
  int more = (int)fmax(log10(size / (axis->high - axis->low)), 0);
  return ha_axis_format_value(value, READING_DIGITS + more, unit);
}
