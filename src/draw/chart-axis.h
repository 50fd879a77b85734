/* A linear axis with ticks at round numbers. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
  double low, high;
} HaRange;

/* All but `exponent` is in the unit of the labels, which is 10^exponent: nothing then overflows. */
typedef struct {
  int exponent;
  double scale; /* 10^exponent */
  double low, high;
  double offset; /* taken from each label, where they would differ only in far digits */
  double first_tick, step;
  int n_ticks;
  int decimals;
} HaAxis;

/* Covers the range and `margin` times its length beyond each end. A flat or empty (low > high)
 * range is widened. `unit` may be NULL. */
HaAxis ha_axis_fit(HaRange range, double margin, int most_ticks, const char *unit);

/* 0 at the low end and 1 at the high end. */
static inline double ha_axis_share(const HaAxis *axis, double value) {
  return (value / axis->scale - axis->low) / (axis->high - axis->low);
}
double ha_axis_tick_share(const HaAxis *axis, int tick);
char *ha_axis_tick_label(const HaAxis *axis, int tick);
/* What the labels count in, such as mm, ×10⁻⁶ m³ or K, +300. May be empty. */
char *ha_axis_unit_label(const HaAxis *axis, const char *unit);

/* For reading off a chart: 4.712 mA. */
char *ha_axis_format_value(double value, int digits, const char *unit);
